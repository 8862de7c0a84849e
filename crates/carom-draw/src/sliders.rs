//! A scene's own sliders, which change how it starts.

use carom::Scene;
use serde::Serialize;

use crate::parameter::{Parameter, with_unit};
use crate::stage::mark_spacing;
use crate::words::Words;

/// Without a `step`, a range has up to this many.
const STEPS: f64 = 100.0;

/// One slider as it stands.
#[derive(Clone, Debug, Serialize)]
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
        Setting {
            index,
            label: slider.label.clone().unwrap_or_else(|| parameter.label(scene, words)),
            value,
            text: with_unit(&words.rounded(value, 4), parameter.unit),
            range: Some([low, high, step_of(parameter, slider.range, slider.step)]),
        }
    };
    scene.sliders.iter().enumerate().map(setting).collect()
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
