//! What the tools do to springs. Moving its ball stretches a spring, but one that is relaxed stays so when it is
//! fastened elsewhere.

use carom::scene::keys::{Kind, Part};
use carom_draw::numbers::{round_step, tidy};
use serde_json::{Value, json};

use super::joining;
use crate::draft::{Change, Draft, End, Joint, point};

/// A new spring has at least this stiffness for each kilogram of its ball, which gives a period of about a second.
const STIFFNESS: f64 = 40.0;
/// A spring counts as relaxed if its extension is under this share of its length.
const RELAXED: f64 = 1e-9;

/// The scene entry for a new, relaxed spring from `ball` to `to`.
pub fn new_spring(draft: &Draft, ball: usize, to: End) -> Value {
    let mut entry = joining::new_joint(draft, ball, to);
    entry["stiffness"] = json!(round_step(STIFFNESS * draft.world().scene().balls[ball].mass));
    entry["length"] = json!(tidy(draft.offset(draft.ball_centre(ball), draft.end_point(to)).length()));
    entry
}

/// Returns `changes`, and with them a new length for any relaxed spring that they give another end.
pub fn kept_relaxed(draft: &Draft, mut changes: Vec<Change>) -> Vec<Change> {
    let lengths: Vec<Change> = changes.iter().filter_map(|change| new_length(draft, change)).collect();
    changes.extend(lengths);
    changes
}

fn new_length(draft: &Draft, change: &Change) -> Option<Change> {
    let Change::Set(path, value) = change else { return None };
    let (part, key) = Part::at(path).filter(|(part, _)| part.kind == Kind::Spring)?;
    let old = draft.joint(part)?;
    let new = match key {
        "ball" => Joint { ball: draft.ball_called(value)?, ..old },
        "to" if value.is_array() => Joint { to: End::Anchor(point(value)), ..old },
        "to" => Joint { to: End::Ball(draft.ball_called(value)?), ..old },
        _ => return None,
    };
    let is_relaxed = (draft.way(old) - old.length?).abs() <= RELAXED * draft.way(old);
    is_relaxed.then(|| Change::Set(part.path("length"), json!(tidy(draft.way(new)))))
}
