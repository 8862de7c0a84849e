//! One step of an explanation.

use serde::Serialize;

use super::bars::Bars;
use super::sketch::Sketch;
use crate::words::Words;

/// One picture of an [`Explanation`](crate::Explanation), with its words. All of them are plain text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// A few words.
    pub heading: String,
    /// What happens, and why.
    pub caption: String,
    /// The working, a formula or a fact on each line.
    pub lines: Vec<String>,
    #[serde(skip)]
    pub(super) figure: Figure,
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// Seen through the one camera of the series, so that lengths can be compared from step to step.
    Close(Sketch),
    /// Seen through a camera of its own.
    Wide(Sketch),
    Bars(Bars),
}

impl Step {
    /// Takes the heading and the caption from the catalogue's `key` and `key.caption`.
    pub(super) fn new(
        words: &Words,
        key: &str,
        values: &[(&str, &str)],
        lines: Vec<String>,
        figure: Figure,
    ) -> Self {
        let caption = words.say(&format!("{key}.caption"), values);
        Self { heading: words.say(key, values), caption, lines, figure }
    }

    pub(super) fn add_remark(&mut self, remark: Option<String>) {
        self.caption.extend(remark.iter().flat_map(|remark| [" ", remark]));
    }

    pub(super) fn with_remark(mut self, remark: Option<String>) -> Self {
        self.add_remark(remark);
        self
    }
}
