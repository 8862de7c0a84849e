//! Two solvers for one problem: the vector nearest to a given one, weighted by mass, that meets a list of
//! [rows](crate::model::row). Impacts, support, friction, overlap removal and a crowd's step are all of that
//! kind. Neither solver knows what a ball is.

mod active_set;
mod batches;
mod blocks;
mod condition;
mod gauss_seidel;
mod packed_rows;
mod skyline;
#[cfg(test)]
mod tests;
mod vectors;

use self::active_set::ActiveSet;
pub use self::gauss_seidel::GaussSeidel;
use crate::model::{Compounds, RigidBody, Row, Twist, WideRow};

/// A problem with fewer bodies is not cut into blocks, and has no use for threads.
pub const FEWEST_BODIES_FOR_THREADS: usize = 2 * blocks::FEWEST_BODIES;

/// The work between two calls that ask the caller whether to go on: about a millisecond.
const WORK_BETWEEN_POLLS: u64 = 200_000;

/// The outcome of anything that needs a solve.
pub type Solved<T> = Result<T, SolverError>;

/// Why a solve has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverError {
    NotConverged,
    /// The normal forces and the friction that they bound have not come to agree.
    FrictionCycles,
    /// The solve has used up its [`Effort::limit`].
    OverBudget,
    /// The caller has asked to stop.
    Interrupted,
    EnergyGain,
    EndlessWave,
    Inseparable,
    Coincident,
    TooManyContacts,
    TooFast,
}

impl SolverError {
    /// Whether the solve was ended from outside, so that a second try would end in the same way.
    pub fn is_final(self) -> bool {
        matches!(self, Self::OverBudget | Self::Interrupted)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::NotConverged | Self::FrictionCycles | Self::OverBudget | Self::Interrupted => {
                "the solver could not find the contact forces; try less extreme masses"
            }
            Self::TooFast => "a speed has passed the limit of 1e20 m/s; drive or heat the balls less",
            Self::EnergyGain => "the energy would rise, even over a much shorter interval",
            Self::EndlessWave => "a blow passes back and forth too many times; try less extreme masses",
            Self::Inseparable => {
                "there is no room to remove the overlap; make room, or make the radii smaller"
            }
            Self::Coincident => {
                "the centres coincide, or one lies on an obstacle, so nothing says which way to part them; move one"
            }
            Self::TooManyContacts => {
                "there are more contacts than can be solved at once; leave gaps between the balls"
            }
        }
    }
}

/// Counts work, in visits to a row. The count follows from the problem alone, so a limit on it falls at the
/// same point on every machine.
#[derive(Default)]
pub struct Effort<'a> {
    pub spent: u64,
    pub limit: Option<u64>,
    pub keep_going: Option<&'a mut dyn FnMut() -> bool>,
    /// Whether the solve runs in the world's own pool of threads, and may use them.
    pub is_parallel: bool,
}

impl Effort<'_> {
    pub fn may_go_on(&mut self) -> bool {
        self.keep_going.as_mut().is_none_or(|ask| ask())
    }

    pub fn spend(&mut self, work: usize) -> Solved<()> {
        let polls = self.spent / WORK_BETWEEN_POLLS;
        self.spent += work as u64;
        if self.spent / WORK_BETWEEN_POLLS > polls && !self.may_go_on() {
            return Err(SolverError::Interrupted);
        }
        if self.limit.is_some_and(|limit| self.spent > limit) { Err(SolverError::OverBudget) } else { Ok(()) }
    }
}

/// The exact solver, with its working memory.
#[derive(Default)]
pub struct Solver<'a> {
    pub effort: Effort<'a>,
    active_set: ActiveSet,
}

impl Solver<'_> {
    /// Moves `x` to the nearest vector that meets `rows`, to rounding or to `tolerance` if that is wider. Each of the
    /// `compounds` moves as one body, and balls on bars stay on them.
    pub fn solve_rigid(
        &mut self,
        rows: &mut [Row],
        (bodies, compounds): (&[RigidBody], &Compounds),
        x: &mut [Twist],
        tolerance: f64,
    ) -> Solved<()> {
        let Self { active_set, effort } = self;
        let mut solve = |rows: &mut [Row], bodies: &[RigidBody], x: &mut [Twist]| {
            if compounds.beads.is_empty() {
                return active_set.solve(rows, bodies, x, tolerance, effort);
            }
            let mut wide: Vec<WideRow> =
                rows.iter().map(|&row| row.into()).chain(compounds.bead_rows(bodies.len())).collect();
            let outcome = active_set.solve(&mut wide, bodies, x, tolerance, effort);
            rows.iter_mut().zip(wide).for_each(|(row, wide)| *row = wide.row);
            outcome
        };
        if compounds.is_empty() {
            return solve(rows, bodies, x);
        }
        let mut reduced: Vec<Row> = rows.iter().map(|row| compounds.reduced_row(row, x.len())).collect();
        let mut all = [&*x, &compounds.reduce(x)].concat();
        let outcome = solve(&mut reduced, &compounds.appended_to(bodies), &mut all);
        rows.iter_mut().zip(reduced).for_each(|(row, reduced)| row.multiplier = reduced.multiplier);
        let (balls, motions) = all.split_at(x.len());
        x.copy_from_slice(balls);
        compounds.expand(motions, x);
        outcome
    }

    /// Runs `action` without asking the caller whether to go on, because it could not be resumed.
    pub fn uninterrupted<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let keep_going = self.effort.keep_going.take();
        let outcome = action(self);
        self.effort.keep_going = keep_going;
        outcome
    }

    /// Runs `action`, whose solves fail once they have together done more than `work`.
    pub fn within<T>(&mut self, work: Option<u64>, action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.effort.limit;
        self.effort.limit = work.map(|work| self.effort.spent + work).into_iter().chain(outer).min();
        let outcome = action(self);
        self.effort.limit = outer;
        outcome
    }
}
