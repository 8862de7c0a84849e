//! Carries out the crowd's plans.

use std::sync::atomic::Ordering;

use super::encounter::Encounter;
use super::failure::{Failure, Outcome};
use super::state::State;
use super::stopping;
use super::{drive, room};
use crate::contact::{Cluster, ClusterKind};
use crate::crowd::{Departures, Plan, Settling, Step, plan};
use crate::geometry::Path;
use crate::model::tolerance::is_quiet;
use crate::model::tolerance::step_tolerance::OVERSHOOT;
use crate::model::{ActingSide, ContactSet, MotionMode, Rules, Twist};
use crate::solve::{Effort, FEWEST_BODIES_FOR_THREADS, Solver, SolverError};
use crate::threads::{Threads, run_in};

/// A step counts as this many impacts on a driven side, towards the next check of its room.
const IMPACTS_OF_A_STEP: u32 = 16;
/// A driven step counts as complete from this share of its length, since it is planned to overshoot a piece of a shake.
const WHOLE_DRIVEN_STEP: f64 = 1.0 - 8.0 * OVERSHOOT;

/// Ends the crowd's step and begins the next. Where other balls must join the crowd first, the step stays due.
pub fn step(state: &mut State, threads: &Threads, solver: &mut Solver) -> Outcome {
    let balls = state.balls();
    let failed =
        |error| Failure { error, balls: balls.handles().filter(|&ball| balls.is_stepped(ball)).collect() };
    match plan_step(state, threads, solver).map_err(failed)? {
        Plan::Admit(joining) => Encounter::new(state, solver).admit_to_crowd(&joining)?,
        Plan::Weld(meetings) => weld_members(state, &meetings),
        Plan::Wake(departures, pushed) => {
            end_step(state, departures);
            Encounter::new(state, solver).admit_to_crowd(&pushed)?;
        }
        Plan::Step(departures, step) => {
            end_step(state, departures);
            begin_step(state, *step);
        }
        Plan::Stop(sides) => drive::stop_wedged(state, sides, solver)?,
        Plan::StopMovers(movers) => stopping::stop_movers(state, movers)?,
        Plan::Disband(departures) => {
            // Keep the lift if balls still touch: they may rejoin at once, and must not gain that energy a second time.
            let lift = if departures.touching.is_empty() { 0.0 } else { state.crowd.settling.lift };
            end_step(state, departures);
            (state.crowd.members, state.crowd.contacts) = Default::default();
            state.crowd.settling = Settling { lift, ..Settling::default() };
        }
    }
    Ok(())
}

fn plan_step(state: &State, threads: &Threads, solver: &mut Solver) -> Result<Plan, SolverError> {
    let plan = |solver: &mut Solver| plan(&state.crowd, state.balls(), &state.rules, state.now, solver);
    let pool = if state.crowd.members.len() >= FEWEST_BODIES_FOR_THREADS { threads.pool() } else { None };
    let Some(pool) = pool else { return plan(solver) };
    let ((outcome, spent), is_interrupted) =
        run_in(pool, &mut || solver.effort.may_go_on(), |is_cancelled| {
            let (mut keep_going, mut solver) = (|| !is_cancelled.load(Ordering::Relaxed), Solver::default());
            solver.effort =
                Effort { keep_going: Some(&mut keep_going), is_parallel: true, ..Effort::default() };
            (plan(&mut solver), solver.effort.spent)
        });
    solver.effort.spent += spent;
    if is_interrupted { Err(SolverError::Interrupted) } else { outcome }
}

/// Welds these pairs. A pair's flag says whether its meeting counts as an impact.
fn weld_members(state: &mut State, meetings: &[([usize; 2], bool)]) {
    let pairs: Vec<[usize; 2]> = meetings.iter().map(|&(pair, _)| pair).collect();
    // A welded ball's velocity is read in another way, so the balls first get new paths, which keep their velocities.
    state.hand_to_crowd(&state.set_of(pairs.as_flattened()), 0.0);
    state.flight.set_welds(&pairs, true, state.now);
    state.account.impacts.pair += meetings.iter().filter(|&&(_, is_impact)| is_impact).count() as u64;
}

/// Adds the part of the step that has been taken to the account, and lets the departing balls go.
fn end_step(state: &mut State, Departures { heaps, flying, touching }: Departures) {
    let is_driven = state.balls().sides.all.iter().any(|side| side.is_in_step);
    let (crowd, account, now) = (&mut state.crowd, &mut state.account, state.now);
    crowd.ball_seconds = crowd.ball_seconds_at(now);
    let (statistics, elapsed) = (std::mem::take(&mut crowd.statistics), now.since(crowd.start));
    // The impacts of a step that was cut short are found again by the next.
    if now >= crowd.start.after(crowd.length) || (is_driven && elapsed >= crowd.length * WHOLE_DRIVEN_STEP) {
        account.impacts.add(statistics.impacts);
    }
    let share = crowd.steps_in(elapsed);
    account.virials.add_with(|virials| virials.add_share(&statistics.virials, share));
    account.dissipated.add(statistics.dissipated_in(share).parts());
    account.ledger.add_share(&statistics.ledger, share);
    crowd.start = now;

    for heap in &heaps {
        let mut set = state.set_of(&heap.balls);
        set.form_compounds(state.balls(), &state.rules);
        let rim_speeds: Vec<f64> = set.velocities.iter().map(|velocity| velocity.rim).collect();
        set.velocities.fill(Twist::ZERO);
        (set.accelerations, set.top_speed) = (vec![Twist::ZERO; set.len()], 0.0);
        for &(link, force) in &heap.contacts {
            if let Some(contact) = set.link(link, state.balls(), &state.rules, now) {
                (contact.is_closed, contact.force) = (true, force);
            }
        }
        set.find_varying_forces(state.balls(), &state.rules, now, |_| true);
        keep_free_spins(&mut set, &rim_speeds, &state.rules);
        state.start_cluster(Cluster::new(set, now, f64::INFINITY, ClusterKind::Asleep));
    }
    let leaving = state.set_of(&[&flying[..], &touching].concat());
    state.halt_all(&leaving);
    for ((&ball, body), velocity) in flying.iter().zip(&leaving.bodies).zip(&leaving.velocities) {
        state.flight.launch(ball, now, body.position, velocity.linear);
    }
    heaps.iter().for_each(|heap| state.predict(&heap.balls));
    state.predict(&flying);
}

fn begin_step(state: &mut State, Step { bodies, contacts, sides, length, ramp, statistics, settling }: Step) {
    let (flight, crowd, now) = (&mut state.flight, &mut state.crowd, state.now);
    for ActingSide { handle, .. } in flight.balls().sides.all.clone() {
        flight.side_mut(handle).is_in_step = sides.contains(&handle);
    }
    crowd.members.clear();
    flight.balls_mut().ramp = ramp;
    for body in bodies {
        // Read the position again: a ball that left the crowd and rejoined it may have crossed a periodic boundary.
        let position = flight.wrap(body.ball, flight.balls().path(body.ball).at(now).0);
        flight.constrain(body.ball, &Path { position, ..body.path }, MotionMode::Stepped(body.state));
        flight.balls_mut().turn(body.ball, now, body.rim_speed, body.rim_acceleration);
        crowd.members.push(body.ball);
        crowd.end = body.path.end;
    }
    crowd.members.iter().for_each(|&ball| flight.predict(ball, now));
    (crowd.contacts, crowd.length, crowd.statistics, crowd.settling) =
        (contacts, length, statistics, settling);
    crowd.is_disturbed = false;
    state.unchecked_steps += state.crowd.statistics.balls;
    sides.into_iter().for_each(|side| room::count_impacts(state, side, IMPACTS_OF_A_STEP));
}

/// Restores the rim speed of each unwelded ball in a heap that is put to rest, unless friction has stopped its spin.
fn keep_free_spins(heap: &mut ContactSet, rim_speeds: &[f64], rules: &Rules) {
    let (mut is_rubbed, pull) = (vec![rules.forces.spin_resistance > 0.0; heap.len()], heap.pull(rules));
    for contact in heap.contacts.iter().filter(|contact| contact.material.is_rough()) {
        heap.members(contact).for_each(|member| is_rubbed[member] = true);
    }
    for (member, &rim) in rim_speeds.iter().enumerate() {
        let has_stopped = is_rubbed[member] && is_quiet(pull, rim * rim, heap.bodies[member].radius);
        if !has_stopped && heap.compounds.member(member).is_none() {
            heap.velocities[member].rim = rim;
        }
    }
}
