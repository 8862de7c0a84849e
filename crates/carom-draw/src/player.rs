//! One scene as a page shows it: its run, its stage, and the options that the reader has chosen.

use carom::{Error, World};

use crate::coloring::Coloring;
use crate::controls::Controls;
use crate::diagram::{Diagram, MOST_DIAGRAMS};
use crate::explain::Explanation;
use crate::framing::framing;
use crate::ids::index_of;
use crate::key_words::slider_key;
use crate::picture::Picture;
use crate::playback::{Playback, Progress, Replay};
use crate::reading::Results;
use crate::readout::readout;
use crate::shades::BallValues;
use crate::sliders::{Setting, settings_in_run};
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
    /// The latest explanation that was asked for.
    pub explanation: Option<Explanation>,
    /// Whether a slider has moved, so that the next run keeps this one as a ghost.
    pub is_sliding: bool,
    /// What is known of the results that a page has asked for.
    pub(crate) results: Results,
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
            is_sliding: false,
            results: Results::quick(),
        }
    }

    /// Starts again at another `world`, with the same options.
    pub fn load(&mut self, world: World) {
        self.controls = Controls::new(&world, self.control_kinds.as_deref()).unwrap_or_default();
        self.layers.ball = self.layers.ball.filter(|&id| index_of(&world, id).is_some());
        let earlier = std::mem::replace(&mut self.playback, Playback::new(world));
        if std::mem::take(&mut self.is_sliding) {
            self.playback.inherit_ghosts(&earlier);
        }
        self.script = Replay::default();
        self.resize(self.room);
    }

    /// Restarts with the hand's actions from `run`. Every later reset replays them too.
    pub fn replay(&mut self, run: Replay) {
        self.script = run.rewound();
        self.reset();
    }

    /// Switches these `layers` on and the others off. The chosen ball stays.
    pub fn show(&mut self, layers: Layers) {
        let had_energy = self.layers.energy;
        self.layers = Layers { ball: self.layers.ball, ..layers };
        if layers.energy != had_energy {
            self.resize(self.room);
        }
    }

    /// Chooses what the balls' colours show.
    pub fn color_by(&mut self, coloring: Coloring) {
        self.coloring = coloring;
        self.stage = self.stage.clone().colored(coloring);
    }

    /// Chooses what the balls' colours show from `text`: a [`Coloring`]'s name, or a number for each ball at the start,
    /// with commas or blanks between them.
    pub fn color_by_text(&mut self, text: &str) -> Result<(), String> {
        let words = text.split([',', ' ', '\t', '\n']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect::<Result<Vec<f64>, _>>() {
            Ok(numbers) if !numbers.is_empty() => {
                let values = BallValues::new(self.playback.start(), &numbers)?;
                (self.coloring, self.stage) = (Coloring::Own, self.stage.clone().colored_by(values));
            }
            _ => self.color_by(text.parse()?),
        }
        Ok(())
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

    /// Like [`Player::explain`], for the free-body diagram of the chosen ball.
    pub fn explain_forces(&mut self) -> Option<&Explanation> {
        self.explanation = Explanation::of_forces(self.playback.world(), self.layers.ball, &self.words);
        self.explanation.as_ref()
    }

    /// Whether the free-body diagram of the chosen ball has any force.
    pub fn has_forces(&self) -> bool {
        let diagrams = Diagram::of_choice(self.playback.world(), self.layers.ball);
        diagrams.iter().any(|diagram| !diagram.forces.is_empty())
    }

    /// The id of the ball that was chosen for the free-body diagram, while that ball is in the world.
    pub fn chosen_ball(&self) -> Option<usize> {
        self.layers.ball.filter(|&id| index_of(self.playback.world(), id).is_some())
    }

    /// Gives the free-body diagram to the ball under `pixel`. Returns false if there is none, if it has one already, or
    /// if that layer is off.
    pub fn choose_ball_at(&mut self, pixel: [f64; 2], reach: f64) -> bool {
        let world = self.playback.world();
        let shown = self.chosen_ball().or(world.id(0).filter(|_| world.ball_count() > MOST_DIAGRAMS));
        let pressed = self.stage.any_ball_at(world, pixel, reach).and_then(|ball| world.id(ball));
        let is_new = self.layers.free_body && shown.is_some() && pressed.is_some() && pressed != shown;
        if is_new {
            self.layers.ball = pressed;
        }
        is_new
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
        let start = player.playback.start();
        let view = player.playback.ghosts().widened(framing(start));
        let stage = Stage::showing(start, view, room).with_room_for(player.layers, start, room[1]);
        (player.room, player.stage) = (room, stage.colored_like(&player.stage));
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
        let script = player.script.clone();
        if let Some(start) = player.playback.revised_start() {
            player.load(start);
        }
        player.playback.load(script.clone());
        player.script = script;
    }

    /// Moves one of the scene's sliders, which restarts the run. The error is a message for the user.
    fn slide(&mut self, slider: usize, value: f64) -> Result<(), String> {
        let mut scene = self.player().playback.next_scene().clone();
        let Some(key) = slider_key(&scene, slider) else { return Ok(()) };
        key.set_number(&mut scene, value);
        self.player().start_again(&scene)
    }

    /// Draws this `step` of the latest explanation, or the world if there is no step or no explanation.
    fn picture(&mut self, step: Option<usize>) -> Picture {
        let Player { stage, explanation, playback, layers, words, .. } = self.player();
        let [width, height] = stage.size();
        match explanation.as_ref().zip(step) {
            Some((series, step)) => series.picture(step, [width, height.max(LEAST_EXPLANATION_HEIGHT)]),
            None => {
                *stage = stage.following(playback.world());
                stage.builder(playback, Layers { offers_cue: true, ..*layers }, words).finish()
            }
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
