//! What can be laid on the view to measure with: a ruler, a protractor, and a region whose balls are counted.

use carom::World;
use carom::scene::keys::degrees;
use carom_draw::Problem;
use carom_draw::kit::{Camera, FEW, PictureBuilder, with_unit};
use carom_draw::numbers::{named_value, number_text, read_number, round_step, rounded, to_digits};
use carom_draw::{Ink, Label, Pen, Words};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::arrows::draw_grip;

/// A kind of instrument. The catalogue names it and its points, under `tool.` and its `name`.
struct Kind {
    name: &'static str,
    unit: &'static str,
    /// Where its points start, as shares of the view.
    start: &'static [[f64; 2]],
    /// Computes the reading from the instrument's points, which are in metres.
    read: fn(&[DVec2], &World) -> Option<f64>,
    /// Draws the instrument, given its points in pixels and the scale in pixels per metre. Returns the anchor of the
    /// reading's label, and the direction from the anchor to the label.
    draw: fn(&mut PictureBuilder, &[DVec2], f64) -> [DVec2; 2],
}

/// Every instrument. Stored work identifies each by its index, so add a new one at the end.
const KINDS: &[Kind] = &[
    Kind { name: "ruler", unit: "m", start: &[[0.25, 0.8], [0.75, 0.8]], read: length, draw: draw_ruler },
    Kind {
        name: "protractor",
        unit: "°",
        start: &[[0.7, 0.2], [0.4, 0.2], [0.6, 0.6]],
        read: angle,
        draw: draw_protractor,
    },
    Kind { name: "region", unit: "", start: &[[0.1, 0.1], [0.5, 0.7]], read: count, draw: draw_region },
];
/// How near a point must come to a ball's centre to jump there, in pixels.
const SNAP: f64 = 9.0;
/// The least step of a drag, in pixels.
const LEAST_STEP: f64 = 0.7;
/// The largest coordinate that may be typed, in metres.
const FARTHEST: f64 = 1e20;
const INK: Ink = Ink::Door;
const PEN: Pen = Pen::line(INK, 1.75);

/// The points of each instrument, in metres. One that is put away has none. Browsers store this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Vec<[f64; 2]>>")]
pub struct Instruments([Vec<[f64; 2]>; KINDS.len()]);

/// Reads stored instruments. A kind that did not exist yet when they were stored is put away.
impl From<Vec<Vec<[f64; 2]>>> for Instruments {
    fn from(stored: Vec<Vec<[f64; 2]>>) -> Self {
        Self(std::array::from_fn(|kind| stored.get(kind).cloned().unwrap_or_default()))
    }
}

/// The texts that the page shows for one instrument.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct InstrumentText {
    /// The instrument's name, such as `ruler`. Its label is `tool.<name>` in the catalogue.
    pub name: &'static str,
    /// The reading with its label. It is empty while the instrument is put away.
    pub reading: String,
    /// The label and the value of each point's x and y.
    pub fields: Vec<[String; 2]>,
}

impl Instruments {
    /// Each instrument, with its points unless it is put away.
    fn all(&self) -> impl Iterator<Item = (&'static Kind, Option<Vec<DVec2>>)> {
        KINDS.iter().zip(&self.0).map(|(kind, points)| {
            let is_laid = points.len() == kind.start.len();
            (kind, is_laid.then(|| points.iter().copied().map(DVec2::from).collect()))
        })
    }

    /// Whether every instrument is put away.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    /// Lays the instrument with this index into `view`, a rectangle's two corners. Without a view, puts it away.
    pub fn lay(&mut self, kind: usize, view: Option<[DVec2; 2]>) {
        let Some((points, kind)) = self.0.get_mut(kind).zip(KINDS.get(kind)) else { return };
        points.clear();
        let Some([low, high]) = view else { return };
        let step = round_step((high - low).min_element() / 30.0);
        for &share in kind.start {
            points.push((low + DVec2::from(share) * (high - low)).map(|value| rounded(value, step)).into());
        }
    }

    /// Gives one of [`InstrumentText::fields`] the value that someone `typed`.
    pub fn set(&mut self, kind: usize, field: usize, typed: &str, words: &Words) -> Result<(), Problem> {
        let value = Some(read_number(typed, "m", words)?).filter(|value| value.abs() <= FARTHEST);
        if let Some(point) = self.0.get_mut(kind).and_then(|points| points.get_mut(field / 2)) {
            point[field % 2] = value.ok_or(Problem::new("out_of_range"))?;
        }
        Ok(())
    }

    /// The name, the unit and the reading of each instrument that is in use.
    pub(crate) fn readings(
        &self,
        world: &World,
    ) -> impl Iterator<Item = (&'static str, &'static str, Option<f64>)> {
        self.all().filter_map(|(kind, points)| Some((kind.name, kind.unit, (kind.read)(&points?, world))))
    }

    /// Each instrument in words, in the order of their indices.
    pub fn texts(&self, world: &World, words: &Words) -> Vec<InstrumentText> {
        let text = |(kind, points): (&Kind, Option<Vec<DVec2>>)| {
            let name = kind.name;
            let mut text = InstrumentText { name, reading: String::new(), fields: Vec::new() };
            let Some(points) = points else { return text };
            let (label, value) = (format!("tool.{name}.reading"), kind.reading_text(&points, world, words));
            text.reading = named_value(words.get(&label), &value, words);
            for (index, point) in points.iter().enumerate() {
                for (axis, value) in [("x", point.x), ("y", point.y)] {
                    let label = words.say(&format!("tool.{name}.{index}"), &[("axis", axis)]);
                    text.fields.push([label, number_text(to_digits(value, 7), words)]);
                }
            }
            text
        };
        self.all().map(text).collect()
    }

    /// The indices of the instrument and of its point that is nearest to `pixel`, within `reach` pixels.
    pub(crate) fn at(&self, camera: Camera, pixel: DVec2, reach: f64) -> Option<[usize; 2]> {
        let all = self.0.iter().zip(0..).flat_map(|(points, kind)| {
            points.iter().zip(0..).map(move |(point, index)| (*point, [kind, index]))
        });
        let near = all
            .map(|(point, which)| (camera.pixel(point).distance(pixel), which))
            .filter(|near| near.0 <= reach.max(SNAP));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|near| near.1)
    }

    /// Moves a point to `pixel`, or to the centre of a ball there.
    pub(crate) fn drag(&mut self, [kind, index]: [usize; 2], camera: Camera, pixel: DVec2, world: &World) {
        let mut centres = world.iter_balls().map(|ball| ball.position);
        let is_near = |&centre: &[f64; 2]| camera.pixel(centre).distance(pixel) <= SNAP;
        let centre = if world.ball_count() <= FEW { centres.find(is_near) } else { None };
        let free = camera.point(pixel).map(|value| rounded(value, round_step(LEAST_STEP / camera.scale)));
        if let Some(point) = self.0[kind].get_mut(index) {
            *point = centre.unwrap_or(free.into());
        }
    }

    pub(crate) fn draw(&self, builder: &mut PictureBuilder, camera: Camera, world: &World, words: &Words) {
        for (kind, points) in self.all() {
            let Some(points) = points else { continue };
            let pixels: Vec<DVec2> = points.iter().map(|&point| camera.pixel(point)).collect();
            let [anchor, side] = (kind.draw)(builder, &pixels, camera.scale);
            pixels.iter().for_each(|&pixel| draw_grip(builder, pixel, INK));
            let reading = kind.reading_text(&points, world, words);
            builder.note(Label::new(reading, 13.0, INK).bold(), anchor, side);
        }
    }
}

impl Kind {
    fn reading_text(&self, points: &[DVec2], world: &World, words: &Words) -> String {
        let digits = if self.unit.is_empty() { 7 } else { 4 };
        (self.read)(points, world)
            .map_or("?".to_owned(), |value| with_unit(&words.rounded(value, digits), self.unit))
    }
}

fn length(ends: &[DVec2], _: &World) -> Option<f64> {
    Some(ends[0].distance(ends[1]))
}

/// The angle at the middle point. A protractor with an arm of no length shows nothing.
fn angle(points: &[DVec2], _: &World) -> Option<f64> {
    let [a, b] = [points[0] - points[1], points[2] - points[1]];
    (a != DVec2::ZERO && b != DVec2::ZERO).then(|| degrees_between(a, b).abs())
}

fn degrees_between(from: DVec2, to: DVec2) -> f64 {
    degrees(DVec2::new(from.dot(to), from.perp_dot(to)))
}

/// How many balls have their centres in the rectangle with these corners.
fn count(corners: &[DVec2], world: &World) -> Option<f64> {
    let is_inside =
        |centre: DVec2| centre.clamp(corners[0].min(corners[1]), corners[0].max(corners[1])) == centre;
    Some(world.iter_balls().filter(|ball| is_inside(ball.position.into())).count() as f64)
}

fn draw_ruler(builder: &mut PictureBuilder, ends: &[DVec2], scale: f64) -> [DVec2; 2] {
    const MOST_MARKS: u32 = 2000;
    /// The least distance between two marks, in pixels.
    const MARK_ROOM: f64 = 7.0;
    let (from, to) = (ends[0], ends[1]);
    let (along, spacing) = ((to - from).normalize_or(DVec2::X), round_step(MARK_ROOM / scale) * scale);
    builder.marked_line(from, to, PEN);
    for mark in 0..=((from.distance(to) / spacing + 1e-9) as u32).min(MOST_MARKS) {
        let (foot, length) =
            (from + along * spacing * f64::from(mark), if mark % 5 == 0 { 8.0 } else { 4.0 });
        builder.line(foot, foot + along.perp() * length, Pen::line(INK, 1.0));
    }
    [from.midpoint(to), -along.perp()]
}

fn draw_protractor(builder: &mut PictureBuilder, points: &[DVec2], _: f64) -> [DVec2; 2] {
    const PIECES: u32 = 24;
    /// The radius of the arc, in pixels.
    const ARC: f64 = 34.0;
    let (vertex, ends) = (points[1], [points[0], points[2]]);
    ends.iter().for_each(|&end| builder.marked_line(vertex, end, PEN));
    let (start, turn) = (degrees(ends[0] - vertex), degrees_between(ends[0] - vertex, ends[1] - vertex));
    let direction = |share: f64| {
        let (sine, cosine) = libm::sincos((start + share * turn).to_radians());
        DVec2::new(cosine, sine)
    };
    let arc: Vec<DVec2> =
        (0..=PIECES).map(|piece| vertex + ARC * direction(f64::from(piece) / f64::from(PIECES))).collect();
    builder.curve(&arc, Pen::line(INK, 1.25));
    [vertex + ARC * direction(0.5), direction(0.5)]
}

fn draw_region(builder: &mut PictureBuilder, ends: &[DVec2], _: f64) -> [DVec2; 2] {
    let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let corners = [low, low.with_x(high.x), high, low.with_y(high.y), low];
    corners.windows(2).for_each(|side| builder.marked_line(side[0], side[1], PEN));
    [corners[0].midpoint(corners[1]), DVec2::NEG_Y]
}
