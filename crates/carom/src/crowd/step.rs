//! One step, from its solved impulses to the paths of its balls.

use glam::DVec2;

use super::context::StepContext;
use super::overlap::{end_gaps, shifts_apart};
use super::rebound::rebound;
use super::state::{Settling, StepStatistics, WarmContact};
use super::velocities::VelocitySolver;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::balls::SteppedState;
use crate::model::ramp::VelocityRamp;
use crate::model::rules::Rules;
use crate::model::tolerance::{energy_allowance, step_tolerance};
use crate::model::twist::Twist;
use crate::solve::{Effort, SolverError};

/// How the balls move through a step, before it has passed the energy guard. Its lists go by place.
pub struct Trial {
    /// The velocity that carries each ball through the step, and the shift that is added on the way.
    drifts: Vec<Twist>,
    shifts: Vec<Twist>,
    /// Whether a ball keeps clear of everything, and so can take its true parabola.
    is_airborne: Vec<bool>,
    /// The share of its length that can be taken before an overlap or a ball's move is past its limit.
    pub share: f64,
    /// The energy that the velocities add, and that the shifts add, in joules.
    pub gain: f64,
    pub lift: f64,
    /// The rounding of the energy; the rise that is usual; and that out of the deepest overlap at every layer.
    pub rounding: f64,
    pub usual_lift: f64,
    pub most_lift: f64,
    /// The members' Σ m g R.
    pub weight_times_radius: f64,
    noise: f64,
}

/// A member's part in a step.
pub struct StepBody {
    pub ball: usize,
    pub path: Path,
    pub state: SteppedState,
    pub rim_speed: f64,
    pub rim_acceleration: f64,
}

pub struct Step {
    pub bodies: Vec<StepBody>,
    pub contacts: Vec<WarmContact>,
    pub length: f64,
    pub ramp: VelocityRamp,
    pub statistics: StepStatistics,
    pub settling: Settling,
}

impl Trial {
    /// Overlap is removed to this `precision`, or without one left as it is.
    pub fn new(
        context: &StepContext,
        solved: &VelocitySolver,
        precision: Option<f64>,
        rules: &Rules,
        effort: &mut Effort,
    ) -> Result<Self, SolverError> {
        let (set, h, drifts) = (&context.set, context.length, solved.sweeps.vectors());
        let gaps = end_gaps(context, &drifts, rules);
        let weight_times_radius = rules.gravity.length()
            * context.stepped().map(|place| set.bodies[place].mass * set.bodies[place].radius).sum::<f64>();
        // Lifting the heap out of its overlaps takes the work with which it sank in. Where that is more than its
        // motion has to give, they are removed sooner.
        let sunk: f64 = set
            .contacts
            .iter()
            .zip(&gaps)
            .map(|(contact, gap)| contact.impulse.normal * (-gap).max(0.0) / h)
            .sum();
        let kinetic: f64 =
            context.stepped().map(|place| 0.5 * set.bodies[place].dot(drifts[place], drifts[place])).sum();
        let usual_lift =
            step_tolerance::usual_lift(context.stepped().count()) * rules.crowd_overlap * weight_times_radius;
        let affordable = kinetic + usual_lift;
        let share = if weight_times_radius > 0.0 && sunk > affordable { affordable / sunk } else { 1.0 };
        let depth = |precision: f64| {
            step_tolerance::overlap_left(
                precision * solved.typical_speed * h / context.smallest,
                rules.crowd_overlap,
                share,
            )
        };
        let shifts =
            precision.map(|precision| shifts_apart(context, &gaps, depth(precision), effort)).transpose()?;
        let shifts = shifts.flatten().unwrap_or_else(|| vec![Twist::ZERO; drifts.len()]);
        let (mut share, mut is_airborne) = (1.0f64, vec![rules.table_resistance == 0.0; drifts.len()]);
        for (contact, gap) in set.contacts.iter().zip(gaps) {
            let end = gap + contact.normal_speed(&shifts);
            if end < context.clearance || contact.impulse.normal > 0.0 || contact.impulse.resistance != 0.0 {
                (is_airborne[contact.a], is_airborne[contact.b]) = (false, false);
            }
            if end < contact.gap.min(0.0) && context.is_in_step(contact) {
                let deepest =
                    (-0.99 * rules.crowd_overlap * context.smaller_radius(contact)).min(contact.gap);
                share = share.min((contact.gap - deepest) / (contact.gap - end));
            }
        }
        let (mut gain, mut lift, mut magnitude) = (0.0, 0.0, 0.0);
        for place in context.stepped() {
            let (body, before, after) = (&set.bodies[place], set.velocities[place], drifts[place]);
            share = share.min(
                context.margin / ((after.linear * h + shifts[place].linear).length() + context.clearance),
            );
            magnitude += rules.energy_magnitude(body, before);
            if !is_airborne[place] {
                gain += 0.5 * body.dot(after - before, after + before)
                    - body.mass * h * rules.gravity.dot(after.linear);
                lift -= body.mass * rules.gravity.dot(shifts[place].linear);
            }
        }
        let height = |place: usize| -rules.gravity.dot(set.bodies[place].position);
        let bottom = context.stepped().map(height).fold(f64::INFINITY, f64::min);
        let weight_times_height = weight_times_radius
            + context.stepped().map(|place| set.bodies[place].mass * (height(place) - bottom)).sum::<f64>();
        let rounding = energy_allowance(magnitude, magnitude);
        Ok(Self {
            drifts,
            shifts,
            is_airborne,
            share,
            gain,
            lift,
            rounding,
            usual_lift,
            most_lift: rules.crowd_overlap * weight_times_height,
            weight_times_radius,
            noise: solved.tolerance,
        })
    }

    /// Adds the rebound, and makes the paths.
    pub fn finish(
        self,
        mut context: StepContext,
        settling: Settling,
        now: Time,
        rules: &Rules,
        effort: &mut Effort,
    ) -> Result<Step, SolverError> {
        let (h, mut statistics, mut contacts) =
            (context.length, StepStatistics::default(), Vec::with_capacity(context.set.contacts.len()));
        let StepContext { set, states, .. } = &mut context;
        for contact in set.contacts.iter().filter(|contact| contact.impulse.normal > 0.0) {
            let (ball, other, force) =
                (set.balls[contact.a], set.other(contact), contact.impulse.times(1.0 / h));
            contacts.push(WarmContact { ball, other, force });
            if contact.force.normal == 0.0 && -contact.normal_speed(&set.velocities) > rules.pull() * h {
                statistics.impacts.count(rules.body(other));
            }
            let lighter = set.bodies[contact.a].mass.min(set.bodies[contact.b].mass);
            if other.ball().is_some() && force.normal > step_tolerance::LEAST_PUSH * rules.pull() * lighter {
                (states[contact.a].idle_steps, states[contact.b].idle_steps) = (0.0, 0.0);
            }
        }
        let mut velocities = self.drifts.clone();
        let spare_energy = -(self.gain + self.lift.max(0.0));
        let rows = rebound(&context, &mut velocities, [spare_energy, self.noise], rules, effort)?;
        context.set.add_impulses(&rows, 1.0);
        statistics.virials.add_set(&context.set, rules, |contact| contact.impulse);

        let (mut ramp, mut fall, mut bodies) = (
            VelocityRamp { length: h, ..VelocityRamp::default() },
            0.0,
            Vec::with_capacity(context.set.len()),
        );
        let (end, mut kinetic) = (now.after(h * self.share), 0.0);
        for place in context.stepped() {
            let (body, first) = (&context.set.bodies[place], context.set.velocities[place]);
            let (change, drift) = (velocities[place] - first, self.drifts[place].linear);
            let (velocity, acceleration) =
                if self.is_airborne[place] { (first.linear, rules.gravity) } else { (drift, DVec2::ZERO) };
            kinetic += 0.5 * body.dot(velocities[place], velocities[place]);
            if !self.is_airborne[place] {
                ramp.slope += body.dot(first, change);
                ramp.curvature += 0.5 * body.dot(change, change);
                fall += body.mass * rules.gravity.dot(drift) * h;
            }
            let (position, velocity) = (body.position, velocity + self.shifts[place].linear / h);
            bodies.push(StepBody {
                ball: context.set.balls[place],
                path: Path { start: now, end, position, velocity, acceleration },
                state: SteppedState { acceleration: change.linear / h, ..context.states[place] },
                rim_speed: first.rim,
                rim_acceleration: change.rim / h,
            });
        }
        statistics.balls = bodies.len() as u64;
        let change = self.share * (ramp.slope + ramp.curvature - fall + self.lift);
        let [change, lift, kinetic] =
            [change, self.lift, kinetic].map(|energy| energy / self.weight_times_radius);
        let settling =
            if self.weight_times_radius > 0.0 { settling.after(change, lift, kinetic) } else { settling };
        let has_dip = ramp.slope + 2.0 * ramp.curvature > fall;
        Ok(Step {
            bodies,
            contacts,
            length: h,
            ramp: if has_dip { ramp } else { VelocityRamp::default() },
            statistics,
            settling,
        })
    }
}
