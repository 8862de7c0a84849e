//! The numbers that answer a scene's question.

use carom::scene::SceneResult;
use serde::Serialize;

use super::Visibility;
use super::moment::Moment;
use super::preview::{Missing, Preview};
use super::watched::Watched;
use super::{Amount, Reading};
use crate::playback::{Course, Playback};
use crate::words::Words;

/// The most events that are run ahead to one moment.
const EVENTS: u64 = 200_000;

/// Works out a scene's results, given the user's actions in the run.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The preview from the hand's last release of a ball. `None` until it is needed, and `Some(None)` if it failed.
    preview: Option<Option<Preview>>,
    is_quick: bool,
    /// The course of the run that the preview was made for.
    course: Course,
}

/// One result's label and present value, as text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// What the result is called.
    pub label: String,
    /// Its value with the unit, or why it has none.
    pub text: String,
    /// Whether its moment is still being looked for. See [`Results::search_further`].
    pub is_pending: bool,
    #[serde(skip)]
    pub found: Option<(Reading, Option<Amount>)>,
}

impl Results {
    /// Results that look only a little way ahead, and so can be made anew for every frame of a drag.
    pub fn quick() -> Self {
        Self { is_quick: true, ..Self::default() }
    }

    /// Lets each pending result look a little further ahead the next time that it is read. That takes some tens of
    /// milliseconds, so a page can call this again and again, and stay responsive.
    pub fn search_further(&mut self) {
        if let Some(Some(preview)) = &mut self.preview {
            preview.grant_slice();
        }
    }

    /// Like [`Results::read`], but runs as far ahead as it takes.
    pub fn read_at_once(&mut self, reading: Reading, playback: &Playback) -> Result<Amount, Missing> {
        loop {
            match self.read(reading, playback) {
                Err(Missing::Pending) => self.search_further(),
                outcome => return outcome,
            }
        }
    }

    /// Lists the scene's results that `visibility` allows. With `watched`, a result with a moment has no value until a
    /// run has reached that moment once. Without `watched`, its value is shown in advance.
    pub fn list(
        &mut self,
        playback: &Playback,
        visibility: &Visibility,
        mut watched: Option<&mut Watched>,
        words: &Words,
    ) -> Vec<Outcome> {
        let results = playback.start().scene().results.iter();
        results
            .filter_map(|result| self.outcome(result, playback, visibility, watched.as_deref_mut(), words))
            .collect()
    }

    fn outcome(
        &mut self,
        result: &SceneResult,
        playback: &Playback,
        visibility: &Visibility,
        watched: Option<&mut Watched>,
        words: &Words,
    ) -> Option<Outcome> {
        let scene = playback.start().scene();
        let (reading, label) = match Reading::of_result(result, scene, words) {
            Ok((reading, _)) if !visibility.allows(reading.of) => return None,
            Ok(labelled) => labelled,
            Err(problem) => {
                let (label, text) = (result.of.clone(), problem.say(words));
                return Some(Outcome { label, text, is_pending: false, found: None });
            }
        };
        if let (Some(watched), Some(when)) = (watched, reading.when)
            && !watched.has(scene, result)
        {
            let has_come = self.has_come(when, playback);
            if has_come != Ok(true) {
                let is_pending = has_come == Err(Missing::Pending);
                let text = words.get("reading.unwatched").to_owned();
                return Some(Outcome { label, text, is_pending, found: None });
            }
            watched.add(scene, result);
        }
        Some(self.outcome_of(reading, label, playback, words))
    }

    /// The value of `reading` in words, or why it has none.
    pub fn outcome_of(
        &mut self,
        reading: Reading,
        label: String,
        playback: &Playback,
        words: &Words,
    ) -> Outcome {
        let amount = self.read(reading, playback);
        let is_pending = amount == Err(Missing::Pending);
        let text = match amount {
            Ok(amount) => amount.say(reading.unit(), words),
            Err(Missing::Pending) => "…".to_owned(),
            Err(Missing::Never | Missing::TooFar) => words.get("reading.never").to_owned(),
            Err(Missing::NoCycle) => words.get("reading.no_cycle").to_owned(),
            Err(Missing::NoValue) => words.get("reading.none").to_owned(),
        };
        Outcome { label, text, is_pending, found: Some((reading, amount.ok())) }
    }

    /// Whether the run has come to `moment`, or has gone on long enough without it.
    pub(crate) fn has_come(&mut self, moment: Moment, playback: &Playback) -> Result<bool, Missing> {
        let now = playback.world().time();
        if moment == Moment::Start || now >= playback.world().scene().usual_duration() {
            return Ok(true);
        }
        // While the hand has a ball, the run has not begun, and each move would need another search ahead.
        if now == 0.0 || playback.held_ball().is_some() {
            return Ok(false);
        }
        Ok(match moment {
            _ if playback.is_idle() => true,
            Moment::Rest => false,
            Moment::Time(time) => now >= time,
            Moment::Before(count) | Moment::After(count) if playback.hits() < count => false,
            _ => now >= self.preview(playback)?.time_of(moment)?,
        })
    }

    pub fn read(&mut self, reading: Reading, playback: &Playback) -> Result<Amount, Missing> {
        let Some(when) = reading.when else {
            return reading.present_value(playback.world(), playback.start()).ok_or(Missing::NoValue);
        };
        let preview = self.preview(playback)?;
        if let Moment::Time(time) = when
            && !reading.of.is_tallied()
            && !playback.is_only_revised()
            && let Some(world) = playback.checkpoint_before(time)
        {
            preview.find_from(world, time);
        }
        preview.read(reading)
    }

    fn preview(&mut self, playback: &Playback) -> Result<&mut Preview, Missing> {
        if self.course != *playback.course() {
            (self.preview, self.course) = (None, playback.course().clone());
        }
        let make = || {
            // Values that a script has set count from the start, so that a page's numbers fit together.
            let start =
                if playback.is_only_revised() { playback.revised_start() } else { playback.after_hand() };
            let preview = Preview::new(start?, EVENTS);
            Some(if self.is_quick { preview.in_slices() } else { preview })
        };
        self.preview.get_or_insert_with(make).as_mut().ok_or(Missing::Never)
    }
}
