//! Binds the editor of the scene.

use carom_lab::{BallTable, Kind, Part};
use wasm_bindgen::prelude::*;

use super::parts::Editor;
use crate::convert::json;

#[wasm_bindgen]
impl Editor {
    pub fn text(&self) -> String {
        self.0.with(|lab| lab.bench.editor.text().to_owned())
    }

    /// The id and the name of each part of the scene.
    pub fn parts(&self) -> String {
        let parts = self.0.with(|lab| lab.bench.editor.parts(&lab.player.words));
        json(&parts.into_iter().map(|(part, name)| [part.id(), name]).collect::<Vec<_>>())
    }

    /// The form of the selected part, and that of the world.
    pub fn forms(&self) -> String {
        self.0.json(|lab| {
            let (editor, words) = (&lab.bench.editor, &lab.player.words);
            [editor.part_form(words), editor.world_form(words)]
        })
    }

    /// Replaces the scene's text. Any mistake in it is reported by the lab's status, and not thrown.
    pub fn retype(&self, text: &str) {
        let _ = self.0.with(|lab| lab.bench.editor.retype(text));
    }

    pub fn dropMistake(&self) {
        self.0.with(|lab| lab.bench.editor.drop_mistake());
    }

    /// Undoes the last edit, or redoes one if `is_forward`.
    pub fn undo(&self, is_forward: bool) -> Result<(), JsError> {
        self.0.attempt(|lab| if is_forward { lab.bench.editor.redo() } else { lab.bench.editor.undo() })
    }

    /// Ends a drag, or a series of edits that Undo takes back as one.
    pub fn endGesture(&self) {
        self.0.with(|lab| lab.bench.let_go());
    }

    pub fn selected(&self) -> Option<String> {
        self.0.with(|lab| lab.bench.editor.selected().map(Part::id))
    }

    pub fn select(&self, id: &str) {
        self.0.with(|lab| lab.bench.editor.select(Part::with_id(id)));
    }

    pub fn set(&self, path: &str, typed: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.set(path, typed, &lab.player.words))
    }

    pub fn ballTable(&self) -> String {
        self.0.json(|lab| BallTable::of(lab))
    }

    pub fn setInTable(&self, ball: usize, column: usize, typed: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| BallTable::set(lab, ball, column, typed))
    }

    pub fn typeIn(&self, path: &str, typed: &str) {
        self.0.with(|lab| lab.bench.editor.type_in(path, typed));
    }

    pub fn handInFields(&self) {
        self.0.with(|lab| lab.bench.editor.hand_in_fields(&lab.player.words));
    }

    pub fn followAdvice(&self, path: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.follow_advice(path))
    }

    /// Adds a "block", a "pulley", or a part of the kind with this name.
    pub fn add(&self, name: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| {
            let (editor, view) = (&mut lab.bench.editor, lab.bench.viewport.subject());
            match name {
                "block" => editor.add_block(view),
                "pulley" => editor.add_pulley(),
                _ => Kind::named(name).map_or(Ok(()), |kind| editor.add(kind, view)),
            }
        })
    }

    pub fn remove(&self) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.remove())
    }

    pub fn exchangeJoint(&self) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.exchange_joint())
    }

    pub fn resizeRail(&self, is_longer: bool) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.resize_rail(is_longer))
    }

    pub fn keepOnLine(&self, is_on_line: bool) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.editor.keep_on_line(is_on_line, lab.bench.viewport.subject()))
    }

    pub fn snap(&self, snaps: bool) {
        self.0.with(|lab| lab.bench.editor.snaps = snaps);
    }
}
