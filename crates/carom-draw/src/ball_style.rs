//! How a ball looks, in every kind of picture.

use carom::scene::ColorBy;
use carom::{BallState, World};
use glam::DVec2;

use crate::coloring::species_ink;
use crate::ink::Ink;
use crate::looks::{pool_ink, pool_number};

/// The most balls that are drawn with names and numbers, and whose impacts and trails are recorded.
pub const FEW: usize = 32;
/// The smallest radius, in pixels, at which a ball may have its name written inside it.
pub const SMALLEST_NAMED: f64 = 8.0;

/// A ball's centre and radius. A fixed point has the radius 0.
pub type Disc = (DVec2, f64);

/// The colour that identifies a ball: that of its species or its own, but never the one for its speed.
pub fn ball_ink(world: &World, ball: usize) -> Ink {
    match world.scene().color_by {
        Some(ColorBy::Species) => species_ink(world, ball),
        _ => own_ink(world, ball),
    }
}

/// The colour that the scene gives the ball, or else the default.
pub fn own_ink(world: &World, ball: usize) -> Ink {
    let of_look = || pool_number(world, ball).map_or(Ink::Ball, pool_ink);
    world.color(ball).map_or_else(of_look, Ink::Own)
}

/// Whether a ball turns, has turned, or may at its next contact.
pub fn can_turn(world: &World, ball: &BallState) -> bool {
    ball.turns && (world.settings().friction > 0.0 || ball.spin != 0.0 || ball.angle != 0.0)
}
