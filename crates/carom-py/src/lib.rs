//! `carom._engine`, which `python/carom` presents. Structured values cross as JSON, and arrays as bytes.

mod columns;
mod files;
mod measure;
mod world;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(carom, InputError, PyValueError, "A scene, a snapshot or an argument is not valid.");
pyo3::create_exception!(
    carom,
    RunError,
    PyRuntimeError,
    "The run failed. The world keeps its last good state."
);

#[pymodule(name = "_engine")]
mod engine {
    use carom::Scene;
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::measure::Measure;
    #[pymodule_export]
    use super::world::World;
    #[pymodule_export]
    use super::{InputError, RunError};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn built_in_names() -> Vec<&'static str> {
        Scene::built_in_sources().iter().map(|&(name, _)| name).collect()
    }

    /// The script of `<carom-scene>`.
    #[pyfunction]
    fn page_script() -> &'static str {
        include_str!("../../../web/dist/carom.js")
    }
}

fn raise(error: carom::Error) -> PyErr {
    raise_with(&error, error.message().to_owned())
}

fn raise_with(error: &carom::Error, message: String) -> PyErr {
    if error.kind() == carom::ErrorKind::BadInput {
        InputError::new_err(message)
    } else {
        RunError::new_err(message)
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}
