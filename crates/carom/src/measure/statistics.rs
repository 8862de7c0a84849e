//! Quantities of statistical physics. A world can be measured at an instant, as exact time [`Averages`], or with a
//! [`Measure`] over many samples.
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

pub use super::averages::{Averages, Moment, compressibility};
pub use super::hexatic::{Hexatic, hexatic_order};
pub use super::hexatic_correlation::HexaticCorrelation;
pub use super::histogram::Bin;
pub use super::instant::{
    area_fraction, lost_energy, species_temperatures, temperature, unwrapped_positions,
};
pub use super::packing::{Packing, PackingSeries};
pub use super::pair_correlation::PairCorrelation;
pub use super::profile::{Axis, Profile};
pub use super::recording::{MeasureOptions, Recording};
pub use super::sampling::Measure;
pub use super::speeds::SpeedHistogram;
pub use super::stress::ball_stresses;
pub use super::structure_factor::StructureFactor;
pub use super::thermo::{Estimate, Thermo};
pub use super::time_correlation::TimeCorrelation;
#[doc(hidden)]
pub use crate::world::require_gap;
