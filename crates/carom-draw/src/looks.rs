//! Balls that look like things: cars, carts, planets, moons and pool balls. Each lies inside the ball's true outline.

use carom::World;
use carom::scene::{AttractorLook, Look};
use glam::DVec2;

use crate::ball_style::{Disc, FEW};
use crate::builder::PictureBuilder;
use crate::ids::id_of;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::spring_style;

/// A ball with a smaller radius, in pixels, is drawn as a plain disc.
pub const SMALLEST_DETAILED: f64 = 4.0;
/// A pool ball with a smaller radius, in pixels, has no number.
const SMALLEST_NUMBERED: f64 = 5.5;
/// How far below a cart's centre its wheels reach, in radii.
const WHEEL_DEPTH: f64 = 0.72;
/// The radius of an attractor that looks like a planet or a sun, in pixels. In the physics it is a point.
const ATTRACTOR_RADIUS: f64 = 15.0;

const WHITE: Ink = Ink::rgb(0xffffff);
const TYRE: Ink = Ink::rgb(0x20242b);
const GLASS: Ink = Ink::rgb(0xd5e8f5);
const SEA: Ink = Ink::rgb(0x2f78c9);
const LAND: Ink = Ink::rgb(0x58b368);
/// The colours of pool balls 1 to 8. Those from 9 on repeat them as stripes.
const POOL: [u32; 8] = [0xf2c200, 0x1f55c4, 0xd8281f, 0x6a2d9c, 0xf07a16, 0x0d7a3e, 0x7d1f22, 0x17181c];

/// Draws in a ball's own coordinates: x points ahead and y to the left, and the radius is 1.
pub struct Sketch<'a> {
    builder: &'a mut PictureBuilder,
    disc: Disc,
    ahead: DVec2,
}

impl<'a> Sketch<'a> {
    /// `heading` is the unit vector, in the world, in which the ball's front points.
    pub fn new(builder: &'a mut PictureBuilder, disc: Disc, heading: DVec2) -> Self {
        Self { builder, disc, ahead: heading }
    }

    fn pixel(&self, point: [f64; 2]) -> DVec2 {
        self.disc.0 + crate::camera::flipped(self.ahead.rotate(point.into())) * self.disc.1
    }

    /// Fills a convex polygon, over all that came before.
    fn polygon(&mut self, points: &[[f64; 2]], pen: Pen) {
        let corners: Vec<DVec2> = points.iter().map(|&point| self.pixel(point)).collect();
        self.builder.layer();
        self.builder.polygon(&corners, pen);
    }

    /// Fills a polygon that is symmetric about the x axis. `upper` has its corners above the axis, from back to front.
    fn symmetric(&mut self, upper: &[[f64; 2]], pen: Pen) {
        let lower = upper.iter().rev().map(|&[x, y]| [x, -y]);
        self.polygon(&upper.iter().copied().chain(lower).collect::<Vec<_>>(), pen);
    }

    /// Fills discs, each given by its x, its y and its radius, over all that came before.
    fn discs(&mut self, discs: &[[f64; 3]], pen: Pen) {
        self.builder.layer();
        for &[x, y, radius] in discs {
            self.builder.disc(self.pixel([x, y]), radius * self.disc.1, pen);
        }
    }

    pub fn car(&mut self, ink: Ink) {
        for back in [-0.66, 0.32] {
            self.symmetric(&[[back, 0.52], [back + 0.32, 0.52]], Pen::fill(TYRE));
        }
        let body = [[-0.93, 0.28], [-0.85, 0.42], [-0.6, 0.45], [0.62, 0.45], [0.86, 0.38], [0.96, 0.2]];
        self.symmetric(&body, Pen::fill(ink));
        self.symmetric(&[[-0.68, 0.32], [-0.5, 0.37], [0.34, 0.37], [0.5, 0.26]], Pen::fill(GLASS));
        self.symmetric(&[[-0.48, 0.3], [0.18, 0.3]], Pen::fill(ink));
        self.discs(&[[0.84, 0.25, 0.075], [0.84, -0.25, 0.075]], Pen::fill(Ink::rgb(0xfff6c2)));
    }

    /// A cart whose wheels reach `depth` radii below its centre. Its bumpers end where it touches other things.
    pub fn cart(&mut self, ink: Ink, depth: f64) {
        self.symmetric(&[[-1.0, 0.07], [1.0, 0.07]], Pen::fill(Ink::Wall));
        let (wheel, axle) = (0.2, 0.2 - depth);
        let body = [
            [-0.84, axle.max(-0.45)],
            [-0.84, 0.36],
            [-0.74, 0.46],
            [0.74, 0.46],
            [0.84, 0.36],
            [0.84, axle.max(-0.45)],
        ];
        self.polygon(&body, Pen::fill(ink));
        self.discs(&[[-0.52, axle, wheel], [0.52, axle, wheel]], Pen::fill(TYRE));
        self.discs(&[[-0.52, axle, 0.09], [0.52, axle, 0.09]], Pen::fill(GLASS));
    }

    pub fn planet(&mut self) {
        self.discs(&[[0.0, 0.0, 1.0]], Pen::fill(SEA));
        let land = [
            [-0.4, 0.42, 0.34],
            [-0.2, 0.18, 0.22],
            [-0.12, -0.3, 0.24],
            [-0.2, -0.6, 0.15],
            [0.52, 0.2, 0.3],
            [0.56, -0.14, 0.2],
        ];
        self.discs(&land, Pen::fill(LAND));
    }

    pub fn moon(&mut self) {
        let craters = [[-0.42, 0.42, 0.24], [0.5, 0.25, 0.17], [0.2, -0.55, 0.26], [-0.58, -0.3, 0.13]];
        self.discs(&craters, Pen::fill(TYRE).faded(0.22));
    }

    /// A pool ball with this number, or one with only a gleam.
    pub fn pool_ball(&mut self, number: Option<usize>) {
        let Some(number) = number else {
            return self.discs(&[[-0.32, 0.36, 0.22]], Pen::fill(WHITE).faded(0.6));
        };
        if number > POOL.len() {
            self.discs(&[[0.0, 0.0, 1.0]], Pen::fill(WHITE));
            let stripe = [[-1.0, 0.0], [-0.94, 0.33], [-0.78, 0.62], [0.78, 0.62], [0.94, 0.33], [1.0, 0.0]];
            self.symmetric(&stripe, Pen::fill(pool_ink(number)));
        }
        let (centre, radius) = self.disc;
        let label = Label::new(number.to_string(), 0.9 * radius, TYRE).bold();
        let half = label.extent() / 2.0;
        if radius >= SMALLEST_NUMBERED && centre.clamp(half, self.builder.size() - half) == centre {
            self.discs(&[[0.0, 0.0, 0.62]], Pen::fill(WHITE));
            self.builder.label(label.centred_on(centre));
        }
    }
}

/// The number, from 1 to 15, of a pool ball that belongs to a fill.
pub fn pool_number(world: &World, ball: usize) -> Option<usize> {
    let row = id_of(world, ball).checked_sub(world.scene().balls.len());
    row.filter(|_| world.look(ball) == Look::Pool).map(|row| row % 15 + 1)
}

pub fn pool_ink(number: usize) -> Ink {
    Ink::rgb(POOL[(number - 1) % POOL.len()])
}

/// How far below its centre a cart of this `radius` has its track, in metres. All carts share the smallest one's.
pub fn track_depth(world: &World, radius: f64) -> f64 {
    let carts = world.scene().balls.iter().take(FEW).filter(|ball| ball.look == Look::Cart);
    carts.map(|cart| WHEEL_DEPTH * cart.radius).fold(radius, f64::min)
}

pub fn draw_attractor(builder: &mut PictureBuilder, at: DVec2, look: AttractorLook) {
    let mut sketch = Sketch::new(builder, (at, ATTRACTOR_RADIUS), DVec2::X);
    match look {
        AttractorLook::Planet => sketch.planet(),
        AttractorLook::Sun => {
            sketch.discs(&[[0.0, 0.0, 1.4]], Pen::fill(Ink::rgb(0xffc233)).faded(0.3));
            sketch.discs(&[[0.0, 0.0, 1.0]], Pen::fill(Ink::rgb(0xffb300)));
        }
        _ => return spring_style::attractor(builder, at),
    }
    builder.placer.add_circle(at, ATTRACTOR_RADIUS);
    builder.layer();
}
