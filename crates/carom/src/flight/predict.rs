//! The next thing that happens to one ball, if no other changes its path first.

use std::sync::Arc;

use fearless_simd::Simd;
use glam::DVec2;

use super::candidate_filter::{Query, candidates, time_inside};
use super::contact_time::{free_pair_time, pair_time, side_time, taut_time};
use super::event::{Cause, Event};
use super::grid::Grid;
use super::neighbour_list::{BATCH, LIST_LENGTH, places_of};
use super::sleeping_tree::SleepingTree;
use super::surface_time::{surface_time, time_to_enter};
use crate::geometry::band::Band;
use crate::geometry::path::Path;
use crate::geometry::roots::descent_time;
use crate::geometry::shape::Shape;
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::geometry::tree::Tree;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::{BodyId, JointId, Side};
use crate::model::joints::JointEnd;
use crate::model::rigid_body::RigidBody;
use crate::model::rules::Rules;
use crate::model::sides::ActingSide;
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::{FILTER_MARGIN, Scale};

#[derive(Clone, Copy)]
pub struct Prediction {
    pub event: Event,
    /// For a ball just launched, at least as many as the bodies that it touches, but for one it parts from.
    pub near: u32,
    pub neighbours: u32,
}

/// What predictions need to know of the world's shape.
#[derive(Clone, Debug)]
pub struct Predictor {
    pub surfaces: Arc<Surfaces>,
    pub scale: Scale,
    pub space: Space,
    pub sleepers: SleepingTree,
    /// The corners of the box, infinite where it has no wall. With obstacles nothing is inside.
    inside: [DVec2; 2],
    /// The same with the edge of the zone of each side that acts, and without the other sides. A ball that stays
    /// inside need not look at them.
    zones: [DVec2; 2],
    /// How far a ball may move on one prediction, so that in a small periodic box none but the nearest
    /// image of another can reach it. It is infinite along an axis that does not wrap.
    longest_move: DVec2,
    neighbours: Vec<u32>,
}

impl Predictor {
    pub fn new(rules: &Rules, balls: &Balls) -> Self {
        let mut inside = [DVec2::NEG_INFINITY, DVec2::INFINITY];
        let zones = inside;
        for side in rules.surfaces.sides().iter().filter(|side| !side.is_acting) {
            let Shape::Side(wall) = side.shape else { continue };
            let outward = wall.normal.element_sum();
            inside[usize::from(outward > 0.0)][usize::from(wall.normal.x == 0.0)] = wall.offset * outward;
        }
        if !rules.surfaces.obstacles().is_empty() {
            inside = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        }
        let largest = balls.handles().map(|ball| balls.radius(ball)).fold(0.0, f64::max);
        let Rules { scale, space, .. } = *rules;
        let longest_move = longest_move(&space, largest);
        let (sleepers, neighbours) = Default::default();
        Self {
            surfaces: rules.surfaces.clone(),
            scale,
            space,
            sleepers,
            inside,
            zones,
            longest_move,
            neighbours,
        }
    }

    /// `edge` is a place along the side's axis.
    pub fn set_zone(&mut self, side: Side, edge: f64) {
        let (end, axis) = (side as usize % 2, side.axis());
        self.zones[end][axis] = edge;
        if self.surfaces.obstacles().is_empty() {
            self.inside[end][axis] = edge;
        }
    }

    /// Allows for a new ball. Returns whether earlier predictions, in cells of this size, may now reach too far.
    pub fn allow_for(&mut self, radius: f64, cell_size: DVec2) -> bool {
        let (old, new) = (self.longest_move, longest_move(&self.space, radius));
        self.longest_move = old.min(new);
        new.cmplt(old).any() && new.min_element() < 2.0 * cell_size.max_element()
    }

    /// `parting` is a ball that cannot be next, because the two have just bounced apart; or else `ball`.
    #[inline(always)]
    pub fn predict<S: Simd>(
        &mut self,
        simd: S,
        (balls, grid): (&Balls, &Grid),
        [ball, parting]: [usize; 2],
        now: Time,
    ) -> Prediction {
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
        let reach = radius * (1.0 + FILTER_MARGIN[0]) + FILTER_MARGIN[1] * magnitude;
        let mut event = Event::new(now.after(horizon), ball, Cause::LeavesCell);
        let (mut near, query) = (0, Query { now, position, velocity, reach, horizon });
        if !is_free && balls.is_stepped(ball) {
            // The crowd keeps it off the surfaces, and gives it a new path at this one's end.
            event.time = Time::either(event.time > path.end, Time::NEVER, event.time);
            if !balls.sides.all.is_empty() {
                self.meet_acting_sides(balls, ball, [low - reach, high + reach], query, &mut event);
            }
        } else if !is_free
            || !self.sleepers.is_empty()
            || ((low - reach).cmplt(self.inside[0]) | (high + reach).cmpgt(self.inside[1])).any()
        {
            let (found, touched) = self.surface_or_end(balls, ball, [low - reach, high + reach], query);
            event.bring_forward(found);
            near += touched;
        }

        let (mut unfiltered, mut count): (&[u32], usize) = match grid.list(ball, radius) {
            Some(list) if list.count() <= BATCH => (&list.entries, list.count()),
            _ => {
                grid.neighbours(grid.cell_of(ball), radius, &mut self.neighbours);
                let count = self.neighbours.len();
                self.neighbours.resize(count + LIST_LENGTH, 0);
                (&self.neighbours, count)
            }
        };
        let neighbours = count as u32;
        while let Some(batch) = unfiltered.first_chunk::<LIST_LENGTH>() {
            let known = places_of(simd, batch, ball as u32) | places_of(simd, batch, parting as u32);
            let mut found = !known & ((1 << count.min(BATCH)) - 1);
            if is_free {
                found &= candidates(simd, &query, batch, balls.motions(), balls.gravity, &self.space);
            }
            while found != 0 {
                let other = batch[found.trailing_zeros() as usize] as usize;
                found &= found - 1;
                let (time, distance) = if is_free && balls.is_free(other) {
                    let others = balls.path(other);
                    let periods = self.periods_between(position, &others, now);
                    free_pair_time(&path, &others, periods, radius + balls.radius(other), self.scale)
                } else {
                    (self.constrained_time(balls, ball, other, now), 0.0)
                };
                near += u32::from(distance <= reach + balls.radius(other));
                event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
            }
            if count <= BATCH {
                break;
            }
            (unfiltered, count) = (&unfiltered[BATCH..], count - BATCH);
        }
        (event.version, event.other_version) =
            (balls.motions()[ball].version, balls.motions()[event.pair()[1]].version);
        Prediction { event, near, neighbours }
    }

    /// The path's end, a string's, or its meeting with a sleeping ball or with a surface that cuts the rectangle
    /// which the ball can sweep; and how many of those are within its reach now.
    #[inline(never)]
    fn surface_or_end(
        &self,
        balls: &Balls,
        ball: usize,
        [low, high]: [DVec2; 2],
        query: Query,
    ) -> (Event, u32) {
        let (path, radius) = (balls.path(ball), balls.radius(ball));
        let Query { now, position, reach, .. } = query;
        let (mut event, mut near) = (Event::new(path.end, ball, Cause::PathEnds), 0);
        let mut meet = |event: &mut Event, index: usize, periods: DVec2| {
            let (surface, other) = (&self.surfaces[index], BodyId::Surface(index));
            if balls.is_free(ball) || !balls.are_partners(ball, other) {
                let time = surface_time(&path, periods, radius, surface, self.scale);
                let time = if balls.is_free(ball) {
                    time
                } else {
                    self.ahead_of_stray(balls, ball, other, time).max(now)
                };
                event.bring_forward(Event::new(time, ball, Cause::Meets(other)));
            }
            near += u32::from(surface.shape.contact(position - periods, reach).gap <= 0.0);
        };
        for (index, side) in self.surfaces.sides().iter().enumerate() {
            let (Shape::Side(wall), false) = (&side.shape, side.is_acting) else { continue };
            let corner = DVec2::select(wall.normal.cmplt(DVec2::ZERO), low, high);
            if wall.gap(DVec2::select(wall.normal.cmpeq(DVec2::ZERO), DVec2::ZERO, corner), 0.0) < 0.0 {
                meet(&mut event, index, DVec2::ZERO);
            }
        }
        if !self.surfaces.obstacles().is_empty() {
            for periods in self.space.images(position) {
                let query = Query { position: position - periods, ..query };
                search_ahead(self.surfaces.obstacles(), &query, &path, &mut event, &mut |event, index, _| {
                    meet(event, index, periods)
                });
            }
        }
        if !balls.sides.all.is_empty() {
            near += self.meet_acting_sides(balls, ball, [low, high], query, &mut event);
        }
        if !balls.is_free(ball) {
            self.taut_events(balls, ball, now).for_each(|taut| event.bring_forward(taut));
        }
        if !self.sleepers.is_empty() {
            search_ahead(&self.sleepers.tree, &query, &path, &mut event, &mut |event, item, wait| {
                let other = self.sleepers.balls[item];
                let time = self.constrained_time(balls, ball, other, now);
                event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                near += u32::from(wait == 0.0);
            });
        }
        (event, near)
    }

    /// Brings `event` forward to a meeting with any side whose zone cuts the rectangle which the ball can sweep. Returns
    /// how many of those are within its reach now.
    #[inline(never)]
    fn meet_acting_sides(
        &self,
        balls: &Balls,
        ball: usize,
        [low, high]: [DVec2; 2],
        query: Query,
        event: &mut Event,
    ) -> u32 {
        let (cuts, mut near) = ([low.cmplt(self.zones[0]), high.cmpgt(self.zones[1])], 0);
        for side in balls.sides.all.iter().filter(|side| cuts[side.side as usize % 2].test(side.side.axis()))
        {
            let time = self.time_to_side(balls, ball, side, query.now);
            event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(side.handle))));
            near += u32::from(
                side.gap(balls.path(side.handle).at(query.now).0, query.position, query.reach) <= 0.0,
            );
        }
        near
    }

    #[inline(always)]
    pub fn time_to_side(&self, balls: &Balls, ball: usize, side: &ActingSide, now: Time) -> Time {
        let (path, sides, other) = (balls.path(ball), balls.path(side.handle), BodyId::Ball(side.handle));
        let time = side_time(&path, &sides, side.side.normal(), balls.radius(ball), self.scale);
        if balls.is_free(ball) && balls.mode(side.handle) == Some(&MotionMode::Side) {
            time.max(now)
        } else if balls.are_partners(ball, other) || balls.is_halted(ball) || balls.is_halted(side.handle) {
            Time::NEVER
        } else {
            self.ahead_of_stray(balls, ball, other, time).max(now)
        }
    }

    /// When each string on `ball` comes taut. One between two balls counts as their meeting, so that the event is
    /// void once either has a new path.
    pub fn taut_events(&self, balls: &Balls, ball: usize, now: Time) -> impl Iterator<Item = Event> {
        let is_open = move |id: &&JointId| !id.is_rod() && !balls.are_partners(ball, BodyId::Joint(**id));
        balls.joints.on(ball).iter().filter(is_open).filter_map(move |&id| {
            let (string, path) = (&balls.joints[id], balls.path(ball));
            let (other, others) = match (string.partner_of(ball), string.far_end) {
                (Some(other), _) if !balls.joints.welds.share_body(ball, other) => {
                    (BodyId::Ball(other), balls.path(other))
                }
                (_, JointEnd::Anchor(point)) => {
                    (BodyId::Joint(id), Path::endless(Time::ZERO, point, DVec2::ZERO, DVec2::ZERO))
                }
                _ => return None,
            };
            let time = taut_time(
                &path,
                &others,
                self.periods_between(path.at(now).0, &others, now),
                string.length,
                self.scale,
            );
            Some(Event::new(
                self.ahead_of_stray(balls, ball, other, time).max(now),
                ball,
                Cause::Meets(other),
            ))
        })
    }

    /// What leads from `position` to the image of another ball that is now the nearest.
    #[inline(always)]
    fn periods_between(&self, position: DVec2, other: &Path, now: Time) -> DVec2 {
        if self.space.is_periodic() { self.space.periods_in(other.at(now).0 - position) } else { DVec2::ZERO }
    }

    #[inline(never)]
    fn constrained_time(&self, balls: &Balls, ball: usize, other: usize, now: Time) -> Time {
        if balls.are_partners(ball, BodyId::Ball(other)) {
            return Time::NEVER;
        }
        let (path, others) = (balls.path(ball), balls.path(other));
        let periods = self.periods_between(path.at(now).0, &others, now);
        if balls.joints.welds.move_as_one(ball, other, self.space.count_periods(periods)) {
            return Time::NEVER;
        }
        let time = pair_time(&path, &others, periods, balls.radius(ball) + balls.radius(other), self.scale);
        self.ahead_of_stray(balls, ball, BodyId::Ball(other), time).max(now)
    }

    /// When to stop two bodies whose paths meet at `time`.
    ///
    /// An interval that an impact cuts short is solved again, which moves its balls a little. Removing the overlap
    /// that this can leave would lift them. So it is cut just before, and the next one, which is still on its
    /// true course when they meet, finds the impact.
    #[inline(never)]
    pub fn ahead_of_stray(&self, balls: &Balls, ball: usize, other: BodyId, time: Time) -> Time {
        let stray = |ball: usize| match (balls.mode(ball), balls.path(ball)) {
            (Some(MotionMode::Supported { is_turning: true, .. }), Path { start, end, .. }) if time < end => {
                let share = time.since(start) / end.since(start);
                2.0 * self.scale.stray() * share * share
            }
            _ => 0.0,
        };
        let (stray, path) = (stray(ball) + other.ball().map_or(0.0, stray), balls.path(ball));
        if stray == 0.0 || stray <= self.scale.limits(path.position.abs().max_element()).slack() {
            return time;
        }
        let others =
            other.ball().map_or(Path { velocity: DVec2::ZERO, acceleration: DVec2::ZERO, ..path }, |other| {
                balls.path(other)
            });
        let ((position, velocity), (centre, others_velocity)) = (path.at(time), others.at(time));
        let normal = match other {
            BodyId::Ball(other) => balls
                .side(other)
                .map_or(self.space.offset(position, centre).normalize_or_zero(), |side| side.side.normal()),
            BodyId::Surface(surface) => self.surfaces.contact(surface, position, balls.radius(ball)).normal,
            BodyId::Joint(_) => self
                .space
                .offset(position, RigidBody::of(other, balls, &self.surfaces, time).position)
                .normalize_or_zero(),
        };
        let (speed, pull) =
            (normal.dot(others_velocity - velocity).abs(), path.acceleration.distance(others.acceleration));
        time.after(-descent_time(stray, -speed, -pull).min(0.5 * time.since(path.start.max(others.start))))
    }
}

fn longest_move(space: &Space, largest_radius: f64) -> DVec2 {
    DVec2::select(
        space.wraps(),
        DVec2::splat(0.49 * (0.5 * space.shortest_period() - 2.0 * largest_radius)),
        DVec2::INFINITY,
    )
}

/// Shows `meet` each item that the ball may reach no later than `event`, and the wait for that.
fn search_ahead(
    tree: &Tree,
    query: &Query,
    path: &Path,
    event: &mut Event,
    meet: &mut dyn FnMut(&mut Event, usize, f64),
) {
    if tree.has_bands() {
        return search_bands_ahead(tree, query, path, event, meet);
    }
    let &Query { now, position, velocity, reach, horizon } = query;
    tree.search(|[from, to], item| {
        let wait = time_to_enter([from - reach, to + reach], position, velocity, path.acceleration);
        let is_reached = wait < f64::INFINITY && wait <= horizon.min(event.time.since(now));
        item.filter(|_| is_reached).into_iter().for_each(|item| meet(event, item, wait));
        is_reached
    });
}

#[inline(never)]
fn search_bands_ahead(
    tree: &Tree,
    &Query { now, position, velocity, reach, horizon }: &Query,
    path: &Path,
    event: &mut Event,
    meet: &mut dyn FnMut(&mut Event, usize, f64),
) {
    let wait_for = |[from, to]: [DVec2; 2], band: Option<&Band>| {
        let wait = time_to_enter([from - reach, to + reach], position, velocity, path.acceleration);
        band.map_or(wait, |band| wait.max(band.time_to_enter(reach, position, velocity, path.acceleration)))
    };
    let deadline = |event: &Event| horizon.min(event.time.since(now));
    tree.search_soonest_first(deadline(event), &wait_for, &mut |item, wait| {
        meet(event, item, wait);
        deadline(event)
    });
}
