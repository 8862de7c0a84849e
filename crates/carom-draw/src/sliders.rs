//! A scene's own sliders, which change how it starts.

use carom::Scene;
use carom::scene::Slider;
use carom::scene::keys::{Element, Key, Kind, Shape, degrees};
use glam::DVec2;
use serde::Serialize;

use crate::key_words::{key_label, with_unit};
use crate::playback::{Action, Playback};
use crate::spacing::mark_spacing;
use crate::words::Words;

/// The most steps in a slider's range, if the scene gives no `step`.
const STEPS: f64 = 100.0;
/// The fewest significant digits of a value.
const DIGITS: usize = 4;

/// The present state of one slider.
#[derive(Clone, Debug, Default, Serialize)]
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
    /// The value in words, without its unit.
    pub number: String,
    /// The unit, which may be empty.
    pub unit: &'static str,
    /// Its least value, its greatest and its step, unless its key names nothing.
    pub range: Option<[f64; 3]>,
}

/// The state of each of the scene's sliders.
pub fn settings(scene: &Scene, words: &Words) -> Vec<Setting> {
    scene.sliders.iter().enumerate().map(|(index, slider)| setting(index, slider, scene, words)).collect()
}

fn setting(index: usize, slider: &Slider, scene: &Scene, words: &Words) -> Setting {
    let Some(key) = Key::numeric(&slider.key, scene) else {
        let label = words.say("value.unknown", &[("key", &slider.key)]);
        return Setting { index, label, ..Setting::default() };
    };
    let (value, [low, high]) = (key.number(scene).unwrap_or(0.0), slider.range);
    let step = step_of(key, slider.range, slider.step);
    let number = words.rounded(value, digits(value, step));
    Setting {
        index,
        label: slider.label.as_ref().map_or_else(|| key_label(key, scene, words), |own| words.label(own)),
        value,
        text: with_unit(&number, key.unit),
        number,
        unit: key.unit,
        range: Some([low, high, step]),
    }
}

/// The state of the sliders during a run.
pub fn settings_in_run(playback: &Playback, words: &Words) -> Vec<Setting> {
    let sliders = playback.next_scene().sliders.iter().enumerate();
    sliders.map(|(index, slider)| setting_in_run(index, slider, playback, words)).collect()
}

/// The state of one slider during a run. For a ball that the hand has grabbed, it shows the value at its release.
pub fn setting_in_run(index: usize, slider: &Slider, playback: &Playback, words: &Words) -> Setting {
    let scene = playback.next_scene();
    let stated = setting(index, slider, scene, words);
    let Some(key) = Key::numeric(&slider.key, scene).filter(|&key| is_set_by_hand(key, playback)) else {
        return stated;
    };
    let Some(value) = value_in_run(key, playback) else {
        return Setting { text: words.get("value.set_by_hand").to_owned(), ..stated };
    };
    let number = words.rounded(value, DIGITS);
    Setting { value, text: words.say_one("value.by_hand", &with_unit(&number, key.unit)), number, ..stated }
}

/// Whether the hand takes the ball of `key`, so that the value which the scene states no longer counts.
pub fn is_set_by_hand(key: Key, playback: &Playback) -> bool {
    let is_place_or_motion = matches!(key.spec().name, "position" | "velocity" | "spin");
    key.part.kind == Kind::Ball && is_place_or_motion && last_action_on(key.part.index, playback).is_some()
}

fn last_action_on(ball: usize, playback: &Playback) -> Option<&Action> {
    playback.actions(true).iter().map(|(_, action)| action).rfind(|action| action.ball() == Some(ball))
}

/// The value that the run starts from: the scene's, or the one with which the hand lets go of the ball.
pub fn value_in_run(key: Key, playback: &Playback) -> Option<f64> {
    if !is_set_by_hand(key, playback) {
        return key.number(playback.start().scene());
    }
    let velocity = match last_action_on(key.part.index, playback) {
        Some(&Action::Throw(_, velocity)) => DVec2::from(velocity),
        _ => DVec2::ZERO,
    };
    match (key.name(), key.element) {
        ("position", Element::Nth(axis)) => Some(playback.place_from_hand(key.part.index)?[axis]),
        ("velocity", Element::Nth(axis)) => Some(velocity[axis]),
        (_, Element::Speed) => Some(velocity.length()),
        // A ball that is let go at rest has no direction.
        (_, Element::Angle) => (velocity != DVec2::ZERO).then(|| degrees(velocity)),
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
