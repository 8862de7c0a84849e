//! Keeps the keys of a scene's `[[change]]`s right when the obstacle, the side or the pair that they name goes, or is
//! renumbered.

use serde_json::{Map, Value};

use super::{Change, Draft, pairs};
use crate::part::Part;

/// The changes that must follow `changes`.
pub fn consequences(draft: &Draft, changes: &[Change]) -> Vec<Change> {
    let Some(gone) = changes.iter().find_map(removed) else { return Vec::new() };
    let pairs_left = pairs::without(draft, gone);
    let (mut more, renamed) = (pairs::changes_to(draft, &pairs_left), |key: &str| {
        pairs::renumbered(&without(gone, key)?, &pairs_left)
    });
    if let Some(side) = gone.side().filter(|_| !draft.entry(gone).is_null()) {
        more.push(Change::Set(format!("/side/{}", side.name()), Value::Null));
    }
    // From the last, so that a removal renumbers none that is still to come.
    for (index, timed) in
        draft.get("/change").as_array().map_or(&[][..], Vec::as_slice).iter().enumerate().rev()
    {
        let Some(old) = timed["set"].as_object() else { continue };
        let new: Map<_, _> =
            old.iter().filter_map(|(key, value)| Some((renamed(key)?, value.clone()))).collect();
        if new.is_empty() {
            more.push(Change::Unschedule(index));
        } else if new != *old {
            more.push(Change::Set(format!("/change/{index}/set"), new.into()));
        }
    }
    more
}

fn removed(change: &Change) -> Option<Part> {
    match change {
        Change::Remove(part) => Some(*part),
        Change::Set(path, Value::Null) => {
            Some(Part::at(&format!("/side/{}", path.strip_prefix("/box/")?))?.0)
        }
        _ => None,
    }
}

/// What `key` is once `gone` has gone, or `None` if it is one of that part's.
fn without(gone: Part, key: &str) -> Option<String> {
    match Part::at(&format!("/{}", key.replace('.', "/"))) {
        Some((part, _)) if part == gone => None,
        Some((part, name)) if part.kind == gone.kind && gone.side().is_none() && part.index > gone.index => {
            Some(format!("{}.{}.{name}", part.kind.key(), part.index - 1))
        }
        _ => Some(key.to_owned()),
    }
}
