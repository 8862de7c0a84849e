use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::shape::Wall;
use crate::model::body::Side;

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
