//! Warns in a form when a material value has no effect. A contact uses the smaller of its two bodies' values, so a
//! part's value does nothing if all that it can touch has a smaller one. The warning offers to raise those.

use carom::scene::keys::{Kind, MATERIALS, Part};
use carom_draw::Words;
use serde_json::json;

use crate::draft::{Change, Draft};

struct Field<'a> {
    part: Part,
    key: &'a str,
    value: f64,
}

fn field<'a>(draft: &Draft, path: &'a str) -> Option<Field<'a>> {
    let (part, key) =
        Part::at(path).filter(|(_, key)| MATERIALS.contains(key)).filter(|(part, _)| part.kind.is_solid())?;
    Some(Field { part, key, value: draft.get(path).as_f64()? })
}

fn is_movable(part: Part) -> bool {
    matches!(part.kind, Kind::Ball | Kind::Fill)
}

/// The parts that `part` can touch. A fill's balls touch each other.
fn partners(draft: &Draft, part: Part) -> impl Iterator<Item = Part> {
    draft.parts().chain(draft.sides()).filter(move |&other| {
        other.kind.is_solid()
            && (is_movable(part) || is_movable(other))
            && (other != part || part.kind == Kind::Fill)
    })
}

/// The most that `part` allows its contacts for `key`: its own value, or else the scene's under `inherit_materials`.
fn limit(draft: &Draft, part: Part, key: &str) -> f64 {
    let inherited = (draft.get("/inherit_materials") == true).then(|| draft.number(&format!("/{key}")));
    draft.entry(part)[key].as_f64().or(inherited).unwrap_or(f64::INFINITY)
}

/// If the value at `path` has no effect, returns two texts: the reason, and what [`remedy`] would do.
pub fn of(draft: &Draft, path: &str, words: &Words) -> Option<[String; 2]> {
    let Field { part, key, value } = field(draft, path)?;
    let most = partners(draft, part).map(|other| limit(draft, other, key)).reduce(f64::max)?;
    if most >= value {
        return None;
    }
    let entry = if is_movable(part) { "advice.ball" } else { "advice.obstacle" };
    let [most, value] = [most, value].map(|number| words.number(number));
    Some(
        [entry, &format!("{entry}.remedy")]
            .map(|entry| words.say(entry, &[("most", &most), ("value", &value)])),
    )
}

/// The edits that raise every part which the field's part can touch to the field's value.
pub fn remedy(draft: &Draft, path: &str) -> Vec<Change> {
    let Some(Field { part, key, value }) = field(draft, path) else { return Vec::new() };
    let lower = partners(draft, part).filter(|&other| limit(draft, other, key) < value);
    lower.map(|other| Change::Set(other.path(key), json!(value))).collect()
}
