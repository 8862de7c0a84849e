//! Every tolerance of the engine, with its unit and reason.

use glam::DVec2;

/// Speeds under this share of a contact set's top speed are rounding, not approach.
pub const SPEED_ROUNDING: f64 = 1e-12;

/// A supported set whose top speed is under this, in m/s, stands still. That ends a series of ever slower
/// motions before their squares and their times underflow.
pub const LEAST_SPEED: f64 = 1e-100;

/// A ball is in balance when the net force on it is under this share of the forces that act on it.
/// Wider than `SPEED_ROUNDING`, because a shallow wedge magnifies the solver's residual.
pub const BALANCE: f64 = 1e-10;

/// The solver takes up a row that is violated by more than this share of the vectors in it.
pub const VIOLATION: f64 = 1e-14;

/// The relative residual that the solver aims for in the rows it uses. It lies under `REGULARISATION`,
/// whose bias would otherwise add up from one impact to the next.
pub const RESIDUAL_GOAL: f64 = 1e-15;

/// The relative residual accepted from a solve that has stopped improving, before and after allowing
/// for a light ball whose forces nearly cancel.
pub const RESIDUAL_ACCEPTED: [f64; 2] = [1e-12, 1e-9];

/// The share of its diagonal added to the solver's matrix, so that redundant contacts leave it definite.
pub const REGULARISATION: f64 = 1e-14;

/// The passes an iteration gets before it fails visibly.
pub const MOST_PASSES: usize = 160;

/// The longest interval of constant acceleration on a turning contact, in seconds.
pub const LONGEST_INTERVAL: f64 = 1.0 / 480.0;

/// The most a loaded contact's normal turns in one interval, in radians.
pub const WIDEST_TURN: f64 = 0.05;

/// Parts of rails and sides whose normals differ by no more than this touch a ball at one point.
pub const SAME_NORMAL: f64 = 1e-7;

/// A ball that slides from one part of a rail to the next makes no impact if the normal turns by less.
pub const SMOOTH_JOINT: f64 = 1e-5;

/// The energy that an interval may gain by rounding, in joules. `magnitude` is the cluster's
/// Σ(kinetic energy + m |g| (|p| + R)), which takes over far from everyday masses and distances.
pub fn energy_allowance(energy: f64, magnitude: f64) -> f64 {
    (1e-10 * energy.max(1.0)).clamp(1e-13 * magnitude, 1e-10 * magnitude)
}

/// One instruction, where `f64::max` takes four to allow for NaN.
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The scene's length scale: 1 while its smallest radius is between a centimetre and a metre.
#[derive(Clone, Copy, Debug)]
pub struct Scale(f64);

impl Scale {
    pub fn of(smallest_radius: f64) -> Self {
        Self(if smallest_radius.is_finite() {
            smallest_radius / smallest_radius.clamp(0.01, 1.0)
        } else {
            1.0
        })
    }

    /// The limits for a gap computed from coordinates as large as `magnitude`.
    pub fn limits(self, magnitude: f64) -> GapLimits {
        let overlap = larger(1e-11 * self.0, 32.0 * f64::EPSILON * magnitude);
        GapLimits { touch: larger(1e-9 * self.0, 8.0 * overlap), overlap }
    }

    #[inline(always)]
    pub fn limits_between(self, a: DVec2, b: DVec2) -> GapLimits {
        self.limits(a.abs().max(b.abs()).max_element())
    }

    /// How far a ball's path may stray from its true motion inside an interval, in metres.
    pub fn stray(self) -> f64 {
        1e-7 * self.0
    }
}

/// The lengths, in metres, that give a gap its meaning.
#[derive(Clone, Copy, Debug)]
pub struct GapLimits {
    /// A gap up to this counts as touching.
    pub touch: f64,
    /// No overlap stays deeper than this.
    pub overlap: f64,
}

impl GapLimits {
    /// How far a closed gap must sink before it is an event. Every event then costs real motion, so
    /// rounding can never stall the clock.
    pub fn slack(self) -> f64 {
        self.overlap / 4.0
    }

    /// An event removes an overlap deeper than this, which leaves room for one more `slack`.
    pub fn removal_depth(self) -> f64 {
        self.overlap / 2.0
    }

    /// How far one interval may move a closed gap.
    pub fn drift(self) -> f64 {
        self.overlap / 100.0
    }
}
