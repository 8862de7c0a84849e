//! The tools do what someone who builds a scene means.

use carom_draw::{Form, Ink, Layers, Playback};
use carom_lab::{Draft, Editor, Kind, Part, english};
use glam::DVec2;

use crate::{Run, assert_near, bench, bench_of_size, drag, editor, gallery_scene, german, scene, view};

/// A ball of 0.25 m rests halfway along a ramp whose normal is (0.6, 0.8).
const RAMP: &str = "gravity = [0, -10]
view = [[0, 0], [4, 3]]
box = {left = 0, right = 4, floor = 0}
ball = [{position = [1.65, 0.95], radius = 0.25}]
rail = [{points = [[0.5, 1.5], [2.5, 0]]}]";

#[test]
fn a_ball_stays_on_a_ramp_whose_top_is_dragged_up_in_one_go() {
    let (mut bench, stage) = bench(Draft::open(RAMP).unwrap());
    bench.editor.select(Part::with_id("rail/0"));
    assert!(bench.take(&stage, stage.camera().pixel([0.5, 1.5]), 10.0));
    bench.drag(&stage, stage.camera().pixel([1.0, 2.0]));
    // Halfway along the new ramp, whose normal is (0.8, 0.6). It slides down at 10 × 0.8 m/s².
    assert_near(&scene(&bench.editor).balls[0].position, &[1.95, 1.15]);
    assert_near(&Run::to(bench.editor.text(), 0.1).playback.world().balls()[0].velocity, &[0.48, -0.64]);
    bench.editor.set("/rail/0/points/0/0", "0.5", &english()).unwrap();
    bench.editor.set("/rail/0/points/0/1", "1.5", &english()).unwrap();
    assert_near(&scene(&bench.editor).balls[0].position, &[1.65, 0.95]);
}

#[test]
fn a_ball_grows_and_shrinks_from_where_it_rests() {
    let (mut bench, stage) = bench(Draft::open(RAMP).unwrap());
    bench.editor.select(Part::with_id("ball/0"));
    // At 200 pixels to the metre, the grip is 0.035 m off the rim.
    drag(&mut bench, &stage, [1.65 - 0.6 * 0.285, 0.95 + 0.8 * 0.285], [1.65, 0.95 + 0.535]);
    let ball =
        |editor: &Editor| [&scene(editor).balls[0].position[..], &[scene(editor).balls[0].radius]].concat();
    assert_near(&ball(&bench.editor), &[1.8, 1.15, 0.5]);
    bench.editor.set("/ball/0/radius", "0.1", &english()).unwrap();
    assert_near(&ball(&bench.editor), &[1.56, 0.83, 0.1]);
    assert!(bench.editor.draft().warnings().is_empty());
}

#[test]
fn the_handles_are_where_the_ball_is_when_an_overlap_has_moved_it() {
    let (mut bench, stage) = bench(Draft::open(&RAMP.replace("0.25", "0.5")).unwrap());
    bench.editor.select(Part::with_id("ball/0"));
    let playback = Playback::new(bench.editor.draft().world().clone());
    let shapes = bench.picture(&stage, &playback, Layers::default(), &english()).shapes;
    let halo =
        shapes.iter().find(|shape| shape.form == Form::Discs && shape.pen.ink == Ink::Component).unwrap();
    let centre = DVec2::new(halo.numbers[0].into(), halo.numbers[1].into());
    assert!(centre.distance(stage.camera().pixel([1.8, 1.15])) < 0.01);
}

#[test]
fn friction_that_cannot_act_says_why_and_offers_the_remedy() {
    let advice = |editor: &Editor| {
        let fields = editor.part_form(&english()).into_iter().flat_map(|section| section.fields);
        fields.filter_map(|field| field.advice).next()
    };
    let smooth_ball = RAMP.replace("radius = 0.25", "radius = 0.25, friction = 0");
    let inheriting = format!("inherit_materials = true\n{RAMP}");
    for (text, part) in [
        (RAMP, "rail/0"),
        (RAMP, "ball/0"),
        (&smooth_ball, "rail/0"),
        (&inheriting, "rail/0"),
        (&inheriting, "ball/0"),
    ] {
        let (mut editor, path) = (editor(text), format!("/{part}/friction"));
        editor.select(Part::with_id(part));
        assert_eq!(advice(&editor), None);
        editor.set(&path, "0.5", &english()).unwrap();
        if text != RAMP {
            assert!(advice(&editor).unwrap()[0].contains("at most 0."));
            editor.follow_advice(&path).unwrap();
        }
        assert_eq!(advice(&editor), None);
        // A sphere that rolls gains 5/7 of 10 × 0.6 m/s each second.
        assert_near(&[Run::to(editor.text(), 0.07).playback.world().balls()[0].spin], &[-0.3 / 0.25]);
    }
}

#[test]
fn on_a_phone_a_drag_keeps_its_line_or_takes_that_of_another_ball() {
    let text = "view = [[0, 0], [4, 3]]\nball = [{position = [2, 1.5], radius = 0.2}, {position = [3.3, 2.33], radius = 0.2}]";
    let (mut bench, stage) = bench_of_size(Draft::open(text).unwrap(), DVec2::new(344.0, 268.0));
    drag(&mut bench, &stage, [2.0, 1.5], [1.03, 1.54]);
    assert_eq!(scene(&bench.editor).balls[0].position, [1.0, 1.5]);
    drag(&mut bench, &stage, [1.0, 1.5], [1.58, 2.39]);
    assert_eq!(scene(&bench.editor).balls[0].position, [1.6, 2.33]);
}

#[test]
fn a_ball_is_taken_where_the_run_has_brought_it() {
    let (mut bench, stage) = bench(gallery_scene("glancing"));
    let run = Run::to(bench.editor.text(), 0.6);
    assert!(bench.take_from_run(&stage, run.playback.world(), stage.camera().pixel([1.5, 1.6]), 10.0));
    bench.drag(&stage, stage.camera().pixel([1.0, 2.5]));
    assert_eq!(scene(&bench.editor).balls[0].position, [1.0, 2.5]);
}

#[test]
fn every_refusal_of_a_field_is_in_the_forms_words_and_the_readers_language() {
    let mut editor = Editor::new(gallery_scene("two-balls"));
    for kind in [Kind::Peg, Kind::Rail, Kind::Ring, Kind::Fill, Kind::String, Kind::Rod, Kind::Burst] {
        editor.add(kind, view(&editor)).unwrap();
    }
    let (words, mut causes) = (german(), std::collections::BTreeSet::new());
    for (part, _) in editor.parts(&words) {
        editor.select(Some(part));
        let world = if part.kind == Kind::Peg { editor.world_form(&words) } else { Vec::new() };
        for field in [editor.part_form(&words), world].concat().into_iter().flat_map(|section| section.fields)
        {
            let tries: &[&str] = match field.control {
                "flag" => &["true"],
                "text" | "prose" => &["B", "\u{7}"],
                "color" | "choice" => &[],
                _ => &["-9", "1e-50", "9000", "1e50"],
            };
            let refusals =
                tries.iter().filter_map(|typed| editor.clone().set(&field.path, typed, &words).err());
            causes.extend(refusals.map(|problem| problem.say(&words)));
        }
    }
    assert!(causes.len() > 25, "{causes:#?}");
    assert!(
        causes.iter().all(|cause| !cause.contains("Englisch") && !cause.contains(['`', '='])),
        "{causes:#?}"
    );
}

#[test]
fn a_new_ball_stands_ahead_of_the_last_and_a_new_ring_clear_of_the_ramp() {
    let mut editor = Editor::new(gallery_scene("empty-table"));
    editor.add(Kind::Ball, view(&editor)).unwrap();
    editor.add(Kind::Ball, view(&editor)).unwrap();
    editor.set("/ball/1/velocity/1", "-1", &english()).unwrap();
    editor.add(Kind::Ball, view(&editor)).unwrap();
    let [a, b, c] = [0, 1, 2].map(|ball| scene(&editor).balls[ball].position);
    assert!(b[0] > a[0] && b[1] == a[1] && c[1] < b[1], "{a:?} {b:?} {c:?}");

    let mut editor = crate::editor(RAMP);
    editor.add(Kind::Ring, view(&editor)).unwrap();
    let ring = &scene(&editor).rings[0];
    assert!(
        (DVec2::from(ring.position) - DVec2::new(2.5, 0.0)).dot(DVec2::new(0.6, 0.8)) > ring.radius,
        "{ring:?}"
    );
}

#[test]
fn pairs_follow_their_obstacles_and_species_and_changes_follow_their_pairs() {
    let mut editor = editor(
        "ball = [{ position = [0, 0], radius = 0.1, species = 'a' }, { position = [1, 0], radius = 0.1, species = 'b' }]\n\
         peg = [{ position = [0, 2], radius = 0.1 }, { position = [1, 2], radius = 0.1 }]\n\
         pair = [{ between = ['a', 'peg 0'], friction = 1 }, { between = ['a', 'b'], friction = 2 }, { between = ['a', 'peg 1'], friction = 3 }]\n\
         change = [{ time = 1, set = { 'pair.0.friction' = 4, 'pair.2.friction' = 5 } }]",
    );
    for part in ["peg/0", "ball/1"] {
        editor.select(Part::with_id(part));
        editor.remove().unwrap();
    }
    let scene = carom::Scene::parse(editor.text()).unwrap();
    let [pair] = &scene.pairs[..] else { panic!("{}", editor.text()) };
    assert_eq!((pair.between.join(" and "), pair.friction), ("a and peg 0".to_owned(), Some(3.0)));
    assert_eq!(scene.changes[0].set, [("pair.0.friction".to_owned(), 5.0.into())]);
}
