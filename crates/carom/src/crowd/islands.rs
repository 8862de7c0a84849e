use crate::model::ContactSet;

/// A union–find structure that groups the linked balls of a set into *islands*. It has one item more than the set has
/// balls, and an island is *marked* by linking it to that extra item.
pub struct Islands(Vec<u32>);

impl Islands {
    /// Creates the islands, with only the balls of each welded body linked.
    pub fn new(set: &ContactSet) -> Self {
        let mut islands = Self((0..=set.len() as u32).collect());
        set.compounds.links().for_each(|[a, b]| islands.link(a, b));
        islands
    }

    pub fn mark(&mut self, ball: usize) {
        self.link(ball, self.0.len() - 1);
    }

    pub fn is_marked(&mut self, ball: usize) -> bool {
        self.root(ball) == self.root(self.0.len() - 1)
    }

    #[inline]
    pub fn link(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// Returns the lowest index in the island of `item`.
    #[inline]
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }
}
