//! `cargo xtask test`: every check, or the tests of one area.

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
    /// Run only the tests that have this in their name. For `web`, only the files that have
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

/// The parts run two at a time, since installing and driving a browser leave a core idle.
fn all(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt --manifest-path benches/Cargo.toml --check").run()?;
    web::check_dist_is_fresh(shell)?;
    side_by_side(shell, |shell| Ok(rust::all_tests(shell).arg("--no-run").run()?), install)?;
    let native = |shell: &Shell| {
        rust::lint(shell)?;
        test_process::run(rust::all_tests(shell))?;
        python::check(shell, &[])
    };
    side_by_side(shell, native, javascript::check_dist)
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
    tools::browsers(shell)?;
    python::environment(shell).map(drop)
}
