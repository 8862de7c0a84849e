//! Ends the paths of the balls that a change reaches, and gives them new ones afterwards.

use super::encounter::Encounter;
use super::failure::Outcome;
use super::state::State;
use super::welding;
use crate::model::BodyId;
use crate::solve::Solver;

/// Halts these balls with their clusters. Returns every ball that it has halted.
pub fn halt_each(state: &mut State, balls: &[usize], solver: &mut Solver) -> Outcome<Vec<usize>> {
    let mut encounter = Encounter::new(state, solver);
    balls.iter().try_for_each(|&ball| encounter.halt(ball))?;
    Ok(encounter.into_halted())
}

/// Calls [`halt_each`] before a change that the solvers did not foresee. It also ends the crowd's step and drops any
/// unfinished set, since both were built from the world as it was before the change.
pub fn disturb(state: &mut State, balls: &[usize], solver: &mut Solver) -> Outcome<Vec<usize>> {
    state.crowd.cut(state.now);
    (state.crowd.is_disturbed, state.unfinished) = (true, None);
    halt_each(state, balls, solver)
}

/// Halts the sorted `balls`, and all that touches them or leans on them. Returns all of those.
pub fn halt_around(state: &mut State, balls: &[usize]) -> Outcome<Vec<usize>> {
    let mut around = Vec::new();
    // Search the clusters too: within an interval, a cluster's paths need not touch a held ball that it leans on.
    if balls.iter().any(|&ball| state.balls().is_held(ball)) {
        for set in state.clusters.iter().map(|cluster| &cluster.set) {
            let mut held = set.bodies[set.len()..].iter().filter_map(|body| body.id.ball());
            if held.any(|held| balls.binary_search(&held).is_ok()) {
                around.push(set.balls[0]);
            }
        }
    }
    for &ball in balls {
        around.extend(state.touching(ball).into_iter().filter_map(BodyId::ball).chain([ball]));
    }
    around.extend(disturb(state, &around, &mut Solver::default())?);
    Ok(around)
}

/// Calls [`halt_around`] for these balls and all that is joined to them. Balls that have joints leave the crowd.
pub fn halt_joined(state: &mut State, balls: &[usize]) -> Outcome<Vec<usize>> {
    let mut joined = state.balls().joints.connected(balls, |_| true);
    let halted = halt_around(state, &joined)?;
    joined.retain(|&ball| state.balls().is_stepped(ball) && state.balls().joints.has_any(ball));
    state.halt_all(&state.set_of(&joined));
    state.crowd.forget_contacts_of(&joined);
    Ok(halted)
}

/// Gives new paths to those of the `halted` balls that take part in no impact, so that forces can be read at once.
/// Impacts, and anything that fails, are left for the event loop, which can report them.
pub fn settle(state: &mut State, mut halted: Vec<usize>) {
    halted.sort_unstable();
    let (mut solver, mut is_seen) = (Solver::default(), vec![false; halted.len()]);
    for (entry, &ball) in halted.iter().enumerate() {
        if !is_seen[entry] && state.balls().is_halted(ball) {
            let mut encounter = Encounter::new(state, &mut solver);
            let Ok(set) = encounter.gather(ball) else { return };
            set.balls
                .iter()
                .flat_map(|ball| halted.binary_search(ball))
                .for_each(|entry| is_seen[entry] = true);
            if !welding::has_impact(encounter.state(), &set) && encounter.resolve(set, false).is_err() {
                return;
            }
        }
    }
}
