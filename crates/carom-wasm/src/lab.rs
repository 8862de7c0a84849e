//! Bindings for `<carom-lab>`. A [`Lab`] works beside a [`Player`], which runs its scene.

use carom_draw::{Picture, Playback, Stage, Theme, Words};
use carom_lab::page::{self, Script};
use carom_lab::{
    Bench, Chart, Draft, Gallery, Kind, Mode, Part, Prediction, Problem, Quantity, Record, link,
};
use glam::DVec2;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Player, Progress, json};

/// The size of an exported chart.
const CHART_SIZE: DVec2 = DVec2::new(720.0, 440.0);

/// Most methods are those of [`Bench`], its editor, and [`Record`]. What they refuse, they throw in words.
#[wasm_bindgen]
pub struct Lab {
    bench: Bench,
    record: Record,
    gallery: Gallery,
    words: Words,
    /// The name of the ball that graphs follow, if one is chosen.
    followed: String,
    /// The editor's revision that the player runs.
    running: u64,
    description: String,
}

impl Lab {
    fn told<T>(&self, outcome: Result<T, Problem>) -> Result<T, JsError> {
        outcome.map_err(|problem| JsError::new(&problem.say(&self.words)))
    }

    fn draft(&self) -> &Draft {
        self.bench.editor.draft()
    }

    /// `subject` is `momenta`, `speeds`, or the quantity of a graph.
    fn chart(
        &self,
        player: &Player,
        subject: &str,
        window: Option<f64>,
        size: DVec2,
    ) -> Result<Chart, JsError> {
        let (world, words) = (player.playback.world(), &self.words);
        Ok(match Quantity::named(subject) {
            Some(quantity) => self.record.graph(quantity, window, &player.playback, size, words),
            None if subject == "speeds" => Chart::speeds(world, size, words)?,
            None => Chart::momenta(world, size, words),
        })
    }

    fn view(&self, player: &Player) -> Picture {
        self.bench.picture(&player.stage, &player.playback, player.layers, &self.words)
    }

    fn prediction(&mut self) -> Option<&mut Prediction> {
        if let Mode::Predict(prediction) = &mut self.bench.mode { Some(prediction) } else { None }
    }
}

/// Hands `picture` to the page as [`Player::draw`] does.
fn present(player: &mut Player, picture: Picture) -> String {
    player.picture = picture;
    json(&player.picture)
}

/// The scene and its editing.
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

/// The view.
#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Has no effect during a prediction.
    #[wasm_bindgen(js_name = setMode)]
    pub fn set_mode(&mut self, is_building: bool, follows_centre: bool) {
        self.bench.follows_centre = follows_centre;
        if self.prediction().is_none() {
            self.bench.mode = if is_building { Mode::Build } else { Mode::Watch };
        }
    }

    /// Frames the player's stage for a picture of this size.
    pub fn frame(&mut self, player: &mut Player, width: f64, height: f64) {
        self.bench.viewport.resize(DVec2::new(width, height));
        player.stage = self.bench.frame(&player.stage, player.playback.world());
    }

    #[wasm_bindgen(js_name = drawView)]
    pub fn draw_view(&self, player: &mut Player) -> String {
        present(player, self.view(player))
    }

    pub fn cards(&self) -> String {
        json(&self.gallery.cards(&self.words))
    }

    #[wasm_bindgen(js_name = drawCard)]
    pub fn draw_card(
        &self,
        player: &mut Player,
        name: &str,
        width: f64,
        height: f64,
    ) -> Result<String, JsError> {
        Ok(present(player, self.told(self.gallery.picture(name, DVec2::new(width, height), &self.words))?))
    }

    pub fn pan(&mut self, x: f64, y: f64) {
        self.bench.viewport.pan(DVec2::new(x, y));
    }

    pub fn zoom(&mut self, factor: f64, x: f64, y: f64) {
        self.bench.viewport.zoom(factor, DVec2::new(x, y));
    }

    pub fn fit(&mut self) {
        self.bench.fit();
    }

    #[wasm_bindgen(js_name = isMoved)]
    pub fn is_moved(&self) -> bool {
        self.bench.viewport.is_moved()
    }

    #[wasm_bindgen(js_name = canTake)]
    pub fn can_take(&self, player: &Player, x: f64, y: f64, reach: f64) -> bool {
        self.bench.can_take(&player.stage, DVec2::new(x, y), reach)
    }

    pub fn take(&mut self, player: &Player, x: f64, y: f64, reach: f64) -> bool {
        self.bench.take(&player.stage, DVec2::new(x, y), reach)
    }

    pub fn drag(&mut self, player: &Player, x: f64, y: f64) {
        self.bench.drag(&player.stage, DVec2::new(x, y));
    }

    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self) {
        self.bench.let_go();
    }

    pub fn nudge(&mut self, player: &Player, x: f64, y: f64, is_fine: bool) -> Result<(), JsError> {
        let outcome = self.bench.nudge(&player.stage, DVec2::new(x, y), is_fine);
        self.told(outcome)
    }
}

/// Measuring and predicting.
#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    pub fn step(&mut self, player: &mut Player) -> Result<Progress, JsError> {
        Ok(self.record.step(&mut player.playback)?.into())
    }

    pub fn cut(&mut self, player: &Player) {
        self.record.cut(&player.playback);
    }

    /// Starts the record anew, for this ball. The run must then be played again from its start.
    pub fn follow(&mut self, player: &mut Player, name: String) -> Result<(), JsError> {
        self.record = self.told(Record::of_ball(player.playback.start(), &name))?;
        self.followed = name;
        player.playback.rewind();
        Ok(())
    }

    pub fn span(&self, player: &Player) -> f64 {
        self.record.span(player.time())
    }

    pub fn loudness(&mut self) -> f64 {
        self.record.take_loudness()
    }

    #[wasm_bindgen(js_name = readTime)]
    pub fn read_time(&self, typed: &str) -> Result<f64, JsError> {
        self.told(carom_lab::read_time(typed, &self.words))
    }

    #[wasm_bindgen(js_name = drawTimeline)]
    pub fn draw_timeline(&self, player: &mut Player, width: f64, height: f64) -> String {
        present(player, self.record.timeline(player.time(), DVec2::new(width, height), &self.words))
    }

    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(
        &mut self,
        player: &mut Player,
        subject: &str,
        window: Option<f64>,
        width: f64,
        height: f64,
    ) -> Result<String, JsError> {
        let chart = self.chart(player, subject, window, DVec2::new(width, height))?;
        self.description = chart.description;
        Ok(present(player, chart.picture))
    }

    /// The chart last drawn, in words.
    pub fn description(&self) -> String {
        self.description.clone()
    }

    /// A page of the table of impacts, or its last, as JSON.
    pub fn table(&self, player: &Player, page: Option<usize>) -> String {
        json(&self.record.table().page(page.unwrap_or(usize::MAX), player.playback.world(), &self.words))
    }

    #[wasm_bindgen(js_name = seekRow)]
    pub fn seek_row(&self, player: &mut Player, row: usize) {
        if let Some((hits, time)) = self.record.table().find(row) {
            player.playback.seek_impact(hits, time);
        }
    }

    /// Starts a prediction of the impact that `player` stands on.
    pub fn predict(&mut self, player: &Player) {
        if let Some(impact) = player.playback.latest_impact() {
            self.bench.mode = Mode::Predict(Prediction::new(player.playback.world(), impact));
        }
    }

    /// The prediction's guesses, or null, as JSON.
    pub fn guesses(&self, player: &Player) -> String {
        let Mode::Predict(prediction) = &self.bench.mode else { return json(&()) };
        json(&prediction.guesses(player.playback.world(), &self.words))
    }

    pub fn guess(&mut self, index: usize, axis: usize, typed: &str) -> Result<(), JsError> {
        let Mode::Predict(prediction) = &mut self.bench.mode else { return Ok(()) };
        let outcome = prediction.set(index, axis, typed, &self.words);
        self.told(outcome)
    }

    pub fn reveal(&mut self) {
        self.prediction().map(Prediction::reveal);
    }

    #[wasm_bindgen(js_name = endPrediction)]
    pub fn end_prediction(&mut self) {
        if self.prediction().is_some() {
            self.bench.mode = Mode::Watch;
        }
    }
}

/// Sharing.
#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The fragment of the scene's link.
    pub fn link(&self) -> Result<String, JsError> {
        self.told(link::encode(self.draft().text()))
    }

    #[wasm_bindgen(js_name = linkMark)]
    pub fn link_mark() -> String {
        link::MARK.to_owned()
    }

    pub fn digest(&self, player: &Player) -> String {
        carom::summary::Summary::streamed(player.playback.world()).digest
    }

    /// A graph's samples, or for any other `subject` the table of impacts.
    pub fn csv(&self, subject: &str) -> String {
        match Quantity::named(subject) {
            Some(quantity) => self.record.csv(quantity, self.draft().world(), &self.words),
            None => self.record.table().csv(self.draft().world(), &self.words),
        }
    }

    #[wasm_bindgen(js_name = chartSvg)]
    pub fn chart_svg(&self, player: &Player, subject: &str, window: Option<f64>) -> Result<String, JsError> {
        let chart = self.chart(player, subject, window, CHART_SIZE)?;
        Ok(chart.picture.to_svg(Theme::Light, &chart.description))
    }

    #[wasm_bindgen(js_name = viewSvg)]
    pub fn view_svg(&self, player: &Player) -> String {
        self.view(player).to_svg(Theme::Light, &player.overview())
    }

    pub fn snippet(&self, player: &Player) -> String {
        page::snippet(self.draft(), player.layers)
    }

    #[wasm_bindgen(js_name = figurePage)]
    pub fn figure_page(&self, player: &Player, script: &str) -> String {
        page::figure(self.draft(), player.layers, Script::Inline(script), &self.words)
    }

    #[wasm_bindgen(js_name = labPage)]
    pub fn lab_page(&self, script: &str) -> String {
        let language = Some(self.words.get("language.code"));
        page::lab(self.draft(), language, Script::Inline(script), &self.words, None)
    }
}
