//! The colour of each ball on a stage, and the marks on it.

use carom::scene::Look;
use carom::{BallState, Body, World};
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::{Disc, FEW, SMALLEST_NAMED, can_turn, own_ink};
use crate::block_style;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::coloring::{self, Coloring};
use crate::diagram::Diagram;
use crate::ids::id_of;
use crate::ink::Ink;
use crate::looks::{SMALLEST_DETAILED, Sketch, pool_number, track_depth};
use crate::machines::most_balls;
use crate::picture::{Label, Pen};
use crate::shades::{BallValues, Shades};
use crate::text_metrics::shortened;
use crate::words::Words;

/// A ball with a smaller radius, in pixels, has no room for the spoke that shows its turning, or a block's square.
const SMALLEST_SPOKED: f64 = 3.0;
/// The opacity of a ball whose forces are drawn through it.
const SEE_THROUGH: f64 = 0.3;

/// The opacity of the disc that shows the true outline of a car or a cart.
const OUTLINE_TINT: f64 = 0.14;
/// A ball looks as heavy as it can from this many times the typical mass on.
const HEAVIEST: f64 = 3.0;
/// The number of shades from the typical mass to the heaviest.
const MASS_SHADES: f64 = 12.0;

pub struct BallPainter<'a> {
    world: &'a World,
    pub coloring: Coloring,
    /// The numbers that the colours show, unless they are speeds.
    pub shades: Option<Shades>,
    /// The speed at which the scale of colours ends.
    top_speed: f64,
    is_few: bool,
    /// If the colours show mass, the logarithm of each ball's mass over the geometric mean.
    log_masses: Vec<f64>,
}

impl<'a> BallPainter<'a> {
    pub fn new(world: &'a World, coloring: Coloring, values: Option<&BallValues>, top_speed: f64) -> Self {
        let coloring = coloring.in_scene(world);
        Self {
            world,
            coloring,
            shades: Shades::of(world, coloring, values),
            top_speed,
            is_few: most_balls(world) <= FEW,
            log_masses: if coloring == Coloring::Mass { log_masses(world) } else { Vec::new() },
        }
    }

    pub fn ink(&self, ball: usize, speed: f64) -> Ink {
        if let Some(shades) = &self.shades {
            return shades.ink(ball);
        }
        match self.coloring {
            Coloring::Speed => coloring::scale_ink(speed, self.top_speed),
            Coloring::Species => coloring::species_ink(self.world, ball),
            _ => coloring::weighted_ink(own_ink(self.world, ball), self.heaviness(ball)),
        }
    }

    /// How heavy the ball is to look, from −1 to 1. It is 0 unless the colours show mass.
    fn heaviness(&self, ball: usize) -> f64 {
        let Some(log_mass) = self.log_masses.get(ball) else { return 0.0 };
        ((log_mass / libm::log(HEAVIEST)).clamp(-1.0, 1.0) * MASS_SHADES).round() / MASS_SHADES
    }

    /// What the ball is drawn as, at this `radius` in pixels.
    fn look(&self, ball: usize, radius: f64) -> Look {
        if radius >= SMALLEST_DETAILED { self.world.look(ball) } else { Look::Plain }
    }

    /// The opacity of the ball's disc.
    pub fn tint(&self, ball: usize, radius: f64) -> f64 {
        if matches!(self.look(ball, radius), Look::Car | Look::Cart) { OUTLINE_TINT } else { 1.0 }
    }

    /// Draws the key to the colours, if they show anything.
    pub fn draw_key(&self, builder: &mut PictureBuilder, words: &Words) {
        if let Some(shades) = &self.shades {
            return shades.draw_key(builder, words);
        }
        match self.coloring {
            Coloring::Speed => coloring::speed_key(builder, self.top_speed, words),
            Coloring::Species => coloring::species_key(builder, self.world),
            _ => {}
        }
    }

    /// Draws the `balls` in their `inks`. Those with one of the `diagrams` are see-through, and all are if `has_chains`.
    pub fn draw_all(
        &self,
        builder: &mut PictureBuilder,
        frame: &Frame,
        (balls, inks): (&[BallState], &[Ink]),
        diagrams: &[Diagram],
        has_chains: bool,
    ) {
        let disc = |state: &BallState| (frame.centre(state), frame.radius(state.radius));
        let has_diagram = |ball: usize| diagrams.iter().any(|diagram| diagram.ball == ball);
        if self.is_few && balls.iter().any(|state| !state.turns) {
            for (ball, normal) in block_style::support_normals(self.world).into_iter().enumerate() {
                if !balls[ball].turns {
                    let tint = if has_diagram(ball) { SEE_THROUGH } else { 1.0 };
                    block_style::draw_crate(builder, disc(&balls[ball]), flipped(normal), inks[ball], tint);
                }
            }
            builder.layer();
        }
        for (ball, state) in balls.iter().enumerate() {
            let (centre, radius) = disc(state);
            if has_diagram(ball) && self.is_few {
                // A string or a spring must not show through the ball, where it would pass for an arrow.
                builder.disc(centre, radius, Pen::fill(Ink::Paper));
                builder.layer();
            }
            let opacity = if has_chains || has_diagram(ball) { SEE_THROUGH } else { self.tint(ball, radius) };
            builder.disc(centre, radius, Pen::fill(inks[ball]).faded(opacity));
        }
        builder.layer();
        // Most balls of a large gas are too small for any mark, and a frame has no time to ask each of them again.
        let smallest_marked = SMALLEST_SPOKED / frame.camera.scale;
        for (ball, state) in balls.iter().enumerate() {
            let is_special = ball < FEW || state.is_held || state.is_sticky;
            if state.radius < smallest_marked && !is_special && diagrams.is_empty() {
                continue;
            }
            let (centre, radius) = disc(state);
            if self.is_few {
                builder.placer.add_ball(centre, radius);
            }
            if state.is_held {
                builder.disc(centre, radius + 7.0, Pen::line(Ink::Text, 1.5).dashed());
            }
            if has_diagram(ball) {
                self.draw_look(builder, ball, state, (centre, radius));
                builder.disc(centre, radius, Pen::line(inks[ball], 1.5));
                self.draw_coat(builder, ball, state, (centre, radius));
            } else {
                self.draw_marks(builder, ball, state, (centre, radius));
            }
            if can_turn(self.world, state) && !has_chains && self.look(ball, radius) == Look::Plain {
                let under = if has_diagram(ball) { Ink::Own([0; 4]) } else { inks[ball] };
                self.draw_spoke(builder, under, (centre, radius), state.angle);
            }
        }
    }

    /// Draws what the ball looks like on its disc, or else the rim that shows it to be heavy.
    fn draw_look(&self, builder: &mut PictureBuilder, ball: usize, state: &BallState, disc: Disc) {
        let (look, heaviness) = (self.look(ball, disc.1), self.heaviness(ball));
        if look == Look::Plain {
            if heaviness > 0.0 && disc.1 >= SMALLEST_DETAILED {
                let width = 0.26 * heaviness * disc.1;
                builder.disc(disc.0, disc.1 - width / 2.0, Pen::line(Ink::Wall, width));
            }
            return;
        }
        let ink = self.ink(ball, DVec2::from(state.velocity).length());
        let (sine, cosine) = libm::sincos(state.angle);
        let turned = DVec2::new(cosine, sine);
        match look {
            Look::Car => {
                // A car that is struck keeps its heading, and slides.
                let listed = self.world.scene().balls.get(id_of(self.world, ball));
                let velocity = DVec2::from(listed.map_or(state.velocity, |ball| ball.velocity));
                Sketch::new(builder, disc, turned.rotate(velocity.normalize_or(DVec2::X))).car(ink);
            }
            Look::Cart => {
                let depth = track_depth(self.world, state.radius) / state.radius;
                Sketch::new(builder, disc, DVec2::X).cart(ink, depth);
            }
            Look::Planet => Sketch::new(builder, disc, turned).planet(),
            Look::Moon => Sketch::new(builder, disc, turned).moon(),
            _ => Sketch::new(builder, disc, turned).pool_ball(pool_number(self.world, ball)),
        }
        builder.layer();
    }

    /// Draws a ball's look, its outline and its name, and marks it if it is sticky or one of many blocks.
    pub fn draw_marks(&self, builder: &mut PictureBuilder, ball: usize, state: &BallState, disc: Disc) {
        let (scene, (centre, radius)) = (self.world.scene(), disc);
        self.draw_look(builder, ball, state, disc);
        let is_named =
            ball < FEW && scene.balls.get(id_of(self.world, ball)).is_some_and(|ball| ball.name.is_some());
        if self.is_few || is_named {
            // The outline shows a ball that has the paper's own colour.
            builder.disc(centre, radius, Pen::line(Ink::Text, 1.0).faded(0.45));
            let name = shortened(&self.world.name(Body::Ball(ball)));
            let ink = self.ink(ball, DVec2::from(state.velocity).length());
            let inside = Label::new(&name, radius.clamp(9.0, 18.0), ink.contrasting()).bold();
            let half = inside.extent() / 2.0;
            let has_room =
                half.length() <= radius && !matches!(self.look(ball, radius), Look::Car | Look::Planet);
            let has_number = pool_number(self.world, ball).is_some();
            if has_room && !has_number && centre.clamp(half, builder.size() - half) == centre {
                builder.label(inside.centred_on(centre));
            } else if !has_room && is_named {
                builder.note(Label::note(name, Ink::Text).bold(), centre - DVec2::Y * radius, DVec2::NEG_Y);
            }
        }
        if !state.turns && !self.is_few && radius >= SMALLEST_SPOKED {
            block_style::draw_square(builder, disc, self.ink(ball, DVec2::from(state.velocity).length()));
        }
        self.draw_coat(builder, ball, state, disc);
    }

    /// Marks a ball that is sticky.
    fn draw_coat(
        &self,
        builder: &mut PictureBuilder,
        ball: usize,
        state: &BallState,
        (centre, radius): Disc,
    ) {
        if state.is_sticky && self.is_few {
            // A thick coat would hide a car or a cart.
            let width = if radius < SMALLEST_NAMED || self.tint(ball, radius) < 1.0 { 1.5 } else { 2.5 };
            builder.disc(centre, radius + 0.5, Pen::line(Ink::Weld, width).dashed());
        } else if state.is_sticky && !self.world.scene().sticky {
            // Where many balls are sticky by default, a dot on each would only hide the welds.
            builder.disc(centre, (0.5 * radius).max(1.0), Pen::fill(Ink::Weld));
        }
    }

    /// Draws the spoke that shows a ball's `angle`. It starts upright, and leaves the middle to the ball's name.
    pub fn draw_spoke(&self, builder: &mut PictureBuilder, ink: Ink, (centre, radius): Disc, angle: f64) {
        if radius >= SMALLEST_SPOKED {
            let (sine, cosine) = libm::sincos(angle);
            let (direction, width) = (-DVec2::new(sine, cosine), (radius / 8.0).round().clamp(1.0, 3.0));
            let start = if self.is_few && radius >= SMALLEST_NAMED { 0.65 * radius } else { 0.0 };
            let pen = Pen::line(ink.contrasting(), width);
            builder.line(centre + direction * start, centre + direction * (radius - width), pen);
        }
    }
}

fn log_masses(world: &World) -> Vec<f64> {
    let logs: Vec<f64> = world.iter_balls().map(|ball| libm::log(ball.mass)).collect();
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    logs.into_iter().map(|log| log - mean).collect()
}
