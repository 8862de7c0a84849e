//! Snapshots that release 0.1.0 wrote, which every later version must open whole. Never edit or remake them.
//!
//! Each snapshot holds its own scene. Beside it, `NAME-state.json` has what the release showed when it was
//! `saved`. Where the run is not chaotic, it also has what the release showed some time `later`.

use carom::summary::Summary;
use carom::{Goal, Stop, World};
use serde_json::Value;

use crate::{deepest_overlap_in, distance};

/// Opening a snapshot may change only the last bits of a number.
const ROUNDING: f64 = 1e-9;
/// Joints and shaking sides are followed in short intervals, which a later version may choose otherwise.
const INTERVAL_ERROR: f64 = 1e-3;

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn released_state(name: &str, moment: &str) -> Value {
    serde_json::from_str::<Value>(&stored(&format!("{name}-state"))).unwrap()[moment].take()
}

/// Everything in `then` must be in `now`, which may have more keys.
fn assert_holds(now: &Value, then: &Value, tolerance: f64, path: &str) {
    match then {
        Value::Object(table) => {
            for (key, value) in table {
                assert_holds(&now[key], value, tolerance, &format!("{path}.{key}"));
            }
        }
        Value::Array(list) => {
            assert_eq!(now.as_array().map(Vec::len), Some(list.len()), "{path}");
            for (index, value) in list.iter().enumerate() {
                assert_holds(&now[index], value, tolerance, &format!("{path}.{index}"));
            }
        }
        Value::Number(number) => {
            let is_near = now.as_f64().is_some_and(|now| (now - number.as_f64().unwrap()).abs() < tolerance);
            assert!(is_near, "{path} is {now}, and was {then}");
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn summary(world: &World) -> Value {
    serde_json::to_value(Summary::of(world)).unwrap()
}

/// Opens a snapshot, and checks that it shows what it showed when it was saved.
fn open(name: &str) -> World {
    let world = World::resume(&stored(name)).unwrap();
    assert_holds(&summary(&world), &released_state(name, "saved"), ROUNDING, name);
    world
}

/// Also saves the opened world in today's format and opens that, which must lose nothing.
fn assert_goes_on_as_it_did(name: &str, tolerance: f64) {
    let later = released_state(name, "later");
    let opened = open(name);
    let saved_again = World::resume(&opened.snapshot()).unwrap();
    for mut world in [opened, saved_again] {
        world.advance_to(later["time"].as_f64().unwrap()).unwrap();
        assert_holds(&summary(&world), &later, tolerance, name);
    }
}

/// The scene has a restitution of 0.5 and a friction of 0.1, and a rail, the floor and four balls state higher
/// values. In the release, a contact took the smaller value of its two bodies, and a body without a value had the
/// scene's. In the snapshot of format 3, changes before and after the save bring the scene and the rail to the
/// same values.
#[test]
fn contacts_keep_the_restitution_and_friction_that_they_ran_with() {
    // A ball that arrives at (3, -1) m/s slips throughout its impact.
    let rebound = |e: f64, friction: f64| [3.0 - friction * (1.0 + e), e];
    // Between equal masses the normal impulse is half as large.
    let impulse = (1.0 + 0.5) / 2.0;
    let expected = [
        ("a plain ball on the rail of 0.9 and 0.3", rebound(0.5, 0.1)),
        ("a plain ball on the floor of 0.8 and 0.25", rebound(0.5, 0.1)),
        ("a ball of 0.7 and 0.2 on the rail of 0.9 and 0.3", rebound(0.7, 0.2)),
        ("a ball of 1 and 0.4 on the rail of 0.9 and 0.3", rebound(0.9, 0.3)),
        ("a ball of 1 and 0.4 on a plain rail", rebound(0.5, 0.1)),
        ("a ball of 0.7 and 0.2 on a plain ball", [3.0 - 0.1 * impulse, impulse - 1.0]),
        ("the plain ball that is hit", [0.1 * impulse, -impulse]),
    ];
    for name in ["format-2/materials", "format-3/changed-materials"] {
        let opened = open(name);
        let started_again = World::new(opened.scene()).unwrap();
        for mut world in [opened, started_again] {
            world.advance_to(2.0).unwrap();
            assert_eq!(world.ball_count(), expected.len());
            for (ball, (contact, velocity)) in world.balls().iter().zip(expected) {
                assert!(
                    distance(ball.velocity, velocity) < ROUNDING,
                    "{name}, {contact}: {:?}",
                    ball.velocity
                );
            }
        }
        assert_goes_on_as_it_did(name, ROUNDING);
    }
}

/// A pendulum, a double pendulum, and a slack string that snaps taut after the save.
#[test]
fn strings_and_rods_swing_on() {
    assert_goes_on_as_it_did("format-2/joints", INTERVAL_ERROR);
}

/// One welded pair is turning, and the other bursts after the save.
#[test]
fn welds_hold_and_a_burst_still_comes() {
    assert_goes_on_as_it_did("format-2/welds", INTERVAL_ERROR);
}

/// 40 rough balls, saved in the middle of a step.
#[test]
fn a_falling_heap_comes_to_rest() {
    let mut world = open("format-2/falling-heap");
    assert!(world.iter_balls().all(|ball| ball.is_stepped));
    let energy = world.energy();
    assert_eq!(world.advance(Goal::time(30.0).or_rest()), Ok(Stop::Rest));
    assert!(world.energy() < energy);
    assert!(deepest_overlap_in(&world, |radius| radius) < 1e-6);
}

#[test]
fn a_resting_heap_stays_where_it_is() {
    let name = "format-2/resting-heap";
    let mut world = open(name);
    world.advance_to(10.0).unwrap();
    assert!(world.is_at_rest());
    assert_holds(&summary(&world)["balls"], &released_state(name, "saved")["balls"], ROUNDING, name);
}

/// A floor that shakes and slides, a piston, and a driven wall that a change stops after the save.
#[test]
fn driven_sides_move_on() {
    assert_goes_on_as_it_did("format-3/sides", INTERVAL_ERROR);
}

/// One door waits to close on a ball that is in it, and another opens after the save.
#[test]
fn doors_close_and_open_when_they_would_have() {
    assert_goes_on_as_it_did("format-3/doors", ROUNDING);
}

/// 30 cold balls in a bath of kT = 2 J, with one side as hot. A draw depends on the last bits of a ball's state,
/// so only averages can be compared.
#[test]
fn a_bath_goes_on_heating_its_gas() {
    let mut world = open("format-3/bath");
    let mut sum = 0.0;
    for second in 10..210 {
        world.advance_to(f64::from(second)).unwrap();
        sum += Summary::of(&world).temperature;
    }
    // The mean of 200 samples has a standard error of about 0.04 J.
    assert!((sum / 200.0 - 2.0).abs() < 0.2, "{}", sum / 200.0);
    let energy = Summary::of(&world).energy;
    assert!((energy.r#final - energy.initial - energy.heat).abs() < ROUNDING);
    // The hot side alone would give that temperature too, but then it would have given all the heat.
    let from_the_side = Summary::of(&world).sides.left.unwrap().heat;
    let from_the_bath_at_first = released_state("format-3/bath", "saved")["energy"]["heat"].as_f64().unwrap();
    assert!((energy.heat - from_the_side - from_the_bath_at_first).abs() > 1e-6);
}
