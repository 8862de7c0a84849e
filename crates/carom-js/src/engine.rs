//! The WebAssembly half of `World`. `web/src/world.ts` checks the arguments and documents the methods.

use carom::bindings::{self, Table};
use carom::{Goal, Stop, World};
use wasm_bindgen::prelude::*;

use crate::convert::{throw, throw_with, to_object};

#[wasm_bindgen]
pub struct Engine(pub(crate) World);

#[wasm_bindgen]
impl Engine {
    /// Opens a scene or a snapshot. Its fills may read the files with these `names` and `contents`.
    ///
    /// An error names its line only if `is_users_text`. A line of JSON that the package made from an object would mean
    /// nothing to the user.
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: &str,
        is_users_text: bool,
        names: Vec<String>,
        contents: Vec<String>,
    ) -> Result<Self, JsValue> {
        let read_file = |name: &str| match names.iter().position(|given| given == name) {
            Some(file) => Ok(contents[file].clone()),
            None => Err("give its text in the option `files`".to_owned()),
        };
        match bindings::open(text, read_file) {
            Ok(world) => Ok(Self(world)),
            Err(error) if is_users_text => Err(throw_with(&error, &error.to_string())),
            Err(error) => Err(throw(error)),
        }
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Returns false if it stopped early, because it had handled about `max_events`.
    pub fn advance(&mut self, time: f64, stops_at_rest: bool, max_events: f64) -> Result<bool, JsValue> {
        let goal = Goal::time(time).or_events(max_events as u64);
        let stop = self.0.advance(if stops_at_rest { goal.or_rest() } else { goal });
        Ok(stop.map_err(throw)? != Stop::Events)
    }

    #[wasm_bindgen(js_name = nextImpact)]
    pub fn next_impact(&mut self, until: f64) -> Result<String, JsValue> {
        bindings::next_impact(&mut self.0, until, &mut || true).map_err(throw)
    }

    pub fn impacts(&mut self, until: f64) -> Result<JsValue, JsValue> {
        Table::of_impacts(&mut self.0, until, &mut || true).map(to_object).map_err(throw)
    }

    pub fn balls(&self) -> JsValue {
        to_object(Table::of_balls(&self.0))
    }

    pub fn number(&self, name: &str) -> Result<f64, JsValue> {
        bindings::number(&self.0, name).map_err(throw)
    }

    pub fn array(&self, name: &str) -> Result<Vec<f64>, JsValue> {
        bindings::array(&self.0, name).map_err(throw)
    }

    pub fn json(&self, name: &str) -> Result<String, JsValue> {
        bindings::json(&self.0, name).map_err(throw)
    }

    pub fn set(&mut self, json: &str) -> Result<(), JsValue> {
        bindings::set(&mut self.0, json).map_err(throw)
    }

    pub fn get(&self, key: &str) -> Result<String, JsValue> {
        bindings::get(&self.0, key).map_err(throw)
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    #[wasm_bindgen(js_name = isAtRest)]
    pub fn is_at_rest(&self) -> bool {
        self.0.is_at_rest()
    }

    #[wasm_bindgen(js_name = ballCount)]
    pub fn ball_count(&self) -> usize {
        self.0.ball_count()
    }

    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&mut self, positions: &[f64]) -> Result<(), JsValue> {
        self.0.set_positions(positions.as_chunks().0).map_err(throw)
    }

    #[wasm_bindgen(js_name = setVelocities)]
    pub fn set_velocities(&mut self, velocities: &[f64]) -> Result<(), JsValue> {
        self.0.set_velocities(velocities.as_chunks().0).map_err(throw)
    }

    pub fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    #[wasm_bindgen(js_name = takeWarnings)]
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    #[wasm_bindgen(js_name = findBall)]
    pub fn find_ball(&self, name: &str) -> Option<usize> {
        bindings::find_ball(&self.0, name)
    }

    #[wasm_bindgen(js_name = ballAt)]
    pub fn ball_at(&self, x: f64, y: f64) -> Option<usize> {
        self.0.ball_at([x, y])
    }

    #[wasm_bindgen(js_name = addBall)]
    pub fn add_ball(&mut self, json: &str) -> Result<usize, JsValue> {
        bindings::add_ball(&mut self.0, json).map_err(throw)
    }

    #[wasm_bindgen(js_name = removeBall)]
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), JsValue> {
        self.0.remove_ball(ball).map_err(throw)
    }

    pub fn push(&mut self, ball: usize, x: f64, y: f64) -> Result<(), JsValue> {
        self.0.push(ball, [x, y]).map_err(throw)
    }

    pub fn grab(&mut self, ball: usize) -> Result<(), JsValue> {
        self.0.grab(ball).map_err(throw)
    }

    #[wasm_bindgen(js_name = moveHeld)]
    pub fn move_held(&mut self, ball: usize, x: f64, y: f64) -> Result<bool, JsValue> {
        self.0.move_held(ball, [x, y]).map_err(throw)
    }

    #[wasm_bindgen(js_name = dragHeld)]
    pub fn drag_held(&mut self, ball: usize, x: f64, y: f64) -> Result<Vec<f64>, JsValue> {
        self.0.drag_held(ball, [x, y]).map(Vec::from).map_err(throw)
    }

    pub fn release(&mut self) -> Result<(), JsValue> {
        self.0.release().map_err(throw)
    }
}
