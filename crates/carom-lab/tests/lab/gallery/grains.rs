//! Grains, against statics, Haff's law, Beverloo's law and the balance of energy.

use std::f64::consts::{PI, TAU};

use carom::{Body, Side};

use super::gases::contact_value;
use super::{Case, G, checks, square};

checks! {
    "galton" => galton,
    "cooling" => cooling,
    "clumping" => clumping,
    "pile" => pile,
    "pyramid" => pyramid,
    "crater" => crater,
    "hourglass" => hourglass,
    "shaken-bed" => shaken_bed,
    "brazil-nut" => brazil_nut,
}

fn galton(case: &mut Case) {
    case.play_to(15.0);
    case.assert(case.world().iter_balls().all(|ball| ball.position[1] < 0.7), "a ball is stuck");
    // Eight rows, each with a step of 8 cm to either side. Balls that skate along the pegs go twice as far.
    let variance = case.world().iter_balls().map(|ball| square(ball.position[0])).sum::<f64>() / 100.0;
    case.assert((0.7..1.7).contains(&(variance.sqrt() / (0.08 * 8f64.sqrt()))), variance);
}

fn cooling(case: &mut Case) {
    // Haff's law, E = E₀ / (1 + t/τ)², which holds until clumps form. The walls take a little more.
    let (restitution, density) = (case.given("restitution"), 1200.0 / 12.0);
    let temperature = case.world().energy() / 1200.0;
    let rate = 2.0 * density * 0.04 * (PI * temperature).sqrt() * contact_value(density * PI * 0.02 * 0.02);
    case.play_to(0.1);
    let haff = 100.0 / square(1.0 + 0.1 * rate * (1.0 - restitution * restitution) / 4.0);
    case.assert_near(&case.results(), &[haff], 0.2);
    case.play_to(0.5);
}

fn clumping(case: &mut Case) {
    case.play_to(0.5 / case.given("fill.0.speed"));
    // A clump's momentum is a sum of random ones, so its flight has the mean energy of one ball at the start
    // (Carnevale, Pomeau and Young). Its turning adds up to half as much again, and early impacts pick fast balls.
    let welded = carom_draw::kit::welded_bodies(case.world());
    let clumps = 300 - welded.iter().map(|body| body.len() - 1).sum::<usize>();
    let [percent, x, y] = case.results()[..] else { panic!() };
    case.assert(clumps < 150 && (0.5..1.5).contains(&(percent / (clumps as f64 / 3.0))), (percent, clumps));
    case.assert_near(&[x, y], &[0.0; 2], 0.0);
}

/// The force of the floor on each ball that it carries.
fn floor_loads(case: &Case) -> Vec<f64> {
    let supports = case.world().supports().into_iter();
    supports.filter(|support| support.other == Body::Side(Side::Floor)).map(|support| support.force).collect()
}

fn pile(case: &mut Case) {
    case.play_to(6.0);
    let loads = floor_loads(case);
    case.assert_near(&[loads.iter().sum()], &[500.0 * G], 0.03);
    let [least, most] = [f64::min, f64::max].map(|pick| loads.iter().copied().reduce(pick).unwrap());
    case.assert(most > 2.0 * least, (least, most));
}

fn pyramid(case: &mut Case) {
    let before = case.world().balls();
    case.play_to(2.0);
    for (now, before) in case.world().iter_balls().zip(before) {
        case.assert_near(&now.position, &before.position, 1e-6);
    }
    // Each ball hands half its load to each of the two below, which leaves every ball of the bottom row three weights.
    case.assert_near(&floor_loads(case), &[3.0 * G; 5], 1e-4);
}

fn crater(case: &mut Case) {
    let (mass, start) = (case.given("meteor.mass"), case.given("meteor.position.y"));
    case.play_to(0.15);
    case.assert_results(&[start - 0.25 - 0.5 * G * 0.15 * 0.15]);
    case.play_to(3.0);
    // Smooth grains are like a liquid: a ball sinks in them if it is denser than their bed, and else it floats.
    let bed_density = 0.8 / (PI * 0.045 * 0.045);
    let (height, buoyancy) = (case.results()[0], bed_density * PI * 0.25 * 0.25 / mass);
    case.assert(if buoyancy > 2.0 { height > 0.25 } else { height < 0.7 - 0.25 }, (buoyancy, height));
}

fn hourglass(case: &mut Case) {
    case.play_to(3.0);
    case.assert(case.world().iter_balls().all(|ball| ball.position[1] < 0.0), "it has jammed");
    let [first, second, third] = case.results()[..] else { panic!() };
    // Water would slow with the root of its depth. Beverloo's rate in two dimensions is C n √g (D − k d)^1.5 at any
    // depth, where n is the bed's number density, k is about 2, and C from 1 to 2.
    case.assert_near(&[third - second], &[second - first], 0.15);
    let beverloo = 0.8 / (PI * 0.02 * 0.02) * G.sqrt() * libm::pow(0.32 - 2.0 * 0.04, 1.5);
    case.assert((1.0..2.0).contains(&((third - first) / beverloo)), (first, second, third));
}

fn shaken_bed(case: &mut Case) {
    case.play_to(3.0);
    let (first_work, early) = (case.results()[1], case.mean_results(4.0, 10)[0]);
    let (late, work) = (case.mean_results(5.0, 10)[0], case.results()[1] - first_work);
    // The energy is steady, so the impacts take all that the floor puts in.
    case.assert_near(&[late], &[early], 0.15);
    case.assert(work > 3.0 * (late - early).abs(), (work, early, late));
}

fn brazil_nut(case: &mut Case) {
    case.play_to(10.0);
    // The heap is tossed only if the floor's acceleration passes g.
    let is_tossed = 0.1 * square(TAU * case.given("side.floor.frequency")) > G;
    let above_floor = case.results()[0] - case.world().box_now().floor.unwrap();
    case.assert(if is_tossed { above_floor > 0.15 } else { above_floor < 0.01 }, above_floor);
}
