//! Caches the obstacles that a ball can touch from each grid cell. An entry is made when a ball first needs it.

use glam::DVec2;

use crate::flight::grid::Grid;

use crate::geometry::Branches;
use crate::model::Surfaces;
use crate::model::tolerance::SURFACE_MARGIN;

#[derive(Clone, Debug)]
pub struct NearObstacles {
    is_needed: bool,
    /// The reach of the largest ball when the grid was built.
    largest_reach: f64,
    /// How far around each cell the obstacles have been searched.
    reach: f64,
    /// For each slot: 0 if nothing is known yet, `CLEAR` if no obstacle is near, and otherwise one more than an index
    /// into `found`.
    slots: Vec<u32>,
    /// The branches near each cell. An entry is `None` if an obstacle is near across a periodic boundary.
    found: Vec<Option<Branches>>,
}

const CLEAR: u32 = u32::MAX;

impl NearObstacles {
    pub fn new(surfaces: &Surfaces, largest_radius: f64) -> Self {
        let is_needed = !surfaces.obstacles().is_empty();
        // The margin is wide, since the reach of a prediction grows with the size of its coordinates.
        let largest_reach = largest_radius * (1.0 + 100.0 * SURFACE_MARGIN);
        Self { is_needed, largest_reach, reach: 0.0, slots: Vec::new(), found: Vec::new() }
    }

    /// False if `ball`, with this `reach`, is known to meet no obstacle while it keeps its cell.
    #[inline(always)]
    pub fn may_have_any(&self, grid: &Grid, ball: usize, reach: f64) -> bool {
        self.is_needed
            && (reach > self.reach || self.slots.get(grid.layout.slot(grid.cell_of(ball))) != Some(&CLEAR))
    }

    /// Returns the branches of the obstacle tree that `ball` may meet, with its position wrapped to lie at its cell.
    /// Returns `None` if the whole tree must be searched, in every nearby periodic copy of the box.
    #[inline]
    pub fn of(&mut self, surfaces: &Surfaces, grid: &Grid, ball: usize, reach: f64) -> Option<Branches> {
        let (layout, cell) = (&grid.layout, grid.cell_of(ball));
        if self.is_needed && self.slots.is_empty() && layout.has_own_slots() {
            self.reach = self.largest_reach.min(0.5 * layout.size.min_element());
            self.slots = vec![0; layout.slots()];
        }
        if reach > self.reach {
            return None;
        }
        let entry = self.slots.get_mut(layout.slot(cell))?;
        if *entry == 0 {
            let middle = layout.middle(cell);
            let [low, high] = layout.bounds(cell, middle);
            let near = |periods| {
                surfaces.obstacles().branches_in([low - periods - self.reach, high - periods + self.reach])
            };
            let is_alone = surfaces
                .space
                .images(middle)
                .all(|periods| periods == DVec2::ZERO || near(periods).is_empty());
            let branches = if is_alone { Some(near(DVec2::ZERO)) } else { None };
            *entry = if branches.is_some_and(|branches| branches.is_empty()) {
                CLEAR
            } else {
                self.found.push(branches);
                self.found.len() as u32
            };
        }
        if *entry == CLEAR { Some(Branches::NONE) } else { self.found[*entry as usize - 1] }
    }
}
