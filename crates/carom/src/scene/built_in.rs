//! The one list of the scenes and lessons that ship with Carom. The command line, the packages, the figure and the
//! lab's gallery all read it.
//!
//! To add a scene, put its file in `crates/carom/scenes` and its name under a topic below. The gallery also needs
//! `gallery.NAME` and `gallery.NAME.question` in each catalogue of `crates/carom-lab/words`.

use super::definition::Scene;

macro_rules! built_in_scenes {
    ($($topic:ident: $($name:literal),*;)*) => {
        const SOURCES: &[(&str, &str)] =
            &[$($(($name, include_str!(concat!("../../scenes/", $name, ".toml"))),)*)*];
        const TOPICS: &[(&str, &[&str])] = &[$((stringify!($topic), &[$($name),*])),*];
    };
}

built_in_scenes! {
    start: "two-balls", "one-ball", "empty-room", "empty-table";
    forces: "projectile", "air-drag", "push-a-block", "block-on-a-slope", "atwood";
    line: "head-on", "spring-bumper", "coupling", "recoil", "cradle", "pi";
    plane: "glancing", "crossroads", "shell", "break", "pool";
    energy: "pendulum", "ballistic-pendulum", "hanging-cradle", "loop", "half-pipe", "ramp-race", "backspin";
    springs: "spring", "coupled-springs", "orbit";
    gas: "gas", "one-speed", "brownian", "mixing", "atmosphere", "nitrogen", "helium-and-argon";
    heat: "warming-a-gas", "piston", "hot-and-cold", "free-expansion", "heat-engine";
    chaos: "galton", "double-pendulum", "sinai", "stadium";
    grains: "cooling", "clumping", "pile", "pyramid", "crater", "hourglass", "shaken-bed", "brazil-nut";
    machines: "paddle", "drum", "silo", "chute", "jamming", "sheared-gas", "osmosis";
    lessons: "lesson-projectile", "lesson-second-law", "lesson-work", "lesson-momentum", "lesson-elastic",
        "lesson-mystery-mass", "lesson-crossing", "lesson-recoil", "lesson-ballistic", "lesson-rolling",
        "lesson-oscillation", "lesson-gas";
}

impl Scene {
    /// The name and the TOML text of each scene that ships with Carom, in the order of teaching. Lessons come last.
    pub fn built_in_sources() -> &'static [(&'static str, &'static str)] {
        SOURCES
    }

    /// The TOML text of the built-in scene with this name.
    pub fn built_in_source(name: &str) -> Option<&'static str> {
        SOURCES.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
    }

    /// The topic of the built-in scene with this name, such as `gas` or `lessons`.
    pub fn built_in_topic(name: &str) -> Option<&'static str> {
        TOPICS.iter().find(|(_, names)| names.contains(&name)).map(|&(topic, _)| topic)
    }

    /// The built-in scene with this name, such as `two-balls`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::parse(Self::built_in_source(name)?).ok()
    }
}
