//! The instruments on the view, and measured data.

use std::sync::Arc;

use carom_draw::kit::FEW;
use carom_lab::{Tracks, check_table_size, decode_table};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Each instrument's reading and fields, as JSON.
    pub fn instruments(&self, player: &Player) -> String {
        json(&self.bench.editor.additions().instruments.texts(player.playback.world(), &self.words))
    }

    #[wasm_bindgen(js_name = layInstrument)]
    pub fn lay_instrument(&mut self, instrument: usize, is_wanted: bool) {
        let view = is_wanted.then(|| self.bench.viewport.subject());
        self.bench.editor.change_additions(None, |additions| additions.instruments.lay(instrument, view));
    }

    #[wasm_bindgen(js_name = setInstrument)]
    pub fn set_instrument(&mut self, instrument: usize, field: usize, typed: &str) -> Result<(), JsError> {
        let outcome = self.bench.editor.change_additions(None, |additions| {
            additions.instruments.set(instrument, field, typed, &self.words)
        });
        self.worded(outcome)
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
        let tracks = self.worded(table.as_deref().map(Tracks::read).transpose())?;
        self.bench.editor.change_additions(None, |additions| additions.data = tracks.map(Arc::new));
        Ok(())
    }

    /// The measured data in words, the index of their first ball, the balls to choose from, the quantity of their
    /// graph and how their table is read, or null, as JSON.
    pub fn tracks(&self) -> String {
        let world = self.draft().world();
        json(&self.bench.editor.additions().data.as_ref().map(|tracks| {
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
        self.change_tracks(|tracks| tracks.first_ball = first_ball);
    }

    #[wasm_bindgen(js_name = setColumnRole)]
    pub fn set_column_role(&mut self, column: usize, role: &str) -> Result<(), JsError> {
        let outcome = self.change_tracks(|tracks| tracks.set_role(column, role));
        self.worded(outcome.unwrap_or(Ok(())))
    }

    #[wasm_bindgen(js_name = setColumnUnit)]
    pub fn set_column_unit(&mut self, column: usize, unit: &str) -> Result<(), JsError> {
        let outcome = self.change_tracks(|tracks| tracks.set_unit(column, unit));
        self.worded(outcome.unwrap_or(Ok(())))
    }

    #[wasm_bindgen(js_name = reverseAxis)]
    pub fn reverse_axis(&mut self, axis: usize, is_reversed: bool) {
        self.change_tracks(|tracks| tracks.set_reversed(axis, is_reversed));
    }

    /// Gives the scene the restitution and the start that fit the data best. Returns the result in words.
    #[wasm_bindgen(js_name = fitRestitution)]
    pub fn fit_restitution(&mut self) -> Result<String, JsError> {
        let editor = &mut self.bench.editor;
        let Some(mut tracks) = editor.additions().data.as_deref().cloned() else { return Ok(String::new()) };
        let fit = tracks.fit(editor.draft().world()).and_then(|fit| tracks.apply(&fit, editor).map(|()| fit));
        let fit = self.worded(fit)?;
        self.bench.editor.amend_data(tracks);
        Ok(fit.say(&self.words))
    }
}

impl Lab {
    /// Changes the measured data, if there are any, as a step that can be undone.
    fn change_tracks<T>(&mut self, change: impl FnOnce(&mut Tracks) -> T) -> Option<T> {
        self.bench
            .editor
            .change_additions(None, |additions| additions.data.as_mut().map(Arc::make_mut).map(change))
    }
}
