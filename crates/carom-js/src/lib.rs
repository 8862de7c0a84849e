//! The WebAssembly module that `web/src/world.ts` presents. What it shares with the Python package is in
//! `carom::bindings`.

#![allow(missing_docs)]

mod convert;
mod engine;
mod measure;

use carom::Scene;
use carom::bindings::{self, to_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(name: &str) -> Option<String> {
    Scene::built_in(name).as_ref().map(to_json)
}

#[wasm_bindgen(js_name = builtInNames)]
pub fn built_in_names() -> Vec<String> {
    bindings::built_in_names().into_iter().map(String::from).collect()
}
