//! The WebAssembly half of `World`. `web/src/world.ts` checks the arguments and documents the methods.

use carom::bindings::{self, Table};
use carom::{Goal, Stop, World};
use carom_draw::kit::world_svg;
use wasm_bindgen::prelude::*;

use super::convert::{throw, throw_with, to_object};
use crate::convert::out_of_range;

#[wasm_bindgen]
pub struct Engine(pub(crate) World);

#[wasm_bindgen]
impl Engine {
    /// Opens a scene or a snapshot. Its fills may read the files with these `names`. `contents` has their
    /// bytes one after another, and `ends` says where each of them ends.
    ///
    /// An error names its line only if `is_users_text`. A line of JSON that the package made from an object would mean
    /// nothing to the user.
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: &str,
        is_users_text: bool,
        names: Vec<String>,
        contents: &[u8],
        ends: &[usize],
    ) -> Result<Self, JsValue> {
        let read_file = |name: &str| match names.iter().position(|given| given == name) {
            Some(file) => Ok(contents[if file == 0 { 0 } else { ends[file - 1] }..ends[file]].to_vec()),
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

    pub fn next_impact(&mut self, until: f64) -> Result<String, JsValue> {
        bindings::next_impact(&mut self.0, until, &mut || true).map_err(throw)
    }

    pub fn impacts(&mut self, until: f64) -> Result<JsValue, JsValue> {
        Table::of_impacts(&mut self.0, until, &mut || true).map(to_object).map_err(throw)
    }

    pub fn next_passage(&mut self, until: f64, at: Option<String>) -> Result<String, JsValue> {
        bindings::next_passage(&mut self.0, until, at.as_deref(), &mut || true).map_err(throw)
    }

    pub fn passages(&mut self, until: f64) -> Result<JsValue, JsValue> {
        Table::of_passages(&mut self.0, until, &mut || true).map(to_object).map_err(throw)
    }

    pub fn balls(&self) -> JsValue {
        to_object(Table::of_balls(&self.0))
    }

    pub fn contacts(&self, gap: Option<f64>) -> Result<JsValue, JsValue> {
        Table::of_contacts(&self.0, gap).map(to_object).map_err(throw)
    }

    pub fn packing(&self, gap: Option<f64>) -> Result<String, JsValue> {
        bindings::packing(&self.0, gap).map_err(throw)
    }

    pub fn array(&self, name: &str) -> Result<Vec<f64>, JsValue> {
        bindings::array(&self.0, name).map_err(throw)
    }

    pub fn read(&self, name: &str, argument: &str) -> Result<String, JsValue> {
        bindings::read(&self.0, name, argument).map_err(throw)
    }

    pub fn edit(&mut self, name: &str, json: &str) -> Result<String, JsValue> {
        bindings::edit(&mut self.0, name, json).map_err(throw)
    }

    pub fn edit_ball(&mut self, name: &str, ball: usize, x: f64, y: f64) -> Result<String, JsValue> {
        bindings::edit_ball(&mut self.0, name, ball, [x, y]).map_err(throw)
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn ball_count(&self) -> usize {
        self.0.ball_count()
    }

    pub fn set_positions(&mut self, positions: &[f64]) -> Result<(), JsValue> {
        self.0.set_positions(positions.as_chunks().0).map_err(throw)
    }

    pub fn set_velocities(&mut self, velocities: &[f64]) -> Result<(), JsValue> {
        self.0.set_velocities(velocities.as_chunks().0).map_err(throw)
    }

    pub fn set_spins(&mut self, spins: &[f64]) -> Result<(), JsValue> {
        self.0.set_spins(spins).map_err(throw)
    }

    pub fn set_masses(&mut self, masses: &[f64]) -> Result<(), JsValue> {
        self.0.set_masses(masses).map_err(throw)
    }

    pub fn push_at(&mut self, ball: usize, jx: f64, jy: f64, x: f64, y: f64) -> Result<(), JsValue> {
        self.0.push_at(ball, [jx, jy], [x, y]).map_err(throw)
    }

    /// The colours show the `values` if there are any, and otherwise what `color_by` names.
    pub fn svg(
        &self,
        width: f64,
        show: &str,
        theme: &str,
        color_by: &str,
        values: Option<Vec<f64>>,
    ) -> Result<String, JsValue> {
        world_svg(&self.0, width, show, theme, color_by, values.as_deref()).map_err(out_of_range)
    }

    pub fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    pub fn ball_at(&self, x: f64, y: f64) -> Option<usize> {
        self.0.ball_at([x, y])
    }
}
