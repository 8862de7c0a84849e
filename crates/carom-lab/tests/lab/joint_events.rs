//! Measuring and predicting welds, jerks and bursts.

use carom_lab::{Chart, Record, english};
use glam::DVec2;

use crate::predicting::at_first_impact;
use crate::{PAIR, Run, assert_near, gallery_scene};

/// They meet at t = 0.5 s, along (0.8, −0.6).
const GLANCING: &str = "sticky = true
ball = [{name = 'A', position = [-1.8, 0.6], velocity = [2, 0], radius = 0.5}, {name = 'B', position = [0, 0], radius = 0.5}]";
/// It comes taut at (0.8, 0.6), at t = 0.8 s.
const JERK: &str = "ball = [{name = 'A', position = [0, 0.6], velocity = [1, 0], radius = 0.1}]
string = [{ball = 'A', to = [0, 0], length = 1}]";
/// Each gets a momentum of 3 kg m/s.
const RECOIL: &str = "burst = [{time = 1, balls = ['A', 'B'], energy = 6}]
ball = [{name = 'A', position = [-0.5, 0], radius = 0.5}, {name = 'B', position = [0.5, 0], radius = 0.5, mass = 3}]";

const SIZE: DVec2 = DVec2::new(400.0, 300.0);

#[test]
fn angular_momentum_is_kept_through_a_weld_that_turns_some_of_it_into_spin() {
    let samples = Run::to(GLANCING, 1.0).samples("angular_momentum");
    for sample in &samples {
        assert!((sample[1] + 1.2).abs() < 1e-6 && (sample[2] + 0.6).abs() < 1e-6, "{sample:?}");
    }
    // The body's moment of inertia is 0.7 kg m², of which the two balls' own are 0.2.
    let at_weld = samples.iter().filter(|sample| (sample[0] - 0.5).abs() < 1e-9).map(|sample| sample[3]);
    let spins: Vec<f64> = at_weld.collect();
    assert_near(&[spins[0], spins[spins.len() - 1]], &[0.0, -0.6 * 0.2 / 0.7]);
}

#[test]
fn a_pendulums_tension_is_that_of_the_textbook_from_the_first_sample() {
    let run = Run::to(gallery_scene("pendulum").text(), 1.2);
    for (tension, height) in run.samples("tension").iter().zip(run.samples("y")) {
        let expected = 9.81 * (3.0 * -height[1] - 2.0 * 0.5);
        assert!((tension[1] - expected).abs() < 0.02, "{tension:?} is not {expected}");
    }
}

#[test]
fn a_string_has_no_tension_until_its_jerk_and_then_holds_the_ball_on_its_circle() {
    for sample in Run::to(JERK, 1.5).samples("tension").iter().filter(|sample| (sample[0] - 0.8).abs() > 1e-9)
    {
        assert!((sample[1] - if sample[0] < 0.8 { 0.0 } else { 0.36 }).abs() < 1e-3, "{sample:?}");
    }
    let mut run = Run::to(JERK, 0.0);
    run.playback.next_impact();
    run.finish();
    let on_jerk = run.samples("tension").pop().unwrap();
    assert!((on_jerk[1] - 0.36).abs() < 1e-3, "{on_jerk:?}");
}

#[test]
fn the_graph_of_tension_follows_the_chosen_balls_joints_or_says_that_there_are_none() {
    let cradle = gallery_scene("hanging-cradle");
    let csv = Record::of_ball(cradle.world(), "C").unwrap().csv("tension", cradle.world(), &english());
    assert!(csv.starts_with("\u{feff}Time (s),Tension (N): String 2\n"), "{csv}");
    let run = Run::to(PAIR, 1.0);
    let chart = run.record.chart("tension".into(), &run.playback, SIZE, &english());
    assert!(chart.description.contains("no string, rod or spring"));
}

#[test]
fn the_table_says_what_happened_where_balls_can_do_more_than_bounce() {
    let check = |text: &str, expected: &[&str]| {
        let csv = Run::to(text, 1.5).table();
        let rounded = |cell: &str| {
            cell.parse().map_or(cell.to_owned(), |x: f64| ((x * 1e6).round() / 1e6 + 0.0).to_string())
        };
        let rows = csv.lines().skip(1).map(|line| line.split(',').map(rounded).collect::<Vec<_>>().join(","));
        assert_eq!(rows.collect::<Vec<_>>(), expected);
        assert!(csv.lines().next().unwrap().ends_with(",Event"));
    };
    check(&format!("sticky = true\n{PAIR}"), &["1,A,B,0.5,2,0,2,3,0,2,0,1,0,0,2,0,Stuck"]);
    check(JERK, &["1,A,string 0,0.8,-0.8,0,1,1,0,0.36,-0.48,0,0,0,0,0,String 0"]);
    check(
        RECOIL,
        &["1,A,burst 0,1,3,,1,0,0,-3,0,0,0,0,0,0,Burst", "1,B,burst 0,1,3,,3,0,0,1,0,0,0,0,0,0,Burst"],
    );
}

#[test]
fn a_burst_is_in_the_record_once_and_its_row_leads_to_it() {
    let mut run = Run::to(RECOIL, 2.0);
    [0.5, 2.0].into_iter().for_each(|time| run.seek(time));
    assert_eq!(run.table().lines().count(), 3);
    let at_burst: Vec<f64> =
        run.samples("energy").iter().filter(|row| row[0] == 1.0).map(|row| row[1]).collect();
    assert_near(&at_burst, &[0.0, 6.0]);
    let (hits, time) = run.record.table().find(1).unwrap();
    run.playback.seek_impact(hits, time);
    assert_eq!((run.finish(), run.playback.world().time()), (carom_draw::Progress::AtImpact, 1.0));
}

#[test]
fn welded_balls_share_one_arrow_of_momentum() {
    let described =
        |time| Chart::momenta(Run::to(GLANCING, time).playback.world(), SIZE, &english()).description;
    assert_eq!(described(0.2), "Momentum (kg m/s). A: (2, 0); B: (0, 0); Total: (2, 0)");
    assert!(described(1.0).contains("A + B: (2, "), "{}", described(1.0));
}

#[test]
fn a_question_on_a_weld_a_jerk_or_a_burst_gives_all_that_the_answer_needs() {
    let question = |text: &str| {
        let (run, prediction) = at_first_impact(text);
        let world = run.playback.world();
        [prediction.conditions(world, &english()), prediction.guesses(world, &english())[0].given.clone()]
    };
    assert_eq!(
        question(GLANCING),
        [
            "Here A and B stick together.",
            "1 kg, arrives with (2, 0) m/s. Its centre is at (−0.8, 0.6) m. Its moment of inertia is 0.1 kg m², and its spin 0 rad/s."
        ]
    );
    assert_eq!(
        question(JERK),
        [
            "A string comes taut. It runs from A to a fixed point, along (−0.8, −0.6). The restitution is e = 0.",
            "1 kg, arrives with (1, 0) m/s"
        ]
    );
    let [conditions, given] = question(RECOIL);
    assert!(
        conditions.starts_with("A burst adds 6 J of kinetic energy to A, B.")
            && !conditions.contains("restitution")
    );
    assert_eq!(given, "1 kg, moves with (0, 0) m/s. Its centre is at (−0.5, 0) m.");
}

#[test]
fn a_guess_that_the_block_stays_still_is_not_right_however_fast_the_bullet() {
    let verdict = |guess: &str| {
        let ((run, mut prediction), words) =
            (at_first_impact(gallery_scene("ballistic-pendulum").text()), english());
        prediction.set(1, 0, guess, &words).unwrap();
        prediction.reveal();
        prediction.guesses(run.playback.world(), &words)[1].verdict.clone().unwrap()
    };
    // 4 kg m/s, shared by 2 kg.
    assert!(verdict("2").starts_with("Right") && verdict("0").starts_with("It leaves"));
}
