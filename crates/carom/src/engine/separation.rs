//! Removes the overlaps of balls that a scene or a program has just placed.

use glam::DVec2;

use super::encounter::Encounter;
use super::failure::{Failure, Outcome};
use super::halting::{halt_each, settle};
use super::heaps;
use super::state::State;
use crate::contact::relax;
use crate::model::Contact;
use crate::model::tolerance::MOST_PASSES;
use crate::solve::{Solver, SolverError};

/// The exact solver's budget for removing overlaps: about half a second of work. Larger tasks go to the relaxation.
const EXACT_WORK: u64 = 100_000_000;
/// The work that each ball adds to that budget. The solver's cost grows faster than the square of a set's size.
const EXACT_WORK_PER_BALL: u64 = 2_000;
/// The cost of finding one ball's neighbours again, in the solvers' units of work.
const WORK_OF_A_SEARCH: usize = 100;

/// Moves apart the balls that overlap something, and returns them. A heap keeps the overlaps that a crowd allows, and
/// stays where it is unless the other balls find no room otherwise.
pub fn remove_overlaps(state: &mut State) -> Outcome<Vec<usize>> {
    let solver = &mut Solver::default();
    let mut overlapping = halt_touching(state, solver)?;
    if !overlapping.is_empty() && heaps::hand_to_crowd(state, &overlapping, solver)? {
        overlapping = halt_touching(state, solver)?;
    }
    while let Err(failure) = separate(state, &overlapping, solver) {
        if !heaps::take_back(state, &[&overlapping[..], &failure.balls].concat(), solver)? {
            return Err(failure);
        }
        overlapping = halt_touching(state, solver)?;
    }
    settle(state, state.balls().handles().filter(|&ball| state.balls().is_halted(ball)).collect());
    Ok(overlapping)
}

/// Separates the `overlapping` balls with the exact solver, or by relaxation if that is too slow or fails. The exact
/// solver keeps the direction of each contact, so it fails where balls would have to move around each other.
fn separate(state: &mut State, overlapping: &[usize], solver: &mut Solver) -> Outcome {
    if overlapping.is_empty() {
        return separate_exactly(state, &[], solver);
    }
    let (balls, given) = (state.balls(), positions(state));
    let handles: Vec<usize> = balls.handles_with_sides().collect();
    // The relaxation leaves small gaps, across which sticky balls would not be welded.
    let is_any_sticky = overlapping.iter().any(|&ball| balls.joints.is_sticky(ball));
    let budget =
        if is_any_sticky { None } else { Some(EXACT_WORK + EXACT_WORK_PER_BALL * balls.len() as u64) };
    let has_joints_or_pistons = balls.handles().any(|ball| balls.joints.is_tied(ball))
        || balls.sides.all.iter().any(|side| side.is_piston());

    let Err(failure) = solver.within(budget, |solver| separate_exactly(state, overlapping, solver)) else {
        return Ok(());
    };
    halt_at(state, handles.iter().map(|&ball| (ball, given[ball])), solver)?;
    match relax(state.balls(), &state.rules, state.now) {
        Ok(centres) => halt_at(state, handles.iter().map(|&ball| (ball, centres[ball])), solver)?,
        Err(_) if failure.error != SolverError::OverBudget => return Err(failure),
        // The relaxation moves no piston and no joined ball, so the exact solver may yet find room.
        Err(_) if has_joints_or_pistons => {}
        Err(balls) => return Err(Failure { error: SolverError::Inseparable, balls }),
    }
    let remaining = halt_touching(state, solver)?;
    separate_exactly(state, &remaining, solver)
}

/// Moves the `overlapping` balls, and those that violate their joints, by the least distance that removes the fault.
fn separate_exactly(state: &mut State, overlapping: &[usize], solver: &mut Solver) -> Outcome {
    let mut remaining = [overlapping, &off_their_joints(state)].concat();
    let given = if remaining.is_empty() { Vec::new() } else { positions(state) };
    // Separating one set can push a ball into another, or leave it behind with an overlap of its own.
    for _ in 0..MOST_PASSES {
        if remaining.is_empty() {
            return Ok(());
        }
        if let Err(error) = solver.effort.spend(WORK_OF_A_SEARCH * state.balls().len()) {
            return Err(Failure { error, balls: remaining });
        }
        let mut is_done = vec![false; state.balls().len()];
        for &ball in &remaining {
            if !is_done[ball] && !state.balls().is_held(ball) {
                match Encounter::new(state, solver).separate_placed(ball) {
                    Ok(set) => set.balls.iter().for_each(|&ball| is_done[ball] = true),
                    // If the joint lengths cannot all be met, retry with the distances that they were rounded from.
                    Err(Failure { error, balls })
                        if error != SolverError::OverBudget
                            && state.flight.balls_mut().joints.unround(&balls) =>
                    {
                        halt_at(state, balls.into_iter().map(|ball| (ball, given[ball])), solver)?
                    }
                    Err(failure) => return Err(failure),
                }
            }
        }
        remaining = [halt_touching(state, solver)?, off_their_joints(state)].concat();
    }
    Err(Failure { error: SolverError::Inseparable, balls: remaining })
}

fn positions(state: &State) -> Vec<DVec2> {
    (0..state.balls().len()).map(|ball| state.position(ball)).collect()
}

/// Moves each of these balls or pistons to the given centre and halts it, unless it is there already or in the crowd.
fn halt_at(
    state: &mut State,
    centres: impl Iterator<Item = (usize, DVec2)>,
    solver: &mut Solver,
) -> Result<(), Failure> {
    for (ball, centre) in centres {
        if state.position(ball) != centre && !heaps::is_in_crowd(state, ball) {
            halt_each(state, &[ball], solver)?;
            state.flight.halt(ball, state.now, centre, state.balls().path(ball).at(state.now).1);
        }
    }
    Ok(())
}

/// Whether the ball could have just been placed. Any other ball is on a path that was solved for its contacts.
fn may_be_placed(state: &State, ball: usize) -> bool {
    state.balls().is_free(ball) || state.balls().is_halted(ball) || state.balls().is_held(ball)
}

/// Halts every newly placed ball that touches something or cannot fly freely. Returns the balls that must be separated.
fn halt_touching(state: &mut State, solver: &mut Solver) -> Outcome<Vec<usize>> {
    let mut overlapping = Vec::new();
    for index in 0..state.balls().count() {
        let ball = state.balls().indices.handle_of(index);
        if !may_be_placed(state, ball) {
            continue;
        }
        let mut touching = state.touching(ball);
        touching.retain(|&other| !state.is_same_body(ball, other));
        for &id in &touching {
            let (body, other) = (state.balls().body(ball, state.now), state.bodies().get(id));
            match Contact::among_machines([0, 1], &body, &other, &state.rules, (state.balls(), state.now)) {
                None => return Err(Failure::between(SolverError::Coincident, ball, id)),
                Some(contact) if !heaps::must_be_separated(state, &contact, [&body, &other]) => {}
                Some(_) if body.is_movable() || other.is_movable() => {
                    overlapping.extend([ball].into_iter().chain(id.ball()))
                }
                Some(_) => return Err(Failure::between(SolverError::Inseparable, ball, id)),
            }
        }
        if !touching.is_empty() || !state.may_fly(ball) {
            halt_each(state, &[ball], solver)?;
        }
    }
    overlapping.sort_unstable();
    overlapping.dedup();
    Ok(overlapping)
}

/// The movable balls whose string is too short, or whose rod does not fit.
fn off_their_joints(state: &State) -> Vec<usize> {
    let balls = state.balls();
    let is_new = |ball: usize| may_be_placed(state, ball) || balls.is_stepped(ball);
    let tied: Vec<usize> =
        balls.handles().filter(|&ball| !balls.joints.on(ball).is_empty() && is_new(ball)).collect();
    let mut set = state.joined_set(&tied);
    set.add_joints(balls, &state.rules, state.now, |_| true, |id| !id.is_rod());
    let is_off = |c: &&Contact| heaps::must_be_separated(state, c, [&set.bodies[c.a], &set.bodies[c.b]]);
    set.contacts.iter().filter(is_off).map(|joint| set.balls[joint.a]).collect()
}
