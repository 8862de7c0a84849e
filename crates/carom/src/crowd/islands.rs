use crate::model::ContactSet;

/// The groups of a set's balls that are linked through any chain of links: a union–find structure. It has one item more
/// than the set has balls, and a group is *marked* by linking it to that item.
pub struct Islands(Vec<u32>);

impl Islands {
    /// Starts with only the balls of each welded body linked.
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

    pub fn link(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// The first ball of the group that `item` is in.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }
}
