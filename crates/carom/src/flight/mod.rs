//! Predicts the next event, using the balls' paths, contact times, the grid and the calendar.

mod bounce;
mod bucket;
mod calendar;
mod contact_time;
mod event;
mod fixture_changes;
#[cfg(test)]
mod full_search;
mod grid;
mod layout;
mod look_ahead;
mod neighbour_list;
mod next;
mod passages;
mod path_log;
mod predict;
mod pulley_time;
mod shearing;
mod sides;
mod sleeping_tree;
mod surface_time;
mod sweep_time;

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use crate::geometry::{Path, Time};
use crate::model::tolerance::CLEAR_GAP;
use crate::model::{AppliedForce, Balls, BodyId, MotionMode, PlacedSurfaces, Rotation, Rules};

pub use bounce::{Launch, Slide};
pub use contact_time::taut_time;
pub use event::{Cause, Event};
pub use layout::Chart;
pub use next::Due;
pub use path_log::{EndedPath, PathLog};
pub use sides::opposite;

use self::calendar::Calendar;
use self::grid::Grid;
use self::neighbour_list::BATCH;
use self::predict::{Prediction, Predictor};
use self::sleeping_tree::SleepingTree;

/// The number of neighbours that a prediction should examine. Any more count as waste, which leads to a new grid.
const EXPECTED_NEIGHBOURS: usize = BATCH;
/// The cost per ball of building a new grid, in units of one neighbour examined.
const REFIT_COST: usize = 128;
/// The upper limit of `refit_threshold`, so that a new grid is still tried even if earlier ones did not help.
const HIGHEST_REFIT_THRESHOLD: usize = 16 * REFIT_COST;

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
    /// The number of neighbours examined beyond the expected number, since the grid was fitted.
    wasted: usize,
    /// The waste per ball at which a new grid is built. It doubles whenever the new grid has the same cell size.
    refit_threshold: usize,
    /// If all predictions must be made again, as after a new grid, the time at which they became outdated.
    outdated: Option<Time>,
    chart: Chart,
    /// It is `None` unless this `Flight` belongs to a tile.
    pub log: Option<PathLog>,
}

impl Flight {
    pub fn new(balls: Balls, rules: &Rules, now: Time) -> Self {
        let space = if balls.shear.is_some() { rules.space.along_x() } else { rules.space };
        Self::on_chart(balls, rules, Chart::of_all(space), now)
    }

    pub fn on_chart(mut balls: Balls, rules: &Rules, chart: Chart, now: Time) -> Self {
        balls.refresh_sides(rules);
        let chart = Chart { has_padding: balls.may_be_padded(&rules.forces), ..chart };
        let mut flight = Self {
            predictor: Predictor::new(rules, &balls, chart.has_padding),
            grid: Grid::new(&balls, &SleepingTree::default(), now, chart, rules.scale),
            balls,
            calendar: Calendar::new(),
            neighbours: Vec::new(),
            wasted: 0,
            refit_threshold: REFIT_COST,
            outdated: None,
            chart,
            log: None,
        };
        flight.predictor.fit(&flight.grid);
        flight.predict_all(now);
        flight
    }

    pub fn balls(&self) -> &Balls {
        &self.balls
    }

    /// The balls, for changes that leave their paths alone. Paths must be changed through the methods of `Flight`.
    pub fn balls_mut(&mut self) -> &mut Balls {
        &mut self.balls
    }

    /// Takes the balls out. This `Flight` must not be used afterwards.
    pub fn take_balls(&mut self) -> Balls {
        self.grid.clear();
        std::mem::take(&mut self.balls)
    }

    /// Frees the grid and the calendar. Until [`Flight::prepare`], only the balls may be used.
    pub fn release(&mut self) {
        self.grid.clear();
        self.calendar = Calendar::new();
    }

    pub fn prepare(&mut self, now: Time) {
        if self.grid.is_cleared() {
            self.fit_grid(SleepingTree::default(), now);
            self.predict_all(now);
        }
    }

    /// `next` is where the ball's next path starts.
    fn end_path(&mut self, ball: usize, now: Time, next: DVec2) {
        let path = self.balls.path(ball);
        if let Some(log) = &mut self.log {
            log.paths.push(EndedPath::of(&self.balls, ball, &path));
        }
        if !self.predictor.detectors.is_empty() {
            self.count_crossings(ball, &path, now, next);
        }
        self.balls.close_path(ball, &path, now);
    }

    /// Calls `add`, which must append one ball. Enters that ball in the grid, predicts it, and returns its handle.
    pub fn add(&mut self, add: impl FnOnce(&mut Balls), now: Time) -> usize {
        let ball = self.balls.len();
        add(&mut self.balls);
        self.grid.insert(ball, self.balls.outer_radius(ball), self.balls.path(ball).position);
        if self.predictor.allow_for(self.balls.outer_radius(ball), self.grid.layout.size) {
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
        self.grid.remove(ball, self.balls.outer_radius(ball));
        self.balls.indices.remove(ball);
        self.balls.images.remove(&ball);
        if self.balls.count() == 0 {
            self.outdated = Some(now);
        }
    }

    /// Wraps a ball's `position` into the periodic box and counts the crossing. The ball's next path must start from
    /// the result. A welded ball is not wrapped, so that it stays beside the rest of its body.
    #[inline(always)]
    pub fn wrap(&mut self, ball: usize, position: DVec2) -> DVec2 {
        let image = self.predictor.space.unslid().image_of(position);
        if image != DVec2::ZERO {
            if self.balls.joints.welds.has(ball) || !self.balls.is_ball(ball) {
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

    /// Puts a ball or a piston in free flight.
    pub fn launch(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        if let Some(piston) = self.balls.side(ball) {
            let path = Path::endless(now, position, velocity, piston.body.field);
            return self.constrain(ball, &path, MotionMode::Side);
        }
        self.end_path(ball, now, position);
        let (position, velocity) = if self.balls.shear.is_some() {
            self.put_back(ball, now, position, velocity)
        } else {
            (position, velocity)
        };
        let position = self.wrap(ball, position);
        self.balls.launch(ball, now, position, velocity);
    }

    /// Gives a ball a path that is set by its contacts or by dragging. The path may start at a new position.
    pub fn constrain(&mut self, ball: usize, path: &Path, mode: MotionMode) {
        if self.predictor.sleepers.has(&self.balls, ball) {
            self.fit_grid(SleepingTree::default(), path.start);
        }
        self.end_path(ball, path.start, path.position);
        self.balls.constrain(ball, path, mode);
        if self.balls.is_ball(ball) {
            self.relocate(ball, path.position);
        }
    }

    fn relocate(&mut self, ball: usize, position: DVec2) {
        dispatch!(Level::new(), simd => self.grid.relocate(simd, ball, self.balls.outer_radius(ball), position));
    }

    /// Drops every prediction. All are made again before the next event.
    pub fn predict_again(&mut self, now: Time) {
        self.outdated = Some(now);
    }

    /// Changes the end time of a driven side's path, without changing its motion.
    pub fn set_end(&mut self, side: usize, end: Time, now: Time) {
        self.balls.constrain(side, &Path { end, ..self.balls.path(side) }, MotionMode::Side);
        self.predict(side, now);
    }

    /// Calls [`Balls::set_welds`]. Afterwards, every ball of the affected bodies needs a new path.
    pub fn set_welds(&mut self, pairs: &[[usize; 2]], is_welded: bool, now: Time) {
        self.balls.set_welds(pairs, is_welded, &self.predictor.space, now);
    }

    /// Replaces the force on a ball, which then needs a new path.
    pub fn set_force(&mut self, ball: usize, force: DVec2, now: Time) {
        let origin = self.balls.unwrapped(ball, self.balls.path(ball).at(now).0, &self.predictor.space);
        self.balls.applied.set(ball, AppliedForce { force, origin });
    }

    pub fn add_event_cost(&mut self, ball: usize, more: f32) -> f32 {
        // A piston is hit by the whole gas, so its events say nothing about how dense the gas is.
        if !self.balls.is_ball(ball) {
            return 0.0;
        }
        let cost = self.balls.motions()[ball].event_cost + more;
        self.balls.set_event_cost(ball, cost);
        cost
    }

    /// Puts a ball at `position`, with no velocity and no spin.
    pub fn fix(&mut self, ball: usize, now: Time, position: DVec2, mode: MotionMode) {
        self.constrain(ball, &Path::still(now, position), mode);
        self.balls.set_rotation(ball, Rotation { spin: 0.0, rate: 0.0, ..self.balls.rotation(ball).at(now) });
    }

    /// Returns each ball that may be within `reach` of `position`, and some others, with the distance to its centre.
    pub fn near(&self, position: DVec2, reach: f64, now: Time) -> impl Iterator<Item = (usize, f64)> {
        let mut found = Vec::new();
        self.list_neighbours(position, reach, &mut found);
        if self.balls.shear.is_some() {
            self.add_neighbours_across(position, reach, now, &mut found);
        }
        found.sort_unstable();
        found.dedup();
        let space = self.space_at(now);
        let distance = move |other: usize| space.offset(position, self.balls.path(other).at(now).0).length();
        found.into_iter().map(move |other| (other as usize, distance(other as usize)))
    }

    /// Whether the grid finds the neighbours of padded balls. If not, it must be built anew before any ball is padded.
    pub fn has_padding(&self) -> bool {
        self.chart.has_padding
    }

    /// Whether a ball has no string, and is so far from every other body that it may be padded. The balls that welds or a
    /// rod keep at a fixed distance from it do not count.
    pub fn is_clear(&self, ball: usize, now: Time) -> bool {
        let (balls, position) = (&self.balls, self.balls.path(ball).at(now).0);
        let reach = (1.0 + CLEAR_GAP) * balls.radius(ball);
        let surfaces = PlacedSurfaces { surfaces: &self.predictor.surfaces, balls, now };
        let periods_to =
            |other: usize| self.predictor.space.count_periods(balls.path(other).at(now).0 - position);
        let is_far = |(other, distance)| {
            other == ball
                || distance > reach + balls.padded_radius(other)
                || balls.joints.keeps_apart(ball, other)
                || balls.joints.welds.move_as_one(ball, other, periods_to(other))
        };
        let margin = CLEAR_GAP * balls.radius(ball);
        balls.joints.on(ball).iter().all(|joint| joint.is_rod())
            && self.predictor.detectors_in(position, [position - margin, position + margin]).next().is_none()
            && self.near(position, balls.radius(ball), now).all(is_far)
            && surfaces.touching((position, reach, balls.material(ball).species)).is_empty()
    }

    /// The number of other balls that come within `radii` times a ball's radius of its centre.
    pub fn count_near(&self, ball: usize, radii: f64, now: Time) -> usize {
        let (position, reach) = (self.balls.path(ball).at(now).0, radii * self.balls.radius(ball));
        self.near(position, reach, now)
            .filter(|&(other, distance)| other != ball && distance < reach + self.balls.radius(other))
            .count()
    }

    /// Ends a ball's path `now`, in the given state, so that its contacts are solved before the clock goes on.
    pub fn halt(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
        self.constrain(ball, &path, MotionMode::Halted);
        self.calendar.file(Event::new(now, ball, Cause::PathEnds).for_present_paths(&self.balls));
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
        if self.balls.shear.is_some() {
            self.add_neighbours_across(position, radius, now, &mut neighbours);
        }
        let (Predictor { surfaces, scale, .. }, space) = (&self.predictor, self.space_at(now));
        found.clear();
        for other in neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball) {
            let centre = self.balls.path(other).at(now).0;
            let reach = radius + self.balls.radius(other) + scale.limits_between(position, centre).touch;
            if space.offset(position, centre).length_squared() <= reach * reach {
                found.push(BodyId::Ball(other));
            }
        }
        let placed = PlacedSurfaces { surfaces, balls: &self.balls, now };
        found.extend(
            placed
                .touching((position, radius, self.balls.material(ball).species))
                .into_iter()
                .map(BodyId::Surface),
        );
        found.sort_unstable();
        found.dedup();
        self.neighbours = neighbours;
    }

    /// Fills `neighbours` as [`Grid::neighbours`] does, and adds the sleeping balls that are near.
    fn list_neighbours(&self, position: DVec2, radius: f64, neighbours: &mut Vec<u32>) {
        let Self { grid, predictor: Predictor { sleepers, scale, .. }, .. } = self;
        grid.neighbours(grid.layout.cell_at(position), radius, neighbours);
        let reach = 2.0 * radius + scale.limits(position.abs().max_element()).touch;
        sleepers.tree.near(position, reach, &mut |item| neighbours.push(sleepers.balls[item] as u32));
    }

    /// Predicts the next event of `ball`, and adds it to the calendar.
    #[inline(never)]
    pub fn predict(&mut self, ball: usize, now: Time) {
        if self.balls.is_ball(ball) {
            dispatch!(Level::new(), simd => self.predict_with(simd, [ball; 2], now));
        } else {
            self.predict_side(ball, now, false);
        }
    }

    /// Adds the result of [`Predictor::predict`] to the calendar, and returns its count of bodies that may touch.
    #[inline(always)]
    fn predict_with<S: Simd>(&mut self, simd: S, pair: [usize; 2], now: Time) -> u32 {
        if self.balls.are_loose_paths_straight() && self.balls.is_free(pair[0]) {
            self.predict_as::<S, true>(simd, pair[0], pair[1], now)
        } else {
            self.predict_as::<S, false>(simd, pair[0], pair[1], now)
        }
    }

    #[inline(never)]
    fn predict_as<S: Simd, const STRAIGHT: bool>(
        &mut self,
        simd: S,
        ball: usize,
        parting: usize,
        now: Time,
    ) -> u32 {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (world, pair) = ((&self.balls, &self.grid), [ball, parting]);
                let prediction = self.predictor.predict::<S, STRAIGHT>(simd, world, pair, now);
                self.file(&prediction);
                prediction.near
            },
        )
    }

    #[inline(always)]
    fn file(&mut self, prediction: &Prediction) {
        self.wasted = (self.wasted + prediction.neighbours as usize).saturating_sub(EXPECTED_NEIGHBOURS);
        self.calendar.file(prediction.event);
    }

    #[cold]
    fn refit(&mut self, now: Time) {
        let is_disturbed = self.balls.is_growing() || !self.predictor.surfaces.movers().is_empty();
        let may_sleep = !is_disturbed
            && !self.predictor.space.is_periodic()
            && 2 * self.balls.moving() < self.balls.len();
        let cell_size = self.grid.layout.size;
        let sleepers =
            if may_sleep { SleepingTree::of_sleepers(&self.balls) } else { SleepingTree::default() };
        self.fit_grid(sleepers, now);
        let is_alike = self.grid.layout.size == cell_size;
        self.refit_threshold =
            if is_alike { (2 * self.refit_threshold).min(HIGHEST_REFIT_THRESHOLD) } else { REFIT_COST };
        self.predict_all(now);
    }

    #[cold]
    fn fit_grid(&mut self, sleepers: SleepingTree, now: Time) {
        self.calendar = Calendar::new();
        self.grid.clear();
        self.grid = Grid::new(&self.balls, &sleepers, now, self.chart, self.predictor.scale);
        self.predictor.fit(&self.grid);
        (self.predictor.sleepers, self.outdated) = (sleepers, Some(now));
    }

    #[cold]
    fn predict_all(&mut self, now: Time) {
        self.calendar = Calendar::new();
        // The sides come first, since the balls need their zones.
        self.balls.sides.all.clone().into_iter().for_each(|side| self.predict_side(side.handle, now, false));
        for ball in 0..self.balls.len() {
            if self.balls.is_present(ball) && !self.predictor.sleepers.has(&self.balls, ball) {
                self.predict(ball, now);
            }
        }
        (self.wasted, self.outdated) = (0, None);
    }
}
