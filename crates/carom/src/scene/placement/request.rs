//! What one fill asks of placement.

use std::f64::consts::PI;

use glam::DVec2;

use super::obstacles::{ObstacleIndex, Obstacles};
use crate::geometry::Region;
use crate::scene::definition::Scene;
use crate::scene::fill::Fill;

/// How many balls a fill asks for, how large, and where.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub count: usize,
    /// The smallest and the largest radius.
    pub radii: [f64; 2],
    pub region: Region,
    pub obstacles: Obstacles<'a>,
}

impl<'a> Request<'a> {
    /// Creates the request for `fill`. `space` is the scene's box.
    pub fn new(fill: &Fill, scene: &Scene, index: &'a ObstacleIndex, space: Region) -> Self {
        let corners = scene.region_of(fill);
        let obstacles = Obstacles::new(scene, index, corners[0].midpoint(corners[1]));
        let clip = |[from, to]: [DVec2; 2]| [corners[0].max(from), corners[1].min(to)];
        let [low, high] = obstacles.enclosure.map_or(corners, |ring| clip(ring.bounds()));
        let region = Region { low, high, wraps: space.wraps & low.cmpeq(space.low) & high.cmpeq(space.high) };
        Self { count: fill.ball_count(), radii: fill.radius.unwrap_or_default(), region, obstacles }
    }

    pub fn has_mixed_radii(&self) -> bool {
        self.radii[0] < self.radii[1]
    }

    /// The largest radius, reduced by the rounding error of coordinates in the region. Six balls of radius 0.1 then fit
    /// between 0 and 1.2, although 1.2 / 0.2 is under 6 in floating point.
    pub fn radius_less_rounding(&self) -> f64 {
        let farthest = self.region.low.abs().max(self.region.high.abs()).max_element();
        self.radii[1] - 8.0 * f64::EPSILON * farthest
    }

    /// The share of the region that the balls cover, on average over seeds.
    pub fn area_fraction(&self) -> f64 {
        let [smallest, largest] = self.radii;
        let mean_area = PI * (smallest * smallest + smallest * largest + largest * largest) / 3.0;
        self.count as f64 * mean_area / self.region.extent().element_product()
    }
}
