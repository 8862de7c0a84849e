//! Keeps a question about an impact open while the reader visits other panels, or earlier times of the run.

use carom_draw::kit::Rank;
use carom_draw::{Playback, Words};
use serde::Serialize;

use crate::bench::Mode;
use crate::predict::{Guess, Prediction};

/// Tracks which impact is being predicted, and keeps the prediction while the view is in another [`Mode`].
#[derive(Debug, Default)]
pub struct Predictor {
    /// The impact's rank, which is its position in the order of the run.
    impact: Option<Rank>,
    hidden: Option<Prediction>,
}

/// The prediction that the view shows, in words.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PredictionPage {
    conditions: String,
    guesses: Vec<Guess>,
    is_revealed: bool,
}

impl Predictor {
    /// Starts a prediction of the impact at which `playback` is stopped. The next [`Predictor::set_mode`] shows it.
    pub fn ask(&mut self, mode: &mut Mode, playback: &Playback) {
        if let Some(impact) = playback.latest_impact() {
            *mode = Mode::Watch;
            self.hidden = Some(Prediction::new(playback.world(), impact));
            self.impact = Some(playback.rank());
        }
    }

    /// Chooses the view's `mode`. A prediction is shown only while the run is at its impact. An unanswered one then
    /// shows unless `is_building`, and any one shows if `is_predicting`.
    pub fn set_mode(&mut self, mode: &mut Mode, playback: &Playback, is_building: bool, is_predicting: bool) {
        if let Mode::Predict(prediction) = std::mem::replace(mode, Mode::Watch) {
            self.hidden = Some(prediction);
        }
        // Drop the question if the run has been played past the impact, since the reader has seen the outcome.
        if self.has_hidden_question() && self.impact.is_some_and(|impact| playback.rank() > impact) {
            *self = Self::default();
        }
        // A link made during a question opens at its impact. Ask again, so that the outcome stays hidden.
        if is_predicting && self.impact.is_none() && playback.stands_on_impact() {
            self.ask(mode, playback);
        }
        let is_wanted = is_predicting || self.has_hidden_question() && !is_building;
        let is_shown = is_wanted && self.impact == Some(playback.rank());
        if is_shown && let Some(prediction) = self.hidden.take() {
            *mode = Mode::Predict(prediction);
        } else if is_building {
            *mode = Mode::Build;
        }
    }

    /// Whether a prediction that the view does not show still waits for its answer.
    fn has_hidden_question(&self) -> bool {
        self.impact.is_some() && self.hidden.as_ref().is_some_and(|hidden| !hidden.is_revealed())
    }

    /// Whether a prediction waits for its answer, shown or not. Results and measurements would give that away.
    pub fn is_asking(&self, mode: &Mode) -> bool {
        match mode {
            Mode::Predict(prediction) => !prediction.is_revealed(),
            _ => self.has_hidden_question(),
        }
    }

    /// Sends `playback` to the impact that is being predicted.
    pub fn seek(&self, playback: &mut Playback) {
        if let Some((time, _, hits)) = self.impact {
            playback.seek_impact(hits, time);
        }
    }
}

impl PredictionPage {
    /// The page of the prediction that `mode` shows, if it shows one.
    pub fn of(mode: &Mode, playback: &Playback, words: &Words) -> Option<Self> {
        let Mode::Predict(prediction) = mode else { return None };
        Some(Self {
            conditions: prediction.conditions(playback.world(), words),
            guesses: prediction.guesses(playback.world(), words),
            is_revealed: prediction.is_revealed(),
        })
    }
}
