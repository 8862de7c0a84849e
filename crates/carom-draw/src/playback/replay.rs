//! A run as data, which gives the same bits again from the same scene.

use serde::{Deserialize, Serialize};

use super::state::Action;

/// What the hand did in a run, and where the run stands. Links and the lab's storage hold it as JSON, so its
/// keys are only ever added to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    /// Each action, after its time.
    pub(super) hand: Vec<(f64, Action)>,
    pub(super) at: Position,
}

/// One `f64` cannot hold the time of an event, so an impact and the moment of rest are named as such.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Position {
    /// Before anything has happened.
    #[default]
    Start,
    Time(f64),
    Rest(f64),
    Impact {
        hits: u64,
        time: f64,
    },
}

impl Replay {
    /// The same run, standing at its start.
    pub fn rewound(self) -> Self {
        Self { at: Position::Start, ..self }
    }

    /// Whether the hand did more than let go at the start.
    pub fn has_hand_moves(&self) -> bool {
        self.hand.iter().any(|(_, action)| *action != Action::Release)
    }
}
