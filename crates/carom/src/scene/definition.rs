use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::acting_side::{ActingSides, Bath};
use super::attractor::Attractor;
use super::ball::Ball;
use super::change::Change;
use super::fill::{Fill, is_default};
use super::flows::{Gate, Sink, Source};
use super::joints::{Burst, RodJoint, SpringJoint, StringJoint};
use super::looks::{Backdrop, SceneLabel};
use super::obstacles::{Arc, Peg, Rail, Ring};
use super::pair::Pair;
use super::sides::Sides;
use super::teaching::{Lesson, SceneResult, Slider};
use crate::model::ImpactLaw;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a scene's keys")]
#[non_exhaustive]
pub struct Scene {
    /// The version of the file format.
    #[default(FORMAT)]
    pub format: u32,
    /// The scene's heading.
    pub title: Option<String>,
    /// A sentence on what there is to see.
    pub description: Option<String>,
    /// The acceleration of free flight.
    pub gravity: [f64; 2],
    /// The restitution, from 0 to 1, of every contact whose bodies state none.
    #[default(1.0)]
    pub restitution: f64,
    /// An impact at this speed or less does not bounce.
    pub rest_speed: f64,
    /// How simultaneous impacts are solved.
    #[default(ImpactLaw::Wave)]
    pub impact_law: ImpactLaw,
    /// The rate, in m/s², at which the floor slows a ball that it supports.
    pub floor_resistance: f64,
    /// The rate, in m/s², at which a table seen from above slows every moving ball.
    pub table_resistance: f64,
    /// Coulomb's coefficient, for every contact whose bodies state none.
    pub friction: f64,
    /// The coefficient of rolling resistance, for every contact whose bodies state none.
    #[serde(skip_serializing_if = "is_default")]
    pub rolling_resistance: f64,
    /// Whether a body that states no restitution, friction or rolling resistance counts as stating the scene's.
    #[serde(skip_serializing_if = "is_default")]
    pub inherit_materials: bool,
    /// The rate, in rad/s², at which a table seen from above slows every spin.
    #[serde(skip_serializing_if = "is_default")]
    pub spin_resistance: f64,
    /// The force against a ball's motion for each m/s of its speed, in N s/m, on every ball that states none.
    #[serde(skip_serializing_if = "is_default")]
    pub drag: f64,
    /// The force against a ball's motion for each m²/s² of its squared speed, in kg/m, on every ball that states none.
    #[serde(skip_serializing_if = "is_default")]
    pub quadratic_drag: f64,
    /// The rate of shear in a periodic box, per second: its copy above moves along x at this times its height.
    #[serde(skip_serializing_if = "is_default")]
    pub shear: f64,
    /// The rate at which the balls grow, per second: each radius is its first × (1 + `growth` t).
    #[serde(skip_serializing_if = "is_default")]
    pub growth: f64,
    /// The same seed gives the same draws on thermal sides and in the bath.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u64,
    /// What the balls' colours show, in place of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_by: Option<ColorBy>,
    /// What is drawn behind the balls.
    #[serde(skip_serializing_if = "is_default")]
    pub backdrop: Backdrop,
    /// The name of a ball that the view keeps in sight, or "all".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow: Option<String>,
    /// The simulated seconds that pass in each second on the screen. A run without an end time waits ten times this for rest.
    #[default(1.0)]
    #[serde(skip_serializing_if = "is_one")]
    pub pace: f64,
    /// Whether a ball leaves the hand at the hand's velocity. Otherwise letting go drops it.
    #[serde(skip_serializing_if = "is_default")]
    pub throwable: bool,
    /// Whether every ball that does not say otherwise is welded to the balls that it meets.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sticky: bool,
    /// The deepest overlap in a crowd, in radii.
    #[default(1e-3)]
    pub crowd_overlap: f64,
    /// The lower left and upper right corners of what is shown, and of where the hand may go.
    pub view: Option<[[f64; 2]; 2]>,
    /// The `[box]`.
    #[serde(rename = "box")]
    pub sides: Sides,
    /// What the box's sides do: `[side.left]`, `[side.right]`, `[side.floor]` and `[side.ceiling]`.
    #[serde(skip_serializing_if = "ActingSides::is_empty")]
    pub side: ActingSides,
    /// The `[bath]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bath: Option<Bath>,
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
    /// Each `[[arc]]`.
    #[serde(rename = "arc", skip_serializing_if = "Vec::is_empty")]
    pub arcs: Vec<Arc>,
    /// Each `[[pair]]`.
    #[serde(rename = "pair", skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<Pair>,
    /// Each `[[string]]`.
    #[serde(rename = "string", skip_serializing_if = "Vec::is_empty")]
    pub strings: Vec<StringJoint>,
    /// Each `[[rod]]`.
    #[serde(rename = "rod", skip_serializing_if = "Vec::is_empty")]
    pub rods: Vec<RodJoint>,
    /// Each `[[spring]]`.
    #[serde(rename = "spring", skip_serializing_if = "Vec::is_empty")]
    pub springs: Vec<SpringJoint>,
    /// Each `[[attractor]]`.
    #[serde(rename = "attractor", skip_serializing_if = "Vec::is_empty")]
    pub attractors: Vec<Attractor>,
    /// Each `[[source]]`.
    #[serde(rename = "source", skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Source>,
    /// Each `[[sink]]`.
    #[serde(rename = "sink", skip_serializing_if = "Vec::is_empty")]
    pub sinks: Vec<Sink>,
    /// Each `[[gate]]`.
    #[serde(rename = "gate", skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
    /// Each `[[burst]]`.
    #[serde(rename = "burst", skip_serializing_if = "Vec::is_empty")]
    pub bursts: Vec<Burst>,
    /// Each `[[change]]`.
    #[serde(rename = "change", skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// Each `[[label]]`.
    #[serde(rename = "label", skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<SceneLabel>,
    /// Each `[[slider]]`.
    #[serde(rename = "slider", skip_serializing_if = "Vec::is_empty")]
    pub sliders: Vec<Slider>,
    /// Each `[[result]]`.
    #[serde(rename = "result", skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<SceneResult>,
    /// The `[lesson]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
}

impl Scene {
    /// How long a run without an end time waits for rest, in simulated seconds: ten seconds on the screen.
    pub fn usual_duration(&self) -> f64 {
        10.0 * self.pace
    }
}

fn is_one(number: &f64) -> bool {
    *number == 1.0
}

/// What the colours of a scene's balls show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColorBy {
    /// How fast each ball is.
    Speed,
    /// The species that each belongs to.
    Species,
    /// The size of each ball's ψ6, which is 1 in a triangular lattice.
    Psi6,
    /// The pressure that its contacts put on each ball.
    Stress,
    /// Each ball has its own colour, but a heavier one is darker and has a thick rim.
    Mass,
}
