//! The package's two exceptions, and how the engine's errors become them.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(carom, InputError, PyValueError, "A scene, a snapshot or an argument is not valid.");
pyo3::create_exception!(
    carom,
    RunError,
    PyRuntimeError,
    "The run failed. The world keeps its last good state."
);

/// The exception for `error`. Its message names no line.
pub fn raise(error: carom::Error) -> PyErr {
    raise_with(&error, error.message().to_owned())
}

/// The exception for `error`, with another message.
pub fn raise_with(error: &carom::Error, message: String) -> PyErr {
    if error.kind() == carom::ErrorKind::BadInput {
        InputError::new_err(message)
    } else {
        RunError::new_err(message)
    }
}
