//! A scene's own sliders, which change how it starts.

use carom::Scene;
use serde::Serialize;

use crate::parameter::{Owner, Parameter, with_unit};
use crate::playback::Playback;
use crate::stage::mark_spacing;
use crate::words::Words;

/// Without a `step`, a range has up to this many.
const STEPS: f64 = 100.0;
/// The fewest significant digits of a value.
const DIGITS: usize = 4;

/// One slider as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Setting {
    /// Its place among the scene's sliders.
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

/// Each of `scene`'s sliders.
pub fn settings(scene: &Scene, words: &Words) -> Vec<Setting> {
    let setting = |(index, slider): (usize, &carom::scene::Slider)| {
        let Some(parameter) = Parameter::named(&slider.key, scene) else {
            let label = words.say("value.unknown", &[("key", &slider.key)]);
            return Setting { index, label, value: 0.0, text: String::new(), range: None };
        };
        let (value, [low, high]) = (parameter.get(scene).unwrap_or(0.0), slider.range);
        let step = step_of(parameter, slider.range, slider.step);
        Setting {
            index,
            label: slider
                .label
                .as_ref()
                .map_or_else(|| parameter.label(scene, words), |own| words.label(own)),
            value,
            text: with_unit(&words.rounded(value, digits(value, step)), parameter.unit),
            range: Some([low, high, step]),
        }
    };
    scene.sliders.iter().enumerate().map(setting).collect()
}

/// The same for a run. A ball that the hand takes starts anew from where it is let go, and its sliders say so.
pub fn settings_in_run(playback: &Playback, words: &Words) -> Vec<Setting> {
    let scene = playback.start().scene();
    let mut all = settings(scene, words);
    for setting in &mut all {
        let Some(parameter) = slid_parameter(scene, setting.index) else { continue };
        if !is_set_by_hand(parameter, playback) {
            continue;
        }
        let (value, unit) = (value_in_run(parameter, playback), parameter.unit);
        setting.value = value.unwrap_or(setting.value);
        setting.text = match value {
            Some(value) => {
                words.say("value.by_hand", &[("value", &with_unit(&words.rounded(value, DIGITS), unit))])
            }
            None => words.get("value.set_by_hand").to_owned(),
        };
    }
    all
}

/// Whether the hand takes the ball of `parameter`, so that the value which the scene states no longer counts.
fn is_set_by_hand(parameter: Parameter, playback: &Playback) -> bool {
    let Owner::Ball(ball) = parameter.owner else { return false };
    let is_place_or_motion = matches!(
        parameter.name,
        "position.x" | "position.y" | "speed" | "angle" | "velocity.x" | "velocity.y" | "spin"
    );
    is_place_or_motion && playback.is_ever_in_hand(ball)
}

/// The value that the run starts from: the scene's, or the one with which the hand lets go of the ball.
pub fn value_in_run(parameter: Parameter, playback: &Playback) -> Option<f64> {
    if !is_set_by_hand(parameter, playback) {
        return parameter.get(playback.start().scene());
    }
    match (parameter.owner, parameter.name) {
        (Owner::Ball(ball), "position.x") => Some(playback.place_from_hand(ball)?[0]),
        (Owner::Ball(ball), "position.y") => Some(playback.place_from_hand(ball)?[1]),
        // The hand lets go of a ball at rest, which has no direction.
        (_, "angle") => None,
        _ => Some(0.0),
    }
}

/// Enough significant digits to tell `value` from the settings beside it.
fn digits(value: f64, step: f64) -> usize {
    let needed = libm::log10(value.abs() / step).ceil() + 1.0;
    (needed as usize).clamp(DIGITS, 15)
}

/// The step that is written, or else a round one.
pub fn step_of(parameter: Parameter, [low, high]: [f64; 2], step: Option<f64>) -> f64 {
    let least = if parameter.name == "count" { 1.0 } else { 0.0 };
    step.unwrap_or_else(|| mark_spacing((high - low) / STEPS)).max(least)
}

/// What the slider with this index sets.
pub fn slid_parameter(scene: &Scene, index: usize) -> Option<Parameter> {
    Parameter::named(&scene.sliders.get(index)?.key, scene)
}
