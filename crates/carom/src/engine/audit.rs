//! Watches the energy error of the methods that are not exact: intervals, and a crowd's steps.

use super::notice::Notice;
use super::readout;
use super::state::State;

/// A run warns when the energy error exceeds this share of the highest kinetic energy that the world has had.
const NOTABLE_ERROR: f64 = 0.01;
/// An error under this share of the terms in the energy balance counts as rounding.
const ROUNDING: f64 = 1e-9;
/// The mean number of intervals or steps per ball between two checks. A check reads every ball, so it must be rare.
const STEPS_BETWEEN_CHECKS: u64 = 8;
/// The least total of intervals or steps between two checks, so that checks do not slow a lone pendulum.
const LEAST_STEPS_BETWEEN_CHECKS: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Audit {
    pub initial_energy: f64,
    /// The energy that a run had lost before it was resumed from a snapshot that does not record the causes.
    pub unexplained: f64,
    /// The highest kinetic energy that any check has seen.
    pub most_kinetic_energy: f64,
    pub has_warned: bool,
}

impl Audit {
    /// Starts the balance from the world as it is now.
    pub fn open(state: &State) -> Self {
        let (initial_energy, most_kinetic_energy) = (readout::energy(state), kinetic_energy(state));
        Self { initial_energy, unexplained: 0.0, most_kinetic_energy, has_warned: false }
    }

    /// The energy that is gone, and that no impact, friction or resistance has taken.
    pub fn error(&self, state: &State) -> f64 {
        let lost = self.initial_energy + readout::work(state) + readout::heat(state) - readout::energy(state);
        lost - readout::dissipated(state).total() - self.unexplained
    }

    /// Checks the energy balance if a check is due. That depends only on the simulation, not on how a run is split up.
    pub(super) fn check(&mut self, state: &mut State) {
        let due = (STEPS_BETWEEN_CHECKS * state.balls().count() as u64).max(LEAST_STEPS_BETWEEN_CHECKS);
        if state.unchecked_steps < due || self.has_warned {
            return;
        }
        state.unchecked_steps = 0;
        self.most_kinetic_energy = self.most_kinetic_energy.max(kinetic_energy(state));
        let error = self.error(state);
        if error.abs() > NOTABLE_ERROR * self.most_kinetic_energy && error.abs() > resolution(state) {
            self.has_warned = true;
            state.note(Notice::EnergyError(error));
        }
    }
}

/// The kinetic energy of the balls and the pistons, as their paths show it.
fn kinetic_energy(state: &State) -> f64 {
    let balls = state.balls();
    let twice = |handle: usize| {
        let velocity = balls.velocity(handle, state.now);
        balls.body(handle, state.now).dot(velocity, velocity)
    };
    0.5 * balls.handles_with_sides().map(twice).sum::<f64>()
}

/// The smallest significant energy error. Even a heap that hardly moves sinks into its overlaps, layer by layer.
fn resolution(state: &State) -> f64 {
    let (State { rules, now, .. }, balls) = (state, state.balls());
    let mut terms = readout::work(state).abs() + readout::heat(state).abs();
    let (mut weight, mut diameters) = (0.0, 0.0);
    for handle in balls.handles_with_sides() {
        let body = balls.body(handle, *now);
        terms += rules.energy_magnitude(&body, balls.velocity(handle, *now));
        weight += body.mass * body.field.length();
        diameters += 2.0 * body.radius;
    }
    let depth = diameters / (balls.count().max(1) as f64).sqrt();
    ROUNDING * terms + rules.crowd_overlap * weight * depth
}
