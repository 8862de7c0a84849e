//! Recognises heaps among balls that have just been placed, for example from a frame of an earlier run.
//!
//! A crowd leaves its balls with small overlaps. Removing those would open the contacts that hold a heap up, so a heap
//! goes back to the crowd as it is.

use super::encounter::Encounter;
use super::event_cost;
use super::failure::Outcome;
use super::halting::halt_each;
use super::state::State;
use crate::contact::find_resting_forces;
use crate::model::tolerance::{QUIET_TIME, is_quiet};
use crate::model::{BodyId, Contact, ContactSet, RigidBody};
use crate::solve::Solver;

/// Balls within this gap count as in contact, in radii. A crowd leaves small gaps, as it does overlaps.
const CONTACT_GAP: f64 = 1e-3;
/// Balls within this gap belong to one heap, in radii. A ball under an arch touches only the floor.
const HEAP_GAP: f64 = 1.0;

/// Whether the crowd steps the ball, or has put it to rest.
pub fn is_in_crowd(state: &State, ball: usize) -> bool {
    state.balls().is_stepped(ball) || state.balls().is_asleep(ball)
}

/// Whether `contact`, which is between these bodies, has an overlap that cannot be left to the crowd.
pub fn must_be_separated(state: &State, contact: &Contact, bodies: [&RigidBody; 2]) -> bool {
    let has_member = bodies.iter().filter_map(|body| body.id.ball()).any(|ball| is_in_crowd(state, ball));
    contact.is_too_deep() && !(has_member && crowd_can_bear(state, contact, bodies))
}

/// Gives the crowd each heap that has one of the `overlapping` balls. Returns whether there was any.
pub fn hand_to_crowd(state: &mut State, overlapping: &[usize], solver: &mut Solver) -> Outcome<bool> {
    let (mut is_seen, mut has_any) = (vec![false; state.balls().len()], false);
    for &seed in overlapping {
        let group = group_around(state, seed, &mut is_seen, could_lie_in_heap);
        let mut set = with_contacts(state, &group);
        if !group.iter().any(|&ball| is_in_crowd(state, ball)) && !would_be_crowd(state, &set) {
            continue;
        }
        has_any = true;
        Encounter::new(state, solver).admit_to_crowd(&group)?;
        // A heap that lies still needs the forces that held it. Where the crowd has none from before, they are found anew.
        let pull = set.pull(&state.rules);
        let is_still =
            |i: usize| is_quiet(pull, set.velocities[i].linear.length_squared(), set.bodies[i].radius);
        let has_forces = state.crowd.contacts.iter().any(|known| group.binary_search(&known.ball).is_ok());
        if (0..set.len()).all(is_still) && !has_forces {
            find_resting_forces(&mut set, &state.rules);
            state.hand_to_crowd(&set, QUIET_TIME);
        }
    }
    Ok(has_any)
}

/// Halts the crowd's balls in the heaps next to the balls `beside`, so that they can be moved. Returns whether it did.
pub fn take_back(state: &mut State, beside: &[usize], solver: &mut Solver) -> Outcome<bool> {
    let (mut is_seen, mut members) = (vec![false; state.balls().len()], Vec::new());
    for &ball in beside.iter().filter(|&&ball| state.balls().is_ball(ball)) {
        for seed in balls_within(state, HEAP_GAP, ball).chain([ball]) {
            members.extend(group_around(state, seed, &mut is_seen, is_in_crowd));
        }
    }
    members.sort_unstable();
    halt_each(state, &members, solver)?;
    state.halt_all(&state.set_of(&members));
    state.crowd.forget_contacts_of(&members);
    Ok(!members.is_empty())
}

/// Whether the overlap of `contact`, which is between these bodies, is one that a crowd may have.
fn crowd_can_bear(state: &State, contact: &Contact, [a, b]: [&RigidBody; 2]) -> bool {
    contact.violation(contact.gap) <= state.rules.crowd_overlap * a.radius.min(b.radius)
}

/// The sorted balls that pass `admits`, and are linked to `seed` by gaps under [`HEAP_GAP`].
fn group_around(
    state: &State,
    seed: usize,
    is_seen: &mut [bool],
    admits: fn(&State, usize) -> bool,
) -> Vec<usize> {
    let (mut group, mut open) = (Vec::new(), vec![seed]);
    while let Some(ball) = open.pop() {
        if !std::mem::replace(&mut is_seen[ball], true) && admits(state, ball) {
            group.push(ball);
            open.extend(balls_within(state, HEAP_GAP, ball));
        }
    }
    group.sort_unstable();
    group
}

/// Whether a ball is in contact with something, and overlaps nothing by more than a crowd allows.
fn could_lie_in_heap(state: &State, ball: usize) -> bool {
    let ContactSet { contacts, bodies, .. } = with_contacts(state, &[ball]);
    !state.balls().is_held(ball)
        && !contacts.is_empty()
        && contacts.iter().all(|c| crowd_can_bear(state, c, [&bodies[c.a], &bodies[c.b]]))
}

/// Whether these balls would join the crowd at their first event anyway. If not, they stay exact and are separated.
fn would_be_crowd(State { flight, rules, now, .. }: &mut State, set: &ContactSet) -> bool {
    let costs: Vec<f32> = set.balls.iter().map(|&ball| flight.balls().motions()[ball].event_cost).collect();
    let is_crowd = !set.balls.is_empty() && event_cost::charge(flight, set, rules, *now);
    // That event has not happened yet, so restore the event costs.
    set.balls.iter().zip(costs).for_each(|(&ball, cost)| flight.balls_mut().set_event_cost(ball, cost));
    is_crowd
}

/// Returns the contact set of the sorted balls of `group`.
fn with_contacts(state: &State, group: &[usize]) -> ContactSet {
    let (balls, rules, now, mut set) = (state.balls(), &state.rules, state.now, state.set_of(group));
    for (a, &ball) in group.iter().enumerate() {
        for other in balls_within(state, CONTACT_GAP, ball) {
            let b = group.binary_search(&other).ok();
            if b.is_none_or(|b| b > a) && !state.is_same_body(ball, BodyId::Ball(other)) {
                set.link((a, b, BodyId::Ball(other)), balls, rules, now);
            }
        }
        let RigidBody { position, radius, material, .. } = set.bodies[a];
        for surface in
            state.bodies().surfaces().touching((position, (1.0 + CONTACT_GAP) * radius, material.species))
        {
            set.link((a, None, BodyId::Surface(surface)), balls, rules, now);
        }
    }
    set.find_varying_forces(balls, rules, now, |_| true);
    set
}

/// Returns the other balls whose gap to `ball` is under `radii` times the smaller of the two radii.
fn balls_within(state: &State, radii: f64, ball: usize) -> impl Iterator<Item = usize> {
    let (balls, radius) = (state.balls(), state.balls().radius(ball));
    let near = state.flight.near(state.position(ball), (1.0 + radii) * radius, state.now);
    let is_within = move |&(other, distance): &(usize, f64)| {
        other != ball && distance - radius - balls.radius(other) < radii * radius.min(balls.radius(other))
    };
    near.filter(is_within).map(|(other, _)| other)
}
