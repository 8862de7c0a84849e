//! g6(r), the correlation of ψ6 over distance.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::hexatic::hexatic_order;
use super::histogram::mean_rows;
use super::pair_correlation::choose_reach;
use super::sampling::{Measure, empty_bins};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::world::World;

/// g6(r): the mean of the real part of ψ6(a) ψ6*(b) over the pairs of balls a distance r apart, in any number of
/// samples of one world. It levels off in a crystal, falls as a power in a hexatic, and falls exponentially in a fluid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HexaticCorrelation {
    reach: f64,
    /// Each bin's number of pairs, and the sum of their products.
    bins: Vec<(u64, f64)>,
}

impl HexaticCorrelation {
    /// An empty measure of `world`, out to `reach` metres or else to five mean diameters. `reach` can be at most half
    /// of a periodic box's period.
    pub fn new(world: &World, bins: usize, reach: Option<f64>) -> Result<Self, Error> {
        let reach = choose_reach(world, reach, 0.5 * world.space().shortest_period())
            .map_err(|cause| Error::bad_input(format!("cannot measure g6: {cause}")))?;
        Ok(Self { reach, bins: empty_bins(bins)? })
    }
}

impl Measure for HexaticCorrelation {
    /// A sample with too few balls to have a ψ6 adds nothing.
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let Ok(orders) = hexatic_order(world) else { return Ok(()) };
        let (last, per_metre) = (self.bins.len() - 1, self.bins.len() as f64 / self.reach);
        world.visit_pairs_within(self.reach, &mut |a, b, offset| {
            let (count, sum) = &mut self.bins[((offset.length() * per_metre) as usize).min(last)];
            *count += 1;
            *sum += DVec2::from(orders[a]).dot(orders[b].into());
        });
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        vec![Column::Number("r"), Column::Count("count"), Column::Number("g6")]
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        mean_rows(&self.bins, self.reach)
    }
}
