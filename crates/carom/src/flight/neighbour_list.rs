use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x16, u32x8, u32x16};

/// The number of neighbours that are filtered at once. Most balls have fewer, and a fixed number spares a branch.
pub const BATCH: usize = 12;
/// The number of entries in a list, chosen so that a list fills one cache line.
pub const LIST_LENGTH: usize = 16;
/// The number of balls that fit in a list.
pub const INLINE: usize = LIST_LENGTH - 1;

/// The handles of the balls that a ball in one slot's cells could touch. It fills one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct NeighbourList {
    /// The last entry is the count. Unused entries hold stale handles, which are safe to read.
    pub entries: [u32; LIST_LENGTH],
}

impl NeighbourList {
    pub fn count(&self) -> usize {
        self.entries[INLINE] as usize
    }

    /// Returns the entries, with every unused one replaced by `filler`.
    #[inline(always)]
    pub fn filled_with<S: Simd>(&self, simd: S, filler: u32) -> [u32; LIST_LENGTH] {
        let ranks = i32x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let is_used = ranks.simd_lt(self.count() as i32);
        is_used.select(u32x16::simd_from(simd, self.entries), u32x16::splat(simd, filler)).into()
    }
}

/// Returns a mask with a bit for each entry equal to `ball`. A loop would have an unpredictable branch.
#[inline(always)]
pub fn matching_entries<S: Simd>(simd: S, entries: &[u32; LIST_LENGTH], ball: u32) -> u32 {
    let (low, high) = (u32x8::from_slice(simd, &entries[..8]), u32x8::from_slice(simd, &entries[8..]));
    (low.simd_eq(ball).to_bitmask() | high.simd_eq(ball).to_bitmask() << 8) as u32
}
