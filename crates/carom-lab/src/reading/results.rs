//! The numbers that answer a scene's question.

use carom::scene::SceneResult;
use carom_draw::{Playback, Words};
use serde::Serialize;

use super::{Amount, Moment, Preview, Reading, Watched};
use crate::lesson::Visibility;

/// The most events that are run ahead while the page waits, and while something is being dragged.
const EVENTS: u64 = 200_000;
const QUICK_EVENTS: u64 = 1000;
const STEPS_TO_HAND: usize = 200;
/// After this many seconds of a run, a result whose moment is later, or never comes, is shown all the same.
const LONG_ENOUGH: f64 = 10.0;

/// The results of one scene and what the hand did in it. Make a new one when either changes.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// It starts where the hand last let go, and is made when it is first needed.
    preview: Option<Option<Preview>>,
    is_quick: bool,
}

/// One result as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// What it is.
    pub label: String,
    /// Its value with the unit, or why it has none.
    pub text: String,
    /// Whether [`Results::quick`] gave up on it, so that the usual ones may still find it.
    pub is_pending: bool,
    #[serde(skip)]
    pub(crate) found: Option<(Reading, Option<Amount>)>,
}

impl Results {
    /// Results that look only a little way ahead, and so can be made anew for every frame of a drag.
    pub fn quick() -> Self {
        Self { preview: None, is_quick: true }
    }

    /// Each of the scene's results that `visibility` lets through. One with a moment is known before the run gets there.
    pub fn list(&mut self, playback: &Playback, visibility: &Visibility, words: &Words) -> Vec<Outcome> {
        let results = playback.start().scene().results.iter();
        results.filter_map(|result| self.outcome(result, playback, visibility, None, words)).collect()
    }

    /// The same for a page. A result with a moment has no value until a run has come that far once.
    pub fn list_watched(
        &mut self,
        watched: &mut Watched,
        playback: &Playback,
        visibility: &Visibility,
        words: &Words,
    ) -> Vec<Outcome> {
        let results = playback.start().scene().results.iter();
        results
            .filter_map(|result| self.outcome(result, playback, visibility, Some(&mut *watched), words))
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
        let without_value = |label, text, is_pending| Some(Outcome { label, text, is_pending, found: None });
        let reading = match Reading::new(&result.of, result.when.as_ref(), result.comparison, scene) {
            Ok(reading) => Some(reading).filter(|reading| visibility.allows(reading.of))?,
            Err(problem) => return without_value(result.of.clone(), problem.say(words), false),
        };
        let label = result.label.as_ref().map_or_else(|| reading.label(scene, words), |own| words.label(own));
        if let (Some(watched), Some(when)) = (watched, reading.when)
            && !watched.has(scene, result)
        {
            if !self.has_come(when, playback) {
                return without_value(
                    label,
                    words.get("reading.unwatched").to_owned(),
                    self.gave_up_on(when),
                );
            }
            watched.add(scene, result);
        }
        let amount = self.read(reading, playback);
        let preview = self.preview.as_ref().and_then(Option::as_ref).zip(reading.when);
        let is_pending = amount.is_none() && reading.when.is_some_and(|when| self.gave_up_on(when));
        let is_reached =
            reading.when.is_none() || preview.is_some_and(|(preview, when)| preview.has_reached(when));
        let text = match amount {
            Some(amount) => amount.say(reading.unit(), words),
            None if is_pending => "…".to_owned(),
            None if preview.is_some_and(|(preview, _)| preview.lacks_cycle(reading)) => {
                words.get("reading.no_cycle").to_owned()
            }
            None if is_reached => words.get("reading.none").to_owned(),
            None => words.get("reading.never").to_owned(),
        };
        Some(Outcome { label, text, is_pending, found: Some((reading, amount)) })
    }

    /// Whether these are quick results, and `moment` lies further ahead than they look.
    fn gave_up_on(&self, moment: Moment) -> bool {
        self.is_quick && self.preview.iter().flatten().any(|preview| preview.is_too_far(moment))
    }

    /// Whether the run has come to `moment`, or has gone on long enough without it.
    fn has_come(&mut self, moment: Moment, playback: &Playback) -> bool {
        let now = playback.world().time();
        if moment == Moment::Start || now >= LONG_ENOUGH {
            return true;
        }
        // While the hand has a ball, the run has not begun, and each move would need another look ahead.
        if now == 0.0 || playback.held_ball().is_some() {
            return false;
        }
        match moment {
            _ if playback.is_idle() => true,
            Moment::Rest => false,
            Moment::Time(time) => now >= time,
            Moment::Before(count) | Moment::After(count) if playback.hits() < count => false,
            _ => {
                self.preview(playback).and_then(|ahead| ahead.time_of(moment)).is_some_and(|time| now >= time)
            }
        }
    }

    pub(crate) fn read(&mut self, reading: Reading, playback: &Playback) -> Option<Amount> {
        if reading.when.is_none() {
            return reading.value(playback.world(), playback.start());
        }
        let preview = self.preview(playback)?;
        if let Some(Moment::Time(time)) = reading.when.filter(|_| !reading.of.is_tallied())
            && let Some(world) = playback.checkpoint_before(time)
        {
            preview.find_from(world, time);
        }
        preview.read(reading)
    }

    fn preview(&mut self, playback: &Playback) -> Option<&mut Preview> {
        let events = if self.is_quick { QUICK_EVENTS } else { EVENTS };
        let start = || playback.after_hand(STEPS_TO_HAND).map(|world| Preview::new(world, events));
        self.preview.get_or_insert_with(start).as_mut()
    }
}
