//! Binds the user's work as a whole: its status, and saving and opening it by storage, links, files and the gallery.

use carom_draw::kit::Playable;
use carom_draw::{Theme, overview};
use carom_lab::link::{self, Setting};
use carom_lab::page::{self, Script, Showing};
use carom_lab::{Gallery, Lab, Problem, Saved, Status, transfer};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::parts::Work;
use crate::convert::{Drawing, json, words};

#[wasm_bindgen]
pub fn sceneWithoutFormat(text: &str) -> String {
    page::scene_without_format(text)
}

#[wasm_bindgen]
pub fn storageName(text: &str) -> String {
    Gallery::default().storage_name(text).to_owned()
}

#[wasm_bindgen]
pub fn linkMark() -> String {
    link::MARK.to_owned()
}

/// A `view` is the state of the page's controls, as JSON. Opening a link or a file returns the one that it holds.
#[wasm_bindgen]
impl Work {
    pub fn status(&self) -> String {
        self.0.json(|lab| Status::of(lab))
    }

    pub fn sync(&self) -> bool {
        self.0.with(Lab::sync)
    }

    pub fn setWords(&self, keys: Vec<String>, wordings: Vec<String>) {
        self.0.with(|lab| lab.set_words(words(keys, wordings)));
    }

    pub fn save(&self) -> String {
        self.0.json(|lab| transfer::save(lab))
    }

    pub fn restore(&self, saved: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| Saved::read(saved).map(|saved| transfer::restore(lab, saved)))
    }

    /// Converts work that an earlier release stored to the current format.
    pub fn upgraded(&self, saved: &str) -> Result<String, JsError> {
        Ok(json(&self.0.attempt(|_| Saved::read(saved))?))
    }

    /// The title and the details of one version of a saved work.
    pub fn summary(&self, version: &str) -> Result<String, JsError> {
        let work: carom_lab::Work = serde_json::from_str(version)?;
        Ok(self.0.json(|lab| work.summary(&lab.gallery, &lab.player.words)))
    }

    /// Whether `version` of a saved work differs from a gallery scene by more than its sliders.
    pub fn isOwn(&self, version: &str) -> Result<bool, JsError> {
        let work: carom_lab::Work = serde_json::from_str(version)?;
        Ok(self.0.with(|lab| work.is_own(&lab.gallery)))
    }

    pub fn cards(&self) -> String {
        self.0.json(|lab| lab.gallery.cards(&lab.player.words))
    }

    pub fn drawCard(&self, name: &str, width: f64, height: f64) -> Result<Drawing, JsError> {
        let size = DVec2::new(width, height);
        self.0.attempt(|lab| lab.gallery.picture(name, size, &lab.player.words)).map(Drawing::from)
    }

    pub fn openCard(&self, name: &str) -> Result<String, JsError> {
        let text = self.0.attempt(|lab| lab.gallery.source(name))?;
        self.open(Ok((text.to_owned(), Setting::default())), false)
    }

    pub fn openLink(&self, address: &str, keeps_lesson: bool) -> Result<String, JsError> {
        self.open(link::decode_with(address), keeps_lesson)
    }

    /// Opens a scene file, or a file of saved work.
    pub fn openFile(&self, file: &str, keeps_lesson: bool) -> Result<String, JsError> {
        self.open(link::read_file(file), keeps_lesson)
    }

    /// Throws if a file of this many bytes is too large, before anyone reads it.
    pub fn checkFileSize(&self, bytes: f64) -> Result<(), JsError> {
        self.0.attempt(|_| link::check_file_size(bytes as usize))
    }

    /// Throws if a table of this many bytes is too large, before anyone reads it.
    pub fn checkTableSize(&self, bytes: f64) -> Result<(), JsError> {
        self.0.attempt(|_| carom_lab::check_table_size(bytes as usize))
    }

    pub fn decodeTable(&self, bytes: &[u8]) -> Result<String, JsError> {
        self.0.attempt(|_| carom_lab::decode_table(bytes))
    }

    /// The fragment of a link to the run as it stands. If `is_personal`, it also has the trials and the answers.
    pub fn link(&self, view: &str, is_personal: bool) -> Result<String, JsError> {
        let view = serde_json::from_str(view)?;
        let setting = if is_personal { transfer::personal_setting } else { transfer::link_setting };
        self.0.attempt(|lab| link::encode_with(lab.bench.editor.draft().text(), &setting(lab, view)))
    }

    /// The text of a file with all that a personal link holds.
    pub fn file(&self, view: &str) -> Result<String, JsError> {
        let view = serde_json::from_str(view)?;
        let setting = self.0.with(|lab| transfer::personal_setting(lab, view));
        Ok(self.0.with(|lab| link::write_file(lab.bench.editor.draft().text(), &setting)))
    }

    /// The view as an SVG file.
    pub fn svg(&self) -> String {
        self.0.with(|lab| {
            lab.picture(None).to_svg(Theme::Light, &overview(lab.player.playback.world(), &lab.player.words))
        })
    }

    /// `alone` is the name under which the figure's own page is saved.
    pub fn snippet(&self, alone: &str) -> String {
        self.0.with(|lab| page::snippet(lab.bench.editor.draft(), showing(lab), alone, &lab.player.words))
    }

    pub fn figurePage(&self, script: &str) -> String {
        let script = Script::Inline(script);
        self.0.with(|lab| page::figure(lab.bench.editor.draft(), showing(lab), script, &lab.player.words))
    }

    pub fn labPage(&self, script: &str) -> String {
        self.0.with(|lab| {
            let (draft, words) = (lab.bench.editor.draft(), &lab.player.words);
            page::lab(draft, Some(words.get("language.code")), Script::Inline(script), words, None)
        })
    }

    fn open(&self, read: Result<(String, Setting), Problem>, keeps_lesson: bool) -> Result<String, JsError> {
        let (text, setting) = self.0.attempt(|_| read)?;
        Ok(json(&self.0.attempt(|lab| transfer::open(lab, &text, setting, keeps_lesson))?))
    }
}

fn showing(lab: &Lab) -> Showing {
    let mut showing = Showing::from(lab.player.layers);
    (showing.coloring, showing.controls) = (lab.player.coloring, lab.player.control_kinds.clone());
    showing.run = lab.player.playback.replay();
    showing
}
