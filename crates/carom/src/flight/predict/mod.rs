//! Predicts the next event of one ball, assuming that no other ball changes its path first.

mod across_shear;
mod listed;
mod movers;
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
use super::neighbour_list::{BATCH, LIST_LENGTH};
use super::sleeping_tree::SleepingTree;
use crate::geometry::{Path, Space, Time, descent_time};

use crate::model::tolerance::{LOOK_AHEAD_ROUNDING, PADDING, SURFACE_MARGIN, Scale};
use crate::model::{Balls, BodyId, Detector, JointEnd, MotionMode, Rules, Side, Surfaces};

#[derive(Clone, Copy)]
pub struct Prediction {
    pub event: Event,
    /// For a ball that has just been launched: an upper bound on the number of bodies that it touches, apart from the
    /// one that it left.
    pub near: u32,
    pub neighbours: u32,
}

/// Predicts events. It holds the geometry of the world that predictions need.
#[derive(Clone, Debug)]
pub struct Predictor {
    pub surfaces: Arc<Surfaces>,
    pub scale: Scale,
    /// The space of the grid. Under shear it wraps only along x.
    pub space: Space,
    pub sleepers: SleepingTree,
    pub detectors: Arc<[Detector]>,
    /// Whether there is a mover, a detector or shear, which every ball must look at.
    has_machines: bool,
    /// The space as far as its periods limit a move, and the largest outer radius of any ball.
    periods: Space,
    largest_radius: f64,
    /// The rectangle inside which a ball needs no check against any side. It is infinite where the box has no side.
    inside: [DVec2; 2],
    /// The rectangle that is clear of the zones of all sides that act.
    zones: [DVec2; 2],
    /// How far a ball may move before it is predicted again. In a small periodic box, this ensures that it can only
    /// reach the nearest periodic copy of another ball. It is infinite along a non-periodic axis.
    longest_move: DVec2,
    /// Whether `longest_move` can be shorter than the distance across a cell.
    is_move_limited: bool,
    /// The factor by which any ball may be padded.
    enlargement: f64,
    /// The part of the margin in a ball's reach that does not depend on where the ball is.
    least_margin: f64,
    neighbours: Vec<u32>,
    near_obstacles: NearObstacles,
}

impl Predictor {
    pub fn new(rules: &Rules, balls: &Balls, has_padding: bool) -> Self {
        let mut inside = [DVec2::NEG_INFINITY, DVec2::INFINITY];
        let zones = inside;
        for (_, wall) in rules.fixtures.surfaces.walls() {
            let outward = wall.normal.element_sum();
            inside[usize::from(outward > 0.0)][usize::from(wall.normal.x == 0.0)] = wall.offset * outward;
        }
        let enlargement = if has_padding { 1.0 + PADDING } else { 1.0 };
        let largest = enlargement * balls.handles().map(|ball| balls.outer_radius(ball)).fold(0.0, f64::max);
        let (scale, is_sheared) = (rules.scale, balls.shear.is_some());
        let space = if is_sheared { rules.space.along_x() } else { rules.space };
        let longest_move = longest_move(&rules.space, is_sheared, largest);
        let (sleepers, neighbours) = Default::default();
        Self {
            surfaces: rules.fixtures.surfaces.clone(),
            scale,
            space,
            sleepers,
            detectors: rules.detectors.clone(),
            has_machines: is_sheared
                || !rules.detectors.is_empty()
                || !rules.fixtures.surfaces.movers().is_empty(),
            periods: rules.space,
            largest_radius: largest,
            inside,
            zones,
            longest_move,
            is_move_limited: true,
            enlargement,
            least_margin: 2.0 * scale.limits(0.0).touch + LOOK_AHEAD_ROUNDING * space.period.element_sum(),
            neighbours,
            near_obstacles: NearObstacles::new(&rules.fixtures.surfaces, largest),
        }
    }

    /// Sets the coordinate at which the zone of a side ends.
    pub fn set_zone(&mut self, side: Side, edge: f64) {
        let (end, axis) = (side as usize % 2, side.axis());
        (self.zones[end][axis], self.inside[end][axis]) = (edge, edge);
    }

    /// Shortens the longest move to suit a new ball. Returns whether earlier predictions may now reach too far.
    pub fn allow_for(&mut self, radius: f64, cell_size: DVec2) -> bool {
        let (is_sheared, radius) = (self.space.period != self.periods.period, self.enlargement * radius);
        let (old, new) = (self.longest_move, longest_move(&self.periods, is_sheared, radius));
        let is_largest = radius > self.largest_radius;
        self.largest_radius = self.largest_radius.max(radius);
        self.longest_move = old.min(new);
        let is_limit = new.min_element() < 2.0 * cell_size.max_element();
        self.is_move_limited |= is_limit;
        (new.cmplt(old).any() && is_limit) || (is_sheared && is_largest)
    }

    /// Prepares for a new grid, and forgets which obstacles were near the old grid's cells.
    pub fn fit(&mut self, grid: &Grid) {
        self.near_obstacles = NearObstacles::new(&self.surfaces, self.largest_radius);
        self.is_move_limited = self.longest_move.min_element() < 2.0 * grid.layout.size.max_element();
    }

    /// Predicts a ball's next event, ignoring the balls in the grid. Also returns the query for checking those balls,
    /// and the number of other bodies that the ball may touch now.
    #[inline(always)]
    fn without_neighbours<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        (balls, grid): (&Balls, &Grid),
        ball: usize,
        now: Time,
    ) -> (Query, Event, u32) {
        let straight = Path { acceleration: DVec2::ZERO, ..balls.free_path(ball) };
        let path = if STRAIGHT { straight } else { balls.path(ball) };
        let radius =
            if STRAIGHT { balls.outer_radius(ball) } else { balls.padded(ball, balls.outer_radius(ball)) };
        let age = now.since(path.start);
        let (position, velocity) =
            if STRAIGHT { (path.position + path.velocity * age, path.velocity) } else { path.at(now) };
        let [mut low, mut high] = grid.bounds(ball, position);
        if self.is_move_limited {
            (low, high) = (low.max(position - self.longest_move), high.min(position + self.longest_move));
        }
        // The wait must be long enough to change `age` after rounding, or the same event would repeat for ever.
        let shortest = 4.0 * f64::EPSILON * age;
        let horizon = shortest + time_inside(simd, [low, high], position, velocity, path.acceleration);
        let reach = radius
            + self.least_margin
            + LOOK_AHEAD_ROUNDING * (position.abs() + path.position.abs()).element_sum();
        let growth = balls.growth.as_ref().filter(|_| !STRAIGHT);
        let growth =
            growth.map(|it| [it.law.factor_at(now), it.law.rate.max(0.0)].map(|factor| factor / it.widest));
        let query =
            Query { now, position, velocity, acceleration: path.acceleration, age, reach, horizon, growth };
        let (mut event, mut near) = (Event::new(now.after(horizon), ball, Cause::LeavesCell), 0);
        let reach = reach + SURFACE_MARGIN * radius;
        let swept = [low - reach, high + reach];
        if !STRAIGHT && balls.is_stepped(ball) {
            // The crowd keeps the ball off the fixed surfaces, and gives it a new path when this one ends.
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
        if self.has_machines {
            let (found, touched) =
                self.meet_machines((balls, grid), ball, swept, Query { reach, ..query }, event);
            (event, near) = (found, near + touched);
        }
        (query, event, near)
    }

    /// Returns a ball's first event with a mover, a detector or the edge of a sheared box, or else `event`. Also returns how many
    /// bodies there are within its reach now.
    #[inline(never)]
    fn meet_machines(
        &mut self,
        (balls, grid): (&Balls, &Grid),
        ball: usize,
        swept: [DVec2; 2],
        query: Query,
        mut event: Event,
    ) -> (Event, u32) {
        let mut near = 0;
        if let Some(shear) = &balls.shear {
            near += self.meet_across((balls, grid, shear), ball, swept, &query, &mut event);
        }
        // A ball whose path has no length is about to get a new one, and looks for detectors then.
        if !self.detectors.is_empty() && balls.path(ball).end > balls.path(ball).start {
            self.meet_detectors(balls, ball, swept, query.now, &mut event);
        }
        if !self.surfaces.movers().is_empty() && !balls.is_stepped(ball) {
            near += self.meet_movers(balls, ball, &query, &mut event);
        }
        (event, near)
    }

    /// Like [`Predictor::predict`], but computes the exact time of every meeting instead of an estimate.
    #[inline(never)]
    pub fn predict_exactly(
        &mut self,
        (balls, grid): (&Balls, &Grid),
        [ball, parting]: [usize; 2],
        now: Time,
    ) -> Prediction {
        let (query, mut event, mut near) = dispatch!(Level::new(), simd => self.without_neighbours::<_, false>(simd, (balls, grid), ball, now));
        if balls.are_all_stepped() {
            return Prediction { event: event.for_present_paths(balls), near, neighbours: 0 };
        }
        grid.neighbours(grid.cell_of(ball), balls.outer_radius(ball), &mut self.neighbours);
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
                    let reach = query.reach + (1.0 + SURFACE_MARGIN) * balls.outer_radius(other);
                    near += u32::from(distance <= reach * query.growth.map_or(1.0, |[share, _]| share));
                    event.bring_forward(Event::new(time, ball, Cause::Meets(BodyId::Ball(other))));
                }
            }
        }
        Prediction { event: event.for_present_paths(balls), near, neighbours: count as u32 }
    }

    /// Returns when two balls meet, using the periodic copies that are nearest each other at `now`. The second result
    /// is a lower bound on their distance when the later of their paths starts.
    #[inline(always)]
    pub fn meeting(&self, balls: &Balls, [ball, other]: [usize; 2], now: Time) -> (Time, f64) {
        if !(balls.is_free(ball) && balls.is_free(other)) {
            return (self.constrained_time(balls, ball, other, now), 0.0);
        }
        let (path, others) = (balls.free_path(ball), balls.free_path(other));
        let periods = self.periods_between(path.at(now).0, &others, now);
        if balls.is_growing() {
            return self.growing_meeting(balls, [ball, other], periods);
        }
        free_pair_time(
            &path,
            &others,
            periods,
            balls.outer_radius(ball) + balls.outer_radius(other),
            self.scale,
        )
    }

    /// [`Predictor::meeting`] for two free balls that grow.
    #[inline(never)]
    fn growing_meeting(&self, balls: &Balls, pair: [usize; 2], periods: DVec2) -> (Time, f64) {
        let [path, others] = pair.map(|ball| balls.free_path(ball));
        let start = path.start.max(others.start);
        let reach = balls.size_at(pair[0], start) + balls.size_at(pair[1], start);
        let distance = (others.at(start).0 - path.at(start).0 - periods).length();
        (pair_time(&path, &others, periods, reach, self.scale), distance)
    }

    /// Returns the shift, in whole periods, to subtract from `other` to get its periodic copy nearest `position`.
    #[inline(always)]
    fn periods_between(&self, position: DVec2, other: &Path, now: Time) -> DVec2 {
        if self.space.is_periodic() {
            self.space.unslid().periods_in(other.at(now).0 - position)
        } else {
            DVec2::ZERO
        }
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
        let start = path.start.max(others.start);
        let reach = balls.size_at(ball, start) + balls.size_at(other, start);
        if balls.is_padded(ball) || balls.is_padded(other) {
            // A ball may have been put within the other's padding, where it is not known whether the two touch.
            if (others.at(start).0 - path.at(start).0 - periods).length_squared()
                <= reach.radius * reach.radius
            {
                return now;
            }
        }
        let time = pair_time(&path, &others, periods, reach, self.scale);
        self.ahead_of_stray(balls, ball, BodyId::Ball(other), time).max(now)
    }

    /// Returns when to stop two bodies whose paths meet at `time`. That is slightly earlier if a path, which is a
    /// parabola, may have strayed from the true curve.
    ///
    /// When an impact cuts a curved interval short, the interval is solved again, which moves its balls a little. That
    /// can leave an overlap, and removing the overlap would add energy. So the interval is cut just before the impact.
    /// The next interval is still accurate when the bodies meet, and finds the impact.
    #[inline(never)]
    pub fn ahead_of_stray(&self, balls: &Balls, ball: usize, other: BodyId, time: Time) -> Time {
        self.ahead_of_stray_at(balls, (ball, other.ball()), time, |path, others| {
            let ((position, velocity), (centre, others_velocity)) = (path.at(time), others.at(time));
            let normal = match other {
                BodyId::Ball(other) => balls
                    .side(other)
                    .map_or(self.space.offset(position, centre).normalize_or_zero(), |side| {
                        side.side.normal()
                    }),
                BodyId::Surface(surface) => {
                    self.surfaces
                        .frame_of(surface, time)
                        .contact(surface, position, balls.first_radius(ball))
                        .normal
                }
                BodyId::Joint(joint) => {
                    let far_end = match balls.joints[joint].far_end {
                        JointEnd::Ball(far) => balls.path(far).at(time).0,
                        JointEnd::Anchor(point) => point,
                    };
                    self.space.offset(position, far_end).normalize_or_zero()
                }
            };
            [normal.dot(others_velocity - velocity).abs(), path.acceleration.distance(others.acceleration)]
        })
    }

    /// [`Predictor::ahead_of_stray`] for a ball and perhaps another. `closing` takes their paths, and gives the speed at
    /// which their gap closes at `time`, and a bound on its acceleration.
    #[inline(always)]
    fn ahead_of_stray_at(
        &self,
        balls: &Balls,
        (ball, other): (usize, Option<usize>),
        time: Time,
        closing: impl FnOnce(&Path, &Path) -> [f64; 2],
    ) -> Time {
        let stray = |ball: usize| match (balls.mode(ball), balls.path(ball)) {
            (Some(MotionMode::Supported { is_turning: true, .. }), Path { start, end, .. }) if time < end => {
                let share = time.since(start) / end.since(start);
                2.0 * self.scale.stray() * share * share
            }
            _ => 0.0,
        };
        let (stray, path) = (stray(ball) + other.map_or(0.0, stray), balls.path(ball));
        if stray == 0.0 || stray <= self.scale.limits(path.position.abs().max_element()).slack() {
            return time;
        }
        let others = other.map_or(Path::still(path.start, path.position), |other| balls.path(other));
        let [speed, pull] = closing(&path, &others);
        time.after(-descent_time(stray, -speed, -pull).min(0.5 * time.since(path.start.max(others.start))))
    }
}

fn longest_move(space: &Space, is_sheared: bool, largest_radius: f64) -> DVec2 {
    // Both balls may move, so each gets a little under half of the gap to the second nearest periodic copy. Under shear the
    // copy slides too.
    let longest =
        if is_sheared { 0.32 } else { 0.49 } * (0.5 * space.shortest_period() - 2.0 * largest_radius);
    DVec2::select(space.wraps(), DVec2::splat(longest), DVec2::INFINITY)
}
