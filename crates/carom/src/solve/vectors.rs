//! Storage for the bodies' velocities, accelerations or shifts while Gauss–Seidel sweeps over them.

use glam::DVec2;

use crate::model::Twist;

/// The bodies' vectors, indexed by *slot*. Slot 0 belongs to no body: unused SIMD lanes write to it.
#[derive(Clone, Default)]
pub struct Vectors {
    pub linear: Vec<DVec2>,
    pub rims: Vec<f64>,
}

impl Vectors {
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Twist {
        Twist { linear: self.linear[slot], rim: self.rims[slot] }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, Twist { linear, rim }: Twist) {
        (self.linear[slot], self.rims[slot]) = (linear, rim);
    }

    #[inline(always)]
    pub fn add(&mut self, slot: usize, change: Twist) {
        self.linear[slot] += change.linear;
        self.rims[slot] += change.rim;
    }
}

/// The vectors now, and before the last sweep.
#[derive(Default)]
pub struct Iterate {
    pub now: Vectors,
    pub before: Vectors,
}

impl Iterate {
    /// Stores the vectors of `x` from slot 1 on.
    pub fn new(x: impl Iterator<Item = Twist>) -> Self {
        let (linear, rims) = [Twist::ZERO].into_iter().chain(x).map(|x| (x.linear, x.rim)).unzip();
        let now = Vectors { linear, rims };
        Self { before: now.clone(), now }
    }

    pub fn push(&mut self, x: Twist) -> usize {
        for vectors in [&mut self.now, &mut self.before] {
            vectors.linear.push(x.linear);
            vectors.rims.push(x.rim);
        }
        self.now.linear.len() - 1
    }

    /// Adds `change` to a vector both now and before the last sweep, so that the extrapolation does not repeat it.
    #[inline]
    pub fn shift(&mut self, slot: usize, change: Twist) {
        self.now.add(slot, change);
        self.before.add(slot, change);
    }

    /// Adds to every vector the share `momentum` of its change in the last sweep.
    #[inline(always)]
    pub fn extrapolate(&mut self, momentum: f64, has_spin: bool) {
        for (now, before) in self.now.linear.iter_mut().zip(&mut self.before.linear) {
            *now += (*now - std::mem::replace(before, *now)) * momentum;
        }
        if has_spin {
            for (now, before) in self.now.rims.iter_mut().zip(&mut self.before.rims) {
                *now += (*now - std::mem::replace(before, *now)) * momentum;
            }
        }
    }

    #[inline(always)]
    pub fn extrapolate_one(&mut self, slot: usize, momentum: f64) {
        let (now, before) = (self.now.get(slot), self.before.get(slot));
        self.before.set(slot, now);
        self.now.add(slot, (now - before) * momentum);
    }
}
