use carom::Scene;
use carom_lab::{Draft, Editor, Gallery, Kind, Part, english};
use glam::DVec2;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{PAIR, Run, assert_near, bench, drag, editor, gallery_scene, german, scene, view};

const KINDS: [Kind; 8] =
    [Kind::Ball, Kind::Peg, Kind::Rail, Kind::Ring, Kind::Fill, Kind::String, Kind::Rod, Kind::Burst];

#[test]
fn an_edit_changes_one_value_and_leaves_the_rest_of_the_text() {
    let mut editor = editor(PAIR);
    editor.set("/restitution", "0.25", &english()).unwrap();
    editor.set("/ball/0/velocity/1", "−1", &english()).unwrap();
    assert_eq!(editor.draft().text(), PAIR.replace("0.5 # half", "0.25 # half").replace("[3, 0]", "[3, -1]"));
}

#[test]
fn every_way_to_write_a_scene_can_be_edited() {
    let inline = "box.left = -3\nball = [{ position = [0, 0], radius = 1 }]";
    let json = r#"{"box": {"left": -3}, "ball": [{"position": [0, 0], "radius": 1}]}"#;
    let windows = "\u{feff}[box]\r\nleft = -3\r\n[[ball]]\r\nposition = [0, 0]\r\nradius = 1\r\n";
    for text in [inline, json, windows, "box = { left = -3 }\n[[ball]]\nposition = [0, 0]\nradius = 1"] {
        let mut editor = editor(text);
        editor.set("/box/floor", "-4", &english()).unwrap();
        editor.set("/gravity/1", "-9.81", &english()).unwrap();
        editor.set("/ball/0/mass", "2", &english()).unwrap();
        editor.add(Kind::Ball, view(&editor)).unwrap();
        editor.remove().unwrap();
        let expected = "gravity = [0, -9.81]\nbox = {left = -3, floor = -4}\nball = [{position = [0, 0], radius = 1, mass = 2}]";
        assert_eq!(scene(&editor), &Scene::parse(expected).unwrap(), "{text}");
    }
}

#[test]
fn json_becomes_toml_of_the_same_scene() {
    for &(name, _) in Scene::built_in_sources() {
        let scene = Scene::built_in(name).unwrap();
        let draft = Draft::of(&scene).unwrap();
        assert!(draft.text().starts_with("title = ") && draft.world().scene() == &scene, "{}", draft.text());
    }
}

#[test]
fn numbers_are_read_as_people_type_them_unless_they_could_mean_two_things() {
    let mass = |typed: &str, words| {
        let mut editor = editor(PAIR);
        editor
            .set("/ball/0/mass", typed, &words)
            .map(|()| scene(&editor).balls[0].mass)
            .map_err(|problem| problem.say(&english()))
    };
    for typed in ["1.5", " 1,5 ", "15e-1", "+1.50", "3/2", "1.5 kg", "3 / 2kg"] {
        assert_eq!([mass(typed, english()), mass(typed, german())], [Ok(1.5), Ok(1.5)]);
    }
    assert_eq!(
        [mass("1.250", english()), mass("1,250", german()), mass("0,125", english())],
        [Ok(1.25), Ok(1.25), Ok(0.125)]
    );
    for (typed, words, cause) in [
        ("10,000", english(), "two numbers"),
        ("10.000", german(), "two numbers"),
        ("nan", english(), "a number"),
        ("1/0", english(), "a number"),
        ("1500 g", english(), "a number"),
        ("", english(), "a number"),
        ("0", english(), "more than 0"),
    ] {
        assert!(mass(typed, words).unwrap_err().contains(cause), "{typed}");
    }
}

#[test]
fn a_refused_change_loses_nothing() {
    let mut editor = editor(PAIR);
    assert!(editor.set("/ball/1/position/0", "0", &english()).is_err());
    assert!(editor.open("\r\n").is_err());
    assert!(
        editor.open(&editor.draft().world().snapshot()).unwrap_err().say(&english()).contains("snapshot")
    );
    assert_eq!((editor.draft().text(), editor.can_undo_and_redo()), (PAIR, [false; 2]));
}

#[test]
fn a_dragged_ball_comes_to_touch_what_is_in_its_way_and_is_undone_in_one_step() {
    let (mut bench, stage) = bench(gallery_scene("two-balls"));
    let before = bench.editor.draft().text().to_owned();
    drag(&mut bench, &stage, [1.82, 2.2], [0.513, -1.0]);
    assert_eq!(scene(&bench.editor).balls[0].position, [0.5, 0.2]);
    drag(&mut bench, &stage, [0.5, 0.2], [1.9, 0.2]);
    assert_near(&scene(&bench.editor).balls[0].position, &[1.6, 0.2]);
    assert!(bench.editor.draft().warnings().is_empty());
    (0..2).for_each(|_| bench.editor.undo().unwrap());
    assert_eq!(bench.editor.draft().text(), before);
    bench.editor.redo().unwrap();
    assert_eq!(scene(&bench.editor).balls[0].position, [0.5, 0.2]);
}

#[test]
fn grips_set_a_velocity_and_a_radius() {
    // 200 pixels to the metre. The arrow of 1.5 m/s takes a fifth of 642 pixels, from the rim.
    let (mut bench, stage) = bench(gallery_scene("glancing"));
    let reach = |speed: f64| 0.2 + speed / 1.5 * 128.4 / 200.0;
    drag(&mut bench, &stage, [0.6 + reach(1.5), 1.6], [0.6, 1.6 + reach(1.0)]);
    assert_eq!(scene(&bench.editor).balls[0].velocity, [0.0, 1.0]);
    drag(&mut bench, &stage, [0.6 - 0.6 * 0.235, 1.6 + 0.8 * 0.235], [0.6 - 0.335, 1.6]);
    assert_eq!(scene(&bench.editor).balls[0].radius, 0.3);
}

#[test]
fn balls_put_on_a_line_stay_on_it() {
    let (mut bench, stage) = bench(gallery_scene("two-balls"));
    let view = view(&bench.editor);
    bench.editor.keep_on_line(true, view).unwrap();
    bench.editor.add(Kind::Ball, view).unwrap();
    bench.editor.set("/ball/0/velocity/0", "5", &english()).unwrap();
    let from = scene(&bench.editor).balls[1].position;
    drag(&mut bench, &stage, from, [3.5, 2.5]);
    let run = Run::to(bench.editor.draft().text(), 3.0);
    assert!(bench.editor.is_on_line() && run.playback.world().impact_counts().pair > 1);
    assert!(run.playback.world().iter_balls().all(|ball| ball.position[1] == 1.5));
    assert!(Editor::new(gallery_scene("gas")).keep_on_line(true, view).is_err());
}

#[test]
fn every_kind_of_part_finds_room_in_the_plain_scenes() {
    for name in ["two-balls", "head-on", "glancing", "empty-room", "empty-table"] {
        let mut editor = Editor::new(gallery_scene(name));
        // A burst needs two balls.
        for kind in [Kind::Ball].into_iter().chain(KINDS) {
            editor.add(kind, view(&editor)).unwrap_or_else(|problem| panic!("{name} {kind:?}: {problem:?}"));
            assert_eq!(editor.selected().map(|part| part.kind), Some(kind));
        }
        assert_eq!(editor.draft().warnings(), [""; 0], "{name}");
    }
}

#[test]
fn each_field_takes_back_the_value_that_it_shows() {
    let mut editor = Editor::new(gallery_scene("two-balls"));
    KINDS.into_iter().for_each(|kind| editor.add(kind, view(&editor)).unwrap());
    let (words, before) = (german(), scene(&editor).clone());
    for (part, _) in editor.parts(&words) {
        editor.select(Some(part));
        let sections = [editor.part_form(&words), editor.world_form(&words)];
        let fields = sections.iter().flatten().flat_map(|section| &section.fields);
        // An angle is worked out from points, and is shown rounded.
        for field in fields.filter(|field| field.control != "button" && field.path != "/rail/0/angle") {
            editor
                .set(&field.path, &field.value, &words)
                .unwrap_or_else(|problem| panic!("{field:?}: {problem:?}"));
        }
    }
    assert_eq!(scene(&editor), &before);
}

#[test]
fn any_run_of_edits_is_undone_to_the_letter() {
    for seed in 0..6 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        let first = Gallery::default().source(["two-balls", "head-on", "empty-table"][below(3)]).unwrap();
        let (mut bench, stage) = bench(Draft::open(first).unwrap());
        for _ in 0..40 {
            let (kind, view) = (KINDS[below(KINDS.len())], view(&bench.editor));
            let [from, to] = [0; 2].map(|_| DVec2::new(below(900) as f64, below(700) as f64));
            bench.editor.select(Some(Part { kind, index: below(2) }));
            match below(6) {
                0 | 1 => drop(bench.editor.add(kind, view)),
                2 => drop(bench.editor.remove()),
                3 if kind == Kind::Rail => drop(bench.editor.resize_rail(below(2) == 0)),
                3 => drop(bench.editor.exchange_joint()),
                _ if bench.take(&stage, from, 200.0) => bench.drag(&stage, to),
                _ => drop(bench.nudge(&stage, DVec2::X, false)),
            }
            bench.let_go();
        }
        let mut reloaded = editor("");
        reloaded.restore(bench.editor.save(), &english());
        assert!(reloaded.draft().text() == bench.editor.draft().text() && reloaded.draft().text() != first);
        while reloaded.can_undo_and_redo()[0] {
            reloaded.undo().unwrap();
        }
        assert_eq!(reloaded.draft().text(), first);
    }
}

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    let (mut bench, stage) = bench(gallery_scene("glancing"));
    bench.viewport.zoom(4.0, DVec2::new(100.0, 500.0));
    bench.viewport.pan(DVec2::new(30.0, -20.0));
    let zoomed = bench.frame(&stage, bench.editor.draft().world());
    assert_near(&zoomed.point([130.0, 480.0]), &stage.point([100.0, 500.0]));
    assert_near(&[zoomed.camera().scale], &[800.0]);
}
