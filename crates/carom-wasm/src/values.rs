//! Binds what a figure offers a page's scripts and prose: keys, quantities, and the map between metres and pixels.

use carom::scene::{SceneResult, Slider};
use carom_draw::reading::Amount;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{json, out_of_range};
use crate::player::Player;

/// Values, results and sliders cross as JSON. A refusal is a `RangeError`.
#[wasm_bindgen]
impl Player {
    pub fn value(&self, key: &str) -> Result<String, JsValue> {
        Ok(json(&self.player().value(key).map_err(out_of_range)?))
    }

    /// Returns false if the key has that value already.
    pub fn setValue(&self, key: &str, value: &str) -> Result<bool, JsValue> {
        let value = serde_json::from_str(value).map_err(out_of_range)?;
        self.player().set_value(key, value).map_err(out_of_range)
    }

    pub fn slideKey(&self, key: &str, number: f64) -> Result<(), JsValue> {
        self.player().slide_key(key, number).map_err(out_of_range)
    }

    /// The scene's own slider for `key`, or null.
    pub fn ownSlider(&self, key: &str) -> Result<String, JsValue> {
        Ok(json(&self.player().own_slider(key).map_err(out_of_range)?))
    }

    pub fn setting(&self, slider: &str) -> Result<String, JsValue> {
        let slider: Slider = serde_json::from_str(slider).map_err(out_of_range)?;
        Ok(json(&self.player().setting(&slider).map_err(out_of_range)?))
    }

    pub fn readTyped(&self, key: &str, typed: &str) -> Result<f64, JsValue> {
        self.player().read_typed(key, typed).map_err(out_of_range)
    }

    /// A result's number, its pair of numbers, or null.
    pub fn read(&self, result: &str) -> Result<String, JsValue> {
        Ok(json(&match self.player().read(&parsed(result)?).map_err(out_of_range)? {
            Some(Amount::Number(number)) => json!(number),
            Some(Amount::Vector(vector)) => json!(vector.to_array()),
            None => json!(null),
        }))
    }

    /// A result in words, with this many significant digits.
    pub fn outcome(&self, result: &str, digits: usize) -> Result<String, JsValue> {
        let mut player = self.player();
        let mut outcome = player.outcome(&parsed(result)?).map_err(out_of_range)?;
        if let Some((reading, Some(amount))) = outcome.found {
            outcome.text = amount.say_with_digits(reading.unit(), digits.clamp(1, 17), &player.words);
        }
        Ok(json(&outcome))
    }

    pub fn outcomes(&self) -> String {
        json(&self.player().outcomes())
    }

    pub fn searchFurther(&self) {
        self.player().results().search_further();
    }

    pub fn pixel(&self, x: f64, y: f64) -> Vec<f64> {
        self.player().stage.pixel([x, y]).into()
    }
}

fn parsed(result: &str) -> Result<SceneResult, JsValue> {
    // The position in JSON that the page has made would mean nothing to its author.
    let without_position =
        |error: serde_json::Error| error.to_string().split(" at line ").next().map(String::from);
    serde_json::from_str(result).map_err(|error| out_of_range(without_position(error).unwrap_or_default()))
}
