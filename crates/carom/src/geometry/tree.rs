//! Rectangles within rectangles, to find what stands near a place or a path among any number.

use std::ops::Range;

use glam::DVec2;

/// In depth-first order, so that a search needs no stack.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: [DVec2; 2],
    /// The next node that is not inside this one.
    after: u32,
    /// For a leaf, its item.
    item: u32,
}

impl Tree {
    pub fn new(items: Range<usize>, bounds: &dyn Fn(usize) -> [DVec2; 2]) -> Self {
        let mut tree = Self::default();
        if !items.is_empty() {
            tree.add(&mut items.collect::<Vec<usize>>(), bounds);
        }
        tree
    }

    fn add(&mut self, items: &mut [usize], bounds: &dyn Fn(usize) -> [DVec2; 2]) {
        let around = |[low, high]: [DVec2; 2], [from, to]: [DVec2; 2]| [low.min(from), high.max(to)];
        let middle = |item: usize| bounds(item)[0] + bounds(item)[1];
        let whole = items.iter().map(|&item| bounds(item)).fold(bounds(items[0]), around);
        let after = (self.nodes.len() + 2 * items.len() - 1) as u32;
        self.nodes.push(Node { bounds: whole, after, item: items[0] as u32 });
        if items.len() > 1 {
            let [low, high] = items.iter().map(|&item| [middle(item); 2]).fold([middle(items[0]); 2], around);
            let axis = (high - low).max_position();
            // Numbers that are not negative are in the order of their bits.
            items.sort_by_cached_key(|&item| (middle(item)[axis] - low[axis]).to_bits());
            let (first, second) = items.split_at_mut(items.len() / 2);
            self.add(first, bounds);
            self.add(second, bounds);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Shows `visit` each rectangle inside those for which it has returned true, with its item if it is a leaf.
    #[inline(always)]
    pub fn search(&self, mut visit: impl FnMut([DVec2; 2], Option<usize>) -> bool) {
        let mut index = 0;
        while let Some(&Node { bounds, after, item }) = self.nodes.get(index) {
            let item = (after as usize == index + 1).then_some(item as usize);
            index = if visit(bounds, item) { index + 1 } else { after as usize };
        }
    }

    /// Calls `visit` with each item whose rectangle lies within `reach` of `point`, along both axes.
    pub fn near(&self, point: DVec2, reach: f64, visit: &mut dyn FnMut(usize)) {
        self.search(|[low, high], item| {
            let is_near = (low - point).max(point - high).max_element() <= reach;
            item.filter(|_| is_near).into_iter().for_each(&mut *visit);
            is_near
        });
    }
}
