//! What the engine has done on its own that a user should know of. The world turns each notice into a warning.

use std::mem::discriminant;

use crate::geometry::time::Time;
use crate::model::body::Side;

/// A caller may never ask for its warnings, so only this many are kept of each kind that can recur without end.
const MOST_OF_A_KIND: usize = 8;

#[derive(Clone, Debug)]
pub enum Notice {
    /// The balls with these indices had no room to rebound.
    Jam(Vec<usize>),
    /// The burst with this index in the scene could not move its balls apart.
    FailedBurst(usize),
    SideStopped(Side, StopCause),
    /// Intervals and steps have lost this many joules, or added them if it is negative.
    EnergyError(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum StopCause {
    NoRoom,
    /// The balls have room, but friction or their joints keep them from taking it.
    Wedged,
    OppositeSide,
}

/// The notices that the caller has not taken yet, each with its time in seconds.
#[derive(Clone, Debug, Default)]
pub struct Notices(Vec<(f64, Notice)>);

impl Notices {
    pub fn add(&mut self, now: Time, notice: Notice) {
        let alike = self.0.iter().filter(|(_, other)| discriminant(other) == discriminant(&notice));
        if matches!(notice, Notice::FailedBurst(_)) || alike.count() < MOST_OF_A_KIND {
            self.0.push((now.seconds(), notice));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Vec<(f64, Notice)> {
        std::mem::take(&mut self.0)
    }
}
