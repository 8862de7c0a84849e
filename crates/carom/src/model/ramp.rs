use glam::DVec2;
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
    /// The acceleration of the centre of mass of a crowd that floats under applied forces. It keeps its own pace, so that
    /// the momentum is right at every moment. `slope` and `curvature` are then those of the motion about that centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub common: Option<[f64; 2]>,
}

impl VelocityRamp {
    /// Takes the motion of the centre of mass out of the ramp. The balls have this `mass` and `momentum` in all, and
    /// gain this `impulse` in the step.
    pub fn about_centre(self, mass: f64, momentum: DVec2, impulse: DVec2) -> Self {
        Self {
            slope: self.slope - momentum.dot(impulse) / mass,
            curvature: (self.curvature - 0.5 * impulse.length_squared() / mass).max(0.0),
            common: Some((impulse / (mass * self.length)).into()),
            ..self
        }
    }

    /// Converts `elapsed` seconds on this ramp to the time at which constant accelerations give the same velocities.
    pub fn even_time(&self, elapsed: f64) -> f64 {
        let Self { length, slope, curvature, .. } = *self;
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
