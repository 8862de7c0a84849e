//! Whether an obstacle is a door, and how it starts.
//!
//! A scene has no key for that. An obstacle is a door if it starts open, or if one of the scene's changes opens or
//! closes it. So one that just starts closed has a change at time 0 that closes it.

use carom::scene::keys::{Kind, Part};
use serde_json::{Map, Value, json};

use crate::draft::{Change, Draft};

/// The choices of the field `door`.
pub const CHOICES: [&str; 3] = ["no_door", "door_closed", "door_open"];

fn key(part: Part) -> String {
    format!("{}.{}.solid", part.kind.key(), part.index)
}

/// Which of [`CHOICES`] describes the obstacle `part`.
pub fn choice(draft: &Draft, part: Part) -> &'static str {
    let is_changed = draft.list("/change").iter().any(|change| !change["set"][key(part)].is_null());
    match draft.get(&part.path("solid")) {
        Value::Bool(false) => "door_open",
        _ if is_changed => "door_closed",
        _ => "no_door",
    }
}

/// The edits that apply the choice `chosen`. `None` unless `path` is a `door` field. A door keeps its later changes.
pub fn changes(draft: &Draft, path: &str, chosen: &str) -> Option<Vec<Change>> {
    let (part, "door") = Part::at(path)? else { return None };
    let (key, timed) = (key(part), draft.list("/change"));
    let solid = if chosen == "door_open" { false.into() } else { Value::Null };
    let mut changes = vec![Change::Set(part.path("solid"), solid)];
    // Whether the obstacle's `solid` key is to be removed from a timed change.
    let goes = |change: &Value| chosen == "no_door" || change["time"] == 0.0;
    if chosen == "door_closed" && timed.iter().all(|change| change["set"][&key].is_null() || goes(change)) {
        let closing = json!({ "time": 0, "set": { &key: true } });
        changes.push(Change::Put(format!("/change/{}", timed.len()), closing));
    }
    // Go backwards, so that a removal does not shift the indices still to be visited.
    for (index, change) in timed.iter().enumerate().rev().filter(|(_, change)| goes(change)) {
        let mut set: Map<String, Value> = change["set"].as_object()?.clone();
        match set.remove(&key) {
            Some(_) if set.is_empty() => changes.push(Change::Remove(Kind::Change.at(index))),
            Some(_) => changes.push(Change::Set(format!("/change/{index}/set"), set.into())),
            None => {}
        }
    }
    Some(changes)
}
