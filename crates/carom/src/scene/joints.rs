use serde::{Deserialize, Serialize};

/// What the far end of a string or a rod is fastened to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged, expecting = "expected a point [x, y], or a ball's name")]
#[non_exhaustive]
pub enum End {
    /// A fixed point.
    Point([f64; 2]),
    /// The centre of the ball with this name.
    Ball(String),
}

/// A string without mass. It only pulls, and may go slack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `ball` and `to`")]
#[non_exhaustive]
pub struct StringJoint {
    /// The name of the ball at one end.
    pub ball: String,
    /// The other end.
    pub to: End,
    /// Without it, the distance at the start.
    pub length: Option<f64>,
    /// That of the jerk when it comes taut.
    #[serde(default)]
    pub restitution: f64,
}

/// A rod without mass, hinged at both ends. It keeps its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `ball` and `to`")]
#[non_exhaustive]
pub struct RodJoint {
    /// The name of the ball at one end.
    pub ball: String,
    /// The other end.
    pub to: End,
    /// Without it, the distance at the start.
    pub length: Option<f64>,
}

/// An explosion. The welds and rods among its balls go, and they fly apart from their centre of mass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a time, balls and an energy")]
#[non_exhaustive]
pub struct Burst {
    /// When, in seconds.
    pub time: f64,
    /// The names of two or more balls.
    pub balls: Vec<String>,
    /// The kinetic energy that it adds, in joules.
    pub energy: f64,
}

impl StringJoint {
    /// Taut at the start, and with no rebound.
    pub fn new(ball: impl Into<String>, to: End) -> Self {
        Self { ball: ball.into(), to, length: None, restitution: 0.0 }
    }
}

impl RodJoint {
    /// As long as the distance at the start.
    pub fn new(ball: impl Into<String>, to: End) -> Self {
        Self { ball: ball.into(), to, length: None }
    }
}

impl Burst {
    /// Of these balls, by name.
    pub fn new(time: f64, balls: Vec<String>, energy: f64) -> Self {
        Self { time, balls, energy }
    }
}
