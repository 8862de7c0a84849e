//! Keeps the keys in sliders, results and a lesson right when a ball, a fill, a burst or a joint is renamed,
//! renumbered or deleted.

use serde_json::Value;

use super::{Change, Draft};
use crate::part::{Kind, Part};

/// What a part was called in keys, and what it is to be called, unless it goes.
type Renaming = (String, Option<String>);

/// The changes that must follow `changes`. Sliders and results go with their part. A lesson keeps its questions, and
/// says which have lost theirs.
pub fn consequences(draft: &Draft, changes: &[Change]) -> Vec<Change> {
    let lists = ["/slider", "/result", "/lesson"];
    if lists.iter().all(|list| draft.get(list).is_null()) {
        return Vec::new();
    }
    let (renamings, mut more) = (renamings(draft, changes), Vec::new());
    if renamings.is_empty() {
        return more;
    }
    for list in lists {
        rename(draft.get(list), list, &renamings, &mut more);
    }
    for list in &lists[..2] {
        let is_gone =
            |key: &Value| key.as_str().is_some_and(|key| matches!(owner(key, &renamings), Some((_, None))));
        // From the last, so that a removal renumbers none that is still to come.
        for (index, entry) in
            draft.get(list).as_array().map_or(&[][..], Vec::as_slice).iter().enumerate().rev()
        {
            if ["key", "of", "when"].iter().any(|key| is_gone(&entry[key])) {
                more.push(Change::Put(format!("{list}/{index}"), Value::Null));
            }
        }
    }
    more
}

fn renamings(draft: &Draft, changes: &[Change]) -> Vec<Renaming> {
    let numbered = |kind: Kind, index: usize| format!("{}.{index}", kind.key());
    let own_name = |part: Part| draft.entry(part)["name"].as_str().map(String::from);
    let removed: Vec<Part> = changes
        .iter()
        .filter_map(|change| if let Change::Remove(part) = change { Some(*part) } else { None })
        .collect();
    let mut renamings = Vec::new();
    for part in draft
        .parts()
        .filter(|part| removed.iter().any(|gone| gone.kind == part.kind && gone.index <= part.index))
    {
        let earlier = removed.iter().filter(|gone| gone.kind == part.kind && gone.index < part.index).count();
        let new = (!removed.contains(&part)).then(|| numbered(part.kind, part.index - earlier));
        renamings.extend(own_name(part).filter(|_| new.is_none()).map(|name| (name, None)));
        renamings.push((numbered(part.kind, part.index), new));
    }
    for change in changes {
        if let Change::Set(path, new) = change
            && let Some((ball, "name")) = Part::at(path)
        {
            let new = new.as_str().map_or_else(|| numbered(Kind::Ball, ball.index), String::from);
            renamings.extend(own_name(ball).map(|old| (old, Some(new))));
        }
    }
    renamings
}

/// The renaming of the part that a key such as `A.mass`, or a moment such as `top of A`, is about.
fn owner<'a>(key: &str, renamings: &'a [Renaming]) -> Option<&'a Renaming> {
    let of_moment = key.strip_prefix("top of ").or(key.strip_prefix("bottom of "));
    renamings.iter().find(|(old, _)| {
        of_moment == Some(old) || key.strip_prefix(&**old).is_some_and(|rest| rest.starts_with('.'))
    })
}

fn renamed(key: &str, renamings: &[Renaming]) -> String {
    match owner(key, renamings) {
        Some((old, Some(new))) if key.ends_with(&format!(" of {old}")) => {
            format!("{}{new}", &key[..key.len() - old.len()])
        }
        Some((old, Some(new))) => format!("{new}{}", &key[old.len()..]),
        _ => key.to_owned(),
    }
}

/// The same for each part of each `{A.speed, top of A}` in a text.
fn renamed_in_text(text: &str, renamings: &[Renaming]) -> String {
    let piece = |(index, piece): (usize, &str)| match piece.split_once('}').filter(|_| index > 0) {
        Some((inside, rest)) => {
            let parts =
                inside.split(',').map(|part| part.replacen(part.trim(), &renamed(part.trim(), renamings), 1));
            format!("{}}}{rest}", parts.collect::<Vec<_>>().join(","))
        }
        None => piece.to_owned(),
    };
    text.split('{').enumerate().map(piece).collect::<Vec<_>>().join("{")
}

fn rename(value: &Value, path: &str, renamings: &[Renaming], changes: &mut Vec<Change>) {
    let in_text = |text: &Value| Value::from(renamed_in_text(text.as_str().unwrap_or_default(), renamings));
    let new = match (path.rsplit('/').next().unwrap_or_default(), value) {
        ("key" | "of" | "when", Value::String(key)) => renamed(key, renamings).into(),
        ("text" | "working", Value::String(_)) => in_text(value),
        ("text" | "working", Value::Object(all)) => {
            all.iter().map(|(code, text)| (code.clone(), in_text(text))).collect()
        }
        ("set", Value::Object(all)) => {
            all.iter().map(|(key, value)| (renamed(key, renamings), value.clone())).collect()
        }
        (_, Value::Object(all)) => {
            return all
                .iter()
                .for_each(|(key, each)| rename(each, &format!("{path}/{key}"), renamings, changes));
        }
        (_, Value::Array(all)) => {
            return all
                .iter()
                .zip(0..)
                .for_each(|(each, index)| rename(each, &format!("{path}/{index}"), renamings, changes));
        }
        _ => return,
    };
    changes.extend((new != *value).then(|| Change::Put(path.to_owned(), new)));
}
