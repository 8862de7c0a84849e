//! Sides that act and changes, in reports, tables and sweeps.

use serde_json::json;

use crate::Folder;

/// A side at 1 m/s meets a ball at 2 m/s at t = 1 s, and is stopped at 1.5 s. The ball leaves at 2 + 2 × 1 m/s.
const PADDLE: &str = "box.right = 4\nside.right.velocity = -1\n\
    ball = [{ name = 'A', position = [0.5, 0], velocity = [2, 0], radius = 0.5 }]\n\
    change = [{ time = 1.5, set = { 'side.right.velocity' = 0 } }]";

#[test]
fn work_of_a_side_is_in_the_summary_the_events_and_the_thermo_table() {
    let folder = Folder::new().with("s.toml", PADDLE);
    let summary = folder.json("run s.toml --until 2");
    let side = json!({ "position": 2.5, "velocity": 0.0, "impulse": 6.0, "tangential_impulse": 0.0, "work": 6.0, "heat": 0.0 });
    assert_eq!((&summary["sides"], &summary["energy"]["work"]), (&json!({ "right": side }), &json!(6.0)));
    let report = folder.ok("run s.toml --until 2 --every 0.8 --events e.csv --thermo t.csv");
    assert!(report.contains(" 6 J of work"), "{report}");
    assert_eq!(["work", "b_vx_before"].map(|column| folder.numbers("e.csv", column)), [[6.0], [-1.0]]);
    assert_eq!(folder.numbers("t.csv", "position_right"), [4.0, 3.2, 2.5]);
    assert_eq!(folder.numbers("t.csv", "work_right"), [0.0, 0.0, 6.0]);
}

#[test]
fn sweep_varies_a_side_and_what_a_change_sets() {
    let folder = Folder::new().with("s.toml", PADDLE);
    let axes = "--vary side.right.velocity=-1,-2 --vary change.0.set.side.right.velocity=0,2";
    folder.ok(&format!("sweep s.toml {axes} --until 2 --out rows.csv"));
    assert_eq!(folder.numbers("rows.csv", "A.vx"), [-4.0, -4.0, -6.0, -6.0]);
    assert_eq!(folder.numbers("rows.csv", "side.right.work"), [6.0, 6.0, 16.0, 16.0]);
    assert_eq!(folder.numbers("rows.csv", "side.right.position"), [2.5, 3.5, 1.0, 2.0]);
}

#[test]
fn sweep_over_seeds_changes_the_draws_of_a_thermal_side() {
    let folder = Folder::new().with("s.toml", format!("side.right.temperature = 1\n{PADDLE}"));
    folder.ok("sweep s.toml --vary seed=1,2,1 --until 1.2 --out rows.csv");
    let heat = folder.numbers("rows.csv", "heat");
    assert!(heat[0] != heat[1] && heat[0] == heat[2], "{heat:?}");
}

#[test]
fn engine_that_is_resumed_ends_on_the_same_bits_and_the_same_table() {
    let folder = Folder::new();
    let whole = folder.json("run heat-engine --until 7 --every 0.5 --thermo whole.csv");
    folder.ok("run heat-engine --until 4 --every 0.5 --thermo parts.csv --save s.json");
    assert_eq!(folder.json("run s.json --until 7 --every 0.5 --thermo parts.csv"), whole);
    assert_eq!(folder.rows("parts.csv"), folder.rows("whole.csv"));
}
