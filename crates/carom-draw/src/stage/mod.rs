//! The picture of a world.

mod background;
mod forces;
mod frame;
mod joints;
mod layers;

use carom::{BallState, Body, World};
use glam::DVec2;

use self::frame::Frame;
pub use self::frame::{MARGINS, mark_spacing};
pub use self::joints::JointLayout;
pub use self::layers::Layers;
use crate::ball_style::{FEW, ball_ink, can_turn};
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::camera::Camera;
use crate::ink::Ink;
use crate::joint_style;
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
}

impl Stage {
    /// For `world` as it starts. The height follows from the view.
    pub fn new(world: &World, width: f64) -> Self {
        Self::within(world, [width, f64::INFINITY])
    }

    /// Like [`Stage::new`], but no higher than `most_height`. The view is then centred in the width.
    pub fn within(world: &World, [width, most_height]: [f64; 2]) -> Self {
        let view = world.view().map(DVec2::from);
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
        Self { frame: Frame::new(size, view, extent.max_element() / 6.0, speed) }
    }

    /// The same stage at another `size`, showing `view`.
    #[doc(hidden)]
    pub fn reframed(&self, size: DVec2, view: [DVec2; 2]) -> Self {
        let least_spacing = (view[1] - view[0]).min_element() / 5.0;
        Self { frame: Frame::new(size, view, least_spacing, self.frame.typical_speed) }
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
        let mut builder = self.background(world, words);
        if layers.trails {
            layers::trails(&mut builder, &self.frame, playback);
        }
        builder.layer();
        layout.draw_strings(&mut builder, &joints, &balls);
        builder.layer();
        // Force chains run through the balls, which would hide them in a heap.
        let opacity = if layers.forces && balls.len() > FEW { 0.3 } else { 1.0 };
        for (ball, state) in balls.iter().enumerate() {
            let pen = Pen::fill(ball_ink(world, ball)).faded(opacity);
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
                outline_and_name(&mut builder, world, ball, centre, radius);
            }
            if marks_sticky && state.is_sticky {
                sticky_mark(&mut builder, world, centre, radius);
            }
            if can_turn(world, state) && opacity == 1.0 {
                turning_mark(&mut builder, world, ball, (centre, radius), state.angle);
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
        builder
    }

    #[doc(hidden)]
    pub fn camera(&self) -> Camera {
        self.frame.camera
    }

    pub(crate) fn joint_layout(&self, world: &World) -> JointLayout<'_> {
        JointLayout::new(&self.frame, world)
    }

    pub(crate) fn background(&self, world: &World, words: &Words) -> PictureBuilder {
        let mut builder = PictureBuilder::new(self.frame.size);
        background::grid(&mut builder, &self.frame, words);
        builder.layer();
        background::sides(&mut builder, &self.frame, world);
        background::obstacles(&mut builder, &self.frame, world);
        builder.layer();
        builder
    }

    /// One ball alone, and where its centre is in that picture.
    pub(crate) fn sprite(&self, world: &World, ball: usize, state: &BallState) -> (Picture, DVec2) {
        let (mut builder, centre, radius) =
            (PictureBuilder::new(self.frame.size), self.frame.size / 2.0, self.frame.radius(state.radius));
        builder.disc(centre, radius, Pen::fill(ball_ink(world, ball)));
        if ball < FEW {
            outline_and_name(&mut builder, world, ball, centre, radius);
        }
        if state.is_sticky && marks_sticky(world) {
            sticky_mark(&mut builder, world, centre, radius);
        }
        (builder.finish(), centre)
    }

    /// The turning mark of a [`Stage::sprite`] at `angle`.
    pub(crate) fn sprite_mark(&self, world: &World, ball: usize, radius: f64, angle: f64) -> Picture {
        let mut builder = PictureBuilder::new(self.frame.size);
        turning_mark(&mut builder, world, ball, (self.frame.size / 2.0, self.frame.radius(radius)), angle);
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
    ball: usize,
    (centre, radius): (DVec2, f64),
    angle: f64,
) {
    if radius >= SMALLEST_MARKED {
        let (sine, cosine) = libm::sincos(angle);
        let (direction, width) = (-DVec2::new(sine, cosine), (radius / 8.0).round().clamp(1.0, 3.0));
        let start = if world.ball_count() <= FEW && radius >= 8.0 { 0.65 * radius } else { 0.0 };
        let pen = Pen::line(ball_ink(world, ball).contrasting(), width);
        builder.line(centre + direction * start, centre + direction * (radius - width), pen);
    }
}

/// The name goes on the ball if it fits. Otherwise one that the scene gave goes beside it.
fn outline_and_name(builder: &mut PictureBuilder, world: &World, ball: usize, centre: DVec2, radius: f64) {
    let is_named = world.scene().balls.get(ball).is_some_and(|ball| ball.name.is_some());
    if !is_named && world.ball_count() > FEW {
        return;
    }
    // A ball may have the paper's own colour.
    builder.disc(centre, radius, Pen::line(Ink::Text, 1.0).faded(0.45));
    let name = shortened(&world.name(Body::Ball(ball)));
    let inside = Label::new(&name, radius.clamp(9.0, 18.0), ball_ink(world, ball).contrasting()).bold();
    let half = inside.extent() / 2.0;
    if half.length() > radius {
        if is_named {
            builder.note(Label::new(name, 12.0, Ink::Text).bold(), centre - DVec2::Y * radius, DVec2::NEG_Y);
        }
    } else if centre.clamp(half, builder.size() - half) == centre {
        builder.label(inside.centred_on(centre));
    }
}
