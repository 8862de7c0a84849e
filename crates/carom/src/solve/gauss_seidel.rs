//! The solver for large sets: projected Gauss–Seidel, which sweeps over the rows and solves each by itself.
//!
//! A sweep goes forward and then back. Nesterov's momentum carries on from one to the next, and is dropped
//! when it points uphill. That takes the number of sweeps from the square of a heap's depth to its depth.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f64x4};
use glam::DVec2;

use super::packed_rows::{FrictionBounds, FrictionRows, LANES, NormalRows, Sweep, packable};
use super::{Effort, SolverError};
use crate::model::compounds::Compounds;
use crate::model::rigid_body::RigidBody;
use crate::model::row::Row;
use crate::model::twist::Twist;

/// Bounds of friction that follow the loads can make the sweeps cycle for ever. After this many sweeps they
/// follow only each time that the count has doubled, and in between the problem is convex.
const SWEEPS_WITH_FOLLOWING_BOUNDS: u32 = 64;
/// Rows of one colour share no movable body. The last colour takes the rest, each in a batch of its own.
const COLOURS: usize = 64;

/// A row that is not of the kind that is packed.
struct SingleRow {
    row: Row,
    before: f64,
    mass: f64,
    responses: [Twist; 2],
    /// The load from which its bounds in force follow.
    load: f64,
}

/// Where a row's multiplier is kept.
enum Slot {
    /// With its lower bound.
    Normal(u32, f64),
    Friction(u32),
    Single(u32),
}

/// The bodies' vectors, by place plus one, and then the compounds'.
#[derive(Clone)]
struct Vectors {
    linear: Vec<DVec2>,
    rims: Vec<f64>,
}

pub struct GaussSeidel {
    now: Vectors,
    /// Before the last sweep.
    before: Vectors,
    normals: Vec<NormalRows>,
    /// Empty until a row has friction.
    frictions: Vec<FrictionRows>,
    singles: Vec<SingleRow>,
    slots: Vec<Slot>,
    bounds: FrictionBounds,
    compounds: Compounds,
    /// The sweeps in all, and since the momentum was dropped.
    sweeps: u32,
    run: u32,
}

impl Vectors {
    #[inline(always)]
    fn get(&self, place: usize) -> Twist {
        Twist { linear: self.linear[place + 1], rim: self.rims[place + 1] }
    }

    #[inline(always)]
    fn add(&mut self, place: usize, change: Twist) {
        self.linear[place + 1] += change.linear;
        self.rims[place + 1] += change.rim;
    }
}

impl GaussSeidel {
    /// Starts from `x`, with no rows. It moves each of `compounds` as one body.
    pub fn new(x: &[Twist], compounds: &Compounds) -> Self {
        let motions = compounds.reduce(x);
        let (linear, rims) =
            [&Twist::ZERO].into_iter().chain(x).chain(&motions).map(|x| (x.linear, x.rim)).unzip();
        let (now, (normals, frictions, singles, slots)) = (Vectors { linear, rims }, Default::default());
        let mut sweeps = Self {
            before: now.clone(),
            now,
            normals,
            frictions,
            singles,
            slots,
            bounds: FrictionBounds::Follow,
            compounds: compounds.clone(),
            sweeps: 0,
            run: 0,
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
        self.now.linear.len() - 1 - self.compounds.list.len()
    }

    /// Brings the members' vectors up to date, which no row acts on.
    fn expand(&mut self) {
        let first = self.places();
        for (place, member) in self.compounds.members() {
            let Twist { linear, rim } =
                self.compounds.vector_of(member, self.now.get(first + member.compound));
            (self.now.linear[place + 1], self.now.rims[place + 1]) = (linear, rim);
        }
    }

    /// The vector of the body at `place`, as the sweeps so far have left it.
    #[inline(always)]
    pub fn get(&self, place: usize) -> Twist {
        self.now.get(place)
    }

    pub fn linear(&self) -> &[DVec2] {
        &self.now.linear[1..=self.places()]
    }

    pub fn vectors(&self) -> Vec<Twist> {
        (0..self.linear().len()).map(|place| self.get(place)).collect()
    }

    /// The multiplier of the row that was added as number `index`.
    pub fn multiplier(&self, index: usize) -> f64 {
        match self.slots[index] {
            Slot::Normal(slot, low) => {
                low + self.normals[slot as usize / LANES].multipliers.get(slot as usize % LANES)
            }
            Slot::Friction(slot) => {
                self.frictions[slot as usize / LANES].multipliers.get(slot as usize % LANES)
            }
            Slot::Single(slot) => self.singles[slot as usize].row.multiplier,
        }
    }

    /// Writes the multipliers into all the rows that were added.
    pub fn read_multipliers(&self, rows: &mut [Row]) {
        rows.iter_mut().enumerate().for_each(|(index, row)| row.multiplier = self.multiplier(index));
    }

    /// Adds rows, and applies their first guesses. The momentum of the others goes on.
    pub fn add(&mut self, rows: &[Row], bodies: &[RigidBody]) {
        if self.compounds.is_empty() {
            return self.add_reduced(rows, bodies);
        }
        if !rows.is_empty() {
            let reduced: Vec<Row> =
                rows.iter().map(|row| self.compounds.reduced_row(row, bodies.len())).collect();
            self.add_reduced(&reduced, &self.compounds.appended_to(bodies));
            self.expand();
        }
    }

    fn add_reduced(&mut self, rows: &[Row], bodies: &[RigidBody]) {
        let groups = || rows.chunk_by(|_, next| next.follows_load);
        let (mut used, mut starts) =
            (vec![0u64; if rows.is_empty() { 0 } else { bodies.len() }], [0; COLOURS + 1]);
        let width = |colour: usize| if colour == COLOURS - 1 { LANES } else { 1 };
        let colour = |row: &Row| {
            let colour =
                ((used[row.bodies[0]] | used[row.bodies[1]]).trailing_ones() as usize).min(COLOURS - 1);
            row.bodies
                .into_iter()
                .for_each(|body| used[body] |= u64::from(bodies[body].is_movable()) << colour);
            starts[colour + 1] += width(colour);
            colour
        };
        let colours: Vec<usize> =
            groups().filter(|group| packable(group) > 0).map(|group| &group[0]).map(colour).collect();
        starts[0] = self.normals.len() * LANES;
        (0..COLOURS).for_each(|colour| {
            starts[colour + 1] = (starts[colour] + starts[colour + 1]).next_multiple_of(LANES)
        });
        self.normals.resize(starts[COLOURS] / LANES, NormalRows::default());
        if !self.frictions.is_empty() || rows.iter().any(|row| row.levers != [0.0; 2]) {
            self.frictions.resize(self.normals.len().max(1), FrictionRows::default());
        }
        let mut colours = colours.into_iter();
        for group in groups() {
            if let Some(colour) = (packable(group) > 0).then(|| colours.next()).flatten() {
                self.pack(group, starts[colour], bodies);
                starts[colour] += width(colour);
            } else {
                group.iter().for_each(|row| self.add_single(row, group[0].multiplier, bodies));
            }
            for row in group.iter().filter(|row| row.multiplier != 0.0) {
                for (body, push) in row.pushes() {
                    let change = bodies[body].response(push * row.multiplier);
                    self.now.add(body, change);
                    self.before.add(body, change);
                }
            }
        }
    }

    fn pack(&mut self, group: &[Row], slot: usize, bodies: &[RigidBody]) {
        let (batch, lane) = (slot / LANES, slot % LANES);
        self.normals[batch].set(lane, &group[0], bodies);
        self.slots.push(Slot::Normal(slot as u32, group[0].range[0]));
        if let [load, friction] = group {
            self.frictions[batch].set(lane, [load, friction], &self.normals[batch], bodies);
            self.slots.push(Slot::Friction(slot as u32));
        }
    }

    fn add_single(&mut self, row: &Row, load: f64, bodies: &[RigidBody]) {
        let responses = row.pushes().map(|(body, push)| bodies[body].response(push));
        self.slots.push(Slot::Single(self.singles.len() as u32));
        self.singles.push(SingleRow {
            row: *row,
            before: row.multiplier,
            mass: 1.0 / row.inverse_mass(bodies),
            responses,
            load,
        });
    }

    /// Sweeps up to `most` times. Returns whether it has converged: the last sweep changed no row's rate by
    /// more than `tolerance`, and left no friction past its bound.
    pub fn relax(&mut self, most: usize, tolerance: f64, effort: &mut Effort) -> Result<bool, SolverError> {
        self.relax_reduced(most, tolerance, effort).inspect(|_| self.expand())
    }

    #[inline(never)]
    fn relax_reduced(
        &mut self,
        most: usize,
        tolerance: f64,
        effort: &mut Effort,
    ) -> Result<bool, SolverError> {
        for _ in 0..most {
            effort.spend(self.slots.len() + self.now.linear.len() / 4)?;
            self.sweeps += 1;
            if self.sweeps < SWEEPS_WITH_FOLLOWING_BOUNDS
                || self.sweeps.is_power_of_two()
                || self.frictions.is_empty()
            {
                self.bounds = FrictionBounds::Follow;
            } else if self.bounds == FrictionBounds::Follow {
                self.bounds = FrictionBounds::Hold;
            }
            if dispatch!(Level::new(), simd => self.sweep(simd)) <= tolerance {
                if self.bounds != FrictionBounds::Hold {
                    return Ok(true);
                }
                self.bounds = FrictionBounds::OnlyShrink;
            }
        }
        Ok(false)
    }

    /// Returns the largest change.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S) -> f64 {
        let momentum = f64::from(self.run) / (f64::from(self.run) + 2.0);
        for (now, before) in self.now.linear.iter_mut().zip(&mut self.before.linear) {
            *now += (*now - std::mem::replace(before, *now)) * momentum;
        }
        if !self.frictions.is_empty() {
            for (now, before) in self.now.rims.iter_mut().zip(&mut self.before.rims) {
                *now += (*now - std::mem::replace(before, *now)) * momentum;
            }
        }
        let zero = f64x4::splat(simd, 0.0);
        let mut sweep =
            Sweep { bounds: self.bounds, momentum: Some(momentum), largest_change: zero, downhill: zero };
        self.solve_packed(simd, 0..self.normals.len(), &mut sweep);
        let (largest, downhill) = self.solve_singles(momentum);
        sweep.momentum = None;
        self.solve_packed(simd, (0..self.normals.len()).rev(), &mut sweep);
        let is_downhill = sweep.downhill.as_array().iter().sum::<f64>() + downhill >= 0.0;
        self.run = if is_downhill { self.run + 1 } else { 0 };
        sweep.largest_change.as_array().iter().fold(largest, |largest, &lane| largest.max(lane))
    }

    #[inline(always)]
    fn solve_packed<S: Simd>(&mut self, simd: S, batches: impl Iterator<Item = usize>, sweep: &mut Sweep<S>) {
        let (x, rims) = (&mut self.now.linear[..], &mut self.now.rims[..]);
        let (normals, frictions) = (&mut self.normals[..], &mut self.frictions[..]);
        if frictions.is_empty() {
            for batch in batches {
                normals[batch].solve(simd, None, x, rims, sweep);
            }
        } else {
            for batch in batches {
                normals[batch].solve(simd, Some(&mut frictions[batch]), x, rims, sweep);
            }
        }
    }

    /// Returns the largest change, and how far the changes went the way of the momentum.
    fn solve_singles(&mut self, momentum: f64) -> (f64, f64) {
        let (mut largest, mut downhill, mut last) = (0.0f64, 0.0, 0.0);
        for SingleRow { row, before, mass, responses, load } in &mut self.singles {
            *load = match self.bounds {
                FrictionBounds::Follow => last,
                FrictionBounds::Hold => *load,
                FrictionBounds::OnlyShrink => load.min(last),
            };
            let guess =
                row.multiplier + (row.multiplier - std::mem::replace(before, row.multiplier)) * momentum;
            let ([low, high], shortfall) =
                (row.bounds(*load), row.shortfall_at(row.bodies.map(|body| self.now.get(body))));
            row.multiplier = (guess + shortfall * *mass).min(high).max(low);
            let change = row.multiplier - guess;
            (0..2).for_each(|side| self.now.add(row.bodies[side], responses[side] * change));
            (largest, last) =
                (largest.max(change.abs() / *mass), if row.follows_load { last } else { row.multiplier });
            downhill += change * (row.multiplier - *before) / *mass;
        }
        (largest, downhill)
    }
}
