use serde::{Deserialize, Serialize};

use super::definition::Scene;
use super::entry::Entry;
use super::keys::SIGNED;
use crate::error::Error;
use crate::error::place::Place;

const MOST_SLIDERS: usize = 12;

/// A value of the scene's start that the lab and a figure let the reader change. It has no effect on a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a key and a range")]
#[non_exhaustive]
pub struct Slider {
    /// The value, such as "A.mass" or "restitution".
    pub key: String,
    /// Its least and its greatest setting.
    pub range: [f64; 2],
    /// The distance between two settings. Without it there are up to a hundred.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// The slider's label, in place of the key's usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Scene {
    /// A slider's key is not checked here, but where it is shown. So a program may remove a built-in scene's balls.
    pub(super) fn check_sliders(&self) -> Result<(), Error> {
        for (index, slider) in self.sliders.iter().enumerate() {
            let entry =
                Entry { subject: &|| format!("slider {index}"), place: &|| Place::entry("slider", index) };
            let rule = format_args!("a scene has at most {MOST_SLIDERS} sliders");
            entry.require(index < MOST_SLIDERS, "key", &slider.key, rule)?;
            entry.label("key", Some(&slider.key))?;
            entry.label("label", slider.label.as_deref())?;
            entry.steps(slider.range, slider.step)?;
        }
        Ok(())
    }
}

impl Entry<'_> {
    /// Checks the `range` and the `step` of a slider, or of a lesson's value.
    pub(super) fn steps(&self, range: [f64; 2], step: Option<f64>) -> Result<(), Error> {
        self.numbers("range", &range, &SIGNED)?;
        self.require(range[0] < range[1], "range", &range, "write the least value, then a greater one")?;
        let step = step.unwrap_or(range[1] - range[0]);
        let is_sound = (0.999..=1e6).contains(&((range[1] - range[0]) / step));
        self.require(is_sound, "step", &step, "it must go into the range from once to a million times")
    }
}
