//! Where the energy goes: what impacts, friction and resistance take, from their impulses.
//!
//! An impulse J that changes a rate from u to u′ does the work J (u + u′)/2. For several at once, the sum of that is
//! exactly the change of kinetic energy, less the work of any side that is driven.

use std::ops::{Add, AddAssign, Mul};

use serde::Serialize;

use super::contact::{Contact, Load};
use super::contact_set::ContactSet;
use super::twist::Twist;

/// The energy that has gone into heat, in joules, by its cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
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

impl Add for Dissipated {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_parts(std::array::from_fn(|part| self.parts()[part] + other.parts()[part]))
    }
}

impl AddAssign for Dissipated {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Dissipated {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::from_parts(self.parts().map(|part| part * factor))
    }
}

impl ContactSet {
    /// What `impulse` takes at `contact`, where the bodies have these `mean` velocities while it acts.
    pub fn taken_by(&self, contact: &Contact, impulse: Load, mean: &[Twist]) -> Dissipated {
        let mut resistance = -impulse.resistance * contact.normal.perp_dot(contact.relative(mean));
        if impulse.rolling != 0.0
            && let Some(row) = self.rolling_row(0, contact)
        {
            resistance += impulse.rolling * row.shortfall(mean);
        }
        Dissipated {
            impacts: -impulse.normal * contact.normal_speed(mean),
            friction: -impulse.friction * contact.slip(mean),
            resistance,
        }
    }

    /// The means of its velocities and those that it had `before`.
    pub fn mean_velocities(&self, before: &[Twist]) -> Vec<Twist> {
        before.iter().zip(&self.velocities).map(|(&before, &after)| (before + after) * 0.5).collect()
    }
}
