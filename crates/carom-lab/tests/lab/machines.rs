//! Sources, sinks, gates and moving obstacles under Build, and what is measured while balls come and go.

use carom::Scene;
use carom::scene::keys::Kind;
use carom_draw::{Layers, Stage};
use carom_lab::{Editor, Part, Results, Visibility, english};
use glam::DVec2;

use crate::{Run, bench, drag, editor, gallery_scene, german, scene, view};

/// A goes into the sink at 1 s. B meets C at 2 s, and stops; C goes through the gate at 3 s.
const LOSES_A: &str = "ball = [
  { name = 'A', position = [0, 2], velocity = [1, 0], radius = 0.25, mass = 3 },
  { name = 'B', position = [0, 0], velocity = [1, 0], radius = 0.25 },
  { name = 'C', position = [2.5, 0], radius = 0.25 },
]
sink = [{ region = [[1, 1], [2, 3]] }]
gate = [{ points = [[3.5, -1], [3.5, 1]] }]
";

fn results(run: &Run) -> Vec<String> {
    let outcomes = Results::default().list(&run.playback, &Visibility::ALL, None, &english());
    outcomes.into_iter().map(|outcome| format!("{}: {}", outcome.label, outcome.text)).collect()
}

fn paths(editor: &Editor) -> Vec<String> {
    let fields = editor.part_form(&german()).into_iter().flat_map(|section| section.fields);
    fields.map(|field| field.path).collect()
}

#[test]
fn results_follow_their_balls_when_an_earlier_one_has_gone() {
    let keys = [
        "B.position.x",
        "C.speed",
        "sink.0.count",
        "sink.0.mass",
        "gate.0.forward",
        "gate.0.backward",
        "balls",
    ];
    let listed: String = keys.iter().map(|key| format!("[[result]]\nof = '{key}'\n")).collect();
    let run = Run::to(&format!("{LOSES_A}{listed}[[result]]\nof = 'B.distance'\nwhen = 4"), 4.0);
    let values: Vec<_> =
        results(&run).iter().map(|line| line.rsplit(": ").next().unwrap().to_owned()).collect();
    assert_eq!(values, ["2 m", "1 m/s", "1", "3 kg", "1", "0", "2", "2 m"]);
}

#[test]
fn the_table_and_the_graphs_keep_their_balls_apart() {
    let mut run = Run::to(LOSES_A, 4.0);
    let graph = run.record.csv("x", run.playback.world(), &english());
    let last: Vec<&str> = graph.lines().last().unwrap().split(',').collect();
    assert!(last[1].parse::<f64>().ok().is_none_or(f64::is_nan) && last[2..] == ["2", "4.5"], "{last:?}");
    for time in [4.0, 0.5] {
        run.seek(time);
        assert_eq!(run.table().lines().nth(1), Some("1,B,C,2,1,1,1,1,0,0,0,1,0,0,1,0"));
    }
}

#[test]
fn a_scene_that_starts_without_a_ball_has_every_graph_and_layer() {
    let text = "gravity = [0, -10]\nrestitution = 0.5\nview = [[-2, -2], [2, 2]]
        source = [{ position = [0.1, 1], radius = 0.1, rate = 5 }]
        peg = [{ position = [0, 0], radius = 0.3, spin = 2 }]\nsink = [{ region = [[-9, -2], [9, -1]] }]";
    let (mut run, words, size) = (Run::with_forces(text, 0.0), english(), DVec2::new(400.0, 300.0));
    let layers: Layers =
        "velocities trails forces centre impacts masses free-body accelerations momenta energy ghosts"
            .parse()
            .unwrap();
    for time in [0.0, 0.3, 2.0, 1.0] {
        if time > 0.0 {
            run.seek(time);
        }
        let world = run.playback.world();
        Stage::new(run.playback.start(), 400.0).picture(&run.playback, layers, &words);
        for (name, ..) in run.record.graphs(world, &Visibility::ALL, &words) {
            run.record.chart(name.as_str().into(), &run.playback, size, &words);
        }
        carom_lab::Chart::momenta(world, size, &words);
        drop(carom_lab::Chart::speeds(world, size, &words));
        run.record.gas_readout(&run.playback, &words);
        run.record.table().page_at(None, &run.playback, &words);
    }
}

#[test]
fn the_temperature_under_shear_leaves_out_the_flow() {
    // The flow at the ball is 0.5 × 2 m/s, so it moves at 2 m/s through it.
    let text = "shear = 0.5\nbox = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }
        ball = [{ position = [5, 7], velocity = [3, 0], radius = 1 }]
        result = [{ of = 'temperature' }, { of = 'mean_speed' }, { of = 'area_fraction' }]";
    let lines = results(&Run::to(text, 1.0));
    assert!(
        lines.iter().zip([" 2 J", " 2 m/s", " 0.03142"]).all(|(line, end)| line.ends_with(end)),
        "{lines:?}"
    );
}

#[test]
fn sources_sinks_and_gates_are_added_edited_removed_and_brought_back() {
    for name in ["empty-room", "empty-table"] {
        let (mut editor, words) = (Editor::new(gallery_scene(name)), english());
        for kind in [Kind::Source, Kind::Sink, Kind::Gate].repeat(2) {
            editor.add(kind, view(&editor)).unwrap();
            assert!(!paths(&editor).is_empty());
        }
        editor.set("/source/0/rate", "7", &words).unwrap();
        editor.set("/source/0/count", "", &words).unwrap();
        assert_eq!((scene(&editor).sources[0].rate, scene(&editor).sources[0].count), (7.0, None));
        let before = Scene::clone(scene(&editor));
        assert!(
            before.sources[0].position != before.sources[1].position && before.sinks[0] != before.sinks[1]
        );
        for id in ["source/0", "sink/0", "gate/0"] {
            editor.select(Part::with_id(id));
            editor.remove().unwrap();
        }
        assert_eq!(scene(&editor).gates, before.gates[1..]);
        (0..3).for_each(|_| editor.undo().unwrap());
        assert_eq!(*scene(&editor), before);
    }
}

#[test]
fn each_is_dragged_as_a_whole_and_pushes_no_ball() {
    let text = "view = [[0, 0], [8, 6]]\nball = [{ position = [4, 3], radius = 0.2 }]
        source = [{ position = [1, 5], radius = 0.1, rate = 1 }, { region = [[6, 4], [7, 5]], radius = 0.1, rate = 1 }]
        sink = [{ position = [1, 1], radius = 0.5 }]\ngate = [{ points = [[3, 2], [3, 4]] }]
        ring = [{ position = [6, 1], radius = 0.6, pivot = [6.2, 1], spin = 1 }]";
    let (mut bench, stage) = bench(editor(text).draft().clone());
    for (from, to) in
        [[1.0, 5.0], [6.5, 4.5], [1.0, 1.0], [3.0, 2.5], [6.6, 1.0]].map(|[x, y]| ([x, y], [x + 1.0, y]))
    {
        drag(&mut bench, &stage, from, to);
    }
    let moved = scene(&bench.editor);
    assert_eq!(
        (moved.sources[0].position, moved.sources[1].region),
        (Some([2.0, 5.0]), Some([[7.0, 4.0], [8.0, 5.0]]))
    );
    assert_eq!((moved.sinks[0].position, moved.gates[0].points[0]), (Some([2.0, 1.0]), [4.0, 2.0]));
    assert_eq!((moved.rings[0].pivot, moved.balls[0].position), (Some([7.2, 1.0]), [4.0, 3.0]));
    bench.editor.select(Part::with_id("source/1"));
    assert!(paths(&bench.editor).iter().all(|path| !path.contains("position")));
}

#[test]
fn a_pivot_starts_from_the_centre_and_goes_when_it_is_emptied() {
    let (mut editor, words) = (editor("ring = [{ position = [1, 2], radius = 1 }]"), english());
    for (path, typed) in [("spin", "3"), ("velocity/0", "4"), ("pivot/0", "5")] {
        editor.set(&format!("/ring/0/{path}"), typed, &words).unwrap();
    }
    let ring = &scene(&editor).rings[0];
    assert_eq!((ring.spin, ring.velocity, ring.pivot), (3.0, [4.0, 0.0], Some([5.0, 2.0])));
    editor.set("/ring/0/pivot/1", "", &words).unwrap();
    assert_eq!(scene(&editor).rings[0].pivot, None);
    assert!(editor.set("/shear", "1", &words).unwrap_err().say(&words).contains("all four sides wrap"));
}

#[test]
fn a_ball_that_is_shot_any_way_on_the_pool_table_stays_on_it_or_is_pocketed() {
    let (mut scene, mut pocketed) = (Scene::built_in("pool").unwrap(), 0);
    scene.fills.clear();
    for degrees in 0..360 {
        let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
        scene.balls[0].velocity = [2.0 * cosine, 2.0 * sine];
        let mut world = carom::World::new(&scene).unwrap();
        world.advance_to(15.0).unwrap();
        let is_on_table = |[x, y]: [f64; 2]| (0.0..2.54).contains(&x) && y.abs() < 0.635;
        assert!(world.iter_balls().all(|ball| is_on_table(ball.position)), "{degrees}°");
        pocketed += 2 - world.ball_count();
    }
    assert!(pocketed > 0);
}
