//! Lasting contact, rest and resistance.

use carom::{Goal, Stop};

use crate::{built_in, distance, world};

#[test]
fn a_stack_carries_the_weight_above_each_contact_and_takes_no_events() {
    let mut world = world(
        "gravity = [0, -9.81]\nbox.floor = 0\nball = [{position = [0, 0.5], radius = 0.5}, {position = [0, 1.5], radius = 0.5}]",
    );
    assert_eq!(world.advance(Goal::time(1e9).or_events(1)), Ok(Stop::Time));
    let forces: Vec<f64> = world.supports().iter().map(|support| support.force).collect();
    assert!(distance(forces.try_into().unwrap(), [9.81, 19.62]) < 1e-13);
}

#[test]
fn endless_bounces_end_at_the_sum_of_their_times() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0.5\nbox.floor = 0\nball = [{position = [0, 5.5], radius = 0.5}]",
    );
    assert_eq!(world.advance(Goal::time(10.0).or_rest()), Ok(Stop::Rest));
    // 1 + 2 (e + e² + …) s, less the hops of under a nanometre.
    assert!((world.time() - 3.0).abs() < 1e-4);
}

#[test]
fn a_sliding_ball_presses_on_a_held_one_with_the_force_of_circular_motion() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{position = [0, 0], radius = 0.5, held = true}, {position = [0.28, 0.96], radius = 0.5}]",
    );
    world.advance_to(0.3).unwrap();
    let cosine = world.balls()[1].position[1];
    assert!(cosine < 0.93 && (world.supports()[0].force - 10.0 * (3.0 * cosine - 2.0 * 0.96)).abs() < 1e-5);
}

#[test]
fn balls_on_a_table_slow_along_their_own_lines_before_and_after_an_impact() {
    let mut world = world(
        "table_resistance = 0.5\nball = [{position = [0, 0], velocity = [5, 0], radius = 0.5}, {position = [9.8, 0.6], radius = 0.5}]",
    );
    assert_eq!(world.advance(Goal::time(100.0).or_rest()), Ok(Stop::Rest));
    // The first arrives at 4 m/s. It leaves at 2.4 m/s across the line of centres, and the other at 3.2 m/s along it.
    let balls = world.balls();
    assert!(distance(balls[0].position, [9.0 + 5.76 * 0.6, -5.76 * 0.8]) < 1e-12);
    assert!(distance(balls[1].position, [9.8 + 10.24 * 0.8, 0.6 + 10.24 * 0.6]) < 1e-12);
}

#[test]
fn the_pyramid_stands_until_a_corner_is_taken_out() {
    let mut world = built_in("pyramid");
    assert!(world.is_at_rest());
    world.remove_ball(0).unwrap();
    let energy = world.energy();
    assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
    assert!(world.energy() < 0.9 * energy);
}
