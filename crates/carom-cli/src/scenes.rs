use carom::Scene;

use crate::failure::Failure;
use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene to print as TOML
    name: Option<String>,
}

pub fn show(arguments: &Arguments) -> Result<(), Failure> {
    let names = || Scene::built_in_sources().iter().map(|&(name, _)| name);
    let Some(name) = &arguments.name else {
        let width = names().map(str::len).max().unwrap_or(0);
        let description =
            |name| Scene::built_in(name).and_then(|scene| scene.description).unwrap_or_default();
        return print(|out| {
            names().try_for_each(|name| writeln!(out, "{name:width$}  {}", description(name)))
        });
    };
    let text = Scene::built_in_source(name).ok_or_else(|| {
        Failure::BadInput(format!(
            "there is no built-in scene {name:?}; choose from {}",
            names().collect::<Vec<_>>().join(", ")
        ))
    })?;
    print(|out| out.write_all(text.as_bytes()))
}
