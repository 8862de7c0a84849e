//! What a world sums as it runs. Each sum grows at events and never when it is read, so no sampling changes it.

use glam::{DMat2, DVec2};

use super::body::{Body, BodyId};
use super::contact::{Contact, Load};
use super::contact_set::ContactSet;
use super::impact::ImpactCounts;
use super::rules::Rules;
use super::twist::Twist;

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// The energy put in from outside, in joules, by anything but the sides.
    pub work: f64,
    /// The heat that each side has given, and that the bath has.
    pub side_heat: [f64; 4],
    pub bath_heat: f64,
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
    /// The work that the impulses of each side have done.
    pub side_work: [f64; 4],
}

impl Default for Virials {
    fn default() -> Self {
        Self { pair: DMat2::ZERO, obstacle: DMat2::ZERO, sides: [0.0; 4], side_work: [0.0; 4] }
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
        *sum += outer(branch, impulse);
    }

    /// Adds the `impulse` of each contact of a set.
    pub fn add_set(&mut self, set: &ContactSet, rules: &Rules, impulse: impl Fn(&Contact) -> Load) {
        for contact in set.contacts.iter().filter(|contact| impulse(contact) != Load::default()) {
            self.add(
                contact,
                set.bodies[contact.a].radius,
                set.bodies[contact.b].id,
                impulse(contact),
                rules,
            );
        }
    }

    pub fn add_work(&mut self, work: [f64; 4]) {
        self.side_work.iter_mut().zip(work).for_each(|(sum, more)| *sum += more);
    }

    /// Adds what the welds of a set carry while its balls follow their paths for `elapsed` seconds, under these
    /// `impulses` by place, and then take the velocities `after`. It is the balls' change of momentum, less the rest.
    pub fn add_welds(
        &mut self,
        set: &ContactSet,
        elapsed: f64,
        after: impl Fn(usize) -> DVec2,
        impulses: impl FnOnce() -> Vec<DVec2>,
    ) {
        if set.compounds.is_empty() {
            return;
        }
        let [drifts, pulls] = [&set.velocities, &set.accelerations].map(|x| set.compounds.reduce(x));
        let impulses = impulses();
        for (place, member) in set.compounds.members() {
            let (velocity, gain) = (set.velocities[place].linear, set.accelerations[place].linear * elapsed);
            let stride = (velocity - drifts[member.compound].linear) * elapsed;
            let bend = (gain - pulls[member.compound].linear * elapsed) * elapsed;
            let (mean_arm, last_arm) =
                (member.arm + stride / 2.0 + bend / 6.0, member.arm + stride + bend / 2.0);
            let mass = set.bodies[place].mass;
            self.pair += outer(mean_arm, gain * mass - impulses[place]);
            self.pair += outer(last_arm, (after(place) - velocity - gain) * mass);
        }
    }

    /// The same for an impact, or a step, between these velocities.
    pub fn add_weld_impulses(&mut self, set: &ContactSet, [before, after]: [&[Twist]; 2]) {
        let impulses =
            if set.compounds.is_empty() { Vec::new() } else { set.totals(|contact| contact.impulse) };
        for (place, member) in set.compounds.members() {
            let change = (after[place].linear - before[place].linear) * set.bodies[place].mass;
            self.pair += outer(member.arm, change - impulses[place]);
        }
    }

    /// Adds an impulse of `factor` times `arm`, on a ball that lies `arm` away from where it comes from.
    pub fn add_central(&mut self, arm: DVec2, factor: f64) {
        self.pair += outer(arm, arm * factor);
    }

    pub fn add_share(&mut self, other: &Self, share: f64) {
        (self.pair, self.obstacle) = (self.pair + other.pair * share, self.obstacle + other.obstacle * share);
        self.sides.iter_mut().zip(other.sides).for_each(|(sum, more)| *sum += more * share);
        self.add_work(other.side_work.map(|work| work * share));
    }
}

#[inline(always)]
fn outer(branch: DVec2, impulse: DVec2) -> DMat2 {
    DMat2::from_cols(impulse * branch.x, impulse * branch.y)
}
