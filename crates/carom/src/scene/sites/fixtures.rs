//! A scene's obstacles, as a fill sees them.

use glam::DVec2;

use super::Disc;
use crate::geometry::shape::Shape;
use crate::model::surfaces::Surfaces;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct Fixtures<'a> {
    surfaces: &'a Surfaces,
    /// The ring that the fill stays inside.
    cage: Option<Disc>,
}

impl<'a> Fixtures<'a> {
    /// For a fill whose region has this `middle`. It stays inside the smallest ring around that.
    pub fn new(scene: &Scene, surfaces: &'a Surfaces, middle: DVec2) -> Self {
        let rings = scene.rings.iter().map(|ring| Disc { centre: ring.position.into(), radius: ring.radius });
        let around = rings.filter(|ring| ring.centre.distance(middle) < ring.radius);
        Self { surfaces, cage: around.min_by(|a, b| a.radius.total_cmp(&b.radius)) }
    }

    pub fn are_any(&self) -> bool {
        !self.surfaces.obstacles().is_empty()
    }

    /// The part of a rectangle that the fill could use.
    pub fn clip(&self, [low, high]: [DVec2; 2]) -> [DVec2; 2] {
        self.cage.map_or([low, high], |cage| {
            [low.max(cage.centre - cage.radius), high.min(cage.centre + cage.radius)]
        })
    }

    /// For each obstacle within `reach`, a disc that is as far from `centre`, in the same direction.
    pub fn near(&self, centre: DVec2, reach: f64) -> Vec<Disc> {
        let mut discs = Vec::new();
        if !self.are_any() {
            return discs;
        }
        // Seen from outside, the cage is a disc that pushes back in.
        if let Some(cage) = self.cage.filter(|cage| cage.centre.distance(centre) >= cage.radius) {
            let outward = centre - cage.centre;
            return vec![Disc { centre: centre + outward, radius: 2.0 * outward.length() - cage.radius }];
        }
        self.surfaces.near(centre, reach, &mut |index, image| match self.surfaces[index].shape {
            Shape::Side(_) | Shape::Corner { .. } => {}
            Shape::Peg { centre: peg, radius } => discs.push(Disc { centre: peg + (centre - image), radius }),
            ref shape => discs.push(Disc { centre: shape.nearest(image) + (centre - image), radius: 0.0 }),
        });
        discs
    }
}
