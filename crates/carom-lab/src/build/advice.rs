//! A contact takes the smaller of the values that its two bodies state. So a part's own value does nothing while
//! everything that it can touch states less. The form says so under the field, and offers to raise the others.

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

/// The value that `part` holds its contacts to: its own, or the scene's where the scene has `inherit_materials`.
fn limit(draft: &Draft, part: Part, key: &str) -> f64 {
    let inherited = (draft.get("/inherit_materials") == true).then(|| draft.number(&format!("/{key}")));
    draft.entry(part)[key].as_f64().or(inherited).unwrap_or(f64::INFINITY)
}

/// If no contact gets the value of the field at `path`: why not, and what [`remedy`] would do about it.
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

/// Raises what the field's part can touch to the field's value.
pub fn remedy(draft: &Draft, path: &str) -> Vec<Change> {
    let Some(Field { part, key, value }) = field(draft, path) else { return Vec::new() };
    let lower = partners(draft, part).filter(|&other| limit(draft, other, key) < value);
    lower.map(|other| Change::Set(other.path(key), json!(value))).collect()
}
