//! The crowd's solver: the nearest vector that satisfies each row, by sweeps over the rows.
//!
//! A sweep is symmetric Gauss–Seidel. Nesterov's momentum carries on from one to the next, and is dropped
//! when it points uphill, which takes the sweeps from the square of a heap's depth to its depth. Rows
//! that share no ball are solved four at a time, with operations that give the same bits everywhere.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f64x2, f64x4};
use glam::DVec2;

/// The sweeps between two looks for more rows.
pub const SWEEPS_A_ROUND: usize = 8;
/// Bounds of friction that follow the normal impulses can make the sweeps cycle for ever. After this many
/// sweeps they follow only each time that the count has doubled, and in between the problem is convex.
const SWEEPS_WITH_LIVE_BOUNDS: u32 = 64;
const LANES: usize = 4;
type Lanes = [f64; LANES];

/// n·(x\[b\] − x\[a\]) ≥ target, and with friction no slip. Slot 0 is immovable.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The caller's name for it.
    pub id: usize,
    pub slots: [usize; 2],
    /// For each of the two, one over its mass and one over its rim's.
    pub weights: [[f64; 2]; 2],
    pub normal: DVec2,
    pub target: f64,
    pub friction: f64,
    /// First guesses for the normal and the tangential impulse.
    pub impulses: [f64; 2],
}

/// Keeps a slot's vector from moving along `axes`, with a change of no more than `limit`.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub slot: usize,
    pub axes: DVec2,
    pub limit: f64,
    pub change: DVec2,
}

/// One direction of four rows. An impulse is kept as the relative speed that it gives.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Pushes {
    now: Lanes,
    before: Lanes,
    /// The shares of that speed that go to the two balls.
    shares: [Lanes; 2],
    mass: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Batch {
    slots: [[u32; LANES]; 2],
    normal: [Lanes; 2],
    target: Lanes,
    pushes: Pushes,
}

#[derive(Clone, Copy, Default)]
struct Grips {
    pushes: Pushes,
    rim_shares: [Lanes; 2],
    /// The most tangential push for each unit of normal push.
    ratio: Lanes,
    limit: Lanes,
}

pub struct Sweeper {
    pub x: Vec<DVec2>,
    /// Empty without friction, like `grips`.
    pub rims: Vec<f64>,
    x_before: Vec<DVec2>,
    rims_before: Vec<f64>,
    batches: Vec<Batch>,
    grips: Vec<Grips>,
    ids: Vec<[usize; LANES]>,
    /// Each with its change before the last sweep.
    drags: Vec<(Drag, DVec2)>,
    colours: Vec<u64>,
    /// The sweeps in all, and since the momentum was dropped.
    sweeps: u32,
    run: u32,
    /// The rows visited so far.
    pub work: u64,
}

/// What a sweep has done so far: its largest change, and how far its changes went with the momentum.
struct Progress<S: Simd> {
    largest: f64x4<S>,
    downhill: f64x4<S>,
    renews_bounds: bool,
}

impl Sweeper {
    pub fn new(x: Vec<DVec2>, rims: Vec<f64>) -> Self {
        let (x_before, rims_before, colours) = (x.clone(), rims.clone(), vec![0; x.len()]);
        let (batches, grips, ids, drags) = Default::default();
        Self {
            x,
            rims,
            x_before,
            rims_before,
            batches,
            grips,
            ids,
            drags,
            colours,
            sweeps: 0,
            run: 0,
            work: 0,
        }
    }

    /// Adds rows, and applies their first guesses. The momentum of the others goes on.
    pub fn add(&mut self, rows: &[Row]) {
        const COLOURS: usize = 64;
        let mut starts = [0; COLOURS + 1];
        let mut colour = |row: &Row| {
            let [a, b] = row.slots;
            let colour = ((self.colours[a] | self.colours[b]).trailing_ones() as usize).min(COLOURS - 1);
            self.colours[a] |= 1 << colour;
            self.colours[b] |= 1 << colour;
            self.colours[0] = 0;
            // The rows of a ball that has used every colour get a batch each.
            starts[colour + 1] += if colour == COLOURS - 1 { LANES } else { 1 };
            colour
        };
        let colours: Vec<usize> = rows.iter().map(&mut colour).collect();
        starts[0] = self.batches.len() * LANES;
        (0..COLOURS).for_each(|colour| {
            starts[colour + 1] = (starts[colour] + starts[colour + 1]).next_multiple_of(LANES)
        });
        let batches = starts[COLOURS] / LANES;
        self.batches.resize(batches, Batch::default());
        self.ids.resize(batches, [usize::MAX; LANES]);
        self.grips.resize(if self.rims.is_empty() { 0 } else { batches }, Grips::default());
        for (row, colour) in rows.iter().zip(colours) {
            self.place(row, starts[colour] / LANES, starts[colour] % LANES);
            starts[colour] += if colour == COLOURS - 1 { LANES } else { 1 };
        }
    }

    fn place(&mut self, row: &Row, index: usize, lane: usize) {
        let (batch, [[wa, rim_a], [wb, rim_b]]) = (&mut self.batches[index], row.weights);
        let set = |pushes: &mut Pushes, weight: f64, impulse: f64| {
            let mass = 1.0 / weight;
            (pushes.now[lane], pushes.before[lane], pushes.mass[lane]) =
                (impulse * weight, impulse * weight, mass);
            (pushes.shares[0][lane], pushes.shares[1][lane]) = (wa * mass, wb * mass);
            mass
        };
        (batch.normal[0][lane], batch.normal[1][lane], batch.target[lane]) =
            (row.normal.x, row.normal.y, row.target);
        self.ids[index][lane] = row.id;
        let (mass, mut impulse) =
            (set(&mut batch.pushes, wa + wb, row.impulses[0]), row.normal * row.impulses[0]);
        if let Some(grips) = self.grips.get_mut(index) {
            let weight = wa + wb + rim_a + rim_b;
            let rim_mass = set(&mut grips.pushes, weight, row.impulses[1]);
            grips.ratio[lane] = row.friction * weight * mass;
            grips.limit[lane] = row.friction * weight * row.impulses[0];
            impulse += row.normal.perp() * row.impulses[1];
            for (side, (slot, rim_weight)) in row.slots.into_iter().zip([rim_a, rim_b]).enumerate() {
                grips.rim_shares[side][lane] = rim_weight * rim_mass;
                self.rims[slot] -= rim_weight * row.impulses[1];
                self.rims_before[slot] -= rim_weight * row.impulses[1];
            }
        }
        for (side, (slot, weight)) in row.slots.into_iter().zip([-wa, wb]).enumerate() {
            batch.slots[side][lane] = slot as u32;
            self.x[slot] += impulse * weight;
            self.x_before[slot] += impulse * weight;
            self.colours[slot] = 0;
        }
    }

    pub fn add_drag(&mut self, drag: Drag) {
        self.x[drag.slot] += drag.change;
        self.x_before[drag.slot] += drag.change;
        self.drags.push((drag, drag.change));
    }

    pub fn drags(&self) -> impl Iterator<Item = &Drag> {
        self.drags.iter().map(|(drag, _)| drag)
    }

    /// Calls `visit` with each row's name, and its normal and tangential impulse.
    pub fn visit_impulses(&self, mut visit: impl FnMut(usize, f64, f64)) {
        for (index, (batch, ids)) in self.batches.iter().zip(&self.ids).enumerate() {
            for (lane, &id) in ids.iter().enumerate().filter(|&(_, &id)| id != usize::MAX) {
                let impulse = |pushes: &Pushes| pushes.now[lane] * pushes.mass[lane];
                visit(
                    id,
                    impulse(&batch.pushes),
                    self.grips.get(index).map_or(0.0, |grips| impulse(&grips.pushes)),
                );
            }
        }
    }

    /// The normal and the tangential impulse of each row, by its name, which is under `names`.
    pub fn impulses(&self, names: usize) -> Vec<[f64; 2]> {
        let mut impulses = vec![[0.0; 2]; names];
        self.visit_impulses(|id, normal, tangential| impulses[id] = [normal, tangential]);
        impulses
    }

    /// Sweeps until none changes a row by more than `tolerance`, or `most` times. Returns whether the first.
    #[inline(never)]
    pub fn relax(&mut self, most: usize, tolerance: f64) -> bool {
        dispatch!(Level::new(), simd => self.relax_with(simd, most, tolerance))
    }

    #[inline(always)]
    fn relax_with<S: Simd>(&mut self, simd: S, most: usize, tolerance: f64) -> bool {
        for _ in 0..most {
            if self.sweep(simd) <= tolerance {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S) -> f64 {
        let momentum = f64::from(self.run) / (f64::from(self.run) + 2.0);
        for (now, before) in self.x.iter_mut().zip(&mut self.x_before) {
            *now += (*now - std::mem::replace(before, *now)) * momentum;
        }
        for (now, before) in self.rims.iter_mut().zip(&mut self.rims_before) {
            *now += (*now - std::mem::replace(before, *now)) * momentum;
        }
        let zero = f64x4::splat(simd, 0.0);
        self.sweeps += 1;
        let renews_bounds = self.sweeps < SWEEPS_WITH_LIVE_BOUNDS || self.sweeps.is_power_of_two();
        let mut progress = Progress { largest: zero, downhill: zero, renews_bounds };
        let (x, rims) = (&mut self.x[..], &mut self.rims[..]);
        if rims.is_empty() {
            for batch in &mut self.batches {
                batch.solve(simd, None, (x, rims), Some(momentum), &mut progress);
            }
        } else {
            for (batch, grips) in self.batches.iter_mut().zip(&mut self.grips) {
                batch.solve(simd, Some(grips), (x, rims), Some(momentum), &mut progress);
            }
        }
        let mut largest = 0.0f64;
        for (drag, before) in &mut self.drags {
            let guess = drag.change + (drag.change - std::mem::replace(before, drag.change)) * momentum;
            drag.change = (guess - x[drag.slot] * drag.axes).clamp_length_max(drag.limit);
            x[drag.slot] += drag.change - guess;
            largest = largest.max((drag.change - guess).abs().max_element());
        }
        if rims.is_empty() {
            for batch in self.batches.iter_mut().rev() {
                batch.solve(simd, None, (x, rims), None, &mut progress);
            }
        } else {
            for (batch, grips) in self.batches.iter_mut().zip(&mut self.grips).rev() {
                batch.solve(simd, Some(grips), (x, rims), None, &mut progress);
            }
        }
        let is_downhill = progress.downhill.as_array().iter().sum::<f64>() >= 0.0;
        self.run = if is_downhill { self.run + 1 } else { 0 };
        self.work += (self.batches.len() * LANES) as u64;
        progress.largest.as_array().iter().fold(largest, |largest, &lane| largest.max(lane))
    }
}

impl Batch {
    /// `momentum` is given in the first half of a sweep, where the vectors have been carried on by it.
    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        grips: Option<&mut Grips>,
        (x, rims): (&mut [DVec2], &mut [f64]),
        momentum: Option<f64>,
        progress: &mut Progress<S>,
    ) {
        let ([a, b], nx, ny) = (self.slots, load(simd, self.normal[0]), load(simd, self.normal[1]));
        let (xa, xb) = (gather(simd, x, a), gather(simd, x, b));
        let [dx, dy] = transposed(simd, [xb[0] - xa[0], xb[1] - xa[1]]);
        let shortfall = load(simd, self.target) - (nx * dx + ny * dy);
        let push = self.pushes.update(simd, shortfall, None, momentum, progress);
        let [to_a, to_b] =
            [push * load(simd, self.pushes.shares[0]), push * load(simd, self.pushes.shares[1])];
        let (mut change_a, mut change_b) = ([nx * to_a, ny * to_a], [nx * to_b, ny * to_b]);
        if let Some(grips) = grips {
            if progress.renews_bounds {
                grips.limit = (load(simd, grips.ratio) * load(simd, self.pushes.now)).into();
            }
            let (rims_a, rims_b) = (gather_rims(simd, rims, a), gather_rims(simd, rims, b));
            let push = grips.pushes.update(
                simd,
                (rims_a + rims_b) - (nx * dy - ny * dx),
                Some(load(simd, grips.limit)),
                momentum,
                progress,
            );
            let [to_a, to_b] =
                [push * load(simd, grips.pushes.shares[0]), push * load(simd, grips.pushes.shares[1])];
            change_a = [change_a[0] - ny * to_a, change_a[1] + nx * to_a];
            change_b = [change_b[0] - ny * to_b, change_b[1] + nx * to_b];
            let (rims_a, rims_b) = (
                rims_a - push * load(simd, grips.rim_shares[0]),
                rims_b - push * load(simd, grips.rim_shares[1]),
            );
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

impl Pushes {
    /// Makes up the shortfall as far as the range allows: ±`limit`, or without one, pushing only.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        shortfall: f64x4<S>,
        limit: Option<f64x4<S>>,
        momentum: Option<f64>,
        progress: &mut Progress<S>,
    ) -> f64x4<S> {
        let (mut guess, mut before) = (load(simd, self.now), load(simd, self.before));
        if let Some(momentum) = momentum {
            (self.before, before, guess) = (self.now, guess, guess + (guess - before) * momentum);
        }
        let now = match limit {
            Some(limit) => (guess + shortfall).min(limit).max(-limit),
            None => (guess + shortfall).max(0.0),
        };
        let change = now - guess;
        self.now = now.into();
        progress.downhill += change * (now - before) * load(simd, self.mass);
        if momentum.is_none() {
            progress.largest = progress.largest.max(change.abs());
        }
        change
    }
}

/// The vectors of lanes 0 and 2, and of lanes 1 and 3.
#[inline(always)]
fn gather<S: Simd>(simd: S, x: &[DVec2], slots: [u32; LANES]) -> [f64x4<S>; 2] {
    let [first, second, third, fourth] = slots;
    [half(simd, x, first).combine(half(simd, x, third)), half(simd, x, second).combine(half(simd, x, fourth))]
}

// These are no closures, since those would be compiled without the vector instructions.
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

/// From gathered vectors to their x and their y by lane, or back.
#[inline(always)]
fn transposed<S: Simd>(simd: S, [first, second]: [f64x4<S>; 2]) -> [f64x4<S>; 2] {
    let (first, second) = (first.as_array(), second.as_array());
    [
        [first[0], second[0], first[2], second[2]].simd_into(simd),
        [first[1], second[1], first[3], second[3]].simd_into(simd),
    ]
}
