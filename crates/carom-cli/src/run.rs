use std::path::{Path, PathBuf};

use carom::summary::Summary;
use carom::{Goal, Stop, World};

use crate::events::EventLog;
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::output::{OutputFile, print, require_distinct};
use crate::progress::Progress;
use crate::report::write_report;
use crate::samples::{self, Sampler};
use crate::source::Source;

/// How long a run without `--until` waits for rest, in simulated seconds.
pub const DEFAULT_SECONDS: f64 = 10.0;
/// The events between two looks at the progress bar and at Ctrl-C.
pub const EVENTS_PER_LOOK: u64 = 20_000;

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
    /// Write every impact to a .jsonl, .csv or .parquet file
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a snapshot, which `carom run FILE` resumes bit for bit
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    samples: samples::Options,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut source = Source::open(&arguments.scene)?;
    let mut world = source.released_world()?;
    let outputs = [&arguments.events, &arguments.save].into_iter().filter_map(Option::as_deref);
    require_distinct(&source.scene_files(&world), outputs.chain(arguments.samples.paths()))?;
    // A snapshot's text is larger than its world.
    source.text = String::new();

    let interrupt = Interrupt::catch();
    let end = arguments.until.unwrap_or(world.time() + DEFAULT_SECONDS);
    let mut run = Run {
        end,
        stops_at_rest: arguments.until.is_none(),
        log: arguments.events.as_deref().map(EventLog::create).transpose()?,
        sampler: Sampler::new(&arguments.samples, &world, end)?,
    };
    let snapshot = arguments.save.as_deref().map(OutputFile::create).transpose()?;

    let ending = run.simulate(&mut world, &interrupt)?;
    source.warn(&mut world);
    if let Ending::Failed(error) = &ending {
        // What was recorded up to a failure is what explains it.
        if error.kind() != carom::ErrorKind::BadInput {
            run.finish(&world)?;
        }
        return Err(source.failure(error));
    }
    // The snapshot comes first, since it is what hours of work can be taken up from.
    let saved = snapshot.map(|file| file.finish_with(world.snapshot().as_bytes())).transpose();
    run.finish(&world).and(saved)?;
    if matches!(ending, Ending::Interrupted) {
        return Err(interrupted(&world, arguments.save.as_deref(), arguments.until));
    }
    print(|out| {
        if arguments.json {
            serde_json::to_writer(&mut *out, &Summary::streamed(&world))?;
            writeln!(out)
        } else {
            write_report(out, world.scene().title.as_deref().unwrap_or(&source.origin), &world)
        }
    })
}

fn interrupted(world: &World, snapshot: Option<&Path>, until: Option<f64>) -> Failure {
    let until = until.map(|until| format!(" --until {until}")).unwrap_or_default();
    let advice = snapshot.map(|path| format!("; `carom run {}{until}` goes on from there", path.display()));
    Failure::Interrupted(format!("interrupted at t = {} s{}", world.time(), advice.unwrap_or_default()))
}

struct Run {
    end: f64,
    stops_at_rest: bool,
    log: Option<EventLog>,
    sampler: Sampler,
}

enum Ending {
    Done,
    Interrupted,
    Failed(carom::Error),
}

impl Run {
    /// The error is that of a file.
    fn simulate(&mut self, world: &mut World, interrupt: &Interrupt) -> Result<Ending, Failure> {
        let (start, mut progress) = (world.time(), Progress::new());
        let mut due = self.sampler.due();
        while !interrupt.is_asked() {
            let is_sampling = due <= self.end;
            let mut goal = Goal::time(if is_sampling { due } else { self.end }).or_events(EVENTS_PER_LOOK);
            if self.stops_at_rest {
                goal = goal.or_rest();
            }
            if self.log.is_some() {
                goal = goal.or_impact();
            }
            match (world.advance(goal), &mut self.log) {
                (Err(error), _) => return Ok(Ending::Failed(error)),
                (Ok(Stop::Impact(impact)), Some(log)) => log.write(world, &impact)?,
                (Ok(Stop::Events), _) => {}
                (Ok(stop), _) if is_sampling && (stop == Stop::Time || world.time() == due) => {
                    self.sampler.sample(world)?;
                    due = self.sampler.due();
                }
                _ => return Ok(Ending::Done),
            }
            progress.show((world.time() - start) / (self.end - start), world.time());
        }
        Ok(Ending::Interrupted)
    }

    fn finish(self, world: &World) -> Result<(), Failure> {
        self.log.map(EventLog::finish).transpose()?;
        self.sampler.finish(world)
    }
}
