use serde::{Deserialize, Serialize};

use super::ball::yes;
use super::definition::Scene;
use super::keys::{Key, Kind, MATERIALS, Part};
use crate::model::body::Body;

/// A fixed disc.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position and a radius")]
#[non_exhaustive]
pub struct Peg {
    /// Its centre.
    pub position: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// Its own restitution.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether balls meet it. A change can open and close it, as a door.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub solid: bool,
}

/// A fixed, two-sided polyline without thickness.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a list of points")]
#[non_exhaustive]
pub struct Rail {
    /// The points that it runs through: two or more.
    pub points: Vec<[f64; 2]>,
    /// Its own restitution.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether balls meet it. A change can open and close it, as a door.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub solid: bool,
}

/// A fixed circle without thickness. Balls inside it stay inside, and others bounce off it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position and a radius")]
#[non_exhaustive]
pub struct Ring {
    /// Its centre.
    pub position: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// Its own restitution.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether balls meet it. A change can open and close it, as a door.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub solid: bool,
}

/// Part of a ring, with ends like a rail's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position, a radius and degrees")]
#[non_exhaustive]
pub struct Arc {
    /// Its centre.
    pub position: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// From where to where it goes, anticlockwise: 0 is to the right of its centre, and 90 above it.
    pub degrees: [f64; 2],
    /// Its own restitution.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction.
    pub friction: Option<f64>,
    /// Its own coefficient of rolling resistance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether balls meet it. A change can open and close it, as a door.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    pub solid: bool,
}

impl Arc {
    /// A solid obstacle that states no material of its own.
    pub fn new(position: [f64; 2], radius: f64, degrees: [f64; 2]) -> Self {
        Self {
            position,
            radius,
            degrees,
            restitution: None,
            friction: None,
            rolling_resistance: None,
            solid: true,
        }
    }

    /// The degrees that it spans. From 270 to 90 they are 180.
    pub fn span(&self) -> f64 {
        let [from, to] = self.degrees;
        if to < from { (to - from).rem_euclid(360.0) } else { to - from }
    }
}

pub(super) fn is_true(flag: &bool) -> bool {
    *flag
}

impl Scene {
    /// The rails, the arcs, the pegs and then the rings.
    #[doc(hidden)]
    pub fn obstacles(&self) -> impl Iterator<Item = Body> {
        Kind::OBSTACLES.into_iter().flat_map(|kind| kind.parts(self)).filter_map(Part::body)
    }

    /// Whether balls meet a side or an obstacle, as they do unless it is an open door.
    #[doc(hidden)]
    pub fn is_solid(&self, body: Body) -> bool {
        Part::from(body).entry(self).field("solid").is_none_or(|solid| solid.json() == true)
    }

    pub(crate) fn set_solid(&mut self, obstacle: Body, is_solid: bool) {
        let key = Key::within(obstacle.into(), "solid", self).expect("an obstacle has that key");
        key.set(self, is_solid.into()).expect("that key is a flag");
    }

    /// The restitution, friction and rolling resistance that `part` states itself.
    pub(crate) fn stated_values_of(&self, part: impl Into<Part>) -> [Option<f64>; 3] {
        let table = part.into().entry(self);
        MATERIALS.map(|key| table.field(key)?.numbers().first().copied())
    }
}

impl Peg {
    /// A solid obstacle that states no material of its own.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}

impl Rail {
    /// A solid obstacle that states no material of its own.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}

impl Ring {
    /// A solid obstacle that states no material of its own.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}
