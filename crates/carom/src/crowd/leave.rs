//! Who leaves the crowd: heaps that have come to rest, and balls that nothing pushes any more.

use super::field::{Field, RESTING_OVERLAP, Role};
use super::islands::Islands;
use crate::contact::set::{Contact, ContactSet};
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::rules::Rules;

/// How long every ball of a heap must have been quiet, in seconds.
pub const QUIET_TIME: f64 = 0.25;
/// The share of a heap's weight, and of any one ball's, that its supports may leave unbalanced.
const IMBALANCE: [f64; 2] = [5e-7, 1e-4];
/// The steps for which no other ball must have pushed one that goes back to exact flight.
const IDLE_STEPS: f64 = 12.0;

/// Slots of a field.
pub struct Departures {
    pub heaps: Vec<Vec<usize>>,
    pub idle: Vec<usize>,
}

impl Field {
    /// Takes those who leave off the members. `may_rest` says that the last step's forces still hold.
    pub fn dismiss(&mut self, balls: &Balls, rules: &Rules, may_rest: bool) -> Departures {
        let idle = self.idle_members(balls);
        idle.iter().for_each(|&slot| self.grains[slot].role = Role::Passer);
        let may_rest = may_rest && self.grains.iter().any(|grain| grain.state.quiet >= QUIET_TIME);
        let heaps = if may_rest { self.resting_heaps(balls, rules) } else { Vec::new() };
        for &slot in heaps.iter().flatten() {
            let grain = &mut self.grains[slot];
            (grain.role, grain.state.velocity, grain.rim) = (Role::Sleeper, Default::default(), 0.0);
        }
        Departures { heaps, idle }
    }

    /// Balls that are about to meet leave together or not at all.
    fn idle_members(&self, balls: &Balls) -> Vec<usize> {
        // A quiet one stays, to be put to rest.
        let is_idle = |slot: usize| {
            let grain = &self.grains[slot];
            grain.is_member() && grain.state.idle >= IDLE_STEPS && grain.state.quiet == 0.0
        };
        let stays = |slot: usize| self.grains[slot].is_member() || balls.is_asleep(self.grains[slot].ball);
        let mut islands = Islands::new(self.grains.len());
        for pair in self.pairs.iter().filter(|pair| pair.b != 0 && (is_idle(pair.a) || is_idle(pair.b))) {
            if stays(pair.a) && stays(pair.b) && self.could_meet(pair, 3.0) {
                let [a, b] = [pair.a, pair.b].map(|slot| if is_idle(slot) { slot } else { 0 });
                islands.link(a, b);
            }
        }
        let roots = islands.roots();
        (1..roots.len()).filter(|&slot| is_idle(slot) && roots[slot] != 0).collect()
    }

    fn resting_heaps(&self, balls: &Balls, rules: &Rules) -> Vec<Vec<usize>> {
        let is_member = |slot: usize| self.grains[slot].is_member();
        let mut islands = Islands::new(self.grains.len());
        for pair in &self.pairs {
            if pair.gap < -0.9 * RESTING_OVERLAP * pair.radius {
                [pair.a, pair.b].into_iter().for_each(|slot| islands.link(slot, 0));
            } else if pair.force > 0.0 && self.grains[pair.b].role != Role::Fixed {
                islands.link(pair.a, pair.b);
            }
        }
        let mut imbalances = vec![0.0; self.grains.len()];
        for (slot, grain) in self.grains.iter().enumerate().skip(1) {
            let turning = (balls.rotor(grain.ball).rate * grain.radius).abs();
            let imbalance = (grain.state.acceleration.length() + turning) / rules.pull();
            imbalances[slot] = grain.mass * (imbalance - IMBALANCE[0]);
            if !(is_member(slot) && grain.state.quiet >= QUIET_TIME && imbalance <= IMBALANCE[1]) {
                islands.link(slot, 0);
            }
        }
        let roots = islands.roots();
        let mut slots: Vec<usize> = (1..roots.len()).filter(|&slot| roots[slot] != 0).collect();
        slots.sort_by_key(|&slot| roots[slot]);
        let heaps = slots.chunk_by(|&a, &b| roots[a] == roots[b]);
        heaps
            .filter(|heap| heap.iter().map(|&slot| imbalances[slot]).sum::<f64>() <= 0.0)
            .map(<[usize]>::to_vec)
            .collect()
    }

    /// Heaps whose balls have been stopped, each with its loaded contacts.
    pub fn contact_sets(
        &self,
        heaps: &[Vec<usize>],
        balls: &Balls,
        rules: &Rules,
        now: Time,
    ) -> Vec<ContactSet> {
        let mut sets = vec![ContactSet::default(); heaps.len()];
        let mut places = vec![None; if heaps.is_empty() { 0 } else { self.grains.len() }];
        for (heap, slots) in heaps.iter().enumerate() {
            slots.iter().for_each(|&slot| {
                places[slot] = Some((heap, sets[heap].add(balls, self.grains[slot].ball, now)))
            });
        }
        for pair in self.pairs.iter().filter(|pair| pair.force > 0.0) {
            let (Some(&Some((heap, a))), grain) = (places.get(pair.a), &self.grains[pair.a]) else {
                continue;
            };
            let is_on_floor =
                matches!(pair.other, Other::Surface(surface) if rules.surfaces[surface].is_floor());
            let resistance = is_on_floor.then_some(-grain.state.resistance.x);
            let (b, force, traction) = (places[pair.b].map(|(_, b)| b), pair.force, pair.traction);
            let contact = Contact::between(balls, rules, grain.ball, pair.other, now);
            sets[heap].contacts.extend(contact.map(|c| Contact {
                a,
                b,
                is_closed: true,
                force,
                traction,
                resistance,
                ..c
            }));
        }
        sets
    }
}
