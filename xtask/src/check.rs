//! `cargo xtask test`: the full run, or the tests of one area.

use std::time::Instant;

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{javascript, python, rust, test_process, tools, web};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Area {
    /// The crate `carom`
    Engine,
    /// The command line
    Cli,
    /// The Rust half of the lab and the figure: `carom-lab`, `carom-draw` and `carom-fuzz`
    Lab,
    /// The figure, the lab and the npm package, in browsers and Node, on quick builds of the scripts
    Web,
    /// The Python package
    Python,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The area to test [default: all of them, with web/dist and every lint]
    area: Option<Area>,
    /// Run only the tests that have this in their name. For `web`, the name is that of the test's file
    filter: Option<String>,
    /// Options for the area's test runner: Rust's, `node --test` or pytest
    #[arg(last = true, requires = "area")]
    options: Vec<String>,
}

pub fn run(shell: &Shell, Arguments { area, filter, options }: &Arguments) -> anyhow::Result<()> {
    let filter = filter.as_deref().unwrap_or_default();
    match area {
        None => all(shell),
        Some(Area::Engine) => rust::ENGINE.test(shell, filter, options),
        Some(Area::Cli) => rust::COMMAND_LINE.test(shell, filter, options),
        Some(Area::Lab) => rust::LAB.test(shell, filter, options),
        Some(Area::Web) => javascript::check_quick_build(shell, filter, options),
        Some(Area::Python) => {
            rust::build_carom(shell).run()?;
            python::check(shell, &[&["-k".to_owned(), filter.to_owned()], &options[..]].concat())
        }
    }
}

fn all(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --manifest-path benches/Cargo.toml --check").run()?;
    web::check_dist_is_fresh(shell)?;
    side_by_side(
        shell,
        &[("the build", |shell| Ok(rust::all_tests(shell).arg("--no-run").run()?)), ("the tools", install)],
    )?;
    side_by_side(
        shell,
        &[
            ("Rust", |shell| {
                test_process::run(rust::all_tests(shell).arg("--").args(rust::skip_long_tests()))?;
                rust::lint(shell)
            }),
            ("Python", |shell| python::check(shell, &[])),
            ("the web", javascript::check_dist),
        ],
    )
}

type Part = fn(&Shell) -> anyhow::Result<()>;

/// Runs the parts at once, since most of them leave a core idle at times. Their output is mixed, so each one's
/// verdict is given again at the end.
fn side_by_side(shell: &Shell, parts: &[(&str, Part)]) -> anyhow::Result<()> {
    let start = |part: Part| {
        let (root, started) = (shell.current_dir(), Instant::now());
        std::thread::spawn(move || {
            let shell = Shell::new()?;
            shell.change_dir(root);
            part(&shell).map(|()| started.elapsed())
        })
    };
    let threads: Vec<_> = parts.iter().map(|&(_, part)| start(part)).collect();
    let verdicts: Vec<_> = threads
        .into_iter()
        .map(|thread| thread.join().expect("a part fails with an error, not a panic"))
        .collect();
    for ((name, _), verdict) in parts.iter().zip(&verdicts) {
        match verdict {
            Ok(time) => eprintln!("{name}: done in {} s", time.as_secs()),
            Err(error) => eprintln!("{name}: {error:#}"),
        }
    }
    ensure!(verdicts.iter().all(Result::is_ok), "a check failed");
    Ok(())
}

/// Installs the browsers and the Python tools.
fn install(shell: &Shell) -> anyhow::Result<()> {
    tools::browsers(shell)?;
    python::environment(shell).map(drop)
}
