//! The engine, tested through its public interface.

mod account;
mod agenda;
mod blocks_and_pulleys;
mod built_scene;
mod cases;
mod changes;
mod crowds;
mod dissipation;
mod doors;
mod driven_properties;
mod driven_scene;
mod driving;
mod fences;
mod fills;
mod flows;
mod forced_properties;
mod forced_scene;
mod forces;
mod format_1;
mod formats_2_and_3;
mod frames;
mod gallery;
mod grains;
mod granular_flows;
mod hand;
mod hard_discs;
mod heaps;
mod inertia;
mod invariance;
mod joined_scene;
mod joint_properties;
mod lossless_scene;
mod machine_properties;
mod machine_scene;
mod materials;
mod measures;
mod movers;
mod orbits_and_drag;
mod placed_heaps;
mod properties;
mod random_scene;
mod scene_errors;
mod shear_and_growth;
mod snapshots;
mod spinning;
mod springs;
mod sticking;
mod strings;
mod support;
mod surfaces;
mod tables;
mod thermodynamics;
mod threads;
mod tight_starts;

use carom::summary::Summary;
use carom::{Body, ObstacleState, Scene, World};
use glam::DVec2;

fn world(text: &str) -> World {
    World::from_text(text).unwrap()
}

fn built_in(name: &str) -> World {
    World::new(&Scene::built_in(name).unwrap()).unwrap()
}

fn digest(world: &World) -> String {
    Summary::of(world).digest
}

fn assert_opens_again(world: &World, about: &str) {
    let resumed = World::resume(&world.snapshot())
        .unwrap_or_else(|error| panic!("{about} at {} s: {error}", world.time()));
    assert_eq!(digest(&resumed), digest(world), "{about}");
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    DVec2::from(a).distance(b.into())
}

/// The distance from `point` to the nearest side or obstacle.
fn clearance(scene: &Scene, point: [f64; 2]) -> f64 {
    let ([x, y], sides) = (point, scene.sides);
    let to_sides = [
        sides.left.map(|s| x - s),
        sides.right.map(|s| s - x),
        sides.floor.map(|s| y - s),
        sides.ceiling.map(|s| s - y),
    ];
    let to_segment = |ends: &[[f64; 2]]| {
        let (offset, span) =
            (DVec2::from(point) - DVec2::from(ends[0]), DVec2::from(ends[1]) - DVec2::from(ends[0]));
        offset.distance(span * (offset.dot(span) / span.length_squared()).clamp(0.0, 1.0))
    };
    let to_arc = |arc: &carom::scene::Arc| {
        let offset = DVec2::from(point) - DVec2::from(arc.position);
        let is_beside =
            (libm::atan2(offset.y, offset.x).to_degrees() - arc.degrees[0]).rem_euclid(360.0) <= arc.span();
        let to_end = |degrees: f64| {
            offset.distance(
                DVec2::new(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians())) * arc.radius,
            )
        };
        if is_beside {
            (offset.length() - arc.radius).abs()
        } else {
            to_end(arc.degrees[0]).min(to_end(arc.degrees[1]))
        }
    };
    (to_sides.into_iter().enumerate().filter_map(|(side, gap)| gap.filter(|_| !sides.wraps()[side / 2])))
        .chain(
            scene.pegs.iter().filter(|peg| peg.solid).map(|peg| distance(point, peg.position) - peg.radius),
        )
        .chain(
            scene
                .rings
                .iter()
                .filter(|ring| ring.solid)
                .map(|ring| (distance(point, ring.position) - ring.radius).abs()),
        )
        .chain(scene.arcs.iter().filter(|arc| arc.solid).map(to_arc))
        .chain(
            scene
                .rails
                .iter()
                .filter(|rail| rail.solid)
                .flat_map(|rail| rail.points.windows(2).map(to_segment)),
        )
        .fold(f64::INFINITY, f64::min)
}

/// Moves an obstacle of `scene` to where it is now.
fn place(scene: &mut Scene, now: &ObstacleState) {
    match now.obstacle {
        Body::Peg(peg) => scene.pegs[peg].position = now.place(scene.pegs[peg].position),
        Body::Ring(ring) => scene.rings[ring].position = now.place(scene.rings[ring].position),
        Body::Rail(rail) => scene.rails[rail].points.iter_mut().for_each(|point| *point = now.place(*point)),
        Body::Arc(arc) => {
            let arc = &mut scene.arcs[arc];
            (arc.position, arc.degrees) =
                (now.place(arc.position), arc.degrees.map(|it| it + now.angle.to_degrees()));
        }
        other => panic!("{other:?} is no obstacle"),
    }
}

/// The deepest overlap of a ball with anything, each in the `unit` that goes with the smaller radius in it.
fn deepest_overlap_in(world: &World, unit: impl Fn(f64) -> f64) -> f64 {
    let (mut balls, mut scene) = (world.balls(), world.settings().clone());
    scene.sides = world.box_now();
    world.obstacles().iter().for_each(|obstacle| place(&mut scene, obstacle));
    balls.sort_by(|a, b| (a.position[0] - a.radius).total_cmp(&(b.position[0] - b.radius)));
    let mut deepest = 0.0f64;
    for (index, ball) in balls.iter().enumerate() {
        assert!(DVec2::from(ball.position).is_finite());
        deepest = deepest.max((ball.radius - clearance(&scene, ball.position)) / unit(ball.radius));
        for other in balls[index + 1..]
            .iter()
            .take_while(|b| b.position[0] - b.radius < ball.position[0] + ball.radius)
        {
            let overlap = ball.radius + other.radius - distance(ball.position, other.position);
            deepest = deepest.max(overlap / unit(ball.radius.min(other.radius)));
        }
    }
    deepest
}

fn deepest_overlap(world: &World) -> f64 {
    deepest_overlap_in(world, |_| 1.0)
}
