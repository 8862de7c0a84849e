//! Identifies the value in a scene that an error is about.

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The keys and indices that lead to a value in a scene, such as the `radius` of the second `ball`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place(Vec<Step>);

impl Place {
    pub fn entry(list: &str, index: usize) -> Self {
        Self::default().key(list).index(index)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(&Self(vec![Step::Key(key.to_owned())]))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(&Self(vec![Step::Index(index)]))
    }

    /// Returns this place with the steps of `inner` appended.
    pub fn then(&self, inner: &Self) -> Self {
        Self([self.steps(), inner.steps()].concat())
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
