use carom_lab::{ForcePulse, Graph, Instruments, english};
use glam::DVec2;

use crate::{PAIR, Run, assert_near, gallery_scene};

fn numbers(csv: &str) -> Vec<Vec<f64>> {
    csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn the_ruler_the_protractor_and_the_counter_read_what_is_there() {
    let (world, mut instruments) = (Run::to(PAIR, 0.0).playback.world().clone(), Instruments::default());
    let places = [&[1.0, 1.0, 4.0, 5.0][..], &[2.0, 1.0, 1.0, 1.0, 0.0, 2.0], &[3.0, 1.0, 1.0, -1.0]];
    for (kind, fields) in places.into_iter().enumerate() {
        instruments.lay(kind, Some([DVec2::ZERO, DVec2::ONE]));
        fields
            .iter()
            .zip(0..)
            .for_each(|(value, field)| instruments.set(kind, field, &value.to_string(), &english()).unwrap());
    }
    let readings: Vec<String> =
        instruments.texts(&world, &english()).into_iter().map(|text| text.reading).collect();
    assert_eq!(readings, ["Length: 5 m", "Angle: 135°", "Balls in the region: 1"]);
}

#[test]
fn each_balls_momentum_and_energy_stand_beside_their_total() {
    let run = Run::to(PAIR, 1.0);
    for (quantity, first, last) in
        [("px", [6.0, 6.0, 0.0], [6.0, 3.0, 3.0]), ("kinetic_energy", [9.0, 9.0, 0.0], [6.75, 2.25, 4.5])]
    {
        let samples = run.samples(quantity);
        assert_near(&samples[0][1..], &first);
        assert_near(&samples.last().unwrap()[1..], &last);
    }
}

#[test]
fn one_quantity_is_set_against_another() {
    let run = Run::to("gravity = [0, -10]\n[[ball]]\nposition = [0, 0]\nradius = 1", 1.0);
    let mut graph = Graph::from("speed");
    graph.against = "y/0";
    let rows = numbers(&run.record.csv(graph, run.playback.world(), &english()));
    assert!(rows.len() > 50);
    rows.iter().for_each(|row| assert_near(&[row[2] * row[2]], &[-20.0 * row[1]]));
    let chart = run.record.chart(graph, &run.playback, DVec2::new(400.0, 300.0), &english());
    assert!(chart.picture.labels.iter().any(|label| label.text.starts_with("Position y (m)")));
}

#[test]
fn the_area_under_the_force_is_the_impulse_at_any_contact_time() {
    let mut run = Run::to(PAIR, 0.0);
    run.playback.next_impact();
    run.finish();
    for (typed, seconds) in [("0.5", 0.0005), ("40 ms", 0.04)] {
        let pulse = ForcePulse::new(&run.playback, typed, &english()).unwrap();
        let rows = numbers(&pulse.csv(&english()));
        let area: f64 =
            rows.windows(2).map(|pair| (pair[1][0] - pair[0][0]) * pair[0][1].midpoint(pair[1][1])).sum();
        // B gains 1 kg × 3 m/s. The trapezoids fall short by a part in 50,000.
        assert!((area - 3.0).abs() < 1e-4, "{area}");
        assert_near(rows.last().unwrap(), &[seconds, 0.0]);
        let chart = pulse.chart(DVec2::new(400.0, 300.0), &english());
        assert!(chart.picture.labels.iter().any(|label| label.text.contains("the shape is a model")));
    }
    assert!(ForcePulse::new(&run.playback, "0", &english()).is_err());
}

fn kinetic_energy(world: &carom::World) -> f64 {
    world.iter_balls().map(|ball| ball.kinetic_energy()).sum()
}

const GAS: &str = "[box]\nleft = 0\nright = 4\nfloor = 0\nceiling = 2\n[[fill]]\ncount = 300\nradius = 0.005\nspeed = 4\nseed = 1\n";

#[test]
fn the_area_under_the_pressure_is_the_energy_that_the_gas_gives_up() {
    for side in ["velocity = -0.2", "velocity = 0.5", "mass = 50\nforce = -300", "mass = 5\nforce = -1500"] {
        let run = Run::to(&format!("{GAS}[side.right]\n{side}"), 6.3);
        let given_up = kinetic_energy(run.playback.start()) - kinetic_energy(run.playback.world());
        let rows = numbers(&run.record.gas_csv(&run.playback, &english()));
        let area: f64 = rows.iter().map(|row| row[4] * (row[3] - row[2])).sum();
        assert!(
            given_up.abs() > 100.0 && (area / given_up - 1.0).abs() < 1e-6,
            "{side}: {area} and {given_up}"
        );
    }
}

#[test]
fn a_thin_gas_has_the_ideal_pressure() {
    let run = Run::to(GAS, 3.0);
    let [pressure, time] = run.record.pressure(&run.playback).unwrap();
    // N kT / A, with kT = m v². Some 700 impacts on the sides leave a scatter of 5%.
    assert!(
        (pressure / (300.0 * 16.0 / 8.0) - 1.0).abs() < 0.15 && (time - 1.0).abs() < 0.02,
        "{pressure} over {time}"
    );
    let open = Run::to(gallery_scene("head-on").text(), 1.0);
    assert_eq!(open.record.pressure(&open.playback), None);
}
