//! The scene and its editing.

use carom_draw::{Playback, Stage};
use carom_lab::{Bench, Draft, Gallery, Kind, Part, Record, link};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(player: &Player, scene: &str) -> Result<Self, JsError> {
        let words = player.words.clone();
        let draft = Draft::open(scene).map_err(|problem| JsError::new(&problem.say(&words)))?;
        let (record, gallery) = (Record::new(draft.world()), Gallery::default());
        let (followed, description) = Default::default();
        Ok(Self {
            bench: Bench::new(draft),
            record,
            gallery,
            words,
            followed,
            running: u64::MAX,
            description,
        })
    }

    /// Gives `player` the scene, if that has changed. Returns whether it has.
    pub fn sync(&mut self, player: &mut Player) -> bool {
        let is_changed = self.running != self.bench.editor.revision();
        if is_changed {
            self.running = self.bench.editor.revision();
            self.bench.follow_change(player.playback.start());
            player.playback = Playback::new(self.draft().world().clone());
            player.stage = Stage::new(player.playback.start(), self.bench.viewport.size().x);
            player.warnings = self.draft().warnings().to_vec();
            self.record = Record::of_ball(player.playback.start(), &self.followed)
                .unwrap_or_else(|_| Record::new(player.playback.start()));
        }
        is_changed
    }

    pub fn text(&self) -> String {
        self.draft().text().to_owned()
    }

    /// The scene's heading and the editor's switches, as JSON.
    pub fn status(&self) -> String {
        let editor = &self.bench.editor;
        let [can_undo, can_redo] = editor.can_undo_and_redo();
        json(&json!({
            "card": self.gallery.card(self.draft().world().scene(), &self.words),
            "canUndo": can_undo,
            "canRedo": can_redo,
            "isOnLine": editor.is_on_line(),
        }))
    }

    /// The parts to choose from and the fields to fill in, as JSON.
    pub fn forms(&self) -> String {
        let (editor, words) = (&self.bench.editor, &self.words);
        let parts: Vec<_> = editor.parts(words).into_iter().map(|(part, name)| [part.id(), name]).collect();
        json(&json!({ "parts": parts, "part": editor.part_form(words), "world": editor.world_form(words) }))
    }

    pub fn open(&mut self, text: &str) -> Result<(), JsError> {
        let outcome = self.bench.editor.open(text);
        self.told(outcome).map(|()| self.bench.fit())
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, address: &str) -> Result<(), JsError> {
        self.open(&self.told(link::decode(address))?)
    }

    #[wasm_bindgen(js_name = openCard)]
    pub fn open_card(&mut self, name: &str) -> Result<(), JsError> {
        self.open(self.told(self.gallery.source(name))?)
    }

    /// Throws if a file of this many bytes is too large, before anyone reads it.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(&self, bytes: f64) -> Result<(), JsError> {
        self.told(Draft::check_size(bytes as usize))
    }

    /// Returns what is wrong and on which line, or null, as JSON.
    pub fn retype(&mut self, text: &str) -> String {
        let problem = self.bench.editor.retype(text).err();
        json(&problem.map(|problem| json!({ "message": problem.say(&self.words), "line": problem.line() })))
    }

    pub fn versions(&self) -> String {
        json(&self.bench.editor.versions())
    }

    pub fn resume(&mut self, versions: Vec<String>) -> Result<(), JsError> {
        let outcome = self.bench.editor.resume(&versions);
        self.told(outcome).map(|()| self.bench.fit())
    }

    /// Redoes instead if `is_forward`.
    pub fn undo(&mut self, is_forward: bool) -> Result<(), JsError> {
        let outcome = if is_forward { self.bench.editor.redo() } else { self.bench.editor.undo() };
        self.told(outcome)
    }

    pub fn selected(&self) -> Option<String> {
        self.bench.editor.selected().map(Part::id)
    }

    pub fn select(&mut self, id: &str) {
        self.bench.editor.select(Part::with_id(id));
    }

    pub fn set(&mut self, path: &str, typed: &str) -> Result<(), JsError> {
        let outcome = self.bench.editor.set(path, typed, &self.words);
        self.told(outcome)
    }

    pub fn add(&mut self, kind: &str) -> Result<(), JsError> {
        let view = self.bench.viewport.subject();
        let outcome = Kind::named(kind).map_or(Ok(()), |kind| self.bench.editor.add(kind, view));
        self.told(outcome)
    }

    pub fn remove(&mut self) -> Result<(), JsError> {
        let outcome = self.bench.editor.remove();
        self.told(outcome)
    }

    #[wasm_bindgen(js_name = resizeRail)]
    pub fn resize_rail(&mut self, is_longer: bool) -> Result<(), JsError> {
        let outcome = self.bench.editor.resize_rail(is_longer);
        self.told(outcome)
    }

    #[wasm_bindgen(js_name = keepOnLine)]
    pub fn keep_on_line(&mut self, is_on_line: bool) -> Result<(), JsError> {
        let outcome = self.bench.editor.keep_on_line(is_on_line, self.bench.viewport.subject());
        self.told(outcome)
    }

    pub fn snap(&mut self, snaps: bool) {
        self.bench.editor.snaps = snaps;
    }
}
