//! A grid of cells, to find the balls near a ball.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};
use glam::DVec2;

use super::layout::{Cell, Chart, Layout};
use super::neighbour_list::{INLINE, NeighbourList, matching_entries};
use super::sleeping_tree::SleepingTree;
use crate::geometry::Time;
use crate::model::tolerance::Scale;
use crate::model::{Balls, Side, prefetch, table};

/// A ball is listed in its own cell and the eight around it, so that a prediction reads just one list.
/// A large ball is listed further out, and so does not set the cell size.
#[derive(Clone, Debug)]
pub struct Grid {
    pub layout: Layout,
    lists: Vec<NeighbourList>,
    /// For each slot, the balls that do not fit in its list.
    overflow: Vec<Option<Box<[u32]>>>,
    cells: Vec<Cell>,
    has_large: bool,
}

impl Grid {
    pub fn new(balls: &Balls, sleepers: &SleepingTree, now: Time, chart: Chart, scale: Scale) -> Self {
        let layout = Layout::fit(balls, sleepers, now, chart, scale);
        let mut grid = Self {
            lists: table((0..layout.slots()).map(|_| NeighbourList::default())),
            overflow: vec![None; layout.slots()],
            cells: table((0..balls.len()).map(|ball| layout.cell_at(balls.path(ball).at(now).0))),
            has_large: (0..balls.len()).any(|ball| layout.is_large(balls.outer_radius(ball))),
            layout,
        };
        for ball in sleepers.others(balls) {
            layout.visit_listing(grid.cells[ball], balls.outer_radius(ball), |slot| {
                grid.enter(slot, ball as u32)
            });
        }
        grid
    }

    pub fn cell_of(&self, ball: usize) -> Cell {
        self.cells[ball]
    }

    /// Adds a new ball, which must have the next handle.
    pub fn insert(&mut self, ball: usize, radius: f64, position: DVec2) {
        let layout = self.layout;
        self.cells.push(layout.cell_at(position));
        self.has_large |= layout.is_large(radius);
        layout.visit_listing(self.cells[ball], radius, |slot| self.enter(slot, ball as u32));
    }

    pub fn remove(&mut self, ball: usize, radius: f64) {
        self.unlist(ball as u32, radius, self.cells[ball]);
    }

    /// Frees the tables, so that their memory can be used for the next grid.
    pub fn clear(&mut self) {
        (self.lists, self.overflow, self.cells) = Default::default();
    }

    pub fn is_cleared(&self) -> bool {
        self.lists.is_empty()
    }

    /// Returns the corners of the region in which `ball`, now at `position`, keeps its cell.
    #[inline(always)]
    pub fn bounds(&self, ball: usize, position: DVec2) -> [DVec2; 2] {
        self.layout.bounds(self.cells[ball], position)
    }

    #[inline(always)]
    pub fn relocate<S: Simd>(&mut self, simd: S, ball: usize, radius: f64, position: DVec2) {
        let (id, to) = (ball as u32, self.layout.cell_at(position));
        let from = std::mem::replace(&mut self.cells[ball], to);
        if from == to {
            return;
        }
        match self.layout.step(from, to).or_else(|| self.layout.step_at_edge(from, to)) {
            Some([behind, ahead]) if !self.layout.is_large(radius) => {
                for (behind, ahead) in behind.into_iter().zip(ahead) {
                    let matches = matching_entries(simd, &self.lists[behind].entries, id);
                    self.leave(behind, matches.trailing_zeros() as usize, id);
                    self.enter(ahead, id);
                }
            }
            _ => self.relist(id, radius, from, to),
        }
    }

    /// Returns a ball's neighbour list, or `None` for a large ball. The list is complete if its count is ≤ `INLINE`.
    #[inline(always)]
    pub fn list(&self, ball: usize, radius: f64) -> Option<&NeighbourList> {
        (!self.layout.is_large(radius)).then(|| self.list_of(ball))
    }

    /// Fills `found` with every ball that a ball of this radius in `cell` could touch before either changes cell. The
    /// list is unordered, includes some distant balls, and may have duplicates.
    pub fn neighbours(&self, cell: Cell, radius: f64, found: &mut Vec<u32>) {
        found.clear();
        let mut append = |slot: usize| self.append(slot, found);
        if self.layout.is_large(radius) {
            self.layout.visit_cover(cell, radius, self.has_large, append);
        } else {
            append(self.layout.slot(cell));
        }
    }

    /// Adds to `found` every ball that a ball of this radius could touch from anywhere in a rectangle.
    pub fn add_within(&self, [low, high]: [DVec2; 2], radius: f64, found: &mut Vec<u32>) {
        let more = if self.layout.is_large(radius) { radius } else { 0.0 };
        self.layout.visit_rectangle([low - more, high + more], |slot| self.append(slot, found));
    }

    /// Fills `found` with the balls along a side. See [`Layout::visit_along`].
    pub fn along(&self, side: Side, position: DVec2, margin: f64, found: &mut Vec<u32>) {
        found.clear();
        self.layout.visit_along(side, position, margin, |slot| self.append(slot, found));
    }

    #[inline(always)]
    fn append(&self, slot: usize, found: &mut Vec<u32>) {
        let list = &self.lists[slot];
        found.extend(&list.entries[..INLINE.min(list.count())]);
        if list.count() > INLINE {
            found.extend(self.overflow[slot].iter().flatten());
        }
    }

    pub fn prefetch_cell(&self, ball: usize) {
        prefetch(&self.cells[ball]);
    }

    /// Returns the neighbour list of the ball's cell or, if `crosses` is set, of the cell at `position`.
    #[inline(always)]
    pub fn list_ahead(&self, ball: usize, crosses: bool, position: DVec2) -> &NeighbourList {
        &self.lists[self.slots_ahead(ball, crosses, position)[1]]
    }

    /// Prefetches [`Grid::list_ahead`], and the lists that will change when the ball crosses into the next cell. At an
    /// edge of the grid it may load the wrong lists.
    #[inline(always)]
    pub fn prefetch_lists(&self, ball: usize, crosses: bool, position: DVec2) {
        let [from, to] = self.slots_ahead(ball, crosses, position);
        let step = to.wrapping_sub(from);
        let sideways =
            select_unpredictable(from.abs_diff(to) == 1, self.layout.slot([0, 1]), usize::from(from != to));
        let load = |slot: usize| prefetch(self.lists.as_ptr().wrapping_add(slot));
        load(to);
        for middle in [from.wrapping_sub(step), to.wrapping_add(step)] {
            load(middle.wrapping_sub(sideways));
            load(middle);
            load(middle.wrapping_add(sideways));
        }
    }

    #[inline(always)]
    fn slots_ahead(&self, ball: usize, crosses: bool, position: DVec2) -> [usize; 2] {
        let from = self.layout.slot(self.cells[ball]);
        [from, select_unpredictable(crosses, self.layout.slot(self.layout.cell_at(position)), from)]
    }

    #[inline(always)]
    pub fn list_of(&self, ball: usize) -> &NeighbourList {
        &self.lists[self.layout.slot(self.cells[ball])]
    }

    #[inline(never)]
    fn relist(&mut self, ball: u32, radius: f64, from: Cell, to: Cell) {
        let layout = self.layout;
        self.unlist(ball, radius, from);
        layout.visit_listing(to, radius, |slot| self.enter(slot, ball));
    }

    fn unlist(&mut self, ball: u32, radius: f64, from: Cell) {
        let layout = self.layout;
        let entry_of_ball = |list: &NeighbourList| {
            dispatch!(Level::new(), simd => matching_entries(simd, &list.entries, ball)).trailing_zeros()
        };
        layout.visit_listing(from, radius, |slot| prefetch(&self.lists[slot]));
        layout.visit_listing(from, radius, |slot| {
            self.leave(slot, entry_of_ball(&self.lists[slot]) as usize, ball)
        });
    }

    #[inline(always)]
    fn enter(&mut self, slot: usize, ball: u32) {
        let (count, entries) = (self.lists[slot].count(), &mut self.lists[slot].entries);
        entries[INLINE] += 1;
        if count < INLINE { entries[count] = ball } else { self.enter_overflow(slot, ball) }
    }

    #[cold]
    fn enter_overflow(&mut self, slot: usize, ball: u32) {
        self.overflow[slot] = Some(self.overflow[slot].iter().flatten().copied().chain([ball]).collect());
    }

    #[inline(always)]
    fn leave(&mut self, slot: usize, entry_of_ball: usize, ball: u32) {
        let (count, entries) = (self.lists[slot].count() - 1, &mut self.lists[slot].entries);
        entries[INLINE] -= 1;
        if count < INLINE { entries[entry_of_ball] = entries[count] } else { self.leave_overflow(slot, ball) }
    }

    #[cold]
    fn leave_overflow(&mut self, slot: usize, ball: u32) {
        let mut rest = self.overflow[slot].take().unwrap_or_default().into_vec();
        let last = rest.pop().unwrap_or(ball);
        if let Some(entry) =
            self.lists[slot].entries[..INLINE].iter_mut().chain(rest.iter_mut()).find(|entry| **entry == ball)
            && last != ball
        {
            *entry = last;
        }
        self.overflow[slot] = (!rest.is_empty()).then(|| rest.into());
    }
}
