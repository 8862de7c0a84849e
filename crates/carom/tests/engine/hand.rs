//! Holding, moving and releasing balls.

use carom::{Body, ErrorKind};

use crate::{built_in, distance, world};

#[test]
fn a_held_ball_is_immovable_and_others_bounce_off_it() {
    let mut world = world(
        "ball = [{position = [0, 0], radius = 0.5, held = true}, {position = [2, 0], velocity = [-1, 0], radius = 0.5, mass = 1e6}]",
    );
    world.advance_to(2.0).unwrap();
    let balls = world.balls();
    assert_eq!((balls[0].position, balls[1].position, balls[1].velocity), ([0.0; 2], [2.0, 0.0], [1.0, 0.0]));
    assert_eq!(world.impact_counts().pair, 1);
}

#[test]
fn a_ball_grabbed_in_flight_is_released_with_no_velocity() {
    let mut world = built_in("one-ball");
    world.release().unwrap();
    world.advance_to(0.9).unwrap();
    assert_eq!(world.impact_counts().floor, 1);
    world.grab(0).unwrap();
    assert_eq!(world.impact_counts().total(), 0);
    assert!(world.move_held(0, [1.0, 2.0]).unwrap());
    world.advance_to(1.5).unwrap();
    world.release().unwrap();
    world.advance_to(2.0).unwrap();
    assert!(distance(world.balls()[0].position, [1.0, 2.0 - 0.5 * 9.81 * 0.25]) < 1e-14);
}

#[test]
fn the_hand_stays_in_view_and_refuses_to_overlap() {
    let mut world = built_in("two-balls");
    assert!(world.move_held(0, [-5.0, 50.0]).unwrap());
    assert_eq!(world.balls()[0].position, [0.2, 2.8]);
    assert!(!world.move_held(0, [2.1, 0.3]).unwrap());
    assert_eq!(world.balls()[0].position, [0.2, 2.8]);
    for refusal in [world.grab(1), world.grab(2), world.move_held(0, [f64::NAN; 2]).map(drop)] {
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn the_hand_refuses_to_overlap_an_obstacle() {
    let mut world = world(
        "view = [[-5, -5], [5, 5]]\nball = [{position = [0, 2], radius = 0.5, held = true}]\nrail = [{points = [[-1, 0], [1, 0]]}]",
    );
    assert!(!world.move_held(0, [0.0, 0.4]).unwrap() && !world.move_held(0, [1.3, -0.3]).unwrap());
    assert!(world.move_held(0, [1.4, -0.4]).unwrap());
}

#[test]
fn a_ball_that_leans_on_the_held_one_falls_when_the_hand_moves_away() {
    let mut world = world(
        "gravity = [0, -10]\nview = [[-5, -5], [5, 5]]\nball = [{position = [0, 0], radius = 0.5, held = true}, {position = [0, 1], radius = 0.5, mass = 2}]",
    );
    world.advance_to(1.0).unwrap();
    let [support] = world.supports()[..] else { panic!("one support") };
    assert!(world.is_at_rest() && support.other == Body::Ball(1) && support.force == 20.0);
    world.move_held(0, [3.0, 0.0]).unwrap();
    world.advance_to(2.0).unwrap();
    assert_eq!(world.balls()[1].position, [0.0, -4.0]);
}
