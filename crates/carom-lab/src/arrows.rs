//! Velocities and forces as arrows that can be dragged.

use carom::World;
use carom_draw::kit::{Camera, PictureBuilder, flipped};
use carom_draw::numbers::{round_step, rounded};
use carom_draw::quantity::typical_speed;
use carom_draw::{Ink, Label, Pen};
use glam::DVec2;

/// The distance from a ball's rim to the grip of a velocity of zero, in pixels.
const REST_GAP: f64 = 22.0;

/// Converts between velocities and arrows on the screen. An arrow starts at its ball's rim.
#[derive(Clone, Copy, Debug)]
pub struct Arrows {
    pub camera: Camera,
    /// The length of an arrow for 1 m/s, in pixels.
    pub scale: f64,
    /// The direction on the screen from a ball's centre to its grip, when its velocity is zero.
    pub rest_side: DVec2,
    /// The length of an arrow for 1 N, in pixels.
    pub force_scale: f64,
}

impl Arrows {
    pub fn new(camera: Camera, scale: f64) -> Self {
        Self { camera, scale, rest_side: DVec2::X, force_scale: 1.0 }
    }

    /// Arrows that stand for forces wherever these stand for velocities. A force of zero has its grip on the left.
    pub fn of_forces(&self) -> Self {
        Self { scale: self.force_scale, rest_side: DVec2::NEG_X, ..*self }
    }

    /// Where the arrow's grip is, in pixels.
    pub fn tip(&self, centre: DVec2, radius: f64, velocity: DVec2) -> DVec2 {
        let length = if velocity == DVec2::ZERO { REST_GAP } else { velocity.length() * self.scale };
        self.camera.pixel(centre)
            + flipped(velocity).normalize_or(self.rest_side) * (radius * self.camera.scale + length)
    }

    /// The velocity whose tip is at `pixel`, in round steps of at least `least_step` pixels.
    pub fn velocity(&self, centre: DVec2, radius: f64, pixel: DVec2, least_step: f64) -> DVec2 {
        let reach = flipped(pixel - self.camera.pixel(centre));
        let length = (reach.length() - radius * self.camera.scale).max(0.0);
        let step = round_step(least_step / self.scale);
        (reach.normalize_or_zero() * length / self.scale).map(|speed| rounded(speed, step))
    }

    pub fn draw(
        &self,
        builder: &mut PictureBuilder,
        centre: DVec2,
        radius: f64,
        velocity: DVec2,
        pen: Pen,
        note: Option<String>,
    ) {
        let direction = flipped(velocity).normalize_or(self.rest_side);
        let rim = self.camera.pixel(centre) + direction * radius * self.camera.scale;
        let tip = builder.arrow(rim, rim + direction * velocity.length() * self.scale, pen);
        if let Some(note) = note {
            let tip = if velocity == DVec2::ZERO { self.tip(centre, radius, velocity) } else { tip };
            builder.note(Label::new(note, 12.0, pen.ink), tip + direction * 6.0, direction);
        }
    }
}

/// Draws a halo that shows that an arrow's tip can be dragged.
pub fn draw_grip(builder: &mut PictureBuilder, at: DVec2, ink: Ink) {
    builder.disc(at, 9.0, Pen::fill(ink).faded(0.18));
    builder.disc(at, 9.0, Pen::line(ink, 1.25));
}

/// The greatest force that is applied to a listed ball. If there is none, it is about the weight of the heaviest, or
/// without gravity the force that would give it the typical speed on its way across the view.
pub fn typical_force(world: &World) -> f64 {
    let (scene, [low, high]) = (world.scene(), world.view().map(DVec2::from));
    let applied = scene.balls.iter().map(|ball| DVec2::from(ball.force).length()).fold(0.0, f64::max);
    if applied > 0.0 {
        return applied;
    }
    let (mass, speed) = (scene.balls.iter().map(|ball| ball.mass).reduce(f64::max), typical_speed(world));
    mass.unwrap_or(1.0) * DVec2::from(scene.gravity).length().max(speed * speed / (high - low).max_element())
}
