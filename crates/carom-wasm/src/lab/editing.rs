//! The scene and its editing.

use carom_draw::Words;
use carom_lab::{Bench, Draft, Gallery, Kind, Notebook, Part, Record, Results};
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
        Ok(Self {
            bench: Bench::new(draft),
            results: Results::default(),
            results_revision: 0,
            notebook: Notebook::default(),
            deletion: None,
            marking: None,
            review: None,
            answers: None,
            record,
            gallery,
            words,
            followed: String::new(),
            running: None,
            opened_run: None,
            predicted: None,
            hidden_prediction: None,
            description: String::new(),
        })
    }

    #[wasm_bindgen(js_name = setWords)]
    pub fn set_words(&mut self, player: &mut Player, keys: Vec<String>, wordings: Vec<String>) {
        self.words = Words::new(keys.into_iter().zip(wordings));
        self.answers = None;
        player.words = self.words.clone();
    }

    /// As typed, valid or not.
    pub fn text(&self) -> String {
        self.bench.editor.text().to_owned()
    }

    /// The scene's heading, what is wrong with its text, and the editor's switches, as JSON.
    pub fn status(&self) -> String {
        let (editor, words) = (&self.bench.editor, &self.words);
        let [can_undo, can_redo] = editor.can_undo_and_redo();
        json(&json!({
            "card": self.gallery.card(self.written().world().scene(), words),
            "mistake": editor.mistake().map(|problem| json!({ "message": problem.say(words), "line": problem.line() })),
            "hasOverlap": !self.draft().warnings().is_empty(),
            "canUndo": can_undo,
            "canRedo": can_redo,
            "isOnLine": editor.is_on_line(),
            "snaps": editor.snaps,
            "followed": self.followed,
            "hasLesson": self.written().world().scene().lesson.is_some(),
            "isStudent": self.bench.course.is_student(),
            "isHandout": self.is_handout(),
            "hidesValues": self.visibility().hides_values(),
            "isWaiting": self.bench.course.is_waiting(),
            "showsDynamics": self.visibility().shows_dynamics(),
            "showsVelocities": self.visibility().shows_velocities(),
        }))
    }

    /// The parts to choose from and the fields to fill in, as JSON.
    pub fn forms(&self) -> String {
        let (editor, words) = (&self.bench.editor, &self.words);
        let parts: Vec<_> = editor.parts(words).into_iter().map(|(part, name)| [part.id(), name]).collect();
        json(&json!({ "parts": parts, "part": editor.part_form(words), "world": editor.world_form(words) }))
    }

    /// The status tells what is wrong with the text, if anything is.
    pub fn retype(&mut self, text: &str) {
        let _ = self.bench.editor.retype(text);
    }

    #[wasm_bindgen(js_name = dropMistake)]
    pub fn drop_mistake(&mut self) {
        self.bench.editor.drop_mistake();
    }

    /// Redoes instead if `is_forward`.
    pub fn undo(&mut self, is_forward: bool) -> Result<(), JsError> {
        let outcome = if is_forward { self.bench.editor.redo() } else { self.bench.editor.undo() };
        self.worded(outcome)
    }

    pub fn selected(&self) -> Option<String> {
        self.bench.editor.selected().map(Part::id)
    }

    pub fn select(&mut self, id: &str) {
        self.bench.editor.select(Part::with_id(id));
    }

    pub fn set(&mut self, path: &str, typed: &str) -> Result<(), JsError> {
        let outcome = self.bench.editor.set(path, typed, &self.words);
        self.worded(outcome)
    }

    /// Moves one of the scene's sliders.
    pub fn slide(&mut self, slider: usize, value: f64) -> Result<(), JsError> {
        let Bench { course, editor, .. } = &mut self.bench;
        let outcome = if course.is_student() {
            course.slide(Some((slider, value)))
        } else {
            editor.slide(slider, value)
        };
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = typeIn)]
    pub fn type_in(&mut self, path: &str, typed: &str) {
        self.bench.editor.type_in(path, typed);
    }

    #[wasm_bindgen(js_name = handInFields)]
    pub fn hand_in_fields(&mut self) {
        self.bench.editor.hand_in_fields(&self.words);
    }

    #[wasm_bindgen(js_name = followAdvice)]
    pub fn follow_advice(&mut self, path: &str) -> Result<(), JsError> {
        let outcome = self.bench.editor.follow_advice(path);
        self.worded(outcome)
    }

    pub fn add(&mut self, kind: &str) -> Result<(), JsError> {
        let view = self.bench.viewport.subject();
        let outcome = Kind::named(kind).map_or(Ok(()), |kind| self.bench.editor.add(kind, view));
        self.worded(outcome)
    }

    pub fn remove(&mut self) -> Result<(), JsError> {
        let outcome = self.bench.editor.remove();
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = exchangeJoint)]
    pub fn exchange_joint(&mut self) -> Result<(), JsError> {
        let outcome = self.bench.editor.exchange_joint();
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = resizeRail)]
    pub fn resize_rail(&mut self, is_longer: bool) -> Result<(), JsError> {
        let outcome = self.bench.editor.resize_rail(is_longer);
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = keepOnLine)]
    pub fn keep_on_line(&mut self, is_on_line: bool) -> Result<(), JsError> {
        let outcome = self.bench.editor.keep_on_line(is_on_line, self.bench.viewport.subject());
        self.worded(outcome)
    }

    pub fn snap(&mut self, snaps: bool) {
        self.bench.editor.snaps = snaps;
    }
}
