use std::path::PathBuf;

use carom::summary::{ImpactSummary, Summary};
use carom::{Goal, Stop, World};

use crate::events::EventLog;
use crate::failure::Failure;
use crate::output::{OutputFile, print};
use crate::progress::Progress;
use crate::report::write_report;
use crate::source::Source;

/// How long a run without `--until` waits for rest, in simulated seconds.
pub const DEFAULT_SECONDS: f64 = 10.0;
/// The events between two looks at the progress bar.
const EVENTS_PER_LOOK: u64 = 20_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, a snapshot, `-` for standard input, or a built-in scene's name
    scene: PathBuf,
    /// Run to T seconds [default: to rest, at most 10 s]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    until: Option<f64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write every impact to a .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a snapshot, which `carom run FILE` resumes bit for bit
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut log = arguments.events.as_deref().map(EventLog::create).transpose()?;
    let snapshot = arguments.save.as_deref().map(OutputFile::create).transpose()?;
    let source = Source::open(&arguments.scene)?;
    let mut world = source.released_world()?;

    let outcome = simulate(&source, &mut world, arguments.until, log.as_mut());
    source.warn(&mut world);
    // The impacts up to a failure are what explains it.
    if !matches!(outcome, Err(Failure::BadInput(_))) {
        log.map(EventLog::finish).transpose()?;
    }
    outcome?;
    snapshot.map(|file| file.finish_with(world.snapshot().as_bytes())).transpose()?;
    let summary = Summary::of(&world);
    print(|out| {
        if arguments.json {
            serde_json::to_writer(&mut *out, &summary)?;
            writeln!(out)
        } else {
            write_report(out, world.scene().title.as_deref().unwrap_or(&source.origin), &summary)
        }
    })
}

fn simulate(
    source: &Source,
    world: &mut World,
    until: Option<f64>,
    mut log: Option<&mut EventLog>,
) -> Result<(), Failure> {
    let (start, end) = (world.time(), until.unwrap_or(world.time() + DEFAULT_SECONDS));
    let mut goal = Goal::time(end).or_events(EVENTS_PER_LOOK);
    if until.is_none() {
        goal = goal.or_rest();
    }
    if log.is_some() {
        goal = goal.or_impact();
    }
    let mut progress = Progress::new();
    loop {
        match (world.advance(goal).map_err(|error| source.failure(&error))?, &mut log) {
            (Stop::Impact(impact), Some(log)) => log.write(&ImpactSummary::of(world, &impact))?,
            (Stop::Events, _) => {}
            _ => return Ok(()),
        }
        progress.show((world.time() - start) / (end - start), world.time());
    }
}
