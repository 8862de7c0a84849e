//! Gives a gathered contact set new paths: by an exact solve where possible, and otherwise by handing it to the crowd.

use super::deformation;
use super::exact::{self, Extent, Solution};
use super::failure::{Failure, Outcome};
use super::notice::Notice;
use super::state::State;
use super::{event_cost, welding};
use crate::model::{ContactSet, Impact, ImpactCounts};
use crate::solve::{Solver, SolverError};

/// The solvers' work that takes as long as one isolated impact.
pub const WORK_OF_AN_EVENT: u64 = 100;
/// Gathering a ball into a set and giving it a new path takes about as long as eight isolated impacts.
const WORK_OF_A_MEMBER: u64 = 8 * WORK_OF_AN_EVENT;

/// Solves the set whose solve was interrupted, if there is one.
pub fn finish_interrupted(state: &mut State, record: bool, solver: &mut Solver) -> Outcome<Option<Impact>> {
    state.unfinished.take().map_or(Ok(None), |set| solve_set(state, set, record, solver))
}

/// Applies the impact law if a contact approaches, then finds the support forces, and starts the new paths.
pub fn solve_set(
    state: &mut State,
    gathered: ContactSet,
    record: bool,
    solver: &mut Solver,
) -> Outcome<Option<Impact>> {
    solve(state, gathered, Extent::NewPaths, record, solver)
}

/// Applies the impact law, and leaves the balls halted with their new velocities.
pub fn solve_impact(
    state: &mut State,
    gathered: ContactSet,
    record: bool,
    solver: &mut Solver,
) -> Outcome<Option<Impact>> {
    solve(state, gathered, Extent::ImpactOnly, record, solver)
}

fn solve(
    state: &mut State,
    gathered: ContactSet,
    extent: Extent,
    record: bool,
    solver: &mut Solver,
) -> Outcome<Option<Impact>> {
    let mut set = gathered.clone();
    solver.effort.spent += WORK_OF_A_MEMBER * set.len() as u64;
    let first_work = solver.effort.spent;
    let mut impacts = ImpactCounts::default();
    for contact in gathered.contacts.iter().filter(|contact| welding::collides(state, &gathered, contact)) {
        impacts.count(state.rules.body(gathered.other(contact)));
    }
    let welded = welding::weld(state, &mut set);
    let outcome = exact::solve(state, &mut set, &welded, extent, record && impacts.total() > 0, solver);
    let Solution { impact, has_jammed, heat, clusters } = match outcome {
        Ok(solution) => solution,
        Err(error) => {
            welding::unweld(state, &set, &welded);
            return give_up(state, gathered, error).map(|()| None);
        }
    };

    let State { flight, rules, account, .. } = state;
    let cost = event_cost::of_work(&set, solver.effort.spent - first_work);
    if cost > 0.0 {
        let cost = cost * if has_jammed { 1.0 } else { event_cost::lossiness(&gathered, rules) as f32 };
        set.balls.iter().for_each(|&ball| _ = flight.add_event_cost(ball, cost));
    }
    account.impacts.add(impacts);
    account.virials.add_with(|virials| {
        virials.add_set(&set, rules, |contact| contact.impulse);
        virials.add_work(set.work_of_impulses(rules));
        virials.add_weld_impulses(&set, [&gathered.velocities, &set.velocities]);
    });
    if set.needs_ledger(rules) {
        account.ledger.add_impulses(&set, rules);
    }
    account.side_heat.add(heat);
    account.dissipated.add(set.dissipated.parts());
    deformation::count_impacts(state, impacts.total());
    if has_jammed {
        state.note(Notice::Jam(state.balls().indices_of(&set.balls)));
    }

    if extent == Extent::ImpactOnly {
        state.halt_all(&set);
        return Ok(impact);
    }
    let Some(clusters) = clusters else {
        state.hand_to_crowd(&set, 0.0);
        return Ok(impact);
    };
    clusters.into_iter().for_each(|cluster| state.start_cluster(cluster));
    for ((&ball, body), velocity) in set.balls.iter().zip(&set.bodies).zip(&set.velocities) {
        if state.balls().is_halted(ball) {
            state.flight.launch(ball, state.now, body.position, velocity.linear);
            state.flight.balls_mut().turn(ball, state.now, velocity.rim, 0.0);
        }
    }
    state.predict(&set.balls);
    Ok(impact)
}

/// Handles an `error` of the exact solve. The set goes to the crowd, is kept if it was interrupted, or fails the run.
fn give_up(state: &mut State, set: ContactSet, error: SolverError) -> Outcome {
    if exact::crowd_takes_over(&set, error, &state.rules) {
        state.hand_to_crowd(&set, 0.0);
        return Ok(());
    }
    let failure = Failure::of(error, &set);
    if error == SolverError::Interrupted {
        state.halt_all(&set);
        state.unfinished = Some(set);
    }
    Err(failure)
}
