//! Predicts the events of the sides that act: those that move, slide or have a temperature.
//!
//! A side checks only the balls in a strip along it, its *zone*, and only those balls check the side. So a new path for
//! a side costs work for a few rows of balls, and not for all of them.

use glam::DVec2;

use super::contact_time::side_time;
use super::{Cause, Event, Flight};
use crate::geometry::{Path, Time, descent_time};

use crate::model::{ActingSide, Balls, BodyId, Side, Size, Surfaces};

impl Flight {
    /// Adds a side's earliest meetings with balls to the calendar, and then a *review*: an event at which the side is
    /// predicted again. `is_review` marks such a call, for which the meetings up to `now` are in the calendar already.
    #[inline(never)]
    pub(super) fn predict_side(&mut self, handle: usize, now: Time, is_review: bool) {
        let side = *self.side_mut(handle);
        let (path, normal) = (self.balls.path(side.handle), side.side.normal());
        let (position, velocity) = path.at(now);
        let edge = self.grid.layout.zone(side.side, position);
        self.predictor.set_zone(side.side, edge);
        let room = normal.element_sum() * (position.element_sum() - edge);
        let [speed, pull] = [velocity, path.acceleration].map(|vector| normal.dot(vector));
        let wait = if room.is_finite() { descent_time(room, speed, pull) } else { room };

        let Self { balls, predictor, grid, neighbours, calendar, .. } = self;
        let (mut review, mut first) = (now.after(wait).min(path.end), Vec::new());
        let mut meet = |ball: usize, review: &mut Time| {
            // If the side is still and the ball's path is newer, the ball's own prediction covers this meeting.
            if !path.is_still() || balls.motions()[ball].start <= path.start {
                let time = predictor.time_to_side(balls, ball, &side, now);
                if time <= *review && time != Time::NEVER && (time > now || !is_review) {
                    if time < *review {
                        first.clear();
                    }
                    first.push(ball);
                    *review = time;
                }
            }
        };
        grid.along(side.side, position, 0.0, neighbours);
        neighbours.iter().for_each(|&ball| meet(ball as usize, &mut review));
        predictor.sleepers.tree.search(|bounds, item| {
            let gap = gap_to(side.side, position, bounds);
            // Only half the gap is counted, which leaves room for rounding.
            let soonest = if gap > 0.0 { descent_time(0.5 * gap, speed, pull) } else { 0.0 };
            let is_reached = soonest < f64::INFINITY && soonest <= review.since(now);
            if is_reached && let Some(item) = item {
                meet(predictor.sleepers.balls[item], &mut review);
            }
            is_reached
        });

        first.sort_unstable();
        first.dedup();
        let meetings =
            first.into_iter().map(|ball| Event::new(review, ball, Cause::Meets(BodyId::Ball(side.handle))));
        let mut own = Event::new(path.end, side.handle, Cause::PathEnds);
        own.bring_forward(Event::new(review, side.handle, Cause::LeavesCell));
        if balls.count() == 0
            && let Some((other, others)) = opposite(balls, &predictor.surfaces, side.side)
        {
            // With no ball between them, two sides can meet.
            let time = side_time(&others, &path, normal, Size::steady(0.0), predictor.scale).max(now);
            own.bring_forward(Event::new(time, side.handle, Cause::Meets(other)));
        }
        meetings.chain([own]).for_each(|event| calendar.file(event.for_present_paths(balls)));
    }

    /// Returns the balls whose gap to a side at `position` is at most `margin`, sorted by handle.
    pub fn balls_along(&mut self, side: Side, position: DVec2, margin: f64, now: Time) -> Vec<usize> {
        let Self { balls, predictor, grid, neighbours, .. } = self;
        grid.along(side, position, margin, neighbours);
        predictor.sleepers.tree.search(|bounds, item| {
            neighbours.extend(item.map(|item| predictor.sleepers.balls[item] as u32));
            gap_to(side, position, bounds) <= 2.0 * margin
        });
        let is_near = |&ball: &usize| {
            let (centre, radius) = (balls.path(ball).at(now).0, balls.radius(ball));
            let touch = predictor.scale.limits(radius + position.abs().element_sum()).touch;
            -side.normal().dot(centre - position) - radius <= margin.max(touch)
        };
        let mut found: Vec<usize> = neighbours.iter().map(|&ball| ball as usize).filter(is_near).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Returns the state of the side with this handle. Only a change to `is_in_step` needs a new prediction.
    pub fn side_mut(&mut self, handle: usize) -> &mut ActingSide {
        self.balls.sides.all.iter_mut().find(|side| side.handle == handle).expect("the handle is a side's")
    }
}

/// The distance from a side at `position` to a rectangle.
fn gap_to(side: Side, position: DVec2, corners: [DVec2; 2]) -> f64 {
    side.normal().dot(position - corners[side as usize % 2])
}

/// Returns the event id and the path of the side opposite `side`, if the box has one.
pub fn opposite(balls: &Balls, surfaces: &Surfaces, side: Side) -> Option<(BodyId, Path)> {
    if let Some(acting) = balls.sides.get(side.opposite()) {
        return Some((BodyId::Ball(acting.handle), balls.path(acting.handle)));
    }
    let &(index, wall) = surfaces.walls().iter().find(|(_, wall)| wall.normal == -side.normal())?;
    Some((BodyId::Surface(index), Path::still(Time::ZERO, wall.normal * wall.offset)))
}
