//! Thermal sides in a crowd. A step has no impacts, so a ball that it brings to such a side is heated after the step.

use super::failure::{Failure, Outcome};
use super::state::State;
use crate::contact::leave;
use crate::crowd::WarmContact;
use crate::model::BodyId;
use crate::model::tolerance::is_quiet;
use crate::solve::Solver;

/// Gives a fresh velocity to each member of the crowd that the last step has brought up against a thermal side.
pub fn heat_crowd(state: &mut State, solver: &mut Solver) -> Outcome {
    if state.rules.fixtures.acting().all(|fixture| fixture.law.temperature.is_none()) {
        return Ok(());
    }
    // The contact is dropped, so that no ball gets two fresh velocities for one arrival.
    let mut contacts = std::mem::take(&mut state.crowd.contacts);
    let arrived: Vec<WarmContact> = contacts.extract_if(.., |contact| is_heated(state, contact)).collect();
    state.crowd.contacts = contacts;
    arrived.into_iter().try_for_each(|contact| heat(state, contact, solver))
}

/// Whether the contact's side heats its ball. A very cold side leaves a nearly still ball alone, so its heap can rest.
fn is_heated(state: &State, &WarmContact { ball, other, .. }: &WarmContact) -> bool {
    let (State { rules, now, .. }, balls) = (state, state.balls());
    let (Some(temperature), BodyId::Surface(surface)) = (rules.law_of(other).temperature, other) else {
        return false;
    };
    let (radius, pull) = (balls.radius(ball), rules.forces.pull(balls.field(ball).length()));
    let gap = state.bodies().surfaces().contact(surface, state.position(ball), radius).gap;
    let speed_squared = balls.velocity(ball, *now).linear.length_squared();
    let is_in_step = |&mate: &usize| balls.is_stepped(mate) || balls.is_held(mate);
    balls.is_stepped(ball)
        && state.bodies().movable_handle(other).is_none_or(|piston| balls.is_stepped(piston))
        && balls.joints.connected(&[ball], |_| true).iter().all(is_in_step)
        && gap <= 2.0 * rules.crowd_overlap * radius
        && !is_quiet(pull, speed_squared.max(temperature / balls.mass(ball)), radius)
}

fn heat(state: &mut State, WarmContact { ball, other, .. }: WarmContact, solver: &mut Solver) -> Outcome {
    let mut set = state.joined_set(&[ball]);
    let State { rules, now, flight, account, .. } = state;
    let (member, contact) = (set.balls.partition_point(|&mate| mate < ball), set.contacts.len());
    let side_member = set.link((member, None, other), flight.balls(), rules, *now).map(|contact| contact.b);
    let Some((side_member, side)) = side_member.zip(rules.acting_side(other)) else { return Ok(()) };
    let temperature = rules.law_of(other).temperature.unwrap_or_default();
    let heat = solver.uninterrupted(|solver| leave(&mut set, contact, temperature, rules, *now, solver));
    account.side_heat.add_at(side as usize, heat.map_err(|error| Failure::of(error, &set))?);
    account.virials.add_with(|virials| {
        virials.add_set(&set, rules, |contact| contact.impulse);
        virials.add_work(set.work_of_impulses(rules));
    });
    account.ledger.add_impulses(&set, rules);
    if let Some(piston) = state.bodies().movable_handle(other) {
        let mut alone = state.set_of(&[piston]);
        alone.velocities[0] = set.velocities[side_member];
        state.set_crowd_velocities(alone);
    }
    state.set_crowd_velocities(set);
    Ok(())
}
