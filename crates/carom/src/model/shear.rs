//! Lees and Edwards's boundaries: the periodic copy of the box above it slides along x, and the one below the other way.
//!
//! A copy's *row* is 1 above the box and −1 below it. A ball that leaves by the ceiling or the floor is put back in the box
//! at once, with the velocity of its copy there. Only a member of the crowd waits for the end of its step.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{Path, Space, Time};

/// The part of [`Shear`] that a snapshot stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShearLaw {
    /// The gradient of the flow's x velocity along y, per second.
    pub rate: f64,
    /// How far the copy above had slid at the time `since`, less whole widths of the box.
    pub slide: f64,
    pub since: Time,
    /// The kinetic energy that balls have gained by being put back in the box.
    pub work: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Shear {
    pub law: ShearLaw,
    space: Space,
}

impl Shear {
    pub fn new(law: ShearLaw, space: Space) -> Self {
        Self { law, space }
    }

    /// The velocity along x of the copy above.
    #[inline]
    pub fn speed(&self) -> f64 {
        self.law.rate * self.space.period.y
    }

    /// The y of the floor and of the ceiling.
    #[inline]
    pub fn edges(&self) -> [f64; 2] {
        [self.space.low.y, self.space.low.y + self.space.period.y]
    }

    /// The vector from the box to its copy above.
    #[inline]
    pub fn shift_at(&self, time: Time) -> DVec2 {
        DVec2::new(self.law.slide + self.speed() * time.since(self.law.since), self.space.period.y)
    }

    pub fn space_at(&self, time: Time) -> Space {
        self.space.with_slide(self.shift_at(time).x)
    }

    /// The velocity along x of the linear flow at the height `y`. It is zero halfway up.
    #[inline]
    pub fn flow_at(&self, y: f64) -> f64 {
        self.law.rate * (y - (self.space.low.y + 0.5 * self.space.period.y))
    }

    /// The path of a ball's copy in `row`.
    #[inline]
    pub fn copy_of(&self, path: &Path, row: f64) -> Path {
        let (position, speed) = (path.position + self.shift_at(path.start) * row, self.speed() * row);
        Path { position, velocity: path.velocity + DVec2::X * speed, ..*path }
    }

    /// A path whose velocity is at each moment that of the straight `path` less the flow's.
    #[inline]
    pub fn relative_to_flow(&self, path: &Path) -> Path {
        let velocity = path.velocity - DVec2::X * self.flow_at(path.position.y);
        Path { velocity, acceleration: DVec2::X * (-self.law.rate * path.velocity.y), ..*path }
    }

    /// When a straight `path` reaches the ceiling or the floor.
    #[inline]
    pub fn leaving_time(&self, path: &Path) -> Time {
        let (speed, edge) = (path.velocity.y, self.edges()[usize::from(path.velocity.y > 0.0)]);
        if speed == 0.0 { Time::NEVER } else { path.start.after(((edge - path.position.y) / speed).max(0.0)) }
    }

    /// The row of a ball at the height `y`. Within `rounding` of an edge, it is the row that its `speed` along y leads to.
    pub fn row_of(&self, y: f64, speed: f64, rounding: f64) -> f64 {
        let [floor, ceiling] = self.edges();
        if y > ceiling + if speed > 0.0 { -rounding } else { rounding } {
            1.0
        } else if y < floor + if speed < 0.0 { rounding } else { -rounding } {
            -1.0
        } else {
            0.0
        }
    }

    /// When the copy has slid by a further width. The slide is then counted anew, so that it keeps its precision.
    pub fn next_lap(&self) -> Time {
        self.law.since.after(self.space.period.x / self.speed().abs())
    }

    /// Counts the slide from `now` on, at this `rate`. Returns the whole widths that are no longer counted.
    pub fn restart(&mut self, rate: f64, now: Time) -> f64 {
        let (slide, widths) = self.space_at(now).least_slide();
        self.law = ShearLaw { rate, slide, since: now, ..self.law };
        widths
    }
}
