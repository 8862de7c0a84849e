/// Converts between *handles*, which stay the same when a ball is removed, and *indices*, which shift down.
///
/// A Fenwick tree counts the removed handles, so each operation takes logarithmic time.
#[derive(Clone, Debug, Default)]
pub struct Indices {
    /// The Fenwick tree. Its length is zero or a power of two.
    tree: Vec<u32>,
}

impl Indices {
    pub fn removed(&self) -> usize {
        self.tree.last().map_or(0, |&count| count as usize)
    }

    pub fn remove(&mut self, handle: usize) {
        while self.tree.len() <= handle {
            let removed = self.removed() as u32;
            self.tree.resize((2 * self.tree.len()).max(1) - 1, 0);
            self.tree.push(removed);
        }
        let mut node = handle;
        while let Some(count) = self.tree.get_mut(node) {
            (*count, node) = (*count + 1, node | (node + 1));
        }
    }

    pub fn index_of(&self, handle: usize) -> usize {
        let (mut index, mut end) = (handle, handle.min(self.tree.len()));
        while end > 0 {
            (index, end) = (index - self.tree[end - 1] as usize, end & (end - 1));
        }
        index
    }

    pub fn handle_of(&self, index: usize) -> usize {
        let (mut start, mut rest, mut span) = (0, index, self.tree.len());
        while span > 0 && start < self.tree.len() {
            let kept = span - self.tree[start + span - 1] as usize;
            (start, rest) = if kept <= rest { (start + span, rest - kept) } else { (start, rest) };
            span /= 2;
        }
        start.saturating_add(rest)
    }
}
