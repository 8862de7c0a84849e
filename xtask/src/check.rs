//! `cargo xtask test`.

use xshell::{Shell, cmd};

/// The quick checks come first.
pub fn all(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude xtask").run()?;
    Ok(())
}
