//! Turns Rust's values into JavaScript's, and back.

use carom_draw::{Picture, Words};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type RangeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;

    /// A [`Picture`] as an object. `web/src/paint/picture.ts` paints it.
    pub type Drawing;

    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> Drawing;

    /// The coordinates of all its shapes, one after another.
    #[wasm_bindgen(method, setter)]
    fn set_numbers(this: &Drawing, numbers: Vec<f32>);

    /// What the picture shows, in words.
    #[wasm_bindgen(method, setter)]
    pub fn set_description(this: &Drawing, description: &str);
}

impl From<Picture> for Drawing {
    fn from(picture: Picture) -> Self {
        let drawing = parse(&json(&picture));
        drawing
            .set_numbers(picture.shapes.iter().map(|shape| &shape.numbers[..]).collect::<Vec<_>>().concat());
        drawing
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}

/// Builds a catalogue from two parallel lists, which the page passes so that no JSON has to be parsed.
pub fn words(keys: Vec<String>, wordings: Vec<String>) -> Words {
    Words::new(keys.into_iter().zip(wordings))
}

pub fn thrown(message: String) -> JsError {
    JsError::new(&message)
}

/// The exception for an argument that is refused.
pub fn out_of_range(message: impl ToString) -> JsValue {
    RangeError::new(&message.to_string()).into()
}
