//! Measuring and predicting.

use carom_lab::{Mode, Prediction, Record};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{Lab, present};
use crate::{Player, Progress, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    pub fn step(&mut self, player: &mut Player) -> Result<Progress, JsError> {
        Ok(self.record.step(&mut player.playback)?.into())
    }

    pub fn cut(&mut self, player: &Player) {
        self.record.cut(&player.playback);
    }

    /// Starts the record anew, for this ball. The run must then be played again from its start.
    pub fn follow(&mut self, player: &mut Player, name: String) -> Result<(), JsError> {
        self.record = self.told(Record::of_ball(player.playback.start(), &name))?;
        self.followed = name;
        player.playback.rewind();
        Ok(())
    }

    pub fn span(&self, player: &Player) -> f64 {
        self.record.span(player.time())
    }

    pub fn loudness(&mut self) -> f64 {
        self.record.take_loudness()
    }

    #[wasm_bindgen(js_name = readTime)]
    pub fn read_time(&self, typed: &str) -> Result<f64, JsError> {
        self.told(carom_lab::read_time(typed, &self.words))
    }

    #[wasm_bindgen(js_name = drawTimeline)]
    pub fn draw_timeline(&self, player: &mut Player, width: f64, height: f64) -> String {
        present(player, self.record.timeline(player.time(), DVec2::new(width, height), &self.words))
    }

    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(
        &mut self,
        player: &mut Player,
        subject: &str,
        window: Option<f64>,
        width: f64,
        height: f64,
    ) -> Result<String, JsError> {
        let chart = self.chart(player, subject, window, DVec2::new(width, height))?;
        self.description = chart.description;
        Ok(present(player, chart.picture))
    }

    /// The chart last drawn, in words.
    pub fn description(&self) -> String {
        self.description.clone()
    }

    /// A page of the table of impacts, or its last, as JSON.
    pub fn table(&self, player: &Player, page: Option<usize>) -> String {
        json(&self.record.table().page(page.unwrap_or(usize::MAX), player.playback.world(), &self.words))
    }

    #[wasm_bindgen(js_name = seekRow)]
    pub fn seek_row(&self, player: &mut Player, row: usize) {
        if let Some((hits, time)) = self.record.table().find(row) {
            player.playback.seek_impact(hits, time);
        }
    }

    /// Starts a prediction of the impact that `player` stands on.
    pub fn predict(&mut self, player: &Player) {
        if let Some(impact) = player.playback.latest_impact() {
            self.bench.mode = Mode::Predict(Prediction::new(player.playback.world(), impact));
        }
    }

    /// The prediction's guesses, or null, as JSON.
    pub fn guesses(&self, player: &Player) -> String {
        let Mode::Predict(prediction) = &self.bench.mode else { return json(&()) };
        json(&prediction.guesses(player.playback.world(), &self.words))
    }

    pub fn guess(&mut self, index: usize, axis: usize, typed: &str) -> Result<(), JsError> {
        let Mode::Predict(prediction) = &mut self.bench.mode else { return Ok(()) };
        let outcome = prediction.set(index, axis, typed, &self.words);
        self.told(outcome)
    }

    pub fn reveal(&mut self) {
        self.prediction().map(Prediction::reveal);
    }

    #[wasm_bindgen(js_name = endPrediction)]
    pub fn end_prediction(&mut self) {
        if self.prediction().is_some() {
            self.bench.mode = Mode::Watch;
        }
    }
}
