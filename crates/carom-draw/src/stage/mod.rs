//! The picture of a world.

mod forces;
mod frame;
mod grid;
mod joints;
mod layers;
mod sides;

use carom::{BallState, Body, World};
use glam::DVec2;

use self::frame::Frame;
pub use self::frame::{MARGINS, mark_spacing};
pub use self::joints::JointLayout;
pub use self::layers::Layers;
pub use self::sides::SideLayout;
use crate::ball_style::{FEW, can_turn, own_ink};
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::camera::Camera;
use crate::coloring::{self, Coloring};
use crate::drives::{Drives, driven_speed};
use crate::framing::framing;
use crate::ink::Ink;
use crate::joint_style;
use crate::obstacle::Obstacle;
use crate::picture::{Label, Pen, Picture};
use crate::playback::Playback;
use crate::text_metrics::shortened;
use crate::words::Words;

/// The least and greatest height, as shares of the width.
const HEIGHTS: [f64; 2] = [0.25, 1.25];
const SMALLEST: DVec2 = DVec2::new(120.0, 80.0);
/// A smaller ball has no room for the mark that shows its turning.
const SMALLEST_MARKED: f64 = 3.0;

/// A scene's fixed view at one size, in CSS pixels.
#[derive(Clone, Debug)]
pub struct Stage {
    frame: Frame,
    drives: Drives,
    coloring: Coloring,
    /// The speed at which the scale of colours ends.
    top_speed: f64,
}

impl Stage {
    /// For `world` as it starts. The height follows from the view.
    pub fn new(world: &World, width: f64) -> Self {
        Self::within(world, [width, f64::INFINITY])
    }

    /// Like [`Stage::new`], but no higher than `most_height`. The view is then centred in the width.
    pub fn within(world: &World, [width, most_height]: [f64; 2]) -> Self {
        let view = framing(world);
        let (width, extent, margins) = (width.max(SMALLEST.x), view[1] - view[0], MARGINS[0] + MARGINS[1]);
        let height = (width - margins.x) * extent.y / extent.x + margins.y;
        let size = DVec2::new(
            width,
            height.clamp(HEIGHTS[0] * width, HEIGHTS[1] * width).min(most_height).max(SMALLEST.y).round(),
        );
        let fall = (2.0 * DVec2::from(world.scene().gravity).abs().dot(extent)).sqrt();
        let balls = world.balls();
        let speed = balls.iter().map(|ball| DVec2::from(ball.velocity).length()).fold(fall, f64::max);
        let kicks = Burst::to_come(world).into_iter().map(|burst| {
            let lightest = burst.balls.iter().map(|&ball| balls[ball].mass).fold(f64::INFINITY, f64::min);
            (2.0 * burst.energy / (lightest * (burst.balls.len() - 1).max(1) as f64)).sqrt()
        });
        let speed = kicks.fold(speed, f64::max);
        let driven = driven_speed(world);
        let speed = speed.max(2.0 * driven);
        // Among many balls, the few fastest would leave most of the colours unused.
        let squares = balls.iter().map(|ball| DVec2::from(ball.velocity).length_squared()).sum::<f64>();
        let usual = (squares / balls.len().max(1) as f64).sqrt().max(driven);
        let top = if balls.len() > FEW && usual > 0.0 { 1.5 * usual } else { speed };
        let step = mark_spacing(top / 10.0);
        Self {
            frame: Frame::new(size, view, extent.max_element() / 6.0, speed),
            drives: Drives::of(world),
            coloring: Coloring::Scene,
            top_speed: if top > 0.0 { (top / step).ceil() * step } else { 1.0 },
        }
    }

    /// The same stage, with the balls coloured otherwise.
    pub fn colored(self, coloring: Coloring) -> Self {
        Self { coloring, ..self }
    }

    /// The same stage at another `size`, showing `view`.
    #[doc(hidden)]
    pub fn reframed(&self, size: DVec2, view: [DVec2; 2]) -> Self {
        let least_spacing = (view[1] - view[0]).min_element() / 5.0;
        Self { frame: Frame::new(size, view, least_spacing, self.frame.typical_speed), ..self.clone() }
    }

    /// The width and the height.
    pub fn size(&self) -> [f64; 2] {
        self.frame.size.into()
    }

    /// The place in the world, in metres, that `pixel` shows.
    pub fn point(&self, pixel: [f64; 2]) -> [f64; 2] {
        self.frame.camera.point(pixel.into()).into()
    }

    /// The distance between two marks on an axis, in metres.
    pub fn mark_spacing(&self) -> f64 {
        self.frame.mark_spacing
    }

    /// The grabbable ball under `pixel`. One of a few counts as at least `reach` pixels in radius.
    pub fn ball_at(&self, world: &World, pixel: [f64; 2], reach: f64) -> Option<usize> {
        let point = DVec2::from(self.point(pixel));
        let reach = if world.ball_count() <= FEW { reach / self.frame.camera.scale } else { 0.0 };
        let balls = world.balls();
        let gap = |ball: usize| point.distance(balls[ball].position.into()) - balls[ball].radius;
        let near = (0..balls.len()).filter(|&ball| gap(ball) <= (reach - balls[ball].radius).max(0.0));
        near.min_by(|&a, &b| gap(a).total_cmp(&gap(b))).filter(|&ball| world.is_grabbable(ball))
    }

    /// The world where `playback` stands.
    pub fn picture(&self, playback: &Playback, layers: Layers, words: &Words) -> Picture {
        self.builder(playback, layers, words).finish()
    }

    /// [`Stage::picture`], still open to be drawn on.
    #[doc(hidden)]
    pub fn builder(&self, playback: &Playback, layers: Layers, words: &Words) -> PictureBuilder {
        let world = playback.world();
        let (balls, joints, layout) = (world.balls(), world.joints(), self.joint_layout(world));
        let inks: Vec<Ink> =
            balls.iter().enumerate().map(|(ball, state)| self.ink(world, ball, state)).collect();
        let (mut builder, sides) = (self.background(world, words), self.side_layout(world));
        self.draw_bath(&mut builder, world, words);
        world.sides().iter().for_each(|side| sides.draw(&mut builder, side, world.time(), 0.0, words));
        playback.held_side().into_iter().for_each(|side| sides.draw_held(&mut builder, side));
        Obstacle::bodies(world.settings()).for_each(|body| self.draw_obstacle(&mut builder, world, body));
        builder.layer();
        if layers.trails {
            layers::trails(&mut builder, &self.frame, playback, |ball| inks[ball]);
        }
        builder.layer();
        layout.draw_strings(&mut builder, &joints, &balls);
        builder.layer();
        // Force chains run through the balls, which would hide them in a heap.
        let opacity = if layers.forces && balls.len() > FEW { 0.3 } else { 1.0 };
        for (ball, state) in balls.iter().enumerate() {
            let pen = Pen::fill(inks[ball]).faded(opacity);
            builder.disc(self.frame.camera.pixel(state.position), self.frame.radius(state.radius), pen);
        }
        builder.layer();
        let marks_sticky = marks_sticky(world);
        for (ball, state) in balls.iter().enumerate() {
            let (centre, radius) = (self.frame.camera.pixel(state.position), self.frame.radius(state.radius));
            if balls.len() <= FEW {
                builder.reserve_ball(centre, radius);
            }
            if state.is_held {
                builder.disc(centre, radius + 7.0, Pen::line(Ink::Text, 1.5).dashed());
            }
            if ball < FEW {
                outline_and_name(&mut builder, world, (ball, inks[ball]), centre, radius);
            }
            if marks_sticky && state.is_sticky {
                sticky_mark(&mut builder, world, centre, radius);
            }
            if can_turn(world, state) && opacity == 1.0 {
                turning_mark(&mut builder, world, inks[ball], (centre, radius), state.angle);
            }
        }
        builder.layer();
        layout.draw_rigid(&mut builder, &joints, &balls);
        builder.layer();
        layout.draw_bursts(&mut builder, playback.bursts_to_come(), &balls, words);
        builder.layer();
        if layers.forces {
            forces::draw(&mut builder, &self.frame, world, (&balls, &joints), words);
            builder.layer();
        }
        layers.draw_over(&mut builder, &self.frame, playback, &balls, words);
        self.draw_key(&mut builder, world, words);
        builder
    }

    #[doc(hidden)]
    pub fn camera(&self) -> Camera {
        self.frame.camera
    }

    pub(crate) fn joint_layout(&self, world: &World) -> JointLayout<'_> {
        JointLayout::new(&self.frame, world)
    }

    pub(crate) fn side_layout(&self, world: &World) -> SideLayout<'_> {
        SideLayout::new(&self.frame, &self.drives, world)
    }

    pub(crate) fn drives(&self) -> &Drives {
        &self.drives
    }

    /// What no run changes.
    pub(crate) fn background(&self, world: &World, words: &Words) -> PictureBuilder {
        let mut builder = PictureBuilder::new(self.frame.size);
        grid::draw(&mut builder, &self.frame, words);
        builder.layer();
        self.side_layout(world).draw_open(&mut builder, world);
        builder
    }

    fn draw_bath(&self, builder: &mut PictureBuilder, world: &World, words: &Words) {
        if let Some(bath) = world.settings().bath.filter(|bath| bath.rate > 0.0) {
            self.side_layout(world).draw_bath(builder, bath.temperature, words);
        }
    }

    pub(crate) fn draw_obstacle(&self, builder: &mut PictureBuilder, world: &World, body: Body) {
        let Some(obstacle) = Obstacle::of(world.settings(), body, DVec2::ZERO) else { return };
        match Obstacle::is_solid(world.settings(), body) {
            true if !self.drives.doors.contains(&body) => obstacle.draw(builder, self.frame.camera),
            is_shut => obstacle.draw_as_door(builder, self.frame.camera, is_shut),
        }
    }

    pub(crate) fn draw_key(&self, builder: &mut PictureBuilder, world: &World, words: &Words) {
        match self.coloring.in_scene(world) {
            Coloring::Speed => coloring::speed_key(builder, self.top_speed, words),
            Coloring::Species => coloring::species_key(builder, world),
            _ => {}
        }
    }

    /// The colour of a ball at `speed`, if balls are coloured by that.
    pub(crate) fn speed_ink(&self, world: &World, speed: f64) -> Option<Ink> {
        (self.coloring.in_scene(world) == Coloring::Speed).then(|| coloring::speed_ink(speed, self.top_speed))
    }

    fn ink(&self, world: &World, ball: usize, state: &BallState) -> Ink {
        match self.coloring.in_scene(world) {
            Coloring::Speed => coloring::speed_ink(DVec2::from(state.velocity).length(), self.top_speed),
            Coloring::Species => coloring::species_ink(world.species(ball).unwrap_or(0)),
            _ => own_ink(world, ball),
        }
    }

    /// One ball alone, and where its centre is in that picture. Its first shape is its disc.
    pub(crate) fn sprite(&self, world: &World, ball: usize, state: &BallState) -> (Picture, DVec2) {
        let (mut builder, centre, radius) =
            (PictureBuilder::new(self.frame.size), self.frame.size / 2.0, self.frame.radius(state.radius));
        let ink = self.ink(world, ball, state);
        builder.disc(centre, radius, Pen::fill(ink));
        if ball < FEW {
            outline_and_name(&mut builder, world, (ball, ink), centre, radius);
        }
        if state.is_sticky && marks_sticky(world) {
            sticky_mark(&mut builder, world, centre, radius);
        }
        (builder.finish(), centre)
    }

    /// The turning mark of a [`Stage::sprite`] at `angle`.
    pub(crate) fn sprite_mark(&self, world: &World, ball: usize, state: &BallState, angle: f64) -> Picture {
        let mut builder = PictureBuilder::new(self.frame.size);
        let disc = (self.frame.size / 2.0, self.frame.radius(state.radius));
        turning_mark(&mut builder, world, self.ink(world, ball, state), disc, angle);
        builder.finish()
    }
}

/// In a scene of many balls that are sticky by default, a mark on each would only hide the welds.
fn marks_sticky(world: &World) -> bool {
    world.ball_count() <= FEW || !world.scene().sticky
}

/// A coat on one of a few balls, and a dot on one of many.
fn sticky_mark(builder: &mut PictureBuilder, world: &World, centre: DVec2, radius: f64) {
    if world.ball_count() <= FEW {
        joint_style::sticky_coat(builder, (centre, radius));
    } else {
        builder.disc(centre, (0.5 * radius).max(1.0), Pen::fill(Ink::Weld));
    }
}

/// A spoke that starts upright. Among a few balls it leaves the middle to the name.
fn turning_mark(
    builder: &mut PictureBuilder,
    world: &World,
    ink: Ink,
    (centre, radius): (DVec2, f64),
    angle: f64,
) {
    if radius >= SMALLEST_MARKED {
        let (sine, cosine) = libm::sincos(angle);
        let (direction, width) = (-DVec2::new(sine, cosine), (radius / 8.0).round().clamp(1.0, 3.0));
        let start = if world.ball_count() <= FEW && radius >= 8.0 { 0.65 * radius } else { 0.0 };
        let pen = Pen::line(ink.contrasting(), width);
        builder.line(centre + direction * start, centre + direction * (radius - width), pen);
    }
}

/// The name goes on the ball if it fits. Otherwise one that the scene gave goes beside it.
fn outline_and_name(
    builder: &mut PictureBuilder,
    world: &World,
    (ball, ink): (usize, Ink),
    centre: DVec2,
    radius: f64,
) {
    let is_named = world.scene().balls.get(ball).is_some_and(|ball| ball.name.is_some());
    if !is_named && world.ball_count() > FEW {
        return;
    }
    // A ball may have the paper's own colour.
    builder.disc(centre, radius, Pen::line(Ink::Text, 1.0).faded(0.45));
    let name = shortened(&world.name(Body::Ball(ball)));
    let inside = Label::new(&name, radius.clamp(9.0, 18.0), ink.contrasting()).bold();
    let half = inside.extent() / 2.0;
    if half.length() > radius {
        if is_named {
            builder.note(Label::new(name, 12.0, Ink::Text).bold(), centre - DVec2::Y * radius, DVec2::NEG_Y);
        }
    } else if centre.clamp(half, builder.size() - half) == centre {
        builder.label(inside.centred_on(centre));
    }
}
