//! What must hold for every scene with joints, tried on seeded random ones.

use std::collections::BTreeMap;

use carom::scene::Sides;
use carom::summary::Summary;
use carom::{BallState, Body, Goal, JointKind, Stop, World};
use glam::DVec2;

use crate::joined_scene::joined_scene;
use crate::random_scene::{Dice, seeds};
use crate::{assert_opens_again, deepest_overlap, deepest_overlap_in, digest, distance};

/// Far more work than a sample's stretch of any scene here takes; a run that needs it has hung.
const HANG: u64 = 20_000_000;

/// The distance from each welded ball to its body's first ball and to the ball before it. That fixes the shape.
fn shapes(world: &World) -> BTreeMap<[usize; 2], f64> {
    let (balls, mut firsts) = (world.balls(), Vec::from_iter(0..world.ball_count()));
    for weld in world.joints().iter().filter(|joint| joint.kind == JointKind::Weld) {
        let Body::Ball(other) = weld.other else { panic!("a weld joins balls") };
        let (a, b) = (firsts[weld.ball], firsts[other]);
        firsts.iter_mut().filter(|first| **first == a.max(b)).for_each(|first| *first = a.min(b));
    }
    let before = |ball: usize| (0..ball).rev().find(|&other| firsts[other] == firsts[ball]);
    let pairs =
        (0..balls.len()).filter_map(|ball| Some([[firsts[ball], ball], [before(ball)?, ball]])).flatten();
    pairs.map(|[a, b]| ([a, b], distance(balls[a].position, balls[b].position))).collect()
}

fn assert_sound(seed: u64) {
    let scene = joined_scene(seed);
    let mut world = World::new(&scene).unwrap();
    let weight = world.iter_balls().map(|ball| ball.mass * distance(scene.gravity, [0.0; 2])).sum::<f64>();
    let largest = world.iter_balls().map(|ball| ball.radius).fold(0.0, f64::max);
    let (mut lowest, mut shape, mut lift) = (world.energy(), shapes(&world), 0.0f64);
    for sample in 1..=60 {
        let (start, stop) =
            (world.time(), world.advance(Goal::time(f64::from(sample) * 0.0503).or_events(HANG)));
        let (time, was_stepped) = (world.time(), world.stepped() > 0.0);
        assert_eq!(stop, Ok(Stop::Time), "seed {seed} at {time}");
        let (overlap, limit) = if was_stepped {
            (deepest_overlap_in(&world, |radius| radius), 1e-3)
        } else {
            (deepest_overlap(&world), 2e-7)
        };
        assert!(overlap <= limit, "seed {seed}: an overlap of {overlap:e} at {time}");
        for joint in world.joints() {
            let stretch = distance(joint.ends[0], joint.ends[1]) - joint.length;
            let (error, is_pushing) = if joint.kind == JointKind::String {
                (stretch, joint.tension < 0.0)
            } else {
                (stretch.abs(), false)
            };
            assert!(
                error <= if was_stepped { 1e-3 * largest } else { 2e-7 },
                "seed {seed}: {joint:?} is off by {error:e} at {time}"
            );
            assert!(!is_pushing && joint.tension.is_finite(), "seed {seed}: {joint:?} at {time}");
        }
        if scene.bursts.iter().any(|burst| (start..=time).contains(&burst.time)) {
            shape.clear();
        }
        for (pair, length) in shapes(&world) {
            let error = (length / *shape.entry(pair).or_insert(length) - 1.0).abs();
            assert!(
                error <= if was_stepped { 1e-5 } else { 1e-10 },
                "seed {seed}: {pair:?} moved by {error:e} at {time}"
            );
        }
        let (energy, given) =
            (world.energy() - world.work(), scene.bursts.iter().filter(|burst| burst.time <= time));
        // The lift out of the deepest overlaps of every layer, and rounding.
        let height = |ball: &BallState| -DVec2::from(scene.gravity).dot(ball.position.into());
        let bottom = world.iter_balls().map(|ball| height(&ball)).fold(f64::INFINITY, f64::min);
        let heaped: f64 = world.iter_balls().map(|ball| ball.mass * (height(&ball) - bottom)).sum();
        lift = lift.max(1e-3 * (weight * largest + heaped).max(weight));
        let allowance = if was_stepped { lift } else { 0.0 }
            + 1e-9 * (world.initial_energy().abs() + world.work()).max(1.0);
        assert!(energy <= lowest + allowance, "seed {seed}: {lowest} J became {energy} J at {time}");
        lowest = lowest.min(energy);
        let most: f64 = given.map(|burst| burst.energy).sum();
        assert!(world.work() <= most * (1.0 + 1e-6), "seed {seed}: bursts gave {} J of {most}", world.work());
    }
    assert_opens_again(&world, &format!("seed {seed}"));
}

#[test]
fn joined_scenes_keep_their_lengths_shapes_and_energy_account() {
    seeds(100).for_each(assert_sound);
}

#[test]
fn toggles_flung_balls_and_long_welded_bars_are_sound() {
    [521, 547, 2063, 2155, 4303, 4399, 4960, 6198, 6772, 9159, 9271, 9958, 9959, 13060, 19699]
        .into_iter()
        .for_each(assert_sound);
}

#[test]
fn joined_scenes_end_on_the_same_bits_however_they_are_sliced_and_saved() {
    // In the last, a burst takes every rod.
    for seed in seeds(40).chain([15250]) {
        let (scene, mut dice) = (joined_scene(seed), Dice::new(seed));
        let (mut whole, mut sliced) = (World::new(&scene).unwrap(), World::new(&scene).unwrap());
        whole.advance_to(1.5).unwrap();
        while sliced.time() < 1.5 {
            let goal = Goal::time((sliced.time() + dice.between(0.0, 0.3)).min(1.5));
            sliced.advance(if dice.pick(&[true, false, false]) { goal.or_impact() } else { goal }).unwrap();
            sliced = World::resume(&sliced.snapshot()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        sliced.advance_to(1.5).unwrap();
        assert_eq!(Summary::of(&sliced), Summary::of(&whole), "seed {seed}");
        assert_eq!(digest(&sliced), digest(&whole));
    }
}

#[test]
fn joints_and_bursts_keep_momentum_and_angular_momentum() {
    let mut welds = 0;
    for seed in seeds(60).map(|seed| 4 * seed) {
        let mut scene = joined_scene(seed);
        (scene.sides, scene.gravity) = (Sides::default(), [0.0; 2]);
        scene.strings.retain(|string| matches!(string.to, carom::scene::End::Ball(_)));
        scene.rods.retain(|rod| matches!(rod.to, carom::scene::End::Ball(_)));
        for ball in &mut scene.balls {
            ball.velocity =
                [0, 1].map(|axis| 0.3 * ball.velocity[axis] + [1.0, 2.5][axis] - ball.position[axis]);
        }
        let size: f64 = scene.balls.iter().map(|ball| ball.mass * distance(ball.velocity, [0.0; 2])).sum();
        let mut world = World::new(&scene).unwrap();
        let before = Summary::of(&world);
        world.advance_to(3.0).unwrap();
        let after = Summary::of(&world);
        assert!(distance(before.momentum, after.momentum) <= 1e-10 * size, "seed {seed}");
        let error = (after.angular_momentum - before.angular_momentum).abs() / size;
        assert!(error <= if world.stepped() > 0.0 { 1e-2 } else { 1e-6 }, "seed {seed}: {error:e}");
        welds += after.joints.iter().filter(|joint| joint.kind == JointKind::Weld).count();
    }
    assert!(welds > 0 || std::env::var("CAROM_SEEDS").is_ok());
}
