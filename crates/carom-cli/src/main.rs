//! The `carom` command.

mod answers;
mod explain;
mod failure;
mod interrupt;
mod lab;
mod output;
mod page;
mod parsers;
mod progress;
mod raster;
mod render;
mod run;
mod scenes;
mod source;
mod sweep;
mod table;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Colliding balls in 2D, computed exactly and explained.
///
/// SCENE is a TOML or JSON file, `-` for standard input, or a name from `carom scenes`.
/// Without a command, carom opens the lab.
#[derive(Parser)]
#[command(name = "carom", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the lab on 127.0.0.1 and open it in a browser
    Lab(lab::Arguments),
    /// Run a scene or resume a snapshot, and print the result
    Run(Box<run::Arguments>),
    /// Work through one impact, in words or as a picture series
    Explain(explain::Arguments),
    /// Draw a scene as a still, an animation or an interactive page
    Render(render::Arguments),
    /// Run a scene over a grid of values or seeds, on all cores
    Sweep(sweep::Arguments),
    /// Turn a class's answer codes for a lesson into a table of marks
    Answers(answers::Arguments),
    /// List the built-in scenes and lessons, or print one as a starting point
    Scenes(scenes::Arguments),
    /// Print the JSON Schema of scenes, with which an editor completes and checks them
    Schema,
    /// Print the script with which a shell completes carom's commands
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command.unwrap_or_else(|| Command::Lab(lab::Arguments::default()))
    {
        Command::Lab(arguments) => lab::serve(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Explain(arguments) => explain::explain(&arguments),
        Command::Render(arguments) => render::render(&arguments),
        Command::Sweep(arguments) => sweep::sweep(&arguments),
        Command::Answers(arguments) => answers::mark(&arguments),
        Command::Scenes(arguments) => scenes::show(&arguments),
        Command::Schema => output::print(|out| writeln!(out, "{:#}", carom::Scene::json_schema())),
        Command::Completions { shell } => {
            // Generate into memory, since the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "carom", &mut script);
            output::print(|out| out.write_all(&script))
        }
    };
    outcome.map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}
