//! Strings, rods, welds and bursts in pictures, animations and playback.

use carom::{Goal, Stop};
use carom_draw::{Animation, Form, Ink, Picture, Playback, Progress, Stage, Theme, Words};
use glam::DVec2;

use crate::layout::{assert_legible, assert_series_is_legible, groups, picture_at};
use crate::{explained, random_joined_world, world};

/// At 640 pixels, a metre is 100 pixels long, and the origin lies at (44, 314).
pub const VIEW: &str = "view = [[0, 0], [5.78, 3]]\n";

fn strings(picture: &Picture) -> Vec<[DVec2; 2]> {
    let pieces = groups::<4>(picture, |shape| shape.pen.ink == Ink::Wall && shape.pen.width == 1.5);
    pieces.into_iter().map(|[x, y, to_x, to_y]| [DVec2::new(x, y), DVec2::new(to_x, to_y)]).collect()
}

fn tied(length: f64, more: &str) -> String {
    format!(
        "{VIEW}{more}\nball = [{{ name = 'A', position = [3, 2], radius = 0.1 }}]\n\
        string = [{{ ball = 'A', to = [1, 2], length = {length} }}]"
    )
}

pub fn says(picture: &Picture, text: &str) -> bool {
    picture.labels.iter().any(|label| label.text == text)
}

#[test]
fn taut_string_is_straight_and_a_slack_one_sags_at_about_its_length() {
    let taut = strings(&picture_at(&tied(2.0, ""), 0.0, ""));
    assert_eq!(taut, [[DVec2::new(344.0, 114.0), DVec2::new(144.0, 114.0)]]);
    for (length, gravity) in [(2.05, "gravity = [0, -10]"), (3.0, "gravity = [0, -10]"), (3.0, "")] {
        let slack = strings(&picture_at(&tied(length, gravity), 0.0, ""));
        let drawn: f64 = slack.iter().map(|[from, to]| from.distance(*to)).sum();
        assert!(drawn > 202.0 && (drawn / (100.0 * length) - 1.0).abs() < 0.07, "{drawn}");
        assert!(gravity.is_empty() || slack.iter().all(|[from, _]| from.y >= 114.0));
    }
}

#[test]
fn slack_string_does_not_sag_through_the_floor() {
    let slack = strings(&picture_at(&tied(5.0, "gravity = [0, -10]\nbox.floor = 1.5"), 0.0, ""));
    assert!(slack.len() > 1 && slack.iter().flatten().all(|point| point.y <= 164.0));
}

#[test]
fn string_across_a_periodic_side_leaves_by_one_and_comes_in_by_the_other() {
    let scene = format!(
        "{VIEW}box = {{ left = 0, right = 5, floor = 0, ceiling = 4, periodic = true }}\n\
        ball = [{{ name = 'A', position = [4.5, 2], radius = 0.1 }}, {{ name = 'B', position = [1, 2], radius = 0.1 }}]\n\
        string = [{{ ball = 'A', to = 'B' }}]"
    );
    let pieces = strings(&picture_at(&scene, 0.0, ""));
    assert_eq!(
        pieces.iter().map(|piece| piece.map(|end| end.x)).collect::<Vec<_>>(),
        [[494.0, 544.0], [44.0, 144.0]]
    );
}

#[test]
fn forces_layer_tells_a_tension_from_a_compression() {
    let hung = |joint: &str, y: f64| {
        let scene = format!(
            "{VIEW}gravity = [0, -10]\nball = [{{ name = 'A', position = [3, 1.5], radius = 0.1, \
            mass = 2 }}]\n{joint} = [{{ ball = 'A', to = [3, {y}] }}]"
        );
        picture_at(&scene, 0.1, "forces")
    };
    assert!(says(&hung("string", 2.5), "tension 20 N") && says(&hung("rod", 0.5), "compression 20 N"));
}

#[test]
fn weld_appears_where_the_balls_touch() {
    let scene = format!(
        "{VIEW}sticky = true\nball = [{{ position = [1, 1], velocity = [1, 0], radius = 0.2 }}, \
        {{ position = [2.5, 1], radius = 0.3 }}]"
    );
    let welds = |time| {
        groups::<4>(&picture_at(&scene, time, ""), |shape| {
            shape.pen.ink == Ink::Weld && shape.form == Form::Segments
        })
    };
    assert!(welds(0.9).is_empty());
    let [[x, y, to_x, _]] = welds(2.0)[..] else { panic!() };
    assert!(((x + to_x) / 2.0 - 314.0).abs() < 1e-3 && y == 214.0);
}

#[test]
fn thousands_of_welds_are_a_few_shapes() {
    let scene = "sticky = true\nbox = { left = 0, right = 20, floor = 0, ceiling = 20, periodic = true }\n\
        fill = [{ count = 2000, radius = 0.1, arrangement = 'random', speed = 1 }]";
    let picture = picture_at(scene, 0.15, "");
    assert!(
        groups::<3>(&picture, |shape| shape.pen.ink == Ink::Weld).len() > 100 && picture.shapes.len() < 12
    );
}

fn finish(playback: &mut Playback) -> Progress {
    std::iter::repeat_with(|| playback.step().unwrap())
        .find(|&progress| progress != Progress::Working)
        .unwrap()
}

#[test]
fn bursts_are_stopped_at_both_ways_and_shown_until_they_go_off() {
    let scene = format!(
        "{VIEW}ball = [{{ name = 'A', position = [2, 1], radius = 0.2 }}, \
        {{ name = 'B', position = [3, 1], radius = 0.2 }}]\nburst = [{{ time = 1, balls = ['A', 'B'], energy = 1 }}, \
        {{ time = 1, balls = ['A', 'B'], energy = 3 }}]"
    );
    let mut playback = Playback::new(world(&scene));
    let stage = Stage::new(playback.world(), 640.0);
    let mut check = |aim: fn(&mut Playback), progress, energy: f64, shown: [bool; 2]| {
        aim(&mut playback);
        assert_eq!(finish(&mut playback), progress);
        assert!((playback.world().energy() - energy).abs() < 1e-12);
        let picture = stage.picture(&playback, Default::default(), &Words::english());
        assert_eq!(["1 J at t = 1 s", "3 J at t = 1 s"].map(|text| says(&picture, text)), shown);
    };
    check(|playback| playback.seek(0.5), Progress::Arrived, 0.0, [true, true]);
    check(Playback::next_impact, Progress::AtImpact, 1.0, [false, true]);
    check(Playback::next_impact, Progress::AtImpact, 4.0, [false, false]);
    check(|playback| playback.seek(1.2), Progress::Arrived, 4.0, [false, false]);
    check(Playback::previous_impact, Progress::AtImpact, 4.0, [false, false]);
    check(Playback::previous_impact, Progress::AtImpact, 1.0, [false, true]);
    check(Playback::previous_impact, Progress::NoImpact, 1.0, [false, true]);
    check(|playback| playback.seek(0.2), Progress::Arrived, 0.0, [true, true]);
}

#[test]
fn dragged_pendulum_and_chain_replay_to_the_same_bits() {
    for scene in ["pendulum", "double-pendulum", "hanging-cradle", "shell"] {
        let mut playback = Playback::new(world(scene));
        let ball = playback.world().ball_count() - 1;
        let start = DVec2::from(playback.world().balls()[ball].position);
        let mut direct = playback.world().clone();
        playback.grab(ball).unwrap();
        direct.grab(ball).unwrap();
        for step in 1..=10 {
            let to = (start + DVec2::new(0.05, 0.02) * f64::from(step)).into();
            playback.drag_held(ball, to).unwrap();
            direct.drag_held(ball, to).unwrap();
        }
        assert_eq!(playback.held_ball(), Some(ball));
        let places = |world: &carom::World| world.iter_balls().map(|ball| ball.position).collect::<Vec<_>>();
        assert_eq!(places(playback.world()), places(&direct), "{scene}");
        playback.release().unwrap();
        playback.seek(1.5);
        finish(&mut playback);
        let played = playback.world().balls();
        playback.rewind();
        playback.seek(1.5);
        finish(&mut playback);
        assert_eq!(playback.world().balls(), played, "{scene}");
    }
}

pub fn attribute<'a>(markup: &'a str, name: &str) -> &'a str {
    markup.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn animation(scene: &str, end: f64) -> String {
    let mut world = world(scene);
    let mut animation = Animation::new(Stage::new(&world, 640.0), &world, end);
    while world.advance(Goal::time(end).or_events(1)).unwrap() != Stop::Time {
        animation.observe(&world);
    }
    animation.observe(&world);
    animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english())
}

#[test]
fn animated_string_follows_a_ball_that_goes_round() {
    let scene = format!(
        "{VIEW}ball = [{{ name = 'A', position = [3, 1.5], velocity = [0, 2], radius = 0.1 }}]\n\
        string = [{{ ball = 'A', to = [2, 1.5] }}]"
    );
    let svg = animation(&scene, 2.0);
    let moves = svg.split("<animate attributeName=\"d\"").nth(1).unwrap();
    let keys: Vec<(f64, DVec2)> =
        (attribute(moves, "keyTimes").split(';').zip(attribute(moves, "values").split(';')))
            .map(|(time, path)| {
                let numbers: Vec<f64> =
                    path.split(['M', 'C', ' ']).filter_map(|number| number.parse().ok()).collect();
                (2.0 * time.parse::<f64>().unwrap(), DVec2::from_slice(&numbers))
            })
            .collect();
    assert!(keys.len() < 200 && keys[0].0 == 0.0 && keys[keys.len() - 1].0 == 2.0);
    for pair in keys.windows(2) {
        let (sine, cosine) = libm::sincos(pair[0].0 + pair[1].0);
        assert!(
            pair[0].1.midpoint(pair[1].1).distance(DVec2::new(244.0 + 100.0 * cosine, 164.0 - 100.0 * sine))
                < 0.5
        );
    }
}

#[test]
fn animated_weld_and_star_go_at_the_burst() {
    let svg = animation("shell", 2.0);
    let changes: Vec<_> = svg.split("attributeName=\"visibility\"").skip(1).collect();
    assert_eq!(changes.len(), 2);
    for change in changes {
        assert_eq!([attribute(change, "values"), attribute(change, "keyTimes")], ["visible;hidden", "0;0.5"]);
    }
}

#[test]
fn no_label_of_a_series_on_joints_is_clipped_covered_or_dropped() {
    for scene in
        ["coupling", "crossroads", "recoil", "shell", "ballistic-pendulum", "hanging-cradle", "clumping"]
    {
        explained(world(scene)).take(1).for_each(|(.., explanation)| assert_series_is_legible(&explanation));
        assert_legible(&picture_at(scene, 0.5, "velocities forces centre impacts"));
    }
    let impacts = (0..24).flat_map(|seed| explained(random_joined_world(seed)).take(4));
    impacts.for_each(|(.., explanation)| assert_series_is_legible(&explanation));
}
