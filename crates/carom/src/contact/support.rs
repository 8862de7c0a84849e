//! The forces on closed contacts, and the accelerations that they leave.

use glam::DVec2;

use super::Fault;
use super::nearest::{Row, Solver};
use super::set::{Contact, ContactSet};
use crate::body::{Body, Side};
use crate::rules::Rules;
use crate::tolerance::BALANCE;

/// Closes the contacts that have no normal speed, and those whose rebound is too small to open the
/// touching gap, and finds their forces. That last rule is what ends the endless bounces of e < 1.
/// Returns whether a rebound became rest.
pub fn settle(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Result<bool, Fault> {
    // Between convex bodies, only gravity can keep a contact loaded.
    if rules.gravity == DVec2::ZERO {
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
            let returns = !contact.is_closed && pull > BALANCE * rules.gravity.length();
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
        let on_floor = contact.is_closed && contact.other == Body::Side(Side::Floor);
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
    }
    set.accelerations.fill(rules.gravity);
    solver.solve(&mut rows, &set.inverse_masses, &mut set.accelerations, 0.0)?;
    let mut forces = rows.iter().map(|row| row.multiplier);
    for contact in &mut set.contacts {
        contact.force = if contact.is_closed { forces.next().unwrap_or(0.0) } else { 0.0 };
        contact.resistance = contact.resistance.and_then(|_| forces.next());
    }
    Ok(())
}

/// Removes the normal speed left on loaded contacts, and lets no touching one approach. A ball that
/// stands on the floor withstands this with `floor_resistance`.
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
    let mut contact_rows = Vec::with_capacity(set.contacts.len());
    for (index, contact) in set.contacts.iter().enumerate() {
        if contact.force > 0.0 || contact.gap <= contact.limits.touch {
            contact_rows.push((index, rows.len()));
            rows.push(Row { range: [-contact.force * duration, f64::INFINITY], ..contact.row() });
        }
        if contact.resistance.is_some() && floor_resistance > 0.0 && set.velocities[contact.a].x == 0.0 {
            let limit = floor_resistance / set.inverse_masses[contact.a] * duration;
            rows.push(along_floor(contact, [-limit, limit], 0.0));
        }
    }
    solver.solve(&mut rows, &set.inverse_masses, &mut set.velocities, 0.0)?;
    for (index, row) in contact_rows {
        set.contacts[index].impulse += rows[row].multiplier;
    }
    set.drop_rounding_speeds();
    Ok(())
}

/// The condition that a ball does not move along the floor, kept by a push within `range`.
fn along_floor(contact: &Contact, range: [f64; 2], multiplier: f64) -> Row {
    Row { a: contact.a, b: None, normal: DVec2::X, target: 0.0, range, multiplier }
}
