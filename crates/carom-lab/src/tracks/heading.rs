//! What a column's heading says: which quantity it holds, and in what unit.

use serde::{Deserialize, Serialize};

/// Each unit that can be chosen, with its size in seconds or metres and its other spellings.
pub type Units = &'static [(&'static str, f64, &'static [&'static str])];

pub const TIMES: Units = &[
    ("s", 1.0, &["sec", "secs", "second", "seconds", "sekunden", "segundos"]),
    ("ms", 1e-3, &["msec", "milliseconds"]),
    ("µs", 1e-6, &["us", "μs"]),
];
pub const LENGTHS: Units = &[
    ("m", 1.0, &["metre", "metres", "meter", "meters", "metros"]),
    ("cm", 1e-2, &[]),
    ("mm", 1e-3, &[]),
    ("in", 0.0254, &["inch", "inches"]),
    ("ft", 0.3048, &["feet"]),
];
/// Units that are refused, since the table does not say how large they are.
const UNSCALED: [&str; 5] = ["px", "pixel", "pixels", "frame", "frames"];
/// The words that give a column its role. The first list with a word of the heading decides.
const ROLE_WORDS: [(&[&str], Role); 5] = [
    (&["x"], Role::X),
    (&["y"], Role::Y),
    (&["t", "time", "tiempo", "zeit"], Role::Time),
    (&["h", "height", "höhe", "hoehe", "altura"], Role::Y),
    (&["position", "posición", "posicion", "pos", "ort", "distance", "distancia", "abstand"], Role::X),
];
/// Beginnings of words that mark a column as another quantity, even if its heading has an x or a y.
const OTHER_WORDS: [&str; 12] =
    ["vel", "acc", "acel", "speed", "geschw", "beschl", "mom", "force", "err", "delta", "sigma", "pixel"];
/// Symbols that mark a column as another quantity, such as the v in `v_x`.
const OTHER_SYMBOLS: [&str; 7] = ["v", "a", "p", "f", "d", "δ", "σ"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Time,
    X,
    Y,
    #[default]
    Unused,
}

impl Role {
    /// The name by which the page knows the role.
    pub fn name(self) -> &'static str {
        ["time", "x", "y", "unused"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Time, Self::X, Self::Y, Self::Unused].into_iter().find(|role| role.name() == name)
    }

    pub fn units(self) -> Units {
        match self {
            Self::Time => TIMES,
            Self::X | Self::Y => LENGTHS,
            Self::Unused => &[],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// `None` if the heading does not say which quantity the column holds.
    pub role: Option<Role>,
    /// The unit as written, in lower case. It is empty if the heading gives none.
    pub unit: String,
}

/// The usual spelling of `unit`, and its size in seconds or metres.
pub fn known_unit(unit: &str, units: Units) -> Option<(&'static str, f64)> {
    units.iter().find(|known| known.0 == unit || known.2.contains(&unit)).map(|known| (known.0, known.1))
}

impl Heading {
    /// Reads headings such as `x_{A} (cm)`, `t_s`, `Elapsed time [ms]` or `VideoAnalysis: Y (m)`.
    pub fn read(text: &str) -> Self {
        let text = text.to_lowercase();
        let text = text.rsplit_once(':').map_or(&*text, |(_, after)| after);
        let (name, unit) = text.split_once(['(', '[', '/']).or(text.split_once(" in ")).unwrap_or((text, ""));
        let mut unit = unit.split([')', ']']).next().unwrap_or_default().trim();
        let mut words: Vec<&str> =
            name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        if let [_, .., last] = words[..]
            && unit.is_empty()
            && (known_unit(last, TIMES).or(known_unit(last, LENGTHS)).is_some() || UNSCALED.contains(&last))
        {
            unit = last;
            words.pop();
        }
        Self { role: role(&words, unit), unit: unit.to_owned() }
    }
}

fn role(words: &[&str], unit: &str) -> Option<Role> {
    // In "a_x" the a is an acceleration, and in "x_A" or "A x (m)" it is a ball.
    let has_other_symbol = words.first().is_some_and(|first| OTHER_SYMBOLS.contains(first))
        && known_unit(unit, LENGTHS).is_none();
    let is_component =
        |word: &&str| word.strip_suffix(['x', 'y']).is_some_and(|symbol| OTHER_SYMBOLS.contains(&symbol));
    let is_other = unit.contains('/')
        || has_other_symbol && words.len() > 1
        || words.iter().any(|word| OTHER_WORDS.iter().any(|other| word.starts_with(other)))
        || words.iter().any(is_component)
        || matches!(words, ["frame" | "index" | "n" | "step" | "v"]);
    if is_other {
        return Some(Role::Unused);
    }
    ROLE_WORDS.iter().find(|(list, _)| words.iter().any(|word| list.contains(word))).map(|&(_, role)| role)
}
