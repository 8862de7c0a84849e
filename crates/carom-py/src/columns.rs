//! Rows, gathered into columns that NumPy takes without parsing.

use carom::table::{Cell, Column};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

/// Each column's name, its NumPy type, and its values: bytes, or a list of text.
pub type Exported<'py> = Vec<(String, &'static str, Bound<'py, PyAny>)>;

pub struct Columns<'a>(Vec<(Column<'a>, Vec<u8>, Vec<String>)>);

impl<'a> Columns<'a> {
    pub fn new(columns: &[Column<'a>]) -> Self {
        Self(columns.iter().map(|&column| (column, Vec::new(), Vec::new())).collect())
    }

    pub fn push<'c>(&mut self, row: impl IntoIterator<Item = Cell<'c>>) {
        for ((_, bytes, texts), cell) in self.0.iter_mut().zip(row) {
            match cell {
                Cell::Number(number) => bytes.extend(number.to_ne_bytes()),
                Cell::Count(count) => bytes.extend(count.to_ne_bytes()),
                Cell::Flag(flag) => bytes.push(flag.into()),
                Cell::Text(text) => texts.push(text.into()),
                // Only numbers can be missing.
                Cell::Empty => bytes.extend(f64::NAN.to_ne_bytes()),
            }
        }
    }

    pub fn export<'py>(self, py: Python<'py>) -> PyResult<Exported<'py>> {
        let export = |(column, bytes, texts): (Column<'a>, Vec<u8>, Vec<String>)| {
            let kind = match column {
                Column::Number(_) => "float64",
                Column::Count(_) => "int64",
                Column::Flag(_) => "bool",
                Column::Text(name) => {
                    return Ok((name.to_owned(), "object", PyList::new(py, texts)?.into_any()));
                }
            };
            Ok((column.name().to_owned(), kind, PyByteArray::new(py, &bytes).into_any()))
        };
        self.0.into_iter().map(export).collect()
    }
}
