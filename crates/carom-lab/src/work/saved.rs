//! What a browser keeps of a piece of work over a reload.

use carom_draw::Problem;
use serde::{Deserialize, Serialize};

use super::history::StoredVersion;
use super::{FORMAT, Work, earlier};

/// A [`Work`] with its history. Browsers store it as JSON, so never rename or remove a key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub(crate) format: u32,
    pub(crate) present: Work,
    /// What Undo and Redo lead to, with the nearest last.
    pub(crate) earlier: Vec<StoredVersion>,
    pub(crate) later: Vec<StoredVersion>,
    pub(crate) selected: Option<String>,
    /// The path and text of each field that was typed in, and not yet applied.
    pub(crate) entries: Vec<(String, String)>,
    pub(crate) snaps: Option<bool>,
    /// The name of the ball that graphs follow.
    pub ball: String,
    /// Whether a lesson was shown to its author.
    pub teaches: bool,
}

impl Saved {
    /// Reads the JSON that this release or an earlier one stored.
    pub fn read(json: &str) -> Result<Self, Problem> {
        let unreadable = |_| Problem::new("work_unreadable");
        let saved: Self = serde_json::from_str(json).map_err(unreadable)?;
        match saved.format {
            FORMAT => Ok(saved),
            ..FORMAT => earlier::upgraded_storage(json).map_err(unreadable),
            _ => Err(Problem::new("work_unreadable")),
        }
    }
}
