//! What one student has done in one lesson. Browsers store it as JSON, so its keys are only ever added to.

use serde::{Deserialize, Serialize};

use super::question::Answer;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// The lesson's fingerprint.
    pub lesson: [u8; 3],
    /// It is empty until the student has begun.
    pub name: String,
    /// The index of the step that is open. One past the last is the page with the code.
    pub step: usize,
    /// One for each question.
    pub replies: Vec<Reply>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// What its fields hold, or the index of the choice that is ticked.
    pub typed: [String; 2],
    /// The last that was checked.
    pub answer: Option<Answer>,
    pub tries: u32,
    pub is_done: bool,
}

impl Attempt {
    pub fn tries(&self) -> u32 {
        self.replies.iter().map(|reply| reply.tries).sum()
    }
}
