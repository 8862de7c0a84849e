//! The point that an obstacle turns about. A scene may leave it out, and it is then the obstacle's first point.

use carom::scene::keys::{Element, Key, Part};
use carom_draw::numbers::pair;
use glam::DVec2;
use serde_json::Value;

use super::outline::Outline;
use crate::draft::{Change, Draft, point, points};

/// An obstacle's pivot if the scene states none: its centre, or a rail's first point.
pub fn usual(draft: &Draft, obstacle: Part) -> DVec2 {
    Outline::of(obstacle, draft).points().first().copied().unwrap_or_default()
}

/// The edit that gives `key` this `value`, if it is a coordinate of a pivot. Emptying either removes the pivot.
pub fn change(draft: &Draft, key: Key, value: &Value) -> Option<Change> {
    let ("pivot", Element::Nth(axis)) = (key.name(), key.element) else { return None };
    let path = key.part.path("pivot");
    let Some(coordinate) = value.as_f64() else { return Some(Change::Set(path, Value::Null)) };
    let mut pivot = if draft.get(&path).is_null() { usual(draft, key.part) } else { draft.point(&path) };
    pivot[axis] = coordinate;
    Some(Change::Set(path, pivot.to_array().into()))
}

/// The edit that takes a stated pivot along, if setting `path` to `value` shifts its obstacle as a whole.
pub fn carried(draft: &Draft, path: &str, value: &Value) -> Option<Change> {
    let (part, key) = Part::at(path).filter(|(part, _)| !draft.entry(*part)["pivot"].is_null())?;
    let (old, new) = match key {
        "position" => (vec![draft.point(path)], vec![point(value)]),
        "points" => (draft.points(path), points(value)),
        _ => return None,
    };
    let shift = *new.first()? - *old.first()?;
    let is_whole = old.iter().zip(&new).all(|(&old, &new)| old.distance(new - shift) < 0.5 * shift.length());
    is_whole.then(|| Change::Set(part.path("pivot"), pair(draft.point(&part.path("pivot")) + shift)))
}
