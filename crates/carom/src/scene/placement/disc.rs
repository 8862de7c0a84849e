use glam::DVec2;

use crate::geometry::region::Region;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

impl Disc {
    /// The radius of a ball at `centre` that would just touch it.
    pub fn clearance(self, centre: DVec2) -> f64 {
        self.centre.distance(centre) - self.radius
    }

    pub fn bounds(self) -> [DVec2; 2] {
        [self.centre - self.radius, self.centre + self.radius]
    }

    /// Itself, and its copies beyond the joined edges of `region`.
    pub fn images(self, region: Region) -> impl Iterator<Item = Self> {
        image_shifts(region).map(move |shift| Self { centre: self.centre + shift, ..self })
    }
}

/// Zero, and one period each way along the axes that wrap.
pub fn image_shifts(region: Region) -> impl Iterator<Item = DVec2> {
    let along = |wraps: bool, period: f64| [0.0, -period, period].into_iter().take(if wraps { 3 } else { 1 });
    let (wraps, period) = (region.wraps, region.extent());
    along(wraps.y, period.y).flat_map(move |y| along(wraps.x, period.x).map(move |x| DVec2::new(x, y)))
}
