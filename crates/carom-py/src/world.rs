use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use carom::scene::Change;
use carom::summary::{ImpactSummary, SideSummaries, Summary};
use carom::table::{BALL_COLUMNS, IMPACT_COLUMNS, ball_rows, impact_rows};
use carom::{Body, Goal, Scene, Stop, statistics};
use carom_draw::{Layers, Playback, Stage, Theme, Words};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::columns::{Columns, Exported};
use crate::{InputError, files, json, raise};

/// How long the engine runs between two checks for Ctrl-C. Each check may wait for another thread's turn.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

#[pyclass(module = "carom._engine")]
pub struct World(pub carom::World);

impl World {
    /// Runs without the interpreter's lock, until `is_enough` says so of a stop or a signal's handler raises.
    fn run(
        &mut self,
        py: Python<'_>,
        goal: Goal,
        mut is_enough: impl FnMut(&carom::World, Stop) -> bool + Send,
    ) -> PyResult<()> {
        py.detach(|| {
            let (mut checked, mut signals) = (Instant::now(), Ok(()));
            let mut keep_going = || {
                if signals.is_ok() && checked.elapsed() >= SIGNAL_INTERVAL {
                    signals = Python::attach(|py| py.check_signals());
                    checked = Instant::now();
                }
                signals.is_ok()
            };
            while keep_going() {
                let stop = self.0.advance_while(goal, &mut keep_going).map_err(raise)?;
                if stop == Stop::Interrupted || is_enough(&self.0, stop) {
                    break;
                }
            }
            signals
        })
    }
}

fn to_bytes(py: Python<'_>, pairs: impl IntoIterator<Item = [f64; 2]>) -> Bound<'_, PyByteArray> {
    let bytes: Vec<u8> = pairs.into_iter().flatten().flat_map(f64::to_ne_bytes).collect();
    PyByteArray::new(py, &bytes)
}

fn from_bytes(bytes: &[u8]) -> Vec<[f64; 2]> {
    let (pairs, _) = bytes.as_chunks::<8>().0.as_chunks::<2>();
    pairs.iter().map(|pair| pair.map(f64::from_ne_bytes)).collect()
}

#[pymethods]
impl World {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| files::open(&path)).map(Self)
    }

    /// The lines of text that the package wrote itself would mean nothing to the user.
    #[staticmethod]
    fn from_text(py: Python<'_>, text: &str, names_lines: bool) -> PyResult<Self> {
        let fail =
            |error| if names_lines { crate::raise_with(&error, format!("{error}")) } else { raise(error) };
        py.detach(|| files::from_text(text, Path::new(""))).map(Self).map_err(fail)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    fn advance(&mut self, py: Python<'_>, time: f64, stops_at_rest: bool) -> PyResult<()> {
        let goal = Goal::time(time);
        self.run(py, if stops_at_rest { goal.or_rest() } else { goal }, |_, _| true)
    }

    fn next_impact(&mut self, py: Python<'_>, until: f64) -> PyResult<Option<String>> {
        let mut found = None;
        self.run(py, Goal::time(until).or_impact(), |world, stop| {
            if let Stop::Impact(impact) = stop {
                found = Some(json(&ImpactSummary::of(world, &impact)));
            }
            true
        })?;
        Ok(found)
    }

    fn impacts<'py>(&mut self, py: Python<'py>, until: f64) -> PyResult<Exported<'py>> {
        let (mut columns, mut count) = (Columns::new(IMPACT_COLUMNS), 0);
        self.run(py, Goal::time(until).or_impact(), |world, stop| {
            let Stop::Impact(impact) = stop else { return true };
            count += 1;
            impact_rows(world, &impact, count).for_each(|row| columns.push(row));
            false
        })?;
        columns.export(py)
    }

    fn balls<'py>(&self, py: Python<'py>) -> PyResult<Exported<'py>> {
        let mut columns = Columns::new(BALL_COLUMNS);
        ball_rows(&self.0).for_each(|row| columns.push(row));
        columns.export(py)
    }

    fn positions<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        to_bytes(py, self.0.iter_balls().map(|ball| ball.position))
    }

    fn velocities<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        to_bytes(py, self.0.iter_balls().map(|ball| ball.velocity))
    }

    fn unwrapped_positions<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        to_bytes(py, statistics::unwrapped_positions(&self.0))
    }

    fn hexatic_order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(to_bytes(py, py.detach(|| statistics::hexatic_order(&self.0)).map_err(raise)?))
    }

    fn set_positions(&mut self, py: Python<'_>, positions: &[u8]) -> PyResult<()> {
        py.detach(|| self.0.set_positions(&from_bytes(positions))).map_err(raise)
    }

    fn set_velocities(&mut self, py: Python<'_>, velocities: &[u8]) -> PyResult<()> {
        py.detach(|| self.0.set_velocities(&from_bytes(velocities))).map_err(raise)
    }

    fn work(&self) -> f64 {
        self.0.work()
    }

    fn heat(&self) -> f64 {
        self.0.heat()
    }

    fn temperature(&self) -> f64 {
        statistics::temperature(&self.0)
    }

    fn angular_momentum(&self) -> f64 {
        self.0.angular_momentum()
    }

    fn joints(&self) -> String {
        json(&Summary::streamed(&self.0).joints)
    }

    fn sides(&self) -> String {
        json(&SideSummaries::of(&self.0))
    }

    /// `set` is JSON, and is read as that of a scene's change is.
    fn set(&mut self, set: &str) -> PyResult<()> {
        self.0.set_all(&Change::from_json(set).map_err(raise)?.set).map_err(raise)
    }

    fn get(&self, key: &str) -> String {
        json(&self.0.get(key))
    }

    fn time(&self) -> f64 {
        self.0.time()
    }

    fn energy(&self) -> f64 {
        self.0.energy()
    }

    fn is_at_rest(&self) -> bool {
        self.0.is_at_rest()
    }

    fn ball_count(&self) -> usize {
        self.0.ball_count()
    }

    fn impact_counts(&self) -> String {
        json(&self.0.impact_counts())
    }

    fn find(&self, name: &str) -> Option<usize> {
        (0..self.0.ball_count()).find(|&ball| self.0.name(Body::Ball(ball)) == name)
    }

    fn summary(&self) -> String {
        json(&Summary::streamed(&self.0))
    }

    fn digest(&self) -> String {
        Summary::streamed(&self.0).digest
    }

    fn scene(&self) -> String {
        json(self.0.scene())
    }

    fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    fn grab(&mut self, ball: usize) -> PyResult<()> {
        self.0.grab(ball).map_err(raise)
    }

    fn move_held(&mut self, ball: usize, position: [f64; 2]) -> PyResult<bool> {
        self.0.move_held(ball, position).map_err(raise)
    }

    fn drag_held(&mut self, ball: usize, position: [f64; 2]) -> PyResult<[f64; 2]> {
        self.0.drag_held(ball, position).map_err(raise)
    }

    fn release(&mut self) -> PyResult<()> {
        self.0.release().map_err(raise)
    }

    /// `ball` is JSON, and is read as a scene's is, for the same messages.
    fn add_ball(&mut self, ball: &str) -> PyResult<usize> {
        let scene = Scene::parse(&format!("{{\"ball\":[{ball}]}}")).map_err(raise)?;
        self.0.add_ball(&scene.balls[0]).map_err(raise)
    }

    fn remove_ball(&mut self, ball: usize) -> PyResult<()> {
        self.0.remove_ball(ball).map_err(raise)
    }

    fn push(&mut self, ball: usize, impulse: [f64; 2]) -> PyResult<()> {
        self.0.push(ball, impulse).map_err(raise)
    }

    fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        self.0.ball_at(point)
    }

    fn svg(&self, width: f64, show: &str, is_dark: bool) -> PyResult<String> {
        let (layers, words) = (show.parse::<Layers>().map_err(InputError::new_err)?, Words::english());
        let picture = Stage::new(&self.0, width).picture(&Playback::new(self.0.clone()), layers, &words);
        Ok(picture
            .to_svg(if is_dark { Theme::Dark } else { Theme::Light }, &carom_draw::overview(&self.0, &words)))
    }
}
