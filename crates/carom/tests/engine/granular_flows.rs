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

/// The times at which the first `leaving` of `count` grains leave a flat-bottomed silo.
fn discharge([width, opening]: [f64; 2], count: usize, leaving: usize) -> Vec<f64> {
    let (side, edge, top) = (0.5 * width, 0.5 * opening, 0.011 * count as f64 / width);
    let mut world = world(&format!(
        "{GRAINS}
gravity = [0, -9.81]
box = {{ left = -{side}, right = {side} }}
        rail = [{{ points = [[-{side}, 0], [-{edge}, 0]] }}, {{ points = [[{edge}, 0], [{side}, 0]] }}]
        sink = [{{ region = [[-3, -2], [3, -0.3]] }}]
        fill = [{{ count = {count}, radius = [0.04, 0.06], region = [[-{side}, 0], [{side}, {top}]], arrangement = 'random' }}]"
    ));
    let times = (0..=leaving).map(|_| world.next_passage(60.0).unwrap().expect("it flows").time).collect();
    assert_account_closes(&world, 0.02);
    times
}

#[test]
fn a_silo_follows_beverloos_law() {
    // Beverloo's k lies between 1 and 3, so take the opening to be two diameters narrower.
    let points = [0.9, 1.2, 1.6].map(|opening| {
        let times = discharge([5.0, opening], 3000, 1500);
        [opening - 0.2, 1000.0 / (times[1500] - times[500])].map(libm::log)
    });
    assert!((slope(&points) - 1.5).abs() < 0.15, "{}", slope(&points));
}

#[test]
fn a_silo_flows_at_about_one_rate_whatever_its_depth() {
    // The grains lie 6.5 m deep on average while the first 800 here leave, and half as deep for the others.
    let times = discharge([3.0, 0.9], 3000, 2400);
    let [deep, shallow] = [600, 1600].map(|first| 800.0 / (times[first + 800] - times[first]));
    // Water would leave 41% faster.
    assert!((deep / shallow - 1.0).abs() < 0.15, "{deep} and {shallow} grains a second");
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
