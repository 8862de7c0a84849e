//! Mean squared displacement and velocity autocorrelation, by a multiple-τ scheme without smoothing.
//!
//! Every lag up to 16 samples is measured, with every sample as a time origin. Each further doubling of the lag adds 8
//! lags, and uses half as many origins. So only a few dozen samples are kept, and each value is exact for its lag.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::instant::unwrapped_positions;
use super::sampling::{Measure, number, species_headings};
use super::table::Column::{Count, Number};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::world::World;

/// Every lag up to this many samples is measured. Longer lags are spaced more widely.
const DENSE_LAGS: u64 = 16;
const LONGEST_LAG: u64 = 1 << 30;
/// How far a sample may be from the time at which it is due, as a share of the interval.
const UNEVENNESS: f64 = 1e-4;
/// `diffusion` is reported only if at least this fraction of the velocity autocorrelation is left after one interval.
/// Then the trapezoid rule integrates an exponential to about 1%.
const RESOLVED_DECAY: f64 = 0.7;
const SAME_BALLS: &str = "it needs the same balls in every sample";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Quantity {
    Displacement,
    Velocity,
}

/// Measures mean squared displacement or velocity autocorrelation, from evenly spaced samples of one world.
///
/// Both tables have a column `diffusion`, which levels off at the diffusion coefficient, in m²/s.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimeCorrelation {
    quantity: Quantity,
    longest_lag: u64,
    species_headings: Vec<String>,
    /// How many balls there are in all, and then in each species.
    populations: Vec<usize>,
    /// The id of the last ball. While it and the number of balls stay the same, so do all the balls.
    #[serde(default)]
    last_id: Option<usize>,
    samples: u64,
    first_time: f64,
    interval: f64,
    /// The samples that will still serve as origins: each one's number, and a vector for each ball.
    origins: Vec<(u64, Vec<[f64; 2]>)>,
    /// For each lag, how many origins it has had, and the sum of the values for each of the `populations`.
    sums: BTreeMap<u64, (u64, Vec<f64>)>,
}

impl TimeCorrelation {
    /// The longest lag that `carom run` measures by default, in samples.
    pub const USUAL_LAGS: u64 = 1024;

    /// `msd`: the mean of |r(t + lag) − r(t)|² along unwrapped paths, for lags of up to `lags` samples.
    /// `diffusion` is a quarter of its slope from the previous lag.
    pub fn of_displacement(world: &World, lags: u64) -> Result<Self, Error> {
        Self::new(Quantity::Displacement, world, lags)
    }

    /// `vacf`: the mean of v(t) · v(t + lag), for lags of up to `lags` samples. `diffusion` is half its
    /// integral (Green–Kubo), and is left out if the samples are too far apart to follow the first decay.
    pub fn of_velocity(world: &World, lags: u64) -> Result<Self, Error> {
        Self::new(Quantity::Velocity, world, lags)
    }

    fn new(quantity: Quantity, world: &World, longest_lag: u64) -> Result<Self, Error> {
        if !(1..=LONGEST_LAG).contains(&longest_lag) {
            return Err(Error::bad_input(format!(
                "cannot correlate over {longest_lag} samples; choose from 1 to {LONGEST_LAG}"
            )));
        }
        let species_headings = species_headings(world, quantity.heading());
        let mut populations = vec![0; 1 + species_headings.len()];
        populations[0] = world.ball_count();
        let species = (0..world.ball_count()).filter_map(|ball| world.species(ball));
        species.filter(|&at| at < species_headings.len()).for_each(|at| populations[1 + at] += 1);
        Ok(Self {
            quantity,
            longest_lag,
            species_headings,
            populations,
            last_id: last_id(world),
            samples: 0,
            first_time: 0.0,
            interval: 0.0,
            origins: Vec::new(),
            sums: BTreeMap::new(),
        })
    }

    /// The most vectors that the measure will store at once, at 16 bytes each: one for each ball and lag.
    pub fn capacity(&self) -> usize {
        let lags = std::iter::successors(Some(0), |lag| Some(lag + stride(lag + 1)));
        (1 + lags.take_while(|&lag| lag <= self.longest_lag).count()) * self.populations[0]
    }

    /// Returns an error if a ball has come or gone, or the sample is not one interval after the last.
    fn check(&self, world: &World) -> Result<(), Error> {
        let (time, count) = (world.time(), world.ball_count());
        let due = self.first_time + self.samples as f64 * self.interval;
        let cause = match self.samples {
            _ if count != self.populations[0] => {
                format!("there are {count} balls, where there were {}; {SAME_BALLS}", self.populations[0])
            }
            _ if self.last_id.is_some() && self.last_id != last_id(world) => {
                format!("balls have come and gone; {SAME_BALLS}")
            }
            1 if time <= self.first_time => "advance the world between samples".to_owned(),
            2.. if (time - due).abs() > UNEVENNESS * self.interval => {
                format!("the samples must be evenly spaced, so the next is due at t = {due} s")
            }
            _ => return Ok(()),
        };
        Err(Error::bad_input(format!("cannot sample `{}` at t = {time} s: {cause}", self.quantity.heading())))
    }
}

impl Quantity {
    fn heading(self) -> &'static str {
        match self {
            Self::Displacement => "msd",
            Self::Velocity => "vacf",
        }
    }
}

fn last_id(world: &World) -> Option<usize> {
    world.id(world.ball_count().checked_sub(1)?)
}

/// The spacing, in samples, of the lags near `lag` and of their origins.
fn stride(lag: u64) -> u64 {
    (lag.next_power_of_two() / DENSE_LAGS).max(1)
}

impl Measure for TimeCorrelation {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        self.check(world)?;
        let now = self.samples;
        self.samples += 1;
        if now == 0 {
            self.first_time = world.time();
        } else {
            self.interval = (world.time() - self.first_time) / now as f64;
        }
        let vectors = match self.quantity {
            Quantity::Displacement => unwrapped_positions(world),
            Quantity::Velocity => world.iter_balls().map(|ball| ball.peculiar_velocity()).collect(),
        };
        self.origins.push((now, vectors));

        let named = if self.species_headings.is_empty() { 0 } else { world.ball_count() };
        let species: Vec<_> = (0..named).map(|ball| world.species(ball)).collect();
        let (_, latest) = &self.origins[self.origins.len() - 1];
        for (origin, earlier) in &self.origins {
            let lag = now - origin;
            if !lag.is_multiple_of(stride(lag)) {
                continue;
            }
            let (count, sums) =
                self.sums.entry(lag).or_insert_with(|| (0, vec![0.0; self.populations.len()]));
            *count += 1;
            let value = |(&a, &b): (&[f64; 2], &[f64; 2])| match self.quantity {
                Quantity::Displacement => DVec2::from(a).distance_squared(b.into()),
                Quantity::Velocity => DVec2::from(a).dot(b.into()),
            };
            let values = || earlier.iter().zip(latest).map(value);
            sums[0] += values().sum::<f64>();
            for (value, species) in values().zip(&species) {
                if let Some(sum) = species.and_then(|species| sums.get_mut(1 + species)) {
                    *sum += value;
                }
            }
        }
        self.origins.retain(|(origin, _)| {
            let next_lag = now + 1 - origin;
            next_lag <= self.longest_lag && origin.is_multiple_of(stride(next_lag))
        });
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let common = [Number("lag"), Count("origins"), Number(self.quantity.heading()), Number("diffusion")];
        common.into_iter().chain(self.species_headings.iter().map(|heading| Number(heading))).collect()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        let mean = |lag: u64, group: usize| {
            self.sums.get(&lag).map_or(f64::NAN, |(count, sums)| {
                sums[group] / (*count as f64 * self.populations[group] as f64)
            })
        };
        let is_resolved = mean(1, 0) >= RESOLVED_DECAY * mean(0, 0);
        let (mut previous, mut integral) = (0, 0.0);
        let row = |(&lag, &(count, _)): (&u64, &(u64, _))| {
            let (before, value) = (mean(previous, 0), mean(lag, 0));
            let step = (lag - std::mem::replace(&mut previous, lag)) as f64 * self.interval;
            integral += 0.5 * (before + value) * step;
            let diffusion = match self.quantity {
                Quantity::Displacement => Some(0.25 * (value - before) / step),
                Quantity::Velocity => is_resolved.then_some(0.5 * integral),
            };
            let seconds = rounded(lag as f64 * self.interval);
            let mut row = vec![number(seconds), Cell::Count(count), number(value), number(diffusion)];
            row.extend((1..self.populations.len()).map(|group| number(mean(lag, group))));
            row
        };
        self.sums.iter().map(row).collect()
    }
}

/// Rounds a time to 12 digits to hide rounding errors, so that 3 × 0.1 s prints as 0.3.
fn rounded(seconds: f64) -> f64 {
    format!("{seconds:.11e}").parse().expect("a printed number reads back")
}
