//! Keeps the keys in timed changes, sliders, results, labels and a lesson right when a part is renamed, renumbered or deleted.

use std::collections::BTreeMap;

use carom::scene::FOLLOW_ALL;
use carom::scene::keys::{Kind, Part};
use carom_draw::reading::Moment;
use serde_json::{Map, Value};

use super::{Change, Draft};

/// The edits to the scene's `[[change]]`s that must follow `changes`. A timed change with no keys left is deleted.
pub fn in_timed_changes(draft: &Draft, changes: &[Change]) -> Vec<Change> {
    let (renamings, mut more) = (Renamings::by(changes, draft), Vec::new());
    // Go backwards, so that a removal does not shift the indices still to be visited.
    for (index, timed) in draft.list("/change").iter().enumerate().rev() {
        let Some(old) = timed["set"].as_object() else { continue };
        let new: Map<_, _> =
            old.iter().filter_map(|(key, value)| Some((renamings.key(key)?, value.clone()))).collect();
        if new.is_empty() {
            more.push(Change::Remove(Kind::Change.at(index)));
        } else if new != *old {
            more.push(Change::Set(Kind::Change.at(index).path("set"), new.into()));
        }
    }
    more
}

/// The edits to the sliders, the results and the lesson that must follow `changes`. Sliders and results are deleted
/// with their part. A lesson keeps such a question, and reports that its part is missing.
pub fn in_teaching(draft: &Draft, changes: &[Change]) -> Vec<Change> {
    let (renamings, mut more) = (Renamings::by(changes, draft), Vec::new());
    for table in ["/slider", "/result", "/lesson", "/label"] {
        renamings.edit(draft.get(table), table, &mut more);
    }
    more.extend(renamings.of_named_balls(draft));
    let is_gone = |key: &Value| key.as_str().is_some_and(|key| renamings.key(key).is_none());
    for list in ["/slider", "/result"] {
        for (index, entry) in draft.list(list).iter().enumerate().rev() {
            if ["key", "of", "when"].iter().any(|key| is_gone(&entry[key])) {
                more.push(Change::Put(format!("{list}/{index}"), Value::Null));
            }
        }
    }
    more
}

/// Maps the old prefix of a part's keys, such as `rail.2` or `A`, to the new one, or to `None` if it is deleted.
struct Renamings(BTreeMap<String, Option<String>>);

impl Renamings {
    fn by(changes: &[Change], draft: &Draft) -> Self {
        let scene = draft.world().scene();
        let numbered = |part: Part| part.path("").trim_matches('/').replace('/', ".");
        let removed: Vec<Part> = changes.iter().filter_map(Change::removed_part).collect();
        let mut renamings = BTreeMap::new();
        for &kind in Kind::ALL.iter().filter(|&&kind| removed.iter().any(|gone| gone.kind == kind)) {
            let mut gone_before = 0;
            for part in kind.parts(scene) {
                if removed.contains(&part) {
                    gone_before += 1;
                    renamings.insert(numbered(part), None);
                    renamings.extend(part.name(scene).map(|name| (name.to_owned(), None)));
                } else if gone_before > 0 && kind.is_list() {
                    renamings.insert(numbered(part), Some(numbered(kind.at(part.index - gone_before))));
                }
            }
        }
        // A string that is exchanged for a rod, or the reverse, lives on at the end of the other list.
        if let [Change::Remove(old), Change::Add(kind @ (Kind::String | Kind::Rod), _), ..] = changes {
            renamings.insert(numbered(*old), Some(numbered(kind.at(kind.count(scene)))));
        }
        for change in changes {
            if let Change::Set(path, new) = change
                && let Some((ball, "name")) = Part::at(path)
            {
                let old = ball.name(scene).map_or_else(|| numbered(ball), String::from);
                renamings.insert(old, Some(new.as_str().map_or_else(|| numbered(ball), String::from)));
            }
        }
        Self(renamings)
    }

    /// The new text of a key such as `A.mass`, or of a moment such as `top of A`. `None` if its part is deleted.
    fn key(&self, text: &str) -> Option<String> {
        if let Some((word, name)) = Moment::split(text)
            && let Some(new) = self.0.get(name)
        {
            return Some(format!("{word} of {}", new.as_ref()?));
        }
        // A key such as `change.0.set.rail.2.friction` names two parts.
        if text.starts_with("change.")
            && let Some((change, inner)) = text.split_once(".set.")
        {
            let change = self.0.get(change).map_or(Some(change), Option::as_deref)?;
            return Some(format!("{change}.set.{}", self.key(inner)?));
        }
        match text.rmatch_indices('.').find_map(|(dot, _)| Some((self.0.get(&text[..dot])?, &text[dot..]))) {
            Some((new, rest)) => Some(format!("{}{rest}", new.as_ref()?)),
            None => Some(text.to_owned()),
        }
    }

    /// The edits to the names of the ball that the view follows, and of the balls that have labels. A label goes with its ball.
    fn of_named_balls(&self, draft: &Draft) -> Vec<Change> {
        let scene = draft.world().scene();
        // A ball without a name goes by its bare index here, and by `ball.` and that index in a key.
        let renamed = |name: &str| {
            let new = self.0.get(name).or_else(|| self.0.get(&format!("ball.{name}")))?;
            Some(new.as_deref().map_or(Value::Null, |new| new.strip_prefix("ball.").unwrap_or(new).into()))
        };
        let followed = scene.follow.as_deref().filter(|&name| name != FOLLOW_ALL).and_then(renamed);
        let mut edits = Vec::from_iter(followed.map(|new| Change::Set("/follow".to_owned(), new)));
        for (index, label) in scene.labels.iter().enumerate().rev() {
            match label.ball.as_deref().and_then(renamed) {
                Some(Value::Null) => edits.push(Change::Put(format!("/label/{index}"), Value::Null)),
                Some(new) => edits.push(Change::Put(format!("/label/{index}/ball"), new)),
                None => {}
            }
        }
        edits
    }

    /// Like [`Renamings::key`], but the key of a deleted part stays as it is.
    fn kept_key(&self, text: &str) -> String {
        self.key(text).unwrap_or_else(|| text.to_owned())
    }

    /// Renames the key and the moment in each `{A.speed, top of A}` of a lesson's text.
    fn prose(&self, text: &Value) -> Value {
        let mut pieces = text.as_str().unwrap_or_default().split('{');
        let mut renamed = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (inside, rest) = piece.split_at(piece.find('}').unwrap_or(0));
            let words =
                inside.split(',').map(|word| word.replacen(word.trim(), &self.kept_key(word.trim()), 1));
            renamed += &format!("{{{}{rest}", words.collect::<Vec<_>>().join(","));
        }
        renamed.into()
    }

    /// Adds to `edits` the renamings of all keys in `value`, at any depth. `path` is the JSON pointer to `value`.
    fn edit(&self, value: &Value, path: &str, edits: &mut Vec<Change>) {
        let new = match (path.rsplit('/').next().unwrap_or_default(), value) {
            ("key" | "of" | "when", Value::String(key)) => self.kept_key(key).into(),
            ("text" | "working", Value::String(_)) => self.prose(value),
            ("text" | "working", Value::Object(languages)) => {
                languages.iter().map(|(code, text)| (code.clone(), self.prose(text))).collect()
            }
            ("set", Value::Object(set)) => {
                set.iter().map(|(key, new)| (self.kept_key(key), new.clone())).collect()
            }
            (_, Value::Object(table)) => {
                return table.iter().for_each(|(key, each)| self.edit(each, &format!("{path}/{key}"), edits));
            }
            (_, Value::Array(list)) => {
                return (0..)
                    .zip(list)
                    .for_each(|(index, each)| self.edit(each, &format!("{path}/{index}"), edits));
            }
            _ => return,
        };
        if new != *value {
            edits.push(Change::Put(path.to_owned(), new));
        }
    }
}
