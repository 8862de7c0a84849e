use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

/// A point in time, stored as two floats whose exact sum is the time in seconds.
///
/// One f64 resolves only 1e-11 s by t = 1e5 s, and in that time a falling ball sinks past the overlap limit. With two,
/// a flight's duration keeps its full precision however late it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Time(f64, f64);

impl Time {
    pub const ZERO: Self = Self(0.0, 0.0);
    pub const NEVER: Self = Self(f64::INFINITY, 0.0);

    pub fn from_seconds(seconds: f64) -> Self {
        Self(seconds, 0.0)
    }

    pub fn from_parts([seconds, rest]: [f64; 2]) -> Self {
        Self(seconds, rest)
    }

    /// The time, rounded to one float.
    pub fn seconds(self) -> f64 {
        self.0
    }

    pub fn parts(self) -> [f64; 2] {
        [self.0, self.1]
    }

    /// Adds `duration` seconds by Knuth's error-free sum. The result is renormalised, so times compare field by field.
    pub fn after(self, duration: f64) -> Self {
        let sum = self.0 + duration;
        if sum == f64::INFINITY {
            return Self::NEVER;
        }
        let added = sum - self.0;
        let remainder = (self.0 - (sum - added)) + (duration - added) + self.1;
        let seconds = sum + remainder;
        Self(seconds, remainder - (seconds - sum))
    }

    pub fn since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) + (self.1 - earlier.1)
    }

    /// `first` if `condition` holds and else `second`, without a branch.
    #[inline(always)]
    pub fn either(condition: bool, first: Self, second: Self) -> Self {
        let pick = |first: f64, second: f64| {
            f64::from_bits(select_unpredictable(condition, first.to_bits(), second.to_bits()))
        };
        Self(pick(first.0, second.0), pick(first.1, second.1))
    }

    /// `self > other`, without a branch.
    #[inline(always)]
    pub fn is_after(self, other: Self) -> bool {
        (self.0 > other.0) | (self.0 == other.0) & (self.1 > other.1)
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_flight_keeps_its_length_late_in_a_run() {
        let late = Time::from_seconds(1e9);
        assert!(late.after(1e-12) > late);
        assert_eq!(late.after(1e-12).since(late), 1e-12);
    }
}
