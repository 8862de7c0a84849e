//! What an editor keeps over a reload.

use serde::{Deserialize, Serialize};

use super::history::Version;

/// An [`Editor`](crate::Editor)'s work. Browsers store it as JSON, so its keys are only ever added to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub(super) present: Version,
    /// What Undo and Redo lead to, with the nearest last.
    pub(super) earlier: Vec<Version>,
    pub(super) later: Vec<Version>,
    pub(super) selected: Option<String>,
    /// The path and text of each field that was typed in, and not yet taken.
    pub(super) entries: Vec<(String, String)>,
    pub(super) snaps: Option<bool>,
}

impl Saved {
    /// If the present text is a scene of `gallery` from before it had sliders, this gives it them.
    pub fn update_from(&mut self, gallery: &crate::Gallery) {
        if let Some(source) = gallery
            .current_source(&self.present.text)
            .filter(|source| source.trim() != self.present.text.trim())
        {
            source.clone_into(&mut self.present.text);
        }
    }
}
