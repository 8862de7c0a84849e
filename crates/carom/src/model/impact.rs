//! What the engine reports of an impact: the numbers that it really used.

use serde::{Deserialize, Serialize};

use crate::model::body::{Body, Side};

/// One impact: a contact set and what the impact law did to it. SI units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// When it happened.
    pub time: f64,
    /// The movable balls in it, in scene order.
    pub balls: Vec<ImpactBall>,
    /// Every touching contact, taut string and rod of those balls, approaching or not. A burst has one for each
    /// of its balls.
    pub contacts: Vec<ImpactContact>,
    /// The restitution applied: the fastest contact's, or 0 if `under_rest_speed`.
    pub restitution: f64,
    /// Whether the fastest contact approached at the scene's `rest_speed` or less.
    pub under_rest_speed: bool,
    /// The steps from `before` to `after`. An isolated impact that rebounds without friction needs none.
    pub stages: Vec<Stage>,
    /// The sides in it that move, slide or have a temperature.
    pub sides: Vec<ImpactSide>,
}

/// The part in an [`Impact`] of a side that acts. Velocities are along its axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImpactSide {
    /// Which side.
    pub side: Side,
    /// Its velocity just before.
    pub before: f64,
    /// Its velocity just after. Only a piston's changes.
    pub after: f64,
    /// The velocity of its surface along itself.
    pub slide: f64,
    /// Its mass, if it is a piston.
    pub mass: Option<f64>,
    /// Its kT, if it is thermal.
    pub temperature: Option<f64>,
    /// The work that its drive or its belt did in the impact.
    pub work: f64,
    /// The heat that it gave.
    pub heat: f64,
}

/// A ball's part in an [`Impact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactBall {
    /// Its index in the scene.
    pub ball: usize,
    /// Its centre.
    pub position: [f64; 2],
    /// Its velocity just before.
    pub before: [f64; 2],
    /// Its velocity just after.
    pub after: [f64; 2],
    /// Its spin just before.
    pub spin_before: f64,
    /// Its spin just after.
    pub spin_after: f64,
}

/// A contact's part in an [`Impact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactContact {
    /// The index of a ball: the lower one, if `other` is a ball too.
    pub ball: usize,
    /// What it touches, or is tied to.
    pub other: Body,
    /// The string or rod that acts between the two. Its impulse is negative where it pulls.
    pub joint: Option<Body>,
    /// Whether the two were welded here. Its impulses are then the weld's.
    pub welds: bool,
    /// Where they touch; a joint's far end; or the centre of mass of a burst.
    pub point: [f64; 2],
    /// The unit vector n from `ball` towards `other`.
    pub normal: [f64; 2],
    /// u = (v_other − v_ball)·n just before; negative on approach, and positive where a string comes taut.
    pub normal_speed: f64,
    /// The impulse J along n that `other` gains and `ball` loses.
    pub impulse: f64,
    /// Its coefficient of friction, μ.
    pub friction: f64,
    /// How fast the surface of `other` slid past that of `ball` just before, along t: n turned anticlockwise.
    pub slip: f64,
    /// The impulse along t that `other` gains and `ball` loses.
    pub tangential_impulse: f64,
    /// Whether that impulse stopped the slip, and so is less than μJ.
    pub sticks: bool,
    /// Whether it was approaching, or sliding as it was welded, and so counts in [`ImpactCounts`].
    pub is_approaching: bool,
}

impl ImpactContact {
    /// What kind of impact it is.
    pub fn kind(&self) -> ImpactKind {
        ImpactKind::of(self.joint.unwrap_or(self.other))
    }
}

/// The state of an [`Impact`] after one step of its law.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// Which step.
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
    /// P once more, because the `shared` rebound, or friction, made a contact approach.
    Projection,
    /// A reflection r of the `wave` law, which starts again from v. Only the first few and the last are kept.
    Reflection {
        /// How many reflections there have been.
        count: u64,
    },
    /// The reflections of the `wave` law would never end, so r became P(r).
    Jam,
    /// The result of the `wave` law: (1 − e) P(v) + e r.
    Blend,
    /// The tangential impulses, each within μJ, that leave the least kinetic energy.
    Friction,
    /// A rebound too small to open the touching gap became rest.
    Rest,
    /// Each ball on a thermal side has got a fresh velocity. Only `Join` comes before this stage.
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
    /// A peg, a rail, a ring or an arc.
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
            Body::String(_) | Body::Rod(_) => Self::Joint,
            Body::Burst(_) => Self::Burst,
        }
    }
}

/// How many contacts were approaching when their impact began, since the start or the last grab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ImpactCounts {
    /// Between two balls.
    pub pair: u64,
    /// On the floor.
    pub floor: u64,
    /// On the left or right wall, or the ceiling.
    pub wall: u64,
    /// On obstacles.
    pub obstacle: u64,
    /// The jerks of strings and rods.
    #[serde(default)]
    pub joint: u64,
}

impl ImpactCounts {
    /// All kinds together.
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
