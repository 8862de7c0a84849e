//! Which balls are near which.

use glam::DVec2;

use super::layout::{Cell, Layout};
use crate::tolerance::Scale;

const INLINE: usize = 3;

/// The ordinary balls of one slot. Past `INLINE` of them, the rest are chained from the last.
#[derive(Clone, Copy, Debug, Default)]
struct Occupants {
    balls: [u32; INLINE],
    count: u32,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    cell: Cell,
    /// The ball after this one in an overflowing slot.
    next: u32,
}

/// An ordinary ball is listed in the cell of its centre. A large one is listed apart, in every cell
/// from which it can be touched, so that it does not set the cell size.
#[derive(Clone, Debug)]
pub struct Grid {
    layout: Layout,
    ordinary: Vec<Occupants>,
    /// Empty while there is no large ball.
    large: Vec<Vec<u32>>,
    places: Vec<Place>,
}

impl Grid {
    pub fn new(positions: &[DVec2], radii: &[f64], scale: Scale) -> Self {
        let layout = Layout::fit(positions, radii, scale);
        let any_large = radii.iter().any(|&radius| layout.is_large(radius));
        let mut grid = Self {
            ordinary: vec![Occupants::default(); layout.slots()],
            large: vec![Vec::new(); if any_large { layout.slots() } else { 0 }],
            places: positions
                .iter()
                .map(|&position| Place { cell: layout.cell_at(position), next: 0 })
                .collect(),
            layout,
        };
        for (ball, &radius) in radii.iter().enumerate() {
            grid.enter(ball, radius);
        }
        grid
    }

    /// The corners of the region in which `ball` keeps its cell.
    pub fn bounds(&self, ball: usize) -> [DVec2; 2] {
        self.layout.bounds(self.places[ball].cell)
    }

    pub fn relocate(&mut self, ball: usize, radius: f64, position: DVec2) {
        let cell = self.layout.cell_at(position);
        if cell != self.places[ball].cell {
            self.leave(ball, radius);
            self.places[ball].cell = cell;
            self.enter(ball, radius);
        }
    }

    /// Fills `found` with every ball that `ball` can touch before one of them changes cell. The list has
    /// `ball` itself and some distant balls in it, in no set order, and may repeat one.
    pub fn neighbours(&self, ball: usize, radius: f64, found: &mut Vec<u32>) {
        found.clear();
        let cell = self.places[ball].cell;
        if self.layout.is_large(radius) {
            self.layout.visit_span(cell, radius, |slot| {
                self.append_ordinary(slot, found);
                found.extend(self.large[slot].iter().filter(|&&other| other as usize != ball));
            });
            found.sort_unstable();
            found.dedup();
        } else {
            for slot in self.layout.slots_around(cell) {
                self.append_ordinary(slot, found);
            }
            if let Some(large) = self.large.get(self.layout.slot(cell)) {
                found.extend(large);
            }
        }
    }

    fn append_ordinary(&self, slot: usize, found: &mut Vec<u32>) {
        let Occupants { balls, count } = self.ordinary[slot];
        // Copying all and cutting back spares a branch that no processor can predict.
        let length = found.len() + count as usize;
        found.extend_from_slice(&balls);
        found.truncate(length);
        let mut last = balls[INLINE - 1];
        for _ in INLINE..count as usize {
            last = self.places[last as usize].next;
            found.push(last);
        }
    }

    fn enter(&mut self, ball: usize, radius: f64) {
        let cell = self.places[ball].cell;
        if self.layout.is_large(radius) {
            return self.layout.visit_span(cell, radius, |slot| self.large[slot].push(ball as u32));
        }
        let occupants = &mut self.ordinary[self.layout.slot(cell)];
        let place = (occupants.count as usize).min(INLINE - 1);
        self.places[ball].next = std::mem::replace(&mut occupants.balls[place], ball as u32);
        occupants.count += 1;
    }

    fn leave(&mut self, ball: usize, radius: f64) {
        let (cell, id) = (self.places[ball].cell, ball as u32);
        if self.layout.is_large(radius) {
            return self
                .layout
                .visit_span(cell, radius, |slot| self.large[slot].retain(|&other| other != id));
        }
        let Occupants { balls, count } = &mut self.ordinary[self.layout.slot(cell)];
        let inline = (*count as usize).min(INLINE);
        let head = balls[inline - 1];
        if let Some(place) = balls[..inline].iter().position(|&other| other == id) {
            balls[place] = head;
            balls[inline - 1] = self.places[head as usize].next;
        } else {
            let mut before = head as usize;
            while self.places[before].next != id {
                before = self.places[before].next as usize;
            }
            self.places[before].next = self.places[ball].next;
        }
        *count -= 1;
    }
}
