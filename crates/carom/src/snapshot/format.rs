//! The types that define the snapshot format. The few imported types are part of it, so their fields must keep their
//! names. A ball's *number* is its position in the list of balls, which includes the sides that act. A surface's number
//! counts only solid surfaces. A field has a default if an earlier format lacks it. An alias is its name in format 1.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::model::{
    BodyId, GrowthLaw, ImpactCounts, JointId, Ledger, Rotation, ShearLaw, Travel, VelocityRamp,
};
use crate::scene::{Ball, Scene, Tap, UNNAMED};
use crate::{Body, Side};

/// Seconds, as the sum of two floats.
pub type SavedTime = [f64; 2];
type Vector = [f64; 2];

/// A ball's radius and mass, its path's start time, and its position and velocity then. Its material is in the scene.
pub type SavedBall = (SavedSizes, SavedTime, Vector, Vector);

/// Radius and mass. Formats up to 3 also store a restitution, which is ignored.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SavedSizes(pub f64, pub f64, #[serde(default, skip_serializing)] pub IgnoredAny);

/// The contents of a snapshot. The list of balls can be huge, so for writing `Balls` is an iterator, not a `Vec`.
#[derive(Serialize, Deserialize)]
pub struct SavedWorld<Balls = Vec<SavedBall>> {
    pub scene: Scene,
    pub view: [Vector; 2],
    pub changes: SavedChanges,
    pub time: SavedTime,
    pub initial_energy: f64,
    pub impacts: ImpactCounts,
    #[serde(rename = "visitor_seconds")]
    pub ball_seconds_offset: f64,
    pub account: Option<SavedAccount>,
    /// Formats up to 3 lack this.
    pub losses: Option<SavedLosses>,
    /// Format 1 has this in place of `account`. It is ∫ pressure × area dt − kinetic energy × time.
    #[serde(default, skip_serializing)]
    pub virial: f64,
    /// The smallest radius that the world has ever had. Format 1 lacks it, and uses that of the present balls.
    pub smallest_radius: Option<f64>,
    pub balls: Balls,
    /// The balls' rotations, in order. Balls beyond the end of the list are solid spheres that have never turned.
    #[serde(alias = "rotors")]
    pub rotations: Vec<Rotation>,
    #[serde(default)]
    pub images: Vec<(usize, Vector)>,
    /// Each ball with an applied force, that force, and where the ball was when it was set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forces: Vec<(usize, Vector, Vector)>,
    /// Each ball that states a linear or a quadratic drag of its own, and those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drags: Vec<(usize, [Option<f64>; 2])>,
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
    pub ramp: VelocityRamp,
    pub members: Vec<SavedMember>,
    #[serde(default)]
    pub joints: SavedJoints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driving: Option<Box<SavedDriving>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub machines: Option<Box<SavedMachines>>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct SavedMachines {
    /// The motion of each obstacle that moves or has moved.
    pub travels: Vec<(Body, Travel)>,
    /// With growth, the balls are saved with their first radii.
    pub growth: Option<GrowthLaw>,
    pub shear: Option<ShearLaw>,
    /// What machines have given before the crowd's step, and over the whole step.
    pub ledgers: [Ledger; 2],
    /// The same for the sides' impulses along themselves.
    pub sides_along: (SavedSum, [f64; 4]),
    pub gates: Vec<(usize, [u64; 2])>,
    pub sinks: Vec<(usize, (u64, f64))>,
    /// Each ball whose path has crossed a gate, and up to when its crossings have been counted.
    pub counted_until: Vec<(usize, SavedTime)>,
    pub taps: Vec<Tap>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedDriving {
    /// The scene's constants and obstacles as they are now.
    pub settings: Scene,
    /// How many of the scene's changes have been made.
    pub changes_made: usize,
    /// Each door that waits to close, the time since which it has waited, and the time of its next check.
    pub closing: Vec<(Body, f64, f64)>,
    pub sides: Vec<SavedSide>,
    pub growth: ([f64; 3], SavedTime),
    /// For each side: its work before the crowd's step, its work over the whole step, and its heat.
    pub side_energies: [[f64; 4]; 3],
    pub bath_heat: f64,
    pub bath_turns: Vec<(usize, SavedTime)>,
    pub bath_waiting: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedSide {
    pub side: Side,
    pub index: usize,
    /// The side's coordinate at the start, and its coordinate when its force was last set.
    pub origins: [f64; 2],
    /// The acceleration of the side's path, and the path's end if it has one.
    pub path: (Vector, Option<SavedTime>),
    /// A shaking side's current and next amplitude and frequency, and the number and time of its path's next knot.
    pub shake: Option<([f64; 4], u32, SavedTime)>,
    pub stride: f64,
    /// The side's depth at the last check of its room, and at the next check if one is needed.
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub springs: Vec<SavedSpring>,
    /// The bursts to come, with the next one last. Each has its index in the scene, its time, its balls and its energy.
    pub bursts: Vec<(usize, f64, Vec<usize>, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedJoint {
    pub id: JointId,
    pub ball: usize,
    /// The ball at the far end. Without one, the joint ends at `anchor`.
    pub far_ball: Option<usize>,
    pub anchor: Vector,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pulleys: Option<[Vector; 2]>,
    pub length: f64,
    pub restitution: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedSpring {
    /// The spring's index in the scene.
    pub index: usize,
    pub ball: usize,
    /// The ball at the far end. Without one, the spring ends at `anchor`.
    pub far_ball: Option<usize>,
    pub anchor: Vector,
    /// The length, the stiffness and the damping.
    pub law: [f64; 3],
}

/// A ball in the crowd: its number, its path's end and acceleration, a list of vectors, and its idle steps and quiet
/// time. The vectors are its velocity and its mean acceleration. Format 1 has a third, which is ignored.
pub type SavedMember = (usize, SavedTime, Vector, Vec<Vector>, [f64; 2]);

#[derive(Default, Serialize, Deserialize)]
pub struct SavedChanges {
    /// The balls that a program has added and that are still there. Without `latecomers`, it has the removed ones too.
    pub added: Vec<Ball>,
    /// Each ball's label. `None` if no ball has been removed, so that the labels are the indices.
    pub labels: Option<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latecomers: Option<SavedLatecomers>,
}

/// The balls that have come during the run.
#[derive(Serialize, Deserialize)]
pub struct SavedLatecomers {
    pub next_label: usize,
    /// For each that a source gave and that is still there, its position among them and the source's index.
    pub sources: Vec<(usize, usize)>,
    /// The names of all species so far.
    pub species: Vec<String>,
}

impl SavedLatecomers {
    /// Converts the list of all `added` balls, whose labels count from `first`. Returns those that are in `labels`.
    pub fn of_format_3(added: Vec<Ball>, first: usize, labels: &[usize]) -> (Vec<Ball>, Self) {
        let species =
            added.iter().map(|ball| ball.species.as_deref().unwrap_or(UNNAMED).to_owned()).collect();
        let latecomers = Self { next_label: first + added.len(), sources: Vec::new(), species };
        let kept = (first..).zip(added).filter(|(label, _)| labels.binary_search(label).is_ok());
        (kept.map(|(_, ball)| ball).collect(), latecomers)
    }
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
    /// Exact sums for the kinetic integral, the three virials, and the sides' work and heat. They override the rounded
    /// values stored elsewhere.
    pub sums: Option<[SavedSum; 6]>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLosses {
    /// The energy dissipated before the crowd's step, and the two terms of what the step dissipates.
    pub dissipated: SavedSum,
    pub in_step: [[f64; 4]; 2],
    pub unexplained: f64,
    pub most_kinetic_energy: f64,
    pub unchecked: u64,
    pub has_warned: bool,
}

/// An `OrderFreeSum`. Each bin in use has its number and its four integers, split into upper and lower 64 bits.
pub type SavedSum = Vec<(u8, [(i64, u64); 4])>;

#[derive(Serialize, Deserialize)]
pub struct SavedSet {
    /// Each ball's number and acceleration, and the speed and the acceleration of its rim.
    pub balls: Vec<(usize, Vector, [f64; 2])>,
    pub contacts: Vec<SavedContact>,
    /// The seconds for which the set's forces hold, or `None` if they hold for ever.
    pub length: Option<f64>,
    pub turning: bool,
    pub heap: bool,
    /// If the set's motion is integrated or it spins, whether its balls are padded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub padded: Option<bool>,
    /// If the set spins as one rigid body, its angular velocity.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spin: Option<f64>,
    pub top_speed: f64,
}

#[derive(Serialize, Deserialize)]
pub struct SavedContact {
    /// The indices in the set's `balls` of the contact's first ball, and of its second if that is in the set.
    pub places: (usize, Option<usize>),
    pub other: BodyId,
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
    pub other: BodyId,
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
    pub impacts: ImpactCounts,
    #[serde(default)]
    pub virials: SavedVirials,
}
