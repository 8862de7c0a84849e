//! Built-in scenes show what their descriptions promise, and answer their questions as a textbook does.

use carom::World;

use crate::{built_in, distance};

const G: f64 = 9.81;

#[test]
fn the_galton_board_spreads_its_balls_as_coin_tosses_would() {
    // One run of 100 balls scatters by a tenth of the spread, so several are pooled.
    let (mut scene, mut places) = (carom::Scene::built_in("galton").unwrap(), Vec::new());
    for seed in 1..=4 {
        scene.fills[0].seed = seed;
        let mut world = carom::World::new(&scene).unwrap();
        world.advance_to(15.0).unwrap();
        assert!(world.iter_balls().all(|ball| ball.position[1] < 0.7));
        places.extend(world.iter_balls().map(|ball| ball.position[0]));
    }
    let squares = places.iter().map(|x| x * x).sum::<f64>();
    // Eight rows, each with a step of 8 cm to either side. Balls that skate along the pegs go twice as far.
    let spread = (squares / places.len() as f64).sqrt() / (0.08 * 8f64.sqrt());
    assert!((0.7..1.5).contains(&spread), "{spread}");
}

#[test]
fn the_cooling_gas_gathers_in_clumps() {
    let mut world = built_in("cooling");
    world.advance_to(20.0).unwrap();
    let mut counts = [[0.0; 6]; 8];
    for ball in world.iter_balls() {
        counts[(2.0 * ball.position[0]) as usize][(2.0 * ball.position[1]) as usize] += 1.0;
    }
    let mean = world.ball_count() as f64 / 48.0;
    let variance =
        counts.as_flattened().iter().map(|count| (count - mean) * (count - mean)).sum::<f64>() / 48.0;
    // For balls strewn at random the two are equal.
    assert!(variance > 8.0 * mean, "{variance} at a mean of {mean}");
}

fn at(name: &str, time: f64) -> World {
    let mut world = built_in(name);
    world.advance_to(time).unwrap();
    world
}

/// The largest that `read` gets in the first `seconds`, at every millisecond.
fn peak(name: &str, seconds: u32, read: impl Fn(&World) -> f64) -> f64 {
    let mut world = built_in(name);
    let sample = |step: u32| {
        world.advance_to(f64::from(step) / 1000.0).unwrap();
        read(&world)
    };
    (0..=1000 * seconds).map(sample).fold(f64::NEG_INFINITY, f64::max)
}

#[test]
fn balls_that_couple_or_crash_go_on_with_their_total_momentum_and_do_not_turn() {
    for (name, time, velocity) in [("coupling", 2.0, [1.0, 0.0]), ("crossroads", 3.0, [3.0, 4.0])] {
        for ball in at(name, time).iter_balls() {
            assert!(distance(ball.velocity, velocity) < 1e-12 && ball.spin.abs() < 1e-12, "{ball:?}");
        }
    }
}

#[test]
fn skaters_recoil_with_equal_momenta() {
    let balls = at("recoil", 2.0).balls();
    assert!(distance([balls[0].velocity[0], balls[1].velocity[0]], [-1.0, 0.5]) < 1e-12);
}

#[test]
fn half_of_the_shell_lands_at_one_and_a_half_times_the_range() {
    let world = at("shell", 3.0);
    // The far half lands at 8 m/s, and the ground stops it in v² / 2a.
    let places = [4.0 - 0.25, 12.0 + 0.25 + 64.0 / 800.0];
    assert!(world.is_at_rest());
    assert!(world.iter_balls().zip(places).all(|(ball, x)| distance(ball.position, [x, 0.25]) < 1e-9));
}

#[test]
fn the_pendulums_string_carries_twice_the_weight_at_the_bottom() {
    let tension = peak("pendulum", 1, |world| world.joints()[0].tension);
    assert!((tension / G - 2.0).abs() < 1e-3, "{tension}");
}

#[test]
fn the_ballistic_pendulum_rises_as_far_as_2_metres_a_second_take_it() {
    let rise = 1.0 + peak("ballistic-pendulum", 1, |world| world.balls()[1].position[1]);
    // The bullet lodges off the centre and turns the block, which takes or gives a little of the energy.
    assert!((rise / (4.0 / (2.0 * G)) - 1.0).abs() < 0.01, "{rise}");
}

#[test]
fn only_the_last_ball_of_the_hanging_cradle_leaves_and_it_rises_as_high_as_the_first() {
    let height = |ball: usize| peak("hanging-cradle", 2, move |world| world.balls()[ball].position[1]);
    assert!((height(4) + 0.8).abs() < 1e-4 && height(3) < -1.0 + 1e-9);
}

#[test]
fn the_lower_bob_of_the_double_pendulum_rises_above_the_pivot() {
    // The two heights never sum to more than 0, and differ by at most 1.
    let height = peak("double-pendulum", 10, |world| world.balls()[1].position[1]);
    assert!((0.05..=0.5).contains(&height), "{height}");
}

#[test]
fn the_sticky_gas_loses_its_energy_and_keeps_its_momentum() {
    let world = at("clumping", 10.0);
    assert!(world.energy() < 0.1 * world.initial_energy());
    assert!(distance(carom::summary::Summary::of(&world).momentum, [0.0; 2]) < 1e-10);
}
