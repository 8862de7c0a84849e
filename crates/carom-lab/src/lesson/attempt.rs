//! What one student has done in one lesson. Browsers store it as JSON, so never rename or remove a key.

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};

use super::plan::plain_name;
use super::question::Answer;

/// One student's answers to one lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// The storage format when the student began. Release 0.1 wrote none, which reads as 0.
    pub(super) format: u32,
    /// The lesson's fingerprint.
    pub(super) lesson: [u8; 3],
    /// The student's name, which is empty until they have begun.
    pub name: String,
    /// The index of the step that is open. One past the last is the page with the code.
    pub(super) step: usize,
    pub(super) replies: Vec<Reply>,
}

/// A student's work on one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The text in the question's two fields, or the index of the choice that is ticked.
    pub typed: [String; 2],
    /// How often the fields have changed. Of two copies with equally many tries, the one with more edits is newer.
    pub edits: u32,
    /// The last answer that was checked.
    pub answer: Option<Answer>,
    pub tries: u32,
    pub is_done: bool,
}

impl Reply {
    /// Records the text of one of the two fields.
    pub(super) fn set_typed(&mut self, field: usize, typed: String) {
        if self.typed[field] != typed {
            (self.typed[field], self.edits) = (typed, self.edits.saturating_add(1));
        }
    }

    /// Whether nothing was ever typed. Release 0.1 counted no edits, so the fields are checked too.
    fn is_untouched(&self) -> bool {
        self.edits == 0 && self.typed.iter().all(String::is_empty)
    }
}

impl Attempt {
    /// The key under which the attempt is stored: the lesson's fingerprint and the student's name.
    pub fn key(&self) -> String {
        format!("{} {}", HEXLOWER.encode(&self.lesson), plain_name(&self.name))
    }

    /// Merges in what the same student did in another tab or browser. The number of tries used never falls.
    pub(super) fn merge(&mut self, other: Self) {
        self.replies.resize(self.replies.len().max(other.replies.len()), Reply::default());
        for (own, theirs) in self.replies.iter_mut().zip(other.replies) {
            if theirs.tries > own.tries {
                self.step = self.step.max(other.step);
                *own = theirs;
            } else if theirs.tries == own.tries && (theirs.edits > own.edits || own.is_untouched()) {
                (own.typed, own.edits) = (theirs.typed, theirs.edits);
            }
        }
    }
}
