//! Which balls are near which.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u32x8};
use glam::DVec2;

use super::bed::Bed;
use super::layout::{Cell, Layout};
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::memory::{prefetch, table};
use crate::model::tolerance::Scale;

/// The entries of a roll.
pub const ROLL: usize = 16;
const INLINE: usize = ROLL - 1;

/// The balls that can be touched from one slot's cells, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Roll {
    /// The last entry is their count. Unused ones are left over, but are balls too.
    pub entries: [u32; ROLL],
}

impl Roll {
    pub fn count(&self) -> usize {
        self.entries[INLINE] as usize
    }
}

/// One bit for each entry that is `ball`. A search would end at a place that no processor can predict.
#[inline(always)]
pub fn places_of<S: Simd>(simd: S, entries: &[u32; ROLL], ball: u32) -> u32 {
    let (low, high) = (u32x8::from_slice(simd, &entries[..8]), u32x8::from_slice(simd, &entries[8..]));
    (low.simd_eq(ball).to_bitmask() | high.simd_eq(ball).to_bitmask() << 8) as u32
}

/// A ball is listed in its own cell and the eight around it, so that a forecast reads just one list.
/// A large ball is listed further out, and so does not set the cell size.
#[derive(Clone, Debug)]
pub struct Grid {
    layout: Layout,
    rolls: Vec<Roll>,
    /// By slot, the balls that its roll has no room for.
    overflow: Vec<Option<Box<[u32]>>>,
    cells: Vec<Cell>,
    has_large: bool,
}

impl Grid {
    pub fn new(balls: &Balls, bed: &Bed, now: Time, space: Space, scale: Scale) -> Self {
        let layout = Layout::fit(balls, bed, now, space, scale);
        let mut grid = Self {
            rolls: table((0..layout.slots()).map(|_| Roll::default())),
            overflow: vec![None; layout.slots()],
            cells: table((0..balls.len()).map(|ball| layout.cell_at(balls.path(ball).at(now).0))),
            has_large: (0..balls.len()).any(|ball| layout.is_large(balls.radius(ball))),
            layout,
        };
        for ball in bed.others(balls) {
            layout.visit_listing(grid.cells[ball], balls.radius(ball), |slot| grid.enter(slot, ball as u32));
        }
        grid
    }

    pub fn cell_size(&self) -> DVec2 {
        self.layout.size
    }

    /// Frees the tables, so that new ones need no more memory than these had.
    pub fn clear(&mut self) {
        (self.rolls, self.cells) = Default::default();
    }

    /// The corners of the region in which `ball`, now at `position`, keeps its cell.
    #[inline(always)]
    pub fn bounds(&self, ball: usize, position: DVec2) -> [DVec2; 2] {
        self.layout.bounds(self.cells[ball], position)
    }

    #[inline(always)]
    pub fn relocate<S: Simd>(&mut self, simd: S, ball: usize, radius: f64, position: DVec2) {
        let (id, to) = (ball as u32, self.layout.cell_at(position));
        let from = std::mem::replace(&mut self.cells[ball], to);
        match self.layout.step(from, to) {
            Some([behind, ahead]) if !self.layout.is_large(radius) => {
                for (behind, ahead) in behind.into_iter().zip(ahead) {
                    let places = places_of(simd, &self.rolls[behind].entries, id);
                    self.leave(behind, places.trailing_zeros() as usize, id);
                    self.enter(ahead, id);
                }
            }
            _ if from != to => self.relist(id, radius, from, to),
            _ => {}
        }
    }

    /// The neighbours of `ball`, unless it is large. They are all there if their count fits.
    #[inline(always)]
    pub fn roll(&self, ball: usize, radius: f64) -> Option<&Roll> {
        (!self.layout.is_large(radius)).then(|| &self.rolls[self.layout.slot(self.cells[ball])])
    }

    /// Fills `found` with every ball that `ball`, if it had this radius, could touch before one of them
    /// changes cell. The list has `ball` itself and some distant balls in it, in no set order, and may
    /// repeat one.
    pub fn neighbours(&self, ball: usize, radius: f64, found: &mut Vec<u32>) {
        found.clear();
        let mut append = |slot: usize| {
            let roll = &self.rolls[slot];
            found.extend(&roll.entries[..INLINE.min(roll.count())]);
            if roll.count() > INLINE {
                found.extend(self.overflow[slot].iter().flatten());
            }
        };
        if self.layout.is_large(radius) {
            self.layout.visit_cover(self.cells[ball], radius, self.has_large, append);
        } else {
            append(self.layout.slot(self.cells[ball]));
        }
    }

    pub fn prefetch_cell(&self, ball: usize) {
        prefetch(&self.cells[ball]);
    }

    /// Returns the roll that `ball` will have at `position`, and loads it and those that change on the way.
    #[inline(always)]
    pub fn prefetch_rolls(&self, ball: usize, position: Option<DVec2>) -> &Roll {
        let from = self.cells[ball];
        let to = position.map_or(from, |position| self.layout.cell_at(position));
        if position.is_some()
            && let Some(slots) = self.layout.step(from, to)
        {
            slots.as_flattened().iter().for_each(|&slot| prefetch(&self.rolls[slot]));
        }
        let roll = &self.rolls[self.layout.slot(to)];
        prefetch(roll);
        roll
    }

    #[inline(never)]
    fn relist(&mut self, ball: u32, radius: f64, from: Cell, to: Cell) {
        let layout = self.layout;
        let place = |roll: &Roll| roll.entries.iter().take_while(|&&entry| entry != ball).count();
        layout.visit_listing(from, radius, |slot| self.leave(slot, place(&self.rolls[slot]), ball));
        layout.visit_listing(to, radius, |slot| self.enter(slot, ball));
    }

    #[inline(always)]
    fn enter(&mut self, slot: usize, ball: u32) {
        let (count, entries) = (self.rolls[slot].count(), &mut self.rolls[slot].entries);
        entries[INLINE] += 1;
        if count < INLINE { entries[count] = ball } else { self.enter_overflow(slot, ball) }
    }

    #[cold]
    fn enter_overflow(&mut self, slot: usize, ball: u32) {
        self.overflow[slot] = Some(self.overflow[slot].iter().flatten().copied().chain([ball]).collect());
    }

    #[inline(always)]
    fn leave(&mut self, slot: usize, place: usize, ball: u32) {
        let (count, entries) = (self.rolls[slot].count() - 1, &mut self.rolls[slot].entries);
        entries[INLINE] -= 1;
        if count < INLINE { entries[place] = entries[count] } else { self.leave_overflow(slot, ball) }
    }

    #[cold]
    fn leave_overflow(&mut self, slot: usize, ball: u32) {
        let mut rest = self.overflow[slot].take().unwrap_or_default().into_vec();
        let last = rest.pop().unwrap_or(ball);
        if let Some(entry) =
            self.rolls[slot].entries[..INLINE].iter_mut().chain(rest.iter_mut()).find(|entry| **entry == ball)
            && last != ball
        {
            *entry = last;
        }
        self.overflow[slot] = (!rest.is_empty()).then(|| rest.into());
    }
}
