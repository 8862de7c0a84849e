//! `carom run`.

mod cell;
mod content;
mod dump;
mod events;
mod gsd;
mod identity;
mod options;
mod recorder;
mod report;
mod rounded;
mod schedule;
mod snapshot;
mod start;
mod xyz;

use std::path::PathBuf;
use std::sync::Arc;

use carom::{Goal, Stop, World};

use self::content::Content;
use self::identity::RunId;
use self::options::Options;
use self::recorder::Recorder;
use self::report::{write_json, write_report};
use self::schedule::Schedule;
use self::snapshot::SavedOutput;
use self::start::Start;
use crate::failure::{Failure, bad_input, tell};
use crate::interrupt::Interrupt;
use crate::output::{Destination, OutputFile, print, require_distinct};
use crate::progress::{EVENTS_PER_CHECK, Progress};
use crate::source::Source;

/// The events per ball between two progress checks. With fewer than about this many, threads bring no gain.
const EVENTS_PER_BALL_PER_CHECK: u64 = 13;
/// The progress bar is shown after so many recorded impacts. To read the clock for each would slow the run.
const IMPACTS_PER_LOOK_AT_CLOCK: u64 = 32;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, a snapshot, `-` for standard input, or a built-in scene's name
    scene: PathBuf,
    /// Run to T seconds [default: to rest, at most 10 s]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    until: Option<f64>,
    /// Stop sooner, once a ball has passed AT: any `sink`, `gate` or `source`, or one such as `gate.1`
    #[arg(long, value_name = "AT")]
    until_passage: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write a snapshot, which `carom run FILE` resumes bit for bit, with this run's files
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also save, and bring every file up to date, at each multiple of DT simulated seconds. The same command, started
    /// again, goes on from its last save
    #[arg(long, value_name = "DT", requires = "save", allow_negative_numbers = true)]
    save_every: Option<f64>,
    /// Use up to N threads; the result is the same for any N [default: one for each core, where that pays]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    outputs: Options,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut source = Source::open(&arguments.scene)?;
    let world = source.released_world()?;
    let outputs = arguments.outputs.names().chain(arguments.save.as_deref());
    require_distinct(&source.scene_files(&world), outputs)?;
    let start = Start::new(arguments, &source, world)?;
    // A snapshot's text takes more memory than its world, and is no longer needed.
    source.text = String::new();

    let mut run = Run::new(arguments, start)?;
    let ending = run.simulate()?;
    source.warn(run.world_mut());
    if let Ending::Failed(error) = &ending {
        // Write what was recorded up to the failure, since it helps to explain the failure.
        if error.kind() != carom::ErrorKind::BadInput {
            run.sample_end()?;
            run.close_files(true).1?;
        }
        return Err(source.failure(error));
    }
    let is_whole = run.sample_end()? && matches!(ending, Ending::Done);
    if let Some(at) = arguments.until_passage.as_ref().filter(|_| is_whole && !run.has_passed) {
        tell(format_args!("warning: no ball passed {at:?} by t = {} s", run.world.time()));
    }
    let outputs = run.save(true)?;
    let world = &*run.world;
    if !is_whole {
        return Err(interrupted(world, arguments));
    }
    print(|out| {
        let thermo = outputs.iter().find_map(|output| match &output.content {
            Content::Thermo(thermo) => Some(&**thermo),
            _ => None,
        });
        if arguments.json {
            return write_json(out, world, thermo);
        }
        write_report(out, world.scene().title.as_deref().unwrap_or(&source.origin), world, thermo)
    })
}

fn interrupted(world: &World, arguments: &Arguments) -> Failure {
    let until = arguments.until.map(|until| format!(" --until {until}")).unwrap_or_default();
    let has_files = arguments.outputs.names().next().is_some();
    let files = if has_files { ", and with the same options so do the files" } else { "" };
    let advice = arguments.save.as_ref().map_or_else(String::new, |path| {
        format!("; `carom run {}{until}` goes on from there{files}", path.display())
    });
    Failure::Interrupted(format!("interrupted at t = {} s{advice}", world.time()))
}

struct Run<'a> {
    arguments: &'a Arguments,
    /// The world. It is shared only with the thread of a slow sample, which an interrupt can abandon.
    world: Arc<World>,
    id: Option<RunId>,
    keeps_earlier_files: bool,
    end: f64,
    /// Whether the passage of `--until-passage` has come.
    has_passed: bool,
    samples: Schedule,
    saves: Schedule,
    recorders: Vec<Recorder>,
    /// The draft of the snapshot, if the run saves only at its end. Otherwise each draft is made when it is due.
    snapshot_file: Option<OutputFile>,
    keeps_earlier_snapshot: bool,
    interrupt: Interrupt,
}

enum Ending {
    Done,
    Interrupted,
    Failed(carom::Error),
}

impl<'a> Run<'a> {
    fn new(arguments: &'a Arguments, start: Start) -> Result<Self, Failure> {
        let Start { mut world, end, outputs, id, keeps_earlier_files, keeps_earlier_snapshot } = start;
        world.set_threads(arguments.threads.map_or(0, usize::from));
        let (start, Options { every, from, .. }) = (world.time(), &arguments.outputs);
        if let Some(from) = from.filter(|from| !(0.0..=end).contains(from)) {
            let advice = format!("choose a time from 0 to the end of the run, at {end} s");
            return Err(bad_input!("--from {from:?}: {advice}"));
        }
        if let Some(at) = &arguments.until_passage {
            world.require_passages_at(at).map_err(|error| bad_input!("--until-passage: {error}"))?;
        }
        let only_snapshot = if arguments.save_every.is_none() { arguments.save.as_deref() } else { None };
        let mut run = Self {
            arguments,
            world: Arc::new(world),
            id,
            keeps_earlier_files,
            keeps_earlier_snapshot,
            end,
            has_passed: false,
            samples: Schedule::new("--every", *every, start.max(from.unwrap_or(0.0)), end)?,
            saves: Schedule::new("--save-every", arguments.save_every, start.next_up(), end)?,
            recorders: Vec::new(),
            interrupt: Interrupt::catch(),
            snapshot_file: only_snapshot.map(OutputFile::create).transpose()?,
        };
        run.open_files(outputs)?;
        if arguments.save.is_some() {
            snapshot::require_room(run.recorders.iter().map(|recorder| &recorder.content))?;
        }
        Ok(run)
    }

    fn world_mut(&mut self) -> &mut World {
        Arc::make_mut(&mut self.world)
    }

    fn open_files(&mut self, mut saved: Vec<SavedOutput>) -> Result<(), Failure> {
        let options = &self.arguments.outputs;
        for request in options.requests(&self.world)? {
            let own =
                saved.iter().position(|saved| saved.option == request.option).map(|at| saved.remove(at));
            self.recorders.push(Recorder::open(request, own, options, self.keeps_earlier_files)?);
        }
        Ok(())
    }

    /// Runs until the end or an interrupt. An engine error is returned as an `Ending`, a file error as a `Failure`.
    fn simulate(&mut self) -> Result<Ending, Failure> {
        let (start, mut progress) = (self.world.time(), Progress::new());
        let contents = || self.recorders.iter().map(|recorder| &recorder.content);
        let records_impacts = contents().any(|content| matches!(content, Content::Events(_)));
        let last_passage = self.arguments.until_passage.as_deref();
        let sees_passages =
            last_passage.is_some() || contents().any(|content| matches!(content, Content::Passages));
        let (interrupt, mut recorded) = (self.interrupt.clone(), 0u64);
        let events = EVENTS_PER_CHECK.max(EVENTS_PER_BALL_PER_CHECK * self.world.ball_count() as u64);
        while !interrupt.is_asked() {
            let due = self.samples.due.min(self.saves.due);
            let mut goal = Goal::time(if due <= self.end { due } else { self.end }).or_events(events);
            if self.arguments.until.is_none() {
                goal = goal.or_rest();
            }
            if records_impacts {
                goal = goal.or_impact();
            }
            if sees_passages {
                goal = goal.or_passage();
            }
            match self.world_mut().advance_while(goal, &mut || !interrupt.is_asked()) {
                Err(error) => return Ok(Ending::Failed(error)),
                Ok(Stop::Impact(impact)) => {
                    for recorder in &mut self.recorders {
                        recorder.record_impact(&self.world, &impact)?;
                    }
                    recorded += 1;
                    if !recorded.is_multiple_of(IMPACTS_PER_LOOK_AT_CLOCK) {
                        continue;
                    }
                }
                Ok(Stop::Passage(passage)) => {
                    self.recorders.iter_mut().try_for_each(|recorder| recorder.record_passage(&passage))?;
                    if last_passage.is_some_and(|at| passage.is_at(at)) {
                        // Whatever else is due at this same time still happens, and is recorded.
                        (self.end, self.has_passed) = (self.world.time(), true);
                    }
                }
                Ok(Stop::Events | Stop::Interrupted) => {}
                Ok(_) if self.world.time() == due => self.do_what_is_due(due)?,
                Ok(_) => return Ok(Ending::Done),
            }
            progress.show((self.world.time() - start) / (self.end - start), self.world.time());
        }
        Ok(Ending::Interrupted)
    }

    fn do_what_is_due(&mut self, time: f64) -> Result<(), Failure> {
        if self.samples.due == time {
            self.samples.advance();
            self.recorders.iter_mut().try_for_each(|file| file.sample(&self.world, &self.interrupt))?;
        }
        if self.saves.due == time {
            self.saves.advance();
            // Skip this save if the run is ending, since the final save follows.
            if time < self.end && !self.interrupt.is_asked() {
                let outputs = self.save(false)?;
                self.open_files(outputs)?;
            }
        }
        Ok(())
    }

    /// Samples the final state for each file that has no sample yet. Returns false if an interrupt prevented that.
    fn sample_end(&mut self) -> Result<bool, Failure> {
        let lacking = |recorders: &[Recorder]| recorders.iter().filter(|file| file.lacks_samples()).count();
        let before = lacking(&self.recorders);
        self.recorders.iter_mut().try_for_each(|file| file.sample_end(&self.world, &self.interrupt))?;
        if self.arguments.outputs.every.is_some() && lacking(&self.recorders) < before {
            tell("warning: the run ended before its first sample, so its last state is the only one");
        }
        Ok(lacking(&self.recorders) == 0)
    }

    /// Closes every file. Returns those that were brought up to date, and the first error among the others.
    fn close_files(&mut self, is_last: bool) -> (Vec<SavedOutput>, Result<(), Failure>) {
        let (mut outputs, mut outcome) = (Vec::new(), Ok(()));
        for recorder in self.recorders.drain(..) {
            outcome = outcome.and(recorder.close(&self.world, is_last).map(|output| outputs.extend(output)));
        }
        (outputs, outcome)
    }

    /// Writes the files and then the snapshot, so that the snapshot is never ahead of them.
    fn save(&mut self, is_last: bool) -> Result<Vec<SavedOutput>, Failure> {
        let (outputs, outcome) = self.close_files(is_last);
        let file = match (self.snapshot_file.take(), &self.arguments.save) {
            // This is the run's only snapshot and holds all its work, so write it even if an output file failed.
            (Some(file), _) => file,
            (None, Some(name)) if outcome.is_ok() => {
                OutputFile::at(Destination::new(name)?, std::mem::take(&mut self.keeps_earlier_snapshot))?
            }
            (None, _) => return outcome.map(|()| outputs),
        };
        outcome.and(snapshot::write(file, &self.world, &outputs, self.id.as_ref())).map(|()| outputs)
    }
}
