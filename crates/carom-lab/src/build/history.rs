//! Undo and redo, as whole versions of the scene's text.

/// The most bytes of earlier versions, and of those among them that outlast a reload.
const KEPT_BYTES: usize = 20_000_000;
const STORED_BYTES: usize = 200_000;

#[derive(Clone, Debug, Default)]
pub struct History {
    earlier: Vec<String>,
    later: Vec<String>,
    /// What made the last change, while it may still go on.
    gesture: Option<String>,
}

impl History {
    /// Call this as `present` is replaced. Changes by one `gesture` in a row are one step.
    pub fn remember(&mut self, present: &str, gesture: Option<&str>) {
        self.later.clear();
        if gesture.is_none() || gesture != self.gesture.as_deref() {
            self.earlier.push(present.to_owned());
            self.earlier.drain(..self.first_within(KEPT_BYTES));
        }
        self.gesture = gesture.map(String::from);
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn has_steps(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }

    pub fn undo(&mut self, present: &str) -> Option<String> {
        self.end_gesture();
        self.earlier.pop().inspect(|_| self.later.push(present.to_owned()))
    }

    pub fn redo(&mut self, present: &str) -> Option<String> {
        self.end_gesture();
        self.later.pop().inspect(|_| self.earlier.push(present.to_owned()))
    }

    pub fn latest(&self) -> impl Iterator<Item = &str> {
        self.earlier[self.first_within(STORED_BYTES)..].iter().map(String::as_str)
    }

    /// The index from which the earlier versions take at most `bytes` together.
    fn first_within(&self, bytes: usize) -> usize {
        let mut total = 0;
        let too_old = self.earlier.iter().rposition(|text| {
            total += text.len();
            total > bytes
        });
        too_old.map_or(0, |index| index + 1)
    }
}

impl From<&[String]> for History {
    fn from(earlier: &[String]) -> Self {
        Self { earlier: earlier.to_vec(), ..Self::default() }
    }
}
