//! A bounding volume hierarchy, to find what is near a point or a path among any number of items.
//!
//! Every node has a bounding rectangle. A node also has a [`Band`] if its items' rectangles overlap heavily, as those
//! of concentric rings or long slanted rails do. Such items are called a *pile*.

use std::collections::VecDeque;
use std::ops::Range;

use glam::DVec2;

use super::band::{Band, Coordinate};
use super::region::enclosing;
use super::shape::Shape;

/// A node gets a band if the total area of its items' rectangles is more than this many times its own area.
const DEEPEST_PILE: f64 = 4.0;
/// An item is *thin* if it spans at most this fraction of its node's band. When a band is split, each child also gets
/// at least this fraction of the items.
const THIN: f64 = 0.125;

/// The limit on subtrees in a `Branches`. More would fit a grid cell better, but cost memory in each cell.
const MOST_BRANCHES: usize = 6;

/// A few subtrees, given by their roots.
#[derive(Clone, Copy, Debug)]
pub struct Branches {
    count: u8,
    roots: [u32; MOST_BRANCHES],
}

impl Branches {
    pub const NONE: Self = Self { count: 0, roots: [0; MOST_BRANCHES] };
    pub const WHOLE: Self = Self { count: 1, roots: [0; MOST_BRANCHES] };

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn roots(&self) -> &[u32] {
        &self.roots[..self.count.into()]
    }
}

/// A bounding volume hierarchy. The nodes are stored in depth-first order, so that a search needs no stack.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// Each node's band. The list ends at the last node that has one.
    bands: Vec<Option<Band>>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: [DVec2; 2],
    /// The index of the first node after this node's subtree.
    after: u32,
    /// For a leaf, its item.
    item: u32,
}

impl Node {
    /// The node's item, if it is a leaf. `index` is the node's own index.
    #[inline(always)]
    fn leaf_item(&self, index: usize) -> Option<usize> {
        (self.after as usize == index + 1).then_some(self.item as usize)
    }
}

/// What a tree is built from.
struct Items<'a> {
    bounds: &'a dyn Fn(usize) -> [DVec2; 2],
    shape: Option<&'a dyn Fn(usize) -> &'a Shape>,
}

impl Tree {
    /// Builds a tree without bands.
    pub fn new(items: impl Iterator<Item = usize>, bounds: &dyn Fn(usize) -> [DVec2; 2]) -> Self {
        Self::build((items.collect(), Vec::new()), &Items { bounds, shape: None })
    }

    pub fn of_shapes<'a>(items: Range<usize>, shape: impl Fn(usize) -> &'a Shape) -> Self {
        Self::of_two_groups((items.collect(), Vec::new()), shape)
    }

    /// Builds a tree in which each group is a subtree, identical to the tree of that group alone.
    pub fn of_two_groups<'a>(groups: (Vec<usize>, Vec<usize>), shape: impl Fn(usize) -> &'a Shape) -> Self {
        Self::build(groups, &Items { bounds: &|item| shape(item).bounds(), shape: Some(&|item| shape(item)) })
    }

    fn build((mut first, mut second): (Vec<usize>, Vec<usize>), all: &Items) -> Self {
        let mut tree = Self::default();
        if !first.is_empty() && !second.is_empty() {
            tree.push_node(&[&first[..], &second].concat(), all);
        }
        for group in [&mut first, &mut second].into_iter().filter(|group| !group.is_empty()) {
            tree.add(group, all);
        }
        tree
    }

    /// Appends the node that has these items, and returns its rectangle.
    fn push_node(&mut self, items: &[usize], all: &Items) -> [DVec2; 2] {
        let bounds = enclosing(items.iter().map(|&item| (all.bounds)(item)));
        let after = (self.nodes.len() + 2 * items.len() - 1) as u32;
        self.nodes.push(Node { bounds, after, item: items[0] as u32 });
        bounds
    }

    fn add(&mut self, items: &mut [usize], all: &Items) {
        let (index, bounds) = (self.nodes.len(), self.push_node(items, all));
        if items.len() == 1 {
            return;
        }
        let mut split = None;
        if let Some(shape) = all.shape
            && let Some(coordinate) = across_pile(items, bounds, shape)
        {
            let range_of = |item: usize| coordinate.range_on(shape(item));
            let ranges = items.iter().map(|&item| range_of(item));
            let range =
                ranges.fold([f64::INFINITY, f64::NEG_INFINITY], |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            self.bands.resize(index, None);
            let magnitude = bounds[0].abs().max(bounds[1].abs()).max_element();
            self.bands.push(Some(Band::new(coordinate, range, magnitude)));
            split = split_across_band(items, range, range_of);
        }
        let split = split.unwrap_or_else(|| split_along_axis(items, all.bounds));
        let (first, second) = items.split_at_mut(split);
        self.add(first, all);
        self.add(second, all);
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    fn band(&self, index: usize) -> Option<&Band> {
        self.bands.get(index)?.as_ref()
    }

    pub fn has_bands(&self) -> bool {
        !self.bands.is_empty()
    }

    /// Calls `visit` with each node's index and rectangle, and its item if it is a leaf. It descends only where `visit`
    /// returns true.
    #[inline(always)]
    fn walk(&self, root: usize, mut visit: impl FnMut(usize, [DVec2; 2], Option<usize>) -> bool) {
        let (mut index, nodes) =
            (root, &self.nodes[..self.nodes.get(root).map_or(0, |root| root.after as usize)]);
        while let Some(node) = nodes.get(index) {
            index = if visit(index, node.bounds, node.leaf_item(index)) {
                index + 1
            } else {
                node.after as usize
            };
        }
    }

    /// Calls `visit` with each rectangle of some `branches`, and its item if it is a leaf. It descends only where
    /// `visit` returns true.
    #[inline(always)]
    pub fn search_in(&self, branches: &Branches, mut visit: impl FnMut([DVec2; 2], Option<usize>) -> bool) {
        for &root in branches.roots() {
            self.walk(root as usize, |_, bounds, item| visit(bounds, item));
        }
    }

    /// Calls [`Tree::search_in`] on the whole tree.
    #[inline(always)]
    pub fn search(&self, visit: impl FnMut([DVec2; 2], Option<usize>) -> bool) {
        self.search_in(&Branches::WHOLE, visit);
    }

    /// Returns a few subtrees, as small as possible, that hold every item whose rectangle overlaps the given one.
    pub fn branches_in(&self, [low, high]: [DVec2; 2]) -> Branches {
        let meets = |&index: &usize| {
            self.nodes
                .get(index)
                .is_some_and(|Node { bounds, .. }| (bounds[0].cmple(high) & bounds[1].cmpge(low)).all())
        };
        let (mut open, mut kept): (VecDeque<usize>, _) =
            ([0].into_iter().filter(meets).collect(), Vec::new());
        while let Some(index) = open.pop_front() {
            let children = || [index + 1, self.nodes[index + 1].after as usize].into_iter().filter(meets);
            if self.nodes[index].leaf_item(index).is_none()
                && kept.len() + open.len() + children().count() <= MOST_BRANCHES
            {
                open.extend(children());
            } else {
                kept.push(index as u32);
            }
        }
        let roots = std::array::from_fn(|entry| *kept.get(entry).unwrap_or(&0));
        Branches { count: kept.len() as u8, roots }
    }

    /// Calls `visit` with each item that may lie within `reach` of `point`. In a tree without bands, those are exactly
    /// the items whose rectangles are within `reach` along both axes.
    pub fn near(&self, point: DVec2, reach: f64, visit: &mut dyn FnMut(usize)) {
        self.walk(0, |index, [low, high], item| {
            let is_near = (low - point).max(point - high).max_element() <= reach
                && self.band(index).is_none_or(|band| band.is_within(reach, point));
            if is_near && let Some(item) = item {
                visit(item);
            }
            is_near
        });
    }

    /// Calls `meet` with each item that a path may reach by `deadline`, and a lower bound on the time to reach it.
    /// `wait_for` computes that bound for a node. `meet` returns the new deadline.
    ///
    /// Nearer nodes are visited first, because in a pile the first hit rules out the many items behind it. Without
    /// bands, [`Tree::search`] is faster.
    pub fn search_soonest_first(
        &self,
        mut deadline: f64,
        wait_for: &dyn Fn([DVec2; 2], Option<&Band>) -> f64,
        meet: &mut dyn FnMut(usize, f64) -> f64,
    ) {
        let wait_for = |index: usize| wait_for(self.nodes[index].bounds, self.band(index));
        if !self.is_empty() {
            self.descend(0, wait_for(0), &mut deadline, &wait_for, meet);
        }
    }

    fn descend(
        &self,
        index: usize,
        wait: f64,
        deadline: &mut f64,
        wait_for: &dyn Fn(usize) -> f64,
        meet: &mut dyn FnMut(usize, f64) -> f64,
    ) {
        if wait == f64::INFINITY || wait > *deadline {
            return;
        }
        if let Some(item) = self.nodes[index].leaf_item(index) {
            *deadline = meet(item, wait);
            return;
        }
        let [a, b] =
            [index + 1, self.nodes[index + 1].after as usize].map(|child| (child, wait_for(child).max(wait)));
        for (child, wait) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            self.descend(child, wait, deadline, wait_for, meet);
        }
    }
}

/// Returns the coordinate that runs across the largest item, or `None` if the items do not form a pile in `bounds`.
fn across_pile<'a>(
    items: &[usize],
    bounds: [DVec2; 2],
    shape: &dyn Fn(usize) -> &'a Shape,
) -> Option<Coordinate> {
    let area = |[low, high]: [DVec2; 2]| (high - low).element_product();
    let areas = items.iter().map(|&item| (area(shape(item).bounds()), item));
    if areas.clone().map(|(area, _)| area).sum::<f64>() <= DEEPEST_PILE * area(bounds) {
        return None;
    }
    Coordinate::across(shape(areas.max_by(|a, b| a.0.total_cmp(&b.0))?.1))
}

/// Sorts the items along the axis on which their middles spread most, and returns half their number.
fn split_along_axis(items: &mut [usize], bounds: &dyn Fn(usize) -> [DVec2; 2]) -> usize {
    let middle = |item: usize| bounds(item)[0] + bounds(item)[1];
    let [low, high] = enclosing(items.iter().map(|&item| [middle(item); 2]));
    let axis = (high - low).max_position();
    // Floats that are not negative sort in the same order as their bits.
    items.sort_by_cached_key(|&item| (middle(item)[axis] - low[axis]).to_bits());
    items.len() / 2
}

/// Sorts the items for a split into thin and wide ones or, if nearly all are thin, into two halves of the band. Returns
/// the size of the first part, or `None` if few are thin.
fn split_across_band(
    items: &mut [usize],
    [low, high]: [f64; 2],
    range_of: impl Fn(usize) -> [f64; 2],
) -> Option<usize> {
    let is_wide = |item: usize| range_of(item)[1] - range_of(item)[0] > THIN * (high - low);
    let (wide, least) = (items.iter().filter(|&&item| is_wide(item)).count(), THIN * items.len() as f64);
    if ((items.len() - wide) as f64) < least {
        return None;
    }
    items.sort_by_cached_key(|&item| (is_wide(item), (range_of(item)[0] - low).to_bits()));
    Some(if (wide as f64) < least { items.len() / 2 } else { items.len() - wide })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::shape::Face;
    use crate::model::random::Random;

    /// `count` shapes in a random order, about a metre apart. By `kind`, they are concentric rings, parallel diagonals,
    /// two crossing families of diagonals, or a mixture.
    fn pile(kind: usize, count: usize, random: &mut Random) -> Vec<Shape> {
        let size = count as f64;
        let shape = |index: usize| {
            let [a, b, c, d] = [(); 4].map(|()| random.between(0.0, size));
            let face = |from: [f64; 2], to: [f64; 2]| Shape::Face(Face::between(from.into(), to.into()));
            match (kind, index % 3) {
                (0, _) => Shape::Ring { centre: DVec2::splat(0.5 * size), radius: a },
                (1, _) | (2, 0) => face([a - 0.5 * size, 0.0], [a + 0.5 * size, size]),
                (2, _) => face([a + 0.5 * size, 0.0], [a - 0.5 * size, size]),
                (_, 0) => face([a, b], [c, d]),
                (_, 1) => Shape::Ring { centre: DVec2::new(a, b), radius: 0.5 * c },
                _ => Shape::Peg { centre: DVec2::new(a, b), radius: 1.0 },
            }
        };
        (0..count).map(shape).collect()
    }

    fn vector(low: f64, high: f64, random: &mut Random) -> DVec2 {
        DVec2::new(random.between(low, high), random.between(low, high))
    }

    #[test]
    fn a_pile_shows_all_that_is_near_and_little_else() {
        let mut random = Random::new(1);
        for kind in 0..4 {
            let shapes = pile(kind, 2000, &mut random);
            let (tree, mut shown) = (Tree::of_shapes(0..shapes.len(), |item| &shapes[item]), 0);
            for _ in 0..100 {
                let (point, mut found) = (vector(0.0, 2000.0, &mut random), Vec::new());
                tree.near(point, 1.0, &mut |item| found.push(item));
                let mut near =
                    (0..shapes.len()).filter(|&item| shapes[item].nearest(point).distance(point) <= 1.0);
                assert!(near.all(|item| found.contains(&item)));
                shown += found.len();
            }
            // Rectangles alone would show about 1,000 each time.
            assert!(kind == 3 || shown < 100 * 30, "{kind}: {shown}");
        }
    }

    #[test]
    fn nothing_is_reached_before_the_wait_for_it() {
        let mut random = Random::new(2);
        for kind in 0..4 {
            let shapes = pile(kind, 60, &mut random);
            let tree = Tree::of_shapes(0..shapes.len(), |item| &shapes[item]);
            for round in 0..40 {
                let (start, velocity) = (vector(0.0, 60.0, &mut random), vector(-9.0, 9.0, &mut random));
                let acceleration = vector(-9.0, 9.0, &mut random) * f64::from(round % 2);
                let mut waits = vec![f64::INFINITY; shapes.len()];
                let wait_for = |_, band: Option<&Band>| {
                    band.map_or(0.0, |band| band.time_to_enter(0.5, start, velocity, acceleration))
                };
                tree.search_soonest_first(4.0, &wait_for, &mut |item, wait| {
                    waits[item] = wait;
                    4.0
                });
                for time in (0..200).map(|step| 0.02 * f64::from(step)) {
                    let point = start + (velocity + 0.5 * acceleration * time) * time;
                    let mut unreached = shapes.iter().zip(&waits).filter(|&(_, &wait)| time < wait);
                    assert!(unreached.all(|(shape, _)| shape.nearest(point).distance(point) > 0.5));
                }
            }
        }
    }
}
