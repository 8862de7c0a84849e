//! Runs many worlds side by side.

use std::sync::atomic::Ordering;

use rayon::prelude::*;

use super::World;
use crate::engine::{Goal, Stop};
use crate::error::Error;
use crate::threads::{Threads, run_in};

impl World {
    /// Runs each of the `worlds` as [`World::advance_while`] would, on up to this many `threads`, or with 0 on every
    /// core. Each ends on the same bits as if it had run alone, and has its own outcome in the list. If one of them
    /// cannot run to the goal's time, that is an error, and none has moved.
    ///
    /// ```
    /// use carom::{Goal, World};
    ///
    /// let scene = |speed| format!("ball = [{{ position = [0, 0], velocity = [{speed}, 0], radius = 1 }}]");
    /// let (mut slow, mut fast) = (World::from_text(&scene(1))?, World::from_text(&scene(3))?);
    /// World::advance_all(&mut [&mut slow, &mut fast], Goal::time(2.0), 0, &mut || true)?;
    /// assert_eq!([slow.balls()[0].position[0], fast.balls()[0].position[0]], [2.0, 6.0]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn advance_all(
        worlds: &mut [&mut Self],
        goal: Goal,
        threads: usize,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Result<Stop, Error>>, Error> {
        for (index, world) in worlds.iter().enumerate() {
            let named = |error: Error| Error::bad_input(format!("world {index} {}", error.message()));
            world.require_reachable(goal.time).map_err(named)?;
        }
        let threads = Threads::new(threads);
        let Some(pool) = threads.pool() else {
            return Ok(worlds.iter_mut().map(|world| world.advance_alone(goal, keep_going)).collect());
        };
        let (outcomes, _) = run_in(pool, keep_going, |is_cancelled| {
            let advance = |world: &mut &mut Self| {
                world.advance_alone(goal, &mut || !is_cancelled.load(Ordering::Relaxed))
            };
            worlds.par_iter_mut().with_max_len(1).map(advance).collect()
        });
        Ok(outcomes)
    }

    /// Runs on the calling thread only, and does not start once the caller has asked to stop.
    fn advance_alone(&mut self, goal: Goal, keep_going: &mut dyn FnMut() -> bool) -> Result<Stop, Error> {
        if !keep_going() {
            return Ok(Stop::Interrupted);
        }
        let threads = std::mem::replace(&mut self.threads, 1);
        let outcome = self.advance_while(goal, keep_going);
        self.threads = threads;
        outcome
    }
}
