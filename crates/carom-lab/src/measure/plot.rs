//! The title, legend, grid and axes that all charts share, in the lab and in `carom sweep`.

use carom_draw::kit::{PictureBuilder, cleaned};
use carom_draw::numbers::round_step;
use carom_draw::{Ink, Label, Pen, Picture, Words};
use glam::DVec2;

pub const TEXT_SIZE: f64 = 12.0;
const MARK_SIZE: f64 = 11.0;
const LINE_HEIGHT: f64 = 18.0;
/// The least distance between tick marks along each axis, in pixels.
const MARK_ROOM: DVec2 = DVec2::new(52.0, 32.0);
/// A limit on the tick marks of an axis. No axis has room for so many.
const MOST_MARKS: i32 = 64;
/// A value within this share of a step from a mark counts as lying on it.
const ON_A_MARK: f64 = 1e-6;
/// A point nearer than this to the one before, in pixels, adds nothing to a curve.
const FINEST: f64 = 0.4;

/// A picture of measurements.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chart {
    /// The drawing of the chart.
    pub picture: Picture,
    /// What it shows, for someone who cannot see it.
    pub description: String,
}

impl Chart {
    /// A scatter plot of `series`, each of which has a name, a colour and points. A single one is named by the title.
    pub fn scatter(series: &[(String, Ink, Vec<DVec2>)], x_title: &str, size: DVec2, words: &Words) -> Self {
        let entry = |(name, ink, _): &(String, Ink, _)| (Pen::line(*ink, 4.0), name.clone());
        let chart = match series {
            [(name, ..)] => ChartBuilder::new(size, name, &[]),
            _ => ChartBuilder::new(size, "", &series.iter().map(entry).collect::<Vec<_>>()),
        };
        let mut axes =
            chart.axes(padded(series.iter().flat_map(|each| each.2.iter().copied())), x_title, words);
        for (_, ink, points) in series {
            points.iter().for_each(|&point| axes.dot(point, 2.0, *ink));
        }
        axes.finish()
    }
}

/// A chart under construction. It has its title and legend, and free room below them.
pub struct ChartBuilder {
    pub picture: PictureBuilder,
    /// The y at which the free room starts, in pixels.
    pub top: f64,
    description: String,
}

impl ChartBuilder {
    pub fn new(size: DVec2, title: &str, legend: &[(Pen, String)]) -> Self {
        let mut builder = PictureBuilder::new(size);
        let heading = fitted(Label::new(title, 13.0, Ink::Text).bold(), size);
        builder.label(heading.starting_at(DVec2::new(8.0, 14.0)));
        let labels = legend.iter().map(|(pen, text)| (*pen, Label::new(text, TEXT_SIZE, Ink::Text)));
        let labels: Vec<_> = labels.collect();
        // Fixed columns keep the entries still while their numbers change.
        let half = size.x / 2.0 - 4.0;
        let columns = if labels.iter().all(|(_, label)| label.extent().x + 28.0 <= half) { 2 } else { 1 };
        for (index, (pen, label)) in labels.into_iter().enumerate() {
            let (row, column) = ((index / columns) as f64, (index % columns) as f64);
            let at = DVec2::new(9.0 + half * column, 36.0 + LINE_HEIGHT * row);
            builder.line(at, at + DVec2::X * 20.0, pen);
            builder.label(label.starting_at(at + DVec2::X * 27.0));
        }
        let entries: Vec<&str> = legend.iter().map(|(_, text)| &**text).collect();
        let top = 38.0 + LINE_HEIGHT * legend.len().div_ceil(columns) as f64;
        Self { picture: builder, top, description: format!("{title}. {}", entries.join("; ")) }
    }

    /// Ends the chart with a `note` that says why there is nothing to show.
    pub fn empty(mut self, note: &str) -> Chart {
        let size = self.picture.size();
        self.picture.label(fitted(Label::new(note, TEXT_SIZE, Ink::Muted), size).centred_on(size / 2.0));
        self.description.push_str(note);
        self.finish()
    }

    /// Fills the free room with a grid that holds the corners of `range`, and has `x_title` below it.
    pub fn axes(self, range: [DVec2; 2], x_title: &str, words: &Words) -> Axes {
        let ([mut low, mut high], size, top) = (range, self.picture.size(), self.top);
        let (bottom, right) = (size.y - 40.0, size.x - 16.0);
        if high.y - low.y <= 1e-9 * high.y.abs() {
            high.y = low.y + if low.y == 0.0 { 1.0 } else { low.y.abs() };
        }
        let y_step = round_step((high.y - low.y) * MARK_ROOM.y / (bottom - top).max(MARK_ROOM.y));
        low.y = (low.y / y_step + ON_A_MARK).floor() * y_step;
        high.y = (high.y / y_step - ON_A_MARK).ceil() * y_step;
        let label = |value: f64| Label::new(words.rounded(value, 6), MARK_SIZE, Ink::Muted);
        let left = 14.0 + marks(low.y, high.y, y_step).map(|y| label(y).extent().x).fold(22.0, f64::max);
        let frame = [DVec2::new(left, bottom), DVec2::new(right, top)];
        let mut axes = Axes { chart: self, range: [low, high], frame };
        for y in marks(low.y, high.y, y_step) {
            let pen = Pen::line(if y == 0.0 { Ink::Muted } else { Ink::Grid }, 1.0);
            axes.line([low.x, high.x].map(|x| DVec2::new(x, y)), pen);
            let middle = axes.pixel(DVec2::new(low.x, y)) - DVec2::X * (6.0 + label(y).extent().x / 2.0);
            axes.chart.picture.label(label(y).centred_on(middle));
        }
        let x_step = round_step((high.x - low.x) * MARK_ROOM.x / (right - left).max(MARK_ROOM.x));
        for x in marks(low.x, high.x, x_step) {
            axes.upright(x, Pen::line(Ink::Grid, 1.0));
            let middle = axes.pixel(DVec2::new(x, low.y)) + DVec2::Y * 12.0;
            let last = size.x - 2.0 - label(x).extent().x / 2.0;
            axes.chart.picture.label(label(x).centred_on(middle.with_x(middle.x.min(last))));
        }
        let below = DVec2::new(left.midpoint(right), size.y - 11.0);
        let title = fitted(Label::new(x_title, TEXT_SIZE, Ink::Muted), 2.0 * (size - below));
        axes.chart.picture.label(title.centred_on(below));
        axes.layer();
        axes
    }

    pub fn finish(self) -> Chart {
        Chart { picture: self.picture.finish(), description: self.description }
    }
}

/// Returns `label`, shrunk if necessary to fit the width of a chart of this size.
fn fitted(mut label: Label, size: DVec2) -> Label {
    label.size *= ((size.x - 16.0) / label.extent().x).clamp(0.6, 1.0);
    label
}

/// A chart with a grid. Its methods take points in the chart's own values, and not in pixels.
pub struct Axes {
    chart: ChartBuilder,
    range: [DVec2; 2],
    /// The pixels of the range's least and greatest corner.
    frame: [DVec2; 2],
}

impl Axes {
    fn pixel(&self, point: DVec2) -> DVec2 {
        let ([low, high], [start, end]) = (self.range, self.frame);
        start + (point - low) / (high - low) * (end - start)
    }

    pub fn holds(&self, point: DVec2) -> bool {
        point.clamp(self.range[0], self.range[1]) == point
    }

    /// Starts a new layer, so that what is drawn next lies on top.
    pub fn layer(&mut self) {
        self.chart.picture.layer();
    }

    /// Draws a straight line, clipped to the range of y.
    pub fn line(&mut self, [from, to]: [DVec2; 2], pen: Pen) {
        let [from, to] = [from, to].map(|end| {
            let y = end.y.clamp(self.range[0].y, self.range[1].y);
            let is_cut = y != end.y && from.y != to.y;
            self.pixel(if is_cut { from.lerp(to, (y - from.y) / (to.y - from.y)) } else { end })
        });
        self.chart.picture.line(from, to, pen);
    }

    /// A line at `x` from the bottom to the top.
    pub fn upright(&mut self, x: f64, pen: Pen) {
        self.line(self.range.map(|corner| DVec2::new(x, corner.y)), pen);
    }

    /// A line through `points`, with a gap at each NaN.
    pub fn curve(&mut self, points: impl IntoIterator<Item = DVec2>, pen: Pen) {
        let mut pixels: Vec<DVec2> = points.into_iter().map(|point| self.pixel(point)).collect();
        pixels.dedup_by(|next, kept| next.distance(*kept) < FINEST);
        pixels.split(|pixel| pixel.is_nan()).for_each(|piece| self.chart.picture.curve(piece, pen));
    }

    /// A disc with a `radius` in pixels. A point that is NaN is left out.
    pub fn dot(&mut self, point: DVec2, radius: f64, ink: Ink) {
        if !point.is_nan() {
            self.chart.picture.disc(self.pixel(point), radius, Pen::fill(ink));
        }
    }

    /// A rectangle between two x, from zero to `height`.
    pub fn bar(&mut self, [from, to]: [f64; 2], height: f64, pen: Pen) {
        let corners = [DVec2::new(from, 0.0), DVec2::new(to, height)].map(|corner| self.pixel(corner));
        self.chart.picture.rectangle(corners, pen);
    }

    pub fn triangle(&mut self, corners: [DVec2; 3], pen: Pen) {
        self.chart.picture.triangle(corners.map(|corner| self.pixel(corner)), pen);
    }

    pub fn finish(self) -> Chart {
        self.chart.finish()
    }
}

/// The corners of a range that holds these points with a little room, even if they all have one x or one y.
pub fn padded(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    let corners = points.filter(|point| point.is_finite()).map(|point| (point, point));
    let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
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
    let first = (low / step - ON_A_MARK).ceil();
    let values = (0..MOST_MARKS).map(move |index| cleaned((first + f64::from(index)) * step, step));
    values.take_while(move |&value| value <= high + ON_A_MARK * step)
}
