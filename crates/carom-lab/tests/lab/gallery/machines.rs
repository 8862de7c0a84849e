//! Machines and flows, against mechanics, kinetic theory and the published laws of grains.

use std::f64::consts::PI;

use glam::DVec2;

use super::gases::contact_value;
use super::{Case, G, SHOWN, checks, square};

checks! {
    "paddle" => paddle,
    "drum" => drum,
    "silo" => silo,
    "chute" => chute,
    "jamming" => jamming,
    "sheared-gas" => sheared_gas,
    "osmosis" => osmosis,
}

fn paddle(case: &mut Case) {
    // In the frame of the point touched, the ball comes at w and leaves at e w. The work is the impulse times w.
    let surface = case.given("rail.0.spin") * case.given("A.position.x");
    let speed = (1.0 + case.given("restitution")) * surface;
    case.assert_results(&[speed, speed * surface]);
    case.play_to(5.0);
}

fn drum(case: &mut Case) {
    let spin = case.given("ring.0.spin");
    case.play_to(3.0);
    // With a radius of 1 m, the wall holds the grains up once ω² R is well above g. They then turn with it.
    if spin * spin > 2.0 * G {
        let rates = case.world().iter_balls().map(|ball| {
            let position = DVec2::from(ball.position);
            position.perp_dot(ball.velocity.into()) / position.length_squared()
        });
        return case.assert_near(&[rates.sum::<f64>() / 150.0], &[spin], 0.02);
    }
    // Otherwise the heap stays low, and the drum works against the torque of its weight.
    let (first_work, means) = (case.results()[2], case.mean_results(7.0, 40));
    case.assert(means[1] < -0.3, &means);
    case.assert_near(&[(case.results()[2] - first_work) / 4.0], &[spin * 150.0 * G * means[0]], 0.05);
}

/// The grains in a second from the silo, over Beverloo's (D − k d)^1.5 with k = 2.
fn beverloo_constant(case: &mut Case) -> f64 {
    case.play_to(2.0);
    let early = case.results()[1];
    case.play_to(4.0);
    let [rate, late, taken] = case.results()[..] else { panic!() };
    case.assert_near(&[rate], &[late / 4.0], SHOWN);
    case.assert(taken <= late && taken > early, (early, late, taken));
    (late - early) / 2.0 / libm::pow(case.given("rail.1.points.0.x") - 2.0 * 0.19, 1.5)
}

fn silo(case: &mut Case) {
    // It is the same at any opening, so one that is 50% wider lets out over twice as much.
    let (own, in_the_middle) =
        (beverloo_constant(case), beverloo_constant(&mut Case::new("silo", &[(0, 1.7)])));
    case.assert_near(&[own], &[in_the_middle], 0.15);
}

fn chute(case: &mut Case) {
    let pull = case.given("gravity.x");
    case.play_to(10.0);
    let (first, mut halves) = (case.results(), [0.0; 2]);
    for step in 1..=40 {
        case.play_to(10.0 + 0.1 * f64::from(step));
        let mut balls = case.world().balls();
        balls.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        balls.iter().enumerate().for_each(|(rank, ball)| halves[rank / 100] += ball.velocity[0] / 4000.0);
    }
    // The floor takes nearly all the momentum that gravity gives, and gravity's power is M g v.
    let (last, speed) = (case.results(), halves[0].midpoint(halves[1]));
    case.assert((last[0] - first[0]).abs() < 0.05 * pull * 4.0, (&first, &last));
    case.assert_near(&[(last[1] - first[1]) / 4.0], &[200.0 * pull * speed], 0.02);
    // Each grain passes the gate once for each length of the box.
    case.assert_near(&[(14.0 * last[2] - 10.0 * first[2]) / 4.0], &[200.0 * speed / 1.8], 0.05);
    // The lower half has 1/3 of the upper half's speed if the profile is straight, as it nearly is in so thin a layer.
    // Bagnold's profile for a deep one gives 0.40.
    case.assert_near(&[halves[0] / halves[1]], &[1.0 / 3.0], 0.25);
}

fn jamming(case: &mut Case) {
    let remarks = case.remarks_after(0.4 / case.given("growth"));
    case.assert(remarks == ["The balls have jammed, so they have stopped growing."], &remarks);
    // O'Hern and others found 0.84 to 0.85 for this mixture. A hundred discs scatter by about 0.005.
    case.assert_near(&case.results()[..1], &[0.845], 0.02);
}

fn sheared_gas(case: &mut Case) {
    let (rate, first) = (case.given("shear"), case.results()[0]);
    let (time, density) = (12.0 / (rate * rate), 300.0 / (2.8 * 2.8));
    case.play_to(time);
    // The gas heats by n dT/dt = η γ². Enskog's viscosity η is √kT times this, so √kT rises steadily.
    let share = density * PI * 0.05 * 0.05;
    let contact = contact_value(share);
    let viscosity =
        1.022 / (0.2 * PI.sqrt()) * (1.0 / contact + 2.0 * share + 3.49 * square(share) * contact);
    let expected = first.sqrt() + viscosity * rate * rate * time / (2.0 * density);
    case.assert_near(&[case.results()[0].sqrt()], &[expected], 0.15);
}

fn osmosis(case: &mut Case) {
    case.play_to(150.0);
    // The difference is van 't Hoff's n kT of the orange balls alone, with Henderson's correction for their size.
    let [left, right, temperature] = case.results()[..] else { panic!() };
    let density = case.given("fill.0.count") / (1.94 * 3.0);
    let share = density * PI * 0.03 * 0.03;
    case.assert_near(
        &[left - right],
        &[density * temperature * (1.0 + 2.0 * share * contact_value(share))],
        0.2,
    );
    let gate = case.world().gates()[0];
    case.assert(gate.forward > 1000 && gate.forward.abs_diff(gate.backward) < 40, gate);
}
