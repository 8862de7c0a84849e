//! The second stage of a step: removes the remaining overlaps by shifting positions, without changing velocities.

use glam::DVec2;

use super::context::StepContext;
use super::gap::Gap;
use super::machines::gap_to_mover;
use super::velocities::SWEEPS_A_ROUND;
use crate::model::{BodyId, Contact, ContactSet, RigidBody, Row, Rules, SurfaceMotion, Twist};
use crate::solve::{Effort, GaussSeidel, Solved};

/// The most rounds of sweeps. If they leave an overlap that is past the limit, the step is shortened.
const MOST_ROUNDS: usize = 250;
/// How hard a loaded contact may pull, as a shift in units of the overlap that is allowed.
const STRONGEST_PULL: f64 = 10.0;
/// The overlap at which the removal stops, as a share of the allowed overlap. The rest is room for the next step.
const AIM: f64 = 0.6;
/// The gap under which a contact gets a row, in units of the allowed overlap.
const ROW_GAP: f64 = 4.0;
/// The change under which the sweeps have converged, as a share of the allowed overlap.
const TOLERANCE: f64 = 0.15;

/// A lower bound on each contact's gap at the step's end, if the balls move at `velocities`.
pub fn end_gaps(context: &StepContext, velocities: &[Twist], rules: &Rules) -> Vec<f64> {
    let (set, h) = (&context.set, context.length);
    let gap = |contact: &Contact| {
        let along_tangent = contact.gap + h * contact.normal_speed(velocities);
        match gap_in_hollow(context, contact, || velocities[contact.a].linear * h, rules) {
            Some(gap) if contact.curvature < 0.0 || gap < along_tangent => gap,
            _ => along_tangent,
        }
    };
    set.contacts.iter().map(gap).collect()
}

/// Returns the gap after the ball has moved by `way`, if the contact is with the concave side of a ring or an arc,
/// or with a surface that sweeps.
#[inline(always)]
pub fn gap_in_hollow(
    context: &StepContext,
    contact: &Contact,
    way: impl Fn() -> DVec2,
    rules: &Rules,
) -> Option<f64> {
    if contact.b < context.set.len() {
        return None;
    }
    if contact.surface != SurfaceMotion::Still {
        return gap_to_mover(context, contact, way(), rules);
    }
    let BodyId::Surface(surface) = context.set.other(contact) else { return None };
    let ball = &context.set.bodies[contact.a];
    let start = rules.fixtures.surfaces.image_near(surface, ball.position);
    rules.fixtures.surfaces[surface].shape.last_gap_inside(
        [start, start + way()],
        ball.radius + contact.swelling * context.length,
        contact.gap,
    )
}

/// Returns shifts of the balls that remove the overlaps in `gaps`, and whether they found room for that. Returns `None` if
/// no overlap is deeper than `depth` radii.
///
/// A loaded contact may pull here, and so stays closed. If it opened, the heap would fall back through the gap, and
/// tremble. All balls get unit mass here, since the sweeps would not converge for very different masses.
pub fn shifts_apart(
    context: &StepContext,
    gaps: &[f64],
    depth: f64,
    effort: &mut Effort,
) -> Solved<Option<(Vec<Twist>, bool)>> {
    let contacts = &context.set.contacts;
    let in_step = || (0..contacts.len()).filter(|&index| context.is_in_step(&contacts[index]));
    let is_within = |overlap: f64, contact: &Contact| {
        overlap <= 0.0 || overlap <= depth * context.smaller_radius(contact)
    };
    if in_step().all(|index| is_within(contacts[index].violation(gaps[index]), &contacts[index]))
        && context.set.compounds.bending() <= depth * context.smallest
    {
        return Ok(None);
    }
    let bodies: Vec<RigidBody> = context.set.bodies.iter().map(RigidBody::with_unit_mass).collect();
    let mut compounds = context.set.compounds.straightening();
    compounds.list.iter_mut().for_each(|compound| compound.body = compound.body.with_unit_mass());
    let gap = |index: usize| Gap::new(index, &contacts[index], gaps[index]);
    // Each gap, with the overlap at which its removal stops.
    let all: Vec<(Gap, f64)> =
        in_step().map(|index| (gap(index), AIM * depth * context.smaller_radius(&contacts[index]))).collect();
    let depth = depth * context.smallest;
    let is_overloaded = overloaded_members(&context.set);
    let row = |Gap { index, width, .. }: Gap| {
        let contact = &contacts[index as usize];
        let may_pull = contact.impulse.normal > 0.0 && !contact.ends().into_iter().any(&is_overloaded);
        let pull = if may_pull { STRONGEST_PULL * depth } else { 0.0 };
        Row { target: -width, ..contact.normal_row(index as usize).pulling_up_to(pull) }
    };
    let mut sweeps = GaussSeidel::new(&vec![Twist::ZERO; bodies.len()], &compounds);
    let (mut waiting, mut rows) =
        (all.iter().map(|&(gap, _)| gap).collect::<Vec<_>>(), Vec::with_capacity(all.len()));
    for _ in 0..MOST_ROUNDS {
        rows.clear();
        rows.extend(waiting.extract_if(.., |gap| gap.after(sweeps.vectors()) < ROW_GAP * depth).map(row));
        sweeps.add(&rows, &bodies);
        sweeps.relax_roughly(SWEEPS_A_ROUND, TOLERANCE * depth, effort)?;
        if all.iter().all(|(gap, aim)| gap.after(sweeps.vectors()) >= -aim) {
            return Ok(Some((sweeps.vectors().to_vec(), true)));
        }
    }
    Ok(Some((sweeps.vectors().to_vec(), false)))
}

/// Returns a test of whether a ball is in a welded body with more loaded contacts than its three degrees of freedom.
/// Such contacts cannot all stay closed.
fn overloaded_members(set: &ContactSet) -> impl Fn(usize) -> bool {
    let mut loads = vec![0; set.compounds.list.len()];
    for contact in
        set.contacts.iter().filter(|contact| !set.compounds.is_empty() && contact.impulse.normal > 0.0)
    {
        let members = [contact.a, contact.b].map(|place| set.compounds.member(place));
        members.into_iter().flatten().for_each(|member| loads[member.compound] += 1);
    }
    move |place| set.compounds.member(place).is_some_and(|member| loads[member.compound] > 3)
}
