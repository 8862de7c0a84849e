//! The event loop. It takes whatever comes first: an event that `flight` predicts, the crowd's next step, or a task of
//! the agenda. Each part below borrows the [`State`] for one such job.

mod agenda;
mod audit;
mod bath;
mod burst;
mod carry;
mod crushing;
mod deformation;
mod drive;
mod edit;
mod encounter;
mod event_cost;
mod events;
mod exact;
mod failure;
pub mod goal;
mod halting;
mod heaps;
mod isolated;
mod notice;
pub mod readout;
mod record;
mod resolve;
mod room;
mod room_test;
mod separation;
mod state;
mod stepping;
mod stopping;
mod surroundings;
#[cfg(test)]
mod tests;
mod thermal_sides;
mod tiles;
mod welding;

pub use self::agenda::SceneTask;
pub use self::audit::Audit;
pub use self::bath::Bath;
pub use self::deformation::widest_radius;
pub use self::edit::Edit;
pub use self::failure::{Failure, Outcome};
pub use self::goal::{Goal, Stop};
pub use self::notice::{GrowthEnd, Notice, StopCause};
pub use self::state::State;
pub use self::surroundings::{has_room, joints_allow, time_to_clear, time_to_leave};

use fearless_simd::{Level, Simd, dispatch};

use self::agenda::Task;
use self::burst::Bursts;
use self::events::EVENTS_BETWEEN_POLLS;
use self::resolve::WORK_OF_AN_EVENT;
use self::tiles::Tiles;
use crate::flight::{Cause, Due};
use crate::geometry::Time;
use crate::model::{Balls, Body, Burst, Crossing, Drive, FixtureLaw, Rules, Side};
use crate::solve::{Solver, SolverError};
use crate::threads::Threads;

/// Why [`Engine::advance`] returned.
#[derive(Debug, PartialEq)]
pub enum Pause {
    Stop(Stop),
    /// This task is due now, and the caller must carry it out.
    For(SceneTask),
    /// The caller must let this sink take the ball with this handle.
    Sink {
        ball: usize,
        sink: usize,
    },
    /// A ball has crossed a gate, and the goal asks for that.
    Crossing,
}

#[derive(Clone, Debug)]
pub struct Engine {
    state: State,
    bursts: Bursts,
    bath: Bath,
    audit: Audit,
    tiles: Tiles,
}

impl Engine {
    /// Creates the engine from balls as a scene places them, and also returns the balls that overlapped something.
    /// `start_of` gives the starting position and drive of a side that acts.
    pub fn start(
        rules: Rules,
        mut balls: Balls,
        bursts: Vec<Burst>,
        start_of: &dyn Fn(Side) -> (f64, Drive),
    ) -> Outcome<(Self, Vec<usize>)> {
        // The sides stand still while the overlaps are removed, so that each starts where the scene puts it.
        let laws = Side::ALL.map(|side| (side, rules.fixtures.law(Body::Side(side))));
        balls.add_sides(&rules, &|side| start_of(side).0, Time::ZERO);
        let mut state = State::new(rules.with_laws(|_| FixtureLaw::PLAIN_DRIVEN), balls, Time::ZERO);
        let overlapping = separation::remove_overlaps(&mut state)?;
        state.flight.balls_mut().joints.unrounded_lengths.clear();
        for (side, law) in laws.into_iter().filter(|(_, law)| !law.is_fixed()) {
            Edit::apply(&mut state, |edit| edit.change_side(side, law, Some(start_of(side).1)))?;
        }
        state.account.work = 0.0 - readout::work_of_applied_forces(&state);
        bath::restart(&mut state);
        let audit = Audit::open(&state);
        Ok((Self::resume(state, bursts, Bath::default(), audit), overlapping))
    }

    /// Puts an engine together from its parts, as a snapshot has them.
    pub fn resume(mut state: State, bursts: Vec<Burst>, bath: Bath, audit: Audit) -> Self {
        let bursts = Bursts::new(bursts, &mut state.agenda);
        deformation::book(&mut state);
        Self { state, bursts, bath, audit, tiles: Tiles::default() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The bursts that are still to come, with the next one last.
    pub fn bursts(&self) -> Vec<Burst> {
        self.bursts.pending(self.state.balls())
    }

    pub fn bath(&self) -> &Bath {
        &self.bath
    }

    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// The notices since the last call, each with its time.
    pub fn take_notices(&mut self) -> Vec<(f64, Notice)> {
        std::mem::take(&mut self.state.notices)
    }

    /// Begins or ends the listing of the crossings of gates. Returns those listed since the last call.
    pub fn watch_gates(&mut self, is_watching: bool) -> Vec<Crossing> {
        std::mem::replace(&mut self.state.flight.balls_mut().tallies.unreported, is_watching.then(Vec::new))
            .unwrap_or_default()
    }

    /// Makes [`Engine::advance`] pause for `task` when the clock shows `seconds`.
    pub fn book(&mut self, seconds: f64, task: SceneTask) {
        self.state.agenda.book(Time::from_seconds(seconds), Task::Scene(task));
    }

    pub fn cancel(&mut self, seconds: f64, task: SceneTask) {
        self.state.agenda.cancel(Time::from_seconds(seconds), Task::Scene(task));
    }

    /// Makes a change from outside, as one transaction.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Edit) -> Outcome<T>) -> Outcome<T> {
        self.state.flight.prepare(self.state.now);
        Edit::apply(&mut self.state, change)
    }

    /// Whether nothing moves, or is going to.
    #[inline(always)]
    pub fn is_at_rest(&self) -> bool {
        self.state.balls().moving() == 0
            && !self.state.agenda.prevents_rest()
            && !bath::is_warm(&self.state)
            && self.state.rules.fixtures.surfaces.movers().iter().all(|mover| mover.travel.is_still())
    }

    /// Runs towards `goal`, on many threads where that is faster. Also returns the work done, counted in events.
    pub fn advance(
        &mut self,
        goal: Goal,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Outcome<(Pause, u64)> {
        if !Tiles::may_pay(&self.state, goal, threads) {
            return self.advance_in_one_piece(goal, threads, keep_going);
        }
        let mut spent = 0;
        loop {
            let left = Goal { events: goal.events.saturating_sub(spent), ..goal };
            let (stop, work) = self.tiles.advance(&mut self.state, left, threads, keep_going);
            spent += work;
            if let Some(stop) = stop {
                return Ok((Pause::Stop(stop), spent));
            }
            let events = goal.events.saturating_sub(spent).min(self.tiles.events_to_wait());
            let (pause, work) = self.advance_in_one_piece(Goal { events, ..goal }, threads, keep_going)?;
            let has_waited = pause == Pause::Stop(Stop::Events);
            let work = if has_waited { work.max(events) } else { work };
            spent += work;
            self.tiles.count_waiting(work);
            if !has_waited || spent >= goal.events {
                return Ok((pause, spent));
            }
        }
    }

    /// [`Engine::advance`] without tiles. Only a large crowd's solver uses the threads.
    fn advance_in_one_piece(
        &mut self,
        goal: Goal,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Outcome<(Pause, u64)> {
        self.state.flight.prepare(self.state.now);
        let mut solver = Solver::default();
        solver.effort.keep_going = Some(keep_going);
        let pause = loop {
            let outcome = match resolve::finish_interrupted(&mut self.state, goal.impact, &mut solver) {
                Ok(None) => dispatch!(Level::new(), simd => self.run(simd, goal, threads, &mut solver)),
                Ok(Some(impact)) => Ok(Pause::Stop(Stop::Impact(Box::new(impact)))),
                Err(failure) => Err(failure),
            };
            match outcome {
                Err(Failure { error: SolverError::Interrupted, .. }) => break Pause::Stop(Stop::Interrupted),
                Err(failure) if stopping::stop_machines_behind(&mut self.state, &failure)? => {}
                Err(failure) if drive::stop_sides_behind(&mut self.state, &failure, &mut solver)? => {}
                outcome => break outcome?,
            }
        };
        Ok((pause, solver.effort.spent / WORK_OF_AN_EVENT))
    }

    /// The event loop. The common events are inlined here, and so are compiled for each SIMD instruction set.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        goal: Goal,
        threads: &Threads,
        solver: &mut Solver,
    ) -> Outcome<Pause> {
        let until = Time::from_seconds(goal.time).max(self.state.now);
        let poll_after = |events: u64| goal.events.min(events + EVENTS_BETWEEN_POLLS) * WORK_OF_AN_EVENT;
        // An isolated impact books no task, so `next_task` is not read again after one.
        let mut next_task = self.state.agenda.next_time();
        let mut horizon = until.min(next_task);
        let (mut work, mut next_poll) = (0, poll_after(0));
        loop {
            if goal.rest && self.is_at_rest() {
                return Ok(Pause::Stop(Stop::Rest));
            }
            if goal.passage
                && self.state.balls().tallies.unreported.as_ref().is_some_and(|list| !list.is_empty())
            {
                solver.effort.spent += work;
                return Ok(Pause::Crossing);
            }
            let state = &mut self.state;
            let next_step = state.crowd.next_step();
            match state.flight.next(simd, state.now, horizon.min(next_step)) {
                Due::Nothing if next_task <= until && next_task < next_step => {
                    state.set_clock(state.now.max(next_task));
                    if let Some(pause) = self.do_next_task(goal.impact, solver)? {
                        solver.effort.spent += work;
                        return Ok(pause);
                    }
                    next_task = self.state.agenda.next_time();
                    horizon = until.min(next_task);
                }
                Due::Nothing if next_step <= until => {
                    state.set_clock(next_step);
                    self.step_crowd(threads, solver)?;
                }
                Due::Nothing => {
                    state.set_clock(until);
                    solver.effort.spent += work;
                    return Ok(Pause::Stop(Stop::Time));
                }
                Due::Bookkeeping(time) => state.set_clock(time),
                Due::Event(event) => {
                    let impact = match events::handle_isolated(simd, state, event, goal.impact) {
                        Some(impact) => impact,
                        None if event.cause() == Cause::Passes => {
                            if let Some(sink) = state.flight.pass(event.ball(), state.now) {
                                solver.effort.spent += work;
                                return Ok(Pause::Sink { ball: event.ball(), sink });
                            }
                            None
                        }
                        None => {
                            let impact = events::handle_in_set(state, event, goal.impact, solver)?;
                            self.audit.check(state);
                            next_task = state.agenda.next_time();
                            horizon = until.min(next_task);
                            impact.map(Box::new)
                        }
                    };
                    if let Some(impact) = impact {
                        return Ok(Pause::Stop(Stop::Impact(impact)));
                    }
                }
            }
            work += WORK_OF_AN_EVENT;
            if work + solver.effort.spent >= next_poll {
                let events = (work + solver.effort.spent) / WORK_OF_AN_EVENT;
                if events >= goal.events {
                    return Ok(Pause::Stop(Stop::Events));
                }
                if !solver.effort.may_go_on() {
                    return Ok(Pause::Stop(Stop::Interrupted));
                }
                next_poll = poll_after(events);
            }
        }
    }

    /// Carries out the agenda's first task, and says whether the loop must pause.
    #[inline(never)]
    fn do_next_task(&mut self, record: bool, solver: &mut Solver) -> Outcome<Option<Pause>> {
        let state = &mut self.state;
        match state.agenda.take_next().expect("a task is due") {
            Task::NextStage => stopping::end_stage(state).map(|()| None),
            Task::NextLap => {
                deformation::begin_lap(state);
                Ok(None)
            }
            Task::Burst => {
                let impact = self.bursts.set_off_next(state, record, solver)?;
                Ok(impact.map(|impact| Pause::Stop(Stop::Impact(Box::new(impact)))))
            }
            Task::BathTurn(ball) => self.bath.take_turn(state, ball, solver).map(|()| None),
            Task::Scene(task) => Ok(Some(Pause::For(task))),
        }
    }

    #[inline(never)]
    fn step_crowd(&mut self, threads: &Threads, solver: &mut Solver) -> Outcome {
        self.state.put_members_back();
        self.bath.heat_waiting(&mut self.state, solver)?;
        thermal_sides::heat_crowd(&mut self.state, solver)?;
        stepping::step(&mut self.state, threads, solver)?;
        self.audit.check(&mut self.state);
        Ok(())
    }
}
