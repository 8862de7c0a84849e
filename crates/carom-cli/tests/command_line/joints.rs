//! Welds, strings, rods and bursts in reports, events and sweeps.

use serde_json::{Value, json};

use crate::Folder;

/// The string comes taut at (0.8, 0.6) at t = 0.8 s, and takes the 0.8 m/s along it. The other 0.6 m/s goes round.
const SLACK: &str = "ball = [{ name = 'A', position = [0, 0.6], velocity = [1, 0], radius = 0.1 }]\n\
    string = [{ ball = 'A', to = [0, 0], length = 1 }]";
/// At t = 1 s, 2 kg at 3 m/s meets 1 kg.
const WAGONS: &str = "ball = [{ name = 'A', position = [-4, 0], velocity = [3, 0], radius = 0.5, mass = 2 },\n\
    { name = 'B', position = [0, 0], radius = 0.5 }]";

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], within: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within), "{found:?}, not {expected:?}");
}

#[test]
fn hanging_ball_weighs_on_its_string_and_a_standing_one_on_its_rod() {
    let scene = "gravity = [0, -10]\n\
        ball = [{ name = 'A', position = [0, -1], radius = 0.1, mass = 2 }, { position = [3, 1], radius = 0.1 }]\n\
        string = [{ ball = 'A', to = [0, 0] }]\nrod = [{ ball = 1, to = [3, 0] }]";
    let folder = Folder::new().with("s.toml", scene);
    let joints = &folder.json("run s.toml")["joints"];
    assert_eq!([&joints[0]["kind"], &joints[1]["kind"]], ["string", "rod"]);
    assert_eq!(joints[0]["between"], json!(["A", "string 0"]));
    assert_near(&[0, 1].map(|joint| joints[joint]["tension"].as_f64().unwrap()), &[20.0, -10.0], 1e-12);
    let report = folder.ok("run s.toml");
    assert!(report.contains("tension   20 N in string 0 between A and (0, 0)\n"), "{report}");
    assert!(report.contains("tension   -10 N in rod 0 between 1 and (3, 0)\n"), "{report}");
}

#[test]
fn jerk_of_a_string_is_an_event_and_is_counted() {
    let folder = Folder::new().with("s.toml", SLACK);
    let report = folder.ok("run s.toml --until 1 --events e.csv --thermo t.csv");
    assert!(report.contains("0 wall, 1 joint\n") && report.contains("\nangular   -0."), "{report}");
    let row = &folder.rows("e.csv")[0];
    assert_eq!([&row["kind"], &row["a"], &row["joint"], &row["welds"]], ["joint", "A", "string 0", "false"]);
    let numbers = ["time", "normal_speed", "impulse"].map(|column| folder.numbers("e.csv", column)).concat();
    assert_near(&numbers, &[0.8, 0.8, -0.8], 1e-12);
    assert_eq!(folder.numbers("t.csv", "joint"), [1.0]);
}

#[test]
fn weld_is_an_event_and_then_a_joint() {
    let folder = Folder::new().with("s.toml", format!("sticky = true\n{WAGONS}"));
    let report = folder.ok("run s.toml --until 2 --events e.jsonl");
    assert!(report.contains("tension   0 N in the weld between A and B\n"), "{report}");
    let impact: Value = serde_json::from_str(&folder.read("e.jsonl")).unwrap();
    let contact = &impact["contacts"][0];
    assert_eq!((&contact["kind"], &contact["welds"]), (&json!("pair"), &json!(true)));
    assert_near(&[contact["impulse"].as_f64().unwrap()], &[2.0], 1e-12);
}

#[test]
fn run_waits_for_a_burst_and_lists_it_with_a_row_for_each_ball() {
    let folder = Folder::new();
    let result = folder.json("run recoil --events e.csv");
    assert_near(&[result["energy"]["work"].as_f64().unwrap()], &[30.0], 1e-12);
    for (row, ball) in folder.rows("e.csv").iter().zip(["A", "B"]) {
        assert_eq!([&row["kind"], &row["a"], &row["b"], &row["time"]], ["burst", ball, "burst 0", "1.0"]);
    }
    // p² (1/40 + 1/80) / 2 = 30 J.
    assert_near(&folder.numbers("e.csv", "impulse"), &[40.0, 40.0], 1e-12);
    assert_near(&folder.numbers("e.csv", "a_vx_after"), &[-1.0, 0.5], 1e-12);
}

#[test]
fn run_that_is_resumed_before_at_and_after_a_burst_has_it_once() {
    let (broken, whole) = (Folder::new(), Folder::new());
    let outputs = "--events e.csv --thermo t.csv --every 0.25 --save s.json";
    broken.ok(&format!("run shell --until 0.6 {outputs}"));
    for until in [1.0, 1.0, 1.3] {
        broken.ok(&format!("run s.json --until {until} {outputs}"));
    }
    assert_eq!(
        broken.json(&format!("run s.json --until 3 {outputs}")),
        whole.json(&format!("run shell --until 3 {outputs}"))
    );
    assert_eq!([broken.read("e.csv"), broken.read("t.csv")], [whole.read("e.csv"), whole.read("t.csv")]);
    assert_eq!(broken.rows("e.csv").iter().filter(|row| row["kind"] == "burst").count(), 2);
}

#[test]
fn sweep_varies_a_strings_length() {
    let folder = Folder::new().with("s.toml", SLACK);
    folder.warned("sweep s.toml --vary string.0.length=0.99,1,-0.5 --until 2 --out r.csv", &["1 of 3"]);
    // The jerk keeps the angular momentum L = m v b, and then the tension is L² / m l³.
    assert_near(&folder.numbers("r.csv", "angular_momentum")[..2], &[-0.6, -0.6], 1e-5);
    let tensions = [0.99, 1.0].map(|length: f64| 0.36 / (length * length * length));
    assert_near(&folder.numbers("r.csv", "string.0.tension")[..2], &tensions, 1e-4);
    assert_eq!(folder.numbers("r.csv", "joint")[..2], [1.0, 1.0]);
    assert!(folder.rows("r.csv")[2]["error"].contains("string 0 has length -0.5"));
}

#[test]
fn a_swept_length_takes_along_the_ball_of_a_taut_string_or_a_rod() {
    let hanging = "gravity = [0, -10]\nball = [{ name = 'A', position = [0, -1], radius = 0.1 },\n\
        { name = 'B', position = [0, -2], radius = 0.1 }]\nrod = [{ ball = 'B', to = 'A' }]\n\
        string = [{ ball = 'A', to = [0, 0] }]";
    let folder = Folder::new().with("s.toml", hanging);
    folder.ok("sweep s.toml --vary string.0.length=0.5,3 --vary rod.0.length=0.25 --until 1 --out r.csv");
    assert_near(&folder.numbers("r.csv", "A.y"), &[-0.5, -3.0], 1e-9);
    assert_near(&folder.numbers("r.csv", "B.y"), &[-0.75, -3.25], 1e-9);
    assert_near(&folder.numbers("r.csv", "string.0.tension"), &[20.0, 20.0], 1e-9);
}

#[test]
fn sweep_varies_a_bursts_energy_and_the_burst_takes_the_rod() {
    let folder = Folder::new();
    let scene = folder.ok("scenes recoil") + "[[rod]]\nball = 'A'\nto = 'B'";
    let folder = folder.with("s.toml", scene);
    folder.ok("sweep s.toml --vary burst.0.energy=30,120 --until 2 --out r.csv");
    assert_near(&folder.numbers("r.csv", "A.vx"), &[-1.0, -2.0], 1e-12);
    assert_near(&folder.numbers("r.csv", "work"), &[30.0, 120.0], 1e-12);
    assert_eq!(folder.rows("r.csv")[0]["rod.0.tension"], "");
}

#[test]
fn sweep_varies_stickiness_that_the_scene_does_not_mention() {
    // A ball may have the name of a table that the scene does not use.
    let folder = Folder::new().with("s.toml", WAGONS.replace("'A'", "'rod'"));
    for key in ["sticky", "rod.sticky"] {
        folder.ok(&format!("sweep s.toml --vary {key}=false,true --until 2 --out r.csv"));
        assert_near(&folder.numbers("r.csv", "B.vx"), &[4.0, 2.0], 1e-12);
        assert_eq!(folder.numbers("r.csv", "welds"), [0.0, 1.0]);
    }
    folder.assert_refused("sweep s.toml --vary string.0.length=1 --out r.csv", &["has no string"]);
}
