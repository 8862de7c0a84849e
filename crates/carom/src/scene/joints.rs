//! `[[string]]`, `[[rod]]`, `[[spring]]` and `[[burst]]` as a scene file writes them.

use serde::{Deserialize, Deserializer, Serialize};

use super::mixed::{self, Mixed};
use crate::geometry::Space;

/// What the far end of a string, a rod or a spring is fastened to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
#[non_exhaustive]
pub enum End {
    /// A fixed point.
    Point([f64; 2]),
    /// The centre of the ball with this name, or with this index if it has none.
    Ball(#[cfg_attr(feature = "schema", schemars(with = "super::schema::NameOrIndex"))] String),
}

/// A string without mass. It only pulls, and may go slack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `ball` and `to`")]
#[non_exhaustive]
pub struct StringJoint {
    /// The name of the ball at one end, or its index if it has none.
    #[serde(deserialize_with = "name")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::NameOrIndex"))]
    pub ball: String,
    /// The other end: a fixed point, or another ball.
    pub to: End,
    /// The fixed, smooth pulleys that it runs over on its way from `ball` to `to`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub over: Vec<[f64; 2]>,
    /// Its length, from centre to centre or to the point, over any pulleys. The default is that distance at the start.
    pub length: Option<f64>,
    /// The restitution of the jerk when the string comes taut.
    #[serde(default)]
    pub restitution: f64,
}

/// A rod without mass, hinged at both ends. It keeps its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `ball` and `to`")]
#[non_exhaustive]
pub struct RodJoint {
    /// The name of the ball at one end, or its index if it has none.
    #[serde(deserialize_with = "name")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::NameOrIndex"))]
    pub ball: String,
    /// The other end: a fixed point, or another ball.
    pub to: End,
    /// Its length, from centre to centre or to the point. The default is the distance at the start.
    pub length: Option<f64>,
}

/// A spring without mass, with a damper beside it. It pulls when it is stretched, and pushes when it is squeezed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `ball`, `to` and `stiffness`")]
#[non_exhaustive]
pub struct SpringJoint {
    /// The name of the ball at one end, or its index if it has none.
    #[serde(deserialize_with = "name")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::NameOrIndex"))]
    pub ball: String,
    /// The other end: a fixed point, or another ball.
    pub to: End,
    /// Its force for each metre that it is stretched, in N/m.
    pub stiffness: f64,
    /// The length at which it has no tension. The default is the distance at the start.
    pub length: Option<f64>,
    /// Its damper's force for each m/s at which its length changes, in N s/m.
    #[serde(default)]
    pub damping: f64,
}

impl SpringJoint {
    /// A spring that is relaxed at the start, and has no damping.
    pub fn new(ball: impl Into<String>, to: End, stiffness: f64) -> Self {
        Self { ball: ball.into(), to, stiffness, length: None, damping: 0.0 }
    }
}

impl StringJoint {
    /// A string that is taut at the start, and has no rebound.
    pub fn new(ball: impl Into<String>, to: End) -> Self {
        Self { ball: ball.into(), to, over: Vec::new(), length: None, restitution: 0.0 }
    }

    /// The length of the part that runs between fixed points: between its pulleys, and on to a fixed end.
    pub(crate) fn fixed_length(&self, space: &Space) -> f64 {
        let end = if let End::Point(point) = &self.to { Some(point) } else { None };
        let next = self.over.iter().chain(end).skip(1);
        self.over
            .iter()
            .zip(next)
            .fold(0.0, |sum, (&from, &to)| sum + space.offset(from.into(), to.into()).length())
    }
}

impl RodJoint {
    /// A rod that is as long as the distance at the start.
    pub fn new(ball: impl Into<String>, to: End) -> Self {
        Self { ball: ball.into(), to, length: None }
    }
}

/// An explosion. The welds and rods among its balls go, and they fly apart from their centre of mass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a time, balls and an energy")]
#[non_exhaustive]
pub struct Burst {
    /// When it happens, in seconds.
    pub time: f64,
    /// Two or more: each ball's name, or its index if it has none.
    #[serde(deserialize_with = "names")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<super::schema::NameOrIndex>"))]
    pub balls: Vec<String>,
    /// The kinetic energy that it adds, in joules.
    pub energy: f64,
}

impl Burst {
    /// A burst of the balls with these names.
    pub fn new(time: f64, balls: Vec<String>, energy: f64) -> Self {
        Self { time, balls, energy }
    }
}

/// A ball's name or index. An index is stored as text, which is how results name an unnamed ball.
struct Name(String);

impl Name {
    fn of(value: Mixed) -> Option<Self> {
        match value {
            Mixed::Text(name) => Some(Self(name)),
            Mixed::Number(index) if index == index as u64 as f64 => Some(Self((index as u64).to_string())),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        mixed::read(source, "a ball's name or index", Self::of)
    }
}

impl<'de> Deserialize<'de> for End {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        mixed::read(source, "a point such as [0, 2], or a ball's name or index", |value| match value {
            Mixed::Pair(point) => Some(Self::Point(point)),
            other => Name::of(other).map(|name| Self::Ball(name.0)),
        })
    }
}

fn name<'de, D: Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    Name::deserialize(source).map(|name| name.0)
}

fn names<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Name>::deserialize(source)?.into_iter().map(|name| name.0).collect())
}
