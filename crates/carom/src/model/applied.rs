//! The constant forces that a scene or a program applies to single balls.

use glam::DVec2;

use super::tolerance::LEAST_ACCELERATION;

/// Gravity and F/m cancel exactly if their sum is under this fraction of gravity. It covers the rounding of F/m.
const CANCELLATION: f64 = 4.0 * f64::EPSILON;

/// A constant force through a ball's centre.
#[derive(Clone, Copy, Debug, Default)]
pub struct AppliedForce {
    pub force: DVec2,
    /// The ball's position when the force was set, unwrapped across periodic boundaries.
    pub origin: DVec2,
}

impl AppliedForce {
    /// The acceleration that this force and `gravity` together give a ball of this mass.
    pub fn field(&self, gravity: DVec2, mass: f64) -> DVec2 {
        let sum = gravity + self.force / mass;
        let rounding = (gravity.abs() * CANCELLATION).max(DVec2::splat(LEAST_ACCELERATION));
        DVec2::select(sum.abs().cmplt(rounding), DVec2::ZERO, sum)
    }

    /// The work done since the force was set, if the ball is now at `position`.
    pub fn work(&self, position: DVec2) -> f64 {
        self.force.dot(position - self.origin)
    }
}

/// The applied forces, by handle. The list ends at the last ball that has had a force, so it is usually empty.
#[derive(Clone, Debug, Default)]
pub struct AppliedForces(Vec<AppliedForce>);

impl AppliedForces {
    /// Whether no ball has ever had a force.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn on(&self, ball: usize) -> Option<&AppliedForce> {
        self.0.get(ball).filter(|applied| applied.force != DVec2::ZERO)
    }

    /// Replaces the force on `ball`, which then needs a new path.
    pub fn set(&mut self, ball: usize, applied: AppliedForce) {
        if ball >= self.0.len() {
            if applied.force == DVec2::ZERO {
                return;
            }
            self.0.resize(ball + 1, AppliedForce::default());
        }
        self.0[ball] = applied;
    }
}
