//! The laws of contact. Each is stated once, for free impacts, contact sets and crowds. That of mixing is with
//! [`Materials`](super::material::Materials), and Coulomb's with [`Contact`](super::contact::Contact).

use glam::DVec2;

use super::body::Side;
use super::fixture_store::FixtureLaw;
use super::rules::Rules;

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

    /// What gravity and its force give a piston.
    pub fn piston_acceleration(&self, side: Side, law: FixtureLaw) -> DVec2 {
        law.mass().map_or(DVec2::ZERO, |mass| {
            side.direction() * (self.forces.gravity[side.axis()] + law.force() / mass)
        })
    }

    /// The most force with which the floor resists a ball of this mass that it carries.
    pub fn floor_resistance_on(&self, mass: f64) -> f64 {
        self.forces.floor_resistance * mass
    }
}
