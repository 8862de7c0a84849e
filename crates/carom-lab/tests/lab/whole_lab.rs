//! A lab as the page drives it: its parts stay in step with the scene and with the hand.

use carom_draw::Progress;
use carom_draw::kit::Playable;
use carom_lab::{Draft, Lab, english, link, transfer};
use serde_json::json;

/// A reaches B at t = 2 s.
const PAIR: &str = "ball = [{ name = 'A', position = [0, 0], velocity = [1, 0], radius = 0.5 },
    { name = 'B', position = [3, 0], radius = 0.5 }]";

fn lab(scene: &str) -> Lab {
    Lab::new(Draft::open(scene).unwrap(), english())
}

fn arrive(lab: &mut Lab) {
    while lab.step().unwrap() == Progress::Working {}
}

#[test]
fn undo_takes_back_what_the_hand_did() {
    let mut lab = lab(PAIR);
    lab.act(&|player| player.playback.grab(0)).unwrap();
    assert!(lab.player.playback.replay().has_hand_moves());
    lab.bench.editor.undo().unwrap();
    assert!(lab.sync());
    assert!(!lab.player.playback.replay().has_hand_moves());
}

#[test]
fn a_link_opens_at_the_same_time_and_follows_the_same_ball() {
    let (mut sender, mut reader) = (lab(PAIR), lab("format = 1"));
    sender.recorder.follow("B", &mut sender.player.playback).unwrap();
    sender.player.playback.seek(3.0);
    arrive(&mut sender);
    let address = link::encode_with(PAIR, &transfer::link_setting(&sender, json!({}))).unwrap();

    let (text, setting) = link::decode_with(&address).unwrap();
    transfer::open(&mut reader, &text, setting, false).unwrap();
    assert!(reader.sync());
    arrive(&mut reader);
    // Equal masses exchange their velocities, so B has gone 1 m.
    assert!((reader.player.playback.world().balls()[1].position[0] - 4.0).abs() < 1e-9);
    assert_eq!(reader.recorder.followed_ball, "B");
}

#[test]
fn a_question_waits_while_the_reader_looks_back_and_ends_once_its_outcome_was_seen() {
    let mut lab = lab(PAIR);
    lab.player.playback.next_impact();
    arrive(&mut lab);
    lab.predictor.ask(&mut lab.bench.mode, &lab.player.playback);
    for (time, is_asking) in [(1.0, true), (2.5, false)] {
        lab.player.playback.seek(time);
        arrive(&mut lab);
        lab.predictor.set_mode(&mut lab.bench.mode, &lab.player.playback, false, false);
        assert_eq!(lab.predictor.is_asking(&lab.bench.mode), is_asking);
    }
}
