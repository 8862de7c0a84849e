use serde::{Deserialize, Serialize};

/// A time within this fraction of a step's length from its end counts as the end, where the velocities are exact.
const END_ROUNDING: f64 = 1e-9;

/// Interpolates the velocities of the crowd's balls between the start and the end of a step.
///
/// The velocities move along a straight line, which conserves momentum. In a rebound the kinetic energy would dip along
/// that line and then rise again. So the ramp skips the dip, and moves at a pace that changes the energy steadily.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct VelocityRamp {
    /// The step's length in seconds, or zero if the velocities change at a constant rate.
    pub length: f64,
    /// At a fraction φ of the change of velocity, the kinetic energy has gained `slope` φ + `curvature` φ².
    pub slope: f64,
    pub curvature: f64,
}

impl VelocityRamp {
    /// Converts `elapsed` seconds on this ramp to the time at which constant accelerations give the same velocities.
    pub fn even_time(&self, elapsed: f64) -> f64 {
        let Self { length, slope, curvature } = *self;
        if elapsed == 0.0 || elapsed >= length * (1.0 - END_ROUNDING) {
            return elapsed;
        }
        let change = (slope + curvature) * elapsed / length;
        let root = (slope * slope + 4.0 * curvature * change).max(0.0).sqrt();
        let is_rising_from_dip = slope < 0.0 && change >= 0.0;
        let share = if is_rising_from_dip {
            (root - slope) / (2.0 * curvature)
        } else {
            2.0 * change / (slope + root.copysign(slope))
        };
        // If the whole change is only rounding, the share may be out of range or not a number, and any value will do.
        length * if share > 0.0 { share.min(1.0) } else { 0.0 }
    }
}
