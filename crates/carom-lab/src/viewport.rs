//! Pan and zoom.

use carom_draw::kit::{Camera, MARGINS};
use glam::DVec2;

use crate::draft::Draft;

const SMALLEST: DVec2 = DVec2::new(120.0, 80.0);
/// How far the view zooms out and in.
const ZOOMS: [f64; 2] = [1e-3, 1e4];

/// The part of the world that the lab shows.
#[derive(Clone, Debug)]
pub struct Viewport {
    size: DVec2,
    /// What is shown before any pan or zoom.
    home: [DVec2; 2],
    shift: DVec2,
    zoom: f64,
}

impl Viewport {
    /// Shows the scene's view and every side of its box, in a picture of `size` pixels.
    pub fn fitting(draft: &Draft, size: DVec2) -> Self {
        let [mut low, mut high] = draft.world().view().map(DVec2::from);
        for corner in draft.box_corners() {
            let corner = DVec2::select(corner.is_finite_mask(), corner, low);
            (low, high) = (low.min(corner), high.max(corner));
        }
        Self { size: size.max(SMALLEST), home: [low, high], shift: DVec2::ZERO, zoom: 1.0 }
    }

    /// In pixels.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// Keeps the middle, and as much of the world as the new shape allows.
    pub fn resize(&mut self, size: DVec2) {
        self.size = size.max(SMALLEST);
    }

    /// Whether it has been panned or zoomed.
    pub fn is_moved(&self) -> bool {
        self.zoom != 1.0 || self.shift != DVec2::ZERO
    }

    /// Drags the world along by `pixels`.
    pub fn pan(&mut self, pixels: DVec2) {
        self.shift -= carom_draw::kit::flipped(pixels) / self.camera().scale;
    }

    /// Magnifies by `factor`, and keeps what is at `pixel` there.
    pub fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let before = self.camera().point(pixel);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.shift += before - self.camera().point(pixel);
    }

    /// The corners of what is sure to be shown, whatever the picture's shape.
    pub fn subject(&self) -> [DVec2; 2] {
        let middle = self.home[0].midpoint(self.home[1]);
        self.home.map(|corner| middle + self.shift + (corner - middle) / self.zoom)
    }

    /// The same scale, with `point` in the middle.
    pub(crate) fn centred_on(&self, point: DVec2) -> Self {
        Self { shift: point - self.home[0].midpoint(self.home[1]), ..self.clone() }
    }

    /// Centred on `subject`, and near enough to fill the picture with it, but never farther than now.
    pub(crate) fn closer_to(&self, [low, high]: [DVec2; 2]) -> Self {
        let factor = Camera::fitting([low, high], self.frame()).scale / self.camera().scale;
        Self { zoom: self.zoom * factor.max(1.0), ..self.centred_on(low.midpoint(high)) }
    }

    /// The corners of all that is shown.
    pub(crate) fn view(&self) -> [DVec2; 2] {
        let [a, b] = self.frame().map(|corner| self.camera().point(corner));
        // Rounding must not push a side of the box out of view.
        [a.min(b).min(self.subject()[0]), a.max(b).max(self.subject()[1])]
    }

    fn camera(&self) -> Camera {
        Camera::fitting(self.subject(), self.frame())
    }

    fn frame(&self) -> [DVec2; 2] {
        [MARGINS[0], self.size - MARGINS[1]]
    }
}
