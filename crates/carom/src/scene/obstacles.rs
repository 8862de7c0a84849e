use serde::{Deserialize, Serialize};

use super::ball::yes;
use super::definition::Scene;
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
    /// Two or more.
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
    /// With the scene's restitution and friction.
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

/// The keys that every kind of obstacle has.
#[derive(Clone, Copy)]
pub struct Finish {
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
    pub rolling_resistance: Option<f64>,
    pub solid: bool,
}

impl Finish {
    pub fn stated_values(self) -> [Option<f64>; 3] {
        [self.restitution, self.friction, self.rolling_resistance]
    }
}

/// Evaluates `$action` with `$obstacle` as the peg, rail, ring or arc of `$scene` that `$body` names.
macro_rules! with_obstacle {
    ($scene:expr, $body:expr, |$obstacle:pat_param| $action:expr) => {
        match $body {
            Body::Peg(index) => match $scene.pegs[index] {
                $obstacle => $action,
            },
            Body::Rail(index) => match $scene.rails[index] {
                $obstacle => $action,
            },
            Body::Ring(index) => match $scene.rings[index] {
                $obstacle => $action,
            },
            Body::Arc(index) => match $scene.arcs[index] {
                $obstacle => $action,
            },
            other => unreachable!("{other:?} is no obstacle"),
        }
    };
}

impl Scene {
    /// The rails, the arcs, the pegs and then the rings.
    pub(crate) fn obstacles(&self) -> impl Iterator<Item = Body> + use<> {
        let all = |count: usize, body: fn(usize) -> Body| (0..count).map(body);
        (all(self.rails.len(), Body::Rail).chain(all(self.arcs.len(), Body::Arc)))
            .chain(all(self.pegs.len(), Body::Peg))
            .chain(all(self.rings.len(), Body::Ring))
    }

    pub(crate) fn finish_of(&self, body: Body) -> Finish {
        with_obstacle!(self, body, |ref its| Finish {
            restitution: its.restitution,
            friction: its.friction,
            rolling_resistance: its.rolling_resistance,
            solid: its.solid,
        })
    }

    pub(crate) fn set_finish_of(
        &mut self,
        body: Body,
        Finish { restitution, friction, rolling_resistance, solid }: Finish,
    ) {
        with_obstacle!(self, body, |ref mut its| {
            (its.restitution, its.friction) = (restitution, friction);
            (its.rolling_resistance, its.solid) = (rolling_resistance, solid);
        })
    }
}

impl Peg {
    /// With the scene's restitution and friction.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}

impl Rail {
    /// With the scene's restitution and friction.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}

impl Ring {
    /// With the scene's restitution and friction.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None, rolling_resistance: None, solid: true }
    }
}
