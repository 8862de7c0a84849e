//! Earlier states to replay from, in bounded memory: dense near the present and sparse far from it.

use super::state::RunState;

/// A new checkpoint is due after this many seconds, or this many hits on each ball.
const SECONDS_APART: f64 = 0.5;
const HITS_APART: u64 = 50;
/// The most balls in all checkpoints together, at a few hundred bytes each.
const KEPT_BALLS: usize = 100_000;
/// The least and the greatest number of checkpoints, whatever their size.
const KEPT_STATES: [usize; 2] = [2, 48];

/// The kept states, in the order of the run. The first, which is the start, always stays.
#[derive(Clone, Debug)]
pub struct Checkpoints(Vec<RunState>);

impl Checkpoints {
    pub fn new(start: RunState) -> Self {
        Self(vec![start])
    }

    pub fn first(&self) -> &RunState {
        &self.0[0]
    }

    pub fn latest(&self, is_early_enough: impl Fn(&RunState) -> bool) -> &RunState {
        self.0.iter().rfind(|state| is_early_enough(state)).unwrap_or(self.first())
    }

    pub fn forget_after(&mut self, now: &RunState) {
        self.0.truncate(self.count_until(now));
    }

    /// Keeps a copy of `now` if one is due.
    pub fn offer(&mut self, now: &RunState) {
        let (earlier, time, balls) = (self.count_until(now), now.world.time(), now.world.ball_count());
        let last = &self.0[earlier - 1];
        if time < last.world.time() + SECONDS_APART && now.hits() <= last.hits() + HITS_APART * balls as u64 {
            return;
        }
        let mut kept = earlier;
        if self.0.len() >= (KEPT_BALLS / balls.max(1)).clamp(KEPT_STATES[0], KEPT_STATES[1]) {
            let at = |index: usize| self.0.get(index).map_or(time, |state| state.world.time());
            // Drop the checkpoint that leaves the smallest gap, relative to its distance from the present.
            let loss = |index: usize| (at(index + 1) - at(index - 1)).abs() / (at(index) - time).abs();
            let dropped = (1..self.0.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1);
            self.0.remove(dropped);
            kept -= usize::from(dropped < earlier);
        }
        self.0.insert(kept, now.clone());
    }

    fn count_until(&self, now: &RunState) -> usize {
        self.0.partition_point(|state| state.rank() <= now.rank()).max(1)
    }
}
