//! Undo and redo, as whole versions of the scene's text.

use serde::{Deserialize, Serialize};

/// The most bytes of earlier versions, and of the versions on each side that outlast a reload.
const KEPT_BYTES: usize = 20_000_000;
const STORED_BYTES: usize = 200_000;

/// The document at one time. Browsers store it as JSON, so its keys are only ever added to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Version {
    /// As typed, valid or not.
    pub text: String,
    /// If `text` is not a valid scene, the last text that was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_valid: Option<String>,
    /// Whether the balls are kept on a line. Without it, they are if the scene looks meant for that.
    pub is_on_line: Option<bool>,
}

/// In both lists, the version nearest to the present is the last.
#[derive(Clone, Debug, Default)]
pub struct History {
    earlier: Vec<Version>,
    later: Vec<Version>,
    /// What made the last change, while it may still go on.
    gesture: Option<String>,
}

impl History {
    pub fn new(earlier: Vec<Version>, later: Vec<Version>) -> Self {
        Self { earlier, later, gesture: None }
    }

    /// Call this as `present` is replaced. Changes by one `gesture` in a row are one step.
    pub fn remember(&mut self, present: Version, gesture: Option<&str>) {
        if !self.later.is_empty() {
            // What was undone joins the past, as do the undos, so that no version is ever out of reach.
            self.earlier.push(present.clone());
            self.earlier.extend(self.later.drain(..).rev());
        }
        if gesture.is_none() || gesture != self.gesture.as_deref() {
            self.earlier.push(present);
            self.earlier.drain(..first_within(&self.earlier, KEPT_BYTES));
        }
        self.gesture = gesture.map(String::from);
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn has_steps(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }

    pub fn undo(&mut self, present: Version) -> Option<Version> {
        self.end_gesture();
        self.earlier.pop().inspect(|_| self.later.push(present))
    }

    pub fn redo(&mut self, present: Version) -> Option<Version> {
        self.end_gesture();
        self.later.pop().inspect(|_| self.earlier.push(present))
    }

    pub fn set_later(&mut self, later: Vec<Version>) {
        self.later = later;
    }

    /// As many of the earlier and of the later versions as are stored.
    pub fn nearest(&self) -> [&[Version]; 2] {
        [&self.earlier, &self.later].map(|versions| &versions[first_within(versions, STORED_BYTES)..])
    }
}

/// The index from which `versions` take at most `bytes` together.
fn first_within(versions: &[Version], bytes: usize) -> usize {
    let mut total = 0;
    let too_far = versions.iter().rposition(|version| {
        total += version.text.len() + version.last_valid.as_ref().map_or(0, String::len);
        total > bytes
    });
    too_far.map_or(0, |index| index + 1)
}

/// The gesture that a change of the text from `before` to `after` belongs to, and whether it must start a new
/// one. Typing that takes something away never joins the step that wrote it, so Undo can bring it back.
pub fn typing_gesture(before: &str, after: &str) -> (&'static str, bool) {
    let start = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let [before, after] = [before, after].map(|text| &text.as_bytes()[start..]);
    let end = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    match (before.len() > end, after.len() > end) {
        (true, false) => ("erasing", false),
        (replaces, _) => ("typing", replaces),
    }
}
