//! `[[source]]`, `[[sink]]` and `[[gate]]` as a scene file writes them.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::ball::{Ball, one, solid_sphere, yes};
use super::fill::{Fill, is_default, number_or_range};
use super::obstacles::is_true;

/// A place where balls appear at a steady rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position, a radius and a rate")]
#[non_exhaustive]
pub struct Source {
    /// Where each ball's centre appears.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// In place of a position: the lower left and upper right corners of a region in which balls appear at random places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<[[f64; 2]; 2]>,
    /// The smallest and largest radius, drawn evenly. A scene file may give one number. Every source needs it.
    #[serde(default, deserialize_with = "number_or_range", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::SourceRadius"))]
    pub radius: Option<[f64; 2]>,
    /// The balls in a second. Ball k is due at `start` + k / `rate`, from k = 0, and waits until there is room.
    pub rate: f64,
    /// How many balls it gives. The default is no end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// When its first ball is due.
    #[serde(default)]
    pub start: f64,
    /// The mean velocity of its balls.
    #[serde(default)]
    pub velocity: [f64; 2],
    /// The standard deviation of each velocity component about that mean.
    #[serde(default)]
    pub speed: f64,
    /// The same seed gives the same radii and velocities everywhere.
    #[serde(default)]
    pub seed: u64,
    /// The group that results count the balls in. The default is "source 0" for the first source, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub species: Option<String>,
    /// The mass of each ball.
    #[serde(default = "one")]
    #[default(one())]
    pub mass: f64,
    /// A constant force on each in newtons, through its centre.
    #[serde(default, skip_serializing_if = "is_default")]
    pub force: [f64; 2],
    /// The balls' own linear drag, in N s/m. The default is the scene's `drag`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drag: Option<f64>,
    /// The balls' own quadratic drag, in kg/m. The default is the scene's `quadratic_drag`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quadratic_drag: Option<f64>,
    /// A CSS colour for all the balls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// Whether the hand may take the balls.
    #[serde(default = "yes")]
    #[default(yes())]
    pub grabbable: bool,
    /// The balls' own restitution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f64>,
    /// The balls' own coefficient of friction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// The balls' own coefficient of rolling resistance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling_resistance: Option<f64>,
    /// Whether each ball is welded to the balls that it meets. The default is the scene's `sticky`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sticky: Option<bool>,
    /// The moment of inertia of each ball, over m R².
    #[serde(default = "solid_sphere")]
    #[default(solid_sphere())]
    pub inertia: f64,
    /// Whether the balls can spin. With `false` they are blocks.
    #[serde(default = "yes", skip_serializing_if = "is_true")]
    #[default(yes())]
    pub turns: bool,
}

impl Source {
    /// A source without end that gives `rate` balls of 1 kg in a second, at rest at `position`.
    pub fn new(position: [f64; 2], radius: f64, rate: f64) -> Self {
        Self { position: Some(position), radius: Some([radius; 2]), rate, ..Self::default() }
    }

    /// A ball with the source's keys and its mean velocity, and without a name, a species or a colour.
    pub(crate) fn ball(&self, position: [f64; 2], radius: f64) -> Ball {
        let Self { mass, force, drag, quadratic_drag, restitution, friction, rolling_resistance, .. } = *self;
        let Self { sticky, inertia, turns, velocity, .. } = *self;
        let materials = Fill { restitution, friction, rolling_resistance, ..Fill::default() };
        let fill = Fill { mass, force, drag, quadratic_drag, sticky, inertia, turns, ..materials };
        Ball { velocity, ..fill.ball(position, radius) }
    }

    /// The smallest and the largest radius. A checked scene has both.
    pub(crate) fn radii(&self) -> [f64; 2] {
        self.radius.unwrap_or([1.0; 2])
    }

    /// The corners of the rectangle in which the centre of a ball of this radius may appear.
    pub(crate) fn centres(&self, radius: f64) -> [[f64; 2]; 2] {
        match self.region {
            Some([low, high]) => [low.map(|x| x + radius), high.map(|x| x - radius)],
            None => [self.position.unwrap_or_default(); 2],
        }
    }
}

/// A place that takes each ball at the moment that its centre enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a region, or with a position and a radius")]
#[non_exhaustive]
pub struct Sink {
    /// Its lower left and upper right corners.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<[[f64; 2]; 2]>,
    /// In place of a region: the centre of a round sink, such as a pocket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// The radius of a round sink.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
}

impl Sink {
    /// A sink that is the rectangle with these lower left and upper right corners.
    pub fn new(region: [[f64; 2]; 2]) -> Self {
        Self { region: Some(region), ..Self::default() }
    }

    /// A round sink.
    pub fn pocket(position: [f64; 2], radius: f64) -> Self {
        Self { region: None, position: Some(position), radius: Some(radius) }
    }
}

/// A line that counts the centres that cross it, and touches nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a list of points")]
#[non_exhaustive]
pub struct Gate {
    /// The points that it runs through: two or more. A crossing is forward from its left to its right, as one looks along it.
    pub points: Vec<[f64; 2]>,
}

impl Gate {
    /// A gate that runs through these points.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points }
    }
}
