//! `cargo xtask test`.

use xshell::{Shell, cmd};

use crate::{tools, web};

/// The quick checks come first.
pub fn all(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    web::check(shell)?;
    tools::npm_packages(shell)?;
    cmd!(shell, "npm run --silent --prefix web lint").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- --deny warnings").run()?;
    cmd!(shell, "npm run --silent --prefix web types").run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude xtask --exclude carom-wasm").run()?;
    browser_tests(shell)
}

/// Runs the committed script in real browsers, beside the `carom` binary that the Rust tests built.
fn browser_tests(shell: &Shell) -> anyhow::Result<()> {
    tools::browsers(shell)?;
    Ok(cmd!(shell, "npm test --silent --prefix web").run()?)
}
