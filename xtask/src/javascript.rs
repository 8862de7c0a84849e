//! The checks of the scripts: lints, types, and the tests in Node and in real browsers.

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{rust, test_process, tools, web};

/// The test files that the full run also runs in Firefox. Firefox is slow to start, so `soak --long` runs the rest.
const MAIN_PATHS: [&str; 4] = [
    "web/tests/figure.test.js",
    "web/tests/hand.test.js",
    "web/tests/lab.test.js",
    "web/tests/same-bits.test.js",
];

/// Checks the scripts in `web/dist`. The tests compare them with the `carom` that the Rust tests built.
pub fn check_dist(shell: &Shell) -> anyhow::Result<()> {
    lint(shell, "tsconfig.json")?;
    let in_chromium = test_in(shell, "chromium", &test_files(shell, "")?);
    test_in(shell, "firefox", &MAIN_PATHS.map(String::from)).and(in_chromium)
}

/// Runs the tests of `web/dist` that `check_dist` leaves out.
pub fn check_rest_in_firefox(shell: &Shell) -> anyhow::Result<()> {
    web::check_dist_is_fresh(shell)?;
    let mut files = test_files(shell, "")?;
    files.retain(|file| !MAIN_PATHS.contains(&file.as_str()));
    test_in(shell, "firefox", &files)
}

/// Checks a quick build of the sources as they are now, with the test files that have `filter` in their names.
pub fn check_quick_build(shell: &Shell, filter: &str, options: &[String]) -> anyhow::Result<()> {
    let files = test_files(shell, filter)?;
    web::build_quick(shell)?;
    // The tests read this variable, and so does the build of `carom`, which writes the scripts into its pages.
    shell.set_var("CAROM_SCRIPTS", shell.current_dir().join(web::QUICK_DIST));
    rust::build_carom(shell).run()?;
    // The tests run first, so that a failed lint does not hide their result.
    let tested = test(shell, &files, options);
    lint(shell, "tsconfig.quick.json").and(tested)
}

fn test_files(shell: &Shell, filter: &str) -> anyhow::Result<Vec<String>> {
    let paths = shell.read_dir("web/tests")?;
    let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    let chosen = names.filter(|name| name.ends_with(".test.js") && name.contains(filter));
    let files: Vec<String> = chosen.map(|name| format!("web/tests/{name}")).collect();
    ensure!(!files.is_empty(), "no test file in web/tests has `{filter}` in its name");
    Ok(files)
}

fn lint(shell: &Shell, typescript_project: &str) -> anyhow::Result<()> {
    cmd!(shell, "npm run --silent --prefix web lint").run()?;
    Ok(cmd!(shell, "npm run --silent --prefix web types -- --project {typescript_project}").run()?)
}

fn test_in(shell: &Shell, browser: &str, files: &[String]) -> anyhow::Result<()> {
    let _only = shell.push_env("CAROM_BROWSER", browser);
    test(shell, files, &[])
}

fn test(shell: &Shell, files: &[String], options: &[String]) -> anyhow::Result<()> {
    tools::browsers(shell)?;
    test_process::run(cmd!(
        shell,
        "node --test --test-concurrency=2 --test-reporter=spec {options...} {files...}"
    ))
}
