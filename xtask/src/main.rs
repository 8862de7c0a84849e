//! `cargo xtask`: the project's build and test commands.

mod bench;
mod check;
mod fuzz;
mod python;
mod soak;
mod test_process;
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
    /// Time Carom beside other engines
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Feed a reader with made-up input
    Fuzz(fuzz::Arguments),
    /// Lint, build and test the Python package alone
    Python,
    /// Check the engine's invariants on random scenes
    Soak(soak::Arguments),
    /// Run every check
    Test,
    /// Rebuild the scripts in web/dist that are older than their sources
    Web {
        /// Only these, such as `carom`
        names: Vec<String>,
        /// Build incrementally and optimize little, to try a change. The tests refuse such a script
        #[arg(long)]
        quick: bool,
    },
}

fn main() -> ExitCode {
    let outcome = perform(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn perform(task: Task) -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace"));
    match task {
        Task::Bench { arguments } => bench::run(&shell, &arguments),
        Task::Fuzz(arguments) => fuzz::run(&shell, &arguments),
        Task::Python => python::check(&shell),
        Task::Soak(arguments) => soak::run(&shell, &arguments),
        Task::Test => check::all(&shell),
        Task::Web { names, quick } => web::build(&shell, &names, quick),
    }
}
