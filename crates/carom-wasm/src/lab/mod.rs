//! Bindings for `<carom-lab>`. A [`Lab`] works beside a [`Player`], which runs its scene.

mod editing;
mod measuring;
mod predicting;
mod running;
mod sharing;
mod view;

use carom::Scene;
use carom_draw::kit::{Rank, Replay};
use carom_draw::{Picture, Words};
use carom_lab::{Bench, Chart, Draft, Gallery, Prediction, Problem, Quantity, Record};
use glam::DVec2;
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
    /// The editor's revision that the player runs.
    running: u64,
    /// The run that came with a scene that has just been opened.
    opened_run: Option<Replay>,
    /// What the hand did in the last few scenes, for when Undo brings one back.
    earlier_runs: Vec<(Scene, Replay)>,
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

    fn draft(&self) -> &Draft {
        self.bench.editor.draft()
    }

    /// `subject` is `momenta`, `speeds`, or the quantity of a graph.
    fn chart(
        &self,
        record: &Record,
        player: &Player,
        subject: &str,
        window: Option<f64>,
        size: DVec2,
    ) -> Result<Chart, JsError> {
        let (world, words) = (player.playback.world(), &self.words);
        Ok(match Quantity::named(subject) {
            Some(quantity) => record.graph(quantity, window, &player.playback, size, words),
            None if subject == "speeds" => Chart::speeds(world, size, words)?,
            None => Chart::momenta(world, size, words),
        })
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
