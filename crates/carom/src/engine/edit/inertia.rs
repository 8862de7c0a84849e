//! New spins and masses.

use std::collections::BTreeSet;

use super::Edit;
use crate::engine::failure::Outcome;
use crate::engine::state::State;
use crate::model::Rotation;

impl Edit<'_> {
    /// Gives each of these balls a new spin. None of them is held, welded or a block.
    pub fn set_spins(&mut self, spins: &[(usize, f64)]) -> Outcome {
        let balls: Vec<usize> = spins.iter().map(|&(ball, _)| ball).collect();
        self.change_in_place(&balls, |state| {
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
        self.change_in_place(&balls, |state| {
            // The paths end first, so that the kinetic integral counts them with the masses that they had.
            end_paths(state, &balls);
            for &(ball, mass) in masses {
                state.flight.balls_mut().set_mass(ball, mass);
            }
        })
    }

    /// [`Edit::change_balls`] for a change that moves no ball. The crowd keeps its forces as first guesses, in proportion to
    /// its mass. From other guesses, a rough heap that was at rest might find forces under which it slides.
    fn change_in_place(&mut self, balls: &[usize], change: impl FnOnce(&mut State)) -> Outcome {
        self.halt_joined(balls)?;
        let (mut contacts, before) = (self.state.crowd.contacts.clone(), mass_of_crowd(self.state));
        self.change_balls(balls, change)?;
        let ratio = mass_of_crowd(self.state) / before;
        if ratio.is_finite() {
            contacts.iter_mut().for_each(|contact| contact.force = contact.force * ratio);
            self.state.crowd.contacts = contacts;
        }
        Ok(())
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

fn mass_of_crowd(State { crowd, flight, .. }: &State) -> f64 {
    let members: BTreeSet<usize> = crowd.members.iter().copied().collect();
    members
        .into_iter()
        .filter(|&ball| flight.balls().is_stepped(ball))
        .map(|ball| flight.balls().mass(ball))
        .sum()
}
