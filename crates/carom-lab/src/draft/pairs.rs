//! Keeps a scene's `[[pair]]`s right when an obstacle, a side or the last of a species goes.

use serde_json::{Value, json};

use super::{Change, Draft};
use crate::part::{Kind, Part};

/// For each pair, what it is between once `gone` has gone, or `None` if it goes too.
pub fn without(draft: &Draft, gone: Part) -> Vec<Option<Value>> {
    // A fill that names no species is one of its own, called as an obstacle is.
    let species =
        |part: Part| draft.entry(part)["species"].as_str().or((part.kind == Kind::Ball).then_some("balls"));
    let is_last_of = |name: &str| {
        draft.parts_of([Kind::Ball, Kind::Fill]).filter(|&part| species(part) == Some(name)).eq([gone])
    };
    let renamed = |name: &Value| {
        let name = name.as_str()?;
        let number =
            name.strip_prefix(gone.kind.key()).and_then(|rest| rest.strip_prefix(' ')?.parse::<usize>().ok());
        match number
            .filter(|_| matches!(gone.kind, Kind::Peg | Kind::Rail | Kind::Ring | Kind::Arc | Kind::Fill))
        {
            Some(index) if index == gone.index => None,
            Some(index) if index > gone.index => Some(format!("{} {}", gone.kind.key(), index - 1)),
            _ if gone.side().is_some_and(|side| side.name() == name) || is_last_of(name) => None,
            _ => Some(name.to_owned()),
        }
    };
    let pairs = draft.get("/pair").as_array().map_or(&[][..], Vec::as_slice);
    pairs
        .iter()
        .map(|pair| Some(json!([renamed(&pair["between"][0])?, renamed(&pair["between"][1])?])))
        .collect()
}

/// The changes that make a draft's pairs those that are `left`.
pub fn changes_to(draft: &Draft, left: &[Option<Value>]) -> Vec<Change> {
    let change = |(index, between): (usize, &Option<Value>)| match between {
        None => Some(Change::Put(format!("/pair/{index}"), Value::Null)),
        Some(between) => {
            let path = format!("/pair/{index}/between");
            (draft.get(&path) != between).then(|| Change::Put(path, between.clone()))
        }
    };
    // From the last, so that a removal renumbers none that is still to come.
    left.iter().enumerate().rev().filter_map(change).collect()
}

/// What a key such as `pair.2.friction` is among the pairs that are `left`, or `None` if its pair has gone.
pub fn renumbered(key: &str, left: &[Option<Value>]) -> Option<String> {
    let parts = key.strip_prefix("pair.").and_then(|rest| rest.split_once('.'));
    let Some((index, name)) = parts.and_then(|(index, name)| Some((index.parse::<usize>().ok()?, name)))
    else {
        return Some(key.to_owned());
    };
    left.get(index)?.as_ref()?;
    Some(format!("pair.{}.{name}", left[..index].iter().flatten().count()))
}
