use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Wall;

/// A side of the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SideName"))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The wall at the smallest x.
    Left,
    /// The wall at the largest x.
    Right,
    /// The side at the smallest y.
    Floor,
    /// The side at the largest y.
    Ceiling,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Floor, Self::Ceiling];

    /// The side's key in a scene's `[box]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
        }
    }

    /// The axis along which the side can move: 0 for x, and 1 for y.
    pub fn axis(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn direction(self) -> DVec2 {
        DVec2::AXES[self.axis()]
    }

    /// The unit vector that points out of the box through the side.
    pub(crate) fn normal(self) -> DVec2 {
        [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Returns the half-plane of this side when it lies at `coordinate` along its axis.
    pub(crate) fn wall(self, coordinate: f64) -> Wall {
        Wall { normal: self.normal(), offset: self.normal().element_sum() * coordinate }
    }
}

/// Something that acts on a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Body {
    /// The ball with this index in the scene.
    Ball(usize),
    /// A side of the box.
    Side(Side),
    /// The peg with this index in the scene.
    Peg(usize),
    /// The rail with this index in the scene.
    Rail(usize),
    /// The ring with this index in the scene.
    Ring(usize),
    /// The string with this index in the scene, or the point that it is tied to.
    String(usize),
    /// The rod with this index in the scene, or the point that it is hinged at.
    Rod(usize),
    /// The burst with this index in the scene.
    Burst(usize),
    /// The arc with this index in the scene.
    Arc(usize),
    /// The spring with this index in the scene, or the point that it is fastened to.
    Spring(usize),
    /// The attractor with this index in the scene.
    Attractor(usize),
    /// The pulleys of the string with this index in the scene.
    Pulley(usize),
    /// The source with this index in the scene.
    Source(usize),
    /// The sink with this index in the scene.
    Sink(usize),
    /// The gate with this index in the scene.
    Gate(usize),
}

impl Body {
    pub(crate) fn is_obstacle(self) -> bool {
        matches!(self, Self::Peg(_) | Self::Rail(_) | Self::Ring(_) | Self::Arc(_) | Self::Pulley(_))
    }
}

/// A string or a rod, by its index in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum JointId {
    String(u32),
    Rod(u32),
}

impl JointId {
    pub fn is_rod(self) -> bool {
        matches!(self, Self::Rod(_))
    }

    /// The joint's index among the scene's strings, or among its rods.
    pub fn number(self) -> usize {
        let (Self::String(number) | Self::Rod(number)) = self;
        number as usize
    }

    pub fn body(self) -> Body {
        match self {
            Self::String(index) => Body::String(index as usize),
            Self::Rod(index) => Body::Rod(index as usize),
        }
    }
}

/// A body as the engine knows it: a ball by its handle, one surface of a side or an obstacle by its index, or a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyId {
    Ball(usize),
    Surface(usize),
    #[serde(untagged)]
    Joint(JointId),
}

impl BodyId {
    pub fn renumbered(self, renumber: impl Fn(usize) -> usize) -> Self {
        self.ball().map_or(self, |ball| Self::Ball(renumber(ball)))
    }

    pub fn ball(self) -> Option<usize> {
        if let Self::Ball(ball) = self { Some(ball) } else { None }
    }
}
