//! Rows laid out for Gauss–Seidel, eight at a time, with operations that give the same bits everywhere.
//!
//! Only the common kind is packed: a rigid row through the centres with no upper bound, optionally followed by friction
//! at right angles to it, and then by rolling resistance. Every number here belongs to a
//! [correction](super::gauss_seidel). A multiplier is stored as the change of rate that it causes, which saves a division.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8};
use glam::DVec2;

use super::corrections::Correction;
use super::lanes::{Bodies, LANES, Lanes, load};
use crate::model::{RigidBody, Row};

/// The corrections to the multipliers of eight rows.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Multipliers {
    /// A correction is `earlier + step`, where `step` is the part from the last sweep. The two are kept apart, since
    /// the momentum would magnify the rounding of their sum.
    earlier: Lanes,
    step: Lanes,
    /// The lowest correction that the row's bound allows.
    pub low: Lanes,
    /// The row's shortfall without any correction.
    pub shortfall: Lanes,
    /// The fraction of a change of rate that goes to each of the two bodies' centres.
    shares: [Lanes; 2],
    /// The row's mass, as a share of the heaviest body's.
    mass: Lanes,
}

/// Eight rows that share no movable body. Unused lanes have slot 0.
#[derive(Clone, Copy, Default)]
pub struct NormalRows {
    slots: [[u32; LANES]; 2],
    direction: [Lanes; 2],
    pub multipliers: Multipliers,
}

#[derive(Clone, Copy, Default)]
pub struct FrictionRows {
    pub multipliers: Multipliers,
    /// The highest correction. Like the lowest, it holds for the load without its correction.
    pub high: Lanes,
    rim_shares: [Lanes; 2],
    /// How much the bounds widen for each unit of the correction to the load.
    ratio: Lanes,
    /// How much the bounds have widened.
    widening: Lanes,
}

/// Eight rows of rolling resistance. They are bounded as friction is, and act only on the spins.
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
    largest_change: f32x8<S>,
    downhill: f32x8<S>,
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
        Self { bounds, largest_change: f32x8::splat(simd, 0.0), downhill: f32x8::splat(simd, 0.0) }
    }

    #[inline(always)]
    pub fn progress(&self) -> Progress {
        let largest_change =
            self.largest_change.as_array().iter().fold(0.0, |largest, &lane| lane.max(largest));
        Progress {
            largest_change: largest_change.into(),
            downhill: self.downhill.as_array().iter().map(|&lane| f64::from(lane)).sum(),
        }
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
#[inline]
pub fn is_packable(rows: &[Row]) -> bool {
    let normal = &rows[0];
    let is_normal =
        normal.range[0].is_finite() && normal.range[1] == f64::INFINITY && normal.levers == [0.0; 2];
    let opposes_motion =
        |row: &Row| normal.range[0] == 0.0 && row.bodies == normal.bodies && row.range[0] == -row.range[1];
    let is_friction =
        |row: &Row| opposes_motion(row) && row.direction == normal.direction.perp() && row.levers == [1.0; 2];
    let is_rolling = |row: &Row| opposes_motion(row) && row.direction == DVec2::ZERO;
    is_normal
        && rows.iter().all(|row| row.bend == DVec2::ZERO && row.compliance == 0.0)
        && match &rows[1..] {
            [] => true,
            [friction] => is_friction(friction),
            [friction, rolling] => is_friction(friction) && is_rolling(rolling),
            _ => false,
        }
}

/// A row that is being packed.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub row: &'a Row,
    pub bodies: [&'a RigidBody; 2],
    /// The multiplier that changes the row's rate by 1.
    pub mass: f64,
    /// That mass, as a share of the heaviest body's.
    pub relative_mass: f64,
}

impl Multipliers {
    #[inline]
    fn set(&mut self, lane: usize, Entry { row, bodies, mass, relative_mass }: Entry) {
        self.mass[lane] = relative_mass as f32;
        for (shares, body) in self.shares.iter_mut().zip(bodies) {
            shares[lane] = (body.inverse_mass.linear.dot(row.direction * row.direction) * mass) as f32;
        }
    }

    #[inline]
    pub fn correction(&self, lane: usize) -> f64 {
        f64::from(self.earlier[lane]) + f64::from(self.step[lane])
    }

    /// Whether a normal row's multiplier is at its lower bound.
    #[inline]
    pub fn is_lowest(&self, lane: usize) -> bool {
        self.step[lane] <= self.low[lane] - self.earlier[lane]
    }

    /// Sets every correction to zero, and keeps its change in the last sweep.
    pub fn start_again(&mut self) {
        self.earlier = self.step.map(|step| -step);
    }

    /// Changes the multipliers to cancel the rows' shortfall, which the corrections have reduced by `rate`. Returns the
    /// change. `bounds` are the lowest and, for friction, the highest correction.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        rate: f32x8<S>,
        (low, high): (f32x8<S>, Option<f32x8<S>>),
        momentum: Option<f32>,
        sweep: &mut Sweep<S>,
    ) -> f32x8<S> {
        let (mut earlier, mut guess) = (load(simd, self.earlier), load(simd, self.step));
        if let Some(momentum) = momentum {
            (earlier, guess) = (earlier + guess, guess * momentum);
            self.earlier = earlier.into();
        }
        let mut step = guess + load(simd, self.shortfall) - rate;
        if let Some(high) = high {
            step = step.min(high - earlier);
        }
        step = step.max(low - earlier);
        self.step = step.into();
        let change = step - guess;
        sweep.downhill += change * step * load(simd, self.mass);
        if momentum.is_none() {
            sweep.largest_change = sweep.largest_change.max(change.abs());
        }
        change
    }
}

impl FrictionRows {
    /// `load_mass` is the mass of the normal row.
    #[inline]
    pub fn set(&mut self, lane: usize, entry @ Entry { row, bodies, mass, .. }: Entry, load_mass: f64) {
        self.multipliers.set(lane, entry);
        self.ratio[lane] = (row.range[1] * load_mass / mass) as f32;
        for (side, body) in bodies.into_iter().enumerate() {
            self.rim_shares[side][lane] = (body.inverse_mass.rim * row.levers[side] * mass) as f32;
        }
    }

    /// Calls [`Multipliers::start_again`], and leaves the bounds where they are. It must come before that of the `loads`.
    pub fn start_again(&mut self, loads: &Multipliers) {
        for lane in 0..LANES {
            self.widening[lane] -= self.ratio[lane] * (loads.earlier[lane] + loads.step[lane]);
        }
        self.multipliers.start_again();
    }

    /// Calls [`Multipliers::update`], with bounds that are set by the normal rows' `loads`.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        rate: f32x8<S>,
        loads: &Multipliers,
        momentum: Option<f32>,
        sweep: &mut Sweep<S>,
    ) -> f32x8<S> {
        let mut widening = load(simd, self.widening);
        if sweep.bounds != FrictionBounds::Hold {
            let following = load(simd, self.ratio) * (load(simd, loads.earlier) + load(simd, loads.step));
            widening =
                if sweep.bounds == FrictionBounds::Follow { following } else { widening.min(following) };
            self.widening = widening.into();
        }
        let bounds = (load(simd, self.multipliers.low) - widening, Some(load(simd, self.high) + widening));
        self.multipliers.update(simd, rate, bounds, momentum, sweep)
    }
}

impl NormalRows {
    #[inline]
    pub fn set(&mut self, lane: usize, entry: Entry, slots: [usize; 2]) {
        self.multipliers.set(lane, entry);
        for (side, slot) in slots.into_iter().enumerate() {
            (self.slots[side][lane], self.direction[side][lane]) =
                (slot as u32, entry.row.direction[side] as f32);
        }
    }

    /// Solves each normal row by itself, and then its friction. In the first half of a sweep, `momentum` is the share
    /// of the last sweep's change by which the corrections have been extrapolated.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &mut self,
        simd: S,
        (friction, rolling): (Option<&mut FrictionRows>, Option<&mut RollingRows>),
        corrections: &mut [Correction],
        momentum: Option<f32>,
        sweep: &mut Sweep<S>,
    ) {
        // With a copy, the compiler checks each slot only once.
        let slots = self.slots;
        let mut a = Bodies::gather(simd, corrections, &slots[0]);
        let mut b = Bodies::gather(simd, corrections, &slots[1]);
        let (nx, ny) = (load(simd, self.direction[0]), load(simd, self.direction[1]));
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let bounds = (load(simd, self.multipliers.low), None);
        let push = self.multipliers.update(simd, nx * dx + ny * dy, bounds, momentum, sweep);
        let [to_a, to_b] = split_by_shares(simd, push, &self.multipliers.shares);
        (a.x, a.y, b.x, b.y) = (a.x - nx * to_a, a.y - ny * to_a, b.x + nx * to_b, b.y + ny * to_b);
        let Some(friction) = friction else {
            a.scatter_centres(simd, corrections, &slots[0]);
            return b.scatter_centres(simd, corrections, &slots[1]);
        };
        let slip = (nx * dy - ny * dx) - (a.rim + b.rim);
        let push = friction.update(simd, slip, &self.multipliers, momentum, sweep);
        let [to_a, to_b] = split_by_shares(simd, push, &friction.multipliers.shares);
        (a.x, a.y, b.x, b.y) = (a.x + ny * to_a, a.y - nx * to_a, b.x - ny * to_b, b.y + nx * to_b);
        let [to_a, to_b] = split_by_shares(simd, push, &friction.rim_shares);
        (a.rim, b.rim) = (a.rim - to_a, b.rim - to_b);
        if let Some(RollingRows { bounded, levers }) = rolling {
            let roll = -(a.rim * load(simd, levers[0]) + b.rim * load(simd, levers[1]));
            let push = bounded.update(simd, roll, &self.multipliers, momentum, sweep);
            let [to_a, to_b] = split_by_shares(simd, push, &bounded.rim_shares);
            (a.rim, b.rim) = (a.rim - to_a, b.rim - to_b);
        }
        a.scatter(simd, corrections, &slots[0]);
        b.scatter(simd, corrections, &slots[1]);
    }
}

#[inline(always)]
fn split_by_shares<S: Simd>(simd: S, push: f32x8<S>, shares: &[Lanes; 2]) -> [f32x8<S>; 2] {
    [push * load(simd, shares[0]), push * load(simd, shares[1])]
}
