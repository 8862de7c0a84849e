//! Forces, accelerations and the forms of energy, as graphs and as results at turning points.

use carom::World;
use carom_draw::kit::Playable;
use carom_draw::{Playback, Progress};
use carom_lab::{Draft, Graph, Lab, Quantity, Results, Visibility, english};

use crate::{Run, assert_near, gallery_scene};

/// 2 kg on 50 N/m, let go 0.3 m out, so that x = 0.3 cos 5t.
const SPRING: &str = "ball = [{ name = 'A', position = [0.3, 0], radius = 0.1, mass = 2 }]
spring = [{ ball = 'A', to = [-1, 0], stiffness = 50, length = 1 }]
";

/// The label and the text of a result.
fn result(scene: &str, of: &str, when: &str) -> [String; 2] {
    let when = if when.is_empty() { String::new() } else { format!(", when = '{when}'") };
    let world = World::from_text(&format!("{scene}\nresult = [{{ of = '{of}'{when} }}]")).unwrap();
    let outcome =
        Results::default().list(&Playback::new(world), &Visibility::ALL, None, &english()).remove(0);
    [outcome.label, outcome.text]
}

#[test]
fn a_ball_on_a_spring_has_its_turning_points() {
    for (of, when, label, text) in [
        ("A.position.x", "leftmost of A", "Position x of A at its leftmost point", "−0.3 m"),
        ("A.speed", "leftmost of A", "Speed of A at its leftmost point", "0 m/s"),
        ("time", "rightmost of A", "Time when A stops going right", "1.257 s"),
        ("A.speed", "fastest of A", "Speed of A at its fastest", "1.5 m/s"),
        ("A.net_force", "fastest of A", "Net force on A at its fastest", "(0, 0) N"),
        ("A.acceleration.x", "slowest of A", "Acceleration x of A at its slowest", "7.5 m/s²"),
        ("spring.0.tension", "shortest of spring.0", "Tension of Spring 0 at its shortest", "−15 N"),
        ("spring.0.energy", "longest of spring.0", "Energy of Spring 0 at its longest", "2.25 J"),
        ("A.position.x", "distance 0.75 of A", "Position x of A when A has gone 0.75 m", "−0.15 m"),
        ("A.period", "", "Period of A", "1.257 s"),
    ] {
        assert_eq!(result(SPRING, of, when), [label, text]);
    }
}

#[test]
fn a_period_is_found_however_fast_or_slow_it_is_and_from_the_middle_of_a_swing() {
    for (stiffness, period) in [("2e6", "0.006283 s"), ("2e-6", "6283 s")] {
        let scene = SPRING.replace("50", stiffness).replace("[0.3, 0]", "[0, 0], velocity = [1e-4, 0]");
        assert_eq!(result(&scene, "A.period", "")[1], period);
    }
    let flying = "ball = [{ name = 'A', position = [0, 0], velocity = [1, 0], radius = 1 }]";
    assert_eq!(result(flying, "A.period", "")[1], "not reached");
}

#[test]
fn a_distance_counts_the_way_over_a_bounce_and_may_never_be_reached() {
    let scene = "box.right = 2\nrestitution = 0.5\nball = [{ name = 'A', position = [0, 0], velocity = [1, 0], radius = 1 }]";
    assert_eq!(result(scene, "time", "distance 3 of A")[1], "5 s");
    assert_eq!(result(&scene.replace("0.5", "0"), "time", "distance 3 of A")[1], "not reached");
    assert!(result(scene, "time", "distance -1 of A")[1].contains("is no moment"));
}

#[test]
fn only_a_spring_has_an_extension_and_only_an_attractor_a_distance() {
    let pendulum = gallery_scene("pendulum");
    for key in ["string.0.extension", "string.0.energy", "A.attractor_distance"] {
        assert_eq!(Quantity::named(key, pendulum.world().scene()), None, "{key}");
    }
    assert!(result(SPRING, "time", "longest of A")[1].contains("is no moment"));
}

#[test]
fn the_graph_of_the_acceleration_is_that_of_the_instant() {
    let rows = Run::with_forces(SPRING, 1.0).samples("ax");
    assert!(rows.len() > 60);
    assert!(rows.iter().all(|row| (row[1] + 7.5 * libm::cos(5.0 * row[0])).abs() < 1e-3));
}

#[test]
fn the_total_energy_stays_level_while_it_becomes_thermal() {
    let run = Run::to(&SPRING.replace("length = 1", "length = 1, damping = 4"), 10.0);
    let csv = run.record.csv("energy", run.playback.world(), &english());
    assert!(
        csv.contains("Time (s),Energy (J): Total,Energy (J): Kinetic,Energy (J): Spring,Energy (J): Thermal")
    );
    let rows = run.samples("energy");
    rows.iter().for_each(|row| assert_near(&[row[1], row[2] + row[3] + row[4]], &[2.25; 2]));
    assert!((rows[rows.len() - 1][4] - 2.25).abs() < 1e-6);

    // In the half-pipe, 1 kg starts with its centre 0.66 m up.
    let rows = Run::to(gallery_scene("half-pipe").text(), 5.0).samples("energy");
    assert!(rows.iter().all(|row| (row[1] - 9.81 * 0.66).abs() < 1e-4), "{:?}", rows.last());
}

#[test]
fn forces_are_recorded_only_once_a_graph_shows_them() {
    let mut lab = Lab::new(Draft::open(SPRING).unwrap(), english());
    let prepare = |lab: &mut Lab, graph: &str| {
        let starts_again = lab.recorder.prepare(Graph::from(graph), &mut lab.player.playback);
        while lab.step().unwrap() == Progress::Working {}
        starts_again
    };
    lab.player.playback.seek(1.0);
    assert!(!prepare(&mut lab, "energy") && !lab.recorder.record.has_forces());
    assert!(prepare(&mut lab, "ball.net_force.x") && !prepare(&mut lab, "ax"));
    let csv = lab.recorder.record.csv("ball.net_force.x", lab.player.playback.world(), &english());
    let forces: Vec<f64> =
        csv.lines().skip(1).map(|line| line.split_once(',').unwrap().1.parse().unwrap()).collect();
    assert!(forces.len() == 61 && (forces[60] + 15.0 * libm::cos(5.0)).abs() < 1e-3, "{csv}");

    // They stay over an edit while they are shown, and go with the next edit after that.
    for (graph, mass, has_forces) in [("ax", "3", true), ("x", "4", false)] {
        prepare(&mut lab, graph);
        lab.bench.editor.set("/ball/0/mass", mass, &english()).unwrap();
        assert!(lab.sync() && lab.recorder.record.has_forces() == has_forces);
    }
}
