//! Rows laid out for Gauss–Seidel, four at a time, with operations that give the same bits everywhere.
//!
//! Only the common kind is packed: a rigid row through the centres with no upper bound, optionally followed by friction
//! at right angles to it, and then by rolling resistance. Those two may have a compliance. A multiplier is stored as the
//! change of rate that it causes, which saves a division. A normal row's multiplier is stored relative to its lower bound.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f64x2, f64x4};
use glam::DVec2;

use crate::model::{RigidBody, Row};

pub const LANES: usize = 4;
type Lanes = [f64; LANES];

/// The multipliers of four rows.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Multipliers {
    now: Lanes,
    /// The values before the last sweep.
    before: Lanes,
    /// The fraction of a change of rate that goes to each of the two bodies' centres.
    shares: [Lanes; 2],
    mass: Lanes,
}

/// Four rows that share no movable body. Unused lanes have slot 0.
#[derive(Clone, Copy, Default)]
pub struct NormalRows {
    slots: [[u32; LANES]; 2],
    direction: [Lanes; 2],
    target: Lanes,
    pub multipliers: Multipliers,
}

#[derive(Clone, Copy, Default)]
pub struct FrictionRows {
    pub multipliers: Multipliers,
    rim_shares: [Lanes; 2],
    /// The bound on the friction multiplier for each unit of the normal row's multiplier.
    ratio: Lanes,
    /// The current bound on the friction multiplier.
    limit: Lanes,
    target: Lanes,
    /// The compliance, as a share of the row's diagonal.
    softness: Lanes,
}

/// Four rows of rolling resistance. They are bounded as friction is, and act only on the spins.
#[derive(Clone, Copy, Default)]
pub struct RollingRows {
    pub bounded: FrictionRows,
    pub levers: [Lanes; 2],
}

/// How the bounds of friction respond to a change in the normal loads.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum FrictionBounds {
    #[default]
    Follow,
    Hold,
    OnlyShrink,
}

/// The state of one sweep, with its [`Progress`] so far in each lane.
pub struct Sweep<S: Simd> {
    bounds: FrictionBounds,
    largest_change: f64x4<S>,
    downhill: f64x4<S>,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub largest_change: f64,
    /// Positive while the changes have the same direction as the momentum.
    pub downhill: f64,
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    pub fn new(simd: S, bounds: FrictionBounds) -> Self {
        Self { bounds, largest_change: f64x4::splat(simd, 0.0), downhill: f64x4::splat(simd, 0.0) }
    }

    #[inline(always)]
    pub fn progress(&self) -> Progress {
        let largest_change =
            self.largest_change.as_array().iter().fold(0.0, |largest, &lane| lane.max(largest));
        Progress { largest_change, downhill: self.downhill.as_array().iter().sum() }
    }
}

impl Progress {
    pub fn and(self, other: Self) -> Self {
        Self {
            largest_change: self.largest_change.max(other.largest_change),
            downhill: self.downhill + other.downhill,
        }
    }
}

/// Whether `rows`, which are one row and the rows bounded by its load, can be packed into one lane.
pub fn is_packable(rows: &[Row]) -> bool {
    let normal = &rows[0];
    let is_normal = normal.range[0].is_finite()
        && normal.range[1] == f64::INFINITY
        && normal.levers == [0.0; 2]
        && normal.compliance == 0.0;
    let opposes_motion =
        |row: &Row| normal.range[0] == 0.0 && row.bodies == normal.bodies && row.range[0] == -row.range[1];
    let is_friction =
        |row: &Row| opposes_motion(row) && row.direction == normal.direction.perp() && row.levers == [1.0; 2];
    let is_rolling = |row: &Row| opposes_motion(row) && row.direction == DVec2::ZERO;
    is_normal
        && rows.iter().all(|row| row.bend == DVec2::ZERO)
        && match &rows[1..] {
            [] => true,
            [friction] => is_friction(friction),
            [friction, rolling] => is_friction(friction) && is_rolling(rolling),
            _ => false,
        }
}

impl Multipliers {
    fn set(&mut self, lane: usize, row: &Row, bodies: &[RigidBody]) {
        let weight = row.inverse_mass(bodies) + row.compliance;
        (self.now[lane], self.before[lane]) = (row.multiplier * weight, row.multiplier * weight);
        self.mass[lane] = 1.0 / weight;
        for (shares, body) in self.shares.iter_mut().zip(row.bodies) {
            shares[lane] =
                bodies[body].inverse_mass.linear.dot(row.direction * row.direction) * self.mass[lane];
        }
    }

    pub fn get(&self, lane: usize) -> f64 {
        self.now[lane] * self.mass[lane]
    }

    /// Changes the multipliers to cancel `shortfall`, and returns the change. Rows of `friction` have a limit either
    /// way and a softness. Other rows are rigid, and stay above zero.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        shortfall: f64x4<S>,
        friction: Option<[f64x4<S>; 2]>,
        momentum: Option<f64>,
        sweep: &mut Sweep<S>,
    ) -> f64x4<S> {
        let (mut guess, mut before) = (load(simd, self.now), load(simd, self.before));
        if let Some(momentum) = momentum {
            (self.before, before, guess) = (self.now, guess, guess + (guess - before) * momentum);
        }
        let now = match friction {
            Some([limit, softness]) => (guess - softness * guess + shortfall).min(limit).max(-limit),
            None => (guess + shortfall).max(0.0),
        };
        let change = now - guess;
        self.now = now.into();
        sweep.downhill += change * (now - before) * load(simd, self.mass);
        if momentum.is_none() {
            sweep.largest_change = sweep.largest_change.max(change.abs());
        }
        change
    }
}

impl FrictionRows {
    pub fn set(&mut self, lane: usize, [load, row]: [&Row; 2], normal: &NormalRows, bodies: &[RigidBody]) {
        self.multipliers.set(lane, row, bodies);
        let mass = self.multipliers.mass[lane];
        self.ratio[lane] = row.range[1] * normal.multipliers.mass[lane] / mass;
        self.limit[lane] = row.bounds(load.multiplier)[1] / mass;
        (self.target[lane], self.softness[lane]) = (row.target, row.compliance * mass);
        for side in 0..2 {
            self.rim_shares[side][lane] = bodies[row.bodies[side]].inverse_mass.rim * row.levers[side] * mass;
        }
    }

    /// Changes the multipliers to cancel `shortfall`, within bounds set by the normal rows' `loads`.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        shortfall: f64x4<S>,
        loads: Lanes,
        momentum: Option<f64>,
        sweep: &mut Sweep<S>,
    ) -> f64x4<S> {
        let following = load(simd, self.ratio) * load(simd, loads);
        match sweep.bounds {
            FrictionBounds::Follow => self.limit = following.into(),
            FrictionBounds::Hold => {}
            FrictionBounds::OnlyShrink => self.limit = load(simd, self.limit).min(following).into(),
        }
        let (shortfall, friction) =
            (shortfall + load(simd, self.target), [load(simd, self.limit), load(simd, self.softness)]);
        self.multipliers.update(simd, shortfall, Some(friction), momentum, sweep)
    }
}

impl NormalRows {
    pub fn set(&mut self, lane: usize, row: &Row, slots: [usize; 2], bodies: &[RigidBody]) {
        self.multipliers.set(lane, &Row { multiplier: row.multiplier - row.range[0], ..*row }, bodies);
        self.target[lane] = row.target;
        for (side, slot) in slots.into_iter().enumerate() {
            (self.slots[side][lane], self.direction[side][lane]) = (slot as u32, row.direction[side]);
        }
    }

    /// Solves each normal row by itself, and then its friction. In the first half of a sweep, `momentum` is the share
    /// of the last sweep's change by which the vectors have been extrapolated.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &mut self,
        simd: S,
        (friction, rolling): (Option<&mut FrictionRows>, Option<&mut RollingRows>),
        (x, rims): (&mut [DVec2], &mut [f64]),
        momentum: Option<f64>,
        sweep: &mut Sweep<S>,
    ) {
        let ([a, b], nx, ny) = (self.slots, load(simd, self.direction[0]), load(simd, self.direction[1]));
        let (xa, xb) = (gather(simd, x, a), gather(simd, x, b));
        let [dx, dy] = transposed(simd, [xb[0] - xa[0], xb[1] - xa[1]]);
        let shortfall = load(simd, self.target) - (nx * dx + ny * dy);
        let push = self.multipliers.update(simd, shortfall, None, momentum, sweep);
        let [to_a, to_b] = split_by_shares(simd, push, &self.multipliers.shares);
        let (mut change_a, mut change_b) = ([nx * to_a, ny * to_a], [nx * to_b, ny * to_b]);
        if let Some(friction) = friction {
            let (rims_a, rims_b) = (gather_rims(simd, rims, a), gather_rims(simd, rims, b));
            let shortfall = (rims_a + rims_b) - (nx * dy - ny * dx);
            let push = friction.update(simd, shortfall, self.multipliers.now, momentum, sweep);
            let [to_a, to_b] = split_by_shares(simd, push, &friction.multipliers.shares);
            change_a = [change_a[0] - ny * to_a, change_a[1] + nx * to_a];
            change_b = [change_b[0] - ny * to_b, change_b[1] + nx * to_b];
            let [to_a, to_b] = split_by_shares(simd, push, &friction.rim_shares);
            let (mut rims_a, mut rims_b) = (rims_a - to_a, rims_b - to_b);
            if let Some(RollingRows { bounded, levers }) = rolling {
                let shortfall = rims_a * load(simd, levers[0]) + rims_b * load(simd, levers[1]);
                let push = bounded.update(simd, shortfall, self.multipliers.now, momentum, sweep);
                let [to_a, to_b] = split_by_shares(simd, push, &bounded.rim_shares);
                (rims_a, rims_b) = (rims_a - to_a, rims_b - to_b);
            }
            for lane in 0..LANES {
                (rims[a[lane] as usize], rims[b[lane] as usize]) =
                    (rims_a.as_array()[lane], rims_b.as_array()[lane]);
            }
        }
        let (change_a, change_b) = (transposed(simd, change_a), transposed(simd, change_b));
        scatter(x, a, [xa[0] - change_a[0], xa[1] - change_a[1]]);
        scatter(x, b, [xb[0] + change_b[0], xb[1] + change_b[1]]);
    }
}

// The helpers below are functions, since closures would be compiled without the vector instructions.
#[inline(always)]
fn split_by_shares<S: Simd>(simd: S, push: f64x4<S>, shares: &[Lanes; 2]) -> [f64x4<S>; 2] {
    [push * load(simd, shares[0]), push * load(simd, shares[1])]
}

/// Loads four bodies' vectors into two registers: one for lanes 0 and 2, and one for lanes 1 and 3.
#[inline(always)]
fn gather<S: Simd>(simd: S, x: &[DVec2], slots: [u32; LANES]) -> [f64x4<S>; 2] {
    let [first, second, third, fourth] = slots;
    [half(simd, x, first).combine(half(simd, x, third)), half(simd, x, second).combine(half(simd, x, fourth))]
}

#[inline(always)]
fn half<S: Simd>(simd: S, x: &[DVec2], slot: u32) -> f64x2<S> {
    f64x2::simd_from(simd, x[slot as usize].to_array())
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: Lanes) -> f64x4<S> {
    f64x4::simd_from(simd, lanes)
}

#[inline(always)]
fn gather_rims<S: Simd>(simd: S, rims: &[f64], [a, b, c, d]: [u32; LANES]) -> f64x4<S> {
    load(simd, [rims[a as usize], rims[b as usize], rims[c as usize], rims[d as usize]])
}

#[inline(always)]
fn scatter<S: Simd>(x: &mut [DVec2], slots: [u32; LANES], [even, odd]: [f64x4<S>; 2]) {
    let ((first, third), (second, fourth)) = (even.split(), odd.split());
    x[slots[0] as usize] = DVec2::from_array(first.into());
    x[slots[1] as usize] = DVec2::from_array(second.into());
    x[slots[2] as usize] = DVec2::from_array(third.into());
    x[slots[3] as usize] = DVec2::from_array(fourth.into());
}

/// Rearranges gathered vectors into one register of x and one of y, or back.
#[inline(always)]
fn transposed<S: Simd>(simd: S, [first, second]: [f64x4<S>; 2]) -> [f64x4<S>; 2] {
    let (first, second) = (first.as_array(), second.as_array());
    [
        [first[0], second[0], first[2], second[2]].simd_into(simd),
        [first[1], second[1], first[3], second[3]].simd_into(simd),
    ]
}
