//! One record of a person's work. Undo, a reload, a link, a file and the list of recent scenes all move whole records.

mod earlier;
mod history;
mod saved;
mod summary;

use std::sync::Arc;

use carom_draw::kit::Replay;
use serde::{Deserialize, Serialize};

pub(crate) use self::earlier::upgraded_scene;
pub(crate) use self::history::{History, typing_gesture};
pub use self::saved::Saved;
pub use self::summary::WorkSummary;
use crate::instruments::Instruments;
use crate::tracks::Tracks;

/// The format of the links, files and storage that this version writes. `earlier.rs` reads the ones before it.
pub const FORMAT: u32 = 3;

/// A piece of work at one time. Browsers store it as JSON, so never rename or remove a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Work {
    /// The scene's text as typed, valid or not.
    pub(crate) text: String,
    /// If `text` is not a valid scene, the last text that was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_valid: Option<String>,
    /// Whether the balls are kept on a line. With `None`, they are if the scene looks one-dimensional.
    pub(crate) is_on_line: Option<bool>,
    pub(crate) additions: Additions,
}

/// What a person has added to a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Additions {
    /// The hand's moves in the run, rewound to the start.
    #[doc(hidden)]
    pub hand: Replay,
    /// The instruments that lie on the view.
    pub instruments: Instruments,
    /// Measured data to show over the run. They can be large, so versions share them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Tracks>>,
}

impl Work {
    /// The text of the scene that runs.
    pub(crate) fn valid_text(&self) -> &str {
        self.last_valid.as_ref().unwrap_or(&self.text)
    }
}

impl Additions {
    /// Stores the hand's moves from `run`. Releasing a ball that starts held does not count as a move.
    #[doc(hidden)]
    pub fn set_hand(&mut self, run: Replay) {
        self.hand = if run.has_hand_moves() { run.rewound() } else { Replay::default() };
    }
}
