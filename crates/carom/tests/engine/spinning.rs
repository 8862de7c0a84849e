//! Balls that rods, strings or welds hold in shape while they spin freely.

use carom::{Goal, Stop, World};
use glam::DVec2;

use crate::{assert_opens_again, distance, world};

/// Balls of 3 kg and 1 kg, 2 m apart, which turn at 2 rad/s about the origin. The light one also spins by itself.
const PAIR: &str = "ball = [{ position = [-0.5, 0], velocity = [0, -1], radius = 0.2, mass = 3 },\
                    { position = [1.5, 0], velocity = [0, 3], radius = 0.2, spin = -7 }]\n";
const ROD: &str = "rod = [{ ball = 0, to = 1 }]\n";
const STRING: &str = "string = [{ ball = 0, to = 1 }]\n";

fn position(world: &World, ball: usize) -> DVec2 {
    world.balls()[ball].position.into()
}

#[test]
fn a_thrown_pair_turns_evenly_about_a_parabola() {
    for joint in [ROD, STRING] {
        let mut world = world(&format!("gravity = [0, -10]\n{PAIR}{joint}"));
        for time in [0.123, 10.0] {
            world.advance_to(time).unwrap();
            let expected = DVec2::new(0.0, -5.0 * time * time) + DVec2::from_angle(2.0 * time) * 1.5;
            assert!(position(&world, 1).distance(expected) < 1e-10, "{joint}");
            assert_eq!(world.balls()[1].spin, -7.0);
            // m ω² r.
            assert!((world.joints()[0].tension - 6.0).abs() < 1e-9);
            assert_opens_again(&world, joint);
        }
    }
}

#[test]
fn a_triangle_of_rods_takes_few_events_for_a_hundred_turns() {
    let mut world = world(
        "ball = [{ position = [2, 0], velocity = [0, 2], radius = 0.5 }, { position = [-1, 1], velocity = [-1, -1], radius = 0.5 },\
         { position = [-1, -1], velocity = [1, -1], radius = 0.5 }]\n\
         rod = [{ ball = 0, to = 1 }, { ball = 1, to = 2 }, { ball = 2, to = 0 }]",
    );
    let time = 100.0 * std::f64::consts::TAU;
    assert_eq!(world.advance(Goal::time(time).or_events(100_000)), Ok(Stop::Time));
    assert!(position(&world, 0).distance(DVec2::new(2.0, 0.0)) < 1e-9);
}

/// The velocities are those of a rigid body, but nothing holds the angle between the rods.
#[test]
fn a_bent_chain_that_spins_opens() {
    let mut world = world(
        "ball = [{ position = [0, 2], velocity = [-2, 0], radius = 0.1 }, { position = [-3, -1], velocity = [1, -3], radius = 0.1 },\
         { position = [3, -1], velocity = [1, 3], radius = 0.1 }]\nrod = [{ ball = 0, to = 1 }, { ball = 0, to = 2 }]",
    );
    world.advance_to(0.3).unwrap();
    assert!(position(&world, 1).distance(position(&world, 2)) > 6.05);
}

#[test]
fn a_spinning_rod_hits_a_wall_at_the_true_time() {
    let mut world = world(&format!("{PAIR}{ROD}box.ceiling = 1.4"));
    let time = world.next_impact(5.0).unwrap().unwrap().time;
    assert!((time - libm::asin(0.8) / 2.0).abs() < 1e-10, "{time}");
}

/// Σ m v⊗v is K (sin², −sin cos, cos²) of the angle, with K = Σ m v². The virial's rate is −K (cos², sin cos, sin²).
#[test]
fn the_kinetic_integral_and_the_virial_are_those_of_the_true_circles() {
    let welded = "sticky = true\nball = [{ position = [-0.5, 0], velocity = [0, -1], radius = 0.5, spin = 2 },\
                  { position = [0.5, 0], velocity = [0, 1], radius = 0.5, spin = 2 }]";
    for (text, twice_energy) in [(&*format!("{PAIR}{ROD}"), 12.0), (welded, 2.0)] {
        let mut world = world(text);
        for time in [0.07, 3.21] {
            world.advance_to(time).unwrap();
            let (sine, cosine) = libm::sincos(4.0 * time);
            let [sines, mixed, cosines] =
                [time / 2.0 - sine / 8.0, (1.0 - cosine) / 8.0, time / 2.0 + sine / 8.0]
                    .map(|it| twice_energy * it);
            let integrals = world.integrals();
            let ([xx, xy, yy], [first, second]) = (integrals.kinetic, integrals.pair_virial);
            assert!(distance([xx, yy], [sines, cosines]) < 1e-12 && (xy + mixed).abs() < 1e-12, "{text}");
            assert!(
                distance(first, [-cosines, -mixed]) < 1e-12 && distance(second, [-mixed, -sines]) < 1e-12
            );
        }
    }
}
