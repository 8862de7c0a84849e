//! Adds springs, attractors and drag to a step.
//!
//! Their mean over the step is part of each member's field. For springs and attractors that mean depends on where the
//! balls end, so the step is solved again until the two agree. Drag and dampers take the velocities at the step's start.

use glam::DVec2;

use super::context::StepContext;
use super::overlap::end_gaps;
use super::trial::Trial;
use crate::geometry::Time;
use crate::model::{Balls, ContactSet, ForceScales, Rules, Twist};

/// The strength and the rates of the varying forces on these `members` of the crowd, or `None` if they feel none.
pub fn scales_of(members: &[usize], balls: &Balls, rules: &Rules, now: Time) -> Option<ForceScales> {
    if !balls.may_feel_varying_forces(&rules.forces) {
        return None;
    }
    let (mut handles, mut set) = (members.to_vec(), ContactSet::with_capacity(members.len()));
    handles.sort_unstable();
    handles.dedup();
    for ball in handles.into_iter().filter(|&ball| balls.is_stepped(ball)) {
        set.add_ball(balls, ball, now);
    }
    set.find_varying_forces(balls, rules, now, |_| true)
}

/// Gives the members the mean fields of a step in which they keep their velocities, as a first guess.
pub fn guess_fields(context: &mut StepContext) {
    if context.set.varying.is_some() {
        let set = &context.set;
        let ways = set.for_varying_forces(|place| set.velocities[place].linear * context.length);
        set_fields(context, &ways);
    }
}

/// Gives the members the mean fields of a step with these `drifts`, unless that would change no velocity by more than
/// `tolerance`. Returns whether it did.
pub fn correct_fields(context: &mut StepContext, drifts: Vec<Twist>, tolerance: f64, rules: &Rules) -> bool {
    let Some(varying) = &context.set.varying else { return false };
    let (gaps, no_shifts) = (end_gaps(context, &drifts, rules), vec![Twist::ZERO; drifts.len()]);
    let ways = Trial::new(context, drifts, no_shifts, &gaps, rules).ways(context);
    let fields = varying.along(&ways, &first_velocities(&context.set));
    let mut changes =
        fields.iter().zip(&varying.fields).map(|(new, old)| new.conservative.distance(old.conservative));
    let is_off = changes.any(|change| change * context.length > tolerance);
    if is_off {
        set_fields(context, &ways);
    }
    is_off
}

/// The energy that members who go these `ways` gain because their fields are not the true means: the work that the
/// potential energy does not pay for, and any work of damping on balls that have turned back.
pub fn unpaid_work(set: &ContactSet, ways: &[DVec2]) -> f64 {
    let Some(varying) = &set.varying else { return 0.0 };
    let true_means = varying.along(ways, &first_velocities(set));
    let excess = |place: usize| varying.fields[place].conservative - true_means[place].conservative;
    varying.work(excess, |place| ways[place]) - set.taken_by_damping(|place| ways[place]).min(0.0)
}

fn set_fields(context: &mut StepContext, ways: &[DVec2]) {
    context.set.set_mean_fields(ways, &first_velocities(&context.set));
}

fn first_velocities(set: &ContactSet) -> Vec<DVec2> {
    set.for_varying_forces(|place| set.velocities[place].linear)
}
