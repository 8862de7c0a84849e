//! Which labels, views that follow, and temperatures in kelvin are refused.

use super::{assert_refused, second_ball};

/// Two good balls on lines 1 to 8, and then a label from line 9.
fn with_label(keys: &str) -> String {
    second_ball(&format!("radius = 1\n[[label]]\n{keys}"))
}

#[test]
fn a_label_has_one_place_and_one_line() {
    assert_refused(&with_label("text = 'x'"), 10, &["label 0", "no place"]);
    assert_refused(&with_label("text = 'x'\nball = 'B'\nposition = [0, 0]"), 11, &["both"]);
    assert_refused(&with_label("text = 'x'\nball = 'b'"), 11, &["did you mean \"B\""]);
    assert_refused(&with_label("text = \"x\\ny\"\nball = 'B'"), 10, &["one line"]);
}

#[test]
fn the_view_follows_only_a_ball_that_is_there() {
    assert_refused(&format!("follow = 'b'\n{}", second_ball("radius = 1")), 1, &["follow", "\"B\""]);
}

#[test]
fn a_fill_has_a_speed_or_a_temperature() {
    let fill = "[[fill]]\ncount = 2\nradius = 1\nregion = [[0, 0], [9, 9]]\n";
    assert_refused(&format!("{fill}speed = 1\nkelvin = 300"), 6, &["speed", "kelvin"]);
    assert_refused(&format!("{fill}kelvin = -20"), 5, &["kelvin", "negative"]);
}
