//! Links, files, and what the browser stores.

use carom::Scene;
use carom_draw::Theme;
use carom_draw::kit::Replay;
use carom_lab::page::{self, Script, Showing};
use carom_lab::{Instruments, Saved, Tracks, link};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

/// The work in the lab, as the browser stores it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Work {
    editor: Saved,
    run: Replay,
    /// The name of the ball that graphs follow.
    ball: String,
    instruments: Instruments,
    #[serde(skip_serializing_if = "Option::is_none")]
    tracks: Option<Tracks>,
    /// Whether a lesson was shown to its author, and else to which student.
    teaches: bool,
    student: String,
}

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The work, as JSON. Its run stands at the start, since going further may take long.
    pub fn save(&self, player: &Player) -> String {
        let run = Some(player.playback.replay().rewound()).filter(Replay::has_hand_moves).unwrap_or_default();
        let bench = &self.bench;
        json(&Work {
            editor: bench.editor.save(),
            run,
            ball: self.followed.clone(),
            instruments: bench.instruments.clone(),
            tracks: bench.tracks.clone(),
            teaches: bench.course.is_teaching(),
            student: bench.course.student().to_owned(),
        })
    }

    /// Takes up [`Lab::save`].
    pub fn restore(&mut self, work: &str) -> Result<(), JsError> {
        let Work { mut editor, run, ball, instruments, tracks, teaches, student } =
            serde_json::from_str(work)?;
        editor.update_from(&self.gallery);
        self.bench.editor.restore(editor, &self.words);
        (self.opened_run, self.followed) = (Some(run), ball);
        (self.bench.instruments, self.bench.tracks) = (instruments, tracks);
        self.show_opened(teaches, &student);
        Ok(())
    }

    #[wasm_bindgen(js_name = titleOf)]
    pub fn title_of(&self, text: &str) -> String {
        self.gallery.card(&Scene::parse(text).unwrap_or_default(), &self.words).title
    }

    #[wasm_bindgen(js_name = isFromGallery)]
    pub fn is_from_gallery(&self, text: &str) -> bool {
        self.gallery.has_source(text)
    }

    #[wasm_bindgen(js_name = storageName)]
    pub fn storage_name(text: &str) -> String {
        carom_lab::Gallery::default().storage_name(text).to_owned()
    }

    /// The fragment of a link to the run as it stands. `view` is a JSON object, which opening the link returns.
    pub fn link(&self, player: &Player, view: &str) -> Result<String, JsError> {
        let mut setting = link::Setting::default();
        (setting.run, setting.view) = (player.playback.replay(), serde_json::from_str(view)?);
        setting.view["ball"] = Value::from(&*self.followed);
        if !self.bench.instruments.is_empty() {
            setting.view["instruments"] = serde_json::to_value(&self.bench.instruments)?;
        }
        self.worded(link::encode_with(self.written().text(), &setting))
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, address: &str) -> Result<String, JsError> {
        let (text, setting) = self.worded(link::decode_with(address))?;
        self.open(&text)?;
        self.followed = setting.view["ball"].as_str().unwrap_or_default().to_owned();
        self.opened_run = Some(setting.run);
        self.bench.instruments = Instruments::deserialize(&setting.view["instruments"]).unwrap_or_default();
        Ok(json(&setting.view))
    }

    #[wasm_bindgen(js_name = linkMark)]
    pub fn link_mark() -> String {
        link::MARK.to_owned()
    }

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
