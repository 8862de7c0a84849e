//! The forces on closed contacts, and the accelerations that they leave.

use glam::DVec2;

use super::Fault;
use super::friction::traction_row;
use super::set::{Contact, ContactSet};
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::model::tolerance::{BALANCE, SPEED_ROUNDING};
use crate::solve::active_set::{Row, Solver};

/// Passes in which friction and the normal forces that bound it must come to agree.
const FRICTION_PASSES: usize = 40;

/// Closes the contacts that have no normal speed, and those whose rebound is too small to open the
/// touching gap, and finds their forces. That last rule is what ends the endless bounces of e < 1.
/// Returns whether a rebound became rest.
pub fn settle(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Result<bool, Fault> {
    // Only a pull, or a ball that goes round a ring, can keep a contact loaded.
    let circles = |contact: &Contact| contact.curvature < 0.0 && set.velocities[contact.a] != DVec2::ZERO;
    if rules.pull() == 0.0 && !set.contacts.iter().any(circles) {
        return Ok(false);
    }
    let mut tried = vec![false; set.contacts.len()];
    let mut absorbed = false;
    loop {
        let rounding = set.speed_rounding();
        for contact in &mut set.contacts {
            contact.is_closed = contact.normal_speed(&set.velocities) <= rounding;
        }
        balance(set, rules, solver)?;
        let mut longest_hop = 0.0f64;
        for (contact, tried) in set.contacts.iter_mut().zip(&mut tried) {
            let u = contact.normal_speed(&set.velocities);
            let pull = -gap_acceleration(contact, &set.velocities, &set.accelerations);
            let returns = !contact.is_closed && pull > BALANCE * rules.pull();
            if returns && !*tried && contact.gap + u * u / (2.0 * pull) <= contact.limits.touch {
                (contact.is_closed, *tried) = (true, true);
                longest_hop = longest_hop.max(2.0 * u / pull);
            }
        }
        if longest_hop == 0.0 {
            return Ok(absorbed);
        }
        balance(set, rules, solver)?;
        absorb(set, longest_hop, 0.0, solver)?;
        absorbed = true;
    }
}

/// The second derivative of the gap: (aB − aA)·n + vt²/L.
fn gap_acceleration(contact: &Contact, velocities: &[DVec2], accelerations: &[DVec2]) -> f64 {
    let across = contact.normal.perp_dot(contact.relative(velocities));
    contact.normal.dot(contact.relative(accelerations)) + across * across * contact.curvature
}

/// Finds the forces at this instant, and which balls the floor supports and so resists.
fn balance(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Result<(), Fault> {
    for contact in &mut set.contacts {
        let on_floor =
            contact.is_closed && matches!(contact.other, Other::Surface(s) if rules.surfaces[s].is_floor());
        contact.resistance =
            (on_floor && rules.floor_resistance > 0.0).then(|| contact.resistance.unwrap_or(0.0));
    }
    loop {
        solve_forces(set, rules, 0.0, solver)?;
        let mut changed = false;
        for contact in set.contacts.iter_mut().filter(|contact| contact.resistance.is_some()) {
            let is_lifted = set.accelerations[contact.a].y > BALANCE * rules.gravity.length();
            if contact.force == 0.0 && (is_lifted || rules.gravity.y >= 0.0) {
                (contact.resistance, changed) = (None, true);
            }
        }
        if !changed {
            return Ok(());
        }
    }
}

/// Finds constant forces for the next `span` seconds; with `span` zero, those at this instant.
///
/// Each force acts along its normal at the middle of the span, as the set's present accelerations
/// predict it. With d the line of centres, |d1|² − |d0|² = (d1 + d0)·(d1 − d0): a force along d1 + d0
/// that leaves the gap as it was does no work, whether or not the prediction was good.
pub fn solve_forces(
    set: &mut ContactSet,
    rules: &Rules,
    span: f64,
    solver: &mut Solver,
) -> Result<(), Fault> {
    for _ in 0..FRICTION_PASSES {
        if solve_forces_once(set, rules, span, solver)? {
            return Ok(());
        }
    }
    Err(Fault::Unsolved)
}

/// Bounds friction by the last normal forces. Returns whether the new ones agree with those bounds.
fn solve_forces_once(
    set: &mut ContactSet,
    rules: &Rules,
    span: f64,
    solver: &mut Solver,
) -> Result<bool, Fault> {
    let mut rows = Vec::with_capacity(2 * set.contacts.len());
    for contact in set.contacts.iter().filter(|contact| contact.is_closed) {
        let velocity = contact.relative(&set.velocities);
        let mean_velocity = velocity + contact.relative(&set.accelerations) * (0.5 * span);
        let middle = contact.normal + mean_velocity * (0.5 * span * contact.curvature);
        let length = middle.length();
        let target = -contact.curvature * mean_velocity.dot(velocity) / length;
        rows.push(Row { normal: middle / length, target, multiplier: contact.force, ..contact.row() });
        if let Some(force) = contact.resistance {
            let limit = rules.floor_resistance / set.inverse_masses[contact.a];
            let sliding = set.velocities[contact.a].x;
            let range = if sliding == 0.0 { [-limit, limit] } else { [limit.copysign(sliding); 2] };
            rows.push(along_floor(contact, range, force));
        }
        if contact.friction > 0.0 {
            rows.push(traction_row(set, contact, middle / length, span));
        }
    }
    for (acceleration, &velocity) in set.accelerations.iter_mut().zip(&set.velocities) {
        *acceleration = rules.free_acceleration(velocity);
    }
    set.rim_accelerations.fill(0.0);
    set.solve_accelerations(&mut rows, solver)?;
    let rounding = SPEED_ROUNDING * rows.iter().map(|row| row.multiplier.abs()).fold(0.0, f64::max);
    let speed_rounding = set.speed_rounding();
    let (mut forces, mut agrees) = (rows.iter().map(|row| row.multiplier), true);
    for contact in &mut set.contacts {
        let mut next_if = |is_there: bool| if is_there { forces.next().unwrap_or(0.0) } else { 0.0 };
        let old_limit = contact.friction * contact.force;
        contact.force = next_if(contact.is_closed);
        contact.resistance = contact.resistance.map(|_| next_if(true));
        contact.traction = next_if(contact.is_closed && contact.friction > 0.0);
        let spare = contact.friction * contact.force - contact.traction.abs();
        let is_still = || {
            contact.slip(&set.velocities, &set.rims).abs() <= speed_rounding
                && contact.slip(&set.accelerations, &set.rim_accelerations).abs() <= BALANCE * rules.pull()
        };
        agrees &=
            spare >= -rounding && (spare <= rounding || contact.traction.abs() < old_limit || is_still());
    }
    Ok(agrees)
}

/// Removes the normal speed left on loaded contacts, and lets no touching one approach. A ball that
/// stands on the floor withstands this with `floor_resistance`, and a contact that rolls gains no slip.
///
/// A contact may hold on with no more impulse than its force gives in `duration`. In all it has then
/// only pushed, and a nearly redundant contact cannot bring a moving cluster to a halt.
pub fn absorb(
    set: &mut ContactSet,
    duration: f64,
    floor_resistance: f64,
    solver: &mut Solver,
) -> Result<(), Fault> {
    let mut rows = Vec::with_capacity(2 * set.contacts.len());
    let (mut contact_rows, mut grip_rows) = (Vec::with_capacity(set.contacts.len()), Vec::new());
    for (index, contact) in set.contacts.iter().enumerate() {
        if contact.force > 0.0 || contact.gap <= contact.limits.touch {
            contact_rows.push((index, rows.len()));
            rows.push(Row { range: [-contact.force * duration, f64::INFINITY], ..contact.row() });
        }
        if contact.resistance.is_some() && floor_resistance > 0.0 && set.velocities[contact.a].x == 0.0 {
            let limit = floor_resistance / set.inverse_masses[contact.a] * duration;
            rows.push(along_floor(contact, [-limit, limit], 0.0));
        }
        let limit = contact.friction * contact.force * duration;
        if limit > 0.0 && (contact.sticks || !set.is_sliding(contact)) {
            grip_rows.push((index, rows.len()));
            rows.push(contact.grip_row(set.len(), [-limit, limit]));
        }
    }
    set.solve_velocities(&mut rows, solver)?;
    for (index, row) in contact_rows {
        set.contacts[index].impulse += rows[row].multiplier;
    }
    for (index, row) in grip_rows {
        set.contacts[index].tangential_impulse += rows[row].multiplier;
    }
    set.drop_rounding_speeds();
    Ok(())
}

/// The condition that a ball does not move along the floor, kept by a push within `range`.
fn along_floor(contact: &Contact, range: [f64; 2], multiplier: f64) -> Row {
    Row { a: contact.a, b: None, normal: DVec2::X, target: 0.0, range, multiplier, rims: None }
}
