//! Numbers as people type and read them.

use glam::DVec2;
use serde_json::{Value, json};

use crate::problem::Problem;
use crate::words::Words;

/// Rounds up to the next number that is 1, 2 or 5 times a power of ten.
pub use crate::spacing::mark_spacing as round_step;

/// Rounds `value` to the nearest multiple of `step`, without floating-point noise in its last digits.
pub fn rounded(value: f64, step: f64) -> f64 {
    tidy((value / step).round() * step)
}

/// Rounds away the error in the last bits of `value`. The change is far below the gap that counts as touching.
pub fn tidy(value: f64) -> f64 {
    to_digits(value, 14)
}

pub fn pair(point: DVec2) -> Value {
    json!([tidy(point.x), tidy(point.y)])
}

pub fn list(points: &[DVec2]) -> Value {
    points.iter().copied().map(pair).collect()
}

/// A label with its unit, such as "Mass (kg)".
pub fn heading(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.to_owned() } else { format!("{label} ({unit})") }
}

/// A name with its value, such as "Speed: 2 m/s".
pub fn named_value(name: &str, value: &str, words: &Words) -> String {
    words.say("graph.entry", &[("name", name), ("value", value)])
}

pub fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0
}

/// Formats a value like "0.651 ± 0.012": two digits of the uncertainty, and the value to the same decimal place.
pub fn with_uncertainty(value: f64, uncertainty: f64, words: &Words) -> String {
    let place = |number: f64| libm::log10(number.abs()).floor();
    // With exact data the uncertainty is only rounding error, so show it as zero.
    if uncertainty <= 1e-9 * value.abs() || uncertainty == 0.0 {
        return format!("{} ± 0", words.rounded(value, 8));
    }
    let digits = place(value) - place(uncertainty) + 2.0;
    let value = if digits >= 1.0 { words.rounded(value, digits as usize) } else { "0".to_owned() };
    format!("{value} ± {}", words.rounded(uncertainty, 2))
}

/// Reads a number or a fraction, which `unit` may follow.
pub fn read_number(typed: &str, unit: &str, words: &Words) -> Result<f64, Problem> {
    let typed = typed.trim();
    let spellings = [("²", "²"), ("²", "2"), ("²", "^2"), (" ", "·"), (" ", "*"), (" ", "")];
    let spellings = spellings.map(|(usual, other)| unit.replace(usual, other));
    let bare = spellings.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(typed);
    let number = match bare.split_once('/') {
        Some((above, below)) => read_decimal(above, words)? / read_decimal(below, words)?,
        None => read_decimal(bare, words)?,
    };
    if number.is_finite() { Ok(number) } else { Err(Problem::new("number")) }
}

/// Other units that an answer may be typed in: the expected unit, the other unit, and its size in the expected one.
#[rustfmt::skip]
const OTHER_UNITS: [(&str, &str, f64); 20] = [
    ("m", "mm", 0.001), ("m", "cm", 0.01), ("m", "km", 1000.0),
    ("m/s", "mm/s", 0.001), ("m/s", "cm/s", 0.01), ("m/s", "km/h", 1.0 / 3.6),
    ("kg", "g", 0.001), ("kg", "t", 1000.0),
    ("kg m/s", "N s", 1.0),
    ("J", "mJ", 0.001), ("J", "kJ", 1000.0), ("J", "N m", 1.0),
    ("s", "ms", 0.001), ("s", "µs", 1e-6), ("s", "ns", 1e-9), ("s", "ps", 1e-12), ("s", "fs", 1e-15), ("s", "min", 60.0),
    ("°", "rad", 180.0 / std::f64::consts::PI),
    ("N", "kN", 1000.0),
];

/// Like [`read_number`], but also converts from [`OTHER_UNITS`]. The error for unreadable text names `unit`.
pub fn read_quantity(typed: &str, unit: &str, words: &Words) -> Result<f64, Problem> {
    let mut units = vec![(unit, 1.0)];
    units.extend(OTHER_UNITS.iter().filter(|other| other.0 == unit).map(|other| (other.1, other.2)));
    for (written, size) in units {
        match read_number(typed, written, words) {
            Ok(number) => return Ok(number * size),
            Err(problem) if problem == Problem::new("number") => {}
            Err(problem) => return Err(problem),
        }
    }
    Err(if unit.is_empty() { Problem::new("number") } else { Problem::about("number_in", unit) })
}

/// Reads a number with a decimal point or comma. It refuses "1,234" in English and "1.234" in German, where the
/// mark might also separate thousands.
fn read_decimal(typed: &str, words: &Words) -> Result<f64, Problem> {
    let plain = without_group_spaces(&with_plain_exponent(&typed.trim().replace(['−', '–'], "-")));
    let foreign = if words.get("number.point") == "," { '.' } else { ',' };
    let is_grouped = |(before, after): (&str, &str)| {
        let is_group = after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit());
        is_group && before.parse::<i32>().is_ok_and(|thousands| (1..1000).contains(&thousands.unsigned_abs()))
    };
    if plain.split_once(foreign).is_some_and(is_grouped) {
        return Err(Problem::about("ambiguous", typed.trim()));
    }
    plain
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or(Problem::new("number"))
}

/// Turns "1.2 × 10^4" and "1.2·10⁴" into "1.2e4".
fn with_plain_exponent(typed: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
    let lowered =
        |letter: char| Some(char::from(b"0123456789-+"[RAISED.chars().position(|each| each == letter)?]));
    let (factor, power) = typed.split_once(['×', 'x', 'X', '*', '·', '⋅']).unwrap_or(("1", typed));
    let exponent =
        power.trim().strip_prefix("10").map(str::trim).and_then(|rest| match rest.strip_prefix('^') {
            Some(exponent) => Some(exponent.trim_matches([' ', '(', ')']).to_owned()),
            None => rest.chars().map(lowered).collect(),
        });
    match exponent.filter(|exponent| !exponent.is_empty()) {
        Some(exponent) => format!("{}e{exponent}", factor.trim()),
        None => typed.to_owned(),
    }
}

/// Turns "12 420.5" into "12420.5". The text is unchanged unless its digits are in groups of three.
fn without_group_spaces(typed: &str) -> String {
    let groups: Vec<&str> = typed.split(|letter: char| letter.is_whitespace() || letter == '\'').collect();
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    let [first, middle @ .., last] = &groups[..] else { return typed.to_owned() };
    let first = first.trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&first.len())
        && digits(first) == first.len()
        && middle.iter().all(|group| group.len() == 3 && digits(group) == 3)
        && digits(last) == 3;
    if is_grouped { groups.concat() } else { typed.to_owned() }
}

/// Writes `number` with every digit, so that [`read_number`] gives the same bits.
pub fn number_text(number: f64, words: &Words) -> String {
    let is_everyday = number == 0.0 || (1e-5..1e12).contains(&number.abs());
    if is_everyday { number.to_string() } else { format!("{number:e}") }
        .replace('.', words.get("number.point"))
}
