//! When the next thing happens: paths, contact times, the grid and the calendar.

mod balls;
mod calendar;
mod contact_time;
mod event;
mod grid;
mod layout;
mod path;

use glam::DVec2;

pub use balls::{Balls, Hold, Material};
pub use contact_time::descent_time;
pub use event::{Cause, Event};
pub use path::{Path, advance};

use self::calendar::Calendar;
use self::contact_time::{pair_time, wall_time};
use self::grid::Grid;
use crate::body::{Body, Wall};
use crate::time::Time;
use crate::tolerance::Scale;

/// Forecasts that examine more neighbours than this count towards a new grid.
const EXPECTED_NEIGHBOURS: usize = 32;
/// What a new grid costs, in neighbours examined for each ball.
const REFIT_COST: usize = 128;

/// The balls on their paths, with a forecast for each.
///
/// After a ball's path changes, it needs a new [`Flight::forecast`] before the next event is taken.
#[derive(Clone, Debug)]
pub struct Flight {
    balls: Balls,
    walls: Vec<Wall>,
    scale: Scale,
    grid: Grid,
    calendar: Calendar,
    neighbours: Vec<u32>,
    bodies: Vec<Body>,
    /// Neighbours examined beyond the expected number, since the grid was fitted.
    wasted: usize,
}

/// What the calendar had next.
pub enum Due {
    /// Nothing, up to the time asked for.
    Nothing,
    /// Only a forecast to renew, at this time.
    Bookkeeping(Time),
    Event(Event),
}

impl Flight {
    pub fn new(balls: Balls, walls: Vec<Wall>, scale: Scale, now: Time) -> Self {
        let (grid, calendar) = (fit_grid(&balls, scale, now), Calendar::new(balls.len()));
        let mut flight = Self {
            balls,
            walls,
            scale,
            grid,
            calendar,
            neighbours: Vec::new(),
            bodies: Vec::new(),
            wasted: 0,
        };
        flight.forecast_all(now);
        flight
    }

    pub fn balls(&self) -> &Balls {
        &self.balls
    }

    /// Puts a ball in free flight from where it is.
    pub fn launch(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        self.balls.launch(ball, now, position, velocity);
    }

    /// Gives a ball a path that its contacts or the hand decide. It may start somewhere new.
    pub fn restrain(&mut self, ball: usize, path: &Path, hold: Hold) {
        self.balls.restrain(ball, path, hold);
        self.grid.relocate(ball, self.balls.radius(ball), path.position);
    }

    /// Ends a ball's path at `now` in the given state, so that its contacts are looked at then.
    pub fn halt(&mut self, ball: usize, now: Time, position: DVec2, velocity: DVec2) {
        let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
        self.restrain(ball, &path, Hold::Halt);
        self.calendar.set(Event::new(now, ball, Cause::PathEnds));
    }

    /// Fills `found` with the bodies that touch or overlap `ball` at `now`, in a fixed order.
    pub fn touching(&mut self, ball: usize, now: Time, found: &mut Vec<Body>) {
        let (position, radius) = (self.balls.path(ball).at(now).0, self.balls.radius(ball));
        self.grid.neighbours(ball, radius, &mut self.neighbours);
        found.clear();
        for other in self.neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball) {
            let centre = self.balls.path(other).at(now).0;
            let reach = radius + self.balls.radius(other) + self.scale.limits_between(position, centre).touch;
            if position.distance_squared(centre) <= reach * reach {
                found.push(Body::Ball(other));
            }
        }
        for wall in &self.walls {
            if wall.gap(position, radius) <= self.scale.limits(wall.magnitude(radius)).touch {
                found.push(Body::Side(wall.side));
            }
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
    }

    /// Whether `ball` touches anything but `known`.
    pub fn touches_another(&mut self, ball: usize, known: Body, now: Time) -> bool {
        let mut found = std::mem::take(&mut self.bodies);
        self.touching(ball, now, &mut found);
        self.bodies = found;
        self.bodies.iter().any(|&body| body != known)
    }

    /// Takes the calendar's next entry, if it is due by `until`.
    pub fn next(&mut self, until: Time) -> Due {
        let Some(event) = self.calendar.first().filter(|event| event.time <= until) else {
            return Due::Nothing;
        };
        let (ball, now) = (event.ball(), event.time);
        match event.cause() {
            _ if self.wasted / REFIT_COST > self.balls.len() => {
                self.grid = fit_grid(&self.balls, self.scale, now);
                self.forecast_all(now);
            }
            Cause::LeavesCell => {
                self.grid.relocate(ball, self.balls.radius(ball), self.balls.path(ball).at(now).0);
                self.forecast(ball, now);
            }
            Cause::Meets(Body::Ball(other)) if self.balls.version(other) != event.other_version => {
                self.forecast(ball, now);
            }
            _ => return Due::Event(event.canonical()),
        }
        Due::Bookkeeping(now)
    }

    /// Finds the next thing that happens to `ball`, and files it.
    pub fn forecast(&mut self, ball: usize, now: Time) {
        let (path, radius) = (self.balls.path(ball), self.balls.radius(ball));
        let bounds = self.grid.bounds(ball);
        let mut next = Event::new(path.end, ball, Cause::PathEnds);
        next = next.min(Event::new(exit_time(&path, bounds, now), ball, Cause::LeavesCell));
        for wall in &self.walls {
            let nearest = if wall.normal.element_sum() < 0.0 { bounds[0] } else { bounds[1] };
            let nearest = DVec2::select(wall.normal.cmpeq(DVec2::ZERO), DVec2::ZERO, nearest);
            if wall.gap(nearest, radius) < radius {
                let time = wall_time(&path, radius, wall, self.scale);
                next = next.min(Event::new(time, ball, Cause::Meets(Body::Side(wall.side))));
            }
        }
        self.grid.neighbours(ball, radius, &mut self.neighbours);
        self.wasted = (self.wasted + self.neighbours.len()).saturating_sub(EXPECTED_NEIGHBOURS);
        for other in self.neighbours.iter().map(|&other| other as usize).filter(|&other| other != ball) {
            let time = self.pair_time(ball, &path, other);
            if time <= next.time {
                let mut event = Event::new(time, ball, Cause::Meets(Body::Ball(other)));
                event.other_version = self.balls.version(other);
                next = next.min(event);
            }
        }
        self.calendar.set(next);
    }

    fn pair_time(&self, ball: usize, path: &Path, other: usize) -> Time {
        if self.balls.are_partners(ball, other) || self.balls.are_partners(other, ball) {
            return Time::NEVER;
        }
        let reach = self.balls.radius(ball) + self.balls.radius(other);
        pair_time(path, &self.balls.path(other), reach, self.scale)
    }

    fn forecast_all(&mut self, now: Time) {
        for ball in 0..self.balls.len() {
            self.forecast(ball, now);
        }
        self.wasted = 0;
    }

    /// The next event by a search of every ball, pair and wall, with no grid and no calendar.
    #[cfg(test)]
    pub fn next_by_full_search(&self) -> Option<Event> {
        let mut events = Vec::new();
        for ball in 0..self.balls.len() {
            let path = self.balls.path(ball);
            events.push(Event::new(path.end, ball, Cause::PathEnds));
            for wall in &self.walls {
                let time = wall_time(&path, self.balls.radius(ball), wall, self.scale);
                events.push(Event::new(time, ball, Cause::Meets(Body::Side(wall.side))));
            }
            for other in 0..ball {
                events.push(Event::new(
                    self.pair_time(ball, &path, other),
                    ball,
                    Cause::Meets(Body::Ball(other)),
                ));
            }
        }
        events.into_iter().min()
    }
}

fn fit_grid(balls: &Balls, scale: Scale, now: Time) -> Grid {
    let positions: Vec<DVec2> = (0..balls.len()).map(|ball| balls.path(ball).at(now).0).collect();
    let radii: Vec<f64> = (0..balls.len()).map(|ball| balls.radius(ball)).collect();
    Grid::new(&positions, &radii, scale)
}

/// When `path` next leaves the rectangle between two corners.
fn exit_time(path: &Path, [low, high]: [DVec2; 2], now: Time) -> Time {
    let (position, velocity) = path.at(now);
    let mut wait = f64::INFINITY;
    for axis in 0..2 {
        let (v, a) = (velocity[axis], path.acceleration[axis]);
        for (room, rate, acceleration) in
            [(position[axis] - low[axis], v, a), (high[axis] - position[axis], -v, -a)]
        {
            if room.is_finite() {
                wait = wait.min(descent_time(room.max(0.0), rate, acceleration));
            }
        }
    }
    // A wait too short to change where the path is evaluated would repeat for ever.
    now.after(wait.max(4.0 * f64::EPSILON * now.since(path.start)))
}
