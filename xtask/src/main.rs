//! `cargo xtask`: the project's build and test commands.

mod check;
mod tools;
mod web;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use xshell::Shell;

/// Carom's build and test commands. Each installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check
    Test,
    /// Rebuild web/dist/carom.js
    Web,
}

fn main() -> ExitCode {
    let outcome = perform(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn perform(task: Task) -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace"));
    match task {
        Task::Test => check::all(&shell),
        Task::Web => web::build(&shell),
    }
}
