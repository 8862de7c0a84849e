//! `carom render`.

use std::io;
use std::path::PathBuf;

use carom::World;
use carom_draw::kit::find_ball;
use carom_draw::{Animation, Coloring, Layers, Playback, Stage, Theme, Words};
use carom_lab::page::Showing;
use rayon::prelude::*;

use crate::failure::{Failure, bad_input};
use crate::output::{OutputFile, extension, format_of, require_distinct};
use crate::page;
use crate::parsers::{theme, time};
use crate::progress::Progress;
use crate::raster::{Gif, Rasterizer};

use crate::source::Source;

const DEFAULT_WIDTH: u16 = 640;
/// How long a GIF shows each frame, in hundredths of a second.
const FRAME_DELAY: u16 = 3;
/// How long a GIF shows the last frame of a run that ends at rest, in hundredths of a second.
const RESTING_DELAY: u16 = 100;
const MOST_FRAMES: f64 = 20_000.0;
/// A GIF's frames are drawn in batches of so many for each core, on up to so many cores. A batch is held in memory.
const FRAMES_PER_CORE: usize = 2;
const MOST_CORES: usize = 8;
/// The most balls in an animated SVG. Browsers stall on more.
const MOST_ANIMATED_BALLS: usize = 1000;
/// At this many times an animation looks where the balls that its view follows have got to.
const VIEW_SAMPLES: u32 = 200;
const MOST_SEGMENTS: usize = 400_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, a snapshot, `-` for standard input, or a built-in scene's name
    scene: PathBuf,
    /// The .svg, .png, .gif or .html file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// With an .html page, also write the figure as HTML to paste into a page of your own
    #[arg(long, value_name = "FILE")]
    snippet: Option<PathBuf>,
    /// The time of a still, or the start of an animation [default: the scene's start]
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    at: Option<f64>,
    /// The end of an animation; it makes an .svg move [default for .gif: at rest, after at most 10 s]
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Layers to switch on, from velocities,trails,forces,centre,impacts,masses,angles,
    /// free-body,accelerations,momenta,energy,ghosts
    #[arg(long, value_name = "LAYERS")]
    show: Option<Layers>,
    /// The ball that has the free-body diagram, by name or index [default: both of two balls, or the first of more]
    #[arg(long, value_name = "NAME", requires = "show")]
    ball: Option<String>,
    /// What the balls' colours show: speed, species, psi6, stress, mass or own [default: the scene's color_by]
    #[arg(long, value_name = "WHAT")]
    color_by: Option<Coloring>,
    /// The colours [default: light]
    #[arg(long, value_parser = theme(), ignore_case = true)]
    theme: Option<Theme>,
    /// The width in CSS pixels [default: 640]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(120..=2000))]
    width: Option<u16>,
    /// Pixels for each CSS pixel of a .png or .gif, from 1 to 4 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4))]
    density: Option<u16>,
    /// Simulated seconds for each second of an animation; 0.1 is slow motion [default: the scene's pace]
    #[arg(long, value_name = "FACTOR", value_parser = factor, allow_negative_numbers = true)]
    speed: Option<f64>,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|factor| (1e-15..=1e15).contains(factor)).ok_or("give a positive number")
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    StillSvg,
    Png,
    MovingSvg(f64),
    Gif,
    Html,
}

impl Arguments {
    /// The layers of `--show`, with the ball of `--ball`.
    fn layers(&self, world: &World) -> Result<Layers, Failure> {
        let mut layers = self.show.unwrap_or_default();
        if let Some(name) = &self.ball {
            if !layers.free_body {
                return Err(bad_input!(
                    "--ball {name}: only the layer free-body uses it; add that to --show"
                ));
            }
            layers.ball = Some(chosen_ball(world, name)?);
        }
        Ok(layers)
    }

    /// Returns the format that `--out` asks for. Fails if an option was given that this format would ignore.
    fn format(&self) -> Result<Format, Failure> {
        let refuse = |cause: &str| bad_input!("--out {}: {cause}", self.out.display());
        let (format, name, takes) = match (&*extension(&self.out), self.until) {
            ("svg", None) => (Format::StillSvg, "a still SVG", "at show color-by theme width"),
            ("svg", Some(end)) => {
                (Format::MovingSvg(end), "an animated SVG", "at until color-by theme width speed")
            }
            ("png", _) => (Format::Png, "a PNG", "at show color-by theme width density"),
            ("gif", _) => (Format::Gif, "a GIF", "at until show color-by theme width density speed"),
            ("html", _) => (Format::Html, "a page", "show color-by snippet"),
            _ => return Err(refuse("the name must end in .svg, .png, .gif or .html")),
        };
        let given = [
            ("at", self.at.is_some()),
            ("until", self.until.is_some()),
            ("show", self.show.is_some()),
            ("color-by", self.color_by.is_some()),
            ("theme", self.theme.is_some()),
            ("width", self.width.is_some()),
            ("density", self.density.is_some()),
            ("speed", self.speed.is_some()),
            ("snippet", self.snippet.is_some()),
        ];
        let ignored = given.iter().find(|&&(option, is_given)| is_given && !takes.contains(option));
        let Some((option, _)) = ignored else { return Ok(format) };
        Err(refuse(&format!("{name} has no use for --{option}; it takes --{}", takes.replace(' ', ", --"))))
    }
}

/// The index of the ball that `--ball` names.
pub fn chosen_ball(world: &World, name: &str) -> Result<usize, Failure> {
    find_ball(world, name, &Words::english()).map_err(|cause| bad_input!("--ball: {cause}"))
}

pub fn render(arguments: &Arguments) -> Result<(), Failure> {
    let format = arguments.format()?;
    require_distinct(&[], [&arguments.out].into_iter().chain(&arguments.snippet).map(PathBuf::as_path))?;
    let mut file = OutputFile::create_or_exit_on_signal(&arguments.out)?;
    let source = Source::open(&arguments.scene)?;
    if format == Format::Html {
        let mut showing = Showing::from(match arguments.ball {
            Some(_) => arguments.layers(&source.world()?)?,
            None => arguments.show.unwrap_or_default(),
        });
        showing.coloring = arguments.color_by.unwrap_or_default();
        let whole = page::self_contained(&source, showing.clone())?;
        if let Some(path) = &arguments.snippet {
            format_of("--snippet", path, &["html"])?;
            let snippet = page::snippet(&source, showing, &arguments.out)?;
            OutputFile::create(path)?.finish_with(snippet.as_bytes())?;
        }
        return file.finish_with(whole.as_bytes());
    }
    // A still picture of the start shows a held ball before its release.
    let is_start = matches!(format, Format::StillSvg | Format::Png) && arguments.at.is_none();
    let world = if is_start { source.world()? } else { source.released_world()? };
    let mut renderer = Renderer::new(arguments, &source, world)?;
    match format {
        Format::Gif => renderer.write_gif(file),
        Format::MovingSvg(end) => file.finish_with(renderer.animate(end)?.as_bytes()),
        Format::Png => {
            let rasterizer = Rasterizer::new(arguments.density.unwrap_or(1));
            file.write(|out| out.write_all(&rasterizer.png(&renderer.still())?))?;
            file.finish()
        }
        _ => file.finish_with(renderer.still().as_bytes()),
    }
}

/// A run that has been advanced to the time `--at`, with all that is needed to draw it.
struct Renderer<'a> {
    arguments: &'a Arguments,
    source: &'a Source,
    playback: Playback,
    stage: Stage,
    layers: Layers,
    words: Words,
    title: String,
}

impl<'a> Renderer<'a> {
    fn new(arguments: &'a Arguments, source: &'a Source, world: World) -> Result<Self, Failure> {
        let (start, at) = (world.time(), arguments.at.unwrap_or(world.time()));
        if at < start {
            return Err(bad_input!("--at {at}: the snapshot starts later, at {start} s"));
        }
        if let Some(until) = arguments.until.filter(|&until| until <= at) {
            return Err(bad_input!("--until {until}: that must be after the start, at {at} s"));
        }
        page::require_sound_labels(source, &world)?;
        let words = Words::english();
        let stage = Stage::new(&world, arguments.width.unwrap_or(DEFAULT_WIDTH).into());
        let stage = stage.colored(arguments.color_by.unwrap_or_default());
        let title = carom_draw::overview(&world, &words);
        let layers = arguments.layers(&world)?;
        let stage = stage.with_room_for(layers, &world, f64::INFINITY);
        let mut renderer =
            Self { arguments, source, playback: Playback::new(world), stage, layers, words, title };
        renderer.playback.watch_impacts(layers.impacts);
        renderer.run_to(at, &mut Progress::new(), [start, at])?;
        Ok(renderer)
    }

    fn run_to(&mut self, time: f64, progress: &mut Progress, [start, end]: [f64; 2]) -> Result<(), Failure> {
        self.playback.seek(time);
        loop {
            let outcome = self.playback.step().map_err(|error| self.source.failure(&error))?;
            let now = self.playback.world().time();
            progress.show((now - start) / (end - start), now);
            if outcome != carom_draw::Progress::Working {
                return Ok(());
            }
        }
    }

    /// The simulated seconds for each second of an animation.
    fn speed(&self) -> f64 {
        self.arguments.speed.unwrap_or(self.playback.world().scene().pace)
    }

    /// The stage for an animation that lasts until `end`. Its view cannot move, so it holds all that the scene follows.
    fn fixed_stage(&self, end: f64) -> Result<Stage, Failure> {
        let (mut stage, mut world) = (self.stage.clone(), self.playback.world().clone());
        let start = world.time();
        if world.scene().follow.is_some() {
            for sample in 0..=VIEW_SAMPLES {
                let time = start + (end - start) * f64::from(sample) / f64::from(VIEW_SAMPLES);
                world.advance_to(time).map_err(|error| self.source.failure(&error))?;
                stage = stage.spanning(&self.stage.following(&world));
            }
        }
        Ok(stage)
    }

    fn still(&self) -> String {
        let picture = self.stage.picture(&self.playback, self.layers, &self.words);
        picture.to_svg(self.arguments.theme.unwrap_or(Theme::Light), &self.title)
    }

    fn write_gif(&mut self, mut file: OutputFile) -> Result<(), Failure> {
        let start = self.playback.world().time();
        let end = self.arguments.until.unwrap_or(start + self.playback.world().scene().usual_duration());
        let interval = self.speed() * f64::from(FRAME_DELAY) / 100.0;
        let frames = ((end - start) / interval).round().max(1.0);
        if frames > MOST_FRAMES {
            return Err(bad_input!(
                "that GIF would have {frames} frames, over the limit of {MOST_FRAMES}; raise --speed or lower --until"
            ));
        }
        let density = self.arguments.density.unwrap_or(1);
        let (rasterizer, mut progress) = (Rasterizer::new(density), Progress::new());
        let mut gif = Gif::new(self.stage.size().map(|side| side as u16 * density));
        let (mut stills, batch) =
            (Vec::new(), FRAMES_PER_CORE * rayon::current_num_threads().min(MOST_CORES));
        for frame in 0..frames as u32 {
            self.run_to(start + f64::from(frame) * interval, &mut progress, [start, end])?;
            let is_over = self.arguments.until.is_none() && self.playback.is_idle();
            let delay = if is_over { RESTING_DELAY } else { FRAME_DELAY };
            stills.push((self.still(), delay));
            if stills.len() == batch || is_over || frame + 1 == frames as u32 {
                let pictures = stills.par_drain(..).map(|(svg, delay)| Ok((rasterizer.pixels(&svg)?, delay)));
                file.write(|out| out.write_all(&gif.add(pictures.collect::<io::Result<_>>()?)?))?;
            }
            if is_over {
                break;
            }
        }
        file.write(|out| out.write_all(&gif.finish()?))?;
        file.finish()
    }

    fn animate(&self, end: f64) -> Result<String, Failure> {
        let too_much = |limit: usize, things: &str| {
            bad_input!("an animated SVG holds at most {limit} {things}; write a .gif instead")
        };
        if self.playback.world().ball_count() > MOST_ANIMATED_BALLS {
            return Err(too_much(MOST_ANIMATED_BALLS, "balls"));
        }
        let mut world = self.playback.world().clone();
        let (start, mut progress) = (world.time(), Progress::new());
        let mut animation = Animation::new(self.fixed_stage(end)?, &world, end);
        while animation.advance(&mut world).map_err(|error| self.source.failure(&error))? {
            if animation.legs() > MOST_SEGMENTS {
                let things =
                    format!("segments of motion, which this run has used by t = {:.3} s", world.time());
                return Err(too_much(MOST_SEGMENTS, &things));
            }
            progress.show((world.time() - start) / (end - start), world.time());
        }
        let speed = self.speed();
        let theme = self.arguments.theme.unwrap_or(Theme::Light);
        Ok(animation.to_svg(&world, speed, theme, &self.title, &self.words))
    }
}
