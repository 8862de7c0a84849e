//! One world on many threads, with the same bits as on one.
//!
//! The world is cut into *tiles*. Each has a core, and a *halo* of its neighbours' balls around that. For a *window*
//! of time each tile runs as a world of its own. A contact time depends on two paths alone, so a core is exact until
//! the error from the halo's outer edge has crossed the halo.
//!
//! That is then checked. Two tiles must have found the same paths, bit for bit, in a band along their *seam* that no
//! impact can span. If all do, the cores together obey the laws everywhere, and there is only one such history.
//! If not, the window is thrown away, and done again with a wider halo or on one thread.

mod pacing;
mod plan;
mod seams;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;
mod window;

pub use self::pacing::Pacing;
use self::plan::Verdict;
use super::goal::{Goal, Stop};
use super::{Engine, Failure};
use crate::threads::Threads;

impl Engine {
    /// [`Engine::advance`], in windows wherever those pay.
    pub fn advance_in_tiles(
        &mut self,
        goal: Goal,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<(Stop, u64), Failure> {
        if cfg!(target_family = "wasm")
            || goal.impact
            || self.balls().count() < pacing::FEWEST_BALLS
            || threads.count() == 1
        {
            return self.advance(goal, threads, keep_going);
        }
        let mut spent = 0;
        loop {
            let left = Goal { events: goal.events.saturating_sub(spent), ..goal };
            if self.pacing.wait > 0 || goal.time <= self.now.seconds() {
                let events = left.events.min(if self.pacing.wait > 0 { self.pacing.wait } else { u64::MAX });
                let (stop, work) = self.advance(Goal { events, ..goal }, threads, keep_going)?;
                let work = if stop == Stop::Events { work.max(events) } else { work };
                (spent, self.pacing.wait) = (spent + work, self.pacing.wait.saturating_sub(work));
                if stop != Stop::Events || spent >= goal.events {
                    return Ok((stop, spent));
                }
                continue;
            }
            let Some((window, pool)) =
                self.plan_window(left, threads).and_then(|window| Some((window, threads.pool()?)))
            else {
                self.pacing.wait_a_little(self.balls().count());
                continue;
            };
            let verdict = self.run_window(&window, goal.rest, pool, keep_going);
            self.pacing.learn(&window, &verdict, self.flight.balls().count());
            match verdict {
                Verdict::Interrupted => return Ok((Stop::Interrupted, spent)),
                Verdict::Taken { .. }
                    if window.end.seconds() >= goal.time && self.next_burst() > self.now =>
                {
                    return Ok((Stop::Time, spent + window.events));
                }
                // What is left would not be enough for another.
                Verdict::Taken { .. } if 2 * window.events > left.events => {
                    return Ok((Stop::Events, spent + window.events));
                }
                Verdict::Taken { .. } => spent += window.events,
                _ => {}
            }
        }
    }
}
