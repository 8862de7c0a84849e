//! The rows that cannot be packed for vector instructions. A sweep solves them one by one, in double precision.

use super::condition::Condition;
use super::corrections::Corrections;
use super::packed_rows::{FrictionBounds, Progress};
use crate::model::{RigidBody, Row, Twist, WideRow};

struct SingleRow {
    /// The row with its present multiplier. Its target is its shortfall without any correction.
    row: Row,
    /// The multiplier before the last sweep.
    before: f64,
    mass: f64,
    responses: [Twist; 2],
    /// The load from which the row's present bounds follow.
    load: f64,
}

/// The row that keeps a ball on a bar of rods. It has no bounds, so only the changes of its multiplier matter.
struct BeadRow {
    row: WideRow,
    shortfall: f64,
    mass: f64,
    responses: [Twist; 3],
    correction: f64,
    last_change: f64,
}

#[derive(Default)]
pub struct SingleRows {
    rows: Vec<SingleRow>,
    beads: Vec<BeadRow>,
}

impl SingleRows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.beads.is_empty()
    }

    /// Adds a row whose bounds may follow this `load`, and returns its index.
    pub fn add(&mut self, row: &Row, load: f64, bodies: &[RigidBody]) -> usize {
        let responses = row.pushes().map(|(body, push)| bodies[body].response(push));
        let mass = 1.0 / row.diagonal(bodies);
        self.rows.push(SingleRow { row: *row, before: row.multiplier, mass, responses, load });
        self.rows.len() - 1
    }

    pub fn add_bead(&mut self, row: WideRow, bodies: &[RigidBody]) {
        let responses = row.pushes.map(|(body, push)| bodies[body].response(push));
        let mass = 1.0 / row.diagonal(bodies);
        self.beads.push(BeadRow { row, shortfall: 0.0, mass, responses, correction: 0.0, last_change: 0.0 });
    }

    pub fn multiplier(&self, index: usize) -> f64 {
        self.rows[index].row.multiplier
    }

    pub fn set_shortfall(&mut self, index: usize, shortfall: f64) {
        self.rows[index].row.target = shortfall;
    }

    /// Sets the beads' shortfalls from the vectors `x`.
    pub fn measure_beads(&mut self, x: &[Twist]) {
        self.beads.iter_mut().for_each(|bead| bead.shortfall = bead.row.shortfall(x));
    }

    /// Adds to `changes` what the corrections of the beads' multipliers do, and sets those corrections to zero.
    pub fn take_bead_corrections(&mut self, changes: &mut [Twist]) {
        for BeadRow { row, responses, correction, .. } in &mut self.beads {
            let correction = std::mem::take(correction);
            (0..3).for_each(|end| changes[row.pushes[end].0] += responses[end] * correction);
        }
    }

    /// Solves each row by itself. The corrections `x` are in multiples of `unit`.
    pub fn sweep(
        &mut self,
        x: &mut Corrections,
        unit: f64,
        bounds: FrictionBounds,
        momentum: f64,
    ) -> Progress {
        let (mut largest, mut downhill, mut last, per_unit) = (0.0f64, 0.0, 0.0, 1.0 / unit);
        for SingleRow { row, before, mass, responses, load } in &mut self.rows {
            *load = match bounds {
                FrictionBounds::Follow => last,
                FrictionBounds::Hold => *load,
                FrictionBounds::OnlyShrink => load.min(last),
            };
            let guess =
                row.multiplier + (row.multiplier - std::mem::replace(before, row.multiplier)) * momentum;
            let [low, high] = row.bounds(*load);
            let shortfall = row.shortfall_at(row.bodies.map(|body| x.get(body + 1) * unit));
            row.multiplier = (guess + (shortfall - row.compliance * guess) * *mass).min(high).max(low);
            let change = row.multiplier - guess;
            (0..2).for_each(|side| x.add(row.bodies[side] + 1, responses[side] * (change * per_unit)));
            largest = largest.max(change.abs() / *mass);
            last = if row.follows_load { last } else { row.multiplier };
            downhill += change * (row.multiplier - *before) / *mass;
        }
        for BeadRow { row, shortfall, mass, responses, correction, last_change } in &mut self.beads {
            let rate: f64 = row.pushes().map(|(body, push)| push.dot(x.get(body + 1))).sum();
            let change = (*shortfall - rate * unit) * *mass;
            (0..3).for_each(|end| x.add(row.pushes[end].0 + 1, responses[end] * (change * per_unit)));
            (largest, *last_change) = (largest.max(change.abs() / *mass), momentum * *last_change + change);
            *correction += *last_change;
            downhill += change * *last_change / *mass;
        }
        Progress { largest_change: largest, downhill }
    }
}
