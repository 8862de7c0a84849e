//! When the balls of a source are due.

use serde::{Deserialize, Serialize};

use super::flows::Source;

/// The running state of one source. Ball k is due at `since` + (k − `phase`) / rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tap {
    /// The number of balls that it has given.
    pub given: u64,
    since: f64,
    phase: f64,
    /// When it next tries to give a ball, if it ever does.
    pub next: Option<f64>,
    /// Since when its next ball has found no room.
    pub waiting_since: Option<f64>,
}

impl Tap {
    pub fn new(source: &Source) -> Self {
        let tap = Self { given: 0, since: source.start, phase: 0.0, next: None, waiting_since: None };
        Self { next: tap.due(source, 0.0), ..tap }
    }

    /// When the next ball is due, but not before `now`.
    pub fn due(&self, source: &Source, now: f64) -> Option<f64> {
        let is_open = source.rate > 0.0 && source.count.is_none_or(|count| self.given < count);
        is_open.then(|| (self.since + (self.given as f64 - self.phase) / source.rate).max(now))
    }

    /// Goes on at the source's new rate. The next ball is as far on its way as it was at `old_rate`, and no others are owed.
    pub fn change_rate(&mut self, old_rate: f64, source: &Source, now: f64) {
        if now > self.since {
            (self.phase, self.since) =
                ((self.phase + (now - self.since) * old_rate).min(self.given as f64), now);
        }
        (self.next, self.waiting_since) = (self.due(source, now), None);
    }
}
