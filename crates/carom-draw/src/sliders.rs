//! A scene's own sliders, which change how it starts.

use carom::Scene;
use carom::scene::keys::{Element, Key, Kind, Shape};
use serde::Serialize;

use crate::key_words::{key_label, slider_key, with_unit};
use crate::playback::Playback;
use crate::spacing::mark_spacing;
use crate::words::Words;

/// The most steps in a slider's range, if the scene gives no `step`.
const STEPS: f64 = 100.0;
/// The fewest significant digits of a value.
const DIGITS: usize = 4;

/// The present state of one slider.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Setting {
    /// Its index among the scene's sliders.
    pub index: usize,
    /// What it sets, or why it cannot be shown.
    pub label: String,
    /// The scene's value, which may lie outside the range.
    pub value: f64,
    /// The value in words, with its unit.
    pub text: String,
    /// Its least value, its greatest and its step, unless its key names nothing.
    pub range: Option<[f64; 3]>,
}

/// The state of each of the scene's sliders.
pub fn settings(scene: &Scene, words: &Words) -> Vec<Setting> {
    let setting = |(index, slider): (usize, &carom::scene::Slider)| {
        let Some(key) = Key::numeric(&slider.key, scene) else {
            let label = words.say("value.unknown", &[("key", &slider.key)]);
            return Setting { index, label, value: 0.0, text: String::new(), range: None };
        };
        let (value, [low, high]) = (key.number(scene).unwrap_or(0.0), slider.range);
        let step = step_of(key, slider.range, slider.step);
        Setting {
            index,
            label: slider.label.as_ref().map_or_else(|| key_label(key, scene, words), |own| words.label(own)),
            value,
            text: with_unit(&words.rounded(value, digits(value, step)), key.unit),
            range: Some([low, high, step]),
        }
    };
    scene.sliders.iter().enumerate().map(setting).collect()
}

/// The state of the sliders during a run. For a ball that the hand has grabbed, they show the values at its release.
pub fn settings_in_run(playback: &Playback, words: &Words) -> Vec<Setting> {
    let scene = playback.start().scene();
    let mut all = settings(scene, words);
    for setting in &mut all {
        let key = slider_key(scene, setting.index);
        let Some(key) = key.filter(|&key| is_set_by_hand(key, playback)) else { continue };
        let (value, unit) = (value_in_run(key, playback), key.unit);
        setting.value = value.unwrap_or(setting.value);
        let by_hand = |value| words.say_one("value.by_hand", &with_unit(&words.rounded(value, DIGITS), unit));
        setting.text = value.map_or_else(|| words.get("value.set_by_hand").to_owned(), by_hand);
    }
    all
}

/// Whether the hand takes the ball of `key`, so that the value which the scene states no longer counts.
fn is_set_by_hand(key: Key, playback: &Playback) -> bool {
    let is_place_or_motion = matches!(key.spec().name, "position" | "velocity" | "spin");
    let mut taken = playback.actions(true).iter().filter_map(|(_, action)| action.ball());
    key.part.kind == Kind::Ball && is_place_or_motion && taken.any(|ball| ball == key.part.index)
}

/// The value that the run starts from: the scene's, or the one with which the hand lets go of the ball.
pub fn value_in_run(key: Key, playback: &Playback) -> Option<f64> {
    if !is_set_by_hand(key, playback) {
        return key.number(playback.start().scene());
    }
    match (key.name(), key.element) {
        ("position", Element::Nth(axis)) => Some(playback.place_from_hand(key.part.index)?[axis]),
        // The hand lets go of a ball at rest, which has no direction.
        (_, Element::Angle) => None,
        _ => Some(0.0),
    }
}

/// Enough significant digits to tell `value` from the settings beside it.
fn digits(value: f64, step: f64) -> usize {
    let needed = libm::log10(value.abs() / step).ceil() + 1.0;
    (needed as usize).clamp(DIGITS, 15)
}

/// The step of a slider: `step` if it is given, or else a round number. For a whole-number key it is at least 1.
pub fn step_of(key: Key, [low, high]: [f64; 2], step: Option<f64>) -> f64 {
    let least = if key.spec().shape == Shape::Whole { 1.0 } else { 0.0 };
    step.unwrap_or_else(|| mark_spacing((high - low) / STEPS)).max(least)
}
