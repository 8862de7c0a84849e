//! Finds where a ball fits, so that a dragged ball stops against whatever is in its way.

use carom::scene::keys::Part;
use glam::DVec2;

use super::outline::{Outline, nearest_on};
use crate::draft::Draft;

/// The most rounds of pushing a ball out of its neighbours. A ball that still moves after these has no room.
const MOST_PUSHES: usize = 200;
/// An overlap of this share of the radius is only rounding.
const ROUNDING: f64 = 1e-12;

/// The room that the box and the listed parts leave. Fills do not count, since they are placed around the rest.
pub struct FreeSpace {
    corners: [DVec2; 2],
    outlines: Vec<(Part, Outline)>,
}

impl FreeSpace {
    pub fn around(draft: &Draft, ignored: Option<Part>) -> Self {
        let others = draft.parts().filter(|&part| part.kind.is_solid() && Some(part) != ignored);
        let others = others.filter(|&part| draft.entry(part)["solid"] != false);
        Self {
            corners: draft.box_corners(),
            outlines: others.map(|part| (part, Outline::of(part, draft))).collect(),
        }
    }

    pub fn reshape(&mut self, part: Part, outline: Outline) {
        if let Some(entry) = self.outlines.iter_mut().find(|entry| entry.0 == part) {
            entry.1 = outline;
        }
    }

    /// Whether `outline`, a ring or a line, keeps `margin` away from every part.
    pub fn is_clear_of(&self, outline: &Outline, margin: f64) -> bool {
        self.outlines.iter().all(|(_, other)| match (outline, other) {
            (_, Outline::Disc { centre, radius }) => outline.distance(*centre) >= radius + margin,
            (Outline::Ring { centre, radius }, Outline::Ring { centre: other, radius: size }) => {
                let apart = centre.distance(*other);
                apart >= radius + size + margin || apart <= (radius - size).abs() - margin
            }
            (Outline::Ring { centre, radius }, line @ Outline::Line(points))
            | (line @ Outline::Line(points), Outline::Ring { centre, radius }) => {
                line.distance(*centre) >= radius + margin
                    || points.iter().all(|point| point.distance(*centre) <= radius - margin)
            }
            _ => true,
        })
    }

    /// Finds a position near `wanted` where a ball of `radius` overlaps nothing.
    pub fn place(&self, wanted: DVec2, radius: f64) -> Option<DVec2> {
        let mut centre = wanted;
        for _ in 0..MOST_PUSHES {
            let pushed =
                self.outlines.iter().fold(centre, |centre, (_, outline)| pushed(centre, radius, outline));
            let pushed = pushed.max(self.corners[0] + radius).min(self.corners[1] - radius);
            if pushed == centre {
                return self.fits(centre, radius).then_some(centre);
            }
            centre = pushed;
        }
        None
    }

    pub fn fits(&self, centre: DVec2, radius: f64) -> bool {
        let inset = radius * (1.0 - ROUNDING);
        centre.cmpge(self.corners[0] + inset).all()
            && centre.cmple(self.corners[1] - inset).all()
            && self.outlines.iter().all(|(_, outline)| pushed(centre, radius, outline) == centre)
    }
}

/// The centre of a ball once it has been pushed out of `outline`.
fn pushed(ball: DVec2, ball_radius: f64, outline: &Outline) -> DVec2 {
    let slack = ROUNDING * ball_radius;
    let at = |origin: DVec2, distance: f64| origin + (ball - origin).normalize_or(DVec2::X) * distance;
    let at_least = |origin: DVec2, distance: f64| {
        if ball.distance(origin) < distance - slack { at(origin, distance) } else { ball }
    };
    match *outline {
        Outline::Disc { centre, radius } => at_least(centre, radius + ball_radius),
        Outline::Line(ref points) => at_least(nearest_on(points, ball), ball_radius),
        Outline::Ring { centre, radius } => at_least(at(centre, radius), ball_radius),
        Outline::Arc { .. } => outline.nearest(ball).map_or(ball, |near| at_least(near, ball_radius)),
        _ => ball,
    }
}
