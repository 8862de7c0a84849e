//! The WebAssembly half of a `Measure`.

use carom::bindings::Table;
use carom::statistics::{Measure, MeasureOptions, Recording};
use wasm_bindgen::prelude::*;

use super::convert::{throw, to_object};
use super::engine::Engine;

#[wasm_bindgen]
pub struct Sampler(Recording);

#[wasm_bindgen]
impl Sampler {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        engine: &Engine,
        bins: Option<f64>,
        reach: Option<f64>,
        lags: Option<f64>,
        gap: Option<f64>,
        wavenumber: Option<f64>,
    ) -> Result<Self, JsValue> {
        let (bins, lags) = (bins.map(|bins| bins as usize), lags.map(|lags| lags as u64));
        let options = MeasureOptions { bins, reach, lags, gap, wavenumber };
        Recording::with_options(name, &engine.0, options).map(Self).map_err(throw)
    }

    pub fn sample(&mut self, engine: &Engine) -> Result<(), JsValue> {
        self.0.sample(&engine.0).map_err(throw)
    }

    pub fn table(&self) -> JsValue {
        to_object(Table::of_measure(&self.0))
    }
}
