//! The corners at which arcs and the faces of rails end or meet.

use glam::DVec2;

use super::surface::Surface;
use crate::geometry::shape::{Shape, Wall};
use crate::geometry::tree::Tree;
use crate::model::tolerance::{SAME_NORMAL, Scale};

/// Ends that coincide make one corner, whichever obstacles they belong to. An end that lies on the middle of
/// a face or an arc, or on a side, makes none, since no ball can reach it first. The faces and arcs are those of
/// `all` from `first` on.
pub fn add_corners(walls: &[Wall], first: usize, scale: Scale, all: &mut Vec<Surface>) {
    let pieces: Vec<[(DVec2, DVec2); 2]> =
        all[first..].iter().filter_map(|piece| piece.shape.ends()).collect();
    let tree = Tree::of_shapes(first..all.len(), |piece| &all[piece].shape);
    let mut is_done = vec![[false; 2]; pieces.len()];
    for (owner, end) in (first..all.len()).flat_map(|piece| [(piece, 0), (piece, 1)]) {
        if is_done[owner - first][end] {
            continue;
        }
        let (centre, slack) = (pieces[owner - first][end].0, all[owner].limits(scale, 0.0).slack());
        // Each piece that ends here, with which end and its arm; and those that pass through.
        let (mut meeting, mut passing) = (Vec::new(), Vec::new());
        tree.near(centre, slack, &mut |other| {
            let ends = pieces[other - first].into_iter().enumerate();
            let count = meeting.len();
            meeting.extend(
                ends.filter(|(_, (end, _))| end.distance(centre) <= slack)
                    .map(|(end, (_, arm))| (other, end, arm)),
            );
            if meeting.len() == count && all[other].shape.nearest(centre).distance(centre) <= slack {
                passing.push(other);
            }
        });
        meeting.iter().for_each(|&(other, end, _)| is_done[other - first][end] = true);
        let touched: Vec<&Wall> = walls.iter().filter(|wall| wall.gap(centre, 0.0) <= slack).collect();
        let is_smooth = join_arcs(&meeting, &passing, &touched, all);
        if touched.is_empty() && passing.is_empty() && !is_smooth {
            let arms = meeting.iter().map(|&(.., arm)| arm).collect();
            // A corner and its faces share one band.
            let magnitude =
                meeting.iter().map(|&(piece, ..)| all[piece].magnitude).fold(all[owner].magnitude, f64::min);
            // An arc may curve round to the corner again, so the corner does not hide it.
            let hidden =
                meeting.iter().map(|&(piece, ..)| piece).filter(|&piece| !is_arc(&all[piece])).collect();
            let shape = Shape::Corner { centre, arms };
            all.push(Surface { shape, hidden, magnitude, smooth_ends: [false; 2], ..all[owner].clone() });
        }
    }
}

fn is_arc(surface: &Surface) -> bool {
    matches!(surface.shape, Shape::Arc(_))
}

/// Notes where an arc that ends at a joint goes on along its tangent: as another piece, or on one that passes through,
/// or on a side. Returns whether any does.
fn join_arcs(
    meeting: &[(usize, usize, DVec2)],
    passing: &[usize],
    walls: &[&Wall],
    all: &mut [Surface],
) -> bool {
    let mut is_smooth = false;
    for &(arc, end, arm) in meeting {
        if !is_arc(&all[arc]) {
            continue;
        }
        let mut tangents = Vec::new();
        for &(other, its_end, _) in
            meeting.iter().filter(|&&(.., its_arm)| its_arm.distance(-arm) <= SAME_NORMAL)
        {
            all[other].smooth_ends[its_end] = true;
            tangents.push(other);
        }
        let is_along = |&&other: &&usize| matches!(all[other].shape, Shape::Face(face) if face.along.perp_dot(arm).abs() <= SAME_NORMAL);
        tangents.extend(passing.iter().filter(is_along));
        if !tangents.is_empty() || walls.iter().any(|wall| wall.normal.dot(arm).abs() <= SAME_NORMAL) {
            (all[arc].smooth_ends[end], is_smooth) = (true, true);
        }
        // A ball inside a circle cannot reach a line that is tangent to it.
        tangents.retain(|&other| !is_arc(&all[other]));
        all[arc].hidden.append(&mut tangents);
    }
    is_smooth
}
