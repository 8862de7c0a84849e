//! Coulomb friction: the rows along a contact's tangent, which also act on the balls' spins.
//!
//! A ball's *rim speed* is its spin times its radius. To the solver each rim is one more body, which comes
//! after the balls and moves along x.

use glam::DVec2;

use super::Fault;
use super::set::{Contact, ContactSet};
use crate::solve::active_set::{Row, Solver};

impl Contact {
    /// The rate at which the other body's surface slides past the ball's, along the normal turned left.
    pub fn slip(&self, velocities: &[DVec2], rims: &[f64]) -> f64 {
        self.normal.perp_dot(self.relative(velocities)) - self.members().map(|place| rims[place]).sum::<f64>()
    }

    /// The condition that this contact, in a set of `balls`, does not slip, kept by a push within `range`.
    pub fn grip_row(&self, balls: usize, range: [f64; 2]) -> Row {
        Row { normal: self.normal.perp(), range, rims: Some(balls), ..self.row() }
    }
}

impl ContactSet {
    /// Whether balls that move press on each other with friction, which has no exact course to follow.
    pub fn is_coupled_by_friction(&self) -> bool {
        let is_coupling = |c: &Contact| c.b.is_some() && c.friction > 0.0 && c.force > 0.0;
        self.contacts.iter().any(is_coupling) && self.velocities.iter().any(|&v| v != DVec2::ZERO)
    }

    pub fn slip(&self, contact: &Contact) -> f64 {
        contact.slip(&self.velocities, &self.rims)
    }

    pub fn is_sliding(&self, contact: &Contact) -> bool {
        self.slip(contact).abs() > self.speed_rounding()
    }

    /// Has `solver` change the velocities and the rim speeds.
    pub fn solve_velocities(&mut self, rows: &mut [Row], solver: &mut Solver) -> Result<(), Fault> {
        let weights = (&self.inverse_masses[..], &self.inverse_rim_masses[..]);
        solve_with_rims(rows, weights, (&mut self.velocities, &mut self.rims), solver)
    }

    /// Has `solver` change the accelerations of the balls and their rims.
    pub fn solve_accelerations(&mut self, rows: &mut [Row], solver: &mut Solver) -> Result<(), Fault> {
        let weights = (&self.inverse_masses[..], &self.inverse_rim_masses[..]);
        solve_with_rims(rows, weights, (&mut self.accelerations, &mut self.rim_accelerations), solver)
    }
}

fn solve_with_rims(
    rows: &mut [Row],
    (inverse_masses, inverse_rim_masses): (&[f64], &[f64]),
    (x, rims): (&mut Vec<DVec2>, &mut [f64]),
    solver: &mut Solver,
) -> Result<(), Fault> {
    if rows.iter().all(|row| row.rims.is_none()) {
        return solver.solve(rows, inverse_masses, x, 0.0);
    }
    x.extend(rims.iter().map(|&rim| DVec2::new(rim, 0.0)));
    let solved = solver.solve(rows, &[inverse_masses, inverse_rim_masses].concat(), x, 0.0);
    for (solved, rim) in x.drain(rims.len()..).zip(rims) {
        *rim = solved.x;
    }
    solved
}

/// After the impact law: the tangential impulses, each within μJ, that leave the least kinetic energy.
/// Returns whether any contact could give one.
pub fn rub(set: &mut ContactSet, solver: &mut Solver) -> Result<bool, Fault> {
    let limit = |contact: &Contact| contact.friction * contact.impulse;
    let rubbing = set.contacts.iter().filter(|contact| limit(contact) > 0.0);
    let mut rows: Vec<Row> = rubbing.map(|c| c.grip_row(set.len(), [-limit(c), limit(c)])).collect();
    if rows.is_empty() {
        return Ok(false);
    }
    set.solve_velocities(&mut rows, solver)?;
    for (contact, row) in set.contacts.iter_mut().filter(|contact| limit(contact) > 0.0).zip(rows) {
        contact.tangential_impulse = row.multiplier;
        contact.sticks = row.multiplier.abs() < row.range[1];
    }
    Ok(true)
}

/// The row of friction on a closed contact for the next `span` seconds, given its last normal force.
/// `middle` is its normal halfway through.
pub fn traction_row(set: &ContactSet, contact: &Contact, middle: DVec2, span: f64) -> Row {
    let limit = contact.friction * contact.force;
    let range =
        if set.is_sliding(contact) { [-limit.copysign(set.slip(contact)); 2] } else { [-limit, limit] };
    // The mean slip along the middle tangent is zero, so that a rolling contact does no work.
    let (sine, cosine) = (contact.normal.perp_dot(middle), contact.normal.dot(middle));
    let shortfall = contact.normal.perp_dot(contact.relative(&set.velocities)) * sine * sine / (1.0 + cosine);
    let target = if span > 0.0 { 2.0 * shortfall / span } else { 0.0 };
    Row { normal: middle.perp(), target, multiplier: contact.traction, ..contact.grip_row(set.len(), range) }
}
