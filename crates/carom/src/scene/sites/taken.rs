use glam::{BVec2, DVec2};

use super::{Disc, Fixtures};
use crate::geometry::region::{Cells, Region};

const END: u32 = u32::MAX;

/// The discs in a region, each listed in every cell from which a new ball could touch it, and the
/// obstacles.
#[derive(Clone)]
pub struct Taken<'a> {
    fixtures: Fixtures<'a>,
    region: Region,
    cells: Cells,
    /// A little more than the largest new ball's radius.
    reach: f64,
    discs: Vec<Disc>,
    /// Each cell's first link. Empty until a disc is added.
    heads: Vec<u32>,
    /// A disc, and the cell's next link.
    links: Vec<(u32, u32)>,
}

impl<'a> Taken<'a> {
    pub fn new(
        region: Region,
        largest: f64,
        newcomers: usize,
        earlier: impl Iterator<Item = Disc>,
        fixtures: Fixtures<'a>,
    ) -> Self {
        let cells = Cells::over(region.low, region.extent(), 4.0 * largest, newcomers);
        let (discs, heads, links) = Default::default();
        let mut taken = Self { fixtures, region, cells, reach: 1.05 * largest, discs, heads, links };
        earlier.for_each(|disc| taken.list(disc));
        taken
    }

    /// Adds a new ball, which also stands beyond the region's joined edges.
    pub fn add(&mut self, disc: Disc) {
        images(disc, self.region.extent(), self.region.wraps).for_each(|image| self.list(image));
    }

    fn list(&mut self, disc: Disc) {
        let (from, to) = (disc.centre - (disc.radius + self.reach), disc.centre + (disc.radius + self.reach));
        if to.cmplt(self.region.low).any() || from.cmpgt(self.region.high).any() {
            return;
        }
        self.heads.resize(self.cells.len(), END);
        for cell in self.cells.between(from, to) {
            let next = std::mem::replace(&mut self.heads[cell], self.links.len() as u32);
            self.links.push((self.discs.len() as u32, next));
        }
        self.discs.push(disc);
    }

    /// The discs that a new ball at `centre` could touch.
    pub fn near(&self, centre: DVec2) -> impl Iterator<Item = Disc> {
        let link = |index: u32| self.links.get(index as usize);
        let first = if self.heads.is_empty() { None } else { link(self.heads[self.cells.at(centre)]) };
        std::iter::successors(first, move |&&(_, next)| link(next))
            .map(|&(disc, _)| self.discs[disc as usize])
            .chain(self.fixtures.near(centre, self.reach))
    }

    /// The radius up to which a new ball fits at `centre`.
    pub fn room(&self, centre: DVec2) -> f64 {
        self.near(centre).map(|disc| disc.centre.distance(centre) - disc.radius).fold(f64::INFINITY, f64::min)
    }
}

/// `disc`, and its copies a `period` away along the axes that wrap.
pub fn images(disc: Disc, period: DVec2, wraps: BVec2) -> impl Iterator<Item = Disc> {
    let shifts =
        |wraps: bool, period: f64| [0.0, -period, period].into_iter().take(if wraps { 3 } else { 1 });
    shifts(wraps.y, period.y).flat_map(move |y| {
        shifts(wraps.x, period.x).map(move |x| Disc { centre: disc.centre + DVec2::new(x, y), ..disc })
    })
}
