//! A measure that is chosen by name and keeps its whole table, for the Python and JavaScript packages.

use super::hexatic::Hexatic;
use super::hexatic_correlation::HexaticCorrelation;
use super::packing::PackingSeries;
use super::pair_correlation::PairCorrelation;
use super::profile::{Axis, Profile};
use super::sampling::Measure;
use super::speeds::SpeedHistogram;
use super::structure_factor::StructureFactor;
use super::table::{Cell, Column};
use super::thermo::Thermo;
use super::time_correlation::TimeCorrelation;
use crate::error::Error;
use crate::world::World;

const USUAL_BINS: usize = 100;

/// The table that one of `carom run`'s options would write. Unlike a [`Measure`] itself, it keeps every row of
/// a series.
pub struct Recording {
    measure: Box<dyn Measure + Send + Sync>,
    series: Vec<Vec<Cell<'static>>>,
}

/// Each of these acts as the option of `carom run` with its name does. A measure ignores those that it does not use.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct MeasureOptions {
    pub bins: Option<usize>,
    pub reach: Option<f64>,
    pub lags: Option<u64>,
    pub gap: Option<f64>,
    pub wavenumber: Option<f64>,
}

impl Recording {
    /// The names that [`Recording::new`] takes. The packages' types list them.
    pub const NAMES: &[&str] = &[
        "thermo",
        "psi6",
        "speeds",
        "rdf",
        "pair-correlation",
        "msd",
        "vacf",
        "profile-x",
        "profile-y",
        "packing",
        "g6",
        "structure-factor",
    ];

    /// Creates the measure for the `carom run` option `name`, such as `thermo` or `msd`. `bins`, `reach` and `lags` act
    /// as the options of those names do. A measure ignores the ones that it does not use.
    pub fn new(
        name: &str,
        world: &World,
        bins: Option<usize>,
        reach: Option<f64>,
        lags: Option<u64>,
    ) -> Result<Self, Error> {
        Self::with_options(name, world, MeasureOptions { bins, reach, lags, ..MeasureOptions::default() })
    }

    /// Like [`Recording::new`], with all the options.
    pub fn with_options(name: &str, world: &World, options: MeasureOptions) -> Result<Self, Error> {
        let MeasureOptions { bins, reach, lags, gap, wavenumber } = options;
        let (bins, lags) = (bins.unwrap_or(USUAL_BINS), lags.unwrap_or(TimeCorrelation::USUAL_LAGS));
        let measure: Box<dyn Measure + Send + Sync> = match name {
            "thermo" => Box::new(Thermo::new(world)),
            "psi6" => Box::new(Hexatic::new(world)?),
            "speeds" => Box::new(SpeedHistogram::new(world, bins)?),
            "rdf" | "pair-correlation" => Box::new(PairCorrelation::new(world, bins, reach)?),
            "msd" => Box::new(TimeCorrelation::of_displacement(world, lags)?),
            "vacf" => Box::new(TimeCorrelation::of_velocity(world, lags)?),
            "profile-x" => Box::new(Profile::new(world, Axis::X, bins)?),
            "profile-y" => Box::new(Profile::new(world, Axis::Y, bins)?),
            "packing" => Box::new(PackingSeries::new(gap)?),
            "g6" => Box::new(HexaticCorrelation::new(world, bins, reach)?),
            "structure-factor" => Box::new(StructureFactor::new(world, bins, wavenumber)?),
            _ => {
                let names = Self::NAMES.join(", ");
                return Err(Error::bad_input(format!("there is no measure {name:?}; use one of {names}")));
            }
        };
        Ok(Self { measure, series: Vec::new() })
    }
}

impl Measure for Recording {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        self.measure.sample(world)?;
        if self.measure.is_series() {
            self.series.extend(self.measure.rows());
        }
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        self.measure.columns()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        if self.measure.is_series() { self.series.clone() } else { self.measure.rows() }
    }
}
