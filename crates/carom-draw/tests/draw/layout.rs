use carom::Scene;
use carom_draw::{Explanation, Form, Ink, Label, Layers, Picture, Playback, Progress, Stage, Words};
use glam::DVec2;

use crate::{OBLIQUE_PAIR, explained, first_explanation, random_world, world};

const SPINNING: &str = include_str!("../../../carom/tests/cases/spinning-bounce.toml");
const HEAD_ON: &str = include_str!("../../../carom/tests/cases/pi.toml");

#[track_caller]
pub fn assert_legible(picture: &Picture) {
    for (index, label) in picture.labels.iter().enumerate() {
        let [low, high] = label.bounds();
        let is_inside =
            low[0].min(low[1]) >= -0.01 && high[0] <= picture.width + 0.01 && high[1] <= picture.height;
        assert!(is_inside, "{label:?} is clipped");
        for other in &picture.labels[..index] {
            let [other_low, other_high] = other.bounds();
            let overlaps = (0..2).all(|axis| low[axis] < other_high[axis] && other_low[axis] < high[axis]);
            assert!(!overlaps, "{label:?} covers {other:?}");
        }
    }
    assert!(picture.shapes.iter().flat_map(|shape| &shape.numbers).all(|number| number.is_finite()));
}

pub fn assert_series_is_legible(explanation: &Explanation) {
    assert_legible(&explanation.sheet());
    for step in 0..explanation.steps.len() {
        let panel = explanation.picture(step, [340.0, 290.0]);
        let mut discs =
            panel.shapes.iter().filter(|s| s.form == Form::Discs).flat_map(|s| s.numbers.chunks(3));
        assert!(
            discs.all(|d| d[0].min(340.0 - d[0]).min(d[1]).min(290.0 - d[1]) >= d[2]),
            "a disc spills over"
        );
        let [phone, roomy] = [[300.0, 280.0], [1200.0, 900.0]].map(|size| explanation.picture(step, size));
        assert_legible(&phone);
        assert_eq!(phone.labels.len(), roomy.labels.len(), "{}: a label found no room", explanation.title);
    }
}

#[test]
fn no_label_of_a_series_is_clipped_covered_or_dropped() {
    for scene in
        [OBLIQUE_PAIR, HEAD_ON, SPINNING, "sinai", "galton", "two-balls", "one-ball", "cradle", "break"]
    {
        explained(world(scene)).take(4).for_each(|(.., explanation)| assert_series_is_legible(&explanation));
    }
    let impacts = (0..20).flat_map(|seed| explained(random_world(seed)).take(5));
    impacts.for_each(|(.., explanation)| assert_series_is_legible(&explanation));
}

#[test]
fn ball_at_rest_has_a_number_and_no_arrow() {
    let approach = first_explanation(OBLIQUE_PAIR).picture(0, [400.0, 300.0]);
    let heads = approach.shapes.iter().filter(|shape| shape.form == Form::Triangles);
    assert_eq!(heads.map(|shape| shape.numbers.len() / 6).sum::<usize>(), 1);
    assert!(approach.labels.iter().any(|label| label.text == "0 m/s"));
}

pub fn picture_at(scene: &str, time: f64, layers: &str) -> Picture {
    let mut playback = Playback::new(world(scene));
    let stage = Stage::new(playback.world(), 640.0);
    playback.seek(time);
    while playback.step().unwrap() == Progress::Working {}
    stage.picture(&playback, layers.parse().unwrap(), &Words::english())
}

#[test]
fn built_in_scenes_start_legible_on_a_phone_and_a_desktop() {
    for (name, _) in Scene::built_in_sources() {
        for width in [320.0, 900.0] {
            let playback = Playback::new(world(name));
            let stage = Stage::new(playback.world(), width);
            assert_legible(&stage.picture(&playback, Layers::default(), &Words::english()));
        }
    }
}

#[test]
fn layers_show_their_numbers() {
    let says = |time, layers, text: &str| {
        picture_at("two-balls", time, layers).labels.iter().any(|label| label.text == text)
    };
    assert!(says(0.2, "velocities", "1.96 m/s") && says(0.2, "forces", "9.81 N"));
    assert!(says(0.6, "impacts", "t = 0.57872 s") && says(0.6, "centre", "centre of mass"));
    assert!(!says(0.2, "trails", "1.96 m/s"));
}

#[test]
fn forces_are_as_wide_as_they_are_strong() {
    // The floor carries two balls, and the lower ball one.
    let stack = "gravity = [0, -10]\nbox.floor = 0\n[[ball]]\nposition = [0, 1]\nradius = 1\n\
        [[ball]]\nposition = [0, 3]\nradius = 1";
    let shapes = picture_at(stack, 0.1, "forces").shapes;
    let widths = shapes.iter().filter(|shape| shape.pen.ink == Ink::Force).map(|shape| shape.pen.width);
    let mut widths: Vec<f64> = widths.collect();
    widths.sort_by(f64::total_cmp);
    assert!((widths[widths.len() - 1] / widths[widths.len() - 2] - 2.0).abs() < 0.2, "{widths:?}");
}

#[test]
fn mark_turns_anticlockwise_with_positive_spin() {
    let scene = "ball = [{ position = [0, 0], radius = 1, spin = 1, color = 'black' }]";
    let shapes = picture_at(scene, std::f64::consts::FRAC_PI_2, "").shapes;
    let mark = shapes.iter().find(|shape| shape.pen.ink == Ink::Own([255; 4])).unwrap();
    let [x, y, tip_x, tip_y] = mark.numbers[..] else { panic!("{mark:?}") };
    assert!(tip_x < x && (tip_y - y).abs() < 1e-3);
}

#[test]
fn obstacles_are_drawn_to_scale() {
    // At 640 pixels, 5.78 m make a metre 100 pixels long.
    let scene = "view = [[0, 0], [5.78, 3]]\npeg = [{ position = [1, 1], radius = 0.05 }]\n\
        ring = [{ position = [2, 2], radius = 0.5 }]\nrail = [{ points = [[3, 1], [4, 0]] }]";
    let shapes = picture_at(scene, 0.0, "").shapes;
    let walls = shapes.iter().filter(|shape| shape.pen.ink == Ink::Wall).flat_map(|shape| &shape.numbers);
    let expected = [144.0, 214.0, 5.0, 344.0, 214.0, 444.0, 314.0, 244.0, 114.0, 50.0];
    assert_eq!(walls.map(|number| number.round()).collect::<Vec<_>>(), expected);
}

/// The numbers of the shapes that `is_wanted`, in groups of `N`.
pub fn groups<const N: usize>(
    picture: &Picture,
    is_wanted: impl Fn(&carom_draw::Shape) -> bool,
) -> Vec<[f64; N]> {
    let shapes = picture.shapes.iter().filter(|shape| is_wanted(shape));
    shapes.flat_map(|shape| shape.numbers.as_chunks::<N>().0).map(|group| group.map(f64::from)).collect()
}

fn distance(label: &Label, point: [f64; 2]) -> f64 {
    let [low, high] = label.bounds().map(DVec2::from);
    DVec2::from(point).clamp(low, high).distance(point.into())
}

#[test]
fn each_ball_that_a_step_names_is_named_in_its_picture() {
    let explanation = first_explanation("break");
    for (index, step) in explanation.steps.iter().enumerate() {
        let text = format!("{} {}", step.caption, step.lines.join(" "));
        let labels = explanation.picture(index, [340.0, 290.0]).labels;
        for name in text.split([' ', ',', ':']).filter(|word| word.starts_with('#') || *word == "cue") {
            assert!(labels.iter().any(|label| label.text == name), "{}: {name}", step.heading);
        }
    }
    assert!(explanation.steps[0].caption.contains("cue and #1"));
}

#[test]
fn the_speed_of_one_ball_is_not_written_on_the_other() {
    let head_on = "ball = [{name = 'A', position = [1, 0], velocity = [1, 0], radius = 0.25}, \
        {name = 'B', position = [3, 0], radius = 0.25}]";
    // Before the impulse, the one that moves is A, on the left.
    for (step, size) in [0, 2].into_iter().flat_map(|step| [(step, [340.0, 290.0]), (step, [860.0, 480.0])]) {
        let picture = first_explanation(head_on).picture(step, size);
        let [x, y, radius] = groups(&picture, |shape| shape.pen.ink == Ink::Ball)[1];
        let label = picture.labels.iter().find(|label| label.text == "1 m/s").unwrap();
        assert!(distance(label, [x, y]) >= radius && label.at[0] < x - radius, "step {step}: {label:?}");
    }
}

#[test]
fn no_label_lies_on_the_floor_or_on_an_arrow() {
    for scene in ["two-balls", "one-ball", "cradle"] {
        let explanation = first_explanation(scene);
        for step in 0..explanation.steps.len() - 1 {
            let picture = explanation.picture(step, [340.0, 290.0]);
            let is_bold_line =
                |shape: &carom_draw::Shape| shape.form == Form::Segments && shape.pen.width >= 2.0;
            for [x, y, to_x, to_y] in groups(&picture, is_bold_line) {
                let points =
                    (0..=100).map(|at| DVec2::new(x, y).lerp(DVec2::new(to_x, to_y), f64::from(at) / 100.0));
                for (point, label) in
                    points.flat_map(|point| picture.labels.iter().map(move |label| (point, label)))
                {
                    assert!(distance(label, point.into()) > 0.0, "{scene}, step {step}: {label:?}");
                }
            }
        }
    }
}

#[test]
fn trails_break_at_the_sides_of_a_periodic_box() {
    let scene = "box = { left = 0, right = 4, floor = 0, ceiling = 3, periodic = true }\n\
        ball = [{ position = [3, 2], velocity = [2, 1], radius = 0.1 }]";
    let shapes = picture_at(scene, 1.5, "trails").shapes;
    let pieces: Vec<_> = shapes.iter().filter(|shape| shape.form == Form::Curve).collect();
    assert_eq!(pieces.len(), 3);
    assert!(pieces.iter().all(|piece| piece.numbers.windows(3).all(|run| (run[2] - run[0]).abs() < 10.0)));
}

#[test]
fn the_floor_holds_the_pyramid_together_with_arrows_that_point_inwards() {
    // The scene's comment derives 2 g tan 30° for the outer balls.
    let picture = picture_at("pyramid", 0.5, "forces");
    let heads = groups::<6>(&picture, |shape| shape.form == Form::Triangles);
    assert!(
        heads.len() == 4 && heads.iter().all(|[tip, _, neck, ..]| (tip > neck) == (*tip < 333.0)),
        "{heads:?}"
    );
    assert_eq!(picture.labels.iter().filter(|label| label.text == "11.3 N").count(), 2);
}

#[test]
fn a_stage_keeps_within_its_height() {
    assert_eq!(Stage::within(&world("two-balls"), [1262.0, 580.0]).size(), [1262.0, 580.0]);
}
