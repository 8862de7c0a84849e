//! The engine's report of an impact, with the numbers that the solve actually used.

use serde::{Deserialize, Serialize};

use crate::model::body::{Body, Side};

/// One impact: a contact set and what the impact law did to it. SI units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The time of the impact.
    pub time: f64,
    /// The movable balls that take part, in scene order.
    pub balls: Vec<ImpactBall>,
    /// Every touching contact, taut string and rod of those balls, approaching or not. A burst has one contact for each
    /// of its balls.
    pub contacts: Vec<ImpactContact>,
    /// The restitution applied: the fastest contact's, or 0 if `under_rest_speed`.
    pub restitution: f64,
    /// Whether the fastest contact approached at the scene's `rest_speed` or less.
    pub under_rest_speed: bool,
    /// The steps from `before` to `after`. An isolated impact that rebounds without friction needs none.
    pub stages: Vec<Stage>,
    /// The sides that take part and that move, slide or have a temperature.
    pub sides: Vec<ImpactSide>,
}

/// The part in an [`Impact`] of a side that acts. Velocities are along its axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImpactSide {
    /// The side that this describes.
    pub side: Side,
    /// The side's velocity just before the impact.
    pub before: f64,
    /// The side's velocity just after the impact. It differs from `before` only for a piston.
    pub after: f64,
    /// The velocity at which the side's surface slides, like a conveyor belt.
    pub slide: f64,
    /// The side's mass, if it is a piston.
    pub mass: Option<f64>,
    /// The side's temperature as kT, if it is thermal.
    pub temperature: Option<f64>,
    /// The work that the side's drive or belt did in the impact.
    pub work: f64,
    /// The heat that the side gave to the balls in the impact.
    pub heat: f64,
}

/// A ball's part in an [`Impact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactBall {
    /// The ball's index in the scene.
    pub ball: usize,
    /// The position of the ball's centre.
    pub position: [f64; 2],
    /// The ball's velocity just before the impact.
    pub before: [f64; 2],
    /// The ball's velocity just after the impact.
    pub after: [f64; 2],
    /// The ball's spin just before the impact.
    pub spin_before: f64,
    /// The ball's spin just after the impact.
    pub spin_after: f64,
}

/// A contact's part in an [`Impact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactContact {
    /// The index of a ball: the lower one, if `other` is a ball too.
    pub ball: usize,
    /// The body that the ball touches, or is tied to.
    pub other: Body,
    /// The string or rod between the two bodies, if any. `impulse` is negative when the joint pulls.
    pub joint: Option<Body>,
    /// Whether this impact welded the two balls together. If so, the contact's impulses are those of the weld.
    pub welds: bool,
    /// The point of contact. For a joint it is the far end, and for a burst the centre of mass.
    pub point: [f64; 2],
    /// The unit vector n from `ball` towards `other`. On a string over pulleys, it points to the ball's own pulley.
    pub normal: [f64; 2],
    /// The unit vector that stands for n at `other`, wherever n is applied to that body. It differs from `normal` only
    /// on a string over pulleys, where it points from the last pulley to `other`.
    pub far_normal: [f64; 2],
    /// u = (v_other − v_ball)·n just before; negative on approach, and positive where a string comes taut.
    pub normal_speed: f64,
    /// What u and `slip` include of the motion of machines: the velocity of the point that the ball touches on an obstacle
    /// that moves, that of the copy of the box in which `other` lies under shear, and less the growth of the radii along n.
    pub surface_velocity: [f64; 2],
    /// The work that an obstacle that moves, shear and growth have done here.
    pub work: f64,
    /// The impulse J along n that `other` gains and `ball` loses.
    pub impulse: f64,
    /// The contact's coefficient of friction, μ.
    pub friction: f64,
    /// How fast the surface of `other` slid past that of `ball` just before, along t: n turned anticlockwise.
    pub slip: f64,
    /// The impulse along t that `other` gains and `ball` loses.
    pub tangential_impulse: f64,
    /// Whether the tangential impulse stopped the slip, and so is less than μJ.
    pub sticks: bool,
    /// Whether the contact was approaching, or was sliding when it was welded. If so, [`ImpactCounts`] counts it.
    pub is_approaching: bool,
}

impl ImpactContact {
    /// The kind of impact at this contact.
    pub fn kind(&self) -> ImpactKind {
        ImpactKind::of(self.joint.unwrap_or(self.other))
    }
}

/// The state of an [`Impact`] after one step of its law.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The step of the law that produced this state.
    pub kind: StageKind,
    /// The velocity of each of the impact's balls.
    pub velocities: Vec<[f64; 2]>,
    /// For each of the impact's contacts, the whole normal impulse that leads from `before` to `velocities`.
    pub impulses: Vec<f64>,
    /// The spin of each of the impact's balls.
    pub spins: Vec<f64>,
    /// For each of the impact's contacts, the whole tangential impulse so far.
    pub tangential_impulses: Vec<f64>,
}

/// A step of an impact law. P(v) is the nearest set of velocities at which no contact approaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageKind {
    /// The nearest velocities that welds and rods allow. This stage comes first.
    Join,
    /// The compression c = P(v), in both laws.
    Compression,
    /// The rebound of the `shared` law: c + e (c − v).
    Rebound,
    /// P applied again, because the rebound of the `shared` law, or friction, made a contact approach.
    Projection,
    /// A reflection r of the `wave` law, which starts again from v. Only the first few and the last are kept.
    Reflection {
        /// How many reflections there have been.
        count: u64,
    },
    /// The reflections of the `wave` law did not end, so their result r was replaced by P(r).
    Jam,
    /// The result of the `wave` law: (1 − e) P(v) + e r.
    Blend,
    /// The tangential impulses, each within μJ, that leave the least kinetic energy.
    Friction,
    /// A rebound was too small to separate the bodies, so they were left in resting contact.
    Rest,
    /// Each ball on a thermal side was given a new random velocity. Only `Join` comes before this stage.
    Thermal,
}

/// What a ball hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ImpactKind {
    /// Another ball, held or free.
    Pair,
    /// The floor.
    Floor,
    /// The left or right wall, or the ceiling.
    Wall,
    /// A peg, a rail, a ring, an arc or a pulley.
    Obstacle,
    /// The end of its string, or a rod.
    Joint,
    /// A burst, which is not counted.
    Burst,
}

impl ImpactKind {
    /// The kind of an impact on `body`.
    pub fn of(body: Body) -> Self {
        match body {
            Body::Ball(_) => Self::Pair,
            Body::Side(Side::Floor) => Self::Floor,
            Body::Side(_) => Self::Wall,
            Body::Peg(_) | Body::Rail(_) | Body::Ring(_) | Body::Arc(_) => Self::Obstacle,
            Body::Pulley(_) | Body::Attractor(_) => Self::Obstacle,
            Body::String(_) | Body::Rod(_) | Body::Spring(_) => Self::Joint,
            Body::Burst(_) | Body::Source(_) | Body::Sink(_) | Body::Gate(_) => Self::Burst,
        }
    }

    /// The kind's name in tables and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pair => "pair",
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Obstacle => "obstacle",
            Self::Joint => "joint",
            Self::Burst => "burst",
        }
    }
}

/// How many contacts were approaching when their impact began, since the start or the last grab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImpactCounts {
    /// The number of impacts between two balls.
    pub pair: u64,
    /// The number of impacts on the floor.
    pub floor: u64,
    /// The number of impacts on the left wall, the right wall or the ceiling.
    pub wall: u64,
    /// The number of impacts on obstacles.
    pub obstacle: u64,
    /// The number of jerks of strings and rods.
    #[serde(default)]
    pub joint: u64,
}

impl ImpactCounts {
    /// The number of impacts of all kinds.
    pub fn total(&self) -> u64 {
        self.pair + self.floor + self.wall + self.obstacle + self.joint
    }

    pub(crate) fn add(&mut self, more: Self) {
        self.pair = self.pair.saturating_add(more.pair);
        self.floor = self.floor.saturating_add(more.floor);
        self.wall = self.wall.saturating_add(more.wall);
        self.obstacle = self.obstacle.saturating_add(more.obstacle);
        self.joint = self.joint.saturating_add(more.joint);
    }

    pub(crate) fn count(&mut self, body: Body) {
        match ImpactKind::of(body) {
            ImpactKind::Pair => self.pair += 1,
            ImpactKind::Floor => self.floor += 1,
            ImpactKind::Wall => self.wall += 1,
            ImpactKind::Obstacle => self.obstacle += 1,
            ImpactKind::Joint => self.joint += 1,
            ImpactKind::Burst => {}
        }
    }
}
