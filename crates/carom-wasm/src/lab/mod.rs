//! Bindings for `<carom-lab>`. A [`Lab`] works beside a [`Player`], which runs its scene.

mod charts;
mod editing;
mod experiments;
mod lessons;
mod measuring;
mod notebook;
mod predicting;
mod running;
mod sharing;
mod view;
mod work;

use carom_draw::kit::{Rank, Replay};
use carom_draw::{Picture, Words};
use carom_lab::{
    Bench, Deletion, Draft, Gallery, Marking, Notebook, Prediction, Problem, Record, Results, Review,
    Visibility,
};
use wasm_bindgen::prelude::*;

use crate::{Player, json};

/// Most methods are those of [`Bench`], its editor, and [`Record`]. What they refuse, they throw in words.
#[wasm_bindgen]
pub struct Lab {
    bench: Bench,
    record: Record,
    gallery: Gallery,
    words: Words,
    /// The name of the ball that graphs follow, if one is chosen.
    followed: String,
    results: Results,
    /// It changes whenever the results start anew.
    results_revision: u32,
    notebook: Notebook,
    /// The trials that were deleted last.
    deletion: Option<Deletion>,
    /// The class that is being marked.
    marking: Option<Marking>,
    /// The editor's revision for which the lesson's right answers were last found, and those answers.
    answers: Option<(u64, Vec<Option<String>>)>,
    /// The editor's revision whose lesson is being reviewed, and that review.
    review: Option<(u64, Review)>,
    /// The revisions of the editor and of the course that the player runs.
    running: Option<[u64; 2]>,
    /// The run of a link that has just been opened, with the place where it stood.
    opened_run: Option<Replay>,
    /// The place in the run of the impact that is being predicted.
    predicted: Option<Rank>,
    /// The prediction, while the view shows something else.
    hidden_prediction: Option<Prediction>,
    /// The chart last drawn, in words.
    description: String,
}

impl Lab {
    fn worded<T>(&self, outcome: Result<T, Problem>) -> Result<T, JsError> {
        outcome.map_err(|problem| JsError::new(&problem.say(&self.words)))
    }

    /// The scene that runs, which in a lesson is the student's own.
    fn draft(&self) -> &Draft {
        self.bench.draft()
    }

    /// The scene as it is written. Only this one is ever shared.
    fn written(&self) -> &Draft {
        self.bench.editor.draft()
    }

    fn visibility(&self) -> &Visibility {
        self.bench.course.visibility()
    }

    /// Call this when another scene has been opened. Its lesson asks who is there, unless `is_teaching`.
    fn show_opened(&mut self, is_teaching: bool) {
        self.bench.course.set_reader(is_teaching, "");
        self.bench.course.follow(&self.bench.editor);
        self.bench.fit();
        (self.marking, self.running) = (None, None);
    }

    fn view(&self, player: &Player) -> Picture {
        self.bench.picture(&player.stage, &player.playback, player.layers, &self.words)
    }
}

/// Hands `picture` to the page as [`Player::draw`] does.
fn present(player: &mut Player, picture: Picture) -> String {
    player.picture = picture;
    json(&player.picture)
}
