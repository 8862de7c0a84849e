//! `cargo xtask soak`: the engine's property tests, on far more random scenes than `cargo xtask test` takes.

use std::io::Read;
use std::num::NonZero;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, ensure};
use wait_timeout::ChildExt;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Up to 30 balls at random positions, among random obstacles
    Random,
    /// Up to 400 balls in stacks, racks, rows, chains, hoppers and heaps
    Built,
    /// Random and built scenes, with sticky balls, strings, rods and bursts
    Joined,
    /// Scenes of all those kinds, with driven and thermal sides, a bath, doors, arcs and changes
    Driven,
    /// Scenes of all those kinds, with springs, drag, attractors, blocks, pulleys and applied forces
    Forced,
    /// Obstacles that move, sources, sinks, gates, growth and shear, with all the rest.
    Machines,
    /// Scenes that can lose nothing, also in other units, beside far balls, with a trace of friction and with a spare rod
    Lossless,
}

impl Kind {
    /// The start of each test's name, and a number N: the test runs on every Nth seed.
    fn tests(self) -> &'static [(&'static str, u64)] {
        match self {
            Self::Random => &[
                ("properties::random_scenes_never", 1),
                ("properties::slicing_time", 10),
                ("surfaces::no_ball_leaves_a_closed", 100),
            ],
            Self::Built => &[("heaps::built_scenes", 1), ("heaps::a_grain_that_lands", 1000)],
            Self::Driven => {
                &[("driven_properties::driven_scenes_never", 1), ("driven_properties::driven_scenes_end", 10)]
            }
            Self::Machines => &[
                ("machine_properties::machine_scenes_never", 1),
                ("machine_properties::machine_scenes_end", 10),
            ],
            Self::Forced => {
                &[("forced_properties::forced_scenes_never", 1), ("forced_properties::forced_scenes_end", 10)]
            }
            Self::Lossless => &[
                ("invariance::where_nothing", 1),
                ("invariance::far_balls", 1),
                ("invariance::units", 1),
                ("invariance::a_trace", 1),
                ("invariance::a_rod_that", 1),
            ],
            Self::Joined => {
                &[("joint_properties::joined_scenes_keep", 1), ("joint_properties::joined_scenes_end", 10)]
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The kinds of scene that each seed makes
    #[arg(value_enum, default_values = ["random", "built", "joined", "driven", "forced", "machines", "lossless"])]
    kinds: Vec<Kind>,
    /// How many seeds to run
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    scenes: u64,
    /// The first scene's seed
    #[arg(long, value_name = "SEED", default_value_t = 0)]
    from: u64,
    /// How many scenes run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The seconds after which a scene counts as hung
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    patience: u64,
}

pub fn run(shell: &Shell, arguments: &Arguments) -> anyhow::Result<()> {
    let messages = cmd!(
        shell,
        "cargo test --locked -p carom --test engine --no-run --message-format json-render-diagnostics"
    )
    .read()?;
    let executable =
        |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.to_owned());
    let built = messages.lines().find_map(executable).context("cargo built no tests")?;
    // The soak runs a copy of the test program, so that a build in the meantime does not change it.
    let scratch = shell.create_temp_dir()?;
    let program = scratch.path().join("engine").with_extension(std::env::consts::EXE_EXTENSION);
    shell.copy_file(built, &program)?;

    let (next, failures) = (AtomicU64::new(0), AtomicU64::new(0));
    let patience = Duration::from_secs(arguments.patience);
    let work = || {
        loop {
            let done = next.fetch_add(1, Relaxed);
            if done >= arguments.scenes {
                break;
            }
            let seed = arguments.from.wrapping_add(done);
            if let Err(error) = try_seed(&program, &arguments.kinds, seed, patience) {
                failures.fetch_add(1, Relaxed);
                println!("seed {seed}: {error}");
            }
            if (done + 1) % 1000 == 0 {
                eprintln!("{} of {} scenes, {} failed", done + 1, arguments.scenes, failures.load(Relaxed));
            }
        }
    };
    let jobs = arguments.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get();
    std::thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));
    let failures = failures.into_inner();
    ensure!(failures == 0, "{failures} scenes failed; `--from SEED --scenes 1` runs one again");
    println!("all {} scenes held", arguments.scenes);
    Ok(())
}

/// Runs one seed's tests in a process of their own, so that a panic or a hang loses only that seed.
fn try_seed(program: &Path, kinds: &[Kind], seed: u64, patience: Duration) -> anyhow::Result<()> {
    let tests: Vec<&str> = kinds
        .iter()
        .flat_map(|kind| kind.tests())
        .filter(|(_, spacing)| seed.is_multiple_of(*spacing))
        .map(|test| test.0)
        .collect();
    let mut child = Command::new(program)
        .args(&tests)
        .arg("--test-threads=1")
        .env("CAROM_SEEDS", format!("{seed}..{}", seed + 1))
        .env("RUST_BACKTRACE", "0")
        .stdout(Stdio::piped())
        .spawn()?;
    let has_ended = child.wait_timeout(patience)?.is_some();
    if !has_ended {
        child.kill()?;
    }
    let (status, mut report) = (child.wait()?, String::new());
    ensure!(has_ended, "hung for {patience:?}");
    child.stdout.take().context("its output was piped")?.read_to_string(&mut report)?;
    let cause: Vec<&str> = report.lines().skip_while(|line| !line.contains("panicked")).take(4).collect();
    ensure!(status.success(), "{status}: {}", cause.join(" "));
    ensure!(report.contains(&format!("ok. {} passed", tests.len())), "a test has been renamed");
    Ok(())
}
