//! What a run can be repeated from: the hand's actions, and earlier states.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use carom::World;

use super::checkpoints::Checkpoints;
use super::replay::Action;
use super::state::{Limits, RunState};

/// The search for where the hand leaves a ball takes at most this many steps, plus two for each action.
const STEPS_AHEAD: usize = 1000;

#[derive(Clone, Debug)]
pub struct History {
    /// What the hand did, and when. After going back, the later actions are still to come.
    actions: Vec<(f64, Action)>,
    pub checkpoints: Checkpoints,
    /// Where the hand leaves each ball in the end, once that has been found ahead of the run.
    final_positions: OnceLock<BTreeMap<usize, [f64; 2]>>,
}

impl History {
    pub fn new(start: RunState, actions: Vec<(f64, Action)>) -> Self {
        Self { actions, checkpoints: Checkpoints::new(start), final_positions: OnceLock::new() }
    }

    pub fn actions(&self) -> &[(f64, Action)] {
        &self.actions
    }

    pub fn add_action(&mut self, time: f64, action: Action) {
        self.actions.push((time, action));
    }

    /// Forgets the actions and the states that come after `now`.
    pub fn forget_after(&mut self, now: &RunState) {
        self.actions.truncate(now.actions_done);
        self.checkpoints.forget_after(now);
        self.final_positions = OnceLock::new();
    }

    /// Where the hand leaves `ball` in the end, unless that is too far ahead of `now` to find.
    pub fn final_position(&self, ball: usize, now: &RunState) -> Option<[f64; 2]> {
        if self.actions[now.actions_done..].iter().all(|(_, action)| action.ball() != Some(ball)) {
            return now.hand_positions.get(&ball).copied();
        }
        // A drag may be stopped short of its target, so only a replay tells where it ends.
        let replay = || {
            let count = self.actions.iter().rposition(|(_, action)| action.ball().is_some())? + 1;
            let steps = STEPS_AHEAD + 2 * self.actions.len();
            Some(self.replay_actions(self.checkpoints.latest(|_| true), count, steps)?.hand_positions)
        };
        self.final_positions.get_or_init(|| replay().unwrap_or_default()).get(&ball).copied()
    }

    /// See [`Playback::after_hand`](super::Playback::after_hand).
    pub fn after_hand(&self, now: &RunState, steps: usize) -> Option<World> {
        let Some(last_move) = self.actions.iter().rposition(|(_, action)| *action != Action::Release) else {
            return Some(self.checkpoints.first().world.clone());
        };
        // A ball may be held still for a while before it is let go, so a release after the last move counts.
        let count = (last_move + 2).min(self.actions.len());
        let is_early_enough =
            |state: &RunState| state.actions_done <= count && state.world.time() <= self.actions[count - 1].0;
        let from = if is_early_enough(now) { now } else { self.checkpoints.latest(is_early_enough) };
        Some(self.replay_actions(from, count, steps)?.world)
    }

    /// Plays on `from` a state until the first `count` actions are done, unless that takes too many `steps`.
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
