//! What can be read of a world. SI units.

use crate::body::Body;

/// One ball, now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallState {
    /// Its centre.
    pub position: [f64; 2],
    /// Its velocity.
    pub velocity: [f64; 2],
    /// Its acceleration, constant until its next event.
    pub acceleration: [f64; 2],
    /// Its radius.
    pub radius: f64,
    /// Its mass, held or not.
    pub mass: f64,
    /// Whether the hand has it.
    pub is_held: bool,
}

/// A contact that carries a normal force.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// The index of a ball: the lower one, if `other` is a ball too.
    pub ball: usize,
    /// What it presses on.
    pub other: Body,
    /// Where they touch.
    pub point: [f64; 2],
    /// The unit vector from `ball` towards `other`.
    pub normal: [f64; 2],
    /// The force with which they push each other apart.
    pub force: f64,
}

/// A vector as callers get it: an array, with no negative zero.
pub(crate) fn exported(vector: glam::DVec2) -> [f64; 2] {
    (vector + 0.0).to_array()
}
