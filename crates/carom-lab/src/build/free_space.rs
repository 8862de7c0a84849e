//! Where a ball fits, so that one that is dragged comes to touch what is in its way.

use glam::DVec2;

use super::part::{Outline, Part, nearest_on};
use crate::draft::Draft;

/// Between two bodies a ball is pushed to and fro. If that has not ended by now, there is no room.
const MOST_PUSHES: usize = 200;
/// An overlap of this share of the radius is only rounding.
const ROUNDING: f64 = 1e-12;

/// The box and the listed parts. Fills are placed after them, and make way.
pub struct FreeSpace {
    corners: [DVec2; 2],
    outlines: Vec<Outline>,
}

impl FreeSpace {
    pub fn around(draft: &Draft, ignored: Option<Part>) -> Self {
        let others = Part::all(draft).filter(|&part| Some(part) != ignored);
        Self { corners: draft.box_corners(), outlines: others.map(|part| part.outline(draft)).collect() }
    }

    /// A place near `wanted` where a ball of `radius` overlaps nothing.
    pub fn place(&self, wanted: DVec2, radius: f64) -> Option<DVec2> {
        let mut centre = wanted;
        for _ in 0..MOST_PUSHES {
            let pushed = self.outlines.iter().fold(centre, |centre, outline| pushed(centre, radius, outline));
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
            && self.outlines.iter().all(|outline| pushed(centre, radius, outline) == centre)
    }
}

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
        _ => ball,
    }
}
