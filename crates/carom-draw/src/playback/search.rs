//! Finds the next or the previous impact on a copy of the run, so that the search changes nothing.

use carom::Error;

use super::history::History;
use super::state::{Limits, Outcome, RunState};

/// How far ahead the next impact is looked for, in seconds on the screen.
const HORIZON: f64 = 600.0;

/// Identifies an impact: the run's count of hits just after it, and its time.
pub type Found = (u64, f64);

#[derive(Clone, Debug)]
pub struct Search {
    copy: RunState,
    /// When the interval that is being searched ends.
    end: f64,
    pub backwards: Option<Backwards>,
}

/// A run cannot go backwards, so the intervals between checkpoints are replayed, from the latest to the first.
/// More than one may be needed, since a crowd's impacts are counted but cannot be stopped at.
#[derive(Clone, Copy, Debug)]
pub struct Backwards {
    /// The hits and the time at which the interval starts.
    start: Found,
    most_hits: u64,
    latest: Option<Found>,
}

pub enum Verdict {
    Working,
    Found(Found),
    Nothing,
}

impl Search {
    pub fn forwards(now: &RunState) -> Self {
        Self { copy: now.clone(), end: now.world.time() + HORIZON * now.world.scene().pace, backwards: None }
    }

    /// Starts a search for the last impact after which the count of hits is at most `most_hits`. It ends at `time`.
    pub fn backwards((most_hits, time): Found, history: &History) -> Self {
        let copy = history.latest_checkpoint(|state| state.hits() < most_hits).clone();
        let backwards = Backwards { start: (copy.hits(), copy.world.time()), most_hits, latest: None };
        Self { copy, end: time.next_up(), backwards: Some(backwards) }
    }

    pub fn step(&mut self, history: &History) -> Result<Verdict, Error> {
        let limits = Limits { time: self.end, stops_at_impact: true, stops_at_rest: true };
        let outcome = self.copy.step(&history.actions, limits)?;
        let here = (self.copy.hits(), self.copy.world.time());
        let is_over = matches!(outcome, Outcome::Time | Outcome::Rest);
        let Some(backwards) = &mut self.backwards else {
            return Ok(match outcome {
                Outcome::Impact => Verdict::Found(here),
                _ if is_over => Verdict::Nothing,
                _ => Verdict::Working,
            });
        };
        if outcome == Outcome::Impact && here.0 <= backwards.most_hits {
            backwards.latest = Some(here);
        }
        Ok(match backwards.latest {
            _ if !is_over && here.0 < backwards.most_hits => Verdict::Working,
            Some(latest) => Verdict::Found(latest),
            None if backwards.start.0 == history.start().hits() => Verdict::Nothing,
            None => {
                *self = Self::backwards(backwards.start, history);
                Verdict::Working
            }
        })
    }
}
