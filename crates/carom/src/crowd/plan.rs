//! Decides what the crowd does next. Planning changes no state, so an interrupted plan can be repeated bit for bit.

use super::arcs::Arcs;
use super::context::StepContext;
use super::departures::Departures;
use super::gather::gather;
use super::joints::{aim_joints, meetings};
use super::machines::{is_growth_wedged, is_pressed, is_shear_wedged, wedged_movers};
use super::overlap::{end_gaps, shifts_apart};
use super::sides::wedged_sides;
use super::state::{Crowd, Settling};
use super::step::Step;
use super::trial::Trial;
use super::varying::{correct_fields, guess_fields};
use super::velocities::{VelocitySolver, Verdict};
use crate::geometry::Time;
use crate::model::tolerance::{CARRIED_FORCE, step_tolerance};
use crate::model::{Balls, Body, Contact, Rules, Twist};
use crate::solve::{Effort, Solved, Solver, SolverError};

/// How much energy an attempt at a step may spend on lifting balls out of their overlaps.
#[derive(Clone, Copy, PartialEq)]
enum Lift {
    /// The energy that a heap needs when its steps are solved accurately.
    Usual,
    /// Enough energy to remove the deepest allowed overlap at every layer of the heap.
    AllLayers,
    /// As much as `AllLayers`, but only the overlap that this step adds is removed. Joints that are almost in line need
    /// this.
    NewOverlap,
    /// The overlaps are left as they are.
    None,
}

/// The attempts at a step, each with its share of the usual tolerance. The next is tried if one fails the energy guard.
const ATTEMPTS: [(f64, Lift); 5] = [
    (1.0, Lift::Usual),
    (0.125, Lift::Usual),
    (0.015625, Lift::AllLayers),
    (0.015625, Lift::NewOverlap),
    (0.015625, Lift::None),
];
/// How many times a step whose attempts have all failed is tried again at a quarter of its length.
const MOST_SHORTENINGS: i32 = 8;
/// The most times that a step is solved only to find how its joints turn, and the mean forces of its springs.
const MOST_AIMS: usize = 3;
/// The mean forces may be off by what changes a velocity by this share of the solver's tolerance.
const FIELD_PRECISION: f64 = 0.02;
/// A step fails if it must be cut to less than this share of its length.
const SHORTEST_SHARE: f64 = 1e-6;
/// A step that is cut to less than this share is taken only if no shorter step does better.
const CRAWLING_SHARE: f64 = 1e-4;
/// The share of the documented limit on a heap's energy gain that steps may use. It is under 1 because the gain is
/// measured at the ends of steps, and the energy may have been a little lower inside a step.
const LIFT_SHARE: f64 = 0.9;
/// A mover stops if it wedges the balls in a step of this share of the usual length. A longer step is tried shorter.
const WEDGING_SHARE: f64 = 1.0 / 16.0;
/// The cost of setting up a step, for each contact and for each ball, in the solvers' units of work.
const SET_UP_WORK: [usize; 2] = [16, 64];
/// The share of the old overlap that [`Lift::NewOverlap`] keeps. It is under 1, so a joint slowly leaves its limit.
const OLD_OVERLAP_KEPT: f64 = 0.99;
/// The most new overlap that [`Lift::NewOverlap`] leaves, as a share of the overlap limit.
const NEW_OVERLAP_LEFT: f64 = 0.005;

pub enum Plan {
    /// These balls on exact paths are in the way, and must join the crowd before anything else is decided.
    Admit(Vec<usize>),
    /// These pairs of members have met and are welded. See [`meetings`].
    Weld(Vec<([usize; 2], bool)>),
    /// After the departures, these balls at rest are pushed, and must join before a step can be solved.
    Wake(Departures, Vec<usize>),
    Step(Departures, Box<Step>),
    /// The sides with these handles are driven against balls that cannot give way, and must stop first.
    Stop(Vec<usize>),
    /// These movers press on balls that cannot give way, and must stop first.
    StopMovers(Vec<Body>),
    /// After the departures, no member is left.
    Disband(Departures),
}

pub fn plan(crowd: &Crowd, balls: &Balls, rules: &Rules, now: Time, solver: &mut Solver) -> Solved<Plan> {
    let (mut fallback, precision) = (Err(SolverError::NotConverged), crowd.settling.precision());
    for share in (0..=MOST_SHORTENINGS).map(|shortenings| 1.0 / f64::from(1 << (2 * shortenings))) {
        let Some(mut context) = gather(crowd, balls, rules, now, share) else {
            return Ok(Plan::Disband(Departures::default()));
        };
        solver
            .effort
            .spend(SET_UP_WORK[0] * context.set.contacts.len() + SET_UP_WORK[1] * context.set.len())?;
        let (mut in_the_way, meetings) = (context.balls_in_the_way(balls), meetings(&context, balls, rules));
        in_the_way
            .extend(meetings.iter().flat_map(|&(pair, _)| pair).filter(|&ball| !balls.is_stepped(ball)));
        if !in_the_way.is_empty() {
            return Ok(Plan::Admit(in_the_way));
        }
        if !meetings.is_empty() {
            return Ok(Plan::Weld(meetings));
        }
        let has_huge_forces = context.set.has_force_over(CARRIED_FORCE, context.pull);
        let departures = if now > crowd.start {
            Departures::take_from(&mut context, balls, rules, !crowd.is_disturbed && !balls.is_growing())
        } else {
            Departures::default()
        };
        if context.stepped().next().is_none() {
            return Ok(Plan::Disband(departures));
        }
        // Drop huge first guesses: redundant joints and contacts would keep whatever forces they start from.
        if has_huge_forces {
            context.set.set_forces(&[], 0.0);
        }
        context.form_compounds(balls, rules);
        context.find_varying_forces(balls, rules, now);
        guess_fields(&mut context);
        let mut velocities = VelocitySolver::new(&mut context, precision, rules);
        let has_strings_or_rods = context.set.contacts.iter().any(|contact| contact.joint.is_some());
        let depends_on_ends = context.set.varying.as_ref().is_some_and(|varying| !varying.is_only_drag());
        let aims = if has_strings_or_rods || depends_on_ends { MOST_AIMS } else { 0 };
        for _ in 0..aims {
            match velocities.solve(&mut context, 1.0, rules, solver)? {
                Verdict::Converged => {}
                Verdict::NotConverged => break,
                Verdict::Wake(pushed) => return Ok(Plan::Wake(departures, pushed)),
            }
            let (drifts, tolerance) =
                (velocities.sweeps.vectors().to_vec(), FIELD_PRECISION * velocities.tolerance);
            let has_aimed = has_strings_or_rods && aim_joints(&mut context, &drifts, rules);
            let has_corrected = depends_on_ends && correct_fields(&mut context, drifts, tolerance, rules);
            if !(has_aimed || has_corrected) {
                break;
            }
            velocities = VelocitySolver::new(&mut context, precision, rules);
        }
        for (strictness, lift) in ATTEMPTS {
            if lift == Lift::NewOverlap && !context.set.has_joints() {
                continue;
            }
            let verdict = velocities.solve(&mut context, strictness, rules, solver)?;
            let wedged = wedged_sides(&context, balls, rules);
            if context.set.has_machines && !matches!(verdict, Verdict::Wake(_)) {
                let movers = wedged_movers(&context, rules);
                if is_growth_wedged(&context) || is_shear_wedged(&context) {
                    return Err(SolverError::Crushed);
                } else if !movers.is_empty() && share <= WEDGING_SHARE {
                    return Ok(Plan::StopMovers(movers));
                } else if !movers.is_empty() {
                    break;
                }
            }
            match verdict {
                Verdict::Converged | Verdict::NotConverged if !wedged.is_empty() => {
                    return Ok(Plan::Stop(wedged));
                }
                Verdict::Converged => {}
                Verdict::NotConverged => break,
                Verdict::Wake(pushed) => return Ok(Plan::Wake(departures, pushed)),
            }
            if let Some(trial) =
                guarded_trial(&context, &velocities, lift, crowd.settling, rules, &mut solver.effort)?
            {
                let is_crawling = trial.share < CRAWLING_SHARE;
                let step =
                    Step::new(trial, context, (crowd.settling, &velocities), now, rules, &mut solver.effort)?;
                let plan = Ok(Plan::Step(departures, Box::new(step)));
                if !is_crawling {
                    return plan;
                }
                fallback = fallback.or(plan);
                break;
            }
            fallback = fallback.or(Err(SolverError::EnergyGain));
        }
    }
    fallback
}

/// Builds a trial of the step at the `solved` velocities. Returns `None` if it would be cut too short, or would raise
/// the crowd's energy further above its lowest value than `lift` allows.
fn guarded_trial(
    context: &StepContext,
    solved: &VelocitySolver,
    lift: Lift,
    settling: Settling,
    rules: &Rules,
    effort: &mut Effort,
) -> Solved<Option<Trial>> {
    let drifts = solved.sweeps.vectors().to_vec();
    let stride = settling.precision() * solved.typical_speed * context.length / context.smallest;
    let (unit, height) = (context.weight_times_radius(rules), context.weight_times_height(rules));
    let deepest =
        rules.crowd_overlap * step_tolerance::slender_share(context.stepped().count(), 0.5 * height / unit);
    let depth = step_tolerance::overlap_left(stride, deepest);
    let (gaps, no_shifts) = (end_gaps(context, &drifts, rules), vec![Twist::ZERO; drifts.len()]);
    let arcs = Arcs::new(context, &drifts, &no_shifts);
    let mut ends = arcs.end_gaps(context, &drifts, &gaps);
    let shifts = match lift {
        Lift::Usual | Lift::AllLayers => shifts_apart(context, &ends, depth, effort)?,
        Lift::NewOverlap => {
            let old = |contact: &Contact| {
                OLD_OVERLAP_KEPT * if contact.is_rod() { contact.gap } else { contact.gap.min(0.0) }
            };
            for (end, contact) in ends.to_mut().iter_mut().zip(&context.set.contacts) {
                *end -= old(contact);
            }
            shifts_apart(context, &ends, depth.min(NEW_OVERLAP_LEFT * rules.crowd_overlap), effort)?
        }
        Lift::None => None,
    };
    let (shifts, has_room) = shifts.unwrap_or((no_shifts, true));
    let trial = Trial::new(context, drifts, shifts, &gaps, rules);
    if !has_room && trial.share < 1.0 && context.set.has_machines && is_pressed(context, rules) {
        let is_growing = context.set.contacts.iter().any(|contact| contact.swelling > 0.0);
        return if is_growing || context.share <= WEDGING_SHARE {
            Err(SolverError::Crushed)
        } else {
            Ok(None)
        };
    }
    if trial.passes(0.0) {
        return Ok((trial.share >= SHORTEST_SHARE).then_some(trial));
    }
    let usual = rules.crowd_overlap * unit * step_tolerance::usual_lift(context.stepped().count());
    let most = LIFT_SHARE * rules.crowd_overlap * (unit + height);
    let room = (if lift == Lift::Usual { usual.min(most) } else { most } - settling.lift * unit).max(0.0);
    // Spread the lift over several steps if possible, even if the energy guard would allow more at once.
    let less = if trial.passes(room.min(usual)) {
        None
    } else {
        trial.with_less_lift(room.min(usual), context, &gaps, rules)
    };
    let trial = less.or(trial.passes(room).then_some(trial));
    Ok(trial.filter(|trial| trial.share >= SHORTEST_SHARE))
}
