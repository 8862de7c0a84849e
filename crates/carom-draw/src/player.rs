//! One scene as a page shows it: its run, its stage, and the options that the reader has chosen.

use carom::{Error, World};

use crate::coloring::Coloring;
use crate::controls::Controls;
use crate::explain::Explanation;
use crate::picture::Picture;
use crate::playback::{Playback, Progress, Replay};
use crate::readout::readout;
use crate::sliders::{Setting, settings_in_run, slider_key};
use crate::stage::{Layers, Stage};
use crate::words::Words;

/// The least height of an explanation's picture, in pixels, even if the scene's own view is less tall.
const LEAST_EXPLANATION_HEIGHT: f64 = 280.0;

/// A run together with everything that is needed to show it.
#[derive(Debug)]
pub struct Player {
    /// The run.
    pub playback: Playback,
    /// The view that the run is drawn in.
    pub stage: Stage,
    /// The layers that are switched on.
    pub layers: Layers,
    /// The reader's language.
    pub words: Words,
    /// The picture's width and its greatest height, in pixels.
    room: [f64; 2],
    /// What the balls' colours show. [`Player::color_by`] changes it.
    pub coloring: Coloring,
    /// The live controls. [`Player::offer_controls`] chooses them.
    pub controls: Controls,
    /// The kinds of live control that the page has asked for, if it has.
    pub control_kinds: Option<String>,
    /// The recorded actions that are replayed after each reset.
    script: Replay,
    explanation: Option<Explanation>,
}

impl Player {
    /// Starts at `world`, with no layers and no live controls.
    pub fn new(world: World, words: Words) -> Self {
        Self {
            stage: Stage::new(&world, 0.0),
            playback: Playback::new(world),
            layers: Layers::default(),
            words,
            room: [0.0, f64::INFINITY],
            coloring: Coloring::default(),
            controls: Controls::default(),
            control_kinds: None,
            script: Replay::default(),
            explanation: None,
        }
    }

    /// Starts again at another `world`, with the same options.
    pub fn load(&mut self, world: World) {
        self.controls = Controls::new(&world, self.control_kinds.as_deref()).unwrap_or_default();
        (self.playback, self.script) = (Playback::new(world), Replay::default());
        self.resize(self.room);
    }

    /// Restarts with the hand's actions from `run`. Every later reset replays them too.
    pub fn replay(&mut self, run: Replay) {
        self.script = run.rewound();
        self.reset();
    }

    /// Chooses what the balls' colours show.
    pub fn color_by(&mut self, coloring: Coloring) {
        self.coloring = coloring;
        self.stage = self.stage.clone().colored(coloring);
    }

    /// Chooses the kinds of live control.
    pub fn offer_controls(&mut self, kinds: Option<String>) -> Result<(), String> {
        self.controls = Controls::new(self.playback.start(), kinds.as_deref())?;
        self.control_kinds = kinds;
        Ok(())
    }

    /// The scene's own sliders, if they are among the controls.
    pub fn sliders(&self) -> Vec<Setting> {
        if self.controls.has_sliders { settings_in_run(&self.playback, &self.words) } else { Vec::new() }
    }

    /// Explains the latest impact, and keeps the explanation for [`Playable::picture`].
    pub fn explain(&mut self) -> Option<&Explanation> {
        let explain = |impact| Explanation::of(self.playback.world(), impact, &self.words);
        self.explanation = self.playback.latest_impact().map(explain);
        self.explanation.as_ref()
    }
}

/// The interface that a page's controls call. A figure uses a plain [`Player`] with these default methods. The lab
/// overrides them to record the run, edit the scene with its sliders, and draw more.
pub trait Playable {
    /// The player.
    fn player(&mut self) -> &mut Player;

    /// Sets the picture's width and its greatest height, in pixels.
    fn resize(&mut self, room: [f64; 2]) {
        let player = self.player();
        (player.room, player.stage) =
            (room, Stage::within(player.playback.start(), room).colored(player.coloring));
    }

    /// Advances the run towards its target, for about a millisecond of computing.
    fn step(&mut self) -> Result<Progress, Error> {
        self.player().playback.step()
    }

    /// Runs an action of the hand.
    fn act(&mut self, action: &dyn Fn(&mut Player) -> Result<(), Error>) -> Result<(), Error> {
        action(self.player())
    }

    /// Goes back to the start, and forgets what the reader's hand did.
    fn reset(&mut self) {
        let player = self.player();
        player.playback.load(player.script.clone());
    }

    /// Moves one of the scene's sliders, which restarts the run. The error is a message for the user.
    fn slide(&mut self, slider: usize, value: f64) -> Result<(), String> {
        let mut scene = self.player().playback.start().scene().clone();
        let Some(key) = slider_key(&scene, slider) else { return Ok(()) };
        key.set_number(&mut scene, value);
        self.player().load(World::new(&scene).map_err(|error| error.to_string())?);
        Ok(())
    }

    /// Draws this `step` of the latest explanation, or the world if there is no step or no explanation.
    fn picture(&mut self, step: Option<usize>) -> Picture {
        let Player { stage, explanation, playback, layers, words, .. } = self.player();
        let [width, height] = stage.size();
        match explanation.as_ref().zip(step) {
            Some((series, step)) => series.picture(step, [width, height.max(LEAST_EXPLANATION_HEIGHT)]),
            None => stage.picture(playback, *layers, words),
        }
    }

    /// The numbers that stand beside the picture, as rows of a heading and a value.
    fn readout(&mut self) -> Vec<[String; 2]> {
        let player = self.player();
        readout(&player.playback, &player.words)
    }
}

impl Playable for Player {
    fn player(&mut self) -> &mut Player {
        self
    }
}
