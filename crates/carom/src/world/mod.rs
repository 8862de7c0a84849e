//! The engine's public interface. It checks arguments, and turns the callers' indices into the engine's handles.

mod ball_keys;
mod drag;
mod edits;
mod ensemble;
mod inertia;
pub mod limits;
mod machines;
mod neighbours;
mod readings;
mod roster;
mod schedule;
mod settings;
mod snapshots;
mod sources;
mod spring_keys;
mod warnings;

use std::sync::Arc;

pub use self::neighbours::require_gap;
use self::roster::Roster;
use self::schedule::{Schedule, WaitingDoor};
use crate::engine::{Edit, Engine, Failure, Goal, Outcome, Pause, SceneTask, State, Stop};
use crate::error::{Error, Warning};
use crate::model::Impact;
use crate::model::passage::Passage;
use crate::scene::Tap;
use crate::scene::{self, Scene};
use crate::threads::Threads;
use std::collections::VecDeque;

/// The latest time that a world runs to, in seconds.
const LAST_TIME: f64 = 1e15;
/// How many events a change, a door check, or a ball at a source or a sink counts as in [`Goal::or_events`], plus one for each path it rebuilds.
const EVENTS_OF_A_TASK: u64 = 16;

/// A running scene: its balls at one moment, and all that is needed to go on from there.
///
/// Create a world with [`World::new`] or [`World::from_text`], and run it with [`World::advance_to`]. Between two calls
/// you can read it, as with [`World::balls`], or change it, as with [`World::push`]. Neither reading it nor cutting a
/// run into several calls changes any bit of the result. Units are SI, and y points up.
///
/// ```
/// let scene = "gravity = [0, -10]\nball = [{ position = [0, 20], radius = 0.1 }]";
/// let mut world = carom::World::from_text(scene)?;
/// world.advance_to(1.0)?;
/// let ball = world.balls()[0];
/// assert_eq!((ball.position, ball.velocity), ([0.0, 15.0], [0.0, -10.0]));
/// # Ok::<(), carom::Error>(())
/// ```
///
/// Methods take a ball by its index. The listed balls come first, and then the balls of each fill. Removing a ball
/// lowers the later indices by one, so use [`World::id`] to follow a ball while others come and go.
///
/// A clone is independent and gives bit-identical results, so it can serve as a snapshot in memory.
///
/// # Errors
///
/// An invalid argument gives [`ErrorKind::BadInput`](crate::ErrorKind::BadInput), and changes nothing. If the engine
/// cannot go on, the error is [`ErrorKind::RunFailed`](crate::ErrorKind::RunFailed), and the world stays readable at
/// its last good state. Lesser problems are [warnings](World::take_warnings).
#[derive(Clone, Debug)]
pub struct World {
    roster: Arc<Roster>,
    /// The scene's constants and obstacles, with all changes so far applied.
    settings: Arc<Scene>,
    schedule: Schedule,
    engine: Engine,
    warnings: Vec<Warning>,
    /// The passages of this moment that the caller has asked for, and has not been given yet.
    passages: VecDeque<Passage>,
    failure: Option<Error>,
    threads: usize,
}

impl World {
    /// Creates a world: checks the scene and places its balls. Any overlap is removed, with a warning.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        scene.check()?;
        let (rules, mut balls) = scene::populate(scene)?;
        let bursts = scene.join(&mut balls)?;
        let roster = Roster::new(scene.clone(), scene::view(scene, &balls));
        if !scene.pairs.is_empty() {
            balls.set_materials(&roster.materials(scene));
        }
        let (count, side) =
            (balls.len(), |side| (scene.sides.place_of(side), scene.keys_of_side(side).drive()));
        let (engine, overlapping) = Engine::start(rules, balls, bursts, &side).map_err(|mut failure| {
            failure.balls.retain(|&ball| ball < count);
            let (subject, last) = (roster.list(&failure.balls), failure.balls.iter().copied().max());
            scene.misfit(failure.error, &failure.balls, &subject).unwrap_or_else(|| {
                let message = format!("{subject}: {}", failure.error.describe());
                Error::bad_input(message).at(roster.place(last.unwrap_or(0)))
            })
        })?;
        let mut world = Self::assemble(roster, engine, 0, &[], scene.sources.iter().map(Tap::new).collect());
        world.warnings.extend(scene.warnings());
        if !overlapping.is_empty() {
            let balls = world.roster.list(&overlapping);
            world.warn(format!("{balls}: an overlap at the start was removed by moving apart"));
        }
        Ok(world)
    }

    /// Creates a world from a scene in TOML or JSON. Errors give their line in `text`.
    ///
    /// ```
    /// let error = carom::World::from_text("[[ball]]\nposition = [0, 0]\nradius = -1").unwrap_err();
    /// assert_eq!((error.kind(), error.line()), (carom::ErrorKind::BadInput, Some(3)));
    /// ```
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::new(&Scene::parse(text)?).map_err(|error| error.located_in(text))
    }

    /// Like [`World::from_text`], for a scene whose fills name files. The crate opens no files itself, so `open` gets
    /// each name and returns that file's text.
    ///
    /// ```
    /// let open = |_name: &str| Ok("x,y,radius\n0,0,0.5\n2,0,0.5".to_owned());
    /// let world = carom::World::from_text_with("fill = [{ file = 'balls.csv' }]", open)?;
    /// assert_eq!(world.ball_count(), 2);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn from_text_with(
        text: &str,
        open: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, Error> {
        Self::new(&Scene::parse_with(text, open)?).map_err(|error| error.located_in(text))
    }

    /// Like [`World::from_text_with`], but `open` returns a file's bytes, as the binary format GSD needs.
    pub fn from_text_with_bytes(
        text: &str,
        open: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, Error> {
        Self::new(&Scene::parse_with_bytes(text, open)?).map_err(|error| error.located_in(text))
    }

    fn assemble(
        roster: Roster,
        mut engine: Engine,
        changes_made: usize,
        doors: &[WaitingDoor],
        taps: Vec<Tap>,
    ) -> Self {
        let settings = Arc::new(roster.scene.settings());
        let schedule = Schedule::new(&roster.scene, changes_made, doors, taps, &mut engine);
        let roster = Arc::new(roster);
        Self {
            roster,
            settings,
            schedule,
            engine,
            warnings: Vec::new(),
            passages: VecDeque::new(),
            failure: None,
            threads: 0,
        }
    }

    /// Runs until the clock shows `time`, including any impact at exactly that time. `time` is in seconds from the start
    /// of the scene, and cannot be in the past. A held ball stays held until [`World::release`].
    pub fn advance_to(&mut self, time: f64) -> Result<(), Error> {
        self.advance(Goal::time(time)).map(drop)
    }

    /// Runs to just after the next impact and returns it, or runs to `until` and returns `None` if there is none by then.
    /// Impacts within a *crowd*, a dense heap that moves in time steps, have no time of their own and are only counted.
    pub fn next_impact(&mut self, until: f64) -> Result<Option<Impact>, Error> {
        Ok(match self.advance(Goal::time(until).or_impact())? {
            Stop::Impact(impact) => Some(*impact),
            _ => None,
        })
    }

    /// Runs until the first of `goal`'s conditions holds, and returns which one that was.
    ///
    /// ```
    /// use carom::{Goal, Stop, World};
    ///
    /// let scene = "table_resistance = 1\nball = [{ position = [0, 0], velocity = [2, 0], radius = 0.1 }]";
    /// let mut world = World::from_text(scene)?;
    /// assert_eq!(world.advance(Goal::time(60.0).or_rest())?, Stop::Rest);
    /// assert!((world.time() - 2.0).abs() < 1e-9);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// Once a run has failed, the world stays readable at its last good state, and every further change
    /// returns the same error.
    pub fn advance(&mut self, goal: Goal) -> Result<Stop, Error> {
        self.advance_while(goal, &mut || true)
    }

    /// Runs like [`World::advance`], but calls `keep_going` about every millisecond, even inside a long solve. If that
    /// returns false, this returns [`Stop::Interrupted`]. Continuing, even from a snapshot, gives identical results.
    ///
    /// An interrupted solve starts again from its beginning, so use [`Goal::or_events`] to cut a run into slices.
    pub fn advance_while(
        &mut self,
        mut goal: Goal,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Stop, Error> {
        self.require_reachable(goal.time)?;
        let threads = Threads::new(self.threads);
        if !goal.passage {
            self.passages.clear();
        }
        loop {
            if let Some(passage) = self.passages.pop_front() {
                return Ok(Stop::Passage(Box::new(passage)));
            }
            self.note_crossings(goal.passage);
            let outcome = self.unless_failed(|engine| engine.advance(goal, &threads, keep_going));
            self.note_crossings(false);
            let (pause, events) = outcome?;
            let rebuilt_before = self.state().rebuilt_paths;
            match pause {
                Pause::Stop(stop) => return Ok(stop),
                Pause::For(SceneTask::Change(index)) => self.make_change(index)?,
                Pause::For(SceneTask::DoorCheck(door)) => self.check_door(door)?,
                Pause::For(SceneTask::Source(index)) => self.tap_source(index, goal.passage)?,
                Pause::Sink { ball, sink } => self.swallow(ball, sink, goal.passage)?,
                Pause::Crossing => {}
            }
            // A sink may have made the engine anew, with a count of zero.
            let rebuilt = self.state().rebuilt_paths.saturating_sub(rebuilt_before);
            goal.events = goal.events.saturating_sub(events + EVENTS_OF_A_TASK + rebuilt);
            if !self.passages.is_empty() {
                continue;
            } else if goal.events == 0 {
                return Ok(Stop::Events);
            } else if !keep_going() {
                return Ok(Stop::Interrupted);
            }
        }
    }

    /// Sets the most threads that the world may use. The default, 0, means one per core. Threads are used only where
    /// they save time, and no result depends on their number. A snapshot does not keep the setting.
    ///
    /// ```
    /// let mut world = carom::World::from_text("[[ball]]\nposition = [0, 0]\nradius = 1")?;
    /// world.set_threads(1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    fn state(&self) -> &State {
        self.engine.state()
    }

    fn require_reachable(&self, time: f64) -> Result<(), Error> {
        let now = self.time();
        if (now..=LAST_TIME).contains(&time) {
            return Ok(());
        }
        Err(Error::bad_input(format!(
            "cannot run to {time} s; choose a time from {now} s to {LAST_TIME:e} s"
        )))
    }

    fn handle(&self, ball: usize) -> Result<usize, Error> {
        let count = self.ball_count();
        if ball >= count {
            return Err(Error::bad_input(format!("there is no ball {ball}; the world has {count}")));
        }
        Ok(self.state().balls().indices.handle_of(ball))
    }

    /// Names the balls with these handles for a message, as in `balls "A" and "B"`.
    fn list(&self, handles: &[usize]) -> String {
        self.roster.list(&self.state().balls().indices_of(handles))
    }

    /// Changes the engine, as one transaction.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Edit) -> Outcome<T>) -> Result<T, Error> {
        self.unless_failed(|engine| engine.edit(change))
    }

    /// Rebuilds the engine's grid if a run on tiles freed it. Call this before any check that searches for neighbours.
    fn prepare_to_edit(&mut self) -> Result<(), Error> {
        self.edit(|_| Ok(()))
    }

    /// Runs `action` unless the run has failed. If `action` fails, its error is kept and returned by all later calls.
    fn unless_failed<T>(&mut self, action: impl FnOnce(&mut Engine) -> Outcome<T>) -> Result<T, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        action(&mut self.engine).map_err(|Failure { error, balls }| {
            let (time, balls) = (self.time(), self.list(&balls));
            let message = format!("the run failed at t = {time} s, for {balls}: {}", error.describe());
            self.failure.insert(Error::run_failed(message)).clone()
        })
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(Warning(message));
    }

    fn collect_notices(&mut self) {
        let notices = self.engine.take_notices().into_iter();
        self.warnings.extend(notices.map(|(time, notice)| warnings::describe(time, notice, &self.roster)));
    }

    /// Returns the warnings that have arisen since the last call. A warning reports something that did not stop the run,
    /// such as an overlap that was removed, a side that had to stop, or a large [energy error](World::energy_error).
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.collect_notices();
        std::mem::take(&mut self.warnings)
    }
}
