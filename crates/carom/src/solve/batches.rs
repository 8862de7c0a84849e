//! Rows sorted into batches that share no movable body, and the two halves of a sweep over them.

use fearless_simd::Simd;

use super::packed_rows::{FrictionRows, LANES, NormalRows, RollingRows, Sweep};
use super::vectors::Vectors;
use crate::model::{RigidBody, Row};

/// The number of colours. Rows of one colour share no movable body, so they can be solved together. The last colour
/// takes the rows that fit no other, each in a batch of its own.
const COLOURS: usize = 64;

/// One contact's rows (normal, then friction and rolling resistance if it has them), and the slots of its two bodies.
pub type Group<'a> = (&'a [Row], [usize; 2]);

#[derive(Default)]
pub struct Batches {
    normals: Vec<NormalRows>,
    /// The friction rows of each batch. The list is empty until a contact has friction.
    frictions: Vec<FrictionRows>,
    /// The rolling rows of each batch. The list is empty until a contact has rolling resistance.
    rollings: Vec<RollingRows>,
    /// The number of batches at the start of the list that have the first colour.
    first_colour: usize,
}

impl Batches {
    /// Packs the `groups` into new batches. Returns each group's position as batch × `LANES` + lane.
    pub fn add(&mut self, groups: &[Group], bodies: &[RigidBody], slots: usize) -> Vec<u32> {
        if groups.is_empty() {
            return Vec::new();
        }
        let (mut used, mut starts) = (vec![0u64; slots], [0; COLOURS + 1]);
        let width = |colour: u32| if colour as usize == COLOURS - 1 { LANES } else { 1 };
        let colour = |&(rows, [a, b]): &Group| {
            let colour = (used[a] | used[b]).trailing_ones().min(COLOURS as u32 - 1);
            used[a] |= u64::from(bodies[rows[0].bodies[0]].is_movable()) << colour;
            used[b] |= u64::from(bodies[rows[0].bodies[1]].is_movable()) << colour;
            starts[colour as usize + 1] += width(colour);
            colour
        };
        let colours: Vec<u32> = groups.iter().map(colour).collect();
        starts[0] = self.normals.len() * LANES;
        for colour in 0..COLOURS {
            starts[colour + 1] = (starts[colour] + starts[colour + 1]).next_multiple_of(LANES);
        }
        if self.normals.is_empty() {
            self.first_colour = starts[1] / LANES;
        }
        self.normals.resize(starts[COLOURS] / LANES, NormalRows::default());
        if !self.frictions.is_empty() || groups.iter().any(|(rows, _)| rows.len() > 1) {
            self.frictions.resize(self.normals.len(), FrictionRows::default());
        }
        if !self.rollings.is_empty() || groups.iter().any(|(rows, _)| rows.len() > 2) {
            self.rollings.resize(self.normals.len(), RollingRows::default());
        }
        let mut lanes = Vec::with_capacity(groups.len());
        for (&(rows, slots), colour) in groups.iter().zip(colours) {
            let start = &mut starts[colour as usize];
            let (batch, lane) = (*start / LANES, *start % LANES);
            lanes.push(*start as u32);
            *start += width(colour);
            self.normals[batch].set(lane, &rows[0], slots, bodies);
            if let [load, friction, ..] = rows {
                self.frictions[batch].set(lane, [load, friction], &self.normals[batch], bodies);
            }
            if let [load, _, rolling] = rows {
                let RollingRows { bounded, levers } = &mut self.rollings[batch];
                bounded.set(lane, [load, rolling], &self.normals[batch], bodies);
                [levers[0][lane], levers[1][lane]] = rolling.levers;
            }
        }
        lanes
    }

    /// The multiplier of a lane's normal row (`row` 0), friction (1) or rolling resistance (2). A normal row's
    /// multiplier is returned relative to its lower bound.
    pub fn multiplier(&self, lane: u32, row: u8) -> f64 {
        let batch = lane as usize / LANES;
        let multipliers = match row {
            0 => &self.normals[batch].multipliers,
            1 => &self.frictions[batch].multipliers,
            _ => &self.rollings[batch].bounded.multipliers,
        };
        multipliers.get(lane as usize % LANES)
    }

    /// Runs the first half of a sweep, with `momentum`. It goes backwards, and so ends with the first, largest colour.
    #[inline(always)]
    pub fn sweep_in<S: Simd>(&mut self, simd: S, x: &mut Vectors, momentum: f64, sweep: &mut Sweep<S>) {
        self.solve(simd, (0..self.normals.len()).rev(), x, Some(momentum), sweep);
    }

    /// Runs the second half of a sweep. `is_first_met` says that no other row was solved since the first half. The rows
    /// of the first colour are then still met, and are skipped.
    #[inline(always)]
    pub fn sweep_out<S: Simd>(&mut self, simd: S, x: &mut Vectors, is_first_met: bool, sweep: &mut Sweep<S>) {
        let first = if is_first_met { self.first_colour } else { 0 };
        self.solve(simd, first..self.normals.len(), x, None, sweep);
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        batches: impl Iterator<Item = usize>,
        x: &mut Vectors,
        momentum: Option<f64>,
        sweep: &mut Sweep<S>,
    ) {
        let (x, rims) = (&mut x.linear[..], &mut x.rims[..]);
        let (normals, frictions) = (&mut self.normals[..], &mut self.frictions[..]);
        if frictions.is_empty() {
            for batch in batches {
                normals[batch].solve(simd, (None, None), (x, rims), momentum, sweep);
            }
        } else if self.rollings.is_empty() {
            for batch in batches {
                normals[batch].solve(simd, (Some(&mut frictions[batch]), None), (x, rims), momentum, sweep);
            }
        } else {
            for batch in batches {
                let followers = (Some(&mut frictions[batch]), Some(&mut self.rollings[batch]));
                normals[batch].solve(simd, followers, (x, rims), momentum, sweep);
            }
        }
    }
}
