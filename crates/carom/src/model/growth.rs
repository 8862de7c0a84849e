//! Growth: every radius is its first value times one common factor, which changes at a steady rate.
//!
//! A ball keeps its mass and its moment of inertia, so growing changes neither its spin nor its energy.

use serde::{Deserialize, Serialize};

use crate::geometry::Time;

/// The most by which the factor changes in one *stage*. The grid is built for the largest radii of a stage.
const STAGE: f64 = 0.01;
/// Shrinking stops at this factor.
const SMALLEST_FACTOR: f64 = 0.01;

/// The part of [`Growth`] that a snapshot stores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrowthLaw {
    /// The rise of the factor in a second.
    pub rate: f64,
    /// When the rate was set, and the factor then.
    pub since: Time,
    pub factor: f64,
    pub squeeze: Squeeze,
}

/// The impacts since the last check whether the balls have jammed, and the factor and the work at that check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squeeze {
    pub impacts: u64,
    pub factor: f64,
    pub work: f64,
}

#[derive(Clone, Debug)]
pub struct Growth {
    pub law: GrowthLaw,
    /// Each ball's radius at a factor of 1, by handle.
    pub first_radii: Vec<f64>,
    /// The factor at the engine's clock.
    pub present: f64,
    /// The largest factor of the present stage, and when that stage ends.
    pub widest: f64,
    pub stage_end: Time,
}

impl GrowthLaw {
    pub fn new(rate: f64, since: Time, factor: f64, work: f64) -> Self {
        Self { rate, since, factor, squeeze: Squeeze { impacts: 0, factor, work } }
    }

    #[inline]
    pub fn factor_at(&self, time: Time) -> f64 {
        self.factor + self.rate * time.since(self.since)
    }

    /// When the factor reaches `largest`, or shrinking reaches its limit.
    pub fn end(&self, largest: f64) -> Time {
        let last = if self.rate > 0.0 { largest } else { SMALLEST_FACTOR };
        if self.rate == 0.0 {
            Time::NEVER
        } else {
            self.since.after(((last - self.factor) / self.rate).max(0.0))
        }
    }
}

impl Growth {
    /// Begins a stage that lasts from `now` until `latest` at most.
    pub fn begin_stage(&mut self, now: Time, latest: Time) {
        self.present = self.law.factor_at(now);
        self.stage_end = now.after(STAGE * self.present / self.law.rate.abs()).min(latest).max(now);
        self.widest = if self.law.rate > 0.0 { (1.0 + STAGE) * self.present } else { self.present };
    }
}
