//! From a key of a scene to the line of its text.

use std::borrow::Cow;

use super::document::Document;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(Cow<'static, str>),
    Index(usize),
}

/// The way to a value in a scene, such as the `radius` of the second `ball`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place(Vec<Step>);

impl Place {
    pub fn entry(list: &'static str, index: usize) -> Self {
        Self(vec![Step::Key(list.into()), Step::Index(index)])
    }

    pub fn key(&self, key: &'static str) -> Self {
        Self(self.0.iter().cloned().chain([Step::Key(key.into())]).collect())
    }

    /// The same place, seen from one table or list further out.
    pub fn inside(mut self, step: Step) -> Self {
        self.0.insert(0, step);
        self
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// A value that was left to its default is found at the table that lacks it.
    pub fn line_in(&self, text: &str) -> Option<usize> {
        let document = Document::parse(text).ok()?;
        let nodes = self.0.iter().scan(document.root(), |node, step| {
            *node = match step {
                Step::Key(key) => node.key(key),
                Step::Index(index) => node.index(*index),
            }?;
            Some(*node)
        });
        nodes.last().map(|node| document.line_of(node))
    }
}
