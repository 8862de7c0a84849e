//! Pictures, pages and snippets to give away.

use carom_draw::Theme;
use carom_lab::page::{self, Script, Showing};
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::Player;

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    pub fn digest(&self, player: &Player) -> String {
        carom::summary::Summary::streamed(player.playback.world()).digest
    }

    #[wasm_bindgen(js_name = viewSvg)]
    pub fn view_svg(&self, player: &Player) -> String {
        self.view(player).to_svg(Theme::Light, &player.overview())
    }

    pub fn snippet(&self, player: &Player) -> String {
        page::snippet(self.written(), showing(player))
    }

    #[wasm_bindgen(js_name = figurePage)]
    pub fn figure_page(&self, player: &Player, script: &str) -> String {
        page::figure(self.written(), showing(player), Script::Inline(script), &self.words)
    }

    #[wasm_bindgen(js_name = labPage)]
    pub fn lab_page(&self, script: &str) -> String {
        let language = Some(self.words.get("language.code"));
        page::lab(self.written(), language, Script::Inline(script), &self.words, None)
    }
}

fn showing(player: &Player) -> Showing {
    let mut showing = Showing::from(player.layers);
    (showing.coloring, showing.controls) = (player.coloring, player.control_kinds.clone());
    showing.run = player.playback.replay();
    showing
}
