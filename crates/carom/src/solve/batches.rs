//! Rows sorted into batches that share no movable body, and the two halves of a sweep over them.

use fearless_simd::Simd;

use super::corrections::Correction;
use super::lanes::LANES;
use super::packed_rows::{Entry, FrictionRows, NormalRows, RollingRows, Sweep};
use crate::model::{RigidBody, Row};

/// The number of colours. Rows of one colour share no movable body, so they can be solved together. The last colour
/// takes the rows that fit no other, each in a batch of its own.
const COLOURS: usize = 64;

/// One contact's rows: the normal row, then friction and rolling resistance if it has them.
pub struct Group<'a> {
    pub rows: &'a [Row],
    /// The index of the normal row in the whole problem.
    pub first: usize,
    /// The slots of the two bodies.
    pub slots: [usize; 2],
}

/// Where a row is packed.
#[derive(Clone, Copy)]
pub struct Lane {
    batch: u32,
    lane: u8,
    /// The row's index in its [`Group`].
    part: u8,
    /// The multiplier that changes the row's rate by 1.
    mass: f64,
}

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
    /// Packs the `groups`, whose bodies have fewer than so many `slots`, into new batches. Calls `locate` with the index
    /// and the lane of each row. `heaviest` is the largest mass of a body.
    pub fn add(
        &mut self,
        groups: &[Group],
        (bodies, heaviest): (&[RigidBody], f64),
        slots: usize,
        locate: &mut impl FnMut(usize, Lane),
    ) {
        if groups.is_empty() {
            return;
        }
        let (mut used, mut starts) = (vec![0u64; slots], [0; COLOURS + 1]);
        let width = |colour: u32| if colour as usize == COLOURS - 1 { LANES } else { 1 };
        let colour = |&Group { rows, slots: [a, b], .. }: &Group| {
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
        if !self.frictions.is_empty() || groups.iter().any(|group| group.rows.len() > 1) {
            self.frictions.resize(self.normals.len(), FrictionRows::default());
        }
        if !self.rollings.is_empty() || groups.iter().any(|group| group.rows.len() > 2) {
            self.rollings.resize(self.normals.len(), RollingRows::default());
        }
        let per_heaviest = 1.0 / heaviest;
        for (&Group { rows, first, slots }, colour) in groups.iter().zip(colours) {
            let start = &mut starts[colour as usize];
            let (batch, lane) = (*start / LANES, *start % LANES);
            *start += width(colour);
            let (ends, mut load_mass) = (rows[0].bodies.map(|body| &bodies[body]), 0.0);
            for (part, row) in rows.iter().enumerate() {
                let mass = 1.0 / row.inverse_mass(bodies);
                let entry = Entry { row, bodies: ends, mass, relative_mass: mass * per_heaviest };
                if part == 0 {
                    self.normals[batch].set(lane, entry, slots);
                    load_mass = mass;
                } else {
                    self.bounded(batch, part as u8).set(lane, entry, load_mass);
                }
                locate(first + part, Lane { batch: batch as u32, lane: lane as u8, part: part as u8, mass });
            }
            if let [_, _, rolling] = rows {
                let levers = &mut self.rollings[batch].levers;
                [levers[0][lane], levers[1][lane]] = rolling.levers.map(|lever| lever as f32);
            }
        }
    }

    /// A batch's rows of friction (`part` 1) or of rolling resistance (2).
    #[inline(always)]
    fn bounded(&mut self, batch: usize, part: u8) -> &mut FrictionRows {
        if part == 1 { &mut self.frictions[batch] } else { &mut self.rollings[batch].bounded }
    }

    /// Sets a row's `shortfall`, and the `room` that its multiplier has to fall and to rise. `per_unit` is the inverse of
    /// the corrections' unit.
    #[inline(always)]
    pub fn measure(&mut self, at: Lane, shortfall: f64, room: [f64; 2], per_unit: f64) {
        let (batch, lane, scale) = (at.batch as usize, usize::from(at.lane), per_unit / at.mass);
        let multipliers = if at.part == 0 {
            &mut self.normals[batch].multipliers
        } else {
            let bounded = self.bounded(batch, at.part);
            bounded.high[lane] = (room[1] * scale) as f32;
            &mut bounded.multipliers
        };
        multipliers.low[lane] = (room[0] * scale) as f32;
        multipliers.shortfall[lane] = (shortfall * per_unit) as f32;
    }

    /// The multiplier of `row` with its correction, which is in multiples of `unit`.
    #[inline(always)]
    pub fn multiplier(&self, at: Lane, row: &Row, unit: f64) -> f64 {
        let (batch, lane) = (at.batch as usize, usize::from(at.lane));
        let corrected = |correction: f64| row.multiplier + correction * (unit * at.mass);
        match at.part {
            0 if self.normals[batch].multipliers.is_lowest(lane) => row.range[0],
            0 => corrected(self.normals[batch].multipliers.correction(lane)).max(row.range[0]),
            1 => corrected(self.frictions[batch].multipliers.correction(lane)),
            _ => corrected(self.rollings[batch].bounded.multipliers.correction(lane)),
        }
    }

    /// Sets every correction to zero, and keeps the momentum.
    pub fn start_again(&mut self) {
        for (friction, normal) in self.frictions.iter_mut().zip(&self.normals) {
            friction.start_again(&normal.multipliers);
        }
        for (rolling, normal) in self.rollings.iter_mut().zip(&self.normals) {
            rolling.bounded.start_again(&normal.multipliers);
        }
        self.normals.iter_mut().for_each(|normal| normal.multipliers.start_again());
    }

    /// Runs the first half of a sweep, with `momentum`. It goes backwards, and so ends with the first, largest colour.
    #[inline(always)]
    pub fn sweep_in<S: Simd>(&mut self, simd: S, x: &mut [Correction], momentum: f32, sweep: &mut Sweep<S>) {
        self.solve(simd, (0..self.normals.len()).rev(), x, Some(momentum), sweep);
    }

    /// Runs the second half of a sweep. `is_first_met` says that no other row was solved since the first half. The rows
    /// of the first colour are then still met, and are skipped.
    #[inline(always)]
    pub fn sweep_out<S: Simd>(
        &mut self,
        simd: S,
        x: &mut [Correction],
        is_first_met: bool,
        sweep: &mut Sweep<S>,
    ) {
        let first = if is_first_met { self.first_colour } else { 0 };
        self.solve(simd, first..self.normals.len(), x, None, sweep);
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        batches: impl Iterator<Item = usize>,
        x: &mut [Correction],
        momentum: Option<f32>,
        sweep: &mut Sweep<S>,
    ) {
        let (normals, frictions) = (&mut self.normals[..], &mut self.frictions[..]);
        if frictions.is_empty() {
            for batch in batches {
                normals[batch].solve(simd, (None, None), x, momentum, sweep);
            }
        } else if self.rollings.is_empty() {
            for batch in batches {
                normals[batch].solve(simd, (Some(&mut frictions[batch]), None), x, momentum, sweep);
            }
        } else {
            for batch in batches {
                let followers = (Some(&mut frictions[batch]), Some(&mut self.rollings[batch]));
                normals[batch].solve(simd, followers, x, momentum, sweep);
            }
        }
    }
}
