use glam::{BVec2, DVec2};
use serde::{Deserialize, Serialize};

use crate::geometry::Wall;
use crate::model::Side;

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
    /// Whether the box wraps between its left and right sides alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub periodic_x: bool,
    /// Whether the box wraps between its floor and its ceiling alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub periodic_y: bool,
}

impl Sides {
    /// Whether the box wraps along x, and along y.
    pub fn wraps(&self) -> [bool; 2] {
        [self.periodic || self.periodic_x, self.periodic || self.periodic_y]
    }

    pub(crate) fn wrap_mask(&self) -> BVec2 {
        self.wraps().into()
    }

    /// The shortest period, which is infinite if the box does not wrap.
    pub(crate) fn shortest_period(&self) -> f64 {
        let [low, high] = self.corners();
        DVec2::select(self.wrap_mask(), high - low, DVec2::INFINITY).min_element()
    }

    /// Whether `point` is in the box along each axis that wraps.
    pub(super) fn is_within_period(&self, point: DVec2) -> bool {
        let [low, high] = self.corners();
        !(self.wrap_mask() & point.clamp(low, high).cmpne(point)).any()
    }

    /// The sides that balls collide with, which are those that are not periodic, with their coordinates.
    pub(crate) fn solid_sides(&self) -> impl Iterator<Item = (Side, f64)> + use<> {
        let wraps = self.wraps();
        self.coordinates().filter(move |(side, _)| !wraps[side.axis()])
    }

    /// Returns an error if the box lacks `side`, or is periodic there.
    pub(super) fn require_wall(&self, side: Side) -> Result<(), String> {
        if self.coordinates().all(|(given, _)| given != side) {
            Err(format!("the box has no `{0}`; place it in [box], as in {0} = 0", side.name()))
        } else if self.wraps()[side.axis()] {
            Err("the box wraps there, so no ball meets that side".to_owned())
        } else {
            Ok(())
        }
    }

    pub(crate) fn place(&mut self, side: Side, coordinate: f64) {
        *[&mut self.left, &mut self.right, &mut self.floor, &mut self.ceiling][side as usize] =
            Some(coordinate);
    }

    /// The coordinate of a side that the box has.
    pub(crate) fn place_of(&self, side: Side) -> f64 {
        self.corners()[side as usize % 2][side.axis()]
    }

    pub(crate) fn coordinates(&self) -> impl Iterator<Item = (Side, f64)> + use<> {
        let coordinates = [self.left, self.right, self.floor, self.ceiling];
        Side::ALL.into_iter().zip(coordinates).filter_map(|(side, coordinate)| Some((side, coordinate?)))
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Wall> + use<> {
        self.coordinates().map(|(side, coordinate)| side.wall(coordinate))
    }

    /// The lower left and upper right corners, infinite where a side is missing.
    #[doc(hidden)]
    pub fn corners(&self) -> [DVec2; 2] {
        let low = [self.left, self.floor].map(|side| side.unwrap_or(f64::NEG_INFINITY));
        let high = [self.right, self.ceiling].map(|side| side.unwrap_or(f64::INFINITY));
        [low.into(), high.into()]
    }
}
