//! `cargo xtask soak --long`: the tests for which the full run's ten minutes have no room.
//!
//! An area's run leaves the Rust tests out too, unless it is given a filter.

use anyhow::ensure;
use xshell::Shell;

use crate::{javascript, rust, test_process};

/// The Rust tests that take a core for more than five seconds.
const RUST_TESTS: &[&str] = &[
    "changes::a_fountain_keeps_its_names_in_order_and_runs_as_its_snapshots_do",
    "crowds::so_do_shallow_and_deep_piles_in_which_light_balls_carry_heavy_ones",
    "driving::a_lid_that_is_driven_on_to_a_heap_stops_on_it",
    "driving::the_brazil_nut_rises",
    "joint_properties::toggles_flung_balls_and_long_welded_bars_are_sound",
    "lessons::every_built_in_lesson_agrees_with_its_formulas_for_many_students",
    "one_run::however_a_run_was_reached_its_link_gives_the_same_bits_graphs_and_table",
    "properties::ten_thousand_drops_all_come_to_rest",
    "thermodynamics::a_thin_gas_conducts_heat_as_enskog_says",
    "thermodynamics::an_atmosphere_thins_out_exponentially",
    "threads::a_heap_ends_on_the_same_bits",
];

/// The options that make Rust's test runner leave out the long tests.
pub fn skips() -> impl Iterator<Item = &'static str> {
    RUST_TESTS.iter().flat_map(|name| ["--skip", name])
}

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let tests = || rust::all_tests(shell).args(["--tests", "--", "--exact"]).args(RUST_TESTS);
    let listing = tests().arg("--list").read()?;
    for name in RUST_TESTS {
        let is_listed = listing.lines().any(|line| line.strip_suffix(": test") == Some(name));
        ensure!(is_listed, "{} names `{name}`, but there is no such test", file!());
    }
    let native = test_process::run(tests());
    javascript::check_rest_in_firefox(shell).and(native)
}
