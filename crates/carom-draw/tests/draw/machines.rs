//! Moving obstacles, sources, sinks, gates, shear and growth: in pictures, animations, controls and explanations.

use carom::World;
use carom_draw::kit::Controls;
use carom_draw::{
    Animation, Form, Ink, Layers, Picture, Playback, Progress, Stage, Theme, Words, readout, remarks,
};
use glam::DVec2;

use crate::driven_explanations::assert_says;
use crate::{explained, first_explanation, world};

/// A goes into the sink at 1 s, and B through the gate at 1.5 s. The source gives a ball at 2 s.
const FLOW: &str = "view = [[-1, -3], [5, 3]]
ball = [
  { name = 'A', position = [0, 2], velocity = [1, 0], radius = 0.25 },
  { name = 'B', position = [0, 0], velocity = [1, 0], radius = 0.25, color = 'red' },
]
source = [{ position = [0, -2], velocity = [1, 0], radius = 0.25, rate = 1, start = 2, count = 1 }]
sink = [{ region = [[1, 1], [2, 3]] }]
gate = [{ points = [[1.5, -1], [1.5, 1]] }]";
const PERIODIC: &str = "box = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }";

fn played(scene: &str, time: f64) -> Playback {
    let mut playback = Playback::new(world(scene));
    seek(&mut playback, time);
    playback
}

fn seek(playback: &mut Playback, time: f64) {
    playback.seek(time);
    while playback.step().unwrap() == Progress::Working {}
}

fn picture(playback: &Playback, layers: &str) -> (Stage, Picture) {
    let stage = Stage::new(playback.start(), 600.0);
    let picture = stage.picture(playback, layers.parse::<Layers>().unwrap(), &Words::english());
    (stage, picture)
}

/// The points of all lines of this form and ink, in metres.
fn points((stage, picture): &(Stage, Picture), form: Form, ink: Ink) -> Vec<DVec2> {
    let shapes = picture.shapes.iter().filter(|shape| shape.form == form && shape.pen.ink == ink);
    let pixels = shapes.flat_map(|shape| shape.numbers.chunks(2));
    pixels.map(|pixel| stage.point([pixel[0].into(), pixel[1].into()]).into()).collect()
}

fn animated(mut world: World, end: f64) -> String {
    let mut animation = Animation::new(Stage::new(&world, 600.0), &world, end);
    while animation.advance(&mut world).unwrap() {}
    animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english())
}

#[test]
fn a_rail_is_drawn_where_it_has_gone_and_turned() {
    let scene = "view = [[-3, -3], [3, 3]]\nrail = [{ points = [[0, 0], [1, 0]], velocity = [1, 0], spin = 1.5707963 }]";
    let ends = points(&picture(&played(scene, 1.0), ""), Form::Segments, Ink::Wall);
    assert!(ends[0].distance(DVec2::X) < 1e-4 && ends[1].distance(DVec2::ONE) < 1e-4, "{ends:?}");
}

#[test]
fn a_trail_stays_with_its_ball_and_the_counts_are_shown() {
    let playback = played(FLOW, 2.5);
    let shown = picture(&playback, "trails");
    let trail = points(&shown, Form::Curve, Ink::Own([255, 0, 0, 255]));
    assert!(trail.len() > 10 && trail.iter().all(|point| point.y.abs() < 1e-4));
    assert!(points(&shown, Form::Curve, Ink::Ball).iter().all(|point| (point.y + 2.0).abs() < 1e-4));
    for text in ["1", "1 forward, 0 back"] {
        assert!(shown.1.labels.iter().any(|label| label.text == text), "{text}");
    }
    let row = ["Balls: 2", "1 from sources, 1 into sinks"].map(String::from);
    assert!(readout(&playback, &Words::english()).contains(&row));
}

#[test]
fn the_hand_keeps_its_ball_when_an_earlier_one_goes() {
    let mut playback = played(FLOW, 0.5);
    playback.grab(1).unwrap();
    seek(&mut playback, 1.5);
    assert_eq!((playback.held_ball(), playback.drag_held(1, [0.5, 0.5]).unwrap()), (Some(1), [0.5, 0.5]));
    playback.grab(0).unwrap();
    seek(&mut playback, 0.2);
    seek(&mut playback, 1.8);
    assert_eq!(playback.world().balls()[0].position, [0.5, 0.5]);
}

#[test]
fn an_animation_shows_each_ball_for_as_long_as_it_lives() {
    let svg = animated(world(FLOW), 4.0);
    for life in ["values=\"inline;none\" keyTimes=\"0;0.25\"", "values=\"none;inline\" keyTimes=\"0;0.5\""] {
        assert!(svg.contains(life), "{life} is not in {svg}");
    }
    assert!(
        svg.split("keyTimes=\"").skip(1).all(|times| times.starts_with("0;") || times.starts_with("0\""))
    );
}

#[test]
fn an_animation_turns_a_drum_and_grows_a_ball() {
    // In 2 s the ring turns by 1 rad anticlockwise, and the radius doubles.
    let scene = "growth = 0.5\nring = [{ position = [0, 0], radius = 2, spin = 0.5 }]\nball = [{ position = [0, 0], radius = 0.5 }]";
    let svg = animated(world(scene), 2.0);
    assert!(svg.contains(";-57.3 ") && svg.contains("values=\"1;2\""), "{svg}");
}

#[test]
fn a_live_control_turns_a_drum_round() {
    let (mut playback, words) =
        (played("ring = [{ position = [0, 0], radius = 2, spin = 1 }]", 1.0), Words::english());
    let controls = Controls::new(playback.start(), None).unwrap();
    assert_eq!(controls.list(playback.world(), &words)[0].range.unwrap()[..2], [-2.0, 2.0]);
    controls.turn(&mut playback, 0, -2.0).unwrap();
    seek(&mut playback, 2.0);
    assert!((playback.world().obstacles()[0].angle + 1.0).abs() < 1e-12);
}

#[test]
fn a_remark_says_that_a_mover_has_stopped() {
    let scene = "restitution = 0\nbox.right = 3\nball = [{ position = [2, 0], radius = 0.5 }]
        peg = [{ position = [0, 0], radius = 0.5, velocity = [1, 0] }]";
    let said = remarks(&played(scene, 3.0), &Words::english());
    assert!(said.iter().any(|remark| remark.starts_with("Peg 0: it has stopped")), "{said:?}");
}

#[test]
fn a_paddle_is_a_fixed_wall_in_the_frame_of_the_point_touched() {
    // The point 0.5 m from the pivot moves at 1 m/s, so the ball leaves at (1 + 0.8) m/s.
    let wanted = [
        "A: v − w = (0, 0) − (0, 1) = (0, −1) m/s",
        "A: v = (0, 0.8) + (0, 1) = (0, 1.8) m/s",
        "W = J · w = (0, 1.8) · (0, 1) = 1.8 J",
        "Lost: 0 + 1.8 − 1.62 = 0.18 J",
    ];
    assert_says(&first_explanation("paddle"), &wanted);
}

#[test]
fn shear_and_growth_add_to_the_speed_at_which_two_balls_meet() {
    // The copy above comes at 2 m/s along a normal of (−0.8, 0.6).
    let balls =
        "ball = [{ name = 'A', position = [5, 9.7], radius = 0.5 }, { position = [2, 0.3], radius = 0.5 }]";
    let wanted =
        ["v − w = (0, 0) − (2, 0) = (−2, 0)", "(1.28, −0.96) · (2, 0) = 2.56 J", "copy of the box slides"];
    assert_says(&first_explanation(&format!("shear = 0.2\n{PERIODIC}\n{balls}")), &wanted);
    // Each radius grows at 0.05 m/s, so each ball leaves at 0.1 m/s.
    let balls =
        "ball = [{ name = 'A', position = [0, 0], radius = 0.5 }, { position = [2, 0], radius = 0.5 }]";
    let wanted =
        ["(−0.1, 0) · (−0.1, 0) = 0.01 J", "The radii are changing", "accounts for all of the change"];
    assert_says(&first_explanation(&format!("growth = 0.1\n{balls}")), &wanted);
}

#[test]
fn every_impact_among_machines_can_be_explained_and_gains_no_energy() {
    let gas = "friction = 0.3\nrestitution = 0.9\nfill = [{ count = 12, radius = 0.6, speed = 2, arrangement = 'random' }]";
    let movers = "peg = [{ position = [2, 2], radius = 0.5, velocity = [3, 1], spin = 2 }]
        rail = [{ points = [[6, 6], [8, 6]], spin = -1 }]";
    for machines in ["shear = 0.4", "shear = 0.4\ngrowth = 0.001", movers] {
        let stop = "change = [{ time = 50, set = { growth = 0 } }]";
        for (_, _, explanation) in
            explained(world(&format!("{machines}\n{gas}\n{PERIODIC}\n{stop}"))).take(40)
        {
            let last = explanation.steps.last().unwrap();
            assert!(
                last.lines.iter().all(|line| !(line.starts_with("Lost") && line.contains("= −"))),
                "{:?}",
                last.lines
            );
            explanation.sheet();
        }
    }
}

#[test]
fn a_machine_with_a_slider_has_a_live_control_only_on_request() {
    let scene = "ring = [{ position = [0, 0], radius = 2, spin = 1 }]\nslider = [{ key = 'ring.0.spin', range = [0, 3] }]";
    let (playback, words) = (played(scene, 0.0), Words::english());
    let count = |kinds| Controls::new(playback.start(), kinds).unwrap().list(playback.world(), &words).len();
    assert_eq!((count(None), count(Some("machines"))), (0, 1));
}
