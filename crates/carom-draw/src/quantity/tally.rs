//! Quantities that are summed along a run: a ball's distance and period, and a heat engine's account.

use carom::{Impact, ImpactBall, World};
use glam::DVec2;

use crate::ids::ball_with_id;
use crate::quantity::typical_speed;
use crate::words::cleaned;

/// The sums over a run so far. Between two calls of [`Tally::add`] each ball is taken to follow a parabola, so a ball
/// in free flight gives the same sums however the time is divided.
#[derive(Clone, Debug)]
pub struct Tally {
    time: f64,
    /// The scale below which a velocity is only rounding error.
    typical_speed: f64,
    journeys: Vec<Journey>,
    pub heat: HeatAccount,
}

impl Tally {
    /// Starts to follow `world`, and the balls with these ids.
    pub fn new(world: &World, balls: &[usize]) -> Self {
        let journeys = balls.iter().map(|&ball| Journey { ball, ..Journey::default() }).collect();
        let heat = HeatAccount::new(world);
        let mut tally = Self { time: world.time(), typical_speed: typical_speed(world), journeys, heat };
        tally.add(world, None);
        tally
    }

    /// Adds the run since the last call, up to `world`. Pass `impact` if `world` is just after one. The followed balls
    /// must have had no other impact since the last call.
    pub fn add(&mut self, world: &World, impact: Option<&Impact>) {
        let (earlier, now) = (self.time, world.time());
        for journey in &mut self.journeys {
            let Some(ball) = ball_with_id(world, journey.ball) else { continue };
            let is_its = |part: &&ImpactBall| world.id(part.ball) == Some(journey.ball);
            let part = impact.and_then(|impact| impact.balls.iter().find(is_its));
            let arrival = part.map_or(ball.velocity, |part| part.before);
            journey.add([earlier, now], arrival.into(), self.typical_speed);
            journey.add([now, now], ball.velocity.into(), self.typical_speed);
        }
        self.heat.add(world, earlier);
        self.time = now;
    }

    pub fn journey(&self, ball: usize) -> Option<&Journey> {
        self.journeys.iter().find(|journey| journey.ball == ball)
    }
}

/// One ball's motion so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Journey {
    ball: usize,
    velocity: DVec2,
    distance: f64,
    /// The ball's reversals of direction along x and along y.
    turns: [Turns; 2],
}

/// When a ball has turned round along one axis.
#[derive(Clone, Copy, Debug, Default)]
struct Turns {
    /// The sign of its latest velocity that was not zero.
    direction: f64,
    count: u32,
    /// The times of the last three turns, the latest last.
    times: [f64; 3],
}

impl Journey {
    /// Adds an interval in which the velocity changes linearly to `velocity`.
    fn add(&mut self, [from, to]: [f64; 2], velocity: DVec2, typical_speed: f64) {
        self.distance += (to - from) * mean_speed(self.velocity, velocity);
        for (axis, turns) in self.turns.iter_mut().enumerate() {
            let [first, last] =
                [self.velocity[axis], velocity[axis]].map(|part| cleaned(part, typical_speed));
            if last * turns.direction < 0.0 {
                turns.times = [turns.times[1], turns.times[2], from + (to - from) * first / (first - last)];
                turns.count = turns.count.saturating_add(1);
            }
            if last != 0.0 {
                turns.direction = last.signum();
            }
        }
        self.velocity = velocity;
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The time of the latest full cycle, which spans three turns. A pendulum makes two cycles along y for each along
    /// x, so the longer of the two counts. It is NaN until every axis along which the ball has turned has a full cycle.
    pub fn period(&self) -> f64 {
        let turning = self.turns.iter().filter(|turns| turns.count > 0);
        if turning.clone().any(|turns| turns.count < 3) {
            return f64::NAN;
        }
        turning.map(|turns| turns.times[2] - turns.times[0]).fold(f64::NAN, f64::max)
    }
}

/// The mean speed while a velocity changes evenly from `first` to `last`.
///
/// Let u be its part along the change, and c the constant part across it. Then 2 ∫ √(u² + c²) du is
/// u √(u² + c²) + c² asinh(u / c).
fn mean_speed(first: DVec2, last: DVec2) -> f64 {
    /// Below this relative change of velocity, the midpoint rule is more accurate than the formula, which cancels.
    const SMALL_CHANGE: f64 = 1e-5;
    let (change, direction) = (first.distance(last), (last - first).normalize_or_zero());
    if change <= SMALL_CHANGE * first.length() || direction == DVec2::ZERO {
        return first.midpoint(last).length();
    }
    let across = direction.perp_dot(first).abs();
    let integral = |velocity: DVec2| {
        let along = direction.dot(velocity);
        let bend = across * across * libm::asinh(along / across);
        along * velocity.length() + if bend.is_finite() { bend } else { 0.0 }
    };
    (integral(last) - integral(first)) / (2.0 * change)
}

/// The heat that a gas has taken in and the work that it has done. A stroke lasts from one of the scene's changes to
/// the next.
#[derive(Clone, Copy, Debug)]
pub struct HeatAccount {
    first: Surroundings,
    latest: Surroundings,
    /// The heat from each source when the present stroke began.
    heats_before_stroke: [f64; 5],
    heat_in_earlier_strokes: f64,
    /// The lowest and the highest kT that any source has had.
    temperatures: [f64; 2],
}

/// What acts on a gas. The sources of heat are the four sides, and then the bath.
#[derive(Clone, Copy, Debug, Default)]
struct Surroundings {
    positions: [f64; 4],
    temperatures: [Option<f64>; 5],
    heats: [f64; 5],
    work: f64,
}

impl Surroundings {
    fn of(world: &World) -> Self {
        let mut now = Self { work: world.work(), ..Self::default() };
        for side in world.sides() {
            let index = side.side as usize;
            (now.positions[index], now.temperatures[index], now.heats[index]) =
                (side.position, side.temperature, side.heat);
        }
        now.temperatures[4] =
            world.settings().bath.filter(|bath| bath.rate > 0.0).map(|bath| bath.temperature);
        now.heats[4] = world.heat() - now.heats.iter().sum::<f64>();
        now
    }
}

impl HeatAccount {
    fn new(world: &World) -> Self {
        let (first, temperatures) = (Surroundings::of(world), [f64::INFINITY, 0.0]);
        Self {
            first,
            latest: first,
            heats_before_stroke: first.heats,
            heat_in_earlier_strokes: 0.0,
            temperatures,
        }
    }

    fn add(&mut self, world: &World, earlier: f64) {
        // Use the temperatures of the previous call: one that is set at this very instant has not acted yet.
        for temperature in self.latest.temperatures.into_iter().flatten() {
            self.temperatures =
                [self.temperatures[0].min(temperature), self.temperatures[1].max(temperature)];
        }
        self.latest = Surroundings::of(world);
        if world.scene().changes.iter().any(|change| earlier < change.time && change.time <= world.time()) {
            (self.heat_in_earlier_strokes, self.heats_before_stroke) = (self.heat_in(), self.latest.heats);
        }
    }

    /// The net heat from each source in each stroke, summed where it is positive.
    pub fn heat_in(&self) -> f64 {
        let heats = self.latest.heats.iter().zip(self.heats_before_stroke);
        self.heat_in_earlier_strokes + heats.map(|(now, before)| (now - before).max(0.0)).sum::<f64>()
    }

    pub fn work_out(&self) -> f64 {
        self.first.work - self.latest.work
    }

    /// Whether the box and the temperatures are as they were at the start.
    pub fn is_cycle(&self) -> bool {
        let mut positions = self.first.positions.iter().zip(self.latest.positions);
        positions.all(|(first, latest)| cleaned(latest - first, 1.0 + first.abs()) == 0.0)
            && self.first.temperatures == self.latest.temperatures
    }

    /// The efficiency in percent. It is NaN except after whole cycles: expansion alone can turn all heat into work.
    pub fn efficiency(&self) -> f64 {
        if self.is_cycle() { 100.0 * self.work_out() / self.heat_in() } else { f64::NAN }
    }

    /// Carnot's efficiency in percent, between the lowest and the highest temperature.
    pub fn carnot(&self) -> f64 {
        100.0 * (1.0 - self.temperatures[0] / self.temperatures[1])
    }
}
