//! The state of a world as callers read it, in SI units.

use crate::model::body::{Body, Side};

/// The state of one ball at the current time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallState {
    /// The position of the ball's centre.
    pub position: [f64; 2],
    /// The velocity of the ball's centre.
    pub velocity: [f64; 2],
    /// The acceleration of the ball's present path, which is constant until its next event. On a curve that is a mean
    /// over a short interval. [`World::free_body`](crate::World::free_body) has the acceleration of this instant.
    pub acceleration: [f64; 2],
    /// The ball's angular velocity in rad/s, anticlockwise.
    pub spin: f64,
    /// The angle through which the ball has turned since the start, in radians.
    pub angle: f64,
    /// In a periodic box, the numbers of box widths and heights to add to `position` to get the unwrapped position.
    pub image: [i64; 2],
    /// The ball's moment of inertia divided by m R². It is 0 for a block.
    pub inertia: f64,
    /// Whether the ball can spin. One that cannot is a block.
    pub turns: bool,
    /// The ball's radius.
    pub radius: f64,
    /// The ball's radius before any growth.
    pub first_radius: f64,
    /// Under shear, the velocity along x of the linear flow at the ball's centre. It is otherwise zero.
    pub flow: f64,
    /// The ball's mass. Holding the ball does not change this value.
    pub mass: f64,
    /// Whether the ball welds itself to the balls that it meets.
    pub is_sticky: bool,
    /// Whether the user's hand is holding the ball.
    pub is_held: bool,
    /// Whether the ball is in a crowd, and so moves in time steps and not from impact to impact.
    pub is_stepped: bool,
}

impl BallState {
    /// The ball's kinetic energy, including its spin.
    pub fn kinetic_energy(&self) -> f64 {
        0.5 * self.mass * glam::DVec2::from(self.velocity).length_squared() + self.spin_energy()
    }

    /// The ball's velocity relative to the flow of a sheared box.
    pub fn peculiar_velocity(&self) -> [f64; 2] {
        [self.velocity[0] - self.flow, self.velocity[1]]
    }

    /// The kinetic energy of the [peculiar velocity](BallState::peculiar_velocity), whose mean is the temperature.
    pub fn thermal_energy(&self) -> f64 {
        0.5 * self.mass * glam::DVec2::from(self.peculiar_velocity()).length_squared()
    }

    /// The ball's angular momentum about the origin, including its spin.
    pub fn angular_momentum(&self) -> f64 {
        let orbit = glam::DVec2::from(self.position).perp_dot(self.velocity.into());
        self.mass * (orbit + self.inertia * self.radius * self.radius * self.spin)
    }

    pub(crate) fn spin_energy(&self) -> f64 {
        let rim_speed = self.spin * self.radius;
        0.5 * self.mass * self.inertia * rim_speed * rim_speed
    }
}

/// The current state of a solid side of the box. Its axis is x for a wall and y otherwise. Signs follow that axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideState {
    /// The side that this describes.
    pub side: Side,
    /// The side's coordinate along its axis.
    pub position: f64,
    /// The side's velocity along its axis.
    pub velocity: f64,
    /// The velocity at which the side's surface slides, like a conveyor belt.
    pub slide: f64,
    /// The side's mass, if it is a piston.
    pub mass: Option<f64>,
    /// The constant force on a piston.
    pub force: f64,
    /// The side's temperature as kT in joules, if it is thermal.
    pub temperature: Option<f64>,
    /// The amplitude with which the side shakes, or zero.
    pub amplitude: f64,
    /// The frequency with which the side shakes, or zero.
    pub frequency: f64,
    /// The size of the total normal impulse that the side has given so far.
    pub impulse: f64,
    /// The impulse that the side has given along itself, in the direction of x or y: that of friction and resistance.
    pub tangential_impulse: f64,
    /// The work that the side's drive, belt and `force` have done so far.
    pub work: f64,
    /// The heat that the side has given to the balls so far.
    pub heat: f64,
}

/// The current state of an obstacle that moves, has moved, or is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObstacleState {
    /// The obstacle that this describes.
    pub obstacle: Body,
    /// Where its pivot is, and where that was at the start. In a periodic box the position is not wrapped.
    pub position: [f64; 2],
    /// See `position`.
    pub first_position: [f64; 2],
    /// The angle through which it has turned since the start, in radians anticlockwise.
    pub angle: f64,
    /// The velocity of its pivot.
    pub velocity: [f64; 2],
    /// Its angular velocity.
    pub spin: f64,
    /// The impulse that it has given to the balls.
    pub impulse: [f64; 2],
    /// The angular impulse that it has given to the balls, about its pivot.
    pub angular_impulse: f64,
    /// The work that it has done.
    pub work: f64,
}

impl ObstacleState {
    /// Where the point of the obstacle is that started at `point`.
    pub fn place(&self, point: [f64; 2]) -> [f64; 2] {
        let ((sine, cosine), arm) =
            (libm::sincos(self.angle), glam::DVec2::from(point) - glam::DVec2::from(self.first_position));
        exported(glam::DVec2::from(self.position) + glam::DVec2::new(cosine, sine).rotate(arm))
    }
}

/// What a source has given.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SourceState {
    /// The number of its balls.
    pub count: u64,
    /// Their mass.
    pub mass: f64,
    /// Whether its next ball is due, and has found no room.
    pub waiting: bool,
}

/// What a sink has taken.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SinkState {
    /// The number of balls.
    pub count: u64,
    /// Their mass.
    pub mass: f64,
}

/// What a gate has counted.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GateState {
    /// The crossings from its left to its right, as one looks along it.
    pub forward: u64,
    /// The crossings the other way.
    pub backward: u64,
}

/// A contact and its force. Only [`World::contacts`](crate::World::contacts) with a gap lists any that carry none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// The index of a ball: the lower one, if `other` is a ball too.
    pub ball: usize,
    /// The body that the ball presses on.
    pub other: Body,
    /// The point of contact.
    pub point: [f64; 2],
    /// The unit vector from `ball` towards `other`.
    pub normal: [f64; 2],
    /// The normal force with which the two bodies push each other apart.
    pub force: f64,
    /// The force of friction on `other`, along the normal turned anticlockwise. `ball` gets the opposite.
    pub traction: f64,
}

/// What a [`Joint`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum JointKind {
    /// A string, which only pulls, and may go slack.
    String,
    /// A rod, which keeps its length.
    Rod,
    /// A weld, which makes one rigid body of two balls that have stuck together.
    Weld,
    /// A spring, whose tension follows its length.
    Spring,
}

/// The current state of a string, a rod, a spring or a weld.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// Whether this is a string, a rod, a spring or a weld.
    pub kind: JointKind,
    /// Which of the scene's strings, rods or springs this is. `None` for a weld.
    pub id: Option<Body>,
    /// The index of a ball: the lower one, in a weld.
    pub ball: usize,
    /// The ball at the joint's other end, or `id` if that end is fixed.
    pub other: Body,
    /// The centre of `ball`, and the position of the other end, which may lie beyond a periodic boundary. A string
    /// runs between them over the points in its `over`.
    pub ends: [[f64; 2]; 2],
    /// The joint's length. The ends of a slack string are closer than this. A spring has no tension at this length.
    pub length: f64,
    /// The force with which the joint pulls its ends together. It is negative when the joint pushes.
    pub tension: f64,
}

/// The energy of the balls and the pistons by its form, in joules. The four add up to [`World::energy`](crate::World::energy).
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Energies {
    /// The energy of the motion of the centres.
    pub kinetic: f64,
    /// The energy of the spins.
    pub rotational: f64,
    /// The potential energy in gravity and near attractors.
    pub gravitational: f64,
    /// The potential energy in springs.
    pub spring: f64,
}

/// Sums over a run, from which exact time averages follow. They do not depend on how often they are read.
///
/// A virial is Σ r⊗J over impulses, with `[i][j]` holding r<sub>i</sub> J<sub>j</sub>. A lasting force counts
/// by its integral. J is what the other body gains, and r leads to it from the ball's centre. So the mean
/// pressure tensor of a periodic box is the kinetic part plus both virials, over area × time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Integrals {
    /// The time at which the sums began: 0, or the time of the format 1 snapshot from which the run was resumed.
    pub since: f64,
    /// ∫ Σ m v⊗v dt, as xx, xy and yy. Half of xx + yy is the integral of the kinetic energy without spin.
    pub kinetic: [f64; 3],
    /// The virial between balls, including their joints, with r from centre to centre.
    pub pair_virial: [[f64; 2]; 2],
    /// The virial on obstacles, with r to the centre of a peg or a ring, a joint's fixed end, or the contact point on a
    /// rail.
    pub obstacle_virial: [[f64; 2]; 2],
    /// The normal impulse on the left wall, the right wall, the floor and the ceiling, in N s.
    pub side_impulses: [f64; 4],
}

/// Converts a vector to the form that callers get: an array, with no negative zero.
pub fn exported(vector: glam::DVec2) -> [f64; 2] {
    (vector + 0.0).to_array()
}
