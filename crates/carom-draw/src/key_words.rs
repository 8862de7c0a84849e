//! The labels that sliders, forms and lists use for the parts of a scene and their keys.
//!
//! A key needs one entry in each language's catalogue, `key.<name>`, or `key.<kind>.<name>` where it means something
//! else in one kind of part. The labels here are built from that entry.

use carom::Scene;
use carom::scene::Distribution;
use carom::scene::keys::{Element, Key, Kind, Part, Shape};

use crate::text_metrics::shortened;
use crate::words::Words;

/// The most parts of one kind whose keys a list offers. The keys of further parts can still be typed.
const OFFERED: usize = 6;
/// The order in which a list offers the kinds. Those not named here follow in the order of the table of keys.
const FIRST_OFFERED: [Kind; 3] = [Kind::Ball, Kind::Fill, Kind::Burst];

/// The keys with a number in `scene`, to choose from for a slider or a lesson.
pub fn offered_keys(scene: &Scene) -> Vec<Key> {
    let others = Kind::ALL.iter().filter(|kind| !FIRST_OFFERED.contains(kind));
    let parts = FIRST_OFFERED.iter().chain(others).flat_map(|kind| kind.parts(scene).take(OFFERED));
    parts.flat_map(|part| Key::all_of(part, scene)).filter(|key| key.number(scene).is_some()).collect()
}

/// The name of `part` as the view and the readout show it: a ball's own name if it has one, or else the index.
pub fn short_name(part: Part, scene: &Scene) -> String {
    part.name(scene).map_or_else(|| part.index.to_string(), shortened)
}

/// The label of a part, such as "Ball A", "Ramp 0" or "Floor". `name` is the part's [`short_name`].
pub fn part_label(part: Part, name: &str, words: &Words) -> String {
    match part.side() {
        Some(side) => words.get(&format!("control.{}", side.name())).to_owned(),
        None => words.say(&format!("part.{}", part.kind.key()), &[("name", name)]),
    }
}

/// The [`part_label`] of a part, with its index as its name.
pub fn numbered_label(part: Part, words: &Words) -> String {
    part_label(part, &part.index.to_string(), words)
}

/// The label of a key in the form of its part, such as "Velocity x". It has no unit.
pub fn field_label(key: Key, scene: &Scene, words: &Words) -> String {
    if let Some(changed) = key.changed_key(scene) {
        // A side's own phrases speak of how it starts.
        let label = if changed.part.kind == Kind::Side { general_label } else { key_label };
        return label(changed, scene, words);
    }
    let entry = |name: &str| {
        let of_kind = format!("key.{}.{name}", key.part.kind.key());
        if words.find(&of_kind).is_some() { of_kind } else { format!("key.{name}") }
    };
    let name = catalogue_name(key, scene);
    let Element::Nth(nth) = key.element else { return words.get(&entry(name)).to_owned() };
    let label = match key.spec().shape {
        Shape::Ends | Shape::Interval => return words.get(&entry(&format!("{name}.{nth}"))).to_owned(),
        Shape::PointOrBall => words.get("key.fixed_point").to_owned(),
        _ => words.say(&entry(name), &[("number", &(nth / 2 + 1).to_string())]),
    };
    format!("{label} {}", ["x", "y"][nth % 2])
}

/// The label of a key where nothing else names its part, such as "Mass of A" or "Ramp 0: Friction μ".
pub fn key_label(key: Key, scene: &Scene, words: &Words) -> String {
    let part = key.part;
    // The commonest keys have a phrase of their own in the catalogue, which reads better than the general form.
    let (phrase, name) = match part.kind {
        Kind::Scene | Kind::Bath => return field_label(key, scene, words),
        Kind::Box => return words.say("control.place", &[("name", &field_label(key, scene, words))]),
        Kind::Ball => (format!("value.{}", key.tail(scene)), short_name(part, scene)),
        Kind::Fill => {
            (format!("value.fill.{}", catalogue_name(key, scene)), which_fill(part.index, scene, words))
        }
        Kind::Burst => {
            let burst = words.say("name.burst", &[("index", &part.index.to_string())]);
            let which = if scene.bursts.len() > 1 { format!(" ({burst})") } else { String::new() };
            (format!("value.burst.{}", key.name()), which)
        }
        kind => (
            format!("value.{}.{}", kind.key(), key.name()),
            part_label(part, &short_name(part, scene), words),
        ),
    };
    if words.find(&phrase).is_some() {
        return words.say(&phrase, &[("name", &name)]);
    }
    general_label(key, scene, words)
}

/// The label of a key in the form "Ramp 0: Friction μ".
fn general_label(key: Key, scene: &Scene, words: &Words) -> String {
    let part = part_label(key.part, &short_name(key.part, scene), words);
    words.say("value.of_part", &[("name", &part), ("key", &field_label(key, scene, words))])
}

/// The name of `key` in the catalogue. A fill's `speed` has two: one for a spread along each axis, and one for a speed
/// that all its balls share.
fn catalogue_name(key: Key, scene: &Scene) -> &'static str {
    match (key.part.kind, key.name()) {
        (Kind::Fill, "speed") if scene.fills[key.part.index].distribution == Distribution::Equal => {
            "equal_speed"
        }
        (Kind::Scene, "sticky") => "all_sticky",
        (_, name) => name,
    }
}

/// The suffix that says which fill a label is about: its species, or else its numbered name. Empty if there is one
/// fill.
pub fn which_fill(index: usize, scene: &Scene, words: &Words) -> String {
    match &scene.fills[index].species {
        _ if scene.fills.len() == 1 => String::new(),
        Some(species) => format!(" ({})", shortened(species)),
        None => format!(" ({})", words.say("name.fill", &[("index", &index.to_string())])),
    }
}

/// Joins a number and its unit, which may be empty.
pub fn with_unit(number: &str, unit: &str) -> String {
    format!("{number}{}{unit}", if matches!(unit, "" | "°") { "" } else { " " })
}

/// The key that the slider at `index` sets.
pub fn slider_key(scene: &Scene, index: usize) -> Option<Key> {
    Key::numeric(&scene.sliders.get(index)?.key, scene)
}
