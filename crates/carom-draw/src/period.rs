//! The sides of a periodic box, across which a joint or a welded body may reach.

use carom::{Scene, World};
use glam::{BVec2, DVec2};

/// The axes along which a box wraps, with its middle and its size along those.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub wraps: BVec2,
    middle: DVec2,
    size: DVec2,
    /// Under shear, how far along x the copy above the box has slid.
    slide: f64,
}

impl Period {
    pub fn of(scene: &Scene) -> Self {
        let sides = scene.sides;
        let [low, high] = [[sides.left, sides.floor], [sides.right, sides.ceiling]]
            .map(|corner| DVec2::from(corner.map(Option::unwrap_or_default)));
        Self { wraps: sides.wraps().into(), middle: low.midpoint(high), size: high - low, slide: 0.0 }
    }

    /// Like [`Period::of`], with the copies of a sheared box where they are now.
    pub fn now(world: &World) -> Self {
        Self { slide: world.slide(), ..Self::of(world.scene()) }
    }

    /// The offsets of the box itself and of the copies that touch it.
    pub fn neighbours(self) -> impl Iterator<Item = DVec2> {
        let steps = |wraps: bool| [0.0, -1.0, 1.0].into_iter().take(if wraps { 3 } else { 1 });
        let rows = steps(self.wraps.y);
        rows.flat_map(move |y| {
            steps(self.wraps.x).map(move |x| DVec2::new(x, y) * self.size + DVec2::X * y * self.slide)
        })
    }

    /// Whether the rectangle with these corners reaches into the box along each axis that wraps.
    pub fn meets(self, [low, high]: [DVec2; 2]) -> bool {
        let overlaps = low.cmplt(self.middle + self.size / 2.0) & high.cmpgt(self.middle - self.size / 2.0);
        (overlaps | !self.wraps).all()
    }

    /// The offset, in whole periods, that moves `point` nearest to `target`.
    pub fn shift(self, point: DVec2, target: DVec2) -> DVec2 {
        let periods = |offset: DVec2| DVec2::select(self.wraps, (offset / self.size).round(), DVec2::ZERO);
        let slid = DVec2::X * periods(target - point).y * self.slide;
        periods(target - point - slid) * self.size + slid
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
