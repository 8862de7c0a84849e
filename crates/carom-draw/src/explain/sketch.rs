//! A step's drawing in metres, before it is known how large the picture is.

use carom::JointKind;
use glam::DVec2;

use crate::ball_style::Disc;
use crate::block_style;
use crate::builder::PictureBuilder;
use crate::camera::{Camera, flipped};
use crate::ink::Ink;
use crate::joint_style::{self, STAR_RADIUS};
use crate::obstacle::Obstacle;
use crate::picture::{Label, Pen, Picture};
use crate::placement::nearest_on_segment;
use crate::side_style::SideLook;
use crate::spring_style;

const LABEL_SIZE: f64 = 13.0;
/// The room for labels around the drawing, in pixels.
const MARGIN: DVec2 = DVec2::new(30.0, 26.0);

#[derive(Clone, Debug)]
pub enum Item {
    /// A ball. `is_marked` highlights it among many, because the text names it.
    Ball { centre: DVec2, radius: f64, ink: Ink, name: Option<String>, is_marked: bool },
    /// The crate around a block, with one side facing along `normal`.
    Crate { centre: DVec2, radius: f64, normal: DVec2 },
    /// A circle that labels avoid.
    Ring { centre: DVec2, radius: f64, pen: Pen },
    /// A side beyond `point` in the direction of `normal`.
    Surface { point: DVec2, normal: DVec2, look: SideLook },
    /// An obstacle, as far as it falls in the picture.
    Obstacle(Obstacle),
    /// A taut string or a rod on a ball of `radius`, as far as it falls in the picture.
    Joint { from: DVec2, to: DVec2, radius: f64, kind: JointKind },
    /// The fixed end of a string or a rod. Unless it `is_framed`, it may lie outside the picture.
    Anchor { at: DVec2, is_framed: bool },
    /// A taut string from a ball of `radius` over pulleys, through all the points of its `way`.
    Rope { way: Vec<DVec2>, radius: f64 },
    /// A pulley. Unless it `is_framed`, it may lie outside the picture.
    Pulley { at: DVec2, is_framed: bool },
    /// A weld between two balls.
    Weld([Disc; 2]),
    /// The centre of a burst.
    Star(DVec2),
    /// The sign for a centre of mass.
    CentreOfMass(DVec2),
    /// A line right across the picture.
    Axis { point: DVec2, direction: DVec2, pen: Pen },
    /// A straight line. Labels avoid it unless it is dashed.
    Line { from: DVec2, to: DVec2, pen: Pen },
    /// A line through several points.
    Curve { points: Vec<DVec2>, pen: Pen },
    /// An arrow, with any label at its tip.
    Arrow { from: DVec2, vector: DVec2, pen: Pen, label: Option<String> },
    /// A point of contact.
    Dot { at: DVec2, ink: Ink },
    /// A label near a point, preferably in this `direction` from it.
    Note { at: DVec2, direction: DVec2, ink: Ink, text: String },
}

/// Items from back to front.
#[derive(Clone, Debug, Default)]
pub struct Sketch(pub Vec<Item>);

/// The camera that shows all of every sketch.
pub fn camera<'a>(sketches: impl IntoIterator<Item = &'a Sketch>, size: DVec2) -> Camera {
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let mut include = |point: DVec2| (low, high) = (low.min(point), high.max(point));
    for item in sketches.into_iter().flat_map(|sketch| &sketch.0) {
        match *item {
            Item::Ball { centre, radius, .. } | Item::Ring { centre, radius, .. } => {
                include(centre - radius);
                include(centre + radius);
            }
            Item::Arrow { from, vector, .. } => include(from + vector),
            Item::Pulley { at, is_framed: true } | Item::Dot { at, .. } => include(at),
            Item::Line { to, .. } | Item::Anchor { at: to, is_framed: true } | Item::Star(to) => include(to),
            Item::Curve { ref points, .. } => points.iter().copied().for_each(&mut include),
            _ => {}
        }
    }
    // A burst whose balls are all held has nothing to show.
    let subject = if low.cmple(high).all() { [low, high] } else { [DVec2::ZERO, DVec2::ONE] };
    Camera::fitting(subject, [MARGIN, size - MARGIN])
}

impl Sketch {
    pub fn picture(&self, camera: Camera, size: DVec2) -> Picture {
        let mut builder = PictureBuilder::new(size);
        let across = |point, direction| {
            [-1.0, 1.0].map(|side| camera.pixel(point) + flipped(direction) * side * size.length())
        };
        let mut items: Vec<&Item> = self.0.iter().collect();
        items.sort_by_cached_key(|item| match item {
            Item::Ball { .. } | Item::Ring { .. } | Item::Surface { .. } | Item::Obstacle(_) => 0usize,
            Item::Crate { .. } => 0,
            Item::Joint { .. } | Item::Rope { .. } | Item::Weld(_) => 1,
            Item::Anchor { .. } | Item::Pulley { .. } | Item::Star(_) => 2,
            Item::CentreOfMass(_) => 4,
            _ => 3,
        });
        let is_inside = |pixel: DVec2| pixel.clamp(DVec2::splat(STAR_RADIUS), size - STAR_RADIUS) == pixel;
        for item in items {
            match *item {
                Item::Ball { centre, radius, ink, ref name, is_marked } => {
                    let (pixel, radius) = (camera.pixel(centre), radius * camera.scale);
                    let rim = if is_marked { Pen::line(Ink::Text, 2.0) } else { Pen::line(Ink::Muted, 1.25) };
                    builder.disc(pixel, radius, Pen::fill(ink).faded(0.2));
                    builder.disc(pixel, radius, rim);
                    builder.placer.add_ball(pixel, radius);
                    let Some(name) = name else { continue };
                    let size = if is_marked { LABEL_SIZE - 2.0 } else { LABEL_SIZE + 1.0 };
                    let label = Label::new(name, size, Ink::Text).bold();
                    if is_marked && label.extent().x < 2.0 * radius && label.extent().y < 1.5 * radius {
                        builder.label(Label { halo: 3.0, ..label.centred_on(pixel) });
                    } else {
                        builder.disc(pixel, 2.0, Pen::fill(Ink::Muted));
                        builder.note(label, pixel, self.free_side(centre));
                    }
                }
                Item::Crate { centre, radius, normal } => {
                    let disc = (camera.pixel(centre), radius * camera.scale);
                    block_style::draw_crate(&mut builder, disc, flipped(normal), Ink::Muted, 0.15);
                }
                Item::Ring { centre, radius, pen } => {
                    builder.marked_circle(camera.pixel(centre), radius * camera.scale, pen)
                }
                Item::Surface { point, normal, look } => {
                    look.draw(&mut builder, across(point, normal.perp()), flipped(normal))
                }
                Item::Obstacle(ref obstacle) => obstacle.draw_within(&mut builder, camera),
                Item::Joint { from, to, radius, kind } => {
                    for pen in joint_style::pens(kind, [radius * camera.scale; 2]) {
                        builder.marked_line(camera.pixel(from), camera.pixel(to), pen);
                    }
                }
                Item::Anchor { at, .. } if is_inside(camera.pixel(at)) => {
                    builder.layer();
                    joint_style::anchor(&mut builder, camera.pixel(at), f64::INFINITY);
                }
                Item::Rope { ref way, radius } => {
                    let pixels: Vec<DVec2> = way.iter().map(|&point| camera.pixel(point)).collect();
                    let pen = joint_style::pens(JointKind::String, [radius * camera.scale; 2])[0];
                    spring_style::legs(&pixels)
                        .into_iter()
                        .for_each(|[from, to]| builder.marked_line(from, to, pen));
                }
                Item::Pulley { at, .. } if is_inside(camera.pixel(at)) => {
                    builder.layer();
                    spring_style::pulley(&mut builder, camera.pixel(at));
                }
                Item::Anchor { .. } | Item::Pulley { .. } => {}
                Item::Weld(ends) => {
                    let ends = ends.map(|(centre, radius)| (camera.pixel(centre), radius * camera.scale));
                    joint_style::weld(&mut builder, ends);
                    builder.placer.add_line(joint_style::bar(JointKind::Weld, ends));
                }
                Item::Star(at) => joint_style::star(&mut builder, camera.pixel(at), STAR_RADIUS),
                Item::CentreOfMass(at) => {
                    builder.layer();
                    builder.centre_of_mass(camera.pixel(at), 5.0);
                }
                Item::Axis { point, direction, pen } => {
                    let [from, to] = across(point, direction);
                    builder.marked_line(from, to, pen);
                }
                Item::Line { from, to, pen } if pen.dash == 0.0 => {
                    builder.marked_line(camera.pixel(from), camera.pixel(to), pen)
                }
                Item::Line { from, to, pen } => builder.line(camera.pixel(from), camera.pixel(to), pen),
                Item::Curve { ref points, pen } => {
                    builder.curve(&points.iter().map(|&point| camera.pixel(point)).collect::<Vec<_>>(), pen);
                }
                Item::Arrow { from, vector, pen, ref label } => {
                    let tip = builder.arrow(camera.pixel(from), camera.pixel(from + vector), pen);
                    if let Some(label) = label {
                        let direction = flipped(vector).normalize_or(DVec2::Y);
                        // If the tip is in another ball, a label there would seem to belong to that ball.
                        let anchor = self.within_own_ball(from, vector).map_or(tip, |at| camera.pixel(at));
                        builder.note(Label::new(label, LABEL_SIZE, pen.ink), anchor, direction);
                    }
                }
                Item::Dot { at, ink } => builder.disc(camera.pixel(at), 3.5, Pen::fill(ink)),
                Item::Note { at, direction, ink, ref text } => {
                    builder.note(Label::new(text, LABEL_SIZE, ink), camera.pixel(at), flipped(direction));
                }
            }
        }
        builder.finish()
    }

    /// Gives a name to the ball at `centre`, and marks it.
    pub fn mark_ball(&mut self, centre: DVec2, text: String) {
        for item in &mut self.0 {
            if let Item::Ball { centre: at, name, is_marked, .. } = item
                && *at == centre
            {
                (*name, *is_marked) = (Some(text.clone()), true);
            }
        }
    }

    /// Returns a point on the arrow inside the ball it starts from, or `None` if the arrow reaches no other ball.
    pub fn within_own_ball(&self, from: DVec2, vector: DVec2) -> Option<DVec2> {
        let balls = || {
            self.0.iter().filter_map(|item| match *item {
                Item::Ball { centre, radius, .. } => Some((centre, radius)),
                _ => None,
            })
        };
        let (_, own_radius) = balls().find(|&(centre, _)| centre == from)?;
        let is_crossed =
            |(centre, radius): Disc| nearest_on_segment(from, vector, centre).distance(centre) < radius;
        let mut others = balls().filter(|&(centre, _)| centre != from);
        others.any(is_crossed).then(|| from + vector.clamp_length_max(0.5 * own_radius))
    }

    /// The direction in the picture away from the arrows that start at `centre`.
    fn free_side(&self, centre: DVec2) -> DVec2 {
        let direction = |item: &Item| match *item {
            Item::Arrow { from, vector, .. } if from == centre => vector.normalize_or_zero(),
            _ => DVec2::ZERO,
        };
        -flipped(self.0.iter().map(direction).sum::<DVec2>())
    }
}
