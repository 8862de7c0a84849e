//! Binds the player of a figure, or that of a lab.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use carom::World;
use carom::summary::Summary;
use carom_draw::kit::{self, Playable};
use carom_draw::{Layers, Playback};
use wasm_bindgen::prelude::*;

use crate::convert::{Drawing, json, thrown, words};

/// See [`carom_draw::Progress`].
#[wasm_bindgen]
pub enum Progress {
    Working,
    Arrived,
    AtImpact,
    NoImpact,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Player {
    pub(crate) playable: Rc<RefCell<dyn Playable>>,
    /// The warnings about the scene's start.
    #[wasm_bindgen(getter_with_clone, readonly)]
    pub warnings: Vec<String>,
}

impl Player {
    pub(crate) fn player(&self) -> RefMut<'_, kit::Player> {
        RefMut::map(self.playable.borrow_mut(), |playable| playable.player())
    }

    pub(crate) fn playback(&self) -> RefMut<'_, Playback> {
        RefMut::map(self.player(), |player| &mut player.playback)
    }

    pub(crate) fn act(
        &self,
        action: impl Fn(&mut kit::Player) -> Result<(), carom::Error>,
    ) -> Result<(), JsError> {
        Ok(self.playable.borrow_mut().act(&action)?)
    }
}

/// What is shown.
#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, keys: Vec<String>, wordings: Vec<String>) -> Result<Self, JsError> {
        let mut world =
            if World::is_snapshot(scene) { World::resume(scene) } else { World::from_text(scene) }?;
        let warnings = world.take_warnings().iter().map(ToString::to_string).collect();
        Ok(Self { playable: Rc::new(RefCell::new(kit::Player::new(world, words(keys, wordings)))), warnings })
    }

    pub fn resize(&self, width: f64, most_height: f64) {
        self.playable.borrow_mut().resize([width, most_height]);
    }

    /// Switches these layers on and the others off. Returns their usual names.
    pub fn show(&self, layers: &str) -> Result<Vec<String>, JsError> {
        let layers: Layers = layers.parse().map_err(thrown)?;
        self.player().show(layers);
        Ok(layers.names().map(String::from).collect())
    }

    /// The names of the layers that suit the scene.
    pub fn suggestedLayers(&self) -> Vec<String> {
        Layers::suggested(self.playback().start()).names().map(String::from).collect()
    }

    /// The id of the ball that has the free-body diagram, if one was chosen.
    pub fn chosenBall(&self) -> Option<usize> {
        self.player().chosen_ball()
    }

    pub fn chooseBall(&self, ball: Option<usize>) {
        self.player().layers.ball = ball;
    }

    pub fn chooseBallAt(&self, x: f64, y: f64, reach: f64) -> bool {
        self.player().choose_ball_at([x, y], reach)
    }

    /// The id of the ball with this name or id.
    pub fn findBall(&self, name: &str) -> Result<usize, JsError> {
        let player = self.player();
        kit::find_ball(player.playback.world(), name, &player.words).map_err(thrown)
    }

    pub fn colorBy(&self, name: &str) -> Result<(), JsError> {
        self.player().color_by_text(name).map_err(thrown)
    }

    pub fn offerControls(&self, kinds: Option<String>) -> Result<(), JsError> {
        self.player().offer_controls(kinds).map_err(thrown)
    }

    pub fn sliders(&self) -> String {
        json(&self.player().sliders())
    }

    pub fn controls(&self) -> String {
        let player = self.player();
        json(&player.controls.list(player.playback.world(), &player.words))
    }

    pub fn draw(&self, step: Option<usize>) -> Drawing {
        self.playable.borrow_mut().picture(step).into()
    }

    pub fn explain(&self) -> String {
        json(&self.player().explain())
    }

    pub fn explainForces(&self) -> String {
        json(&self.player().explain_forces())
    }

    pub fn hasForces(&self) -> bool {
        self.player().has_forces()
    }

    pub fn readout(&self) -> String {
        json(&self.playable.borrow_mut().readout())
    }

    pub fn remarks(&self) -> Vec<String> {
        let player = self.player();
        carom_draw::remarks(&player.playback, &player.words)
    }

    pub fn overview(&self) -> String {
        let player = self.player();
        carom_draw::overview(player.playback.world(), &player.words)
    }

    pub fn state(&self) -> String {
        json(&Summary::of(self.playback().world()))
    }

    /// The code of the language that the player speaks, such as `de`.
    pub fn language(&self) -> String {
        self.player().words.get("language.code").to_owned()
    }

    /// The key of the scene's slider with this index.
    pub fn sliderKey(&self, slider: usize) -> Option<String> {
        Some(self.playback().start().scene().sliders.get(slider)?.key.clone())
    }

    pub fn ballCount(&self) -> usize {
        self.playback().world().ball_count()
    }
}

/// Moving through the run.
#[wasm_bindgen]
impl Player {
    pub fn step(&self) -> Result<Progress, JsError> {
        Ok(match self.playable.borrow_mut().step()? {
            carom_draw::Progress::Working => Progress::Working,
            carom_draw::Progress::AtImpact => Progress::AtImpact,
            carom_draw::Progress::NoImpact => Progress::NoImpact,
            _ => Progress::Arrived,
        })
    }

    pub fn time(&self) -> f64 {
        self.playback().world().time()
    }

    /// The simulated seconds for each second on the screen.
    pub fn pace(&self) -> f64 {
        self.playback().world().scene().pace
    }

    pub fn isIdle(&self) -> bool {
        self.playback().is_idle()
    }

    /// Whether everything has come to rest, with no ball in the hand.
    pub fn isOver(&self) -> bool {
        self.isIdle() && self.heldBall().is_none()
    }

    pub fn isReplaying(&self) -> bool {
        self.playback().is_replaying()
    }

    pub fn hasPreviousImpact(&self) -> bool {
        self.playback().has_previous_impact()
    }

    pub fn isInCrowd(&self) -> bool {
        self.playback().is_in_crowd()
    }

    pub fn rewind(&self) {
        self.playback().rewind();
    }

    pub fn reset(&self) {
        self.playable.borrow_mut().reset();
    }

    pub fn slide(&self, slider: usize, value: f64) -> Result<(), JsError> {
        self.playable.borrow_mut().slide(slider, value).map_err(thrown)
    }

    /// Restarts with the recorded actions in `run`, which is JSON that the lab has exported.
    pub fn replay(&self, run: &str) -> Result<(), JsError> {
        let mut player = self.player();
        let run = serde_json::from_str(run).map_err(|_| JsError::new(player.words.get("page.bad_run")))?;
        player.replay(run);
        Ok(())
    }

    pub fn playTo(&self, time: f64, stop_at_impact: bool) {
        self.playback().play_to(time, stop_at_impact);
    }

    pub fn seek(&self, time: f64) {
        self.playback().seek(time);
    }

    pub fn nextImpact(&self) {
        self.playback().next_impact();
    }

    pub fn previousImpact(&self) {
        self.playback().previous_impact();
    }

    /// Keeps every impact if the page listens for them, or the layer of impacts is on.
    pub fn watchImpacts(&self, is_listened_to: bool) {
        let is_watched = is_listened_to || self.player().layers.impacts;
        self.playback().watch_impacts(is_watched);
    }

    /// The impacts since the last call. The list is empty unless they are `wanted`.
    pub fn takeImpacts(&self, wanted: bool) -> String {
        let mut playback = self.playback();
        if !wanted {
            playback.take_impacts();
        }
        json(&playback.take_summaries())
    }
}

/// The hand. A ball goes by its id, which stays while other balls come and go.
#[wasm_bindgen]
impl Player {
    pub fn name(&self, ball: usize) -> String {
        kit::own_name(self.playback().world(), ball)
    }

    /// The ids of the first `count` balls.
    pub fn firstBalls(&self, count: usize) -> Vec<usize> {
        self.playback().world().ids().take(count).collect()
    }

    /// The ball's centre, or an empty list if it has gone.
    pub fn position(&self, ball: usize) -> Vec<f64> {
        kit::ball_with_id(self.playback().world(), ball).map_or(Vec::new(), |ball| ball.position.into())
    }

    pub fn heldBall(&self) -> Option<usize> {
        self.playback().held_ball()
    }

    pub fn holdsSide(&self) -> bool {
        self.playback().held_side().is_some()
    }

    /// The first grabbable ball from the id `first` on, wrapping around to the first ball.
    pub fn grabbableFrom(&self, first: usize) -> Option<usize> {
        let playback = self.playback();
        let (world, first) = (playback.world(), kit::count_below(playback.world(), first));
        world.id((first..world.ball_count()).chain(0..first).find(|&ball| world.is_grabbable(ball))?)
    }

    pub fn ballAt(&self, x: f64, y: f64, reach: f64) -> Option<usize> {
        let player = self.player();
        let world = player.playback.world();
        world.id(player.stage.ball_at(world, [x, y], reach)?)
    }

    /// `[index]` for a door at this pixel, `[index, axis]` for a side, or an empty list. The index is the control's.
    pub fn controlAt(&self, x: f64, y: f64, reach: f64) -> Vec<usize> {
        let player = self.player();
        let found = player.controls.at(&player.stage, player.playback.world(), [x, y], reach);
        found.into_iter().flat_map(|(control, axis)| [control].into_iter().chain(axis)).collect()
    }

    pub fn point(&self, x: f64, y: f64) -> Vec<f64> {
        self.player().stage.point([x, y]).into()
    }

    pub fn markSpacing(&self) -> f64 {
        self.player().stage.mark_spacing()
    }

    pub fn grab(&self, ball: usize) -> Result<(), JsError> {
        self.act(|player| player.playback.grab(ball))
    }

    pub fn dragHeld(&self, ball: usize, x: f64, y: f64) -> Result<(), JsError> {
        self.act(|player| player.playback.drag_held(ball, [x, y]).map(drop))
    }

    pub fn release(&self) -> Result<(), JsError> {
        self.act(|player| player.playback.release())
    }

    pub fn turn(&self, control: usize, value: f64) -> Result<(), JsError> {
        self.act(|player| player.controls.turn(&mut player.playback, control, value))
    }

    pub fn freeSide(&self) -> Result<(), JsError> {
        self.act(|player| player.playback.free_side())
    }
}
