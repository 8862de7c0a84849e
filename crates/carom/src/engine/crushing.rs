//! Finds whether a mover or growth would crush the balls of a contact set. A crowd has [its own test](crate::crowd).

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::state::State;
use super::surroundings::with_surroundings;
use crate::model::tolerance::{ELASTIC, HOT, LEAST_ROOM, RATTLING_ROOM};
use crate::model::{BodyId, Contact, ContactSet, RigidBody, Row, Twist};
use crate::solve::{Solver, SolverError};

/// Balls and surfaces take part in a test if the gaps on the way to them add up to less than this, in radii.
const MARGIN: f64 = 0.1;
/// The balls have no room if they must move this many times as far as what pushes them.
const MOST_LEVERAGE: f64 = 300.0;
/// The solver's work after which a test gives up, and assumes that there is room.
const MOST_WORK: u64 = 10_000_000;

/// Whether a mover or growth leaves the balls of `set`, which are halted, no room. An impact would then have no answer, or
/// be one of endlessly many.
pub fn is_crushed(state: &State, set: &ContactSet, solver: &mut Solver) -> bool {
    let pressing = set.contacts.iter().filter(|contact| set.advance_of_mover(contact) > set.speed_rounding());
    let fastest = pressing.max_by(|a, b| set.advance_of_mover(a).total_cmp(&set.advance_of_mover(b)));
    fastest.is_some_and(|contact| !can_escape(state, set, contact, solver)) || !can_grow(state, set, solver)
}

/// Whether some velocities make room for the growth at every contact of `set`.
fn can_grow(state: &State, set: &ContactSet, solver: &mut Solver) -> bool {
    let fastest = set.contacts.iter().map(|contact| contact.swelling).fold(0.0, f64::max);
    if fastest == 0.0 || set.contacts.len() < 2 {
        return true;
    }
    // In a row of balls the growth adds up.
    let longest = MOST_LEVERAGE * fastest * set.len() as f64;
    can_shift(state, set, |contact| contact.swelling, longest, solver)
}

/// Whether the balls can get out of the way of the mover at `pressing`, if it goes on by [`LEAST_ROOM`].
fn can_escape(state: &State, set: &ContactSet, pressing: &Contact, solver: &mut Solver) -> bool {
    let (balls, speed, radius) = (state.balls(), set.advance_of_mover(pressing), state.rules.smallest_radius);
    let rattling = |ball: usize| {
        let is_hot = balls.velocity(ball, state.now).linear.length() > HOT * speed && !balls.is_stepped(ball);
        if is_hot { RATTLING_ROOM * balls.radius(ball) } else { 0.0 }
    };
    let mut moved = state.set_of(&balls_in_reach(state, &set.balls, &rattling));
    moved.form_compounds(balls, &state.rules);
    let around = with_surroundings(state, &moved, MARGIN * radius);
    let span = LEAST_ROOM * radius / speed;
    let needed = |contact: &Contact| {
        let is_elastic = contact.joint.is_none() && contact.material.restitution >= ELASTIC;
        let along = if is_elastic { contact.normal.dot(pressing.normal) } else { 0.0 };
        let room: f64 = around.members(contact).map(|member| rattling(around.balls[member])).sum();
        let gap = if contact.is_rod() { 0.0 } else { contact.gap.max(0.0) };
        around.advance_of_mover(contact) * span + room * along * along - gap
    };
    let is_hot = set.balls.iter().any(|&ball| rattling(ball) > 0.0);
    let longest = if is_hot { radius } else { MOST_LEVERAGE * LEAST_ROOM * radius };
    around.contacts.len() < 2 || can_shift(state, &around, needed, longest, solver)
}

/// The sorted movable balls that `seeds` could push within [`MARGIN`], with all that is tied to them.
fn balls_in_reach(state: &State, seeds: &[usize], rattling: &dyn Fn(usize) -> f64) -> Vec<usize> {
    let (balls, margin) = (state.balls(), MARGIN * state.rules.smallest_radius);
    // Dijkstra's search, by the sum of the gaps. Non-negative floats sort as their bit patterns do.
    let entry = |gaps: f64, ball: usize| Reverse(((gaps + 0.0).to_bits(), ball));
    let mut open: BinaryHeap<_> = seeds.iter().map(|&ball| entry(0.0, ball)).collect();
    let mut found = BTreeSet::new();
    while let Some(Reverse((bits, ball))) = open.pop() {
        if !balls.is_ball(ball) || balls.is_held(ball) || !found.insert(ball) {
            continue;
        }
        let (gaps, radius) = (f64::from_bits(bits), balls.radius(ball));
        open.extend(balls.joints.tied_to(ball).map(|other| entry(gaps, other)));
        for (other, distance) in state.flight.near(state.position(ball), radius + margin, state.now) {
            let gap = distance - radius - balls.radius(other) - rattling(ball) - rattling(other);
            if gaps + gap < margin && !found.contains(&other) {
                open.push(entry(gaps + gap.max(0.0), other));
            }
        }
    }
    found.into_iter().collect()
}

/// Whether shifts of up to `longest` can open each contact of `set` by what is `needed`. A piston always gives way.
fn can_shift(
    state: &State,
    set: &ContactSet,
    needed: impl Fn(&Contact) -> f64,
    longest: f64,
    solver: &mut Solver,
) -> bool {
    let is_piston = |id: BodyId| id.ball().is_none() && state.rules.law_of(id).mass().is_some();
    let contacts = set.contacts.iter().enumerate().filter(|(_, contact)| !is_piston(set.other(contact)));
    let mut rows: Vec<Row> = contacts
        .map(|(index, contact)| Row { target: needed(contact), ..contact.normal_row(index) })
        .collect();
    let bodies: Vec<RigidBody> = set.bodies.iter().map(RigidBody::with_unit_mass).collect();
    let mut compounds = set.compounds.clone();
    compounds.list.iter_mut().for_each(|compound| compound.body = compound.body.with_unit_mass());
    let mut shifts = vec![Twist::ZERO; bodies.len()];
    let solve = |solver: &mut Solver| solver.solve_rigid(&mut rows, (&bodies, &compounds), &mut shifts, 0.0);
    match solver.uninterrupted(|solver| solver.within(Some(MOST_WORK), solve)) {
        Ok(()) => shifts.iter().all(|shift| shift.linear.length() <= longest),
        Err(error) => error == SolverError::OverBudget,
    }
}
