//! Links and files.

use carom_draw::Theme;
use carom_lab::page::{self, Script};
use carom_lab::{Quantity, link};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::Player;

/// The size of an exported chart.
const CHART_SIZE: DVec2 = DVec2::new(720.0, 440.0);

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The fragment of the scene's link.
    pub fn link(&self) -> Result<String, JsError> {
        self.told(link::encode(self.draft().text()))
    }

    #[wasm_bindgen(js_name = linkMark)]
    pub fn link_mark() -> String {
        link::MARK.to_owned()
    }

    pub fn digest(&self, player: &Player) -> String {
        carom::summary::Summary::streamed(player.playback.world()).digest
    }

    /// A graph's samples, or for any other `subject` the table of impacts.
    pub fn csv(&self, subject: &str) -> String {
        match Quantity::named(subject) {
            Some(quantity) => self.record.csv(quantity, self.draft().world(), &self.words),
            None => self.record.table().csv(self.draft().world(), &self.words),
        }
    }

    #[wasm_bindgen(js_name = chartSvg)]
    pub fn chart_svg(&self, player: &Player, subject: &str, window: Option<f64>) -> Result<String, JsError> {
        let chart = self.chart(player, subject, window, CHART_SIZE)?;
        Ok(chart.picture.to_svg(Theme::Light, &chart.description))
    }

    #[wasm_bindgen(js_name = viewSvg)]
    pub fn view_svg(&self, player: &Player) -> String {
        self.view(player).to_svg(Theme::Light, &player.overview())
    }

    pub fn snippet(&self, player: &Player) -> String {
        page::snippet(self.draft(), player.layers)
    }

    #[wasm_bindgen(js_name = figurePage)]
    pub fn figure_page(&self, player: &Player, script: &str) -> String {
        page::figure(self.draft(), player.layers, Script::Inline(script), &self.words)
    }

    #[wasm_bindgen(js_name = labPage)]
    pub fn lab_page(&self, script: &str) -> String {
        let language = Some(self.words.get("language.code"));
        page::lab(self.draft(), language, Script::Inline(script), &self.words, None)
    }
}
