//! New spins and masses.

use super::Edit;
use crate::engine::failure::Outcome;
use crate::engine::state::State;
use crate::model::Rotation;

impl Edit<'_> {
    /// Gives each of these balls a new spin. None of them is held, welded or a block.
    pub fn set_spins(&mut self, spins: &[(usize, f64)]) -> Outcome {
        let balls: Vec<usize> = spins.iter().map(|&(ball, _)| ball).collect();
        self.change_balls(&balls, |state| {
            end_paths(state, &balls);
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
            end_paths(state, &balls);
            for &(ball, mass) in masses {
                state.flight.balls_mut().set_mass(ball, mass);
            }
        })
    }
}

/// Ends the paths of those `balls` that are not held. Members of the crowd stay in it, since the exact solver would take
/// minutes to remove the overlaps of a whole heap.
fn end_paths(state: &mut State, balls: &[usize]) {
    let loose = balls.iter().filter(|&&ball| !state.balls().is_held(ball));
    let (members, others): (Vec<usize>, Vec<usize>) =
        loose.partition(|&&ball| state.balls().is_stepped(ball));
    state.halt_all(&state.set_of(&others));
    state.hand_to_crowd(&state.set_of(&members), 0.0);
}
