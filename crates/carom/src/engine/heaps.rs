//! Heaps among balls that have just been placed, as from a frame of an earlier run.
//!
//! A crowd leaves its balls with small overlaps. Removing those would open the contacts that hold a heap up, so a heap
//! goes back to the crowd as it is.

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::contact::statics::find_resting_forces;
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::rigid_body::RigidBody;
use crate::model::tolerance::{QUIET_TIME, is_quiet};
use crate::solve::Solver;

/// Balls within this gap count as in contact, in radii. A crowd leaves small gaps, as it does overlaps.
const CONTACT_GAP: f64 = 1e-3;
/// Balls within this gap belong to one heap, in radii. A ball under an arch touches only the floor.
const HEAP_GAP: f64 = 1.0;

impl Engine {
    /// Whether the crowd steps the ball, or has put it to rest.
    pub(super) fn is_in_crowd(&self, ball: usize) -> bool {
        self.balls().is_stepped(ball) || self.balls().is_asleep(ball)
    }

    /// Whether the overlap of `contact`, which is between these bodies, is one that a crowd may have.
    fn crowd_can_bear(&self, contact: &Contact, [a, b]: [&RigidBody; 2]) -> bool {
        contact.violation(contact.gap) <= self.rules.crowd_overlap * a.radius.min(b.radius)
    }

    /// Whether `contact`, which is between these bodies, has an overlap that cannot be left to the crowd.
    pub(super) fn must_be_parted(&self, contact: &Contact, bodies: [&RigidBody; 2]) -> bool {
        let has_member = bodies.iter().filter_map(|body| body.id.ball()).any(|ball| self.is_in_crowd(ball));
        contact.is_too_deep() && !(has_member && self.crowd_can_bear(contact, bodies))
    }

    /// Gives the crowd each heap that has one of the `overlapping` balls. Returns whether there was any.
    pub(super) fn hand_over_heaps(
        &mut self,
        overlapping: &[usize],
        solver: &mut Solver,
    ) -> Result<bool, Failure> {
        let (mut is_seen, mut has_any) = (vec![false; self.balls().len()], false);
        for &seed in overlapping {
            let group = self.group_around(seed, &mut is_seen, |ball| self.could_lie_in_heap(ball));
            let set = self.contacts_of(&group);
            if group.iter().any(|&ball| self.is_in_crowd(ball)) || self.would_be_crowd(&set) {
                self.hand_over_heap(set, solver)?;
                has_any = true;
            }
        }
        Ok(has_any)
    }

    /// A heap that lies still needs the forces that held it. Where the crowd has none from before, they are found anew.
    fn hand_over_heap(&mut self, mut set: ContactSet, solver: &mut Solver) -> Result<(), Failure> {
        let mut encounter = Encounter::new(self, solver);
        set.balls.iter().try_for_each(|&ball| encounter.admit_to_crowd(ball))?;
        let is_still = |place: usize| {
            is_quiet(
                set.pull(&self.rules),
                set.velocities[place].linear.length_squared(),
                set.bodies[place].radius,
            )
        };
        let has_forces = self.crowd.contacts.iter().any(|known| set.balls.binary_search(&known.ball).is_ok());
        if (0..set.len()).all(is_still) && !has_forces {
            find_resting_forces(&mut set, &self.rules);
            self.hand_over(&set, QUIET_TIME);
        }
        Ok(())
    }

    /// Halts the crowd's balls in the heaps beside these, so that they can be moved. Returns whether there was any.
    pub(super) fn take_heaps_back(&mut self, beside: &[usize], solver: &mut Solver) -> Result<bool, Failure> {
        let (mut is_seen, mut members) = (vec![false; self.balls().len()], Vec::new());
        for &ball in beside.iter().filter(|&&ball| self.balls().is_ball(ball)) {
            for seed in self.balls_within(HEAP_GAP, ball).chain([ball]) {
                members.extend(self.group_around(seed, &mut is_seen, |ball| self.is_in_crowd(ball)));
            }
        }
        members.sort_unstable();
        let mut encounter = Encounter::new(self, solver);
        members.iter().try_for_each(|&ball| encounter.halt(ball))?;
        let mut set = ContactSet::default();
        members.iter().for_each(|&ball| _ = set.add_ball(self.balls(), ball, self.now));
        self.halt_all(&set);
        self.crowd.forget_contacts_of(&members);
        Ok(!members.is_empty())
    }

    /// The balls that `admits` and that are linked to `seed` by gaps under [`HEAP_GAP`], in order.
    fn group_around(&self, seed: usize, is_seen: &mut [bool], admits: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut group, mut open) = (Vec::new(), vec![seed]);
        while let Some(ball) = open.pop() {
            if !std::mem::replace(&mut is_seen[ball], true) && admits(ball) {
                group.push(ball);
                open.extend(self.balls_within(HEAP_GAP, ball));
            }
        }
        group.sort_unstable();
        group
    }

    /// Whether a ball is in contact with something, and overlaps nothing by more than a crowd allows.
    fn could_lie_in_heap(&self, ball: usize) -> bool {
        let (set, is_bearable) = (self.contacts_of(&[ball]), |set: &ContactSet, contact: &Contact| {
            self.crowd_can_bear(contact, [&set.bodies[contact.a], &set.bodies[contact.b]])
        });
        !self.balls().is_held(ball)
            && !set.contacts.is_empty()
            && set.contacts.iter().all(|contact| is_bearable(&set, contact))
    }

    /// Whether these balls would be a crowd at their first event anyway. Any others can stay exact, and are parted.
    fn would_be_crowd(&mut self, set: &ContactSet) -> bool {
        let costs: Vec<f32> = set.balls.iter().map(|&ball| self.balls().motions()[ball].event_cost).collect();
        let is_crowd = !set.balls.is_empty() && self.charge_event(set);
        // That event is still to come.
        set.balls.iter().zip(costs).for_each(|(&ball, cost)| self.flight.set_event_cost(ball, cost));
        is_crowd
    }

    /// These balls, which are in order, with their contacts.
    fn contacts_of(&self, group: &[usize]) -> ContactSet {
        let (balls, rules, now, mut set) = (self.balls(), &self.rules, self.now, ContactSet::default());
        group.iter().for_each(|&ball| _ = set.add_ball(balls, ball, now));
        for (a, &ball) in group.iter().enumerate() {
            for other in self.balls_within(CONTACT_GAP, ball) {
                let b = group.binary_search(&other).ok();
                if b.is_none_or(|b| b > a) && !self.is_same_body(ball, BodyId::Ball(other)) {
                    set.link((a, b, BodyId::Ball(other)), balls, rules, now);
                }
            }
            let RigidBody { position, radius, .. } = set.bodies[a];
            let widened = (position, (1.0 + CONTACT_GAP) * radius, balls.material(ball).species);
            for surface in self.bodies().surfaces().touching(widened) {
                set.link((a, None, BodyId::Surface(surface)), balls, rules, now);
            }
        }
        set
    }

    /// The other balls whose gap to `ball` is under this many of the smaller radius.
    fn balls_within(&self, radii: f64, ball: usize) -> impl Iterator<Item = usize> {
        let (balls, radius) = (self.balls(), self.balls().radius(ball));
        let near = self.flight.near(balls.path(ball).at(self.now).0, (1.0 + radii) * radius, self.now);
        near.filter_map(move |(other, distance)| {
            let gap = distance - radius - balls.radius(other);
            (other != ball && gap < radii * radius.min(balls.radius(other))).then_some(other)
        })
    }
}
