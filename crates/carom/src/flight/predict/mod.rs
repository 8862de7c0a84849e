//! The next thing that happens to one ball, if no other changes its path first.

mod near_obstacles;
mod unlisted;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use self::near_obstacles::NearObstacles;
use super::contact_time::{free_pair_time, pair_time};
use super::event::{Cause, Event};
use super::grid::Grid;
use super::look_ahead::{Outlook, Query, time_inside};
use super::neighbour_list::{BATCH, INLINE, LIST_LENGTH, places_of};
use super::sleeping_tree::SleepingTree;
use crate::geometry::path::Path;
use crate::geometry::roots::descent_time;

use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::{BodyId, Side};
use crate::model::fixtures::surfaces::Surfaces;
use crate::model::joints::JointEnd;
use crate::model::rules::Rules;
use crate::model::tolerance::{LOOK_AHEAD_ROUNDING, SURFACE_MARGIN, Scale};

#[derive(Clone, Copy)]
pub struct Prediction {
    pub event: Event,
    /// For a ball just launched, at least as many as the bodies that it touches, but for one it parts from.
    pub near: u32,
    pub neighbours: u32,
}

impl Prediction {
    #[inline(always)]
    fn new(mut event: Event, near: u32, neighbours: usize, balls: &Balls) -> Self {
        let [ball, other] = event.pair();
        (event.version, event.other_version) =
            (balls.motions()[ball].version, balls.motions()[other].version);
        Self { event, near, neighbours: neighbours as u32 }
    }
}

/// What predictions need to know of the world's shape.
#[derive(Clone, Debug)]
pub struct Predictor {
    pub surfaces: Arc<Surfaces>,
    pub scale: Scale,
    pub space: Space,
    pub sleepers: SleepingTree,
    /// The corners of the box, infinite where it has no wall.
    inside: [DVec2; 2],
    /// The same with the edge of the zone of each side that acts, and without the other sides. A ball that stays
    /// inside need not look at them.
    zones: [DVec2; 2],
    /// How far a ball may move on one prediction, so that in a small periodic box none but the nearest
    /// image of another can reach it. It is infinite along an axis that does not wrap.
    longest_move: DVec2,
    /// Whether that is less than a cell allows.
    is_move_limited: bool,
    /// The part of the margin in a ball's reach that is the same everywhere.
    least_margin: f64,
    neighbours: Vec<u32>,
    near_obstacles: NearObstacles,
}

impl Predictor {
    pub fn new(rules: &Rules, balls: &Balls) -> Self {
        let mut inside = [DVec2::NEG_INFINITY, DVec2::INFINITY];
        let zones = inside;
        for (_, wall) in rules.fixtures.surfaces.walls() {
            let outward = wall.normal.element_sum();
            inside[usize::from(outward > 0.0)][usize::from(wall.normal.x == 0.0)] = wall.offset * outward;
        }
        let largest = balls.handles().map(|ball| balls.radius(ball)).fold(0.0, f64::max);
        let Rules { scale, space, .. } = *rules;
        let longest_move = longest_move(&space, largest);
        let (sleepers, neighbours) = Default::default();
        Self {
            surfaces: rules.fixtures.surfaces.clone(),
            scale,
            space,
            sleepers,
            inside,
            zones,
            longest_move,
            is_move_limited: true,
            least_margin: 2.0 * scale.limits(0.0).touch + LOOK_AHEAD_ROUNDING * space.period.element_sum(),
            neighbours,
            near_obstacles: NearObstacles::new(&rules.fixtures.surfaces, largest),
        }
    }

    /// `edge` is a place along the side's axis.
    pub fn set_zone(&mut self, side: Side, edge: f64) {
        let (end, axis) = (side as usize % 2, side.axis());
        (self.zones[end][axis], self.inside[end][axis]) = (edge, edge);
    }

    /// Allows for a new ball. Returns whether earlier predictions, in cells of this size, may now reach too far.
    pub fn allow_for(&mut self, radius: f64, cell_size: DVec2) -> bool {
        let (old, new) = (self.longest_move, longest_move(&self.space, radius));
        self.longest_move = old.min(new);
        let is_limit = new.min_element() < 2.0 * cell_size.max_element();
        self.is_move_limited |= is_limit;
        new.cmplt(old).any() && is_limit
    }

    /// Forgets what it has found out about the cells of the last grid.
    pub fn fit(&mut self, grid: &Grid) {
        self.near_obstacles.clear();
        self.is_move_limited = self.longest_move.min_element() < 2.0 * grid.cell_size().max_element();
    }

    /// `parting` is a ball that cannot be next, because the two have just bounced apart; or else `ball`. A meeting with
    /// another ball may be an [estimate](Event::estimate). `STRAIGHT` promises that the ball is in free flight, and
    /// that [no loose ball accelerates](Balls::are_loose_paths_straight).
    #[inline(always)]
    pub fn predict<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        (balls, grid): (&Balls, &Grid),
        [ball, parting]: [usize; 2],
        now: Time,
    ) -> Prediction {
        let list = grid.list(ball, balls.radius(ball)).filter(|list| list.count() <= INLINE);
        if let Some(list) = list.filter(|_| STRAIGHT || balls.is_loose(ball)) {
            let neighbours = list.filled_with(simd, ball as u32);
            let (query, mut event, near) =
                self.without_neighbours::<S, STRAIGHT>(simd, (balls, grid), ball, now);
            let outlook = Outlook::of::<STRAIGHT>(
                simd,
                &query,
                (&neighbours, list.count() > BATCH),
                balls,
                &self.space,
            );
            let known =
                places_of(simd, &neighbours, ball as u32) | places_of(simd, &neighbours, parting as u32);
            if (outlook.clear | known) == (1 << LIST_LENGTH) - 1 {
                let (place, [first, second]) = outlook.soonest();
                // Rounded down, and to infinity where there is no meeting.
                let bound = |wait: f64| (now.seconds() + wait) * 2.0 * (0.5 - 2.0 * f64::EPSILON);
                event.estimate(simd, neighbours[place], [bound(first), bound(second)]);
                return Prediction::new(event, near, list.count(), balls);
            }
        }
        self.predict_exactly((balls, grid), [ball, parting], now)
    }

    /// What happens to a ball if it meets no other that the grid lists, and how many other bodies it may touch.
    #[inline(always)]
    fn without_neighbours<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        (balls, grid): (&Balls, &Grid),
        ball: usize,
        now: Time,
    ) -> (Query, Event, u32) {
        let path = if STRAIGHT {
            Path { acceleration: DVec2::ZERO, ..balls.free_path(ball) }
        } else {
            balls.path(ball)
        };
        let (radius, age) = (balls.radius(ball), now.since(path.start));
        let (position, velocity) =
            if STRAIGHT { (path.position + path.velocity * age, path.velocity) } else { path.at(now) };
        let [mut low, mut high] = grid.bounds(ball, position);
        if self.is_move_limited {
            (low, high) = (low.max(position - self.longest_move), high.min(position + self.longest_move));
        }
        // A wait too short to change where the path is evaluated would repeat for ever.
        let shortest = 4.0 * f64::EPSILON * age;
        let horizon = shortest + time_inside(simd, [low, high], position, velocity, path.acceleration);
        let reach = radius
            + self.least_margin
            + LOOK_AHEAD_ROUNDING * (position.abs() + path.position.abs()).element_sum();
        let query = Query { now, position, velocity, acceleration: path.acceleration, age, reach, horizon };
        let (mut event, mut near) = (Event::new(now.after(horizon), ball, Cause::LeavesCell), 0);
        let reach = reach + SURFACE_MARGIN * radius;
        let swept = [low - reach, high + reach];
        if !STRAIGHT && balls.is_stepped(ball) {
            // The crowd keeps it off the surfaces, and gives it a new path at this one's end.
            event.time = Time::either(event.time > path.end, Time::NEVER, event.time);
            if !balls.sides.all.is_empty() {
                self.meet_acting_sides(balls, ball, swept, Query { reach, ..query }, &mut event);
            }
        } else if (swept[0].cmplt(self.inside[0]) | swept[1].cmpgt(self.inside[1])).any()
            || (!STRAIGHT
                && (!balls.is_loose(ball) || path.end.seconds() <= event.time.seconds().min(f64::MAX)))
            || !self.sleepers.is_empty()
            || self.near_obstacles.may_have_any(grid, ball, reach)
        {
            let (found, touched) = self.surface_or_end((balls, grid), ball, swept, Query { reach, ..query });
            event.bring_forward(found);
            near += touched;
        }
        (query, event, near)
    }

    /// A prediction that is no estimate.
    #[inline(never)]
    pub fn predict_exactly(
        &mut self,
        (balls, grid): (&Balls, &Grid),
        [ball, parting]: [usize; 2],
        now: Time,
    ) -> Prediction {
        let (query, mut event, mut near) = dispatch!(Level::new(), simd => self.without_neighbours::<_, false>(simd, (balls, grid), ball, now));
        if balls.are_all_stepped() {
            return Prediction::new(event, near, 0, balls);
        }
        grid.neighbours(grid.cell_of(ball), balls.radius(ball), &mut self.neighbours);
        let (count, is_stepped) = (self.neighbours.len(), balls.is_stepped(ball));
        self.neighbours.resize(count + LIST_LENGTH, ball as u32);
        for first in (0..count).step_by(BATCH) {
            let Some(batch) = self.neighbours[first..].first_chunk() else { break };
            let mut found = (1 << (count - first).min(BATCH)) - 1;
            if balls.is_loose(ball) {
                found &= dispatch!(Level::new(), simd => {
                    let outlook = Outlook::of::<false>(simd, &query, (batch, false), balls, &self.space);
                    !outlook.clear | outlook.reachable
                });
            }
            while found != 0 {
                let other = batch[found.trailing_zeros() as usize] as usize;
                found &= found - 1;
                if other != ball && other != parting && !(is_stepped && balls.is_stepped(other)) {
                    let (time, distance) = self.meeting(balls, [ball, other], now);
                    near += u32::from(distance <= query.reach + (1.0 + SURFACE_MARGIN) * balls.radius(other));
                    event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                }
            }
        }
        Prediction::new(event, near, count, balls)
    }

    /// When two balls meet, in the images that are nearest `now`; and no more than their distance when the later of their
    /// paths starts.
    #[inline(always)]
    pub fn meeting(&self, balls: &Balls, [ball, other]: [usize; 2], now: Time) -> (Time, f64) {
        if !(balls.is_free(ball) && balls.is_free(other)) {
            return (self.constrained_time(balls, ball, other, now), 0.0);
        }
        let (path, others) = (balls.free_path(ball), balls.free_path(other));
        let periods = self.periods_between(path.at(now).0, &others, now);
        free_pair_time(&path, &others, periods, balls.radius(ball) + balls.radius(other), self.scale)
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
            BodyId::Joint(joint) => {
                let far_end = match balls.joints[joint].far_end {
                    JointEnd::Ball(far) => balls.path(far).at(time).0,
                    JointEnd::Anchor(point) => point,
                };
                self.space.offset(position, far_end).normalize_or_zero()
            }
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
