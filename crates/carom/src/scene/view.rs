use glam::DVec2;

use super::definition::Scene;
use super::swing::{anchors, orbits, spring_swings, swings};
use crate::model::{Balls, Body, Side};

/// The view's margin where the box has no side, as a fraction of the scene's size.
const ROOM_IN_EXTENTS: f64 = 0.2;
/// The smallest such margin, in radii of the largest ball.
const ROOM_IN_RADII: f64 = 3.0;
/// Without walls, the view is at least this many times as wide as it is high, to suit a screen.
const SCREEN_SHAPE: f64 = 1.3;

/// The corners of what is shown: the scene's `view`, if it has one.
///
/// Otherwise the view ends at each side of the box, at the farthest position that the side will move to. Where a side
/// is missing, the view includes the balls, the obstacles, the swings and the orbits, plus a margin. It also includes
/// every fixed end of a joint, even one outside the box.
pub fn view(scene: &Scene, balls: &Balls) -> [[f64; 2]; 2] {
    if let Some(view) = scene.view {
        return view;
    }
    let [box_low, box_high] = swept_box(scene);
    let finite = |corner: DVec2, otherwise: DVec2| DVec2::select(corner.is_finite_mask(), corner, otherwise);
    let (mut low, mut high, mut largest) = (DVec2::INFINITY, DVec2::NEG_INFINITY, 0.0f64);
    for ball in 0..balls.len() {
        let (centre, radius) = (balls.path(ball).position, balls.radius(ball));
        (low, high, largest) = (low.min(centre - radius), high.max(centre + radius), largest.max(radius));
    }
    let pegs = scene.pegs.iter().map(|peg| (peg.position, peg.radius));
    let rings = scene.rings.iter().map(|ring| (ring.position, ring.radius));
    let points = scene.rails.iter().flat_map(|rail| &rail.points).map(|&point| (point, 0.0));
    let pulleys = scene.strings.iter().flat_map(|string| &string.over).map(|&point| (point, 0.0));
    let attractors = scene.attractors.iter().map(|attractor| (attractor.position, 0.0));
    let gates = scene.gates.iter().flat_map(|gate| &gate.points).map(|&point| (point, 0.0));
    largest = scene.sources.iter().map(|source| source.radii()[1]).fold(largest, f64::max);
    for (centre, radius) in pegs.chain(rings).chain(points).chain(pulleys).chain(attractors).chain(gates) {
        let corner = |offset: f64| (DVec2::from(centre) + offset).clamp(box_low, box_high);
        (low, high) = (low.min(corner(-radius)), high.max(corner(radius)));
    }
    let arcs =
        (0..scene.arcs.len()).flat_map(|arc| scene.shapes_of(Body::Arc(arc))).map(|shape| shape.bounds());
    for [from, to] in arcs
        .chain(swings(scene, balls))
        .chain(spring_swings(balls))
        .chain(orbits(scene, balls))
        .chain(machines(scene))
    {
        (low, high) = (low.min(from.clamp(box_low, box_high)), high.max(to.clamp(box_low, box_high)));
    }
    if balls.len() == 0 && !low.cmplt(high).any() {
        let point = finite(box_low, finite(box_high, DVec2::ZERO));
        (low, high, largest) = (point, point, 0.5);
    }
    let extent = finite(box_high, high) - finite(box_low, low);
    let room = (ROOM_IN_EXTENTS * extent.max_element()).max(ROOM_IN_RADII * largest);
    let room = DVec2::new(room.max(0.5 * (SCREEN_SHAPE * (extent.y + room) - extent.x)), room);
    let [low, high] = [finite(box_low, low - room), finite(box_high, high + room)];
    let of_springs = balls.joints.springs.iter().filter_map(|(_, spring)| spring.far_end.point());
    let pulleys = scene.strings.iter().flat_map(|string| &string.over).map(|&point| point.into());
    let fixed_ends = anchors(balls).map(|(_, anchor, _)| anchor).chain(of_springs).chain(pulleys);
    let outside = fixed_ends.filter(|&anchor| anchor.clamp(low, high) != anchor);
    outside
        .fold([low, high], |[low, high], anchor| [low.min(anchor - largest), high.max(anchor + largest)])
        .map(Into::into)
}

/// The rectangles around the sources, the sinks, and all that the obstacles that spin sweep through.
fn machines(scene: &Scene) -> impl Iterator<Item = [DVec2; 2]> {
    let sources = scene.sources.iter().map(|source| {
        let (radius, [low, high]) = (source.radii()[1], source.centres(source.radii()[1]).map(DVec2::from));
        [low - radius, high + radius]
    });
    let turning =
        scene.obstacles().filter(|&obstacle| scene.travel_of(obstacle).spin != 0.0).map(|obstacle| {
            let pivot = DVec2::from(scene.travel_of(obstacle).pivot);
            let reach =
                scene.shapes_of(obstacle).iter().map(|shape| shape.farthest(pivot)).fold(0.0, f64::max);
            [pivot - reach, pivot + reach]
        });
    sources.chain(scene.sinks.iter().map(|sink| sink.outline().bounds())).chain(turning)
}

/// The corners of the box, with each side at the farthest position that shaking and changes move it to. A side with no
/// known limit, such as a piston, is allowed a further half of the box's size.
pub fn swept_box(scene: &Scene) -> [DVec2; 2] {
    let corners @ [low, high] = scene.sides.corners();
    if scene.side.is_empty() && scene.changes.is_empty() {
        return corners;
    }
    // For each side, `out` is its outward displacement at time `now`, and `widest` is its largest so far.
    let (mut now, mut out, mut widest) = (0.0, [0.0; 4], [0.0f64; 4]);
    // Follows the sides under `settings` until the next change, if there is one.
    let mut follow = |settings: &Scene, until: Option<f64>| {
        for side in Side::ALL {
            let (keys, outward) = (settings.keys_of_side(side), side.normal().element_sum());
            let sizes = [(high - low)[side.axis()], (high - low)[1 - side.axis()]];
            let size = sizes.into_iter().find(|size| size.is_finite()).unwrap_or(1.0);
            let is_unbounded = keys.mass.is_some() || (until.is_none() && outward * keys.velocity > 0.0);
            let beyond = if is_unbounded { 0.5 * size } else { 2.0 * outward * keys.amplitude };
            if let (Some(until), None) = (until, keys.mass) {
                out[side as usize] += outward * keys.velocity * (until - now);
            }
            widest[side as usize] = widest[side as usize].max(out[side as usize] + beyond.max(0.0));
        }
        now = until.unwrap_or(now);
    };
    if let Ok(last) = scene.after_changes(|before, change| follow(before, Some(change.time))) {
        follow(&last, None);
    }
    let [left, right, floor, ceiling] = widest;
    [low - DVec2::new(left, floor), high + DVec2::new(right, ceiling)]
}
