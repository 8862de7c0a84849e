//! Turns a trial that has passed the energy guard into a step, with a path for each ball.

use glam::DVec2;

use super::context::StepContext;
use super::losses::dissipated;
use super::rebound::rebound;
use super::state::{IDLE_STEPS, Settling, StepStatistics, WarmContact};
use super::trial::Trial;
use super::velocities::VelocitySolver;
use crate::geometry::{Path, Time};
use crate::model::tolerance::step_tolerance;
use crate::model::{Dissipated, RigidBody, Rules, SteppedState, Twist, VelocityRamp};
use crate::solve::{Effort, Solved};

/// The motion of one member during a step.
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
    /// The handles of the driven sides that the step was solved for.
    pub sides: Vec<usize>,
    pub length: f64,
    pub ramp: VelocityRamp,
    pub statistics: StepStatistics,
    pub settling: Settling,
}

impl Step {
    pub fn new(
        trial: Trial,
        mut context: StepContext,
        (settling, solved): (Settling, &VelocitySolver),
        now: Time,
        rules: &Rules,
        effort: &mut Effort,
    ) -> Solved<Step> {
        let (h, mut statistics, mut contacts) =
            (context.length, StepStatistics::default(), Vec::with_capacity(context.set.contacts.len()));
        let (mut states, set) = (std::mem::take(&mut context.states), &context.set);
        for contact in set.contacts.iter().filter(|contact| context.has_pushed(contact)) {
            let (ball, other, force) =
                (set.balls[contact.a], set.other(contact), contact.impulse * (1.0 / h));
            contacts.push(WarmContact { ball, other, force });
            let is_impact = !contact.is_loaded() && -contact.normal_speed(&set.velocities) > context.pull * h;
            if is_impact {
                statistics.impacts.count(rules.body(other));
            }
            let is_idle = |place: usize| place >= set.len() || states[place].idle_steps >= IDLE_STEPS;
            let keeps_energy = contact.is_rod() || rules.is_lossless(contact.material);
            if is_impact && keeps_energy && is_idle(contact.a) && is_idle(contact.b) {
                continue;
            }
            if is_impact && contact.joint.is_some() {
                states[contact.a].idle_steps = 0.0;
            }
            let lighter = set.bodies[contact.a].mass.min(set.bodies[contact.b].mass);
            if (other.ball().is_some() || (contact.joint.is_none() && contact.b < set.len()))
                && force.normal > step_tolerance::LEAST_PUSH * context.pull * lighter
            {
                (states[contact.a].idle_steps, states[contact.b].idle_steps) = (0.0, 0.0);
            }
        }
        let mut velocities = trial.drifts.clone();
        let spare_energy = -(trial.gain + trial.lift.max(0.0));
        let rows = rebound(&context, &mut velocities, [spare_energy, solved.tolerance], rules, effort)?;
        statistics.dissipated = dissipated((&context, &trial), &rows, [&solved.free, &velocities], rules);
        context.set.add_impulses(&rows, 1.0);
        statistics.virials.add_set(&context.set, rules, |contact| contact.impulse);
        statistics.virials.add_springs(&context.set, h);
        statistics.virials.add_work(context.set.work_of_impulses(rules));
        if context.set.needs_ledger(rules) {
            statistics.ledger.add_impulses(&context.set, rules);
        }
        trial.arcs.turn(&context.set.compounds, &mut velocities);
        statistics.virials.add_weld_impulses(&context.set, [&context.set.velocities, &velocities]);

        let mut ramp = VelocityRamp { length: h, ..VelocityRamp::default() };
        let (mut fall, mut bodies) = (0.0, Vec::with_capacity(context.set.len()));
        let (end, mut kinetic) = (now.after(h * trial.share), 0.0);
        for place in context.stepped() {
            let (body, first) = (&context.set.bodies[place], context.set.velocities[place]);
            let (change, drift) = (velocities[place] - first, trial.drifts[place].linear);
            let (mut velocity, mut acceleration) =
                if trial.is_airborne[place] { (first.linear, body.field) } else { (drift, DVec2::ZERO) };
            // Leave out a spin that nothing acts on: it does not show how far the heap has settled.
            let felt =
                if change.rim == 0.0 { Twist::linear(velocities[place].linear) } else { velocities[place] };
            kinetic += 0.5 * body.dot(felt, felt);
            if !trial.is_airborne[place] {
                ramp.slope += body.dot(first, change);
                ramp.curvature += 0.5 * body.dot(change, change);
                fall += body.mass * body.field.dot(drift) * h;
            }
            velocity += trial.shifts[place].linear / h;
            if context.set.compounds.member(place).is_some() {
                velocity += (trial.arcs.bend(place) - trial.arcs.bow(place)) / h;
                acceleration = trial.arcs.bow(place) * (2.0 / (h * h));
            }
            bodies.push(StepBody {
                ball: context.set.balls[place],
                path: Path { start: now, end, position: body.position, velocity, acceleration },
                state: SteppedState { acceleration: change.linear / h, ..states[place] },
                rim_speed: first.rim,
                rim_acceleration: change.rim / h,
            });
        }
        statistics.balls = bodies.len() as u64;
        let work = statistics.virials.side_work.iter().sum::<f64>() + statistics.ledger.work();
        let change = trial.share * (ramp.slope + ramp.curvature - fall + trial.lift - work + trial.unpaid);
        let unit = context.weight_times_radius(rules);
        let [change, lift, kinetic] = [change, trial.lift, kinetic].map(|energy| energy / unit);
        let settling = if unit > 0.0 { settling.after(change, lift, kinetic) } else { settling };
        if ramp.slope + 2.0 * ramp.curvature > fall {
            // The energy would dip and rise within the step. The ramp makes it change linearly, so the losses must too.
            statistics.dissipated = [statistics.dissipated_in(1.0), Dissipated::default()];
            if floats_under_forces(&context, &contacts, rules) {
                let (mut mass, mut momentum, mut impulse) = (0.0, DVec2::ZERO, DVec2::ZERO);
                let is_pushed = |&place: &usize| {
                    !trial.is_airborne[place]
                        && velocities[place].linear != context.set.velocities[place].linear
                };
                for place in context.stepped().filter(is_pushed) {
                    let (own, first) = (context.set.bodies[place].mass, context.set.velocities[place].linear);
                    mass += own;
                    momentum += first * own;
                    impulse += (velocities[place].linear - first) * own;
                }
                if mass > 0.0 {
                    ramp = ramp.about_centre(mass, momentum, impulse);
                }
            }
        } else {
            ramp = VelocityRamp::default();
        }
        Ok(Self { bodies, contacts, sides: context.sides, length: h, ramp, statistics, settling })
    }
}

/// Whether applied forces act on a crowd that touches nothing fixed, and so change its momentum at a known rate.
fn floats_under_forces(context: &StepContext, contacts: &[WarmContact], rules: &Rules) -> bool {
    let is_forced = |body: &RigidBody| body.is_ball() && body.field != rules.forces.gravity;
    contacts.iter().all(|contact| contact.other.ball().is_some())
        && context.stepped().any(|place| is_forced(&context.set.bodies[place]))
}
