//! Axes, grid and legend, as the charts share them.

use carom_draw::kit::{PictureBuilder, cleaned};
use carom_draw::{Ink, Label, Pen, Picture, Words};
use glam::DVec2;

use crate::numbers::round_step;

pub const TEXT_SIZE: f64 = 12.0;
const MARK_SIZE: f64 = 11.0;
const LINE_HEIGHT: f64 = 18.0;
/// The least room for a mark along each axis, in pixels.
const MARK_ROOM: DVec2 = DVec2::new(52.0, 32.0);
/// More than a chart has room for.
const MOST_MARKS: i32 = 64;

/// A picture of measurements.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chart {
    /// What is drawn.
    pub picture: Picture,
    /// What it shows, for someone who cannot see it.
    pub description: String,
}

/// A chart's title and legend, and the room left below them.
pub struct Heading {
    pub builder: PictureBuilder,
    /// Where the free room starts.
    pub top: f64,
    description: String,
}

impl Heading {
    pub fn new(size: DVec2, title: &str, legend: &[(Pen, String)]) -> Self {
        let mut builder = PictureBuilder::new(size);
        builder.label(
            fitted(Label::new(title, 13.0, Ink::Text).bold(), size).starting_at(DVec2::new(8.0, 14.0)),
        );
        let labels = legend.iter().map(|(pen, text)| (*pen, Label::new(text, TEXT_SIZE, Ink::Text)));
        let labels: Vec<_> = labels.collect();
        // Fixed columns keep the entries still while their numbers change.
        let half = size.x / 2.0 - 4.0;
        let columns = if labels.iter().all(|(_, label)| label.extent().x + 28.0 <= half) { 2 } else { 1 };
        for (index, (pen, label)) in labels.into_iter().enumerate() {
            let at = DVec2::new(
                9.0 + half * (index % columns) as f64,
                36.0 + LINE_HEIGHT * (index / columns) as f64,
            );
            builder.line(at, at + DVec2::X * 20.0, pen);
            builder.label(label.starting_at(at + DVec2::X * 27.0));
        }
        let entries: Vec<&str> = legend.iter().map(|(_, text)| &**text).collect();
        let description = format!("{title}. {}", entries.join("; "));
        Self { builder, top: 38.0 + LINE_HEIGHT * legend.len().div_ceil(columns) as f64, description }
    }

    /// Says why there is nothing to show.
    pub fn note(&mut self, text: &str) {
        let middle = self.builder.size() / 2.0;
        self.builder.label(fitted(Label::new(text, TEXT_SIZE, Ink::Muted), 2.0 * middle).centred_on(middle));
        self.description.push_str(text);
    }

    pub fn finish(self) -> Chart {
        Chart { picture: self.builder.finish(), description: self.description }
    }
}

/// `label`, in letters small enough for a chart of this size.
fn fitted(mut label: Label, size: DVec2) -> Label {
    label.size *= ((size.x - 16.0) / label.extent().x).clamp(0.6, 1.0);
    label
}

/// The map from a chart's values to its pixels.
pub struct Axes {
    range: [DVec2; 2],
    /// Where the range's least and greatest corner are.
    frame: [DVec2; 2],
}

impl Axes {
    /// Draws a grid under `heading` that holds `range`, with `x_title` below it.
    pub fn draw(heading: &mut Heading, range: [DVec2; 2], x_title: &str, words: &Words) -> Self {
        let ([mut low, mut high], size) = (range, heading.builder.size());
        let (bottom, right) = (size.y - 40.0, size.x - 16.0);
        if high.y - low.y <= 1e-9 * high.y.abs() {
            high.y = low.y + if low.y == 0.0 { 1.0 } else { low.y.abs() };
        }
        let y_step = round_step((high.y - low.y) * MARK_ROOM.y / (bottom - heading.top).max(MARK_ROOM.y));
        (low.y, high.y) =
            ((low.y / y_step + 1e-6).floor() * y_step, (high.y / y_step - 1e-6).ceil() * y_step);
        let label = |value: f64| Label::new(words.rounded(value, 6), MARK_SIZE, Ink::Muted);
        let widest = marks(low.y, high.y, y_step).map(|value| label(value).extent().x).fold(22.0, f64::max);
        let axes = Self {
            range: [low, high],
            frame: [DVec2::new(widest + 14.0, bottom), DVec2::new(right, heading.top)],
        };
        let builder = &mut heading.builder;
        for value in marks(low.y, high.y, y_step) {
            let [start, end] = [low.x, high.x].map(|x| axes.pixel(x, value));
            builder.line(
                start,
                end,
                if value == 0.0 { Pen::line(Ink::Muted, 1.0) } else { Pen::line(Ink::Grid, 1.0) },
            );
            let label = label(value);
            let middle = start - DVec2::X * (6.0 + label.extent().x / 2.0);
            builder.label(label.centred_on(middle));
        }
        let x_step = round_step((high.x - low.x) * MARK_ROOM.x / (right - axes.frame[0].x).max(MARK_ROOM.x));
        for value in marks(low.x, high.x, x_step) {
            let [start, end] = [low.y, high.y].map(|y| axes.pixel(value, y));
            builder.line(start, end, Pen::line(Ink::Grid, 1.0));
            builder.label(label(value).centred_on(start + DVec2::Y * 12.0));
        }
        let below = DVec2::new(axes.frame[0].x.midpoint(right), size.y - 11.0);
        builder.label(
            fitted(Label::new(x_title, TEXT_SIZE, Ink::Muted), size - 2.0 * (below - size / 2.0))
                .centred_on(below),
        );
        builder.layer();
        axes
    }

    pub fn pixel(&self, x: f64, y: f64) -> DVec2 {
        let ([low, high], [start, end]) = (self.range, self.frame);
        start + (DVec2::new(x, y) - low) / (high - low) * (end - start)
    }

    /// Whether a point lies within the axes.
    pub fn holds(&self, point: DVec2) -> bool {
        point.clamp(self.range[0], self.range[1]) == point
    }

    /// A straight line between two values, as far as it lies between the lowest and the highest y.
    pub fn line(&self, builder: &mut PictureBuilder, [from, to]: [DVec2; 2], pen: Pen) {
        let [from, to] = [from, to].map(|end| match end.y.clamp(self.range[0].y, self.range[1].y) {
            y if y == end.y => end,
            y => from.lerp(to, (y - from.y) / (to.y - from.y)),
        });
        builder.line(self.pixel(from.x, from.y), self.pixel(to.x, to.y), pen);
    }

    /// The lower and the upper end of the upright line at `x`.
    pub fn upright(&self, x: f64) -> [DVec2; 2] {
        self.range.map(|corner| self.pixel(x, corner.y))
    }
}

/// The corners of a range that holds these points with a little room, even if they all have one x or one y.
pub fn padded(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    let (low, high) = points
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)));
    let room = |axis: usize| match (high[axis] - low[axis], high[axis].abs()) {
        (span, size) if span > 1e-5 * size => 0.06 * span,
        (_, 0.0) => 1.0,
        (_, size) => 0.1 * size,
    };
    let room = DVec2::new(room(0), room(1));
    [low - room, high + room]
}

/// The multiples of `step` from `low` to `high`.
pub fn marks(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step - 1e-6).ceil();
    let values = (0..MOST_MARKS).map(move |index| cleaned((first + f64::from(index)) * step, step));
    values.take_while(move |&value| value <= high + 1e-6 * step)
}

/// Lines that follow one another differ in their dashes as well as their colour.
pub fn series_pen(ink: Ink, index: usize) -> Pen {
    let mut pen = Pen::line(ink, if index % 6 < 3 { 2.25 } else { 1.25 });
    pen.dash = [0.0, 7.0, 3.5][index % 3];
    pen
}
