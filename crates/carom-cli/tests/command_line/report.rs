//! The plain output of `carom run`, which is for people.

use crate::Folder;

fn lines_starting_with<'a>(report: &'a str, start: &str) -> Vec<&'a str> {
    report.lines().filter(|line| line.starts_with(start)).collect()
}

#[test]
fn a_small_world_lists_its_balls_with_rounded_numbers() {
    let report = Folder::new().ok("run two-balls");
    assert!(report.starts_with("Two balls: at rest at t = 3.79643 s\n"), "{report}");
    for line in [
        "A     (2.04457, 0.2)  (0, 0)",
        "          dissipated: 15.8386 J by impacts, 3.78137 J by resistance",
        "force     9.81 N between A and floor",
    ] {
        assert!(report.lines().any(|printed| printed == line), "{line:?} is not in:\n{report}");
    }
    assert_eq!(Folder::new().json("run two-balls")["balls"][0]["position"][0], 2.04456966905459);
}

#[test]
fn a_large_world_is_summarized() {
    let scene = "box = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }
        fill = [{ count = 100, radius = 0.1, mass = 2, speed = 3, distribution = 'equal' }]";
    let report = Folder::new().with("s.toml", scene).ok("run s.toml --until 0");
    let expected = "
balls     100, with 200 kg in all; --json lists each
          they cover 3.14% of the box
speed     3 m/s on average, and at most 3 m/s
";
    assert!(report.contains(expected) && report.contains("\nmomentum  (0, 0) kg m/s\n"), "{report}");
    assert!(report.lines().count() < 15, "{report}");
}

#[test]
fn many_forces_and_tensions_take_one_line_each() {
    let mut scene = "gravity = [0, -10]\nbox.floor = 0\n".to_owned();
    for x in 0..21 {
        let mass = x + 1;
        scene += &format!("[[ball]]\nposition = [{x}, 0.25]\nradius = 0.25\nmass = {mass}\n");
        scene += &format!("[[ball]]\nposition = [{x}, 2]\nradius = 0.25\n");
        scene += &format!("[[rod]]\nball = {}\nto = [{x}, 3]\n", 2 * x + 1);
    }
    let report = Folder::new().with("s.toml", scene).ok("run s.toml");
    assert_eq!(
        [lines_starting_with(&report, "force"), lines_starting_with(&report, "tension")],
        [
            ["forces    in 21 contacts: 110 N on average, from 10 to 210 N"],
            ["tensions  in 21 joints: 10 N on average, from 10 to 10 N"]
        ]
    );
}

#[test]
fn the_numerical_error_shows_even_where_nothing_dissipates() {
    let report = Folder::new().ok("run pendulum");
    assert!(report.contains("numerical error: 1.2e-6 J\n") && !report.contains("dissipated"), "{report}");
}
