//! The half-planes that keep a stepped ball off the surfaces near it.

use glam::DVec2;

use crate::geometry::shape::{ContactGeometry, Face, Shape};
use crate::model::surfaces::Surfaces;

/// Calls `visit` with each surface within `margin` of a ball. A ball that keeps the gap to each open, as
/// measured along its normal, touches no convex surface anywhere on its way.
pub fn visit_bounds(
    surfaces: &Surfaces,
    position: DVec2,
    radius: f64,
    margin: f64,
    visit: &mut dyn FnMut(usize, ContactGeometry),
) {
    let (mut flats, mut passed): (Vec<ContactGeometry>, Vec<(usize, Face, DVec2)>) = Default::default();
    surfaces.near(position, radius + margin, &mut |index, image| match surfaces[index].shape {
        // A corner is the end of its faces.
        Shape::Corner { .. } => {}
        Shape::Face(face) if face.overhang(image) > 0.0 => passed.push((index, face, image)),
        ref shape => {
            let stance = shape.contact(image, radius);
            if stance.gap < margin {
                flats.extend((stance.curvature == 0.0 && !surfaces.obstacles().is_empty()).then_some(stance));
                visit(index, stance);
            }
        }
    });
    for (index, face, image) in passed {
        let (end, rounding) = (face.nearest(image), surfaces.rounding(index));
        let (to_end, to_line) =
            (ContactGeometry::to_disc(end - image, radius), surfaces[index].shape.contact(image, radius));
        let depth =
            |flat: &ContactGeometry, point: DVec2| flat.normal.dot(point - image) - (flat.gap + radius);
        let is_hidden = flats.iter().any(|flat| face.ends().iter().all(|&end| depth(flat, end) >= -rounding));
        // Where it rises from a flat surface, the ball will meet its line. Its end would be a bump.
        let is_joined = flats.iter().any(|flat| depth(flat, end) >= -rounding) && to_line.gap >= 0.0;
        if to_end.gap < margin && !is_hidden {
            visit(index, if is_joined { to_line } else { to_end });
        }
    }
}
