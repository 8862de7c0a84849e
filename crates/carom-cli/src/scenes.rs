//! `carom scenes`: lists the built-in scenes, or prints one.

use carom::Scene;

use crate::failure::{Failure, bad_input};
use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene or lesson to print as TOML
    name: Option<String>,
}

pub fn show(arguments: &Arguments) -> Result<(), Failure> {
    let names: Vec<&str> = Scene::built_in_sources().iter().map(|&(name, _)| name).collect();
    let Some(name) = &arguments.name else { return list(&names) };
    let text = Scene::built_in_source(name)
        .ok_or_else(|| bad_input!("there is no built-in scene {name:?}; choose from {}", names.join(", ")))?;
    print(|out| out.write_all(text.as_bytes()))
}

fn list(names: &[&str]) -> Result<(), Failure> {
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let description = |name| Scene::built_in(name).and_then(|scene| scene.description).unwrap_or_default();
    print(|out| names.iter().try_for_each(|name| writeln!(out, "{name:width$}  {}", description(name))))
}
