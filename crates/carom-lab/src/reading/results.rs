//! The numbers that answer a scene's question.

use carom::World;
use carom_draw::{Playback, Words};
use serde::Serialize;

use super::{Amount, Preview, Reading};
use crate::lesson::Visibility;

/// The most events that are run ahead while the page waits, and while something is being dragged.
const EVENTS: u64 = 200_000;
const QUICK_EVENTS: u64 = 1000;
const STEPS_TO_HAND: usize = 200;

/// The results of one scene and what the hand did in it. Make a new one when either changes.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// It starts where the hand last let go, and is made when it is first needed.
    preview: Option<Option<Preview>>,
    is_quick: bool,
}

/// One result as it stands.
#[derive(Clone, Debug, Serialize)]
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
        let scene = playback.start().scene();
        let outcome = |result: &carom::scene::SceneResult| {
            let reading = match Reading::new(&result.of, result.when.as_ref(), result.comparison, scene) {
                Ok(reading) => Some(reading).filter(|reading| visibility.allows(reading.of))?,
                Err(problem) => {
                    return Some(Outcome {
                        label: result.of.clone(),
                        text: problem.say(words),
                        is_pending: false,
                        found: None,
                    });
                }
            };
            let amount = self.read(reading, playback);
            let preview = self.preview.as_ref().and_then(Option::as_ref).filter(|_| self.is_quick);
            let is_pending =
                preview.zip(reading.when).is_some_and(|(preview, when)| preview.is_too_far(when));
            let absent = || match reading.when {
                _ if is_pending => "…".to_owned(),
                Some(_) => words.get("reading.never").to_owned(),
                None => words.get("reading.none").to_owned(),
            };
            Some(Outcome {
                label: result.label.clone().unwrap_or_else(|| reading.label(scene, words)),
                text: amount.map_or_else(absent, |amount| amount.say(reading.unit(), words)),
                is_pending,
                found: Some((reading, amount)),
            })
        };
        scene.results.iter().filter_map(outcome).collect()
    }

    pub(crate) fn read(&mut self, reading: Reading, playback: &Playback) -> Option<Amount> {
        if reading.when.is_none() {
            return reading.value(playback.world(), playback.start());
        }
        let events = if self.is_quick { QUICK_EVENTS } else { EVENTS };
        let from = |world: World| Preview::new(world, events);
        self.preview
            .get_or_insert_with(|| playback.after_hand(STEPS_TO_HAND).map(from))
            .as_mut()?
            .read(reading)
    }
}
