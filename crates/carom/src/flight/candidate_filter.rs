//! A quick, branch-free look ahead for one ball, four numbers at a time.
//!
//! Nothing here decides when an event happens. It only says until when a prediction need look, and which
//! neighbours it can skip, and it errs towards looking. So its last bits may differ between processors.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f64x2, f64x4};
use glam::DVec2;

use super::neighbour_list::{BATCH, LIST_LENGTH};
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::Motion;

const LANES: usize = 4;

/// The ball whose next event is sought, as it is now.
#[derive(Clone, Copy)]
pub struct Query {
    pub now: Time,
    pub position: DVec2,
    pub velocity: DVec2,
    /// Its radius, and a margin well over any rounding.
    pub reach: f64,
    /// How far ahead to look, in seconds.
    pub horizon: f64,
}

/// One bit for each of the first `BATCH` of `neighbours` that may touch the ball now or within its horizon.
#[inline(always)]
pub fn candidates<S: Simd>(
    simd: S,
    ball: &Query,
    neighbours: &[u32; LIST_LENGTH],
    motions: &[Motion],
    gravity: DVec2,
    space: &Space,
) -> u32 {
    let splat = |number: f64| f64x4::splat(simd, number);
    let (mut found, [now, now_rest]) = (0, ball.now.parts());
    for (index, &[a, b, c, d]) in neighbours[..BATCH].as_chunks::<LANES>().0.iter().enumerate() {
        let others = [&motions[a as usize], &motions[b as usize], &motions[c as usize], &motions[d as usize]];
        let (mut x, mut y) = columns(simd, others, |motion| motion.position.to_array());
        let (mut vx, mut vy) = columns(simd, others, |motion| motion.velocity.to_array());
        let (start, start_rest) = columns(simd, others, |motion| motion.start.parts());
        let (radius, _) = columns(simd, others, |motion| [motion.signed_radius; 2]);
        let age = (splat(now) - start) + (splat(now_rest) - start_rest);
        (x, y) = (vx.mul_add(age, x - ball.position.x), vy.mul_add(age, y - ball.position.y));
        (vx, vy) = (vx - ball.velocity.x, vy - ball.velocity.y);
        if gravity != DVec2::ZERO {
            let fall = age * age * 0.5;
            (x, y) = (fall.mul_add(gravity.x, x), fall.mul_add(gravity.y, y));
            (vx, vy) = (age.mul_add(gravity.x, vx), age.mul_add(gravity.y, vy));
        }
        if space.is_periodic() {
            x = (x * space.frequency.x).round_ties_even().mul_add(-space.period.x, x);
            y = (y * space.frequency.y).round_ties_even().mul_add(-space.period.y, y);
        }
        let speed_squared = vx.mul_add(vx, vy.mul_add(vy, f64::MIN_POSITIVE));
        let since_nearest = (x.mul_add(vx, y * vy) / speed_squared).min(0.0).max(-ball.horizon);
        (x, y) = (vx.mul_sub(since_nearest, x), vy.mul_sub(since_nearest, y));
        let reach = radius + ball.reach;
        // A neighbour that is not in free flight has a negative radius, and is always a candidate.
        let is_candidate = x.mul_add(x, y * y).simd_le(reach * reach) | radius.simd_lt(0.0);
        found |= (is_candidate.to_bitmask() as u32) << (LANES * index);
    }
    found
}

/// The first and the second numbers of a pair that each of four motions has.
#[inline(always)]
fn columns<S: Simd>(
    simd: S,
    motions: [&Motion; LANES],
    pair: impl Fn(&Motion) -> [f64; 2],
) -> (f64x4<S>, f64x4<S>) {
    let half = |lane: usize| f64x2::simd_from(simd, pair(motions[lane]));
    let (first, second) = (half(0).combine(half(2)), half(1).combine(half(3)));
    let (first, second) = (first.as_array(), second.as_array());
    (
        [first[0], second[0], first[2], second[2]].simd_into(simd),
        [first[1], second[1], first[3], second[3]].simd_into(simd),
    )
}

/// How long a ball stays between two corners, which may be infinite.
#[inline(always)]
pub fn time_inside<S: Simd>(
    simd: S,
    [low, high]: [DVec2; 2],
    position: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
) -> f64 {
    let (below, above) = (position - low, high - position);
    let room = f64x4::simd_from(simd, [below.x, below.y, above.x, above.y]).max(0.0);
    let speed = f64x4::simd_from(simd, [-velocity.x, -velocity.y, velocity.x, velocity.y]);
    let (never, is_outward) = (f64x4::splat(simd, f64::INFINITY), speed.simd_gt(0.0));
    if acceleration == DVec2::ZERO {
        return is_outward.select(room / speed, never).reduce_min();
    }
    let pull = f64x4::simd_from(simd, [-acceleration.x, -acceleration.y, acceleration.x, acceleration.y]);
    let discriminant = speed * speed + pull * room * 2.0;
    let root = discriminant.sqrt();
    let time = is_outward.select(room * 2.0, root - speed) / is_outward.select(root + speed, pull);
    let leaves = (is_outward | pull.simd_gt(0.0)) & discriminant.simd_ge(0.0) & room.simd_lt(never);
    leaves.select(time, never).reduce_min()
}
