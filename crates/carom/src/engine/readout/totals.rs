//! The sums over all balls that a measure needs at each sample, taken in one pass.

use glam::{DVec2, DVec3};

use super::bodies::{solved_motions, state_after_wraps};
use super::sums::{piston_energy, spring_energy};
use crate::engine::state::State;
use crate::geometry::Path;
use crate::model::Twist;

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub mass: f64,
    /// The momentum and the translational kinetic energy. Under shear, both are relative to the flow.
    pub momentum: DVec2,
    pub thermal_energy: f64,
    /// The kinetic and potential energy of the balls, the springs and the pistons.
    pub energy: f64,
    /// The part of the kinetic integral that comes from the balls' present paths.
    pub(super) open_kinetic_integral: DVec3,
}

impl Totals {
    pub fn of(state: &State) -> Self {
        let (balls, solved) = (state.balls(), solved_motions(state));
        let mut totals = Self { energy: piston_energy(state) + spring_energy(state), ..Self::default() };
        let has_no_field = balls.gravity == DVec2::ZERO && state.rules.forces.attractors.is_empty();
        if has_no_field && !balls.is_deforming() && totals.add_if_all_drift(state) {
            return totals;
        }
        for ball in 0..balls.len() {
            if balls.is_free(ball) && !balls.is_deforming() {
                // The compiler makes much shorter code for this case.
                totals.add(state, ball, None);
            } else if balls.is_present(ball) {
                totals.add(state, ball, solved.get(ball).copied().flatten());
            }
        }
        totals
    }

    /// Adds all balls if each is in free flight and has no spin, as in a plain gas. Otherwise it returns false, and adds
    /// nothing. The world must have no field.
    fn add_if_all_drift(&mut self, state: &State) -> bool {
        let (balls, mut sums) = (state.balls(), *self);
        for ball in 0..balls.len() {
            if !balls.is_free(ball) {
                if balls.is_present(ball) {
                    return false;
                }
                continue;
            }
            if !balls.rotation(ball).is_still() {
                return false;
            }
            let (mass, path) =
                (balls.mass(ball), Path { acceleration: DVec2::ZERO, ..balls.free_path(ball) });
            let energy = 0.5 * mass * path.velocity.length_squared();
            sums.mass += mass;
            sums.momentum += mass * path.velocity;
            (sums.thermal_energy, sums.energy) = (sums.thermal_energy + energy, sums.energy + energy);
            sums.open_kinetic_integral += path.velocity_moments(state.now) * mass;
        }
        *self = sums;
        true
    }

    #[inline(always)]
    fn add(&mut self, state: &State, handle: usize, solved: Option<(DVec2, Twist)>) {
        // No total depends on the ball's image, so its earlier wraps are not looked up.
        let (balls, ball) = (state.balls(), state_after_wraps(state, handle, solved, DVec2::ZERO));
        self.mass += ball.mass;
        self.momentum += ball.mass * DVec2::from(ball.peculiar_velocity());
        self.thermal_energy += ball.thermal_energy();
        self.energy += state.rules.energy(&ball);
        self.open_kinetic_integral += balls.moments(handle, &balls.path(handle), state.now);
    }
}
