//! The next thing that happens to one ball, if no other changes its path first.

use std::sync::Arc;

use fearless_simd::Simd;
use glam::DVec2;

use super::bed::Bed;
use super::contact_time::{free_pair_time, pair_time};
use super::event::{Cause, Event};
use super::grid::{Grid, ROLL, places_of};
use super::sieve::{BATCH, Lookout, sift, time_inside};
use super::surface_time::{surface_time, time_to_enter};
use crate::geometry::path::Path;
use crate::geometry::shape::Shape;
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::geometry::tree::Tree;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::Scale;

/// The share of a radius by which the sieve errs on the safe side. It covers the touching gap.
const SIEVE_MARGIN: f64 = 1e-5;
/// The share of a coordinate that is added to that, for a ball far from the origin.
const SIEVE_ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy)]
pub struct Forecast {
    pub event: Event,
    /// For a ball just launched, at least as many as the bodies that it touches, but for one it parts from.
    pub near: u32,
    pub neighbours: u32,
}

/// What forecasts need to know of the world's shape.
#[derive(Clone, Debug)]
pub struct Forecaster {
    pub surfaces: Arc<Surfaces>,
    pub scale: Scale,
    pub space: Space,
    pub bed: Bed,
    /// The corners of the box, infinite where it has no wall. With obstacles nothing is inside.
    inside: [DVec2; 2],
    /// How far a ball may move on one forecast, so that in a small periodic box none but the nearest
    /// image of another can reach it.
    longest_move: f64,
    neighbours: Vec<u32>,
}

impl Forecaster {
    pub fn new(rules: &Rules, balls: &Balls) -> Self {
        let mut inside = [DVec2::NEG_INFINITY, DVec2::INFINITY];
        for side in rules.surfaces.sides() {
            let Shape::Side(wall) = side.shape else { continue };
            let outward = wall.normal.element_sum();
            inside[usize::from(outward > 0.0)][usize::from(wall.normal.x == 0.0)] = wall.offset * outward;
        }
        if !rules.surfaces.obstacles().is_empty() {
            inside = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        }
        let largest = (0..balls.len()).map(|ball| balls.radius(ball)).fold(0.0, f64::max);
        let Rules { scale, space, .. } = *rules;
        let longest_move = 0.49 * (0.5 * space.period.min_element() - 2.0 * largest);
        let (bed, neighbours) = Default::default();
        Self { surfaces: rules.surfaces.clone(), scale, space, bed, inside, longest_move, neighbours }
    }

    /// `parting` is a ball that cannot be next, because the two have just bounced apart; or else `ball`.
    #[inline(always)]
    pub fn forecast<S: Simd>(
        &mut self,
        simd: S,
        (balls, grid): (&Balls, &Grid),
        [ball, parting]: [usize; 2],
        now: Time,
    ) -> Forecast {
        let (path, radius, is_free) = (balls.path(ball), balls.radius(ball), balls.is_free(ball));
        let (position, velocity) = path.at(now);
        let [mut low, mut high] = grid.bounds(ball, position);
        if self.space.is_periodic() {
            (low, high) = (low.max(position - self.longest_move), high.min(position + self.longest_move));
        }
        // A wait too short to change where the path is evaluated would repeat for ever.
        let shortest = 4.0 * f64::EPSILON * now.since(path.start);
        let horizon = shortest + time_inside(simd, [low, high], position, velocity, path.acceleration);
        let magnitude = (position.abs() + path.position.abs()).element_sum();
        let reach = radius * (1.0 + SIEVE_MARGIN) + SIEVE_ROUNDING * magnitude;
        let mut event = Event::new(now.after(horizon), ball, Cause::LeavesCell);
        let (mut near, lookout) = (0, Lookout { now, position, velocity, reach, horizon });
        if !is_free && balls.is_stepped(ball) {
            // The crowd keeps it off the surfaces, and gives it a new path at this one's end.
            event.time = Time::either(event.time > path.end, Time::NEVER, event.time);
        } else if !is_free
            || !self.bed.is_empty()
            || ((low - reach).cmplt(self.inside[0]) | (high + reach).cmpgt(self.inside[1])).any()
        {
            let (found, touched) = self.surface_or_end(balls, ball, [low - reach, high + reach], lookout);
            event.bring_forward(found);
            near += touched;
        }

        let (mut unsifted, mut count): (&[u32], usize) = match grid.roll(ball, radius) {
            Some(roll) if roll.count() <= BATCH => (&roll.entries, roll.count()),
            _ => {
                grid.neighbours(ball, radius, &mut self.neighbours);
                let count = self.neighbours.len();
                self.neighbours.resize(count + ROLL, 0);
                (&self.neighbours, count)
            }
        };
        let neighbours = count as u32;
        while let Some(batch) = unsifted.first_chunk::<ROLL>() {
            let known = places_of(simd, batch, ball as u32) | places_of(simd, batch, parting as u32);
            let mut suspects = !known & ((1 << count.min(BATCH)) - 1);
            if is_free {
                suspects &= sift(simd, &lookout, batch, balls.motions(), balls.gravity(), &self.space);
            }
            while suspects != 0 {
                let other = batch[suspects.trailing_zeros() as usize] as usize;
                suspects &= suspects - 1;
                let (time, distance) = if is_free && balls.is_free(other) {
                    let others = balls.path(other);
                    let periods = self.periods_between(position, &others, now);
                    free_pair_time(&path, &others, periods, radius + balls.radius(other), self.scale)
                } else {
                    (self.restrained_time(balls, ball, other, now), 0.0)
                };
                near += u32::from(distance <= reach + balls.radius(other));
                event.bring_forward(Event::new(time, ball, Cause::Meets(Other::Ball(other))));
            }
            if count <= BATCH {
                break;
            }
            (unsifted, count) = (&unsifted[BATCH..], count - BATCH);
        }
        (event.version, event.other_version) = (balls.version(ball), balls.version(event.pair()[1]));
        Forecast { event, near, neighbours }
    }

    /// The path's end, or its meeting with the bed or with a surface that cuts the rectangle which the ball
    /// can sweep; and how many of those are within its reach now.
    #[inline(never)]
    fn surface_or_end(
        &self,
        balls: &Balls,
        ball: usize,
        [low, high]: [DVec2; 2],
        lookout: Lookout,
    ) -> (Event, u32) {
        let (path, radius) = (balls.path(ball), balls.radius(ball));
        let Lookout { now, position, reach, .. } = lookout;
        let (mut event, mut near) = (Event::new(path.end, ball, Cause::PathEnds), 0);
        let mut meet = |event: &mut Event, index: usize, periods: DVec2| {
            let (surface, other) = (&self.surfaces[index], Other::Surface(index));
            if balls.is_free(ball) || !balls.are_partners(ball, other) {
                let time = surface_time(&path, periods, radius, surface, self.scale);
                event.bring_forward(Event::new(time, ball, Cause::Meets(other)));
            }
            near += u32::from(surface.shape.contact(position - periods, reach).gap <= 0.0);
        };
        for (index, side) in self.surfaces.sides().iter().enumerate() {
            let Shape::Side(wall) = side.shape else { continue };
            let corner = DVec2::select(wall.normal.cmplt(DVec2::ZERO), low, high);
            if wall.gap(DVec2::select(wall.normal.cmpeq(DVec2::ZERO), DVec2::ZERO, corner), 0.0) < 0.0 {
                meet(&mut event, index, DVec2::ZERO);
            }
        }
        if !self.surfaces.obstacles().is_empty() {
            for periods in self.space.images(position) {
                let lookout = Lookout { position: position - periods, ..lookout };
                search_ahead(
                    self.surfaces.obstacles(),
                    &lookout,
                    &path,
                    &mut event,
                    &mut |event, index, _| meet(event, index, periods),
                );
            }
        }
        if !self.bed.is_empty() {
            search_ahead(&self.bed.tree, &lookout, &path, &mut event, &mut |event, item, wait| {
                let other = self.bed.balls[item];
                let time = self.restrained_time(balls, ball, other, now);
                event.bring_forward(Event::new(time, ball, Cause::Meets(Other::Ball(other))));
                near += u32::from(wait == 0.0);
            });
        }
        (event, near)
    }

    /// What leads from `position` to the image of another ball that is now the nearest.
    #[inline(always)]
    fn periods_between(&self, position: DVec2, other: &Path, now: Time) -> DVec2 {
        if self.space.is_periodic() { self.space.periods_in(other.at(now).0 - position) } else { DVec2::ZERO }
    }

    #[inline(never)]
    fn restrained_time(&self, balls: &Balls, ball: usize, other: usize, now: Time) -> Time {
        if balls.are_partners(ball, Other::Ball(other)) {
            return Time::NEVER;
        }
        let (path, others) = (balls.path(ball), balls.path(other));
        let periods = self.periods_between(path.at(now).0, &others, now);
        pair_time(&path, &others, periods, balls.radius(ball) + balls.radius(other), self.scale)
    }
}

/// Shows `meet` each item whose rectangle the ball reaches no later than `event`, and the wait for that.
fn search_ahead(
    tree: &Tree,
    &Lookout { now, position, velocity, reach, horizon }: &Lookout,
    path: &Path,
    event: &mut Event,
    meet: &mut dyn FnMut(&mut Event, usize, f64),
) {
    tree.search(|[from, to], item| {
        let wait = time_to_enter([from - reach, to + reach], position, velocity, path.acceleration);
        let is_reached = wait < f64::INFINITY && wait <= horizon.min(event.time.since(now));
        item.filter(|_| is_reached).into_iter().for_each(|item| meet(event, item, wait));
        is_reached
    });
}
