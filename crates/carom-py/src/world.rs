//! The native half of `carom.World`. `_world.py` checks the arguments and documents the methods.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use carom::Goal;
use carom::bindings::{self, Table};
use carom_draw::kit::world_svg;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{InputError, raise, raise_with};
use crate::{files, table};

/// How long the engine runs between two checks for Ctrl-C. Each check may have to wait for the interpreter's lock.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Calls `run` without the interpreter's lock. `run` gets a function that returns false once a signal's handler has
/// raised an exception, such as `KeyboardInterrupt`. That exception is then the result.
fn interruptible<T: Send>(
    py: Python<'_>,
    run: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T, carom::Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (mut last_check, mut signals) = (Instant::now(), Ok(()));
        let result = run(&mut || {
            if signals.is_ok() && last_check.elapsed() >= SIGNAL_INTERVAL {
                signals = Python::attach(|py| py.check_signals());
                last_check = Instant::now();
            }
            signals.is_ok()
        });
        signals?;
        result.map_err(raise)
    })
}

/// Runs the `worlds` side by side. If some fail, the others still finish, and the first failure is raised.
#[pyfunction]
pub fn advance_all(
    py: Python<'_>,
    mut worlds: Vec<PyRefMut<'_, World>>,
    time: f64,
    threads: usize,
) -> PyResult<()> {
    let mut worlds: Vec<&mut carom::World> = worlds.iter_mut().map(|world| &mut world.0).collect();
    let outcomes = interruptible(py, |keep_going| {
        carom::World::advance_all(&mut worlds, Goal::time(time), threads, keep_going)
    })?;
    for (index, outcome) in outcomes.into_iter().enumerate() {
        outcome.map_err(|error| raise_with(&error, format!("world {index}: {}", error.message())))?;
    }
    Ok(())
}

#[pyclass(module = "carom._engine")]
pub struct World(pub carom::World);

#[pymethods]
impl World {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| files::open(&path)).map(Self)
    }

    /// An error names its line only if `is_users_text`. A line of JSON that the package made from a dict would mean
    /// nothing to the user.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str, is_users_text: bool) -> PyResult<Self> {
        match py.detach(|| files::from_text(text, Path::new(""))) {
            Ok(world) => Ok(Self(world)),
            Err(error) if is_users_text => Err(raise_with(&error, error.to_string())),
            Err(error) => Err(raise(error)),
        }
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    fn advance(&mut self, py: Python<'_>, time: f64, stops_at_rest: bool) -> PyResult<()> {
        let goal = if stops_at_rest { Goal::time(time).or_rest() } else { Goal::time(time) };
        interruptible(py, |keep_going| self.0.advance_while(goal, keep_going).map(drop))
    }

    fn next_impact(&mut self, py: Python<'_>, until: f64) -> PyResult<String> {
        interruptible(py, |keep_going| bindings::next_impact(&mut self.0, until, keep_going))
    }

    fn impacts<'py>(&mut self, py: Python<'py>, until: f64) -> PyResult<Bound<'py, PyDict>> {
        table::to_dict(py, interruptible(py, |keep_going| Table::of_impacts(&mut self.0, until, keep_going))?)
    }

    fn next_passage(&mut self, py: Python<'_>, until: f64, at: Option<&str>) -> PyResult<String> {
        interruptible(py, |keep_going| bindings::next_passage(&mut self.0, until, at, keep_going))
    }

    fn passages<'py>(&mut self, py: Python<'py>, until: f64) -> PyResult<Bound<'py, PyDict>> {
        table::to_dict(
            py,
            interruptible(py, |keep_going| Table::of_passages(&mut self.0, until, keep_going))?,
        )
    }

    fn balls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        table::to_dict(py, Table::of_balls(&self.0))
    }

    fn contacts<'py>(&self, py: Python<'py>, gap: Option<f64>) -> PyResult<Bound<'py, PyDict>> {
        table::to_dict(py, py.detach(|| Table::of_contacts(&self.0, gap)).map_err(raise)?)
    }

    fn packing(&self, py: Python<'_>, gap: Option<f64>) -> PyResult<String> {
        py.detach(|| bindings::packing(&self.0, gap)).map_err(raise)
    }

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(py.detach(|| bindings::array(&self.0, name)).map_err(raise)?.into_pyarray(py))
    }

    fn read(&self, name: &str, argument: &str) -> PyResult<String> {
        bindings::read(&self.0, name, argument).map_err(raise)
    }

    fn edit(&mut self, name: &str, json: &str) -> PyResult<String> {
        bindings::edit(&mut self.0, name, json).map_err(raise)
    }

    fn edit_ball(&mut self, name: &str, ball: usize, vector: [f64; 2]) -> PyResult<String> {
        bindings::edit_ball(&mut self.0, name, ball, vector).map_err(raise)
    }

    fn set_positions(&mut self, py: Python<'_>, rows: PyReadonlyArray2<f64>) -> PyResult<()> {
        let (pairs, _) = rows.as_slice()?.as_chunks();
        py.detach(|| self.0.set_positions(pairs)).map_err(raise)
    }

    fn set_velocities(&mut self, py: Python<'_>, rows: PyReadonlyArray2<f64>) -> PyResult<()> {
        let (pairs, _) = rows.as_slice()?.as_chunks();
        py.detach(|| self.0.set_velocities(pairs)).map_err(raise)
    }

    fn set_spins(&mut self, py: Python<'_>, spins: PyReadonlyArray1<f64>) -> PyResult<()> {
        let spins = spins.as_slice()?;
        py.detach(|| self.0.set_spins(spins)).map_err(raise)
    }

    fn set_masses(&mut self, py: Python<'_>, masses: PyReadonlyArray1<f64>) -> PyResult<()> {
        let masses = masses.as_slice()?;
        py.detach(|| self.0.set_masses(masses)).map_err(raise)
    }

    fn push_at(&mut self, ball: usize, impulse: [f64; 2], point: [f64; 2]) -> PyResult<()> {
        self.0.push_at(ball, impulse, point).map_err(raise)
    }

    fn time(&self) -> f64 {
        self.0.time()
    }

    fn ball_count(&self) -> usize {
        self.0.ball_count()
    }

    fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        self.0.ball_at(point)
    }

    /// The colours show the `values` if there are any, and otherwise what `color_by` names.
    fn svg(
        &self,
        width: f64,
        show: &str,
        theme: &str,
        color_by: &str,
        values: Option<Vec<f64>>,
    ) -> PyResult<String> {
        world_svg(&self.0, width, show, theme, color_by, values.as_deref()).map_err(InputError::new_err)
    }
}
