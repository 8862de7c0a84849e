//! What a step dissipates. The rest of what it loses is the method's error.

use super::context::StepContext;
use super::islands::Islands;
use super::trial::Trial;
use crate::model::contact::{Contact, Load};
use crate::model::dissipation::Dissipated;
use crate::model::row::{Part, Row};
use crate::model::rules::Rules;
use crate::model::twist::Twist;

/// A share φ of a step dissipates φ times the first of these and φ² times the second. The contacts have their impulses
/// without those of the `rebound`, and the balls end with `velocities`.
///
/// Normal impulses count only in a group of balls that touch or almost do, and that has an inelastic impact in this step. There the weight's
/// work on the way to the impact and back counts too, since a step does not put the impact at its true time. Balls that
/// only slide or swing should lose nothing to either, and what they do lose is error.
pub fn dissipated(
    (context, trial): (&StepContext, &Trial),
    rebound: &[Row],
    velocities: &[Twist],
    rules: &Rules,
) -> [Dissipated; 2] {
    let (set, is_struck) = (&context.set, struck_members(context, &trial.drifts, rules));
    let half_changes: Vec<Twist> =
        velocities.iter().zip(&set.velocities).map(|(&last, &first)| (last - first) * 0.5).collect();
    let mut parts = [&set.velocities, &half_changes].map(|x| taken(context, &is_struck, rebound, x, rules));
    for place in context.stepped().filter(|&place| is_struck[place] && !trial.is_airborne[place]) {
        let body = &set.bodies[place];
        let impulse_of_weight = body.field * (body.mass * context.length);
        parts[0].impacts += impulse_of_weight.dot(trial.drifts[place].linear - set.velocities[place].linear);
        parts[1].impacts -= impulse_of_weight.dot(half_changes[place].linear);
    }
    parts
}

/// By place, whether a ball is in a group that has an inelastic impact.
fn struck_members(context: &StepContext, drifts: &[Twist], rules: &Rules) -> Vec<bool> {
    let (set, struck) = (&context.set, context.set.len());
    let mut islands = Islands::new(struck + 1);
    let is_near = |contact: &&Contact| {
        context.has_pushed(contact)
            || (contact.gap + context.length * contact.normal_speed(drifts) < context.clearance
                && context.is_in_step(contact))
    };
    for contact in set.contacts.iter().filter(is_near) {
        let member = if context.is_stepped(contact.a) { contact.a } else { contact.b };
        if context.is_stepped(contact.b) {
            islands.link(member, contact.b);
        }
        // A contact that lasts approaches a little where it turns.
        let least = if contact.is_loaded() { 0.5 * context.pull * context.length } else { 0.0 };
        let is_impact = context.has_pushed(contact) && -contact.normal_speed(&set.velocities) > least;
        if is_impact && can_absorb(context, contact, rules) {
            islands.link(member, struck);
        }
    }
    for (place, member) in set.compounds.members() {
        islands.link(place, set.compounds.list[member.compound].first);
    }
    let roots = islands.roots();
    (0..set.bodies.len()).map(|place| place < struck && roots[place] == roots[struck]).collect()
}

/// What the contacts' impulses, those of the `rebound` and a table take, if the bodies have the velocities `x` meanwhile.
fn taken(
    context: &StepContext,
    is_struck: &[bool],
    rebound: &[Row],
    x: &[Twist],
    rules: &Rules,
) -> Dissipated {
    let (set, mut taken) = (&context.set, Dissipated::default());
    let absorbs = |contact: &Contact| {
        (is_struck[contact.a] || is_struck[contact.b]) && can_absorb(context, contact, rules)
    };
    for contact in set.contacts.iter().filter(|contact| contact.impulse != Load::default()) {
        let normal = if absorbs(contact) { contact.impulse.normal } else { 0.0 };
        taken += set.taken_by(contact, Load { normal, ..contact.impulse }, x);
    }
    for row in rebound {
        let (work, (index, part)) = (row.multiplier * (row.target - row.shortfall(x)), row.source);
        if part == Part::Friction {
            taken.friction -= work;
        } else if absorbs(&set.contacts[index]) {
            taken.impacts -= work;
        }
    }
    if rules.forces.has_table() {
        for place in context.stepped().filter(|&place| set.bodies[place].is_ball()) {
            let (body, first) = (&set.bodies[place], set.velocities[place]);
            taken.resistance += body.dot(
                first + Twist::linear(body.field * context.length) - context.free_velocities[place],
                x[place],
            );
        }
    }
    taken
}

/// Whether the scene lets the normal impulse of `contact` take energy. What an elastic contact, a rod or a string that
/// stays taut takes in a step is the method's doing.
fn can_absorb(context: &StepContext, contact: &Contact, rules: &Rules) -> bool {
    let is_inelastic = rules
        .restitution_at(contact.normal_speed(&context.set.velocities), contact.material.restitution)
        < 1.0;
    is_inelastic && !(contact.joint.is_some() && contact.is_loaded())
}
