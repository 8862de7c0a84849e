//! Remarks on a run: why a side, an obstacle or growth has stopped, why a door is still open, and the engine's other warnings.

use carom::World;

use crate::controls;
use crate::drives::SIDES;
use crate::key_words::numbered_label;
use crate::labels::check_labels;
use crate::names::body_name;
use crate::obstacle::Obstacle;
use crate::playback::Playback;
use crate::words::Words;

/// Returns a remark for each thing so far that did not go as the scene or the user asked.
pub fn remarks(playback: &Playback, words: &Words) -> Vec<String> {
    let world = playback.world();
    let mut remarks: Vec<String> =
        playback.state().warnings.iter().filter_map(|warning| in_words(warning, world, words)).collect();
    remarks.dedup();
    remarks.extend(check_labels(world.scene()).err().map(|problem| problem.say(words)));
    for door in Obstacle::bodies(world.settings()).filter(|&body| controls::is_closing(world, body)) {
        remarks.push(words.say_one("run.door_waits", &body_name(world, door, words)));
    }
    remarks
}

/// Rewords an English warning of the engine from the catalogue. Returns `None` for a negligible energy error.
fn in_words(warning: &str, world: &World, words: &Words) -> Option<String> {
    if warning.contains("the method of computing") {
        // An error this small beside the energy that impacts and friction dissipate would not show on any graph.
        let is_visible = world.energy_error().abs() > 0.01 * world.dissipated().total();
        return is_visible.then(|| words.get("run.energy_error").to_owned());
    }
    if warning.starts_with("growth stopped") {
        let key = if warning.contains("jammed") { "run.jammed" } else { "run.growth_stopped" };
        return Some(words.get(key).to_owned());
    }
    let mut movers = world.obstacles().into_iter().map(|state| state.obstacle);
    if let Some(mover) = movers.find(|&it| warning.starts_with(&format!("{} stopped", world.name(it)))) {
        return Some(words.say_one("run.side_stopped", &numbered_label(mover.into(), words)));
    }
    let stopped =
        SIDES.into_iter().find(|side| warning.starts_with(&format!("side.{} stopped", side.name())));
    Some(match stopped {
        Some(side) => words.say_one("run.side_stopped", words.get(&format!("control.{}", side.name()))),
        None => words.say_one("run.warning", warning),
    })
}
