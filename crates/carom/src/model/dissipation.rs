//! Where the energy goes: what impacts, friction and resistance take, from their impulses.
//!
//! An impulse J that changes a rate from u to u′ does the work J (u + u′)/2. For several at once, the sum of that is
//! exactly the change of kinetic energy, less the work of any side that is driven.

use derive_more::{Add, AddAssign, Mul};
use serde::Serialize;

/// The energy that has gone into heat, in joules, by its cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Add, AddAssign, Mul)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dissipated {
    /// Taken along the normal in impacts, in jerks of strings and rods, and in sticking.
    pub impacts: f64,
    /// Taken by friction, in impacts and in sliding.
    pub friction: f64,
    /// Taken by floor, table, rolling and spin resistance.
    pub resistance: f64,
}

impl Dissipated {
    /// The sum of the three.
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
