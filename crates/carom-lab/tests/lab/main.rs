//! The lab's workings, without a browser.

mod catalogues;
mod editing;
mod links;
mod measuring;
mod sharing;

use carom_draw::{Playback, Progress, Words};
use carom_lab::{Draft, Editor, Gallery, Record, english};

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

fn gallery_scene(name: &str) -> Draft {
    Draft::open(Gallery::default().source(name).unwrap()).unwrap()
}

fn catalogue(json: &str) -> Words {
    Words::new(serde_json::from_str::<std::collections::BTreeMap<String, String>>(json).unwrap())
}

fn german() -> Words {
    catalogue(include_str!("../../words/de.json"))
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
        let quantity = carom_lab::Quantity::named(quantity).unwrap();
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
