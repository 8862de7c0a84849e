use serde::{Deserialize, Serialize};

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
}

impl Peg {
    /// With the scene's restitution and friction.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None }
    }
}

impl Rail {
    /// With the scene's restitution and friction.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points, restitution: None, friction: None }
    }
}

impl Ring {
    /// With the scene's restitution and friction.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        Self { position, radius, restitution: None, friction: None }
    }
}
