//! A contact takes the smaller friction and restitution of its two bodies. So a part's own value does nothing
//! while all that it can touch has less.

use serde_json::json;

use crate::draft::{Change, Draft};
use crate::part::{Kind, Part};

struct Field<'a> {
    part: Part,
    key: &'a str,
    value: f64,
}

fn field<'a>(draft: &Draft, path: &'a str) -> Option<Field<'a>> {
    let (part, key) = Part::at(path)
        .filter(|(_, key)| ["friction", "restitution", "rolling_resistance"].contains(key))
        .filter(|(part, _)| part.kind.is_solid())?;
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

/// If no contact gets the value of the field at `path`, the most that one does get.
pub fn ceiling(draft: &Draft, path: &str) -> Option<f64> {
    let Field { part, key, value } = field(draft, path)?;
    let of_world = draft.number(&format!("/{key}"));
    partners(draft, part)
        .map(|other| draft.entry(other)[key].as_f64().unwrap_or(of_world))
        .reduce(f64::max)
        .filter(|&most| most < value)
}

/// Raises what the field's part can touch to the field's value: the balls for an obstacle, and the world for a ball.
pub fn remedy(draft: &Draft, path: &str) -> Vec<Change> {
    let Some(Field { part, key, value }) = field(draft, path) else { return Vec::new() };
    let needs_own =
        |&other: &Part| draft.entry(other)[key].as_f64().map_or(!is_movable(part), |own| own < value);
    let paths = partners(draft, part).filter(needs_own).map(|other| other.path(key));
    let world = Some(format!("/{key}")).filter(|world| is_movable(part) && draft.number(world) < value);
    paths.chain(world).map(|path| Change::Set(path, json!(value))).collect()
}
