//! Cuts a large problem into blocks of nearby bodies, which threads can sweep in parallel.
//!
//! A block has its own copy of its bodies' corrections, and the rows among them. A row between two blocks belongs to the
//! whole problem, and its bodies are called *shared*. The cuts depend only on the bodies, so no bit of the result
//! depends on the number of threads.

use std::collections::BTreeMap;

use fearless_simd::{Level, dispatch};
use glam::DVec2;
use rayon::prelude::*;

use super::batches::Batches;
use super::corrections::{Correction, Corrections};
use super::packed_rows::{FrictionBounds, Progress, Sweep};
use crate::model::RigidBody;

/// The fewest bodies in a block, which has under twice as many. A sweep over fewer is too short to hand to a thread.
pub const FEWEST_BODIES: usize = 2000;

/// What all blocks share in one sweep: the bounds of friction, and the momentum.
type Settings = (FrictionBounds, f32);

/// One block of bodies with its rows. It is aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub struct Block {
    pub batches: Batches,
    pub corrections: Corrections,
    /// The slots in the whole problem of the block's own bodies, which occupy the block's first slots.
    own: Vec<u32>,
    /// For each shared body of the block, its slot in the block and its slot in the whole problem.
    shared: Vec<[u32; 2]>,
    /// Maps the index of each immovable body that the block's rows touch to that body's slot in the block.
    immovable: BTreeMap<usize, usize>,
    /// The shared bodies' corrections after the last sweep.
    results: Vec<Correction>,
    progress: Progress,
}

#[derive(Clone, Copy)]
struct Home {
    block: u32,
    slot: u32,
    is_shared: bool,
}

/// All the blocks of a problem. A body's slot in the whole problem is its index in the list of bodies, plus one.
#[derive(Default)]
pub struct Blocks {
    pub all: Vec<Block>,
    /// Each body's block and slot. An immovable body belongs to no block.
    homes: Vec<Option<Home>>,
}

impl Blocks {
    /// Cuts the movable bodies into blocks. Creates no blocks if there are too few bodies for two.
    pub fn new(bodies: &[RigidBody]) -> Self {
        let mut blocks = Self::default();
        if bodies.len() >= 2 * FEWEST_BODIES {
            let movable = bodies.iter().zip(0..).filter(|(body, _)| body.is_movable());
            let mut places: Vec<(DVec2, u32)> = movable.map(|(body, place)| (body.position, place)).collect();
            if places.len() >= 2 * FEWEST_BODIES {
                blocks.homes = vec![None; bodies.len()];
                blocks.cut(&mut places);
            }
        }
        blocks
    }

    /// Halves the bodies across the longer side of their bounding box, until each part is small enough for a block.
    fn cut(&mut self, places: &mut [(DVec2, u32)]) {
        if places.len() >= 2 * FEWEST_BODIES {
            let corners = [DVec2::INFINITY, DVec2::NEG_INFINITY];
            let [low, high] =
                places.iter().fold(corners, |[low, high], &(at, _)| [low.min(at), high.max(at)]);
            let (axis, half) = ((high - low).max_position(), places.len() / 2);
            places.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
            let (first, second) = places.split_at_mut(half);
            self.cut(first);
            return self.cut(second);
        }
        let mut own: Vec<u32> = places.iter().map(|&(_, place)| place + 1).collect();
        own.sort_unstable();
        for (&whole, slot) in own.iter().zip(1..) {
            self.homes[whole as usize - 1] =
                Some(Home { block: self.all.len() as u32, slot, is_shared: false });
        }
        let (batches, shared, immovable, results, progress) = Default::default();
        let corrections = Corrections::new(own.len());
        self.all.push(Block { batches, corrections, own, shared, immovable, results, progress });
    }

    /// Returns the block for a row between the bodies with the indices `places`, and their slots in that block. Returns
    /// `None` if the row belongs to no single block.
    #[inline]
    pub fn admit(&mut self, places: [usize; 2]) -> Option<(usize, [usize; 2])> {
        let homes = [*self.homes.get(places[0])?, self.homes[places[1]]];
        let block = homes[0].or(homes[1])?.block;
        if homes[1].is_some_and(|home| home.block != block) {
            return None;
        }
        let Block { immovable, corrections, .. } = &mut self.all[block as usize];
        let mut slot = |end: usize| match homes[end] {
            Some(home) => home.slot as usize,
            None => *immovable.entry(places[end]).or_insert_with(|| corrections.add_slot()),
        };
        Some((block as usize, [slot(0), slot(1)]))
    }

    /// Marks the body with the index `place` as shared. From now on its correction is kept in `x`, the whole problem's.
    pub fn share(&mut self, place: usize, x: &mut Corrections) {
        if let Some(Some(home @ Home { is_shared: false, .. })) = self.homes.get_mut(place) {
            let block = &mut self.all[home.block as usize];
            x.before[place + 1] = block.corrections.before[home.slot as usize];
            block.shared.push([home.slot, place as u32 + 1]);
            home.is_shared = true;
        }
    }

    /// Sets every block's corrections to zero, and keeps the momentum.
    pub fn start_again(&mut self) {
        for block in &mut self.all {
            block.corrections.start_again();
            block.batches.start_again();
        }
    }

    /// Applies [`Corrections::extrapolate`] to the shared bodies.
    #[inline(always)]
    pub fn extrapolate_shared(&self, x: &mut Corrections, momentum: f32) {
        for block in &self.all {
            block.shared.iter().for_each(|&[_, whole]| x.extrapolate_one(whole as usize, momentum));
        }
    }

    /// Makes a whole sweep over each block. The shared bodies' corrections are read from `x`, and written back.
    #[inline(never)]
    pub fn sweep(&mut self, x: &mut [Correction], settings: Settings, is_parallel: bool) -> Progress {
        if is_parallel && !cfg!(target_family = "wasm") {
            self.all.par_iter_mut().for_each(|block| block.sweep(x, settings));
        } else {
            self.all.iter_mut().for_each(|block| block.sweep(x, settings));
        }
        for block in &self.all {
            for (&[_, whole], &result) in block.shared.iter().zip(&block.results) {
                x[whole as usize] = result;
            }
        }
        self.all.iter().fold(Progress::default(), |progress, block| progress.and(block.progress))
    }

    /// Copies the corrections of every block into `x`, those of the whole problem.
    pub fn publish(&mut self, x: &mut Corrections) {
        for block in &mut self.all {
            block.take_shared(&x.now);
            for (&whole, &correction) in block.own.iter().zip(&block.corrections.now[1..]) {
                x.now[whole as usize] = correction;
            }
        }
    }
}

impl Block {
    #[inline(always)]
    fn take_shared(&mut self, x: &[Correction]) {
        self.shared.iter().for_each(|&[slot, whole]| self.corrections.now[slot as usize] = x[whole as usize]);
    }

    fn sweep(&mut self, whole: &[Correction], (bounds, momentum): Settings) {
        self.progress = dispatch!(Level::new(), simd => {
            self.corrections.extrapolate(momentum);
            self.take_shared(whole);
            let mut sweep = Sweep::new(simd, bounds);
            self.batches.sweep_in(simd, &mut self.corrections.now, momentum, &mut sweep);
            self.batches.sweep_out(simd, &mut self.corrections.now, true, &mut sweep);
            sweep.progress()
        });
        self.results.clear();
        self.results.extend(self.shared.iter().map(|&[slot, _]| self.corrections.now[slot as usize]));
    }
}
