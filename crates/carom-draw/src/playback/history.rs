//! The history from which a run is replayed: the user's actions ("the hand"), and checkpoints of earlier states.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use carom::World;

use super::replay::Action;
use super::state::{Limits, RunState};

/// The most steps of playback that are replayed to find where the hand last let go.
const STEPS_TO_HAND: usize = 200;
/// The most steps of the replay that finds where the hand leaves a ball. Two more are allowed for each action.
const STEPS_AHEAD: usize = 1000;
/// A new checkpoint is due after this many seconds on the screen.
const SECONDS_APART: f64 = 0.5;
/// A new checkpoint is also due after this many hits per ball.
const HITS_APART: u64 = 50;
/// The most balls in all checkpoints together, at a few hundred bytes each.
const KEPT_BALLS: usize = 100_000;
/// The least and the greatest number of checkpoints, whatever their size.
const KEPT_STATES: [usize; 2] = [2, 48];

#[derive(Clone, Debug)]
pub struct History {
    /// What the hand did, and when. After going back, the later actions are still to come.
    pub actions: Vec<(f64, Action)>,
    /// The states to replay from, in the order of the run. The first, which is the start, always stays.
    checkpoints: Vec<RunState>,
    /// A cache of the position at which the hand finally leaves each ball, found by replaying ahead of the run.
    final_positions: OnceLock<BTreeMap<usize, [f64; 2]>>,
}

impl History {
    pub fn new(start: RunState, actions: Vec<(f64, Action)>) -> Self {
        Self { actions, checkpoints: vec![start], final_positions: OnceLock::new() }
    }

    pub fn start(&self) -> &RunState {
        &self.checkpoints[0]
    }

    pub fn latest_checkpoint(&self, is_early_enough: impl Fn(&RunState) -> bool) -> &RunState {
        self.checkpoints.iter().rfind(|state| is_early_enough(state)).unwrap_or(self.start())
    }

    /// Stores `now` as a checkpoint if one is due. The number of checkpoints is bounded, so distant ones are thinned
    /// out.
    pub fn offer_checkpoint(&mut self, now: &RunState) {
        let (earlier, time, balls) = (self.count_until(now), now.world.time(), now.world.ball_count());
        let last = &self.checkpoints[earlier - 1];
        if time < last.world.time() + SECONDS_APART * now.world.scene().pace
            && now.hits() <= last.hits() + HITS_APART * balls as u64
        {
            return;
        }
        let mut kept = earlier;
        if self.checkpoints.len() >= (KEPT_BALLS / balls.max(1)).clamp(KEPT_STATES[0], KEPT_STATES[1]) {
            let at = |index: usize| self.checkpoints.get(index).map_or(time, |state| state.world.time());
            // Drop the checkpoint that leaves the smallest gap, relative to its distance from the present.
            let loss = |index: usize| (at(index + 1) - at(index - 1)).abs() / (at(index) - time).abs();
            let dropped =
                (1..self.checkpoints.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1);
            self.checkpoints.remove(dropped);
            kept -= usize::from(dropped < earlier);
        }
        self.checkpoints.insert(kept, now.clone());
    }

    /// The number of checkpoints that are no later than `now`. It is at least 1.
    fn count_until(&self, now: &RunState) -> usize {
        self.checkpoints.partition_point(|state| state.rank() <= now.rank()).max(1)
    }

    pub fn forget_after(&mut self, now: &RunState) {
        self.actions.truncate(now.actions_done);
        self.checkpoints.truncate(self.count_until(now));
        self.final_positions = OnceLock::new();
    }

    /// The position at which the hand finally leaves `ball`. It is `None` if there is none, or it is too far ahead.
    pub fn final_position(&self, ball: usize, now: &RunState) -> Option<[f64; 2]> {
        if self.actions[now.actions_done..].iter().all(|(_, action)| action.ball() != Some(ball)) {
            return now.hand_positions.get(&ball).copied();
        }
        // A drag may be stopped short of its target, so only a replay tells where it ends.
        let replay = || {
            let count = self.actions.iter().rposition(|(_, action)| action.ball().is_some())? + 1;
            let steps = STEPS_AHEAD + 2 * self.actions.len();
            Some(self.replay_actions(self.latest_checkpoint(|_| true), count, steps)?.hand_positions)
        };
        self.final_positions.get_or_init(|| replay().unwrap_or_default()).get(&ball).copied()
    }

    /// See [`Playback::after_hand`](super::Playback::after_hand).
    pub fn after_hand(&self, now: &RunState) -> Option<World> {
        let Some(last_move) = self.actions.iter().rposition(|(_, action)| *action != Action::Release) else {
            return Some(self.start().world.clone());
        };
        // A ball may be held still for a while before it is let go, so a release after the last move counts.
        let count = (last_move + 2).min(self.actions.len());
        let is_early_enough =
            |state: &RunState| state.actions_done <= count && state.world.time() <= self.actions[count - 1].0;
        let from = if is_early_enough(now) { now } else { self.latest_checkpoint(is_early_enough) };
        Some(self.replay_actions(from, count, STEPS_TO_HAND)?.world)
    }

    /// Replays a copy of `from` until the first `count` actions are done. Returns `None` if `steps` are not enough.
    fn replay_actions(&self, from: &RunState, count: usize, steps: usize) -> Option<RunState> {
        let limits = Limits { time: self.actions[count - 1].0, stops_at_impact: false, stops_at_rest: false };
        let mut state = from.clone();
        for _ in 0..steps {
            if state.actions_done >= count {
                return Some(state);
            }
            state.step(&self.actions, limits).ok()?;
        }
        None
    }
}
