//! Quantities against time, or against one another.

use carom::World;
use carom_draw::kit::{Rank, cleaned};
use carom_draw::numbers::{named_value, round_step};
use carom_draw::reading::Visibility;
use carom_draw::{Ink, Pen, Playback, Words};
use glam::DVec2;

use super::csv_writer::CsvWriter;
use super::curves::{Curve, GraphKind};
use super::plot::{Chart, ChartBuilder, padded};
use super::record::Record;
use super::sample::Sample;
use crate::tracks::Tracks;

/// The least time that a graph spans, in seconds on the screen.
const SHORTEST: f64 = 2.0;
/// The opacity of the part of a curve that lies after the present, once the user has gone back in time.
const FUTURE_OPACITY: f64 = 0.3;
/// A rank after every sample.
const END: Rank = (f64::INFINITY, 0, 0);

/// What a graph is to show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Graph<'a> {
    /// The name of one of [`Record::graphs`].
    pub name: &'a str,
    /// The horizontal axis: the name of one of [`Record::abscissas`], or else the time.
    pub against: &'a str,
    /// The width in seconds of a time window around the present. `None` shows the whole run.
    pub window: Option<f64>,
    /// Measured data, which show beside positions against time.
    pub tracks: Option<&'a Tracks>,
}

impl<'a> From<&'a str> for Graph<'a> {
    fn from(name: &'a str) -> Self {
        Self { name, against: "", window: None, tracks: None }
    }
}

impl Graph<'_> {
    /// Whether it can be drawn only from a record [with forces](Record::with_forces).
    pub fn needs_forces(&self) -> bool {
        let across = self.against.split_once('/').map(|(name, _)| name);
        across.into_iter().chain([self.name]).filter_map(GraphKind::named).any(|kind| kind.needs_forces())
    }
}

/// What a [`Graph`] shows of one record.
struct Layout {
    title: String,
    curves: Vec<Curve>,
    /// The curve that replaces time on the horizontal axis. Its name is the axis title.
    across: Option<Curve>,
}

impl Layout {
    fn all_curves(&self) -> impl Iterator<Item = &Curve> {
        self.across.iter().chain(&self.curves)
    }

    /// Whether `sample` has a true value for each curve.
    fn can_use(&self, sample: &Sample) -> bool {
        !sample.is_before_impact || self.all_curves().all(|curve| curve.quantity.is_known_before_impact())
    }
}

impl Record {
    /// The graphs that `visibility` allows: each one's name, its title, and whether it follows the chosen ball.
    pub fn graphs(
        &self,
        world: &World,
        visibility: &Visibility,
        words: &Words,
    ) -> Vec<(String, String, bool)> {
        let entry = |(kind, _): (GraphKind, _)| (kind.name.clone(), kind.title(words), kind.follows_ball());
        self.allowed(world, visibility, words).map(entry).collect()
    }

    /// The curves that `visibility` allows in place of the time: each one's name for [`Graph::against`], and its title.
    pub fn abscissas(&self, world: &World, visibility: &Visibility, words: &Words) -> Vec<[String; 2]> {
        let entries = |(kind, curves): (GraphKind, Vec<Curve>)| {
            let title = kind.title(words);
            curves.into_iter().map(move |curve| [format!("{}/{}", kind.name, curve.key), curve.title(&title)])
        };
        self.allowed(world, visibility, words).flat_map(entries).collect()
    }

    /// Whether `visibility` allows every curve of `graph`.
    pub fn may_show(&self, graph: Graph, world: &World, visibility: &Visibility, words: &Words) -> bool {
        self.layout(graph, world, END, words).all_curves().all(|curve| visibility.allows(curve.quantity))
    }

    fn allowed(
        &self,
        world: &World,
        visibility: &Visibility,
        words: &Words,
    ) -> impl Iterator<Item = (GraphKind, Vec<Curve>)> {
        GraphKind::all().filter_map(|kind| {
            let curves = kind.curves(self, world, END, words);
            // A named graph of balls or joints stays in the list of a scene that has none yet.
            let is_listed =
                !curves.is_empty() || kind.is_named && kind.follows_ball() && visibility.shows_dynamics;
            (is_listed && curves.iter().all(|curve| visibility.allows(curve.quantity)))
                .then_some((kind, curves))
        })
    }

    /// Finds the title and the curves of `graph`. An unknown name gives no curves.
    fn layout(&self, graph: Graph, world: &World, now: Rank, words: &Words) -> Layout {
        let across = graph.against.split_once('/').and_then(|(name, key)| {
            let kind = GraphKind::named(name)?;
            let curve = kind.curves(self, world, END, words).into_iter().find(|curve| curve.key == key)?;
            Some(Curve { name: curve.title(&kind.title(words)), ..curve })
        });
        let shown = GraphKind::named(graph.name)
            .map(|kind| (kind.title(words), kind.curves(self, world, now, words)));
        let (title, curves) = shown.unwrap_or_default();
        Layout { title, curves, across }
    }

    /// The picture of `graph`.
    pub fn chart(&self, graph: Graph, playback: &Playback, size: DVec2, words: &Words) -> Chart {
        let (world, now) = (playback.world(), self.present(playback));
        let layout = self.layout(graph, world, now.rank, words);
        if graph.name == "tension" && layout.curves.is_empty() {
            return ChartBuilder::new(size, &layout.title, &[]).empty(words.get("graph.no_joints"));
        }
        let measured =
            match (["x", "y"].iter().position(|&name| name == graph.name), graph.tracks, &layout.across) {
                (Some(axis), Some(tracks), None) => tracks.along(axis, &self.balls, world),
                _ => Vec::new(),
            };
        let dots = || measured.iter().flat_map(|track| &track.2);
        let end = dots().map(|dot| dot.x).fold(self.end_of_motion().max(now.time()), f64::max);
        let [from, to] = time_axis(graph.window, now.time(), end, self.pace);
        let is_shown = |sample: &&Sample| (from..=to).contains(&sample.time()) && layout.can_use(sample);
        let (mut past, mut future): (Vec<&Sample>, Vec<&Sample>) =
            self.samples().filter(is_shown).partition(|sample| sample.rank <= now.rank);
        past.push(&now);
        future.insert(0, &now);
        let shown = || past.iter().chain(&future);
        let scale_of =
            |curve: &Curve| shown().map(|sample| curve.quantity.scale(&sample.scales)).fold(0.0, f64::max);

        let values = layout.curves.iter().flat_map(|curve| shown().map(|sample| sample.value(curve.column)));
        let values = values.chain(dots().filter(|dot| (from..=to).contains(&dot.x)).map(|dot| dot.y));
        let (low, high) =
            values.fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let scale = layout.curves.first().map_or(0.0, scale_of).max(high - low);
        let mut legend: Vec<(Pen, String)> = Vec::new();
        for (index, curve) in layout.curves.iter().enumerate() {
            let value = cleaned(now.value(curve.column), scale);
            let value =
                if value.is_nan() { words.get("reading.none").to_owned() } else { words.rounded(value, 4) };
            legend.push((pen(curve.ink, index), named_value(&curve.name, &value, words)));
        }
        for (name, ink, _) in &measured {
            legend.push((Pen::line(*ink, 3.0).dashed(), words.say("data.entry", &[("name", name)])));
        }

        let across = layout.across.as_ref().map(|curve| (curve.column, scale_of(curve)));
        let x = |sample: &Sample| {
            across.map_or(sample.time(), |(column, scale)| cleaned(sample.value(column), scale))
        };
        let ([from, to], x_title) = match &layout.across {
            Some(curve) => {
                (padded(shown().map(|sample| DVec2::X * x(sample))).map(|corner| corner.x), &*curve.name)
            }
            None => ([from, to], words.get("graph.time")),
        };
        let range = [DVec2::new(from, cleaned(low, scale)), DVec2::new(to, cleaned(high, scale))];
        let mut axes = ChartBuilder::new(size, &layout.title, &legend).axes(range, x_title, words);
        if across.is_none() {
            axes.upright(now.time(), Pen::line(Ink::Muted, 1.0));
        }
        for (curve, &(pen, _)) in layout.curves.iter().zip(&legend) {
            let point = |sample: &&Sample| DVec2::new(x(sample), sample.value(curve.column));
            axes.curve(future.iter().map(point), pen.faded(FUTURE_OPACITY));
            axes.curve(past.iter().map(point), pen);
            axes.dot(point(&&now), 3.5, curve.ink);
        }
        for (_, ink, dots) in &measured {
            for &dot in dots {
                if axes.holds(dot) {
                    axes.dot(dot, 2.0, *ink);
                }
            }
        }
        axes.finish()
    }

    /// The samples of `graph` for the whole run, as CSV. The time comes first, and then any other horizontal axis. An
    /// impact has a row for before and one for after, unless the engine cannot tell a value before it.
    pub fn csv<'a>(&self, graph: impl Into<Graph<'a>>, world: &World, words: &Words) -> String {
        let layout = self.layout(graph.into(), world, END, words);
        let mut headings = vec![words.get("graph.time").to_owned()];
        headings.extend(layout.across.iter().map(|curve| curve.name.clone()));
        headings.extend(layout.curves.iter().map(|curve| curve.title(&layout.title)));
        let mut csv = CsvWriter::new(headings, words);
        for sample in self.samples().filter(|sample| layout.can_use(sample)) {
            let values = layout.all_curves().map(|curve| sample.value(curve.column));
            csv.row([sample.time()].into_iter().chain(values));
        }
        csv.finish()
    }
}

/// The first and the last time shown, for a run that stands at `now` and has something to show until `end`.
fn time_axis(window: Option<f64>, now: f64, end: f64, pace: f64) -> [f64; 2] {
    if let Some(window) = window {
        let to = (now + 0.25 * window).min(end).max(window);
        return [to - window, to];
    }
    // The axis grows in steps, so that the curves mostly stand still.
    let shortest = SHORTEST * pace;
    let step = round_step(end.max(shortest) / 4.0);
    [0.0, ((end / step).ceil() * step).max(shortest)]
}

/// The pen of the curve with this index. Neighbours differ in their dashes as well as their colour.
fn pen(ink: Ink, index: usize) -> Pen {
    let mut pen = Pen::line(ink, if index % 6 < 3 { 2.25 } else { 1.25 });
    pen.dash = [0.0, 7.0, 3.5][index % 3];
    pen
}
