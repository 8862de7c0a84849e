//! Predicting an impact. A question outlasts a look at other panels, and at earlier times of the run.

use carom_lab::{Mode, Prediction};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The view shows the prediction while the run stands on its impact: an open one under any panel, and an
    /// answered one only if `is_predicting`.
    #[wasm_bindgen(js_name = setMode)]
    pub fn set_mode(
        &mut self,
        player: &Player,
        is_building: bool,
        is_predicting: bool,
        follows_centre: bool,
    ) {
        self.bench.follows_centre = follows_centre;
        let plain = if is_building { Mode::Build } else { Mode::Watch };
        if let Mode::Predict(prediction) = std::mem::replace(&mut self.bench.mode, plain) {
            self.hidden_prediction = Some(prediction);
        }
        // Whoever has played on past the impact has seen its outcome.
        if self.has_open_prediction() && self.predicted.is_some_and(|rank| player.playback.rank() > rank) {
            (self.predicted, self.hidden_prediction) = (None, None);
        }
        // A link that was made during a question arrives on its impact, whose outcome must not show.
        if let Some(impact) = player.playback.latest_impact()
            && is_predicting
            && self.predicted.is_none()
            && player.playback.stands_on_impact()
        {
            self.hidden_prediction = Some(Prediction::new(player.playback.world(), impact));
            self.predicted = Some(player.playback.rank());
        }
        let is_wanted = is_predicting || self.has_open_prediction() && !is_building;
        let is_shown = is_wanted && self.predicted == Some(player.playback.rank());
        if let Some(prediction) = self.hidden_prediction.take_if(|_| is_shown) {
            self.bench.mode = Mode::Predict(prediction);
        }
    }

    /// Starts a prediction of the impact that `player` stands on.
    pub fn predict(&mut self, player: &Player) {
        if let Some(impact) = player.playback.latest_impact() {
            self.bench.mode = Mode::Predict(Prediction::new(player.playback.world(), impact));
            self.predicted = Some(player.playback.rank());
        }
    }

    /// Whether a prediction that is not shown still waits for its answer.
    #[wasm_bindgen(js_name = hasOpenPrediction)]
    pub fn has_open_prediction(&self) -> bool {
        self.predicted.is_some()
            && self.hidden_prediction.as_ref().is_some_and(|hidden| !hidden.is_revealed())
    }

    /// Whether a prediction waits for its answer, shown or not. Results and measurements would give that away.
    #[wasm_bindgen(js_name = isAsking)]
    pub fn is_asking(&self) -> bool {
        match &self.bench.mode {
            Mode::Predict(prediction) => !prediction.is_revealed(),
            _ => self.has_open_prediction(),
        }
    }

    #[wasm_bindgen(js_name = seekPrediction)]
    pub fn seek_prediction(&self, player: &mut Player) {
        if let Some((time, _, hits)) = self.predicted {
            player.playback.seek_impact(hits, time);
        }
    }

    /// The conditions and guesses of the prediction that is shown, or null, as JSON.
    pub fn prediction(&self, player: &Player) -> String {
        let Mode::Predict(prediction) = &self.bench.mode else { return json(&()) };
        let (world, words) = (player.playback.world(), &self.words);
        json(&json!({
            "conditions": prediction.conditions(world, words),
            "guesses": prediction.guesses(world, words),
            "isRevealed": prediction.is_revealed(),
        }))
    }

    /// The prediction tells why a guess is refused, if it is.
    pub fn guess(&mut self, index: usize, axis: usize, typed: &str) {
        if let Mode::Predict(prediction) = &mut self.bench.mode {
            let _ = prediction.set(index, axis, typed, &self.words);
        }
    }

    pub fn reveal(&mut self) {
        if let Mode::Predict(prediction) = &mut self.bench.mode {
            prediction.reveal();
        }
    }
}
