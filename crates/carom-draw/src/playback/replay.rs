//! A run as data, which gives the same bits again from the same scene.

use carom::Side;
use carom::scene::Value;
use serde::{Deserialize, Serialize};

/// Something that the hand does to a ball or a control. Links and the lab's storage hold these, so none may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Grab(usize),
    Move(usize, [f64; 2]),
    Drag(usize, [f64; 2]),
    Release,
    /// Changes a key of the scene.
    Set(String, Value),
    /// Takes hold of a side, and sends it to a position on its axis.
    Steer(Side, f64),
    /// Sets that side free, once it is there.
    Free,
}

impl Action {
    /// The ball that the action takes or moves.
    pub fn ball(&self) -> Option<usize> {
        match *self {
            Self::Grab(ball) | Self::Move(ball, _) | Self::Drag(ball, _) => Some(ball),
            _ => None,
        }
    }
}

/// What the hand did in a run, and where the run stands. Links and the lab's storage hold it as JSON, so its
/// keys are only ever added to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    /// The time and the content of each action.
    pub(super) hand: Vec<(f64, Action)>,
    pub(super) at: Position,
}

/// Where a run stands. One `f64` cannot hold the time of an event, so an impact and the moment of rest are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Position {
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
    /// Keeps the hand's actions, but stands at the start.
    pub fn rewound(self) -> Self {
        Self { at: Position::Start, ..self }
    }

    /// Whether the hand did more than let go at the start.
    pub fn has_hand_moves(&self) -> bool {
        self.hand.iter().any(|(_, action)| *action != Action::Release)
    }
}
