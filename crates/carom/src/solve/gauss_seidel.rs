//! The solver for large sets: projected Gauss–Seidel, which sweeps over the rows and solves each by itself.
//!
//! A sweep goes through the rows one way and then back. Nesterov's momentum extrapolates from one sweep to the next,
//! and is reset when it opposes progress. It cuts the number of sweeps from the square of a heap's depth to its depth.
//!
//! The sweeps work in single precision, which fits twice the rows in a register, and so only on *corrections* to an answer that is
//! kept in double precision. A [refinement](GaussSeidel::refine) adds the corrections to that answer, and the sweeps go
//! on from what is then left. This is iterative refinement, and it is as accurate as sweeps in double precision.

use fearless_simd::{Level, Simd, dispatch};

use super::batches::{Batches, Group, Lane};
use super::blocks::Blocks;
use super::condition::Condition;
use super::corrections::Corrections;
use super::packed_rows::{FrictionBounds, Progress, Sweep, is_packable};
use super::single_rows::SingleRows;
use super::{Effort, Solved};
use crate::model::{Compounds, RigidBody, Row, Twist};

/// The sweeps during which friction bounds follow the loads, which can make the sweeps cycle for ever. After that, the
/// bounds are updated only when the count of sweeps has doubled, and in between the problem is convex.
const SWEEPS_WITH_FOLLOWING_BOUNDS: u32 = 64;
/// The most sweeps between two refinements. The momentum magnifies the rounding of a correction by about the 1.5th power
/// of this number.
const SWEEPS_A_REFINEMENT: u32 = 256;
/// A refinement is due once the changes have shrunk by this factor, since rounding would soon hide them.
const DEEPEST_DESCENT: f64 = 1e-4;
/// The share of the tolerance that the rounding of the corrections may use.
const ROUNDING_SHARE: f64 = 0.25;
/// The unit of the corrections, as a share of the problem's largest number. It keeps their squares in the range of `f32`.
const UNIT_SHARE: f64 = 1.0 / (1 << 20) as f64;

/// Where a row's multiplier is corrected. A packed row without a block belongs to the whole problem.
#[derive(Clone, Copy)]
enum Location {
    Packed { block: Option<u32>, lane: Lane },
    Single(u32),
}

#[derive(Default)]
pub struct GaussSeidel {
    /// The rows and the bodies' vectors as they were at the last refinement. The welded bodies follow the others.
    rows: Vec<Row>,
    refined: Vec<Twist>,
    inverse_masses: Vec<Twist>,
    /// The vectors with their corrections.
    vectors: Vec<Twist>,
    /// The corrections in multiples of `unit`. A body's slot is its index plus one.
    corrections: Corrections,
    unit: f64,
    heaviest: f64,
    /// The packed rows that belong to no block.
    batches: Batches,
    singles: SingleRows,
    blocks: Blocks,
    locations: Vec<Location>,
    /// The number of rows, from the first, whose shortfalls and bounds the sweeps have for `refined`.
    measured: usize,
    has_friction: bool,
    bounds: FrictionBounds,
    compounds: Compounds,
    /// The total number of sweeps so far.
    sweeps: u32,
    /// The number of sweeps since the momentum was last reset.
    run: u32,
    /// The largest change in a row's rate since the last refinement.
    largest_change: f64,
}

impl GaussSeidel {
    /// Creates a solver that starts from `x` and has no rows yet. It moves each of `compounds` as one body.
    pub fn new(x: &[Twist], compounds: &Compounds) -> Self {
        let refined = [x, &compounds.reduce(x)].concat();
        let mut sweeps = Self {
            corrections: Corrections::new(refined.len()),
            vectors: refined.clone(),
            refined,
            compounds: compounds.clone(),
            ..Self::default()
        };
        sweeps.expand();
        sweeps
    }

    pub fn with_rows(x: &[Twist], rows: &[Row], (bodies, compounds): (&[RigidBody], &Compounds)) -> Self {
        let mut sweeps = Self::new(x, compounds);
        sweeps.add(rows, bodies);
        sweeps
    }

    /// The number of bodies, without the compounds.
    fn places(&self) -> usize {
        self.vectors.len() - self.compounds.list.len()
    }

    /// Sets each welded ball's vector from the motion of its compound, since rows act only on the compound.
    fn expand(&mut self) {
        let places = self.places();
        let (balls, motions) = self.vectors.split_at_mut(places);
        self.compounds.expand(motions, balls);
    }

    /// Each body's current velocity, acceleration or shift.
    pub fn vectors(&self) -> &[Twist] {
        &self.vectors[..self.places()]
    }

    /// The multiplier of the row with this `index`, counted in the order in which rows were added.
    #[inline(always)]
    pub fn multiplier(&self, index: usize) -> f64 {
        let row = &self.rows[index];
        match self.locations[index] {
            Location::Single(single) => self.singles.multiplier(single as usize),
            Location::Packed { .. } if index >= self.measured => row.multiplier,
            Location::Packed { block, lane } => {
                let batches = block.map_or(&self.batches, |block| &self.blocks.all[block as usize].batches);
                batches.multiplier(lane, row, self.unit)
            }
        }
    }

    /// Copies the multipliers into `rows`, which must be the rows that were added, in the same order.
    pub fn read_multipliers(&self, rows: &mut [Row]) {
        rows.iter_mut().enumerate().for_each(|(index, row)| row.multiplier = self.multiplier(index));
    }

    /// Adds rows, and applies their multipliers as first guesses. The earlier rows keep their Nesterov momentum.
    pub fn add(&mut self, rows: &[Row], bodies: &[RigidBody]) {
        if rows.is_empty() {
            return;
        }
        if self.measured > 0 && rows.iter().any(|row| row.multiplier != 0.0) {
            // The guesses change the shortfalls of the earlier rows.
            self.refine();
        }
        let first = self.rows.len();
        if self.compounds.is_empty() {
            self.rows.extend_from_slice(rows);
            self.lay_out(first, bodies);
        } else {
            self.rows.extend(rows.iter().map(|row| self.compounds.reduced_row(row, bodies.len())));
            self.lay_out(first, &self.compounds.appended_to(bodies));
        }
        if self.measured == 0 {
            for row in self.rows[first..].iter().filter(|row| row.multiplier != 0.0) {
                apply(row, row.multiplier, &self.inverse_masses, &mut self.refined);
            }
            self.vectors.copy_from_slice(&self.refined);
            self.expand();
        }
    }

    /// Prepares for the first rows.
    fn begin(&mut self, bodies: &[RigidBody]) {
        self.inverse_masses = bodies.iter().map(|body| body.inverse_mass).collect();
        self.heaviest = bodies.iter().map(|body| body.mass).fold(f64::MIN_POSITIVE, f64::max);
        self.blocks = Blocks::new(bodies);
        for row in self.compounds.bead_rows(bodies.len()) {
            row.pushes().for_each(|(place, _)| self.blocks.share(place, &mut self.corrections));
            self.singles.add_bead(row, bodies);
        }
    }

    /// Gives each row from `first` on its location.
    fn lay_out(&mut self, first: usize, bodies: &[RigidBody]) {
        if first == 0 {
            self.begin(bodies);
        }
        let (rows, whole) = (&self.rows[first..], self.blocks.all.len());
        // `groups` has a list for each block, and a last one for the whole problem.
        let mut groups: Vec<Vec<Group>> =
            (0..=whole).map(|_| Vec::with_capacity(rows.len() / (whole + 1))).collect();
        self.locations.resize(self.rows.len(), Location::Single(0));
        let mut index = first;
        for group in rows.chunk_by(|_, next| next.follows_load) {
            let (is_packed, places) = (is_packable(group), group[0].bodies);
            let home = if is_packed { self.blocks.admit(places) } else { None };
            if home.is_none() && whole > 0 {
                for place in group.iter().flat_map(|row| row.bodies) {
                    self.blocks.share(place, &mut self.corrections);
                }
            }
            if is_packed {
                let (list, slots) = home.unwrap_or((whole, [places[0] + 1, places[1] + 1]));
                groups[list].push(Group { rows: group, first: index, slots });
            } else {
                for (location, row) in self.locations[index..].iter_mut().zip(group) {
                    *location = Location::Single(self.singles.add(row, group[0].multiplier, bodies) as u32);
                }
            }
            self.has_friction |= group.len() > 1;
            index += group.len();
        }
        for (list, groups) in groups.iter().enumerate() {
            let (block, batches, slots) = match self.blocks.all.get_mut(list) {
                Some(block) => (Some(list as u32), &mut block.batches, block.corrections.now.len()),
                None => (None, &mut self.batches, bodies.len() + 1),
            };
            let mut locate = |index: usize, lane| self.locations[index] = Location::Packed { block, lane };
            batches.add(groups, (bodies, self.heaviest), slots, &mut locate);
        }
    }

    /// Gives the sweeps the shortfall and the bounds of each row that lacks them.
    fn measure(&mut self) {
        if self.measured == 0 {
            self.singles.measure_beads(&self.refined);
        }
        if self.unit == 0.0 {
            let of_bodies = self.refined.iter().map(|x| x.linear.abs().element_sum() + x.rim.abs());
            let largest = of_bodies.chain(self.rows.iter().map(|row| row.target.abs())).fold(0.0, f64::max);
            self.unit = UNIT_SHARE * if largest > f64::MIN_POSITIVE.sqrt() { largest } else { 1.0 };
        }
        let (mut load, per_unit) = (0.0, 1.0 / self.unit);
        for (row, &location) in self.rows.iter().zip(&self.locations).skip(self.measured) {
            let shortfall = row.shortfall(&self.refined);
            match location {
                Location::Single(single) => self.singles.set_shortfall(single as usize, shortfall),
                Location::Packed { block, lane } => {
                    let batches = match block {
                        Some(block) => &mut self.blocks.all[block as usize].batches,
                        None => &mut self.batches,
                    };
                    let room = row.bounds(load).map(|bound| bound - row.multiplier);
                    batches.measure(lane, shortfall, room, per_unit);
                }
            }
            load = if row.follows_load { load } else { row.multiplier };
        }
        self.measured = self.rows.len();
    }

    /// Adds the corrections of the multipliers to the answer, and finds the vectors from them in double precision.
    /// Returns the most that this changes a vector, which is the rounding error of the sweeps.
    fn refine(&mut self) -> f64 {
        let (mut changes, mut load) = (vec![Twist::ZERO; self.refined.len()], 0.0);
        for index in 0..self.measured {
            let mut multiplier = self.multiplier(index);
            let row = &mut self.rows[index];
            if !row.follows_load {
                load = multiplier;
            } else if self.bounds != FrictionBounds::Hold {
                // Only rounding can have left friction past its bound.
                multiplier = multiplier.min(row.range[1] * load).max(row.range[0] * load);
            }
            if multiplier != row.multiplier {
                apply(row, multiplier - row.multiplier, &self.inverse_masses, &mut changes);
                row.multiplier = multiplier;
            }
        }
        self.singles.take_bead_corrections(&mut changes);
        let mut rounding = 0.0f64;
        for (place, (refined, change)) in self.refined.iter_mut().zip(changes).enumerate() {
            let error = change - self.corrections.get(place + 1) * self.unit;
            rounding = rounding.max(error.linear.abs().element_sum() + error.rim.abs());
            *refined += change;
        }
        self.corrections.start_again();
        self.batches.start_again();
        self.blocks.start_again();
        (self.measured, self.largest_change) = (0, 0.0);
        self.vectors.copy_from_slice(&self.refined);
        self.expand();
        rounding
    }

    /// Makes the vectors agree with the multipliers to the rounding of double precision. Returns whether sweeps that
    /// had converged to `tolerance` still have.
    pub fn confirm(&mut self, tolerance: f64) -> bool {
        let is_confirmed = self.refine() <= ROUNDING_SHARE * tolerance;
        if !is_confirmed {
            self.run = 0;
        }
        is_confirmed
    }

    /// Sweeps up to `most` times. Returns whether it has converged: the last sweep changed no row's rate by
    /// more than `tolerance`, and left no friction past its bound.
    pub fn relax(&mut self, most: usize, tolerance: f64, effort: &mut Effort) -> Solved<bool> {
        let end = self.sweeps as usize + most;
        loop {
            let has_converged = self.relax_roughly(end - self.sweeps as usize, tolerance, effort)?;
            if self.confirm(tolerance) || !has_converged {
                return Ok(has_converged);
            }
        }
    }

    /// Like [`GaussSeidel::relax`], for a caller that sweeps in rounds. The answer has the rounding of the corrections
    /// until it is [confirmed](GaussSeidel::confirm).
    #[inline(never)]
    pub fn relax_roughly(&mut self, most: usize, tolerance: f64, effort: &mut Effort) -> Solved<bool> {
        let mut has_converged = false;
        for _ in 0..most {
            effort.spend(self.rows.len() + self.vectors.len() / 4)?;
            self.sweeps += 1;
            if self.sweeps < SWEEPS_WITH_FOLLOWING_BOUNDS
                || self.sweeps.is_power_of_two()
                || !self.has_friction
            {
                self.bounds = FrictionBounds::Follow;
            } else if self.bounds == FrictionBounds::Follow {
                self.bounds = FrictionBounds::Hold;
            }
            self.measure();
            let change = dispatch!(Level::new(), simd => self.sweep(simd, effort.is_parallel));
            self.largest_change = self.largest_change.max(change);
            if change <= tolerance && self.bounds != FrictionBounds::Hold {
                has_converged = true;
                break;
            }
            let is_near_rounding = change < DEEPEST_DESCENT * self.largest_change;
            if is_near_rounding || self.sweeps.is_multiple_of(SWEEPS_A_REFINEMENT) {
                self.blocks.publish(&mut self.corrections);
                self.refine();
            }
            if change <= tolerance {
                self.bounds = FrictionBounds::OnlyShrink;
            }
        }
        self.blocks.publish(&mut self.corrections);
        for (place, (vector, &refined)) in self.vectors.iter_mut().zip(&self.refined).enumerate() {
            *vector = refined + self.corrections.get(place + 1) * self.unit;
        }
        self.expand();
        Ok(has_converged)
    }

    /// Makes one sweep, and returns the largest change in any row's rate.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, is_parallel: bool) -> f64 {
        let Self { corrections: x, batches, singles, blocks, unit, .. } = self;
        let (momentum, has_blocks) = (self.run as f32 / (self.run as f32 + 2.0), !blocks.all.is_empty());
        if has_blocks {
            blocks.extrapolate_shared(x, momentum);
        } else {
            x.extrapolate(momentum);
        }
        let mut sweep = Sweep::new(simd, self.bounds);
        batches.sweep_in(simd, &mut x.now, momentum, &mut sweep);
        let of_singles = singles.sweep(x, *unit, self.bounds, momentum.into());
        let of_blocks = blocks.sweep(&mut x.now, (self.bounds, momentum), is_parallel);
        batches.sweep_out(simd, &mut x.now, !has_blocks && singles.is_empty(), &mut sweep);
        let Progress { largest_change, downhill } = of_blocks.and(sweep.progress());
        let downhill = downhill * (*unit * *unit * self.heaviest) + of_singles.downhill;
        self.run = if downhill >= 0.0 { self.run + 1 } else { 0 };
        of_singles.largest_change.max(largest_change * *unit)
    }
}

/// [`Row::apply`], for bodies of which only the inverse masses are at hand.
#[inline(always)]
fn apply(row: &Row, amount: f64, inverse_masses: &[Twist], x: &mut [Twist]) {
    for (body, push) in row.pushes() {
        x[body] += inverse_masses[body].times(push * amount);
    }
}
