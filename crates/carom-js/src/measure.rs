use carom::statistics::{Measure, Recording};
use wasm_bindgen::prelude::*;

use crate::convert::{Columns, thrown};
use crate::engine::Engine;

#[wasm_bindgen]
pub struct Recorder(Recording);

#[wasm_bindgen]
impl Recorder {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        engine: &Engine,
        bins: Option<f64>,
        reach: Option<f64>,
        lags: Option<f64>,
    ) -> Result<Self, JsValue> {
        let (bins, lags) = (bins.map(|bins| bins as usize), lags.map(|lags| lags as u64));
        Recording::new(name, engine.world(), bins, reach, lags).map(Self).map_err(thrown)
    }

    pub fn sample(&mut self, engine: &Engine) -> Result<(), JsValue> {
        self.0.sample(engine.world()).map_err(thrown)
    }

    pub fn table(&self) -> Columns {
        let mut columns = Columns::new(&self.0.columns());
        self.0.rows().into_iter().for_each(|row| columns.push(row));
        columns
    }
}
