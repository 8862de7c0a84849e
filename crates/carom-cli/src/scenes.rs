use carom::Scene;
use carom_lab::Gallery;

use crate::failure::Failure;
use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene or lesson to print as TOML
    name: Option<String>,
}

/// The name and the text of each built-in scene, and then of each lesson.
fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    Scene::built_in_sources().iter().chain(Gallery::lessons()).copied()
}

/// The text of the built-in scene or lesson with this name.
pub fn source(name: &str) -> Option<&'static str> {
    built_in().find(|entry| entry.0 == name).map(|entry| entry.1)
}

pub fn show(arguments: &Arguments) -> Result<(), Failure> {
    let names = || built_in().map(|(name, _)| name);
    let Some(name) = &arguments.name else {
        let width = names().map(str::len).max().unwrap_or(0);
        let description =
            |text| Scene::parse(text).ok().and_then(|scene| scene.description).unwrap_or_default();
        return print(|out| {
            built_in().try_for_each(|(name, text)| writeln!(out, "{name:width$}  {}", description(text)))
        });
    };
    let text = source(name).ok_or_else(|| {
        Failure::BadInput(format!(
            "there is no built-in scene {name:?}; choose from {}",
            names().collect::<Vec<_>>().join(", ")
        ))
    })?;
    print(|out| out.write_all(text.as_bytes()))
}
