//! The little that a solve needs of a contact to tell when it closes. Every round reads it, and a whole contact would not
//! fit the processor's cache.

use glam::DVec2;

use crate::model::{Contact, Twist};

#[derive(Clone, Copy)]
pub struct Gap {
    /// The contact's index in its set.
    pub index: u32,
    bodies: [u32; 2],
    pub is_rod: bool,
    normal: DVec2,
    bend: DVec2,
    /// The gap before the bodies move.
    pub width: f64,
}

impl Gap {
    pub fn new(index: usize, contact: &Contact, width: f64) -> Self {
        let bodies = [contact.a as u32, contact.b as u32];
        let (is_rod, normal, bend) = (contact.is_rod(), contact.normal, contact.bend());
        Self { index: index as u32, bodies, is_rod, normal, bend, width }
    }

    /// [`Contact::opening_by`] for the bodies' velocities or shifts in `x`.
    #[inline(always)]
    pub fn opening_by(&self, x: &[Twist]) -> f64 {
        let (own, others) = (x[self.bodies[0] as usize].linear, x[self.bodies[1] as usize].linear);
        self.normal.dot(others - own) + self.bend.dot(others)
    }

    /// The gap after these shifts. It is negative for a rod that is either too long or too short.
    #[inline(always)]
    pub fn after(&self, shifts: &[Twist]) -> f64 {
        let width = self.width + self.opening_by(shifts);
        if self.is_rod { -width.abs() } else { width }
    }
}
