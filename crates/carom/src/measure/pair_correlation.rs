//! The radial distribution function.

use std::f64::consts::PI;

use glam::{BVec2, DVec2};
use serde::{Deserialize, Serialize};

use super::histogram::{Bin, normalised};
use super::instant::mean;
use super::sampling::{Measure, closed_box, empty_bins, number};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::geometry::Region;
use crate::world::World;

/// How far g(r) reaches by default, in mean diameters.
const USUAL_REACH: f64 = 5.0;
/// The largest reach in a box of any size, in metres.
const LARGEST_REACH: f64 = 1e22;
/// The most species whose pairs get columns of their own. That makes 36 columns.
const MOST_SPECIES: usize = 8;

/// g(r): how much more often two centres lie a distance r apart than they would if placed at random,
/// over any number of samples of one world. With 2 to 8 species, its table also has g(r) for each pair of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PairCorrelation {
    #[serde(flatten)]
    all: Tally,
    reach: f64,
    /// The corners of the rectangle in which a centre could be when the measure was created.
    corners: [[f64; 2]; 2],
    /// Whether the box is periodic along both axes. Measures saved by release 0.1 have this but no `wraps_alone`.
    is_periodic: bool,
    /// Whether the box wraps along x, and along y.
    #[serde(default)]
    wraps_alone: [bool; 2],
    /// The pairs of species, in the order of [`place_of`].
    #[serde(default)]
    by_species: Vec<SpeciesPair>,
}

/// The distances within one set of pairs, and what is needed to compare them with those of random centres.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tally {
    counts: Vec<u64>,
    /// The number of pairs at any distance, summed over the samples in which the centres had their first rectangle.
    pairs: f64,
    /// For each bin, the count expected of random centres, summed over the other samples.
    #[serde(default)]
    expected_elsewhere: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SpeciesPair {
    heading: String,
    species: [usize; 2],
    tally: Tally,
}

impl PairCorrelation {
    /// An empty histogram for `world`, out to `reach` metres or else to five mean diameters. The box
    /// needs all four sides, and `reach` can be at most half its width and height.
    pub fn new(world: &World, bins: usize, reach: Option<f64>) -> Result<Self, Error> {
        let cannot = |cause: &str| Error::bad_input(format!("cannot measure the pair correlation: {cause}"));
        let (whole, region) = closed_box(world)
            .zip(room_for_centres(world))
            .ok_or_else(|| cannot("give the box all four sides"))?;
        let farthest = (0.5 * whole.extent()).min(region.extent()).min_element();
        if farthest <= 0.0 {
            return Err(cannot("it takes two balls, with room to move along both axes"));
        }
        let reach = choose_reach(world, reach, farthest).map_err(|cause| cannot(&cause))?;
        let all = Tally { counts: empty_bins(bins)?, pairs: 0.0, expected_elsewhere: Vec::new() };
        let (names, mut by_species) = (world.species_names(), Vec::new());
        if (2..=MOST_SPECIES).contains(&names.len()) {
            for species in (0..names.len()).flat_map(|b| (0..=b).map(move |a| [a, b])) {
                let heading = format!("g.{}.{}", names[species[0]], names[species[1]]);
                by_species.push(SpeciesPair { heading, species, tally: all.clone() });
            }
        }
        Ok(Self {
            all,
            reach,
            corners: [region.low.into(), region.high.into()],
            is_periodic: whole.wraps.all(),
            wraps_alone: whole.wraps.into(),
            by_species,
        })
    }

    fn region(&self) -> Region {
        Region {
            low: self.corners[0].into(),
            high: self.corners[1].into(),
            wraps: BVec2::splat(self.is_periodic) | BVec2::from(self.wraps_alone),
        }
    }

    /// Adds the current pair distances. The sample is skipped if the centres have less room than `reach` on an axis.
    pub fn add(&mut self, world: &World) {
        let has_room = |region: &Region| region.extent().min_element() >= self.reach;
        let Some(region) = room_for_centres(world).filter(has_room) else { return };
        let species: Vec<usize> = (0..world.ball_count()).filter_map(|ball| world.species(ball)).collect();
        let (last, per_metre) = (self.all.counts.len() - 1, self.all.counts.len() as f64 / self.reach);
        world.visit_pairs_within(self.reach, &mut |a, b, offset| {
            let bin = ((offset.length() * per_metre) as usize).min(last);
            self.all.counts[bin] += 1;
            if let Some(pair) = self.by_species.get_mut(place_of(species[a], species[b])) {
                pair.tally.counts[bin] += 1;
            }
        });

        let moved = ([region.low, region.high] != self.corners.map(DVec2::from)).then_some(region);
        let among = |count: f64| 0.5 * count * (count - 1.0);
        self.all.expect(among(species.len() as f64), moved, per_metre);
        let mut populations = vec![0.0; world.species_names().len()];
        species.iter().for_each(|&species| populations[species] += 1.0);
        for SpeciesPair { species, tally, .. } in &mut self.by_species {
            let [first, second] = species.map(|species| populations.get(species).copied().unwrap_or(0.0));
            tally.expect(
                if species[0] == species[1] { among(first) } else { first * second },
                moved,
                per_metre,
            );
        }
    }

    /// The bins, with distances in metres. A bin's value is g(r).
    pub fn bins(&self) -> Vec<Bin> {
        self.bins_of(&self.all)
    }

    fn bins_of(&self, tally: &Tally) -> Vec<Bin> {
        let width = self.reach / tally.counts.len() as f64;
        normalised(&tally.counts, width, |from, to| {
            let elsewhere = tally.expected_elsewhere.get((0.5 * (from + to) / width) as usize);
            tally.pairs * (chance(self.region(), to) - chance(self.region(), from))
                + elsewhere.unwrap_or(&0.0)
        })
    }
}

impl Tally {
    /// Notes a sample with this many `pairs` at any distance. `moved` is the centres' rectangle, unless it is the first.
    fn expect(&mut self, pairs: f64, moved: Option<Region>, bins_per_metre: f64) {
        let Some(region) = moved else {
            self.pairs += pairs;
            return;
        };
        self.expected_elsewhere.resize(self.counts.len(), 0.0);
        for (bin, expected) in self.expected_elsewhere.iter_mut().enumerate() {
            let [from, to] = [bin, bin + 1].map(|edge| chance(region, edge as f64 / bins_per_metre));
            *expected += pairs * (to - from);
        }
    }

    fn has_pairs(&self) -> bool {
        self.pairs > 0.0 || self.expected_elsewhere.iter().any(|&expected| expected > 0.0)
    }
}

/// The place of a pair of species in the order 00, 01, 11, 02, 12, 22 and so on.
fn place_of(a: usize, b: usize) -> usize {
    let (lower, higher) = (a.min(b), a.max(b));
    (higher.saturating_mul(higher + 1) / 2).saturating_add(lower)
}

/// The rectangle in which the centre of the smallest ball can be now, if the box has four sides.
fn room_for_centres(world: &World) -> Option<Region> {
    let whole = closed_box(world)?;
    let [low, high] = whole.inset(world.iter_balls().map(|ball| ball.radius).reduce(f64::min).unwrap_or(0.0));
    Some(Region { low, high, ..whole })
}

/// Returns `reach`, or else the usual one, or why it cannot be. It can be at most `farthest`.
pub fn choose_reach(world: &World, reach: Option<f64>, farthest: f64) -> Result<f64, String> {
    if reach.is_none() && world.ball_count() < 2 {
        return Err("it takes two balls; if they are still to come, give it a reach".to_owned());
    }
    let reach = reach.unwrap_or((2.0 * USUAL_REACH * mean(world, |ball| ball.radius)).min(farthest));
    let farthest = farthest.min(LARGEST_REACH);
    if reach > 0.0 && reach <= farthest {
        Ok(reach)
    } else {
        Err(format!("it cannot reach {reach} m in this box; choose up to {farthest} m"))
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
        let of_species = self.by_species.iter().map(|pair| Column::Number(&pair.heading));
        [Column::Number("r"), Column::Count("count"), Column::Number("g")]
            .into_iter()
            .chain(of_species)
            .collect()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        let mut rows: Vec<_> = self.bins().iter().map(Bin::cells).collect();
        for SpeciesPair { tally, .. } in &self.by_species {
            let has_pairs = tally.has_pairs();
            for (row, bin) in rows.iter_mut().zip(self.bins_of(tally)) {
                row.push(number(has_pairs.then_some(bin.value)));
            }
        }
        rows
    }
}
