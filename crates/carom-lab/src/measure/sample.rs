//! What a record keeps of one instant of a run.

use carom_draw::kit::Rank;
use carom_draw::quantity::{Observation, Quantity, Scales, Tally, Walls};

#[derive(Clone, Debug)]
pub struct Sample {
    /// Where it stands in the run. The samples before and after an impact both have the rank that follows the impact.
    pub rank: Rank,
    /// The value of each of the record's quantities, or NaN where there is none. It ends early if the record leaves
    /// out the forces.
    values: Box<[f64]>,
    pub scales: Scales,
    pub is_still: bool,
    pub is_before_impact: bool,
    /// The box, if it is closed.
    pub walls: Option<Box<Walls>>,
    /// The running sums up to this sample. The next sample continues from them.
    pub tally: Option<Box<Tally>>,
}

impl Sample {
    pub fn of(now: &Observation, rank: Rank, quantities: &[Quantity]) -> Self {
        Self {
            rank,
            values: quantities.iter().map(|quantity| quantity.read(now).unwrap_or(f64::NAN)).collect(),
            scales: now.scales(),
            is_still: now.energy_of_motion == 0.0,
            is_before_impact: now.is_before_impact,
            walls: now.walls.map(Box::new),
            tally: now.tally.cloned().map(Box::new),
        }
    }

    /// The value of the record's quantity with this index, or NaN.
    pub fn value(&self, column: usize) -> f64 {
        self.values.get(column).copied().unwrap_or(f64::NAN)
    }

    pub fn time(&self) -> f64 {
        self.rank.0
    }

    pub fn hits(&self) -> u64 {
        self.rank.2
    }
}
