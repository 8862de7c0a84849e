//! `cargo xtask test`.

use xshell::{Cmd, Shell, cmd};

use crate::{python, test_process, tools, web};

/// The crates that have no Rust tests: other languages test them.
const UNTESTED: [&str; 3] = ["carom-js", "carom-py", "carom-wasm"];

/// The parts run two at a time, since installing and driving a browser leave a core idle.
pub fn all(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --manifest-path benches/Cargo.toml --check").run()?;
    web::check(shell)?;
    side_by_side(shell, |shell| Ok(rust_tests(shell).arg("--no-run").run()?), install)?;
    let native = |shell: &Shell| {
        cmd!(
            shell,
            "cargo clippy --locked --workspace --all-targets --features carom-wasm/lab -- --deny warnings"
        )
        .run()?;
        test_process::run(rust_tests(shell))?;
        python::check(shell)
    };
    side_by_side(shell, native, javascript)
}

type Part = fn(&Shell) -> anyhow::Result<()>;

fn side_by_side(shell: &Shell, first: Part, second: Part) -> anyhow::Result<()> {
    let root = shell.current_dir();
    let other = std::thread::spawn(move || {
        let shell = Shell::new()?;
        shell.change_dir(root);
        second(&shell)
    });
    first(shell).and(other.join().expect("a part fails with an error, not a panic"))
}

fn install(shell: &Shell) -> anyhow::Result<()> {
    tools::npm_packages(shell)?;
    tools::browsers(shell)?;
    python::environment(shell).map(drop)
}

fn rust_tests(shell: &Shell) -> Cmd<'_> {
    let exclusions = UNTESTED.into_iter().flat_map(|name| ["--exclude", name]);
    cmd!(shell, "cargo test --locked --workspace --no-fail-fast {exclusions...}")
}

/// Runs the committed scripts in Node and in real browsers, beside the `carom` that the Rust tests built.
fn javascript(shell: &Shell) -> anyhow::Result<()> {
    tools::browsers(shell)?;
    for script in ["lint", "types", "test"] {
        test_process::run(cmd!(shell, "npm run --silent --prefix web {script}"))?;
    }
    Ok(())
}
