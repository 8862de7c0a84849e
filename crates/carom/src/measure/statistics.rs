//! What statistical physics measures of a world. Each takes time linear in the number of balls.
//!
//! ```
//! use carom::statistics::{PairCorrelation, temperature};
//!
//! let mut world = carom::World::new(&carom::Scene::built_in("gas").expect("it ships with Carom"))?;
//! let mut correlation = PairCorrelation::new(&world, 50, None)?;
//! for second in 5..10 {
//!     world.advance_to(second.into())?;
//!     correlation.add(&world);
//! }
//! assert_eq!(correlation.bins()[0].value, 0.0, "hard discs never come that close");
//! assert!((temperature(&world) - 0.25).abs() < 0.03);
//! # Ok::<(), carom::Error>(())
//! ```

use std::f64::consts::PI;

use glam::{BVec2, DVec2};

use crate::error::Error;
use crate::geometry::region::Region;
use crate::model::state::BallState;
use crate::world::World;

const MOST_BINS: usize = 100_000;
/// How far g(r) reaches unless told, in mean diameters.
const USUAL_REACH: f64 = 5.0;

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// Its lower edge, which belongs to it.
    pub from: f64,
    /// Its upper edge.
    pub to: f64,
    /// How many fell in it, over all samples.
    pub count: u64,
    /// The count, normalised.
    pub value: f64,
}

/// kT in joules: the mean kinetic energy of a ball's flight, which has two degrees of freedom.
pub fn temperature(world: &World) -> f64 {
    mean(world, |ball| 0.5 * ball.mass * DVec2::from(ball.velocity).length_squared())
}

/// The share of the box that the balls cover, if it has four sides.
pub fn area_fraction(world: &World) -> Option<f64> {
    let area = mean(world, |ball| PI * ball.radius * ball.radius) * world.ball_count() as f64;
    Some(area / closed_box(world)?.extent().element_product())
}

/// Z = `pressure` × area / (N kT), which is 1 for an ideal gas. `None` in an open box, or at kT = 0.
pub fn compressibility(world: &World, pressure: f64) -> Option<f64> {
    let area = closed_box(world)?.extent().element_product();
    Some(pressure * area / (world.ball_count() as f64 * temperature(world))).filter(|z| z.is_finite())
}

fn mean(world: &World, quantity: impl Fn(BallState) -> f64) -> f64 {
    world.iter_balls().map(quantity).fold(0.0, |sum, value| sum + value) / world.ball_count().max(1) as f64
}

fn closed_box(world: &World) -> Option<Region> {
    let sides = world.scene().sides;
    let [low, high] = sides.corners();
    (high - low).is_finite().then_some(Region { low, high, wraps: BVec2::splat(sides.periodic) })
}

fn empty_counts(bins: usize) -> Result<Vec<u64>, Error> {
    if (1..=MOST_BINS).contains(&bins) {
        Ok(vec![0; bins])
    } else {
        Err(Error::bad_input(format!("cannot count in {bins} bins; choose from 1 to {MOST_BINS}")))
    }
}

/// Each bin's count over what `expected` gives for its edges.
fn normalised(counts: &[u64], width: f64, expected: impl Fn(f64, f64) -> f64) -> Vec<Bin> {
    let bin = |(index, &count): (usize, &u64)| {
        let (from, to) = (index as f64 * width, (index + 1) as f64 * width);
        Bin { from, to, count, value: if count == 0 { 0.0 } else { count as f64 / expected(from, to) } }
    };
    counts.iter().enumerate().map(bin).collect()
}

/// The distribution of the balls' speeds, over any number of samples of one world.
///
/// The bins start at 0 and widen to hold the fastest ball. Their width is a power of two, so the
/// histograms of different runs can be laid over each other.
#[derive(Clone, Debug)]
pub struct SpeedHistogram {
    counts: Vec<u64>,
    width: f64,
    samples: u64,
    temperature_sum: f64,
    /// Each mass, and the share of the balls that have it.
    masses: Vec<(f64, f64)>,
}

impl SpeedHistogram {
    /// An empty histogram for `world`.
    pub fn new(world: &World, bins: usize) -> Result<Self, Error> {
        let mut masses: Vec<f64> = world.iter_balls().map(|ball| ball.mass).collect();
        masses.sort_unstable_by(f64::total_cmp);
        let share = |equal: &[f64]| (equal[0], equal.len() as f64 / masses.len() as f64);
        let masses = masses.chunk_by(|a, b| a == b).map(share).collect();
        Ok(Self { counts: empty_counts(bins)?, width: 0.0, samples: 0, temperature_sum: 0.0, masses })
    }

    /// Counts every ball as it is now.
    pub fn add(&mut self, world: &World) {
        self.samples += 1;
        self.temperature_sum += temperature(world);
        for speed in world.iter_balls().map(|ball| DVec2::from(ball.velocity).length()) {
            if self.width == 0.0 && speed > 0.0 {
                self.width = libm::ldexp(1.0, libm::ilogb(speed / self.counts.len() as f64));
            }
            while speed > 0.0 && (speed / self.width) as usize >= self.counts.len() {
                self.widen();
            }
            self.counts[(speed / self.width) as usize] += 1;
        }
    }

    fn widen(&mut self) {
        self.width *= 2.0;
        for bin in 1..self.counts.len() {
            self.counts[bin / 2] += std::mem::take(&mut self.counts[bin]);
        }
    }

    /// Speeds in m/s. A value is a probability density, in s/m.
    pub fn bins(&self) -> Vec<Bin> {
        let total = self.counts.iter().sum::<u64>() as f64;
        normalised(&self.counts, if self.width == 0.0 { 1.0 } else { self.width }, |from, to| {
            total * (to - from)
        })
    }

    /// The value that Maxwell's distribution gives `bin` at the samples' mean temperature. In two
    /// dimensions a ball is faster than v with the probability exp(−m v² / 2kT).
    pub fn maxwell(&self, bin: &Bin) -> f64 {
        let temperature = (self.temperature_sum / self.samples as f64).max(f64::MIN_POSITIVE);
        let faster = |mass: f64, speed: f64| libm::exp(-0.5 * mass * speed * speed / temperature);
        let between = |&(mass, share): &(f64, f64)| share * (faster(mass, bin.from) - faster(mass, bin.to));
        self.masses.iter().map(between).fold(0.0, |sum, share| sum + share) / (bin.to - bin.from)
    }
}

/// g(r): how much more often two centres lie a distance r apart than they would if placed at random,
/// over any number of samples of one world.
#[derive(Clone, Debug)]
pub struct PairCorrelation {
    counts: Vec<u64>,
    reach: f64,
    /// Where a centre can be.
    region: Region,
    /// How many pairs the samples had, near or far.
    pairs: f64,
}

impl PairCorrelation {
    /// An empty histogram for `world`, out to `reach` metres or else to five mean diameters. The box
    /// needs all four sides, and `reach` can be at most half its width and height.
    pub fn new(world: &World, bins: usize, reach: Option<f64>) -> Result<Self, Error> {
        let cannot = |cause: &str| Error::bad_input(format!("cannot measure the pair correlation: {cause}"));
        let whole = closed_box(world).ok_or_else(|| cannot("give the box all four sides"))?;
        let [low, high] =
            whole.inset(world.iter_balls().map(|ball| ball.radius).fold(f64::INFINITY, f64::min));
        let farthest = (0.5 * whole.extent()).min(high - low).min_element();
        if world.ball_count() < 2 || farthest <= 0.0 {
            return Err(cannot("it takes two balls, with room to move along both axes"));
        }
        let reach = reach.unwrap_or((2.0 * USUAL_REACH * mean(world, |ball| ball.radius)).min(farthest));
        if !(reach > 0.0 && reach <= farthest) {
            return Err(cannot(&format!("it cannot reach {reach} m in this box; choose up to {farthest} m")));
        }
        Ok(Self { counts: empty_counts(bins)?, reach, region: Region { low, high, ..whole }, pairs: 0.0 })
    }

    /// Counts every pair as it is now.
    pub fn add(&mut self, world: &World) {
        let centres: Vec<DVec2> =
            world.iter_balls().map(|ball| self.region.confine(ball.position.into(), 0.0)).collect();
        let (last, per_metre) = (self.counts.len() - 1, self.counts.len() as f64 / self.reach);
        self.region.visit_pairs(&centres, self.reach, |_, _, distance| {
            self.counts[((distance * per_metre) as usize).min(last)] += 1;
        });
        self.pairs += 0.5 * centres.len() as f64 * (centres.len() as f64 - 1.0);
    }

    /// Distances in metres. A value is g(r).
    pub fn bins(&self) -> Vec<Bin> {
        let width = self.reach / self.counts.len() as f64;
        normalised(&self.counts, width, |from, to| self.pairs * (self.chance(to) - self.chance(from)))
    }

    /// The chance that two random centres lie within `r` of each other. Between walls a × b apart, part
    /// of the circle falls outside, which leaves (π a b r² − 4/3 (a + b) r³ + r⁴/2) / (a b)².
    fn chance(&self, r: f64) -> f64 {
        let DVec2 { x, y } = r / self.region.extent();
        x * y * if self.region.wraps.all() { PI } else { PI - 4.0 / 3.0 * (x + y) + 0.5 * x * y }
    }
}
