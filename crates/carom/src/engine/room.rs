//! Checks that the balls leave a driven side room to move. Crushing the balls would take infinitely many impacts.
//!
//! A check tries a distance, the *stride*. If the balls can be pushed straight ahead by that, or be shifted out of the
//! way, the side goes a part of the stride and checks again. If they cannot, it tries half the stride. Where even the
//! least stride fails, the side stops.

use glam::DVec2;

use super::room_test::RoomTest;
use super::state::State;
use crate::geometry::{Time, descent_time};
use crate::model::tolerance::LEAST_ROOM;
use crate::model::{ActingSide, Room};
use crate::solve::Solver;

/// The impacts on a side that trigger an early check, since a ball can get trapped between two checks. A large gas hits
/// a side often anyway, so a quarter of the number of balls is added to this count.
const IMPACTS_BETWEEN_CHECKS: usize = 8;
/// The longest stride, in diameters of the smallest ball.
const LONGEST_STRIDE: f64 = 1e6;
/// The share of a stride that a side goes if the balls can be pushed straight ahead. The rest is left for the opposite side.
const SHARE_IF_PUSHED: f64 = 0.5;
/// The share of a stride that a side moves if the balls must go round something.
const SHARE_IF_SHIFTED: f64 = 0.25;
/// The cost of visiting one pushed ball, in the solvers' units of work.
const WORK_OF_A_PUSH: u64 = 100;

/// Whether a side is driven into the box on its current path. A shake reverses only between two paths.
pub fn is_advancing(state: &State, acting: &ActingSide) -> bool {
    let path = state.balls().path(acting.handle);
    let rate = if path.velocity == DVec2::ZERO { path.acceleration } else { path.velocity };
    !acting.is_piston() && acting.inward(rate) > 0.0
}

/// Ends a driven side's path where its next check is due, or at the next knot of its shake if that is sooner.
pub fn schedule_check(state: &mut State, handle: usize) {
    let (acting, path, now) = (state.side(handle), state.balls().path(handle), state.now);
    let (position, velocity) = path.at(now);
    let [depth, speed, acceleration] =
        [position, velocity, path.acceleration].map(|vector| acting.inward(vector));
    let wait = match acting.room.depths {
        _ if !is_advancing(state, &acting) => f64::INFINITY,
        Some([_, f64::INFINITY]) => f64::INFINITY,
        Some([_, next]) if next > depth => descent_time(next - depth, -speed, -acceleration),
        _ => 0.0,
    };
    let knot = acting.shake.map_or(Time::NEVER, |shake| shake.knot_time);
    state.flight.set_end(handle, now.after(wait).min(knot), now);
}

/// Makes every driven side check its room at once, since something new may be in its way.
pub fn recheck_all(state: &mut State) {
    for acting in state.balls().sides.all.clone() {
        state.flight.side_mut(acting.handle).room.depths = None;
        if is_advancing(state, &acting) {
            schedule_check(state, acting.handle);
        }
    }
}

/// Counts impacts on a driven side, and brings its next check forward if they pile up.
pub fn count_impacts(state: &mut State, handle: usize, impacts: u32) {
    let acting = state.side(handle);
    let Some([last, _]) = acting.room.depths.filter(|depths| depths[1].is_finite()) else { return };
    let (count, depth) = (acting.room.impacts.saturating_add(impacts), acting.inward(state.position(handle)));
    state.flight.side_mut(handle).room.impacts = count;
    if count as usize > IMPACTS_BETWEEN_CHECKS + state.balls().count() / 4
        && depth - last >= SHARE_IF_SHIFTED * least_stride(state, depth)
    {
        state.flight.side_mut(handle).room.depths = None;
        schedule_check(state, handle);
    }
}

/// Finds how far a side may go, and schedules its next check there. Returns false if the side has to stop.
pub fn check(state: &mut State, handle: usize, solver: &mut Solver) -> bool {
    let acting = state.side(handle);
    let depth = acting.inward(state.position(handle));
    let (least, diameter) = (least_stride(state, depth), 2.0 * state.rules.smallest_radius);
    // A stride grows past a diameter only while it pushes no more than a few rows of balls.
    let few_rows = 64.0 + 4.0 * (state.balls().count() as f64).sqrt();
    let mut stride = if acting.room.stride > 0.0 { acting.room.stride } else { diameter }.max(least);
    let mut test = RoomTest::new(state, acting);
    let (distance, next_stride) = loop {
        if !test.can_be_blocked() {
            break (f64::INFINITY, 0.0);
        }
        let (pushed, is_blocked) = test.push_straight(stride, true);
        solver.effort.spent += WORK_OF_A_PUSH * pushed.len() as u64;
        if !is_blocked {
            let longest = if (pushed.len() as f64) < few_rows { LONGEST_STRIDE * diameter } else { diameter };
            break (SHARE_IF_PUSHED * stride, (2.0 * stride).min(longest));
        }
        if stride <= diameter.max(least) && solver.uninterrupted(|solver| test.can_give_way(stride, solver)) {
            break (SHARE_IF_SHIFTED * stride, 2.0 * stride);
        }
        if stride <= least {
            return false;
        }
        stride = (0.5 * stride).max(least);
    };
    state.flight.side_mut(handle).room =
        Room { stride: next_stride, depths: Some([depth, depth + distance]), impacts: 0 };
    schedule_check(state, handle);
    true
}

/// The shortest stride that a check tries. Far from the origin, it is kept well above the rounding of positions.
fn least_stride(state: &State, depth: f64) -> f64 {
    let radius = state.rules.smallest_radius;
    (LEAST_ROOM * radius).max(4.0 * state.rules.scale.limits(depth.abs() + radius).touch)
}
