//! Silos and chutes against the laws that grains are known to follow. The grains are 0.1 m across on average.

use carom::World;

use crate::world;

const GRAINS: &str = "restitution = 0.3\nfriction = 0.5";

/// The slope of the straight line that fits these points best.
fn slope(points: &[[f64; 2]]) -> f64 {
    let mean = |axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64;
    let (x, y) = (mean(0), mean(1));
    let product: f64 = points.iter().map(|point| (point[0] - x) * (point[1] - y)).sum();
    product / points.iter().map(|point| (point[0] - x) * (point[0] - x)).sum::<f64>()
}

/// Asserts that the work and the first energy are in the balls or were dissipated, but for this share of them.
fn assert_account_closes(world: &World, share: f64) {
    let (error, dissipated) = (world.energy_error(), world.dissipated().total());
    assert!(error.abs() < share * dissipated, "an error of {error} J in {dissipated} J");
}

/// The grains that leave a flat-bottomed silo in a second. They fall through the box's floor and land on top again.
fn silo_rate(opening: f64, count: usize) -> f64 {
    let (edge, top) = (0.5 * opening, 0.0034 * count as f64 + 1.0);
    let mut world = world(&format!(
        "{GRAINS}\ngravity = [0, -9.81]
        box = {{ left = -1.8, right = 1.8, floor = -0.5, ceiling = {top}, periodic_y = true }}
        rail = [{{ points = [[-1.8, 0], [-{edge}, 0]] }}, {{ points = [[{edge}, 0], [1.8, 0]] }}]
        gate = [{{ points = [[-1.8, -0.2], [1.8, -0.2]] }}]
        fill = [{{ count = {count}, radius = [0.04, 0.06], region = [[-1.8, 0], [1.8, {top}]], arrangement = 'random' }}]"
    ));
    world.advance_to(2.0).unwrap();
    let first = world.gates()[0].forward;
    world.advance_to(12.0).unwrap();
    assert_account_closes(&world, 0.02);
    (world.gates()[0].forward - first) as f64 / 10.0
}

#[test]
fn a_silo_follows_beverloos_law_whatever_its_depth() {
    // Beverloo's k for round grains is about 1.5, and so the opening counts as 0.15 m narrower.
    let openings = [0.8, 1.1, 1.5];
    let rates = openings.map(|opening| silo_rate(opening, 1200));
    let exponent = slope(&[0, 1, 2].map(|run| [libm::log(openings[run] - 0.15), libm::log(rates[run])]));
    let deeper = silo_rate(openings[1], 2400);
    println!("{rates:?} grains a second give the exponent {exponent}, and twice as deep it is {deeper}");
    assert!((exponent - 1.5).abs() < 0.15 && (deeper / rates[1] - 1.0).abs() < 0.1);
}

#[test]
fn a_rough_chute_has_bagnolds_profile() {
    let (sine, cosine) = libm::sincos(22f64.to_radians());
    let pegs: Vec<String> = (0..14)
        .map(|peg| format!("{{ position = [{}, 0], radius = 0.06 }}", (f64::from(peg) + 0.5) / 7.0))
        .collect();
    let mut world = world(&format!(
        "{GRAINS}\ngravity = [{}, {}]\nbox = {{ left = 0, right = 2, floor = -0.1, periodic_x = true }}\npeg = [{}]
        fill = [{{ count = 500, radius = [0.04, 0.06], region = [[0, 0.1], [2, 3.5]], arrangement = 'random' }}]",
        9.81 * sine,
        -9.81 * cosine,
        pegs.join(", ")
    ));
    // For each tenth of the grains, from the bottom up, the mean height and the mean speed down the chute.
    let mut layers = [[0.0; 2]; 10];
    for sample in 0..100 {
        world.advance_to(30.0 + 0.2 * f64::from(sample)).unwrap();
        let mut balls = world.balls();
        balls.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        for (rank, ball) in balls.iter().enumerate() {
            layers[rank / 50][0] += ball.position[1] / 5000.0;
            layers[rank / 50][1] += ball.velocity[0] / 5000.0;
        }
    }
    let depth = layers[9][0] + 0.5 * (layers[9][0] - layers[8][0]);
    let shape = |height: f64| 1.0 - libm::pow(1.0 - height / depth, 1.5);
    let top = layers.iter().map(|[y, v]| v * shape(*y)).sum::<f64>()
        / layers.iter().map(|[y, _]| shape(*y) * shape(*y)).sum::<f64>();
    let worst = layers.iter().map(|[y, v]| (v / top - shape(*y)).abs()).fold(0.0, f64::max);
    println!("{layers:?} is within {worst} of Bagnold's profile, with {top} m/s at the top");
    // The best straight line through the origin would be 0.1 off.
    assert!(top > 1.0 && worst < 0.06);
    assert_account_closes(&world, 0.02);
}
