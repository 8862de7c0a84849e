//! How a ball looks, in every kind of picture.

use carom::{BallState, World};

use crate::ink::Ink;

/// Up to this many balls are drawn with names and numbers, and have their impacts and trails followed.
pub const FEW: usize = 32;

/// The ball's own colour, or the usual one.
pub fn ball_ink(world: &World, ball: usize) -> Ink {
    world.color(ball).map_or(Ink::Ball, Ink::Own)
}

/// Whether a ball turns, has turned, or may at its next contact.
pub fn can_turn(world: &World, ball: &BallState) -> bool {
    world.scene().friction > 0.0 || ball.spin != 0.0 || ball.angle != 0.0
}
