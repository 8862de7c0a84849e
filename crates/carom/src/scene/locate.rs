//! Finds the line of a scene's text that an error is about.

use super::document::Document;
use super::fill::FORMER_FILE_KEY;
use crate::error::Error;
use crate::error::place::{Place, Step};

impl Error {
    /// Adds the line of `text`, the scene's source, that the error is about.
    #[doc(hidden)]
    pub fn located_in(self, text: &str) -> Self {
        let line = self.line().or_else(|| self.place()?.line_in(text));
        self.on_line(line)
    }
}

impl Place {
    /// The line of this place in a scene's `text`. A key that was left to its default has the line of its table.
    pub fn line_in(&self, text: &str) -> Option<usize> {
        let document = Document::parse(text).ok()?;
        let nodes = self.steps().iter().scan(document.root(), |node, step| {
            *node = match step {
                Step::Key(key) if key == "file" => node.key(key).or(node.key(FORMER_FILE_KEY)),
                Step::Key(key) => node.key(key),
                Step::Index(index) => node.index(*index),
            }?;
            Some(*node)
        });
        nodes.last().map(|node| document.line_of(node))
    }
}
