//! What can be laid on the view to measure with: a ruler, a protractor, and a region whose balls are counted.

use carom::World;
use carom_draw::kit::{Camera, FEW, PictureBuilder, degrees, flipped, with_unit};
use carom_draw::{Ink, Label, Pen, Words};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::arrows::draw_grip;
use crate::numbers::{number_text, read_number, round_step, rounded, to_digits};
use crate::problem::Problem;

/// Each one's name, the unit of its reading, and where its points start, as shares of the view.
const KINDS: [(&str, &str, &[[f64; 2]]); 3] = [
    ("ruler", "m", &[[0.25, 0.8], [0.75, 0.8]]),
    ("protractor", "°", &[[0.7, 0.2], [0.4, 0.2], [0.6, 0.6]]),
    ("region", "", &[[0.1, 0.1], [0.5, 0.7]]),
];
const RULER: usize = 0;
const PROTRACTOR: usize = 1;
/// In pixels: how near a point must come to a ball's centre to jump there, the least step of a drag, the least
/// distance between a ruler's marks, and the radius of the protractor's arc.
const SNAP: f64 = 9.0;
const LEAST_STEP: f64 = 0.7;
const MARK_ROOM: f64 = 7.0;
const ARC: f64 = 34.0;
const FARTHEST: f64 = 1e20;
const INK: Ink = Ink::Door;

/// The points of each instrument, in metres. One that is put away has none. Browsers store this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Instruments([Vec<[f64; 2]>; 3]);

/// One instrument in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct InstrumentText {
    /// `ruler`, `protractor` or `region`.
    pub name: &'static str,
    /// What it shows. It is empty while the instrument is put away.
    pub reading: String,
    /// The label and the value of each point's x and y.
    pub fields: Vec<[String; 2]>,
}

impl Instruments {
    fn points(&self, kind: usize) -> Option<Vec<DVec2>> {
        (self.0[kind].len() == KINDS[kind].2.len())
            .then(|| self.0[kind].iter().copied().map(DVec2::from).collect())
    }

    /// Whether all are put away.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    /// Lays the one with this index into `view`, a rectangle's two corners, or without one puts it away.
    pub fn lay(&mut self, kind: usize, view: Option<[DVec2; 2]>) {
        let Some((points, (.., shares))) = self.0.get_mut(kind).zip(KINDS.get(kind)) else { return };
        let place = |[low, high]: [DVec2; 2], share: [f64; 2]| {
            let step = round_step((high - low).min_element() / 30.0);
            (low + DVec2::from(share) * (high - low)).map(|value| rounded(value, step)).to_array()
        };
        *points =
            view.into_iter().flat_map(|view| shares.iter().map(move |&share| place(view, share))).collect();
    }

    /// Gives one of [`InstrumentText::fields`] the value that someone `typed`.
    pub fn set(&mut self, kind: usize, field: usize, typed: &str, words: &Words) -> Result<(), Problem> {
        let value = Some(read_number(typed, "m", words)?).filter(|value| value.abs() <= FARTHEST);
        if let Some(point) = self.0.get_mut(kind).and_then(|points| points.get_mut(field / 2)) {
            point[field % 2] = value.ok_or(Problem::new("out_of_range"))?;
        }
        Ok(())
    }

    /// A protractor with an arm of no length shows nothing.
    fn reading(&self, kind: usize, world: &World) -> Option<f64> {
        match self.points(kind)?[..] {
            [from, to] if kind == RULER => Some(from.distance(to)),
            [a, b] => {
                let is_inside = |centre: DVec2| centre.clamp(a.min(b), a.max(b)) == centre;
                Some(world.iter_balls().filter(|ball| is_inside(ball.position.into())).count() as f64)
            }
            [a, vertex, b] if a != vertex && b != vertex => {
                let (a, b) = (a - vertex, b - vertex);
                Some(degrees(DVec2::new(a.dot(b), a.perp_dot(b))).abs())
            }
            _ => None,
        }
    }

    /// The name, the unit and the reading of each that is in use.
    pub(crate) fn readings(&self, world: &World) -> Vec<(&'static str, &'static str, Option<f64>)> {
        let used = (0..KINDS.len()).filter(|&kind| self.points(kind).is_some());
        used.map(|kind| (KINDS[kind].0, KINDS[kind].1, self.reading(kind, world))).collect()
    }

    fn reading_text(&self, kind: usize, world: &World, words: &Words) -> String {
        let digits = if KINDS[kind].1.is_empty() { 7 } else { 4 };
        self.reading(kind, world)
            .map_or("?".to_owned(), |value| with_unit(&words.rounded(value, digits), KINDS[kind].1))
    }

    /// Each, in the order of their indices.
    pub fn texts(&self, world: &World, words: &Words) -> Vec<InstrumentText> {
        let text = |(kind, &(name, ..)): (usize, &(&'static str, &str, &[[f64; 2]]))| {
            let Some(points) = self.points(kind) else {
                return InstrumentText { name, reading: String::new(), fields: Vec::new() };
            };
            let field = |index: usize, axis: usize| {
                let label = words.say(&format!("tool.{name}.{index}"), &[("axis", ["x", "y"][axis])]);
                [label, number_text(to_digits(points[index][axis], 7), words)]
            };
            let reading = [
                ("name", words.get(&format!("tool.{name}.reading")).to_owned()),
                ("value", self.reading_text(kind, world, words)),
            ];
            let reading = words.say("graph.entry", &reading.each_ref().map(|(key, value)| (*key, &**value)));
            InstrumentText {
                name,
                reading,
                fields: (0..2 * points.len()).map(|at| field(at / 2, at % 2)).collect(),
            }
        };
        KINDS.iter().enumerate().map(text).collect()
    }

    /// The instrument and its point that are nearest to `pixel`, within `reach` pixels.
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
        let centres = world
            .iter_balls()
            .take(if world.ball_count() <= FEW { FEW } else { 0 })
            .map(|ball| ball.position);
        let free = camera.point(pixel).map(|value| rounded(value, round_step(LEAST_STEP / camera.scale)));
        if let Some(point) = self.0[kind].get_mut(index) {
            *point = centres
                .into_iter()
                .find(|&centre| camera.pixel(centre).distance(pixel) <= SNAP)
                .unwrap_or(free.into());
        }
    }

    pub(crate) fn draw(&self, builder: &mut PictureBuilder, camera: Camera, world: &World, words: &Words) {
        let pen = Pen::line(INK, 1.75);
        for (kind, points) in (0..KINDS.len()).filter_map(|kind| Some((kind, self.points(kind)?))) {
            let pixels: Vec<DVec2> = points.iter().map(|&point| camera.pixel(point)).collect();
            let (anchor, direction) = match kind {
                RULER => draw_ruler(builder, [pixels[0], pixels[1]], camera.scale, pen),
                PROTRACTOR => draw_protractor(
                    builder,
                    pixels[1],
                    [points[0] - points[1], points[2] - points[1]],
                    camera.scale,
                    pen,
                ),
                _ => {
                    let (low, high) = (pixels[0].min(pixels[1]), pixels[0].max(pixels[1]));
                    let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
                    (0..4).for_each(|at| builder.marked_line(corners[at], corners[(at + 1) % 4], pen));
                    (corners[0].midpoint(corners[1]), DVec2::NEG_Y)
                }
            };
            pixels.iter().for_each(|&pixel| draw_grip(builder, pixel, INK));
            builder.note(
                Label::new(self.reading_text(kind, world, words), 13.0, INK).bold(),
                anchor,
                direction,
            );
        }
    }
}

/// Returns where its reading goes, and to which side.
fn draw_ruler(builder: &mut PictureBuilder, [from, to]: [DVec2; 2], scale: f64, pen: Pen) -> (DVec2, DVec2) {
    const MOST_MARKS: u32 = 2000;
    let (along, spacing) = ((to - from).normalize_or(DVec2::X), round_step(MARK_ROOM / scale) * scale);
    builder.marked_line(from, to, pen);
    for mark in 0..=((from.distance(to) / spacing + 1e-9) as u32).min(MOST_MARKS) {
        let foot = from + along * spacing * f64::from(mark);
        builder.line(
            foot,
            foot + along.perp() * if mark % 5 == 0 { 8.0 } else { 4.0 },
            Pen::line(pen.ink, 1.0),
        );
    }
    (from.midpoint(to), -along.perp())
}

fn draw_protractor(
    builder: &mut PictureBuilder,
    vertex: DVec2,
    arms: [DVec2; 2],
    scale: f64,
    pen: Pen,
) -> (DVec2, DVec2) {
    const PIECES: u32 = 24;
    arms.iter().for_each(|&arm| builder.marked_line(vertex, vertex + flipped(arm) * scale, pen));
    let (start, turn) =
        (degrees(arms[0]), degrees(DVec2::new(arms[0].dot(arms[1]), arms[0].perp_dot(arms[1]))));
    let direction = |share: f64| {
        let (sine, cosine) = libm::sincos((start + share * turn).to_radians());
        flipped([cosine, sine])
    };
    let arc: Vec<DVec2> =
        (0..=PIECES).map(|piece| vertex + ARC * direction(f64::from(piece) / f64::from(PIECES))).collect();
    builder.curve(&arc, Pen::line(pen.ink, 1.25));
    (vertex + ARC * direction(0.5), direction(0.5))
}
