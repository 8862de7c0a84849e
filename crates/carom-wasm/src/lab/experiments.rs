//! The instruments on the view, the notebook of trials, and measured data.

use carom_draw::kit::FEW;
use carom_lab::{Tracks, Trial, check_table_size, decode_table};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Each instrument's reading and fields, as JSON.
    pub fn instruments(&self, player: &Player) -> String {
        json(&self.bench.instruments.texts(player.playback.world(), &self.words))
    }

    #[wasm_bindgen(js_name = layInstrument)]
    pub fn lay_instrument(&mut self, instrument: usize, is_wanted: bool) {
        let view = is_wanted.then(|| self.bench.viewport.subject());
        self.bench.instruments.lay(instrument, view);
    }

    #[wasm_bindgen(js_name = setInstrument)]
    pub fn set_instrument(&mut self, instrument: usize, field: usize, typed: &str) -> Result<(), JsError> {
        let outcome = self.bench.instruments.set(instrument, field, typed, &self.words);
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = saveNotebook)]
    pub fn save_notebook(&self) -> String {
        json(&self.notebook)
    }

    /// Takes up [`Lab::save_notebook`].
    #[wasm_bindgen(js_name = restoreNotebook)]
    pub fn restore_notebook(&mut self, saved: &str) -> Result<(), JsError> {
        self.notebook = serde_json::from_str(saved)?;
        Ok(())
    }

    /// The index and the title of each page, and the page with this index or else that of the scene, as JSON.
    #[wasm_bindgen(js_name = notebookPage)]
    pub fn notebook_page(&self, index: Option<usize>) -> String {
        let own = self.notebook.page_of(&self.bench);
        // Another page could have a value that this lesson hides.
        let is_open = self.visibility().shows_dynamics();
        let (index, titles) =
            if is_open { (index.or(own), self.notebook.titles()) } else { (own, Vec::new()) };
        let text = self.notebook.page(index).text(&self.words);
        json(&json!({ "titles": titles, "own": own, "index": index, "text": text }))
    }

    #[wasm_bindgen(js_name = recordTrial)]
    pub fn record_trial(&mut self, player: &Player) -> Result<(), JsError> {
        self.finish_results();
        let (playback, words) = (&player.playback, &self.words);
        // Its results would give away what the student is to predict.
        if self.bench.course.is_waiting() {
            return Err(JsError::new(words.get("lesson.waiting")));
        }
        let title = self.gallery.card(self.written().world().scene(), words).title;
        let mut trial = Trial::of(&self.bench, playback, &mut self.results, title, words);
        if playback.world().ball_count() > FEW && self.visibility().shows_dynamics() {
            trial = trial.with_pressure(&self.record, playback, words);
        }
        let outcome = self.notebook.record(trial);
        self.worded(outcome).map(drop)
    }

    /// Without a `row`, it deletes all of the page.
    #[wasm_bindgen(js_name = deleteTrial)]
    pub fn delete_trial(&mut self, page: usize, row: Option<usize>) {
        self.notebook.delete(page, row);
    }

    /// Throws if a table of this many bytes is too large, before anyone reads it.
    #[wasm_bindgen(js_name = checkTableSize)]
    pub fn check_table_size(&self, bytes: f64) -> Result<(), JsError> {
        self.worded(check_table_size(bytes as usize))
    }

    #[wasm_bindgen(js_name = decodeTable)]
    pub fn decode_table(&self, bytes: &[u8]) -> Result<String, JsError> {
        self.worded(decode_table(bytes))
    }

    /// Takes measured data in place of any that are there. Without a `table`, it only removes those.
    #[wasm_bindgen(js_name = setTracks)]
    pub fn set_tracks(&mut self, table: Option<String>) -> Result<(), JsError> {
        self.bench.tracks = self.worded(table.as_deref().map(Tracks::read).transpose())?;
        Ok(())
    }

    /// The measured data in words, the index of their first ball, the balls to choose from, the quantity of their
    /// graph and how their table is read, or null, as JSON.
    pub fn tracks(&self) -> String {
        let world = self.draft().world();
        json(&self.bench.tracks.as_ref().map(|tracks| {
            let balls: Vec<_> = (0..world.scene().balls.len().min(FEW))
                .map(|ball| world.name(carom::Body::Ball(ball)))
                .collect();
            let (summary, quantity) = (tracks.summary(world, &self.words), ["x", "y"][tracks.widest_axis()]);
            json!({
                "summary": summary,
                "ball": tracks.first_ball,
                "balls": balls,
                "quantity": quantity,
                "columns": tracks.columns(&self.words),
                "reversed": tracks.reversed(),
            })
        }))
    }

    #[wasm_bindgen(js_name = assignTracks)]
    pub fn assign_tracks(&mut self, first_ball: usize) {
        self.bench.tracks.iter_mut().for_each(|tracks| tracks.first_ball = first_ball);
    }

    #[wasm_bindgen(js_name = setColumnRole)]
    pub fn set_column_role(&mut self, column: usize, role: &str) -> Result<(), JsError> {
        let outcome = self.bench.tracks.as_mut().map_or(Ok(()), |tracks| tracks.set_role(column, role));
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = setColumnUnit)]
    pub fn set_column_unit(&mut self, column: usize, unit: &str) -> Result<(), JsError> {
        let outcome = self.bench.tracks.as_mut().map_or(Ok(()), |tracks| tracks.set_unit(column, unit));
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = reverseAxis)]
    pub fn reverse_axis(&mut self, axis: usize, is_reversed: bool) {
        self.bench.tracks.iter_mut().for_each(|tracks| tracks.set_reversed(axis, is_reversed));
    }

    /// Gives the scene the restitution and the start that fit the data best. Returns the result in words.
    #[wasm_bindgen(js_name = fitRestitution)]
    pub fn fit_restitution(&mut self) -> Result<String, JsError> {
        let Some(tracks) = &mut self.bench.tracks else { return Ok(String::new()) };
        let editor = &mut self.bench.editor;
        let fit = tracks.fit(editor.draft().world()).and_then(|fit| tracks.apply(&fit, editor).map(|()| fit));
        Ok(self.worded(fit)?.say(&self.words))
    }
}
