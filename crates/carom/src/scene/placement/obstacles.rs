//! A scene's obstacles, as a fill sees them.

use std::cell::OnceCell;

use glam::DVec2;

use super::disc::Disc;
use crate::geometry::Shape;
use crate::model::Surfaces;
use crate::scene::definition::Scene;

/// The scene's surfaces, with two ways to search them.
pub struct ObstacleIndex {
    fastest: Surfaces,
    /// The same surfaces, searched by bounding rectangles. A pushed ball's final position depends on which obstacles
    /// the search finds and in what order, and this search keeps both as they were in the first release.
    by_rectangles: OnceCell<Surfaces>,
}

impl ObstacleIndex {
    pub fn new(surfaces: Surfaces) -> Self {
        Self { fastest: surfaces, by_rectangles: OnceCell::new() }
    }
}

#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    index: &'a ObstacleIndex,
    /// The ring that the fill stays inside.
    pub enclosure: Option<Disc>,
}

impl<'a> Obstacles<'a> {
    /// Creates the obstacles for a fill, which stays inside the smallest solid ring around its region's `middle`.
    pub fn new(scene: &Scene, index: &'a ObstacleIndex, middle: DVec2) -> Self {
        let solid = scene.rings.iter().filter(|ring| ring.solid);
        let rings = solid.map(|ring| Disc { centre: ring.position.into(), radius: ring.radius });
        let around = rings.filter(|ring| ring.centre.distance(middle) < ring.radius);
        Self { index, enclosure: around.min_by(|a, b| a.radius.total_cmp(&b.radius)) }
    }

    pub fn are_any(&self) -> bool {
        !self.index.fastest.obstacles().is_empty()
    }

    /// Returns a stand-in disc for each obstacle within `reach`, at the same distance and direction from `centre`.
    pub fn near(&self, centre: DVec2, reach: f64) -> Vec<Disc> {
        let ObstacleIndex { fastest, by_rectangles } = self.index;
        self.near_among(by_rectangles.get_or_init(|| fastest.searched_by_rectangles()), centre, reach)
    }

    /// The radius of the largest ball that fits at `centre`. It is exact only if it is under `reach`.
    pub fn clearance(&self, centre: DVec2, reach: f64) -> f64 {
        let discs = self.near_among(&self.index.fastest, centre, reach);
        discs.into_iter().map(|disc| disc.clearance(centre)).fold(f64::INFINITY, f64::min)
    }

    fn near_among(&self, surfaces: &Surfaces, centre: DVec2, reach: f64) -> Vec<Disc> {
        let mut discs = Vec::new();
        if !self.are_any() {
            return discs;
        }
        // For a ball outside its ring, return a disc beyond the ball, which pushes it back in.
        if let Some(ring) = self.enclosure
            && ring.centre.distance(centre) >= ring.radius
        {
            let outward = centre - ring.centre;
            return vec![Disc { centre: centre + outward, radius: 2.0 * outward.length() - ring.radius }];
        }
        surfaces.near(centre, reach, &mut |index, image| match surfaces[index].shape {
            Shape::Side(_) | Shape::Corner { .. } => {}
            Shape::Peg { centre: peg, radius } => discs.push(Disc { centre: peg + (centre - image), radius }),
            ref shape => discs.push(Disc { centre: shape.nearest(image) + (centre - image), radius: 0.0 }),
        });
        discs
    }
}
