use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use smart_default::SmartDefault;

use super::ball::{Ball, one, solid_sphere, yes};
use super::columns::Columns;
use super::looks::Look;
use super::mixed::{self, Mixed};

/// Many balls: a `count` of them, placed without overlap after those that come before, or the rows of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a count and a radius")]
#[non_exhaustive]
pub struct Fill {
    /// The number of balls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// The smallest and largest radius, drawn evenly. A scene file may give one number, or for the rows of a
    /// table one for each species, as in `{ small = 0.5, large = 0.7 }`.
    #[serde(default, deserialize_with = "number_or_range", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::FillRadius"))]
    pub radius: Option<[f64; 2]>,
    /// The lower left and upper right corners of where the balls go. The default is the box if it is closed, or else
    /// the first ring.
    #[serde(default)]
    pub region: Option<[[f64; 2]; 2]>,
    /// The pattern in which the balls are placed.
    #[serde(default)]
    pub arrangement: Arrangement,
    /// The standard deviation of each velocity component, or with `distribution = "equal"` each ball's speed.
    #[serde(default)]
    pub speed: f64,
    /// The temperature in kelvin that the balls start with, in place of a `speed`. The page then shows temperatures in kelvin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kelvin: Option<f64>,
    /// How the balls' velocities are drawn. The mean is zero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distribution: Distribution,
    /// The same seed gives the same balls everywhere.
    #[serde(default)]
    pub seed: u64,
    /// The name of a table, an extended XYZ or GSD file, or a LAMMPS dump or data file. Its rows are read into `columns`.
    #[serde(alias = "csv", skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The columns of the file to leave unread, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skip: Vec<String>,
    /// Which frame of an XYZ, GSD or LAMMPS file to read: 0 is the first, and -1, the default, is the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<i64>,
    /// Whether the scene takes its box from that frame.
    #[serde(default, skip_serializing_if = "is_default")]
    pub box_from_file: bool,
    /// The balls themselves, in place of a count and a radius.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Arc<Columns>>,
    /// The group that results count the balls in. The default is "fill 0" for the first fill, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub species: Option<String>,
    /// The mass of each ball. For the rows of a table, a scene file may give one for each species.
    #[serde(default = "one")]
    #[cfg_attr(feature = "schema", schemars(with = "super::schema::FillMass"))]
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
    pub color: Option<String>,
    /// What the balls are drawn as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    /// Whether the hand may take the balls.
    #[serde(default = "yes")]
    #[default(yes())]
    pub grabbable: bool,
    /// The balls' own restitution.
    pub restitution: Option<f64>,
    /// The balls' own coefficient of friction.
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
    #[serde(default = "yes", skip_serializing_if = "super::obstacles::is_true")]
    #[default(yes())]
    pub turns: bool,
    /// Warnings about what was read and not used, such as a column of the file that no ball has a key for.
    #[serde(skip)]
    pub(super) warnings: Vec<String>,
}

/// The name of the key `file` in Carom's first release. Stored scenes use it, so it is still accepted.
pub(super) const FORMER_FILE_KEY: &str = "csv";

impl Fill {
    /// `count` balls of 1 kg, at rest on a lattice that fills the box.
    pub fn new(count: usize, radius: f64) -> Self {
        Self { count: Some(count), radius: Some([radius; 2]), ..Self::default() }
    }

    /// A fill with one ball for each row of `columns`.
    pub fn from_columns(columns: Columns) -> Self {
        Self { columns: Some(Arc::new(columns)), ..Self::default() }
    }

    /// A ball with the fill's keys, at rest and without a name or a colour.
    pub(super) fn ball(&self, position: [f64; 2], radius: f64) -> Ball {
        Ball {
            mass: self.mass,
            force: self.force,
            drag: self.drag,
            quadratic_drag: self.quadratic_drag,
            restitution: self.restitution,
            friction: self.friction,
            rolling_resistance: self.rolling_resistance,
            sticky: self.sticky,
            inertia: self.inertia,
            turns: self.turns,
            ..Ball::new(position, radius)
        }
    }

    /// Returns each row of the fill's table as a ball without name or colour. The columns must be equally long.
    pub(super) fn rows(&self) -> impl Iterator<Item = Ball> {
        self.columns.iter().flat_map(move |columns| {
            (0..columns.x.len()).map(move |row| Ball {
                velocity: [&columns.vx, &columns.vy].map(|list| list.get(row).copied().unwrap_or(0.0)),
                mass: columns.mass.get(row).copied().unwrap_or(self.mass),
                spin: columns.spin.get(row).copied().unwrap_or(0.0),
                ..self.ball([columns.x[row], columns.y[row]], columns.radius[row])
            })
        })
    }

    /// Whether `skip` has this heading, which is in lower case.
    pub(super) fn skips(&self, heading: &str) -> bool {
        self.skip.iter().any(|name| name.trim().to_lowercase() == heading)
    }

    /// The number of balls in the fill.
    pub fn ball_count(&self) -> usize {
        self.columns.as_ref().map_or(self.count.unwrap_or(0), |columns| columns.x.len())
    }
}

/// The pattern of a [`Fill`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Arrangement {
    /// The balls are spread over the region on a square lattice, or on a triangular one where that does not fit.
    #[default]
    Lattice,
    /// The balls are put at random places.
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

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn number_or_range<'de, D: Deserializer<'de>>(source: D) -> Result<Option<[f64; 2]>, D::Error> {
    let range = mixed::read(source, "a number, or [smallest, largest]", |value| match value {
        Mixed::Number(number) => Some([number; 2]),
        Mixed::Pair(range) => Some(range),
        Mixed::Text(_) => None,
    });
    range.map(Some)
}
