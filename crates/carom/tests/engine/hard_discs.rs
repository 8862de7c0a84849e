//! A gas of hard discs against published values and kinetic theory.
//!
//! The full-size versions take minutes: `cargo test --release -p carom --test engine hard_discs -- --ignored`.

use std::f64::consts::PI;

use carom::statistics::{PairCorrelation, SpeedHistogram, area_fraction, compressibility, temperature};
use carom::{Goal, World};
use glam::DVec2;

use crate::world;

const DIAMETER: f64 = 0.1;
/// Area fractions, and Z by the equation of state of Kolafa and Rottner.
const STATES: [(f64, f64); 3] = [(0.1, 1.236144), (0.3, 2.063261), (0.5, 4.106358)];

/// Balls of 1 kg at about kT = 1 J, in a square box.
fn gas(count: usize, fraction: f64, periodic: bool, more: &str) -> World {
    let side = (count as f64 * PI * DIAMETER * DIAMETER / 4.0 / fraction).sqrt();
    world(&format!(
        "box = {{ left = 0, right = {side}, floor = 0, ceiling = {side}, periodic = {periodic} }}\n\
         [[fill]]\ncount = {count}\nradius = 0.05\nspeed = 1\nseed = 1\n{more}"
    ))
}

/// For every pair in a square box, the distance between their centres and the sum of their radii.
fn pairs(world: &World) -> impl Iterator<Item = (f64, f64)> + use<> {
    let (balls, sides) = (world.balls(), world.scene().sides);
    let period = sides.right.filter(|_| sides.periodic).unwrap_or(f64::INFINITY);
    (0..balls.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(move |(a, b)| {
        let offset = (DVec2::from(balls[a].position) - DVec2::from(balls[b].position)).abs();
        (offset.min(period - offset).length(), balls[a].radius + balls[b].radius)
    })
}

/// Enskog's number of hits on one ball in a second.
fn hit_rate(z: f64, temperature: f64) -> f64 {
    4.0 * (z - 1.0) * (temperature / PI).sqrt() / DIAMETER
}

#[track_caller]
fn assert_near(what: &str, measured: f64, expected: f64, share: f64) {
    let error = measured / expected - 1.0;
    println!("{what}: {measured:.6} for {expected:.6}, off by {:+.3}%", 100.0 * error);
    assert!(error.abs() < share, "{what} is {measured}, not within {share} of {expected}");
}

/// Settles for a tenth of `seconds`, and then gives the mean pressure and hit rate over `seconds`.
fn measure(world: &mut World, seconds: f64, mut sample: impl FnMut(&World)) -> (f64, f64) {
    let totals =
        |world: &World| (world.pressure().unwrap() * world.time(), world.impact_counts().pair as f64);
    world.advance_to(0.1 * seconds).unwrap();
    let before = totals(world);
    for step in 1..=100 {
        world.advance_to(seconds * (0.1 + f64::from(step) / 100.0)).unwrap();
        sample(world);
    }
    let after = totals(world);
    ((after.0 - before.0) / seconds, 2.0 * (after.1 - before.1) / (world.ball_count() as f64 * seconds))
}

/// Runs until each ball has had about `hits`.
fn check_equilibrium(count: usize, hits: f64, pressure_share: f64, rate_share: f64) {
    for (fraction, z) in STATES {
        let mut world = gas(count, fraction, true, "");
        let (pressure, rate) = measure(&mut world, hits / hit_rate(z, 1.0), |_| {});
        assert_near(
            &format!("Z at {fraction}"),
            compressibility(&world, pressure).unwrap(),
            z,
            pressure_share,
        );
        assert_near(&format!("hit rate at {fraction}"), rate, hit_rate(z, temperature(&world)), rate_share);
    }
}

/// Every ball starts at one speed.
fn check_maxwell(count: usize, widest_gap: f64) {
    let start = gas(count, 0.3, true, "");
    let mut scene = start.scene().clone();
    scene.fills.clear();
    for ball in start.balls() {
        let mut listed = carom::scene::Ball::new(ball.position, ball.radius);
        listed.velocity = DVec2::from(ball.velocity).normalize().into();
        scene.balls.push(listed);
    }
    let mut world = World::new(&scene).unwrap();
    let mut speeds = SpeedHistogram::new(&world, 64).unwrap();
    measure(&mut world, 10.0, |world| speeds.add(world));
    // At kT = 1/2, the share of the balls slower than v is 1 − exp(−v²).
    let (mut slower, mut maxwell, mut gap) = (0.0, 0.0, 0.0f64);
    for bin in speeds.bins() {
        slower += bin.value * (bin.to - bin.from);
        maxwell += speeds.maxwell(&bin) * (bin.to - bin.from);
        assert!((maxwell - (1.0 - libm::exp(-bin.to * bin.to))).abs() < 1e-9);
        gap = gap.max((slower - maxwell).abs());
    }
    println!("widest gap to Maxwell's cumulative distribution: {gap:.5}");
    assert!(gap < widest_gap, "{gap}");
}

/// P d² / kT for 870 discs at 0.670 is from `ThisWork.csv` of github.com/jellyfysh/HistoricDisks.
fn check_dense_pressure(seconds: f64, share: f64) {
    let mut world = gas(870, 0.67, true, "");
    let (pressure, _) = measure(&mut world, seconds, |_| {});
    assert_near("P d²/kT of 870", pressure * DIAMETER * DIAMETER / temperature(&world), 7.986779, share);
}

/// Haff's law: T = T0 / (1 + (1 − e²) ω0 t / 4)², until T has halved.
fn check_cooling(count: usize) {
    let (fraction, z) = STATES[1];
    let mut world = gas(count, fraction, true, "restitution = 0.95\narrangement = 'random'");
    let start = temperature(&world);
    let rate = (1.0 - 0.95 * 0.95) * hit_rate(z, start) / 4.0;
    for step in 1..=4 {
        let time = (2f64.sqrt() - 1.0) / rate * f64::from(step) / 4.0;
        world.advance_to(time).unwrap();
        let haff = start / ((1.0 + rate * time) * (1.0 + rate * time));
        assert_near(&format!("kT at {time:.2} s"), temperature(&world), haff, 0.05);
    }
}

fn check_long_run(count: usize, impacts: u64) {
    let mut world = gas(count, 0.5, true, "");
    while world.impact_counts().pair < impacts {
        world.advance(Goal::time(1e9).or_events(100_000)).unwrap();
    }
    let change = world.energy() / world.initial_energy() - 1.0;
    println!("energy change after {} impacts: {change:e}", world.impact_counts().pair);
    assert!(change.abs() < 1e-10);
    assert!(pairs(&world).all(|(distance, contact)| distance >= contact - 1e-11));
}

#[test]
fn pressure_and_hit_rate_follow_the_equation_of_state() {
    check_equilibrium(1000, 400.0, 0.006, 0.015);
}

#[test]
fn speeds_relax_to_maxwell() {
    check_maxwell(1000, 0.006);
}

#[test]
fn dense_fluid_has_the_published_pressure() {
    check_dense_pressure(10.0, 0.015);
}

#[test]
fn cooling_follows_haff() {
    check_cooling(2000);
}

#[test]
fn gas_keeps_its_energy_and_its_balls_apart() {
    check_long_run(500, 300_000);
}

#[test]
#[ignore = "takes minutes"]
fn at_full_size() {
    check_equilibrium(10_000, 1000.0, 0.002, 0.01);
    check_maxwell(10_000, 0.002);
    check_dense_pressure(300.0, 0.003);
    check_cooling(10_000);
    check_long_run(10_000, 100_000_000);
}

/// By the virial theorem, g at contact is (Z − 1) / 2η.
#[test]
fn pair_correlation_has_the_contact_value_of_the_equation_of_state() {
    let (fraction, z) = STATES[1];
    let mut world = gas(2000, fraction, true, "");
    assert_near("area fraction", area_fraction(&world).unwrap(), fraction, 1e-12);
    let mut correlation = PairCorrelation::new(&world, 100, None).unwrap();
    measure(&mut world, 5.0, |world| correlation.add(world));
    let g: Vec<f64> = correlation.bins().iter().map(|bin| bin.value).collect();
    assert_eq!(g[..20], [0.0; 20]);
    assert_near("g at contact", 1.5 * g[20] - 0.5 * g[21], (z - 1.0) / (2.0 * fraction), 0.03);
    assert_near("g far away", g[80..].iter().sum::<f64>() / 20.0, 1.0, 0.005);
}

#[test]
fn pair_correlation_of_an_ideal_gas_is_1_out_to_half_the_box() {
    for periodic in [false, true] {
        let world = gas(3000, 1e-6, periodic, "arrangement = 'random'");
        let half = 0.5 * world.scene().sides.right.unwrap();
        let mut correlation = PairCorrelation::new(&world, 5, Some(half)).unwrap();
        correlation.add(&world);
        correlation.bins().iter().for_each(|bin| assert_near("g", bin.value, 1.0, 0.03));
    }
}

#[test]
fn pair_correlation_counts_the_pairs_that_a_search_of_all_finds() {
    for (periodic, share) in [(false, 0.1), (true, 0.1), (true, 0.3), (true, 0.5)] {
        let world = gas(300, 0.4, periodic, "arrangement = 'random'");
        let side = world.scene().sides.right.unwrap();
        let mut correlation = PairCorrelation::new(&world, 7, Some(share * side)).unwrap();
        correlation.add(&world);
        let distances: Vec<f64> = pairs(&world).map(|(distance, _)| distance).collect();
        for bin in correlation.bins() {
            assert_eq!(bin.count, distances.iter().filter(|r| (bin.from..bin.to).contains(r)).count() as u64);
        }
    }
}

#[test]
fn speed_histogram_widens_to_hold_the_fastest_ball() {
    let world = world(
        "[[fill]]\ncolumns = { x = [0, 3, 6, 9], y = [0, 0, 0, 0], radius = [1, 1, 1, 1], vy = [0, 0.1, -3, 7.5] }",
    );
    let mut speeds = SpeedHistogram::new(&world, 4).unwrap();
    speeds.add(&world);
    let bins: Vec<_> = speeds.bins().iter().map(|bin| (bin.to, bin.count, bin.value)).collect();
    assert_eq!(bins, [(2.0, 2, 0.25), (4.0, 1, 0.125), (6.0, 0, 0.0), (8.0, 1, 0.125)]);
}

#[test]
fn periodic_fills_join_up_without_overlap() {
    let fills = [(1000, 0.85, ""), (200, 0.85, ""), (870, 0.67, ""), (500, 0.8, "arrangement = 'random'")];
    let on_the_corner = "[[ball]]\nposition = [0.1, 0.1]\nradius = 0.4";
    let at_random = format!("arrangement = 'random'\n{on_the_corner}");
    for (count, fraction, more) in
        fills.into_iter().chain([(300, 0.5, on_the_corner), (300, 0.5, &at_random)])
    {
        let mut world = gas(count, fraction, true, more);
        assert_eq!(world.take_warnings(), []);
        assert!(pairs(&world).all(|(distance, contact)| distance > contact));
    }
}
