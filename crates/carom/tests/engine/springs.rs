//! Springs, against the formulas of the harmonic oscillator.

use std::f64::consts::{PI, TAU};

use carom::scene::Value;
use carom::{Body, ForceKind, Goal, JointKind, Stop, World};
use libm::{atan2, cos, exp, sin};

use crate::{digest, distance, world};

/// A 2 kg ball on a spring of length 1 m, stretched by `amplitude`. `more` are keys of the scene.
fn oscillator(rate: f64, amplitude: f64, more: &str) -> World {
    let (x, stiffness) = (1.0 + amplitude, 2.0 * rate * rate);
    world(&format!(
        "{more}\nball = [{{ position = [{x:?}, 0], radius = 0.1, mass = 2 }}]
        spring = [{{ ball = 0, to = [0, 0], stiffness = {stiffness:e}, length = 1 }}]"
    ))
}

/// The phase of such an oscillator, from −π to π.
fn phase(world: &World, rate: f64) -> f64 {
    let ball = world.balls()[0];
    atan2(-ball.velocity[0] / rate, ball.position[0] - 1.0)
}

fn assert_keeps_phase_and_energy(mut world: World, rate: f64, amplitude: f64, periods: f64) {
    let energy = amplitude * amplitude * rate * rate;
    world.advance_to(20.0 * TAU / rate).unwrap();
    assert!(phase(&world, rate).abs() < 1e-3, "ω = {rate}: {}", phase(&world, rate));
    // The last period is read at several phases.
    for eighth in 1..=8 {
        world.advance_to((periods - 1.0 + f64::from(eighth) / 8.1) * TAU / rate).unwrap();
        let forms = world.energies();
        let error = (forms.kinetic + forms.spring) / energy - 1.0;
        assert!(error.abs() < 1e-9 * periods / 1000.0, "ω = {rate}, A = {amplitude}: {error:e}");
    }
    assert_eq!(world.stepped(), 0.0);
}

#[test]
fn a_free_oscillator_keeps_its_phase_and_its_energy_at_any_rate() {
    for (rate, amplitude) in [(1e-3, 0.5), (1.0, 0.5), (1e3, 0.5), (6.0, 1e-3)] {
        assert_keeps_phase_and_energy(oscillator(rate, amplitude, ""), rate, amplitude, 1000.0);
    }
}

#[test]
fn an_oscillator_on_the_floor_keeps_its_phase_and_its_energy_at_any_rate() {
    for rate in [1e-3, 1.0, 1e3] {
        let world = oscillator(rate, 0.25, "gravity = [0, -9.81]\nbox.floor = -0.1");
        assert_keeps_phase_and_energy(world, rate, 0.25, 50.0);
    }
}

#[test]
fn an_oscillator_on_the_floor_keeps_its_energy_for_a_thousand_periods() {
    assert_keeps_phase_and_energy(
        oscillator(5.0, 0.25, "gravity = [0, -9.81]\nbox.floor = -0.1"),
        5.0,
        0.25,
        1000.0,
    );
}

#[test]
fn a_swinging_spring_keeps_its_energy_and_a_whirling_one_its_angular_momentum() {
    let mut swinging = oscillator(6.0, 0.2, "gravity = [0, -9.81]");
    let mut whirling = oscillator(6.0, 0.2, "");
    whirling.set_velocities(&[[0.0, 2.0]]).unwrap();
    [&mut swinging, &mut whirling].into_iter().for_each(|world| world.advance_to(1000.0).unwrap());
    assert!((swinging.energy() - 1.44).abs() < 1e-9 * 2.0 * 9.81);
    assert!(
        (whirling.energy() / 5.44 - 1.0).abs() < 1e-9
            && (whirling.angular_momentum() / 4.8 - 1.0).abs() < 1e-9
    );
}

#[test]
fn two_coupled_oscillators_move_as_the_sum_of_their_modes() {
    let mut world = world(
        "ball = [{ position = [1.2, 0], radius = 0.1 }, { position = [2, 0], radius = 0.1 }]
        spring = [{ ball = 0, to = [0, 0], stiffness = 9, length = 1 }, { ball = 1, to = [3, 0], stiffness = 9 },
            { ball = 0, to = 1, stiffness = 8, length = 1 }]",
    );
    world.advance_to(7.0).unwrap();
    let (together, against) = (0.1 * cos(3.0 * 7.0), 0.1 * cos(5.0 * 7.0));
    let [a, b] = [0, 1].map(|ball| world.balls()[ball].position[0]);
    assert!(distance([a, b], [1.0 + together + against, 2.0 + together - against]) < 1e-12);
    let coupling = world.joints()[2];
    assert_eq!(
        (coupling.kind, coupling.id, coupling.other),
        (JointKind::Spring, Some(Body::Spring(2)), Body::Ball(1))
    );
    assert!((coupling.tension + 16.0 * against).abs() < 1e-11);
}

#[test]
fn a_rolling_ball_on_a_spring_has_the_period_of_its_greater_inertia() {
    let mut world = oscillator(2.0, 0.1, "gravity = [0, -10]\nfriction = 1\nbox.floor = -0.1");
    world.advance_to(3.0).unwrap();
    assert!((world.balls()[0].position[0] - 1.0 - 0.1 * cos(6.0 / 1.4f64.sqrt())).abs() < 1e-5);
    assert!(world.dissipated().total().abs() < 1e-12);
}

#[test]
fn a_damped_spring_turns_its_energy_into_heat_and_comes_to_true_rest() {
    for (damping, floor) in
        [(1.0, ""), (12.0, ""), (200.0, ""), (1.0, "box.floor = -0.1\ngravity = [0, -10]")]
    {
        let mut world = world(&format!(
            "{floor}\nball = [{{ position = [1.4, 0], radius = 0.1, mass = 2 }}]
            spring = [{{ ball = 0, to = [0, 0], stiffness = 18, length = 1, damping = {damping:?} }}]"
        ));
        assert_eq!(world.advance(Goal::time(1000.0).or_rest()), Ok(Stop::Rest), "{damping} {floor}");
        assert!((world.balls()[0].position[0] - 1.0).abs() < 1e-8 && world.balls()[0].velocity == [0.0; 2]);
        assert!((world.dissipated().resistance - 1.44).abs() < 1e-8 && world.stepped() == 0.0);
    }
}

#[test]
fn a_hanging_ball_on_a_damped_spring_follows_the_formula_to_its_new_rest() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{ position = [0, -1], radius = 0.1 }]
        spring = [{ ball = 0, to = [0, 0], stiffness = 25, damping = 6 }]",
    );
    world.advance_to(0.7).unwrap();
    let left = 0.4 * exp(-2.1) * (cos(2.8) + 0.75 * sin(2.8));
    assert!((world.balls()[0].position[1] + 1.4 - left).abs() < 1e-13);
    assert_eq!(world.advance(Goal::time(100.0).or_rest()), Ok(Stop::Rest));
    let forces = world.free_body(0).unwrap().forces;
    assert_eq!([forces[0].kind, forces[1].kind], [ForceKind::Weight, ForceKind::Spring]);
    assert!(distance(forces[1].vector, [0.0, 10.0]) < 1e-8);
}

#[test]
fn friction_takes_the_same_amplitude_in_each_swing_of_a_block_and_then_holds_it() {
    // μ m g / k is 0.04 m. So the turning points are 0.3, −0.22, 0.14, −0.06 and −0.02 m.
    let mut world = world(
        "gravity = [0, -10]\nfriction = 0.1\nbox.floor = -0.1
        ball = [{ position = [1.3, 0], radius = 0.1, turns = false }]
        spring = [{ ball = 0, to = [0, 0], stiffness = 25, length = 1 }]",
    );
    assert_eq!(world.advance(Goal::time(10.0).or_rest()), Ok(Stop::Rest));
    assert!(
        (world.time() - 4.0 * PI / 5.0).abs() < 1e-3 && (world.balls()[0].position[0] - 0.98).abs() < 1e-8
    );
    assert!((world.dissipated().friction - 12.5 * (0.09 - 0.0004)).abs() < 1e-8 && world.stepped() == 0.0);
}

#[test]
fn an_impact_on_a_spring_is_at_its_true_time_even_if_it_only_grazes() {
    for depth in [0.25, 1e-3, 1e-6] {
        let mut world = oscillator(2.0, 0.5, &format!("box.left = {:?}", 0.4 + depth));
        let impact = world.next_impact(10.0).unwrap().unwrap();
        let (time, speed) = (libm::acos(2.0 * depth - 1.0) / 2.0, 2.0 * (depth * (1.0 - depth)).sqrt());
        assert!((impact.time - time).abs() * speed < 1e-9, "{depth}: {}", impact.time);
    }
    assert_eq!(oscillator(2.0, 0.5, "box.left = 0.399999").next_impact(10.0), Ok(None));
}

#[test]
fn balls_that_only_a_spring_joins_have_impacts_of_their_own() {
    let mut world = world(
        "gravity = [0, -10]\nbox.floor = 0\nspring = [{ ball = 0, to = 1, stiffness = 5 }]
        ball = [{ position = [0, 5.5], radius = 0.5, restitution = 0.2 }, { position = [3, 5.5], radius = 0.5, restitution = 0.9 }]",
    );
    for (ball, rebound) in [(0, 2.0), (1, 9.0)] {
        let impact = world.next_impact(2.0).unwrap().unwrap();
        assert!((impact.time - 1.0).abs() < 1e-9 && impact.balls.len() == 1 && impact.balls[0].ball == ball);
        assert!((impact.balls[0].after[1] - rebound).abs() < 1e-8);
    }
}

#[test]
fn a_spring_can_change_in_a_run_and_the_change_is_work() {
    let mut world = oscillator(2.0, 0.5, "");
    world.advance_to(PI / 2.0).unwrap();
    world.set("spring.0.stiffness", 32.0).unwrap();
    assert_eq!(world.get("spring.0.stiffness"), Some(Value::Number(32.0)));
    assert!((world.work() - 3.0).abs() < 1e-12);
    let mut resumed = World::resume(&world.snapshot()).unwrap();
    [&mut world, &mut resumed].into_iter().for_each(|world| world.advance_to(0.75 * PI).unwrap());
    assert!((world.balls()[0].position[0] - 1.5).abs() < 1e-12 && digest(&world) == digest(&resumed));
    assert!(world.set("spring.0.damping", -1.0).is_err() && world.set("spring.1.damping", 1.0).is_err());
    world.remove_ball(0).unwrap();
    assert!(
        world.joints().is_empty()
            && world.energy_error().abs() < 1e-12
            && world.get("spring.0.length").is_none()
    );
}

#[test]
fn the_hand_stretches_a_spring_and_does_that_work() {
    let mut world = oscillator(2.0, 0.0, "view = [[-3, -3], [3, 3]]");
    world.grab(0).unwrap();
    assert_eq!(world.drag_held(0, [1.5, 0.0]), Ok([1.5, 0.0]));
    let hand = *world.free_body(0).unwrap().forces.last().unwrap();
    assert_eq!((world.work(), hand.kind, hand.vector), (1.0, ForceKind::Hand, [4.0, 0.0]));
    world.release().unwrap();
    world.advance_to(PI / 2.0).unwrap();
    assert!((world.balls()[0].position[0] - 0.5).abs() < 1e-12);
}

#[test]
fn a_ball_passes_through_the_fixed_end_of_its_spring() {
    let far_from_the_origin = "ball = [{ position = [103, 7], radius = 0.1, mass = 2 }]
        spring = [{ ball = 0, to = [100, 7], stiffness = 8, length = 1 }]";
    let on_the_floor = oscillator(2.0, 2.0, "gravity = [0, -10]\nbox.floor = -0.1");
    for mut world in [oscillator(2.0, 2.0, ""), world(far_from_the_origin), on_the_floor] {
        world.advance_to(50.0).unwrap();
        assert!((world.energy() / 16.0 - 1.0).abs() < 1e-9, "{}", world.energy());
    }
}

#[test]
fn a_spring_takes_the_shortest_way_round_a_periodic_box_and_keeps_its_energy() {
    let mut world = world(
        "box = { left = 0, right = 4, periodic_x = true }\nspring = [{ ball = 0, to = [1, 1], stiffness = 1 }]
        ball = [{ position = [1, 0], velocity = [3, 0], radius = 0.1 }]",
    );
    world.advance_to(20.0).unwrap();
    assert!((world.energy() / 4.5 - 1.0).abs() < 1e-9 && world.balls()[0].image[0] > 5);
}

#[test]
fn a_spring_across_a_periodic_side_gives_the_pressure_of_its_virial() {
    // On average the oscillation's kinetic part and its virial cancel, since the spring has no length.
    let mut world = world(
        "box = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }
        ball = [{ position = [9, 5], velocity = [0, 2], radius = 0.1 }, { position = [1, 5], velocity = [0, -2], radius = 0.1 }]
        spring = [{ ball = 0, to = 1, stiffness = 1, length = 0 }]",
    );
    world.advance_to(20.0 * TAU / 2f64.sqrt()).unwrap();
    assert!(distance(world.balls()[0].position, [9.0, 5.0]) < 1e-10);
    assert!(world.pressure().unwrap().abs() < 1e-3 * 3.0 / 100.0, "{:?}", world.pressure());
}

#[test]
fn a_damped_sheet_falls_on_the_floor_and_rests_there_under_its_weight() {
    let (side, mut text) =
        (8, "gravity = [0, -10]\nrestitution = 0.3\nfriction = 0.5\nbox.floor = 0\n".to_owned());
    for (ball, [x, y]) in (0..side * side).map(|ball| (ball, [ball % side, ball / side])) {
        text += &format!("[[ball]]\nposition = [{x}, {}]\nradius = 0.2\nturns = false\n", y + 1);
        let neighbours =
            [(x > 0, 1), (y > 0, side), (x > 0 && y > 0, side + 1), (x + 1 < side && y > 0, side - 1)];
        for (_, back) in neighbours.into_iter().filter(|&(exists, _)| exists) {
            text +=
                &format!("[[spring]]\nball = {ball}\nto = {}\nstiffness = 1000\ndamping = 20\n", ball - back);
        }
    }
    let mut world = world(&text);
    assert_eq!(world.advance(Goal::time(200.0).or_rest()), Ok(Stop::Rest));
    let carried: f64 = world.supports().iter().map(|support| support.force).sum();
    assert!((carried / 640.0 - 1.0).abs() < 1e-4);
    assert!(world.energy_error().abs() < 0.02 * world.dissipated().total(), "{}", world.energy_error());
}
