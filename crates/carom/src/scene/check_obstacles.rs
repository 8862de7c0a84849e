//! The rules that a scene's pegs, rails, rings and arcs must keep.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::keys::{Kind, Part};
use super::obstacles::Arc;
use super::ranges::{LARGEST, MOST_OBSTACLES};
use crate::error::Error;

/// The smallest span of an arc, in degrees. A narrower arc's ends would be closer than the tolerance on gaps.
const NARROWEST_ARC: f64 = 1e-3;
/// How many points of a rail a message shows.
const POINTS_SHOWN: usize = 4;

impl Scene {
    pub(super) fn check_obstacle_count(&self) -> Result<(), Error> {
        let mut total = 0;
        for part in self.obstacles().map(Part::from).chain(Kind::String.parts(self)) {
            total += match part.kind {
                Kind::Rail => self.rails[part.index].points.len(),
                Kind::String => self.strings[part.index].over.len(),
                _ => 1,
            };
            if total > MOST_OBSTACLES {
                let excess = format!(
                    "is past the limit of {MOST_OBSTACLES} pegs, rings, arcs, pulleys and points of rails"
                );
                return self.about(part, |entry| Err(entry.error(excess, part.kind.specs()[0].name)));
            }
        }
        Ok(())
    }

    pub(super) fn check_circle(&self, centre: [f64; 2], radius: f64, entry: &Entry) -> Result<(), Error> {
        self.check_within_period("position", centre, entry)?;
        entry.radius_at(radius, centre.into())?;
        let fits = 2.0 * radius <= self.sides.shortest_period();
        entry.require(fits, "radius", &radius, "it cannot fit in the periodic box")
    }

    pub(super) fn check_arc(&self, arc: &Arc, entry: &Entry) -> Result<(), Error> {
        self.check_circle(arc.position, arc.radius, entry)?;
        let rule = "an arc spans from 0.001 to 360 degrees, anticlockwise from the first to the second";
        entry.require((NARROWEST_ARC..=360.0).contains(&arc.span()), "degrees", &arc.degrees, rule)
    }

    /// Checks the points of a rail or a gate.
    pub(super) fn check_line(&self, kind: &str, points: &[[f64; 2]], entry: &Entry) -> Result<(), Error> {
        points.iter().try_for_each(|&point| self.check_within_period("points", point, entry))?;
        let mut segments = points.windows(2).filter(|ends| ends[0] != ends[1]).peekable();
        let is_sound = segments.peek().is_some()
            && segments.all(|ends| DVec2::from(ends[0]).distance(ends[1].into()) >= 1.0 / LARGEST);
        let shown = &points[..points.len().min(POINTS_SHOWN)];
        entry.require(is_sound, "points", &shown, format_args!("a {kind} needs two or more different points"))
    }

    pub(super) fn check_within_period(
        &self,
        key: &'static str,
        point: [f64; 2],
        entry: &Entry,
    ) -> Result<(), Error> {
        entry.require(
            self.sides.is_within_period(point.into()),
            key,
            &point,
            "that is outside the periodic box",
        )
    }
}
