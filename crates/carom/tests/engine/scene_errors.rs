//! A bad scene is refused with its line, its ball and the cause.

mod driving;
mod forces;
mod joints;
mod looks;
mod machines;

use carom::{ErrorKind, Scene, World};

#[track_caller]
fn assert_refused(text: &str, line: usize, words: &[&str]) {
    let error = World::from_text(text).expect_err("the scene is bad");
    assert_eq!(error.kind(), ErrorKind::BadInput);
    assert_eq!(error.line(), Some(line), "{error}");
    for word in words {
        assert!(error.message().contains(word), "{word:?} is not in: {error}");
    }
}

/// Two good balls on lines 1 to 7, and then `more` about the second, from line 8.
fn second_ball(more: &str) -> String {
    format!("[[ball]]\nposition = [0, 0]\nradius = 1\n\n[[ball]]\nname = \"B\"\nposition = [5, 0]\n{more}")
}

const BOX: &str = "box = { left = 0, right = 1, floor = 0, ceiling = 1 }\n";

#[test]
fn broken_syntax_has_a_line() {
    assert_refused("title = \"a\"\ngravity = [0, -9.81\n", 2, &["not a valid scene"]);
    assert_refused("title = \"a\"\n\ntitle = \"b\"\n", 3, &["duplicate"]);
    assert_refused("{\n\"gravity\": [0, 1],\n}", 3, &["in JSON"]);
    assert_refused("{\n\"title\": \"a\", \"title\": \"b\"}", 2, &["`title` twice"]);
    assert_refused("// mine\n{}", 1, &["JSON after a comment"]);
    assert_refused("{}\n{}", 2, &["trailing"]);
}

#[test]
fn unknown_key_suggests_the_nearest() {
    assert_refused(&second_ball("raduis = 1"), 8, &["ball \"B\"", "`raduis`", "did you mean `radius`"]);
    assert_refused("\nGravity = [0, 1]", 2, &["did you mean `gravity`"]);
    assert_refused("[box]\nleft = 0\ncieling = 3", 3, &["the box", "did you mean `ceiling`"]);
    assert_refused("[[fill]]\ncount = 1\nxyzzy = 3", 3, &["fill 0", "use one of count, radius"]);
    assert_refused("impact_law = \"shard\"", 1, &["did you mean `shared`"]);
}

#[test]
fn scene_key_below_a_table_is_told_where_to_go() {
    assert_refused(&second_ball("radius = 1\ngravity = [0, -1]"), 9, &["`gravity`", "above the first"]);
}

#[test]
fn key_in_the_wrong_table_is_told_where_it_belongs() {
    assert_refused("[box]\nfloor = 0\nfriction = 0.3", 3, &["the box", "`friction`", "whole scene"]);
    assert_refused("[[fill]]\ncount = 1\nspin = 3", 3, &["`spin`", "belongs under [[ball]]"]);
    assert_refused("\nfloor = 0", 2, &["`floor`", "belongs under [box]"]);
    assert_refused("[[rail]]\nradius = 1", 2, &["[[ball]] or [[fill]] or [[peg]]", "use one of points"]);
}

#[test]
fn numbers_must_be_finite() {
    for number in ["nan", "inf", "-inf", "1e300"] {
        assert_refused(
            &second_ball(&format!("radius = 1\nvelocity = [0, {number}]")),
            9,
            &["\"B\"", "finite"],
        );
        assert_refused(&second_ball(&format!("radius = {number}")), 8, &["\"B\"", "radius"]);
        assert_refused(&second_ball(&format!("radius = 1\nmass = {number}")), 9, &["\"B\"", "mass"]);
        assert_refused(&format!("\ngravity = [{number}, 0]"), 2, &["gravity", "finite"]);
        assert_refused(&format!("\nrest_speed = {number}"), 2, &["rest_speed"]);
        assert_refused(&format!("[box]\nfloor = {number}"), 2, &["floor", "finite"]);
    }
}

#[test]
fn radius_and_mass_must_be_positive() {
    for number in ["0.0", "-0.2"] {
        assert_refused(&second_ball(&format!("radius = {number}")), 8, &["ball \"B\"", number, "positive"]);
        assert_refused(
            &second_ball(&format!("radius = 1\nmass = {number}")),
            9,
            &["\"B\"", "mass", "positive"],
        );
        assert_refused(&format!("{BOX}[[fill]]\ncount = 1\nradius = {number}"), 4, &["fill 0", "positive"]);
    }
}

#[test]
fn restitution_runs_from_zero_to_one() {
    for number in ["-0.1", "1.01", "nan"] {
        assert_refused(&format!("restitution = {number}"), 1, &["the scene", "from 0 to 1"]);
        assert_refused(
            &second_ball(&format!("radius = 1\nrestitution = {number}")),
            9,
            &["\"B\"", "from 0 to 1"],
        );
    }
}

#[test]
fn missing_key_points_at_its_table() {
    assert_refused(&second_ball(""), 5, &["ball \"B\"", "no `radius`"]);
    assert_refused(&format!("{BOX}[[fill]]\nradius = 0.1"), 2, &["fill 0", "no `count`"]);
    assert_refused(&format!("{BOX}[[fill]]\ncount = 1"), 2, &["fill 0", "no `radius`"]);
    assert_refused("[[fill]]\ncount = 1\nradius = 1", 1, &["fill 0", "no `region`"]);
}

#[test]
fn values_of_the_wrong_shape_are_named() {
    assert_refused(&second_ball("radius = \"big\""), 8, &["\"B\"", "`radius`", "a number"]);
    assert_refused("gravity = [0, 0, -9.81]", 1, &["`gravity`", "a pair"]);
    assert_refused("gravity = -9.81", 1, &["`gravity`", "a pair"]);
    assert_refused("box = [0, 1, 0, 1]", 1, &["`box`", "a table"]);
    for radius in ["'big'", "[1]", "[1, 2, 3]", "[1, 'a']"] {
        assert_refused(&format!("[[fill]]\nradius = {radius}"), 2, &["`radius`", "[smallest, largest]"]);
    }
    assert_refused("[ball]\nposition = [0, 0]\nradius = 1", 1, &["[[ball]]"]);
    assert_refused(&format!("{BOX}[[fill]]\ncount = 2.5\nradius = 0.1"), 3, &["whole number"]);
    assert_refused(&second_ball("radius = 1\ncolor = \"ornage\""), 9, &["CSS colour"]);
}

#[test]
fn coincident_centres_name_both_balls() {
    let text = second_ball("radius = 1\n[[ball]]\nname = \"C\"\nposition = [5, 0]\nradius = 1");
    assert_refused(&text, 9, &["\"B\" and \"C\"", "coincide"]);
}

#[test]
fn balls_that_cannot_fit_are_refused() {
    let ball = |x, radius| format!("[[ball]]\nposition = [{x}, 0.5]\nradius = {radius}\n");
    assert_refused(&format!("{BOX}{}", ball(0.5, 0.6)), 4, &["ball 0", "cannot fit"]);
    assert_refused(&format!("{BOX}{}", ball(3.0, 0.1)), 3, &["ball 0", "outside the box"]);
    assert_refused(&format!("{BOX}{}{}", ball(0.4, 0.5), ball(0.6, 0.5)), 1, &["cannot fit"]);
    assert_refused(
        &format!("{BOX}{}{}", ball(0.3, 0.35), ball(0.7, 0.35)),
        5,
        &["\"0\" and \"1\"", "no room"],
    );
    assert_refused(&format!("{BOX}[[fill]]\ncount = 30\nradius = 0.1"), 3, &["fill 0", "30 balls", "94.2%"]);
}

#[test]
fn contradictions_are_refused() {
    assert_refused("[box]\nleft = 2\nright = 1", 3, &["greater than left"]);
    assert_refused("[box]\nleft = 2\nperiodic = true", 3, &["all four sides"]);
    assert_refused(&second_ball("radius = 1\nheld = true\nvelocity = [1, 0]"), 10, &["held ball is still"]);
    assert_refused(
        &second_ball("radius = 1\n[[ball]]\nname = \"B\"\nposition = [9, 0]\nradius = 1"),
        10,
        &["earlier"],
    );
    assert_refused(&format!("{BOX}[[fill]]\ncount = 1\nradius = [0.2, 0.1]"), 4, &["smallest first"]);
}

#[test]
fn newer_format_explains_unknown_keys() {
    assert_refused("format = 2\nmagnetism = 3", 1, &["format 2", "update Carom"]);
}

#[test]
fn json_errors_have_lines_too() {
    let text = "{\"ball\": [\n{\"position\": [0, 0], \"radius\": 1},\n{\"name\": \"B\",\n\"radius\": -1,\n\"position\": [5, 0]}]}";
    assert_refused(text, 4, &["ball \"B\"", "positive"]);
    assert_refused(&text.replace("\"radius\": -1", "\"radios\": 1"), 4, &["did you mean `radius`"]);
}

#[test]
fn input_past_the_limits_is_refused() {
    assert_refused(&format!("{BOX}[[fill]]\ncount = 1e12\nradius = 1e-8"), 3, &["at most 20000000"]);
    let nested = "[".repeat(100_000);
    assert!(Scene::parse(&format!("gravity = {nested}")).is_err());
    assert!(Scene::parse(&format!("{{\"gravity\": {nested}")).is_err());
}

#[test]
fn numbers_may_be_written_in_any_of_their_forms() {
    let toml = "[[fill]]\ncount = 1e3\nradius = +1\nmass = 1_0.2_5\nseed = 0xffff_ffff_ffff_ffff\nregion = [[-1_000, 0], [0, 1e2]]";
    let json = r#"{"fill": [{"count": 1000, "radius": 1.0, "mass": 10.25, "seed": 18446744073709551615,
        "region": [[-1e3, 0], [0, 100]], "color": null}]}"#;
    let fill = Scene::parse(toml).unwrap().fills.remove(0);
    assert_eq!(
        (fill.count, fill.radius, fill.mass, fill.seed),
        (Some(1000), Some([1.0; 2]), 10.25, u64::MAX)
    );
    assert_eq!(Scene::parse(json).unwrap().fills, [fill]);
}

#[test]
fn windows_line_ends_and_byte_order_mark_change_nothing() {
    for &(name, text) in Scene::built_in_sources() {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Scene::parse(&saved).unwrap(), Scene::built_in(name).unwrap());
    }
    assert_refused(&format!("\u{feff}{}", second_ball("radius = 0").replace('\n', "\r\n")), 8, &["positive"]);
}

#[test]
fn every_built_in_scene_survives_json() {
    for &(name, text) in Scene::built_in_sources() {
        let scene = Scene::parse(text).unwrap();
        assert_eq!(Scene::parse(&serde_json::to_string(&scene).unwrap()).unwrap(), scene, "{name}");
    }
}
