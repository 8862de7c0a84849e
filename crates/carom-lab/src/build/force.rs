//! A ball's applied force by its size and direction, as textbooks state it. The scene holds only its components.

use carom::scene::keys::{Part, degrees, direction};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::numbers::{heading, number_text, pair, read_number, to_digits};
use glam::DVec2;

use super::fields::{Field, Forms, POLAR_DIGITS};
use crate::draft::{Change, Draft};

const SIZE: &str = "force/size";
const ANGLE: &str = "force/angle";

impl Forms<'_> {
    /// The fields for the size and the direction of the force on `ball`.
    pub(super) fn of_force(&self, ball: Part) -> [Field; 2] {
        let force = self.draft.point(&ball.path("force"));
        let field = |key: &str, label: &str, unit: &str, control, value: f64| {
            let text = number_text(to_digits(value, POLAR_DIGITS), self.words);
            self.plain(ball.path(key), heading(self.words.get(label), unit), control, text)
        };
        let angle = field(ANGLE, "field.force.angle", "°", "signed", degrees(force));
        [
            field(SIZE, "field.force.size", "N", "number", force.length()),
            Field { is_locked: self.is_on_line, ..angle },
        ]
    }
}

/// The edit for what was `typed` at `path`. `None` unless that is the field of a force's size or direction.
pub fn changes(
    draft: &Draft,
    path: &str,
    typed: &str,
    words: &Words,
) -> Option<Result<Vec<Change>, Problem>> {
    let (ball, key) = Part::at(path).filter(|(_, key)| [SIZE, ANGLE].contains(key))?;
    let new = changed(draft.point(&ball.path("force")), key, typed, words);
    Some(new.map(|force| vec![Change::Set(ball.path("force"), pair(force))]))
}

fn changed(force: DVec2, key: &str, typed: &str, words: &Words) -> Result<DVec2, Problem> {
    if key == SIZE {
        let size = read_number(typed, "N", words)?;
        return if size < 0.0 {
            Err(Problem::new("not_negative"))
        } else {
            Ok(force.normalize_or(DVec2::X) * size)
        };
    }
    let angle = read_number(typed, "°", words)?;
    if force == DVec2::ZERO && angle != 0.0 {
        return Err(Problem::new("no_force"));
    }
    Ok(direction(angle) * force.length())
}
