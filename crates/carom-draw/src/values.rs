//! A scene's values and quantities by name, for a page's scripts, and for the sliders and numbers in its prose.
//!
//! Every error here is a message for the page's author.

use carom::scene::keys::{Key, Shape};
use carom::scene::{SceneResult, Slider, Value};
use carom::{Scene, World};
use serde_json::{Value as Json, json};

use crate::numbers::{read_quantity, tidy};
use crate::player::Player;
use crate::reading::{Amount, Outcome, Reading, Results, Visibility};
use crate::sliders::{Setting, is_set_by_hand, setting_in_run, value_in_run};

/// The most steps in a slider's range.
const MOST_STEPS: f64 = 1e6;

impl Player {
    /// The value of a key: the present one if it can change in a run, and otherwise the one that the run started with.
    pub fn value(&self, text: &str) -> Result<Json, String> {
        if let Some(value) = self.playback.world().get(text) {
            return Ok(json!(value));
        }
        let scene = self.playback.next_scene();
        let key = self.key(text)?;
        Ok(match key.number(scene) {
            Some(_) if is_set_by_hand(key, &self.playback) => json!(value_in_run(key, &self.playback)),
            // A speed or an angle is worked out from components, which would spoil its last digit.
            Some(number) if key.is_derived() => json!(tidy(number)),
            Some(number) => json!(number),
            None => key.get(scene),
        })
    }

    /// Sets a key. One that cannot change in a run starts it again. Returns false if the key has that value already.
    pub fn set_value(&mut self, text: &str, value: Json) -> Result<bool, String> {
        if is_same(&self.value(text)?, &value) {
            return Ok(false);
        }
        let (scene, world) = (self.scene_with(text, value.clone()), self.playback.world());
        let is_at_start = world.time() == 0.0 && self.playback.actions(true).is_empty();
        if world.get(text).is_none() || is_at_start && scene.is_ok() {
            self.start_again(&scene?)?;
            return Ok(true);
        }
        let refusal = |_| scene.clone().err().unwrap_or_else(|| self.words.say_one("page.bad_value", text));
        let value = if value.is_null() {
            Value::Flag(false)
        } else {
            serde_json::from_value(value).map_err(refusal)?
        };
        self.playback.set(text, value).map_err(|error| error.to_string())?;
        // A ball of a fill or of a source has keys in a run, but none in the scene.
        if let Ok(scene) = scene {
            self.playback.revise(text, scene);
        }
        Ok(true)
    }

    /// Starts the run again with this number for a key, as a slider does.
    pub fn slide_key(&mut self, text: &str, number: f64) -> Result<(), String> {
        let mut scene = self.playback.next_scene().clone();
        self.numeric_key(text)?.set_number(&mut scene, number);
        self.start_again(&scene)
    }

    /// The state of a slider that the scene need not list.
    pub fn setting(&self, slider: &Slider) -> Result<Setting, String> {
        self.numeric_key(&slider.key)?;
        let [low, high] = slider.range;
        let steps = slider.step.map_or(1.0, |step| (high - low) / step);
        if !(low < high && (0.999..=MOST_STEPS).contains(&steps)) {
            return Err(self.words.say_one("page.bad_range", &slider.key));
        }
        Ok(setting_in_run(0, slider, &self.playback, &self.words))
    }

    /// The scene's own slider for a key, if it has one.
    pub fn own_slider(&self, text: &str) -> Result<Option<&Slider>, String> {
        let (key, scene) = (self.numeric_key(text)?, self.playback.next_scene());
        Ok(scene.sliders.iter().find(|slider| Key::numeric(&slider.key, scene) == Some(key)))
    }

    /// The number that a reader has `typed` for a key, with or without a unit.
    pub fn read_typed(&self, text: &str, typed: &str) -> Result<f64, String> {
        read_quantity(typed, self.numeric_key(text)?.unit, &self.words)
            .map_err(|problem| problem.say(&self.words))
    }

    /// The value of a result, however far ahead its moment is. `None` if it has no value.
    pub fn read(&mut self, result: &SceneResult) -> Result<Option<Amount>, String> {
        let reading = self.reading(result)?;
        Ok(self.results.read_at_once(reading, &self.playback).ok())
    }

    /// A result in words. It stays pending until [`Results::search_further`] has found its moment.
    pub fn outcome(&mut self, result: &SceneResult) -> Result<Outcome, String> {
        let (reading, label) = (self.reading(result)?, result.label.as_deref());
        let label =
            label.map_or_else(|| reading.label(self.playback.start().scene(), &self.words), String::from);
        Ok(self.results.outcome_of(reading, label, &self.playback, &self.words))
    }

    /// The scene's own results, if they are among the controls.
    pub fn outcomes(&mut self) -> Vec<Outcome> {
        if !self.controls.has_results {
            return Vec::new();
        }
        self.results.list(&self.playback, &Visibility::ALL, None, &self.words)
    }

    /// What is known of the results so far.
    pub fn results(&mut self) -> &mut Results {
        &mut self.results
    }

    fn reading(&self, result: &SceneResult) -> Result<Reading, String> {
        let scene = self.playback.start().scene();
        let reading = Reading::new(&result.of, result.when.as_ref(), result.comparison, scene);
        reading.map_err(|problem| problem.say(&self.words))
    }

    fn key(&self, text: &str) -> Result<Key, String> {
        Key::parse(text, self.playback.next_scene()).map_err(|cause| format!("{text}: {cause}"))
    }

    fn numeric_key(&self, text: &str) -> Result<Key, String> {
        let key = self.key(text)?;
        key.number(self.playback.next_scene())
            .map(|_| key)
            .ok_or_else(|| self.words.say_one("page.no_number", text))
    }

    /// The next run's scene with one more value. It is not checked.
    fn scene_with(&self, text: &str, value: Json) -> Result<Scene, String> {
        let (key, mut scene) = (self.key(text)?, self.playback.next_scene().clone());
        let is_unset = value == Json::Bool(false) && key.spec().shape != Shape::Flag;
        let value = if is_unset { Json::Null } else { value };
        key.set(&mut scene, value).map_err(|expected| format!("{text}: it takes {expected}"))?;
        Ok(scene)
    }

    pub(crate) fn start_again(&mut self, scene: &Scene) -> Result<(), String> {
        let world = World::new(scene).map_err(|error| error.to_string())?;
        self.is_sliding = true;
        self.load(world);
        Ok(())
    }
}

/// Whether two values are equal. JSON itself tells 1 from 1.0.
fn is_same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        _ => a == b,
    }
}
