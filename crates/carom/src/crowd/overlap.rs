//! The second stage of a step: the overlap that the velocities leave is removed by position alone.

use glam::DVec2;

use super::context::StepContext;
use super::velocities::SWEEPS_A_ROUND;

use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::rigid_body::RigidBody;
use crate::model::row::Row;
use crate::model::rules::Rules;
use crate::model::twist::Twist;
use crate::solve::{Effort, GaussSeidel, SolverError};

/// The most rounds of sweeps. What they leave shortens the step, if it is past the limit.
const MOST_ROUNDS: usize = 250;
/// How hard a loaded contact may pull, as a shift in units of the overlap that is allowed.
const STRONGEST_PULL: f64 = 10.0;

/// For each contact, no more than its gap at the step's end, when the balls move at `velocities`.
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

/// The gap after the ball has gone this `way`, if the contact is with a ring or an arc whose hollow it is in or enters.
#[inline(always)]
pub fn gap_in_hollow(
    context: &StepContext,
    contact: &Contact,
    way: impl Fn() -> DVec2,
    rules: &Rules,
) -> Option<f64> {
    let BodyId::Surface(surface) = (contact.b >= context.set.len()).then(|| context.set.other(contact))?
    else {
        return None;
    };
    let ball = &context.set.bodies[contact.a];
    let start = rules.fixtures.surfaces.image_near(surface, ball.position);
    rules.fixtures.surfaces[surface].shape.last_gap_inside([start, start + way()], ball.radius, contact.gap)
}

/// A contact's gap at the step's end, in a small record for the many looks that it gets.
#[derive(Clone, Copy)]
struct Gap {
    index: usize,
    bodies: [usize; 2],
    normal: DVec2,
    width: f64,
    /// The overlap at which the removal stops.
    aim: f64,
    is_rod: bool,
}

impl Gap {
    /// Negative for a rod that is off its length either way.
    fn after(&self, shifts: &[DVec2]) -> f64 {
        let width = self.width + self.normal.dot(shifts[self.bodies[1]] - shifts[self.bodies[0]]);
        if self.is_rod { -width.abs() } else { width }
    }
}

/// Shifts of the balls that open the `gaps`, or `None` if no overlap is deeper than `depth` radii.
///
/// A loaded contact may pull here, and so stays closed. If it opened, the heap would fall back through the gap,
/// and tremble. All balls weigh the same, which a heap of very different masses needs to converge.
pub fn shifts_apart(
    context: &StepContext,
    gaps: &[f64],
    depth: f64,
    effort: &mut Effort,
) -> Result<Option<Vec<Twist>>, SolverError> {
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
    let gap = |index: usize| {
        let (Contact { a, b, normal, .. }, aim) =
            (contacts[index], 0.6 * depth * context.smaller_radius(&contacts[index]));
        Gap { index, bodies: [a, b], normal, width: gaps[index], aim, is_rod: contacts[index].is_rod() }
    };
    let (all, depth): (Vec<Gap>, f64) = (in_step().map(gap).collect(), depth * context.smallest);
    let is_overloaded = overloaded_members(&context.set);
    let row = |Gap { index, width, bodies, .. }: Gap| {
        let may_pull = contacts[index].impulse.normal > 0.0 && !bodies.into_iter().any(&is_overloaded);
        let pull = if may_pull { STRONGEST_PULL * depth } else { 0.0 };
        let row = contacts[index].normal_row(index);
        Row { target: -width, range: [(-pull).min(row.range[0]), f64::INFINITY], ..row }
    };
    let (mut sweeps, mut waiting) =
        (GaussSeidel::new(&vec![Twist::ZERO; bodies.len()], &compounds), all.clone());
    for _ in 0..MOST_ROUNDS {
        let rows: Vec<Row> =
            waiting.extract_if(.., |gap| gap.after(sweeps.linear()) < 4.0 * depth).map(row).collect();
        sweeps.add(&rows, &bodies);
        sweeps.relax(SWEEPS_A_ROUND, 0.15 * depth, effort)?;
        if all.iter().all(|gap| gap.after(sweeps.linear()) >= -gap.aim) {
            break;
        }
    }
    Ok(Some(sweeps.vectors()))
}

/// Whether a place is in a welded body with more loaded contacts than freedoms, which cannot all stay closed.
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
