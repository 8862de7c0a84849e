//! Mistakes in machines and flows.

use super::assert_refused;

const PERIODIC: &str = "box = { left = 0, right = 4, floor = 0, ceiling = 4, periodic = true }
ball = [{ position = [1, 1], radius = 0.2 }]\n";

#[test]
fn shear_needs_a_periodic_box_and_no_gravity() {
    assert_refused("ball = [{ position = [1, 1], radius = 0.2 }]\nshear = 1", 2, &["shear", "periodic"]);
    assert_refused(&format!("{PERIODIC}shear = 1\ngravity = [0, -1]"), 3, &["shear", "gravity"]);
    assert_refused(
        &format!("{PERIODIC}shear = 1\ngate = [{{ points = [[0, 4], [4, 4]] }}]"),
        3,
        &["gate", "ceiling"],
    );
}

#[test]
fn growth_must_not_outgrow_a_periodic_box() {
    assert_refused(&format!("{PERIODIC}growth = 0.1"), 3, &["growth", "box"]);
}

#[test]
fn a_source_needs_room_outside_every_sink() {
    let source = "[[source]]\nradius = 0.5\nrate = 1\nposition = [0, 0]\n";
    assert_refused(&format!("{source}[[sink]]\nregion = [[-1, -1], [1, 1]]"), 4, &["source 0", "sink 0"]);
    assert_refused(&format!("{source}[[peg]]\nposition = [0.6, 0]\nradius = 0.2"), 4, &["source 0", "room"]);
    assert_refused(&format!("{source}[box]\nfloor = 0"), 4, &["source 0", "floor"]);
    assert_refused(
        "[[source]]\nradius = 0.5\nrate = 1\nregion = [[0, 0], [0.5, 3]]",
        4,
        &["source 0", "region"],
    );
    assert_refused("[[source]]\nradius = 0.5\nrate = -1\nposition = [0, 0]", 3, &["rate"]);
}

#[test]
fn a_sink_has_one_shape_and_a_gate_two_points() {
    let ball = "ball = [{ position = [9, 9], radius = 0.2 }]\n";
    assert_refused(&format!("{ball}[[sink]]\nposition = [0, 0]"), 2, &["sink 0", "radius"]);
    assert_refused(&format!("{ball}[[gate]]\npoints = [[0, 0]]"), 3, &["gate 0", "points"]);
}
