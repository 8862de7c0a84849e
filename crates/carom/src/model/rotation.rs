use serde::{Deserialize, Serialize};

use crate::geometry::Time;

/// The moment of inertia of a solid sphere, divided by m R².
pub const SOLID_SPHERE: f64 = 0.4;
/// The `inertia` that marks a block. A block has no spin, and so no energy or momentum of spin.
pub const NEVER_TURNS: f64 = 0.0;

/// How a ball turns. A rotation has its own start time, so an impact without friction need not update it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rotation {
    /// The moment of inertia divided by m R².
    pub inertia: f64,
    pub start: Time,
    pub angle: f64,
    pub spin: f64,
    /// The angular acceleration.
    pub rate: f64,
}

impl Rotation {
    /// A solid sphere that has never turned.
    pub const NONE: Self =
        Self { inertia: SOLID_SPHERE, start: Time::ZERO, angle: 0.0, spin: 0.0, rate: 0.0 };

    /// Returns the same rotation, with its start time, angle and spin advanced to `now`.
    pub fn at(self, now: Time) -> Self {
        let t = now.since(self.start);
        let (angle, spin) = (self.angle + (self.spin + 0.5 * self.rate * t) * t, self.spin + self.rate * t);
        Self { start: now, angle, spin, ..self }
    }

    pub fn can_turn(&self) -> bool {
        self.inertia != NEVER_TURNS
    }

    pub fn is_none(&self) -> bool {
        Self { start: Time::ZERO, ..*self } == Self::NONE
    }

    pub fn is_still(&self) -> bool {
        self.spin == 0.0 && self.rate == 0.0
    }
}
