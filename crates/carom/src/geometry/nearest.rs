//! Finds the points that are nearest to a position, with a k-d tree.

use std::cmp::Ordering;

use glam::DVec2;

/// The most points in a part of the tree that is not split further.
const LEAF_SIZE: usize = 16;

/// A k-d tree that needs no nodes. Each part's middle point splits it: the points before it are not above it along the
/// part's axis, and those after it are not below it.
pub struct PointTree {
    points: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Point {
    position: DVec2,
    /// The point's index in the list that the tree was built from.
    index: u32,
    /// Whether the point splits its part along y, and not along x.
    splits_y: bool,
}

/// The `N` shortest offsets that searches have found so far.
pub struct Nearest<const N: usize> {
    /// Their squared lengths, from the shortest on. Each is infinite until it is found.
    squares: [f64; N],
    /// Every offset that has been offered. To sort them only at the end spares the searches their branches.
    offered: Vec<DVec2>,
}

impl PointTree {
    pub fn new(positions: impl Iterator<Item = DVec2>) -> Self {
        let point = |(position, index)| Point { position, index, splits_y: false };
        let mut points: Vec<Point> = positions.zip(0..).map(point).collect();
        split(&mut points);
        Self { points }
    }

    /// Each point's index and position. Points that are near each other come together, which makes searches faster.
    pub fn points(&self) -> impl Iterator<Item = (usize, DVec2)> {
        self.points.iter().map(|point| (point.index as usize, point.position))
    }

    /// Offers `nearest` the offset from `from` to each point that could be among the nearest, but for a point at `from`.
    pub fn search<const N: usize>(&self, from: DVec2, nearest: &mut Nearest<N>) {
        search(&self.points, from, nearest);
    }
}

/// Orders `points` as a tree, by splitting them along their longer side.
fn split(points: &mut [Point]) {
    if points.len() <= LEAF_SIZE {
        return;
    }
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for point in &*points {
        (low, high) = (low.min(point.position), high.max(point.position));
    }
    let splits_y = high.y - low.y > high.x - low.x;
    let axis = usize::from(splits_y);
    let (before, middle, after) =
        points.select_nth_unstable_by(points.len() / 2, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    middle.splits_y = splits_y;
    split(before);
    split(after);
}

fn search<const N: usize>(points: &[Point], from: DVec2, nearest: &mut Nearest<N>) {
    if points.len() <= LEAF_SIZE {
        nearest.offer(points, from);
        return;
    }
    let half = points.len() / 2;
    let (before, middle, after) = (&points[..half], points[half], &points[half + 1..]);
    let offset = middle.position - from;
    let ahead = if middle.splits_y { offset.y } else { offset.x };
    let (near_side, far_side) = if ahead > 0.0 { (before, after) } else { (after, before) };
    search(near_side, from, nearest);
    if ahead * ahead <= nearest.reach_squared() {
        if offset.length_squared() <= nearest.reach_squared() {
            nearest.offer(&[middle], from);
        }
        search(far_side, from, nearest);
    }
}

impl<const N: usize> Nearest<N> {
    pub fn new() -> Self {
        Self { squares: [f64::INFINITY; N], offered: Vec::new() }
    }

    /// Forgets what has been found, and keeps the memory.
    pub fn clear(&mut self) {
        self.squares = [f64::INFINITY; N];
        self.offered.clear();
    }

    /// The squared distance beyond which no point can be among the nearest.
    pub fn reach_squared(&self) -> f64 {
        self.squares[N - 1]
    }

    /// The offsets, from the shortest on. Equal lengths go by x and then by y, so that the result does not depend on the
    /// order of the offers.
    pub fn offsets(&mut self) -> &[DVec2] {
        let (reach, mut kept) = (self.reach_squared(), 0);
        for index in 0..self.offered.len() {
            let offset = self.offered[index];
            self.offered[kept] = offset;
            kept += usize::from((offset.length_squared() <= reach) & (offset.length_squared() > 0.0));
        }
        self.offered.truncate(kept);
        if kept == N && self.squares.is_sorted_by(|a, b| a < b) {
            // Without ties, an offset's place is the number of shorter ones. That takes no branch.
            let mut sorted = [DVec2::ZERO; N];
            for &offset in &self.offered {
                sorted[self.squares.iter().filter(|&&square| square < offset.length_squared()).count()] =
                    offset;
            }
            self.offered.copy_from_slice(&sorted);
            return &self.offered;
        }
        let key = |offset: &DVec2| (offset.length_squared(), offset.x, offset.y);
        self.offered.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
        &self.offered[..kept.min(N)]
    }

    #[inline(always)]
    fn offer(&mut self, points: &[Point], from: DVec2) {
        let (first, mut squares) = (self.offered.len(), self.squares);
        self.offered.extend(points.iter().map(|point| point.position - from));
        for offset in &self.offered[first..] {
            let square = offset.length_squared();
            let mut passed_on = if square > 0.0 { square } else { f64::INFINITY };
            // Each place keeps the shorter of two lengths, and passes the longer on to the next.
            for kept in &mut squares {
                let shorter = if passed_on < *kept { passed_on } else { *kept };
                passed_on = if passed_on > *kept { passed_on } else { *kept };
                *kept = shorter;
            }
        }
        self.squares = squares;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    #[test]
    fn finds_what_sorting_all_points_finds() {
        let mut random = Random::new(1);
        let scattered =
            (0..400).map(|_| DVec2::new(random.normal(), random.normal()) / random.between(0.0, 1.0));
        let square_lattice = (0..400).map(|site| DVec2::new((site % 20).into(), (site / 20).into()));
        let row = (0..100).map(|site| DVec2::Y * f64::from(site));
        for points in [scattered.collect::<Vec<_>>(), square_lattice.collect(), row.collect(), vec![DVec2::X]]
        {
            let tree = PointTree::new(points.iter().copied());
            for (index, from) in tree.points() {
                assert_eq!(from, points[index]);
                let mut nearest = Nearest::<6>::new();
                tree.search(from, &mut nearest);
                let mut all: Vec<DVec2> = points.iter().map(|&point| point - from).collect();
                let key = |offset: &DVec2| (offset.length_squared(), offset.x, offset.y);
                all.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
                assert_eq!(nearest.offsets(), &all[1..all.len().min(7)]);
            }
        }
    }
}
