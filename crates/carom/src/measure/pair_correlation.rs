//! The radial distribution function.

use std::f64::consts::PI;

use glam::{BVec2, DVec2};
use serde::{Deserialize, Serialize};

use super::histogram::{Bin, normalised};
use super::instant::mean;
use super::sampling::{Measure, closed_box, empty_bins};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::geometry::Region;
use crate::world::World;

/// How far g(r) reaches by default, in mean diameters.
const USUAL_REACH: f64 = 5.0;

/// g(r): how much more often two centres lie a distance r apart than they would if placed at random,
/// over any number of samples of one world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairCorrelation {
    counts: Vec<u64>,
    reach: f64,
    /// The corners of the rectangle in which a centre can be.
    corners: [[f64; 2]; 2],
    /// Whether the box is periodic along both axes. Measures saved by release 0.1 have this but no `wraps_alone`.
    is_periodic: bool,
    /// Whether the box wraps along x, and along y.
    #[serde(default)]
    wraps_alone: [bool; 2],
    /// For each bin, the count expected of random centres, summed over the samples in which the box had changed.
    #[serde(default)]
    expected_elsewhere: Vec<f64>,
    /// The box's corners and the smallest ball radius when the measure was created.
    #[serde(default)]
    first_box: Option<([[f64; 2]; 2], f64)>,
    /// The number of pairs at any distance, summed over the samples in which the box was unchanged.
    pairs: f64,
}

impl PairCorrelation {
    /// An empty histogram for `world`, out to `reach` metres or else to five mean diameters. The box
    /// needs all four sides, and `reach` can be at most half its width and height.
    pub fn new(world: &World, bins: usize, reach: Option<f64>) -> Result<Self, Error> {
        let cannot = |cause: &str| Error::bad_input(format!("cannot measure the pair correlation: {cause}"));
        let whole = closed_box(world).ok_or_else(|| cannot("give the box all four sides"))?;
        let smallest = world.iter_balls().map(|ball| ball.radius).fold(f64::INFINITY, f64::min);
        let [low, high] = whole.inset(smallest);
        let farthest = (0.5 * whole.extent()).min(high - low).min_element();
        if world.ball_count() < 2 || farthest <= 0.0 {
            return Err(cannot("it takes two balls, with room to move along both axes"));
        }
        let reach = reach.unwrap_or((2.0 * USUAL_REACH * mean(world, |ball| ball.radius)).min(farthest));
        if !(reach > 0.0 && reach <= farthest) {
            return Err(cannot(&format!("it cannot reach {reach} m in this box; choose up to {farthest} m")));
        }
        let corners = [low.into(), high.into()];
        Ok(Self {
            counts: empty_bins(bins)?,
            reach,
            corners,
            is_periodic: whole.wraps.all(),
            wraps_alone: whole.wraps.into(),
            expected_elsewhere: Vec::new(),
            first_box: Some(([whole.low.into(), whole.high.into()], smallest)),
            pairs: 0.0,
        })
    }

    fn region(&self) -> Region {
        Region {
            low: self.corners[0].into(),
            high: self.corners[1].into(),
            wraps: BVec2::splat(self.is_periodic) | BVec2::from(self.wraps_alone),
        }
    }

    /// Returns the rectangle in which a centre can be now, or `None` if the sides are at their original positions.
    fn moved_region(&self, world: &World) -> Option<Region> {
        let (now, (first, radius)) = closed_box(world).zip(self.first_box)?;
        let [low, high] = now.inset(radius);
        ([now.low, now.high] != first.map(DVec2::from)).then_some(Region { low, high, ..now })
    }

    /// Adds the current pair distances. The sample is skipped if the centres have less room than `reach` on an axis.
    pub fn add(&mut self, world: &World) {
        let moved = self.moved_region(world);
        let region = moved.unwrap_or(self.region());
        if region.extent().min_element() < self.reach {
            return;
        }
        let centres: Vec<DVec2> =
            world.iter_balls().map(|ball| region.confine(ball.position.into(), 0.0)).collect();
        let (last, per_metre) = (self.counts.len() - 1, self.counts.len() as f64 / self.reach);
        region.visit_pairs(&centres, self.reach, |_, _, distance| {
            self.counts[((distance * per_metre) as usize).min(last)] += 1;
        });
        let pairs = 0.5 * centres.len() as f64 * (centres.len() as f64 - 1.0);
        if moved.is_none() {
            self.pairs += pairs;
            return;
        }
        self.expected_elsewhere.resize(self.counts.len(), 0.0);
        for (bin, expected) in self.expected_elsewhere.iter_mut().enumerate() {
            *expected += pairs
                * (chance(region, (bin + 1) as f64 / per_metre) - chance(region, bin as f64 / per_metre));
        }
    }

    /// The bins, with distances in metres. A bin's value is g(r).
    pub fn bins(&self) -> Vec<Bin> {
        let width = self.reach / self.counts.len() as f64;
        normalised(&self.counts, width, |from, to| {
            let elsewhere = self.expected_elsewhere.get((0.5 * (from + to) / width) as usize);
            self.pairs * (chance(self.region(), to) - chance(self.region(), from)) + elsewhere.unwrap_or(&0.0)
        })
    }
}

/// The chance that two random centres in `region` lie within `r` of each other. Between walls a × b apart, part
/// of the circle falls outside, which leaves (π a b r² − 4/3 (a + b) r³ + r⁴/2) / (a b)².
fn chance(region: Region, r: f64) -> f64 {
    let shares = r / region.extent();
    let DVec2 { x, y } = DVec2::select(region.wraps, DVec2::ZERO, shares);
    shares.x * shares.y * (PI - 4.0 / 3.0 * (x + y) + 0.5 * x * y)
}

impl Measure for PairCorrelation {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        self.add(world);
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        vec![Column::Number("r"), Column::Count("count"), Column::Number("g")]
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        self.bins().iter().map(Bin::cells).collect()
    }
}
