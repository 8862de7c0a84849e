//! What sliders and results show, and when.

use carom_draw::kit::settings_in_run;
use carom_draw::{Playback, readout};
use carom_lab::{Editor, Results, Visibility, Watched, english};

use crate::{Run, editor, gallery_scene};

fn shown(watched: &mut Watched, playback: &Playback) -> Vec<String> {
    let outcomes = Results::default().list(playback, &Visibility::ALL, Some(watched), &english());
    outcomes.into_iter().map(|outcome| outcome.text).collect()
}

fn labelled(text: &str) -> Vec<String> {
    let outcomes = Results::default().list(&Run::to(text, 0.0).playback, &Visibility::ALL, None, &english());
    outcomes.into_iter().map(|outcome| format!("{}: {}", outcome.label, outcome.text)).collect()
}

#[test]
fn a_result_waits_until_a_run_has_shown_it_and_then_follows_the_sliders() {
    let (mut editor, watched) = (Editor::new(gallery_scene("head-on")), &mut Watched::default());
    // The balls meet at 1.5 s.
    for time in [0.0, 1.4] {
        assert_eq!(shown(watched, &Run::to(editor.text(), time).playback), ["play to see"; 2]);
    }
    assert_eq!(shown(watched, &Run::to(editor.text(), 1.6).playback), ["0 m/s", "1 m/s"]);
    editor.slide(0, 3.0).unwrap();
    assert_eq!(shown(watched, &Run::to(editor.text(), 0.0).playback), ["0.5 m/s", "1.5 m/s"]);
    assert_eq!(shown(watched, &Run::to(gallery_scene("cradle").text(), 0.0).playback), ["play to see"; 2]);
    assert_eq!(shown(watched, &Run::to(gallery_scene("pi").text(), 10.0).playback), ["314"]);
}

#[test]
fn no_result_of_the_gallery_is_known_before_its_run() {
    for card in carom_lab::Gallery::default().cards(&english()) {
        let playback = Playback::new(gallery_scene(card.name.unwrap()).world().clone());
        let texts = shown(&mut Watched::default(), &playback);
        for (result, text) in playback.world().scene().results.iter().zip(texts) {
            assert!(result.when.is_none() || text == "play to see", "{}: {text}", card.title);
        }
    }
}

#[test]
fn a_quick_look_holds_no_result_back_without_asking_for_a_longer_one() {
    for name in ["pendulum", "ballistic-pendulum", "hanging-cradle", "loop"] {
        // Each of their moments is in the first four seconds.
        let playback = Run::to(gallery_scene(name).text(), 4.0).playback;
        let watched = &mut Watched::default();
        for quick in Results::quick().list(&playback, &Visibility::ALL, Some(watched), &english()) {
            assert!(quick.is_pending || quick.text != "play to see", "{name}: {}", quick.label);
        }
        assert!(!shown(watched, &playback).contains(&"play to see".to_owned()), "{name}");
    }
}

#[test]
fn a_slider_shows_enough_digits_to_tell_its_settings_apart() {
    let mut editor = Editor::new(gallery_scene("sinai"));
    editor.slide(0, 0.400001).unwrap();
    let playback = Playback::new(editor.draft().world().clone());
    assert_eq!(settings_in_run(&playback, &english())[0].text, "0.400001 m");
}

#[test]
fn a_slider_follows_a_ball_that_the_hand_has_moved() {
    let mut playback = Playback::new(gallery_scene("two-balls").world().clone());
    let texts = |playback: &Playback| -> Vec<String> {
        settings_in_run(playback, &english()).into_iter().map(|setting| setting.text).collect()
    };
    playback.drag_held(0, [2.25, 2.0]).unwrap();
    playback.release().unwrap();
    assert_eq!(texts(&playback), ["2.25 m, by hand", "1 kg"]);
    playback.rewind();
    assert_eq!(texts(&playback), ["2.25 m, by hand", "1 kg"]);
    // Undo and a reload load the hand's moves anew. This drag is stopped by the wall at 4 m.
    playback.drag_held(0, [9.0, 2.2]).unwrap();
    playback.load(playback.replay().rewound());
    assert_eq!(texts(&playback), ["3.8 m, by hand", "1 kg"]);
    playback.reset();
    assert_eq!(texts(&playback), ["1.82 m", "1 kg"]);
}

#[test]
fn a_distance_counts_the_way_back_and_across_a_periodic_side() {
    let asked = "ball = [{ name = 'A', position = [1, 1], velocity = [3, 4], radius = 0.1 }]
        result = [{ of = 'A.distance', when = 7 }, { of = 'A.distance' }]";
    for periodic in [false, true] {
        let sides = format!("box = {{ left = 0, right = 2, floor = 0, ceiling = 3, periodic = {periodic} }}");
        let results = labelled(&format!("{asked}\n{sides}"));
        assert_eq!(results[0], "Distance covered by A at 7 s: 35 m");
        assert!(results[1].contains("Choose a moment"), "{results:?}");
    }
}

#[test]
fn only_whole_cycles_have_an_efficiency() {
    let text = gallery_scene("heat-engine").text().replace("when = 36", "when = 4");
    let reason = "none: no whole cycle, since a kT or the box does not end as it began";
    assert_eq!(labelled(&text)[2], format!("Efficiency: {reason}"));
    // The scene's own changes bring the floor back to 8 J, and not to what the hand chose.
    let mut playback = Playback::new(gallery_scene("heat-engine").world().clone());
    playback.set("side.floor.temperature", 12.0).unwrap();
    assert_eq!(Results::default().list(&playback, &Visibility::ALL, None, &english())[2].text, reason);
}

#[test]
fn a_label_reads_as_a_person_would_say_it() {
    let thrown = "gravity = [0, -10]
        ball = [{ name = 'A', position = [0, 0], velocity = [0, 10], radius = 0.1 }]
        result = [{ of = 'A.height', when = 'top of A' }]";
    assert_eq!(labelled(thrown), ["Height of A at its highest point: 5 m"]);
    let gases = "box = { left = 0, right = 4, floor = 0, ceiling = 3 }
        fill = [{ count = 4, radius = 0.1, species = 'argon', region = [[0, 0], [1, 3]] }, { count = 6, radius = 0.1, region = [[3, 0], [4, 3]] }]
        result = [{ of = 'fill.0.balls.left' }, { of = 'fill.1.balls.left' }]";
    assert_eq!(labelled(gases), ["Balls in the left half (argon): 4", "Balls in the left half (group 1): 0"]);
}

#[test]
fn a_label_goes_when_its_result_becomes_another() {
    let mut editor = editor(gallery_scene("pool").text());
    editor.set("/result/0/of", "time", &english()).unwrap();
    assert_eq!(labelled(editor.text())[0], "Time at rest: 5.333 s");
}

#[test]
fn a_wreck_that_spins_has_one_velocity_and_one_direction() {
    let off_centre = gallery_scene("crossroads").text().replace("[-18, 0]", "[-16.5, 0]");
    let mut run = Run::to(&off_centre, 0.0);
    run.playback.next_impact();
    run.finish();
    let (world, words) = (run.playback.world(), english());
    assert!(world.balls()[0].spin.abs() > 0.1);
    // The momentum is (9000, 12000) kg m/s, of 3000 kg.
    let explanation = carom_draw::Explanation::of(world, run.playback.latest_impact().unwrap(), &words);
    assert!(explanation.steps[1].lines.iter().any(|line| line.starts_with("Its direction is 53.13°")));
    run.seek(3.0);
    let rows = readout(&run.playback, &words);
    let velocities: Vec<_> = rows.iter().filter(|row| row[0].starts_with("Velocity")).collect();
    assert_eq!(velocities, [&["Velocity of car+van", "(3, 4) m/s\n5 m/s at 53.1°"]]);
    assert!(labelled(&off_centre)[0].ends_with(": 53.13°"));
}

#[test]
fn the_label_of_a_gas_s_speed_says_which_speed_it_is() {
    // kT is ½ m v² for each axis that v is measured along.
    for (name, label, axes) in
        [("gas", "RMS speed along each axis", 2.0), ("one-speed", "Starting speed of each ball", 1.0)]
    {
        let playback = Playback::new(gallery_scene(name).world().clone());
        let speed = &settings_in_run(&playback, &english())[1];
        assert_eq!(speed.label, label);
        let expected = axes * 0.5 * speed.value * speed.value;
        assert!((carom::statistics::temperature(playback.world()) / expected - 1.0).abs() < 0.05, "{name}");
    }
}
