//! Turns what the user types in a key's field into edits of the scene's text.

use carom::scene::keys::{Element, Key, Kind, Shape};
use carom::scene::{ActingSide, BOLTZMANN};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::SIDES;
use carom_draw::numbers::{read_number, tidy};
use serde_json::{Value, json};

use super::fields::{OWN_COLORS, may_be_empty};
use super::{joining, pivot, resting};
use crate::draft::{Change, Draft};

/// The edits that give the field at `path` the value that was `typed`.
pub fn changes(draft: &Draft, path: &str, typed: &str, words: &Words) -> Result<Vec<Change>, Problem> {
    let scene = draft.world().scene();
    let key = Key::parse(&path.trim_start_matches('/').replace('/', "."), scene);
    let key = key.map_err(|_| Problem::new("unwritable"))?;
    let value = read(key, draft, typed, words)?;
    if let Some(changes) = joining::changes(draft, key, &value) {
        return changes;
    }
    if let Some(change) = pivot::change(draft, key, &value) {
        return Ok(vec![change]);
    }
    if key.part.kind == Kind::Bath {
        return Ok(bath_changes(draft, key, value));
    }
    // Do not create a table for a side only to write a default value into it.
    let is_plain_side = key.part.kind == Kind::Side && draft.entry(key.part).is_null();
    if is_plain_side && key.get(scene).as_f64() == value.as_f64() {
        return Ok(Vec::new());
    }
    if key.element == Element::Angle && value != 0.0 && key.whole().get(scene) == json!([0.0, 0.0]) {
        return Err(Problem::new("no_direction"));
    }
    let mut changes = resting::moves(draft, path, &value).unwrap_or_default();
    if value == true {
        changes.extend(idle_side_removals(draft, path));
    }
    if key.element == Element::Whole {
        changes.push(Change::Set(path.to_owned(), value));
    } else {
        changes.extend(draft.assignments(&[(key, value)]));
    }
    Ok(changes)
}

/// The value that `typed` stands for in the field of `key`. Null takes the key out of the text.
fn read(key: Key, draft: &Draft, typed: &str, words: &Words) -> Result<Value, Problem> {
    let (scene, range) = (draft.world().scene(), key.spec().range);
    if typed.is_empty() && may_be_empty(key, scene) {
        return Ok(Value::Null);
    }
    match (key.spec().shape, key.element) {
        (Shape::Choice(_), _) if typed == OWN_COLORS => return Ok(Value::Null),
        (Shape::Choice(_) | Shape::Label | Shape::Prose | Shape::Color | Shape::Names, _)
        | (Shape::PointOrBall, Element::Whole) => return Ok(json!(typed)),
        (Shape::Whole, _) => return typed.parse::<u32>().map(Value::from).map_err(|_| Problem::new("whole")),
        (shape, _) if shape == Shape::Flag || key.get(scene).is_boolean() => {
            return Ok(json!(typed == "true"));
        }
        _ => {}
    }
    // The commonest mistakes get their own messages. The scene's check refuses any other number that is out of range.
    let number = match typed.strip_suffix('K').filter(|_| key.name() == "temperature") {
        Some(kelvin) => tidy(read_number(kelvin, "", words)? * BOLTZMANN),
        None => read_number(typed, key.unit, words)?,
    };
    let least = if key.element == Element::Speed { 0.0 } else { range.least };
    if (least, range.most) == (0.0, 1.0) && !(0.0..=1.0).contains(&number) {
        Err(Problem::new("share"))
    } else if key.element == Element::Tilt && key.part.kind == Kind::Rail && number.abs() > 90.0 {
        Err(Problem::new("slope"))
    } else if least > 0.0 && number <= 0.0 {
        Err(Problem::new("positive"))
    } else if least == 0.0 && number < 0.0 {
        Err(Problem::new("not_negative"))
    } else {
        Ok(json!(number))
    }
}

/// A periodic side must not have a table. So when the flag at `path` makes sides periodic, these edits remove their
/// tables that no longer have an effect, such as that of a shake whose amplitude is back at 0.
fn idle_side_removals(draft: &Draft, path: &str) -> Vec<Change> {
    let sides = match path {
        "/box/periodic" => &SIDES[..],
        "/box/periodic_x" => &SIDES[..2],
        "/box/periodic_y" => &SIDES[2..],
        _ => &[],
    };
    let is_idle = |mut keys: ActingSide| {
        keys.frequency = 0.0;
        keys == ActingSide::default()
    };
    let idle = sides.iter().filter(|&&side| draft.world().scene().side.get(side).is_some_and(is_idle));
    idle.map(|side| Change::Set(format!("/side/{}", side.name()), Value::Null)).collect()
}

/// The edits for a key of the bath, which needs all its keys. Emptying one removes the bath. A new bath's others are 1.
fn bath_changes(draft: &Draft, key: Key, value: Value) -> Vec<Change> {
    if value.is_null() {
        return vec![Change::Set("/bath".to_owned(), Value::Null)];
    }
    let mut changes = Vec::new();
    if draft.world().scene().bath.is_none() {
        changes.extend(Kind::Bath.specs().iter().map(|spec| Change::Set(key.part.path(spec.name), json!(1))));
    }
    changes.push(Change::Set(key.part.path(key.name()), value));
    changes
}
