//! Gases, against kinetic theory and thermodynamics. A tolerance is about four standard errors of its sample.

use std::f64::consts::PI;

use glam::DVec2;

use super::{Case, G, SHOWN, checks, square};

checks! {
    "gas" => gas,
    "one-speed" => one_speed,
    "brownian" => brownian,
    "mixing" => mixing,
    "atmosphere" => atmosphere,
    "nitrogen" => nitrogen,
    "helium-and-argon" => helium_and_argon,
    "warming-a-gas" => warming_a_gas,
    "piston" => piston,
    "hot-and-cold" => hot_and_cold,
    "free-expansion" => free_expansion,
    "heat-engine" => heat_engine,
}

/// Henderson's pair correlation at contact, for discs that cover this share of the area.
pub fn contact_value(share: f64) -> f64 {
    (1.0 - 7.0 * share / 16.0) / square(1.0 - share)
}

/// The mean of v⁴ over the square of the mean of v². It is 1 for equal speeds, and 2 for Maxwell's.
fn spread(case: &Case) -> f64 {
    let squares: Vec<f64> =
        case.world().iter_balls().map(|ball| DVec2::from(ball.velocity).length_squared()).collect();
    squares.len() as f64 * squares.iter().map(|square| square * square).sum::<f64>()
        / square(squares.iter().sum::<f64>())
}

fn mean_spread(case: &mut Case, time: f64) -> f64 {
    let start = case.world().time();
    let sample = |step: u32| {
        case.play_to(start + (time - start) * f64::from(step) / 10.0);
        spread(case) / 10.0
    };
    (1..=10).map(sample).sum()
}

fn gas(case: &mut Case) {
    let (count, speed, temperature) =
        (case.given("fill.0.count"), case.given("fill.0.speed"), case.results()[0]);
    case.assert_near(&[temperature], &[speed * speed], 4.0 / count.sqrt());
    let spread = mean_spread(case, if count < 100.0 { 60.0 } else { 4.0 } / speed);
    case.assert_near(&[spread], &[2.0], 0.12);
    // Centres stay a radius from the walls. The pressure is the force over the walls' full length.
    let area = 3.92 * 2.92;
    let share = count * PI * 0.04 * 0.04 / area;
    let pressure = count * temperature / area * (1.0 + 2.0 * share * contact_value(share)) * 6.84 / 7.0;
    case.assert_near(&case.results(), &[temperature, pressure], 0.08);
}

fn one_speed(case: &mut Case) {
    let (count, speed) = (case.given("fill.0.count"), case.given("fill.0.speed"));
    case.assert_near(&[spread(case)], &[1.0], 1e-9);
    // Enskog's rate of impacts between balls, and the flux on the walls, at kT = v² / 2.
    let (temperature, density) = (speed * speed / 2.0, count / (3.95 * 2.95));
    let pair_rate = density * 0.05 * (PI * temperature).sqrt() * contact_value(density * PI * 0.025 * 0.025);
    let wall_rate = density * (temperature / (2.0 * PI)).sqrt() * 13.8;
    // Five impacts on each ball are enough for Maxwell's curve.
    case.play_to(2.5 / pair_rate);
    let spread = mean_spread(case, 12.0 / pair_rate);
    case.assert_near(&[spread], &[2.0], 0.12);
    case.assert_near(
        &case.results(),
        &[(count * pair_rate + wall_rate) * case.world().time(), temperature],
        0.1,
    );
}

fn brownian(case: &mut Case) {
    // The gas takes this long to change the large ball's velocity. Its energy is an exponential variate, so the mean
    // over a dozen such times is kT within a factor of two or so.
    let memory = case.given("pollen.mass").max(5.0) / (80.0 * case.given("fill.0.speed"));
    let means = case.mean_results(12.0 * memory, 40);
    case.assert((0.4..2.0).contains(&(means[0] / means[1])), &means);
    case.assert_near(&means[1..], &[square(case.given("fill.0.speed"))], 0.15);
}

fn mixing(case: &mut Case) {
    let first = case.results();
    case.assert_near(&first[2..], &[250.0, 0.0], 0.0);
    let mean = first[0].midpoint(first[1]);
    // The hot gas first pushes the cold one aside. From then on, heat spreads faster than the balls themselves.
    case.play_to(6.0 / mean.sqrt());
    let early = case.mean_results(10.0 / mean.sqrt(), 8);
    let (heat_left, colour_left) =
        ((early[0] - early[1]) / (first[0] - first[1]), (early[2] - early[3]) / 250.0);
    case.assert(heat_left < colour_left, (heat_left, colour_left));
    case.play_to(40.0 / mean.sqrt());
    let late = case.mean_results(50.0 / mean.sqrt(), 10);
    case.assert_near(&late[..2], &[mean; 2], 0.1);
    case.assert_near(&late[2..], &[125.0; 2], 0.25);
}

fn atmosphere(case: &mut Case) {
    case.play_to(15.0);
    // The barometric formula, with kT / mg. The balls' own size lifts the heavy ones by a few centimetres.
    let (means, scale) = (case.mean_results(40.0, 50), 9.81 / G);
    case.assert_near(&means[..1], &[scale], 0.2);
    case.assert((-0.1..0.3).contains(&(means[1] / (scale / case.given("fill.1.mass")) - 1.0)), means);
}

fn piston(case: &mut Case) {
    // With F L = N kT before and after, the doubled force's work leaves ¾ of the space at 1.5 times the temperature.
    case.play_to(20.0);
    let means = case.mean_results(60.0, 100);
    case.assert_near(&means, &[75.0, 150.0], 0.1);
}

fn hot_and_cold(case: &mut Case) {
    case.play_to(30.0);
    let [hot, cold, ..] = case.mean_results(60.0, 30)[..] else { panic!() };
    let [.., on_hot, on_cold] = case.results()[..] else { panic!() };
    case.assert_near(&[hot + cold], &[case.given("fill.0.count")], SHOWN);
    // A steady gas has one pressure, so with P = n kT it is denser where it is cold.
    case.assert_near(&[on_hot], &[on_cold], 0.05);
    case.assert(cold > 1.15 * hot, (hot, cold));
}

fn free_expansion(case: &mut Case) {
    case.play_to(1.9);
    case.assert_results(&[100.0, 0.0]);
    let speed = case.given("fill.0.speed");
    case.play_to(2.0 + 15.0 / speed);
    let means = case.mean_results(2.0 + 25.0 / speed, 20);
    case.assert_near(&means[..1], &[100.0], 1e-9);
    case.assert_near(&means[1..], &[125.0], 0.12);
}

fn heat_engine(case: &mut Case) {
    let [heat_in, work, efficiency, carnot] = case.results()[..] else { panic!() };
    // The floor is hot for the first 4 s and the last 2 s of each cycle.
    let mut while_hot = 0.0;
    for [from, to] in [[0.0, 4.0], [10.0, 16.0], [22.0, 28.0], [34.0, 36.0]] {
        case.play_to(from);
        while_hot -= case.world().heat();
        case.play_to(to);
        while_hot += case.world().heat();
    }
    let expected = [while_hot, -case.world().work(), 100.0 * work / heat_in, 100.0 * (1.0 - 2.0 / 8.0)];
    case.assert_near(&[heat_in, work, efficiency, carnot], &expected, 2.0 * SHOWN);
    // A slow Stirling cycle without a regenerator does N k ΔT ln 2 for the heat N k (T ln 2 + ΔT), and a quick one less.
    let ln_2 = std::f64::consts::LN_2;
    case.assert(5.0 < efficiency && efficiency < 100.0 * 6.0 * ln_2 / (8.0 * ln_2 + 6.0), efficiency);
}

const BOLTZMANN: f64 = 1.380649e-23;

/// The mean of Maxwell's distribution of speeds in two dimensions.
fn mean_speed(kelvin: f64, mass: f64) -> f64 {
    (std::f64::consts::PI * BOLTZMANN * kelvin / (2.0 * mass)).sqrt()
}

#[track_caller]
fn assert_within(case: &Case, actual: f64, expected: f64, share: f64) {
    assert!((actual / expected - 1.0).abs() <= share, "{}: {actual} for {expected}", case.description);
}

fn nitrogen(case: &mut Case) {
    let (kelvin, count) = (case.given("fill.0.kelvin"), case.given("fill.0.count"));
    case.play_to(1e-9);
    let [temperature, speed, pressure] = case.results()[..] else { panic!() };
    // The molecules' centres have a little less room than the box, and Henderson's term is for their own size.
    let (area, covered) = (39.62e-9 * 24.62e-9, count * std::f64::consts::PI * square(0.19e-9) / 1e-15);
    let ideal = count * BOLTZMANN * kelvin / area;
    assert_within(case, temperature, kelvin, 1e-3);
    assert_within(case, speed, mean_speed(kelvin, 4.65e-26), 0.5 / count.sqrt());
    assert_within(case, pressure, ideal * (1.0 + 2.0 * covered * contact_value(covered)), 0.08);
}

fn helium_and_argon(case: &mut Case) {
    let shared = case.given("fill.0.kelvin").midpoint(case.given("fill.1.kelvin"));
    case.play_to(1e-10);
    let [helium, argon, fast, slow] = case.results()[..] else { panic!() };
    assert_within(case, helium.midpoint(argon), shared, 1e-3);
    assert_within(case, helium, shared, 0.15);
    assert_within(case, fast / slow, (66.3f64 / 6.65).sqrt(), 0.2);
}

fn warming_a_gas(case: &mut Case) {
    let count = case.given("fill.0.count");
    case.play_to(2e-9);
    let [kelvin, _, heat] = case.results()[..] else { panic!() };
    assert_within(case, kelvin, 600.0, 3.0 / count.sqrt());
    // In two dimensions each molecule takes k for each kelvin.
    assert_within(case, heat, count * BOLTZMANN * (kelvin - 150.0), 2e-3);
}
