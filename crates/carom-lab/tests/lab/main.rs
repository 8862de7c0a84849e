//! The lab's workings, without a browser.

mod authoring;
mod building;
mod building_forces;
mod catalogues;
mod document;
mod driving;
mod editing;
mod fair_marks;
mod force_quantities;
mod forms;
mod gallery;
mod instruments;
mod joining;
mod joint_events;
mod lessons;
mod links;
mod machines;
mod marking;
mod measured_data;
mod measuring;
mod notebook;
mod one_run;
mod predicting;
mod presenting;
mod quantities;
mod results;
mod sharing;
mod sliders;
mod stored;
mod student;
mod textbook;
mod viewing;
mod whole_lab;
mod work;

use std::sync::LazyLock;

use carom::Scene;
use carom_draw::{Playback, Progress, Stage, Words};
use carom_lab::{Bench, Draft, Editor, Gallery, Mode, Record, english};
use glam::DVec2;

/// The catalogue, for tests that need it thousands of times. Reading it takes longer than a short run.
static ENGLISH: LazyLock<Words> = LazyLock::new(english);

/// 2 kg at 3 m/s meets 1 kg at rest after half a second. With e = 0.5 they leave at 1.5 and 3 m/s.
const PAIR: &str = "restitution = 0.5 # half
view = [[-1, -2], [5, 2]]

[[ball]]
name = 'A'
position = [0, 0]
velocity = [3, 0]
radius = 0.25
mass = 2

[[ball]]
name = 'B'
position = [2, 0]
radius = 0.25
";

fn editor(text: &str) -> Editor {
    Editor::new(Draft::open(text).unwrap())
}

fn scene(editor: &Editor) -> &Scene {
    editor.draft().world().scene()
}

fn view(editor: &Editor) -> [DVec2; 2] {
    editor.draft().world().view().map(DVec2::from)
}

/// A scene in the mode for building, and its stage.
fn bench(draft: Draft) -> (Bench, Stage) {
    bench_of_size(draft, DVec2::new(862.0, 642.0))
}

fn bench_of_size(draft: Draft, size: DVec2) -> (Bench, Stage) {
    let mut bench = Bench::new(draft);
    bench.mode = Mode::Build;
    bench.viewport.resize(size);
    let world = bench.editor.draft().world();
    let stage = bench.frame(&Stage::new(world, size.x), world);
    (bench, stage)
}

/// Between two points of the world.
fn drag(bench: &mut Bench, stage: &Stage, from: [f64; 2], to: [f64; 2]) {
    let [from, to] = [from, to].map(|point| stage.camera().pixel(point));
    assert!(bench.take(stage, from, 10.0));
    (1..=5).for_each(|step| bench.drag(stage, from.lerp(to, f64::from(step) / 5.0)));
    bench.let_go();
}

fn gallery_scene(name: &str) -> Draft {
    Draft::open(Gallery::default().source(name).unwrap()).unwrap()
}

/// Every entry of the language with this code: the figure's and the lab's.
fn entries(code: &str) -> Vec<(String, String)> {
    let of_crate = |name: &str| {
        let json =
            std::fs::read_to_string(format!("{}/../{name}/words/{code}.json", env!("CARGO_MANIFEST_DIR")));
        serde_json::from_str::<std::collections::BTreeMap<String, String>>(&json.unwrap()).unwrap()
    };
    of_crate("carom-draw").into_iter().chain(of_crate("carom-lab")).collect()
}

fn german() -> Words {
    Words::new(entries("de"))
}

/// A scene that is being played and recorded.
struct Run {
    playback: Playback,
    record: Record,
}

impl Run {
    fn to(text: &str, time: f64) -> Self {
        let world = Draft::open(text).unwrap().world().clone();
        let mut run = Self { record: Record::new(&world), playback: Playback::new(world) };
        run.seek(time);
        run
    }

    /// Like [`Run::to`], with a record that has the forces on the balls too.
    fn with_forces(text: &str, time: f64) -> Self {
        let mut run = Self::to(text, 0.0);
        run.record = run.record.with_forces(run.playback.start());
        run.seek(time);
        run
    }

    fn seek(&mut self, time: f64) {
        self.playback.seek(time);
        self.finish();
    }

    fn finish(&mut self) -> Progress {
        let mut steps = std::iter::repeat_with(|| self.record.step(&mut self.playback).unwrap());
        steps.find(|progress| *progress != Progress::Working).unwrap()
    }

    /// The rows of a graph's CSV.
    fn samples(&self, quantity: &str) -> Vec<Vec<f64>> {
        let csv = self.record.csv(quantity, self.playback.world(), &english());
        csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
    }

    fn table(&self) -> String {
        self.record.table().csv(self.playback.world(), &english())
    }
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64]) {
    let is_near = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(is_near && actual.len() == expected.len(), "{actual:?} is not {expected:?}");
}

/// The name and the text of each built-in lesson.
fn built_in_lessons() -> Vec<(&'static str, &'static str)> {
    let sources = carom::Scene::built_in_sources().iter().copied();
    sources.filter(|(name, _)| carom::Scene::built_in_topic(name) == Some("lessons")).collect()
}
