//! Where the energy goes.

use carom::World;

use crate::{built_in, world};

/// Checks impacts, friction and resistance at `time`, and that nothing else is gone.
fn assert_dissipates(text: &str, time: f64, expected: [f64; 3]) {
    let mut world = world(text);
    world.advance_to(time).unwrap();
    let taken = world.dissipated();
    for (found, expected) in [taken.impacts, taken.friction, taken.resistance].into_iter().zip(expected) {
        assert!((found - expected).abs() < 1e-9, "{taken:?} in {text}");
    }
    assert!(world.energy_error().abs() < 1e-9, "an error of {} J in {text}", world.energy_error());
}

#[test]
fn a_glancing_impact_is_split_between_restitution_and_friction() {
    // The normal speed of 2 m/s loses 1 − e² of its 2 J. A sphere that ends up rolling loses 2/7 of the 0.5 J along the floor.
    let scene = "restitution = 0.5\nfriction = 1\nbox.floor = 0\nball = [{ position = [0, 1], velocity = [1, -2], radius = 0.5 }]";
    assert_dissipates(scene, 1.0, [1.5, 1.0 / 7.0, 0.0]);
}

#[test]
fn sticking_and_a_jerk_take_the_energy_of_the_relative_motion() {
    let pair = "ball = [{ position = [0, 0], radius = 0.5 }, { position = [2, 0], velocity = [SPEED, 0], radius = 0.5 }]";
    assert_dissipates(&format!("sticky = true\n{}", pair.replace("SPEED", "-2")), 1.0, [1.0, 0.0, 0.0]);
    let string = "string = [{ ball = 0, to = 1, length = 3 }]";
    assert_dissipates(&format!("{string}\n{}", pair.replace("SPEED", "2")), 1.0, [1.0, 0.0, 0.0]);
}

#[test]
fn resistance_takes_its_force_times_the_distance_at_every_moment() {
    // From 2 m/s at 1 m/s², a ball goes 1.5 m in the first second.
    let ball = "ball = [{ position = [0, 0.5], velocity = [2, 0], radius = 0.5 }]";
    assert_dissipates(&format!("table_resistance = 1\n{ball}"), 1.0, [0.0, 0.0, 1.5]);
    assert_dissipates(&format!("table_resistance = 1\nbox.right = 1.5\n{ball}"), 1.0, [0.0, 0.0, 1.5]);
    assert_dissipates(
        &format!("gravity = [0, -10]\nfloor_resistance = 1\nbox.floor = 0\n{ball}"),
        1.0,
        [0.0, 0.0, 1.5],
    );
    // A rolling sphere has 0.7 m v², and stops.
    let rolling = "gravity = [0, -10]\nfriction = 1\nrolling_resistance = 0.1\nbox.floor = 0
                   ball = [{ position = [0, 0.5], velocity = [2, 0], spin = -4, radius = 0.5 }]";
    assert_dissipates(rolling, 9.0, [0.0, 0.0, 2.8]);
}

#[test]
fn a_belt_dissipates_as_much_as_it_gives_a_ball() {
    // It drags a sphere to 2/7 of its own 7 m/s, with 7 J, and does 14 J of work.
    let scene = "gravity = [0, -10]\nfriction = 0.5\nbox.floor = 0\nside.floor.slide = 7\nball = [{ position = [0, 0.5], radius = 0.5 }]";
    assert_dissipates(scene, 1.0, [0.0, 7.0, 0.0]);
}

#[test]
fn a_heap_that_falls_and_rests_has_dissipated_what_it_lost() {
    let mut world = built_in("pile");
    let mut most = 0.0f64;
    for sample in 1..=100 {
        world.advance_to(0.05 * f64::from(sample)).unwrap();
        most = most.max(world.iter_balls().map(|ball| ball.kinetic_energy()).sum());
    }
    assert!(world.stepped() > 0.0 && world.take_warnings().is_empty());
    assert!(world.energy_error().abs() < 0.01 * most, "{} J of {most} J", world.energy_error());
    assert_eq!(World::resume(&world.snapshot()).unwrap().dissipated(), world.dissipated());
}
