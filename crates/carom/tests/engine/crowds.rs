//! Heaps: pouring, resting, waking, and what stays exact.
//!
//! `CAROM_BALLS=10000 cargo test --release -p carom crowds` runs them at another size.

use carom::scene::{Arrangement, Ball, Fill, Peg, Rail};
use carom::summary::Summary;
use carom::{Body, Goal, Scene, Side, Stop, World};

use crate::random_scene::{Dice, random_course};
use crate::{built_in, deepest_overlap_in, digest, distance};

const RADIUS: f64 = 0.05;

fn ball_count() -> usize {
    std::env::var("CAROM_BALLS").map_or(200, |count| count.parse().unwrap())
}

/// Balls at rest on a jittered lattice, in a box about as wide as they are high.
fn pile(count: usize, change: impl Fn(&mut Ball, f64)) -> Scene {
    let (mut scene, mut dice, columns) = (Scene::default(), Dice::new(1), count.isqrt() + 2);
    (scene.gravity, scene.restitution, scene.floor_resistance) = ([0.0, -9.81], 0.3, 0.1);
    (scene.sides.left, scene.sides.right, scene.sides.floor) =
        (Some(0.0), Some(0.12 * columns as f64 + 0.04), Some(0.0));
    for index in 0..count {
        let position = [index % columns, index / columns]
            .map(|place| 0.06 + 0.12 * place as f64 + dice.between(-0.005, 0.005));
        scene.balls.push(Ball::new(position, RADIUS));
        change(&mut scene.balls[index], dice.between(0.0, 1.0));
    }
    scene
}

fn overlap(world: &World) -> f64 {
    deepest_overlap_in(world, |radius| radius)
}

/// Runs to rest, which must come within `seconds`, and checks the overlap and the energy on the way.
fn settle(world: &mut World, seconds: f64) {
    let (end, balls) = (world.time() + seconds, world.balls());
    // The lift out of the deepest overlap at every layer is that share of the potential energy.
    let lift = 1e-3 * balls.iter().map(|ball| ball.mass * 9.81 * ball.position[1].abs()).sum::<f64>();
    let mut least_energy = world.energy();
    while world.advance(Goal::time(world.time() + 0.037).or_rest()).unwrap() != Stop::Rest {
        assert!(world.time() < end, "no rest within {seconds} s");
        assert!(overlap(world) < 1e-3 && world.energy() <= least_energy + lift, "at {} s", world.time());
        least_energy = least_energy.min(world.energy());
    }
    assert!(overlap(world) < 1e-6 && world.iter_balls().all(|ball| ball.velocity == [0.0; 2]));
}

fn assert_floor_carries_the_weight(world: &World) {
    let on_floor = world.supports().into_iter().filter(|support| support.other == Body::Side(Side::Floor));
    let (force, mass) = (
        on_floor.map(|support| support.force).sum::<f64>(),
        world.iter_balls().map(|ball| ball.mass).sum::<f64>(),
    );
    assert!((force / (9.81 * mass) - 1.0).abs() < 1e-6, "{force} N carry {mass} kg");
}

fn settled(scene: &Scene) -> World {
    let mut world = World::new(scene).unwrap();
    settle(&mut world, if scene.balls.len() > 1000 { 60.0 } else { 20.0 });
    assert_floor_carries_the_weight(&world);
    println!("at rest after {:.2} s, {:.2} stepped", world.time(), world.stepped());
    world
}

#[test]
fn a_pile_comes_to_rest_and_then_takes_no_events() {
    let mut world = settled(&pile(ball_count(), |_, _| {}));
    assert!(world.stepped() > 0.1 && world.stepped() < 1.0);
    assert_eq!(world.advance(Goal::time(1e6).or_events(4 * ball_count() as u64)), Ok(Stop::Time));
}

#[test]
fn so_does_a_pile_of_mixed_radii() {
    settled(&pile(ball_count(), |ball, share| ball.radius *= 1.0 - 0.8 * share));
}

#[test]
fn so_does_a_pile_of_mixed_masses() {
    settled(&pile(ball_count(), |ball, share| ball.mass = libm::pow(1000.0, share)));
}

#[test]
fn so_do_shallow_and_deep_piles_in_which_light_balls_carry_heavy_ones() {
    for count in [200, ball_count().max(1000)] {
        settled(&pile(count, |ball, share| ball.mass = if share < 0.5 { 1.0 } else { 1000.0 }));
    }
}

#[test]
fn so_do_piles_that_bounce_much_or_not_at_all() {
    for e in [0.0, 0.9] {
        let mut scene = pile(ball_count(), |_, _| {});
        scene.restitution = e;
        settled(&scene);
    }
}

#[test]
fn a_bullet_passes_through_no_ball_and_not_through_the_floor() {
    let mut world = settled(&pile(ball_count(), |_, _| {}));
    let top = world.iter_balls().map(|ball| ball.position[1]).fold(0.0, f64::max);
    let mut bullet = Ball::new([0.71, top + 0.2], RADIUS);
    (bullet.velocity, bullet.mass) = ([0.0, -1000.0], 50.0);
    world.add_ball(&bullet).unwrap();
    let start = world.time();
    // It goes a fiftieth of its radius from one look to the next.
    for look in 1..=3000 {
        world.advance_to(start + f64::from(look) * 1e-6).unwrap();
        assert!(overlap(&world) < 1e-3, "after {look} µs");
    }
    assert!(world.balls().last().unwrap().velocity[1] > -900.0);
}

#[test]
fn a_heap_wakes_when_it_loses_a_support_or_is_hit() {
    let mut world = settled(&pile(ball_count(), |_, _| {}));
    let height = |world: &World| world.iter_balls().map(|ball| ball.position[1]).sum::<f64>();
    let heaviest = world.supports().into_iter().max_by(|a, b| a.force.total_cmp(&b.force)).unwrap().ball;
    world.grab(heaviest).unwrap();
    settle(&mut world, 5.0);
    let [x, y] = [0.5, world.view()[1][1] - RADIUS];
    assert!(world.move_held(heaviest, [x, y]).unwrap());
    let before = height(&world);
    settle(&mut world, 60.0);
    assert!(height(&world) < before);
    world.release().unwrap();
    settle(&mut world, 60.0);
    assert_floor_carries_the_weight(&world);
}

#[test]
fn a_heavy_ball_that_wedges_very_light_ones_gains_no_energy() {
    let mut world = World::new(&random_course(923)).unwrap();
    world.advance_to(1.0).unwrap();
    let weight = world.iter_balls().map(|ball| 9.22 * ball.mass).sum::<f64>();
    for look in 1..100 {
        let energy = world.energy();
        world.advance_to(1.0 + f64::from(look) * 0.005).unwrap();
        assert!(world.energy() <= energy + 1e-4 * weight, "at {} s", world.time());
    }
}

#[test]
fn a_ball_far_from_the_crowd_stays_exact() {
    let mut scene = pile(ball_count(), |ball, _| ball.restitution = Some(0.3));
    let width = scene.sides.right.take().unwrap();
    scene.rails.push(Rail::new(vec![[width, 0.0], [width, 100.0]]));
    (scene.restitution, scene.gravity) = (1.0, [0.0, -10.0]);
    scene.balls.push(Ball::new([width + 0.2, 1.25 + RADIUS], RADIUS));
    let mut world = World::new(&scene).unwrap();
    world.advance_to(3.0).unwrap();
    assert!(world.stepped() > 0.1);
    assert!(distance(world.balls().last().unwrap().position, [width + 0.2, 1.25 + RADIUS]) < 1e-12);
}

#[test]
fn a_ball_beside_a_sleeping_heap_takes_one_event_a_bounce_and_still_hits_the_heap() {
    let mut scene = Scene::default();
    (scene.gravity, scene.floor_resistance, scene.sides.floor) = ([0.0, -10.0], 1e3, Some(0.0));
    for (row, column) in (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column))) {
        let position = [f64::from(2 * column + row), 1.0 + 3f64.sqrt() * f64::from(row)];
        scene.balls.push(Ball::new(position.map(|x| x * RADIUS), RADIUS));
        scene.balls.last_mut().unwrap().restitution = Some(0.3);
    }
    // It bounces once a second, and is a ball's width from the heap after 3,000 s.
    let mut bouncer = Ball::new([-3.1, 1.25 + RADIUS], RADIUS);
    bouncer.velocity = [1e-3, 0.0];
    scene.balls.push(bouncer);
    let mut world = World::new(&scene).unwrap();
    world.advance_to(2000.0).unwrap();
    assert_eq!(world.advance(Goal::time(2900.0).or_events(910)), Ok(Stop::Time));

    // A resumed world has the heap in its grid.
    world.advance_to(2999.0).unwrap();
    let mut resumed = World::resume(&world.snapshot()).unwrap();
    [&mut world, &mut resumed].into_iter().for_each(|world| world.advance_to(3010.0).unwrap());
    assert!(world.balls().last().unwrap().velocity[0] <= 0.0 && overlap(&world) < 1e-3);
    assert_eq!(world.snapshot(), resumed.snapshot());
}

#[test]
fn a_ball_bounces_off_a_firm_heap_with_its_restitution() {
    let mut scene = Scene::default();
    (scene.gravity, scene.restitution, scene.sides.floor) = ([0.0, -10.0], 0.5, Some(0.0));
    scene
        .balls
        .extend((0..150).map(|level| Ball::new([f64::from(level / 2), 0.5 + f64::from(level % 2)], 0.5)));
    scene.balls.push(Ball::new([7.0, 22.5], 0.5));
    let mut world = World::new(&scene).unwrap();
    world.advance_to(1.9).unwrap();
    assert!(world.balls()[14].velocity == [0.0; 2] && world.stepped() > 0.0);
    // It lands at 2 s and 20 m/s, and is at its top a second later, a quarter as high.
    world.advance_to(3.0).unwrap();
    assert!((world.balls()[150].position[1] - 7.5).abs() < 0.2, "{:?}", world.balls()[150]);
}

#[test]
fn a_cooling_gas_runs_through_its_clusters_and_keeps_its_momentum() {
    let (mut scene, count) = (Scene::default(), ball_count().max(1000));
    let side = (count as f64 * std::f64::consts::PI * RADIUS * RADIUS / 0.3).sqrt();
    (scene.sides.left, scene.sides.floor, scene.sides.right, scene.sides.ceiling) =
        (Some(0.0), Some(0.0), Some(side), Some(side));
    (scene.sides.periodic, scene.restitution) = (true, 0.3);
    scene.fills.push(Fill::new(count, RADIUS));
    scene.fills[0].speed = 1.0;
    let mut world = World::new(&scene).unwrap();
    for second in 1..=100 {
        let energy = world.energy();
        world.advance_to(second.into()).unwrap();
        assert!(world.energy() <= energy && overlap(&world) < 1e-3, "at {second} s");
    }
    assert!(world.stepped() > 0.0 && distance(Summary::of(&world).momentum, [0.0; 2]) < 1e-12 * count as f64);
}

#[test]
fn the_founding_scenes_and_elastic_gases_are_never_stepped() {
    let mut dense = Scene::default();
    (dense.gravity, dense.sides.left, dense.sides.right, dense.sides.floor) =
        ([0.0, -9.81], Some(0.0), Some(1.0), Some(0.0));
    dense.sides.ceiling = Some(1.0);
    dense.fills.push(Fill::new(100, RADIUS * 0.97));
    dense.fills[0].speed = 1.0;
    let scenes = ["two-balls", "one-ball", "cradle", "break", "pi", "gas"];
    for mut world in scenes.map(built_in).into_iter().chain([World::new(&dense).unwrap()]) {
        world.release().unwrap();
        world.advance_to(5.0).unwrap();
        assert_eq!(world.stepped(), 0.0, "{:?}", world.scene().title);
    }
}

#[test]
fn slicing_and_snapshots_change_no_bit_of_a_pile() {
    let mut scene = pile(100, |_, _| {});
    scene.friction = 0.3;
    assert_slices_end_alike(&scene);
}

/// The exact solver's friction often fails here, and plain sweeps would take millions of rounds.
#[test]
fn a_small_rough_pile_of_very_different_masses_rests_after_little_work() {
    let mut scene = pile(60, |ball, share| ball.mass = if share < 0.5 { 1.0 } else { 1e6 });
    scene.friction = 0.5;
    let mut world = World::new(&scene).unwrap();
    assert_eq!(world.advance(Goal::time(3.0).or_events(2_000_000)), Ok(Stop::Time));
    assert!(overlap(&world) < 1e-3);
    assert!(world.iter_balls().all(|ball| ball.mass == 1.0 || ball.velocity == [0.0; 2]));
}

/// From 300 balls on, steps grow longer as the heap slows down.
#[test]
fn a_large_rough_pile_rests_within_coulombs_bound_however_its_run_is_cut() {
    let mut scene = pile(400, |_, _| {});
    scene.friction = 0.3;
    let mut world = World::new(&scene).unwrap();
    settle(&mut world, 20.0);
    for support in world.supports() {
        assert!(support.traction.abs() <= scene.friction * support.force + 1e-6, "{support:?}");
    }
    assert_slices_end_alike(&scene);
}

fn assert_slices_end_alike(scene: &Scene) {
    let mut whole = World::new(scene).unwrap();
    let (mut sliced, mut dice) = (whole.clone(), Dice::new(3));
    whole.advance_to(4.0).unwrap();
    while sliced.time() < 3.9 {
        sliced.advance(Goal::time(sliced.time() + dice.between(0.0, 0.05)).or_events(2000)).unwrap();
        sliced = World::resume(&sliced.snapshot()).unwrap();
    }
    sliced.advance_to(4.0).unwrap();
    assert!(whole.stepped() > 0.1 && whole.is_at_rest());
    assert_eq!((digest(&sliced), sliced.snapshot()), (digest(&whole), whole.snapshot()));
}

/// Rough balls of mixed sizes, at random places between two corners.
fn grains(count: usize, region: [[f64; 2]; 2]) -> Scene {
    let mut scene = Scene::default();
    (scene.gravity, scene.restitution, scene.friction) = ([0.0, -9.81], 0.2, 0.5);
    let mut fill = Fill::new(count, RADIUS);
    (fill.radius, fill.region, fill.arrangement) = (Some([0.04, 0.06]), Some(region), Arrangement::Random);
    scene.fills.push(fill);
    scene
}

#[test]
fn rough_balls_on_pegs_rest_as_a_heap_with_a_slope() {
    let count = ball_count();
    let width = 0.04 * (count as f64).sqrt();
    let mut scene = grains(count, [[-width, 0.2], [width, 0.2 + 0.0135 * count as f64 / (2.0 * width)]]);
    let pegs = (200.0 * width) as i32;
    scene.pegs.extend((-pegs..=pegs).map(|peg| Peg::new([0.12 * f64::from(peg), 0.0], RADIUS)));
    let mut world = World::new(&scene).unwrap();
    settle(&mut world, 60.0);
    for support in world.supports() {
        assert!(support.traction.abs() <= scene.friction * support.force + 1e-6, "{support:?}");
    }
    let top_at = |x: f64| {
        world
            .iter_balls()
            .filter(|ball| (ball.position[0].abs() - x).abs() < 0.2)
            .map(|ball| ball.position[1])
            .fold(0.0, f64::max)
    };
    let slope = (top_at(0.0) - top_at(3.0 * width)) / (3.0 * width);
    println!("at rest after {:.2} s, with a slope of {slope:.3}", world.time());
    // Discs without rolling resistance heap up at 10 to 25 degrees.
    assert!((0.1..0.5).contains(&slope), "{slope}");
}

/// When each tenth of the balls has left a hopper with this opening, until it jams.
fn drain(count: usize, opening: f64) -> Vec<f64> {
    let (side, neck) = (0.8 + 0.4 * (count / 1000) as f64, 0.5 * opening);
    let mut scene = grains(count, [[-side, side], [side, side + 0.0135 * count as f64 / (2.0 * side)]]);
    scene.rails.extend(
        [-1.0, 1.0].map(|sign| {
            Rail::new(vec![[sign * side, 100.0], [sign * side, side - neck], [sign * neck, 0.0]])
        }),
    );
    let (mut world, mut times) = (World::new(&scene).unwrap(), Vec::new());
    while times.len() < 9 && world.advance(Goal::time(world.time() + 0.01).or_rest()).unwrap() != Stop::Rest {
        while let Some(gone) = world.balls().iter().position(|ball| ball.position[1] < -0.5) {
            world.remove_ball(gone).unwrap();
        }
        if count - world.ball_count() >= (times.len() + 1) * count / 10 {
            times.push(world.time());
        }
    }
    times
}

#[test]
fn a_hopper_drains_at_one_rate_however_full_and_jams_at_a_narrow_neck() {
    let count = ball_count().max(900);
    let times = drain(count, 0.7);
    let (full, low) = (times[4] - times[1], times[7] - times[4]);
    println!("three tenths take {full:.2} s, and the next three {low:.2} s");
    assert!((full / low - 1.0).abs() < 0.15, "{times:?}");
    assert!(drain(ball_count(), 0.18).len() < 5);
}
