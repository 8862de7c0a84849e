use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x16, u32x8, u32x16};

/// The neighbours filtered at once. Most balls have fewer, and a fixed number spares a branch.
pub const BATCH: usize = 12;
/// The entries of a neighbour list.
pub const LIST_LENGTH: usize = 16;
/// The balls that it has room for.
pub const INLINE: usize = LIST_LENGTH - 1;

/// The balls that can be touched from one slot's cells, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct NeighbourList {
    /// The last entry is their count. Unused ones are left over, but are balls too.
    pub entries: [u32; LIST_LENGTH],
}

impl NeighbourList {
    pub fn count(&self) -> usize {
        self.entries[INLINE] as usize
    }

    /// Its entries, with `filler` in the place of all that are unused.
    #[inline(always)]
    pub fn filled_with<S: Simd>(&self, simd: S, filler: u32) -> [u32; LIST_LENGTH] {
        let places = i32x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let is_used = places.simd_lt(self.count() as i32);
        is_used.select(u32x16::simd_from(simd, self.entries), u32x16::splat(simd, filler)).into()
    }
}

/// One bit for each entry that is `ball`. A search would end at a place that no processor can predict.
#[inline(always)]
pub fn places_of<S: Simd>(simd: S, entries: &[u32; LIST_LENGTH], ball: u32) -> u32 {
    let (low, high) = (u32x8::from_slice(simd, &entries[..8]), u32x8::from_slice(simd, &entries[8..]));
    (low.simd_eq(ball).to_bitmask() | high.simd_eq(ball).to_bitmask() << 8) as u32
}
