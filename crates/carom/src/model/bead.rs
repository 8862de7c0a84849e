//! A *bead* is a ball on a straight [bar](super::bars) of rods, as the solvers see it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::balls::Balls;
use super::bars::{Node, Seat};
use super::rigid_body::RigidBody;
use super::row::WideRow;
use super::rules::Rules;
use super::twist::Twist;

/// The furthest a ball may be off its bar and still get a bead's row, in multiples of a crowd's deepest overlap.
const MOST_BENDING: f64 = 8.0;

/// The condition that keeps a ball or a pivot on its bar. It is linear in the three positions, so parabolas and
/// straight steps both keep it exactly, and it does no work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bead {
    /// The index in the contact set of the first node that can move.
    place: usize,
    /// The seated node and the bar's two ends. A movable node is stored as its index in the set, and an offset to add
    /// to that body's position. A fixed node is stored as `None` and its position.
    nodes: [(Option<usize>, DVec2); 3],
    /// How far a solve must move the node across the bar, relative to its seat.
    pub target: f64,
    shares: DVec2,
    /// The unit vector across the bar.
    across: DVec2,
    /// How far the node is off its seat along `across`, in metres.
    pub offset: f64,
    /// The bar's length in metres.
    length: f64,
}

impl Bead {
    /// Finds the beads among the balls with the handles `members`. `bodies` starts with their bodies, in order.
    pub fn among(
        members: &[usize],
        bodies: &[RigidBody],
        (balls, rules): (&Balls, &Rules),
        is_moved: impl Fn(usize) -> bool,
    ) -> Vec<Self> {
        let (bars, mut beads) = (balls.joints.bars(), Vec::new());
        if bars.is_empty() {
            return beads;
        }
        let places: BTreeMap<&usize, usize> =
            members.iter().zip(0..).filter(|&(_, place)| is_moved(place)).collect();
        for (ball, &place) in &places {
            let RigidBody { position, radius, .. } = bodies[place];
            let locate = |node: Node| {
                let (end, at, own) = match node {
                    Node::Ball(other) if places.contains_key(&other) => {
                        (Some(places[&other]), bodies[places[&other]].position, DVec2::ZERO)
                    }
                    Node::Ball(other) if balls.is_held(other) => {
                        (None, balls.path(other).position, balls.path(other).position)
                    }
                    anchor => (None, anchor.point()?, anchor.point()?),
                };
                Some((end, own - rules.space.periods_in(at - position)))
            };
            for seat in bars.seats_of(**ball) {
                let [Some(seated), Some(first), Some(second)] = seat.nodes.map(locate) else { continue };
                let nodes = [seated, first, second];
                // All three nodes list the seat, so only the first that can move makes the bead.
                if nodes.iter().find_map(|node| node.0) != Some(place) || is_welded_whole(seat, balls) {
                    continue;
                }
                let on_side = |side: f64| {
                    let shares = seat.shares * DVec2::new(1.0, side);
                    Self { place, nodes, shares, ..Self::default() }.measured(bodies)
                };
                let (left, right) = (on_side(1.0), on_side(-1.0));
                let bead = if right.offset.abs() < left.offset.abs() { right } else { left };
                if bead.offset.abs() <= MOST_BENDING * rules.crowd_overlap * radius {
                    beads.push(bead);
                }
            }
        }
        beads
    }

    /// Returns this bead with its direction, length and offset recomputed from the positions of `bodies`.
    pub fn measured(self, bodies: &[RigidBody]) -> Self {
        let [seated, first, second] =
            self.nodes.map(|(place, rest)| place.map_or(rest, |place| bodies[place].position + rest));
        let (line, from_first) = (second - first, seated - first);
        let (length, across) = (line.length(), line.perp() / line.length());
        Self { across, length, offset: across.dot(from_first - self.shares.rotate(line)), ..self }
    }

    pub fn row(&self) -> WideRow {
        // The seat is first + z (second − first), where z is `shares` as a complex number.
        let on_second = DVec2::new(self.shares.x, -self.shares.y).rotate(self.across);
        let pushes = [self.across, on_second - self.across, -on_second];
        let push = |node: usize| match self.nodes[node].0 {
            Some(place) => (place, Twist::linear(pushes[node])),
            None => (self.place, Twist::ZERO),
        };
        WideRow::equality([0, 1, 2].map(push), self.target)
    }

    /// Whether `velocities` bend the bar faster than their `rounding` and a position error of `touch` metres explain.
    pub fn is_bent_by(&self, velocities: &[Twist], top_speed: f64, [rounding, touch]: [f64; 2]) -> bool {
        self.row().rate(velocities).abs() > rounding + top_speed * touch / self.length
    }
}

/// Whether all three nodes are in one welded body, which keeps its shape by itself.
fn is_welded_whole(seat: &Seat, balls: &Balls) -> bool {
    let [Node::Ball(seated), Node::Ball(first), Node::Ball(second)] = seat.nodes else { return false };
    balls.joints.welds.share_body(seated, first) && balls.joints.welds.share_body(seated, second)
}
