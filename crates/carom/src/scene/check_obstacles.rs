//! The rules that a scene's pegs, rails, rings and arcs must keep.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::ranges::{DEGREES, LARGEST, MOST_OBSTACLES};
use crate::error::Error;
use crate::error::place::Place;
use crate::model::body::Body;

/// An arc that spans fewer degrees would have its ends within the tolerances on gaps.
const NARROWEST_ARC: f64 = 1e-3;

impl Scene {
    pub(super) fn check_obstacles(&self) -> Result<(), Error> {
        let mut total = 0;
        self.obstacles().try_for_each(|body| {
            let (points, radius) = match body {
                Body::Peg(index) => {
                    (std::slice::from_ref(&self.pegs[index].position), Some(self.pegs[index].radius))
                }
                Body::Ring(index) => {
                    (std::slice::from_ref(&self.rings[index].position), Some(self.rings[index].radius))
                }
                Body::Arc(index) => {
                    (std::slice::from_ref(&self.arcs[index].position), Some(self.arcs[index].radius))
                }
                _ => (&self.rails[list_and_index(body).1].points[..], None),
            };
            total += points.len();
            about(body, |entry| {
                let points_key = if radius.is_some() { "position" } else { "points" };
                if total > MOST_OBSTACLES {
                    let excess = format!(
                        "is past the limit of {MOST_OBSTACLES} pegs, rings, arcs and points of rails"
                    );
                    return Err(entry.error(excess, points_key));
                }
                for &point in points {
                    entry.vector(points_key, point)?;
                    let fits = self.sides.is_within_period(point.into());
                    entry.require(fits, points_key, &point, "that is outside the periodic box")?;
                }
                let Some(radius) = radius else { return check_rail(points, entry) };
                entry.radius(radius, DVec2::from(points[0]).abs().max_element())?;
                let fits = 2.0 * radius <= self.sides.shortest_period();
                entry.require(fits, "radius", &radius, "it cannot fit in the periodic box")?;
                let Body::Arc(index) = body else { return Ok(()) };
                let (degrees, span) = (self.arcs[index].degrees, self.arcs[index].span());
                let are_in_range = degrees.iter().all(|angle| DEGREES.contains(angle));
                entry.require(are_in_range, "degrees", &degrees, "each must be from -720 to 720")?;
                let rule =
                    "an arc spans from 0.001 to 360 degrees, anticlockwise from the first to the second";
                entry.require((NARROWEST_ARC..=360.0).contains(&span), "degrees", &degrees, rule)
            })?;
            self.check_finish(body)
        })
    }

    pub(super) fn check_finish(&self, body: Body) -> Result<(), Error> {
        let finish = self.finish_of(body);
        about(body, |entry| {
            entry.restitution(finish.restitution)?;
            entry.friction(finish.friction)?;
            entry.rolling_resistance(finish.rolling_resistance)
        })
    }
}

fn list_and_index(obstacle: Body) -> (&'static str, usize) {
    match obstacle {
        Body::Peg(index) => ("peg", index),
        Body::Rail(index) => ("rail", index),
        Body::Ring(index) => ("ring", index),
        Body::Arc(index) => ("arc", index),
        other => unreachable!("{other:?} is no obstacle"),
    }
}

fn about(obstacle: Body, check: impl FnOnce(&Entry) -> Result<(), Error>) -> Result<(), Error> {
    let (list, index) = list_and_index(obstacle);
    check(&Entry { subject: &|| format!("{list} {index}"), place: &Place::entry(list, index) })
}

fn check_rail(points: &[[f64; 2]], entry: &Entry) -> Result<(), Error> {
    let length = |ends: &[[f64; 2]]| DVec2::from(ends[0]).distance(ends[1].into());
    let is_sound = |ends: &[[f64; 2]]| ends[0] == ends[1] || length(ends) >= 1.0 / LARGEST;
    let has_length = points.windows(2).any(|ends| ends[0] != ends[1]) && points.windows(2).all(is_sound);
    let shown = &points[..points.len().min(4)];
    entry.require(has_length, "points", &shown, "a rail needs two or more different points")
}
