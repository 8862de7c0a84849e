//! The sides of a periodic box, across which a joint or a welded body may reach.

use carom::Scene;
use glam::{BVec2, DVec2};

/// The axes along which a box wraps, with its middle and its size along those.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub wraps: BVec2,
    middle: DVec2,
    size: DVec2,
}

impl Period {
    pub fn of(scene: &Scene) -> Self {
        let sides = scene.sides;
        let [low, high] = [[sides.left, sides.floor], [sides.right, sides.ceiling]]
            .map(|corner| DVec2::from(corner.map(Option::unwrap_or_default)));
        Self { wraps: sides.wraps().into(), middle: low.midpoint(high), size: high - low }
    }

    /// The offset, in whole periods, that moves `point` nearest to `target`.
    pub fn shift(self, point: DVec2, target: DVec2) -> DVec2 {
        DVec2::select(self.wraps, ((target - point) / self.size).round() * self.size, DVec2::ZERO)
    }

    /// `point`, shifted by whole periods to be nearest to `target`.
    pub fn nearest(self, point: DVec2, target: DVec2) -> DVec2 {
        point + self.shift(point, target)
    }

    /// `point`, wrapped into the box.
    pub fn wrapped(self, point: DVec2) -> DVec2 {
        self.nearest(point, self.middle)
    }

    /// The offsets at which to draw a segment, so that its parts beyond a periodic boundary show. `from` is in the box.
    pub fn images(self, [from, to]: [DVec2; 2]) -> impl Iterator<Item = DVec2> {
        let shift = self.wrapped(to) - to - (self.wrapped(from) - from);
        let shift = self.shift(DVec2::ZERO, shift);
        let (crosses_x, crosses_y) = (shift.x != 0.0, shift.y != 0.0);
        let is_needed = [true, crosses_x, crosses_y, crosses_x && crosses_y];
        let shifts = [DVec2::ZERO, shift.with_y(0.0), shift.with_x(0.0), shift];
        (0..4).filter(move |&image| is_needed[image]).map(move |image| shifts[image])
    }

    /// The centre of mass of (mass, position) pairs. Each position is first shifted by periods to be nearest the first.
    pub fn centre_of_mass(self, points: impl Iterator<Item = (f64, DVec2)>) -> DVec2 {
        let (mut first, mut total, mut moment) = (None, 0.0, DVec2::ZERO);
        for (mass, point) in points {
            (total, moment) =
                (total + mass, moment + self.nearest(point, *first.get_or_insert(point)) * mass);
        }
        self.wrapped(moment / total)
    }
}
