//! The table of quantities: that each reaches every consumer, and that those summed along a run are right.

use std::f64::consts::{FRAC_PI_2, PI};

use carom::World;
use carom_draw::{Playback, Words};
use carom_lab::{Bench, Draft, Notebook, Quantity, Results, Trial, Visibility, english};
use glam::DVec2;

use crate::student::{Reply, Student};
use crate::{Run, entries, german};

/// Every kind of subject, and a value for nearly every quantity after two seconds.
const EVERYTHING: &str = "gravity = [0, -10]
friction = 0.1
box = { left = -2, right = 2, floor = 0, ceiling = 3 }
side.right.temperature = 20
ball = [{ name = 'A', species = 'bob', position = [0.12, 2.64], radius = 0.02, drag = 0.01 }]
string = [{ ball = 'A', to = [0, 2.8] }]
spring = [{ ball = 'A', to = [0, 2.9], stiffness = 0.1, length = 0.2 }]
attractor = [{ position = [0, -10], strength = 1 }]
fill = [
  { count = 3, radius = 0.1, speed = 2, region = [[-2, 0], [2, 0.5]] },
  { count = 2, radius = 0.1, kelvin = 300, region = [[-1.8, 1], [-0.2, 1.5]] },
]
peg = [{ position = [-1, 0.7], radius = 0.1, spin = 3 }]
sink = [{ position = [-1.9, 2.9], radius = 0.05 }]
gate = [{ points = [[0, 0], [0, 3]] }]
";

fn world(text: &str) -> World {
    World::from_text(text).unwrap()
}

/// The value that a sweep would write after `time` seconds.
fn at_end(text: &str, key: &str, time: f64) -> Option<f64> {
    let mut end = world(text);
    end.advance_to(time).unwrap();
    Quantity::read_all(&[Some(Quantity::named(key, end.scene()).unwrap())], &end)[0]
}

/// The last value of each curve in the graph that the page offers for `quantity`.
fn last_in_graph(run: &Run, quantity: Quantity) -> Vec<Option<f64>> {
    let Quantity::Measured(subject, row) = quantity else { panic!("a value of the scene has no graph") };
    let name = format!("{}.{}", subject.scope().name(), row.name);
    let name = match &*name {
        "ball.position.x" => "x",
        "ball.position.y" => "y",
        "ball.velocity.x" => "vx",
        "ball.velocity.y" => "vy",
        "ball.acceleration.x" => "ax",
        "ball.acceleration.y" => "ay",
        "ball.momentum.x" => "px",
        "ball.momentum.y" => "py",
        "ball.kinetic" => "kinetic_energy",
        "ball.speed" | "ball.angle" | "joint.tension" | "total.temperature" | "total.kelvin" => row.name,
        name => name,
    };
    let (world, words) = (run.playback.world(), english());
    assert!(run.record.graphs(world, &Visibility::ALL, &words).iter().any(|graph| graph.0 == name), "{name}");
    run.record.chart(name.into(), &run.playback, DVec2::new(400.0, 300.0), &words);
    let csv = run.record.csv(name, world, &words);
    csv.lines().last().unwrap().split(',').skip(1).map(|cell| cell.parse().ok()).collect()
}

/// The notebook's cells for a scene with one result, which are the last of the row.
fn notebook_cells(text: &str, count: usize) -> Vec<Option<f64>> {
    let (bench, mut notebook) = (Bench::new(Draft::open(text).unwrap()), Notebook::default());
    let trial = Trial::of(&bench, &Playback::new(world(text)), &mut Results::default(), &english());
    notebook.record(trial).unwrap();
    let csv = notebook.page(Some(0)).csv(&english());
    let cells: Vec<&str> = csv.lines().last().unwrap().split(',').collect();
    cells[cells.len() - count..].iter().map(|cell| cell.parse().ok()).collect()
}

fn is_close(a: Option<f64>, b: Option<f64>, share: f64) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= share * b.abs() + 1e-9)
}

/// The sweep's own columns are checked in the tests of the command line.
#[test]
fn every_quantity_is_a_result_a_graph_a_column_of_the_notebook_and_an_answer() {
    let (run, start) = (Run::with_forces(EVERYTHING, 2.0), world(EVERYTHING));
    let scene = start.scene();
    let languages: [Words; 3] = [english(), german(), Words::new(entries("es"))];
    let measured: Vec<_> =
        Quantity::offered(scene).into_iter().filter(|each| matches!(each, Quantity::Measured(..))).collect();
    for row in carom_lab::QUANTITIES {
        let subjects =
            measured.iter().filter(|each| matches!(each, Quantity::Measured(_, own) if *own == row));
        assert!(subjects.count() >= row.scopes.len(), "the scene lacks a subject for {}", row.name);
    }
    for words in &languages {
        // A missing label or title fails an assertion in `Words`.
        measured.iter().for_each(|quantity| drop(quantity.label(scene, words)));
        run.record.abscissas(run.playback.world(), &Visibility::ALL, words);
    }
    for quantity in measured {
        let (key, parts) = (quantity.key(scene), quantity.components());
        assert_eq!(Quantity::named(&key, scene), Some(quantity), "{key}");
        let values =
            Quantity::read_all(&parts.iter().copied().map(Some).collect::<Vec<_>>(), run.playback.world());
        // Only a periodic box has a compressibility.
        assert!(values.iter().all(Option::is_some) || key == "compressibility", "{key}");

        let with_result = format!("{EVERYTHING}result = [{{ of = '{key}', when = 2 }}]");
        let cells = notebook_cells(&with_result, parts.len());
        assert!(
            cells.iter().zip(&values).all(|(a, b)| is_close(*a, *b, 1e-12)),
            "{key}: {cells:?}, {values:?}"
        );
        let shown =
            Results::default().list(&Playback::new(world(&with_result)), &Visibility::ALL, None, &english());
        assert!(
            shown[0].text.ends_with(quantity.unit()) && shown[0].label.ends_with("at 2 s"),
            "{key}: {shown:?}"
        );

        for (&part, &value) in parts.iter().zip(&values) {
            // A graph sums along the run at its own samples, of which a short pendulum's swing has few.
            let (drawn, share) = (last_in_graph(&run, part), if part.is_tallied() { 2e-3 } else { 1e-12 });
            assert!(drawn.iter().any(|&drawn| is_close(drawn, value, share)), "{key}: {drawn:?}, {value:?}");
        }

        if let Some(numbers) = values.into_iter().collect() {
            let lesson = format!(
                "{EVERYTHING}lesson.step = [{{ question = [{{ of = '{key}', when = 2, within = 1e-9 }}] }}]"
            );
            assert!(Student::begin(&lesson, "Ada").answer(0, &Reply::Numbers(numbers)).is_right, "{key}");
        }
    }
}

/// The value of `graph`'s only curve after `time` seconds that were played in this many equal `frames`.
fn graphed(text: &str, graph: &str, time: f64, frames: u32) -> f64 {
    let mut run = Run::to(text, 0.0);
    for frame in 1..=frames {
        run.seek(time * (f64::from(frame) / f64::from(frames)));
    }
    let csv = run.record.csv(graph, run.playback.world(), &english());
    csv.lines().last().unwrap().split_once(',').unwrap().1.parse().unwrap()
}

/// Checks `A.{name}` at `time`, in a sweep or a result to the first of `shares`, and in a graph to the second.
#[track_caller]
fn assert_summed(text: &str, name: &str, time: f64, expected: f64, shares: [f64; 2]) {
    let value = at_end(text, &format!("A.{name}"), time);
    assert!(is_close(value, Some(expected), shares[0]), "{value:?} is not {expected}");
    let drawn = [1, 7, 311].map(|frames| graphed(text, &format!("ball.{name}"), time, frames));
    assert_eq!(drawn, [drawn[0]; 3], "the frames make no difference");
    assert!(is_close(Some(drawn[0]), Some(expected), shares[1]), "{drawn:?} is not {expected}");
}

/// A ball that is dropped 5 m onto the floor, with this speed to the right.
fn dropped(restitution: f64, sideways: f64) -> String {
    format!(
        "gravity = [0, -10]\nrestitution = {restitution}\nbox.floor = 1
        ball = [{{ name = 'A', position = [0, 6.1], velocity = [{sideways}, 0], radius = 0.1 }}]"
    )
}

#[test]
fn the_distance_along_a_parabola_is_its_arc_length() {
    // With p = g t / u, the arc is u² (p √(1 + p²) + asinh p) / 2g.
    let arc = |time: f64| {
        let p = 10.0 * time / 3.0;
        9.0 * (p * (1.0 + p * p).sqrt() + libm::asinh(p)) / 20.0
    };
    assert_summed(&dropped(1.0, 3.0), "distance", 0.73, arc(0.73), [1e-10; 2]);
    // It lands after 1 s and 3 s, and is at the top again after 2 s.
    assert_summed(&dropped(1.0, 3.0), "distance", 3.0, 3.0 * arc(1.0), [1e-10; 2]);
}

#[test]
fn the_distance_over_all_bounces_is_a_geometric_series() {
    // Each bounce is e² times as high as the last, so the path is h (1 + e²) / (1 − e²). The tiniest are left out.
    assert_summed(&dropped(0.5, 0.0), "distance", 4.0, 5.0 * 1.25 / 0.75, [1e-5; 2]);
}

#[test]
fn the_height_is_that_of_the_underside_above_the_floor() {
    assert!(is_close(at_end(&dropped(1.0, 0.0), "A.height", 0.6), Some(5.0 - 5.0 * 0.36), 1e-12));
}

#[test]
fn the_period_of_a_bouncing_ball_is_twice_its_time_of_fall() {
    for sideways in [0.0, 3.0] {
        assert_eq!(at_end(&dropped(1.0, sideways), "A.period", 2.9), None);
        assert_summed(&dropped(1.0, sideways), "period", 4.31, 2.0, [1e-10; 2]);
    }
    // With e = 0.5 it lands after 1 s and 2 s.
    let text = dropped(0.5, 0.0) + "\nresult = [{ of = 'A.period', when = 'after 2' }]";
    assert_eq!(
        Results::default().list(&Playback::new(world(&text)), &Visibility::ALL, None, &english())[0].text,
        "1 s"
    );
}

#[test]
fn the_period_of_a_pendulum_is_the_elliptic_integral() {
    for (length, degrees) in [(1.0, 10.0f64), (1.0, 80.0), (4.0, 60.0)] {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        let text = format!(
            "gravity = [0, -10]\nstring = [{{ ball = 'A', to = [0, 0] }}]
            ball = [{{ name = 'A', position = [{}, {}], radius = 0.05 }}]",
            length * sine,
            -length * cosine
        );
        // K(k) is π / 2 over the arithmetic-geometric mean of 1 and √(1 − k²), with k = sin(θ / 2).
        let first = (1.0, libm::cos(degrees.to_radians() / 2.0));
        let (mean, _) = (0..8).fold(first, |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt()));
        let period = 4.0 * (length / 10.0f64).sqrt() * FRAC_PI_2 / mean;
        assert_eq!(
            at_end(&text, "A.period", 1.2 * period),
            None,
            "half a period along y must not pass for it"
        );
        assert_summed(&text, "period", 2.3 * period, period, [1e-4; 2]);
        assert_summed(&text, "distance", 2.0 * period, 8.0 * length * degrees * PI / 180.0, [1e-4, 1e-3]);
    }
}

#[test]
fn a_species_has_the_means_of_its_balls() {
    let text = "box.floor = -1\nball = [
        { species = 'a.b', position = [0, 0], velocity = [3, 4], mass = 2, radius = 0.5 },
        { position = [5, 9], velocity = [100, 0], radius = 0.5 },
        { species = 'a.b', position = [9, 4], velocity = [0, -1], mass = 4, radius = 1 }]";
    for (name, expected) in [
        ("mean_speed", 3.0),
        ("mean_kinetic", 13.5),
        ("height", 2.25),
        ("kinetic", 27.0),
        ("momentum.y", 4.0),
    ] {
        assert_eq!(at_end(text, &format!("species.a.b.{name}"), 0.0), Some(expected), "{name}");
    }
    assert_eq!(at_end(text, "species.balls.mean_speed", 0.0), Some(100.0));
    assert_eq!(Quantity::named("species.c.mean_speed", world(text).scene()), None);
    assert_eq!(Run::to(text, 0.0).samples("total.mean_speed"), [[0.0, 106.0 / 3.0, 3.0, 100.0]]);
}
