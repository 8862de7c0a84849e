//! Pan and zoom, and a view that widens to keep a run's balls visible.

use carom::World;
use carom_draw::kit::{Camera, FEW, MARGINS, box_corners, framing, listed_count, with_room};
use glam::DVec2;

use crate::draft::Draft;

/// The least size of the picture, in pixels.
const SMALLEST: DVec2 = DVec2::new(120.0, 80.0);
/// The least and the greatest zoom factor.
const ZOOMS: [f64; 2] = [1e-3, 1e4];
/// The view follows a run until it is this many times as large. There must be a limit, as a ball may fly off for ever.
const MOST_WIDENING: f64 = 8.0;

/// The part of the world that the lab shows.
#[derive(Clone, Debug)]
pub struct Viewport {
    size: DVec2,
    /// What is shown at the start of a run.
    start: [DVec2; 2],
    /// What is shown before any pan or zoom: `start`, widened by the run so far.
    home: [DVec2; 2],
    /// The longest that a side of `home` may grow.
    widest: f64,
    /// The time of the run when it was last followed.
    followed_at: f64,
    shift: DVec2,
    zoom: f64,
}

impl Viewport {
    /// Shows the scene's view and every side of its box, in a picture of `size` pixels.
    pub fn fitting(draft: &Draft, size: DVec2) -> Self {
        let [mut low, mut high] = framing(draft.world());
        for corner in draft.box_corners() {
            let corner = DVec2::select(corner.is_finite_mask(), corner, low);
            (low, high) = (low.min(corner), high.max(corner));
        }
        Self {
            size: size.max(SMALLEST),
            start: [low, high],
            home: [low, high],
            widest: MOST_WIDENING * (high - low).max_element(),
            followed_at: 0.0,
            shift: DVec2::ZERO,
            zoom: 1.0,
        }
    }

    /// Widens the view to include the sides and the balls of `world`; among many balls, only the listed ones. It
    /// narrows again only when the run goes back to its start. Does nothing if the user has panned or zoomed.
    pub fn follow(&mut self, world: &World) {
        // The stage sees to a scene that says what to follow.
        if self.is_moved() || world.scene().follow.is_some() {
            return;
        }
        if world.time() == 0.0 && self.followed_at > 0.0 {
            self.home = self.start;
            self.widest = MOST_WIDENING * (self.start[1] - self.start[0]).max_element();
        }
        self.followed_at = world.time();
        let count = if world.ball_count() <= FEW { FEW } else { listed_count(world).min(FEW) };
        let wider = self.holding(world, count);
        if world.time() > 0.0 && (wider[1] - wider[0]).max_element() <= self.widest {
            self.home = wider;
        }
    }

    /// Widens the view to every ball and side of `world`, however far they are.
    pub fn take_in(&mut self, world: &World) {
        self.home = self.holding(world, usize::MAX);
        self.widest = MOST_WIDENING * (self.home[1] - self.home[0]).max_element();
        self.followed_at = world.time();
    }

    /// Returns `home`, widened to hold the sides of `world` and its first `count` balls.
    fn holding(&self, world: &World, count: usize) -> [DVec2; 2] {
        let [box_low, box_high] = box_corners(world);
        let [mut low, mut high] = self.start;
        for ball in world.iter_balls().take(count) {
            let centre = DVec2::from(ball.position);
            (low, high) = (low.min(centre - ball.radius), high.max(centre + ball.radius));
        }
        // Balls need no room beyond a side. A side that has moved out needs room of its own.
        let [low, high] = with_room(self.start, [low, high]);
        let finite =
            |corner: DVec2, end: usize| DVec2::select(corner.is_finite_mask(), corner, self.start[end]);
        let sides = with_room(self.start, [finite(box_low, 0), finite(box_high, 1)]);
        [low.max(box_low).min(sides[0]).min(self.home[0]), high.min(box_high).max(sides[1]).max(self.home[1])]
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// Sets the picture's size in pixels. The view keeps its centre, and is scaled to fit.
    pub fn resize(&mut self, size: DVec2) {
        self.size = size.max(SMALLEST);
    }

    /// Whether the view has been panned or zoomed.
    pub fn is_moved(&self) -> bool {
        self.zoom != 1.0 || self.shift != DVec2::ZERO
    }

    /// Drags the world along by `pixels`.
    pub fn pan(&mut self, pixels: DVec2) {
        self.shift -= carom_draw::kit::flipped(pixels) / self.camera().scale;
    }

    /// Zooms by `factor` about `pixel`, so that the point there stays in place.
    pub fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let before = self.camera().point(pixel);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.shift += before - self.camera().point(pixel);
    }

    /// The corners of what is sure to be shown, whatever the picture's shape.
    pub fn subject(&self) -> [DVec2; 2] {
        // Rounding could push a side of the box out of view.
        if !self.is_moved() {
            return self.home;
        }
        let middle = self.home[0].midpoint(self.home[1]);
        self.home.map(|corner| middle + self.shift + (corner - middle) / self.zoom)
    }

    /// A view at the same scale, with `point` in the middle.
    pub(crate) fn centred_on(&self, point: DVec2) -> Self {
        Self { shift: point - self.home[0].midpoint(self.home[1]), ..self.clone() }
    }

    /// A view that is centred on a rectangle, and zooms in until that fills the picture. It never zooms out.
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
