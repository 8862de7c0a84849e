//! Moves a dragged ball by collide-and-slide. The ball makes straight moves, called *sweeps*. Each ends at the first
//! contact, and brings the ball nearer to its target.
//!
//! The ball is treated as a point, and everything else as grown by its radius.

use glam::DVec2;

use crate::geometry::{CircularArc, Shape, Space};
use crate::model::BallState;

/// The limit on slides in one drag, after which the ball stays put. Round a curved body they converge geometrically.
const MOST_SWEEPS: usize = 200;
/// How deep a sweep may cut into a barrier, as a fraction of the largest coordinate. This allows for the rounding error
/// of a move along a tangent.
const GRAZE: f64 = 4.0 * f64::EPSILON;
/// A gap, or progress towards the target, counts as zero below this fraction of the largest coordinate.
const NEGLIGIBLE: f64 = 1e-12;

/// A region that the dragged ball's centre may not enter.
#[derive(Clone, Copy, Debug)]
pub enum Barrier {
    /// All points behind `point`, seen along the unit vector `normal`.
    HalfPlane { point: DVec2, normal: DVec2 },
    /// The inside of a circle.
    Disc { centre: DVec2, radius: f64 },
    /// The outside of a circle.
    Enclosure { centre: DVec2, radius: f64 },
    /// The rectangle that reaches `radius` to each side of a segment. Its ends need a `Disc` each.
    Strip { ends: [DVec2; 2], radius: f64 },
    /// The points within `radius` of an arc, in the sector that it spans. Its ends need a `Disc` each.
    Bow { arc: CircularArc, radius: f64 },
}

impl Barrier {
    /// The barriers of an obstacle's `shape`, moved by `shift`, for a ball of this `radius` that is at `start`.
    fn around(shape: &Shape, shift: DVec2, start: DVec2, radius: f64) -> Vec<Self> {
        let disc = |centre: DVec2, size: f64| Self::Disc { centre: centre + shift, radius: size + radius };
        let middle = match *shape {
            Shape::Ring { centre, radius: size } if start.distance(centre + shift) < size => {
                Some(Self::Enclosure { centre: centre + shift, radius: size - radius })
            }
            Shape::Ring { centre, radius } | Shape::Peg { centre, radius } => Some(disc(centre, radius)),
            Shape::Face(face) => Some(Self::Strip { ends: face.ends().map(|end| end + shift), radius }),
            Shape::Arc(mut arc) => {
                arc.centre += shift;
                Some(Self::Bow { arc, radius })
            }
            Shape::Side(_) | Shape::Corner { .. } => None,
        };
        shape.ends().into_iter().flatten().map(|(end, _)| disc(end, 0.0)).chain(middle).collect()
    }

    /// Returns how far `position` is outside the barrier, and the unit vector that points away from the barrier.
    fn gap(self, position: DVec2) -> (f64, DVec2) {
        let from = |origin: DVec2| (position.distance(origin), (position - origin).normalize_or_zero());
        match self {
            Self::HalfPlane { point, normal } => ((position - point).dot(normal), normal),
            Self::Disc { centre, radius } => (from(centre).0 - radius, from(centre).1),
            Self::Enclosure { centre, radius } => (radius - from(centre).0, -from(centre).1),
            Self::Strip { ends: [a, b], radius } => {
                let share = (position - a).dot(b - a) / a.distance_squared(b);
                Self::Disc { centre: a.lerp(b, share.clamp(0.0, 1.0)), radius }.gap(position)
            }
            Self::Bow { arc, radius } => Self::Disc { centre: arc.nearest(position), radius }.gap(position),
        }
    }

    /// Returns how far a point moves from `start` along the unit vector `direction` before it enters the barrier, or
    /// `None` if over `length`. A point that starts inside, as in a crowd, may move but not deeper.
    fn sweep(self, start: DVec2, direction: DVec2, length: f64, graze: f64) -> Option<f64> {
        let against_plane = |gap: f64, normal: DVec2| {
            let (gap, closing) = (gap.max(0.0), -direction.dot(normal));
            (closing * length > gap + graze).then(|| gap / closing)
        };
        // Gives the distance along the line to its point nearest `centre`, and half the chord that the circle cuts.
        let chord = |centre: DVec2, radius: f64| {
            let (along, across) = (direction.dot(centre - start), direction.perp_dot(centre - start));
            (along, ((radius - across) * (radius + across)).max(0.0).sqrt())
        };
        match self {
            Self::HalfPlane { normal, .. } => against_plane(self.gap(start).0, normal),
            Self::Disc { centre, radius } => {
                let radius = radius.min(start.distance(centre));
                let (along, half) = chord(centre, radius);
                let nearest = start + direction * along.clamp(0.0, length);
                (nearest.distance(centre) < radius - graze).then(|| (along - half).max(0.0))
            }
            Self::Enclosure { centre, radius } => {
                let radius = radius.max(start.distance(centre));
                let (along, half) = chord(centre, radius);
                let end = start + direction * length;
                (end.distance(centre) > radius + graze).then(|| (along + half).max(0.0))
            }
            Self::Strip { ends: [a, b], radius } => {
                let across = (b - a).normalize().perp();
                let height = (start - a).dot(across);
                let distance = against_plane(height.abs() - radius, across * height.signum())?;
                let share = (start + direction * distance - a).dot(b - a) / a.distance_squared(b);
                (0.0..=1.0).contains(&share).then_some(distance)
            }
            Self::Bow { arc, radius } => {
                let radius = radius.min(start.distance(arc.nearest(start)));
                // The line can enter or leave the barrier only where it crosses one of its two circles, or an edge
                // of its sector. So each piece between two crossings is inside or outside as a whole, and its middle
                // tells which. A test at a crossing itself would depend on rounding where an arc joins a rail.
                let mut crossings = vec![0.0, length];
                for circle in [arc.radius + radius, (arc.radius - radius).max(0.0)] {
                    let (along, half) = chord(arc.centre, circle);
                    crossings.extend([along - half, along + half]);
                }
                for (end, tangent) in arc.ends() {
                    crossings.push((end - start).dot(tangent) / direction.dot(tangent));
                }
                crossings.retain(|distance| (0.0..=length).contains(distance));
                crossings.sort_by(f64::total_cmp);
                let is_inside = |piece: &&[f64]| {
                    let middle = start + direction * piece[0].midpoint(piece[1]);
                    let depth = radius - (middle.distance(arc.centre) - arc.radius).abs();
                    arc.overhang(middle) <= 0.0 && depth > graze + GRAZE * arc.radius
                };
                crossings.windows(2).find(is_inside).map(|piece| piece[0])
            }
        }
    }

    /// Returns the point to slide towards from `position`, which touches the barrier, to get nearer to `target`.
    fn slide(self, position: DVec2, target: DVec2) -> DVec2 {
        match self {
            // Every tangent leaves the enclosing circle, so slide along a chord.
            Self::Enclosure { centre, radius } => centre + (target - centre).clamp_length_max(radius),
            Self::Bow { arc, radius } if position.distance(arc.centre) < arc.radius => {
                Self::Enclosure { centre: arc.centre, radius: (arc.radius - radius).max(0.0) }
                    .slide(position, target)
            }
            _ => position + (target - position).reject_from_normalized(self.gap(position).1),
        }
    }
}

/// Returns the barriers for the ball with index `dragged`, whose centre must stay between `low` and `high`. `shapes` are
/// the obstacles.
pub fn barriers(
    shapes: &[Shape],
    space: &Space,
    [low, high]: [DVec2; 2],
    balls: &[BallState],
    dragged: usize,
) -> Vec<Barrier> {
    let (start, radius) = (DVec2::from(balls[dragged].position), balls[dragged].radius);
    let bounds = [(low, DVec2::X), (low, DVec2::Y), (high, DVec2::NEG_X), (high, DVec2::NEG_Y)];
    let mut barriers = Vec::from(bounds.map(|(point, normal)| Barrier::HalfPlane { point, normal }));
    for shift in space.images(start) {
        for (_, other) in balls.iter().enumerate().filter(|&(ball, _)| ball != dragged) {
            let centre = DVec2::from(other.position) + shift;
            barriers.push(Barrier::Disc { centre, radius: other.radius + radius });
        }
        barriers.extend(shapes.iter().flat_map(|shape| Barrier::around(shape, shift, start, radius)));
    }
    barriers
}

/// Moves a point from `start` towards `target`, sliding along any barriers, and returns where it stops.
pub fn destination(start: DVec2, target: DVec2, mut barriers: Vec<Barrier>) -> DVec2 {
    // No sweep ends farther from the target than it starts, so distant barriers can be dropped.
    let reach = start.distance(target);
    barriers.retain(|barrier| barrier.gap(start).0 <= 2.0 * reach);
    let magnitude = start.abs().max(target.abs()).max_element() + reach;
    let swept = |from: DVec2, to: DVec2| {
        let (length, direction) = (from.distance(to), (to - from).normalize_or_zero());
        let hits =
            barriers.iter().filter_map(|barrier| barrier.sweep(from, direction, length, GRAZE * magnitude));
        hits.reduce(f64::min).map_or(to, |distance| from + direction * distance.min(length))
    };
    let mut position = swept(start, target);
    for _ in 0..MOST_SWEEPS {
        let touched = barriers.iter().filter(|barrier| barrier.gap(position).0 <= NEGLIGIBLE * magnitude);
        let slides = touched.map(|barrier| swept(swept(position, barrier.slide(position, target)), target));
        match slides.min_by(|a, b| a.distance(target).total_cmp(&b.distance(target))) {
            Some(next) if next.distance(target) < position.distance(target) - NEGLIGIBLE * magnitude => {
                position = next;
            }
            _ => break,
        }
    }
    position
}
