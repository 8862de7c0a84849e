//! Chooses how often an animation samples motion that is not along parabolas, as under springs, drag or attractors.

use carom::World;

use crate::contents::{has_drag, has_wells};
use crate::machines::movers;

/// How far the parabola between two samples should stray from the true path, in pixels.
const TOLERANCE: f64 = 0.03;
/// The shortest and the longest time between two samples, as shares of the whole animation.
const INTERVALS: [f64; 2] = [1e-7, 1e-2];

#[derive(Debug)]
pub struct Sampling {
    /// The time from one sample to the next.
    pub interval: f64,
    /// The shortest and the longest interval.
    limits: [f64; 2],
}

impl Sampling {
    /// The sampling for `seconds` of a run, or `None` if all its paths are parabolas from event to event.
    pub fn of(world: &World, seconds: f64) -> Option<Self> {
        let is_curved = has_wells(world.scene()) || has_drag(world.scene()) || has_drag(world.settings());
        // No event tells when an obstacle passes a periodic boundary.
        let wraps_movers =
            world.scene().sides.wraps().contains(&true) && movers(world.scene()).next().is_some();
        // A body that spins freely has long intervals, in which its balls' parabolas stray from their circles.
        let has_bodies = !world.scene().rods.is_empty() || world.iter_balls().any(|ball| ball.is_sticky);
        let limits = INTERVALS.map(|share| share * seconds);
        (is_curved || has_bodies || wraps_movers).then_some(Self { interval: limits[0], limits })
    }

    /// Adapts the interval to the `error` of the parabolas over the last `elapsed` seconds. That grows with their cube.
    pub fn adapt(&mut self, elapsed: f64, error: f64) {
        let fitting = if error > 0.0 { elapsed * libm::cbrt(TOLERANCE / error) } else { f64::INFINITY };
        let gently = fitting.clamp(0.5 * self.interval, 1.5 * self.interval);
        self.interval = gently.clamp(self.limits[0], self.limits[1]);
    }
}
