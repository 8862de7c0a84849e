//! Balls that carry each other, for as long as their accelerations stay constant.

use glam::DVec2;

use super::Fault;
use super::set::{Contact, ContactSet, zero_within};
use super::support::{absorb, solve_forces};
use crate::flight::{descent_time, time_to_leave};
use crate::geometry::path::{Path, advance};
use crate::geometry::time::Time;
use crate::model::balls::Hold;
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::model::tolerance::{
    BALANCE, LONGEST_INTERVAL, MOST_PASSES, SPEED_ROUNDING, WIDEST_TURN, energy_allowance,
};
use crate::solve::active_set::Solver;

/// Passes in which a new interval's normals must settle. If they need more, it is too long.
const PLANNING_PASSES: usize = 6;
/// Tries at an interval, most of them at half the length of the one before.
const MOST_TRIES: usize = 24;
/// The share of a slip that may be left at the end of the interval that was to stop it.
const SLIP_LEFT: f64 = 1e-9;

/// Balls linked by closed contacts, of which some carry force, or which a table slows.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// The state at `start`, with the accelerations and forces that hold from then on.
    pub set: ContactSet,
    pub start: Time,
    /// How long they hold, in seconds; infinite at rest.
    pub length: f64,
    /// Whether a normal turns, so that this is one interval of a curved motion.
    pub is_turning: bool,
    /// Whether it is a crowd's heap at rest, with a crowd's tolerances.
    pub is_heap: bool,
}

impl Cluster {
    /// Plans the motion of `set`, whose forces and accelerations are those at `start`.
    pub fn plan(mut set: ContactSet, start: Time, rules: &Rules, solver: &mut Solver) -> Result<Self, Fault> {
        let gravity = rules.pull();
        if is_at_rest(&set, gravity) {
            set.accelerations.fill(DVec2::ZERO);
            set.rim_accelerations.fill(0.0);
            return Ok(Self { set, start, length: f64::INFINITY, is_turning: false, is_heap: false });
        }
        let is_turning = set.is_loaded()
            && set.contacts.iter().filter(|contact| contact.curvature != 0.0).any(|contact| {
                let across = |x: &[DVec2]| contact.normal.perp_dot(contact.relative(x)).abs();
                across(&set.velocities) > set.speed_rounding()
                    || across(&set.accelerations) > BALANCE * gravity
            });
        let length = if is_turning {
            plan_interval(&mut set, rules, solver)?
        } else {
            drop_rounding_accelerations(&mut set, rules);
            time_to_first_change(&set, rules).min(time_to_drift_apart(&set))
        };
        Ok(Self { set, start, length, is_turning, is_heap: false })
    }

    pub fn end(&self) -> Time {
        self.start.after(self.length)
    }

    pub fn path(&self, place: usize) -> Path {
        Path {
            start: self.start,
            end: self.end(),
            position: self.set.positions[place],
            velocity: self.set.velocities[place],
            acceleration: self.set.accelerations[place],
        }
    }

    /// What holds each ball, in the order of their places.
    pub fn holds(&self, rules: &Rules) -> Vec<Hold> {
        if self.is_heap {
            return vec![Hold::Asleep; self.set.len()];
        }
        let mut partners = vec![Vec::new(); self.set.len()];
        for contact in self.set.contacts.iter().filter(|_| self.is_turning) {
            if contact.curvature != 0.0 {
                partners[contact.a].push(contact.other);
            }
            if let Other::Surface(surface) = contact.other {
                let hidden = rules.surfaces[surface].hides(contact.curvature);
                partners[contact.a].extend(hidden.iter().map(|&hidden| Other::Surface(hidden)));
            }
        }
        partners.into_iter().map(|partners| Hold::Contacts { partners }).collect()
    }

    /// The cluster's state at `now`, with its contacts closed.
    ///
    /// An interval that is cut short is solved again at its true length. Its paths do no work only over
    /// the whole of it: halfway they are ahead in energy, and a run of interruptions would keep the gain.
    pub fn state_at(&self, now: Time, rules: &Rules, solver: &mut Solver) -> Result<ContactSet, Fault> {
        let mut set = self.set.clone();
        let is_whole = now >= self.end();
        let elapsed = if is_whole { self.length } else { now.since(self.start) };
        if elapsed <= 0.0 {
            return Ok(set);
        }
        if self.is_turning && !is_whole {
            solve_interval(&mut set, elapsed, MOST_PASSES, rules, solver)?;
        }
        move_on(&mut set, elapsed, rules);
        absorb(&mut set, elapsed, rules.floor_resistance, solver)?;
        Ok(set)
    }

    /// Its state as its paths show it, for when friction leaves `state_at` without an answer.
    pub fn along_paths(&self, now: Time, rules: &Rules) -> ContactSet {
        let mut set = self.set.clone();
        move_on(&mut set, now.since(self.start), rules);
        set
    }
}

fn is_at_rest(set: &ContactSet, gravity: f64) -> bool {
    if set.velocities.iter().any(|&v| v != DVec2::ZERO)
        || set.contacts.iter().any(|c| c.traction != 0.0 && set.is_sliding(c))
    {
        return false;
    }
    let mut loads = vec![gravity; set.len()];
    for contact in &set.contacts {
        contact.members().for_each(|place| loads[place] += contact.force * set.inverse_masses[place]);
    }
    (0..set.len()).all(|place| {
        set.accelerations[place].length() + set.rim_accelerations[place].abs() <= BALANCE * loads[place]
    })
}

/// Finds the longest interval that is accurate and gains no energy, and leaves its forces in `set`.
fn plan_interval(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Result<f64, Fault> {
    let (first_accelerations, first_contacts) = (set.accelerations.clone(), set.contacts.clone());
    let mut length = LONGEST_INTERVAL.min(time_to_first_change(set, rules));
    for contact in set.contacts.iter().filter(|contact| contact.curvature != 0.0) {
        let [speed, pull] = [&set.velocities, &set.accelerations].map(|x| contact.relative(x).length());
        length = length.min(descent_time(WIDEST_TURN / contact.curvature.abs(), -speed, -pull));
    }
    let mut fault = Fault::Unsolved;
    for _ in 0..MOST_TRIES {
        if let Err(found) = solve_interval(set, length, PLANNING_PASSES, rules, solver) {
            (fault, length) = (found, length / 2.0);
            set.accelerations.clone_from(&first_accelerations);
            set.contacts.clone_from(&first_contacts);
            continue;
        }
        // If a changes steadily by Δa, two such paths stray from the truth by (4/27) Δa h² between them.
        let change = set
            .accelerations
            .iter()
            .zip(&first_accelerations)
            .map(|(a, b)| a.distance(*b))
            .fold(0.0, f64::max);
        let excess = 0.25 * change * length * length / rules.scale.stray();
        let stop = time_to_first_change(set, rules).min(time_to_unload(set, &first_contacts, length));
        if excess > 1.0 {
            length *= 0.9 / libm::cbrt(excess);
        } else if stop < length * (1.0 - SPEED_ROUNDING.sqrt()) {
            length = stop;
        } else {
            return Ok(length);
        }
    }
    Err(fault)
}

/// When the force on a contact that rubs falls to zero, judged by its `first` value and its mean over `span`.
/// Past that an interval's friction would be less than that of its own first part.
fn time_to_unload(set: &ContactSet, first: &[Contact], span: f64) -> f64 {
    let allowance = energy_allowance(set.kinetic_energy(), set.kinetic_energy());
    let fading = first.iter().zip(&set.contacts).filter(|(first, mean)| {
        mean.force < 0.49 * first.force && (first.traction * set.slip(first)).abs() * span > allowance
    });
    fading
        .map(|(first, mean)| 0.5 * span * first.force / (first.force - mean.force))
        .fold(f64::INFINITY, f64::min)
}

/// Repeats `solve_forces` until its normals are those of its own result, and checks the energy.
fn solve_interval(
    set: &mut ContactSet,
    span: f64,
    passes: usize,
    rules: &Rules,
    solver: &mut Solver,
) -> Result<(), Fault> {
    for _ in 0..passes {
        solve_forces(set, rules, span, solver)?;
        let keeps_gaps = set.contacts.iter().all(|contact| {
            let acceleration = contact.relative(&set.accelerations);
            let mean_velocity = contact.relative(&set.velocities) + acceleration * (0.5 * span);
            let opening =
                contact.normal.dot(acceleration) + contact.curvature * mean_velocity.length_squared();
            let opening = 0.5 * span * span * opening;
            opening >= -contact.limits.drift() && (contact.force == 0.0 || opening <= contact.limits.drift())
        });
        if keeps_gaps {
            drop_rounding_accelerations(set, rules);
            return check_energy(set, span, rules);
        }
    }
    Err(Fault::Unsolved)
}

/// The energy guard: the contacts' work over the next `span` seconds must not exceed rounding.
fn check_energy(set: &ContactSet, span: f64, rules: &Rules) -> Result<(), Fault> {
    let (mut work, mut energy, mut magnitude) = (0.0, 0.0, 0.0);
    for place in 0..set.len() {
        let (p, v, a) = (set.positions[place], set.velocities[place], set.accelerations[place]);
        let (mass, radius) = (1.0 / set.inverse_masses[place], set.radii[place]);
        work += mass * (a - rules.gravity).dot(v + a * (0.5 * span)) * span;
        let (rim, rim_acceleration) = (set.rims[place], set.rim_accelerations[place]);
        work +=
            rim_acceleration * (rim + rim_acceleration * (0.5 * span)) * span / set.inverse_rim_masses[place];
        magnitude += 0.5 * rim * rim / set.inverse_rim_masses[place];
        energy += mass * rules.energy_per_mass(p, v, radius);
        magnitude += mass * (0.5 * v.length_squared() + rules.gravity.length() * (p.length() + radius));
    }
    if work <= energy_allowance(energy, magnitude) { Ok(()) } else { Err(Fault::EnergyGain) }
}

/// Makes exactly zero what a wall, the floor's resistance or symmetry holds at zero.
fn drop_rounding_accelerations(set: &mut ContactSet, rules: &Rules) {
    let rounding = SPEED_ROUNDING * rules.pull();
    set.accelerations.iter_mut().for_each(|a| *a = zero_within(*a, rounding));
    set.rim_accelerations.iter_mut().filter(|rim| rim.abs() <= rounding).for_each(|rim| *rim = 0.0);
    for contact in set.contacts.iter().filter(|contact| contact.curvature == 0.0) {
        let acceleration = &mut set.accelerations[contact.a];
        if contact.force > 0.0 {
            *acceleration -= contact.normal * contact.normal.dot(*acceleration);
        }
        let limit = rules.floor_resistance / set.inverse_masses[contact.a];
        if contact.resistance.is_some_and(|force| force.abs() < limit) {
            acceleration.x = 0.0;
        }
    }
}

/// When the floor or the table first stops a ball, a slip first ends, or a ball leaves its part of a rail.
fn time_to_first_change(set: &ContactSet, rules: &Rules) -> f64 {
    let mut first = f64::INFINITY;
    let mut consider = |time: f64| first = if time > 0.0 { first.min(time) } else { first };
    for contact in &set.contacts {
        let (velocity, acceleration) = (set.velocities[contact.a], set.accelerations[contact.a]);
        if contact.resistance.is_some() {
            consider(-velocity.x / acceleration.x);
        }
        if contact.traction != 0.0 && set.is_sliding(contact) {
            consider(-set.slip(contact) / contact.slip(&set.accelerations, &set.rim_accelerations));
        }
        if let Other::Surface(surface) = contact.other {
            let position = rules.surfaces.image_near(surface, set.positions[contact.a]);
            consider(time_to_leave(
                &rules.surfaces[surface].shape,
                position,
                velocity,
                acceleration,
                contact.limits.touch,
            ));
        }
    }
    if rules.table_resistance > 0.0 {
        set.velocities
            .iter()
            .zip(&set.accelerations)
            .for_each(|(v, a)| consider(-v.length_squared() / v.dot(*a)));
    }
    first
}

/// When rounding could have carried a loaded pair out of touch.
fn time_to_drift_apart(set: &ContactSet) -> f64 {
    let loaded = set.contacts.iter().filter(|contact| contact.force > 0.0 && contact.curvature != 0.0);
    let times = loaded.map(|contact| {
        let [speed, pull] = [&set.velocities, &set.accelerations].map(|x| contact.relative(x).length());
        descent_time(contact.limits.touch, -speed, -pull)
    });
    times.fold(f64::INFINITY, f64::min)
}

/// Carries the balls and their contacts `elapsed` seconds along their paths.
fn move_on(set: &mut ContactSet, elapsed: f64, rules: &Rules) {
    let (before, rims_before, first_rounding) =
        (set.velocities.clone(), set.rims.clone(), set.speed_rounding());
    for (place, &velocity) in before.iter().enumerate() {
        (set.positions[place], set.velocities[place]) =
            advance(set.positions[place], velocity, set.accelerations[place], elapsed);
        set.rims[place] += set.rim_accelerations[place] * elapsed;
    }
    set.top_speed = before.iter().chain(&set.velocities).map(|v| v.length()).fold(0.0, f64::max);
    set.top_speed = rims_before.iter().chain(&set.rims).fold(set.top_speed, |top, rim| top.max(rim.abs()));
    let rounding = set.speed_rounding();
    for (is, was) in set.velocities.iter_mut().zip(&before).filter(|_| rules.table_resistance > 0.0) {
        if *was != DVec2::ZERO && is.dot(was.normalize_or_zero()) <= rounding {
            *is = DVec2::ZERO;
        }
    }
    for contact in &mut set.contacts {
        let first_slip = contact.slip(&before, &rims_before);
        if contact.curvature != 0.0 {
            let shift = (contact.relative(&before) + contact.relative(&set.velocities)) * (0.5 * elapsed);
            let line = contact.normal + shift * contact.curvature;
            let stretch = line.length();
            contact.normal = line / stretch;
            contact.gap += (stretch - 1.0) / contact.curvature;
            contact.curvature /= stretch;
        }
        contact.tangential_impulse = 0.0;
        contact.sticks = if first_slip.abs() <= first_rounding {
            contact.traction.abs() < contact.friction * contact.force * (1.0 - BALANCE)
        } else {
            contact.friction > 0.0 && contact.slip(&set.velocities, &set.rims) / first_slip <= SLIP_LEFT
        };
        // Resistance stops a ball, and never reverses it.
        let (was, is) = (before[contact.a].x, &mut set.velocities[contact.a].x);
        if contact.resistance.is_some() && was != 0.0 && *is * was.signum() <= rounding {
            *is = 0.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::balls::{Balls, Material};
    use crate::scene::Scene;

    /// A ball on the floor whose closed contact has been given the normal speed `u`.
    fn ball_on_floor(u: f64) -> (ContactSet, Rules) {
        let rules = Scene::parse("gravity = [0, -10]\n[box]\nfloor = 0").unwrap().rules(0.5);
        let mut balls = Balls::with_capacity(rules.gravity, 1);
        balls.push(
            Material { radius: 0.5, mass: 1.0, restitution: 1.0 },
            Time::ZERO,
            DVec2::Y / 2.0,
            DVec2::Y * u,
        );
        let mut set = ContactSet::default();
        set.add(&balls, 0, Time::ZERO);
        let contact = Contact::between(&balls, &rules, 0, Other::Surface(0), Time::ZERO).unwrap();
        set.contacts.push(Contact { is_closed: true, ..contact });
        set.accelerations.fill(DVec2::ZERO);
        (set, rules)
    }

    #[test]
    fn an_interval_is_halved_until_it_gains_no_more_than_rounding() {
        // The floor's 10 N does 10 u h of work, and 1e-10 J is allowed: h ≤ 1/1000 s.
        let (mut set, rules) = ball_on_floor(1e-8);
        assert_eq!(plan_interval(&mut set, &rules, &mut Solver::default()), Ok(LONGEST_INTERVAL / 4.0));
    }

    #[test]
    fn a_gain_that_halving_cannot_cure_is_a_fault() {
        let (mut set, rules) = ball_on_floor(1.0);
        assert_eq!(plan_interval(&mut set, &rules, &mut Solver::default()), Err(Fault::EnergyGain));
    }
}
