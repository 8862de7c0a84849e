//! `carom._engine`, the native module that `python/carom` presents. What it shares with the JavaScript package is in
//! `carom::bindings`.

mod errors;
mod files;
mod measure;
mod table;
mod world;

use pyo3::prelude::*;

#[pymodule(name = "_engine")]
mod engine {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::errors::{InputError, RunError};
    #[pymodule_export]
    use super::measure::Measure;
    #[pymodule_export]
    use super::world::{World, advance_all};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn built_in_names() -> Vec<&'static str> {
        carom::bindings::built_in_names()
    }

    /// The script of `<carom-scene>`.
    #[pyfunction]
    fn page_script() -> &'static str {
        include_str!("../../../web/dist/carom.js")
    }
}
