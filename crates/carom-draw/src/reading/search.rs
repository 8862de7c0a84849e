//! Runs a world on until something happens, within a budget of events.

use carom::{Goal, Impact, Stop, World};

use super::turn::Turn;
use crate::ids::index_of;
use crate::quantity::typical_speed;
use crate::quantity::{Tally, time_scale};

/// An impact or the rest is not looked for beyond this many seconds from the start.
const HORIZON: f64 = 1e6;
/// Enough bisections to narrow a step down to the rounding of its time.
const HALVINGS: usize = 56;

/// How a search follows one ball.
#[derive(Clone, Copy)]
struct Steps {
    /// The length of a step, as a share of the [`time_scale`].
    share: f64,
    most: u64,
    /// One step may take one in this many of the budget's events.
    parts: u64,
}

/// The steps towards a turning point. They are too short for a ball to turn twice.
const COARSE: Steps = Steps { share: 0.05, most: 1000, parts: 100 };
/// The steps along which a [`Tally`] is summed.
const FINE: Steps = Steps { share: 0.005, most: 10_000, parts: 500 };

/// The time at which a search from `start` gives up.
pub fn horizon(start: &World) -> f64 {
    start.time() + HORIZON * start.scene().pace.max(1.0)
}

pub struct Search<'a> {
    horizon: f64,
    /// The budget. It is set to zero if it runs out.
    events: &'a mut u64,
}

impl<'a> Search<'a> {
    pub fn new(start: &World, events: &'a mut u64) -> Self {
        Self { horizon: horizon(start), events }
    }

    /// Advances `world` towards `goal`, using at most 1 / `parts` of the budget of events.
    pub fn advance(&mut self, world: &mut World, goal: Goal, parts: u64) -> Option<Stop> {
        let allowed = Some(self.events.div_ceil(parts)).filter(|&events| events > 0)?;
        let stop = world.advance(goal.or_events(allowed)).ok()?;
        if stop == Stop::Events {
            *self.events = 0;
            return None;
        }
        Some(stop)
    }

    pub fn rest(&mut self, mut world: World) -> Option<World> {
        (self.advance(&mut world, Goal::time(self.horizon).or_rest(), 1)? == Stop::Rest).then_some(world)
    }

    pub fn next_impact(&mut self, world: &mut World, parts: u64) -> Option<Box<Impact>> {
        match self.advance(world, Goal::time(self.horizon).or_rest().or_impact(), parts)? {
            Stop::Impact(impact) => Some(impact),
            _ => None,
        }
    }

    /// The last instant before `turn`.
    pub fn turning_point(&mut self, mut world: World, turn: Turn) -> Option<World> {
        let (speed, ball) = (typical_speed(&world), turn.ball(&world)?);
        let goes_on = |world: &World| turn.is_ahead(world, speed);
        for _ in 0..COARSE.most {
            let mut next = world.clone();
            let stop = self.step(&mut next, ball, COARSE)?;
            let is_gone = index_of(&next, ball).is_none();
            if goes_on(&world) && !goes_on(&next) {
                // A ball that goes into a sink on its way has not turned.
                let late = next.time();
                let last = self.last_instant(world, late, goes_on)?;
                return (!is_gone || self.outlives(&last, ball, late)).then_some(last);
            }
            if stop == Stop::Rest || is_gone {
                break;
            }
            world = next;
        }
        None
    }

    /// Whether `ball` is still there a moment after the time of `world`. The moment is a billionth of `late`.
    fn outlives(&mut self, world: &World, ball: usize, late: f64) -> bool {
        let (mut later, time) = (world.clone(), world.time() + 1e-9 * late);
        self.advance(&mut later, Goal::time(time), 1).is_some() && index_of(&later, ball).is_some()
    }

    /// The world soon after `ball` has ended its first full cycle, and the sums up to then.
    pub fn first_cycle(&mut self, mut world: World, ball: usize) -> Option<(World, Tally)> {
        let mut tally = Tally::new(&world, &[ball]);
        for _ in 0..FINE.most {
            let stop = self.tallied_step(&mut world, &mut tally, ball)?;
            if tally.journey(ball)?.period().is_finite() {
                return Some((world, tally));
            }
            if stop == Stop::Rest {
                break;
            }
        }
        None
    }

    /// The last instant before `ball` has covered `distance`.
    pub fn distance(&mut self, mut world: World, ball: usize, distance: f64) -> Option<World> {
        let mut tally = Tally::new(&world, &[ball]);
        let is_short =
            |tally: &Tally| tally.journey(ball).is_some_and(|journey| journey.distance() < distance);
        for _ in 0..FINE.most {
            let (earlier, earlier_tally) = (world.clone(), tally.clone());
            let stop = self.tallied_step(&mut world, &mut tally, ball)?;
            if !is_short(&tally) {
                return self.last_instant(earlier, world.time(), |world| {
                    let mut tally = earlier_tally.clone();
                    tally.add(world, None);
                    is_short(&tally)
                });
            }
            if stop == Stop::Rest {
                break;
            }
        }
        None
    }

    /// Advances `world` by one step of `ball`, or to an impact or the rest. `None` if nothing will act on it any more.
    fn step(&mut self, world: &mut World, ball: usize, steps: Steps) -> Option<Stop> {
        let step = steps.share * time_scale(world, ball);
        let until = if step.is_finite() { world.time() + step } else { self.horizon };
        if until <= world.time() {
            return None;
        }
        self.advance(world, Goal::time(until).or_impact().or_rest(), steps.parts)
    }

    fn tallied_step(&mut self, world: &mut World, tally: &mut Tally, ball: usize) -> Option<Stop> {
        let stop = self.step(world, ball, FINE)?;
        tally.add(world, if let Stop::Impact(impact) = &stop { Some(impact) } else { None });
        Some(stop)
    }

    /// Bisects for the last instant at which `holds` is true. It is true of `world`, and false at the time `late`.
    fn last_instant(
        &mut self,
        mut world: World,
        mut late: f64,
        holds: impl Fn(&World) -> bool,
    ) -> Option<World> {
        for _ in 0..HALVINGS {
            let (mut middle, time) = (world.clone(), world.time().midpoint(late));
            self.advance(&mut middle, Goal::time(time), 1)?;
            if holds(&middle) { world = middle } else { late = time }
        }
        Some(world)
    }
}
