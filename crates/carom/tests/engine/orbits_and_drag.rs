//! Attractors against Kepler's laws, and drag against its closed forms.

use std::f64::consts::{PI, TAU};

use carom::scene::Ball;
use carom::{Body, ForceKind, Goal, Stop, World};
use libm::{acos, atan, cos, exp, log, sin};

use crate::{deepest_overlap, distance, world};

/// A ball at the near end of an ellipse with the semi-major axis `size`, and the period 2π/`rate`.
fn orbit(size: f64, rate: f64, eccentricity: f64, radius: f64) -> World {
    let (near, strength) = (size * (1.0 - eccentricity), rate * rate * size * size * size);
    let speed = (strength * (1.0 + eccentricity) / near).sqrt();
    world(&format!(
        "ball = [{{ position = [{near:e}, 0], velocity = [0, {speed:e}], radius = {radius:e} }}]
        attractor = [{{ position = [0, 0], strength = {strength:e} }}]"
    ))
}

#[test]
fn an_orbit_keeps_its_phase_and_its_energy_in_any_units() {
    for (size, rate, eccentricity, radius) in
        [(1.0, 1.0, 0.0, 0.1), (1.0, 1e3, 0.9, 0.05), (7e6, 1e-3, 0.05, 1e5), (1.5e11, 2e-7, 0.5, 7e9)]
    {
        let mut world = orbit(size, rate, eccentricity, radius);
        world.advance_to(20.5 * TAU / rate).unwrap();
        assert!(distance(world.balls()[0].position, [-size * (1.0 + eccentricity), 0.0]) < 1e-8 * size);
        world.advance_to(1000.3 * TAU / rate).unwrap();
        let error = world.energy() / (-0.5 * rate * rate * size * size) - 1.0;
        assert!(error.abs() < 1e-9, "{size} {eccentricity}: {error:e}");
    }
}

#[test]
fn a_ball_lands_on_a_planet_at_the_time_of_a_radial_fall_and_rests_under_its_attraction() {
    let mut world = world(
        "restitution = 0.5\nball = [{ position = [3, 4], radius = 0.25, mass = 2 }]
        attractor = [{ position = [0, 0], strength = 10 }]\npeg = [{ position = [0, 0], radius = 1 }]",
    );
    let time = (125.0f64 / 20.0).sqrt() * ((0.25f64 * 0.75).sqrt() + acos(0.5));
    assert!((world.next_impact(10.0).unwrap().unwrap().time - time).abs() < 1e-10);
    assert_eq!(world.advance(Goal::time(100.0).or_rest()), Ok(Stop::Rest));
    let forces = world.free_body(0).unwrap().forces;
    assert_eq!((forces[0].kind, forces[0].source), (ForceKind::Attraction, Some(Body::Attractor(0))));
    assert!(distance(forces[1].vector, [12.8 * 0.6, 12.8 * 0.8]) < 1e-6);
}

#[test]
fn a_ball_that_falls_into_an_attractor_passes_through_and_keeps_its_energy() {
    for radius in [0.1, 1e-4] {
        let mut world = world(&format!(
            "ball = [{{ position = [1, 0], radius = {radius:e} }}]\nattractor = [{{ position = [0, 0], strength = 1 }}]"
        ));
        // The fall of a point takes π/√8 s.
        world.advance_to(2.0 * PI / 8f64.sqrt()).unwrap();
        assert!((world.balls()[0].position[0] + 1.0).abs() < radius && (world.energy() + 1.0).abs() < 1e-9);
    }
    // A ball that covers the point swings as it would in a tunnel through a uniform planet.
    let mut world = world(
        "ball = [{ position = [0.5, 0], radius = 1 }]\nattractor = [{ position = [0, 0], strength = 4 }]",
    );
    world.advance_to(1.0).unwrap();
    assert!((world.balls()[0].position[0] - 0.5 * cos(2.0)).abs() < 1e-13);
}

#[test]
fn a_ball_thrown_up_against_quadratic_drag_turns_at_the_height_of_the_formula() {
    let mut world = world(
        "gravity = [0, -10]\nquadratic_drag = 0.1\nball = [{ position = [0, 0], velocity = [0, 20], radius = 0.1 }]",
    );
    world.advance_to(atan(2.0)).unwrap();
    assert!((world.balls()[0].position[1] - 5.0 * log(5.0)).abs() < 1e-11);
    world.advance_to(1e6).unwrap();
    assert!((world.balls()[0].velocity[1] + 10.0).abs() < 1e-10);
    assert!(world.energy_error().abs() < 1e-10 * world.dissipated().resistance);
}

#[test]
fn a_speck_in_water_reaches_its_terminal_speed_and_then_takes_no_more_events() {
    let mut world =
        world("gravity = [0, -10]\nball = [{ position = [0, 0], radius = 1e-6, mass = 1e-14, drag = 1e-8 }]");
    assert_eq!(world.advance(Goal::time(100.0).or_events(10_000)), Ok(Stop::Time));
    assert!((world.balls()[0].position[1] / -1e-3 - 1.0).abs() < 1e-7);
}

#[test]
fn linear_drag_stops_a_ball_after_m_v_over_b_and_a_balls_own_drag_comes_first() {
    let mut world = world(
        "drag = 0.5\nball = [{ position = [0, 0], velocity = [3, 4], radius = 0.1, mass = 2 },
            { position = [0, -5], velocity = [1, 0], radius = 0.1, drag = 0 }]",
    );
    world.advance_to(1000.0).unwrap();
    let [slowed, free] = world.balls()[..] else { panic!("two balls") };
    assert!(distance(slowed.position, [12.0, 16.0]) < 1e-10 && slowed.velocity == [0.0; 2]);
    assert!(free.position == [1000.0, -5.0] && (world.dissipated().resistance - 25.0).abs() < 1e-10);
}

#[test]
fn drag_and_friction_stop_a_block_at_the_time_of_the_formula() {
    let mut world = world(
        "gravity = [0, -10]\nfriction = 0.2\ndrag = 1\nbox.floor = 0
        ball = [{ position = [0, 0.5], velocity = [6, 0], radius = 0.5, turns = false }]",
    );
    assert_eq!(world.advance(Goal::time(10.0).or_rest()), Ok(Stop::Rest));
    let way = 6.0 - 2.0 * log(4.0);
    assert!((world.time() - log(4.0)).abs() < 1e-5 && (world.balls()[0].position[0] - way).abs() < 2e-5);
    assert!((world.dissipated().friction - 2.0 * way).abs() < 1e-4 && world.energy_error().abs() < 1e-8);
}

#[test]
fn a_pendulum_under_drag_dies_down_at_half_the_rate_and_comes_to_true_rest() {
    let mut world = world(
        "gravity = [0, -10]\ndrag = 2\nball = [{ position = [0, -1], velocity = [0.003, 0], radius = 0.1 }]
        string = [{ ball = 0, to = [0, 0] }]",
    );
    world.advance_to(1.5).unwrap();
    assert!((world.balls()[0].position[0] - 0.001 * exp(-1.5) * sin(4.5)).abs() < 1e-7);
    assert_eq!(world.advance(Goal::time(100.0).or_rest()), Ok(Stop::Rest));
    assert_eq!(world.stepped(), 0.0);
}

#[test]
fn a_gas_under_linear_drag_is_the_free_gas_on_a_slower_clock() {
    // With τ = (1 − exp(−γ t))/γ, drag only relabels time. Both run for about three impacts on each ball.
    let gas = "box = { left = 0, right = 10, floor = 0, ceiling = 10 }
        fill = [{ count = 200, radius = 0.2, speed = 1, arrangement = 'random' }]";
    let (mut free, mut dragged) = (world(gas), world(&format!("drag = 0.5\n{gas}")));
    dragged.advance_to(1.0).unwrap();
    free.advance_to(2.0 * (1.0 - exp(-0.5))).unwrap();
    assert!(dragged.impact_counts() == free.impact_counts() && free.impact_counts().pair > 200);
    let errors = free.iter_balls().zip(dragged.iter_balls()).map(|(a, b)| distance(a.position, b.position));
    assert!(errors.fold(0.0, f64::max) < 1e-5 && deepest_overlap(&dragged) < 1e-7);
}

#[test]
fn drag_can_be_given_in_a_run_to_a_ball_or_to_a_newcomer() {
    let mut world = world("ball = [{ name = 'A', position = [0, 0], velocity = [2, 0], radius = 0.1 }]");
    world.advance_to(1.0).unwrap();
    world.set("A.drag", 1.0).unwrap();
    let mut newcomer = Ball::new([0.0, 5.0], 0.1);
    (newcomer.velocity, newcomer.quadratic_drag) = ([1.0, 0.0], Some(1.0));
    world.add_ball(&newcomer).unwrap();
    world.advance_to(3.0).unwrap();
    let [first, second] = [0, 1].map(|ball| world.balls()[ball].position[0]);
    assert!(distance([first, second], [4.0 - 2.0 * exp(-2.0), log(3.0)]) < 1e-12);
}

#[test]
fn heaps_rest_in_water_and_on_a_planet_with_forces_that_balance() {
    let fill = "restitution = 0.3\nfriction = 0.4\nrolling_resistance = 0.1
        fill = [{ count = 60, radius = [0.08, 0.12], arrangement = 'random', region = [[0, 0], [2, 4]] }]";
    for more in [
        "gravity = [0, -10]\ndrag = 2\nbox = { left = 0, right = 2, floor = 0 }",
        "attractor = [{ position = [1, -1], strength = 10 }]\npeg = [{ position = [1, -1], radius = 1 }]",
    ] {
        let mut world = world(&format!("{fill}\n{more}"));
        assert_eq!(world.advance(Goal::time(100.0).or_rest()), Ok(Stop::Rest), "{more}");
        assert!(world.stepped() > 0.0);
        assert!(world.free_bodies().iter().all(|body| distance(body.net_force(), [0.0; 2]) < 1e-3 * 10.0));
    }
}
