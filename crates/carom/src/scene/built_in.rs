use super::definition::Scene;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../scenes/", $name, ".toml")))),*] };
}

const SOURCES: &[(&str, &str)] = &sources!(
    "two-balls",
    "one-ball",
    "cradle",
    "hanging-cradle",
    "coupling",
    "crossroads",
    "recoil",
    "shell",
    "pendulum",
    "ballistic-pendulum",
    "double-pendulum",
    "break",
    "pi",
    "gas",
    "brownian",
    "mixing",
    "cooling",
    "clumping",
    "pile",
    "crater",
    "pyramid",
    "galton",
    "hourglass",
    "ramp-race",
    "loop",
    "backspin",
    "pool",
    "sinai",
    "stadium",
    "half-pipe",
    "piston",
    "hot-and-cold",
    "free-expansion",
    "heat-engine",
    "atmosphere",
    "shaken-bed",
    "brazil-nut"
);

impl Scene {
    /// The name and the TOML text of each scene that ships with Carom.
    pub fn built_in_sources() -> &'static [(&'static str, &'static str)] {
        SOURCES
    }

    /// The TOML text of the built-in scene with this name.
    pub fn built_in_source(name: &str) -> Option<&'static str> {
        SOURCES.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
    }

    /// The built-in scene with this name, such as `two-balls`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::parse(Self::built_in_source(name)?).ok()
    }
}
