//! Quantities against time, or against one another.

use carom::World;
use carom_draw::kit::{Rank, cleaned};
use carom_draw::{Ink, Pen, Playback, Words};
use glam::DVec2;

use super::csv_writer::{Cell, CsvWriter};
use super::plot::{Axes, Chart, Heading, padded, series_pen};
use super::record::Record;
use super::sample::Sample;
use super::series::{Quantity, Series};
use crate::lesson::Visibility;
use crate::numbers::round_step;
use crate::tracks::Tracks;

/// The least time that a graph spans, in seconds.
const SHORTEST: f64 = 2.0;
/// Points nearer than this to the one before, in pixels, add nothing to a curve.
const FINEST: f64 = 0.4;
/// After going back, what is still to come is drawn this faintly.
const FUTURE_OPACITY: f64 = 0.3;
const END: Rank = (f64::INFINITY, 0, 0);

/// What a graph is to show.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Graph<'a> {
    /// What goes up.
    pub quantity: Quantity,
    /// What goes across: one of [`Record::abscissas`], or else the time.
    pub against: &'a str,
    /// The seconds around the present that it keeps to, if it does not show the whole run.
    pub window: Option<f64>,
    /// Measured data, which show beside positions against time.
    pub tracks: Option<&'a Tracks>,
}

impl From<Quantity> for Graph<'_> {
    fn from(quantity: Quantity) -> Self {
        Self { quantity, against: "", window: None, tracks: None }
    }
}

/// One curve as what goes across.
struct Abscissa {
    quantity: Quantity,
    series: Series,
}

impl Abscissa {
    fn title(&self, words: &Words) -> String {
        format!("{}: {}", self.quantity.title(words), self.series.name)
    }
}

impl Record {
    /// `quantity` over the whole run, or over the `window` of seconds that holds the present.
    pub fn graph(
        &self,
        quantity: Quantity,
        window: Option<f64>,
        playback: &Playback,
        size: DVec2,
        words: &Words,
    ) -> Chart {
        self.chart(Graph { window, ..quantity.into() }, playback, size, words)
    }

    /// Each curve that `visibility` lets go across in place of the time: its name for [`Graph::against`], and its title.
    pub fn abscissas(&self, world: &World, visibility: &Visibility, words: &Words) -> Vec<[String; 2]> {
        let of_quantity = |(name, quantity): (&'static str, Quantity)| {
            let all = self.series(quantity, world, END, words).into_iter();
            all.map(move |series| {
                [format!("{name}/{}", series.key), Abscissa { quantity, series }.title(words)]
            })
        };
        Quantity::NAMED
            .into_iter()
            .filter(|entry| visibility.shows_graph(entry.1))
            .flat_map(of_quantity)
            .collect()
    }

    fn abscissa(&self, against: &str, world: &World, words: &Words) -> Option<Abscissa> {
        let (quantity, key) =
            against.split_once('/').and_then(|(name, key)| Some((Quantity::named(name)?, key)))?;
        let series = self.series(quantity, world, END, words).into_iter().find(|series| series.key == key)?;
        Some(Abscissa { quantity, series })
    }

    /// The picture of `graph`.
    pub fn chart(&self, graph: Graph, playback: &Playback, size: DVec2, words: &Words) -> Chart {
        let (Graph { quantity, window, .. }, world, now) = (graph, playback.world(), self.present(playback));
        let abscissa = self.abscissa(graph.against, world, words);
        let measured = match (quantity, graph.tracks, &abscissa) {
            (Quantity::Position(axis), Some(tracks), None) => tracks.along(axis, &self.followed.balls, world),
            _ => Vec::new(),
        };
        let dots = || measured.iter().flat_map(|track| &track.2);
        let end = dots().map(|dot| dot.x).fold(self.end_of_motion().max(now.time()), f64::max);
        let to = window.map_or(whole_span(end), |window| (now.time() + 0.25 * window).min(end).max(window));
        let from = window.map_or(0.0, |window| to - window);
        let in_view = self
            .samples()
            .skip_while(|sample| sample.time() < from)
            .filter(|sample| has(sample, quantity, &abscissa));
        let (mut past, future): (Vec<&Sample>, Vec<&Sample>) =
            in_view.take_while(|sample| sample.time() <= to).partition(|sample| sample.rank <= now.rank);
        past.push(&now);
        let future = [&[&now], &future[..]].concat();
        let shown = [&past[..], &future].concat();

        let series = self.series(quantity, world, now.rank, words);
        let values = series.iter().flat_map(|series| shown.iter().map(|sample| (series.value)(sample)));
        let values = values.chain(dots().filter(|dot| (from..=to).contains(&dot.x)).map(|dot| dot.y));
        let (low, high) =
            values.fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let scale = rounding_scale(quantity, &shown, high - low);
        let entry = |(index, series): (usize, &Series)| {
            let value = Some((series.value)(&now)).filter(|value| !value.is_nan());
            let value = value.map_or(words.get("reading.none").to_owned(), |value| {
                words.rounded(cleaned(value, scale), 4)
            });
            (
                series_pen(series.ink, index),
                words.say("graph.entry", &[("name", &series.name), ("value", &value)]),
            )
        };
        let mut legend: Vec<(Pen, String)> = series.iter().enumerate().map(entry).collect();
        legend.extend(measured.iter().map(|(name, ink, _)| {
            (Pen::line(*ink, 3.0).dashed(), words.say("data.entry", &[("name", name)]))
        }));
        let mut heading = Heading::new(size, &quantity.title(words), &legend);
        if quantity == Quantity::Tension && series.is_empty() {
            heading.note(words.get("graph.no_joints"));
            return heading.finish();
        }

        let across_scale =
            abscissa.as_ref().map_or(0.0, |across| rounding_scale(across.quantity, &shown, 0.0));
        let across = |sample: &Sample| {
            abscissa
                .as_ref()
                .map_or(sample.time(), |across| cleaned((across.series.value)(sample), across_scale))
        };
        let spread = shown.iter().map(|sample| DVec2::X * across(sample)).filter(|point| point.is_finite());
        let [from, to] = if abscissa.is_some() {
            padded(spread.clone().chain(spread.count().eq(&0).then_some(DVec2::ZERO))).map(|corner| corner.x)
        } else {
            [from, to]
        };
        let range = [DVec2::new(from, cleaned(low, scale)), DVec2::new(to, cleaned(high, scale))];
        let title =
            abscissa.as_ref().map_or(words.get("graph.time").to_owned(), |across| across.title(words));
        let axes = Axes::draw(&mut heading, range, &title, words);
        if abscissa.is_none() {
            let [foot, head] = axes.upright(now.time());
            heading.builder.line(foot, head, Pen::line(Ink::Muted, 1.0));
        }
        for (series, &(pen, _)) in series.iter().zip(&legend) {
            let pixel = |sample: &Sample| axes.pixel(across(sample), (series.value)(sample));
            for (samples, pen) in [(&future, pen.faded(FUTURE_OPACITY)), (&past, pen)] {
                let mut points: Vec<DVec2> = samples.iter().map(|sample| pixel(sample)).collect();
                points.dedup_by(|next, kept| next.distance(*kept) < FINEST);
                points.split(|point| point.is_nan()).for_each(|piece| heading.builder.curve(piece, pen));
            }
            if !pixel(&now).is_nan() {
                heading.builder.disc(pixel(&now), 3.5, Pen::fill(series.ink));
            }
        }
        for (_, ink, dots) in &measured {
            for dot in dots.iter().filter(|&&dot| axes.holds(dot)) {
                heading.builder.disc(axes.pixel(dot.x, dot.y), 2.0, Pen::fill(*ink));
            }
        }
        heading.finish()
    }

    /// The whole run's samples of a quantity, after the time and anything else that it is set against. An impact has
    /// two rows with its time: before and after. Tension has only the second.
    pub fn csv<'a>(&self, graph: impl Into<Graph<'a>>, world: &World, words: &Words) -> String {
        let Graph { quantity, against, .. } = graph.into();
        let abscissa = self.abscissa(against, world, words);
        let own: Vec<Abscissa> = self
            .series(quantity, world, END, words)
            .into_iter()
            .map(|series| Abscissa { quantity, series })
            .collect();
        let columns = || abscissa.iter().chain(&own);
        let mut csv = CsvWriter::new(words);
        csv.cells(
            [words.get("graph.time").to_owned()]
                .into_iter()
                .chain(columns().map(|column| column.title(words)))
                .map(Cell::Text),
        );
        for sample in self.samples().filter(|sample| has(sample, quantity, &abscissa)) {
            let values =
                [sample.time()].into_iter().chain(columns().map(|column| (column.series.value)(sample)));
            csv.cells(values.map(|value| Cell::Number(Some(value).filter(|value| !value.is_nan()))));
        }
        csv.finish()
    }
}

fn has(sample: &Sample, quantity: Quantity, abscissa: &Option<Abscissa>) -> bool {
    quantity.is_in(sample) && abscissa.as_ref().is_none_or(|across| across.quantity.is_in(sample))
}

/// A momentum of zero is the sum of large parts, and holds their rounding. `span` is that of the values.
fn rounding_scale(quantity: Quantity, samples: &[&Sample], span: f64) -> f64 {
    let largest = |kind: usize| samples.iter().map(|sample| sample.momentum_scales[kind]).fold(0.0, f64::max);
    match quantity {
        Quantity::Momentum | Quantity::BallMomentum(_) => largest(0),
        Quantity::AngularMomentum => largest(1),
        Quantity::Work => samples.iter().map(|sample| sample.energy().abs()).fold(span, f64::max),
        _ => span,
    }
}

/// The time axis for a run that ends at `end`. It grows in steps, so that the curves mostly stand still.
fn whole_span(end: f64) -> f64 {
    let step = round_step(end.max(SHORTEST) / 4.0);
    ((end / step).ceil() * step).max(SHORTEST)
}
