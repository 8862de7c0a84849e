//! A scene's obstacles, as a fill sees them.

use glam::DVec2;

use super::disc::Disc;
use crate::geometry::shape::Shape;
use crate::model::surfaces::Surfaces;
use crate::scene::definition::Scene;

#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    surfaces: &'a Surfaces,
    /// The ring that the fill stays inside.
    enclosure: Option<Disc>,
}

impl<'a> Obstacles<'a> {
    /// For a fill whose region has this `middle`. It stays inside the smallest ring around that.
    pub fn new(scene: &Scene, surfaces: &'a Surfaces, middle: DVec2) -> Self {
        let rings = scene.rings.iter().map(|ring| Disc { centre: ring.position.into(), radius: ring.radius });
        let around = rings.filter(|ring| ring.centre.distance(middle) < ring.radius);
        Self { surfaces, enclosure: around.min_by(|a, b| a.radius.total_cmp(&b.radius)) }
    }

    pub fn are_any(&self) -> bool {
        !self.surfaces.obstacles().is_empty()
    }

    /// The part of a rectangle that the fill could use.
    pub fn clip(&self, [low, high]: [DVec2; 2]) -> [DVec2; 2] {
        self.enclosure.map_or([low, high], |enclosure| {
            [low.max(enclosure.centre - enclosure.radius), high.min(enclosure.centre + enclosure.radius)]
        })
    }

    /// For each obstacle within `reach`, a disc that is as far from `centre`, in the same direction.
    pub fn near(&self, centre: DVec2, reach: f64) -> Vec<Disc> {
        let mut discs = Vec::new();
        if !self.are_any() {
            return discs;
        }
        // A ball outside its ring is given a disc farther out, which pushes it back in.
        if let Some(enclosure) =
            self.enclosure.filter(|enclosure| enclosure.centre.distance(centre) >= enclosure.radius)
        {
            let outward = centre - enclosure.centre;
            return vec![Disc {
                centre: centre + outward,
                radius: 2.0 * outward.length() - enclosure.radius,
            }];
        }
        self.surfaces.near(centre, reach, &mut |index, image| match self.surfaces[index].shape {
            Shape::Side(_) | Shape::Corner { .. } => {}
            Shape::Peg { centre: peg, radius } => discs.push(Disc { centre: peg + (centre - image), radius }),
            ref shape => discs.push(Disc { centre: shape.nearest(image) + (centre - image), radius: 0.0 }),
        });
        discs
    }
}
