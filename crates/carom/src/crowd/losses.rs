//! Computes the energy that a step physically dissipates. Any other energy that the step loses is numerical error.

use super::context::StepContext;
use super::islands::Islands;
use super::trial::Trial;
use crate::model::{Contact, Dissipated, Load, Part, Row, Rules, Twist};

/// Returns the energy that a step dissipates, in two terms: a share φ of the step dissipates φ times the first plus φ²
/// times the second. The contacts' impulses must not yet include the `rebound`. `velocities` are the balls' final
/// velocities, and `free` are those that they would have without contacts.
///
/// Normal impulses count only in a group of balls that has an inelastic impact in this step. In such a group the work
/// of gravity just before and after the impact counts too, since a step does not put the impact at its true time. Balls
/// that only slide or swing should lose no energy in either way, so any such loss counts as error.
pub fn dissipated(
    (context, trial): (&StepContext, &Trial),
    rebound: &[Row],
    [free, velocities]: [&[Twist]; 2],
    rules: &Rules,
) -> [Dissipated; 2] {
    let (set, is_struck) = (&context.set, struck_members(context, &trial.drifts, rules));
    let half_changes: Vec<Twist> =
        velocities.iter().zip(&set.velocities).map(|(&last, &first)| (last - first) * 0.5).collect();
    let mut parts = taken(context, &is_struck, rebound, &half_changes, rules);
    if rules.forces.has_resistance() {
        for place in context.stepped().filter(|&place| set.bodies[place].is_ball()) {
            let (body, first) = (&set.bodies[place], set.velocities[place]);
            let slowing = first + Twist::linear(body.field * context.length) - free[place];
            parts[0].resistance += body.dot(slowing, first);
            parts[1].resistance += body.dot(slowing, half_changes[place]);
        }
    }
    if set.is_damped() {
        let ways = trial.ways(context);
        parts[0].resistance += set.taken_by_damping(|place| ways[place]);
    }
    for place in context.stepped().filter(|&place| is_struck[place] && !trial.is_airborne[place]) {
        let body = &set.bodies[place];
        let impulse_of_weight = body.field * (body.mass * context.length);
        parts[0].impacts += impulse_of_weight.dot(trial.drifts[place].linear - set.velocities[place].linear);
        parts[1].impacts -= impulse_of_weight.dot(half_changes[place].linear);
    }
    parts
}

/// For each body, whether it is a ball in a group that has an inelastic impact.
fn struck_members(context: &StepContext, drifts: &[Twist], rules: &Rules) -> Vec<bool> {
    let (set, mut islands) = (&context.set, Islands::new(&context.set));
    let member = |contact: &Contact| if context.is_stepped(contact.a) { contact.a } else { contact.b };
    let is_impact = |contact: &&Contact| {
        // A lasting contact has a small approach speed while its normal turns, which is not an impact.
        let least = if contact.is_loaded() { 0.5 * context.pull * context.length } else { 0.0 };
        context.has_pushed(contact)
            && -contact.normal_speed(&set.velocities) > least
            && can_absorb(context, contact, rules)
    };
    let mut impacts = set.contacts.iter().filter(is_impact).peekable();
    if impacts.peek().is_none() {
        return vec![false; set.bodies.len()];
    }
    impacts.for_each(|contact| islands.mark(member(contact)));
    let is_near = |contact: &&Contact| {
        context.has_pushed(contact)
            || (contact.gap + context.length * contact.normal_speed(drifts) < context.clearance
                && context.is_in_step(contact))
    };
    for contact in set.contacts.iter().filter(|contact| context.is_stepped(contact.b)).filter(is_near) {
        islands.link(member(contact), contact.b);
    }
    (0..set.bodies.len()).map(|place| place < set.len() && islands.is_marked(place)).collect()
}

/// The energy that the contacts' impulses and those of the `rebound` dissipate: at the bodies' first velocities, and at
/// their `half_changes` of velocity. Growth and shear are steady, so they count only in the first.
fn taken(
    context: &StepContext,
    is_struck: &[bool],
    rebound: &[Row],
    half_changes: &[Twist],
    rules: &Rules,
) -> [Dissipated; 2] {
    let (set, [mut first, mut second]) = (&context.set, [Dissipated::default(); 2]);
    let absorbs = |contact: &Contact| {
        (is_struck[contact.a] || is_struck[contact.b]) && can_absorb(context, contact, rules)
    };
    for contact in set.contacts.iter().filter(|contact| contact.impulse != Load::default()) {
        let normal = if absorbs(contact) { contact.impulse.normal } else { 0.0 };
        let impulse = Load { normal, ..contact.impulse };
        if impulse == Load::default() {
            continue;
        }
        first += set.taken_by(contact, impulse, &set.velocities);
        second += if set.has_machines {
            set.taken_by(&Contact { drift: 0.0, swelling: 0.0, ..*contact }, impulse, half_changes)
        } else {
            set.taken_by(contact, impulse, half_changes)
        };
    }
    for row in rebound.iter().filter(|row| row.multiplier != 0.0) {
        let (index, part) = row.source;
        let [mut work, more] =
            [&set.velocities, half_changes].map(|x| row.multiplier * (row.target - row.shortfall(x)));
        if set.has_machines {
            let mut impulse = Load::default();
            *impulse.part(part) = row.multiplier;
            work -= set.contacts[index].work_of_deformation(impulse);
        }
        if part == Part::Friction {
            (first.friction, second.friction) = (first.friction - work, second.friction - more);
        } else if absorbs(&set.contacts[index]) {
            (first.impacts, second.impacts) = (first.impacts - work, second.impacts - more);
        }
    }
    [first, second]
}

/// Whether the normal impulse of `contact` can physically dissipate energy. Any energy that an elastic contact, a rod
/// or a taut string removes in a step is numerical error.
#[inline]
fn can_absorb(context: &StepContext, contact: &Contact, rules: &Rules) -> bool {
    let u = contact.normal_speed(&context.set.velocities);
    rules.restitution_at(u, contact.material.restitution) < 1.0
        && !(contact.joint.is_some() && contact.is_loaded())
}
