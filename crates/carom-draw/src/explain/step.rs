//! One step of an explanation, and the limits on how much a step lists.

use serde::Serialize;

use super::bars::Bars;
use super::sketch::Sketch;
use crate::words::Words;

/// The most contacts, and the most bodies, that a step lists.
const MOST_LISTED: usize = 8;

/// One picture of an [`Explanation`](crate::Explanation), with its words. All of them are plain text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The step's title, in a few words.
    pub heading: String,
    /// What happens, and why.
    pub caption: String,
    /// The worked solution, with a formula or a fact on each line.
    pub lines: Vec<String>,
    #[serde(skip)]
    pub(super) figure: Figure,
}

#[derive(Clone, Debug)]
pub enum Figure {
    /// A sketch at the scale that the whole series shares, so that lengths can be compared from step to step.
    Close(Sketch),
    /// A sketch with its own scale.
    Wide(Sketch),
    Bars(Bars),
}

/// The name and the text of each value that a wording of the catalogue needs.
pub type Values<'a> = &'a [(&'a str, &'a str)];

impl Step {
    /// Takes the heading and the caption from the catalogue's `key` and `key.caption`.
    pub(super) fn new(words: &Words, key: &str, values: Values, lines: Vec<String>, figure: Figure) -> Self {
        let caption = words.say(&format!("{key}.caption"), values);
        Self { heading: words.say(key, values), caption, lines, figure }
    }

    /// Adds a sentence to the caption.
    pub(super) fn remark(&mut self, remark: &str) {
        self.caption.extend([" ", remark]);
    }

    pub(super) fn remark_if(&mut self, applies: bool, remark: &str) {
        if applies {
            self.remark(remark);
        }
    }
}

/// Returns the indices and the lines of the `entries` to show. Each entry is a magnitude and a line. If there are too
/// many, only the largest are kept, and a last line with the catalogue key `more` counts the rest.
pub fn listed(
    words: &Words,
    more: &str,
    entries: impl Iterator<Item = (f64, String)>,
) -> (Vec<usize>, Vec<String>) {
    let mut entries: Vec<_> = entries.enumerate().collect();
    let mut rest = None;
    if entries.len() > MOST_LISTED {
        entries.sort_by_cached_key(|(_, (size, _))| largest_first(*size));
        rest = Some(words.say_one(more, &entries.split_off(MOST_LISTED / 2).len().to_string()));
    }
    let indices = entries.iter().map(|entry| entry.0).collect();
    (indices, entries.into_iter().map(|(_, (_, line))| line).chain(rest).collect())
}

/// Writes `terms` as a sum, or gives the `formula` for that sum if there are too many.
pub fn written_sum(terms: impl ExactSizeIterator<Item = String>, formula: &str) -> String {
    if terms.len() <= MOST_LISTED / 2 { terms.collect::<Vec<_>>().join(" + ") } else { formula.to_owned() }
}

/// A key that sorts by size, with the largest first.
pub fn largest_first(size: f64) -> u64 {
    !size.abs().to_bits()
}
