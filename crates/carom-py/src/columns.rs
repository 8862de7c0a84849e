//! Rows, gathered into columns that NumPy takes without parsing.

use carom::table::{Cell, Column};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

/// Each column's name, its NumPy type, and its values: bytes, or a list of text.
pub type Exported<'py> = Vec<(&'static str, &'static str, Bound<'py, PyAny>)>;

pub struct Columns(Vec<(Column<'static>, Vec<u8>, Vec<String>)>);

impl Columns {
    pub fn new(columns: &[Column<'static>]) -> Self {
        Self(columns.iter().map(|&column| (column, Vec::new(), Vec::new())).collect())
    }

    pub fn push<'a>(&mut self, row: impl Iterator<Item = Cell<'a>>) {
        for ((_, bytes, texts), cell) in self.0.iter_mut().zip(row) {
            match cell {
                Cell::Number(number) => bytes.extend(number.to_ne_bytes()),
                Cell::Count(count) => bytes.extend(count.to_ne_bytes()),
                Cell::Flag(flag) => bytes.push(flag.into()),
                Cell::Text(text) => texts.push(text.into()),
                Cell::Empty => unreachable!("balls and impacts have every value"),
            }
        }
    }

    pub fn export(self, py: Python<'_>) -> PyResult<Exported<'_>> {
        let export = |(column, bytes, texts): (Column<'static>, Vec<u8>, Vec<String>)| {
            let kind = match column {
                Column::Number(_) => "float64",
                Column::Count(_) => "int64",
                Column::Flag(_) => "bool",
                Column::Text(name) => return Ok((name, "object", PyList::new(py, texts)?.into_any())),
            };
            Ok((column.name(), kind, PyByteArray::new(py, &bytes).into_any()))
        };
        self.0.into_iter().map(export).collect()
    }
}
