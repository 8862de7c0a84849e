//! The solver for large sets: projected Gauss–Seidel, which sweeps over the rows and solves each by itself.
//!
//! A sweep goes through the rows one way and then back. Nesterov's momentum extrapolates from one sweep to the next,
//! and is reset when it opposes progress. It cuts the number of sweeps from the square of a heap's depth to its depth.

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use super::batches::{Batches, Group};
use super::blocks::Blocks;
use super::condition::Condition;
use super::packed_rows::{FrictionBounds, Progress, Sweep, is_packable};
use super::vectors::Iterate;
use super::{Effort, Solved};
use crate::model::{Compounds, RigidBody, Row, Twist, WideRow};

/// The sweeps during which friction bounds follow the loads, which can make the sweeps cycle for ever. After that, the
/// bounds are updated only when the count of sweeps has doubled, and in between the problem is convex.
const SWEEPS_WITH_FOLLOWING_BOUNDS: u32 = 64;

/// A row that cannot be packed for vector instructions, and is solved by itself.
struct SingleRow {
    row: Row,
    before: f64,
    mass: f64,
    responses: [Twist; 2],
    /// The load from which the row's present bounds follow.
    load: f64,
}

/// The row that keeps a ball on a bar of rods. It has no bounds, so its multiplier need not be stored.
struct BeadRow {
    row: WideRow,
    mass: f64,
    responses: [Twist; 3],
    /// How much the multiplier has changed in the last sweep.
    last_change: f64,
}

/// Where a row's multiplier is kept. A packed row without a block belongs to the whole problem.
#[derive(Clone, Copy)]
enum Location {
    /// `row` is the row's index in its lane's group. The multiplier is stored relative to `offset`.
    Packed {
        block: Option<u32>,
        lane: u32,
        row: u8,
        offset: f64,
    },
    Single(u32),
}

#[derive(Default)]
pub struct GaussSeidel {
    /// The bodies' vectors from slot 1 on, followed by the vectors of the welded bodies.
    x: Iterate,
    /// The packed rows that belong to no block.
    batches: Batches,
    singles: Vec<SingleRow>,
    beads: Vec<BeadRow>,
    blocks: Blocks,
    locations: Vec<Location>,
    /// Whether any row acts on a spin.
    has_spin: bool,
    bounds: FrictionBounds,
    compounds: Compounds,
    /// The total number of sweeps so far.
    sweeps: u32,
    /// The number of sweeps since the momentum was last reset.
    run: u32,
}

impl GaussSeidel {
    /// Creates a solver that starts from `x` and has no rows yet. It moves each of `compounds` as one body.
    pub fn new(x: &[Twist], compounds: &Compounds) -> Self {
        let x = Iterate::new(x.iter().copied().chain(compounds.reduce(x)));
        let mut sweeps = Self { x, compounds: compounds.clone(), ..Self::default() };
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
        self.x.now.linear.len() - 1 - self.compounds.list.len()
    }

    /// Sets each welded ball's vector from the motion of its compound, since rows act only on the compound.
    fn expand(&mut self) {
        let first = self.places();
        for (place, member) in self.compounds.members() {
            self.x.now.set(place + 1, self.compounds.vector_of(member, self.get(first + member.compound)));
        }
    }

    /// The current velocity, acceleration or shift of the body with the index `place`.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Twist {
        self.x.now.get(place + 1)
    }

    pub fn linear(&self) -> &[DVec2] {
        &self.x.now.linear[1..=self.places()]
    }

    pub fn vectors(&self) -> Vec<Twist> {
        (0..self.linear().len()).map(|place| self.get(place)).collect()
    }

    /// The multiplier of the row with this `index`, counted in the order in which rows were added.
    pub fn multiplier(&self, index: usize) -> f64 {
        match self.locations[index] {
            Location::Packed { block, lane, row, offset } => {
                let batches = block.map_or(&self.batches, |block| &self.blocks.all[block as usize].batches);
                offset + batches.multiplier(lane, row)
            }
            Location::Single(single) => self.singles[single as usize].row.multiplier,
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
        if self.compounds.is_empty() {
            return self.add_reduced(rows, bodies);
        }
        let reduced: Vec<Row> =
            rows.iter().map(|row| self.compounds.reduced_row(row, bodies.len())).collect();
        self.add_reduced(&reduced, &self.compounds.appended_to(bodies));
        self.expand();
    }

    fn add_reduced(&mut self, rows: &[Row], bodies: &[RigidBody]) {
        if self.locations.is_empty() {
            self.blocks = Blocks::new(bodies, &self.x.now);
            for row in self.compounds.bead_rows(bodies.len()) {
                self.has_spin |= row.pushes().any(|(_, push)| push.rim != 0.0);
                row.pushes().for_each(|(place, _)| self.blocks.share(place, &mut self.x));
                let responses = row.pushes.map(|(body, push)| bodies[body].response(push));
                let mass = 1.0 / row.diagonal(bodies);
                self.beads.push(BeadRow { row, mass, responses, last_change: 0.0 });
            }
        }
        let (first, whole) = (self.locations.len(), self.blocks.all.len());
        // `groups` has a list for each block, and a last one for the whole problem. Until the groups are packed, a
        // location's `lane` is the group's index in its list.
        let mut groups: Vec<Vec<Group>> =
            (0..=whole).map(|_| Vec::with_capacity(rows.len() / (whole + 1))).collect();
        self.locations.reserve(rows.len());
        for group in rows.chunk_by(|_, next| next.follows_load) {
            let (is_packed, places) = (is_packable(group), group[0].bodies);
            let home = if is_packed { self.blocks.admit(places, &self.x.now) } else { None };
            if home.is_none() && whole > 0 {
                for place in group.iter().flat_map(|row| row.bodies) {
                    self.blocks.share(place, &mut self.x);
                }
            }
            if is_packed {
                let (list, slots) = home.unwrap_or((whole, [places[0] + 1, places[1] + 1]));
                let (block, lane) = (home.map(|(block, _)| block as u32), groups[list].len() as u32);
                for row in 0..group.len() as u8 {
                    let offset = if row == 0 { group[0].range[0] } else { 0.0 };
                    self.locations.push(Location::Packed { block, lane, row, offset });
                }
                groups[list].push((group, slots));
            } else {
                group.iter().for_each(|row| self.add_single(row, group[0].multiplier, bodies));
            }
        }
        let pack = |(list, groups): (usize, &Vec<Group>)| {
            if list == whole {
                return self.batches.add(groups, bodies, bodies.len() + 1);
            }
            let slots = self.blocks.slots_of(list);
            self.blocks.all[list].batches.add(groups, bodies, slots)
        };
        let lanes: Vec<Vec<u32>> = groups.iter().enumerate().map(pack).collect();
        for location in &mut self.locations[first..] {
            if let Location::Packed { block, lane, .. } = location {
                *lane = lanes[block.map_or(whole, |block| block as usize)][*lane as usize];
            }
        }
        self.has_spin |= rows.iter().any(|row| row.levers != [0.0; 2]);
        for row in rows.iter().filter(|row| row.multiplier != 0.0) {
            for (body, push) in row.pushes() {
                let change = bodies[body].response(push * row.multiplier);
                self.x.shift(body + 1, change);
                self.blocks.shift(body, change);
            }
        }
    }

    fn add_single(&mut self, row: &Row, load: f64, bodies: &[RigidBody]) {
        let responses = row.pushes().map(|(body, push)| bodies[body].response(push));
        self.locations.push(Location::Single(self.singles.len() as u32));
        let mass = 1.0 / row.diagonal(bodies);
        self.singles.push(SingleRow { row: *row, before: row.multiplier, mass, responses, load });
    }

    /// Sweeps up to `most` times. Returns whether it has converged: the last sweep changed no row's rate by
    /// more than `tolerance`, and left no friction past its bound.
    #[inline(never)]
    pub fn relax(&mut self, most: usize, tolerance: f64, effort: &mut Effort) -> Solved<bool> {
        let mut has_converged = false;
        for _ in 0..most {
            effort.spend(self.locations.len() + self.x.now.linear.len() / 4)?;
            self.sweeps += 1;
            if self.sweeps < SWEEPS_WITH_FOLLOWING_BOUNDS || self.sweeps.is_power_of_two() || !self.has_spin {
                self.bounds = FrictionBounds::Follow;
            } else if self.bounds == FrictionBounds::Follow {
                self.bounds = FrictionBounds::Hold;
            }
            if dispatch!(Level::new(), simd => self.sweep(simd, effort.is_parallel)) <= tolerance {
                if self.bounds != FrictionBounds::Hold {
                    has_converged = true;
                    break;
                }
                self.bounds = FrictionBounds::OnlyShrink;
            }
        }
        self.blocks.publish(&mut self.x.now);
        self.expand();
        Ok(has_converged)
    }

    /// Makes one sweep, and returns the largest change in any row's rate.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, is_parallel: bool) -> f64 {
        let (momentum, has_blocks) =
            (f64::from(self.run) / (f64::from(self.run) + 2.0), !self.blocks.all.is_empty());
        if has_blocks {
            self.blocks.extrapolate_shared(&mut self.x, momentum);
        } else {
            self.x.extrapolate(momentum, self.has_spin);
        }
        let mut sweep = Sweep::new(simd, self.bounds);
        self.batches.sweep_in(simd, &mut self.x.now, momentum, &mut sweep);
        let mut progress = self.solve_singles(momentum);
        if has_blocks {
            let settings = (self.bounds, momentum, self.has_spin);
            progress = progress.and(self.blocks.sweep(&mut self.x.now, settings, is_parallel));
        }
        let is_first_met = !has_blocks && self.singles.is_empty() && self.beads.is_empty();
        self.batches.sweep_out(simd, &mut self.x.now, is_first_met, &mut sweep);
        let Progress { largest_change, downhill } = progress.and(sweep.progress());
        self.run = if downhill >= 0.0 { self.run + 1 } else { 0 };
        largest_change
    }

    fn solve_singles(&mut self, momentum: f64) -> Progress {
        let (mut largest, mut downhill, mut last) = (0.0f64, 0.0, 0.0);
        for SingleRow { row, before, mass, responses, load } in &mut self.singles {
            *load = match self.bounds {
                FrictionBounds::Follow => last,
                FrictionBounds::Hold => *load,
                FrictionBounds::OnlyShrink => load.min(last),
            };
            let guess =
                row.multiplier + (row.multiplier - std::mem::replace(before, row.multiplier)) * momentum;
            let [low, high] = row.bounds(*load);
            let shortfall = row.shortfall_at(row.bodies.map(|body| self.x.now.get(body + 1)));
            row.multiplier = (guess + (shortfall - row.compliance * guess) * *mass).min(high).max(low);
            let change = row.multiplier - guess;
            (0..2).for_each(|side| self.x.now.add(row.bodies[side] + 1, responses[side] * change));
            largest = largest.max(change.abs() / *mass);
            last = if row.follows_load { last } else { row.multiplier };
            downhill += change * (row.multiplier - *before) / *mass;
        }
        for BeadRow { row, mass, responses, last_change } in &mut self.beads {
            let rate: f64 = row.pushes().map(|(body, push)| push.dot(self.x.now.get(body + 1))).sum();
            let change = (row.row.target - rate) * *mass;
            (0..3).for_each(|end| self.x.now.add(row.pushes[end].0 + 1, responses[end] * change));
            (largest, *last_change) = (largest.max(change.abs() / *mass), momentum * *last_change + change);
            downhill += change * *last_change / *mass;
        }
        Progress { largest_change: largest, downhill }
    }
}
