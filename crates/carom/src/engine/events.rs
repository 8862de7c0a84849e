//! What happens at an event that `flight` has predicted. The whole world and each tile of it handle events alike.

use fearless_simd::Simd;

use super::drive::{self, SideEvent};
use super::edit::Edit;
use super::encounter::Encounter;
use super::failure::Outcome;
use super::isolated::Isolated;
use super::notice::GrowthEnd;
use super::state::State;
use super::{deformation, stopping};
use crate::flight::{Cause, Event};
use crate::model::Impact;
use crate::solve::Solver;

/// The number of events between two checks of whether the caller wants to stop.
pub const EVENTS_BETWEEN_POLLS: u64 = 4096;

/// Moves the clock to `event`, and carries it out if it is an [`Isolated`] impact. Otherwise this returns `None`, and the
/// event needs [`handle_in_set`]. The inner option is the record of the impact, if one is wanted.
#[inline(always)]
pub fn handle_isolated<S: Simd>(
    simd: S,
    state: &mut State,
    event: Event,
    record: bool,
) -> Option<Option<Box<Impact>>> {
    state.now = event.time;
    if state.balls().is_deforming() {
        return handle_deforming(simd, state, event, record);
    }
    handle_as::<S, false>(simd, state, event, record)
}

#[inline(never)]
fn handle_deforming<S: Simd>(
    simd: S,
    state: &mut State,
    event: Event,
    record: bool,
) -> Option<Option<Box<Impact>>> {
    state.set_clock(event.time);
    simd.vectorize(
        #[inline(always)]
        move || handle_as::<S, true>(simd, state, event, record),
    )
}

#[inline(always)]
fn handle_as<S: Simd, const DEFORMS: bool>(
    simd: S,
    state: &mut State,
    event: Event,
    record: bool,
) -> Option<Option<Box<Impact>>> {
    let Cause::Meets(body) = event.cause() else { return None };
    let isolated = Isolated::<DEFORMS>::find(state, event.ball(), body)?;
    let impact = record.then(|| Box::new(isolated.record(state)));
    isolated.apply(simd, state).then_some(impact)
}

/// Gathers all that touches the balls of `event`, and solves that set.
#[inline(never)]
pub fn handle_in_set(
    state: &mut State,
    event: Event,
    record: bool,
    solver: &mut Solver,
) -> Outcome<Option<Impact>> {
    if deformation::is_check_due(state) && deformation::has_jammed(state) {
        return stopping::stop_growth(state, GrowthEnd::Jam).map(|()| None);
    }
    match drive::handle_event(state, event, solver)? {
        SideEvent::NeedsSet => {}
        SideEvent::Done => return Ok(None),
        SideEvent::HitsHeld(ball) => {
            let body = state.balls().joints.welds.body_of(ball);
            return Edit::apply(state, |edit| edit.release(&body)).map(|()| None);
        }
    }
    let mut encounter = Encounter::new(state, solver);
    // After a long flight, rounding can leave the partner just out of touch. It needs a new path too.
    event.balls().try_for_each(|ball| encounter.halt(ball))?;
    let impact = match event.balls().find(|&ball| encounter.state().balls().is_halted(ball)) {
        Some(seed) => encounter.gather(seed).and_then(|set| encounter.resolve(set, record)),
        None => Ok(None),
    };
    for ball in event.balls() {
        if state.balls().is_held(ball) {
            state.predict(&[ball]);
        }
    }
    impact
}
