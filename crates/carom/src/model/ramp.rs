use serde::{Deserialize, Serialize};

/// A time within this share of a step's end counts as its end, at which the velocities are exact.
const END_ROUNDING: f64 = 1e-9;

/// How fast the stepped balls' velocities go from their values at a step's start to those at its end.
///
/// The velocities change along a straight line, which conserves momentum. In a rebound the kinetic energy dips along
/// that line, and would seem to rise again. The ramp then skips the dip, at a pace that changes the energy steadily.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct VelocityRamp {
    /// The step's length in seconds, or zero if the pace is even.
    pub length: f64,
    /// Going a share φ of the way adds `slope` φ + `curvature` φ² to the kinetic energy.
    pub slope: f64,
    pub curvature: f64,
}

impl VelocityRamp {
    /// The time in which an even pace would come as far as this one has after `elapsed` seconds.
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
