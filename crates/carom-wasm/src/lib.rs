//! Bindings for the page. Structured values cross as JSON, and a picture's coordinates as one array.

#[cfg(feature = "lab")]
mod lab;

use carom::summary::{ImpactSummary, Summary};
use carom::{Body, Scene, World};
use carom_draw::kit::{Controls, Replay, settings_in_run, slid_parameter};
use carom_draw::{Coloring, Explanation, FONT_FAMILY, Ink, Layers, Picture, Playback, Stage, Words};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The text of a built-in scene.
#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(name: &str) -> Option<String> {
    Scene::built_in_source(name).map(String::from)
}

/// The names of the built-in scenes.
#[wasm_bindgen(js_name = builtInNames)]
pub fn built_in_names() -> Vec<String> {
    Scene::built_in_sources().iter().map(|&(name, _)| name.to_owned()).collect()
}

/// Each themed ink's name, light colour and dark colour, as JSON.
#[wasm_bindgen]
pub fn inks() -> String {
    json(&Ink::THEMED.iter().map(|&(_, name, light, dark)| [name, light, dark]).collect::<Vec<_>>())
}

/// The fonts that labels were measured for.
#[wasm_bindgen(js_name = fontFamily)]
pub fn font_family() -> String {
    FONT_FAMILY.to_owned()
}

/// See [`carom_draw::Progress`].
#[wasm_bindgen]
#[allow(missing_docs)]
pub enum Progress {
    Working,
    Arrived,
    AtImpact,
    NoImpact,
}

impl From<carom_draw::Progress> for Progress {
    fn from(progress: carom_draw::Progress) -> Self {
        match progress {
            carom_draw::Progress::Working => Self::Working,
            carom_draw::Progress::AtImpact => Self::AtImpact,
            carom_draw::Progress::NoImpact => Self::NoImpact,
            _ => Self::Arrived,
        }
    }
}

/// One scene as a page shows it. Most methods are those of [`Playback`] and [`Stage`].
#[wasm_bindgen]
pub struct Player {
    playback: Playback,
    stage: Stage,
    /// The width that the picture has, and the most height.
    room: [f64; 2],
    layers: Layers,
    coloring: Coloring,
    controls: Controls,
    /// The kinds of control that were asked for, if any were.
    control_kinds: Option<String>,
    /// The actions that a reset brings back.
    run: Replay,
    words: Words,
    warnings: Vec<String>,
    explanation: Option<Explanation>,
    picture: Picture,
}

#[wasm_bindgen]
#[allow(missing_docs)]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, keys: Vec<String>, wordings: Vec<String>) -> Result<Self, JsError> {
        let mut world = World::from_text(scene)?;
        Ok(Self {
            warnings: world.take_warnings().iter().map(ToString::to_string).collect(),
            stage: Stage::new(&world, 0.0),
            room: [0.0, f64::INFINITY],
            controls: Controls::default(),
            control_kinds: None,
            playback: Playback::new(world),
            run: Replay::default(),
            coloring: Coloring::default(),
            layers: Layers::default(),
            words: Words::new(keys.into_iter().zip(wordings)),
            explanation: None,
            picture: Picture::default(),
        })
    }

    /// The warnings about the scene's start.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    pub fn resize(&mut self, width: f64, most_height: f64) {
        self.room = [width, most_height];
        self.stage = Stage::within(self.playback.start(), self.room).colored(self.coloring);
    }

    /// Switches these layers on and the others off. Returns their usual names.
    pub fn show(&mut self, layers: &str) -> Result<Vec<String>, JsError> {
        self.layers = layers.parse().map_err(|message: String| JsError::new(&message))?;
        Ok(self.layers.names().map(String::from).collect())
    }

    #[wasm_bindgen(js_name = colorBy)]
    pub fn color_by(&mut self, name: &str) -> Result<(), JsError> {
        self.coloring = name.parse().map_err(|message: String| JsError::new(&message))?;
        self.stage = self.stage.clone().colored(self.coloring);
        Ok(())
    }

    /// Chooses the kinds of live control, or with none named those of the scene.
    #[wasm_bindgen(js_name = offerControls)]
    pub fn offer_controls(&mut self, kinds: Option<String>) -> Result<(), JsError> {
        let controls = Controls::new(self.playback.start(), kinds.as_deref());
        (self.controls, self.control_kinds) = (controls.map_err(|message| JsError::new(&message))?, kinds);
        Ok(())
    }

    /// The scene's own sliders as they stand, as JSON.
    pub fn sliders(&self) -> String {
        let is_shown = self.controls.has_sliders;
        json(&if is_shown { settings_in_run(&self.playback, &self.words) } else { Vec::new() })
    }

    /// Starts again, with a slider's value changed and without the hand's actions.
    pub fn slide(&mut self, slider: usize, value: f64) -> Result<(), JsError> {
        let mut scene = self.playback.start().scene().clone();
        let Some(parameter) = slid_parameter(&scene, slider) else { return Ok(()) };
        parameter.set(&mut scene, value);
        (self.playback, self.run) = (Playback::new(World::new(&scene)?), Replay::default());
        self.resize(self.room[0], self.room[1]);
        self.offer_controls(self.control_kinds.clone())
    }

    /// The live controls as they stand, as JSON.
    pub fn controls(&self) -> String {
        json(&self.controls.list(self.playback.world(), &self.words))
    }

    /// The index of the control that is drawn here, and for a side its axis. It is empty if there is none.
    #[wasm_bindgen(js_name = controlAt)]
    pub fn control_at(&self, x: f64, y: f64, reach: f64) -> Vec<usize> {
        let found = self.controls.at(&self.stage, self.playback.world(), [x, y], reach);
        found.into_iter().flat_map(|(control, axis)| [control].into_iter().chain(axis)).collect()
    }

    pub fn turn(&mut self, control: usize, value: f64) -> Result<(), JsError> {
        Ok(self.controls.turn(&mut self.playback, control, value)?)
    }

    #[wasm_bindgen(js_name = holdsSide)]
    pub fn holds_side(&self) -> bool {
        self.playback.held_side().is_some()
    }

    #[wasm_bindgen(js_name = freeSide)]
    pub fn free_side(&mut self) -> Result<(), JsError> {
        Ok(self.playback.free_side()?)
    }

    /// Takes the actions of a run that the lab has exported, and starts again with them.
    pub fn replay(&mut self, run: &str) -> Result<(), JsError> {
        let run = serde_json::from_str::<Replay>(run);
        self.run = run.map_err(|_| JsError::new(self.words.get("page.bad_run")))?.rewound();
        self.reset();
        Ok(())
    }

    /// Draws the world, or a step of the explanation. Returns the picture as JSON.
    pub fn draw(&mut self, step: Option<usize>) -> String {
        let [width, height] = self.stage.size();
        self.picture = match (&self.explanation, step) {
            (Some(explanation), Some(step)) => explanation.picture(step, [width, height.max(280.0)]),
            _ => self.stage.picture(&self.playback, self.layers, &self.words),
        };
        json(&self.picture)
    }

    /// The numbers of all the shapes last drawn, one after another.
    #[wasm_bindgen(js_name = takeNumbers)]
    pub fn take_numbers(&mut self) -> Vec<f32> {
        let shapes = std::mem::take(&mut self.picture.shapes);
        shapes.iter().map(|shape| &shape.numbers[..]).collect::<Vec<_>>().concat()
    }

    /// Explains the latest impact, as JSON.
    pub fn explain(&mut self) -> String {
        let explain = |impact| Explanation::of(self.playback.world(), impact, &self.words);
        self.explanation = self.playback.latest_impact().map(explain);
        json(&self.explanation)
    }

    pub fn readout(&self) -> String {
        json(&carom_draw::readout(&self.playback, &self.words))
    }

    /// What did not go as the scene or the hand asked, in words.
    pub fn remarks(&self) -> Vec<String> {
        carom_draw::remarks(&self.playback, &self.words)
    }

    pub fn overview(&self) -> String {
        carom_draw::overview(self.playback.world(), &self.words)
    }

    pub fn state(&self) -> String {
        json(&Summary::of(self.playback.world()))
    }

    #[wasm_bindgen(js_name = watchImpacts)]
    pub fn watch_impacts(&mut self, is_listened_to: bool) {
        self.playback.watch_impacts(is_listened_to || self.layers.impacts);
    }

    /// The impacts since the last call, as JSON if they are `wanted`.
    #[wasm_bindgen(js_name = takeImpacts)]
    pub fn take_impacts(&mut self, wanted: bool) -> String {
        let impacts = self.playback.take_impacts();
        let wanted = impacts.iter().filter(|_| wanted);
        json(&wanted.map(|impact| ImpactSummary::of(self.playback.world(), impact)).collect::<Vec<_>>())
    }

    pub fn time(&self) -> f64 {
        self.playback.world().time()
    }

    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.playback.is_idle()
    }

    #[wasm_bindgen(js_name = isReplaying)]
    pub fn is_replaying(&self) -> bool {
        self.playback.is_replaying()
    }

    #[wasm_bindgen(js_name = hasPreviousImpact)]
    pub fn has_previous_impact(&self) -> bool {
        self.playback.has_previous_impact()
    }

    #[wasm_bindgen(js_name = isInCrowd)]
    pub fn is_in_crowd(&self) -> bool {
        self.playback.is_in_crowd()
    }

    pub fn rewind(&mut self) {
        self.playback.rewind();
    }

    pub fn reset(&mut self) {
        self.playback.load(self.run.clone());
    }

    #[wasm_bindgen(js_name = playTo)]
    pub fn play_to(&mut self, time: f64, stop_at_impact: bool) {
        self.playback.play_to(time, stop_at_impact);
    }

    pub fn seek(&mut self, time: f64) {
        self.playback.seek(time);
    }

    #[wasm_bindgen(js_name = nextImpact)]
    pub fn next_impact(&mut self) {
        self.playback.next_impact();
    }

    #[wasm_bindgen(js_name = previousImpact)]
    pub fn previous_impact(&mut self) {
        self.playback.previous_impact();
    }

    pub fn step(&mut self) -> Result<Progress, JsError> {
        Ok(self.playback.step()?.into())
    }

    #[wasm_bindgen(js_name = ballCount)]
    pub fn ball_count(&self) -> usize {
        self.playback.world().ball_count()
    }

    pub fn name(&self, ball: usize) -> String {
        self.playback.world().name(Body::Ball(ball)).into()
    }

    pub fn position(&self, ball: usize) -> Vec<f64> {
        self.playback.world().balls()[ball].position.into()
    }

    #[wasm_bindgen(js_name = heldBall)]
    pub fn held_ball(&self) -> Option<usize> {
        self.playback.held_ball()
    }

    /// The first grabbable ball from this index on, going round.
    #[wasm_bindgen(js_name = grabbableFrom)]
    pub fn grabbable_from(&self, first: usize) -> Option<usize> {
        (first..self.ball_count()).chain(0..first).find(|&ball| self.playback.world().is_grabbable(ball))
    }

    #[wasm_bindgen(js_name = ballAt)]
    pub fn ball_at(&self, x: f64, y: f64, reach: f64) -> Option<usize> {
        self.stage.ball_at(self.playback.world(), [x, y], reach)
    }

    pub fn point(&self, x: f64, y: f64) -> Vec<f64> {
        self.stage.point([x, y]).into()
    }

    #[wasm_bindgen(js_name = markSpacing)]
    pub fn mark_spacing(&self) -> f64 {
        self.stage.mark_spacing()
    }

    pub fn grab(&mut self, ball: usize) -> Result<(), JsError> {
        Ok(self.playback.grab(ball)?)
    }

    /// Returns whether the ball has moved.
    #[wasm_bindgen(js_name = dragHeld)]
    pub fn drag_held(&mut self, ball: usize, x: f64, y: f64) -> Result<bool, JsError> {
        let start = self.playback.world().balls().get(ball).map(|ball| ball.position);
        Ok(Some(self.playback.drag_held(ball, [x, y])?) != start)
    }

    pub fn release(&mut self) -> Result<(), JsError> {
        Ok(self.playback.release()?)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}
