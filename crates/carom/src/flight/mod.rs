//! When the next thing happens: paths, contact times, the grid and the calendar.

mod bed;
mod bucket;
mod calendar;
mod contact_time;
mod event;
mod forecast;
mod grid;
mod layout;
mod sieve;
mod surface_time;

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use crate::geometry::path::Path;
use crate::model::balls::{Balls, Hold};
use crate::model::pace::Pace;
use crate::model::rotor::Rotor;
pub use contact_time::descent_time;
pub use event::{Cause, Event};
pub use surface_time::time_to_leave;

use self::bed::Bed;
use self::calendar::Calendar;
use self::forecast::{Forecast, Forecaster};
use self::grid::Grid;
use self::sieve::BATCH;
use crate::geometry::time::Time;
use crate::model::body::Other;
use crate::model::memory::prefetch;
use crate::model::rules::Rules;

/// Forecasts that examine more neighbours than this count towards a new grid.
const EXPECTED_NEIGHBOURS: usize = BATCH;
/// What a new grid costs, in neighbours examined for each ball.
const REFIT_COST: usize = 128;
/// Fewer balls than this stay in the processor's own cache, where prefetching only costs.
const CACHED_BALLS: usize = 30_000;

/// The balls on their paths, with a forecast for each.
///
/// After a ball's path changes, it needs a new [`Flight::forecast`] before the next event is taken.
#[derive(Clone, Debug)]
pub struct Flight {
    balls: Balls,
    forecaster: Forecaster,
    grid: Grid,
    calendar: Calendar,
    neighbours: Vec<u32>,
    /// Neighbours examined beyond the expected number, since the grid was fitted.
    wasted: usize,
    /// How many of those, for each ball, call for a new grid. It doubles while new grids do no better.
    patience: usize,
    /// When the grid changed under the forecasts, if it has.
    outdated: Option<Time>,
}

/// What the calendar had next.
pub enum Due {
    /// Nothing, up to the time asked for.
    Nothing,
    /// Only a forecast to renew, at this time.
    Bookkeeping(Time),
    Event(Event),
}

/// A ball, with the position and the velocity from which it is to fly.
pub type Launch = (usize, DVec2, DVec2);

impl Flight {
    pub fn new(balls: Balls, rules: &Rules, now: Time) -> Self {
        let (forecaster, grid) = (
            Forecaster::new(rules, &balls),
            Grid::new(&balls, &Bed::default(), now, rules.space, rules.scale),
        );
        let mut flight = Self {
            balls,
            forecaster,
            grid,
            calendar: Calendar::new(),
            neighbours: Vec::new(),
            wasted: 0,
            patience: REFIT_COST,
            outdated: None,
        };
        flight.forecast_all(now);
        flight
    }

    pub fn balls(&self) -> &Balls {
        &self.balls
    }

    /// Puts a ball in free flight from where it is.
    #[inline(always)]
    pub fn launch(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        self.balls.launch(ball, now, self.forecaster.space.wrap(position), velocity);
    }

    /// Launches and forecasts two balls in free flight that have hit each other, or one that has hit a wall.
    /// `are_parting` says that the two now part beyond doubt. If one of them touches a second body, they keep
    /// their paths and this returns false.
    #[inline(always)]
    pub fn bounce<S: Simd>(&mut self, simd: S, now: Time, launches: &[Launch], are_parting: bool) -> bool {
        let (first, last) = (launches[0].0, launches[launches.len() - 1].0);
        let before = [(first, self.balls.motions()[first]), (last, self.balls.motions()[last])];
        for &(ball, position, velocity) in launches {
            self.launch(ball, now, position, velocity);
        }
        for &(ball, ..) in launches {
            let parting = if are_parting { first + last - ball } else { ball };
            let forecast = self.forecaster.forecast(simd, (&self.balls, &self.grid), [ball, parting], now);
            if forecast.near > u32::from(!are_parting) && self.touches_two(ball, now) {
                for (ball, motion) in before {
                    self.balls.launch(ball, motion.start, motion.position, motion.velocity);
                }
                return false;
            }
            self.file(&forecast);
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
    pub fn restrain(&mut self, ball: usize, path: &Path, hold: Hold) {
        if !self.forecaster.bed.is_empty() && self.balls.is_asleep(ball) {
            self.fit_grid(Bed::default(), path.start);
        }
        self.balls.restrain(ball, path, hold);
        dispatch!(Level::new(), simd => self.grid.relocate(simd, ball, self.balls.radius(ball), path.position));
    }

    /// See [`Balls::turn`]. Spin changes no forecast.
    pub fn turn(&mut self, ball: usize, now: Time, rim_speed: f64, rim_acceleration: f64) {
        self.balls.turn(ball, now, rim_speed, rim_acceleration);
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.balls.pace = pace;
    }

    pub fn set_heat(&mut self, ball: usize, heat: f32) {
        self.balls.set_heat(ball, heat);
    }

    /// How many other balls come within `radii` of its radii of a ball's centre.
    pub fn count_near(&mut self, ball: usize, radii: f64, now: Time) -> usize {
        let (position, reach) = (self.balls.path(ball).at(now).0, radii * self.balls.radius(ball));
        self.list_neighbours(ball, position, reach);
        self.neighbours.sort_unstable();
        self.neighbours.dedup();
        let others = self.neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball);
        let distance =
            |other: usize| self.forecaster.space.offset(position, self.balls.path(other).at(now).0).length();
        others.filter(|&other| distance(other) < reach + self.balls.radius(other)).count()
    }

    pub fn stop_spin(&mut self, ball: usize, now: Time) {
        self.balls.set_rotor(ball, Rotor { spin: 0.0, rate: 0.0, ..self.balls.rotor(ball).at(now) });
    }

    /// Ends a ball's path at `now` in the given state, so that its contacts are looked at then.
    pub fn halt(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
        self.restrain(ball, &path, Hold::Halt);
        let mut event = Event::new(now, ball, Cause::PathEnds);
        event.version = self.balls.version(ball);
        self.calendar.file(event);
    }

    /// Fills `found` with the bodies that touch or overlap `ball` at `now`, in a fixed order.
    pub fn touching(&mut self, ball: usize, now: Time, found: &mut Vec<Other>) {
        let (position, radius) = (self.balls.path(ball).at(now).0, self.balls.radius(ball));
        self.list_neighbours(ball, position, radius);
        let Forecaster { surfaces, scale, space, .. } = &self.forecaster;
        found.clear();
        for other in self.neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball) {
            let centre = self.balls.path(other).at(now).0;
            let reach = radius + self.balls.radius(other) + scale.limits_between(position, centre).touch;
            if space.offset(position, centre).length_squared() <= reach * reach {
                found.push(Other::Ball(other));
            }
        }
        found.extend(surfaces.touching(position, radius).into_iter().map(Other::Surface));
        found.sort_unstable();
        found.dedup();
    }

    /// See [`Grid::neighbours`].
    fn list_neighbours(&mut self, ball: usize, position: DVec2, radius: f64) {
        let Self { grid, neighbours, forecaster: Forecaster { bed, scale, .. }, .. } = self;
        grid.neighbours(ball, radius, neighbours);
        let reach = 2.0 * radius + scale.limits(position.abs().max_element()).touch;
        bed.tree.near(position, reach, &mut |item| neighbours.push(bed.balls[item] as u32));
    }

    /// Takes the calendar's next entry, if it is due by `until`. After an event, each of its balls needs a
    /// new forecast.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, until: Time) -> Due {
        if let Some(now) = self.outdated {
            self.forecast_all(now);
        }
        let event = loop {
            if self.balls.len() > CACHED_BALLS {
                self.prefetch();
            }
            let is_void = |event: &Event| self.balls.version(event.ball()) != event.version;
            match self.calendar.take(until, is_void) {
                None => return Due::Nothing,
                Some(event) if !is_void(&event) => break event,
                Some(_) => {}
            }
        };
        let (ball, now) = (event.ball(), event.time);
        match event.cause() {
            _ if self.wasted / self.patience > self.balls.len() => {
                self.refit(now);
                return Due::Bookkeeping(now);
            }
            Cause::LeavesCell => {
                if 2 * self.balls.moving() + self.forecaster.bed.balls.len() < self.balls.len() {
                    // Most of the grid's balls stand still, so a bed may spare this crossing. It costs about
                    // as much as one ball's place in a new grid.
                    self.wasted += EXPECTED_NEIGHBOURS + REFIT_COST;
                }
                self.grid.relocate(simd, ball, self.balls.radius(ball), self.balls.path(ball).at(now).0)
            }
            Cause::Meets(Other::Ball(other)) if self.balls.version(other) != event.other_version => {}
            _ => return Due::Event(event.canonical()),
        }
        self.forecast_with(simd, ball, now);
        Due::Bookkeeping(now)
    }

    /// Finds the next thing that happens to `ball`, and files it.
    #[inline(never)]
    pub fn forecast(&mut self, ball: usize, now: Time) {
        dispatch!(Level::new(), simd => self.forecast_with(simd, ball, now));
    }

    #[inline(always)]
    fn forecast_with<S: Simd>(&mut self, simd: S, ball: usize, now: Time) {
        let forecast = self.forecaster.forecast(simd, (&self.balls, &self.grid), [ball; 2], now);
        self.file(&forecast);
    }

    #[inline(always)]
    fn file(&mut self, forecast: &Forecast) {
        self.wasted = (self.wasted + forecast.neighbours as usize).saturating_sub(EXPECTED_NEIGHBOURS);
        self.calendar.file(forecast.event);
    }

    #[cold]
    fn refit(&mut self, now: Time) {
        let may_sleep = !self.forecaster.space.is_periodic() && 2 * self.balls.moving() < self.balls.len();
        let cell_size = self.grid.cell_size();
        self.fit_grid(if may_sleep { Bed::of_sleepers(&self.balls) } else { Bed::default() }, now);
        let is_alike = self.grid.cell_size() == cell_size;
        self.patience = if is_alike { (2 * self.patience).min(16 * REFIT_COST) } else { REFIT_COST };
        self.forecast_all(now);
    }

    #[cold]
    fn fit_grid(&mut self, bed: Bed, now: Time) {
        self.calendar = Calendar::new();
        self.grid.clear();
        self.grid = Grid::new(&self.balls, &bed, now, self.forecaster.space, self.forecaster.scale);
        (self.forecaster.bed, self.outdated) = (bed, Some(now));
    }

    #[cold]
    fn forecast_all(&mut self, now: Time) {
        self.calendar = Calendar::new();
        for ball in 0..self.balls.len() {
            if self.forecaster.bed.is_empty() || !self.balls.is_asleep(ball) {
                self.forecast(ball, now);
            }
        }
        (self.wasted, self.outdated) = (0, None);
    }

    /// Loads what the coming events will read, in three stages that each need the one before: their balls,
    /// the rolls of those, and the neighbours in the rolls.
    #[inline(always)]
    fn prefetch(&self) {
        let Self { balls, grid, calendar, .. } = self;
        if let Some(event) = calendar.upcoming(9) {
            for ball in event.pair() {
                prefetch(&balls.motions()[ball]);
                grid.prefetch_cell(ball);
            }
        }
        for (skipped, has_rolls) in [(6, false), (3, true)] {
            let Some(event) = calendar.upcoming(skipped).filter(|e| balls.version(e.ball()) == e.version)
            else {
                continue;
            };
            let [ball, other] = event.pair();
            let crossing = (event.cause() == Cause::LeavesCell).then(|| balls.path(ball).at(event.time).0);
            for &ball in &[ball, other][..1 + usize::from(other != ball)] {
                let roll = grid.prefetch_rolls(ball, crossing);
                if has_rolls {
                    let motions = balls.motions().as_ptr();
                    roll.entries[..BATCH]
                        .iter()
                        .for_each(|&other| prefetch(motions.wrapping_add(other as usize)));
                } else if crossing.is_none() {
                    balls.prefetch_material(ball);
                }
            }
        }
    }

    /// The next event by a search of every ball, pair, near image and surface, with no grid and no calendar.
    #[cfg(test)]
    pub fn next_by_full_search(&self, now: Time) -> Option<Event> {
        let Forecaster { surfaces, scale, space, .. } = &self.forecaster;
        let mut events = Vec::new();
        for ball in 0..self.balls.len() {
            let (path, radius) = (self.balls.path(ball), self.balls.radius(ball));
            events
                .extend((!self.balls.is_stepped(ball)).then(|| Event::new(path.end, ball, Cause::PathEnds)));
            let images = |reach: i32| if space.is_periodic() { -reach..=reach } else { 0..=0 };
            for index in
                (0..surfaces.len()).filter(|&index| !self.balls.are_partners(ball, Other::Surface(index)))
            {
                let (position, cause) = (path.at(now).0, Cause::Meets(Other::Surface(index)));
                let nearest = (space.periods_in(position - space.low) * space.frequency).round();
                for (x, y) in images(2).flat_map(|x| images(2).map(move |y| (x, y))) {
                    let periods = (nearest + DVec2::new(x.into(), y.into())) * space.period;
                    let time = surface_time::surface_time(&path, periods, radius, &surfaces[index], *scale);
                    events.extend((time >= now).then(|| Event::new(time, ball, cause)));
                }
            }
            for other in (0..ball).filter(|&other| !self.balls.are_partners(ball, Other::Ball(other))) {
                let (others, reach) = (self.balls.path(other), radius + self.balls.radius(other));
                let nearest = (space.periods_in(others.at(now).0 - path.at(now).0) * space.frequency).round();
                for (x, y) in images(6).flat_map(|x| images(6).map(move |y| (x, y))) {
                    let periods = (nearest + DVec2::new(x.into(), y.into())) * space.period;
                    let time = contact_time::pair_time(&path, &others, periods, reach, *scale);
                    events.push(Event::new(time, ball, Cause::Meets(Other::Ball(other))));
                }
            }
        }
        events.into_iter().min()
    }
}
