use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::row::Row;
use crate::model::twist::Twist;
use crate::solve::{Solver, SolverError};

/// Moves the set's balls the least distance, weighted by mass, that closes no gap past zero.
///
/// Distance is convex, so the linear condition n·(ΔB − ΔA) ≥ −gap leaves no real overlap among them. Joints
/// and turning bodies are met to first order, and need a few rounds.
pub fn separate(set: &mut ContactSet, solver: &mut Solver) -> Result<(), SolverError> {
    let tolerance =
        set.contacts.iter().map(|contact| contact.limits.slack() / 4.0).fold(f64::INFINITY, f64::min);
    // A row that fills its box may be too long by its own rounding. It then shares that overlap out.
    for slacks_left in [0.0, 1.5] {
        let row = |(index, c): (usize, &Contact)| Row {
            target: -c.gap - slacks_left * c.limits.slack(),
            ..c.normal_row(index)
        };
        let mut rows: Vec<Row> = set.contacts.iter().enumerate().map(row).collect();
        let mut shifts = vec![Twist::ZERO; set.bodies.len()];
        let outcome = solver.solve_rigid(&mut rows, (&set.bodies, &set.compounds), &mut shifts, tolerance);
        if outcome != Err(SolverError::NotConverged) {
            return outcome.map(|()| set.compounds.displace(&mut set.bodies, &shifts));
        }
    }
    Err(SolverError::Inseparable)
}
