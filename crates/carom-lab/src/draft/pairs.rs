//! Keeps a scene's `[[pair]]`s right when an obstacle, a side or the last of a species goes.

use carom::scene::keys::{Kind, Part};
use serde_json::json;

use super::{Change, Draft};

/// The edits to the pairs that must follow the removal of `gone`.
pub fn without(draft: &Draft, gone: Part) -> Vec<Change> {
    let mut changes = Vec::new();
    // From the last, so that a removal renumbers none that is still to come.
    for (index, pair) in draft.world().scene().pairs.iter().enumerate().rev() {
        let part = Kind::Pair.at(index);
        match pair.between.each_ref().map(|name| renamed(name, draft, gone)) {
            [Some(first), Some(second)] if pair.between == [&*first, &*second] => {}
            [Some(first), Some(second)] => {
                changes.push(Change::Set(part.path("between"), json!([first, second])))
            }
            _ => changes.push(Change::Remove(part)),
        }
    }
    changes
}

/// What one name of a pair becomes, or `None` if what it names goes with `gone`.
fn renamed(name: &str, draft: &Draft, gone: Part) -> Option<String> {
    // A fill that names no species is one of its own, and is numbered as an obstacle is: "fill 0".
    let is_numbered = gone.kind == Kind::Fill || Kind::OBSTACLES.contains(&gone.kind);
    let number =
        name.strip_prefix(gone.kind.key()).and_then(|rest| rest.strip_prefix(' ')?.parse::<usize>().ok());
    let species =
        |part: Part| draft.entry(part)["species"].as_str().or((part.kind == Kind::Ball).then_some("balls"));
    let members = draft.parts_of([Kind::Ball, Kind::Fill]).filter(|&part| species(part) == Some(name));
    match number {
        Some(index) if is_numbered && index == gone.index => None,
        Some(index) if is_numbered && index > gone.index => Some(gone.kind.at(index - 1).to_string()),
        _ if gone.side().is_some_and(|side| side.name() == name) || members.eq([gone]) => None,
        _ => Some(name.to_owned()),
    }
}
