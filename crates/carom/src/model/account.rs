//! What a world sums as it runs. Each sum grows at events and never when it is read, so no sampling changes it.

use glam::{DMat2, DVec2};

use super::body::{Body, BodyId};
use super::contact::{Contact, Load};
use super::contact_set::ContactSet;
use super::impact::ImpactCounts;
use super::rules::Rules;

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// The energy put in from outside, in joules.
    pub work: f64,
    pub impacts: ImpactCounts,
    pub virials: Virials,
    /// When the virials and the kinetic integral began, and pressure × area integrated up to then.
    pub since: f64,
    pub earlier_pressure: f64,
    /// What balls that came or went add to the ball-seconds of those that are here now, counted from the start.
    pub visitor_seconds: f64,
}

/// The momentum that contacts have carried. See [`Integrals`](super::state::Integrals).
#[derive(Clone, Copy, Debug)]
pub struct Virials {
    pub pair: DMat2,
    pub obstacle: DMat2,
    pub sides: [f64; 4],
}

impl Default for Virials {
    fn default() -> Self {
        Self { pair: DMat2::ZERO, obstacle: DMat2::ZERO, sides: [0.0; 4] }
    }
}

impl Virials {
    /// Adds an impulse between a ball of this `radius` and `other`.
    #[inline(always)]
    pub fn add(&mut self, contact: &Contact, radius: f64, other: BodyId, impulse: Load, rules: &Rules) {
        let sum = match rules.body(other) {
            Body::Side(side) => return self.sides[side as usize] += impulse.normal,
            Body::Ball(_) => &mut self.pair,
            _ => &mut self.obstacle,
        };
        let branch: DVec2 =
            contact.normal * if contact.curvature == 0.0 { radius } else { 1.0 / contact.curvature };
        let impulse = contact.normal * impulse.normal + contact.normal.perp() * impulse.friction;
        *sum += DMat2::from_cols(impulse * branch.x, impulse * branch.y);
    }

    /// Adds the `impulse` of each contact of a set.
    pub fn add_set(&mut self, set: &ContactSet, rules: &Rules, impulse: impl Fn(&Contact) -> Load) {
        for contact in set.contacts.iter().filter(|contact| impulse(contact) != Load::default()) {
            self.add(contact, set.bodies[contact.a].radius, set.other(contact), impulse(contact), rules);
        }
    }

    pub fn add_share(&mut self, other: &Self, share: f64) {
        (self.pair, self.obstacle) = (self.pair + other.pair * share, self.obstacle + other.obstacle * share);
        self.sides.iter_mut().zip(other.sides).for_each(|(sum, more)| *sum += more * share);
    }
}
