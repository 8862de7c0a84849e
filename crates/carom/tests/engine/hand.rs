//! Holding, moving and releasing balls.

use carom::{Body, ErrorKind};

use crate::random_scene::{Dice, random_course, seeds};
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

/// Where a ball of 0.25 m gets to from (1, 1.5) in a view of 4 m by 3 m, among `parts`.
fn dragged(parts: &str, to: [f64; 2]) -> [f64; 2] {
    let mut world = world(&format!(
        "view = [[0, 0], [4, 3]]\n[[ball]]\nposition = [1, 1.5]\nradius = 0.25\nheld = true\n{parts}"
    ));
    let end = world.drag_held(0, to).unwrap();
    assert_eq!(world.balls()[0].position, end);
    end
}

#[test]
fn a_dragged_ball_stops_at_what_it_meets_and_slides_along_it() {
    let disc = |kind: &str, y: f64| format!("[[{kind}]]\nposition = [2, {y}]\nradius = 0.25\n");
    let wall = "[[rail]]\npoints = [[2, 0], [2, 1.75], [2, 3]]";
    let cases = [
        (String::new(), [3.0, 9.0], [3.0, 2.75]),
        (disc("ball", 1.5), [3.5, 1.5], [1.5, 1.5]),
        (disc("ring", 1.5), [3.5, 1.5], [1.5, 1.5]),
        // Round a peg, to a target behind it and to the point nearest to one inside it.
        (disc("peg", 1.5), [3.0, 1.6], [3.0, 1.6]),
        (disc("peg", 1.5), [2.18, 1.74], [2.3, 1.9]),
        (wall.to_owned(), [3.5, 2.5], [1.75, 2.5]),
        (
            "[[rail]]\npoints = [[1, 0.5], [3, 1.5], [1, 2.5]]".to_owned(),
            [3.7, 1.6],
            [3.0 - 0.25 * 5f64.sqrt(), 1.5],
        ),
        ("[[ring]]\nposition = [1.5, 1.5]\nradius = 1.25".to_owned(), [3.1, 2.7], [2.3, 2.1]),
        // Between two balls that leave a micrometre too little room.
        (disc("ball", 1.0) + &disc("ball", 1.999999), [3.5, 1.6], [2.0 - 4.9999975e-7f64.sqrt(), 1.4999995]),
    ];
    for (parts, to, expected) in cases {
        let end = dragged(&parts, to);
        assert!(distance(end, expected) < 1e-5, "{parts} to {to:?}: {end:?}");
    }
}

#[test]
fn a_dragged_ball_meets_the_image_of_one_across_a_periodic_side() {
    let parts = "[[ball]]\nposition = [3.9, 1.5]\nradius = 0.25\n\
        [box]\nleft = 0\nright = 4\nfloor = 0\nceiling = 3\nperiodic = true";
    assert!(distance(dragged(parts, [0.0, 1.5]), [0.4, 1.5]) < 1e-12);
}

#[test]
fn only_a_held_ball_is_dragged_and_only_to_a_finite_place() {
    let mut world = built_in("two-balls");
    for refusal in
        [world.drag_held(1, [1.0; 2]), world.drag_held(2, [1.0; 2]), world.drag_held(0, [f64::NAN; 2])]
    {
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn no_drag_leaves_a_closed_rail_or_a_ring() {
    // The rail is the square |x − 2| + |y − 1.5| = 1.2.
    let square = "rail = [{points = [[0.8, 1.5], [2, 0.3], [3.2, 1.5], [2, 2.7], [0.8, 1.5]]}]";
    let inside_square: fn(f64, f64) -> f64 = |x, y| (1.2 - x.abs() - y.abs()) / 2f64.sqrt();
    let ring = "ring = [{position = [2, 1.5], radius = 1.2}]";
    for (fence, clearance) in [(square, inside_square), (ring, |x, y| 1.2 - (x * x + y * y).sqrt())] {
        let mut world = world(&format!(
            "view = [[0, 0], [4, 3]]\n{fence}\npeg = [{{position = [2.5, 1.5], radius = 0.2}}]\n\
             ball = [{{position = [1.8, 1.5], radius = 0.1, held = true}}]"
        ));
        let mut dice = Dice::new(1);
        for _ in 0..2000 {
            let [x, y] = world.drag_held(0, [dice.between(0.0, 4.0), dice.between(0.0, 3.0)]).unwrap();
            assert!(clearance(x - 2.0, y - 1.5) > 0.1 - 1e-12 && distance([x, y], [2.5, 1.5]) > 0.3 - 1e-12);
        }
    }
}

#[test]
fn a_drag_in_a_running_world_ends_no_farther_from_its_target_and_where_the_ball_could_be_placed() {
    for seed in seeds(40) {
        let mut world = carom::World::new(&random_course(seed)).unwrap();
        if world.ball_count() == 0 {
            continue;
        }
        let (mut dice, [low, high]) = (Dice::new(seed), world.view());
        let radius = world.balls()[0].radius;
        world.grab(0).unwrap();
        for step in 1..=20 {
            let from = world.balls()[0].position;
            let to = [0, 1].map(|axis| dice.between(low[axis] + radius, high[axis] - radius));
            let end = world.drag_held(0, to).unwrap();
            let is_stepped = world.stepped() > 0.0;
            assert!(is_stepped || world.clone().move_held(0, end).unwrap(), "seed {seed}: {end:?} overlaps");
            let mut free = world.clone();
            let reachable = if free.move_held(0, to).unwrap() { free.balls()[0].position } else { continue };
            assert!(distance(end, reachable) <= distance(from, reachable) + 1e-12, "seed {seed}");
            world.advance_to(0.01 * f64::from(step)).unwrap();
        }
    }
}
