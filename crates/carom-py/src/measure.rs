use carom::statistics::{Measure as _, Recording};
use pyo3::prelude::*;

use crate::columns::{Columns, Exported};
use crate::raise;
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
    ) -> PyResult<Self> {
        Recording::new(name, &world.0, bins, reach, lags).map(Self).map_err(raise)
    }

    fn sample(&mut self, py: Python<'_>, world: &World) -> PyResult<()> {
        py.detach(|| self.0.sample(&world.0)).map_err(raise)
    }

    fn table<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        let mut columns = Columns::new(&self.0.columns());
        self.0.rows().into_iter().for_each(|row| columns.push(row));
        columns.export(py)
    }
}
