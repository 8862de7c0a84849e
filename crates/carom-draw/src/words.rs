//! The catalogue of everything that Carom's pictures, explanations and page say.

use std::collections::BTreeMap;

use carom::scene::Text;
use glam::DVec2;

/// Significant digits in captions.
const DIGITS: usize = 5;
/// Significant digits inside pictures, where room is short.
const BRIEF_DIGITS: usize = 3;

/// The relative error that a long chain of arithmetic may gather.
const ROUNDING: f64 = 1e-11;

/// One language's wording: a JSON object of templates, in which `{name}` stands for a value.
#[derive(Clone, Debug)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    /// The catalogue `words/en.json`.
    pub fn english() -> Self {
        let catalogue = serde_json::from_str::<BTreeMap<String, String>>(include_str!("../words/en.json"));
        Self::new(catalogue.expect("the catalogue is valid"))
    }

    /// A catalogue with the keys of the English one.
    pub fn new(entries: impl IntoIterator<Item = (String, String)>) -> Self {
        Self(BTreeMap::new()).with(entries)
    }

    /// Adds the entries whose keys the catalogue lacks.
    pub fn with(mut self, entries: impl IntoIterator<Item = (String, String)>) -> Self {
        for (key, wording) in entries {
            self.0.entry(key).or_insert(wording);
        }
        self
    }

    /// The wording for `key`, if the catalogue has one.
    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Translates a label from a built-in scene, by its entry under `label.`. Any other label is returned unchanged.
    #[doc(hidden)]
    pub fn label(&self, own: &str) -> String {
        self.find(&format!("label.{own}")).unwrap_or(own).to_owned()
    }

    /// The wording for `key`, with no values filled in.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        debug_assert!(self.find(key).is_some(), "the catalogue has no {key}");
        self.find(key).unwrap_or(key)
    }

    /// The wording for `key`, with `values` filled in. Braces inside a value are not expanded.
    pub fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.fill(key, |name| values.iter().find(|value| value.0 == name).map(|value| value.1))
    }

    /// The wording for `key`, which has one value to fill in.
    pub(crate) fn say_one(&self, key: &str, value: &str) -> String {
        self.fill(key, |_| Some(value))
    }

    /// The wording for `key`, filled in with one number that is short enough for a picture.
    pub(crate) fn say_brief(&self, key: &str, value: f64) -> String {
        self.say_one(key, &self.brief(value))
    }

    fn fill<'a>(&self, key: &str, value_of: impl Fn(&str) -> Option<&'a str>) -> String {
        let mut pieces = self.get(key).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
            debug_assert!(value_of(name).is_some(), "{key} needs {name}");
            text.extend([value_of(name).unwrap_or(name), rest]);
        }
        text
    }
}

/// Numbers as the language writes them.
#[doc(hidden)]
impl Words {
    pub fn number(&self, value: f64) -> String {
        self.rounded(value, DIGITS)
    }

    pub fn brief(&self, value: f64) -> String {
        self.rounded(value, BRIEF_DIGITS)
    }

    /// A number that follows an operator, in brackets if it has a sign or a power of ten.
    pub(crate) fn operand(&self, value: f64) -> String {
        let number = self.number(value);
        if number.contains(['−', '×']) { format!("({number})") } else { number }
    }

    pub(crate) fn vector(&self, vector: DVec2) -> String {
        self.pair(vector, DIGITS)
    }

    pub fn pair(&self, vector: DVec2, digits: usize) -> String {
        let [x, y] = [vector.x, vector.y].map(|component| self.rounded(component, digits));
        self.say("number.pair", &[("x", &x), ("y", &y)])
    }

    /// `value` to `digits` significant digits, without trailing zeros.
    pub fn rounded(&self, value: f64, digits: usize) -> String {
        let scientific = format!("{:.*e}", digits - 1, value + 0.0);
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
        let text = if (-4..7).contains(&exponent.parse().unwrap_or(0)) {
            scientific.parse().unwrap_or(value).to_string()
        } else {
            let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
            let exponent: String = exponent.chars().map(|digit| raised(digit).unwrap_or('⁻')).collect();
            format!("{}×10{exponent}", mantissa.parse().unwrap_or(value))
        };
        text.replace('-', "−").replace('.', self.get("number.point"))
    }
}

/// `text` in the reader's language, or else in English, or else in any that it has.
pub fn in_language<'a>(text: &'a Text, words: &Words) -> &'a str {
    match text {
        Text::Plain(text) => text,
        Text::Translated(all) => {
            let preferred = all.get(words.get("language.code")).or(all.get("en"));
            preferred.or(all.values().next()).map_or("", String::as_str)
        }
        _ => "",
    }
}

/// Returns `value`, or zero if it is no more than the rounding error of numbers as large as `scale`.
pub fn cleaned(value: f64, scale: f64) -> f64 {
    if value.abs() <= ROUNDING * scale { 0.0 } else { value }
}

/// Applies [`cleaned`] to each component.
pub fn cleaned_vector(vector: DVec2, scale: f64) -> DVec2 {
    DVec2::new(cleaned(vector.x, scale), cleaned(vector.y, scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_a_textbook() {
        let shown = [-3.2, 6.5216000001, -0.0, 99999.6, 1.5e-7, -2e12].map(|x| Words::english().number(x));
        assert_eq!(shown, ["−3.2", "6.5216", "0", "100000", "1.5×10⁻⁷", "−2×10¹²"]);
    }

    #[test]
    fn a_value_is_not_taken_for_a_template() {
        assert_eq!(Words::english().say("number.pair", &[("x", "{y}"), ("y", "1")]), "({y}, 1)");
    }
}
