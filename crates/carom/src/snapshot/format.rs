//! What a snapshot holds. These types are the format: balls go by their indices, among which the sides that act count,
//! and nothing here is shared with the engine. A field with a default is one that an earlier format lacks, and an alias is its name in format 1.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::scene::{Ball, Scene};
use crate::{Body, Side};

/// Seconds, as the sum of two floats.
pub type SavedTime = [f64; 2];
type Vector = [f64; 2];

/// Its sizes; then the start of the ball's path, and its position and velocity there. Its material is in the scene.
pub type SavedBall = (SavedSizes, SavedTime, Vector, Vector);

/// Radius and mass. Up to format 3, a restitution follows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedSizes(pub f64, pub f64, #[serde(default, skip_serializing)] pub IgnoredAny);

/// The list of balls is as large as the world, so one that is written is made on the way.
#[derive(Serialize, Deserialize)]
pub struct SavedWorld<Balls = Vec<SavedBall>> {
    pub scene: Scene,
    pub view: [Vector; 2],
    pub changes: SavedChanges,
    pub time: SavedTime,
    pub initial_energy: f64,
    pub impacts: SavedCounts,
    pub visitor_seconds: f64,
    pub account: Option<SavedAccount>,
    /// Formats up to 3 lack this.
    pub losses: Option<SavedLosses>,
    /// Format 1 has this for `account`: pressure × area integrated so far, less the kinetic energy now × the time.
    #[serde(default, skip_serializing)]
    pub virial: f64,
    /// The smallest that the world has had. In format 1, that of its present balls counts.
    pub smallest_radius: Option<f64>,
    pub balls: Balls,
    /// Of the first balls; the rest are solid spheres that have never turned.
    #[serde(alias = "rotors")]
    pub rotations: Vec<SavedRotation>,
    #[serde(default)]
    pub images: Vec<(usize, Vector)>,
    /// Each ball with an applied force, that force, and where the ball was when it was set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forces: Vec<(usize, Vector, Vector)>,
    /// Each surface that a door has made solid or reshaped during the run, and when.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solid_since: Vec<(usize, SavedTime)>,
    #[serde(alias = "heats")]
    pub event_costs: Vec<(usize, f32)>,
    pub held: Vec<usize>,
    pub halted: Vec<usize>,
    pub clusters: Vec<SavedSet>,
    pub unfinished: Option<SavedSet>,
    pub crowd: SavedCrowd,
    #[serde(alias = "pace")]
    pub ramp: SavedRamp,
    pub members: Vec<SavedMember>,
    #[serde(default)]
    pub joints: SavedJoints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driving: Option<Box<SavedDriving>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedDriving {
    /// The scene's constants and obstacles as they are now.
    pub settings: Scene,
    /// How many of the scene's changes have been made.
    pub changes_made: usize,
    /// Each door that waits to close, since when, and the time of the next look at it.
    pub closing: Vec<(Body, f64, f64)>,
    pub sides: Vec<SavedSide>,
    pub growth: ([f64; 3], SavedTime),
    /// By side: its work before the crowd's step, its work in the whole of that, and its heat.
    pub side_energies: [[f64; 4]; 3],
    pub bath_heat: f64,
    pub bath_turns: Vec<(usize, SavedTime)>,
    pub bath_waiting: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedSide {
    pub side: Side,
    pub index: usize,
    /// Where it started, and where it was when its force was set.
    pub origins: [f64; 2],
    /// The acceleration of its path, and its end if it has one.
    pub path: (Vector, Option<SavedTime>),
    /// The amplitude and the frequency, and those to come; the next knot and its time.
    pub shake: Option<([f64; 4], u32, SavedTime)>,
    pub stride: f64,
    /// The depth of the last look at its room, and that of the next if one is needed.
    pub depths: Option<(f64, Option<f64>)>,
    pub impacts: u32,
    pub is_stopped: bool,
    pub is_in_step: bool,
}

fn is_zero(number: &f64) -> bool {
    *number == 0.0
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedJoints {
    pub sticky: Vec<usize>,
    pub welds: Vec<[usize; 2]>,
    pub distance_joints: Vec<SavedJoint>,
    /// Those still to come, with the next one last: the index in the scene, the time, the balls and the energy.
    pub bursts: Vec<(usize, f64, Vec<usize>, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedJoint {
    pub id: SavedBody,
    pub ball: usize,
    /// A ball, or else `anchor` counts.
    pub far_ball: Option<usize>,
    pub anchor: Vector,
    pub length: f64,
    pub restitution: f64,
}

/// A stepped ball; the end and the acceleration of its path; its velocity and mean acceleration, and in
/// format 1 a first guess that is not needed; its idle steps and quiet time.
pub type SavedMember = (usize, SavedTime, Vector, Vec<Vector>, [f64; 2]);

#[derive(Default, Serialize, Deserialize)]
pub struct SavedChanges {
    pub added: Vec<Ball>,
    /// For each ball, how many came before it, removed ones included. `None` if none has been removed.
    pub labels: Option<Vec<usize>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SavedCounts {
    pub pair: u64,
    pub floor: u64,
    pub wall: u64,
    pub obstacle: u64,
    #[serde(default)]
    pub joint: u64,
}

/// The pair virial, the obstacle virial, and the impulses on the sides.
pub type SavedVirials = [[f64; 4]; 3];

#[derive(Serialize, Deserialize)]
pub struct SavedAccount {
    pub work: f64,
    pub since: f64,
    pub earlier_pressure: f64,
    pub kinetic: [f64; 3],
    pub virials: SavedVirials,
    /// The same four sums and then the sides' work and heat, unrounded. Where these are given, they count.
    pub sums: Option<[SavedSum; 6]>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLosses {
    /// What impacts, friction and resistance took before the crowd's step, and the two terms of what they take in it.
    pub dissipated: SavedSum,
    pub in_step: [[f64; 4]; 2],
    pub unexplained: f64,
    pub most_kinetic_energy: f64,
    pub unchecked: u64,
    pub has_warned: bool,
}

/// Each bin that is in use: its number, and its four whole numbers as their upper and lower 64 bits.
pub type SavedSum = Vec<(u8, [(i64, u64); 4])>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedRotation {
    pub inertia: f64,
    pub start: SavedTime,
    pub angle: f64,
    pub spin: f64,
    pub rate: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedBody {
    Ball(usize),
    /// Only the solid surfaces are counted.
    Surface(usize),
    String(u32),
    Rod(u32),
}

#[derive(Serialize, Deserialize)]
pub struct SavedSet {
    /// Each with its acceleration, and its rim's speed and acceleration.
    pub balls: Vec<(usize, Vector, [f64; 2])>,
    pub contacts: Vec<SavedContact>,
    /// `None` if it lasts for ever.
    pub length: Option<f64>,
    pub turning: bool,
    pub heap: bool,
    pub top_speed: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedContact {
    /// Places in the set's `balls`.
    pub places: (usize, Option<usize>),
    pub other: SavedBody,
    pub force: f64,
    pub traction: f64,
    pub resistance: Option<f64>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rolling: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedCrowd {
    pub members: Vec<usize>,
    #[serde(alias = "links")]
    pub contacts: Vec<SavedWarmContact>,
    pub start: SavedTime,
    pub end: SavedTime,
    pub length: f64,
    #[serde(alias = "takings")]
    pub statistics: SavedStatistics,
    pub is_disturbed: bool,
    pub ball_seconds: f64,
    #[serde(default)]
    pub lift: f64,
    #[serde(default)]
    pub noisy_steps: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedWarmContact {
    pub ball: usize,
    pub other: SavedBody,
    pub force: f64,
    pub traction: f64,
    #[serde(default)]
    pub resistance: f64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rolling: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedStatistics {
    pub balls: u64,
    pub impacts: SavedCounts,
    #[serde(default)]
    pub virials: SavedVirials,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SavedRamp {
    pub length: f64,
    pub slope: f64,
    pub curvature: f64,
}
