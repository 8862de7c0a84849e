//! Edits a scene's TOML, and keeps the layout and the comments of the rest.

use carom::Scene;
use carom::scene::keys::{Kind, Part};
use carom::scene::{ActingSide, Ball, End, Fill, SpringJoint, StringJoint};
use carom_draw::Problem;
use serde::Serialize;
use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use super::comments;

/// The keys that are written first in a table, in this order. The others follow alphabetically.
const LEADING_KEYS: [&str; 14] = [
    "title",
    "description",
    "key",
    "text",
    "of",
    "when",
    "name",
    "count",
    "position",
    "velocity",
    "radius",
    "time",
    "ball",
    "to",
];

#[derive(Clone)]
pub enum Change {
    /// Sets the value at a JSON pointer. Null removes the key.
    Set(String, Value),
    Add(Kind, Value),
    Remove(Part),
    /// Like `Set`, at any depth of the changes, sliders, results or lesson. A path that ends in an index appends.
    Put(String, Value),
}

impl Change {
    /// The part that this change deletes, if any. Removing a side's key from the box deletes that side.
    pub fn removed_part(&self) -> Option<Part> {
        match self {
            Self::Remove(part) => Some(*part),
            Self::Set(path, Value::Null) => {
                Some(Part::at(&format!("/side/{}", path.strip_prefix("/box/")?))?.0)
            }
            _ => None,
        }
    }
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn values_of(item: &impl Serialize) -> Value {
    serde_json::to_value(item).expect("a scene has only lists, numbers and text")
}

/// The text after `changes`, with its comments. `values` is the scene that `text` describes.
pub fn rewritten(text: &str, values: &Value, changes: &[Change]) -> Result<String, Problem> {
    let changed = applied(text, values, changes)?;
    if is_json(text) || comments::lost(text, &changed).is_empty() {
        return Ok(changed);
    }
    // Apply the changes one at a time, to find out where each lost comment stood.
    changes.chunks(1).try_fold(text.to_owned(), |text, change| {
        Ok(comments::restored(&text, applied(&text, values, change)?))
    })
}

fn applied(text: &str, values: &Value, changes: &[Change]) -> Result<String, Problem> {
    let unwritable = || Problem::new("unwritable");
    let mut document: DocumentMut =
        if is_json(text) { table(values, "").into() } else { text.parse().map_err(|_| unwritable())? };
    for change in changes {
        let root = document.as_item_mut();
        match change {
            Change::Set(path, value) => set(root, values, path, value),
            Change::Add(kind, entry) => add(root, *kind, entry),
            Change::Remove(part) => remove(root, part.kind.key(), part.index),
            Change::Put(path, value) => put(root, &path.split('/').skip(1).collect::<Vec<_>>(), value),
        }
        .ok_or_else(unwritable)?;
    }
    Ok(document.to_string().trim_start().to_owned())
}

fn set(root: &mut Item, values: &Value, path: &str, value: &Value) -> Option<()> {
    let steps: Vec<&str> = path.split('/').skip(1).collect();
    let (owner, key, inner): (&mut Item, &str, &[&str]) = match steps[..] {
        [name @ ("box" | "bath" | "side"), key] => (inner_table(root, name)?, key, &[]),
        ["side", side, key] => (inner_table(inner_table(root, "side")?, side)?, key, &[]),
        [list, index, key, ..] if is_list(list) => {
            (root.get_mut(list)?.get_mut(index.parse::<usize>().ok()?)?, key, &steps[3..])
        }
        [key, ..] => (root, key, &steps[1..]),
        [] => return None,
    };
    let owner: &mut dyn TableLike = owner.as_table_like_mut()?;
    if value.is_null() {
        owner.remove(key);
        return Some(());
    }
    // One component of a vector needs the others, which may have been left to their default.
    let inner: String = inner.iter().flat_map(|step| ["/", step]).collect();
    let mut whole = values.pointer(path.strip_suffix(&inner)?).cloned().unwrap_or_default();
    *whole.pointer_mut(&inner)? = value.clone();
    match owner.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => overwrite(old, plain(&whole)),
        None => drop(owner.insert(key, plain(&whole).into())),
    }
    Some(())
}

fn put(item: &mut Item, steps: &[&str], value: &Value) -> Option<()> {
    let (&step, rest) = steps.split_first()?;
    if let Ok(index) = step.parse::<usize>() {
        match item {
            _ if !rest.is_empty() => return put(item.get_mut(index)?, rest, value),
            _ if value.is_null() && item.get(index).is_none() => return None,
            Item::ArrayOfTables(list) if value.is_null() => drop(list.remove(index)),
            Item::ArrayOfTables(list) => list.push(table(value, "entry")),
            list if value.is_null() => drop(list.as_array_mut()?.remove(index)),
            list => list.as_array_mut()?.push(plain(value)),
        }
        return Some(());
    }
    let owner = item.as_table_like_mut()?;
    match (owner.get_mut(step), rest) {
        (_, []) if value.is_null() => drop(owner.remove(step)),
        (Some(Item::Value(old)), []) => overwrite(old, plain(value)),
        (_, []) if step == "lesson" => drop(owner.insert(step, table(value, step).into())),
        (_, []) => drop(owner.insert(step, plain(value).into())),
        (Some(inner), _) => return put(inner, rest, value),
        (None, _) => {
            owner.insert(step, Item::ArrayOfTables(ArrayOfTables::new()));
            return put(owner.get_mut(step)?, rest, value);
        }
    }
    Some(())
}

fn is_list(key: &str) -> bool {
    ["slider", "result", "value", "step", "question"].contains(&key)
        || Kind::named(key).is_some_and(Kind::is_list)
}

/// The table `name` in `outer`, which is added if it is missing. It is written only once it has a key of its own.
fn inner_table<'a>(outer: &'a mut Item, name: &str) -> Option<&'a mut Item> {
    let outer = outer.as_table_like_mut()?;
    if !outer.contains_key(name) {
        let mut table = Table::new();
        table.set_implicit(true);
        outer.insert(name, table.into());
    }
    outer.get_mut(name)
}

/// Replaces `old` by `new`. Lists keep their layout and comments, and equal values keep their spelling.
fn overwrite(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    if let (Some(items), Some(new_items)) = (old.as_array_mut(), new.as_array()) {
        while items.len() > new_items.len() {
            items.remove(items.len() - 1);
        }
        for (index, item) in new_items.iter().cloned().enumerate() {
            match items.get_mut(index) {
                Some(old) => overwrite(old, item),
                None => items.push(item),
            }
        }
    } else if !is_same(old, &new) {
        *new.decor_mut() = old.decor().clone();
        *old = new;
    }
}

fn is_same(old: &toml_edit::Value, new: &toml_edit::Value) -> bool {
    let number = |value: &toml_edit::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    number(old).is_some() && number(old) == number(new) || old.is_str() && old.as_str() == new.as_str()
}

fn add(root: &mut Item, kind: Kind, entry: &Value) -> Option<()> {
    let entry = table(entry, kind.key());
    match root[kind.key()].or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(list) => list.push(entry),
        list => list.as_array_mut()?.push(entry.into_inline_table()),
    }
    Some(())
}

fn remove(root: &mut Item, key: &str, index: usize) -> Option<()> {
    match root.get_mut(key)? {
        Item::ArrayOfTables(list) => drop(list.remove(index)),
        list => drop(list.as_array_mut()?.remove(index)),
    }
    Some(())
}

/// Converts `values` to a TOML table, leaving out the defaults for a table called `name`.
fn table(values: &Value, name: &str) -> Table {
    let defaults = match name {
        "" => values_of(&Scene::default()),
        "box" => values_of(&Scene::default().sides),
        "left" | "right" | "floor" | "ceiling" => values_of(&ActingSide::default()),
        "ball" => values_of(&Ball::new([f64::NAN; 2], f64::NAN)),
        "fill" => values_of(&Fill::new(usize::MAX, f64::NAN)),
        "string" => values_of(&StringJoint::new("", End::Ball(String::new()))),
        "spring" => values_of(&SpringJoint::new("", End::Ball(String::new()), f64::NAN)),
        _ => Value::Null,
    };
    let entries = values.as_object().into_iter().flatten();
    let mut entries: Vec<_> =
        entries.filter(|(key, value)| !value.is_null() && defaults[key] != **value).collect();
    entries.sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|first| first == key).unwrap_or(usize::MAX));
    let item = |key: &str, value: &Value| match value {
        Value::Object(_) if !["set", "text", "working"].contains(&key) => Item::Table(table(value, key)),
        Value::Array(list) if is_list(key) => {
            Item::ArrayOfTables(list.iter().map(|entry| table(entry, key)).collect())
        }
        _ => plain(value).into(),
    };
    entries.into_iter().map(|(key, value)| (key, item(key, value))).collect()
}

fn plain(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(entries) => entries.iter().map(|(key, value)| (key, plain(value))).collect(),
        Value::Number(number) => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            let is_whole = float.abs() < 1e15 && (float as i64 as f64).to_bits() == float.to_bits();
            number.as_i64().or(is_whole.then_some(float as i64)).map_or(float.into(), Into::into)
        }
        _ => value.as_str().unwrap_or_default().into(),
    }
}
