//! Solves a contact set exactly: its impact, its support forces, and the clusters that follow. The solve changes only
//! the set, so it can be interrupted and repeated.

use super::event_cost;
use super::record::Recorder;
use super::state::State;
use crate::contact::{Cluster, ClusterKind, collide, join, leave_thermal_sides, project, settle};
use crate::model::tolerance::{FASTEST, TOGGLE_FORCE, energy_allowance};
use crate::model::{Contact, ContactSet, Impact, Load, Rules, StageKind, SurfaceMotion, Twist};
use crate::solve::{Solver, SolverError};

pub struct Solution {
    pub impact: Option<Impact>,
    pub has_jammed: bool,
    /// The heat that each side has given.
    pub heat: [f64; 4],
    /// The clusters that follow the impact, or `None` if the crowd must take over. The impact is the same either way.
    pub clusters: Option<Vec<Cluster>>,
}

/// How much of an event a solve covers.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The impact, if there is one, and then the supporting forces and the clusters.
    NewPaths,
    /// The impact alone. The forces that follow depend on balls outside the set.
    ImpactOnly,
}

/// Solves `set` in place. `welded` are the contacts that have just been welded, and so have left the set.
pub fn solve(
    state: &State,
    set: &mut ContactSet,
    welded: &[Contact],
    extent: Extent,
    record: bool,
    solver: &mut Solver,
) -> Result<Solution, SolverError> {
    let (rules, energy_before) = (&state.rules, set.kinetic_energy());
    let recorder = record.then(|| Recorder::begin(state, set, welded));
    let mut blow = Blow { recorder, has_new_welds: !welded.is_empty(), ..Blow::default() };
    let budget = event_cost::exact_budget(set, rules);
    // An impact passes along a row of balls only once, so only a dense set needs a budget.
    let impact_budget = if budget.is_some() && event_cost::is_dense(set) { budget } else { None };
    solver.within(impact_budget, |solver| blow.strike(state, set, solver))?;

    // If no support forces are found, the crowd starts from the set as the impact has left it.
    let struck = budget.map(|_| set.clone());
    let goes_on = extent == Extent::NewPaths;
    let support =
        if goes_on { solver.within(budget, |solver| settle(set, rules, solver)) } else { Ok(false) };
    match support {
        Ok(true) => blow.observe(StageKind::Rest, set),
        Ok(false) => {}
        Err(error) => *set = struck.filter(|struck| crowd_takes_over(struck, error, rules)).ok_or(error)?,
    }
    blow.add_losses_of_law(set);
    check_energy(set, energy_before, blow.heat, rules)?;

    let mut clusters = None;
    if support.is_ok() && goes_on {
        match solver.within(budget, |solver| plan_clusters(state, set, solver)) {
            Ok(planned) => clusters = planned,
            Err(error) if crowd_takes_over(set, error, rules) => {}
            Err(error) => return Err(error),
        }
    }
    let Blow { recorder, has_jammed, heat, .. } = blow;
    Ok(Solution { impact: recorder.map(|recorder| recorder.finish(set, heat)), has_jammed, heat, clusters })
}

/// Whether a set goes to the crowd, instead of failing the run, after the exact solver has returned `error`.
pub fn crowd_takes_over(set: &ContactSet, error: SolverError, rules: &Rules) -> bool {
    !matches!(error, SolverError::Interrupted | SolverError::EndlessWave | SolverError::TooFast)
        && event_cost::may_be_stepped(set, rules)
}

/// The working state of one impact, apart from the set itself.
#[derive(Default)]
struct Blow<'a> {
    recorder: Option<Recorder<'a>>,
    has_new_welds: bool,
    has_jammed: bool,
    heat: [f64; 4],
    /// The set's velocities, and its contacts' impulses, just before the impact law.
    velocities: Vec<Twist>,
    impulses: Vec<Load>,
}

impl Blow<'_> {
    /// Applies the joints, the thermal sides and the impact law, in that order.
    fn strike(
        &mut self,
        state: &State,
        set: &mut ContactSet,
        solver: &mut Solver,
    ) -> Result<(), SolverError> {
        let rules = &state.rules;
        if set.has_joints() {
            self.apply_joints(set, solver)?;
        }
        if let Some(heat) = leave_thermal_sides(set, rules, state.now, solver)? {
            self.heat = heat;
            self.observe(StageKind::Thermal, set);
        }
        self.velocities = set.velocities.clone();
        self.impulses = set.contacts.iter().map(|contact| contact.impulse).collect();
        let open = set.contacts.iter().filter(|contact| !contact.is_rod());
        let speeds = open.map(|c| (c.normal_speed(&set.velocities), c.material.restitution));
        if let Some((u, e)) = rules.leading_impact(speeds.clone(), set.speed_rounding()) {
            if let Some(recorder) = &mut self.recorder {
                recorder.set_law(e, u);
            }
            self.has_jammed = collide(set, e, rules.law, solver, &mut |kind, set| self.observe(kind, set))?;
        } else if speeds.clone().any(|(u, _)| u < 0.0) {
            project(set, solver)?;
            set.drop_rounding_speeds();
        }
        Ok(())
    }

    /// Makes the velocities fit the welds and the rods.
    fn apply_joints(&mut self, set: &mut ContactSet, solver: &mut Solver) -> Result<(), SolverError> {
        let is_jerked = self.has_new_welds
            || set.bends_a_bar()
            || set.contacts.iter().any(|c| c.is_rod() && set.is_approaching(c));
        let before = set.velocities.clone();
        join(set, solver)?;
        if is_jerked {
            // Carnot's theorem: inelastic impulses dissipate the kinetic energy of the change in velocity.
            let changes = (0..set.len()).map(|i| (&set.bodies[i], set.velocities[i] - before[i]));
            set.dissipated.impacts +=
                changes.map(|(body, change)| 0.5 * body.dot(change, change)).sum::<f64>();
            // Rounding leaves a tiny speed on a ball that rods pin in place. The rods could not all follow it.
            set.drop_rounding_speeds();
            self.observe(StageKind::Join, set);
        }
        Ok(())
    }

    fn observe(&mut self, kind: StageKind, set: &ContactSet) {
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(kind, set);
        }
    }

    /// Adds the energy that the impact law has dissipated to the set's losses. Friction's part is already counted.
    fn add_losses_of_law(&self, set: &mut ContactSet) {
        let (mean, mut taken) = (set.mean_velocities(&self.velocities), 0.0);
        for (contact, earlier) in set.contacts.iter().zip(&self.impulses) {
            taken += set.taken_by(contact, contact.impulse - *earlier, &mean).total();
        }
        set.dissipated.impacts += taken - set.dissipated.friction;
    }
}

/// Splits `set` into clusters and plans their motion. Returns `None` if it needs time steps instead: moving balls press
/// on each other with friction, or form a *toggle*, in which contacts or joints almost in line make huge forces. So does a
/// lasting contact under growth, or with a surface that sweeps.
fn plan_clusters(
    state: &State,
    set: &ContactSet,
    solver: &mut Solver,
) -> Result<Option<Vec<Cluster>>, SolverError> {
    let (rules, balls) = (&state.rules, state.balls());
    let is_constrained = |set: &ContactSet| {
        set.is_loaded() || !set.may_fly(rules) || set.balls.iter().any(|&ball| balls.joints.has_any(ball))
    };
    let groups = if is_constrained(set) { set.closed_groups(balls, rules, state.now) } else { Vec::new() };
    let needs_steps = |group: &ContactSet| {
        event_cost::rubs(group, rules)
            || (is_constrained(group) && group.contacts.iter().any(Contact::needs_steps))
    };
    if groups.iter().any(needs_steps) || (set.has_machines && is_swept_along(set, rules)) {
        return Ok(None);
    }
    // A list that grows by itself starts with room for four clusters, which is a slow allocation at every event.
    let mut clusters = Vec::with_capacity(groups.len());
    let is_clear = |ball: usize| state.flight.is_clear(ball, state.now);
    for group in groups.into_iter().filter(is_constrained) {
        clusters.push(Cluster::plan(group, state.now, &is_clear, rules, solver)?);
    }
    let is_toggle = |Cluster { set, kind, .. }: &Cluster| {
        (*kind == ClusterKind::Turning || set.has_joints())
            && set.has_force_over(TOGGLE_FORCE, set.pull(rules))
            && event_cost::may_be_stepped(set, rules)
    };
    Ok(if clusters.iter().any(is_toggle) { None } else { Some(clusters) })
}

/// Whether a surface that sweeps would catch up with its ball before the two are out of touch.
fn is_swept_along(set: &ContactSet, rules: &Rules) -> bool {
    set.contacts.iter().filter(|contact| contact.surface == SurfaceMotion::Swept).any(|contact| {
        let spin = (set.velocities[contact.b].rim / set.bodies[contact.a].radius).abs();
        let arm = rules.space.offset(set.bodies[contact.b].position, set.bodies[contact.a].position).length();
        let (u, speed) = (contact.normal_speed(&set.velocities), contact.relative(&set.velocities).length());
        u * u <= 2.0 * spin * (2.0 * speed + spin * arm) * contact.limits.touch
    })
}

/// Fails if an impact has raised the kinetic energy by more than the sides' work and `heat`, or made a ball too fast.
fn check_energy(set: &ContactSet, before: f64, heat: [f64; 4], rules: &Rules) -> Result<(), SolverError> {
    let given = [
        set.work_of_impulses(rules),
        heat,
        [set.work_of_machines(|contact| contact.impulse, 0.0), 0.0, 0.0, 0.0],
    ];
    let (sum, size) =
        given.as_flattened().iter().fold((0.0, before), |(sum, size), part| (sum + part, size + part.abs()));
    let gain = set.kinetic_energy() - before - sum;
    if sum > 0.0 && set.velocities.iter().any(|velocity| velocity.linear.abs().max_element() > FASTEST) {
        Err(SolverError::TooFast)
    } else if gain.is_nan() || gain > energy_allowance(size, size) {
        Err(SolverError::EnergyGain)
    } else {
        Ok(())
    }
}
