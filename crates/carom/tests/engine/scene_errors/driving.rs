//! Which sides, baths, changes and arcs are refused.

use super::{BOX, assert_refused};

/// A closed box on line 1, and then `more`.
fn boxed(more: &str) -> String {
    format!("{BOX}{more}")
}

#[test]
fn a_side_must_be_one_that_balls_meet() {
    assert_refused("box.left = 0\n\n[side.right]\nvelocity = 1", 3, &["[side.right]", "no `right`"]);
    let wrapping = "box = { left = 0, right = 1, periodic_x = true }\n[side.left]\ntemperature = 1";
    assert_refused(wrapping, 2, &["[side.left]", "wraps"]);
    assert_refused(&boxed("[side.flor]\nslide = 1"), 2, &["did you mean `floor`"]);
    assert_refused(&boxed("[side.floor]\ntemprature = 1"), 3, &["did you mean `temperature`"]);
}

#[test]
fn keys_that_contradict_each_other_are_named() {
    for (keys, words) in [
        ("force = 1", "`mass`"),
        ("amplitude = 1", "`frequency`"),
        ("amplitude = 1\nfrequency = 1\nmass = 1", "piston cannot be shaken"),
        ("amplitude = 1\nfrequency = 1\nvelocity = 1", "`velocity`"),
        ("mass = 0", "mass"),
        ("velocity = nan", "velocity"),
    ] {
        assert_refused(&boxed(&format!("[side.floor]\n{keys}")), 3, &["side.floor", words]);
    }
}

#[test]
fn a_temperature_cannot_be_negative() {
    assert_refused(&boxed("[side.left]\ntemperature = -5"), 3, &["side.left", "negative"]);
    assert_refused("[bath]\nrate = 1\ntemperature = -5", 3, &["the bath", "negative"]);
    assert_refused("[bath]\ntemperature = 5", 1, &["`rate`"]);
}

#[test]
fn a_change_sets_only_what_can_change() {
    for (set, words) in [
        ("'box.right' = 2", "side.right.velocity"),
        ("impact_law = 1", "cannot change in a run"),
        ("'ball.0.mass' = 2", "cannot change in a run"),
        ("'side.right.velocty' = 2", "did you mean `velocity`"),
        ("'rail.0.solid' = false", "no rail"),
        ("'side.left.temperature' = -1", "negative"),
        ("'side.left.force' = 1", "`mass`"),
        ("gravity = 9.81", "a pair"),
        ("", "sets nothing"),
    ] {
        assert_refused(&boxed(&format!("[[change]]\ntime = 1\nset = {{ {set} }}")), 4, &["change 0", words]);
    }
    assert_refused("[[change]]\ntime = -1\nset.friction = 1", 2, &["change 0", "time"]);
}

#[test]
fn changes_are_checked_in_the_order_of_their_times() {
    let [force, mass] = ["force", "mass"].map(|key| format!("set = {{ side.left.{key} = 1 }}"));
    let scene =
        |time: u32| boxed(&format!("[[change]]\ntime = 2\n{force}\n[[change]]\ntime = {time}\n{mass}"));
    assert!(carom::World::from_text(&scene(1)).is_ok());
    assert_refused(&scene(3), 4, &["change 0", "`mass`"]);
}

#[test]
fn an_arc_spans_part_of_a_turn() {
    for degrees in ["[90, 90]", "[0, 400]", "[0, nan]"] {
        let arc = format!("[[arc]]\nposition = [0, 0]\nradius = 1\ndegrees = {degrees}");
        assert_refused(&arc, 4, &["arc 0", "degrees"]);
    }
}
