//! The tests and lints of the Rust crates.
//!
//! Cargo chooses the features of a dependency from the packages that a command selects. The commands here all
//! select the whole workspace but for some of its libraries, so they share one build of every dependency.

use anyhow::ensure;
use xshell::{Cmd, Shell, cmd};

use crate::test_process;

/// The crates that have no Rust tests: other languages test them.
const BINDINGS: [&str; 2] = ["carom-py", "carom-wasm"];

/// The Rust tests that take a core for more than five seconds. They run in `cargo xtask soak --long`, or when a
/// filter matches them.
pub const LONG_TESTS: &[&str] = &[
    "changes::a_fountain_keeps_its_names_in_order_and_runs_as_its_snapshots_do",
    "crowds::so_do_shallow_and_deep_piles_in_which_light_balls_carry_heavy_ones",
    "driving::a_lid_that_is_driven_on_to_a_heap_stops_on_it",
    "driving::the_brazil_nut_rises",
    "granular_flows::a_rough_chute_has_bagnolds_profile",
    "granular_flows::a_silo_flows_at_about_one_rate_whatever_its_depth",
    "granular_flows::a_silo_follows_beverloos_law",
    "joint_properties::toggles_flung_balls_and_long_welded_bars_are_sound",
    "lessons::every_built_in_lesson_agrees_with_its_formulas_for_many_students",
    "one_run::however_a_run_was_reached_its_link_gives_the_same_bits_graphs_and_table",
    "properties::ten_thousand_drops_all_come_to_rest",
    "springs::an_oscillator_on_the_floor_keeps_its_energy_for_a_thousand_periods",
    "thermodynamics::a_thin_gas_conducts_heat_as_enskog_says",
    "thermodynamics::an_atmosphere_thins_out_exponentially",
    "threads::a_heap_ends_on_the_same_bits",
];

/// The options that make Rust's test runner leave out the long tests.
pub fn skip_long_tests() -> impl Iterator<Item = &'static str> {
    LONG_TESTS.iter().flat_map(|name| ["--skip", name])
}

/// The Rust tests of one area.
pub struct Suite {
    /// The libraries whose unit tests belong to another area.
    other_libraries: &'static [&'static str],
    /// For each call of Cargo, the options that choose its targets. `--doc` needs a call of its own.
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
            options.extend(skip_long_tests().map(String::from));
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

/// Builds `xtask-bindgen` or `xtask-schema`, and gives the command that runs it.
pub fn helper<'a>(shell: &'a Shell, name: &str) -> anyhow::Result<Cmd<'a>> {
    cargo(shell, "build", &[]).args(["--bin", name]).run()?;
    Ok(shell.cmd(shell.current_dir().join("target/debug").join(name)))
}

/// The JSON Schema of the data that `user` exchanges with Rust. `xtask/schema` lists the users.
pub fn schema(shell: &Shell, user: &str) -> anyhow::Result<String> {
    Ok(helper(shell, "xtask-schema")?.arg(user).read()?)
}

/// Rewrites `docs/keys.md`, by way of the test that otherwise checks it.
pub fn write_page_of_keys(shell: &Shell) -> anyhow::Result<()> {
    let test = cargo(shell, "test", &[]).args(["--quiet", "--test", "command_line", "key_page::"]);
    Ok(test.env("CAROM_REWRITE_KEYS", "1").run()?)
}

pub fn lint(shell: &Shell) -> anyhow::Result<()> {
    let selection = ["--workspace", "--all-targets", "--features", "carom-wasm/lab"];
    Ok(cmd!(shell, "cargo clippy --locked {selection...} -- --deny warnings").run()?)
}

fn cargo<'a>(shell: &'a Shell, action: &str, left_out: &[&str]) -> Cmd<'a> {
    let exclusions = BINDINGS.iter().chain(left_out).flat_map(|name| ["--exclude", name]);
    cmd!(shell, "cargo {action} --locked --workspace {exclusions...}")
}
