//! What `web/src/world.ts` presents. Structured values cross as JSON, and bulk state as arrays.

#![allow(missing_docs)]

use carom::summary::{ImpactSummary, Summary};
use carom::{Body, ErrorKind, Goal, Scene, Stop, World};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

/// JavaScript's error for the engine's, with its `message`.
fn thrown_as(error: &carom::Error, message: &str) -> JsValue {
    if error.kind() == ErrorKind::BadInput {
        RangeError::new(message).into()
    } else {
        JsError::new(message).into()
    }
}

fn thrown(error: carom::Error) -> JsValue {
    thrown_as(&error, error.message())
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}

#[wasm_bindgen(js_name = builtInScene)]
pub fn built_in_scene(name: &str) -> Option<String> {
    Scene::built_in(name).as_ref().map(json)
}

#[wasm_bindgen(js_name = builtInNames)]
pub fn built_in_names() -> Vec<String> {
    Scene::built_in_sources().iter().map(|&(name, _)| name.to_owned()).collect()
}

#[wasm_bindgen]
pub struct Engine(World);

#[wasm_bindgen]
impl Engine {
    /// The lines of a text that the package wrote itself would mean nothing to the user.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, names_lines: bool) -> Result<Self, JsValue> {
        let world = if World::is_snapshot(text) { World::resume(text) } else { World::from_text(text) };
        let fail = |error| if names_lines { thrown_as(&error, &error.to_string()) } else { thrown(error) };
        world.map(Self).map_err(fail)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Returns false if the events ran out first.
    pub fn advance(&mut self, time: f64, stops_at_rest: bool, events: f64) -> Result<bool, JsValue> {
        let goal = Goal::time(time).or_events(events as u64);
        let stop = self.0.advance(if stops_at_rest { goal.or_rest() } else { goal });
        Ok(stop.map_err(thrown)? != Stop::Events)
    }

    #[wasm_bindgen(js_name = nextImpact)]
    pub fn next_impact(&mut self, until: f64) -> Result<String, JsValue> {
        let impact = self.0.next_impact(until).map_err(thrown)?;
        Ok(json(&impact.map(|impact| ImpactSummary::of(&self.0, &impact))))
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn energy(&self) -> f64 {
        self.0.energy()
    }

    #[wasm_bindgen(js_name = isAtRest)]
    pub fn is_at_rest(&self) -> bool {
        self.0.is_at_rest()
    }

    #[wasm_bindgen(js_name = ballCount)]
    pub fn ball_count(&self) -> usize {
        self.0.ball_count()
    }

    pub fn positions(&self) -> Vec<f64> {
        self.0.iter_balls().flat_map(|ball| ball.position).collect()
    }

    pub fn velocities(&self) -> Vec<f64> {
        self.0.iter_balls().flat_map(|ball| ball.velocity).collect()
    }

    pub fn radii(&self) -> Vec<f64> {
        self.0.iter_balls().map(|ball| ball.radius).collect()
    }

    pub fn spins(&self) -> Vec<f64> {
        self.0.iter_balls().map(|ball| ball.spin).collect()
    }

    #[wasm_bindgen(js_name = impactCounts)]
    pub fn impact_counts(&self) -> String {
        json(&self.0.impact_counts())
    }

    pub fn summary(&self) -> String {
        json(&Summary::streamed(&self.0))
    }

    pub fn digest(&self) -> String {
        Summary::streamed(&self.0).digest
    }

    pub fn snapshot(&self) -> String {
        self.0.snapshot()
    }

    #[wasm_bindgen(js_name = takeWarnings)]
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        (0..self.0.ball_count()).find(|&ball| self.0.name(Body::Ball(ball)) == name)
    }

    #[wasm_bindgen(js_name = ballAt)]
    pub fn ball_at(&self, x: f64, y: f64) -> Option<usize> {
        self.0.ball_at([x, y])
    }

    /// Reads the ball as part of a scene, whose reader names the key at fault.
    #[wasm_bindgen(js_name = addBall)]
    pub fn add_ball(&mut self, ball: &str) -> Result<usize, JsValue> {
        let scene = Scene::parse(&format!("{{\"ball\": [{ball}]}}")).map_err(thrown)?;
        self.0.add_ball(&scene.balls[0]).map_err(thrown)
    }

    #[wasm_bindgen(js_name = removeBall)]
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), JsValue> {
        self.0.remove_ball(ball).map_err(thrown)
    }

    pub fn push(&mut self, ball: usize, x: f64, y: f64) -> Result<(), JsValue> {
        self.0.push(ball, [x, y]).map_err(thrown)
    }

    pub fn grab(&mut self, ball: usize) -> Result<(), JsValue> {
        self.0.grab(ball).map_err(thrown)
    }

    #[wasm_bindgen(js_name = moveHeld)]
    pub fn move_held(&mut self, ball: usize, x: f64, y: f64) -> Result<bool, JsValue> {
        self.0.move_held(ball, [x, y]).map_err(thrown)
    }

    pub fn release(&mut self) -> Result<(), JsValue> {
        self.0.release().map_err(thrown)
    }
}
