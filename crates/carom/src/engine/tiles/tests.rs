//! Runs windows that the planner would never choose, and compares the results with the same world on one thread.

use super::pacing::{Pacing, Survey, diameter_if_splittable};
use super::plan::{Verdict, Window};
use super::tile::BAND;
use super::tiling::Tiling;
use super::window;
use crate::engine::Engine;
use crate::engine::goal::Goal;
use crate::engine::tests::engine;
use crate::geometry::time::Time;
use crate::model::random::Random;
use crate::snapshot;
use crate::threads::Threads;

const WALLS: &str = "[box]\nleft = -3\nright = 5\nfloor = 0\nceiling = 7\n";
const GAS: &str = "[[fill]]\ncount = 2000\nradius = 0.05\nspeed = 1\nseed = 4\n";

fn text(engine: &Engine) -> String {
    serde_json::to_string(&snapshot::save(engine)).unwrap()
}

/// Runs windows of random tiles and lengths, with halos from far too narrow to ample. Returns their verdicts.
fn assert_windows_change_no_bit(scene: &str, longest: f64) -> Vec<Verdict> {
    let (mut whole, mut random, mut verdicts) = (engine(scene), Random::new(9), Vec::new());
    let (mut split, one, many) = (whole.clone(), Threads::new(1), Threads::new(5));
    for _ in 0..40 {
        let end = whole.state.now.seconds() + longest * random.between(0.05, 1.0);
        whole.advance(Goal::time(end), &one, &mut || true).unwrap();
        if let Some((survey, diameter)) = Survey::of(&split.state).zip(diameter_if_splittable(&split.state)) {
            let counts = [0, 1].map(|_| random.between(1.0, 5.0) as usize);
            let halo = BAND * diameter + random.between(0.0, 0.9);
            let tiling = Tiling::new(split.state.rules.space, &survey.coordinates, counts, halo);
            if tiling.has_room(2.0 * BAND * diameter) {
                let window = Window {
                    tiling,
                    end: Time::from_seconds(end),
                    last_halo: random.between(BAND * diameter, halo),
                    diameter,
                    hits: 1.0,
                    events: 1 << 30,
                };
                verdicts.push(window::run(
                    &mut split.state,
                    &window,
                    false,
                    many.pool().unwrap(),
                    &mut || true,
                ));
            }
        }
        if split.state.now.seconds() < end {
            split.advance(Goal::time(end), &one, &mut || true).unwrap();
        }
        assert!(text(&split) == text(&whole), "at {end} s after {:?} in\n{scene}", verdicts.last());
    }
    verdicts
}

fn assert_some_are_taken_and_some_redone(scene: &str) {
    let verdicts = assert_windows_change_no_bit(scene, 0.1);
    let taken = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Taken { .. })).count();
    assert!(taken >= 5 && verdicts.contains(&Verdict::SeamsDiffer), "{verdicts:?} in\n{scene}");
}

#[test]
fn between_walls_and_in_the_open() {
    assert_some_are_taken_and_some_redone(&format!("{WALLS}{GAS}"));
    assert_some_are_taken_and_some_redone(&format!("{GAS}region = [[0, 0], [7, 7]]"));
}

#[test]
fn in_a_periodic_box_and_a_channel() {
    assert_some_are_taken_and_some_redone(&format!("{WALLS}periodic = true\n{GAS}"));
    assert_some_are_taken_and_some_redone(&format!("{WALLS}periodic_x = true\n{GAS}"));
}

#[test]
fn under_gravity_with_mixed_sizes() {
    let fill = GAS.replace("radius = 0.05", "radius = [0.02, 0.06]\narrangement = 'random'");
    assert_some_are_taken_and_some_redone(&format!("gravity = [0.3, -1]\n{WALLS}{fill}"));
}

#[test]
fn with_thermal_sides_and_a_belt() {
    let sides = "[side.floor]\ntemperature = 3\n[side.left]\ntemperature = 0.5\n[side.ceiling]\nslide = 2\n";
    assert_some_are_taken_and_some_redone(&format!("friction = 0.05\n{WALLS}{sides}{GAS}"));
}

#[test]
fn with_rough_inelastic_balls_among_obstacles() {
    let obstacles =
        "[[peg]]\nposition = [1, 3.5]\nradius = 0.4\n[[rail]]\npoints = [[-2.9, 1], [0, 2], [4.9, 1.5]]\n";
    for sides in ["", "periodic = true\n"] {
        assert_some_are_taken_and_some_redone(&format!(
            "restitution = 0.97\nfriction = 0.02\n{WALLS}{sides}{obstacles}{GAS}"
        ));
    }
}

#[test]
fn on_round_numbers_where_impacts_coincide_and_lie_on_the_seams() {
    let ball = |site: i32| {
        let ([x, y], sign) = ([site % 32, site / 32].map(|step| f64::from(step) / 4.0), 1 - site % 2 * 2);
        format!(
            "[[ball]]\nposition = [{x}, {y}]\nradius = 0.0625\nvelocity = [{sign}, {}]\n",
            site / 32 % 3 - 1
        )
    };
    let balls: String = (0..1024).map(ball).collect();
    let scene = format!("[box]\nleft = 0\nright = 8\nfloor = 0\nceiling = 8\nperiodic = true\n{balls}");
    assert!(
        assert_windows_change_no_bit(&scene, 0.1)
            .iter()
            .any(|verdict| matches!(verdict, Verdict::Taken { .. }))
    );
}

#[test]
fn a_ball_that_outruns_every_halo_is_noticed() {
    let thin = GAS.replace("0.05", "0.005");
    let bullet = "[[ball]]\nposition = [0, 3.01]\nradius = 0.005\nmass = 1000\nvelocity = [150, 37]\n";
    let verdicts = assert_windows_change_no_bit(&format!("{WALLS}periodic = true\n{bullet}{thin}"), 0.1);
    assert!(verdicts.contains(&Verdict::TooLong) && verdicts.contains(&Verdict::SeamsDiffer), "{verdicts:?}");
}

#[test]
fn a_window_in_which_balls_come_to_lie_is_given_up() {
    let fill = GAS.replace("2000", "600");
    let verdicts =
        assert_windows_change_no_bit(&format!("gravity = [0, -9.81]\nrestitution = 0\n{WALLS}{fill}"), 0.02);
    assert!(verdicts.contains(&Verdict::NotLocal), "{verdicts:?}");
}

#[test]
fn a_window_is_planned_only_where_it_can_pay() {
    let gas = "[box]\nleft = 0\nright = 25\nfloor = 0\nceiling = 20\n\
               [[fill]]\ncount = 21000\nradius = 0.05\nspeed = 1\n";
    let threads = Threads::new(2);
    let mut plain = engine(gas);
    let window = Pacing::default().plan(&plain.state, Goal::time(0.2), &threads).unwrap();
    let verdict = window::run(&mut plain.state, &window, false, threads.pool().unwrap(), &mut || true);
    assert!(matches!(verdict, Verdict::Taken { .. }), "{verdict:?}");
    assert!(Pacing::default().plan(&plain.state, Goal::time(0.21), &threads).is_none());
    for scene in [format!("table_resistance = 0.01\n{gas}"), format!("{gas}[side.right]\nmass = 100")] {
        assert!(Pacing::default().plan(&engine(&scene).state, Goal::time(0.2), &threads).is_none());
    }
}
