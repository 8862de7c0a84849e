use serde::{Deserialize, Serialize};

use super::ball::Ball;
use super::fill::Fill;
use super::joints::{Burst, RodJoint, StringJoint};
use super::obstacles::{Peg, Rail, Ring};
use super::sides::Sides;
use crate::model::rules::ImpactLaw;

/// The newest scene format that this version reads.
pub const FORMAT: u32 = 1;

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
    /// Whether every ball that does not say otherwise is welded to the balls that it meets.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sticky: bool,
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
    /// Each `[[string]]`.
    #[serde(rename = "string", skip_serializing_if = "Vec::is_empty")]
    pub strings: Vec<StringJoint>,
    /// Each `[[rod]]`.
    #[serde(rename = "rod", skip_serializing_if = "Vec::is_empty")]
    pub rods: Vec<RodJoint>,
    /// Each `[[burst]]`.
    #[serde(rename = "burst", skip_serializing_if = "Vec::is_empty")]
    pub bursts: Vec<Burst>,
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
            sticky: false,
            crowd_overlap: 1e-3,
            view: None,
            sides: Sides::default(),
            balls: Vec::new(),
            fills: Vec::new(),
            pegs: Vec::new(),
            rails: Vec::new(),
            rings: Vec::new(),
            strings: Vec::new(),
            rods: Vec::new(),
            bursts: Vec::new(),
        }
    }
}
