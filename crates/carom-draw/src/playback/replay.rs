//! A run as serializable data. Replaying it from the same scene reproduces the run bit for bit.

use carom::Side;
use carom::scene::Value;
use serde::{Deserialize, Serialize};

/// An action of the hand on a control, or on a ball, which goes by its [id](carom::World::id).
/// Links and the lab's storage hold these, so the format must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Grab(usize),
    Move(usize, [f64; 2]),
    Drag(usize, [f64; 2]),
    Release,
    /// Lets go of any held ball, and gives this one a velocity.
    Throw(usize, [f64; 2]),
    /// Changes a key of the scene.
    Set(String, Value),
    /// Takes hold of a side, and sends it to a position on its axis.
    Steer(Side, f64),
    /// Releases the held side, once it has reached its target.
    Free,
}

impl Action {
    /// The ball that the action takes or moves.
    pub fn ball(&self) -> Option<usize> {
        match *self {
            Self::Grab(ball) | Self::Move(ball, _) | Self::Drag(ball, _) | Self::Throw(ball, _) => Some(ball),
            _ => None,
        }
    }
}

/// The hand's actions in a run, and the position reached. Links and the lab's storage hold this as JSON, so keys may be
/// added but never changed or removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    pub(super) hand: Vec<(f64, Action)>,
    pub(super) at: Position,
}

/// A position in a run. One `f64` cannot hold an event's exact time, so impacts and rest have their own variants.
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
    /// Returns a replay with the same actions, positioned at the start.
    pub fn rewound(self) -> Self {
        Self { at: Position::Start, ..self }
    }

    /// Whether there is any action other than a release.
    pub fn has_hand_moves(&self) -> bool {
        self.hand.iter().any(|(_, action)| *action != Action::Release)
    }
}
