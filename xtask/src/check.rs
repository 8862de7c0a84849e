//! `cargo xtask test`.

use std::time::Instant;

use xshell::{Shell, cmd};

use crate::{python, tools, web};

/// The crates that have no Rust tests: other languages test them.
const UNTESTED: [&str; 4] = ["xtask", "carom-js", "carom-py", "carom-wasm"];

pub fn all(shell: &Shell) -> anyhow::Result<()> {
    let start = Instant::now();
    let passed = |part: &str| eprintln!("{part} passed, {} s from the start", start.elapsed().as_secs());
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --manifest-path benches/Cargo.toml --check").run()?;
    web::check(shell)?;
    // Installing mostly waits, so the compiler works meanwhile.
    let root = shell.current_dir();
    let installer = std::thread::spawn(move || {
        let shell = Shell::new()?;
        shell.change_dir(root);
        tools::npm_packages(&shell)?;
        tools::browsers(&shell)?;
        python::environment(&shell).map(drop)
    });
    let outcome = rust(shell);
    installer.join().expect("installing does not panic")?;
    outcome?;
    passed("Rust");
    javascript(shell)?;
    passed("JavaScript");
    python::check(shell)?;
    passed("Python");
    Ok(())
}

fn rust(shell: &Shell) -> anyhow::Result<()> {
    cmd!(
        shell,
        "cargo clippy --locked --workspace --all-targets --features carom-wasm/lab -- --deny warnings"
    )
    .run()?;
    let exclusions = UNTESTED.into_iter().flat_map(|name| ["--exclude", name]);
    Ok(cmd!(shell, "cargo test --locked --workspace {exclusions...}").run()?)
}

/// Runs the committed scripts in Node and in real browsers, beside the `carom` that the Rust tests built.
fn javascript(shell: &Shell) -> anyhow::Result<()> {
    tools::browsers(shell)?;
    for script in ["lint", "types", "test"] {
        cmd!(shell, "npm run --silent --prefix web {script}").run()?;
    }
    Ok(())
}
