//! The balance of energy: what the world has, what was put in, what was dissipated, and what the method has lost.

use glam::DVec2;

use super::Engine;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::dissipation::Dissipated;
use crate::model::rules::Rules;
use crate::model::state::BallState;
use crate::solve::Solver;

/// A run warns when the method has lost this share of the most kinetic energy that the world has had.
const NOTABLE_ERROR: f64 = 0.01;
/// An error under this share of the terms in the balance is their rounding.
const ROUNDING: f64 = 1e-9;
/// The balance is checked when the balls have on average taken this many intervals or steps. A check reads every
/// ball, so it then adds little to their cost. The least count keeps it from slowing a lone pendulum.
const STEPS_BETWEEN_CHECKS: u64 = 8;
const LEAST_STEPS_BETWEEN_CHECKS: u64 = 64;

/// Watches the error of the methods that are not exact: intervals, and a crowd's steps.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub initial_energy: f64,
    /// What a run had lost when it was resumed from a snapshot that does not say to what.
    pub unexplained: f64,
    /// The most that any check has seen.
    pub most_kinetic_energy: f64,
    /// The intervals and the steps that balls have taken since the last check.
    pub unchecked: u64,
    pub has_warned: bool,
    /// The time and the error of a warning that the caller has not taken yet.
    pub warning: Option<(f64, f64)>,
}

impl Engine {
    /// Starts the balance from the world as it is now.
    pub fn open_balance(&mut self) {
        self.audit.initial_energy = self.energy();
        self.audit.most_kinetic_energy = self.kinetic_energy();
    }

    pub fn energy(&self) -> f64 {
        self.ball_states().fold(self.piston_energy(), |sum, ball| sum + self.rules.energy(&ball))
    }

    pub fn work(&self) -> f64 {
        self.side_work()
            .iter()
            .fold(self.account.work + self.work_of_applied_forces(), |sum, work| sum + work)
    }

    /// What the balls' applied forces have done since each was set.
    pub(super) fn work_of_applied_forces(&self) -> f64 {
        if self.balls().applied.is_empty() {
            return 0.0;
        }
        let states = self.balls().handles().zip(self.ball_states());
        states.map(|(ball, state)| self.work_of_applied_force(ball, &state)).sum()
    }

    pub(super) fn work_of_applied_force(&self, ball: usize, state: &BallState) -> f64 {
        let periods = DVec2::from(state.image.map(|periods| periods as f64)) * self.rules.space.period;
        self.balls()
            .applied
            .on(ball)
            .map_or(0.0, |applied| applied.work(DVec2::from(state.position) + periods))
    }

    pub fn heat(&self) -> f64 {
        self.account.side_heat.total().iter().fold(self.account.bath_heat, |sum, heat| sum + heat)
    }

    /// The account's sums, with what clusters, sliding balls and a step have taken since they began.
    pub fn dissipated(&self) -> Dissipated {
        let (Self { rules, now, crowd, .. }, balls) = (self, self.balls());
        let mut taken = Dissipated::from_parts(self.account.dissipated.total());
        for cluster in self.clusters.iter().filter(|cluster| cluster.is_resisted(rules)) {
            let turned = self.turned(cluster, &mut Solver::default());
            taken += turned.unwrap_or_else(|| cluster.along_paths(*now, rules)).dissipated;
        }
        if rules.forces.has_table() {
            taken.resistance +=
                balls.handles().map(|ball| taken_from_sliding(balls, rules, ball, *now)).sum::<f64>();
        }
        taken + crowd.statistics.dissipated_in(crowd.steps_in(now.since(crowd.start)))
    }

    /// The energy that is gone, and that no impact, friction or resistance has taken.
    pub fn energy_error(&self) -> f64 {
        let lost = self.audit.initial_energy + self.work() + self.heat() - self.energy();
        lost - self.dissipated().total() - self.audit.unexplained
    }

    /// That of the balls and the pistons, as their paths show it.
    fn kinetic_energy(&self) -> f64 {
        let balls = self.balls();
        let twice = |handle: usize| {
            let velocity = balls.velocity(handle, self.now);
            balls.body(handle, self.now).dot(velocity, velocity)
        };
        0.5 * balls.handles_with_sides().map(twice).sum::<f64>()
    }

    /// Checks the balance if that is due. The simulation alone decides when, so a run warns however it is sliced.
    pub(super) fn audit_energy(&mut self) {
        let due = (STEPS_BETWEEN_CHECKS * self.balls().count() as u64).max(LEAST_STEPS_BETWEEN_CHECKS);
        if self.audit.unchecked < due || self.audit.has_warned {
            return;
        }
        self.audit.unchecked = 0;
        self.audit.most_kinetic_energy = self.audit.most_kinetic_energy.max(self.kinetic_energy());
        let error = self.energy_error();
        if error.abs() > NOTABLE_ERROR * self.audit.most_kinetic_energy && error.abs() > self.resolution() {
            (self.audit.has_warned, self.audit.warning) = (true, Some((self.now.seconds(), error)));
        }
    }

    /// The least error that means anything. A heap that hardly moves still sinks into its overlaps, layer by layer.
    fn resolution(&self) -> f64 {
        let (Self { rules, now, .. }, balls) = (self, self.balls());
        let (mut weight, mut diameters, mut terms) = (0.0, 0.0, self.work().abs() + self.heat().abs());
        for handle in balls.handles_with_sides() {
            let body = balls.body(handle, *now);
            terms += rules.energy_magnitude(&body, balls.velocity(handle, *now));
            weight += body.mass * body.field.length();
            diameters += 2.0 * body.radius;
        }
        let depth = diameters / (balls.count().max(1) as f64).sqrt();
        ROUNDING * terms + rules.crowd_overlap * weight * depth
    }
}

/// What a table has taken from `ball` on its present path, if it slides there alone.
pub(super) fn taken_from_sliding(balls: &Balls, rules: &Rules, ball: usize, now: Time) -> f64 {
    if !balls.is_sliding(ball) {
        return 0.0;
    }
    let start = balls.path(ball).start;
    let (first, last) = (balls.velocity(ball, start), balls.velocity(ball, now));
    rules.forces.dissipation(&balls.body(ball, now), first, (first + last) * 0.5, now.since(start))
}
