//! Undo and redo, as whole versions of the work.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Work;

/// The most bytes of earlier versions that are kept in memory.
const KEPT_BYTES: usize = 20_000_000;
/// The most bytes of earlier versions, and again of later ones, that are stored to outlast a reload.
const STORED_BYTES: usize = 200_000;

/// The versions that Undo and Redo lead to. In both lists, the version nearest to the present is the last.
#[derive(Clone, Debug, Default)]
pub struct History {
    earlier: Vec<Version>,
    later: Vec<Version>,
    /// The drag or the typing that made the last change, while it may still go on.
    gesture: Option<String>,
}

#[derive(Clone, Debug)]
struct Version {
    work: Work,
    /// The version's size as JSON, without measured data that it shares with the version before it in the list.
    bytes: usize,
}

/// A version as browsers store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVersion {
    #[serde(flatten)]
    pub work: Work,
    /// Whether the measured data are left out, because the next version towards the present has the same data.
    #[serde(default, rename = "sharesData")]
    shares_data: bool,
}

impl History {
    /// Records `present` just before it is replaced. Consecutive changes with the same `gesture` are one undo step.
    pub fn remember(&mut self, present: Work, gesture: Option<&str>) {
        if !self.later.is_empty() {
            // Move the undone versions to the undo list, so that a new edit does not lose them.
            push(&mut self.earlier, present.clone());
            while let Some(undone) = self.later.pop() {
                push(&mut self.earlier, undone.work);
            }
        }
        if gesture.is_none() || gesture != self.gesture.as_deref() {
            push(&mut self.earlier, present);
            let mut total = 0;
            let too_far = self.earlier.iter().rposition(|version| {
                total += version.bytes;
                total > KEPT_BYTES
            });
            self.earlier.drain(..too_far.map_or(0, |index| index + 1));
        }
        self.gesture = gesture.map(String::from);
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn has_steps(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }

    pub fn undo(&mut self, present: Work) -> Option<Work> {
        self.end_gesture();
        let version = self.earlier.pop()?;
        push(&mut self.later, present);
        Some(version.work)
    }

    pub fn redo(&mut self, present: Work) -> Option<Work> {
        self.end_gesture();
        let version = self.later.pop()?;
        push(&mut self.earlier, present);
        Some(version.work)
    }

    /// The versions that Undo leads to, from the nearest on.
    pub fn earlier(&self) -> impl Iterator<Item = &Work> {
        self.earlier.iter().rev().map(|version| &version.work)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Work> {
        self.earlier().chain(self.later.iter().rev().map(|version| &version.work))
    }

    /// The earlier and the later versions to store across a reload, as many as fit in [`STORED_BYTES`] each.
    pub fn stored(&self, present: &Work) -> [Vec<StoredVersion>; 2] {
        [&self.earlier, &self.later].map(|versions| {
            let (mut stored, mut total, mut nearer) = (Vec::new(), 0, present);
            for Version { work, .. } in versions.iter().rev() {
                let version = StoredVersion::beside(work, Some(nearer));
                total += version.bytes();
                if total > STORED_BYTES {
                    break;
                }
                stored.push(version);
                nearer = work;
            }
            stored.reverse();
            stored
        })
    }

    /// Replaces the whole history with the earlier versions from [`History::stored`].
    pub fn restore_earlier(&mut self, stored: Vec<StoredVersion>, present: &Work) {
        *self = Self { earlier: restored(stored, present), ..Self::default() };
    }

    /// Replaces the later versions with those from [`History::stored`].
    pub fn restore_later(&mut self, stored: Vec<StoredVersion>, present: &Work) {
        self.later = restored(stored, present);
    }
}

impl StoredVersion {
    fn beside(work: &Work, neighbour: Option<&Work>) -> Self {
        let other = neighbour.and_then(|neighbour| neighbour.additions.data.as_ref());
        let shares_data = work.additions.data.as_ref().zip(other).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        let mut work = work.clone();
        if shares_data {
            work.additions.data = None;
        }
        Self { work, shares_data }
    }

    fn bytes(&self) -> usize {
        serde_json::to_vec(self).expect("it has only lists, numbers and text").len()
    }
}

fn push(versions: &mut Vec<Version>, work: Work) {
    let bytes = StoredVersion::beside(&work, versions.last().map(|last| &last.work)).bytes();
    versions.push(Version { work, bytes });
}

fn restored(mut stored: Vec<StoredVersion>, present: &Work) -> Vec<Version> {
    let mut nearer_data = present.additions.data.clone();
    for StoredVersion { work, shares_data } in stored.iter_mut().rev() {
        if *shares_data {
            work.additions.data.clone_from(&nearer_data);
        }
        nearer_data.clone_from(&work.additions.data);
    }
    let mut versions = Vec::new();
    stored.into_iter().for_each(|version| push(&mut versions, version.work));
    versions
}

/// Classifies a text edit as typing or erasing, and says whether it must start a new undo step. An edit that removes
/// text never shares a step with the edit that wrote it, so Undo can bring the text back.
pub fn typing_gesture(before: &str, after: &str) -> (&'static str, bool) {
    let start = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let [before, after] = [before, after].map(|text| &text.as_bytes()[start..]);
    let end = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    match (before.len() > end, after.len() > end) {
        (true, false) => ("erasing", false),
        (replaces, _) => ("typing", replaces),
    }
}
