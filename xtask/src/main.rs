//! `cargo xtask`: the project's build and test commands.

mod check;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

/// Carom's build and test commands. Each installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check
    Test,
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace"));
    match Task::parse() {
        Task::Test => check::all(&shell),
    }
}
