//! From a gathered contact set to new paths: solved exactly where that can be done, and else by the crowd.

use glam::DVec2;

use super::record::Recorder;
use super::{Engine, Failure, WORK_AN_EVENT, event_cost};
use crate::contact::cluster::{Cluster, ClusterKind};
use crate::contact::impact_law::{collide, join, project};
use crate::contact::support::settle;
use crate::contact::thermal::leave_thermal_sides;
use crate::crowd::state::idle_steps_on_joining;
use crate::geometry::path::Path;
use crate::model::balls::{MotionMode, SteppedState};
use crate::model::contact::{Contact, Load};
use crate::model::contact_set::ContactSet;
use crate::model::impact::{Impact, ImpactCounts, StageKind};
use crate::model::rules::Rules;
use crate::model::tolerance::{FASTEST, QUIET_TIME, TOGGLE_FORCE, energy_allowance, fall_time};
use crate::model::twist::Twist;
use crate::solve::{Solver, SolverError};

/// Jams kept for a caller that never asks for its warnings.
const KEPT_JAMS: usize = 8;

/// A set's velocities, and its contacts' impulses, before the impact law.
type BeforeLaw = (Vec<Twist>, Vec<Load>);

/// What an exact impact did, beside changing its set's velocities.
struct Blow<'a> {
    recorder: Option<Recorder<'a>>,
    jammed: bool,
    /// By side.
    heat: [f64; 4],
}

impl Engine {
    /// Adds an event to the cost of the balls of a dissipative set. Returns whether they have become a crowd.
    pub(super) fn charge_event(&mut self, set: &ContactSet) -> bool {
        let Self { flight, rules, now, .. } = self;
        // An elastic set loses energy too while it keeps jamming, which is how it can have a cost.
        let has_cost =
            |ball: &usize| flight.balls().motions()[*ball].event_cost > event_cost::CROWD_THRESHOLD;
        let lossiness = if set.balls.iter().all(has_cost) { 1.0 } else { event_cost::lossiness(set, rules) };
        if lossiness == 0.0 {
            return false;
        }
        let mut charge = |ball: usize, cost: f64| (flight.add_event_cost(ball, cost as f32), ball);
        let of_set = lossiness * event_cost::of_set(set, rules);
        let costs = set.balls.iter().map(|&ball| charge(ball, of_set));
        let (cost, dearest) =
            costs.fold((0.0, set.balls[0]), |most, next| if next.0 > most.0 { next } else { most });
        for contact in set.contacts.iter().filter(|contact| set.is_approaching(contact)) {
            set.members(contact).for_each(|place| {
                _ = charge(
                    set.balls[place],
                    event_cost::of_impact(event_cost::restitution_of(set, contact, rules)),
                )
            });
        }
        event_cost::is_crowd(set, cost, |radii| flight.count_near(dearest, radii, *now), rules)
    }

    /// Applies the impact law if a contact approaches, then support, and starts the new paths.
    pub(super) fn solve_set(
        &mut self,
        gathered: ContactSet,
        record: bool,
        solver: &mut Solver,
    ) -> Result<Option<Impact>, Failure> {
        let mut set = gathered.clone();
        solver.effort.spent += 8 * WORK_AN_EVENT * set.len() as u64;
        let first_work = solver.effort.spent;
        let mut impacts = ImpactCounts::default();
        for contact in gathered.contacts.iter().filter(|contact| self.collides(&gathered, contact)) {
            impacts.count(self.rules.body(gathered.other(contact)));
        }
        let record = record && impacts.total() > 0;
        let welded = self.weld(&mut set);
        let outcome = self.solve_exactly(&mut set, &welded, record, solver).map(|(blow, clusters)| {
            let impact = blow.recorder.map(|recorder| recorder.finish(&set, blow.heat));
            (impact, blow.jammed, blow.heat, clusters)
        });
        if outcome.is_err() {
            self.unweld(&set, &welded);
        }
        let (impact, jammed, heat, clusters) = match outcome {
            Ok(solved) => solved,
            Err(error @ SolverError::Interrupted) => {
                self.halt_all(&gathered);
                return Err(Failure::of(error, self.unfinished.insert(gathered)));
            }
            Err(error) if !self.crowd_takes_over(&gathered, error) => return Err(Failure::of(error, &set)),
            Err(_) => {
                self.hand_over(&gathered, 0.0);
                return Ok(None);
            }
        };
        self.account.impacts.add(impacts);
        let cost = event_cost::of_work(&set, solver.effort.spent - first_work);
        if cost > 0.0 {
            let cost = cost * if jammed { 1.0 } else { event_cost::lossiness(&gathered, &self.rules) as f32 };
            set.balls.iter().for_each(|&ball| _ = self.flight.add_event_cost(ball, cost));
        }
        self.account.virials.add_with(|virials| {
            virials.add_set(&set, &self.rules, |contact| contact.impulse);
            virials.add_work(set.work_of_impulses(&self.rules));
            virials.add_weld_impulses(&set, [&gathered.velocities, &set.velocities]);
        });
        self.account.side_heat.add(heat);
        self.account.dissipated.add(set.dissipated.parts());
        if jammed && self.jams.len() < KEPT_JAMS {
            self.jams.push((self.now.seconds(), self.balls().indices_of(&set.balls)));
        }
        let Some(clusters) = clusters else {
            self.hand_over(&set, 0.0);
            return Ok(impact);
        };
        clusters.into_iter().for_each(|cluster| self.start_cluster(cluster));
        for (place, &ball) in set.balls.iter().enumerate() {
            if self.balls().is_halted(ball) {
                self.flight.launch(ball, self.now, set.bodies[place].position, set.velocities[place].linear);
                self.flight.turn(ball, self.now, set.velocities[place].rim, 0.0);
            }
        }
        set.balls.iter().for_each(|&ball| self.flight.predict(ball, self.now));
        Ok(impact)
    }

    /// Whether a set for which the exact solver has ended in `error` is stepped, and does not fail the run.
    fn crowd_takes_over(&self, set: &ContactSet, error: SolverError) -> bool {
        !matches!(error, SolverError::Interrupted | SolverError::EndlessWave | SolverError::TooFast)
            && event_cost::may_be_stepped(set, &self.rules)
    }

    /// The impact, and the clusters that follow it. There are none if the crowd must go on from there: what follows an
    /// impact has no say in its law.
    fn solve_exactly(
        &self,
        set: &mut ContactSet,
        welded: &[Contact],
        record: bool,
        solver: &mut Solver,
    ) -> Result<(Blow<'_>, Option<Vec<Cluster>>), SolverError> {
        let budget = event_cost::exact_budget(set, &self.rules);
        // A blow passes along a row once, so its work is bounded however long the row is.
        let for_impact = budget.filter(|_| event_cost::is_dense(set));
        let (rules, energy_before) = (&self.rules, set.kinetic_energy());
        let (mut blow, before_law) =
            solver.within(for_impact, |solver| self.strike(set, welded, record, solver))?;
        let struck = budget.map(|_| set.clone());
        let is_supported = match solver.within(budget, |solver| settle(set, rules, solver)) {
            Ok(has_rested) => {
                if let Some(recorder) = blow.recorder.as_mut().filter(|_| has_rested) {
                    recorder.observe(StageKind::Rest, set);
                }
                true
            }
            Err(error) => {
                *set = struck.filter(|struck| self.crowd_takes_over(struck, error)).ok_or(error)?;
                false
            }
        };
        add_losses_of_law(set, before_law);
        check_energy(set, energy_before, blow.heat, rules)?;
        if !is_supported {
            return Ok((blow, None));
        }
        match solver.within(budget, |solver| self.plan_clusters(set, solver)) {
            Ok(clusters) => Ok((blow, clusters)),
            Err(error) if self.crowd_takes_over(set, error) => Ok((blow, None)),
            Err(error) => Err(error),
        }
    }

    /// Applies the welds, the thermal sides and the impact law. Also returns the set's state before that law.
    fn strike(
        &self,
        set: &mut ContactSet,
        welded: &[Contact],
        record: bool,
        solver: &mut Solver,
    ) -> Result<(Blow<'_>, BeforeLaw), SolverError> {
        let (rules, balls) = (&self.rules, self.balls());
        let mut recorder = record.then(|| Recorder::begin(set, welded.to_vec(), balls, rules, self.now));
        let mut jammed = false;
        if set.has_joints() {
            let is_jerked = !welded.is_empty()
                || set.bends_a_bar()
                || set.contacts.iter().any(|c| c.is_rod() && set.is_approaching(c));
            let before = set.velocities.clone();
            join(set, solver)?;
            if is_jerked {
                // Carnot's theorem: impulses that do not rebound take the kinetic energy of the change that they make.
                let changes =
                    (0..set.len()).map(|place| (&set.bodies[place], set.velocities[place] - before[place]));
                set.dissipated.impacts +=
                    changes.map(|(body, change)| 0.5 * body.dot(change, change)).sum::<f64>();
                // Rods that pin a ball leave it a speed of rounding, which they could not all follow.
                set.drop_rounding_speeds();
            }
            recorder
                .iter_mut()
                .filter(|_| is_jerked)
                .for_each(|recorder| recorder.observe(StageKind::Join, set));
        }
        let heat = leave_thermal_sides(set, rules, self.now, solver)?;
        recorder
            .iter_mut()
            .filter(|_| heat.is_some())
            .for_each(|recorder| recorder.observe(StageKind::Thermal, set));
        let heat = heat.unwrap_or_default();
        let before_law =
            (set.velocities.clone(), set.contacts.iter().map(|contact| contact.impulse).collect());
        let open = set.contacts.iter().filter(|contact| !contact.is_rod());
        let speeds = open.map(|c| (c.normal_speed(&set.velocities), c.material.restitution));
        if let Some((u, e)) = rules.leading_impact(speeds.clone(), set.speed_rounding()) {
            recorder.iter_mut().for_each(|recorder| recorder.set_law(e, u, rules));
            let mut observe = |kind, set: &ContactSet| recorder.iter_mut().for_each(|r| r.observe(kind, set));
            jammed = collide(set, e, rules.law, solver, &mut observe)?;
        } else if speeds.clone().any(|(u, _)| u < 0.0) {
            project(set, solver)?;
            set.drop_rounding_speeds();
        }
        Ok((Blow { recorder, jammed, heat }, before_law))
    }

    /// `None` if there is no exact course to follow: balls that move press on each other with friction, or form a toggle.
    fn plan_clusters(
        &self,
        set: &ContactSet,
        solver: &mut Solver,
    ) -> Result<Option<Vec<Cluster>>, SolverError> {
        let (rules, balls) = (&self.rules, self.balls());
        let is_constrained = |set: &ContactSet| {
            set.is_loaded() || !set.may_fly(rules) || set.balls.iter().any(|&ball| balls.joints.has_any(ball))
        };
        let groups = if is_constrained(set) { set.closed_groups(balls, rules) } else { Vec::new() };
        if groups.iter().any(|group| event_cost::rubs(group, rules)) {
            return Ok(None);
        }
        let clusters = groups
            .into_iter()
            .filter(is_constrained)
            .map(|group| Cluster::plan(group, self.now, rules, solver));
        let clusters: Vec<Cluster> = clusters.collect::<Result<_, _>>()?;
        let is_toggle = |Cluster { set, kind, .. }: &Cluster| {
            (*kind == ClusterKind::Turning || set.has_joints())
                && set.has_force_over(TOGGLE_FORCE, set.pull(rules))
                && event_cost::may_be_stepped(set, rules)
        };
        Ok(if clusters.iter().any(is_toggle) { None } else { Some(clusters) })
    }

    pub(super) fn start_cluster(&mut self, cluster: Cluster) {
        let cost = event_cost::of_cluster(&cluster, &self.rules);
        for (place, (ball, path, mode)) in cluster.paths(self.balls(), &self.rules).enumerate() {
            self.flight.add_event_cost(ball, cost);
            self.flight.constrain(ball, &path, mode);
            self.flight.turn(
                ball,
                self.now,
                cluster.set.velocities[place].rim,
                cluster.set.accelerations[place].rim,
            );
        }
        if cluster.kind == ClusterKind::Turning {
            self.audit.unchecked += cluster.set.len() as u64;
        }
        self.clusters.insert(cluster, self.flight.balls());
    }

    /// Makes the balls of `set` members of the crowd, in the state that it has for them. They count as having been quiet
    /// for `quiet_falls` times √(R/g). A member that has lain still stays so, or a door elsewhere would loosen its heap.
    pub(super) fn hand_over(&mut self, set: &ContactSet, quiet_falls: f64) {
        let (now, pull) = (self.now, set.pull(&self.rules));
        for ((&ball, body), twist) in set.balls.iter().zip(&set.bodies).zip(&set.velocities) {
            let (position, velocity) = (body.position, twist.linear);
            let fall = fall_time(pull, body.radius);
            let is_costly = self.balls().motions()[ball].event_cost > event_cost::CROWD_THRESHOLD;
            let (quiet_so_far, idle_steps) = match self.balls().mode(ball) {
                Some(MotionMode::Stepped(state)) => (state.quiet_time.min(QUIET_TIME * fall), 0.0),
                _ if is_costly => (0.0, 0.0),
                _ => (0.0, idle_steps_on_joining(ball, self.balls(), &self.rules)),
            };
            // Out of balance, until a step shows otherwise.
            let state = SteppedState {
                velocity,
                acceleration: DVec2::NEG_Y * pull,
                idle_steps,
                quiet_time: quiet_so_far.max(quiet_falls * fall),
            };
            let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
            self.flight.constrain(ball, &path, MotionMode::Stepped(state));
            self.flight.turn(ball, now, twist.rim, 0.0);
            self.flight.set_event_cost(ball, 0.0);
        }
        self.crowd.admit(set, pull, now);
    }

    pub(super) fn halt_all(&mut self, set: &ContactSet) {
        for ((&ball, body), velocity) in set.balls.iter().zip(&set.bodies).zip(&set.velocities) {
            self.flight.halt(ball, self.now, body.position, velocity.linear);
            self.flight.turn(ball, self.now, velocity.rim, 0.0);
        }
    }
}

/// Notes what the impact law has taken, since the set had these velocities and impulses. Friction has noted its part.
fn add_losses_of_law(set: &mut ContactSet, (velocities, impulses): BeforeLaw) {
    let (mean, mut taken) = (set.mean_velocities(&velocities), 0.0);
    for (contact, earlier) in set.contacts.iter().zip(impulses) {
        taken += set.taken_by(contact, contact.impulse + earlier.times(-1.0), &mean).total();
    }
    set.dissipated.impacts += taken - set.dissipated.friction;
}

/// The energy guard on an impact: the kinetic energy rises by no more than the sides' work and `heat`.
fn check_energy(set: &ContactSet, before: f64, heat: [f64; 4], rules: &Rules) -> Result<(), SolverError> {
    let given = [set.work_of_impulses(rules), heat];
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
