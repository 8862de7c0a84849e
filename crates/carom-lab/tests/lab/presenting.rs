//! The table of balls, a scene's labels and looks in the lab, and the picture that stands while the lab loads.

use carom_draw::kit::Playable;
use carom_lab::{BallTable, Draft, Lab, Part, english, page};

use crate::{editor, gallery_scene, scene};

fn lab(text: &str) -> Lab {
    let mut lab = Lab::new(Draft::read(text).unwrap(), english());
    lab.resize([800.0, 500.0]);
    lab
}

const PAIR: &str = "view = [[0, 0], [6, 3]]
ball = [
  { name = 'A', position = [1, 1.5], velocity = [2, 0], radius = 0.5, mass = 3, color = '#f28e2b' },
  { name = 'B', position = [3, 1.5], radius = 0.5, color = '#f28e2b' },
]
";

#[test]
fn the_table_follows_the_run_and_typing_in_it_sets_the_start() {
    let mut lab = lab(PAIR);
    lab.player.playback.seek(1.5);
    while lab.step().unwrap() == carom_draw::Progress::Working {}
    let table = BallTable::of(&lab);
    assert_eq!(table.headings, ["Mass (kg)", "x (m)", "vx (m/s)", "px (kg m/s)"]);
    // They meet at 0.5 s, and leave at 1 and 3 m/s.
    assert_eq!([&table.rows[0].cells, &table.rows[1].cells], [&["3", "3", "1", "3"], &["1", "6", "3", "3"]]);
    assert_eq!(table.totals, ["4", "", "", "6"]);
    BallTable::set(&mut lab, 1, 0, "500 g").unwrap();
    BallTable::set(&mut lab, 1, 3, "-1,5").unwrap();
    assert!(BallTable::set(&mut lab, 1, 0, "0").is_err() && BallTable::set(&mut lab, 1, 2, "fast").is_err());
    lab.sync();
    assert_eq!(BallTable::of(&lab).rows[1].cells, ["0.5", "3", "−3", "−1.5"]);
}

#[test]
fn a_hidden_mass_shows_in_no_label_no_colour_and_no_table() {
    let lesson = "color_by = 'mass'
label = [{ ball = 'A', text = 'weighs {A.mass}' }]
lesson = { value = [{ key = 'A.mass', hidden = true }], step = [{ question = [{ of = 'A.mass' }] }] }
";
    let [light, heavy] = ["mass = 0.2", "mass = 3"].map(|mass| {
        let mut lab = lab(&format!("{lesson}{}", PAIR.replace("mass = 3", mass)));
        lab.bench.course.begin("17").unwrap();
        lab.sync();
        assert!(BallTable::of(&lab).rows.is_empty());
        lab.picture(None)
    });
    assert!(light.labels.iter().any(|label| label.text == "weighs ?"));
    assert_eq!(light, heavy);
    assert!(
        !page::lab_picture(Draft::read(&format!("{lesson}{PAIR}")).unwrap().world(), &english())
            .contains("weighs")
    );
}

#[test]
fn a_student_sees_a_label_of_a_moment_only_once_the_run_has_come_there() {
    let lesson = "label = [{ ball = 'B', text = 'leaves at {B.speed, after 1}' }]
lesson.step = [{ question = [{ of = 'B.speed', when = 'after 1' }] }]
";
    let mut lab = lab(&format!("{lesson}{PAIR}"));
    lab.bench.course.begin("17").unwrap();
    lab.sync();
    for (time, wanted) in [(0.0, "leaves at ?"), (0.4, "leaves at ?"), (0.6, "leaves at 3 m/s")] {
        lab.player.playback.seek(time);
        while lab.step().unwrap() == carom_draw::Progress::Working {}
        let labels = lab.picture(None).labels;
        assert!(labels.iter().any(|label| label.text.replace('\u{a0}', " ") == wanted), "{labels:?}");
    }
}

#[test]
fn a_shot_shows_in_the_table_and_outlasts_a_new_mass() {
    let mut lab = lab(&format!("throwable = true\n{PAIR}"));
    lab.player.playback.throw(0, [2.5, 0.0]).unwrap();
    lab.player.playback.rewind();
    assert_eq!(BallTable::of(&lab).rows[0].cells[2], "2.5");
    BallTable::set(&mut lab, 1, 0, "2").unwrap();
    lab.sync();
    let balls = &lab.player.playback.start().scene().balls;
    assert_eq!((balls[0].velocity, balls[1].mass), ([2.5, 0.0], 2.0));
}

#[test]
fn a_time_is_typed_in_the_unit_of_the_scene_or_in_any_other() {
    let record =
        |name| carom_lab::Record::new(&carom::World::new(&carom::Scene::built_in(name).unwrap()).unwrap());
    let (molecules, balls) = (record("nitrogen"), record("head-on"));
    assert_eq!([molecules.time_unit().0, balls.time_unit().0], ["ps", "s"]);
    for (record, typed, time) in [
        (&molecules, "150", 150e-12),
        (&molecules, "150 ps", 150e-12),
        (&molecules, "2 ns", 2e-9),
        (&molecules, "1e-10 s", 1e-10),
        (&balls, "1.5", 1.5),
        (&balls, "20 ms", 0.02),
    ] {
        assert!((record.read_time(typed, &english()).unwrap() / time - 1.0).abs() < 1e-15, "{typed}");
    }
    assert!(["-1", "soon", "3 m"].iter().all(|typed| balls.read_time(typed, &english()).is_err()));
}

#[test]
fn labels_and_the_followed_ball_keep_up_with_renaming_and_deleting() {
    let labels = "follow = 'B'\nlabel = [{ ball = 'B', text = 'at {B.speed}' }, { position = [1, 1], text = '{A.mass}' }]\n";
    let mut editor = editor(&format!("{labels}{PAIR}"));
    editor.set("/ball/1/name", "C", &english()).unwrap();
    let renamed = scene(&editor);
    assert_eq!((renamed.follow.as_deref(), renamed.labels[0].ball.as_deref()), (Some("C"), Some("C")));
    assert_eq!(renamed.labels[0].text.versions(), ["at {C.speed}"]);
    editor.select(Some(Part::ball(1)));
    editor.remove().unwrap();
    assert_eq!((scene(&editor).follow.as_deref(), scene(&editor).labels.len()), (None, 1));
}

#[test]
fn only_molecules_have_a_graph_in_kelvin() {
    for (name, is_offered) in [("nitrogen", true), ("gas", false)] {
        let world = carom::World::new(&carom::Scene::built_in(name).unwrap()).unwrap();
        let graphs = carom_lab::Record::new(&world).graphs(&world, &carom_lab::Visibility::ALL, &english());
        assert_eq!(graphs.iter().any(|graph| graph.0 == "kelvin"), is_offered, "{name}");
    }
}

#[test]
fn a_temperature_can_be_typed_in_kelvin() {
    let mut editor = carom_lab::Editor::new(gallery_scene("warming-a-gas"));
    editor.set("/side/floor/temperature", "1000 K", &english()).unwrap();
    assert_eq!(scene(&editor).side.floor.unwrap().temperature, Some(1.380649e-20));
}

#[test]
fn the_first_picture_in_index_html_is_that_of_its_scene() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../index.html");
    let (text, picture) = (
        std::fs::read_to_string(path).unwrap(),
        page::lab_picture(gallery_scene("two-balls").world(), &english()),
    );
    let (before, rest) = text.split_once("<carom-lab page>\n").unwrap();
    let fresh = format!(
        "{before}<carom-lab page>\n{picture}\n<noscript>{}",
        rest.split_once("<noscript>").unwrap().1
    );
    if std::env::var_os("CAROM_REWRITE").is_some() {
        return std::fs::write(path, fresh).unwrap();
    }
    assert!(text == fresh, "index.html is stale; run this test with CAROM_REWRITE=1");
}
