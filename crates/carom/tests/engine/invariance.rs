//! The method does not change the answer: a scene that can lose nothing loses nothing, and what should not matter to
//! its motion does not.

use carom::scene::{Ball, End, Fill, RodJoint};
use carom::{Scene, World};
use glam::DVec2;

use crate::lossless_scene::{elastic_tangle, machine};
use crate::random_scene::{Dice, seeds};
use crate::{assert_opens_again, distance, world};

/// Long enough for an impact or half a swing, and too short for chaos.
const SECONDS: f64 = 0.5;

fn kinetic_energy(world: &World) -> f64 {
    world.iter_balls().map(|ball| 0.5 * ball.mass * DVec2::from(ball.velocity).length_squared()).sum()
}

/// Runs `scene`, checks that the method has lost under a thousandth of its most kinetic energy, and returns the world.
fn run(scene: &Scene, seconds: f64, about: &str) -> World {
    let (world, most) = run_for_most_energy(scene, seconds, about);
    assert_error_is_small(&world, most, about);
    world
}

/// Also returns the most kinetic energy that the world has had.
fn run_for_most_energy(scene: &Scene, seconds: f64, about: &str) -> (World, f64) {
    let mut world = World::new(scene).unwrap_or_else(|error| panic!("{about}: {error}"));
    let mut most = kinetic_energy(&world);
    for look in 1..=20 {
        world.advance_to(seconds * f64::from(look) / 20.0).unwrap_or_else(|error| panic!("{about}: {error}"));
        most = most.max(kinetic_energy(&world));
    }
    assert_opens_again(&world, about);
    (world, most)
}

fn assert_error_is_small(world: &World, most: f64, about: &str) {
    let (error, rounding) = (world.energy_error(), 1e-9 * world.initial_energy().abs());
    assert!(error.abs() <= 1e-3 * most + rounding, "{about}: an error of {error:e} J in {most:e} J");
}

/// Compares a machine with what `vary` makes of it. That returns its new units, in metres and in seconds.
fn assert_same_motion(seed: u64, gap: f64, vary: impl Fn(&mut Scene, &mut Dice) -> [f64; 2]) {
    let (scene, mut varied) = (machine(seed, 0.0), machine(seed, gap));
    let [metre, second] = vary(&mut varied, &mut Dice::new(!seed));
    let about = format!("seed {seed}, {}", scene.title.as_deref().unwrap());
    let (plain, other) = (run(&scene, SECONDS, &about), run(&varied, SECONDS * second, &about));
    for (ball, twin) in plain.iter_balls().zip(other.iter_balls()) {
        let miss = distance(ball.position, twin.position.map(|x| x / metre));
        assert!(miss < 1e-3, "{about}: {miss:e} m");
    }
}

#[test]
fn far_balls_do_not_matter() {
    for seed in seeds(20) {
        assert_same_motion(seed, 0.0, |scene, dice| {
            let mut fill = Fill::new(dice.pick(&[48, 200]), 0.1);
            fill.region = Some([[100.0, 0.0], [110.0, 10.0]]);
            scene.fills.push(fill);
            [1.0; 2]
        });
    }
}

#[test]
fn units_do_not_matter() {
    for seed in seeds(20) {
        assert_same_motion(seed, 0.0, |scene, dice| {
            let [metre, second, kilogram] = [(); 3].map(|()| dice.pick(&[1e-3, 0.02, 1.0, 100.0, 3e3]));
            let scale = |vector: &mut [f64; 2], unit: f64| *vector = vector.map(|x| x * unit);
            scale(&mut scene.gravity, metre / (second * second));
            for ball in &mut scene.balls {
                scale(&mut ball.position, metre);
                scale(&mut ball.velocity, metre / second);
                (ball.radius, ball.mass) = (ball.radius * metre, ball.mass * kilogram);
            }
            scene.rings.iter_mut().for_each(|ring| ring.radius *= metre);
            let ends = scene.strings.iter_mut().map(|string| &mut string.to);
            for end in ends.chain(scene.rods.iter_mut().map(|rod| &mut rod.to)) {
                if let End::Point(point) = end {
                    scale(point, metre);
                }
            }
            [metre, second]
        });
    }
}

#[test]
fn a_trace_of_friction_or_of_a_gap_does_not_matter() {
    for seed in seeds(20) {
        assert_same_motion(seed, if seed % 3 == 0 { 0.0 } else { 1e-9 }, |scene, _| {
            scene.friction = if seed % 3 == 1 { 0.0 } else { 1e-6 };
            [1.0; 2]
        });
    }
}

#[test]
fn a_rod_that_is_not_needed_does_not_matter() {
    for seed in seeds(40) {
        assert_same_motion(seed, 0.0, |scene, dice| {
            let count = scene.balls.len();
            if scene.title.as_deref().unwrap().ends_with("bar") {
                let first = dice.between(0.0, (count - 1) as f64) as usize;
                let second = dice.between((first + 1) as f64, count as f64) as usize;
                scene.rods.push(RodJoint::new(first.to_string(), End::Ball(second.to_string())));
            } else {
                scene.rods.extend(scene.rods.last().cloned());
            }
            [1.0; 2]
        });
    }
}

#[test]
fn where_nothing_dissipates_the_method_loses_nothing() {
    for seed in seeds(20) {
        run(&machine(seed, 0.0), 2.0, &format!("machine {seed}"));
        let about = format!("tangle {seed}");
        let (mut world, most) = run_for_most_energy(&elastic_tangle(seed), 2.0, &about);
        // A jam does dissipate, and balls that keep jamming are stepped.
        let has_jammed = world.take_warnings().iter().any(|warning| warning.to_string().contains("jammed"));
        if !(has_jammed && world.stepped() > 0.0) {
            assert_error_is_small(&world, most, &about);
        }
    }
}

/// However often it is struck, since the forces that are left on its rods dwindle with each solve.
#[test]
fn a_ball_that_two_rods_pin_in_weightlessness_is_a_peg() {
    let mut world = world(
        "box.right = 2\nball = [{ position = [0, 0], radius = 0.5 }, { position = [1.25, 0], velocity = [-1, 0], radius = 0.5 }]\n\
         rod = [{ ball = 0, to = [0.6, -0.6] }, { ball = 0, to = [0.6, 1.2] }]",
    );
    world.advance_to(100.0).unwrap();
    let ball = &world.balls()[1];
    assert!(distance(ball.position, [1.25, 0.0]) < 1e-9 && world.stepped() == 0.0, "{ball:?}");
    run(&elastic_tangle(1423), 2.0, "a pinned ball beside a burst");
}

/// This tangle is a parallelogram of rods with a load on one corner. Where it lies flat its forces are endless.
#[test]
fn an_elastic_linkage_is_stepped_only_through_its_dead_point() {
    let stepped = run(&elastic_tangle(3122), 2.0, "a parallelogram").stepped();
    assert!(stepped < 0.01, "{stepped}");
}

/// Its period is that of a simple pendulum of length Σ r² / Σ r, and 1 + θ²/16 times that of a small swing.
#[test]
fn a_bar_that_is_a_little_bent_swings_as_a_straight_one() {
    for bend in [0.0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3] {
        let (mut scene, along) = (Scene::default(), DVec2::from_angle(0.1).rotate(DVec2::NEG_Y));
        scene.gravity = [0.0, -10.0];
        scene.balls = [along * 0.5 + along.perp() * bend, along].map(|at| Ball::new(at.into(), 0.1)).into();
        scene.rods = [("0", End::Point([0.0; 2])), ("1", End::Point([0.0; 2])), ("1", End::Ball("0".into()))]
            .map(|(ball, to)| RodJoint::new(ball, to))
            .into();
        let period = std::f64::consts::TAU * f64::sqrt(1.25 / 1.5 / 10.0) * (1.0 + 0.01 / 16.0);
        let world = run(&scene, period, &format!("a bend of {bend}"));
        assert!(distance(world.balls()[1].position, along.into()) < 1e-5 && world.stepped() == 0.0, "{bend}");
    }
}

/// A blow on the middle of a free bar of three equal balls moves all three alike.
#[test]
fn a_bar_takes_a_blow_across_it_as_one_body() {
    let mut world = world(
        "ball = [{ position = [-1, 0], radius = 0.1 }, { position = [0, 0], radius = 0.1 }, { position = [1, 0], radius = 0.1 },\n\
         { position = [0, 1], velocity = [0, -2], radius = 0.1 }]\n\
         rod = [{ ball = 0, to = 1 }, { ball = 1, to = 2 }, { ball = 0, to = 2 }]",
    );
    world.advance_to(1.0).unwrap();
    for (ball, speed) in world.iter_balls().zip([-1.0, -1.0, -1.0, 1.0]) {
        assert!(distance(ball.velocity, [0.0, speed]) < 1e-12, "{ball:?}");
    }
}

#[test]
fn a_bar_stays_straight_in_a_heap_and_rests_there() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0.2\nfriction = 0.5\nrolling_resistance = 0.1\nbox = { left = 0, right = 1, floor = 0 }\n\
         ball = [{ position = [0.2, 1], radius = 0.05 }, { position = [0.5, 1.1], radius = 0.05 }, { position = [0.8, 1.2], radius = 0.05 }]\n\
         rod = [{ ball = 0, to = 1 }, { ball = 1, to = 2 }, { ball = 0, to = 2 }]\n\
         fill = [{ count = 50, radius = [0.04, 0.05], arrangement = 'random', region = [[0, 0], [1, 2]] }]",
    );
    for look in 1..=100 {
        world.advance_to(0.1 * f64::from(look)).unwrap();
        let [first, middle, last] = [0, 1, 2].map(|ball| DVec2::from(world.balls()[ball].position));
        assert!(middle.distance(first.midpoint(last)) < 1e-4, "at {} s", world.time());
    }
    // A ball of the bar that touches nothing may spin on.
    assert!(world.stepped() > 0.0 && world.iter_balls().all(|ball| ball.velocity == [0.0; 2]));
}

/// Masses of 1 and 2 kg at arms of 1 m: the heavy end passes the bottom at √(2 g / 3).
#[test]
fn a_see_saw_is_rigid_on_a_pivot_and_on_a_held_ball() {
    let ends = "{ position = [-1, 0], radius = 0.1 }, { position = [1, 0], radius = 0.1, mass = 2 }";
    for (pivot, middle) in [("[0, 0]", ""), ("2", ", { position = [0, 0], radius = 0.1, held = true }")] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nball = [{ends}{middle}]\n\
             rod = [{{ ball = 0, to = {pivot} }}, {{ ball = 1, to = {pivot} }}, {{ ball = 0, to = 1 }}]"
        ));
        for look in 1..=40 {
            world.advance_to(0.25 * f64::from(look)).unwrap();
            let heavy = &world.balls()[1];
            let square = DVec2::from(heavy.velocity).length_squared();
            assert!((square + 20.0 / 3.0 * heavy.position[1]).abs() < 1e-4, "{pivot}: {heavy:?}");
        }
        assert_eq!(world.stepped(), 0.0, "{pivot}");
    }
}

/// The ends of a see-saw of two equal balls meet a blow as one mass of twice theirs.
#[test]
fn a_see_saw_takes_an_elastic_blow() {
    let mut world = world(
        "ball = [{ position = [-1, 0], radius = 0.1 }, { position = [1, 0], radius = 0.1 },\n\
         { position = [1, 0.3], velocity = [0, -1], radius = 0.1 }]\n\
         rod = [{ ball = 0, to = [0, 0] }, { ball = 1, to = [0, 0] }, { ball = 0, to = 1 }]",
    );
    world.advance_to(0.5).unwrap();
    for (ball, speed) in world.iter_balls().zip([2.0 / 3.0, 2.0 / 3.0, 1.0 / 3.0]) {
        assert!((distance(ball.velocity, [0.0; 2]) - speed).abs() < 1e-6, "{ball:?}");
    }
}

/// The end of a free bar of three balls has an inverse mass of 5/6. Head on, the weld takes ½ u² / (1 + 5/6).
#[test]
fn a_ball_that_sticks_to_a_bar_turns_with_it() {
    let mut world = world(
        "ball = [{ position = [0, 0], radius = 0.1 }, { position = [0.4, 0], radius = 0.1 }, { position = [0.8, 0], radius = 0.1 },\n\
         { position = [0, -1], velocity = [0, 1], radius = 0.1, sticky = true }]\n\
         rod = [{ ball = 0, to = 1 }, { ball = 1, to = 2 }, { ball = 0, to = 2 }]",
    );
    world.advance_to(20.0).unwrap();
    assert!((world.dissipated().impacts - 3.0 / 11.0).abs() < 1e-9, "{:?}", world.dissipated());
    assert!(world.energy_error().abs() < 1e-5 && world.stepped() == 0.0, "{}", world.energy_error());
}

/// The wave gives the last of n balls e + (1 − e) / n of the striker's speed, and the others (1 − e) / n.
#[test]
fn friction_does_not_change_the_law_of_a_blow_along_a_row() {
    for (count, gravity) in [(3, 10), (5, 10), (40, 10), (34, 0), (200, 0)] {
        for (restitution, friction) in [(1.0, 0.1), (0.95, 0.02), (0.95, 0.5)] {
            let mut scene = Scene::parse(&format!(
                "gravity = [0, -{gravity}]\nrestitution = {restitution:?}\nfriction = {friction}\nbox.floor = 0"
            ))
            .unwrap();
            scene.balls = (0..count).map(|ball| Ball::new([0.25 * f64::from(ball), 0.125], 0.125)).collect();
            (scene.balls[0].position[0], scene.balls[0].velocity) = (-1e-4, [1.0, 0.0]);
            let mut world = World::new(&scene).unwrap();
            world.advance_to(2e-4).unwrap();
            let shared = (1.0 - restitution) / f64::from(count);
            let speeds = [0, count as usize - 1].map(|ball| world.balls()[ball].velocity[0]);
            // In that time the floor's friction takes up to 1e-3 m/s.
            assert!(
                distance(speeds, [shared, restitution + shared]) < 5e-3,
                "{count}, {friction}: {speeds:?}"
            );
        }
    }
}
