//! Building with blocks, slopes, forces, springs, pulleys and attractors.

use carom::scene::End;
use carom_draw::Stage;
use carom_lab::{Bench, Draft, Editor, Gallery, Kind, Part, english};
use glam::DVec2;

use crate::{assert_near, bench, drag, editor, gallery_scene, scene, view};

/// Shown at 200 pixels to the metre.
const ROOM: &str = "gravity = [0, -10]
view = [[0, 0], [4, 3]]
box.floor = 0
ball = [{ name = 'A', position = [1, 1], radius = 0.2 }, { name = 'B', position = [3, 1], radius = 0.2 }]
";
const PULLEYS: &str = "string = [{ ball = 'A', to = 'B', over = [[1, 2], [3, 2]], length = 4 }]";

fn room(more: &str) -> (Bench, Stage) {
    bench(Draft::open(&format!("{ROOM}{more}")).unwrap())
}

fn set(editor: &mut Editor, path: &str, typed: &str) {
    editor.set(path, typed, &english()).unwrap_or_else(|why| panic!("{path}: {}", why.say(&english())));
    editor.end_gesture();
}

fn refusal(editor: &mut Editor, path: &str, typed: &str) -> String {
    editor.set(path, typed, &english()).unwrap_err().say(&english())
}

#[test]
fn a_block_lies_on_a_ramp_and_turns_with_its_angle() {
    let mut editor =
        editor("gravity = [0, -10]\nview = [[0, 0], [4, 3]]\nrail = [{ points = [[0, 0], [4, 0]] }]");
    editor.add_block(view(&editor)).unwrap();
    assert_near(&scene(&editor).balls[0].position, &[1.0, 0.2]);
    set(&mut editor, "/rail/0/angle", "30");
    let cosine = 0.75f64.sqrt();
    assert_near(scene(&editor).rails[0].points.as_flattened(), &[4.0 - 4.0 * cosine, 2.0, 4.0, 0.0]);
    assert_near(&scene(&editor).balls[0].position, &[4.0 - 3.0 * cosine + 0.1, 1.5 + 0.2 * cosine]);
    assert!(editor.draft().warnings().is_empty() && !scene(&editor).balls[0].turns);
    assert!(refusal(&mut editor, "/rail/0/angle", "120").contains("−90° to 90°"));
    set(&mut editor, "/rail/0/angle", "0");
    assert_eq!(scene(&editor).rails[0].points[0][1], 0.0);
}

#[test]
fn a_ball_that_becomes_a_block_loses_its_spin_and_the_fields_for_it() {
    let mut editor = editor("ball = [{ position = [0, 0], radius = 1, spin = 3, inertia = 1 }]");
    editor.select(Some(Part::ball(0)));
    set(&mut editor, "/ball/0/turns", "false");
    let mut fields = editor.part_form(&english()).into_iter().flat_map(|section| section.fields);
    assert!(scene(&editor).balls[0].spin == 0.0 && !fields.any(|field| field.path.ends_with("spin")));
    editor.undo().unwrap();
    assert_eq!((scene(&editor).balls[0].spin, scene(&editor).balls[0].turns), (3.0, true));
}

#[test]
fn a_force_is_dragged_out_of_a_ball_or_typed_by_size_and_direction() {
    let (mut bench, stage) = room("");
    bench.editor.select(Some(Part::ball(0)));
    assert!(refusal(&mut bench.editor, "/ball/0/force/angle", "30").contains("no direction"));
    // The grip is 22 pixels left of the rim. The ball's weight has an arrow of a fifth of the picture's 642 pixels.
    drag(&mut bench, &stage, [0.69, 1.0], [1.0, 1.2 + 0.642]);
    assert_eq!(scene(&bench.editor).balls[0].force, [0.0, 10.0]);
    set(&mut bench.editor, "/ball/0/force/size", "20");
    set(&mut bench.editor, "/ball/0/force/angle", "30");
    assert_near(&scene(&bench.editor).balls[0].force, &[300f64.sqrt(), 10.0]);
    (0..3).for_each(|_| bench.editor.undo().unwrap());
    assert_eq!(bench.editor.text(), ROOM);
}

#[test]
fn a_spring_is_stretched_by_moving_its_ball_and_stays_relaxed_when_it_is_fastened_elsewhere() {
    let (mut bench, stage) = room("");
    let spring =
        |bench: &Bench| (scene(&bench.editor).springs[0].to.clone(), scene(&bench.editor).springs[0].length);
    bench.editor.select(Some(Part::ball(0)));
    bench.editor.add(Kind::Spring, view(&bench.editor)).unwrap();
    assert_eq!(spring(&bench), (End::Point([1.0, 2.2]), Some(1.2)));
    drag(&mut bench, &stage, [1.0, 2.2], [1.0, 2.5]);
    assert_eq!(spring(&bench), (End::Point([1.0, 2.5]), Some(1.5)));
    drag(&mut bench, &stage, [1.0, 2.5], [3.0, 1.0]);
    assert_eq!(spring(&bench), (End::Ball("B".into()), Some(2.0)));
    drag(&mut bench, &stage, [1.0, 1.0], [0.5, 1.0]);
    assert_near(&[bench.editor.draft().world().joints()[0].tension], &[50.0 * 0.5]);
    set(&mut bench.editor, "/spring/0/length", "1");
    assert_eq!(scene(&bench.editor).balls[0].position, [0.5, 1.0]);
    set(&mut bench.editor, "/spring/0/to", "");
    assert_eq!(spring(&bench), (End::Point([1.75, 1.0]), Some(1.0)));
}

#[test]
fn springs_and_attractors_follow_renaming_and_deleting_with_all_that_names_them() {
    let mut editor = editor(&format!(
        "{ROOM}spring = [{{ ball = 'A', to = [1, 2], stiffness = 1 }}, {{ ball = 'B', to = [3, 2], stiffness = 2 }}]
        attractor = [{{ position = [2, 2], strength = 1 }}, {{ position = [2, 3], strength = 2 }}]
        slider = [{{ key = 'spring.0.stiffness', range = [1, 2] }}, {{ key = 'attractor.1.strength', range = [1, 2] }}]
        result = [{{ of = 'spring.1.extension', when = 'longest of spring.1' }}, {{ of = 'time', when = 'distance 2 of B' }}]"
    ));
    set(&mut editor, "/ball/1/name", "bob");
    for id in ["ball/0", "attractor/0"] {
        editor.select(Part::with_id(id));
        editor.remove().unwrap();
    }
    let scene = serde_json::json!(scene(&editor));
    assert_eq!((scene["spring"].as_array().unwrap().len(), &scene["spring"][0]["ball"]), (1, &"bob".into()));
    assert_eq!(scene["slider"], serde_json::json!([{ "key": "attractor.0.strength", "range": [1.0, 2.0] }]));
    let expected = serde_json::json!([
        { "of": "spring.0.extension", "when": "longest of spring.0" },
        { "of": "time", "when": "distance 2 of bob" },
    ]);
    assert_eq!(scene["result"], expected);
}

#[test]
fn an_attractor_is_added_dragged_and_nudged_and_refused_in_a_box_that_wraps() {
    let (mut bench, stage) = room("");
    bench.editor.add(Kind::Attractor, view(&bench.editor)).unwrap();
    bench.editor.select(None);
    drag(&mut bench, &stage, [2.0, 1.5], [2.5, 2.0]);
    bench.nudge(&stage, DVec2::Y, false).unwrap();
    assert_eq!(scene(&bench.editor).attractors[0].position, [2.5, 2.05]);

    let mut wrapped = editor("box = { left = 0, right = 4, floor = 0, ceiling = 3, periodic = true }");
    assert!(wrapped.add(Kind::Attractor, view(&wrapped)).unwrap_err().say(&english()).contains("sides wrap"));
}

#[test]
fn pulleys_are_added_dragged_lined_up_and_removed() {
    let (mut bench, stage) = room("");
    let over = |bench: &Bench| scene(&bench.editor).strings[0].over.clone();
    bench.editor.add_pulley().unwrap();
    assert_eq!(over(&bench), [[3.0, 2.2], [1.0, 2.2]]);
    bench.editor.select(None);
    drag(&mut bench, &stage, [1.0, 2.2], [1.5, 2.5]);
    assert_eq!((over(&bench)[1], bench.editor.selected()), ([1.5, 2.5], Part::with_id("string/0")));
    assert!(bench.editor.exchange_joint().unwrap_err().say(&english()).contains("pulley"));
    assert!(refusal(&mut bench.editor, "/string/0/over/0/1", "1.1").contains("inside a ball"));
    bench.editor.add_pulley().unwrap();
    assert_eq!(over(&bench).len(), 3);
    set(&mut bench.editor, "/string/0/line_up", "");
    assert_eq!(over(&bench), [[3.0, 2.2], [1.0, 2.2]]);
    set(&mut bench.editor, "/string/0/over/0/-", "");
    assert_eq!(over(&bench), [[1.0, 2.2]]);
    set(&mut bench.editor, "/string/0/over/0/-", "");
    assert!(!bench.editor.text().contains("over"));
    (0..6).for_each(|_| bench.editor.undo().unwrap());
    assert_eq!(bench.editor.text(), ROOM);
}

#[test]
fn a_length_counts_the_way_over_the_pulleys() {
    let (mut bench, stage) = room(PULLEYS);
    set(&mut bench.editor, "/string/0/length", "3.5");
    assert_eq!(scene(&bench.editor).balls[0].position, [1.0, 1.5]);
    drag(&mut bench, &stage, [1.0, 1.5], [1.0, 0.5]);
    assert_eq!(scene(&bench.editor).balls[0].position, [1.0, 1.5]);
    assert!(refusal(&mut bench.editor, "/string/0/length", "2").contains("no room"));
    drag(&mut bench, &stage, [3.0, 1.0], [3.0, 0.5]);
    assert_eq!(scene(&bench.editor).strings[0].length, Some(4.0));
}

#[test]
fn a_slider_of_a_length_or_an_angle_does_not_make_a_scene_ones_own() {
    for name in ["pendulum", "block-on-a-slope"] {
        let mut editor = Editor::new(gallery_scene(name));
        let ends: Vec<f64> = scene(&editor).sliders.iter().map(|slider| slider.range[1]).collect();
        ends.into_iter().enumerate().for_each(|(slider, end)| editor.slide(slider, end).unwrap());
        assert!(!editor.work().is_own(&Gallery::default()), "{}", editor.text());
    }
}

#[test]
fn a_spring_along_a_ramp_stays_along_it_at_another_angle() {
    let mut editor = editor(
        "gravity = [0, -10]\nrail = [{ points = [[0, 0], [4, 0]] }]
        ball = [{ name = 'A', position = [2, 0.2], radius = 0.2, turns = false }]
        spring = [{ ball = 'A', to = [0, 0.2], stiffness = 10 }]",
    );
    set(&mut editor, "/rail/0/angle", "30");
    let (End::Point(anchor), cosine) = (scene(&editor).springs[0].to.clone(), 0.75f64.sqrt()) else {
        panic!()
    };
    assert_near(&anchor, &[4.1 - 4.0 * cosine, 2.0 + 0.2 * cosine]);
}

#[test]
fn a_pulley_between_two_balls_on_the_floor_is_refused_with_advice() {
    let mut editor = editor(&ROOM.replace(", 1]", ", 0.2]"));
    assert!(editor.add_pulley().unwrap_err().say(&english()).contains("one surface"));
}
