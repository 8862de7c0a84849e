//! A *trial* is one candidate for a step's motion, with the energy guard that it must pass.

use glam::DVec2;

use super::arcs::Arcs;
use super::context::StepContext;
use super::overlap::gap_in_hollow;
use super::sides::sag_of_side;
use super::varying::unpaid_work;
use crate::geometry::descent_time;
use crate::model::tolerance::{WIDEST_FREE_TURN, energy_allowance, step_tolerance};
use crate::model::{Contact, Rules, Twist};

/// A step that a joint cuts to less than this share of its length is solved again, shorter.
const LEAST_JOINT_SHARE: f64 = 1.0 / 16.0;
/// A step uses only this share of an overlap or energy limit, which leaves room for rounding.
const LIMIT_SHARE: f64 = 0.99;
/// The share of the limit by which an overlap at its limit may still grow, so that a small sag cannot stop a step.
const SAG_ROOM: f64 = 1e-5;
/// The factor by which `SAG_ROOM` may widen the limit in all. The result is still within `crowd_overlap`.
const WIDEST_LIMIT: f64 = 1.009;
/// The smallest share of the shifts that is worth applying. Less would remove too little overlap.
const LEAST_LIFT: f64 = 0.1;

/// One candidate for a step. Its lists have an entry for each body in the set.
pub struct Trial {
    /// The velocity that carries each ball through the step, and the shift that is added on the way.
    pub drifts: Vec<Twist>,
    pub shifts: Vec<Twist>,
    pub arcs: Arcs,
    /// Whether a ball keeps clear of everything, and so can take its true parabola.
    pub is_airborne: Vec<bool>,
    /// The share of the step that can be taken before an overlap or a ball's move is past its limit.
    pub share: f64,
    /// `gain` is the energy in joules that the velocities add beyond the sides' work. `lift` is what the shifts add.
    pub gain: f64,
    pub lift: f64,
    /// The part of `gain` that comes from [inexact mean fields](unpaid_work).
    pub unpaid: f64,
    rounding: f64,
}

impl Trial {
    /// Evaluates these drifts and shifts. `gaps` are the contacts' gaps at the step's end, along the tangents and
    /// before the shifts.
    pub fn new(
        context: &StepContext,
        drifts: Vec<Twist>,
        shifts: Vec<Twist>,
        gaps: &[f64],
        rules: &Rules,
    ) -> Self {
        let (set, h) = (&context.set, context.length);
        let (mut share, mut is_airborne) = (1.0f64, vec![rules.forces.table_resistance == 0.0; drifts.len()]);
        let (arcs, has_joints) = (Arcs::new(context, &drifts, &shifts), set.has_joints());
        set.compounds.members().for_each(|(place, _)| is_airborne[place] = false);
        for (contact, &gap) in set.contacts.iter().zip(gaps) {
            let (end, sag) = if has_joints {
                arcs.gap_and_sag(context, contact, gap, &drifts, &shifts)
            } else {
                (gap + contact.opening_by(&shifts), 0.0)
            };
            // The shifts were solved along a fixed normal, but a tight curve's normal turns, so measure the gap again.
            let way = || drifts[contact.a].linear * h + shifts[contact.a].linear + arcs.bend(contact.a);
            let end = gap_in_hollow(context, contact, way, rules).map_or(end, |gap| gap.min(end));
            // The gaps to a driven side were reduced by the height of its bulge, so add that back.
            let bulge = sag_of_side(context, contact);
            let (first, end, sag) = if bulge > 0.0 {
                (contact.gap + 0.25 * bulge, end + 0.25 * bulge, sag + bulge)
            } else {
                (contact.gap, end, sag)
            };
            if end - sag.max(0.0) < context.clearance
                || context.has_pushed(contact)
                || contact.impulse.resistance != 0.0
            {
                (is_airborne[contact.a], is_airborne[contact.b]) = (false, false);
            }
            if (end < first.min(0.0) || sag > 0.0 || contact.joint.is_some()) && context.is_in_step(contact) {
                let mut limit = LIMIT_SHARE * rules.crowd_overlap * context.smaller_radius(contact);
                if has_joints || bulge > 0.0 {
                    limit = (contact.violation(first) + SAG_ROOM * limit).clamp(limit, WIDEST_LIMIT * limit);
                }
                share = share.min(if contact.joint.is_some() {
                    share_for_joint(contact, limit, end, [sag, arcs.sag(contact)])
                } else {
                    share_within(limit, first, end, sag)
                });
            }
        }
        if arcs.widest_turn() > WIDEST_FREE_TURN {
            share = 0.0;
        }
        let (work, of_machines) =
            (set.work_of_impulses(rules), set.work_of_machines(|contact| contact.impulse, 0.0));
        let (mut gain, mut lift) = (0.0 - work.iter().sum::<f64>() - of_machines, 0.0);
        let mut magnitude = work.iter().map(|work| work.abs()).sum::<f64>() + of_machines.abs();
        for place in context.stepped() {
            let (body, before, after) = (&set.bodies[place], set.velocities[place], drifts[place]);
            let way = (after.linear * h + shifts[place].linear + arcs.bend(place)).length();
            share = share.min(context.margin / (way + context.clearance));
            magnitude += rules.energy_magnitude(body, before);
            if !is_airborne[place] {
                gain += 0.5 * body.dot(after - before, after + before)
                    - body.mass * h * body.field.dot(after.linear);
                lift -= body.mass * body.field.dot(shifts[place].linear);
            }
        }
        let rounding = energy_allowance(magnitude, magnitude);
        let mut trial = Self { drifts, shifts, arcs, is_airborne, share, gain, lift, unpaid: 0.0, rounding };
        if set.varying.is_some() {
            trial.unpaid = unpaid_work(set, &trial.ways(context));
            trial.gain += trial.unpaid;
        }
        trial
    }

    /// How far each ball moves in the whole step, in the form that the varying forces take.
    pub fn ways(&self, context: &StepContext) -> Vec<DVec2> {
        context.set.for_varying_forces(|place| {
            let (first, drift) = (context.set.velocities[place].linear, self.drifts[place].linear);
            let velocity = if self.is_airborne[place] { first.midpoint(drift) } else { drift };
            let way = velocity * context.length + self.shifts[place].linear + self.arcs.bend(place);
            if context.is_stepped(place) { way } else { DVec2::ZERO }
        })
    }

    /// Whether the trial adds no more than `room` to the energy.
    pub fn passes(&self, room: f64) -> bool {
        self.gain + self.lift <= room + self.rounding
    }

    /// Returns this trial with its shifts scaled down to add at most the energy `room`. Later steps remove the rest of
    /// the overlap, with energy from their losses. Returns `None` if the scaled trial would make too little progress.
    pub fn with_less_lift(
        &self,
        room: f64,
        context: &StepContext,
        gaps: &[f64],
        rules: &Rules,
    ) -> Option<Self> {
        let part = LIMIT_SHARE * (room - self.gain) / self.lift;
        if !(LEAST_LIFT..1.0).contains(&part) {
            return None;
        }
        let shifts = self.shifts.iter().map(|&shift| shift * part).collect();
        let less = Self::new(context, self.drifts.clone(), shifts, gaps, rules);
        (less.share >= 0.5 * self.share && less.passes(room)).then_some(less)
    }
}

/// The share of a step after which an overlap is past `limit`, and deeper than at first. See [`Arcs::gap_and_sag`].
fn share_within(limit: f64, first: f64, end: f64, sag: f64) -> f64 {
    let room = first - (-limit).min(first);
    if sag == 0.0 && end < first {
        room / (first - end)
    } else {
        descent_time(room, end - first - sag, 2.0 * sag)
    }
}

/// Returns the share of a step that can be taken before a joint is past `limit`. `sag` is accurate only while the joint
/// turns little. `welds` is the part of the sag that comes from welded bodies, which is always accurate.
fn share_for_joint(joint: &Contact, limit: f64, end: f64, [sag, welds]: [f64; 2]) -> f64 {
    let stretched = share_within(limit, joint.gap, end, welds);
    let share =
        if joint.is_rod() { stretched.min(share_within(limit, -joint.gap, -end, -sag)) } else { stretched };
    // Return 0 to force a shorter step. If a light ball is flung round, a part of this step would make no progress.
    if share < LEAST_JOINT_SHARE || (share < 1.0 && sag.abs() > step_tolerance::DEEPEST_SAG * limit) {
        0.0
    } else {
        share
    }
}
