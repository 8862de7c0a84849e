//! Saves and restores the sides that act and the bath.

use glam::DVec2;

use super::checks::{bounded, require, vector};
use super::format::{SavedDriving, SavedSide};
use crate::engine::{Bath, Engine, State};
use crate::geometry::{Path, Time};
use crate::model::tolerance::SHAKE_PIECES;
use crate::model::{ActingSide, Balls, Body, OrderFreeSum, Room, Rules, Shake, Side};

/// The highest frequency of a shaking side, in hertz. No scene may state a higher one.
const HIGHEST_FREQUENCY: f64 = 1e12;

/// Saves the sides and the bath, or returns `None` if neither has acted. The settings and the schedule are left empty.
pub fn save(engine: &Engine) -> Option<SavedDriving> {
    let (state, bath) = (engine.state(), engine.bath());
    let (account, balls) = (&state.account, state.balls());
    let finite = |number: f64| Some(number).filter(|number| number.is_finite());
    let side = |acting: &ActingSide| {
        let ActingSide { side, handle, shake, room, is_stopped, is_in_step, .. } = *acting;
        let Path { acceleration, end, .. } = balls.path(handle);
        let shake = shake.map(|Shake { amplitude, frequency, wanted, knot, knot_time }| {
            ([amplitude, frequency, wanted[0], wanted[1]], knot, knot_time.parts())
        });
        SavedSide {
            side,
            index: balls.rank(handle),
            origins: [acting.origin, acting.force_origin],
            path: (acceleration.into(), finite(end.seconds()).map(|_| end.parts())),
            shake,
            stride: room.stride,
            depths: room.depths.map(|[last, next]| (last, finite(next))),
            impacts: room.impacts,
            is_stopped,
            is_in_step,
        }
    };
    let turns = bath.turns(state).into_iter();
    let saved = SavedDriving {
        sides: balls.sides.all.iter().map(side).collect(),
        growth: (balls.sides.growth.into(), balls.sides.since.parts()),
        side_energies: [
            account.virials.side_work.total(),
            state.crowd.statistics.virials.side_work,
            account.side_heat.total(),
        ],
        bath_heat: account.bath_heat,
        bath_turns: turns.map(|(ball, time)| (balls.rank(ball), time.parts())).collect(),
        bath_waiting: bath.waiting(state).into_iter().map(|ball| balls.rank(ball)).collect(),
        ..SavedDriving::default()
    };
    let is_idle = saved.sides.is_empty() && saved.bath_turns.is_empty() && saved.bath_waiting.is_empty();
    (!is_idle || saved.bath_heat != 0.0).then_some(saved)
}

/// Turns some of the `balls`, which are all still in free flight, into driven sides and free pistons.
pub fn restore_sides(saved: &[SavedSide], balls: &mut Balls, rules: &Rules, now: Time) -> Option<()> {
    let is_listed_once = |side: Side| {
        saved.iter().filter(|saved| saved.side == side).count()
            == usize::from(!rules.fixtures.law(Body::Side(side)).is_fixed())
    };
    require(Side::ALL.into_iter().all(is_listed_once) && saved.is_sorted_by(|a, b| a.index < b.index))?;
    for saved @ &SavedSide { side, index, path: (acceleration, end), is_stopped, is_in_step, .. } in saved {
        require(index < balls.len())?;
        // The path of a slow side may end long after any run, so that time has no upper limit.
        let end = end.map_or(Time::NEVER, Time::from_parts);
        let path = Path { end, acceleration: vector(acceleration)?, ..balls.path(index) };
        let is_on_axis = |vector: DVec2| vector[1 - side.axis()] == 0.0;
        require(end >= now && [path.position, path.velocity, path.acceleration].into_iter().all(is_on_axis))?;
        let [origin, force_origin, stride] = bounded([saved.origins[0], saved.origins[1], saved.stride])?;
        let depths = saved.depths.map(|(last, next)| [last, next.unwrap_or(f64::INFINITY)]);
        let room = Room { stride, depths, impacts: saved.impacts };
        let shake = if let Some(saved) = saved.shake { Some(shake(saved, now)?) } else { None };
        let new = ActingSide::new(side, index, origin);
        balls.make_side(ActingSide { force_origin, shake, room, is_stopped, is_in_step, ..new }, &path);
    }
    balls.refresh_sides(rules);
    Some(())
}

fn shake((sizes, knot, knot_time): ([f64; 4], u32, [f64; 2]), now: Time) -> Option<Shake> {
    let [amplitude, frequency, next_amplitude, next_frequency] = bounded(sizes)?;
    let (wanted, knot_time) = ([next_amplitude, next_frequency], Time::from_parts(knot_time));
    require(knot_time >= now && (1..=SHAKE_PIECES).contains(&knot))?;
    require([frequency, next_frequency].iter().all(|&hertz| hertz > 0.0 && hertz <= HIGHEST_FREQUENCY))?;
    Some(Shake { amplitude, frequency, wanted, knot, knot_time })
}

/// Restores the work and the heat of the sides and of the bath, and returns the bath.
pub fn restore_account(saved: &SavedDriving, state: &mut State) -> Option<Bath> {
    let [work, work_in_step, heat] = saved.side_energies;
    [state.account.virials.side_work, state.account.side_heat] = [work, heat].map(OrderFreeSum::of);
    state.crowd.statistics.virials.side_work = work_in_step;
    state.account.bath_heat = saved.bath_heat;
    let is_ball = |&ball: &usize| ball < state.balls().len() && state.balls().is_ball(ball);
    let turns: Vec<_> = saved.bath_turns.iter().map(|&(ball, time)| (ball, Time::from_parts(time))).collect();
    require(turns.iter().all(|(ball, time)| *time >= state.now && is_ball(ball)))?;
    require(saved.bath_waiting.iter().all(is_ball))?;
    Some(Bath::resume(state, turns, saved.bath_waiting.clone()))
}
