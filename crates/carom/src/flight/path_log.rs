//! The log of ended paths, from which a tile checks its seams.

use glam::DVec2;

use crate::geometry::Path;
use crate::model::{Balls, Rotation};

#[derive(Clone, Debug)]
pub struct PathLog {
    pub paths: Vec<EndedPath>,
    /// A path that ends in an isolated impact is left out if it lies inside this rectangle.
    pub interior: [DVec2; 2],
}

/// A path that has ended, with everything else about its ball that an impact can change.
#[derive(Clone, Copy, Debug)]
pub struct EndedPath {
    pub ball: usize,
    pub path: Path,
    pub spin: f64,
    pub angle: f64,
    pub event_cost: f32,
}

impl EndedPath {
    #[inline(always)]
    pub fn of(balls: &Balls, ball: usize, path: &Path) -> Self {
        let Rotation { spin, angle, .. } = *balls.rotation(ball);
        Self { ball, path: *path, spin, angle, event_cost: balls.motions()[ball].event_cost }
    }
}
