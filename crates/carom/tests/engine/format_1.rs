//! Files of format 1, which every later version must open whole. Never edit or remake them.

use carom::scene::keep_earlier_materials;
use carom::summary::Summary;
use carom::{Scene, World};
use serde_json::Value;

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A later version may add keys, and round otherwise.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(table) => table.iter().for_each(|(key, value)| assert_holds(&now[key], value)),
        Value::Array(list) => {
            assert_eq!(now.as_array().map(Vec::len), Some(list.len()));
            list.iter().enumerate().for_each(|(index, value)| assert_holds(&now[index], value));
        }
        Value::Number(_) => {
            assert!((now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-9, "{now} for {then}")
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn scene_keeps_every_value_in_toml_and_in_json() {
    let (scene, json) = (Scene::parse(&stored("scene.toml")).unwrap(), stored("scene.json"));
    assert_holds(&serde_json::to_value(&scene).unwrap(), &serde_json::from_str(&json).unwrap());
    assert_eq!(Scene::parse(&json).unwrap(), scene);
    assert_eq!(World::new(&scene).unwrap().ball_count(), 63);
}

/// It was saved with a stepped heap, a ball rolling in the ring, one held, one added and one removed.
#[test]
fn snapshot_shows_what_it_showed_and_runs_on() {
    let mut world = World::resume(&stored("snapshot.json")).unwrap();
    let shown = serde_json::from_str(&stored("snapshot-state.json")).unwrap();
    assert_holds(&serde_json::to_value(Summary::of(&world)).unwrap(), &shown);
    assert_eq!(world.scene(), &Scene::parse(&keep_earlier_materials(&stored("scene.toml"))).unwrap());
    assert!(world.balls()[1].is_held);
    let energy = world.energy();
    world.advance_to(world.time() + 0.5).unwrap();
    assert!(world.energy() < energy);
}

/// 40 rough balls in the middle of a pour, most of them stepped.
#[test]
fn a_pour_runs_on_to_rest() {
    let mut world = World::resume(&stored("pour.json")).unwrap();
    assert!(world.iter_balls().filter(|ball| ball.is_stepped).count() > 20);
    assert_eq!(world.advance(carom::Goal::time(30.0).or_rest()), Ok(carom::Stop::Rest));
    assert!(crate::deepest_overlap_in(&world, |radius| radius) < 1e-6);
}

/// The gas is dilute and its impacts few, so a run from the start has the same ones.
#[test]
fn a_periodic_gas_goes_on_with_its_mean_pressure() {
    let mut resumed = World::resume(&stored("periodic.json")).unwrap();
    let mut whole = World::new(resumed.scene()).unwrap();
    [&mut resumed, &mut whole].into_iter().for_each(|world| world.advance_to(2.0).unwrap());
    assert!((resumed.pressure().unwrap() / whole.pressure().unwrap() - 1.0).abs() < 1e-9);
    assert_eq!(resumed.integrals().since, 1.0);
}
