//! Which key of a scene an error is about.

use std::borrow::Cow;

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

    /// The place as a JSON pointer, such as `/ball/0/radius`.
    pub fn pointer(&self) -> String {
        let step = |step: &Step| match step {
            Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(step).collect()
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }
}
