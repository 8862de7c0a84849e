//! Looks at a running world at regular times, for the files that record it.

use std::path::{Path, PathBuf};

use carom::World;
use carom::statistics::{PairCorrelation, SpeedHistogram};

use crate::failure::{Failure, tell};
use crate::statistics::{Pairs, Speeds, Thermo};
use crate::trajectory;

/// The most sampling intervals from time 0 to the end of a run.
const MOST_SAMPLES: f64 = 1e9;

#[derive(clap::Args)]
#[command(next_help_heading = "Samples")]
#[command(group = clap::ArgGroup::new("sampled").multiple(true))]
pub struct Options {
    /// Write every ball at each sample to a .csv, .parquet or extended .xyz file
    #[arg(long, value_name = "FILE", group = "sampled")]
    trajectory: Option<PathBuf>,
    /// Write temperature, energy, pressure and impact counts at each sample to a .csv or .parquet file
    #[arg(long, value_name = "FILE", group = "sampled")]
    thermo: Option<PathBuf>,
    /// Write the histogram of speeds over all samples, beside Maxwell's, to a .csv or .parquet file
    #[arg(long, value_name = "FILE", group = "sampled")]
    speeds: Option<PathBuf>,
    /// Write g(r) over all samples to a .csv or .parquet file
    #[arg(long, visible_alias = "rdf", value_name = "FILE", group = "sampled")]
    pair_correlation: Option<PathBuf>,
    /// Take a sample at each multiple of DT seconds [default: one sample, at the end]
    #[arg(long, value_name = "DT", requires = "sampled", allow_negative_numbers = true)]
    every: Option<f64>,
    /// Take no sample before T seconds, while the scene settles
    #[arg(long, value_name = "T", requires = "every", allow_negative_numbers = true)]
    from: Option<f64>,
    /// The bins of each histogram
    #[arg(long, value_name = "N", default_value_t = 100, requires = "sampled")]
    bins: usize,
    /// How far g(r) reaches, in metres [default: five mean diameters]
    #[arg(long, value_name = "R", requires = "pair_correlation", allow_negative_numbers = true)]
    reach: Option<f64>,
}

impl Options {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.trajectory, &self.thermo, &self.speeds, &self.pair_correlation]
            .into_iter()
            .filter_map(Option::as_deref)
    }
}

/// A file made from samples.
pub trait Recorder {
    fn sample(&mut self, world: &World) -> Result<(), Failure>;
    fn finish(self: Box<Self>) -> Result<(), Failure>;
}

pub struct Sampler {
    recorders: Vec<Box<dyn Recorder>>,
    /// The interval, and the number of the next sample, counted from time 0.
    schedule: Option<(f64, u64)>,
    is_empty: bool,
}

impl Sampler {
    /// For a run from the world's time until `end`.
    pub fn new(options: &Options, world: &World, end: f64) -> Result<Self, Failure> {
        let schedule =
            options.every.map(|every| schedule(every, options.from, world.time(), end)).transpose()?;
        let refused = |error: carom::Error| Failure::BadInput(error.to_string());
        let mut recorders = Vec::new();
        if let Some(path) = &options.trajectory {
            recorders.push(trajectory::create(path)?);
        }
        if let Some(path) = &options.thermo {
            recorders.push(Box::new(Thermo::create(path)?));
        }
        if let Some(path) = &options.speeds {
            let histogram = SpeedHistogram::new(world, options.bins).map_err(refused)?;
            recorders.push(Box::new(Speeds::create(path, histogram)?));
        }
        if let Some(path) = &options.pair_correlation {
            let correlation = PairCorrelation::new(world, options.bins, options.reach).map_err(refused)?;
            recorders.push(Box::new(Pairs::create(path, correlation)?));
        }
        Ok(Self { recorders, schedule, is_empty: true })
    }

    /// When the next sample is due.
    pub fn due(&self) -> f64 {
        self.schedule.map_or(f64::INFINITY, |(every, number)| moment(every, number))
    }

    pub fn sample(&mut self, world: &World) -> Result<(), Failure> {
        self.schedule = self.schedule.map(|(every, number)| (every, number + 1));
        self.is_empty = false;
        self.recorders.iter_mut().try_for_each(|recorder| recorder.sample(world))
    }

    pub fn finish(mut self, world: &World) -> Result<(), Failure> {
        if self.is_empty {
            if self.schedule.is_some() {
                tell("warning: the run ended before its first sample, so its last state is the only one");
            }
            self.sample(world)?;
        }
        self.recorders.into_iter().try_for_each(Recorder::finish)
    }
}

fn schedule(every: f64, from: Option<f64>, start: f64, end: f64) -> Result<(f64, u64), Failure> {
    let refuse = |message: String| Err(Failure::BadInput(message));
    if !(every > 0.0 && every.is_finite()) {
        return refuse(format!("--every {every:?}: the interval must be a positive number of seconds"));
    } else if end / every > MOST_SAMPLES {
        return refuse(format!(
            "--every {every:?}: that is over {MOST_SAMPLES:e} samples; choose a longer interval"
        ));
    } else if let Some(from) = from.filter(|from| !(0.0..=end).contains(from)) {
        return refuse(format!("--from {from:?}: choose a time from 0 to the end of the run, at {end} s"));
    }
    let first = start.max(from.unwrap_or(0.0));
    let below = (first / every) as u64;
    Ok((every, if moment(every, below) < first { below + 1 } else { below }))
}

/// Rounded to 15 digits, so that the third tenth of a second is 0.3 and not a hair after it.
fn moment(every: f64, number: u64) -> f64 {
    format!("{:.14e}", every * number as f64).parse().expect("a printed number reads back")
}
