use serde::{Deserialize, Serialize};

use crate::geometry::time::Time;

/// What the mean pressure of a periodic box needs from the impacts so far.
///
/// In two dimensions P A t = ∫K dt + ½ Σ J L, with K the kinetic energy and L the distance between the
/// centres. K changes only in impacts, so ∫K dt is K t now, plus each loss times the time at which it came.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Virial(f64);

impl Virial {
    /// Adds an impact with this Σ J L, which lost this much kinetic energy.
    pub fn add(&mut self, now: Time, impulse_times_length: f64, lost: f64) {
        self.0 += 0.5 * impulse_times_length + lost * now.seconds();
    }

    /// The mean over the first `time` seconds. At the start, that of an ideal gas.
    pub fn pressure(self, time: f64, kinetic_energy: f64, area: f64) -> f64 {
        (kinetic_energy + if time > 0.0 { self.0 / time } else { 0.0 }) / area
    }
}
