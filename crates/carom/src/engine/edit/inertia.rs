//! New spins and masses.

use super::Edit;
use crate::engine::failure::Outcome;
use crate::model::Rotation;

impl Edit<'_> {
    /// Gives each of these balls a new spin. None of them is held, welded or a block.
    pub fn set_spins(&mut self, spins: &[(usize, f64)]) -> Outcome {
        let balls: Vec<usize> = spins.iter().map(|&(ball, _)| ball).collect();
        self.change_balls(&balls, |state| {
            state.halt_all(&state.set_of(&balls));
            for &(ball, spin) in spins {
                let rotation = Rotation { spin, ..state.balls().rotation(ball).at(state.now) };
                state.flight.balls_mut().set_rotation(ball, rotation);
            }
        })
    }

    /// Gives each of these balls a new mass.
    pub fn set_masses(&mut self, masses: &[(usize, f64)]) -> Outcome {
        let balls: Vec<usize> = masses.iter().map(|&(ball, _)| ball).collect();
        self.change_balls(&balls, |state| {
            // The paths end first, so that the kinetic integral counts them with the masses that they had.
            let mut loose = balls.clone();
            loose.retain(|&ball| !state.balls().is_held(ball));
            state.halt_all(&state.set_of(&loose));
            for &(ball, mass) in masses {
                state.flight.balls_mut().set_mass(ball, mass);
            }
        })
    }
}
