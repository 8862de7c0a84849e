//! The native half of `carom.Measure`.

use carom::bindings::Table;
use carom::statistics::{Measure as _, MeasureOptions, Recording};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::raise;
use crate::table;
use crate::world::World;

#[pyclass(module = "carom._engine")]
pub struct Measure(Recording);

#[pymethods]
impl Measure {
    #[new]
    fn new(
        name: &str,
        world: &World,
        bins: Option<usize>,
        reach: Option<f64>,
        lags: Option<u64>,
        gap: Option<f64>,
        wavenumber: Option<f64>,
    ) -> PyResult<Self> {
        let options = MeasureOptions { bins, reach, lags, gap, wavenumber };
        Recording::with_options(name, &world.0, options).map(Self).map_err(raise)
    }

    fn sample(&mut self, py: Python<'_>, world: &World) -> PyResult<()> {
        py.detach(|| self.0.sample(&world.0)).map_err(raise)
    }

    fn table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        table::to_dict(py, Table::of_measure(&self.0))
    }
}
