//! The ghosts that a slider leaves of earlier runs.

use carom_draw::kit::{Playable, Player};
use carom_draw::{Form, Ink, Picture, Progress, Words};

use crate::layout::groups;
use crate::world;

/// At 640 pixels a metre is 10 pixels long, and the ball starts at (54, 304). It flies at 20 m/s, at 30°.
const THROW: &str = "gravity = [0, -10]\nview = [[-1, -1], [56.8, 29]]\n\
    ball = [{ name = 'A', position = [0, 0], velocity = [17.320508075688775, 10], radius = 0.2 }]\n\
    slider = [{ key = 'A.angle', range = [10, 80] }, { key = 'A.speed', range = [5, 20] }]";

fn player() -> Player {
    let mut player = Player::new(world(THROW), Words::english());
    player.layers = "ghosts".parse().unwrap();
    player.resize([640.0, f64::INFINITY]);
    player
}

fn go(player: &mut Player, time: f64) {
    player.playback.seek(time);
    while player.step().unwrap() == Progress::Working {}
}

fn labels(player: &mut Player) -> Vec<String> {
    let all = player.picture(None).labels.into_iter().map(|label| label.text);
    all.filter(|text| text.contains('°')).collect()
}

/// The greatest height of any curve in this `ink`, in metres.
fn height(picture: &Picture, ink: Ink) -> f64 {
    let points = groups::<2>(picture, |shape| shape.form == Form::Curve && shape.pen.ink == ink);
    points.iter().map(|[_, y]| (304.0 - y) / 10.0).fold(0.0, f64::max)
}

#[test]
fn a_slider_leaves_the_whole_path_with_its_value() {
    let mut player = player();
    // The top of the flight, at 1 s, is long before the last seconds that a trail keeps. A reset does not lose it.
    go(&mut player, 6.0);
    player.reset();
    assert!(labels(&mut player).is_empty());
    player.slide(0, 45.0).unwrap();
    go(&mut player, 2.0);
    assert_eq!(labels(&mut player), ["30°"]);
    // The heights are (v sin θ)² / 2g.
    let picture = player.picture(None);
    assert!(
        (height(&picture, Ink::Muted) - 5.0).abs() < 0.01
            && (height(&picture, Ink::Ball) - 10.0).abs() < 0.01
    );
    player.slide(1, 10.0).unwrap();
    assert_eq!(labels(&mut player), ["45° · 20 m/s", "30° · 20 m/s"]);
}

#[test]
fn only_the_last_few_runs_that_were_played_are_kept() {
    let mut player = player();
    for angle in [35.0, 40.0, 45.0, 50.0, 55.0] {
        go(&mut player, 1.0);
        player.slide(0, angle - 1.0).unwrap();
        go(&mut player, 0.05);
        player.slide(0, angle).unwrap();
    }
    assert_eq!(labels(&mut player), ["50°", "45°", "40°", "35°"]);
    player.load(world(THROW));
    assert!(labels(&mut player).is_empty());
}

#[test]
fn a_run_that_the_hand_has_changed_leaves_no_ghost() {
    let mut player = player();
    go(&mut player, 1.0);
    player.playback.grab(0).unwrap();
    player.playback.release().unwrap();
    go(&mut player, 2.0);
    player.slide(0, 45.0).unwrap();
    assert!(labels(&mut player).is_empty());
}
