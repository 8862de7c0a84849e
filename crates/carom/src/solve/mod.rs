//! Two solvers for one problem: find the vector nearest to a given one, weighted by mass, that meets a list of
//! [rows](crate::model::row). The vector holds the bodies' velocities, accelerations or shifts. Impacts, support,
//! friction, overlap removal and a crowd's step all have this form. Neither solver knows what a ball is.

mod active_set;
mod batches;
mod blocks;
mod condition;
mod corrections;
mod gauss_seidel;
mod lanes;
mod packed_rows;
mod single_rows;
mod skyline;
#[cfg(test)]
mod tests;

use self::active_set::ActiveSet;
pub use self::gauss_seidel::GaussSeidel;
use crate::model::{Compounds, RigidBody, Row, Twist, WideRow};

/// The fewest bodies at which a problem is cut into blocks. A smaller problem has no use for threads.
pub const FEWEST_BODIES_FOR_THREADS: usize = 2 * blocks::FEWEST_BODIES;

/// The work between two calls of `keep_going`, in visits to a row. It takes about a millisecond.
const WORK_BETWEEN_POLLS: u64 = 200_000;

pub type Solved<T> = Result<T, SolverError>;

/// Why a solve has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverError {
    NotConverged,
    /// The iteration between the normal forces and the friction that they bound has not converged.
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
    /// An obstacle that moves, or growth, leaves the balls no room.
    Crushed,
}

impl SolverError {
    /// Whether the solve was interrupted or ran out of budget, so that a second try would end in the same way.
    pub fn is_final(self) -> bool {
        matches!(self, Self::OverBudget | Self::Interrupted)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::NotConverged | Self::FrictionCycles | Self::OverBudget | Self::Interrupted => {
                "the solver could not find the contact forces; try less extreme masses"
            }
            Self::TooFast => "a speed has passed the limit of 1e20 m/s; drive or heat the balls less",
            Self::Crushed => "the balls are being crushed",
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

/// Counts a solve's work, in visits to a row. The count depends only on the problem, so a limit on it is reached at the
/// same point on every machine.
#[derive(Default)]
pub struct Effort<'a> {
    pub spent: u64,
    pub limit: Option<u64>,
    pub keep_going: Option<&'a mut dyn FnMut() -> bool>,
    /// Whether the solve runs inside the world's own thread pool, and so may use its threads.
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
    /// Moves `x` to the nearest vector that meets `rows`, to within rounding or `tolerance`, whichever is larger. Each
    /// of the `compounds` moves as one body, and balls on bars stay on their bars.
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

    /// Runs `action` with interruptions switched off. This is for work that could not be resumed.
    pub fn uninterrupted<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let keep_going = self.effort.keep_going.take();
        let outcome = action(self);
        self.effort.keep_going = keep_going;
        outcome
    }

    /// Runs `action` with a budget: its solves fail once their total work exceeds `work`.
    pub fn within<T>(&mut self, work: Option<u64>, action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.effort.limit;
        self.effort.limit = work.map(|work| self.effort.spent + work).into_iter().chain(outer).min();
        let outcome = action(self);
        self.effort.limit = outer;
        outcome
    }
}
