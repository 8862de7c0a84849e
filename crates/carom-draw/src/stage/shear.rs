//! Shows shear: the copies of the box above and below it slide along its ceiling and its floor.

use carom::{BallState, World};
use glam::DVec2;

use super::frame::Frame;
use crate::builder::PictureBuilder;
use crate::framing::box_corners;
use crate::ink::Ink;
use crate::period::Period;
use crate::picture::Pen;

/// The number of marks along the edge of each copy.
const MARKS: u32 = 8;
/// The distance of the marks from the box, in pixels.
const GAP: f64 = 6.0;
/// The opacity of a ball's copy.
const FAINT: f64 = 0.35;

/// Draws marks that ride on the two copies, and point the way that each moves. Does nothing without shear.
pub fn draw_marks(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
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

/// For each ball that reaches over the floor or the ceiling of a sheared box, draws its copy at the other one.
pub fn draw_copies(
    builder: &mut PictureBuilder,
    frame: &Frame,
    world: &World,
    balls: &[BallState],
    inks: &[Ink],
) {
    if world.settings().shear == 0.0 && world.slide() == 0.0 {
        return;
    }
    let (period, [low, high]) = (Period::now(world), box_corners(world));
    for (ball, &ink) in balls.iter().zip(inks) {
        let centre = DVec2::from(ball.position);
        for (edge, opposite) in [(low.y, high.y), (high.y, low.y)] {
            if (centre.y - edge).abs() < ball.radius {
                let copy = period.nearest(centre, low.midpoint(high).with_y(opposite));
                builder.disc(
                    frame.camera.pixel(copy),
                    frame.radius(ball.radius),
                    Pen::fill(ink).faded(FAINT),
                );
            }
        }
    }
}
