//! The free room around the balls of one fill.

use std::cell::OnceCell;

use glam::DVec2;

use super::disc::Disc;
use super::grid::{DiscGrid, REACH};
use super::placed::Placed;
use super::request::Request;

/// What a fill's balls must keep clear of: the obstacles, and balls that stay where they are.
pub struct Surroundings<'a> {
    pub request: Request<'a>,
    placed: &'a Placed,
    /// Whether `placed` can be searched quickly. Then `grid` is seldom needed.
    is_indexed: bool,
    grid: OnceCell<DiscGrid>,
}

impl<'a> Surroundings<'a> {
    pub fn new(request: Request<'a>, placed: &'a Placed, is_indexed: bool) -> Self {
        Self { request, placed, is_indexed, grid: OnceCell::new() }
    }

    fn grid(&self) -> &DiscGrid {
        self.grid.get_or_init(|| {
            let Request { region, count, radii: [_, largest], .. } = self.request;
            let mut nearby = Vec::new();
            self.placed
                .search([region.low - 2.0 * largest, region.high + 2.0 * largest], |disc| nearby.push(disc));
            nearby.sort_unstable();
            nearby.dedup();
            let mut grid = DiscGrid::new(region, largest, count);
            let images =
                nearby.into_iter().flat_map(|disc| self.placed.discs[disc].images(self.placed.space));
            images.for_each(|image| grid.add(image));
            grid
        })
    }

    /// The discs that a new ball at `centre` could touch.
    pub fn near(&self, centre: DVec2) -> impl Iterator<Item = Disc> {
        self.grid().near(centre).chain(self.request.obstacles.near(centre, REACH * self.request.radii[1]))
    }

    /// The radius of the largest ball that fits at `centre`. It is exact up to the fill's largest radius.
    pub fn clearance(&self, centre: DVec2) -> f64 {
        let least = |least: f64, disc: Disc| least.min(disc.clearance(centre));
        let reach = REACH * self.request.radii[1];
        let mut clearance = self.request.obstacles.clearance(centre, reach);
        if !self.is_indexed {
            return self.grid().near(centre).fold(clearance, least);
        }
        self.placed.search([centre - reach, centre + reach], |disc| {
            clearance = self.placed.discs[disc].images(self.placed.space).fold(clearance, least);
        });
        clearance
    }
}
