//! One trial: the settings and the results that are recorded as a row of the notebook.

use carom::Scene;
use carom::scene::keys::{Key, Kind};
use carom_draw::kit::{Controls, key_label, offered_keys, slider_key, value_in_run};
use carom_draw::quantity::{Quantity, Subject};
use carom_draw::reading::{Reading, Results};
use carom_draw::{Playback, Words};

use super::{CONTROL, Column, page_name};
use crate::bench::Bench;
use crate::lesson::Session;
use crate::measure::Record;

/// The most balls whose velocities a trial records when the scene defines no results.
const FOLLOWED: usize = 3;
/// The most bytes of a scene's text that a page keeps.
const LONGEST_KEPT: usize = 20_000;
pub(super) const PRESSURE: &str = "recent pressure";

/// The settings and the results of a run at its present time.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(super) scene: String,
    pub(super) text: String,
    pub(super) cells: Vec<(Column, Option<f64>)>,
}

impl Trial {
    /// Records the scene's values and results, and what any instrument shows, but nothing that a lesson hides.
    pub fn of(bench: &Bench, playback: &Playback, results: &mut Results, words: &Words) -> Self {
        let (scene, visibility) = (playback.start().scene(), bench.course.visibility());
        let text = Some(bench.editor.draft().text()).filter(|text| text.len() <= LONGEST_KEPT);
        let text = text.unwrap_or_default().to_owned();
        let mut trial = Self { scene: page_name(bench), text, cells: Vec::new() };
        let mut chosen = bench.course.session().map_or(Vec::new(), Session::listed);
        chosen.extend((0..scene.sliders.len()).filter_map(|index| slider_key(scene, index)));
        if chosen.is_empty() {
            let is_usual = |each: &Key| match each.part.kind {
                Kind::Ball => each.part.index < FOLLOWED && each.name() == "mass",
                kind => kind == Kind::Scene && each.name() == "restitution",
            };
            chosen.extend(offered_keys(scene).into_iter().filter(is_usual));
        }
        // A velocity is listed by its components, unless a slider sets its speed or angle.
        let is_repeat = |each: &Key| {
            each.is_derived()
                || each.name() == "velocity"
                    && chosen.iter().any(|own| own.is_polar() && own.part == each.part)
        };
        // Skip a value that is only inherited, as a ball's friction may be from the scene.
        let is_own = |each: &Key| each.get(scene).is_number() && !is_repeat(each);
        let others: Vec<Key> = offered_keys(scene).into_iter().filter(is_own).collect();
        for parameter in chosen.iter().chain(&others).filter(|&&parameter| !visibility.hides(parameter)) {
            let (key, label, is_minor) =
                (parameter.text(scene), setting_label(*parameter, scene, words), !chosen.contains(parameter));
            let column = Column { key, label, unit: parameter.unit.to_owned(), is_result: false, is_minor };
            trial.add(column, value_in_run(*parameter, playback));
        }
        // A student has no live controls.
        if !bench.course.is_student() {
            trial.add_controls(playback, words);
        }

        let outcomes = results.list(playback, visibility, None, words).into_iter();
        let mut readings: Vec<_> =
            outcomes.filter_map(|outcome| Some((outcome.found?.0, outcome.label))).collect();
        if readings.is_empty() {
            readings.extend(usual_results(scene, words).filter(|(reading, _)| visibility.allows(reading.of)));
        }
        if readings.iter().any(|(reading, _)| reading.when.is_none()) {
            readings.extend(present("time", scene, words));
        }
        for (reading, label) in readings {
            let amount = results.read(reading, playback).ok();
            for (axis, [key, label]) in result_columns(reading, &label, scene).into_iter().enumerate() {
                trial.add_result(&key, label, reading.unit(), amount.map(|amount| amount.vector()[axis]));
            }
        }
        for (name, unit, value) in bench.editor.additions().instruments.readings(playback.world()) {
            trial.add_result(name, words.get(&format!("tool.{name}.reading")).to_owned(), unit, value);
        }
        trial
    }

    /// Adds the pressure that `record` shows for the last second.
    pub fn with_pressure(mut self, record: &Record, playback: &Playback, words: &Words) -> Self {
        let pressure = record.pressure(playback).map(|[pressure, _]| pressure);
        self.add_result(PRESSURE, words.get("gas.recent_pressure").to_owned(), "N/m", pressure);
        self
    }

    fn add_controls(&mut self, playback: &Playback, words: &Words) {
        // A result with a moment includes all the hand's moves, so the settings must include the future ones too.
        let with_future = playback.start().scene().results.iter().any(|result| result.when.is_some());
        for control in Controls::settings(playback, with_future, words) {
            let (key, unit) = (format!("{CONTROL}{}", control.key), control.unit.to_owned());
            let column =
                Column { key, label: control.label, unit, is_result: false, is_minor: !control.matters };
            self.add(column, control.value);
        }
    }

    fn add_result(&mut self, key: &str, label: String, unit: &str, value: Option<f64>) {
        let (key, unit) = (key.to_owned(), unit.to_owned());
        self.add(Column { key, label, unit, is_result: true, is_minor: false }, value);
    }

    fn add(&mut self, column: Column, value: Option<f64>) {
        if !self.cells.iter().any(|cell| cell.0.key == column.key) {
            self.cells.push((column, value));
        }
    }
}

/// The label of `parameter`: its slider's custom label if there is one, and otherwise the usual one.
pub(super) fn setting_label(parameter: Key, scene: &Scene, words: &Words) -> String {
    let slider = scene.sliders.iter().find(|slider| Key::numeric(&slider.key, scene) == Some(parameter));
    match slider.and_then(|slider| slider.label.as_ref()) {
        Some(own) => words.label(own),
        None => key_label(parameter, scene, words),
    }
}

/// The key and the label of a result's column, or of a vector's two. Stored notebooks hold these keys, so the debug
/// names of comparisons must not change.
pub(super) fn result_columns(reading: Reading, label: &str, scene: &Scene) -> Vec<[String; 2]> {
    let when = reading.when.map_or("None".to_owned(), |when| format!("Some({})", when.stored_name()));
    let key = format!("{} {when} {:?}", reading.of.key(scene), reading.comparison);
    let axes: &[&str] = if reading.of.is_vector() { &[" x", " y"] } else { &[""] };
    axes.iter().map(|axis| [format!("{key}{axis}"), format!("{label}{axis}")]).collect()
}

/// A reading of the quantity `key` at the present time of the run, and its label.
pub(super) fn present(key: &str, scene: &Scene, words: &Words) -> Option<(Reading, String)> {
    let of = Quantity::named(key, scene)?;
    Some((Reading { of, when: None, comparison: None }, of.label(scene, words)))
}

/// What a trial records of a scene that has no results of its own.
pub(super) fn usual_results(scene: &Scene, words: &Words) -> impl Iterator<Item = (Reading, String)> {
    let velocities =
        (0..scene.balls.len().min(FOLLOWED)).map(|ball| Subject::Ball(ball).prefix(scene) + "velocity");
    let energy = if scene.fills.is_empty() { "kinetic" } else { "temperature" };
    velocities.chain([energy.to_owned()]).filter_map(|key| present(&key, scene, words))
}
