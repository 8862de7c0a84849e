//! Finds the discs near a point of one fill's region.

use glam::DVec2;

use super::disc::Disc;
use crate::geometry::{Cells, Region};

/// The link that ends a cell's list.
const END: u32 = u32::MAX;
/// The search radius around a new ball's centre, in units of its fill's largest radius.
pub const REACH: f64 = 1.05;

/// Cell lists over a fill's region. A disc is listed in every cell from which a new ball could touch it.
pub struct DiscGrid {
    region: Region,
    cells: Cells,
    reach: f64,
    discs: Vec<Disc>,
    /// The index of each cell's first link. This vector is empty until a disc is added.
    heads: Vec<u32>,
    /// Each link has the index of a disc, and that of the cell's next link.
    links: Vec<(u32, u32)>,
}

impl DiscGrid {
    /// An empty grid for `count` new balls of radii up to `largest`.
    pub fn new(region: Region, largest: f64, count: usize) -> Self {
        let cells = Cells::over(region.low, region.extent(), 4.0 * largest, count);
        let (discs, heads, links) = Default::default();
        Self { region, cells, reach: REACH * largest, discs, heads, links }
    }

    pub fn add(&mut self, disc: Disc) {
        let [from, to] = Disc { radius: disc.radius + self.reach, ..disc }.bounds();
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

    /// The discs that a new ball at `centre` could touch, newest first.
    pub fn near(&self, centre: DVec2) -> impl Iterator<Item = Disc> {
        let link = |index: u32| self.links.get(index as usize);
        let first = if self.heads.is_empty() { None } else { link(self.heads[self.cells.at(centre)]) };
        std::iter::successors(first, move |&&(_, next)| link(next))
            .map(|&(disc, _)| self.discs[disc as usize])
    }
}
