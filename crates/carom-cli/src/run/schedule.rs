//! The times at which a run takes a sample, or saves itself.

use crate::failure::{Failure, bad_input};

/// The most intervals from time 0 to the end of a run.
const MOST_INTERVALS: f64 = 1e9;

/// The times that are multiples of an interval. They count from time 0, so a resumed run gets the same times.
pub struct Schedule {
    interval: Option<f64>,
    /// The index of the next multiple, whose time is `due`.
    number: u64,
    pub due: f64,
}

impl Schedule {
    /// Creates the schedule from `start` to `end`. Errors name `option`. Without an `interval`, nothing is ever due.
    pub fn new(option: &str, interval: Option<f64>, start: f64, end: f64) -> Result<Self, Failure> {
        let Some(interval) = interval else {
            return Ok(Self { interval: None, number: 0, due: f64::INFINITY });
        };
        let refuse = |cause: &str| Err(bad_input!("{option} {interval:?}: {cause}"));
        if !(interval > 0.0 && interval.is_finite()) {
            return refuse("the interval must be a positive number of seconds");
        } else if end / interval > MOST_INTERVALS {
            return refuse(&format!("that is over {MOST_INTERVALS:e} intervals; choose a longer one"));
        }
        let below = (start / interval) as u64;
        let number = if multiple(interval, below) < start { below + 1 } else { below };
        Ok(Self { interval: Some(interval), number, due: multiple(interval, number) })
    }

    pub fn advance(&mut self) {
        self.number += 1;
        self.due = self.interval.map_or(f64::INFINITY, |interval| multiple(interval, self.number));
    }
}

/// A multiple of `interval`, rounded to 15 digits so that 3 × 0.1 is 0.3 and not slightly more.
fn multiple(interval: f64, number: u64) -> f64 {
    format!("{:.14e}", interval * number as f64).parse().expect("a printed number reads back")
}
