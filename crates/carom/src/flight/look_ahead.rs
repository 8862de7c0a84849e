//! A fast SIMD filter that checks one ball's neighbours four at a time, without branches.
//!
//! Nothing here decides when an event happens. The filter gives only a *wait* for each neighbour, which is a lower
//! bound on the time until they meet, and it errs on the early side. So its last bits may differ between processors.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f64x2, f64x4, u64x4};
use glam::DVec2;

use super::neighbour_list::LIST_LENGTH;
use crate::geometry::{Space, Time};
use crate::model::Balls;
use crate::model::tolerance::LOOK_AHEAD_ROUNDING;

const LANES: usize = 4;
/// The wait for a neighbour that cannot be met. It is finite, so that its last bits can be set.
const NO_MEETING: f64 = f64::MAX;
/// The mask for the lowest bits of a wait, which store the neighbour's index in the list.
const ENTRY_BITS: u64 = LIST_LENGTH as u64 - 1;

/// The current state of the ball whose next event is being predicted.
#[derive(Clone, Copy)]
pub struct Query {
    pub now: Time,
    pub position: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
    /// The seconds since the ball's path started.
    pub age: f64,
    /// The ball's outer radius, plus a margin for rounding and for the touching gap.
    pub reach: f64,
    /// How far ahead to look, in seconds.
    pub horizon: f64,
    /// Under growth: the present radii over the outer radii, and the rate at which that share rises.
    pub growth: Option<[f64; 2]>,
}

/// The waits for the neighbours in one list, for a ball that is [loose](Balls::is_loose).
pub struct Outlook<S: Simd> {
    /// In each lane, the shortest and the next shortest wait.
    waits: [f64x4<S>; 2],
    /// A bit for each neighbour that has a wait. The other neighbours may touch the ball now, or are not loose.
    pub clear: u32,
    /// A bit for each neighbour that may be met within the horizon.
    pub reachable: u32,
}

impl<S: Simd> Outlook<S> {
    /// Computes the waits for the first `BATCH` of `neighbours`, or for all if `is_long`. Set `STRAIGHT` only if no
    /// loose ball accelerates.
    #[inline(always)]
    pub fn of<const STRAIGHT: bool>(
        simd: S,
        ball: &Query,
        (neighbours, is_long): (&[u32; LIST_LENGTH], bool),
        balls: &Balls,
        space: &Space,
    ) -> Self {
        let mut outlook = Self { waits: [f64x4::splat(simd, NO_MEETING); 2], clear: 0, reachable: 0 };
        let fours = neighbours.as_chunks::<LANES>().0;
        // The calls are written out, since the compiler would not unroll a loop.
        outlook.add::<0>(simd, waits::<S, STRAIGHT>(simd, ball, &fours[0], balls, space), ball.horizon);
        outlook.add::<4>(simd, waits::<S, STRAIGHT>(simd, ball, &fours[1], balls, space), ball.horizon);
        outlook.add::<8>(simd, waits::<S, STRAIGHT>(simd, ball, &fours[2], balls, space), ball.horizon);
        if is_long {
            outlook.add::<12>(simd, waits::<S, STRAIGHT>(simd, ball, &fours[3], balls, space), ball.horizon);
        }
        outlook
    }

    #[inline(always)]
    fn add<const FIRST: u64>(&mut self, simd: S, (waits, clear): (f64x4<S>, u32), horizon: f64) {
        self.reachable |= (waits.simd_le(horizon.min(0.5 * NO_MEETING)).to_bitmask() as u32) << FIRST;
        self.clear |= clear << FIRST;
        let entries = u64x4::simd_from(simd, [FIRST, FIRST + 1, FIRST + 2, FIRST + 3]);
        let waits = f64x4::from_bits((waits.to_bits() & !ENTRY_BITS) | entries);
        self.waits[1] = if FIRST == 0 { self.waits[1] } else { self.waits[1].min(self.waits[0].max(waits)) };
        self.waits[0] = if FIRST == 0 { waits } else { self.waits[0].min(waits) };
    }

    /// Returns the list index of the neighbour with the shortest wait, and the two shortest waits.
    #[inline(always)]
    pub fn soonest(&self) -> (usize, [f64; 2]) {
        let ((a, b), (next_a, next_b)) = (self.waits[0].split(), self.waits[1].split());
        let (first, next) = (a.min(b), a.max(b).min(next_a.min(next_b)));
        let (soonest, second) = (first.reduce_min(), next.min(first.max(first.reverse())).reduce_min());
        ((soonest.to_bits() & ENTRY_BITS) as usize, [soonest, second])
    }
}

/// Returns the waits for four neighbours, and a mask with a bit for each neighbour whose wait is valid.
#[inline(always)]
fn waits<S: Simd, const STRAIGHT: bool>(
    simd: S,
    ball: &Query,
    four: &[u32; LANES],
    balls: &Balls,
    space: &Space,
) -> (f64x4<S>, u32) {
    let (motions, [now, now_rest]) = (balls.motions(), ball.now.parts());
    let motion = |lane: usize| &motions[four[lane] as usize];
    let others = [motion(0), motion(1), motion(2), motion(3)];
    let (x, y) = columns(simd, |lane| others[lane].position.to_array());
    let (vx, vy) = columns(simd, |lane| others[lane].velocity.to_array());
    let (start, start_rest) = columns(simd, |lane| others[lane].start.parts());
    let (mut radius, _) = columns(simd, |lane| [others[lane].signed_radius; 2]);
    let age = (f64x4::splat(simd, now) - start) + (f64x4::splat(simd, now_rest) - start_rest);
    let (way_x, way_y) = (vx * age, vy * age);
    let (mut x, mut y) = ((x - ball.position.x) + way_x, (y - ball.position.y) + way_y);
    let (mut vx, mut vy) = (vx - ball.velocity.x, vy - ball.velocity.y);
    // The sum of the squared lengths that went into the offset, which sets the size of its rounding error.
    let mut squares = way_x.mul_add(way_x, way_y * way_y);
    // The rate at which the reach must grow, to cover the curvature that a straight line leaves out.
    let mut growth = None;
    if !STRAIGHT {
        let (mut ax, mut ay) = (f64x4::splat(simd, balls.gravity.x), f64x4::splat(simd, balls.gravity.y));
        if !balls.slides().is_empty() {
            let slides =
                |lane: usize| balls.slides().get(four[lane] as usize).unwrap_or(&DVec2::NAN).to_array();
            let ((slide_x, slide_y), is_free) = (columns(simd, slides), radius.simd_gt(0.0));
            (ax, ay, radius) = (is_free.select(ax, slide_x), is_free.select(ay, slide_y), radius.abs());
        }
        let (gain_x, gain_y, half_age) = (ax * age, ay * age, age * 0.5);
        (x, y, vx, vy) = (gain_x.mul_add(half_age, x), gain_y.mul_add(half_age, y), vx + gain_x, vy + gain_y);
        let gain = gain_x.abs() + gain_y.abs();
        squares = (gain * age).mul_add(gain * age, squares);
        let speed = (ball.velocity.abs() + ball.acceleration.abs() * ball.age).element_sum();
        let bend = (ax - ball.acceleration.x).abs() + (ay - ball.acceleration.y).abs();
        growth = Some(bend.mul_add(0.5 * ball.horizon.min(1e30), (gain + speed) * LOOK_AHEAD_ROUNDING));
    }
    if space.is_periodic() {
        x = (-(x * space.frequency.x).round_ties_even()).mul_add(space.period.x, x);
        y = (-(y * space.frequency.y).round_ties_even()).mul_add(space.period.y, y);
    }
    let (distance_squared, mut reach) = (x.mul_add(x, y * y), radius + ball.reach);
    if !STRAIGHT && let Some([share, rate]) = ball.growth {
        growth = growth.map(|growth| reach.mul_add(rate, growth));
        reach *= share;
    }
    let room =
        (distance_squared + squares).mul_add(-LOOK_AHEAD_ROUNDING, (-reach).mul_add(reach, distance_squared));
    let (mut closing, mut speed_squared) = (-x.mul_add(vx, y * vy), vx.mul_add(vx, vy * vy));
    if let Some(growth) = growth {
        (closing, speed_squared) = (growth.mul_add(reach, closing), (-growth).mul_add(growth, speed_squared));
    }
    // The wait is the first root of |offset + velocity t| = reach + growth t. With no root it is negative or NaN.
    let wait = room / (closing + (-speed_squared).mul_add(room, closing * closing).sqrt());
    // A neighbour that is not loose has a negative radius, or an acceleration that is not a number.
    let is_clear = room.simd_gt(0.0) & radius.simd_gt(0.0);
    let wait = (is_clear & wait.simd_ge(0.0)).select(wait.min(NO_MEETING), f64x4::splat(simd, NO_MEETING));
    (wait, is_clear.to_bitmask() as u32)
}

/// Transposes four pairs into a vector of their first numbers and a vector of their second numbers.
#[inline(always)]
fn columns<S: Simd>(simd: S, pair: impl Fn(usize) -> [f64; 2]) -> (f64x4<S>, f64x4<S>) {
    let first = f64x2::simd_from(simd, pair(0)).combine(f64x2::simd_from(simd, pair(2)));
    let second = f64x2::simd_from(simd, pair(1)).combine(f64x2::simd_from(simd, pair(3)));
    let (first, second) = (first.as_array(), second.as_array());
    (
        [first[0], second[0], first[2], second[2]].simd_into(simd),
        [first[1], second[1], first[3], second[3]].simd_into(simd),
    )
}

/// Returns the seconds for which a ball stays inside a rectangle, whose corners may be infinite.
#[inline(always)]
pub fn time_inside<S: Simd>(
    simd: S,
    [low, high]: [DVec2; 2],
    position: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
) -> f64 {
    if acceleration == DVec2::ZERO {
        let pair = |vector: DVec2| vector.to_array();
        let (velocity, position) =
            (f64x2::simd_from(simd, pair(velocity)), f64x2::simd_from(simd, pair(position)));
        let room = velocity.simd_gt(0.0).select(
            f64x2::simd_from(simd, pair(high)) - position,
            position - f64x2::simd_from(simd, pair(low)),
        );
        return (room.max(f64::MIN_POSITIVE) / velocity.abs()).reduce_min();
    }
    let (below, above) = (position - low, high - position);
    let room = f64x4::simd_from(simd, [below.x, below.y, above.x, above.y]).max(0.0);
    let speed = f64x4::simd_from(simd, [-velocity.x, -velocity.y, velocity.x, velocity.y]);
    let (never, is_outward) = (f64x4::splat(simd, f64::INFINITY), speed.simd_gt(0.0));
    let pull = f64x4::simd_from(simd, [-acceleration.x, -acceleration.y, acceleration.x, acceleration.y]);
    let discriminant = speed * speed + pull * room * 2.0;
    let root = discriminant.sqrt();
    let time = is_outward.select(room * 2.0, root - speed) / is_outward.select(root + speed, pull);
    let leaves = (is_outward | pull.simd_gt(0.0)) & discriminant.simd_ge(0.0) & room.simd_lt(never);
    leaves.select(time, never).reduce_min()
}
