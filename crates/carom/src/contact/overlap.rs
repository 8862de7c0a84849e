use glam::DVec2;

use super::Fault;
use super::set::{Contact, ContactSet};
use crate::solve::active_set::{Row, Solver};

/// Moves the set's balls the least distance, weighted by mass, that closes no gap past zero.
///
/// Distance is convex, so the linear condition n·(ΔB − ΔA) ≥ −gap leaves no real overlap among them.
pub fn separate(set: &mut ContactSet, solver: &mut Solver) -> Result<(), Fault> {
    let tolerance =
        set.contacts.iter().map(|contact| contact.limits.slack() / 4.0).fold(f64::INFINITY, f64::min);
    let mut solve = |allowed_slacks: f64| {
        let row = |c: &Contact| Row { target: -c.gap - allowed_slacks * c.limits.slack(), ..c.row() };
        let mut rows: Vec<Row> = set.contacts.iter().map(row).collect();
        let mut shifts = vec![DVec2::ZERO; set.len()];
        solver.solve(&mut rows, &set.inverse_masses, &mut shifts, tolerance).map(|()| shifts)
    };
    // A row that fills its box may be too long by its own rounding. It then shares that overlap out.
    let shifts = solve(0.0).or_else(|_| solve(1.5)).map_err(|fault| match fault {
        Fault::Unsolved => Fault::Inseparable,
        other => other,
    })?;
    for (position, shift) in set.positions.iter_mut().zip(shifts) {
        *position += shift;
    }
    Ok(())
}
