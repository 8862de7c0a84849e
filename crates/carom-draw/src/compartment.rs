//! The room in front of a side, where rails or arcs wall it off from the rest of the box.

use std::f64::consts::PI;

use carom::{Side, World};
use glam::DVec2;

use crate::obstacle::Obstacle;

/// The straight pieces that stand for an arc.
const ARC_PIECES: u32 = 16;

/// The least and the greatest place for `side` at which the balls of its compartment cover no more than the share
/// `densest` of it. Without such a compartment there is no limit.
pub fn travel(world: &World, side: Side, densest: f64) -> [f64; 2] {
    let is_low = matches!(side, Side::Left | Side::Floor);
    match last_place(world, side, if is_low { 1.0 } else { -1.0 }, densest) {
        Some(place) if is_low => [f64::NEG_INFINITY, place],
        Some(place) => [place, f64::INFINITY],
        None => [f64::NEG_INFINITY, f64::INFINITY],
    }
}

/// `inward` is the sign of a move into the box.
fn last_place(world: &World, side: Side, inward: f64, densest: f64) -> Option<f64> {
    let (axis, sides) = (side.axis(), world.box_now());
    let ends = [[sides.left, sides.right], [sides.floor, sides.ceiling]];
    let place = ends[axis][usize::from(inward < 0.0)]?;
    let breadth = [ends[1 - axis][0]?, ends[1 - axis][1]?];
    let depth = |point: DVec2| inward * (point[axis] - place);
    let smallest_diameter = world.iter_balls().map(|ball| 2.0 * ball.radius).reduce(f64::min)?;

    let mut walls: Vec<(f64, [f64; 2])> = Vec::new();
    for [from, to] in segments(world) {
        let (a, b) = (from[1 - axis], to[1 - axis]);
        walls.push((depth(from.midpoint(to)), [a.min(b), a.max(b)]));
    }
    walls.retain(|wall| wall.0 > 0.0);
    walls.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The compartment ends at the first wall with which the nearer ones leave no gap for a ball.
    let counts: Vec<usize> = (1..=walls.len()).collect();
    let last = counts.partition_point(|&count| has_gap(&walls[..count], breadth, smallest_diameter));
    let length = walls.get(last)?.0;

    let (mut area, mut widest) = (0.0, 0.0f64);
    for ball in world.iter_balls().filter(|ball| depth(ball.position.into()) < length) {
        area += PI * ball.radius * ball.radius;
        widest = widest.max(2.0 * ball.radius);
    }
    let room = (area / (densest * (breadth[1] - breadth[0]))).max(1.1 * widest);
    Some(place + inward * (length - room))
}

/// Whether the spans of `walls` leave a gap of `width` anywhere across the box.
fn has_gap(walls: &[(f64, [f64; 2])], [low, high]: [f64; 2], width: f64) -> bool {
    let mut spans: Vec<[f64; 2]> = walls.iter().map(|wall| wall.1).collect();
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut covered_to = low;
    for [from, to] in spans {
        if from.min(high) - covered_to >= width {
            return true;
        }
        covered_to = covered_to.max(to);
    }
    high - covered_to >= width
}

/// The straight pieces of the rails and arcs that are solid now.
fn segments(world: &World) -> Vec<[DVec2; 2]> {
    let (scene, mut segments) = (world.settings(), Vec::new());
    for body in Obstacle::bodies(scene).filter(|&body| Obstacle::is_solid(scene, body)) {
        let points = match Obstacle::of(scene, body, DVec2::ZERO) {
            Some(Obstacle::Rail(points)) => points,
            Some(Obstacle::Arc(centre, radius, [from, span])) => {
                let point = |piece: u32| {
                    let (sine, cosine) = libm::sincos(from + span * f64::from(piece) / f64::from(ARC_PIECES));
                    centre + radius * DVec2::new(cosine, sine)
                };
                (0..=ARC_PIECES).map(point).collect()
            }
            _ => continue,
        };
        segments.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
    }
    segments
}
