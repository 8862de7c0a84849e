use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::space::Space;
use crate::model::body::{Body, Other};
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::Scale;

/// How an impact spreads through balls that touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ImpactLaw {
    /// The blow travels from contact to contact, as in a Newton's cradle.
    Wave,
    /// The whole set compresses and rebounds together.
    Shared,
}

/// The constants of a running world.
#[derive(Clone, Debug)]
pub struct Rules {
    pub gravity: DVec2,
    pub rest_speed: f64,
    pub law: ImpactLaw,
    pub floor_resistance: f64,
    pub table_resistance: f64,
    pub crowd_overlap: f64,
    pub surfaces: Arc<Surfaces>,
    pub floor: Option<f64>,
    pub space: Space,
    pub scale: Scale,
}

impl Rules {
    #[inline(always)]
    pub fn body(&self, other: Other) -> Body {
        match other {
            Other::Ball(ball) => Body::Ball(ball),
            Other::Surface(surface) => self.surfaces[surface].body,
        }
    }

    /// The acceleration of a ball that touches nothing.
    pub fn free_acceleration(&self, velocity: DVec2) -> DVec2 {
        let is_slowed = self.table_resistance > 0.0;
        if is_slowed { velocity.normalize_or_zero() * -self.table_resistance } else { self.gravity }
    }

    /// The size of that acceleration, for a moving ball.
    pub fn pull(&self) -> f64 {
        self.gravity.length() + self.table_resistance
    }

    /// Kinetic plus potential energy of one kilogram, measured from where the ball would touch the floor.
    pub fn energy_per_mass(&self, position: DVec2, velocity: DVec2, radius: f64) -> f64 {
        let lowest = self.floor.map_or(0.0, |floor| floor + radius);
        0.5 * velocity.length_squared() - self.gravity.dot(position - DVec2::new(0.0, lowest))
    }
}
