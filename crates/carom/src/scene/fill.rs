use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::{Ball, Columns, one, solid_sphere, yes};

/// Many balls: a `count` of them, placed without overlap after those that come before, or the rows of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a count and a radius")]
#[non_exhaustive]
pub struct Fill {
    /// How many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// The smallest and largest radius, drawn evenly. A file may give one number.
    #[serde(default, deserialize_with = "number_or_range", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::NumberOrRange"))]
    pub radius: Option<[f64; 2]>,
    /// The lower left and upper right corners of where they go. Without it, a closed box, or else the first ring.
    #[serde(default)]
    pub region: Option<[[f64; 2]; 2]>,
    /// Their pattern.
    #[serde(default)]
    pub arrangement: Arrangement,
    /// The standard deviation of each velocity component, or with `distribution = "equal"` each ball's speed.
    #[serde(default)]
    pub speed: f64,
    /// How their velocities are drawn. The mean is zero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distribution: Distribution,
    /// The same seed gives the same balls everywhere.
    #[serde(default)]
    pub seed: u64,
    /// Instead of the keys above: the name of a CSV file, which is read into `columns`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csv: Option<String>,
    /// Instead of the keys above: the balls themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Arc<Columns>>,
    /// The group that results count them in. Without one, "fill 0" for the first fill, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub species: Option<String>,
    /// The mass of each.
    #[serde(default = "one")]
    pub mass: f64,
    /// A CSS colour for all of them.
    pub color: Option<String>,
    /// Whether the hand may take them.
    #[serde(default = "yes")]
    pub grabbable: bool,
    /// Their own restitution.
    pub restitution: Option<f64>,
    /// Their own coefficient of friction.
    pub friction: Option<f64>,
    /// The moment of inertia of each, over m R².
    #[serde(default = "solid_sphere")]
    pub inertia: f64,
}

impl Fill {
    /// `count` balls of 1 kg, at rest on a lattice that fills the box.
    pub fn new(count: usize, radius: f64) -> Self {
        Self {
            count: Some(count),
            radius: Some([radius; 2]),
            region: None,
            arrangement: Arrangement::default(),
            speed: 0.0,
            distribution: Distribution::default(),
            seed: 0,
            csv: None,
            columns: None,
            species: None,
            mass: one(),
            color: None,
            grabbable: yes(),
            restitution: None,
            friction: None,
            inertia: solid_sphere(),
        }
    }

    /// One ball for each row.
    pub fn from_columns(columns: Columns) -> Self {
        Self { count: None, radius: None, columns: Some(Arc::new(columns)), ..Self::new(0, 0.0) }
    }

    /// One of its balls, at rest and without a name or a colour.
    pub(super) fn ball(&self, position: [f64; 2], radius: f64) -> Ball {
        let Self { mass, restitution, friction, inertia, .. } = *self;
        Ball { mass, restitution, friction, inertia, ..Ball::new(position, radius) }
    }

    pub(crate) fn ball_count(&self) -> usize {
        self.columns.as_ref().map_or(self.count.unwrap_or(0), |columns| columns.x.len())
    }
}

/// The pattern of a [`Fill`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Arrangement {
    /// Spread over the region on a square lattice, or on a triangular one where that does not fit.
    #[default]
    Lattice,
    /// At random places.
    Random,
    /// A triangle of touching balls in the middle of the region, pointing left.
    Rack,
}

/// How a [`Fill`] draws its velocities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Distribution {
    /// Each component from a normal distribution, as in a gas at equilibrium.
    #[default]
    Maxwell,
    /// Every ball at one speed, in a random direction.
    Equal,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

struct NumberOrRange;

impl<'de> Visitor<'de> for NumberOrRange {
    type Value = [f64; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or [smallest, largest]")
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok([number; 2])
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok([number as f64; 2])
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok([number as f64; 2])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut numbers = Vec::new();
        while let Some(number) = list.next_element()? {
            numbers.push(number);
        }
        <[f64; 2]>::try_from(&numbers[..]).map_err(|_| de::Error::invalid_length(numbers.len(), &self))
    }
}

fn number_or_range<'de, D: Deserializer<'de>>(source: D) -> Result<Option<[f64; 2]>, D::Error> {
    source.deserialize_any(NumberOrRange).map(Some)
}
