//! The timeline, the readouts and the table of impacts.

use carom_lab::{Bench, Results};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{Lab, present};
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The latest time that the run has reached.
    pub fn end(&self) -> f64 {
        self.record.end()
    }

    pub fn span(&self, player: &Player) -> f64 {
        self.record.span(player.time())
    }

    #[wasm_bindgen(js_name = readTime)]
    pub fn read_time(&self, typed: &str) -> Result<f64, JsError> {
        self.worded(carom_lab::read_time(typed, &self.words))
    }

    #[wasm_bindgen(js_name = drawTimeline)]
    pub fn draw_timeline(&self, player: &mut Player, span: f64, width: f64, height: f64) -> String {
        present(
            player,
            self.record.timeline_over(span, player.time(), DVec2::new(width, height), &self.words),
        )
    }

    /// As much of [`Player::readout`] as a lesson shows.
    pub fn readout(&self, player: &Player) -> String {
        json(&self.visibility().readout(&player.playback, &self.words))
    }

    /// The scene's results, as JSON.
    pub fn results(&mut self, player: &Player) -> String {
        let Bench { watched, course, .. } = &mut self.bench;
        json(&self.results.list_watched(watched, &player.playback, course.visibility(), &self.words))
    }

    #[wasm_bindgen(js_name = resultsRevision)]
    pub fn results_revision(&self) -> u32 {
        self.results_revision
    }

    /// Looks further ahead for the results that are pending.
    #[wasm_bindgen(js_name = finishResults)]
    pub fn finish_results(&mut self) {
        self.results = Results::default();
    }

    /// Rows of a heading and a value, as JSON.
    #[wasm_bindgen(js_name = gasReadout)]
    pub fn gas_readout(&self, player: &Player) -> String {
        json(&self.record.gas_readout(&player.playback, &self.words))
    }

    /// A page of the table of impacts, or that of the latest impact, as JSON.
    pub fn table(&self, player: &Player, page: Option<usize>) -> String {
        json(&self.record.table().page_at(page, &player.playback, &self.words))
    }

    #[wasm_bindgen(js_name = seekRow)]
    pub fn seek_row(&self, player: &mut Player, row: usize) {
        if let Some((hits, time)) = self.record.table().find(row) {
            player.playback.seek_impact(hits, time);
        }
    }
}
