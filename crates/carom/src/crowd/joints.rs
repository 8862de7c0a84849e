//! Adds strings, rods and welded bodies to a step, and finds the sticky balls that are to be welded.

use super::context::{Role, StepContext};
use crate::geometry::Time;
use crate::model::tolerance::step_tolerance::{STRETCH, WELDING_GAP, rate_for_turning};
use crate::model::{Balls, Contact, JointId, Leg, Rules, Twist};

/// Adds the members' strings and rods, and shortens the step so that no joint or welded body turns too far in it.
pub fn add_joints(context: &mut StepContext, balls: &Balls, rules: &Rules, now: Time) {
    let StepContext { set, roles, .. } = context;
    // Drop a contact between balls that share a rod. Its normal differs from the rod's, and would stop them turning.
    let (members, joints) = (&set.balls, &balls.joints);
    set.contacts.retain(|contact| {
        let [a, b] = [contact.a, contact.b].map(|place| members.get(place).copied());
        !a.zip(b).is_some_and(|(a, b)| joints.between(a, b).any(JointId::is_rod))
    });
    set.add_joints(balls, rules, now, |place| roles[place] == Role::Stepped, |_| true);
    roles.resize(set.bodies.len(), Role::Fixed);
    for string in set.contacts.iter().filter(|contact| contact.has_pulleys()) {
        let lines = [string.normal / string.curvature, string.far_leg.normal / string.far_leg.curvature];
        context.pulley_lines.extend(string.joint.map(|id| (id, lines)));
    }
    context.form_compounds(balls, rules);
    let (set, deepest) = (&context.set, rules.crowd_overlap * context.smallest);
    let (mut rate, mut sticky) = (0.0f64, Vec::new());
    let mut allow_for = |speed: f64, arm: f64| rate = rate.max(rate_for_turning(speed.abs(), arm, deepest));
    for (compound, motion) in set.compounds.list.iter().zip(set.compounds.reduce(&set.velocities)) {
        allow_for(motion.rim / compound.body.radius * compound.reach, compound.reach);
    }
    for (index, contact) in set.contacts.iter().enumerate() {
        let sticks = is_sticky(context, contact, balls);
        if sticks {
            sticky.push(index);
        }
        if (sticks || contact.joint.is_some()) && context.could_meet(contact, 1.0) {
            for (leg, velocity) in contact.legs(&set.velocities) {
                allow_for(leg.normal.perp_dot(velocity), 1.0 / leg.curvature.abs());
            }
        }
    }
    context.length = context.length.min(context.share / rate);
    sticky.into_iter().for_each(|index| context.set.contacts[index].material.restitution = 0.0);
}

/// Sets every joint's normal to its direction at mid-step, if a taut joint would otherwise stretch as it turns at the
/// velocities `drifts`. Returns whether the normals were changed.
pub fn aim_joints(context: &mut StepContext, drifts: &[Twist], rules: &Rules) -> bool {
    let (set, h) = (&context.set, context.length);
    let aimed = |joint: &Contact| {
        let mut lines = context.lines_of(joint).into_iter();
        joint.with_legs([drifts], |leg, [drift]| {
            let line = lines.next().unwrap_or_default();
            Leg { normal: -(line + drift * (0.5 * h)).normalize_or(-leg.normal), ..leg }
        })
    };
    let stretch = |joint: &Contact| {
        let legs = aimed(joint).legs(drifts).zip(joint.legs(drifts));
        h * legs.map(|((aimed, drift), (leg, _))| (aimed.normal - leg.normal).dot(drift).abs()).sum::<f64>()
    };
    let may_be_taut = |joint: &Contact| {
        joint.gap <= h * joint.legs(drifts).map(|(_, drift)| drift.length()).sum::<f64>() || joint.is_rod()
    };
    let joints = || set.contacts.iter().enumerate().filter(|(_, contact)| contact.joint.is_some());
    let most = STRETCH * rules.crowd_overlap * context.smallest;
    if !joints().any(|(_, joint)| context.is_in_step(joint) && may_be_taut(joint) && stretch(joint) > most) {
        return false;
    }
    let aimed: Vec<(usize, Contact)> = joints().map(|(index, joint)| (index, aimed(joint))).collect();
    aimed.into_iter().for_each(|(index, joint)| context.set.contacts[index] = joint);
    align_tied_contacts(context);
    true
}

/// Gives a contact the normal of a taut joint between the same two balls. The balls turn about each other, so the
/// contact's row and the joint's row must agree.
pub fn align_tied_contacts(context: &mut StepContext) {
    let taut = context.set.contacts.iter().filter(|c| c.is_straight_joint() && context.could_meet(c, 1.0));
    let taut: Vec<_> = taut.map(|joint| (joint.ends(), joint.normal)).collect();
    context.taut_joints.extend(taut);
    for contact in context.set.contacts.iter_mut().filter(|contact| contact.joint.is_none()) {
        if let Some(&normal) = context.taut_joints.get(&contact.ends()) {
            contact.normal = normal * normal.dot(contact.normal).signum();
        }
    }
}

/// Whether `contact` is between two balls that stick when they meet, and at least one of them is a member.
fn is_sticky(context: &StepContext, contact: &Contact, balls: &Balls) -> bool {
    let roles = [context.roles[contact.a], context.roles[contact.b]];
    contact.joint.is_none()
        && roles.contains(&Role::Stepped)
        && !roles.contains(&Role::Fixed)
        && context.set.bodies[contact.b].is_ball()
        && balls.joints.stick(context.set.balls[contact.a], context.set.balls[contact.b])
}

/// Returns the pairs that have met and are to be welded. A pair's flag is true for an impact that no step has counted.
/// A welded body that is about to meet itself across a periodic boundary is welded there.
pub fn meetings(context: &StepContext, balls: &Balls, rules: &Rules) -> Vec<([usize; 2], bool)> {
    if balls.joints.is_empty() {
        return Vec::new();
    }
    let (set, widest) = (&context.set, WELDING_GAP * rules.crowd_overlap);
    let meets = |contact: &&Contact| {
        let has_met = contact.gap <= widest * context.smaller_radius(contact)
            && (contact.is_loaded() || contact.normal_speed(&set.velocities) <= 0.0);
        (has_met && is_sticky(context, contact, balls))
            || (contact.joint.is_none()
                && set.compounds.has_both(contact.a, contact.b)
                && context.could_meet(contact, 1.0))
    };
    let meeting = |c: &Contact| ([set.balls[c.a], set.balls[c.b]], !c.is_loaded() && set.is_approaching(c));
    set.contacts.iter().filter(meets).map(meeting).collect()
}
