//! The bath gives each ball a fresh thermal velocity at random times. Each ball's next *turn* is on the agenda.

use super::agenda::Task;
use super::failure::{Failure, Outcome};
use super::halting::halt_each;
use super::state::State;
use crate::contact::bathe;
use crate::geometry::Time;
use crate::model::{MotionMode, Random};
use crate::solve::Solver;
use glam::DVec2;

#[derive(Clone, Debug, Default)]
pub struct Bath {
    /// The members of the crowd whose turn came within a step. They get their fresh velocities before the next step.
    waiting: Vec<usize>,
}

impl Bath {
    /// Restores the bath from the values that [`Bath::turns`] and [`Bath::waiting`] returned.
    pub fn resume(state: &mut State, turns: Vec<(usize, Time)>, waiting: Vec<usize>) -> Self {
        turns.into_iter().for_each(|(ball, time)| state.agenda.book(time, Task::BathTurn(ball)));
        Self { waiting }
    }

    /// Each ball's next turn, in the order of the handles.
    pub fn turns(&self, state: &State) -> Vec<(usize, Time)> {
        let mut turns = booked_turns(state);
        turns.retain(|&(ball, _)| !is_removed(state, ball));
        turns.sort_by_cached_key(|&(ball, _)| ball);
        turns
    }

    pub fn waiting(&self, state: &State) -> Vec<usize> {
        self.waiting.iter().copied().filter(|&ball| !is_removed(state, ball)).collect()
    }

    pub(super) fn take_turn(&mut self, state: &mut State, ball: usize, solver: &mut Solver) -> Outcome {
        if is_removed(state, ball) {
            return Ok(());
        }
        if let Some((_, Task::BathTurn(next))) = state.agenda.iter().next() {
            state.flight.prefetch_ball(next);
        }
        draw_turn(state, ball);
        self.heat(state, ball, false, solver)
    }

    /// Between two steps, gives fresh velocities to the members of the crowd whose turn came in the last one.
    pub(super) fn heat_waiting(&mut self, state: &mut State, solver: &mut Solver) -> Outcome {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_unstable();
        waiting.dedup();
        waiting.into_iter().try_for_each(|ball| self.heat(state, ball, true, solver))
    }

    fn heat(
        &mut self,
        state: &mut State,
        ball: usize,
        is_between_steps: bool,
        solver: &mut Solver,
    ) -> Outcome {
        let (balls, now) = (state.balls(), state.now);
        let is_frozen = state.rules.bath_temperature == 0.0 && balls.path(ball).is_still();
        if is_frozen || balls.is_held(ball) || is_removed(state, ball) {
            return Ok(());
        }
        let is_free = balls.is_free(ball);
        let mut set = if is_free {
            state.set_of(&[ball])
        } else {
            let mut exact = balls.joints.connected(&[ball], |other| !balls.is_held(other));
            exact.retain(|&other| !balls.is_stepped(other));
            halt_each(state, &exact, solver)?;
            state.joined_set(&[ball])
        };
        let is_stepped = set.balls.iter().any(|&other| state.balls().is_stepped(other));
        if is_stepped && !is_between_steps {
            self.waiting.push(ball);
            return Ok(());
        }
        let member = set.balls.partition_point(|&other| other < ball);
        let flow = state.balls().shear.map_or(0.0, |shear| shear.flow_at(set.bodies[member].position.y));
        let heat = solver
            .uninterrupted(|solver| bathe(&mut set, member, DVec2::X * flow, &state.rules, now, solver));
        state.account.bath_heat += heat.map_err(|error| Failure::of(error, &set))?;
        if is_stepped {
            state.set_crowd_velocities(set);
        } else if is_free && state.may_fly(ball) {
            state.flight.launch(ball, now, set.bodies[0].position, set.velocities[0].linear);
            state.predict(&[ball]);
        } else {
            state.halt_all(&set);
        }
        Ok(())
    }
}

/// Whether the bath is going to set balls moving.
#[inline(always)]
pub(super) fn is_warm(state: &State) -> bool {
    state.rules.bath_rate > 0.0 && state.rules.bath_temperature > 0.0 && state.balls().count() > 0
}

/// Draws the time of every ball's next turn again. The waits are exponential, so this changes no probability.
pub(super) fn restart(state: &mut State) {
    for (ball, time) in booked_turns(state) {
        state.agenda.cancel(time, Task::BathTurn(ball));
    }
    if state.rules.bath_rate > 0.0 {
        state.balls().handles().collect::<Vec<_>>().into_iter().for_each(|ball| draw_turn(state, ball));
    }
}

pub(super) fn draw_turn(state: &mut State, ball: usize) {
    let (State { rules, now, .. }, path) = (&*state, state.balls().path(ball));
    if rules.bath_rate > 0.0 {
        let (position, velocity) = path.at(*now);
        let wait = Random::for_ball(rules.seed, *now, position, velocity).exponential() / rules.bath_rate;
        state.agenda.book(now.after(wait), Task::BathTurn(ball));
    }
}

/// Returns the turns on the agenda. They include those of removed balls, which stay there until they are due.
fn booked_turns(state: &State) -> Vec<(usize, Time)> {
    let turn = |(time, task)| if let Task::BathTurn(ball) = task { Some((ball, time)) } else { None };
    state.agenda.iter().filter_map(turn).collect()
}

fn is_removed(state: &State, ball: usize) -> bool {
    state.balls().mode(ball) == Some(&MotionMode::Removed)
}
