//! Text with quantities in braces, such as "It leaves at {B.speed, after 1}". Lessons and labels have such text.

use carom::Scene;
use carom::scene::{Comparison, Text, When};

use super::{Amount, Reading};
use crate::problem::Problem;
use crate::words::{Words, in_language};

/// `text` with a value in place of each `{A.mass}` or `{kinetic, after 1, percent}`. Any other braces stay as they are.
/// A value that `read` does not give is a question mark.
pub fn filled(
    text: &Text,
    scene: &Scene,
    mut read: impl FnMut(Reading) -> Option<Amount>,
    words: &Words,
) -> String {
    let mut pieces = in_language(text, words).split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(inside, rest)| Some((placeholder(inside, scene)?, rest))) {
            Some((reading, rest)) => {
                // No-break spaces keep a number on one line with its unit.
                let value = read(reading).map_or("?".to_owned(), |amount| amount.say(reading.unit(), words));
                filled.extend([&*value.replace(' ', "\u{a0}"), rest]);
            }
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

/// What stands between each pair of braces, in any language.
fn braced(text: &Text) -> impl Iterator<Item = &str> {
    text.versions()
        .into_iter()
        .flat_map(|text| text.split('{').skip(1))
        .filter_map(|piece| Some(piece.split_once('}')?.0))
}

/// The readings that [`filled`] puts into `text`.
pub fn readings(text: &Text, scene: &Scene) -> Vec<Reading> {
    braced(text).filter_map(|inside| placeholder(inside, scene)).collect()
}

/// Refuses braces that look like a placeholder but name no value. `{1, 2}` and `v_{x}` do not look like one.
pub fn check(text: &Text, scene: &Scene) -> Result<(), Problem> {
    let is_meant = |inside: &&str| {
        let key = inside.split(',').next().unwrap_or_default().trim();
        let letters = key.chars().filter(|letter| letter.is_alphabetic()).count();
        // The shortest keys without a dot, such as "time" and "work", have four letters.
        letters >= if key.contains('.') { 2 } else { 4 }
    };
    let mistyped = braced(text).filter(is_meant).find(|inside| placeholder(inside, scene).is_none());
    mistyped.map_or(Ok(()), |inside| Err(Problem::about("no_placeholder", format!("{{{inside}}}"))))
}

fn placeholder(inside: &str, scene: &Scene) -> Option<Reading> {
    let mut parts = inside.splitn(3, ',').map(str::trim);
    let (of, when) = (parts.next()?, parts.next().map(|when| When::Named(when.to_owned())));
    let comparison = match parts.next() {
        None => None,
        Some("change") => Some(Comparison::Change),
        Some("percent") => Some(Comparison::Percent),
        Some(_) => return None,
    };
    Reading::new(of, when.as_ref(), comparison, scene).ok()
}
