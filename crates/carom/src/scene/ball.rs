use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::looks::Look;
use crate::model::SOLID_SPHERE;

/// One ball, as it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position and a radius")]
#[non_exhaustive]
pub struct Ball {
    /// Its name. A ball without one goes by its index.
    pub name: Option<String>,
    /// The group that results count it in. The default is "balls".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub species: Option<String>,
    /// Its centre.
    pub position: [f64; 2],
    /// Its velocity.
    #[serde(default)]
    pub velocity: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// Its mass.
    #[serde(default = "one")]
    #[default(one())]
    pub mass: f64,
    /// A constant force on it in newtons, through its centre.
    #[serde(default, skip_serializing_if = "super::fill::is_default")]
    pub force: [f64; 2],
    /// Its own linear drag, in N s/m. The default is the scene's `drag`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drag: Option<f64>,
    /// Its own quadratic drag, in kg/m. The default is the scene's `quadratic_drag`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quadratic_drag: Option<f64>,
    /// A CSS colour.
    pub color: Option<String>,
    /// What it is drawn as.
    #[serde(default, skip_serializing_if = "super::fill::is_default")]
    pub look: Look,
    /// Whether a reader strikes it with a cue, in place of dragging it.
    #[serde(default, skip_serializing_if = "super::fill::is_default")]
    pub cue: bool,
    /// Whether it starts in the hand.
    #[serde(default)]
    pub held: bool,
    /// Whether the hand may take it.
    #[serde(default = "yes")]
    #[default(yes())]
    pub grabbable: bool,
    /// Its own restitution. A contact takes the smaller of those that its bodies state.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction. A contact takes the smaller of those that its bodies state.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance. A contact takes the smaller of those that its bodies state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether it is welded to the balls that it meets. The default is the scene's `sticky`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sticky: Option<bool>,
    /// Its turning rate in rad/s, anticlockwise.
    #[serde(default)]
    pub spin: f64,
    /// Its moment of inertia over m R²: 0.4 for a solid sphere, 0.5 for a disc, 1 for a hoop.
    #[serde(default = "solid_sphere")]
    #[default(solid_sphere())]
    pub inertia: f64,
    /// Whether it can spin. With `false` it is a block, which friction holds or slows, and which never rolls.
    #[serde(default = "yes", skip_serializing_if = "super::obstacles::is_true")]
    #[default(yes())]
    pub turns: bool,
}

impl Ball {
    /// A free ball of 1 kg, at rest.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, ..Self::default() }
    }

    pub(crate) fn stated_values(&self) -> [Option<f64>; 3] {
        [self.restitution, self.friction, self.rolling_resistance]
    }
}

pub fn one() -> f64 {
    1.0
}

pub fn solid_sphere() -> f64 {
    SOLID_SPHERE
}

pub fn yes() -> bool {
    true
}
