//! `carom explain`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use carom::{Goal, Impact, Stop, World};
use carom_draw::{Explanation, Theme, Words};

use crate::failure::{Failure, bad_input};
use crate::output::{OutputFile, format_of, print};
use crate::parsers::{theme, time};
use crate::progress::{EVENTS_PER_CHECK, Progress};
use crate::render::chosen_ball;
use crate::source::Source;

const TEXT_WIDTH: usize = 90;
/// The simulated seconds that are searched for the impact when `--until` is not given.
const SEARCHED_SECONDS: f64 = 1000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, a snapshot, `-` for standard input, or a built-in scene's name
    scene: PathBuf,
    /// Which impact, from 1
    #[arg(long, value_name = "K", default_value = "1")]
    impact: NonZeroU64,
    /// Explain the forces at T seconds, in place of an impact
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["impact", "until"])]
    at: Option<f64>,
    /// Explain the forces on this ball, by name or index [default: both of two balls, or the first of more]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["impact", "until"])]
    ball: Option<String>,
    /// Write a picture series to this .svg file, in place of the text
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The colours of the series
    #[arg(long, value_parser = theme(), default_value = "light", ignore_case = true, requires = "out")]
    theme: Theme,
    /// Look for the impact up to T seconds [default: 1000 s after the start]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    until: Option<f64>,
}

pub fn explain(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(out) = &arguments.out {
        format_of("--out", out, &["svg"])?;
    }
    let file = arguments.out.as_deref().map(OutputFile::create_or_exit_on_signal).transpose()?;
    let source = Source::open(&arguments.scene)?;
    let mut world = source.released_world()?;
    let explanation = if arguments.at.is_some() || arguments.ball.is_some() {
        explain_forces(arguments, &source, &mut world)?
    } else {
        let until = arguments.until.unwrap_or(world.time() + SEARCHED_SECONDS * world.scene().pace);
        let impact = find(&source, &mut world, arguments.impact.get(), until)?;
        Explanation::of(&world, &impact, &Words::english())
    };
    source.warn(&mut world);
    let Some(file) = file else { return print(|out| write_text(out, &explanation)) };
    file.finish_with(explanation.sheet().to_svg(arguments.theme, &explanation.title).as_bytes())
}

fn explain_forces(arguments: &Arguments, source: &Source, world: &mut World) -> Result<Explanation, Failure> {
    let (start, at) = (world.time(), arguments.at.unwrap_or(world.time()));
    if at < start {
        return Err(bad_input!("--at {at}: the snapshot starts later, at {start} s"));
    }
    let ball = arguments.ball.as_deref().map(|name| chosen_ball(world, name)).transpose()?;
    let (goal, mut progress) = (Goal::time(at).or_events(EVENTS_PER_CHECK), Progress::new());
    while world.advance(goal).map_err(|error| source.failure(&error))? != Stop::Time {
        progress.show((world.time() - start) / (at - start), world.time());
    }
    Explanation::of_forces(world, ball, &Words::english())
        .ok_or_else(|| bad_input!("{}: it has no ball", source.origin))
}

fn find(source: &Source, world: &mut World, wanted: u64, until: f64) -> Result<Impact, Failure> {
    let goal = Goal::time(until).or_rest().or_impact().or_events(EVENTS_PER_CHECK);
    let (mut count, mut progress) = (0, Progress::new());
    let ending = loop {
        match world.advance(goal).map_err(|error| source.failure(&error))? {
            Stop::Impact(impact) if count + 1 == wanted => return Ok(*impact),
            Stop::Impact(_) => count += 1,
            Stop::Events => {}
            Stop::Rest => break "before everything is at rest".to_owned(),
            _ => break format!("by t = {until} s; --until looks further"),
        }
        progress.show(count as f64 / wanted as f64, world.time());
    };
    let advice = if count == 0 { "; --at T explains the forces at a time" } else { "" };
    Err(bad_input!("{}: there is no impact {wanted}; the run has {count} {ending}{advice}", source.origin))
}

fn write_text(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    writeln!(out, "{}", explanation.title)?;
    let indented = textwrap::Options::new(TEXT_WIDTH).initial_indent("   ").subsequent_indent("   ");
    for (number, step) in (1..).zip(&explanation.steps) {
        writeln!(out, "\n{number}. {}\n{}", step.heading, textwrap::fill(&step.caption, &indented))?;
        step.lines.iter().try_for_each(|line| writeln!(out, "     {line}"))?;
    }
    Ok(())
}
