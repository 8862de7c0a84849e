//! Welded bodies and bursts.

use carom::summary::Summary;
use carom::{Body, Goal, ImpactKind, JointKind, StageKind, Stop, World};
use glam::DVec2;

use crate::{deepest_overlap, distance, world};

/// Two touching spheres of 1 kg and 0.5 m, which turn at 2 rad/s about the origin. I = 0.7 kg m².
const DUMBBELL: &str = "sticky = true\nball = [{ position = [-0.5, 0], velocity = [0, -1], radius = 0.5, spin = 2 },\
                        { position = [0.5, 0], velocity = [0, 1], radius = 0.5, spin = 2 }]\n";

#[test]
fn a_thrown_body_turns_evenly_about_a_parabola() {
    let mut world = world(&format!("gravity = [0, -10]\n{DUMBBELL}"));
    for time in [0.123, 10.0] {
        world.advance_to(time).unwrap();
        let expected = DVec2::new(0.0, -5.0 * time * time) + DVec2::from_angle(2.0 * time) * 0.5;
        assert!(distance(world.balls()[1].position, expected.into()) < 1e-10);
        assert!((world.balls()[1].angle - 2.0 * time).abs() < 1e-10);
        // m ω² r.
        assert!((world.joints()[0].tension - 2.0).abs() < 1e-9);
    }
}

#[test]
fn a_body_that_does_not_turn_takes_no_events() {
    let mut world = world(
        "sticky = true\nball = [{ position = [-3, -4], velocity = [0.6, 0.8], radius = 0.5 }, { position = [0, 0], radius = 0.5, mass = 3 }]",
    );
    world.advance_to(5.0).unwrap();
    assert_eq!(world.advance(Goal::time(1e6).or_events(1_000_000)), Ok(Stop::Time));
    assert!(world.iter_balls().all(|ball| ball.spin == 0.0 && distance(ball.velocity, [0.15, 0.2]) < 1e-15));
}

#[test]
fn a_weld_reports_its_impulses() {
    let impact = world(include_str!("../joints/stick-glancing.toml")).next_impact(5.0).unwrap().unwrap();
    let [contact] = impact.contacts[..] else { panic!("one contact") };
    assert!(contact.welds && contact.kind() == ImpactKind::Pair && impact.stages[0].kind == StageKind::Join);
    let (normal, gained) = (DVec2::from(contact.normal), DVec2::from(impact.balls[1].after));
    assert!((normal * contact.impulse + normal.perp() * contact.tangential_impulse).distance(gained) < 1e-14);
}

#[test]
fn a_blow_on_one_end_meets_the_effective_mass() {
    let mut world = world(
        "ball = [{ position = [-0.5, 0], radius = 0.5, sticky = true }, { position = [0.5, 0], radius = 0.5 },\
         { position = [0.5, -2], velocity = [0, 1], radius = 0.5 }]",
    );
    let impact = world.next_impact(5.0).unwrap().unwrap();
    // J = 2 u / (1/m + 1/M + r²/I).
    let impulse = 2.0 / (1.0 + 0.5 + 0.25 / 0.7);
    assert!((impact.contacts[0].impulse - impulse).abs() < 1e-13);
    assert!(
        (world.balls()[0].spin - impulse * 0.5 / 0.7).abs() < 1e-13 && (world.energy() - 0.5).abs() < 1e-13
    );
}

#[test]
fn a_turning_body_hits_a_wall_at_the_true_time() {
    let mut world = world(&format!("{DUMBBELL}box.ceiling = 0.9"));
    let time = world.next_impact(5.0).unwrap().unwrap().time;
    assert!((time - libm::asin(0.8) / 2.0).abs() < 1e-10, "{time}");
}

#[test]
fn an_upright_pair_topples_and_comes_to_rest_lying_down() {
    for friction in [0.0, 0.5] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nsticky = true\nrestitution = 0.3\nfriction = {friction}\nfloor_resistance = 0.2\nbox.floor = 0\n\
             ball = [{{ position = [0, 0.5], radius = 0.5 }}, {{ position = [0.28, 1.46], radius = 0.5 }}]"
        ));
        assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
        assert!(world.iter_balls().all(|ball| (ball.position[1] - 0.5).abs() < 1e-6));
        assert!(world.supports().iter().all(|support| (support.force - 10.0).abs() < 1e-3));
    }
}

/// The welded row moves without turning, so it is one pendulum, and keeps the share `raised / count` of the swing.
#[test]
fn a_sticky_cradle_on_rods_swings_on_as_one_body() {
    for (count, raised) in [(3, 1), (3, 2), (7, 1), (7, 6)] {
        for (length, degrees) in [(1.0, 10.0), (1.0, 45.0), (0.5, 30.0), (0.02, 60.0), (100.0, 30.0)] {
            let (radius, (sin, cos)) = (0.1 * length, libm::sincos(f64::to_radians(degrees)));
            let mut text = String::from("gravity = [0, -9.81]\nsticky = true\n");
            for ball in 0..count {
                let pivot = 2.0 * radius * f64::from(ball);
                let (x, y) =
                    if ball < raised { (pivot - length * sin, -length * cos) } else { (pivot, -length) };
                text += &format!("[[ball]]\nposition = [{x}, {y}]\nradius = {radius}\n");
                text += &format!("[[rod]]\nball = {ball}\nto = [{pivot}, 0]\n");
            }
            let mut world = world(&text);
            world.advance_to(5.0 * length.sqrt()).unwrap();
            let (count, raised) = (f64::from(count), f64::from(raised));
            let swing = world.energy() + count * 9.81 * length;
            let expected = raised * 9.81 * length * (1.0 - cos) * raised / count;
            assert!((swing / expected - 1.0).abs() < 1e-5 && world.stepped() == 0.0, "{swing} J in {text}");
        }
    }
}

#[test]
fn a_shell_bursts_about_the_path_of_its_centre() {
    let mut world = world(&format!(
        "gravity = [0, -10]\n{DUMBBELL}burst = [{{ time = 1, balls = ['0', '1'], energy = 4 }}]"
    ));
    let (momentum, energy) = (world.angular_momentum(), world.energy());
    let impact = world.next_impact(5.0).unwrap().unwrap();
    assert_eq!((impact.time, impact.contacts[0].other), (1.0, Body::Burst(0)));
    assert!(impact.contacts.iter().all(|contact| (contact.impulse - 2.0).abs() < 1e-12));
    world.advance_to(2.0).unwrap();
    let summary = Summary::of(&world);
    assert!(summary.joints.is_empty() && distance(summary.momentum, [0.0, -40.0]) < 1e-12);
    assert!((world.energy() - energy - 4.0).abs() < 1e-10 && (world.work() - 4.0).abs() < 1e-12);
    assert!((world.angular_momentum() - momentum).abs() < 1e-10);
}

#[test]
fn a_burst_within_a_body_that_stays_whole_does_nothing_and_says_so() {
    let mut world = world(
        "sticky = true\nball = [{ position = [0, 0], radius = 0.5 }, { position = [1, 0], radius = 0.5 }, { position = [2, 0], radius = 0.5 }]\n\
         burst = [{ time = 1, balls = ['0', '2'], energy = 4 }]",
    );
    assert_eq!(world.advance(Goal::time(9.0).or_rest()), Ok(Stop::Rest));
    assert_eq!((world.time(), world.work(), world.take_warnings().len()), (1.0, 0.0, 1));
}

#[test]
fn balls_stick_and_burst_across_a_periodic_side() {
    let mut world = world(
        "sticky = true\nbox = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }\n\
         ball = [{ position = [8.5, 5], velocity = [1, 0], radius = 0.5 }, { position = [1.5, 5], velocity = [-1, 0], radius = 0.5 }]\n\
         burst = [{ time = 2, balls = ['0', '1'], energy = 4 }]",
    );
    world.advance_to(1.5).unwrap();
    assert!(world.energy() == 0.0 && distance(world.joints()[0].ends[1], [10.5, 5.0]) < 1e-14);
    world.advance_to(3.0).unwrap();
    assert!(
        distance(world.balls()[0].position, [7.5, 5.0]) + distance(world.balls()[1].position, [2.5, 5.0])
            < 1e-14
    );
}

#[test]
fn a_turning_body_presses_on_a_periodic_box_like_one_ball() {
    let mut world = world(&format!(
        "{DUMBBELL}box = {{ left = -5, right = 5, floor = -5, ceiling = 5, periodic = true }}"
    ));
    world.push(0, [4.0, 0.0]).unwrap();
    world.advance_to(7.3).unwrap();
    // M V² / 2 A.
    assert!((world.pressure().unwrap() - 0.04).abs() < 1e-9, "{:?}", world.pressure());
}

#[test]
fn a_sticky_gas_ends_as_one_body_with_its_momentum() {
    let mut world = world(
        "sticky = true\nbox = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }\n\
         ball = [{ position = [5, 5], velocity = [30, 10], radius = 0.2 }]\nfill = [{ count = 200, radius = 0.2, speed = 1, arrangement = 'random' }]",
    );
    let (momentum, is_whole) = (Summary::of(&world).momentum, |world: &World| world.joints().len() >= 200);
    while !is_whole(&world) {
        assert!(world.next_impact(1e5).unwrap().is_some());
    }
    world.advance_to(world.time() + 10.0).unwrap();
    assert!(distance(Summary::of(&world).momentum, momentum) < 1e-11 && deepest_overlap(&world) < 1e-9);
    assert!(world.stepped() == 0.0 && world.joints().iter().all(|joint| joint.kind == JointKind::Weld));
}

#[test]
fn the_hand_carries_a_body_whole_and_stops_it_at_a_wall() {
    let mut world = world(&format!("{DUMBBELL}view = [[-9, -9], [9, 9]]\nbox.right = 3"));
    world.grab(0).unwrap();
    assert!(distance(world.drag_held(0, [8.0, 0.0]).unwrap(), [1.5, 0.0]) < 1e-9);
    assert!(
        world.iter_balls().all(|ball| ball.is_held) && distance(world.balls()[1].position, [2.5, 0.0]) < 1e-9
    );
    assert_eq!((world.move_held(0, [2.0, 0.0]), world.move_held(0, [0.0, 4.0])), (Ok(false), Ok(true)));
    world.release().unwrap();
    assert!(world.is_at_rest() && distance(world.balls()[1].position, [1.0, 4.0]) < 1e-9);
}

#[test]
fn a_body_falls_apart_where_a_ball_is_taken_out() {
    let mut world = world(DUMBBELL);
    world.remove_ball(0).unwrap();
    world.advance_to(2.0).unwrap();
    assert!(world.joints().is_empty() && distance(world.balls()[0].position, [0.5, 2.0]) < 1e-14);
}
