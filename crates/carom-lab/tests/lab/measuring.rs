use carom_draw::{Layers, Picture, Progress, Stage};
use carom_lab::{Bench, Chart, Draft, Graph, Record, english};
use glam::DVec2;

use crate::{PAIR, Run, assert_near, gallery_scene, german};

const SIZE: DVec2 = DVec2::new(300.0, 300.0);
const DROP: &str =
    "gravity = [0, -10]\nrestitution = 0.5\nbox.floor = 0\n[[ball]]\nposition = [0, 5.1]\nradius = 0.1";

fn texts(picture: &Picture) -> Vec<&str> {
    picture.labels.iter().map(|label| &*label.text).collect()
}

#[test]
fn a_graph_jumps_at_the_true_time_of_an_impact() {
    // The ball falls 4.9 m, which takes a time between any two samples.
    let (time, speed) = (0.98f64.sqrt(), 98f64.sqrt());
    let run = Run::to(&DROP.replace("5.1", "5"), 1.2);
    let at_impact = |quantity| {
        run.samples(quantity)
            .into_iter()
            .filter(|row| (row[0] - time).abs() < 1e-12)
            .flatten()
            .collect::<Vec<_>>()
    };
    assert_near(&at_impact("vy"), &[time, -speed, time, speed / 2.0]);
    // The total, and the kinetic, the potential and the thermal energy.
    assert_near(&at_impact("energy"), &[time, 49.0, 49.0, 0.0, 0.0, time, 49.0, 12.25, 0.0, 36.75]);
    for row in run.samples("y").iter().filter(|row| row[0] < time) {
        assert_near(&row[1..], &[5.0 - 5.0 * row[0] * row[0]]);
    }
    assert!(run.samples("y").len() > 70);
}

#[test]
fn a_rolling_sphere_has_two_sevenths_of_its_motion_in_spin() {
    let scene = "gravity = [0, -10]\nfriction = 0.5\nbox.floor = 0\n[[ball]]\nposition = [0, 0.1]\nvelocity = [7, 0]\nradius = 0.1";
    // It slides until it rolls at five sevenths of its speed.
    assert_near(
        Run::to(scene, 2.0).samples("energy").pop().unwrap().split_off(1).as_slice(),
        &[24.5, 12.5, 0.0, 5.0, 7.0],
    );
}

#[test]
fn the_table_has_each_impact_once_however_often_it_is_replayed() {
    let mut run = Run::to(PAIR, 2.0);
    for time in [0.2, 1.0, 0.0, 3.0] {
        run.seek(time);
    }
    assert_eq!(run.table().lines().skip(1).collect::<Vec<_>>(), ["1,A,B,0.5,3,0.5,2,3,0,1.5,0,1,0,0,3,0"]);
    assert!(
        run.samples("momentum").windows(2).all(|two| two[0][0] <= two[1][0] && two[1][1..] == [6.0, 0.0])
    );
    let german = run.record.table().csv(run.playback.world(), &german());
    assert!(german.ends_with("1;A;B;0,5;3;0,5;2;3;0;1,5;0;1;0;0;3;0\n"));
}

#[test]
fn a_row_leads_to_its_impact_from_before_and_after() {
    let mut run = Run::to(DROP, 5.0);
    for (row, time) in [(2, 2.5), (0, 1.0), (1, 2.0)] {
        let (hits, found) = run.record.table().find(row).unwrap();
        run.playback.seek_impact(hits, found);
        assert_eq!(run.finish(), Progress::AtImpact);
        assert_near(&[run.playback.latest_impact().unwrap().time], &[time]);
    }
}

#[test]
fn the_hand_replaces_the_future_in_the_record() {
    let mut run = Run::to(DROP, 2.2);
    run.seek(1.5);
    run.playback.grab(0).unwrap();
    run.record.cut(&run.playback);
    run.seek(3.0);
    assert_eq!(run.table().lines().count(), 2);
    assert!(run.samples("y").iter().filter(|row| row[0] >= 1.5).all(|row| (row[1] - 1.35).abs() < 1e-9));
}

#[test]
fn a_search_that_finds_no_impact_leaves_no_trace() {
    let mut run = Run::to(PAIR, 1.0);
    run.playback.next_impact();
    assert_eq!((run.finish(), run.record.end(), run.table().lines().count()), (Progress::NoImpact, 1.0, 2));
}

#[test]
fn a_long_run_is_kept_in_bounded_memory_with_its_latest_jumps_exact() {
    // One impact every millisecond, from 0.5 ms on.
    let run = Run::to(
        "box = {left = -1, right = 1}\n[[ball]]\nposition = [0, 0]\nvelocity = [1000, 0]\nradius = 0.5",
        40.0,
    );
    let samples = run.samples("vx");
    // The first samples, the latest, and the ticks between them, of 82,400 in all.
    assert!(samples.len() <= 16_384 + 8192 + 2400 && samples[0][0] == 0.0);
    assert_eq!(run.table().lines().count(), 10_001);
    let jumps = samples
        .windows(2)
        .filter(|two| two[0][0] > 39.0 && two[0][0] == two[1][0] && two[0][1] == -two[1][1]);
    assert_eq!(jumps.count(), 1000);
}

#[test]
fn any_ball_of_a_gas_can_be_followed() {
    let mut run = Run::to(gallery_scene("gas").text(), 0.0);
    run.record = Record::of_ball(run.playback.world(), "237").unwrap();
    run.seek(1.0);
    let samples = run.samples("vx");
    // Its velocity changes only from one side of a jump to the other.
    assert!(samples.windows(2).all(|two| two[0][1] == two[1][1] || two[0][0] == two[1][0]));
    assert_eq!(samples.last().unwrap()[1], run.playback.world().balls()[237].velocity[0]);
    assert!(
        samples[0][1] != samples.last().unwrap()[1] && Record::of_ball(run.playback.world(), "400").is_err()
    );
}

#[test]
fn the_momenta_add_up_and_the_centre_of_mass_frame_takes_their_mean_away() {
    let run = Run::to(PAIR, 1.0);
    let description = Chart::momenta(run.playback.world(), SIZE, &english()).description;
    assert!(description.ends_with("A: (3, 0); B: (3, 0); Total: (6, 0)"), "{description}");
    let mut bench = Bench::new(Draft::open(PAIR).unwrap());
    bench.follows_centre = true;
    bench.viewport.resize(DVec2::new(662.0, 442.0));
    let stage = bench.frame(&Stage::new(run.playback.start(), 662.0), run.playback.world());
    // The centre starts at 2/3 m and moves at 2 m/s.
    assert_near(&stage.point([344.0, 214.0]), &[2.0 / 3.0 + 2.0, 0.0]);
    let picture = bench.picture(&stage, &run.playback, "velocities".parse::<Layers>().unwrap(), &english());
    assert!(
        ["0.5 m/s", "1 m/s"].iter().all(|speed| texts(&picture).contains(speed)),
        "{:?}",
        texts(&picture)
    );
}

#[test]
fn every_chart_keeps_its_labels_inside_and_its_numbers_finite() {
    let scenes =
        ["two-balls", "empty-room", "pi", "break", "gas"].map(|name| gallery_scene(name).text().to_owned());
    let tiny = "[[ball]]\nposition = [0, 0]\nvelocity = [1e-9, 0]\nradius = 1e-6\nmass = 1e-15";
    for (text, words) in
        scenes.iter().map(String::as_str).chain([tiny]).zip([english(), german()].iter().cycle())
    {
        let Run { playback, record } = Run::to(text, 0.6);
        let quantities = ["energy", "momentum", "x", "y", "vx", "vy", "speed"].map(Graph::from);
        let graphs = quantities.into_iter().flat_map(|mut graph| {
            [None, Some(0.5)].map(|window| {
                graph.window = window;
                record.chart(graph, &playback, SIZE, words)
            })
        });
        let others = [
            Chart::momenta(playback.world(), SIZE, words),
            Chart::speeds(playback.world(), SIZE, words).unwrap(),
        ];
        for Chart { picture, description, .. } in graphs.chain(others) {
            assert!(
                picture.shapes.iter().flat_map(|shape| &shape.numbers).all(|number| number.is_finite()),
                "{description}"
            );
            let is_inside = |corner: &[f64; 2]| corner.iter().all(|at| (0.0..=300.0).contains(at));
            for label in &picture.labels {
                assert!(
                    label.bounds().iter().all(is_inside) && !label.text.contains("NaN"),
                    "{label:?} in {description}"
                );
            }
        }
    }
}

#[test]
fn the_table_of_impacts_has_units_and_the_readers_language() {
    let run = Run::to(PAIR, 1.0);
    assert!(
        run.table()
            .starts_with("\u{feff}Impact,Body 1,Body 2,Time (s),Impulse (N s),Restitution e,Mass 1 (kg),")
    );
    let german = run.record.table().csv(run.playback.world(), &german());
    assert!(german.contains("Stoß;Körper 1;Körper 2;Zeit (s);") && german.contains(";vy 2 nachher (m/s)\n"));
}

#[test]
fn the_table_opens_at_the_latest_impact_and_marks_those_to_come() {
    let mut run = Run::to(gallery_scene("gas").text(), 1.5);
    let rows = |run: &Run| {
        let page = serde_json::to_value(run.record.table().page_at(None, &run.playback, &english())).unwrap();
        let row = |row: &serde_json::Value| {
            (row["number"].as_u64().unwrap(), row["tense"].as_str().unwrap().to_owned())
        };
        page["rows"].as_array().unwrap().iter().map(row).collect::<Vec<_>>()
    };
    run.seek(1.0);
    run.playback.next_impact();
    run.finish();
    // In a gas each impact has one contact, so its number is the count so far.
    let number = run.playback.world().impact_counts().total();
    assert!(number > 100 && rows(&run).contains(&(number, "latest".to_owned())));
    assert!(rows(&run).iter().all(|(each, tense)| (*each > number) == (tense == "future")));
    run.seek(0.0);
    assert_eq!(rows(&run), (1..=8).map(|number| (number, "future".to_owned())).collect::<Vec<_>>());
}

#[test]
fn a_gas_that_starts_at_one_speed_spreads_its_speeds() {
    let spread = |time: f64| {
        let run = Run::to(gallery_scene("one-speed").text(), time);
        let squares =
            run.playback.world().iter_balls().map(|ball| DVec2::from(ball.velocity).length_squared());
        squares.map(|square| (square / 0.25) * (square / 0.25)).sum::<f64>() / 400.0
    };
    let shapes = Chart::speeds(gallery_scene("one-speed").world(), SIZE, &english()).unwrap().picture.shapes;
    let bars = shapes.iter().filter(|shape| shape.form == carom_draw::Form::Triangles);
    assert_eq!(bars.map(|shape| shape.numbers.len() / 12).sum::<usize>(), 1);
    // The mean of v⁴ over the squared mean of v² is 1 for one speed, and 2 for Maxwell's distribution.
    assert!((spread(0.0) - 1.0).abs() < 1e-9 && (spread(4.0) - 2.0).abs() < 0.35);
}
