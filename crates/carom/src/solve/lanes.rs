//! Moves the corrections of eight bodies into the lanes of vector registers, and back.
//!
//! The helpers here are functions, since closures would be compiled without the vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x4, f32x8, f64x4};

use super::corrections::Correction;

/// The number of rows that are solved at once. It is the same on every processor, so that the bits are too.
pub const LANES: usize = 8;
pub type Lanes = [f32; LANES];

/// The corrections of one body in each lane.
#[derive(Clone, Copy)]
pub struct Bodies<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub rim: f32x8<S>,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn gather(simd: S, all: &[Correction], slots: &[u32; LANES]) -> Self {
        let pairs = [
            pair(simd, all, slots, 0),
            pair(simd, all, slots, 1),
            pair(simd, all, slots, 2),
            pair(simd, all, slots, 3),
        ];
        let [x, y, rim, _] = transposed(simd, pairs);
        Self { x, y, rim }
    }

    #[inline(always)]
    pub fn scatter(self, simd: S, all: &mut [Correction], slots: &[u32; LANES]) {
        let pairs = transposed(simd, [self.x, self.y, self.rim, f32x8::splat(simd, 0.0)]);
        for lane in 0..LANES / 2 {
            let (low, high) = pairs[lane].split();
            all[slots[lane] as usize] = low.into();
            all[slots[lane + LANES / 2] as usize] = high.into();
        }
    }

    /// Like [`Bodies::scatter`], but leaves the rims as they were.
    #[inline(always)]
    pub fn scatter_centres(self, simd: S, all: &mut [Correction], slots: &[u32; LANES]) {
        let zipped = zipped(simd, self.x, self.y);
        // Each pair of x and y is moved as one number of twice the width.
        let [first, last] = [zipped[0].bitcast::<f64x4<S>>(), zipped[1].bitcast::<f64x4<S>>()];
        let centres = [first[0], first[1], last[0], last[1], first[2], first[3], last[2], last[3]];
        for lane in 0..LANES {
            all[slots[lane] as usize][..2].copy_from_slice(&bytemuck::cast::<f64, [f32; 2]>(centres[lane]));
        }
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: Lanes) -> f32x8<S> {
    f32x8::simd_from(simd, lanes)
}

/// The corrections for `lane` and for the lane four places on, in the two halves of one register.
#[inline(always)]
fn pair<S: Simd>(simd: S, all: &[Correction], slots: &[u32; LANES], lane: usize) -> f32x8<S> {
    f32x4::simd_from(simd, all[slots[lane] as usize])
        .combine(f32x4::simd_from(simd, all[slots[lane + LANES / 2] as usize]))
}

/// Transposes the four low halves as a matrix, and likewise the four high halves.
#[inline(always)]
fn transposed<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ([first_ac, last_ac], [first_bd, last_bd]) = (zipped(simd, a, c), zipped(simd, b, d));
    let ([first, second], [third, fourth]) =
        (zipped(simd, first_ac, first_bd), zipped(simd, last_ac, last_bd));
    [first, second, third, fourth]
}

/// Interleaves two registers within each half.
#[inline(always)]
fn zipped<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        // The compiler would split the portable form into twice as many instructions.
        let [first, last] = zipped_on_x86(avx2, [*a.as_array(), *b.as_array()]);
        return [load(simd, first), load(simd, last)];
    }
    let (of_low, of_high) = a.interleave(b);
    let (of_low, of_high) = (of_low.split(), of_high.split());
    [of_low.0.combine(of_high.0), of_low.1.combine(of_high.1)]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn zipped_on_x86(avx2: Avx2, both: [Lanes; 2]) -> [Lanes; 2] {
        use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let (a, b) = (load(avx2, both[0]).into(), load(avx2, both[1]).into());
        let first = f32x8::simd_from(avx2, _mm256_unpacklo_ps(a, b));
        [first.into(), f32x8::simd_from(avx2, _mm256_unpackhi_ps(a, b)).into()]
    }
);
