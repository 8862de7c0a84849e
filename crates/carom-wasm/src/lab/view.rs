//! The view and the gallery.

use carom_lab::Mode;
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{Lab, present};
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Frames the player's stage for a picture of this size.
    pub fn frame(&mut self, player: &mut Player, width: f64, height: f64) {
        self.bench.viewport.resize(DVec2::new(width, height));
        self.bench.viewport.follow(player.playback.world());
        player.stage = self.bench.frame(&player.stage, player.playback.world());
    }

    #[wasm_bindgen(js_name = drawView)]
    pub fn draw_view(&self, player: &mut Player) -> String {
        present(player, self.view(player))
    }

    pub fn cards(&self) -> String {
        json(&self.gallery.cards(&self.words))
    }

    #[wasm_bindgen(js_name = drawCard)]
    pub fn draw_card(
        &self,
        player: &mut Player,
        name: &str,
        width: f64,
        height: f64,
    ) -> Result<String, JsError> {
        Ok(present(player, self.worded(self.gallery.picture(name, DVec2::new(width, height), &self.words))?))
    }

    pub fn pan(&mut self, x: f64, y: f64) {
        self.bench.pan(DVec2::new(x, y));
    }

    pub fn zoom(&mut self, factor: f64, x: f64, y: f64) {
        self.bench.viewport.zoom(factor, DVec2::new(x, y));
    }

    /// Shows the whole scene, with every ball and side where it is now.
    pub fn fit(&mut self, player: &Player) {
        self.bench.fit();
        self.bench.viewport.take_in(player.playback.world());
    }

    #[wasm_bindgen(js_name = isMoved)]
    pub fn is_moved(&self) -> bool {
        self.bench.viewport.is_moved()
    }

    #[wasm_bindgen(js_name = canTake)]
    pub fn can_take(&self, player: &Player, x: f64, y: f64, reach: f64) -> bool {
        self.bench.can_take(&player.stage, DVec2::new(x, y), reach)
    }

    #[wasm_bindgen(js_name = hasInstrumentAt)]
    pub fn has_instrument_at(&self, player: &Player, x: f64, y: f64, reach: f64) -> bool {
        self.bench.has_instrument_at(&player.stage, DVec2::new(x, y), reach)
    }

    /// If `is_building`, it takes a part even while the view shows a run.
    pub fn take(&mut self, player: &Player, x: f64, y: f64, reach: f64, is_building: bool) -> bool {
        let (stage, pixel) = (&player.stage, DVec2::new(x, y));
        if self.bench.take_instrument(stage, pixel, reach) {
            return true;
        }
        match self.bench.mode {
            Mode::Watch if is_building => {
                self.bench.take_from_run(stage, player.playback.world(), pixel, reach)
            }
            _ => self.bench.take(stage, pixel, reach),
        }
    }

    pub fn drag(&mut self, player: &Player, x: f64, y: f64) -> Result<(), JsError> {
        if self.bench.drag_instrument(&player.stage, player.playback.world(), DVec2::new(x, y)) {
            return Ok(());
        }
        if matches!(self.bench.mode, Mode::Build) {
            self.worded(self.bench.editor.require_valid_text())?;
        }
        self.bench.drag(&player.stage, DVec2::new(x, y));
        Ok(())
    }

    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self) {
        self.bench.let_go();
    }

    pub fn nudge(&mut self, player: &Player, x: f64, y: f64, is_fine: bool) -> Result<(), JsError> {
        let outcome = self.bench.nudge(&player.stage, DVec2::new(x, y), is_fine);
        self.worded(outcome)
    }
}
