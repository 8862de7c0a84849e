//! From rails to faces and corners.

use glam::DVec2;

use super::tree::Tree;
use super::{Face, Shape, Surface};
use crate::body::{Body, Wall};
use crate::scene::Scene;
use crate::tolerance::Scale;

/// Ends that coincide make one corner, whichever rails they belong to. An end that lies on the middle of
/// a face or on a side makes none, since no ball can reach it first.
pub fn add(scene: &Scene, walls: &[Wall], scale: Scale, all: &mut Vec<Surface>) {
    let first = all.len();
    let mut faces = Vec::new();
    for (index, rail) in scene.rails.iter().enumerate() {
        for ends in rail.points.windows(2).filter(|ends| ends[0] != ends[1]) {
            let face = Face::between(ends[0].into(), ends[1].into());
            all.push(Surface::new(
                scene,
                Body::Rail(index),
                Shape::Face(face),
                [rail.restitution, rail.friction],
            ));
            faces.push((face, [ends[0], ends[1]].map(DVec2::from)));
        }
    }
    let tree = Tree::new(0..faces.len(), &|face| all[first + face].shape.bounds());
    let mut is_done = vec![[false; 2]; faces.len()];
    for (owner, end) in (0..faces.len()).flat_map(|face| [(face, 0), (face, 1)]) {
        if is_done[owner][end] {
            continue;
        }
        let (centre, slack) = (faces[owner].1[end], all[first + owner].limits(scale, 0.0).slack());
        let mut is_covered = walls.iter().any(|wall| wall.gap(centre, 0.0) <= slack);
        let (mut arms, mut hidden) = (Vec::new(), Vec::new());
        tree.near(centre, slack, &mut |other| {
            let (face, ends) = faces[other];
            match (0..2).find(|&end| ends[end].distance(centre) <= slack) {
                Some(end) => {
                    is_done[other][end] = true;
                    arms.push([face.along, -face.along][end]);
                    hidden.push(first + other);
                }
                None => is_covered |= face.nearest(centre).distance(centre) <= slack,
            }
        });
        if !is_covered {
            let (shape, magnitude) = (Shape::Corner { centre, arms }, all[first + owner].magnitude);
            // A corner and its faces share one band.
            let magnitude = hidden.iter().map(|&face| all[face].magnitude).fold(magnitude, f64::min);
            all.push(Surface { shape, hidden, magnitude, ..all[first + owner].clone() });
        }
    }
}
