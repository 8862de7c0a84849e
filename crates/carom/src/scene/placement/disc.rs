//! A ball as placement sees it: a centre and a radius.

use glam::DVec2;

use crate::geometry::Region;
use crate::scene::ball::Ball;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

impl Disc {
    pub fn of(ball: &Ball) -> Self {
        Self { centre: ball.position.into(), radius: ball.radius }
    }

    /// The radius of a ball at `centre` that would just touch this disc.
    pub fn clearance(self, centre: DVec2) -> f64 {
        self.centre.distance(centre) - self.radius
    }

    pub fn bounds(self) -> [DVec2; 2] {
        [self.centre - self.radius, self.centre + self.radius]
    }

    /// The disc and its periodic images, beyond the edges of `region` that wrap.
    pub fn images(self, region: Region) -> impl Iterator<Item = Self> {
        image_shifts(region).map(move |shift| Self { centre: self.centre + shift, ..self })
    }
}

/// The shifts to a point's periodic images: zero, and one period each way along the axes that wrap.
pub fn image_shifts(region: Region) -> impl Iterator<Item = DVec2> {
    let along = |wraps: bool, period: f64| [0.0, -period, period].into_iter().take(if wraps { 3 } else { 1 });
    let (wraps, period) = (region.wraps, region.extent());
    along(wraps.y, period.y).flat_map(move |y| along(wraps.x, period.x).map(move |x| DVec2::new(x, y)))
}
