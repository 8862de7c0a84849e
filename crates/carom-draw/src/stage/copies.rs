//! Shows the copies of a periodic box under shear or growth. Under shear, those above and below it slide along x.

use carom::{BallState, World};
use glam::DVec2;

use super::frame::Frame;
use crate::builder::PictureBuilder;
use crate::framing::box_corners;
use crate::ink::Ink;
use crate::machines::deforms;
use crate::period::Period;
use crate::picture::Pen;

/// The number of marks along the edge of each copy.
const MARKS: u32 = 8;
/// The distance of the marks from the box, in pixels.
const GAP: f64 = 6.0;
/// The opacity of a ball's copy.
const FAINT: f64 = 0.35;

/// Draws marks that ride on the two copies, and point the way that each moves. Does nothing without shear.
pub fn draw_shear(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    let (rate, [low, high]) = (world.settings().shear, box_corners(world));
    if rate == 0.0 {
        return;
    }
    let spacing = (high.x - low.x) / f64::from(MARKS);
    for (y, up) in [(high.y, 1.0), (low.y, -1.0)] {
        for mark in 0..MARKS {
            let x = low.x + f64::from(mark) * spacing + (up * world.slide()).rem_euclid(spacing);
            let tip = frame.camera.pixel([x, y]) - DVec2::Y * up * GAP;
            for wing in [-3.0, 3.0] {
                let tail = tip + DVec2::new(-5.0 * up * rate.signum(), wing);
                builder.line(tail, tip, Pen::line(Ink::Wall, 1.5));
            }
        }
    }
}

/// For each ball that reaches over a side that wraps, draws its copy at the opposite one. Without the copies, shear would
/// hide what a ball meets there, and a jam would seem to have gaps. Other scenes go without them.
pub fn draw_balls(
    builder: &mut PictureBuilder,
    frame: &Frame,
    world: &World,
    balls: &[BallState],
    inks: &[Ink],
) {
    let period = Period::now(world);
    if !period.wraps.any() || !deforms(world.scene()) && !deforms(world.settings()) {
        return;
    }
    let offsets: Vec<DVec2> = period.neighbours().skip(1).collect();
    for (ball, &ink) in balls.iter().zip(inks) {
        for copy in offsets.iter().map(|offset| DVec2::from(ball.position) + offset) {
            if period.meets([copy - ball.radius, copy + ball.radius]) {
                builder.disc(
                    frame.camera.pixel(copy),
                    frame.radius(ball.radius),
                    Pen::fill(ink).faded(FAINT),
                );
            }
        }
    }
}
