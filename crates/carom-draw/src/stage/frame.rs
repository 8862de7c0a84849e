//! Which part of the world a picture shows, and at what scale.

use carom::BallState;
use glam::DVec2;

use crate::camera::Camera;
use crate::spacing::mark_spacing;

/// The room around the view, for the metre marks: left and top, then right and bottom.
pub const MARGINS: [DVec2; 2] = [DVec2::new(44.0, 14.0), DVec2::new(18.0, 28.0)];
/// The smallest radius that a ball is drawn with, in pixels, so that it stays visible.
const SMALLEST_RADIUS: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Frame {
    /// The picture's width and height, in pixels.
    pub size: DVec2,
    /// The corners of what is shown, in metres.
    pub view: [DVec2; 2],
    pub camera: Camera,
    /// The distance between two marks on an axis, in metres.
    pub mark_spacing: f64,
    /// A speed typical of the scene, which sets the length of arrows for the whole run.
    pub typical_speed: f64,
}

impl Frame {
    /// Creates a frame of `size` pixels that shows `view`. Its axis marks are at least `least_spacing` metres apart.
    pub fn new(size: DVec2, view: [DVec2; 2], least_spacing: f64, typical_speed: f64) -> Self {
        let camera = Camera::fitting(view, [MARGINS[0], size - MARGINS[1]]);
        Self { size, view, camera, mark_spacing: mark_spacing(least_spacing), typical_speed }
    }

    pub fn radius(&self, metres: f64) -> f64 {
        (metres * self.camera.scale).max(SMALLEST_RADIUS)
    }

    pub fn centre(&self, ball: &BallState) -> DVec2 {
        self.camera.pixel(ball.position)
    }
}
