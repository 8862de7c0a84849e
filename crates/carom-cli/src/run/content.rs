//! What an output file holds.

use carom::statistics::{
    Hexatic, HexaticCorrelation, Measure, PackingSeries, PairCorrelation, Profile, SpeedHistogram,
    StructureFactor, Thermo, TimeCorrelation,
};
use carom::table::{BALL_COLUMNS, CONTACT_COLUMNS, Column, IMPACT_COLUMNS, PASSAGE_COLUMNS};
use serde::{Deserialize, Serialize};

use super::events::EventCount;
use crate::table;

/// The kind of an output file, with the data that it has accumulated so far. Snapshots store this.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Events(EventCount),
    Trajectory,
    Thermo(Box<Thermo>),
    Hexatic(Hexatic),
    Speeds(SpeedHistogram),
    PairCorrelation(PairCorrelation),
    TimeCorrelation(TimeCorrelation),
    Profile(Profile),
    Contacts { gap: Option<f64> },
    Packing(PackingSeries),
    HexaticCorrelation(HexaticCorrelation),
    StructureFactor(StructureFactor),
    Passages,
}

impl Content {
    pub fn formats(&self) -> &'static [&'static str] {
        match self {
            Self::Events(_) | Self::Passages => &["jsonl", "csv", "parquet"],
            Self::Trajectory => &["csv", "parquet", "xyz", "extxyz", "dump", "lammpstrj", "gsd"],
            _ => &table::FORMATS,
        }
    }

    pub fn measure(&self) -> Option<&dyn Measure> {
        Some(match self {
            Self::Events(_) | Self::Passages | Self::Trajectory | Self::Contacts { .. } => return None,
            Self::Thermo(measure) => &**measure,
            Self::Hexatic(measure) => measure,
            Self::Speeds(measure) => measure,
            Self::PairCorrelation(measure) => measure,
            Self::TimeCorrelation(measure) => measure,
            Self::Profile(measure) => measure,
            Self::Packing(measure) => measure,
            Self::HexaticCorrelation(measure) => measure,
            Self::StructureFactor(measure) => measure,
        })
    }

    pub fn measure_mut(&mut self) -> Option<&mut dyn Measure> {
        Some(match self {
            Self::Events(_) | Self::Passages | Self::Trajectory | Self::Contacts { .. } => return None,
            Self::Thermo(measure) => &mut **measure,
            Self::Hexatic(measure) => measure,
            Self::Speeds(measure) => measure,
            Self::PairCorrelation(measure) => measure,
            Self::TimeCorrelation(measure) => measure,
            Self::Profile(measure) => measure,
            Self::Packing(measure) => measure,
            Self::HexaticCorrelation(measure) => measure,
            Self::StructureFactor(measure) => measure,
        })
    }

    pub fn columns(&self) -> Vec<Column<'_>> {
        let fixed = match self {
            Self::Events(_) => IMPACT_COLUMNS,
            Self::Passages => PASSAGE_COLUMNS,
            Self::Contacts { .. } => CONTACT_COLUMNS,
            _ => BALL_COLUMNS,
        };
        self.measure().map_or_else(|| fixed.into(), Measure::columns)
    }

    pub fn is_sampled(&self) -> bool {
        !matches!(self, Self::Events(_) | Self::Passages)
    }

    /// Whether the file gains rows during the run. Otherwise it summarises the run, and is rewritten at each save.
    pub fn is_series(&self) -> bool {
        self.measure().is_none_or(Measure::is_series)
    }

    /// Whether a sample searches for neighbours or sums waves, which can take far longer than reading the balls.
    pub fn is_slow(&self) -> bool {
        matches!(
            self,
            Self::Hexatic(_)
                | Self::PairCorrelation(_)
                | Self::Packing(_)
                | Self::HexaticCorrelation(_)
                | Self::StructureFactor(_)
        )
    }
}
