//! Updates a scene's `[[pair]]`s when an obstacle, a side or the last member of a species is deleted.

use carom::scene::keys::{Kind, Part};
use serde_json::json;

use super::{Change, Draft};

/// The edits to the pairs that must follow the removal of `gone`.
pub fn without(draft: &Draft, gone: Part) -> Vec<Change> {
    let mut changes = Vec::new();
    // Go backwards, so that a removal does not shift the indices still to be visited.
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

/// The new form of a `name` in a pair once `gone` is deleted, or `None` if nothing has that name any more.
fn renamed(name: &str, draft: &Draft, gone: Part) -> Option<String> {
    // A fill or a source without a `species` is its own species, and is numbered like an obstacle: "fill 0".
    let is_numbered = matches!(gone.kind, Kind::Fill | Kind::Source) || Kind::OBSTACLES.contains(&gone.kind);
    let number =
        name.strip_prefix(gone.kind.key()).and_then(|rest| rest.strip_prefix(' ')?.parse::<usize>().ok());
    let species =
        |part: Part| draft.entry(part)["species"].as_str().or((part.kind == Kind::Ball).then_some("balls"));
    let members =
        draft.parts_of([Kind::Ball, Kind::Fill, Kind::Source]).filter(|&part| species(part) == Some(name));
    match number {
        Some(index) if is_numbered && index == gone.index => None,
        Some(index) if is_numbered && index > gone.index => Some(gone.kind.at(index - 1).to_string()),
        _ if gone.side().is_some_and(|side| side.name() == name) || members.eq([gone]) => None,
        _ => Some(name.to_owned()),
    }
}
