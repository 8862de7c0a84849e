//! Binds what measures a run: its record, the charts, the instruments, measured data and the notebook.

use std::sync::Arc;

use carom_lab::{Additions, DataPage, ForcePulse, Subject, Tracks, change_data};
use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::parts::{Charts, Instruments, MeasuredData, Notebook, Recorder};
use crate::convert::{Drawing, json};

#[wasm_bindgen]
impl Recorder {
    pub fn isAtStart(&self) -> bool {
        self.0.with(|lab| lab.player.playback.rank() == Default::default())
    }

    pub fn end(&self) -> f64 {
        self.0.with(|lab| lab.recorder.record.end())
    }

    pub fn span(&self) -> f64 {
        self.0.with(|lab| lab.recorder.record.span(lab.player.playback.world().time()))
    }

    pub fn drawTimeline(&self, span: f64, width: f64, height: f64) -> Drawing {
        self.0.with(|lab| {
            let (now, size) = (lab.player.playback.world().time(), DVec2::new(width, height));
            lab.recorder.record.timeline_over(span, now, size, &lab.player.words).into()
        })
    }

    pub fn readTime(&self, typed: &str) -> Result<f64, JsError> {
        self.0.attempt(|lab| lab.recorder.record.read_time(typed, &lab.player.words))
    }

    /// The name of the unit of time and its size in seconds, as JSON.
    pub fn timeUnit(&self) -> String {
        self.0.json(|lab| lab.recorder.record.time_unit())
    }

    pub fn follow(&self, ball: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.recorder.follow(ball, &mut lab.player.playback))
    }

    /// Makes the record ready for a graph. Returns true if the run must be played again up to where it was.
    pub fn prepare(&self, quantity: &str, against: &str) -> bool {
        let mut graph = carom_lab::Graph::from(quantity);
        graph.against = against;
        self.0.with(|lab| lab.recorder.prepare(graph, &mut lab.player.playback))
    }

    pub fn takeLoudness(&self) -> f64 {
        self.0.with(|lab| lab.recorder.record.take_loudness())
    }

    pub fn results(&self) -> String {
        self.0.json(|lab| {
            let (bench, player) = (&mut lab.bench, &lab.player);
            let visibility = bench.course.visibility();
            lab.recorder.results.list(&player.playback, visibility, Some(&mut bench.watched), &player.words)
        })
    }

    pub fn revision(&self) -> u32 {
        self.0.with(|lab| lab.recorder.revision)
    }

    pub fn searchFurther(&self) {
        self.0.with(|lab| lab.recorder.results.search_further());
    }

    pub fn gas(&self) -> String {
        self.0.json(|lab| lab.recorder.record.gas_readout(&lab.player.playback, &lab.player.words))
    }

    /// The JSON of one page of the table of impacts. Without `page`, it is the page with the latest impact.
    pub fn impacts(&self, page: Option<usize>) -> String {
        self.0.json(|lab| lab.recorder.record.table().page_at(page, &lab.player.playback, &lab.player.words))
    }

    /// Sets the impact in this `row` of the table of impacts as the run's target.
    pub fn seekRow(&self, row: usize) {
        if let Some((hits, time)) = self.0.with(|lab| lab.recorder.record.table().find(row)) {
            self.0.with(|lab| lab.player.playback.seek_impact(hits, time));
        }
    }

    pub fn digest(&self) -> String {
        self.0.with(|lab| carom::summary::digest(lab.player.playback.world()))
    }
}

/// Each `subject` is the JSON of a [`Subject`].
#[wasm_bindgen]
impl Charts {
    pub fn draw(&self, subject: &str, width: f64, height: f64) -> Result<Drawing, JsError> {
        let subject: Subject = serde_json::from_str(subject)?;
        let chart = self.0.attempt(|lab| subject.chart(lab, DVec2::new(width, height)))?;
        let drawing = Drawing::from(chart.picture);
        drawing.set_description(&chart.description);
        Ok(drawing)
    }

    pub fn csv(&self, subject: &str, is_whole: bool) -> Result<String, JsError> {
        let subject: Subject = serde_json::from_str(subject)?;
        self.0.attempt(|lab| subject.csv(lab, is_whole))
    }

    pub fn svg(&self, subject: &str) -> Result<String, JsError> {
        let subject: Subject = serde_json::from_str(subject)?;
        self.0.attempt(|lab| subject.svg(lab))
    }

    pub fn abscissas(&self) -> String {
        self.0.json(|lab| {
            let (world, visibility) = (lab.player.playback.world(), lab.bench.course.visibility());
            lab.recorder.record.abscissas(world, visibility, &lab.player.words)
        })
    }

    /// The name and the title of each graph, and whether it follows the chosen ball, as JSON.
    pub fn graphs(&self) -> String {
        self.0.json(|lab| {
            let (world, visibility) = (lab.player.playback.world(), lab.bench.course.visibility());
            lab.recorder.record.graphs(world, visibility, &lab.player.words)
        })
    }

    /// Throws unless `typed` is a contact time.
    pub fn checkContactTime(&self, typed: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| ForcePulse::new(&lab.player.playback, typed, &lab.player.words).map(drop))
    }
}

#[wasm_bindgen]
impl Instruments {
    pub fn list(&self) -> String {
        self.0.json(|lab| {
            lab.bench.editor.additions().instruments.texts(lab.player.playback.world(), &lab.player.words)
        })
    }

    pub fn lay(&self, instrument: usize, is_wanted: bool) {
        self.0.with(|lab| {
            let view = is_wanted.then_some(lab.bench.viewport.subject());
            lab.bench.editor.change_additions(None, |additions| additions.instruments.lay(instrument, view));
        });
    }

    pub fn set(&self, instrument: usize, field: usize, typed: &str) -> Result<(), JsError> {
        self.0.attempt(|lab| {
            let set = |all: &mut Additions| all.instruments.set(instrument, field, typed, &lab.player.words);
            lab.bench.editor.change_additions(None, set)
        })
    }
}

#[wasm_bindgen]
impl MeasuredData {
    pub fn page(&self) -> String {
        self.0.json(|lab| DataPage::of(&lab.bench, &lab.player.words))
    }

    /// Replaces the measured data with those in `table`. Without a table, it removes the data.
    pub fn replace(&self, table: Option<String>) -> Result<(), JsError> {
        let tracks = self.0.attempt(|_| table.as_deref().map(Tracks::read).transpose())?.map(Arc::new);
        self.0.with(|lab| lab.bench.editor.change_additions(None, |additions| additions.data = tracks));
        Ok(())
    }

    pub fn assign(&self, first_ball: usize) {
        self.0.with(|lab| change_data(&mut lab.bench.editor, |tracks| tracks.first_ball = first_ball));
    }

    pub fn setRole(&self, column: usize, role: &str) -> Result<(), JsError> {
        let change = |tracks: &mut Tracks| tracks.set_role(column, role);
        self.0.attempt(|lab| change_data(&mut lab.bench.editor, change).unwrap_or(Ok(())))
    }

    pub fn setUnit(&self, column: usize, unit: &str) -> Result<(), JsError> {
        let change = |tracks: &mut Tracks| tracks.set_unit(column, unit);
        self.0.attempt(|lab| change_data(&mut lab.bench.editor, change).unwrap_or(Ok(())))
    }

    pub fn reverse(&self, axis: usize, is_reversed: bool) {
        self.0
            .with(|lab| change_data(&mut lab.bench.editor, |tracks| tracks.set_reversed(axis, is_reversed)));
    }

    pub fn fit(&self) -> Result<String, JsError> {
        self.0.attempt(|lab| carom_lab::fit_restitution(&mut lab.bench.editor, &lab.player.words))
    }
}

#[wasm_bindgen]
impl Notebook {
    pub fn page(&self, index: Option<usize>) -> String {
        self.0.json(|lab| lab.trials.page(index, &lab.bench, &lab.gallery, &lab.player.words))
    }

    pub fn record(&self) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.trials.record(&lab.bench, &lab.player, &mut lab.recorder))
    }

    pub fn delete(&self, page: usize, row: Option<usize>) {
        self.0.with(|lab| lab.trials.delete(page, row));
    }

    pub fn undoDeletion(&self) {
        self.0.with(|lab| lab.trials.undo_deletion());
    }

    /// Sets what a notebook page plots. `plot` is JSON, in the form of the page's `text.plot`.
    pub fn setPlot(&self, page: usize, plot: &str) -> Result<(), JsError> {
        Ok(serde_json::from_str(plot)
            .map(|plot| self.0.with(|lab| lab.trials.notebook.set_plot(page, plot)))?)
    }

    pub fn save(&self) -> String {
        self.0.with(|lab| json(&lab.trials.notebook))
    }

    /// Replaces the notebook with a saved one.
    pub fn restore(&self, saved: &str) -> Result<(), JsError> {
        Ok(serde_json::from_str(saved).map(|saved| self.0.with(|lab| lab.trials.notebook = saved))?)
    }

    /// Adds the trials of a saved notebook that the present one lacks.
    pub fn merge(&self, saved: &str) -> Result<(), JsError> {
        Ok(serde_json::from_str(saved).map(|saved| self.0.with(|lab| lab.trials.notebook.merge(saved)))?)
    }
}
