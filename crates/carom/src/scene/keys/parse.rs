//! Parses the text of a key, such as `A.velocity.x`. Each error says why the text is not a valid key.

use super::key::{Element, Key};
use super::part::Part;
use super::spec::Shape;
use super::table::Kind;
use crate::model::Side;
use crate::scene::Scene;
use crate::scene::ranges::LONGEST_NAME;
use crate::scene::spelling::{nearest, suggestion};

/// The most characters of a key that a message repeats.
const LONGEST_SHOWN: usize = 60;

/// A function that returns the index of the ball with a given name.
pub type FindBall<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// A key whose part and row are known, and the text that is still to be parsed, such as `x`.
type Located<'a> = (Key, &'a str);

impl Key {
    /// The key of `scene` that `text` names. A side or the bath need not be in the scene yet.
    pub fn parse(text: &str, scene: &Scene) -> Result<Self, String> {
        let find = |name: &str| scene.balls.iter().position(|ball| ball.name.as_deref() == Some(name));
        let (key, rest) = locate(text, &find)?;
        require_part(key.part, scene)?;
        key.with_element(rest, scene)
    }

    /// Like [`Key::parse`], but only if the key [has a number](Key::number) in `scene`, as a slider needs.
    pub fn numeric(text: &str, scene: &Scene) -> Option<Self> {
        Self::parse(text, scene).ok().filter(|key| key.number(scene).is_some())
    }

    /// The key of `part` whose text ends in `tail`, such as `velocity.x`. The scene must have the part.
    pub fn within(part: Part, tail: &str, scene: &Scene) -> Result<Self, String> {
        let (key, rest) = locate_row(part, tail)?;
        key.with_element(rest, scene)
    }

    /// Like [`Key::parse`], but the key must be able to change in a run. The caller checks that a ball, a fill or a
    /// spring exists.
    pub(crate) fn parse_changing(text: &str, scene: &Scene, find_ball: FindBall) -> Result<Self, String> {
        let (key, rest) = locate(text, find_ball)?;
        if !key.spec().can_change {
            return Err(format!("it cannot change in a run; {}", instead_of(key.part.kind)));
        }
        match (key.part.kind, key.part.side()) {
            (_, Some(side)) => scene.sides.require_wall(side)?,
            (kind, _) if kind.has_balls() || kind == Kind::Spring => {}
            _ => require_part(key.part, scene)?,
        }
        key.with_element(rest, scene)
    }

    /// The piece of this key's value that `rest` names, such as the `x` of a vector.
    fn with_element(self, rest: &str, scene: &Scene) -> Result<Self, String> {
        if self.element == Element::Tilt && scene.tilt_of(self.part).is_none() {
            return Err("it has no angle, since its ends are not two points or listed balls".to_owned());
        }
        if rest.is_empty() {
            return Ok(self);
        }
        let axis = |word: &str| [["x", "0"], ["y", "1"]].iter().position(|names| names.contains(&word));
        let in_points = || {
            let (point, word) = rest.split_once('.')?;
            point.parse::<usize>().ok()?.checked_mul(2)?.checked_add(axis(word)?)
        };
        let is_set = |nth: &usize| *nth < self.field(scene).numbers().len();
        let nth = match self.spec().shape {
            _ if self.is_derived() => None,
            Shape::Vector | Shape::Velocity | Shape::Ends => axis(rest),
            Shape::Interval | Shape::PointOrBall => axis(rest).filter(is_set),
            Shape::Points => in_points().filter(is_set),
            Shape::Settings => {
                let keys = self.settings(scene);
                let known: Vec<&str> = keys.iter().map(String::as_str).collect();
                Some(known.iter().position(|&key| key == rest).ok_or_else(|| unknown(rest, &known))?)
            }
            _ => None,
        };
        let nth = nth.ok_or_else(|| format!("`{}` has no `{}` here", self.name(), shown(rest)))?;
        Ok(self.piece(Element::Nth(nth), scene))
    }
}

/// Finds the part and row that `text` names. It tries the scene's tables, then the balls' names, which may have dots.
fn locate<'a>(text: &'a str, find_ball: FindBall) -> Result<Located<'a>, String> {
    let in_tables = split_part(text).and_then(|(part, tail)| locate_row(part, tail));
    if in_tables.is_ok() {
        return in_tables;
    }
    for text in [text, text.strip_prefix("ball.").unwrap_or_default()] {
        let dots: Vec<usize> = text.match_indices('.').map(|(at, _)| at).take(LONGEST_NAME + 1).collect();
        for &dot in dots.iter().rev() {
            if let Some(ball) = find_ball(&text[..dot]) {
                return locate_row(Part::ball(ball), &text[dot + 1..]);
            }
        }
    }
    in_tables
}

/// Splits `text` into the part that it starts with and the rest. Text that starts with no table's name is a scene key.
fn split_part(text: &str) -> Result<(Part, &str), String> {
    let (head, rest) = first_word(text);
    let Some(kind) = Kind::named(head).filter(|&kind| kind != Kind::Scene) else {
        return Ok((Kind::Scene.at(0), text));
    };
    let (which, tail) = first_word(rest);
    if kind == Kind::Side {
        let names = Side::ALL.map(Side::name);
        let index = names.iter().position(|&name| name == which).ok_or_else(|| unknown(which, &names))?;
        Ok((kind.at(index), tail))
    } else if kind.is_list() {
        let advice = |_| format!("choose an entry by its number, as in `{head}.0`, and add a dot and a key");
        Ok((kind.at(which.parse().map_err(advice)?), tail))
    } else {
        Ok((kind.at(0), rest))
    }
}

fn locate_row(part: Part, tail: &str) -> Result<Located<'_>, String> {
    let (word, rest) = first_word(tail);
    let mut known = Vec::new();
    for (row, spec) in part.kind.specs().iter().enumerate() {
        let elements: &[Element] = match spec.shape {
            Shape::FileOnly if spec.name == word => {
                return Err("that only says how the file is read".to_owned());
            }
            Shape::FileOnly => &[],
            Shape::Velocity => &[Element::Whole, Element::Speed, Element::Angle],
            _ if Key::new(part, row, Element::Whole).has_tilt() => &[Element::Whole, Element::Tilt],
            _ => &[Element::Whole],
        };
        for key in elements.iter().map(|&element| Key::new(part, row, element)) {
            if key.name() == word {
                return Ok((key, rest));
            }
            known.push(key.name());
        }
    }
    if part.kind == Kind::Scene {
        known.extend(Kind::ALL.iter().map(|kind| kind.key()).filter(|key| !key.is_empty()));
    }
    known.sort_unstable();
    if part.kind == Kind::Scene && !rest.is_empty() && nearest(&shown(word), &known).is_none() {
        return Err(format!("the scene has no key and no ball called `{}`", shown(word)));
    }
    Err(unknown(word, &known))
}

/// Refuses an index past the end of its list.
pub(crate) fn require_part(part: Part, scene: &Scene) -> Result<(), String> {
    match part.kind.count(scene) {
        count if part.index < count => Ok(()),
        0 => Err(format!("the scene has no {}", part.kind.key())),
        count => Err(format!("there is no {part}; give a number from 0 to {}", count - 1)),
    }
}

/// Advises what to set instead, for a key of this `kind` that cannot change in a run.
fn instead_of(kind: Kind) -> String {
    let changing: Vec<&str> =
        kind.specs().iter().filter(|spec| spec.can_change).map(|spec| spec.name).collect();
    match kind {
        Kind::Box => "to move a side, set its velocity, as in `side.right.velocity`".to_owned(),
        _ if changing.is_empty() => format!("no key of a {} can", kind.key()),
        _ => format!("use one of {}", changing.join(", ")),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once('.').unwrap_or((text, ""))
}

fn unknown(word: &str, known: &[&str]) -> String {
    if word.is_empty() {
        return format!("add a dot and one of {}", known.join(", "));
    }
    format!("there is no `{}`; {}", shown(word), suggestion(&shown(word), known))
}

/// Shortens and escapes a key's text for an error message.
pub fn shown(key: &str) -> String {
    key.chars().take(LONGEST_SHOWN).collect::<String>().escape_debug().to_string()
}
