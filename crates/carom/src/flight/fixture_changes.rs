//! Opens and closes doors, and changes a fixture's material, at the cost of the balls near it.
//!
//! No ball gets a new path or a whole new prediction. A surface that becomes solid files its own meetings, beside the
//! events that the balls already have. A meeting with a surface that has changed is checked when it comes up.

use std::sync::Arc;

use glam::DVec2;

use super::{Cause, Event, Flight};
use crate::geometry::Time;
use crate::model::{Body, BodyId, Fixtures, Rules, StatedValues, Surfaces};

/// A long surface is covered by at most this many squares in a row. Each costs one search of the grid.
const MOST_SQUARES: f64 = 64.0;

impl Flight {
    /// The balls whose paths may have been solved for a contact with a fixture. They must be halted before it changes.
    pub fn balls_leaning_on(&self, name: Body, rules: &Rules, now: Time) -> Vec<usize> {
        // A heap at rest and a curved interval keep contacts with small gaps, but never as wide as this.
        let (margin, balls) = (rules.smallest_radius, &self.balls);
        let (surfaces, mut leaning) = (rules.bodies(balls, now).surfaces(), Vec::new());
        for &piece in rules.fixtures.pieces_of(name) {
            let gap = |ball| surfaces.contact(piece, balls.path(ball).at(now).0, balls.radius(ball)).gap;
            let near = self.balls_around(piece, margin).into_iter();
            leaning.extend(near.filter(|&ball| !balls.is_loose(ball) && gap(ball) <= margin));
        }
        leaning
    }

    /// Gives a fixture a new material, and opens or closes it.
    pub fn set_fixture(
        &mut self,
        name: Body,
        values: StatedValues,
        is_solid: bool,
        rules: &mut Rules,
        now: Time,
    ) {
        // While the predictor shares the surfaces, an edit would copy them all.
        self.predictor.surfaces = Arc::new(Surfaces::new(&[], &[], rules.space, rules.scale));
        let changed = rules.fixtures.set(name, values, is_solid, now);
        self.predictor.surfaces = rules.fixtures.surfaces.clone();
        self.balls.refresh_sides(rules);
        for surface in changed {
            for ball in self.balls_around(surface, 0.0) {
                if !self.balls.is_halted(ball) {
                    let time = self.time_to_any_image(ball, surface, now);
                    let event = Event::new(time, ball, Cause::Meets(BodyId::Surface(surface)));
                    self.calendar.file(event.for_present_paths(&self.balls));
                }
            }
        }
    }

    /// Whether a door has opened or closed since `meeting` was predicted, so that it does not take place.
    #[inline(always)]
    pub(super) fn is_outdated_by_door(&self, meeting: &Event, index: usize) -> bool {
        let (surface, ball) = (&self.predictor.surfaces[index], meeting.ball());
        let may_have_changed = !surface.is_solid || surface.solid_since >= self.balls.motions()[ball].start;
        may_have_changed && self.time_to_any_image(ball, index, meeting.time) > meeting.time
    }

    /// When a ball next meets a surface, in any periodic image that is near it `now`.
    #[cold]
    fn time_to_any_image(&self, ball: usize, surface: usize, now: Time) -> Time {
        let Self { balls, predictor, .. } = self;
        if !predictor.surfaces.is_solid_for(surface, balls.material(ball).species) {
            return Time::NEVER;
        }
        let images = predictor.space.images(balls.path(ball).at(now).0);
        images
            .map(|periods| predictor.time_to_surface(balls, ball, surface, periods, now))
            .fold(Time::NEVER, Time::min)
    }

    /// `None` if no ball overlaps an open door. Otherwise the seconds until the last one will have left it, or will have
    /// moved by its radius, if each goes on as it does.
    pub fn time_to_clear(&self, door: Body, fixtures: &Fixtures, now: Time) -> Option<f64> {
        let (balls, surfaces, mut waits) = (&self.balls, &fixtures.surfaces, Vec::new());
        for &piece in fixtures.pieces_of(door) {
            for ball in self.balls_around(piece, 0.0) {
                let (radius, velocity) = (balls.radius(ball), balls.velocity(ball, now).linear);
                let contact = surfaces.contact(piece, balls.path(ball).at(now).0, radius);
                let limits = surfaces[piece].limits(surfaces.scale, radius);
                if contact.gap < -limits.slack()
                    && surfaces.is_in_layer_of(piece, balls.material(ball).species)
                {
                    let (depth, leaving) = (0.5 * limits.touch - contact.gap, -contact.normal.dot(velocity));
                    let to_leave = if leaving > 0.0 { depth / leaving } else { f64::INFINITY };
                    waits.push(to_leave.min(radius / velocity.length()));
                }
            }
        }
        waits.into_iter().reduce(f64::max)
    }

    /// Every ball that could come within `margin` of a surface before it changes cell, and some others, in order.
    fn balls_around(&self, surface: usize, margin: f64) -> Vec<usize> {
        let shape = &self.predictor.surfaces[surface].shape;
        let [low, high] = shape.bounds();
        let width = (high - low).max_element();
        if width == f64::INFINITY {
            return self.balls.handles().collect();
        }
        // The square around the surface is quartered again and again, and the parts that miss it are dropped.
        let narrowest = self.grid.layout.size.max_element().max(width / MOST_SQUARES);
        let (mut squares, mut listed, mut found) =
            (vec![(low.midpoint(high), width)], Vec::new(), Vec::new());
        while let Some((middle, width)) = squares.pop() {
            let reach = width + margin;
            if width <= narrowest {
                self.list_neighbours(middle, reach, &mut listed);
                found.extend(listed.iter().map(|&ball| ball as usize));
            } else if shape.contact(middle, reach).gap <= 0.0 {
                let diagonals = [DVec2::ONE, DVec2::ONE.perp(), -DVec2::ONE, -DVec2::ONE.perp()];
                squares.extend(diagonals.map(|diagonal| (middle + diagonal * (0.25 * width), 0.5 * width)));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
