//! The stress in each ball.

use std::f64::consts::PI;

use glam::DVec2;

use crate::model::{Body, Support};
use crate::world::World;

/// Each ball's stress from the contact forces on it, in N/m, with compression positive.
///
/// `stress[i][j]` is Σ rᵢ Fⱼ over the ball's area, where r leads from its centre to a contact, and F is the force that
/// it exerts there. An impact lasts no time, and so is not in it. Nor is the pull of a joint.
///
/// ```
/// let scene = "gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 1], radius = 1 }]";
/// let [_, [_, yy]] = carom::statistics::ball_stresses(&carom::World::from_text(scene)?)[0];
/// assert!((yy - 10.0 / std::f64::consts::PI).abs() < 1e-12);
/// # Ok::<(), carom::Error>(())
/// ```
pub fn ball_stresses(world: &World) -> Vec<[[f64; 2]; 2]> {
    let radii: Vec<f64> = world.iter_balls().map(|ball| ball.radius).collect();
    let mut stresses = vec![[DVec2::ZERO; 2]; radii.len()];
    for Support { ball, other, normal, force, traction, .. } in world.supports() {
        let normal = DVec2::from(normal);
        let exerted = normal * force + normal.perp() * traction;
        // For the other ball both r and F are reversed, which leaves their product as it is.
        let other_ball = if let Body::Ball(other) = other { Some(other) } else { None };
        for ball in [ball].into_iter().chain(other_ball) {
            for axis in 0..2 {
                stresses[ball][axis] += exerted * normal[axis] / (PI * radii[ball]);
            }
        }
    }
    stresses.into_iter().map(|rows| rows.map(Into::into)).collect()
}
