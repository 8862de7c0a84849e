//! A ball on a straight [bar](super::bars) of rods, as the solvers see it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::balls::Balls;
use super::bars::{Node, Seat};
use super::rigid_body::RigidBody;
use super::row::WideRow;
use super::rules::Rules;
use super::twist::Twist;

/// A ball that is further off its bar than this many times a crowd's deepest overlap is left to its rods.
const MOST_BENDING: f64 = 8.0;

/// The condition that keeps a ball of a contact set on its bar. It is linear in the three positions, so parabolas and
/// straight steps both keep it exactly, and it does no work.
#[derive(Clone, Copy, Debug)]
pub struct Bead {
    pub place: usize,
    /// For each end of the bar: its place if it can move, and what to add to that body's position or to nothing.
    ends: [(Option<usize>, DVec2); 2],
    shares: DVec2,
    /// The unit vector across the bar, and how far the ball is off its seat along that.
    across: DVec2,
    pub offset: f64,
    /// The bar's, in metres.
    length: f64,
}

impl Bead {
    /// Those among the `members` of a set, which have the first places of `bodies`.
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
        let is_single = |&(&ball, place): &(&usize, usize)| is_moved(place) && !balls.joints.welds.has(ball);
        let places: BTreeMap<&usize, usize> = members.iter().zip(0..).filter(is_single).collect();
        for (ball, &place) in &places {
            let RigidBody { position, radius, .. } = bodies[place];
            let end = |node: Node| {
                let (end, at, own) = match node {
                    Node::Ball(other) if places.contains_key(&other) => {
                        (Some(places[&other]), bodies[places[&other]].position, DVec2::ZERO)
                    }
                    Node::Ball(other) => {
                        let at = balls.is_held(other).then(|| balls.path(other).position)?;
                        (None, at, at)
                    }
                    anchor => (None, anchor.point()?, anchor.point()?),
                };
                Some((end, own - rules.space.periods_in(at - position)))
            };
            for &Seat { ends, shares } in bars.seats_of(**ball) {
                let [Some(first), Some(second)] = ends.map(end) else { continue };
                let on_side = |side: f64| {
                    let shares = shares * DVec2::new(1.0, side);
                    Self {
                        place,
                        ends: [first, second],
                        shares,
                        across: DVec2::ZERO,
                        offset: 0.0,
                        length: 0.0,
                    }
                    .measured(bodies)
                };
                let (left, right) = (on_side(1.0), on_side(-1.0));
                let bead = if right.offset.abs() < left.offset.abs() { right } else { left };
                beads.extend(
                    (bead.offset.abs() <= MOST_BENDING * rules.crowd_overlap * radius).then_some(bead),
                );
            }
        }
        beads
    }

    /// The same bead at the present positions.
    pub fn measured(self, bodies: &[RigidBody]) -> Self {
        let [first, second] =
            self.ends.map(|(place, rest)| place.map_or(rest, |place| bodies[place].position + rest));
        let (line, from_first) = (second - first, bodies[self.place].position - first);
        let (length, across) = (line.length(), line.perp() / line.length());
        Self { across, length, offset: across.dot(from_first - self.shares.rotate(line)), ..self }
    }

    /// The ball goes across the bar as its seat does, and by `target` more.
    pub fn row(&self, target: f64) -> WideRow {
        // The seat is first + z (second − first), where z is `shares` as a complex number.
        let on_second = DVec2::new(self.shares.x, -self.shares.y).rotate(self.across);
        let push = |end: Option<usize>, push: DVec2| {
            end.map_or((self.place, Twist::ZERO), |place| (place, Twist::linear(-push)))
        };
        let pushes = [
            (self.place, Twist::linear(self.across)),
            push(self.ends[0].0, self.across - on_second),
            push(self.ends[1].0, on_second),
        ];
        WideRow::equality(pushes, target)
    }

    /// Whether these velocities would bend the bar, by more than a shift of `touch` metres and their `rounding` explain.
    pub fn is_bent_by(&self, velocities: &[Twist], top_speed: f64, [rounding, touch]: [f64; 2]) -> bool {
        self.row(0.0).rate(velocities).abs() > rounding + top_speed * touch / self.length
    }
}
