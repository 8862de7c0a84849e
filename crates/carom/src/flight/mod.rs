//! When the next thing happens: paths, contact times, the grid and the calendar.

mod bucket;
mod calendar;
mod candidate_filter;
mod contact_time;
mod event;
#[cfg(test)]
mod full_search;
mod grid;
mod layout;
mod neighbour_list;
mod predict;
mod sides;
mod sleeping_tree;
mod surface_time;

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use crate::geometry::path::Path;
use crate::model::balls::{Balls, MotionMode};
use crate::model::ramp::VelocityRamp;
use crate::model::rotation::Rotation;
pub use event::{Cause, Event};
pub use sides::opposite;

use self::calendar::Calendar;
use self::grid::Grid;
use self::neighbour_list::BATCH;
use self::predict::{Prediction, Predictor};
use self::sleeping_tree::SleepingTree;
use crate::geometry::time::Time;
use crate::model::body::{BodyId, JointId};
use crate::model::memory::prefetch;
use crate::model::rules::Rules;

/// Predictions that examine more neighbours than this count towards a new grid.
const EXPECTED_NEIGHBOURS: usize = BATCH;
/// What a new grid costs, in neighbours examined for each ball.
const REFIT_COST: usize = 128;
/// Fewer balls than this stay in the processor's own cache, where prefetching only costs.
const CACHED_BALLS: usize = 30_000;

/// The balls on their paths, with a prediction for each.
///
/// After a ball's path changes, it needs a new [`Flight::predict`] before the next event is taken.
#[derive(Clone, Debug)]
pub struct Flight {
    balls: Balls,
    predictor: Predictor,
    grid: Grid,
    calendar: Calendar,
    neighbours: Vec<u32>,
    /// Neighbours examined beyond the expected number, since the grid was fitted.
    wasted: usize,
    /// How many of those, for each ball, call for a new grid. It doubles while new grids do no better.
    refit_threshold: usize,
    /// When the grid changed under the predictions, if it has.
    outdated: Option<Time>,
}

/// What the calendar had next.
pub enum Due {
    /// Nothing, up to the time asked for.
    Nothing,
    /// Only a prediction to renew, at this time.
    Bookkeeping(Time),
    Event(Event),
}

/// A ball, with the position and the velocity from which it is to fly.
pub type Launch = (usize, DVec2, DVec2);

impl Flight {
    pub fn new(mut balls: Balls, rules: &Rules, now: Time) -> Self {
        balls.obey(rules);
        let (predictor, grid) = (
            Predictor::new(rules, &balls),
            Grid::new(&balls, &SleepingTree::default(), now, rules.space, rules.scale),
        );
        let mut flight = Self {
            balls,
            predictor,
            grid,
            calendar: Calendar::new(),
            neighbours: Vec::new(),
            wasted: 0,
            refit_threshold: REFIT_COST,
            outdated: None,
        };
        flight.predict_all(now);
        flight
    }

    pub fn balls(&self) -> &Balls {
        &self.balls
    }

    /// Leaves it unfit for use.
    pub fn take_balls(&mut self) -> Balls {
        self.grid.clear();
        std::mem::take(&mut self.balls)
    }

    /// Takes in the ball that `add` appends, and returns its handle.
    pub fn add(&mut self, add: impl FnOnce(&mut Balls), now: Time) -> usize {
        let ball = self.balls.len();
        add(&mut self.balls);
        self.grid.insert(ball, self.balls.radius(ball), self.balls.path(ball).position);
        if self.predictor.allow_for(self.balls.radius(ball), self.grid.cell_size()) {
            self.outdated = Some(now);
        }
        self.predict(ball, now);
        if self.wasted / self.refit_threshold > self.balls.len() {
            self.refit(now);
        }
        ball
    }

    pub fn remove(&mut self, ball: usize, now: Time) {
        self.fix(ball, now, self.balls.path(ball).at(now).0, MotionMode::Removed);
        self.grid.remove(ball, self.balls.radius(ball));
        self.balls.indices.remove(ball);
        self.balls.images.remove(&ball);
        if self.balls.count() == 0 {
            self.outdated = Some(now);
        }
    }

    /// The image of a ball's `position` that lies in the box. The ball's next path must start from there.
    /// A welded ball stays where it is, beside the rest of its body.
    #[inline(always)]
    pub fn wrap(&mut self, ball: usize, position: DVec2) -> DVec2 {
        let image = self.predictor.space.image_of(position);
        if image != DVec2::ZERO {
            if self.balls.joints.welds.has(ball) || self.balls.side(ball).is_some() {
                return position;
            }
            self.count_image(ball, image);
        }
        position - image * self.predictor.space.period
    }

    #[cold]
    fn count_image(&mut self, ball: usize, image: DVec2) {
        *self.balls.images.entry(ball).or_default() += image;
    }

    /// Puts a ball or a piston in free flight from where it is.
    pub fn launch(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        if let Some(piston) = self.balls.side(ball) {
            return self.constrain(
                ball,
                &Path::endless(now, position, velocity, piston.acceleration),
                MotionMode::Side,
            );
        }
        let position = self.wrap(ball, position);
        self.balls.close_path(ball, &self.balls.path(ball), now);
        self.balls.launch(ball, now, position, velocity);
    }

    #[inline(always)]
    fn version(&self, ball: usize) -> u32 {
        self.balls.motions()[ball].version
    }

    /// Launches and predicts two balls in free flight that have hit each other, or one that has hit a wall.
    /// `are_parting` says that the two now part beyond doubt. If one of them touches a second body, they keep
    /// their paths and this returns false.
    #[inline(always)]
    pub fn bounce<S: Simd>(&mut self, simd: S, now: Time, launches: &[Launch], are_parting: bool) -> bool {
        let (first, last) = (launches[0].0, launches[launches.len() - 1].0);
        let is_periodic = self.predictor.space.is_periodic();
        let before = [(first, self.balls.motions()[first]), (last, self.balls.motions()[last])];
        for &(ball, position, velocity) in launches {
            self.balls.relaunch(
                ball,
                now,
                if is_periodic { self.predictor.space.wrap(position) } else { position },
                velocity,
            );
        }
        for &(ball, ..) in launches {
            let parting = if are_parting { first + last - ball } else { ball };
            let prediction = self.predictor.predict(simd, (&self.balls, &self.grid), [ball, parting], now);
            if prediction.near > u32::from(!are_parting) && self.touches_two(ball, now) {
                for (ball, motion) in before {
                    self.balls.relaunch(ball, motion.start, motion.position, motion.velocity);
                }
                return false;
            }
            self.file(&prediction);
        }
        for (&(ball, position, _), (_, old)) in launches.iter().zip(before) {
            self.balls.close_path(
                ball,
                &Path::endless(old.start, old.position, old.velocity, self.balls.gravity),
                now,
            );
            if is_periodic {
                self.wrap(ball, position);
            }
        }
        true
    }

    #[cold]
    fn touches_two(&mut self, ball: usize, now: Time) -> bool {
        let mut touching = Vec::new();
        self.touching(ball, now, &mut touching);
        touching.len() > 1
    }

    /// Gives a ball a path that its contacts or the hand decide. It may start somewhere new.
    pub fn constrain(&mut self, ball: usize, path: &Path, mode: MotionMode) {
        if !self.predictor.sleepers.is_empty() && self.balls.is_asleep(ball) {
            self.fit_grid(SleepingTree::default(), path.start);
        }
        self.balls.close_path(ball, &self.balls.path(ball), path.start);
        self.balls.constrain(ball, path, mode);
        if self.balls.side(ball).is_none() {
            dispatch!(Level::new(), simd => self.grid.relocate(simd, ball, self.balls.radius(ball), path.position));
        }
    }

    /// Gives a driven side's path another end, and leaves its motion as it is.
    pub fn set_end(&mut self, side: usize, end: Time, now: Time) {
        self.balls.constrain(side, &Path { end, ..self.balls.path(side) }, MotionMode::Side);
        self.predict(side, now);
    }

    /// See [`Balls::turn`]. Spin changes no prediction.
    pub fn turn(&mut self, ball: usize, now: Time, rim_speed: f64, rim_acceleration: f64) {
        self.balls.turn(ball, now, rim_speed, rim_acceleration);
    }

    /// See [`Balls::set_welds`]. The balls of the bodies concerned need new paths.
    pub fn set_welds(&mut self, pairs: &[[usize; 2]], is_welded: bool, now: Time) {
        self.balls.set_welds(pairs, is_welded, &self.predictor.space, now);
    }

    /// Its balls need new paths.
    pub fn remove_joint(&mut self, joint: JointId) {
        self.balls.joints.remove(joint);
    }

    pub fn set_ramp(&mut self, ramp: VelocityRamp) {
        self.balls.ramp = ramp;
    }

    pub fn set_event_cost(&mut self, ball: usize, cost: f32) {
        self.balls.set_event_cost(ball, cost);
    }

    /// Returns the sum.
    pub fn add_event_cost(&mut self, ball: usize, more: f32) -> f32 {
        // A piston is hit by the whole of a gas, which says nothing of how crowded that is.
        if self.balls.side(ball).is_some() {
            return 0.0;
        }
        let cost = self.balls.motions()[ball].event_cost + more;
        self.balls.set_event_cost(ball, cost);
        cost
    }

    /// Stops a ball's flight and spin for good, at `position`.
    pub fn fix(&mut self, ball: usize, now: Time, position: DVec2, mode: MotionMode) {
        self.constrain(ball, &Path::endless(now, position, DVec2::ZERO, DVec2::ZERO), mode);
        self.balls.set_rotation(ball, Rotation { spin: 0.0, rate: 0.0, ..self.balls.rotation(ball).at(now) });
    }

    /// Each ball that may come within `reach` of `position`, and some others, with the distance to its centre.
    pub fn near(&self, position: DVec2, reach: f64, now: Time) -> impl Iterator<Item = (usize, f64)> {
        let mut found = Vec::new();
        self.list_neighbours(position, reach, &mut found);
        found.sort_unstable();
        found.dedup();
        let distance = move |other: usize| {
            self.predictor.space.offset(position, self.balls.path(other).at(now).0).length()
        };
        found.into_iter().map(move |other| (other as usize, distance(other as usize)))
    }

    /// How many other balls come within `radii` of its radii of a ball's centre.
    pub fn count_near(&self, ball: usize, radii: f64, now: Time) -> usize {
        let (position, reach) = (self.balls.path(ball).at(now).0, radii * self.balls.radius(ball));
        self.near(position, reach, now)
            .filter(|&(other, distance)| other != ball && distance < reach + self.balls.radius(other))
            .count()
    }

    /// Ends a ball's path at `now` in the given state, so that its contacts are looked at then.
    pub fn halt(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
        self.constrain(ball, &path, MotionMode::Halted);
        let mut event = Event::new(now, ball, Cause::PathEnds);
        event.version = self.version(ball);
        self.calendar.file(event);
    }

    /// Fills `found` with the bodies that touch or overlap `ball` at `now`, in a fixed order.
    pub fn touching(&mut self, ball: usize, now: Time, found: &mut Vec<BodyId>) {
        let (position, radius) = (self.balls.path(ball).at(now).0, self.balls.radius(ball));
        if let Some(side) = self.balls.side(ball) {
            *found = self.balls_along(side.side, position, 0.0, now).into_iter().map(BodyId::Ball).collect();
            return;
        }
        let mut neighbours = std::mem::take(&mut self.neighbours);
        self.list_neighbours(position, radius, &mut neighbours);
        let Predictor { surfaces, scale, space, .. } = &self.predictor;
        found.clear();
        for other in neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball) {
            let centre = self.balls.path(other).at(now).0;
            let reach = radius + self.balls.radius(other) + scale.limits_between(position, centre).touch;
            if space.offset(position, centre).length_squared() <= reach * reach {
                found.push(BodyId::Ball(other));
            }
        }
        found.extend(surfaces.touching(position, radius).into_iter().map(BodyId::Surface));
        for side in &self.balls.sides.all {
            let place = self.balls.path(side.handle).at(now).0;
            let touches =
                side.gap(place, position, radius) <= scale.limits(radius + place.abs().element_sum()).touch;
            found.extend(touches.then_some(side.body.id));
        }
        found.sort_unstable();
        found.dedup();
        self.neighbours = neighbours;
    }

    /// See [`Grid::neighbours`].
    fn list_neighbours(&self, position: DVec2, radius: f64, neighbours: &mut Vec<u32>) {
        let Self { grid, predictor: Predictor { sleepers, scale, .. }, .. } = self;
        grid.neighbours(grid.cell_at(position), radius, neighbours);
        let reach = 2.0 * radius + scale.limits(position.abs().max_element()).touch;
        sleepers.tree.near(position, reach, &mut |item| neighbours.push(sleepers.balls[item] as u32));
    }

    /// Takes the calendar's next entry, if it is due by `until`. After an event, each of its balls needs a
    /// new prediction.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, until: Time) -> Due {
        if let Some(now) = self.outdated {
            self.predict_all(now);
        }
        let event = loop {
            if self.balls.len() > CACHED_BALLS {
                self.prefetch();
            }
            let is_void = |event: &Event| self.balls.motions()[event.ball()].version != event.version;
            match self.calendar.take(until, is_void) {
                None => return Due::Nothing,
                Some(event) if !is_void(&event) => break event,
                Some(_) => {}
            }
        };
        let (ball, now) = (event.ball(), event.time);
        match event.cause() {
            _ if self.wasted / self.refit_threshold > self.balls.len() => {
                self.refit(now);
                return Due::Bookkeeping(now);
            }
            Cause::LeavesCell => {
                if let Some(&side) = self.balls.side(ball) {
                    self.predict_side(side, now, true);
                    return Due::Bookkeeping(now);
                }
                if 2 * self.balls.moving() + self.predictor.sleepers.balls.len() < self.balls.count() {
                    // Most of the grid's balls stand still, so a tree of them may spare this crossing. It costs about
                    // as much as one ball's place in a new grid.
                    self.wasted += EXPECTED_NEIGHBOURS + REFIT_COST;
                }
                self.grid.relocate(simd, ball, self.balls.radius(ball), self.balls.path(ball).at(now).0)
            }
            Cause::Meets(BodyId::Ball(other)) if self.version(other) != event.other_version => {
                if let Some(&side) = self.balls.side(ball) {
                    self.predict_side(side, now, false);
                    return Due::Bookkeeping(now);
                }
            }
            _ => return Due::Event(event.canonical()),
        }
        self.predict_with(simd, ball, now);
        Due::Bookkeeping(now)
    }

    /// Finds the next thing that happens to `ball`, and files it.
    #[inline(never)]
    pub fn predict(&mut self, ball: usize, now: Time) {
        match self.balls.side(ball) {
            Some(&side) => self.predict_side(side, now, false),
            None => dispatch!(Level::new(), simd => self.predict_with(simd, ball, now)),
        }
    }

    #[inline(always)]
    fn predict_with<S: Simd>(&mut self, simd: S, ball: usize, now: Time) {
        let prediction = self.predictor.predict(simd, (&self.balls, &self.grid), [ball; 2], now);
        self.file(&prediction);
    }

    #[inline(always)]
    fn file(&mut self, prediction: &Prediction) {
        self.wasted = (self.wasted + prediction.neighbours as usize).saturating_sub(EXPECTED_NEIGHBOURS);
        self.calendar.file(prediction.event);
    }

    #[cold]
    fn refit(&mut self, now: Time) {
        let may_sleep = !self.predictor.space.is_periodic() && 2 * self.balls.moving() < self.balls.len();
        let cell_size = self.grid.cell_size();
        self.fit_grid(
            if may_sleep { SleepingTree::of_sleepers(&self.balls) } else { SleepingTree::default() },
            now,
        );
        let is_alike = self.grid.cell_size() == cell_size;
        self.refit_threshold =
            if is_alike { (2 * self.refit_threshold).min(16 * REFIT_COST) } else { REFIT_COST };
        self.predict_all(now);
    }

    #[cold]
    fn fit_grid(&mut self, sleepers: SleepingTree, now: Time) {
        self.calendar = Calendar::new();
        self.grid.clear();
        self.grid = Grid::new(&self.balls, &sleepers, now, self.predictor.space, self.predictor.scale);
        (self.predictor.sleepers, self.outdated) = (sleepers, Some(now));
    }

    #[cold]
    fn predict_all(&mut self, now: Time) {
        self.calendar = Calendar::new();
        // The sides come first, since the balls need their zones.
        self.balls.sides.all.clone().into_iter().for_each(|side| self.predict_side(side, now, false));
        for ball in 0..self.balls.len() {
            let is_in_tree = !self.predictor.sleepers.is_empty() && self.balls.is_asleep(ball);
            if !is_in_tree
                && self.balls.mode(ball) != Some(&MotionMode::Removed)
                && self.balls.side(ball).is_none()
            {
                self.predict(ball, now);
            }
        }
        (self.wasted, self.outdated) = (0, None);
    }

    /// Loads what the coming events will read, in three stages that each need the one before: their balls,
    /// the lists of those, and the neighbours in the lists.
    #[inline(always)]
    fn prefetch(&self) {
        let Self { balls, grid, calendar, .. } = self;
        if let Some(event) = calendar.upcoming(9) {
            for ball in event.pair() {
                prefetch(&balls.motions()[ball]);
                grid.prefetch_cell(ball);
            }
        }
        for (skipped, has_lists) in [(6, false), (3, true)] {
            let Some(event) =
                calendar.upcoming(skipped).filter(|e| balls.motions()[e.ball()].version == e.version)
            else {
                continue;
            };
            let [ball, other] = event.pair();
            let crossing = (event.cause() == Cause::LeavesCell).then(|| balls.path(ball).at(event.time).0);
            for &ball in &[ball, other][..1 + usize::from(other != ball)] {
                let list = grid.prefetch_lists(ball, crossing);
                if has_lists {
                    let motions = balls.motions().as_ptr();
                    list.entries[..BATCH]
                        .iter()
                        .for_each(|&other| prefetch(motions.wrapping_add(other as usize)));
                } else if crossing.is_none() {
                    balls.prefetch_mass(ball);
                }
            }
        }
    }
}
