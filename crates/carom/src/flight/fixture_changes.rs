//! Opens and closes doors, and changes a fixture's material. The work done depends only on the balls nearby.
//!
//! No ball gets a new path or a full new prediction. When a surface becomes solid, its meetings are added to the events
//! that the balls already have. A meeting with a changed surface is checked again when it is due.

use std::sync::Arc;

use glam::DVec2;

use super::{Cause, Event, Flight};
use crate::geometry::Time;
use crate::model::{Body, BodyId, Fixtures, Rules, StatedValues, Surfaces};

/// A long surface is covered by about this many squares in a row at most. Each square costs one search of the grid.
const MOST_SQUARES: f64 = 64.0;

impl Flight {
    /// Returns the balls whose paths may depend on a contact with a fixture. Halt them before the fixture changes.
    pub fn balls_leaning_on(&self, name: Body, rules: &Rules, now: Time) -> Vec<usize> {
        // Sleeping heaps and curved intervals keep contacts across small gaps, but never as wide as this margin.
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
        let changed = self.change_surfaces(rules, |rules| rules.fixtures.set(name, values, is_solid, now));
        self.balls.refresh_sides(rules);
        if changed.iter().any(|&surface| self.predictor.surfaces[surface].mover.is_some()) {
            return self.predict_again(now);
        }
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

    /// Gives a mover a new motion. The balls that lean on it must be halted first.
    pub fn drive(&mut self, name: Body, velocity: DVec2, spin: f64, rules: &mut Rules, now: Time) {
        self.change_surfaces(rules, |rules| {
            Arc::make_mut(&mut rules.fixtures.surfaces).drive(name, velocity, spin, now)
        });
        self.predict_again(now);
    }

    fn change_surfaces<T>(&mut self, rules: &mut Rules, change: impl FnOnce(&mut Rules) -> T) -> T {
        // While the predictor shares the surfaces, an edit would copy them all.
        self.predictor.surfaces = Arc::new(Surfaces::new(&[], &[], rules.space, rules.scale));
        let outcome = change(rules);
        self.predictor.surfaces = rules.fixtures.surfaces.clone();
        outcome
    }

    /// Whether a door has opened or closed since `meeting` was predicted, so that it does not take place.
    #[inline(always)]
    pub(super) fn is_outdated_by_door(&self, meeting: &Event, index: usize) -> bool {
        let (surface, ball) = (&self.predictor.surfaces[index], meeting.ball());
        let may_have_changed = !surface.is_solid || surface.solid_since >= self.balls.motions()[ball].start;
        if surface.mover.is_some() {
            return !surface.is_solid;
        }
        may_have_changed && self.time_to_any_image(ball, index, meeting.time) > meeting.time
    }

    /// Returns when a ball next meets a surface, trying each periodic copy of the surface that is near at `now`.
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

    /// Returns the seconds until every ball that overlaps an open door has left it or has moved by its own radius,
    /// assuming constant velocities. Returns `None` if no ball overlaps the door.
    pub fn time_to_clear(&self, door: Body, fixtures: &Fixtures, now: Time) -> Option<f64> {
        let (balls, surfaces, mut waits) = (&self.balls, &fixtures.surfaces, Vec::new());
        for &piece in fixtures.pieces_of(door) {
            for ball in self.balls_around(piece, 0.0) {
                let (radius, velocity) = (balls.padded_radius(ball), balls.velocity(ball, now).linear);
                let frame = surfaces.frame_of(piece, now);
                let (contact, limits) =
                    (frame.contact(piece, balls.path(ball).at(now).0, radius), frame.limits(piece, radius));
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

    /// Returns, sorted, each ball that could come within `margin` of a surface before changing cell, and some others.
    fn balls_around(&self, surface: usize, margin: f64) -> Vec<usize> {
        let shape = &self.predictor.surfaces[surface].shape;
        let [low, high] = shape.bounds();
        let width = (high - low).max_element();
        if width == f64::INFINITY || self.predictor.surfaces[surface].mover.is_some() {
            return self.balls.handles().collect();
        }
        // Split the surface's bounding square into quarters repeatedly, and drop those that miss the surface.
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
