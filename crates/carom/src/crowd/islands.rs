/// Which items are linked to which, through any chain of links.
pub struct Islands(Vec<u32>);

impl Islands {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn link(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// For each item, the first item of its island.
    pub fn roots(mut self) -> Vec<usize> {
        (0..self.0.len()).map(|item| self.root(item)).collect()
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }
}
