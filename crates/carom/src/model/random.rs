use glam::DVec2;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::geometry::Time;

/// A random number generator, PCG XSL 128/64 (MCG), with its own conversions to floats. A scene's `seed` must give the
/// same balls in every release and on every platform, which `rand`'s distributions do not promise.
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A generator for a ball that has this position and velocity `now`. It depends only on those and the scene's
    /// `seed`, so the order of events among other balls cannot change the draws, and no state has to be stored.
    pub fn for_ball(seed: u64, now: Time, position: DVec2, velocity: DVec2) -> Self {
        let state = [now.parts(), position.into(), velocity.into()]
            .map(|pair| pair.map(|x: f64| (x + 0.0).to_le_bytes()));
        Self::new(xxhash_rust::xxh64::xxh64(state.as_flattened().as_flattened(), seed))
    }

    /// A generator for one of many things that these `counts` tell apart, such as the balls of a source.
    pub fn for_count(seed: u64, counts: [u64; 2]) -> Self {
        Self::new(xxhash_rust::xxh64::xxh64(counts.map(u64::to_le_bytes).as_flattened(), seed))
    }

    /// Draws from the exponential distribution with a mean of 1.
    pub fn exponential(&mut self) -> f64 {
        -libm::log(1.0 - self.between(0.0, 1.0))
    }

    /// Draws from Rayleigh's distribution with its peak at 1.
    pub fn rayleigh(&mut self) -> f64 {
        (2.0 * self.exponential()).sqrt()
    }

    /// Draws from the uniform distribution on [low, high).
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let unit = (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
        low + unit * (high - low)
    }

    /// Draws from the standard normal distribution, by Marsaglia's polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }
}
