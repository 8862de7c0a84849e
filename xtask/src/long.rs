//! `cargo xtask soak --long`: the tests for which the full run's ten minutes have no room.

use anyhow::ensure;
use xshell::Shell;

use crate::rust::{self, LONG_TESTS};
use crate::{javascript, test_process};

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let tests = || rust::all_tests(shell).args(["--tests", "--", "--exact"]).args(LONG_TESTS);
    let listing = tests().arg("--list").read()?;
    for name in LONG_TESTS {
        let is_listed = listing.lines().any(|line| line.strip_suffix(": test") == Some(name));
        ensure!(is_listed, "xtask/src/rust.rs lists the long test `{name}`, but there is no such test");
    }
    let native = test_process::run(tests());
    javascript::check_rest_in_firefox(shell).and(native)
}
