//! The laws of contact. Each is stated once, for free impacts, contact sets and crowds. That of mixing is with
//! [`Materials`](super::material::Materials), and Coulomb's with [`Contact`](super::contact::Contact).

use glam::DVec2;

use super::body::{BodyId, Side};
use super::rigid_body::RigidBody;
use super::rules::Rules;
use super::sides::SideLaw;
use super::twist::Twist;

/// The impulse that turns a closing speed `u` into a parting speed `-e * u`.
pub fn impulse(u: f64, e: f64, inverse_mass_sum: f64) -> f64 {
    -(1.0 + e) * u / inverse_mass_sum
}

impl Rules {
    /// The restitution in force at normal speed `u`.
    pub fn restitution_at(&self, u: f64, e: f64) -> f64 {
        if -u <= self.rest_speed { 0.0 } else { e }
    }

    /// The normal speed and restitution of an impact on several contacts, given those of each: the fastest
    /// to approach decides, or the least elastic on a tie. `None` if none approaches beyond `rounding`.
    pub fn leading_impact(
        &self,
        contacts: impl Iterator<Item = (f64, f64)> + Clone,
        rounding: f64,
    ) -> Option<(f64, f64)> {
        let fastest = contacts.clone().fold(0.0, |fastest, (u, _)| u.min(fastest));
        let tied = contacts.filter(|&(u, _)| u < -rounding && u <= fastest + rounding);
        tied.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(u, e)| (u, self.restitution_at(u, e)))
    }

    /// The acceleration of a ball that touches nothing.
    pub fn free_acceleration(&self, velocity: DVec2) -> DVec2 {
        let is_slowed = self.table_resistance > 0.0;
        if is_slowed { velocity.normalize_or_zero() * -self.table_resistance } else { self.gravity }
    }

    /// The velocity of such a ball `span` seconds later. A table stops it, and never reverses it.
    fn free_velocity(&self, velocity: DVec2, span: f64) -> DVec2 {
        let stops =
            velocity.length_squared() < (self.table_resistance * span) * (self.table_resistance * span);
        if stops { DVec2::ZERO } else { velocity + self.free_acceleration(velocity) * span }
    }

    /// What gravity and its force give a piston.
    pub fn piston_acceleration(&self, side: Side, law: SideLaw) -> DVec2 {
        law.mass.map_or(DVec2::ZERO, |mass| side.direction() * (self.gravity[side.axis()] + law.force / mass))
    }

    /// The acceleration that a ball or a piston has wherever it is. The work of that depends on its ends alone.
    #[inline(always)]
    pub fn field_on(&self, body: &RigidBody) -> DVec2 {
        match body.id {
            BodyId::Ball(_) => self.gravity,
            piston => self
                .acting_side(piston)
                .map_or(DVec2::ZERO, |(side, law)| self.piston_acceleration(side, law)),
        }
    }

    /// [`Rules::free_acceleration`] for a ball with its spin, or a piston.
    pub fn free_acceleration_of(&self, body: &RigidBody, velocity: Twist) -> Twist {
        if !body.is_ball() {
            return Twist::linear(self.field_on(body));
        }
        self.slowing_of(body.radius, velocity)
    }

    /// The same for a ball of this radius.
    #[inline]
    pub fn slowing_of(&self, radius: f64, velocity: Twist) -> Twist {
        let is_slowed = self.spin_resistance > 0.0 && velocity.rim != 0.0;
        let rim = if is_slowed { -(self.spin_resistance * radius).copysign(velocity.rim) } else { 0.0 };
        Twist { linear: self.free_acceleration(velocity.linear), rim }
    }

    /// When a table first stops a ball or its spin.
    #[inline]
    pub fn time_to_stop(&self, velocity: Twist, acceleration: Twist) -> f64 {
        let Twist { linear, rim } = velocity;
        let stop =
            |resistance: f64, time: f64| if resistance > 0.0 && time > 0.0 { time } else { f64::INFINITY };
        stop(self.table_resistance, -linear.length_squared() / linear.dot(acceleration.linear))
            .min(stop(self.spin_resistance, -rim / acceleration.rim))
    }

    /// [`Rules::free_velocity`] for the same.
    pub fn free_velocity_of(&self, body: &RigidBody, velocity: Twist, span: f64) -> Twist {
        if !body.is_ball() {
            return Twist { linear: velocity.linear + self.field_on(body) * span, ..velocity };
        }
        let rim =
            (velocity.rim.abs() - self.spin_resistance * body.radius * span).max(0.0).copysign(velocity.rim);
        Twist { linear: self.free_velocity(velocity.linear, span), rim }
    }

    /// The most force with which the floor resists a ball of this mass that it carries.
    pub fn floor_resistance_on(&self, mass: f64) -> f64 {
        self.floor_resistance * mass
    }
}
