//! The hand never gets a ball through an obstacle, however fast it drags.

use std::collections::BTreeSet;

use carom::{Scene, World};
use glam::DVec2;

use crate::random_scene::{Dice, seeds};
use crate::{built_in, distance, world};

/// Points along every solid obstacle, at most `spacing` apart.
fn outline(scene: &Scene, spacing: f64) -> Vec<DVec2> {
    let shares = |length: f64| {
        let count = (length / spacing).ceil();
        (0..=count as u32).map(move |step| f64::from(step) / count)
    };
    let mut points = Vec::new();
    for pair in scene.rails.iter().filter(|rail| rail.solid).flat_map(|rail| rail.points.windows(2)) {
        let (from, to) = (DVec2::from(pair[0]), DVec2::from(pair[1]));
        points.extend(shares(from.distance(to)).map(|share| from.lerp(to, share)));
    }
    let pegs = scene.pegs.iter().map(|peg| (peg.position, peg.radius, [0.0, 360.0]));
    let rings = scene.rings.iter().map(|ring| (ring.position, ring.radius, [0.0, 360.0]));
    let arcs = scene.arcs.iter().map(|arc| (arc.position, arc.radius, arc.degrees));
    for (centre, radius, [from, to]) in pegs.chain(rings).chain(arcs) {
        for share in shares(radius * (to - from).to_radians()) {
            let (sine, cosine) = libm::sincos((from + share * (to - from)).to_radians());
            points.push(DVec2::from(centre) + radius * DVec2::new(cosine, sine));
        }
    }
    points
}

/// Drags ball 0 to random places in and around the view. It must keep clear of every obstacle, and within the cells
/// that a flood from its start reaches.
fn assert_stays_fenced_in(mut world: World, seed: u64, drags: usize, name: &str) {
    let (ball, [low, high]) = (world.balls()[0], world.view().map(DVec2::from));
    let points = outline(world.scene(), ball.radius / 4.0);
    let cell = |point: DVec2| (point / (ball.radius / 2.0)).floor().to_array().map(|index| index as i64);
    let walls: BTreeSet<[i64; 2]> = points.iter().copied().map(cell).collect();
    let (mut reached, mut open) = (BTreeSet::new(), vec![cell(ball.position.into())]);
    while let Some(here @ [x, y]) = open.pop() {
        let is_in_view = (0..2).all(|axis| (cell(low)[axis]..=cell(high)[axis]).contains(&here[axis]));
        if is_in_view && !walls.contains(&here) && reached.insert(here) {
            open.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    let (mut dice, margin) = (Dice::new(seed), 0.2 * (high - low));
    world.grab(0).unwrap();
    for drag in 0..drags {
        let mut to = [0, 1].map(|axis| dice.between(low[axis] - margin[axis], high[axis] + margin[axis]));
        if drag % 2 == 0 {
            // Round numbers lead exactly along the tangents where obstacles join.
            to = to.map(|coordinate| (2.0 * coordinate).round() / 2.0);
        }
        let end = DVec2::from(world.drag_held(0, to).unwrap());
        let clearance = points.iter().map(|point| point.distance(end)).fold(f64::INFINITY, f64::min);
        assert!(
            reached.contains(&cell(end)) && clearance > ball.radius - 1e-9,
            "{name}: drag {drag} to {to:?} ends at {end}"
        );
    }
}

#[test]
fn a_drag_along_a_rail_goes_on_round_the_arc_that_joins_it() {
    let mut world = built_in("stadium");
    world.grab(0).unwrap();
    world.drag_held(0, [0.5, 1.2]).unwrap();
    let end = world.drag_held(0, [1.5, 1.2]).unwrap();
    // The nearest point to the target, on the circle of 1 − 0.06 m about (1, 0).
    let nearest = DVec2::X + 0.94 * DVec2::new(0.5, 1.2).normalize();
    assert!(distance(end, nearest.into()) < 1e-6, "{end:?}");
}

#[test]
fn random_fast_drags_never_leave_a_built_in_scene() {
    for (name, _) in Scene::built_in_sources() {
        let mut world = built_in(name);
        if name.starts_with("empty-") {
            world.add_ball(&carom::scene::Ball::new([2.0, 1.5], 0.2)).unwrap();
        }
        let has_obstacles = !outline(world.scene(), 1.0).is_empty();
        // Other balls would only keep the dragged one away from the obstacles.
        while has_obstacles && world.ball_count() > 1 {
            world.remove_ball(1).unwrap();
        }

        if has_obstacles {
            assert_stays_fenced_in(world, 1, 1000, name);
            continue;
        }
        let (mut dice, [low, high], sides) = (Dice::new(1), world.view(), world.box_now());
        world.grab(0).unwrap();
        for _ in 0..10 {
            world.drag_held(0, [0, 1].map(|axis| dice.between(low[axis] - 1.0, high[axis] + 1.0))).unwrap();
            let carom::BallState { position: [x, y], radius, .. } = world.balls()[0];
            let gaps = [
                sides.left.map(|left| x - left),
                sides.right.map(|right| right - x),
                sides.floor.map(|floor| y - floor),
                sides.ceiling.map(|ceiling| ceiling - y),
            ];
            // A side that wraps is no fence, so there only the centre must be in the box.
            let least = |side: usize| if sides.wraps()[side / 2] { 0.0 } else { radius };
            let rounding = f64::min(1e-9, 1e-4 * radius);
            let is_inside = (0..4).all(|side| gaps[side].is_none_or(|gap| gap > least(side) - rounding));
            assert!(is_inside, "{name}: ({x}, {y})");
        }
    }
}

#[test]
fn random_fast_drags_never_leave_or_enter_a_rounded_polygon() {
    for seed in seeds(20) {
        let mut dice = Dice::new(seed);
        let (corners, turn, radius) = (2 + seed % 4, dice.between(0.0, 60.0), dice.between(0.05, 0.7));
        let direction = |degrees: f64| {
            let (sine, cosine) = libm::sincos(degrees.to_radians());
            DVec2::new(cosine, sine)
        };
        let (span, mut parts) = (360.0 / corners as f64, String::new());
        for corner in 0..corners {
            let middle = turn + span * corner as f64;
            let [from, to] = [middle - span / 2.0, middle + span / 2.0];
            let ends =
                [middle, middle + span].map(|each| (direction(each) + radius * direction(to)).to_array());
            let centre = direction(middle).to_array();
            parts +=
                &format!("[[arc]]\nposition = {centre:?}\nradius = {radius}\ndegrees = [{from}, {to}]\n");
            parts += &format!("[[rail]]\npoints = {ends:?}\n");
        }
        let start = if seed % 3 == 0 || radius < 0.15 { 1.85 } else { 0.0 };
        let ball = format!("ball = [{{ position = [{start}, {start}], radius = 0.1 }}]");
        let world = world(&format!("view = [[-2, -2], [2, 2]]\n{ball}\n{parts}"));
        assert_stays_fenced_in(world, seed, 300, &format!("seed {seed}"));
    }
}
