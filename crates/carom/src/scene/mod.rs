//! What a user writes. The fields are the keys of a scene file, in SI units with y up.

mod built_in;
mod check;
mod columns;
mod csv;
mod decode;
mod document;
mod fill;
mod locate;
mod obstacles;
mod populate;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod sites;
mod species;
mod to_model;
mod velocities;
mod view;

use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use self::columns::Columns;
pub use self::fill::{Arrangement, Distribution, Fill};
pub use self::obstacles::{Peg, Rail, Ring};
pub(crate) use self::populate::populate;
pub(crate) use self::species::Species;
pub(crate) use self::view::view;
pub(crate) use crate::error::place::Place;
use crate::geometry::shape::Wall;
use crate::model::body::Side;
use crate::model::rotor::SOLID_SPHERE;
pub use crate::model::rules::ImpactLaw;

/// The newest scene format that this version reads.
const FORMAT: u32 = 1;

/// Balls, their box and the constants of their physics.
///
/// ```
/// use carom::scene::{Ball, Scene};
///
/// let mut scene = Scene::default();
/// scene.gravity = [0.0, -9.81];
/// scene.sides.floor = Some(0.0);
/// scene.balls.push(Ball::new([0.0, 2.0], 0.1));
/// assert_eq!(scene, Scene::parse("gravity = [0, -9.81]\nbox.floor = 0\n[[ball]]\nposition = [0, 2]\nradius = 0.1")?);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a scene's keys")]
#[non_exhaustive]
pub struct Scene {
    /// The version of the file format.
    pub format: u32,
    /// A heading.
    pub title: Option<String>,
    /// A sentence on what there is to see.
    pub description: Option<String>,
    /// The acceleration of free flight.
    pub gravity: [f64; 2],
    /// From 0 to 1: that of the box, and of every ball without its own.
    pub restitution: f64,
    /// An impact at this speed or less does not bounce.
    pub rest_speed: f64,
    /// How simultaneous impacts are solved.
    pub impact_law: ImpactLaw,
    /// The rate, in m/s², at which the floor slows a ball that it supports.
    pub floor_resistance: f64,
    /// The rate, in m/s², at which a table seen from above slows every moving ball.
    pub table_resistance: f64,
    /// Coulomb's coefficient: that of the box, and of every ball and obstacle without its own.
    pub friction: f64,
    /// The deepest overlap in a crowd, in radii.
    pub crowd_overlap: f64,
    /// The lower left and upper right corners of what is shown, and of where the hand may go.
    pub view: Option<[[f64; 2]; 2]>,
    /// The `[box]`.
    #[serde(rename = "box")]
    pub sides: Sides,
    /// Each `[[ball]]`.
    #[serde(rename = "ball")]
    pub balls: Vec<Ball>,
    /// Each `[[fill]]`.
    #[serde(rename = "fill")]
    pub fills: Vec<Fill>,
    /// Each `[[peg]]`.
    #[serde(rename = "peg")]
    pub pegs: Vec<Peg>,
    /// Each `[[rail]]`.
    #[serde(rename = "rail")]
    pub rails: Vec<Rail>,
    /// Each `[[ring]]`.
    #[serde(rename = "ring")]
    pub rings: Vec<Ring>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            format: FORMAT,
            title: None,
            description: None,
            gravity: [0.0; 2],
            restitution: 1.0,
            rest_speed: 0.0,
            impact_law: ImpactLaw::Wave,
            floor_resistance: 0.0,
            table_resistance: 0.0,
            friction: 0.0,
            crowd_overlap: 1e-3,
            view: None,
            sides: Sides::default(),
            balls: Vec::new(),
            fills: Vec::new(),
            pegs: Vec::new(),
            rails: Vec::new(),
            rings: Vec::new(),
        }
    }
}

/// Where the box's sides are. Each is optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with some of left, right, floor and ceiling")]
#[non_exhaustive]
pub struct Sides {
    /// The x of the left wall.
    pub left: Option<f64>,
    /// The x of the right wall.
    pub right: Option<f64>,
    /// The y of the floor.
    pub floor: Option<f64>,
    /// The y of the ceiling.
    pub ceiling: Option<f64>,
    /// Whether what leaves by one side comes in by the opposite one. It needs all four.
    #[serde(default)]
    pub periodic: bool,
}

impl Sides {
    pub(crate) fn coordinates(&self) -> impl Iterator<Item = (Side, f64)> + use<> {
        let coordinates = [self.left, self.right, self.floor, self.ceiling];
        Side::ALL.into_iter().zip(coordinates).filter_map(|(side, coordinate)| Some((side, coordinate?)))
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Wall> + use<> {
        self.coordinates().map(|(side, coordinate)| side.wall(coordinate))
    }

    /// The lower left and upper right corners, infinite where a side is missing.
    pub(crate) fn corners(&self) -> [DVec2; 2] {
        let low = [self.left, self.floor].map(|side| side.unwrap_or(f64::NEG_INFINITY));
        let high = [self.right, self.ceiling].map(|side| side.unwrap_or(f64::INFINITY));
        [low.into(), high.into()]
    }
}

/// One ball, as it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position and a radius")]
#[non_exhaustive]
pub struct Ball {
    /// Its label. Without one it goes by its index.
    pub name: Option<String>,
    /// The group that results count it in. Without one, "balls".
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
    pub mass: f64,
    /// A CSS colour.
    pub color: Option<String>,
    /// Whether it starts in the hand.
    #[serde(default)]
    pub held: bool,
    /// Whether the hand may take it.
    #[serde(default = "yes")]
    pub grabbable: bool,
    /// Its own restitution. A contact takes the smaller of its two bodies'.
    pub restitution: Option<f64>,
    /// Its own coefficient of friction. A contact takes the smaller of its two bodies'.
    pub friction: Option<f64>,
    /// Its turning rate in rad/s, anticlockwise.
    #[serde(default)]
    pub spin: f64,
    /// Its moment of inertia over m R²: 0.4 for a solid sphere, 0.5 for a disc, 1 for a hoop.
    #[serde(default = "solid_sphere")]
    pub inertia: f64,
}

impl Ball {
    /// A free ball of 1 kg, at rest.
    pub fn new(position: [f64; 2], radius: f64) -> Self {
        let (velocity, mass) = ([0.0; 2], one());
        Self {
            name: None,
            species: None,
            position,
            velocity,
            radius,
            mass,
            color: None,
            held: false,
            grabbable: yes(),
            restitution: None,
            friction: None,
            spin: 0.0,
            inertia: solid_sphere(),
        }
    }
}

fn one() -> f64 {
    1.0
}

fn solid_sphere() -> f64 {
    SOLID_SPHERE
}

fn yes() -> bool {
    true
}
