//! The running totals of a world. Each grows at events and never when it is read, so sampling cannot change it.

use glam::{DMat2, DVec2};

use super::body::{Body, Side};
use super::contact::{Contact, Leg, Load};
use super::contact_set::ContactSet;
use super::impact::ImpactCounts;
use super::ledger::Ledger;
use super::order_free_sum::OrderFreeSum;
use super::rules::Rules;
use super::twist::Twist;

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// The energy put in from outside, in joules, by anything but the sides.
    pub work: f64,
    /// The heat that each side has given to the balls, in joules.
    pub side_heat: OrderFreeSum,
    pub bath_heat: f64,
    /// The parts of [`Dissipated`](super::dissipation::Dissipated).
    pub dissipated: OrderFreeSum,
    pub impacts: ImpactCounts,
    pub virials: VirialSums,
    pub ledger: Ledger,
    /// The time at which the virials and the kinetic integral began.
    pub since: f64,
    /// The time integral of pressure × area before `since`.
    pub earlier_pressure: f64,
    /// A correction to the time integral of the number of balls: the sum of the times at which balls were removed,
    /// minus the sum of the times at which balls were added.
    pub ball_seconds_offset: f64,
}

/// The momentum and work that contacts have carried in one event. See [`Integrals`](super::state::Integrals).
#[derive(Clone, Copy, Debug)]
pub struct Virials {
    pub pair: DMat2,
    pub obstacle: DMat2,
    pub sides: [f64; 4],
    pub side_work: [f64; 4],
    /// The impulse that each side has given along itself, in the direction of x or y.
    pub sides_along: [f64; 4],
}

/// The sums of [`Virials`] over a whole run.
#[derive(Clone, Debug, Default)]
pub struct VirialSums {
    pub pair: OrderFreeSum,
    pub obstacle: OrderFreeSum,
    pub sides: OrderFreeSum,
    pub side_work: OrderFreeSum,
    pub sides_along: OrderFreeSum,
}

impl Account {
    /// Adds the sums of a tile's account, `other`, to this one. Only the sums that impacts change are added.
    pub fn add_impacts_of(&mut self, other: &Self) {
        self.impacts.add(other.impacts);
        self.dissipated.add_sum(&other.dissipated);
        self.side_heat.add_sum(&other.side_heat);
        self.virials.pair.add_sum(&other.virials.pair);
        self.virials.obstacle.add_sum(&other.virials.obstacle);
        self.virials.sides.add_sum(&other.virials.sides);
        self.virials.side_work.add_sum(&other.virials.side_work);
        self.virials.sides_along.add_sum(&other.virials.sides_along);
    }
}

impl VirialSums {
    pub fn of(virials: &Virials) -> Self {
        let [pair, obstacle, sides, side_work, sides_along] = virials.parts().map(OrderFreeSum::of);
        Self { pair, obstacle, sides, side_work, sides_along }
    }

    /// Adds the impulse of `contact`, between a ball of this `radius` and `other`.
    #[inline(always)]
    pub fn add_impact(&mut self, contact: &Contact, radius: f64, other: Body) {
        let sum = match other {
            Body::Side(side) => {
                if contact.impulse.friction != 0.0 {
                    self.sides_along.add_at(side as usize, along_side(side, contact.impulse));
                }
                return self.sides.add_at(side as usize, contact.impulse.normal);
            }
            Body::Ball(_) => &mut self.pair,
            _ => &mut self.obstacle,
        };
        sum.add(virial(contact, radius, contact.impulse).to_cols_array());
    }

    /// Calls `gather` to fill a zeroed [`Virials`], and adds the result to the sums.
    pub fn add_with(&mut self, gather: impl FnOnce(&mut Virials)) {
        let mut virials = Virials::default();
        gather(&mut virials);
        let sums = [&mut self.pair, &mut self.obstacle, &mut self.sides, &mut self.side_work];
        sums.into_iter().zip(virials.parts()).for_each(|(sum, term)| sum.add(term));
        if virials.sides_along != [0.0; 4] {
            self.sides_along.add(virials.sides_along);
        }
    }

    pub fn total(&self) -> Virials {
        let [pair, obstacle] = [&self.pair, &self.obstacle].map(|sum| DMat2::from_cols_array(&sum.total()));
        let [sides, side_work, sides_along] =
            [&self.sides, &self.side_work, &self.sides_along].map(OrderFreeSum::total);
        Virials { pair, obstacle, sides, side_work, sides_along }
    }
}

impl Default for Virials {
    fn default() -> Self {
        Self {
            pair: DMat2::ZERO,
            obstacle: DMat2::ZERO,
            sides: [0.0; 4],
            side_work: [0.0; 4],
            sides_along: [0.0; 4],
        }
    }
}

impl Virials {
    fn parts(&self) -> [[f64; 4]; 5] {
        [
            self.pair.to_cols_array(),
            self.obstacle.to_cols_array(),
            self.sides,
            self.side_work,
            self.sides_along,
        ]
    }

    /// Adds the virial of each contact of `set`. `impulse` returns a contact's impulse.
    pub fn add_set(&mut self, set: &ContactSet, rules: &Rules, impulse: impl Fn(&Contact) -> Load) {
        for contact in set.contacts.iter().filter(|contact| impulse(contact) != Load::default()) {
            let (radius, impulse) = (set.bodies[contact.a].radius, impulse(contact));
            match rules.body(set.bodies[contact.b].id) {
                _ if contact.has_pulleys() => {
                    for (Leg { normal, curvature }, _) in contact.legs(&set.velocities) {
                        self.obstacle += outer(normal / curvature, normal * impulse.normal);
                    }
                }
                Body::Side(side) => {
                    self.sides[side as usize] += impulse.normal;
                    self.sides_along[side as usize] += along_side(side, impulse);
                }
                Body::Ball(_) => self.pair += virial(contact, radius, impulse),
                _ => self.obstacle += virial(contact, radius, impulse),
            }
        }
    }

    /// Adds the virial that the springs of `set` give in `span` seconds, at their present forces.
    pub fn add_springs(&mut self, set: &ContactSet, span: f64) {
        let Some(varying) = &set.varying else { return };
        varying.visit_springs(&set.velocities, |line, force, joins_balls| {
            *(if joins_balls { &mut self.pair } else { &mut self.obstacle }) += outer(line, force * span);
        });
    }

    pub fn add_work(&mut self, work: [f64; 4]) {
        self.side_work.iter_mut().zip(work).for_each(|(sum, more)| *sum += more);
    }

    /// Adds the virial of a set's welds over `elapsed` seconds. `after` returns a ball's velocity at the end. The
    /// welds' impulse on a ball is its change of momentum, minus the `impulses` from its contacts.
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

    /// Adds the virial of a set's welds in an impact or a step, between the velocities `before` and `after`.
    pub fn add_weld_impulses(&mut self, set: &ContactSet, [before, after]: [&[Twist]; 2]) {
        if set.compounds.is_empty() {
            return;
        }
        let impulses = set.totals(|contact| contact.impulse);
        for (place, member) in set.compounds.members() {
            let change = (after[place].linear - before[place].linear) * set.bodies[place].mass;
            self.pair += outer(member.arm, change - impulses[place]);
        }
    }

    /// Adds the virial of a central impulse of `factor` × `arm`, on a ball that lies `arm` away from its source.
    pub fn add_central(&mut self, arm: DVec2, factor: f64) {
        self.pair += outer(arm, arm * factor);
    }

    pub fn add_share(&mut self, other: &Self, share: f64) {
        (self.pair, self.obstacle) = (self.pair + other.pair * share, self.obstacle + other.obstacle * share);
        self.sides.iter_mut().zip(other.sides).for_each(|(sum, more)| *sum += more * share);
        self.sides_along.iter_mut().zip(other.sides_along).for_each(|(sum, more)| *sum += more * share);
        self.add_work(other.side_work.map(|work| work * share));
    }
}

/// The part of a contact's `impulse` that a side gives to the ball along itself.
#[inline(always)]
fn along_side(side: Side, impulse: Load) -> f64 {
    -side.normal().perp().element_sum() * (impulse.friction + impulse.resistance)
}

#[inline(always)]
fn virial(contact: &Contact, radius: f64, impulse: Load) -> DMat2 {
    let branch = contact.normal * if contact.curvature == 0.0 { radius } else { 1.0 / contact.curvature };
    outer(branch, contact.normal * impulse.normal + contact.normal.perp() * impulse.friction)
}

#[inline(always)]
fn outer(branch: DVec2, impulse: DVec2) -> DMat2 {
    DMat2::from_cols(impulse * branch.x, impulse * branch.y)
}
