use glam::{DVec2, DVec3};

use crate::geometry::time::Time;

/// A segment of motion with constant acceleration. A path is evaluated and never advanced, so results cannot depend on
/// when a caller reads them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub start: Time,
    /// The time at which the ball's contacts must be solved again, if nothing hits it first.
    pub end: Time,
    pub position: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
}

impl Path {
    pub fn endless(start: Time, position: DVec2, velocity: DVec2, acceleration: DVec2) -> Self {
        Self { start, end: Time::NEVER, position, velocity, acceleration }
    }

    pub fn still(start: Time, position: DVec2) -> Self {
        Self::endless(start, position, DVec2::ZERO, DVec2::ZERO)
    }

    /// Position and velocity at `time`.
    pub fn at(&self, time: Time) -> (DVec2, DVec2) {
        advance(self.position, self.velocity, self.acceleration, time.since(self.start))
    }

    /// Returns ∫ v⊗v dt from the path's start to `time`, as the components xx, xy and yy.
    #[inline(always)]
    pub fn velocity_moments(&self, time: Time) -> DVec3 {
        let (t, square) = (time.since(self.start), |v: DVec2| DVec3::new(v.x * v.x, v.x * v.y, v.y * v.y));
        if self.acceleration == DVec2::ZERO {
            return square(self.velocity) * t;
        }
        (square(self.velocity + self.acceleration * (0.5 * t)) + square(self.acceleration * t) * (1.0 / 12.0))
            * t
    }

    /// The corners of a rectangle that contains the path up to the time `end`.
    #[inline(always)]
    pub fn bounds(&self, end: Time) -> [DVec2; 2] {
        let (from, to, span) = (self.position, self.at(end).0, end.since(self.start));
        let (middle, half) =
            (0.5 * (from + to), 0.5 * (to - from).abs() + self.acceleration.abs() * (0.125 * span * span));
        [middle - half, middle + half]
    }

    /// Whether the path's [bounds](Path::bounds) lie inside a rectangle.
    #[inline(always)]
    pub fn stays_inside(&self, region: [DVec2; 2], end: Time) -> bool {
        let [low, high] = self.bounds(end);
        (low.cmpgt(region[0]) & high.cmplt(region[1])).all()
    }

    pub fn is_still(&self) -> bool {
        self.velocity == DVec2::ZERO && self.acceleration == DVec2::ZERO && self.end == Time::NEVER
    }
}

/// Position and velocity after `t` seconds of constant acceleration.
pub fn advance(position: DVec2, velocity: DVec2, acceleration: DVec2, t: f64) -> (DVec2, DVec2) {
    (position + (velocity + acceleration * (0.5 * t)) * t, velocity + acceleration * t)
}
