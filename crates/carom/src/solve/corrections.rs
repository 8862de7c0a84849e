//! What the sweeps have so far added to each body's velocity, acceleration or shift, in single precision.

use glam::DVec2;

use crate::model::Twist;

/// The x, y and rim parts of one body's correction, and a zero that makes it fill a vector register.
pub type Correction = [f32; 4];

/// The corrections now and before the last sweep, indexed by *slot*. Slot 0 belongs to no body: unused SIMD lanes
/// write to it.
#[derive(Default)]
pub struct Corrections {
    pub now: Vec<Correction>,
    pub before: Vec<Correction>,
}

impl Corrections {
    /// Zeros for so many bodies, from slot 1 on.
    pub fn new(bodies: usize) -> Self {
        Self { now: vec![[0.0; 4]; bodies + 1], before: vec![[0.0; 4]; bodies + 1] }
    }

    /// Adds a slot, and returns it.
    pub fn add_slot(&mut self) -> usize {
        self.now.push([0.0; 4]);
        self.before.push([0.0; 4]);
        self.now.len() - 1
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Twist {
        let [x, y, rim, _] = self.now[slot].map(f64::from);
        Twist { linear: DVec2::new(x, y), rim }
    }

    #[inline(always)]
    pub fn add(&mut self, slot: usize, change: Twist) {
        let Twist { linear, rim } = self.get(slot) + change;
        self.now[slot] = [linear.x as f32, linear.y as f32, rim as f32, 0.0];
    }

    /// Adds to every correction the share `momentum` of its change in the last sweep.
    #[inline(always)]
    pub fn extrapolate(&mut self, momentum: f32) {
        extrapolate(self.now.as_flattened_mut(), self.before.as_flattened_mut(), momentum);
    }

    #[inline(always)]
    pub fn extrapolate_one(&mut self, slot: usize, momentum: f32) {
        extrapolate(&mut self.now[slot], &mut self.before[slot], momentum);
    }

    /// Sets every correction to zero, and keeps its change in the last sweep.
    pub fn start_again(&mut self) {
        for (now, before) in self.now.as_flattened_mut().iter_mut().zip(self.before.as_flattened_mut()) {
            *before -= std::mem::take(now);
        }
    }
}

#[inline(always)]
fn extrapolate(now: &mut [f32], before: &mut [f32], momentum: f32) {
    for (now, before) in now.iter_mut().zip(before) {
        *now += (*now - std::mem::replace(before, *now)) * momentum;
    }
}
