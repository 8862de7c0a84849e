//! The event loop. It takes what `flight` predicts, and is the one place that chooses how an event is solved:
//! as a free impact, as a contact set, or by the crowd.

pub mod bath;
mod burst;
mod carry;
mod disturbance;
pub mod drive;
pub mod edit;
mod encounter;
pub mod energy;
mod event_cost;
pub mod goal;
mod heaps;
mod isolated;
mod outside;
mod readout;
mod record;
mod resolve;
mod room;
mod side_readout;
mod start;
mod stepping;
mod tensions;
mod tiles;
mod welding;

use fearless_simd::{Level, Simd, dispatch};

use self::bath::Bath;
use self::drive::SideStop;
use self::edit::Edit;
use self::encounter::Encounter;
use self::energy::Audit;
use self::goal::{Goal, Stop};
use self::isolated::Isolated;
use self::tiles::Pacing;
use crate::contact::clusters::Clusters;
use crate::crowd::state::Crowd;
use crate::flight::{Cause, Due, Event, Flight};
use crate::geometry::time::Time;
use crate::model::account::Account;
use crate::model::balls::Balls;
use crate::model::bodies::Bodies;
use crate::model::burst::Burst;
use crate::model::contact_set::ContactSet;
use crate::model::impact::Impact;
use crate::model::rules::Rules;
use crate::solve::{Solver, SolverError};
use crate::threads::Threads;

/// The solvers' work that takes as long as one event.
const WORK_AN_EVENT: u64 = 100;
/// The events between two questions to the caller whether to go on.
const EVENTS_BETWEEN_POLLS: u64 = 4096;

/// Why the engine cannot go on, and the balls that it concerns.
#[derive(Clone, Debug)]
pub struct Failure {
    pub error: SolverError,
    /// Handles from an engine that is still there, which at the start are indices too.
    pub balls: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Engine {
    pub rules: Rules,
    pub now: Time,
    pub clusters: Clusters,
    pub crowd: Crowd,
    pub account: Account,
    pub audit: Audit,
    /// Those still to come, with the next one last.
    pub bursts: Vec<Burst>,
    pub bath: Bath,
    /// A set whose solve was interrupted. Its balls are halted, and it comes before any other event.
    pub unfinished: Option<ContactSet>,
    /// When which balls jammed, by their indices then.
    pub jams: Vec<(f64, Vec<usize>)>,
    /// When which bursts found their balls unable to part.
    pub duds: Vec<(f64, usize)>,
    /// The sides that have stopped by themselves.
    pub stops: Vec<SideStop>,
    flight: Flight,
    /// For each ball of the set being gathered, its place.
    places: Vec<Option<u32>>,
    pacing: Pacing,
}

impl Engine {
    /// Takes up balls that are already on their paths.
    pub fn new(rules: Rules, balls: Balls, now: Time) -> Self {
        let flight = Flight::new(balls, &rules, now);
        Self::with_flight(rules, flight, now)
    }

    fn with_flight(rules: Rules, flight: Flight, now: Time) -> Self {
        let (clusters, crowd, account, bursts, unfinished, jams, duds, places) = Default::default();
        let (audit, bath, stops, pacing) = Default::default();
        Self {
            rules,
            now,
            clusters,
            crowd,
            account,
            audit,
            bursts,
            bath,
            unfinished,
            jams,
            duds,
            stops,
            flight,
            places,
            pacing,
        }
    }

    pub fn bodies(&self) -> Bodies<'_> {
        self.rules.bodies(self.balls(), self.now)
    }

    pub fn balls(&self) -> &Balls {
        self.flight.balls()
    }

    /// After [`Engine::advance_in_tiles`], this must come before anything that looks for a ball's neighbours.
    pub fn prepare(&mut self) {
        self.flight.prepare(self.now);
    }

    /// Makes a change from outside, as one transaction.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Edit) -> Result<T, Failure>) -> Result<T, Failure> {
        self.prepare();
        Edit::apply(self, change)
    }

    /// Whether nothing moves, or is going to.
    #[inline(always)]
    pub fn is_at_rest(&self) -> bool {
        self.balls().moving() == 0 && self.bursts.is_empty() && !self.is_bath_warm()
    }

    /// Also returns the work that it took, in events.
    pub fn advance(
        &mut self,
        goal: Goal,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<(Stop, u64), Failure> {
        self.prepare();
        let mut solver = Solver::default();
        solver.effort.keep_going = Some(keep_going);
        let stop = loop {
            let outcome =
                match self.unfinished.take().map(|set| self.solve_set(set, goal.impact, &mut solver)) {
                    Some(Ok(Some(impact))) => Ok(Stop::Impact(Box::new(impact))),
                    Some(Err(failure)) => Err(failure),
                    _ => dispatch!(Level::new(), simd => self.advance_with(simd, goal, threads, &mut solver)),
                };
            match outcome {
                Err(Failure { error: SolverError::Interrupted, .. }) => break Stop::Interrupted,
                Err(failure) if self.stop_sides_behind(&failure, &mut solver)? => {}
                outcome => break outcome?,
            }
        };
        Ok((stop, solver.effort.spent / WORK_AN_EVENT))
    }

    /// The common events are inlined here, and so compiled for each kind of vector instructions.
    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        goal: Goal,
        threads: &Threads,
        solver: &mut Solver,
    ) -> Result<Stop, Failure> {
        let until = Time::from_seconds(goal.time).max(self.now);
        let look_after = |events: u64| goal.events.min(events + EVENTS_BETWEEN_POLLS) * WORK_AN_EVENT;
        let mut next_kick = self.next_burst().min(self.bath.next_time());
        let mut horizon = until.min(next_kick);
        let (mut work, mut next_look) = (0, look_after(0));
        loop {
            if goal.rest && self.is_at_rest() {
                return Ok(Stop::Rest);
            }
            let next_step = self.crowd.next_step();
            match self.flight.next(simd, self.now, horizon.min(next_step)) {
                Due::Nothing if next_kick <= until && next_kick < next_step => {
                    self.now = next_kick;
                    let impact = if next_kick == self.next_burst() {
                        self.burst(goal.impact, solver)?
                    } else {
                        self.bathe_next(solver).map(|()| None)?
                    };
                    next_kick = self.next_burst().min(self.bath.next_time());
                    horizon = until.min(next_kick);
                    if let Some(impact) = impact {
                        return Ok(Stop::Impact(Box::new(impact)));
                    }
                }
                Due::Nothing if next_step <= until => {
                    self.now = next_step;
                    self.step_crowd(threads, solver)?;
                    self.audit_energy();
                }
                Due::Nothing => {
                    self.now = until;
                    solver.effort.spent += work;
                    return Ok(Stop::Time);
                }
                Due::Bookkeeping(time) => self.now = time,
                Due::Event(event) => {
                    if let Some(impact) = self.handle(simd, event, goal.impact, solver)? {
                        return Ok(Stop::Impact(impact));
                    }
                }
            }
            work += WORK_AN_EVENT;
            if work + solver.effort.spent >= next_look {
                let events = (work + solver.effort.spent) / WORK_AN_EVENT;
                if events >= goal.events {
                    return Ok(Stop::Events);
                }
                if !solver.effort.may_go_on() {
                    return Ok(Stop::Interrupted);
                }
                next_look = look_after(events);
            }
        }
    }

    #[inline(always)]
    fn handle<S: Simd>(
        &mut self,
        simd: S,
        event: Event,
        record: bool,
        solver: &mut Solver,
    ) -> Result<Option<Box<Impact>>, Failure> {
        match self.handle_isolated(simd, event, record) {
            Some(impact) => Ok(impact),
            None => {
                let impact = self.handle_in_a_set(event, record, solver)?;
                self.audit_energy();
                Ok(impact.map(Box::new))
            }
        }
    }

    /// Moves the clock to `event`. `None` if that is no [`Isolated`] impact, and still has to be handled.
    #[inline(always)]
    fn handle_isolated<S: Simd>(
        &mut self,
        simd: S,
        event: Event,
        record: bool,
    ) -> Option<Option<Box<Impact>>> {
        let Self { rules, now, flight, account, .. } = self;
        *now = event.time;
        let Cause::Meets(body) = event.cause() else { return None };
        let isolated = Isolated::find(flight.balls(), rules, event.ball(), body, *now)?;
        let impact = record.then(|| Box::new(isolated.record(flight.balls(), rules, *now)));
        isolated.apply(simd, flight, rules, account, *now).then_some(impact)
    }

    #[inline(never)]
    fn handle_in_a_set(
        &mut self,
        event: Event,
        record: bool,
        solver: &mut Solver,
    ) -> Result<Option<Impact>, Failure> {
        if !self.balls().sides.all.is_empty() && self.handle_for_sides(event, solver)? {
            return Ok(None);
        }
        let mut encounter = Encounter::new(self, solver);
        // After a long flight, rounding can leave the partner just out of touch. It needs a new path too.
        event.balls().try_for_each(|ball| encounter.halt(ball))?;
        let impact = match event.balls().find(|&ball| encounter.engine.balls().is_halted(ball)) {
            Some(seed) => encounter.gather(seed).and_then(|set| encounter.resolve(set, record)),
            None => Ok(None),
        };
        for ball in event.balls() {
            if self.balls().is_held(ball) {
                self.flight.predict(ball, self.now);
            }
        }
        impact
    }
}

#[cfg(test)]
mod tests;
