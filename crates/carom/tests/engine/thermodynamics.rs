//! The gas laws, from impacts alone. Z is Henderson's (1 + η²/8)/(1 − η)², which is good to 0.1% in these gases.

use std::f64::consts::PI;

use carom::statistics::{Averages, Moment, lost_energy, temperature};
use carom::{Side, SideState, World};

use crate::{built_in, world};

fn henderson(fraction: f64) -> f64 {
    (1.0 + fraction * fraction / 8.0) / ((1.0 - fraction) * (1.0 - fraction))
}

fn side(world: &World, which: Side) -> SideState {
    world.sides().into_iter().find(|state| state.side == which).unwrap()
}

fn assert_near(found: f64, wanted: f64, share: f64) {
    assert!((found / wanted - 1.0).abs() <= share, "{found} is not within {share} of {wanted}");
}

fn assert_account_closes(world: &World) {
    assert!(
        lost_energy(world).abs() <= 1e-9 * world.energy(),
        "{} J of {} J",
        lost_energy(world),
        world.energy()
    );
}

/// The mean of `read` at this many even times, up to `until`.
fn mean_up_to(world: &mut World, until: f64, samples: u32, read: impl Fn(&World) -> f64) -> f64 {
    let start = world.time();
    let sample = |sample: u32| {
        world.advance_to(start + (until - start) * f64::from(sample) / f64::from(samples)).unwrap();
        read(world)
    };
    (1..=samples).map(sample).sum::<f64>() / f64::from(samples)
}

/// 1,000 balls of 1 kg at about kT = 1, which cover a tenth of a box of 40 by 20.
fn gas(keys: &str) -> World {
    let radius = (0.1 * 800.0 / (1000.0 * PI)).sqrt();
    world(&format!(
        "box = {{ left = 0, right = 40, floor = 0, ceiling = 20, periodic_y = true }}\n\
         fill = [{{ count = 1000, radius = {radius}, speed = 1, arrangement = 'random' }}]\n{keys}"
    ))
}

#[test]
fn a_slow_compression_follows_the_adiabat() {
    let mut world = gas("side.right.velocity = -0.025");
    let first = temperature(&world);
    world.advance_to(800.0).unwrap();
    assert!((side(&world, Side::Right).position - 20.0).abs() < 1e-9);
    // ln(T₂/T₁) = ∫ Z dη/η, by the midpoint rule.
    let exponent: f64 = (0..1000)
        .map(|part| 0.1 + 1e-4 * (f64::from(part) + 0.5))
        .map(|fraction| 1e-4 * henderson(fraction) / fraction)
        .sum();
    assert_near(temperature(&world) / first, libm::exp(exponent), 0.02);
    assert_account_closes(&world);
}

#[test]
fn a_loaded_piston_settles_where_the_equation_of_state_says() {
    let mut world = gas(
        "side.left.temperature = 1\nside.right = { mass = 20, force = -45 }\nbath = { temperature = 1, rate = 0.05 }",
    );
    world.advance_to(300.0).unwrap();
    let length = mean_up_to(&mut world, 1200.0, 900, |world| side(world, Side::Right).position);
    // F L = N kT Z.
    assert_near(45.0 * length, 1000.0 * henderson(0.1 * 40.0 / length), 0.02);
    assert_account_closes(&world);
}

#[test]
fn a_thermal_side_brings_a_gas_to_its_temperature() {
    let mut world = world(
        "box = { left = 0, right = 4, floor = 0, ceiling = 40 }\nside.left.temperature = 2.5\n\
         fill = [{ count = 200, radius = 0.1, speed = 0.5, mass = 0.5 }, { count = 200, radius = 0.1, mass = 3, arrangement = 'random' }]",
    );
    world.advance_to(200.0).unwrap();
    let start = Moment::of(&world);
    world.advance_to(3000.0).unwrap();
    assert_near(Averages::since(&start, &world).unwrap().temperature, 2.5, 0.01);
    assert_account_closes(&world);
}

#[test]
fn the_bath_brings_a_gas_to_its_temperature_at_its_rate() {
    let mut world = gas("bath = { temperature = 3, rate = 0.5 }");
    let first = temperature(&world);
    // Each turn replaces one ball's energy, so the rest of the way shrinks as exp(−rate t).
    world.advance_to(2.0).unwrap();
    assert_near(temperature(&world), 3.0 + (first - 3.0) * libm::exp(-1.0), 0.08);
    world.advance_to(30.0).unwrap();
    let start = Moment::of(&world);
    world.advance_to(400.0).unwrap();
    assert_near(Averages::since(&start, &world).unwrap().temperature, 3.0, 0.01);
    assert_account_closes(&world);
}

#[test]
fn a_thin_gas_conducts_heat_as_enskog_says() {
    // An area fraction of 0.05, and 30 mean free paths from side to side.
    let mut world = world(
        "box = { left = 0, right = 160, floor = 0, ceiling = 98, periodic_y = true }\n\
         side = { left = { temperature = 1.4 }, right = { temperature = 0.6 } }\n\
         fill = [{ count = 1000, radius = 0.5, speed = 1, arrangement = 'random' }]",
    );
    world.advance_to(4000.0).unwrap();
    let flow = |world: &World| 0.5 * (side(world, Side::Left).heat - side(world, Side::Right).heat);
    let (first, mut sums) = (flow(&world), [[0.0; 2]; 2]);
    // The gradient is taken inside the gas, since the temperature jumps at a side.
    for sample in 1..=4000 {
        world.advance_to(4000.0 + 5.0 * f64::from(sample)).unwrap();
        for ball in world.iter_balls() {
            for (sum, _) in sums
                .iter_mut()
                .zip([30.0, 130.0])
                .filter(|(_, middle)| (ball.position[0] - middle).abs() < 10.0)
            {
                *sum = [sum[0] + ball.kinetic_energy(), sum[1] + 1.0];
            }
        }
    }
    let ([hot, cold], flux) =
        (sums.map(|[energy, count]| energy / count), (flow(&world) - first) / (20_000.0 * 98.0));
    // The conductivity is 1.029 (2/d) √(kT/π m), so the flux is that at kT = 1 times the slope of ⅔ (kT)^1.5.
    let slope = (hot * hot.sqrt() - cold * cold.sqrt()) / (1.5 * 100.0);
    assert_near(flux / slope, 1.029 * 2.0 / PI.sqrt(), 0.15);
    assert_account_closes(&world);
}

#[test]
fn an_atmosphere_thins_out_exponentially() {
    let mut world = world(
        "gravity = [0, -2]\nbox = { left = 0, right = 20, floor = 0, periodic_x = true }\nside.floor.temperature = 3\n\
         fill = [{ count = 400, radius = 0.01, mass = 0.5, speed = 2, region = [[0, 0], [20, 6]] }]",
    );
    world.advance_to(100.0).unwrap();
    // The scale height kT / m g is 3 m.
    for (stretch, heights) in [0.5, 1.0, 2.0, 3.0].into_iter().enumerate() {
        let above = |world: &World| {
            world.iter_balls().filter(|ball| ball.position[1] - ball.radius > 3.0 * heights).count() as f64
        };
        let count = mean_up_to(&mut world, 100.0 + 1000.0 * (stretch + 1) as f64, 1000, above);
        assert_near(count / 400.0, libm::exp(-heights), 0.05);
    }
    assert_account_closes(&world);
}

#[test]
fn the_heat_engine_does_net_work_below_carnots_efficiency() {
    let (mut world, mut heat_taken) = (built_in("heat-engine"), 0.0);
    // The floor is hot for the first 4 s and the last 2 s of each cycle.
    for [from, to] in [[0.0, 4.0], [10.0, 16.0], [22.0, 28.0], [34.0, 36.0]] {
        world.advance_to(from).unwrap();
        heat_taken -= world.heat();
        world.advance_to(to).unwrap();
        heat_taken += world.heat();
    }
    assert!((side(&world, Side::Right).position - 2.0).abs() < 1e-12);
    let efficiency = -world.work() / heat_taken;
    assert!(efficiency > 0.1 && efficiency < 1.0 - 2.0 / 8.0, "{efficiency}");
    assert_account_closes(&world);
}

#[test]
fn a_doubled_force_leaves_the_piston_at_three_quarters() {
    // With F L = N kT before and after, the force's work F₂ (L₁ − L₂) makes L₂ = ¾ L₁ in a thin gas.
    let mut world = built_in("piston");
    world.advance_to(60.0).unwrap();
    assert_near(mean_up_to(&mut world, 120.0, 300, |world| side(world, Side::Right).position), 3.0, 0.07);
    assert_account_closes(&world);
}

#[test]
fn a_free_expansion_keeps_the_temperature() {
    let mut world = built_in("free-expansion");
    let (first, on_the_right) = (temperature(&world), |world: &World| {
        world.iter_balls().filter(|ball| ball.position[0] > 2.0).count() as f64
    });
    world.advance_to(2.0).unwrap();
    assert_eq!(on_the_right(&world), 0.0);
    world.advance_to(30.0).unwrap();
    assert_near(mean_up_to(&mut world, 60.0, 60, on_the_right), 125.0, 0.05);
    assert_near(temperature(&world), first, 1e-12);
    assert_eq!(world.work(), 0.0);
}

#[test]
fn a_gas_between_hot_and_cold_has_one_pressure_and_is_denser_where_it_is_cold() {
    let mut world = built_in("hot-and-cold");
    world.advance_to(50.0).unwrap();
    let start = Moment::of(&world);
    let mean_x = mean_up_to(&mut world, 250.0, 100, |world| {
        world.iter_balls().map(|ball| ball.position[0]).sum::<f64>() / 400.0
    });
    let [left, right, ..] = Averages::since(&start, &world).unwrap().side_pressures.map(Option::unwrap);
    assert_near(left, right, 0.01);
    assert!(mean_x > 2.3, "{mean_x}");
}

#[test]
fn a_pendulum_and_a_welded_pair_in_a_bath_get_half_kt_for_each_freedom() {
    let scenes = [
        ("ball = [{ position = [1, 0], radius = 0.1 }]\nrod = [{ ball = 0, to = [0, 0] }]", 1.0),
        (
            "sticky = true\nball = [{ position = [0, 0], radius = 0.5 }, { position = [1, 0], radius = 0.5, mass = 3 }]",
            3.0,
        ),
    ];
    for (scene, freedoms) in scenes {
        let mut world = world(&format!("bath = {{ temperature = 0.001, rate = 200 }}\n{scene}"));
        assert_near(mean_up_to(&mut world, 100.0, 10_000, World::energy), 0.0005 * freedoms, 0.07);
    }
}
