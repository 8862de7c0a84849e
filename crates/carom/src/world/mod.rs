//! The public face of the engine.

mod drag;
mod hand;
pub mod limits;
mod room;
pub(crate) mod roster;

use std::borrow::Cow;
use std::sync::Arc;

use self::roster::{Changes, Roster};
use crate::engine::goal::{Goal, Stop};
use crate::engine::{self, Engine, Setback};
use crate::error::{Error, Warning};
use crate::model::body::Body;
use crate::model::impact::{Impact, ImpactCounts};
use crate::model::state::{BallState, Support};
use crate::scene::{self, Ball, Scene};
use crate::snapshot;

/// The latest time that a world runs to, in seconds.
const LAST_TIME: f64 = 1e15;
/// The highest speed that a push may add, in m/s: the highest that a scene may give.
const HARDEST_PUSH: f64 = 1e20;

/// A running scene. Balls are known by their index: those listed first, then each fill's.
///
/// A clone is independent and goes on to the same bits, which makes it a snapshot in memory.
#[derive(Clone, Debug)]
pub struct World {
    roster: Arc<Roster>,
    engine: Engine,
    initial_energy: f64,
    warnings: Vec<Warning>,
    failure: Option<Error>,
}

impl World {
    /// Checks the scene, places its balls and removes any overlap, with a warning.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        scene.check()?;
        let (rules, balls) = scene::populate(scene)?;
        let roster = Roster::new(scene.clone(), scene::view(scene, &balls), Changes::default());
        let (engine, overlapping) = engine::start(rules, balls).map_err(|setback| {
            let last = setback.balls.iter().copied().max().unwrap_or(0);
            Error::bad_input(format!("{}: {}", roster.list(&setback.balls), setback.fault.describe()))
                .at(roster.place(last))
        })?;
        let mut world = Self::assemble(roster, engine, 0.0);
        world.initial_energy = world.energy();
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

    /// Everything needed to go on bit for bit, as text for [`World::resume`].
    pub fn snapshot(&self) -> String {
        snapshot::write(&self.roster, &self.engine, self.initial_energy)
    }

    /// Whether `text` is meant as a snapshot and not as a scene.
    pub fn is_snapshot(text: &str) -> bool {
        snapshot::is_snapshot(text)
    }

    /// Takes up a [`World::snapshot`]. One that was cut short or changed is refused.
    pub fn resume(snapshot: &str) -> Result<Self, Error> {
        let (roster, engine, initial_energy) = snapshot::read(snapshot)?;
        Ok(Self::assemble(roster, engine, initial_energy))
    }

    fn assemble(roster: Roster, engine: Engine, initial_energy: f64) -> Self {
        Self { roster: Arc::new(roster), engine, initial_energy, warnings: Vec::new(), failure: None }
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
        if !(self.time()..=LAST_TIME).contains(&goal.time) {
            let (asked, now) = (goal.time, self.time());
            return Err(Error::bad_input(format!(
                "cannot run to {asked} s; choose a time from {now} s to {LAST_TIME:e} s"
            )));
        }
        self.change(|engine| engine.advance(goal))
    }

    /// Adds `impulse`, in N s, to the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: [f64; 2]) -> Result<(), Error> {
        self.require_ball(ball)?;
        if self.engine.balls().is_held(ball) {
            return Err(Error::bad_input(format!("{} is held; release it first", self.roster.list(&[ball]))));
        }
        let mass = self.engine.balls().material(ball).mass;
        if !impulse.iter().all(|part| part.abs() / mass <= HARDEST_PUSH) {
            return Err(Error::bad_input("an impulse must be finite, and add at most 1e20 m/s"));
        }
        self.change(|engine| engine.push(ball, impulse.into()))
    }

    /// Adds a ball where it overlaps nothing, and returns its index. It takes time in proportion to the
    /// number of balls.
    ///
    /// ```
    /// let mut world = carom::World::from_text("gravity = [0, -10]")?;
    /// let ball = world.add_ball(&carom::scene::Ball::new([0.0, 5.0], 0.1))?;
    /// world.advance_to(1.0)?;
    /// assert_eq!(world.ball_at([0.0, 0.0]), Some(ball));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_ball(&mut self, ball: &Ball) -> Result<usize, Error> {
        self.change(|_| Ok(()))?;
        self.scene().check_newcomer(ball, self.roster.next_label(), self.ball_count())?;
        if let Some(name) = ball.name.as_deref().filter(|name| self.roster.has_name(name)) {
            return Err(Error::bad_input(format!("a ball is already named {name:?}; choose another name")));
        }
        if !room::is_free(&self.engine, ball.position.into(), ball.radius, None) {
            let place = ball.position;
            return Err(Error::bad_input(format!(
                "a ball at {place:?} would overlap something; choose a free place"
            )));
        }
        Arc::make_mut(&mut self.roster).add(ball.clone());
        let (roster, now) = (self.roster.clone(), self.engine.now());
        self.change(|engine| engine.add(&roster.scene, |balls| roster.scene.add_to(balls, ball, now)))?;
        Ok(self.ball_count() - 1)
    }

    /// Takes a ball away. The indices of later balls move down by one; their names stay. It takes time in
    /// proportion to the number of balls.
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), Error> {
        self.require_ball(ball)?;
        let roster = self.roster.clone();
        self.change(|engine| engine.remove(&roster.scene, ball))?;
        drop(roster);
        Arc::make_mut(&mut self.roster).remove(ball);
        Ok(())
    }

    /// The ball that covers `point` now, if there is one.
    pub fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        room::ball_at(&self.engine, point.into())
    }

    fn require_ball(&self, ball: usize) -> Result<(), Error> {
        let count = self.ball_count();
        if ball < count {
            Ok(())
        } else {
            Err(Error::bad_input(format!("there is no ball {ball}; the world has {count}")))
        }
    }

    fn change<T>(&mut self, action: impl FnOnce(&mut Engine) -> Result<T, Setback>) -> Result<T, Error> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        action(&mut self.engine).map_err(|Setback { fault, balls }| {
            let (time, balls) = (self.time(), self.roster.list(&balls));
            let message = format!("the run failed at t = {time} s, for {balls}: {}", fault.describe());
            self.failure.insert(Error::run_failed(message)).clone()
        })
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        for (time, balls) in std::mem::take(&mut self.engine.tally.jams) {
            let balls = self.roster.list(&balls);
            self.warnings.push(Warning(format!("{balls}: jammed at t = {time} s, with no room to rebound")));
        }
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
        self.engine.now().seconds()
    }

    /// The number of balls.
    pub fn ball_count(&self) -> usize {
        self.engine.balls().len()
    }

    /// Every ball as it is now.
    pub fn balls(&self) -> Vec<BallState> {
        self.iter_balls().collect()
    }

    /// The same as [`World::balls`], without making a list.
    pub fn iter_balls(&self) -> impl ExactSizeIterator<Item = BallState> {
        self.engine.ball_states()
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
        self.engine.supports()
    }

    /// The impacts since the start or the last grab.
    pub fn impact_counts(&self) -> ImpactCounts {
        self.engine.tally.impacts
    }

    /// Whether nothing moves, or will until the hand does.
    pub fn is_at_rest(&self) -> bool {
        self.engine.balls().all_still()
    }

    /// Kinetic plus potential energy, in joules. A ball on the floor has no potential energy.
    pub fn energy(&self) -> f64 {
        let rules = self.engine.rules();
        let energy =
            |ball: BallState| rules.energy_per_mass(ball.position.into(), ball.velocity.into(), ball.radius);
        self.iter_balls().fold(0.0, |sum, ball| sum + ball.mass * energy(ball) + ball.spin_energy())
    }

    /// For a periodic box, the mean pressure since the start in N/m, from the virial.
    pub fn pressure(&self) -> Option<f64> {
        let space = self.engine.rules().space;
        let pressure = || {
            let energy = self.energy() - self.iter_balls().map(|ball| ball.spin_energy()).sum::<f64>();
            self.engine.tally.virial.pressure(self.time(), energy, space.period.element_product())
        };
        space.is_periodic().then(pressure)
    }

    /// The share of ball-seconds so far that were spent in crowds, and so stepped and not followed impact
    /// by impact.
    pub fn stepped(&self) -> f64 {
        let stepped = self.engine.crowd.ball_seconds_at(self.engine.now());
        let all = self.ball_count() as f64 * self.time() + self.engine.tally.visitor_seconds;
        if stepped > 0.0 { (stepped / all).min(1.0) } else { 0.0 }
    }

    /// The energy at the start of the run.
    pub fn initial_energy(&self) -> f64 {
        self.initial_energy
    }
}
