//! Runs one world on many threads, with results that are bit for bit the same as on one thread.
//!
//! The world is cut into *tiles*. Each has a core, and a *halo* of its neighbours' balls around that. For a *window*
//! of time each tile runs as a world of its own. A contact time depends on two paths alone, so a core is exact until
//! the error from the halo's outer edge has crossed the halo.
//!
//! Each window is then checked. Two tiles must have found the same paths, bit for bit, in a band along their *seam*
//! that no impact can span. If all seams agree, the cores together obey the laws everywhere, and only one history does
//! that. Otherwise the window is thrown away, and run again with a wider halo or on one thread.

mod pacing;
mod plan;
mod seams;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;
mod window;

use self::pacing::Pacing;
use self::plan::Verdict;
use super::goal::{Goal, Stop};
use super::state::State;
use crate::threads::Threads;

/// The fewest balls for which tiles are used. In a smaller world the halos cost most of the time that threads save.
const FEWEST_BALLS: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct Tiles {
    pacing: Pacing,
    /// The events to follow on one thread before the next window is planned.
    wait: u64,
}

impl Tiles {
    pub fn may_pay(state: &State, goal: Goal, threads: &Threads) -> bool {
        !cfg!(target_family = "wasm")
            && !goal.impact
            && state.balls().count() >= FEWEST_BALLS
            && threads.count() > 1
    }

    /// Runs windows for as long as they save time, and returns the work that they took. If it returns no [`Stop`], the
    /// caller must run [`Tiles::events_to_wait`] events on one thread before it calls this again.
    pub fn advance(
        &mut self,
        state: &mut State,
        goal: Goal,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> (Option<Stop>, u64) {
        let (balls, mut spent) = (state.balls().count(), 0);
        while self.wait == 0 && goal.time > state.now.seconds() && state.agenda.next_time() > state.now {
            let left = Goal { events: goal.events.saturating_sub(spent), ..goal };
            let plan = self.pacing.plan(state, left, threads);
            let Some((window, pool)) = plan.and_then(|window| Some((window, threads.pool()?))) else {
                self.wait = pacing::wait_after_no_plan(balls);
                break;
            };
            let verdict = window::run(state, &window, goal.rest, pool, keep_going);
            self.wait = self.pacing.learn(&window, &verdict, balls);
            if verdict == Verdict::Interrupted {
                return (Some(Stop::Interrupted), spent);
            } else if let Verdict::Taken { .. } = verdict {
                spent += window.events;
                if window.end.seconds() >= goal.time && state.agenda.next_time() > state.now {
                    return (Some(Stop::Time), spent);
                } else if 2 * window.events > left.events {
                    // The work that is left would not be enough for another window.
                    return (Some(Stop::Events), spent);
                }
            }
        }
        (None, spent)
    }

    /// The events to run on one thread before the next window. It is at least 1, so that a task which is due now runs.
    pub fn events_to_wait(&self) -> u64 {
        self.wait.max(1)
    }

    pub fn count_waiting(&mut self, events: u64) {
        self.wait = self.wait.saturating_sub(events);
    }
}
