//! The event loop: takes what `flight` forecasts, and has `contact` resolve it.

mod encounter;
pub mod goal;
mod isolated;
mod outside;
mod record;
mod start;
mod stepping;

use fearless_simd::{Level, Simd, dispatch};

use self::encounter::Encounter;
use self::isolated::Isolated;
use self::record::{seen_from_lower, seen_from_lower_ball};
use crate::contact::Fault;
use crate::contact::cluster::Cluster;
use crate::contact::clusters::Clusters;
use crate::contact::set::{Contact, ContactSet};
use crate::contact::support::solve_forces;
use crate::crowd::Crowd;
use crate::engine::goal::{Goal, Stop};
use crate::flight::{Cause, Due, Event, Flight};
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::impact::{Impact, ImpactCounts};
use crate::model::rotor::Rotor;
use crate::model::rules::Rules;
use crate::model::state::{BallState, Support, exported};
use crate::model::virial::Virial;
use crate::solve::active_set::Solver;

pub use start::start;

/// Jams kept for a caller that never asks for its warnings.
const KEPT_JAMS: usize = 8;

/// A fault, and the balls that have it.
#[derive(Clone, Debug)]
pub struct Setback {
    pub fault: Fault,
    pub balls: Vec<usize>,
}

impl Setback {
    fn of(fault: Fault, set: &ContactSet) -> Self {
        Self { fault, balls: set.balls.clone() }
    }

    fn coincident(ball: usize, other: Other) -> Self {
        Self { fault: Fault::Coincident, balls: vec![ball, other.ball().unwrap_or(ball)] }
    }
}

/// What the engine counts as it goes.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub impacts: ImpactCounts,
    pub virial: Virial,
    /// What balls that came or went add to the ball-seconds of those that are here now, counted from the start.
    pub visitor_seconds: f64,
    /// When which balls jammed.
    pub jams: Vec<(f64, Vec<usize>)>,
    /// Work done, in events of one ball each.
    events: u64,
}

impl Tally {
    fn note_jam(&mut self, now: Time, balls: &[usize]) {
        if self.jams.len() < KEPT_JAMS {
            self.jams.push((now.seconds(), balls.to_vec()));
        }
    }
}

/// Memory that encounters share. Nothing in it outlasts one.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    solver: Solver,
    /// For each ball of the set being gathered, its place.
    places: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
pub struct Engine {
    rules: Rules,
    now: Time,
    flight: Flight,
    clusters: Clusters,
    pub crowd: Crowd,
    workspace: Workspace,
    pub tally: Tally,
}

impl Engine {
    /// Takes up balls that are already on their paths.
    pub fn new(rules: Rules, balls: Balls, clusters: Clusters, now: Time) -> Self {
        let flight = Flight::new(balls, &rules, now);
        Self {
            rules,
            now,
            flight,
            clusters,
            crowd: Crowd::default(),
            workspace: Workspace::default(),
            tally: Tally::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn balls(&self) -> &Balls {
        self.flight.balls()
    }

    pub fn clusters(&self) -> impl Iterator<Item = &Cluster> {
        self.clusters.iter()
    }

    pub fn advance(&mut self, goal: Goal) -> Result<Stop, Setback> {
        dispatch!(Level::new(), simd => self.advance_with(simd, goal))
    }

    /// The common events are inlined here, and so compiled for each kind of vector instructions.
    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, goal: Goal) -> Result<Stop, Setback> {
        let until = Time::from_seconds(goal.time).max(self.now);
        let last_event = self.tally.events.saturating_add(goal.events);
        loop {
            if goal.rest && self.balls().all_still() {
                return Ok(Stop::Rest);
            }
            let next_step = self.crowd.next_step();
            match self.flight.next(simd, until.min(next_step)) {
                Due::Nothing if next_step <= until => {
                    self.now = next_step;
                    self.step_crowd()?;
                }
                Due::Nothing => {
                    self.now = until;
                    return Ok(Stop::Time);
                }
                Due::Bookkeeping(time) => self.now = time,
                Due::Event(event) => {
                    if let Some(impact) = self.handle(simd, event, goal.impact)? {
                        return Ok(Stop::Impact(impact));
                    }
                }
            }
            self.tally.events += 1;
            if self.tally.events >= last_event {
                return Ok(Stop::Events);
            }
        }
    }

    #[inline(always)]
    fn handle<S: Simd>(
        &mut self,
        simd: S,
        event: Event,
        record: bool,
    ) -> Result<Option<Box<Impact>>, Setback> {
        let Self { rules, now, flight, tally, .. } = self;
        *now = event.time;
        if let Cause::Meets(body) = event.cause()
            && let Some(isolated) = Isolated::find(flight.balls(), rules, event.ball(), body, *now)
        {
            let impact = record.then(|| Box::new(isolated.record(flight.balls(), rules, *now)));
            if isolated.apply(simd, flight, rules, tally, *now) {
                return Ok(impact);
            }
        }
        Ok(self.handle_in_a_set(event, record)?.map(Box::new))
    }

    #[inline(never)]
    fn handle_in_a_set(&mut self, event: Event, record: bool) -> Result<Option<Impact>, Setback> {
        let (held, movable): (Vec<usize>, Vec<usize>) =
            event.balls().partition(|&ball| self.balls().is_held(ball));
        let (mut encounter, tally) = self.encounter();
        // After a long flight, rounding can leave the partner just out of touch. It needs a new path too.
        movable.iter().try_for_each(|&ball| encounter.halt(ball))?;
        let impact = match movable.into_iter().find(|&ball| encounter.is_halted(ball)) {
            Some(seed) => encounter.gather(seed).and_then(|set| encounter.resolve(set, tally, record))?,
            None => None,
        };
        held.into_iter().for_each(|ball| self.flight.forecast(ball, self.now));
        Ok(impact)
    }

    fn encounter(&mut self) -> (Encounter<'_>, &mut Tally) {
        let Self { rules, now, flight, clusters, crowd, workspace, tally } = self;
        (Encounter::new(*now, rules, flight, clusters, crowd, workspace), tally)
    }

    /// Gives new paths to the halted balls that take part in no impact, so that forces can be read at
    /// once. Impacts, and anything that fails, are left for `advance` to report.
    fn settle_quietly(&mut self) {
        let mut seen = vec![false; self.balls().len()];
        for ball in 0..seen.len() {
            if !seen[ball] && self.balls().is_halted(ball) {
                let (mut encounter, tally) = self.encounter();
                let Ok(set) = encounter.gather(ball) else { return };
                set.balls.iter().for_each(|&ball| seen[ball] = true);
                let is_quiet = !set.contacts.iter().any(|contact| set.is_approaching(contact));
                if is_quiet && encounter.resolve(set, tally, false).is_err() {
                    return;
                }
            }
        }
    }

    /// Every ball as it is now, in scene order.
    pub fn ball_states(&self) -> impl ExactSizeIterator<Item = BallState> {
        let mut turned = Vec::new();
        for set in self.clusters().filter_map(|cluster| self.turned(cluster, &mut Solver::default())) {
            turned.extend((0..set.len()).map(|place| {
                (set.balls[place], ((set.positions[place], set.velocities[place]), Some(set.rims[place])))
            }));
        }
        turned.sort_by_key(|&(ball, _)| ball);
        let (balls, mut turned) = (self.balls(), turned.into_iter().peekable());
        (0..balls.len()).map(move |ball| {
            let (path, material) = (balls.path(ball), balls.material(ball));
            let ((position, velocity), rim) = turned
                .next_if(|&(next, _)| next == ball)
                .map_or_else(|| (balls.state(ball, self.now), None), |(_, state)| state);
            let [position, velocity, acceleration] =
                [self.rules.space.wrap(position), velocity, path.acceleration].map(exported);
            let (radius, mass, is_held) = (material.radius, material.mass, balls.is_held(ball));
            let (Rotor { angle, inertia, .. }, spin) =
                (balls.rotor(ball).at(self.now), balls.spin(ball, self.now));
            let spin =
                rim.filter(|_| balls.rotor(ball).friction > 0.0).map_or(spin, |rim| rim / radius) + 0.0;
            BallState {
                position,
                velocity,
                acceleration,
                spin,
                angle,
                inertia,
                radius,
                mass,
                is_held,
                is_stepped: balls.is_stepped(ball),
            }
        })
    }

    pub fn supports(&self) -> Vec<Support> {
        let (mut supports, mut solver) = (Vec::new(), Solver::default());
        for cluster in self.clusters() {
            let mut set = self.turned(cluster, &mut solver).unwrap_or_else(|| cluster.set.clone());
            // An interval's forces are means over it; those of this instant are a little different.
            let mut instant = set.clone();
            if cluster.is_turning && solve_forces(&mut instant, &self.rules, 0.0, &mut solver).is_ok() {
                set = instant;
            } else {
                set.positions =
                    set.balls.iter().map(|&ball| self.balls().path(ball).at(self.now).0).collect();
            }
            for contact in set.contacts.iter().filter(|contact| contact.force > 0.0) {
                let (ball, other, point, normal) = seen_from_lower_ball(&set, &self.rules, contact);
                supports.push(Support {
                    ball,
                    other,
                    point,
                    normal,
                    force: contact.force,
                    traction: contact.traction + 0.0,
                });
            }
        }
        for link in &self.crowd.links {
            let Some(contact) = Contact::between(self.balls(), &self.rules, link.ball, link.other, self.now)
            else {
                continue;
            };
            let place =
                (link.ball, self.balls().path(link.ball).at(self.now).0, self.balls().radius(link.ball));
            let (ball, other, point, normal) = seen_from_lower(place, &self.rules, &contact);
            supports.push(Support {
                ball,
                other,
                point,
                normal,
                force: link.force,
                traction: link.traction + 0.0,
            });
        }
        supports.sort_by_key(|support| (support.ball, support.other));
        supports
    }

    /// A turning cluster as an event now would find it. If that event would fail, its paths still show it
    /// to within `Scale::stray`.
    fn turned(&self, cluster: &Cluster, solver: &mut Solver) -> Option<ContactSet> {
        cluster.is_turning.then(|| cluster.state_at(self.now, &self.rules, solver).ok()).flatten()
    }
}

#[cfg(test)]
mod tests;
