//! The forces on each ball, and the acceleration that they give it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::bodies::ball_states;
use super::forces::visit_forces;
use crate::engine::state::State;
use crate::model::tolerance::SPEED_ROUNDING;
use crate::model::{
    BallState, Body, Contact, ContactSet, Force, ForceKind, FreeBody, RigidBody, Spring, Twist, exported,
};

/// The free bodies of the balls with these sorted handles.
pub fn free_bodies(state: &State, handles: &[usize]) -> Vec<FreeBody> {
    let (balls, states) = (state.balls(), ball_states(state).collect::<Vec<_>>());
    let mut lists: Vec<Vec<Force>> =
        handles.iter().map(|&ball| forces_at_a_distance(state, ball, &states)).collect();
    let mut solved = BTreeMap::new();
    visit_forces(state, &mut |set| {
        for contact in &set.contacts {
            for place in [contact.a, contact.b] {
                if let Some(Ok(entry)) = set.bodies[place].id.ball().map(|ball| handles.binary_search(&ball))
                {
                    lists[entry].extend(forces_of_contact(state, set, contact, place));
                }
            }
        }
        solved.extend(set.balls.iter().copied().zip(set.accelerations.iter().map(|a| a.linear)));
    });
    let finish = |(&ball, forces): (&usize, Vec<Force>)| {
        let acceleration = solved.get(&ball).copied().unwrap_or_else(|| balls.acceleration(ball).linear);
        free_body(state, ball, &states[balls.indices.index_of(ball)], forces, acceleration)
    };
    handles.iter().zip(lists).map(finish).collect()
}

/// Adds to `forces` those that follow from the others: a table's, the welds' and the hand's. `solved` is the
/// acceleration that the ball's solve or path gives it.
fn free_body(state: &State, ball: usize, now: &BallState, mut forces: Vec<Force>, solved: DVec2) -> FreeBody {
    let (balls, table, mass) = (state.balls(), &state.rules.forces, now.mass);
    let sum = |forces: &[Force]| forces.iter().map(|force| DVec2::from(force.vector)).sum::<DVec2>();
    let is_rigid = balls.joints.welds.has(ball) || !balls.joints.bars().seats_of(ball).is_empty();
    let is_exact = !(balls.is_halted(ball) || now.is_stepped || balls.is_asleep(ball));
    let is_on_table = table.table_resistance > 0.0 && !now.is_held;
    // The kind of the force that makes up the rest of the solved acceleration.
    let remainder = if now.is_held {
        Some(ForceKind::Hand)
    } else if is_rigid {
        Some(ForceKind::Weld)
    } else {
        (is_on_table && is_exact).then_some(ForceKind::Resistance)
    };
    if is_on_table && remainder != Some(ForceKind::Resistance) {
        let pushed = RigidBody { field: sum(&forces) / mass, ..balls.body(ball, state.now) };
        let resistance = table.resistance(&pushed, Twist::linear(now.velocity.into())).linear;
        forces.push(at_centre(ForceKind::Resistance, None, resistance * mass));
    }
    // A step's change of velocity includes its impacts, and a halted ball has no acceleration yet.
    let is_solved = !balls.is_halted(ball) && (is_rigid || !now.is_stepped);
    let acceleration = if is_solved { solved } else { sum(&forces) / mass };
    forces.extend(remainder.map(|kind| at_centre(kind, None, acceleration * mass - sum(&forces))));
    let size = |force: &Force| DVec2::from(force.vector).length();
    let rounding = SPEED_ROUNDING * forces.iter().map(size).fold(0.0, f64::max);
    forces.retain(|force| size(force) > rounding);
    forces.sort_by_key(|force| (force.kind, force.source));
    FreeBody { mass, acceleration: exported(acceleration), forces }
}

/// The forces on `ball` that need no contact, if the balls are in these `states`.
pub(super) fn forces_at_a_distance(state: &State, ball: usize, states: &[BallState]) -> Vec<Force> {
    let (balls, laws) = (state.balls(), &state.rules.forces);
    let &BallState { position, velocity, radius, mass, .. } = &states[balls.indices.index_of(ball)];
    let mut forces = vec![at_centre(ForceKind::Weight, None, laws.gravity * mass)];
    forces.extend(balls.applied.on(ball).map(|applied| at_centre(ForceKind::Applied, None, applied.force)));
    forces.push(at_centre(ForceKind::Drag, None, balls.drags.on(ball, laws.drag).force(velocity.into())));
    for attractor in laws.attractors.iter() {
        let pull = attractor.mean_acceleration([DVec2::from(position) - attractor.position; 2], radius);
        forces.push(at_centre(ForceKind::Attraction, Some(Body::Attractor(attractor.index)), pull * mass));
    }
    for (index, spring) in balls.joints.springs.on(ball) {
        let pull = pull_of_spring(state, spring, states).1 * if spring.ball == ball { 1.0 } else { -1.0 };
        forces.push(at_centre(ForceKind::Spring, Some(Body::Spring(index)), pull));
    }
    forces
}

/// Returns the vector from a spring's ball to its far end, and the force on that ball.
pub(super) fn pull_of_spring(state: &State, spring: &Spring, states: &[BallState]) -> (DVec2, DVec2) {
    let of = |ball: usize| &states[state.balls().indices.index_of(ball)];
    let line = spring.line(|ball| of(ball).position.into(), &state.rules.space);
    let far_velocity = spring.far_end.ball().map_or(DVec2::ZERO, |far| of(far).velocity.into());
    let force = spring.law.mean_force([line; 2], far_velocity - DVec2::from(of(spring.ball).velocity));
    (line, force.elastic + force.damping)
}

/// The forces that `contact` puts on its body at `place` in `set`, which is a ball.
fn forces_of_contact(state: &State, set: &ContactSet, contact: &Contact, place: usize) -> Vec<Force> {
    let is_first = place == contact.a;
    let other =
        if is_first || contact.joint.is_some() { set.other(contact) } else { set.bodies[contact.a].id };
    let source = Some(state.rules.body(other.renumbered(|ball| state.balls().indices.index_of(ball))));
    if contact.joint.is_some() {
        let pull = if is_first { -contact.vector(contact.force) } else { contact.far_vector(contact.force) };
        return vec![at_centre(ForceKind::Tension, source, pull)];
    }
    // The direction in which the other body pushes this one.
    let inward = if is_first { -contact.normal } else { contact.normal };
    let arm = exported(inward * -set.bodies[place].radius);
    vec![
        Force { arm, ..at_centre(ForceKind::Normal, source, inward * contact.force.normal) },
        Force { arm, ..at_centre(ForceKind::Friction, source, inward.perp() * contact.force.friction) },
        at_centre(ForceKind::Resistance, source, inward.perp() * contact.force.resistance),
    ]
}

fn at_centre(kind: ForceKind, source: Option<Body>, vector: DVec2) -> Force {
    Force { kind, source, vector: exported(vector), arm: [0.0; 2] }
}
