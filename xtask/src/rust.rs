//! The tests and lints of the Rust crates.
//!
//! Cargo chooses the features of a dependency from the packages that a command selects. The commands here all
//! select the whole workspace but for some of its libraries, so they share one build of every dependency.

use anyhow::ensure;
use xshell::{Cmd, Shell, cmd};

use crate::{long, test_process};

/// The crates that have no Rust tests: other languages test them.
const BINDINGS: [&str; 3] = ["carom-js", "carom-py", "carom-wasm"];

/// The Rust tests of one area.
pub struct Suite {
    /// The libraries whose unit tests belong to another area.
    other_libraries: &'static [&'static str],
    /// Cargo's options that choose the targets. It takes `--doc` only in a call of its own.
    calls: &'static [&'static str],
}

pub const ENGINE: Suite = Suite {
    other_libraries: &["carom-draw", "carom-lab", "carom-fuzz"],
    calls: &["--lib --test engine --examples", "--doc"],
};
pub const LAB: Suite =
    Suite { other_libraries: &["carom"], calls: &["--lib --test draw --test lab", "--doc"] };
pub const COMMAND_LINE: Suite = Suite { other_libraries: &[], calls: &["--bin carom --test command_line"] };

impl Suite {
    pub fn test(&self, shell: &Shell, filter: &str, options: &[String]) -> anyhow::Result<()> {
        let mut options = options.to_vec();
        if filter.is_empty() {
            options.extend(long::skips().map(String::from));
        }
        let mut has_run_any = false;
        for targets in self.calls {
            let test = || cargo(shell, "test", self.other_libraries).args(targets.split(' '));
            let listing = test().args(["--", filter, "--list"]).args(&options).read()?;
            if listing.lines().any(|line| line.ends_with(": test")) {
                test_process::run(test().args(["--quiet", "--no-fail-fast", "--", filter]).args(&options))?;
                has_run_any = true;
            }
        }
        ensure!(has_run_any, "no test of this area has `{filter}` in its name");
        Ok(())
    }
}

pub fn all_tests(shell: &Shell) -> Cmd<'_> {
    cargo(shell, "test", &[]).arg("--no-fail-fast")
}

/// Builds `target/debug/carom`, which the tests of the other languages compare with.
pub fn build_carom(shell: &Shell) -> Cmd<'_> {
    cargo(shell, "build", &[]).args(["--bin", "carom"])
}

/// Runs the program in `xtask/bindgen`.
pub fn bindgen(shell: &Shell) -> anyhow::Result<Cmd<'_>> {
    cargo(shell, "build", &[]).args(["--bin", "xtask-bindgen"]).run()?;
    Ok(shell.cmd(shell.current_dir().join("target/debug/xtask-bindgen")))
}

pub fn lint(shell: &Shell) -> anyhow::Result<()> {
    let selection = ["--workspace", "--all-targets", "--features", "carom-wasm/lab"];
    Ok(cmd!(shell, "cargo clippy --locked {selection...} -- --deny warnings").run()?)
}

fn cargo<'a>(shell: &'a Shell, action: &str, left_out: &[&str]) -> Cmd<'a> {
    let exclusions = BINDINGS.iter().chain(left_out).flat_map(|name| ["--exclude", name]);
    cmd!(shell, "cargo {action} --locked --workspace {exclusions...}")
}
