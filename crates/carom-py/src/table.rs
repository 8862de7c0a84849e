//! Tables as Python takes them.

use carom::bindings::{Table, Values};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// A dict with a NumPy array for each column. A column of text is an array of objects.
pub fn to_dict(py: Python<'_>, table: Table) -> PyResult<Bound<'_, PyDict>> {
    let dict = PyDict::new(py);
    for (name, values) in table.columns {
        let array = match values {
            Values::Numbers(numbers) => numbers.into_pyarray(py).into_any(),
            Values::Counts(counts) => counts.into_pyarray(py).into_any(),
            Values::Flags(flags) => flags.into_pyarray(py).into_any(),
            Values::Texts(texts) => {
                let objects = texts.iter().map(|text| PyString::new(py, text).into_any().unbind());
                objects.collect::<Vec<_>>().into_pyarray(py).into_any()
            }
        };
        dict.set_item(name, array)?;
    }
    Ok(dict)
}
