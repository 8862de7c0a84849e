//! The notebook of trials.

use carom_draw::kit::FEW;
use carom_lab::{Page, Trial};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    #[wasm_bindgen(js_name = saveNotebook)]
    pub fn save_notebook(&self) -> String {
        json(&self.notebook)
    }

    /// Takes up [`Lab::save_notebook`], in place of the present notebook.
    #[wasm_bindgen(js_name = restoreNotebook)]
    pub fn restore_notebook(&mut self, saved: &str) -> Result<(), JsError> {
        self.notebook = serde_json::from_str(saved)?;
        Ok(())
    }

    /// Adds the trials of [`Lab::save_notebook`] that the present notebook lacks.
    #[wasm_bindgen(js_name = mergeNotebook)]
    pub fn merge_notebook(&mut self, saved: &str) -> Result<(), JsError> {
        self.notebook.merge(serde_json::from_str(saved)?);
        Ok(())
    }

    /// The index and the title of each page, and the page with this index or else that of the scene, as JSON.
    #[wasm_bindgen(js_name = notebookPage)]
    pub fn notebook_page(&self, index: Option<usize>) -> String {
        let own = self.notebook.page_of(&self.bench);
        let titles = self.notebook.titles(&self.bench, &self.gallery, &self.words);
        let index = index.filter(|&index| titles.iter().any(|title| title.0 == index)).or(own);
        let text = self.page(index).text(&self.words);
        json(&json!({ "titles": titles, "own": own, "index": index, "text": text }))
    }

    /// `plot` is the JSON that a page's text has under that key.
    #[wasm_bindgen(js_name = setPlot)]
    pub fn set_plot(&mut self, page: usize, plot: &str) -> Result<(), JsError> {
        self.notebook.set_plot(page, serde_json::from_str(plot)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = recordTrial)]
    pub fn record_trial(&mut self, player: &Player) -> Result<(), JsError> {
        self.finish_results();
        let (playback, words) = (&player.playback, &self.words);
        // Its results would give away what the student is to predict.
        if self.bench.course.is_waiting() {
            return Err(JsError::new(words.get("lesson.waiting")));
        }
        let mut trial = Trial::of(&self.bench, playback, &mut self.results, words);
        if playback.world().ball_count() > FEW && self.visibility().shows_dynamics() {
            trial = trial.with_pressure(&self.record, playback, words);
        }
        let outcome = self.notebook.record(trial);
        self.worded(outcome).map(drop)
    }

    /// Without a `row`, it deletes all of the page.
    #[wasm_bindgen(js_name = deleteTrial)]
    pub fn delete_trial(&mut self, page: usize, row: Option<usize>) {
        self.deletion = self.notebook.delete(page, row);
    }

    #[wasm_bindgen(js_name = undoDeletion)]
    pub fn undo_deletion(&mut self) {
        if let Some(deletion) = self.deletion.take() {
            self.notebook.put_back(deletion);
        }
    }
}

impl Lab {
    /// A page of the notebook in the reader's language.
    pub(super) fn page(&self, index: Option<usize>) -> Page {
        self.notebook.page(index).translated(&self.gallery, &self.words)
    }
}
