//! Building, measuring, predicting and sharing scenes that are driven.

use carom::Side;
use carom_draw::Coloring;
use carom_lab::page::{self, Showing};
use carom_lab::{Draft, Kind, Part, Prediction, english};

use crate::{Run, assert_near, bench, drag, editor, gallery_scene, scene, view};

/// 2 kg at 3 m/s meets the right wall, which has these keys, about half a second in.
fn against(side: &str) -> String {
    format!(
        "box.right = 2\nside.right = {{ {side} }}\nball = [{{ position = [0, 0], velocity = [3, 0], radius = 0.5, mass = 2 }}]"
    )
}

#[test]
fn a_side_is_a_part_with_fields() {
    let (mut editor, words) = (editor(gallery_scene("empty-table").text()), english());
    let (right, _) = editor.parts(&words).into_iter().find(|(_, name)| name == "Right wall").unwrap();
    editor.select(Some(right));
    let set = |editor: &mut carom_lab::Editor, label: &str, typed: &str| {
        let mut fields = editor.part_form(&words).into_iter().flat_map(|section| section.fields);
        let path = fields.find(|field| field.label == label).unwrap().path;
        editor.set(&path, typed, &words).map_err(|problem| problem.say(&words))
    };
    assert!(set(&mut editor, "Force on it (N)", "-3").unwrap_err().starts_with("Right wall: Only a piston"));
    for (label, typed) in [
        ("Piston mass (kg)", "5"),
        ("Force on it (N)", "-3 N"),
        ("Temperature kT (J)", "2"),
        ("Position (m)", "3"),
    ] {
        set(&mut editor, label, typed).unwrap();
    }
    assert!(
        editor.text().contains("[side.right]\nmass = 5\nforce = -3\ntemperature = 2\n"),
        "{}",
        editor.text()
    );
    assert_eq!(scene(&editor).sides.right, Some(3.0));
    assert!(set(&mut editor, "Shakes by (m)", "0.1").unwrap_err().contains("cannot have a mass"));
    set(&mut editor, "Temperature kT (J)", "").unwrap();
    assert_eq!(scene(&editor).side.get(Side::Right).unwrap().temperature, None);
}

#[test]
fn a_side_gets_its_table_however_the_others_are_written() {
    for others in ["side.left.slide = 1", "side = { left = { slide = 1 } }", "[side.left]\nslide = 1"] {
        let mut editor = editor(&format!("box = {{ left = 0, right = 1 }}\n{others}"));
        editor.set("/side/right/slide", "2", &english()).unwrap();
        assert_eq!(
            [Side::Left, Side::Right].map(|side| scene(&editor).side.get(side).unwrap().slide),
            [1.0, 2.0]
        );
    }
}

#[test]
fn a_bath_comes_and_goes_whole() {
    let mut editor = editor("box.floor = 0");
    editor.set("/bath/temperature", "3", &english()).unwrap();
    assert_eq!(scene(&editor).bath, Some(carom::scene::Bath::new(3.0, 1.0)));
    editor.set("/bath/rate", "", &english()).unwrap();
    assert_eq!(editor.text().trim(), "box.floor = 0");
}

#[test]
fn an_arc_is_shaped_by_its_handles_and_a_side_is_dragged() {
    let text = "view = [[0, 0], [4, 3]]\nbox = { left = 0, right = 4, floor = 0 }
        arc = [{ position = [2, 1.5], radius = 1, degrees = [180, 360] }]";
    let (mut bench, stage) = bench(Draft::open(text).unwrap());
    bench.editor.select(Part::with_id("arc/0"));
    drag(&mut bench, &stage, [3.0, 1.5], [2.0, 2.8]);
    drag(&mut bench, &stage, [1.0, 1.5], [1.2, 0.7]);
    assert_eq!(scene(&bench.editor).arcs[0].degrees, [225.0, 450.0]);
    drag(&mut bench, &stage, [2.0, 0.5], [2.2, 0.5]);
    drag(&mut bench, &stage, [4.0, 2.0], [3.6, 2.3]);
    assert_eq!(
        (scene(&bench.editor).arcs[0].position, scene(&bench.editor).sides.right),
        ([2.2, 1.5], Some(3.6))
    );
    let view = view(&bench.editor);
    bench.editor.add(Kind::Arc, view).unwrap();
    assert_eq!(scene(&bench.editor).arcs[1].degrees, [180.0, 360.0]);
}

#[test]
fn timed_changes_follow_the_parts_that_they_name() {
    let text = "box = { left = 0, right = 4 }
peg = [{ position = [1, 0], radius = 0.1 }, { position = [2, 0], radius = 0.1 }]
[side.right]
velocity = -0.1
[[change]]
time = 1 # first
set = { 'peg.0.solid' = false }
[[change]]
time = 2
set.peg.1.solid = false
set.side.right.velocity = 0
";
    let json = serde_json::to_string(&carom::Scene::parse(text).unwrap()).unwrap();
    for mut editor in [editor(text), editor(&json)] {
        assert!(editor.text().contains("[[change]]"), "{}", editor.text());
        let mut keys_without = |id: &str| {
            editor.select(Part::with_id(id));
            editor.remove().unwrap();
            let changes = scene(&editor).changes.iter();
            changes
                .flat_map(|change| change.set.iter().map(|(key, _)| format!("{} {key}", change.time)))
                .collect::<Vec<_>>()
        };
        assert_eq!(keys_without("peg/0"), ["2 peg.0.solid", "2 side.right.velocity"]);
        assert_eq!(keys_without("side/1"), ["2 peg.0.solid"]);
        assert_eq!((scene(&editor).sides.right, scene(&editor).side.right), (None, None));
    }
}

#[test]
fn the_graph_and_the_table_have_a_sides_work() {
    // It leaves at −5 m/s, and so gains 25 − 9 J, at t = 1.5 / 4.
    let run = Run::to(&against("velocity = -1"), 1.0);
    let jump: Vec<_> = run.samples("work").into_iter().filter(|row| (row[0] - 0.375).abs() < 1e-9).collect();
    assert_near(&jump.concat(), &[0.375, 0.0, 0.0, 0.0, 0.375, 16.0, 16.0, 0.0]);
    assert!(run.table().trim_end().ends_with(",2,3,0,-5,0,0,-1,0,-1,0,16,0"), "{}", run.table());
}

#[test]
fn a_pistons_energy_is_kinetic_and_a_thermal_sides_is_heat() {
    for row in Run::to(&against("mass = 6, velocity = -1"), 1.0).samples("energy") {
        assert_near(&row[1..], &[12.0, 12.0]);
    }
    let rows = Run::to(&against("temperature = 50"), 1.0).samples("work");
    assert_ne!(rows[rows.len() - 1][3], 0.0);
    rows.iter().for_each(|row| assert_near(&row[1..3], &[row[3], 0.0]));
}

#[test]
fn a_prediction_tells_how_a_side_moves_and_asks_nothing_random() {
    let asked = |side: &str| {
        let mut world = Draft::open(&against(side)).unwrap().world().clone();
        let impact = world.next_impact(1.0).unwrap().unwrap();
        let prediction = Prediction::new(&world, &impact);
        (prediction.conditions(&world, &english()), prediction.guesses(&world, &english()).len())
    };
    let cases = [
        ("velocity = -1", "is driven at (−1, 0) m/s", 1),
        ("mass = 6", "is a piston of 6 kg", 1),
        ("slide = 2", "slides at (0, 2) m/s", 1),
        ("temperature = 1", "cannot be predicted", 0),
    ];
    for (side, wanted, count) in cases {
        let (conditions, guesses) = asked(side);
        assert!(
            conditions.contains(wanted) && !conditions.contains("Fixed") && guesses == count,
            "{conditions}"
        );
    }
}

#[test]
fn a_snippet_carries_the_colours_and_the_controls_that_were_used() {
    let text = against("mass = 6");
    let mut run = Run::to(&text, 0.25);
    run.playback.set("gravity.y", -2.0).unwrap();
    let mut showing = Showing::default();
    (showing.coloring, showing.run) = (Coloring::Speed, run.playback.replay());
    let snippet = page::snippet(&Draft::open(&text).unwrap(), showing, "alone.html", &english());
    let wanted = r#"<carom-scene color-by="speed" run='{"hand":[[0.25,{"set":["gravity.y",-2.0]}]],"at":"start"}' style="display:block">"#;
    assert!(snippet.contains(wanted), "{snippet}");
}
