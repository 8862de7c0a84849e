//! Measures the distribution of speeds, and compares it with Maxwell's.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::histogram::{Bin, normalised};
use super::instant::temperature;
use super::sampling::{Measure, empty_bins, number, species_headings};
use super::table::Column::{Count, Number};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::world::World;

/// The distribution of the balls' speeds, over any number of samples of one world.
///
/// The bins start at 0 and widen to hold the fastest ball. Their width is a power of two, so the
/// histograms of different runs can be laid over each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpeedHistogram {
    counts: Vec<u64>,
    width: f64,
    samples: u64,
    temperature_sum: f64,
    /// Each mass, and the share of the balls that have it, in the latest sample that had balls.
    masses: Vec<(f64, f64)>,
    species_headings: Vec<String>,
    species_counts: Vec<Vec<u64>>,
}

impl SpeedHistogram {
    /// An empty histogram for `world`.
    pub fn new(world: &World, bins: usize) -> Result<Self, Error> {
        let (counts, species_headings) = (empty_bins(bins)?, species_headings(world, "density"));
        let species_counts = vec![counts.clone(); species_headings.len()];
        Ok(Self {
            counts,
            width: 0.0,
            samples: 0,
            temperature_sum: 0.0,
            masses: mass_shares(world),
            species_headings,
            species_counts,
        })
    }

    /// Adds every ball's current speed to the histogram.
    pub fn add(&mut self, world: &World) {
        if world.ball_count() == 0 {
            return;
        }
        self.masses = mass_shares(world);
        self.samples += 1;
        self.temperature_sum += temperature(world);
        for (ball, speed) in
            world.iter_balls().map(|ball| DVec2::from(ball.peculiar_velocity()).length()).enumerate()
        {
            if self.width == 0.0 && speed > 0.0 {
                self.width = libm::ldexp(1.0, libm::ilogb(speed / self.counts.len() as f64));
            }
            while speed > 0.0 && (speed / self.width) as usize >= self.counts.len() {
                self.widen();
            }
            let bin = (speed / self.width) as usize;
            self.counts[bin] += 1;
            if let Some(counts) = world.species(ball).and_then(|species| self.species_counts.get_mut(species))
            {
                counts[bin] += 1;
            }
        }
    }

    fn widen(&mut self) {
        self.width *= 2.0;
        for counts in self.species_counts.iter_mut().chain([&mut self.counts]) {
            for bin in 1..counts.len() {
                counts[bin / 2] += std::mem::take(&mut counts[bin]);
            }
        }
    }

    /// The bins, with speeds in m/s. A bin's value is a probability density, in s/m.
    pub fn bins(&self) -> Vec<Bin> {
        self.densities(&self.counts)
    }

    fn densities(&self, counts: &[u64]) -> Vec<Bin> {
        let total = counts.iter().sum::<u64>() as f64;
        normalised(counts, if self.width == 0.0 { 1.0 } else { self.width }, |from, to| total * (to - from))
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

fn mass_shares(world: &World) -> Vec<(f64, f64)> {
    let mut masses: Vec<f64> = world.iter_balls().map(|ball| ball.mass).collect();
    masses.sort_unstable_by(f64::total_cmp);
    let share = |equal: &[f64]| (equal[0], equal.len() as f64 / masses.len() as f64);
    masses.chunk_by(|a, b| a == b).map(share).collect()
}

impl Measure for SpeedHistogram {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        self.add(world);
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let common = [Number("speed"), Count("count"), Number("density"), Number("maxwell")];
        common.into_iter().chain(self.species_headings.iter().map(|heading| Number(heading))).collect()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        let with_maxwell = |bin: &Bin| [bin.cells(), vec![number(self.maxwell(bin))]].concat();
        let mut rows: Vec<_> = self.bins().iter().map(with_maxwell).collect();
        for counts in &self.species_counts {
            rows.iter_mut().zip(self.densities(counts)).for_each(|(row, bin)| row.push(number(bin.value)));
        }
        rows
    }
}
