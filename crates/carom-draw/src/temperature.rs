//! Temperatures as a scene shows them: kT in joules, or kelvin for molecules.

use carom::Scene;
use carom::scene::BOLTZMANN;

use crate::key_words::with_unit;
use crate::words::Words;

/// The unit in which a scene's temperatures are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TemperatureUnit {
    /// kT, as the scene's keys have it.
    #[default]
    Joule,
    /// T itself.
    Kelvin,
}

impl TemperatureUnit {
    /// Kelvin if a fill of `scene` states its temperature so.
    pub fn of(scene: &Scene) -> Self {
        if scene.fills.iter().any(|fill| fill.kelvin.is_some()) { Self::Kelvin } else { Self::Joule }
    }

    /// The kT, in joules, of one of this unit.
    pub fn size(self) -> f64 {
        if self == Self::Kelvin { BOLTZMANN } else { 1.0 }
    }

    /// "J" or "K".
    pub fn symbol(self) -> &'static str {
        if self == Self::Kelvin { "K" } else { "J" }
    }

    /// The catalogue's key for a wording about a temperature. For kelvin it ends in `.kelvin`.
    pub fn key(self, key: &str) -> String {
        if self == Self::Kelvin { format!("{key}.kelvin") } else { key.to_owned() }
    }

    /// The heading and the value for a gas whose kT is `energy`.
    pub fn row(self, energy: f64, words: &Words) -> [String; 2] {
        let heading = if self == Self::Kelvin { "total.kelvin" } else { "total.temperature" };
        [words.get(heading).to_owned(), with_unit(&words.rounded(energy / self.size(), 4), self.symbol())]
    }
}
