//! A body as the solvers see it: a ball, a side, an obstacle or a joint's anchor.

use glam::DVec2;

use super::body::BodyId;
use super::material::BodyMaterial;
use super::twist::Twist;

#[derive(Clone, Copy, Debug)]
pub struct RigidBody {
    pub id: BodyId,
    pub position: DVec2,
    /// The radius, which is infinite for a fixed surface. A side with a path is given the radius of the smallest ball,
    /// because a crowd uses the radius as its unit of length.
    pub radius: f64,
    pub material: BodyMaterial,
    pub mass: f64,
    /// The moment of inertia divided by the square of the radius.
    pub rim_mass: f64,
    /// The velocity that a unit impulse gives the body, in each degree of freedom. It is zero where the body is fixed
    /// or driven.
    pub inverse_mass: Twist,
    /// The acceleration that gravity and an applied force give the body. See [`Forces`](super::forces::Forces).
    pub field: DVec2,
}

impl RigidBody {
    #[inline(always)]
    pub fn fixed(id: BodyId, position: DVec2, material: BodyMaterial) -> Self {
        Self {
            id,
            position,
            radius: f64::INFINITY,
            material,
            mass: 0.0,
            rim_mass: 0.0,
            inverse_mass: Twist::ZERO,
            field: DVec2::ZERO,
        }
    }

    #[inline(always)]
    pub fn is_ball(&self) -> bool {
        matches!(self.id, BodyId::Ball(_))
    }

    /// Converts a rim speed to a spin. Returns the `earlier` spin if it matches, so that rounding changes no bit.
    pub fn spin_at(&self, rim_speed: f64, earlier: f64) -> f64 {
        if rim_speed == earlier * self.radius { earlier } else { rim_speed / self.radius }
    }

    pub fn is_movable(&self) -> bool {
        self.inverse_mass.linear != DVec2::ZERO
    }

    /// Returns a copy with a mass of 1 kg, for problems in which all bodies should be equally easy to move.
    pub fn with_unit_mass(&self) -> Self {
        Self { inverse_mass: self.inverse_mass * self.mass, mass: 1.0, rim_mass: 1.0, ..*self }
    }

    /// The change that an impulse makes to the body's velocity.
    #[inline(always)]
    pub fn response(&self, impulse: Twist) -> Twist {
        self.inverse_mass.times(impulse)
    }

    /// The inner product of two velocities, weighted by mass. For a velocity with itself, it is twice the kinetic
    /// energy.
    pub fn dot(&self, x: Twist, y: Twist) -> f64 {
        self.mass * x.linear.dot(y.linear) + self.rim_mass * x.rim * y.rim
    }
}
