//! Removes a contact set's overlaps, by position alone.

use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::row::Row;
use crate::model::rules::Rules;
use crate::model::tolerance::{MOST_LIFT, SUM_ROUNDING};
use crate::model::twist::Twist;
use crate::solve::{Solver, SolverError};

/// Moves the set's balls the least distance, weighted by mass, that closes no gap past zero.
///
/// Distance is convex, so the linear condition n·(ΔB − ΔA) ≥ −gap leaves no real overlap among them. Joints
/// and turning bodies are met to first order, and need a few rounds.
pub fn separate(set: &mut ContactSet, solver: &mut Solver) -> Result<(), SolverError> {
    let tolerance =
        set.contacts.iter().map(|contact| contact.limits.slack() / 4.0).fold(f64::INFINITY, f64::min);
    if set.has_bent_bar() {
        // This comes first and alone: the rods of a bent bar ask for shifts that contradict each other.
        let mut shifts = vec![Twist::ZERO; set.bodies.len()];
        solver.solve_rigid(&mut [], (&set.bodies, &set.compounds.straightening()), &mut shifts, tolerance)?;
        set.compounds.displace(&mut set.bodies, &shifts);
        return Ok(());
    }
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

/// Moves the set's balls the least distance that gives each rod its length, and each contact in `closing` no gap, both
/// to rounding.
pub fn close_gaps(set: &mut ContactSet, closing: &[usize], solver: &mut Solver) -> Result<(), SolverError> {
    let row = |(index, c): (usize, &Contact)| Row { target: -c.gap, ..c.normal_row(index) };
    let mut rows: Vec<Row> = set.contacts.iter().enumerate().map(row).collect();
    for &index in closing {
        rows[index].range[0] = f64::NEG_INFINITY;
    }
    let magnitude = set.bodies.iter().map(|body| body.position.abs().max_element()).fold(0.0, f64::max);
    let mut shifts = vec![Twist::ZERO; set.bodies.len()];
    solver.solve_rigid(&mut rows, (&set.bodies, &set.compounds), &mut shifts, SUM_ROUNDING * magnitude)?;
    set.compounds.displace(&mut set.bodies, &shifts);
    Ok(())
}

/// How far the removal of overlaps may take a set. In a wedge or a toggle it is out of all proportion to them.
pub struct Allowance {
    /// The potential energy that may still be added, and the longest shift of a ball.
    lift: f64,
    shift: f64,
}

impl Allowance {
    pub fn of(set: &ContactSet, rules: &Rules) -> Self {
        let depth: f64 = set.contacts.iter().map(|contact| contact.violation(contact.gap).max(0.0)).sum();
        let depth = depth + set.compounds.bending();
        let touch = set.contacts.iter().map(|contact| contact.limits.touch).fold(0.0, f64::max);
        let height = (MOST_LIFT[0] * depth).max(MOST_LIFT[1] * touch);
        let radius = set.bodies[..set.len()].iter().map(|body| body.radius).fold(f64::INFINITY, f64::min);
        Self {
            lift: set.mass() * (set.gravity(rules) + rules.forces.piston_pull) * height,
            shift: height.max(rules.crowd_overlap * radius),
        }
    }

    /// Takes out the way from `set` to `parted`. Returns whether it was allowed.
    pub fn spend(&mut self, set: &ContactSet, parted: &ContactSet) -> bool {
        let mut balls = set.bodies[..set.len()].iter().zip(&parted.bodies);
        self.lift -= balls
            .clone()
            .map(|(from, to)| from.mass * from.field.dot(from.position - to.position))
            .sum::<f64>();
        self.lift >= 0.0 && balls.all(|(from, to)| from.position.distance(to.position) <= self.shift)
    }
}
