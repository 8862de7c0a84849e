use carom_draw::{Form, Ink, Layers};
use carom_lab::{Mode, Prediction, english};
use glam::DVec2;

use crate::{PAIR, Run, bench_of_size, gallery_scene};

pub fn at_first_impact(text: &str) -> (Run, Prediction) {
    let mut run = Run::to(text, 0.0);
    run.playback.next_impact();
    run.finish();
    let prediction = Prediction::new(run.playback.world(), run.playback.latest_impact().unwrap());
    (run, prediction)
}

#[test]
fn a_prediction_hides_the_answer_until_it_is_asked_for() {
    let ((run, mut prediction), words) = (at_first_impact(PAIR), english());
    let world = run.playback.world();
    assert!(prediction.guesses(world, &words).iter().all(|guess| guess.verdict.is_none()));
    prediction.set(0, 0, "1.5", &words).unwrap();
    prediction.set(1, 0, "2", &words).unwrap();
    prediction.reveal();
    let verdicts: Vec<_> =
        prediction.guesses(world, &words).into_iter().filter_map(|guess| guess.verdict).collect();
    assert_eq!(
        verdicts,
        ["Right: it leaves with (1.5, 0) m/s.", "It leaves with (3, 0) m/s, 1 m/s from your guess."]
    );
}

#[test]
fn nothing_is_revealed_while_a_guess_stands_refused() {
    let ((run, mut prediction), words) = (at_first_impact(PAIR), english());
    assert!(prediction.set(1, 0, "1,125", &words).is_err());
    prediction.reveal();
    let guess = &prediction.guesses(run.playback.world(), &words)[1];
    assert!(guess.verdict.is_none() && guess.velocity[0] == "1,125" && guess.refusals[0].is_some());
    prediction.set(0, 0, "12/8", &words).unwrap();
    prediction.set(1, 0, "3 m/s", &words).unwrap();
    prediction.reveal();
    let guesses = prediction.guesses(run.playback.world(), &words);
    assert!(guesses.iter().all(|guess| guess.verdict.as_ref().unwrap().starts_with("Right")));
}

#[test]
fn the_question_gives_all_that_the_answer_needs() {
    let conditions = |text: &str| {
        let (run, prediction) = at_first_impact(text);
        prediction.conditions(run.playback.world(), &english())
    };
    assert_eq!(conditions(PAIR), "The restitution is e = 0.5.");
    assert_eq!(
        conditions(
            "friction = 0.2\nbox.floor = 0\nball = [{position = [0, 2], velocity = [1, -1], radius = 1}]"
        ),
        "The restitution is e = 1. The friction is μ = 0.2. Fixed in place: the floor."
    );
}

#[test]
fn a_finger_can_tell_the_grips_apart_on_a_phone() {
    for name in ["head-on", "glancing", "pi"] {
        let (run, prediction) = at_first_impact(gallery_scene(name).text());
        let (mut bench, stage) = bench_of_size(gallery_scene(name), DVec2::new(344.0, 268.0));
        bench.mode = Mode::Predict(prediction);
        let stage = bench.frame(&stage, run.playback.world());
        let shapes = bench.picture(&stage, &run.playback, Layers::default(), &english()).shapes;
        let grips = shapes.iter().find(|shape| shape.form == Form::Discs && shape.pen.ink == Ink::Impulse);
        let [ax, ay, _, bx, by, _] = grips.unwrap().numbers[..] else { panic!("{name}: {grips:?}") };
        assert!(DVec2::new((ax - bx).into(), (ay - by).into()).length() >= 40.0, "{name}: {grips:?}");
    }
}

#[test]
fn a_guess_in_the_wrong_direction_is_never_right() {
    // 0.95 kg at 3 m/s bounces off 1 kg, and comes back at 0.15 / 1.95 = 0.077 m/s.
    let text = PAIR.replace("0.5 # half", "1").replace("mass = 2", "mass = 0.95");
    for ([x, y], verdict) in [
        (["0.05", "0"], "It goes the other way"),
        (["0", "0"], "Close"),
        (["-0.05", "0.05"], "Close"),
        (["-0.08", "0"], "Right"),
    ] {
        let ((run, mut prediction), words) = (at_first_impact(&text), english());
        prediction.set(0, 0, x, &words).unwrap();
        prediction.set(0, 1, y, &words).unwrap();
        prediction.reveal();
        let given = prediction.guesses(run.playback.world(), &words).remove(0).verdict.unwrap();
        assert!(given.starts_with(verdict), "({x}, {y}): {given}");
    }
}

#[test]
fn a_jerk_over_pulleys_is_told_by_the_direction_of_each_leg() {
    let scene = "ball = [
        { name = 'A', position = [0, 0], velocity = [0, -1], radius = 0.1 },
        { name = 'B', position = [3, 2], radius = 0.1 }]
        string = [{ ball = 'A', to = 'B', over = [[0, 2]], length = 6 }]";
    let mut world = carom::World::from_text(scene).unwrap();
    let carom::Stop::Impact(jerk) = world.advance(carom::Goal::time(2.0).or_impact()).unwrap() else {
        panic!("no jerk")
    };
    let told = carom_lab::Prediction::new(&world, &jerk).conditions(&world, &english());
    assert!(told.contains("It pulls A along (0, 1). It pulls B along (−1, 0)."), "{told}");
}
