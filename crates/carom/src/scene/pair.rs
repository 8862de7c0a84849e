//! `[[pair]]`: the material of the contacts between a species and another, a side or an obstacle.

use serde::{Deserialize, Serialize};

use super::ball::yes;
use super::obstacles::is_true;

/// Values for the contacts between two kinds of body. They come before those of the bodies and of the scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `between` and a value such as restitution")]
#[non_exhaustive]
pub struct Pair {
    /// A species, and then a species, a side such as "floor", or an obstacle such as "rail 0".
    pub between: [String; 2],
    /// The restitution of their contacts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f64>,
    /// The coefficient of friction of their contacts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// The coefficient of rolling resistance of their contacts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// With an obstacle, false lets the species pass through it.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub solid: bool,
}

impl Pair {
    /// Creates a pair that overrides no value yet.
    pub fn new(species: impl Into<String>, other: impl Into<String>) -> Self {
        let between = [species.into(), other.into()];
        Self { between, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }

    pub(super) fn values(&self) -> [Option<f64>; 3] {
        [self.restitution, self.friction, self.rolling_resistance]
    }
}
