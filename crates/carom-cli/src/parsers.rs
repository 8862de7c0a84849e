//! The parsers of option values that several commands share.

use carom_draw::Theme;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn theme() -> impl TypedValueParser<Value = Theme> {
    let named = |name: String| if name.eq_ignore_ascii_case("dark") { Theme::Dark } else { Theme::Light };
    PossibleValuesParser::new(["light", "dark"]).map(named)
}

pub fn time(text: &str) -> Result<f64, &'static str> {
    let time = text.parse().ok().filter(|time| (0.0..=1e15).contains(time));
    time.ok_or("give a time in seconds, from 0 to 1e15")
}
