//! What `web/src/world.ts` presents. Structured values cross as JSON, and bulk state as arrays.

#![allow(missing_docs)]

mod convert;
mod engine;
mod measure;

use carom::Scene;
use wasm_bindgen::prelude::*;

use self::convert::json;

#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(name: &str) -> Option<String> {
    Scene::built_in(name).as_ref().map(json)
}

#[wasm_bindgen(js_name = builtInNames)]
pub fn built_in_names() -> Vec<String> {
    Scene::built_in_sources().iter().map(|&(name, _)| name.to_owned()).collect()
}
