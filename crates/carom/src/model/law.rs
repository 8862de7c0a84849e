//! The law of impact, stated once for free impacts, contact sets and crowds. How a contact gets its material is in
//! [`Materials`](super::material::Materials), and Coulomb's law is in [`Contact`](super::contact::Contact).

use super::rules::Rules;

/// The impulse that turns a closing speed `u` into a parting speed `-e * u`.
pub fn impulse(u: f64, e: f64, inverse_mass_sum: f64) -> f64 {
    -(1.0 + e) * u / inverse_mass_sum
}

impl Rules {
    /// The restitution at normal speed `u`: `e`, or zero if the approach is no faster than `rest_speed`.
    pub fn restitution_at(&self, u: f64, e: f64) -> f64 {
        if -u <= self.rest_speed { 0.0 } else { e }
    }

    /// Returns the normal speed and restitution of the contact that decides an impact: the fastest to approach, or the
    /// least elastic on a tie. Returns `None` if no contact approaches faster than `rounding`.
    pub fn leading_impact(
        &self,
        contacts: impl Iterator<Item = (f64, f64)> + Clone,
        rounding: f64,
    ) -> Option<(f64, f64)> {
        let fastest = contacts.clone().fold(0.0, |fastest, (u, _)| u.min(fastest));
        let tied = contacts.filter(|&(u, _)| u < -rounding && u <= fastest + rounding);
        tied.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(u, e)| (u, self.restitution_at(u, e)))
    }
}
