use carom::scene::Change;
use carom::summary::{ImpactSummary, SideSummaries, Summary};
use carom::table::{BALL_COLUMNS, IMPACT_COLUMNS, ball_rows, impact_rows};
use carom::{Body, Goal, Scene, Stop, World, statistics};
use wasm_bindgen::prelude::*;

use crate::convert::{Columns, json, thrown, thrown_as};

#[wasm_bindgen]
pub struct Engine(World);

impl Engine {
    pub(crate) fn world(&self) -> &World {
        &self.0
    }
}

#[wasm_bindgen]
impl Engine {
    /// `files` and `contents` are the names and texts of what its fills may read. The lines of a text that
    /// the package wrote itself would mean nothing to the user.
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: &str,
        names_lines: bool,
        files: Vec<String>,
        contents: Vec<String>,
    ) -> Result<Self, JsValue> {
        let open = |name: &str| {
            let file = files.iter().zip(&contents).find(|(file, _)| *file == name);
            file.map(|(_, text)| text.clone()).ok_or_else(|| "give its text in the option `files`".to_owned())
        };
        let world =
            if World::is_snapshot(text) { World::resume(text) } else { World::from_text_with(text, open) };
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

    pub fn impacts(&mut self, until: f64) -> Result<Columns, JsValue> {
        let (mut columns, mut count) = (Columns::new(IMPACT_COLUMNS), 0);
        while let Some(impact) = self.0.next_impact(until).map_err(thrown)? {
            count += 1;
            impact_rows(&self.0, &impact, count).for_each(|row| columns.push(row));
        }
        Ok(columns)
    }

    pub fn balls(&self) -> Columns {
        let mut columns = Columns::new(BALL_COLUMNS);
        ball_rows(&self.0).for_each(|row| columns.push(row));
        columns
    }

    pub fn scene(&self) -> String {
        json(self.0.scene())
    }

    pub fn work(&self) -> f64 {
        self.0.work()
    }

    pub fn heat(&self) -> f64 {
        self.0.heat()
    }

    pub fn temperature(&self) -> f64 {
        statistics::temperature(&self.0)
    }

    #[wasm_bindgen(js_name = angularMomentum)]
    pub fn angular_momentum(&self) -> f64 {
        self.0.angular_momentum()
    }

    pub fn joints(&self) -> String {
        json(&Summary::streamed(&self.0).joints)
    }

    pub fn sides(&self) -> String {
        json(&SideSummaries::of(&self.0))
    }

    /// `set` is JSON, and is read as that of a scene's change is.
    pub fn set(&mut self, set: &str) -> Result<(), JsValue> {
        let change = Change::from_json(set).map_err(thrown)?;
        self.0.set_all(&change.set).map_err(thrown)
    }

    pub fn get(&self, key: &str) -> String {
        json(&self.0.get(key))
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

    #[wasm_bindgen(js_name = unwrappedPositions)]
    pub fn unwrapped_positions(&self) -> Vec<f64> {
        statistics::unwrapped_positions(&self.0).into_iter().flatten().collect()
    }

    #[wasm_bindgen(js_name = hexaticOrder)]
    pub fn hexatic_order(&self) -> Result<Vec<f64>, JsValue> {
        statistics::hexatic_order(&self.0).map(Vec::into_flattened).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&mut self, positions: &[f64]) -> Result<(), JsValue> {
        self.0.set_positions(positions.as_chunks().0).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setVelocities)]
    pub fn set_velocities(&mut self, velocities: &[f64]) -> Result<(), JsValue> {
        self.0.set_velocities(velocities.as_chunks().0).map_err(thrown)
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

    #[wasm_bindgen(js_name = dragHeld)]
    pub fn drag_held(&mut self, ball: usize, x: f64, y: f64) -> Result<Vec<f64>, JsValue> {
        self.0.drag_held(ball, [x, y]).map(Vec::from).map_err(thrown)
    }

    pub fn release(&mut self) -> Result<(), JsValue> {
        self.0.release().map_err(thrown)
    }
}
