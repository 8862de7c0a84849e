//! Bindings for the page's elements and for the JavaScript package. Structured values cross as JSON, and a picture's coordinates as one array.
#![allow(missing_docs, reason = "a binding is documented where it is defined, in carom-draw or carom-lab")]
#![allow(non_snake_case, reason = "a binding has the name by which JavaScript calls it")]

mod aim;
mod convert;
#[cfg(feature = "lab")]
mod lab;
mod player;
mod values;
mod world;

use carom::Scene;
use carom_draw::{FONT_FAMILY, Ink};
use wasm_bindgen::prelude::*;

/// The text of a built-in scene.
#[wasm_bindgen]
pub fn builtInScene(name: &str) -> Option<String> {
    Scene::built_in_source(name).map(String::from)
}

/// The names of the built-in scenes.
#[wasm_bindgen]
pub fn builtInNames() -> Vec<String> {
    Scene::built_in_sources().iter().map(|&(name, _)| name.to_owned()).collect()
}

/// Each themed ink's name, light colour and dark colour, as JSON.
#[wasm_bindgen]
pub fn inks() -> String {
    convert::json(&Ink::THEMED.iter().map(|&(_, name, light, dark)| [name, light, dark]).collect::<Vec<_>>())
}

/// The fonts that labels were measured for.
#[wasm_bindgen]
pub fn fontFamily() -> String {
    FONT_FAMILY.to_owned()
}
