//! The corners at which the faces of rails end or meet.

use glam::DVec2;

use super::surface::Surface;
use crate::geometry::shape::{Face, Shape, Wall};
use crate::geometry::tree::Tree;
use crate::model::tolerance::Scale;

/// Ends that coincide make one corner, whichever rails they belong to. An end that lies on the middle of
/// a face or on a side makes none, since no ball can reach it first.
pub fn add_corners(walls: &[Wall], scale: Scale, all: &mut Vec<Surface>) {
    let first = walls.len();
    let face = |surface: &Surface| if let Shape::Face(face) = surface.shape { Some(face) } else { None };
    let faces: Vec<(Face, [DVec2; 2])> =
        all.iter().filter_map(face).map(|face| (face, face.ends())).collect();
    let tree = Tree::of_shapes(0..faces.len(), |face| &all[first + face].shape);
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
