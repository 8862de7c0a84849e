//! How far the hand may move a side, so that the balls keep enough room.

use std::f64::consts::PI;

use carom::{BallState, Side, World};
use glam::DVec2;

use crate::framing::box_corners;
use crate::obstacle::Obstacle;

/// The largest fraction of their area that the balls may cover. Near a jam, a compressed gas heats up without bound.
const DENSEST: f64 = 0.6;
/// The least length of the space left for the balls, in diameters of the largest ball.
const LEAST_DIAMETERS: f64 = 1.1;
/// A side's slider spans at least the view's length divided by this number.
const SHORTEST_TRAVEL: f64 = 100.0;

/// How much space some balls take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bulk {
    area: f64,
    largest_diameter: f64,
}

impl Bulk {
    pub fn of(balls: impl Iterator<Item = BallState>) -> Self {
        balls.fold(Self::default(), |bulk, ball| Self {
            area: bulk.area + PI * ball.radius * ball.radius,
            largest_diameter: bulk.largest_diameter.max(2.0 * ball.radius),
        })
    }

    /// The least length of a space of this `breadth` that leaves the balls enough room.
    fn least_length(self, breadth: f64) -> f64 {
        (self.area / (DENSEST * breadth)).max(LEAST_DIAMETERS * self.largest_diameter)
    }
}

/// The least and the greatest position of `side` that lie in the view and leave room for all the balls' `bulk`.
pub fn within_box(world: &World, side: Side, bulk: Bulk) -> [f64; 2] {
    let (axis, [box_low, box_high]) = (side.axis(), box_corners(world));
    let room = bulk.least_length((box_high - box_low)[1 - axis]);
    let [low, high] = world.view().map(|corner| corner[axis]);
    let least = (high - low) / SHORTEST_TRAVEL;
    if is_low(side) {
        [low, (box_high[axis] - room).min(high).max(low + least)]
    } else {
        [(box_low[axis] + room).max(low).min(high - least), high]
    }
}

/// Like [`within_box`], but also leaves room for the balls that rails or arcs wall off in front of `side`.
pub fn within_compartment(world: &World, side: Side, bulk: Bulk) -> [f64; 2] {
    let [low, high] = within_box(world, side, bulk);
    let Some(limit) = innermost_position(world, side) else { return [low, high] };
    if is_low(side) { [low, high.min(limit)] } else { [low.max(limit), high] }
}

fn is_low(side: Side) -> bool {
    matches!(side, Side::Left | Side::Floor)
}

/// The innermost position that `side` may reach, or `None` if no obstacles wall off a compartment in front of it.
fn innermost_position(world: &World, side: Side) -> Option<f64> {
    let (axis, corners, scene) = (side.axis(), box_corners(world), world.settings());
    let (position, inward) = if is_low(side) { (corners[0][axis], 1.0) } else { (corners[1][axis], -1.0) };
    let across = corners.map(|corner| corner[1 - axis]);
    if !(position + across[1] - across[0]).is_finite() {
        return None;
    }
    let depth = |point: DVec2| inward * (point[axis] - position);
    let smallest_diameter = world.iter_balls().map(|ball| 2.0 * ball.radius).reduce(f64::min)?;

    // Each straight piece of wall in front of the side, by its depth and its span across the box.
    let mut walls: Vec<(f64, [f64; 2])> = Vec::new();
    let solid = scene.obstacles().filter(|&body| scene.is_solid(body));
    for obstacle in solid.filter_map(|body| Obstacle::now(world, body)) {
        for ends in obstacle.wall_points().windows(2) {
            let (a, b) = (ends[0][1 - axis], ends[1][1 - axis]);
            walls.push((depth(ends[0].midpoint(ends[1])), [a.min(b), a.max(b)]));
        }
    }
    walls.retain(|wall| wall.0 > 0.0);
    walls.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Add walls from the nearest on. The compartment ends at the one that closes the last gap that a ball could pass.
    let counts: Vec<usize> = (1..=walls.len()).collect();
    let length =
        walls.get(counts.partition_point(|&count| has_gap(&walls[..count], across, smallest_diameter)))?.0;
    let inside = Bulk::of(world.iter_balls().filter(|ball| depth(ball.position.into()) < length));
    Some(position + inward * (length - inside.least_length(across[1] - across[0])))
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
