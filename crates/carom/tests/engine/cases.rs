//! Scenes with known answers. Each file in the folders that are checked here starts with its derivation.

use std::collections::BTreeMap;
use std::path::Path;

use carom::summary::Summary;
use carom::{ErrorKind, JointKind, World};
use serde_json::{Value, json};

use crate::{deepest_overlap, deepest_overlap_in};

/// The keys of an expected result that say how to run a case or how closely to compare it.
const SETTINGS: [&str; 6] = ["until", "within", "every", "still", "warning", "resumes"];

/// In `wanted`, null stands for anything.
fn agrees(found: &Value, wanted: &Value, within: f64) -> bool {
    match (found, wanted) {
        (_, Value::Null) => true,
        (_, Value::Object(wanted)) => wanted.iter().all(|(key, wanted)| agrees(&found[key], wanted, within)),
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len()
                && found.iter().zip(wanted).all(|(found, wanted)| agrees(found, wanted, within))
        }
        (_, Value::Bool(_)) => found == wanted,
        (Value::Null, _) => false,
        _ => (found.as_f64().unwrap() - wanted.as_f64().unwrap()).abs() <= within,
    }
}

/// A misspelt key would otherwise check nothing.
fn assert_known_keys(name: &str, expected: &Value, found: &Value) {
    for key in expected.as_object().unwrap().keys() {
        assert!(SETTINGS.contains(&key.as_str()) || found.get(key).is_some(), "{name}: unknown key {key}");
    }
}

fn check(name: &str, text: &str, expected: &Value, is_overlap_allowed: fn(&World) -> bool) {
    if let Some(words) = expected["error"].as_array() {
        assert_known_keys(name, expected, &json!({ "error": null }));
        let error = World::from_text(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(words.iter().all(|word| error.message().contains(word.as_str().unwrap())), "{name}: {error}");
        return;
    }
    let mut world = World::from_text(text).unwrap();
    world.release().unwrap();
    let until = expected["until"].as_f64().unwrap();
    let (every, mut lowest) = (expected["every"].as_f64().unwrap_or(until), world.energy());
    while world.time() + every < until {
        world.advance_to(world.time() + every).unwrap();
        // Removing overlap may lift a heap by a thousandth of its height.
        assert!(world.energy() <= lowest + 1e-3 * lowest.abs(), "{name}: energy at {} s", world.time());
        lowest = lowest.min(world.energy());
    }
    world.advance_to(until).unwrap();
    let still = world.iter_balls().filter(|ball| ball.velocity == [0.0; 2]).count() as f64;
    assert!(
        still >= expected["still"].as_f64().unwrap_or(0.0) * world.ball_count() as f64,
        "{name}: {still} are still"
    );
    let summary = Summary::of(&world);
    let mut forces: Vec<f64> =
        summary.contacts.iter().map(|contact| contact.force).filter(|&force| force > 1e-9).collect();
    forces.sort_by(f64::total_cmp);
    let tied = summary.joints.iter().filter(|joint| joint.kind != JointKind::Weld);
    let found = json!({
        "tensions": tied.map(|joint| joint.tension).collect::<Vec<_>>(),
        "work": summary.energy.work,
        "positions": summary.balls.iter().map(|ball| ball.position).collect::<Vec<_>>(),
        "velocities": summary.balls.iter().map(|ball| ball.velocity).collect::<Vec<_>>(),
        "spins": summary.balls.iter().map(|ball| ball.spin).collect::<Vec<_>>(),
        "forces": forces,
        "energy": summary.energy.r#final,
        "impacts": summary.impacts,
        "sides": summary.sides,
        "dissipated": summary.energy.dissipated,
        "momentum": summary.momentum,
        "angular_momentum": summary.angular_momentum,
        "at_rest": summary.at_rest,
        "count": summary.balls.len(),
    "radii": summary.balls.iter().map(|ball| ball.radius).collect::<Vec<_>>(),
        "sinks": summary.sinks,
        "gates": summary.gates,
    });
    assert_known_keys(name, expected, &found);
    if expected["resumes"] == true {
        assert_eq!(Summary::of(&World::resume(&world.snapshot()).unwrap()), summary, "{name}");
    }
    for (key, found) in found.as_object().unwrap() {
        let within = if key == "impacts" { 0.0 } else { expected["within"].as_f64().unwrap() };
        assert!(agrees(found, &expected[key], within), "{name}: {key} is {found}, not {}", expected[key]);
    }
    // Steps may lose enough to say so.
    let is_of_steps = |warning: &carom::Warning| {
        summary.stepped > 0.0 && warning.to_string().contains("method of computing")
    };
    let is_warned = !world.take_warnings().iter().all(is_of_steps);
    assert_eq!(is_warned, expected["warning"] == true, "{name}: warnings");
    assert!(
        summary.energy.r#final
            <= summary.energy.initial
                + summary.energy.work
                + summary.energy.heat
                + 1e-9 * summary.energy.initial.max(1.0),
        "{name}: energy"
    );
    assert!(is_overlap_allowed(&world), "{name}: overlap");
}

#[test]
fn every_case_gives_its_known_answer() {
    check_folder("tests/cases", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn every_joint_gives_its_known_answer() {
    check_folder("tests/joints", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn every_driven_case_gives_its_known_answer() {
    check_folder("tests/driven", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn every_force_gives_its_known_answer() {
    check_folder("tests/forces", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn every_machine_gives_its_known_answer() {
    check_folder("tests/machines", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn every_heap_keeps_its_promises() {
    check_folder("tests/heaps", |world| {
        deepest_overlap_in(world, |radius| radius)
            <= if world.stepped() > 0.0 && !world.is_at_rest() { 1e-3 } else { 1e-6 }
    });
}

#[test]
fn every_material_case_gives_its_known_answer() {
    check_folder("tests/materials", |world| deepest_overlap(world) <= 1e-11);
}

#[test]
fn the_method_does_not_change_an_answer() {
    check_folder("tests/lossless", |world| {
        deepest_overlap_in(world, |radius| radius) <= if world.stepped() > 0.0 { 1e-3 } else { 1e-6 }
    });
}

#[test]
#[should_panic(expected = "unknown key velocitys")]
fn a_case_with_an_unknown_key_is_refused() {
    check("empty", "", &json!({ "until": 1.0, "within": 0.0, "velocitys": [] }), |_| true);
}

fn check_folder(folder: &str, is_overlap_allowed: fn(&World) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    let cases: BTreeMap<String, Vec<Value>> = serde_json::from_str(&read("expected.json")).unwrap();
    assert_eq!(cases.len() + 1, folder.read_dir().unwrap().count(), "every scene has its expected values");
    for (name, runs) in cases {
        runs.iter()
            .for_each(|expected| check(&name, &read(&format!("{name}.toml")), expected, is_overlap_allowed));
    }
}

#[test]
fn the_built_in_pi_counts_three_digits() {
    let mut world = crate::built_in("pi");
    world.advance_to(1000.0).unwrap();
    assert_eq!(world.impact_counts().total(), 314);
}

#[test]
fn the_worked_example_reports_its_numbers() {
    let impact = crate::world(include_str!("../cases/oblique-pair.toml")).next_impact(1.0).unwrap().unwrap();
    let [contact] = impact.contacts[..] else { panic!("one contact") };
    assert!(crate::distance(contact.normal, [0.6, -0.8]) < 1e-15);
    assert!((contact.normal_speed + 3.2).abs() < 1e-14 && (contact.impulse - 2.64).abs() < 1e-14);
    assert!(crate::distance(impact.balls[0].after, [-1.584, -1.888]) < 1e-14);
}

#[test]
fn a_contact_takes_the_smaller_restitution_and_a_set_its_fastest_contacts() {
    let mut world = crate::world(
        "impact_law = 'shared'\nball = [{position = [-1, 0], velocity = [2, 0], radius = 0.5, restitution = 0.5},\
         {position = [0, 0], radius = 0.5}, {position = [1, 0], velocity = [-1, 0], radius = 0.5, restitution = 0.1}]",
    );
    let impact = world.next_impact(1.0).unwrap().unwrap();
    assert_eq!((impact.restitution, world.impact_counts().pair), (0.5, 2));
    // All three share 1/3 m/s, and each then rebounds by half its change.
    for (ball, expected) in impact.balls.iter().zip([-0.5, 0.5, 1.0]) {
        assert!((ball.after[0] - expected).abs() < 1e-14);
    }
}
