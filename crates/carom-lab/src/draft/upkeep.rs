//! Keeps joints and bursts valid when their balls are moved, renamed, renumbered or deleted.

use std::ops::Range;

use carom::scene::keys::{Kind, Part};
use carom_draw::Problem;
use carom_draw::numbers::tidy;
use serde_json::{Value, json};

use super::joints::{End, Joint};
use super::{Change, Draft, point, points};

/// A length that is off by less than this share of its ends' coordinates has only a rounding error.
const ROUNDING: f64 = 1e-12;

struct Edit<'a> {
    draft: &'a Draft,
    changes: &'a [Change],
    /// The scene's values after the edits, with every part still at its old index.
    values: Value,
    /// The indices of the balls that are removed, and the number of balls that are inserted there.
    replaced: (Range<usize>, usize),
}

/// The edits to joints and bursts that must follow `changes`.
pub fn consequences(draft: &Draft, changes: &[Change]) -> Result<Vec<Change>, Problem> {
    let parts: Vec<Part> = draft.parts_of([Kind::String, Kind::Rod, Kind::Spring, Kind::Burst]).collect();
    if parts.is_empty() {
        return Ok(Vec::new());
    }
    let (edit, mut more) = (Edit::new(draft, changes), Vec::new());
    // Go backwards, so that a removal does not shift the indices still to be visited.
    for part in parts.into_iter().rev() {
        more.extend(match draft.joint_of(part, edit.entry(part)) {
            Some(joint) => edit.of_joint(joint)?,
            None if part.kind == Kind::Burst => edit.of_burst(part)?.into_iter().collect(),
            None => Vec::new(),
        });
    }
    Ok(more)
}

impl<'a> Edit<'a> {
    fn new(draft: &'a Draft, changes: &'a [Change]) -> Self {
        let mut values = draft.values.clone();
        for change in changes {
            if let Change::Set(path, value) = change {
                match (values.pointer_mut(path), Part::at(path)) {
                    (Some(old), _) => *old = value.clone(),
                    // A string without pulleys has no such key yet.
                    (None, Some((string, "over"))) => values["string"][string.index]["over"] = value.clone(),
                    (None, _) => {}
                }
            }
        }
        let replaced = changes.iter().find_map(|change| replaced_balls(draft, change)).unwrap_or_default();
        Self { draft, changes, values, replaced }
    }

    fn entry(&self, part: Part) -> &Value {
        &self.values[part.kind.key()][part.index]
    }

    fn of_joint(&self, joint: Joint) -> Result<Vec<Change>, Problem> {
        let mut more = Vec::new();
        for key in ["ball", "to"] {
            let name = &self.entry(joint.part)[key];
            match self.renamed(name)? {
                None => return Ok(vec![Change::Remove(joint.part)]),
                Some(new) if new != *name => more.push(Change::Set(joint.part.path(key), new)),
                Some(_) => {}
            }
        }
        more.extend(
            self.new_length(joint).map(|length| Change::Set(joint.part.path("length"), json!(length))),
        );
        Ok(more)
    }

    fn of_burst(&self, burst: Part) -> Result<Option<Change>, Problem> {
        let names = self.entry(burst)["balls"].as_array().map_or(&[][..], Vec::as_slice);
        let new = names.iter().filter_map(|name| self.renamed(name).transpose());
        let new = new.collect::<Result<Vec<Value>, Problem>>()?;
        Ok((new != names).then(|| match new.len() {
            ..2 => Change::Remove(burst),
            _ => Change::Set(burst.path("balls"), new.into()),
        }))
    }

    /// The new name or number of the ball that was called `name`, or `None` if that ball is deleted.
    fn renamed(&self, name: &Value) -> Result<Option<Value>, Problem> {
        let Some(old) = self.draft.ball_called(name) else { return Ok(Some(name.clone())) };
        let (gone, added) = &self.replaced;
        if gone.contains(&old) {
            return Ok(None);
        }
        let own_name = &self.entry(Part::ball(old))["name"];
        if own_name.is_string() {
            return Ok(Some(own_name.clone()));
        }
        // No tool changes the names in a fill's table.
        if old >= self.draft.count(Kind::Ball) && name.as_str() != Some(&old.to_string()) {
            return Ok(Some(name.clone()));
        }
        let number = (if old < gone.end { old } else { old + added - gone.len() }).to_string();
        if self.values["ball"].as_array().into_iter().flatten().any(|ball| ball["name"] == number) {
            return Err(Problem::about("number_taken", number));
        }
        Ok(Some(number.into()))
    }

    /// The joint's new `length`, if its ends have moved so that the written one no longer fits. A string may go slack,
    /// and any length fits a spring.
    fn new_length(&self, joint: Joint) -> Option<f64> {
        let path = joint.part.path("length");
        let is_set = self.changes.iter().any(|change| matches!(change, Change::Set(set, _) if *set == path));
        let length = joint.length.filter(|_| joint.part.kind != Kind::Spring)?;
        let ends = |joint: Joint, values: &Value| {
            [End::Ball(joint.ball), joint.to].map(|end| match end {
                End::Ball(ball) if self.draft.has(Part::ball(ball)) => {
                    point(&values["ball"][ball]["position"])
                }
                _ => self.draft.end_point(end),
            })
        };
        let [from, to] = ends(joint, &self.values);
        let pulleys = points(&self.entry(joint.part)["over"]);
        let has_moved = [from, to] != ends(self.draft.joint(joint.part)?, &self.draft.values)
            || pulleys != self.draft.pulleys(joint.part);
        let distance = self.draft.way_over([from, to], &pulleys);
        let misfit = if joint.part.kind == Kind::Rod { (distance - length).abs() } else { distance - length };
        (!is_set && has_moved && misfit > ROUNDING * (from.length() + to.length())).then(|| tidy(distance))
    }
}

/// The indices of the balls that `change` removes, and how many it inserts there. Fills follow the listed balls.
fn replaced_balls(draft: &Draft, change: &Change) -> Option<(Range<usize>, usize)> {
    let listed = draft.count(Kind::Ball);
    let of_fill = |fill: usize| {
        let mut sizes = draft.world().scene().fills.iter().map(carom::scene::Fill::ball_count);
        let start = listed + sizes.by_ref().take(fill).sum::<usize>();
        start..start + sizes.next().unwrap_or(0)
    };
    match *change {
        Change::Add(Kind::Ball, _) => Some((listed..listed, 1)),
        Change::Remove(Part { kind: Kind::Ball, index }) => Some((index..index + 1, 0)),
        Change::Remove(Part { kind: Kind::Fill, index }) => Some((of_fill(index), 0)),
        Change::Set(ref path, ref value) => {
            let (fill, _) = Part::at(path).filter(|&(_, key)| key == "count")?;
            let (old, count) = (of_fill(fill.index), value.as_u64()? as usize);
            Some((old.start + count.min(old.len())..old.end, count.saturating_sub(old.len())))
        }
        _ => None,
    }
}
