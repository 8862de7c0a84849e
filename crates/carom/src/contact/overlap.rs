//! Removes a contact set's overlaps by moving its balls, without changing their velocities.

use crate::model::tolerance::{MOST_LIFT, SUM_ROUNDING};
use crate::model::{Compounds, ContactSet, Row, Rules, Twist};
use crate::solve::{Solved, Solver, SolverError};

/// The overlap that a removal may leave, as a fraction of the [slack](crate::model::tolerance::GapLimits::slack). It is
/// small enough not to cause another event at once.
const TOLERANCE: f64 = 0.25;
/// The overlap, in slacks, that each contact may keep if there is no room to remove it all. A line of balls that fills
/// its box may be too long by rounding.
const SHARED_OVERLAP: f64 = 1.5;

/// Moves the set's balls by the least distance, weighted by mass, that leaves no overlap.
///
/// Distance is convex, so the linear condition n·(ΔB − ΔA) ≥ −gap leaves no real overlap among the balls. Joints and
/// turning bodies are satisfied only to first order, and need a few calls.
pub fn separate(set: &mut ContactSet, solver: &mut Solver) -> Solved<()> {
    let slack = set.contacts.iter().map(|contact| contact.limits.slack()).fold(f64::INFINITY, f64::min);
    let tolerance = TOLERANCE * slack;
    if set.has_bent_bar() {
        // Straighten the bars first, without other rows: the rods of a bent bar ask for contradictory shifts.
        return shift(set, &mut [], set.compounds.straightening(), tolerance, solver);
    }
    for slacks_left in [0.0, SHARED_OVERLAP] {
        match shift(set, &mut gap_rows(set, slacks_left), set.compounds.clone(), tolerance, solver) {
            Err(SolverError::NotConverged) => {}
            outcome => return outcome,
        }
    }
    Err(SolverError::Inseparable)
}

/// Moves the set's balls by the least distance that gives each rod its length and closes each contact whose index is in
/// `closing`. Both hold to within rounding.
pub fn close_gaps(set: &mut ContactSet, closing: &[usize], solver: &mut Solver) -> Solved<()> {
    let mut rows = gap_rows(set, 0.0);
    closing.iter().for_each(|&index| rows[index] = rows[index].pulling_up_to(f64::INFINITY));
    let magnitude = set.bodies.iter().map(|body| body.position.abs().max_element()).fold(0.0, f64::max);
    shift(set, &mut rows, set.compounds.clone(), SUM_ROUNDING * magnitude, solver)
}

/// Returns rows for the shifts that leave each contact an overlap of at most `slacks_left` times its slack.
fn gap_rows(set: &ContactSet, slacks_left: f64) -> Vec<Row> {
    let targets = set.contacts.iter().map(|contact| -contact.gap - slacks_left * contact.limits.slack());
    set.normal_rows().zip(targets).map(|(row, target)| Row { target, ..row }).collect()
}

/// Moves the set by the least shifts that meet `rows`. If the solve fails, the set stays where it is.
fn shift(
    set: &mut ContactSet,
    rows: &mut [Row],
    compounds: Compounds,
    tolerance: f64,
    solver: &mut Solver,
) -> Solved<()> {
    let mut shifts = vec![Twist::ZERO; set.bodies.len()];
    solver.solve_rigid(rows, (&set.bodies, &compounds), &mut shifts, tolerance)?;
    set.compounds.displace(&mut set.bodies, &shifts);
    Ok(())
}

/// A budget for how far the removal of overlaps may move a set. In a wedge, or with contacts almost in line, a tiny
/// overlap would otherwise cause a huge move.
pub struct Allowance {
    /// The potential energy that the removal may still add, in joules.
    lift: f64,
    /// The furthest that a ball may be moved, in metres.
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

    /// Charges the move from `set` to `moved` to the budget. Returns whether the budget covers it.
    pub fn spend(&mut self, set: &ContactSet, moved: &ContactSet) -> bool {
        let mut balls = set.bodies[..set.len()].iter().zip(&moved.bodies);
        self.lift -= balls
            .clone()
            .map(|(from, to)| from.mass * from.field.dot(from.position - to.position))
            .sum::<f64>();
        self.lift >= 0.0 && balls.all(|(from, to)| from.position.distance(to.position) <= self.shift)
    }
}
