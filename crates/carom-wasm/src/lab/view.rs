//! Binds the view of the scene, and the prediction that it can show. Points are in pixels.

use carom_lab::{Mode, PredictionPage};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::parts::{Prediction, View};

#[wasm_bindgen]
impl View {
    pub fn setMode(&self, is_building: bool, is_predicting: bool, follows_centre: bool) {
        self.0.with(|lab| {
            lab.bench.follows_centre = follows_centre;
            lab.predictor.set_mode(&mut lab.bench.mode, &lab.player.playback, is_building, is_predicting);
        });
    }

    pub fn pan(&self, x: f64, y: f64) {
        self.0.with(|lab| lab.bench.pan(DVec2::new(x, y)));
    }

    pub fn zoom(&self, factor: f64, x: f64, y: f64) {
        self.0.with(|lab| lab.bench.viewport.zoom(factor, DVec2::new(x, y)));
    }

    /// Shows the whole scene, with every ball and side where it is now.
    pub fn fit(&self) {
        self.0.with(|lab| {
            lab.bench.fit();
            lab.bench.viewport.take_in(lab.player.playback.world());
        });
    }

    pub fn isMoved(&self) -> bool {
        self.0.with(|lab| lab.bench.viewport.is_moved())
    }

    pub fn canTake(&self, x: f64, y: f64, reach: f64) -> bool {
        self.0.with(|lab| lab.bench.can_take(&lab.player.stage, DVec2::new(x, y), reach))
    }

    pub fn hasInstrumentAt(&self, x: f64, y: f64, reach: f64) -> bool {
        self.0.with(|lab| lab.bench.has_instrument_at(&lab.player.stage, DVec2::new(x, y), reach))
    }

    pub fn take(&self, x: f64, y: f64, reach: f64, is_building: bool) -> bool {
        self.0.with(|lab| lab.take(DVec2::new(x, y), reach, is_building))
    }

    pub fn drag(&self, x: f64, y: f64) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.drag(DVec2::new(x, y)))
    }

    pub fn nudge(&self, x: f64, y: f64, is_fine: bool) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.nudge(&lab.player.stage, DVec2::new(x, y), is_fine))
    }
}

#[wasm_bindgen]
impl Prediction {
    pub fn page(&self) -> String {
        self.0.json(|lab| PredictionPage::of(&lab.bench.mode, &lab.player.playback, &lab.player.words))
    }

    /// Whether the view shows a prediction, answered or not.
    pub fn isShown(&self) -> bool {
        self.0.with(|lab| matches!(lab.bench.mode, Mode::Predict(_)))
    }

    pub fn isAsking(&self) -> bool {
        self.0.with(|lab| lab.predictor.is_asking(&lab.bench.mode))
    }

    pub fn ask(&self) {
        self.0.with(|lab| lab.predictor.ask(&mut lab.bench.mode, &lab.player.playback));
    }

    pub fn seek(&self) {
        self.0.with(|lab| lab.predictor.seek(&mut lab.player.playback));
    }

    /// Sets one component of a guessed velocity. A refusal is reported by `page`, and not thrown.
    pub fn guess(&self, index: usize, axis: usize, typed: &str) {
        self.0.with(|lab| {
            if let Mode::Predict(prediction) = &mut lab.bench.mode {
                let _ = prediction.set(index, axis, typed, &lab.player.words);
            }
        });
    }

    pub fn reveal(&self) {
        if let Mode::Predict(prediction) = &mut self.0.0.borrow_mut().bench.mode {
            prediction.reveal();
        }
    }
}
