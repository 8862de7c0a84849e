//! Binds the engine alone, which `web/src/world.ts` presents. What it shares with the Python package is in
//! `carom::bindings`.

mod convert;
mod engine;
mod measure;

use carom::Scene;
use carom::bindings::to_json;
use wasm_bindgen::prelude::*;

/// A built-in scene as JSON, with every default filled in.
#[wasm_bindgen]
pub fn builtInJson(name: &str) -> Option<String> {
    Scene::built_in(name).as_ref().map(to_json)
}
