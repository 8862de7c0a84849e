//! The energy that impacts, friction and resistance dissipate, computed from their impulses.
//!
//! An impulse J that changes a relative speed from u to u′ does the work J (u + u′)/2. For simultaneous impulses, the
//! sum of these works is exactly the change of kinetic energy, minus the work of any driven side.

use derive_more::{Add, AddAssign, Mul};
use serde::Serialize;

/// The energy that has gone into heat, in joules, by its cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Add, AddAssign, Mul)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dissipated {
    /// The energy lost along the normal: in impacts, in jerks of strings and rods, and when balls stick together.
    pub impacts: f64,
    /// The energy lost to friction, in impacts and in sliding.
    pub friction: f64,
    /// The energy lost to floor, table, rolling and spin resistance, to drag and to dampers.
    pub resistance: f64,
}

impl Dissipated {
    /// The sum of the losses to impacts, friction and resistance.
    pub fn total(self) -> f64 {
        self.impacts + self.friction + self.resistance
    }

    pub(crate) fn parts(self) -> [f64; 4] {
        [self.impacts, self.friction, self.resistance, 0.0]
    }

    pub(crate) fn from_parts([impacts, friction, resistance, _]: [f64; 4]) -> Self {
        Self { impacts, friction, resistance }
    }
}
