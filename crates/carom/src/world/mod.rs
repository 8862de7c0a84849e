//! The public face of the engine.

mod ball_keys;
mod changes;
mod drag;
mod hand;
pub mod limits;
mod roster;
mod schedule;
mod settings;
mod sides;
mod snapshots;
mod warnings;

use std::borrow::Cow;
use std::sync::Arc;

use self::roster::Roster;
use self::schedule::{Schedule, WaitingDoor};
use crate::engine::agenda::SceneTask;
use crate::engine::edit::Edit;
use crate::engine::failure::Failure;
use crate::engine::goal::{Goal, Stop};
use crate::engine::state::State;
use crate::engine::{Engine, Pause, readout};
use crate::error::{Error, Warning};
use crate::model::body::Body;
use crate::model::dissipation::Dissipated;
use crate::model::impact::{Impact, ImpactCounts};
use crate::model::state::{BallState, Integrals, Joint, Support};
use crate::scene::{self, RoundedLength, Scene};
use crate::threads::Threads;

/// The latest time that a world runs to, in seconds.
const LAST_TIME: f64 = 1e15;
/// What a change or the check of a door counts for in a [`Goal::or_events`].
const EVENTS_OF_A_TASK: u64 = 16;

/// A running scene. Balls are known by their index: those listed first, then each fill's.
///
/// A clone is independent and goes on to the same bits, which makes it a snapshot in memory.
#[derive(Clone, Debug)]
pub struct World {
    roster: Arc<Roster>,
    /// The scene's constants and obstacles, as its changes have left them.
    settings: Arc<Scene>,
    schedule: Schedule,
    engine: Engine,
    warnings: Vec<Warning>,
    failure: Option<Error>,
    threads: usize,
}

impl World {
    /// Checks the scene, places its balls and removes any overlap, with a warning.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        scene.check()?;
        // The diagonals of a braced square can only be typed as decimals that do not quite agree with its sides.
        Self::start(scene, RoundedLength::AsTyped).or_else(|error| {
            if scene.rods.is_empty() {
                Err(error)
            } else {
                Self::start(scene, RoundedLength::Exact).or(Err(error))
            }
        })
    }

    fn start(scene: &Scene, rounded: RoundedLength) -> Result<Self, Error> {
        let (rules, mut balls) = scene::populate(scene)?;
        let bursts = scene.join(&mut balls, rounded)?;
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
        let mut world = Self::assemble(roster, engine, 0, &[]);
        world.warnings.extend(scene.warnings());
        if !overlapping.is_empty() {
            let balls = world.roster.list(&overlapping);
            world
                .warnings
                .push(Warning(format!("{balls}: an overlap at the start was removed by moving apart")));
        }
        Ok(world)
    }

    /// [`Scene::parse`] and then [`World::new`], with the line in every error.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::new(&Scene::parse(text)?).map_err(|error| error.located_in(text))
    }

    /// [`Scene::parse_with`] and then [`World::new`], with the line in every error.
    pub fn from_text_with(
        text: &str,
        open: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, Error> {
        Self::new(&Scene::parse_with(text, open)?).map_err(|error| error.located_in(text))
    }

    fn assemble(roster: Roster, mut engine: Engine, changes_made: usize, doors: &[WaitingDoor]) -> Self {
        let settings = Arc::new(roster.scene.settings());
        let schedule = Schedule::new(&roster.scene, changes_made, doors, &mut engine);
        Self {
            roster: Arc::new(roster),
            settings,
            schedule,
            engine,
            warnings: Vec::new(),
            failure: None,
            threads: 0,
        }
    }

    /// Runs until the clock shows `time`, including any impact at exactly that time.
    pub fn advance_to(&mut self, time: f64) -> Result<(), Error> {
        self.advance(Goal::time(time)).map(drop)
    }

    /// Runs to just after the next impact, or to `until` if there is none by then. Impacts within a crowd
    /// have no time of their own, and are only counted.
    pub fn next_impact(&mut self, until: f64) -> Result<Option<Impact>, Error> {
        Ok(match self.advance(Goal::time(until).or_impact())? {
            Stop::Impact(impact) => Some(*impact),
            _ => None,
        })
    }

    /// Runs until the first of `goal`'s conditions holds.
    ///
    /// Once a run has failed, the world stays readable at its last good state, and every further change
    /// returns the same error.
    pub fn advance(&mut self, goal: Goal) -> Result<Stop, Error> {
        self.advance_while(goal, &mut || true)
    }

    /// The same, but it asks `keep_going` every millisecond or so, inside a long solve too, and returns
    /// [`Stop::Interrupted`] once that says no. The run, or a snapshot of it, goes on to the same bits.
    ///
    /// An interrupted solve starts again from its beginning, so use [`Goal::or_events`] to cut a run into slices.
    pub fn advance_while(
        &mut self,
        mut goal: Goal,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Stop, Error> {
        if !(self.time()..=LAST_TIME).contains(&goal.time) {
            let (asked, now) = (goal.time, self.time());
            return Err(Error::bad_input(format!(
                "cannot run to {asked} s; choose a time from {now} s to {LAST_TIME:e} s"
            )));
        }
        let threads = Threads::new(self.threads);
        loop {
            let (pause, events) = self.unless_failed(|engine| engine.advance(goal, &threads, keep_going))?;
            match pause {
                Pause::Stop(stop) => return Ok(stop),
                Pause::For(SceneTask::Change(index)) => self.make_change(index)?,
                Pause::For(SceneTask::DoorCheck(door)) => self.check_door(door)?,
            }
            goal.events = goal.events.saturating_sub(events + EVENTS_OF_A_TASK);
            if goal.events == 0 {
                return Ok(Stop::Events);
            }
            if !keep_going() {
                return Ok(Stop::Interrupted);
            }
        }
    }

    /// Lets the world use up to this many threads, or with 0 one on each core, which is the default. It takes them only
    /// where that pays, and no result depends on their number. A snapshot does not keep the setting.
    ///
    /// ```
    /// let mut world = carom::World::from_text("[[ball]]\nposition = [0, 0]\nradius = 1")?;
    /// world.set_threads(1);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// The ball that covers `point` now, if there is one.
    pub fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        self.iter_balls().position(|ball| {
            self.state().rules.space.offset(point.into(), ball.position.into()).length() <= ball.radius
        })
    }

    fn state(&self) -> &State {
        self.engine.state()
    }

    fn handle(&self, ball: usize) -> Result<usize, Error> {
        let count = self.ball_count();
        let handle = (ball < count).then(|| self.state().balls().indices.handle_of(ball));
        handle.ok_or_else(|| Error::bad_input(format!("there is no ball {ball}; the world has {count}")))
    }

    /// The subject of a message about the balls with these handles.
    fn list(&self, handles: &[usize]) -> String {
        self.roster.list(&self.state().balls().indices_of(handles))
    }

    /// Changes the engine, as one transaction.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Edit) -> Result<T, Failure>) -> Result<T, Error> {
        self.unless_failed(|engine| engine.edit(change))
    }

    /// Comes before the checks of an edit, which may look for a ball's neighbours. Fails if the run has failed.
    fn prepare_to_edit(&mut self) -> Result<(), Error> {
        self.edit(|_| Ok(()))
    }

    fn unless_failed<T>(
        &mut self,
        action: impl FnOnce(&mut Engine) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        action(&mut self.engine).map_err(|Failure { error, balls }| {
            let message = format!(
                "the run failed at t = {} s, for {}: {}",
                self.time(),
                self.list(&balls),
                error.describe()
            );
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

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.collect_notices();
        std::mem::take(&mut self.warnings)
    }

    /// The scene that the world started from.
    pub fn scene(&self) -> &Scene {
        &self.roster.scene
    }

    /// The lower left and upper right corners of what is shown: the scene's `view`, or one that fits.
    pub fn view(&self) -> [[f64; 2]; 2] {
        self.roster.view
    }

    /// The clock, in seconds.
    pub fn time(&self) -> f64 {
        self.state().now.seconds()
    }

    /// The number of balls.
    pub fn ball_count(&self) -> usize {
        self.state().balls().count()
    }

    /// Every ball as it is now.
    pub fn balls(&self) -> Vec<BallState> {
        self.iter_balls().collect()
    }

    /// The same as [`World::balls`], without making a list.
    pub fn iter_balls(&self) -> impl ExactSizeIterator<Item = BallState> {
        readout::ball_states(self.state())
    }

    /// A ball's name, which is its index unless the scene gives one, or another body's.
    pub fn name(&self, body: Body) -> Cow<'_, str> {
        self.roster.name(body)
    }

    /// The colour that the scene gives `ball`, as red, green, blue and opacity.
    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        self.roster.color(ball)
    }

    /// The place of `ball`'s species in [`World::species_names`], or `None` if there is no such ball.
    pub fn species(&self, ball: usize) -> Option<usize> {
        self.roster.species(ball)
    }

    /// The species, in the order of their first balls. A fill that names none has its own, such as `fill 0`,
    /// and other balls that name none share `balls`. A species stays listed when its last ball is removed.
    pub fn species_names(&self) -> &[String] {
        self.roster.species_names()
    }

    /// Whether there is such a ball, and the hand may take it.
    pub fn is_grabbable(&self, ball: usize) -> bool {
        self.roster.is_grabbable(ball)
    }

    /// The contacts that carry a normal force now.
    pub fn supports(&self) -> Vec<Support> {
        readout::supports(self.state())
    }

    /// The strings, the rods and then the welds, with their tensions now.
    pub fn joints(&self) -> Vec<Joint> {
        readout::joints(self.state())
    }

    /// About the origin, anticlockwise and with the balls' spins, in kg m²/s. In a periodic box, which does not keep
    /// it, each ball counts where it lies in the box.
    pub fn angular_momentum(&self) -> f64 {
        self.iter_balls().fold(0.0, |sum, ball| sum + ball.angular_momentum())
    }

    /// The impacts since the start or the last grab.
    pub fn impact_counts(&self) -> ImpactCounts {
        self.state().account.impacts
    }

    /// Whether nothing moves, or will until the hand does. A warm bath, or a burst or a change that is still to come,
    /// means that something may.
    pub fn is_at_rest(&self) -> bool {
        self.engine.is_at_rest()
    }

    /// Kinetic plus potential energy, with the pistons', in joules. A ball has no potential energy where it would touch
    /// the floor as that starts.
    pub fn energy(&self) -> f64 {
        readout::energy(self.state())
    }

    /// The energy that driven sides, pistons' forces, bursts, changes, the hand, pushes, new positions or velocities, and
    /// added or removed balls have put in since [`Integrals::since`], in joules. It may be negative.
    pub fn work(&self) -> f64 {
        readout::work(self.state())
    }

    /// The energy that thermal sides and the bath have put in, in joules. It may be negative.
    pub fn heat(&self) -> f64 {
        readout::heat(self.state())
    }

    /// The energy that impacts, friction and resistance have taken, each summed from its own impulses. After a snapshot
    /// of Carom 0.1, it counts from there.
    pub fn dissipated(&self) -> Dissipated {
        readout::dissipated(self.state())
    }

    /// The energy that is gone and was not [dissipated](World::dissipated), in joules: what intervals and a crowd's steps
    /// have lost. A run warns once, when this passes 1% of the most kinetic energy that the world has had.
    pub fn energy_error(&self) -> f64 {
        self.engine.audit().error(self.state())
    }

    /// The sums from which the mean temperature, pressure and stress follow.
    pub fn integrals(&self) -> Integrals {
        readout::integrals(self.state())
    }

    /// For a box that wraps both ways, the mean pressure since the start in N/m, from the virial. At the start it is that of
    /// an ideal gas.
    pub fn pressure(&self) -> Option<f64> {
        let space = Some(self.state().rules.space).filter(|space| space.wraps().all())?;
        let times_area = if self.time() > 0.0 {
            let Integrals { kinetic: [xx, _, yy], pair_virial: pair, obstacle_virial: obstacle, .. } =
                self.integrals();
            let trace = xx + yy + pair[0][0] + pair[1][1] + obstacle[0][0] + obstacle[1][1];
            (self.state().account.earlier_pressure + 0.5 * trace) / self.time()
        } else {
            self.iter_balls().map(|ball| ball.kinetic_energy() - ball.spin_energy()).sum::<f64>() + 0.0
        };
        Some(times_area / space.period.element_product())
    }

    /// The share of ball-seconds so far that were spent in crowds, and so stepped and not followed impact
    /// by impact.
    pub fn stepped(&self) -> f64 {
        let stepped = self.state().crowd.ball_seconds_at(self.state().now);
        let all = self.ball_count() as f64 * self.time() + self.state().account.visitor_seconds;
        if stepped > 0.0 { (stepped / all).min(1.0) } else { 0.0 }
    }

    /// The energy at the start of the run.
    pub fn initial_energy(&self) -> f64 {
        self.engine.audit().initial_energy
    }
}
