//! The balls placed so far, indexed so that a small fill need not look at them all.

use std::ops::Range;

use glam::DVec2;

use super::disc::{Disc, image_shifts};
use crate::geometry::{Region, Tree};

/// A fill counts as small if it has fewer balls than this fraction of those already placed.
const SMALL_SHARE: f64 = 0.125;
/// This many small fills scan every ball before an index is built. Together they cost about as much as the index.
const UNINDEXED_FILLS: usize = 16;
/// Up to this many new balls are scanned one by one, and get no tree.
const UNINDEXED_BALLS: usize = 16;

/// The discs placed so far. They are indexed by static trees of halving sizes (Bentley and Saxe's logarithmic method).
pub struct Placed {
    pub discs: Vec<Disc>,
    /// The scene's box.
    pub space: Region,
    trees: Vec<(Range<usize>, Tree)>,
    small_fills: usize,
}

impl Placed {
    pub fn new(discs: Vec<Disc>, space: Region) -> Self {
        Self { discs, space, trees: Vec::new(), small_fills: 0 }
    }

    fn indexed(&self) -> usize {
        self.trees.last().map_or(0, |(discs, _)| discs.end)
    }

    /// Updates the search index if that is worthwhile for a fill of `count` balls. Returns whether to use the index.
    pub fn index_for(&mut self, count: usize) -> bool {
        let is_small = (count as f64) < SMALL_SHARE * self.discs.len() as f64;
        self.small_fills += usize::from(is_small);
        if !is_small || self.small_fills <= UNINDEXED_FILLS {
            return false;
        }
        let mut new = self.indexed()..self.discs.len();
        if new.len() > UNINDEXED_BALLS {
            while let Some((merged, _)) = self.trees.pop_if(|(discs, _)| discs.len() < 2 * new.len()) {
                new.start = merged.start;
            }
            self.trees.push((new.clone(), Tree::new(new, &|disc| self.discs[disc].bounds())));
        }
        true
    }

    /// Calls `visit`, perhaps repeatedly, with the index of each disc whose periodic images may touch a rectangle.
    pub fn search(&self, [low, high]: [DVec2; 2], mut visit: impl FnMut(usize)) {
        for shift in image_shifts(self.space) {
            let meets = |[from, to]: [DVec2; 2]| ((from + shift).cmple(high) & (to + shift).cmpge(low)).all();
            for (_, tree) in &self.trees {
                tree.search(|bounds, disc| {
                    let is_met = meets(bounds);
                    if is_met && let Some(disc) = disc {
                        visit(disc);
                    }
                    is_met
                });
            }
            let unindexed = self.indexed()..self.discs.len();
            unindexed.filter(|&disc| meets(self.discs[disc].bounds())).for_each(&mut visit);
        }
    }
}
