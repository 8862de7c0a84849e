//! Scenes of forces, springs and orbits, against their formulas.

use std::f64::consts::PI;

use glam::DVec2;

use super::{Case, G, checks, square};

checks! {
    "projectile" => projectile,
    "air-drag" => air_drag,
    "push-a-block" => push_a_block,
    "block-on-a-slope" => block_on_a_slope,
    "atwood" => atwood,
    "spring-bumper" => spring_bumper,
    "spring" => spring,
    "coupled-springs" => coupled_springs,
    "orbit" => orbit,
}

fn projectile(case: &mut Case) {
    let (speed, (sine, cosine)) = (case.given("A.speed"), libm::sincos(case.given("A.angle").to_radians()));
    let time = 2.0 * speed * sine / G;
    case.assert_results(&[speed * cosine * time, square(speed * sine) / (2.0 * G), time]);
    case.play_to(2.5);
}

fn air_drag(case: &mut Case) {
    let (drag, time) = (case.given("quadratic_drag"), 1.5);
    let speed = |mass: f64| {
        let terminal = (mass * G / drag).sqrt();
        if drag == 0.0 { G * time } else { terminal * libm::tanh(G * time / terminal) }
    };
    let [light, heavy] = ["A.mass", "B.mass"].map(|key| speed(case.given(key)));
    case.assert_results(&[light, heavy, drag * light * light]);
    case.play_to(2.0);
}

fn push_a_block(case: &mut Case) {
    let [push, mass, friction] = ["A.force.x", "A.mass", "friction"].map(|key| case.given(key));
    let held_back = push.min(friction * mass * G);
    case.assert_results(&[(push - held_back) / mass, held_back, push - held_back]);
    case.play_to(4.0);
}

fn block_on_a_slope(case: &mut Case) {
    let [angle, mass, friction] = ["rail.0.angle", "A.mass", "friction"].map(|key| case.given(key));
    let (sine, cosine) = libm::sincos(angle.to_radians());
    let held_back = sine.min(friction * cosine);
    case.assert_results(&[G * (sine - held_back), mass * G * cosine, mass * G * held_back]);
    case.play_to(4.0);
}

fn atwood(case: &mut Case) {
    let [a, b] = ["A.mass", "B.mass"].map(|key| case.given(key));
    case.assert_results(&[G * (a - b) / (a + b), 2.0 * a * b * G / (a + b)]);
    case.play_to(5.0);
}

fn spring_bumper(case: &mut Case) {
    let [stiffness, a, b] = ["spring.0.stiffness", "A.mass", "B.mass"].map(|key| case.given(key));
    // At 1 m/s the spring takes up all the energy of the relative motion. Its tip and its damping take under 2%.
    let reduced = a * b / (a + b);
    let squeeze = (reduced / stiffness).sqrt();
    case.assert_near(&case.results(), &[stiffness * squeeze, -squeeze, 2.0 * reduced], 0.02);
    case.play_to(2.0);
}

fn spring(case: &mut Case) {
    let [amplitude, mass, stiffness] =
        ["A.position.x", "A.mass", "spring.0.stiffness"].map(|key| case.given(key));
    let frequency = (stiffness / mass).sqrt();
    case.assert_results(&[2.0 * PI / frequency, amplitude * frequency, 0.5 * stiffness * square(amplitude)]);
    case.play_to(2.0 * PI / frequency);
}

fn coupled_springs(case: &mut Case) {
    let (coupling, [a, b]) = (case.given("spring.1.stiffness"), [-0.5, case.given("B.position.x") - 1.0]);
    // The motion is a sum of two modes: one in which the blocks swing together, and one in which they swing opposite.
    let together = (a + b) / 2.0 * libm::cos(5.0 * 10f64.sqrt());
    let opposite = (a - b) / 2.0 * libm::cos(5.0 * (10.0 + 2.0 * coupling).sqrt());
    let miss = DVec2::from_slice(&case.results()) - DVec2::new(together + opposite, opposite - together);
    case.assert(miss.length() < 1e-4, miss);
    case.play_to(5.0);
}

fn orbit(case: &mut Case) {
    // The energy gives the semi-major axis, and Kepler's third law the period. It starts at one end of that axis.
    let (strength, speed) = (case.given("attractor.0.strength"), case.given("A.speed"));
    let axis = 1.0 / (2.0 - square(speed) / strength);
    let (period, other_end) = (2.0 * PI * (axis * axis * axis / strength).sqrt(), 2.0 * axis - 1.0);
    // The angular momentum gives the speed at the other end.
    case.assert_results(&[period, other_end, speed / other_end]);
    case.play_to(period);
}

#[test]
fn the_orbit_is_a_circle_at_two_metres_a_second() {
    Case::new("orbit", &[(0, 2.0)]).assert_results(&[PI, 1.0, 2.0]);
}

#[test]
fn the_coupled_blocks_have_exchanged_their_motion_after_five_seconds() {
    let results = Case::new("coupled-springs", &[]).results();
    assert!(results[0].abs() < 0.01 && results[1].abs() > 0.49, "{results:?}");
}

#[test]
fn a_slider_gives_a_slope_or_a_pendulum_the_angle_that_it_says() {
    let bob = Case::new("pendulum", &[(0, 0.5), (1, 30.0)]);
    bob.assert_near(&bob.ball(0).position, &[-0.25, -0.25 * 3f64.sqrt()], 1e-12);
    // The block's centre is 3.5 m up the slope from (4, 0), and 0.25 m above it.
    let (slope, half) = (Case::new("block-on-a-slope", &[(0, 45.0)]), 0.5f64.sqrt());
    slope.assert_near(&slope.ball(0).position, &[4.0 - 3.25 * half, 3.75 * half], 1e-12);
}
