//! Rods that lie in line, and so make a straight bar.
//!
//! If rods in line span the full distance between two ends, the balls between cannot move, so the bar is rigid. But no
//! finite tension along a line can bear a load across it. Each such ball therefore gets a row of its own, which keeps
//! it on the bar, and so does the pivot of a see-saw. Bars are found from the rods' lengths alone, so they do not
//! appear or vanish as the balls move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use glam::DVec2;

/// Rods are in line if their lengths add up to the distance between the ends, within this relative rounding error.
const STRAIGHT: f64 = 1e-13;
/// A triangle of rods also counts as a bar if its height is under this fraction of its base. As a triangle, its
/// tensions would be thousands of times its load, and their rounding errors would do work.
const THIN: f64 = 1e-4;

/// The end of a rod: a ball, or a fixed anchor identified by the bits of its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Ball(usize),
    Anchor([u64; 2]),
}

/// Where a ball or a pivot lies on a bar.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The node that lies on the bar, and then the bar's two ends.
    pub nodes: [Node; 3],
    /// The node's position along the bar from its first end, and across the bar, as fractions of the bar's length.
    pub shares: DVec2,
}

/// For each ball, the seats in which it is one of the three nodes.
#[derive(Clone, Debug, Default)]
pub struct Bars(BTreeMap<usize, Vec<Seat>>);

/// For each node, the other end and the length of each of its rods.
struct Graph(BTreeMap<Node, Vec<(Node, f64)>>);

impl Graph {
    /// Returns the shortest distance along rods from `start` to each node, up to `most` metres. If `most` is infinite,
    /// the search does not continue past an anchor.
    fn distances(&self, start: Node, most: f64) -> BTreeMap<Node, f64> {
        // Floats that are not negative sort in the order of their bits.
        let (mut found, mut open) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, start))]));
        while let Some(Reverse((bits, node))) = open.pop() {
            if found.contains_key(&node) {
                continue;
            }
            let distance = f64::from_bits(bits);
            found.insert(node, distance);
            if distance < most && (node == start || most.is_finite() || matches!(node, Node::Ball(_))) {
                for &(next, length) in self.0[&node].iter().filter(|(_, length)| distance + length <= most) {
                    open.push(Reverse(((distance + length).to_bits(), next)));
                }
            }
        }
        found
    }

    fn has_rod(&self, ball: Node, other: Node) -> bool {
        self.0[&ball].iter().any(|&(next, _)| next == other)
    }

    /// The pairs of anchors that a nearly straight chain of rods joins, with their distances.
    fn anchor_spans(&self) -> Vec<([Node; 2], f64)> {
        let mut spans = Vec::new();
        for (&start, from) in self.0.keys().filter_map(|node| Some((node, node.point()?))) {
            for (end, way) in self.distances(start, f64::INFINITY) {
                if let Some(to) = end.point()
                    && end > start
                    && way <= longest_way(from.distance(to))
                {
                    spans.push(([start, end], from.distance(to)));
                }
            }
        }
        spans
    }

    /// The balls and anchors on the bar between two `ends` that are `length` apart, each with its [`Seat::shares`].
    fn nodes_between(&self, ends: [Node; 2], length: f64) -> Vec<(Node, DVec2)> {
        // The end with fewer rods is searched first. It usually reaches no ball, and the other search is then skipped.
        let sparser = usize::from(self.0[&ends[1]].len() < self.0[&ends[0]].len());
        let mut ways = [BTreeMap::new(), BTreeMap::new()];
        for end in [sparser, 1 - sparser] {
            ways[end] = self.distances(ends[end], length * (1.0 - STRAIGHT));
            if ways[end].len() == 1 {
                return Vec::new();
            }
        }
        let seat = |(&node, &a): (&Node, &f64)| {
            let &b = ways[1].get(&node)?;
            let excess = a + b - length;
            if excess.abs() <= STRAIGHT * length {
                return Some((node, DVec2::new(a / length, 0.0)));
            }
            let shares = thin_triangle([a, b], length)?;
            ends.iter().all(|&end| self.has_rod(node, end)).then_some((node, shares))
        };
        ways[0].iter().filter_map(seat).collect()
    }
}

/// Returns the apex of a triangle with sides `a` and `b` on a `base`, in units of the base's length. Returns `None`
/// unless the triangle is [`THIN`].
fn thin_triangle([a, b]: [f64; 2], base: f64) -> Option<DVec2> {
    // Heron's formula.
    let (factors, longest) = ([a + b - base, base + a - b, base - a + b], base.max(a).max(b));
    let factors = factors.map(|factor| if factor.abs() <= STRAIGHT * longest { 0.0 } else { factor });
    let height = ((a + b + base) * factors.iter().product::<f64>()).sqrt() / (2.0 * base);
    let along = 0.5 * (base + (a - b) * (a + b) / base);
    (height < THIN * base).then(|| DVec2::new(along, height) / base)
}

/// An upper bound on the sum of the two other sides of a thin triangle with this base.
fn longest_way(base: f64) -> f64 {
    base * (1.0 + 2.0 * THIN)
}

/// The seat of a ball that is in line with its first two anchors, but does not lie between them.
fn seat_beyond_anchors(ball: Node, rods: &[(Node, f64)]) -> Option<Seat> {
    let mut anchored = rods.iter().filter(|(end, _)| end.point().is_some());
    let &(first, a) = anchored.next()?;
    let &(second, b) = anchored.find(|(end, _)| *end != first)?;
    let shares = thin_triangle([a, b], first.point()?.distance(second.point()?))?;
    (!(0.0..=1.0).contains(&shares.x)).then_some(Seat { nodes: [ball, first, second], shares })
}

impl Node {
    pub fn anchor(point: DVec2) -> Self {
        Self::Anchor((point + 0.0).to_array().map(f64::to_bits))
    }
    pub fn point(self) -> Option<DVec2> {
        if let Self::Anchor(bits) = self { Some(bits.map(f64::from_bits).into()) } else { None }
    }
}

impl Bars {
    /// Finds the bars among `rods`, each given as its two ends and its length.
    pub fn of(rods: impl Iterator<Item = ([Node; 2], f64)>) -> Self {
        let (mut graph, mut spans) = (Graph(BTreeMap::new()), Vec::from_iter(rods));
        for &([first, second], length) in &spans {
            graph.0.entry(first).or_default().push((second, length));
            graph.0.entry(second).or_default().push((first, length));
        }
        spans.extend(graph.anchor_spans());
        spans.sort_by(|a, b| b.1.total_cmp(&a.1));
        // `seated` lists the bars that each node lies on, and `nodes` the nodes of each bar.
        let (mut bars, mut seated, mut nodes) =
            (Self::default(), BTreeMap::new(), Vec::<BTreeSet<Node>>::new());
        for (ends, length) in spans {
            let between = graph.nodes_between(ends, length);
            for &(node, shares) in &between {
                let its_bars: &mut Vec<usize> = seated.entry(node).or_default();
                // Skip the seat if the node already lies on a longer bar that contains both ends.
                if !its_bars.iter().any(|&bar| ends.iter().all(|end| nodes[bar].contains(end))) {
                    bars.add(Seat { nodes: [node, ends[0], ends[1]], shares });
                    its_bars.push(nodes.len());
                }
            }
            nodes.push(between.iter().map(|&(node, _)| node).chain(ends).collect());
        }
        for seat in graph.0.iter().filter_map(|(&node, rods)| seat_beyond_anchors(node, rods)) {
            bars.add(seat);
        }
        bars
    }

    fn add(&mut self, seat: Seat) {
        for node in seat.nodes {
            if let Node::Ball(ball) = node {
                self.0.entry(ball).or_default().push(seat);
            }
        }
    }

    pub fn seats_of(&self, ball: usize) -> &[Seat] {
        self.0.get(&ball).map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
