//! The sides that act and the bath, to the format and back.

use glam::DVec2;

use super::format::{SavedDriving, SavedSide};
use super::restore::{bounded, vector};
use super::save::slot;
use crate::engine::Engine;
use crate::engine::bath::Bath;
use crate::engine::state::State;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::{Body, Side};
use crate::model::order_free_sum::OrderFreeSum;
use crate::model::rules::Rules;
use crate::model::sides::{ActingSide, Room, Shake};
use crate::model::tolerance::SHAKE_PIECES;

/// The world's part is left empty. `None` if the engine has none.
pub fn save(engine: &Engine) -> Option<SavedDriving> {
    let (state, bath) = (engine.state(), engine.bath());
    let (account, balls) = (&state.account, state.balls());
    let finite = |number: f64| Some(number).filter(|number| number.is_finite());
    let side = |&ActingSide {
                    side,
                    handle,
                    origin,
                    force_origin,
                    shake,
                    room,
                    is_stopped,
                    is_in_step,
                    ..
                }: &ActingSide| {
        let Path { acceleration, end, .. } = balls.path(handle);
        let shake = shake.map(|Shake { amplitude, frequency, wanted, knot, knot_time }| {
            ([amplitude, frequency, wanted[0], wanted[1]], knot, knot_time.parts())
        });
        SavedSide {
            side,
            index: slot(balls, handle),
            origins: [origin, force_origin],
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
        bath_turns: turns.map(|(ball, time)| (slot(balls, ball), time.parts())).collect(),
        bath_waiting: bath.waiting(state).into_iter().map(|ball| slot(balls, ball)).collect(),
        ..SavedDriving::default()
    };
    let is_idle = saved.sides.is_empty() && saved.bath_turns.is_empty() && saved.bath_waiting.is_empty();
    (!is_idle || saved.bath_heat != 0.0).then_some(saved)
}

/// Makes sides of some of the `balls`, which are all still in free flight. Each is then driven, or a free piston.
pub fn restore_sides(saved: &[SavedSide], balls: &mut Balls, rules: &Rules, now: Time) -> Option<()> {
    let is_listed_once = |side: Side| {
        saved.iter().filter(|saved| saved.side == side).count()
            == usize::from(!rules.fixtures.law(Body::Side(side)).is_fixed())
    };
    (Side::ALL.into_iter().all(is_listed_once) && saved.is_sorted_by(|a, b| a.index < b.index))
        .then_some(())?;
    for saved @ &SavedSide {
        side,
        index,
        origins,
        path: (acceleration, end),
        impacts,
        is_stopped,
        is_in_step,
        ..
    } in saved
    {
        // The path of a slow side may end long after any run.
        let ([origin, force_origin], end) = (bounded(origins)?, end.map_or(Time::NEVER, Time::from_parts));
        let path = Path {
            end,
            acceleration: vector(acceleration)?,
            ..(index < balls.len()).then(|| balls.path(index))?
        };
        let is_on_axis = |vector: DVec2| vector[1 - side.axis()] == 0.0;
        (end >= now && [path.position, path.velocity, path.acceleration].into_iter().all(is_on_axis))
            .then_some(())?;
        balls.constrain(index, &path, MotionMode::Side);
        let [stride] = bounded([saved.stride])?;
        let room = Room {
            stride,
            depths: saved.depths.map(|(last, next)| [last, next.unwrap_or(f64::INFINITY)]),
            impacts,
        };
        let shake = saved.shake.map_or(Some(None), |saved| shake(saved, now).map(Some))?;
        let acting = balls.make_side(index, side, origin);
        *acting = ActingSide { force_origin, shake, room, is_stopped, is_in_step, ..*acting };
    }
    balls.refresh_sides(rules);
    Some(())
}

fn shake((sizes, knot, knot_time): ([f64; 4], u32, [f64; 2]), now: Time) -> Option<Shake> {
    let [amplitude, frequency, next_amplitude, next_frequency] = bounded(sizes)?;
    // The slowest shake has no knot within any run.
    let knot_time = Some(Time::from_parts(knot_time)).filter(|&time| time >= now)?;
    let is_sound = (1..=SHAKE_PIECES).contains(&knot)
        && [frequency, next_frequency].iter().all(|&hertz| hertz > 0.0 && hertz <= 1e12);
    is_sound.then_some(Shake {
        amplitude,
        frequency,
        wanted: [next_amplitude, next_frequency],
        knot,
        knot_time,
    })
}

pub fn restore_account(saved: &SavedDriving, state: &mut State) -> Option<Bath> {
    let [work, work_in_step, heat] = saved.side_energies;
    [state.account.virials.side_work, state.account.side_heat] = [work, heat].map(OrderFreeSum::of);
    state.crowd.statistics.virials.side_work = work_in_step;
    state.account.bath_heat = saved.bath_heat;
    let is_ball = |&ball: &usize| ball < state.balls().len() && state.balls().is_ball(ball);
    let turns: Vec<_> = saved.bath_turns.iter().map(|&(ball, time)| (ball, Time::from_parts(time))).collect();
    let is_sound = turns.iter().all(|(ball, time)| *time >= state.now && is_ball(ball))
        && saved.bath_waiting.iter().all(is_ball);
    is_sound.then(|| Bath::resume(state, turns, saved.bath_waiting.clone()))
}
