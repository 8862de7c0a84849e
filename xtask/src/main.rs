//! `cargo xtask`: the project's build and test commands.

mod bench;
mod check;
mod fuzz;
mod javascript;
mod long;
mod python;
mod rust;
mod soak;
mod test_process;
mod tools;
mod web;

use std::path::Path;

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
    /// Feed one of the file readers with generated input
    Fuzz(fuzz::Arguments),
    /// Generate docs/keys.md from the table of keys and the doc comments of a scene's fields
    Keys,
    /// Check the engine's invariants on random scenes, or run the long tests
    Soak {
        #[command(flatten)]
        arguments: soak::Arguments,
        /// Run the tests that are too long for `cargo xtask test`, in place of random scenes
        #[arg(long, exclusive = true)]
        long: bool,
    },
    /// Run the lints and tests, or the tests of one area
    Test(check::Arguments),
    /// Generate the Python package's types from Rust. `web` generates TypeScript's
    Types,
    /// Rebuild the scripts in web/dist, if they are older than their sources
    Web {
        /// Build into web/build/quick instead, with little optimization, to try a change
        #[arg(long)]
        quick: bool,
    },
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace"));
    match Task::parse() {
        Task::Bench { arguments } => bench::run(&shell, &arguments),
        Task::Fuzz(arguments) => fuzz::run(&shell, &arguments),
        Task::Keys => rust::write_page_of_keys(&shell),
        Task::Soak { long: true, .. } => long::run(&shell),
        Task::Soak { arguments, .. } => soak::run(&shell, &arguments),
        Task::Test(arguments) => check::run(&shell, &arguments),
        Task::Types => python::write_types(&shell),
        Task::Web { quick: true } => web::build_quick(&shell),
        Task::Web { quick: false } => web::build_dist(&shell),
    }
}
