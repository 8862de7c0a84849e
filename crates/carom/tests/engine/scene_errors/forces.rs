//! Which springs, drags, attractors, blocks and pulleys are refused.

use super::{assert_refused, second_ball};

/// Two good balls on lines 1 to 8, and then `more` from line 9.
fn with_balls(more: &str) -> String {
    second_ball(&format!("radius = 1\n{more}"))
}

#[test]
fn a_constant_of_a_force_cannot_be_negative() {
    assert_refused("\ndrag = -1", 2, &["drag", "negative"]);
    assert_refused(&with_balls("quadratic_drag = -1"), 9, &["\"B\"", "quadratic_drag", "negative"]);
    for key in ["length", "damping"] {
        let spring = format!("[[spring]]\nball = 0\nto = 'B'\nstiffness = 1\n{key} = -1");
        assert_refused(&with_balls(&spring), 13, &["spring 0", key, "negative"]);
    }
    assert_refused(
        &with_balls("[[spring]]\nball = 0\nto = 'B'\nstiffness = -4"),
        12,
        &["stiffness", "negative"],
    );
    assert_refused("[[attractor]]\nposition = [0, 0]\nstrength = -1", 3, &["attractor 0", "negative"]);
}

#[test]
fn a_spring_needs_two_ends_that_are_apart_and_a_stiffness() {
    assert_refused(
        &with_balls("[[spring]]\nball = 'B'\nto = [5, 0]\nstiffness = 1"),
        11,
        &["spring 0", "one point"],
    );
    assert_refused(&with_balls("[[spring]]\nball = 'B'\nto = 'B'\nstiffness = 1"), 11, &["itself"]);
    assert_refused(&with_balls("[[spring]]\nball = 'b'\nto = 0\nstiffness = 1"), 10, &["did you mean \"B\""]);
    assert_refused(&with_balls("[[spring]]\nball = 'B'\nto = 0"), 9, &["stiffness"]);
    assert_refused(&with_balls("[[spring]]\nball = 'B'\nto = 0\nstiffness = 1e30"), 12, &["m/s²"]);
}

#[test]
fn a_block_has_no_spin_and_no_inertia() {
    assert_refused(&with_balls("turns = false\nspin = 2"), 10, &["\"B\"", "spin", "block"]);
    assert_refused(&with_balls("turns = false\ninertia = 1"), 10, &["inertia", "block"]);
}

#[test]
fn a_string_must_reach_over_its_pulleys_and_they_must_be_outside_its_balls() {
    let string = "[[string]]\nball = 0\nto = 'B'\nover = [[0, 4], [5, 4]]";
    assert_refused(&with_balls(&format!("{string}\nlength = 12")), 13, &["string 0", "12", "pulleys is 13"]);
    assert_refused(&with_balls(&format!("{string}\nlength = 3")), 13, &["pulleys is 13"]);
    assert_refused(
        &with_balls("[[string]]\nball = 0\nto = 'B'\nover = [[5, 0.5]]"),
        12,
        &["inside its ball"],
    );
}

#[test]
fn a_periodic_box_takes_no_attractor_and_no_spring_of_half_its_size() {
    let periodic =
        "box = { left = -2, right = 8, periodic_x = true }\nball = [{ position = [0, 0], radius = 1 }]";
    assert_refused(&format!("{periodic}\n[[attractor]]\nposition = [0, 0]\nstrength = 1"), 4, &["periodic"]);
    assert_refused(
        &format!("{periodic}\n[[spring]]\nball = 0\nto = [1, 1]\nstiffness = 1\nlength = 5"),
        7,
        &["half"],
    );
}
