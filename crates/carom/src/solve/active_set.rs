//! The exact solver: an active-set method on the multipliers, in the manner of Lawson and Hanson.
//!
//! With J the rows, C their compliances, W the inverse masses and λ the multipliers, x = x₀ + W Jᵀ λ. A pass solves
//! (J W Jᵀ + C) Δλ = residual for the active rows, stops at the first multiplier that meets a bound, and activates the
//! rows still violated. Each pass starts from the true residual, so it also corrects the rounding of the pass before.
//! That lets the solver handle large mass ratios and redundant contacts.

use super::condition::Condition;
use super::skyline::Skyline;
use super::{Effort, Solved, SolverError};
use crate::model::tolerance::{
    BALANCE, LEAST_RESIDUAL, REGULARISATION, RESIDUAL_ACCEPTED, RESIDUAL_GOAL, SPEED_ROUNDING, SUM_ROUNDING,
    VIOLATION, larger,
};
use crate::model::{RigidBody, Twist};

/// The most entries that the Cholesky factor may have: 160 MB.
const LARGEST_FACTOR: usize = 20_000_000;
/// The passes that a solve may take, however few rows it has.
const MOST_PASSES: usize = 100;
/// The extra passes allowed for each row, since a row may be activated and dropped several times.
const MOST_PASSES_A_ROW: usize = 20;
/// The passes without progress after which the problem counts as having no solution.
const MOST_STALLS: usize = 24;
/// The most inner solves that are made to get friction to agree with the normal forces that bound it.
const FRICTION_PASSES: usize = 40;
/// The passes between activations of every row that is exactly met. Otherwise a load spreads by one contact a pass.
const SPREADING_PASSES: usize = 8;

/// The solver's working memory, which is kept between solves so that small problems allocate nothing.
#[derive(Default)]
pub struct ActiveSet {
    bounds: Vec<[f64; 2]>,
    factor: Skyline,
    /// The indices of the rows from which `factor` was computed.
    factored: Vec<usize>,
    /// The rows whose multipliers the next step changes.
    active: Vec<usize>,
    step: Vec<f64>,
    /// The residual of each row at the start of a pass.
    residuals: Vec<f64>,
    /// The pushes of the active rows, as a linked list for each body. The lists are empty between factorisations.
    lists: Vec<Option<PushList>>,
    pushes: Vec<ListedPush>,
}

/// The active rows that act on one body.
#[derive(Clone, Copy)]
struct PushList {
    /// The first such row's place among the active rows.
    first_row: usize,
    /// The index of the latest one's push.
    latest: usize,
}

struct ListedPush {
    /// The row's place among the active rows.
    row: usize,
    response: Twist,
    /// The index of the push on the same body before this one.
    earlier: Option<usize>,
}

/// How far a row's multiplier can move in the direction of `change` before it reaches a bound.
fn room(row: &impl Condition, [low, high]: [f64; 2], change: f64) -> f64 {
    if change > 0.0 { high - row.row().multiplier } else { row.row().multiplier - low }
}

impl ActiveSet {
    /// Moves `x` to the nearest vector that meets `rows`. Bounds that follow a load are held fixed through an inner
    /// solve, and updated until they agree with its answer.
    pub fn solve<C: Condition>(
        &mut self,
        rows: &mut [C],
        bodies: &[RigidBody],
        x: &mut [Twist],
        tolerance: f64,
        effort: &mut Effort,
    ) -> Solved<()> {
        if let [row] = rows {
            let [low, high] = row.row().range;
            row.set_multiplier((row.shortfall(x) / row.diagonal(bodies)).clamp(low, high));
            row.apply(row.row().multiplier, bodies, x);
            return effort.spend(1);
        }
        let scale = rows.iter().map(|row| larger(row.size(x), row.row().target.abs())).fold(0.0, larger);
        self.factored.clear();
        for pass in 0..FRICTION_PASSES {
            self.bounds.clear();
            let mut load = 0.0;
            for row in rows.iter_mut() {
                let ([low, high], applied) =
                    (row.row().bounds(load), if pass == 0 { 0.0 } else { row.row().multiplier });
                row.set_multiplier(row.row().multiplier.clamp(low, high));
                if row.row().multiplier != applied {
                    row.apply(row.row().multiplier - applied, bodies, x);
                }
                self.bounds.push([low, high]);
                load = if row.row().follows_load { load } else { row.row().multiplier };
            }
            self.solve_within_bounds(rows, bodies, x, [scale, tolerance.max(LEAST_RESIDUAL)], effort)?;
            if !rows.iter().any(|row| row.row().follows_load) {
                return Ok(());
            }
            let rounding =
                SPEED_ROUNDING * rows.iter().map(|row| row.row().multiplier.abs()).fold(0.0, f64::max);
            let agrees = |[load, row]: [&C; 2]| {
                let (bounds, residual) = (row.row().bounds(load.row().multiplier), row.residual(x));
                (bounds[0] - rounding..=bounds[1] + rounding).contains(&row.row().multiplier)
                    && (room(row, bounds, residual) <= rounding || residual.abs() <= BALANCE * scale)
            };
            let mut groups = rows.chunk_by(|_, next| next.row().follows_load);
            if groups.all(|group| group[1..].iter().all(|row| agrees([&group[0], row]))) {
                return Ok(());
            }
        }
        Err(SolverError::FrictionCycles)
    }

    fn solve_within_bounds<C: Condition>(
        &mut self,
        rows: &mut [C],
        bodies: &[RigidBody],
        x: &mut [Twist],
        [scale, tolerance]: [f64; 2],
        effort: &mut Effort,
    ) -> Solved<()> {
        let (mut least_error, mut stalls, mut was_blocked, mut free_passes) =
            (f64::INFINITY, 0, false, 0usize);
        for _ in 0..MOST_PASSES + MOST_PASSES_A_ROW * rows.len() {
            effort.spend(2 * rows.len())?;
            free_passes += usize::from(!was_blocked);
            let spreads = !was_blocked && stalls == 0 && free_passes.is_multiple_of(SPREADING_PASSES);
            let (mut error, mut is_acceptable) = (0.0f64, true);
            self.active.clear();
            self.residuals.clear();
            for (index, (row, &bounds)) in rows.iter().zip(&self.bounds).enumerate() {
                let (residual, size) = (row.residual(x), larger(row.size(x), scale));
                self.residuals.push(residual);
                let is_inside = bounds[0] < row.row().multiplier && row.row().multiplier < bounds[1];
                let is_met = residual.abs()
                    <= larger(size * if is_inside { RESIDUAL_GOAL } else { VIOLATION }, tolerance);
                let is_violated = !is_met && room(row, bounds, residual) > 0.0;
                if is_inside || (is_violated && !was_blocked) || (is_met && spreads) {
                    self.active.push(index);
                }
                if is_violated {
                    let cancellation = || SUM_ROUNDING * row.row().multiplier.abs() * row.diagonal(bodies);
                    let [narrow, wide] = RESIDUAL_ACCEPTED.map(|share| share * size);
                    is_acceptable =
                        is_acceptable && residual.abs() <= wide && residual.abs() <= narrow + cancellation();
                    error = larger(residual.abs(), error);
                }
                if !residual.is_finite() {
                    return Err(SolverError::NotConverged);
                }
            }
            let is_stalled = error > 0.5 * least_error && self.active == self.factored;
            if error == 0.0 || (is_stalled && is_acceptable) {
                return Ok(());
            }
            stalls += usize::from(is_stalled);
            if stalls > MOST_STALLS + rows.len() {
                break;
            }
            least_error = if self.active == self.factored { least_error.min(error) } else { error };
            self.find_step(rows, bodies, effort)?;
            // The regularisation swamps nearly dependent rows, so plain steps would hardly move them.
            let length = if is_stalled && stalls % 2 == 1 { self.best_length(rows, bodies, x) } else { 1.0 };
            was_blocked = self.take_step(rows, bodies, x, length);
        }
        Err(SolverError::NotConverged)
    }

    /// Finds the change of multipliers that meets the active rows. A row is deactivated if its multiplier is at a bound
    /// and the change points beyond that bound.
    fn find_step<C: Condition>(
        &mut self,
        rows: &[C],
        bodies: &[RigidBody],
        effort: &mut Effort,
    ) -> Solved<()> {
        loop {
            if self.active != self.factored {
                let outcome = self.factorise(rows, bodies, effort);
                for &index in &self.active {
                    rows[index].pushes().for_each(|(body, _)| self.lists[body] = None);
                }
                outcome?;
            }
            self.step.clear();
            self.step.extend(self.active.iter().map(|&index| self.residuals[index]));
            self.factor.solve(&mut self.step);
            effort.spend(self.factor.entries() / 4)?;
            let mut changes = self.step.iter();
            self.active.retain(|&i| {
                changes.next().is_some_and(|&change| room(&rows[i], self.bounds[i], change) > 0.0)
            });
            if self.active.len() == self.step.len() {
                return Ok(());
            }
        }
    }

    fn factorise<C: Condition>(
        &mut self,
        rows: &[C],
        bodies: &[RigidBody],
        effort: &mut Effort,
    ) -> Solved<()> {
        let Self { lists, pushes, factor, .. } = self;
        if lists.len() < bodies.len() {
            lists.resize(bodies.len(), None);
        }
        pushes.clear();
        factor.clear();
        self.factored.clone_from(&self.active);
        for (place, row) in self.active.iter().map(|&index| &rows[index]).enumerate() {
            let mut first = place;
            for (body, push) in row.pushes() {
                if bodies[body].is_movable() {
                    let (old, response) = (lists[body], bodies[body].response(push));
                    let first_row = old.map_or(place, |list| list.first_row);
                    (lists[body], first) =
                        (Some(PushList { first_row, latest: pushes.len() }), first.min(first_row));
                    pushes.push(ListedPush { row: place, response, earlier: old.map(|list| list.latest) });
                }
            }
            let width = place - first + 1;
            let entries = factor.add_row(width);
            for (body, push) in row.pushes() {
                let mut next = lists[body].map(|list| list.latest);
                while let Some(other) = next.map(|index| &pushes[index]) {
                    entries[other.row - first] += push.dot(other.response);
                    next = other.earlier;
                }
            }
            entries[width - 1] += row.row().compliance;
            let padding = REGULARISATION * entries[width - 1];
            entries[width - 1] += padding;
            factor.factor_last_row(padding);
            effort.spend(4 + width + width * width / 16)?;
            if factor.entries() > LARGEST_FACTOR {
                return Err(SolverError::TooManyContacts);
            }
        }
        Ok(())
    }

    /// The multiple of the step that lowers the objective most: an exact line search.
    fn best_length<C: Condition>(&self, rows: &[C], bodies: &[RigidBody], x: &[Twist]) -> f64 {
        let (mut shift, mut gain, mut stored) = (vec![Twist::ZERO; x.len()], 0.0, 0.0);
        for (&index, &change) in self.active.iter().zip(&self.step) {
            rows[index].apply(change, bodies, &mut shift);
            gain += change * rows[index].residual(x);
            stored += rows[index].row().compliance * change * change;
        }
        let cost: f64 = shift.iter().zip(bodies).map(|(&shift, body)| body.dot(shift, shift)).sum();
        (gain / (cost + stored)).clamp(1.0, 1.0 / REGULARISATION)
    }

    /// Takes `length` times the step, or less if a multiplier reaches a bound first. Returns whether one did.
    fn take_step<C: Condition>(
        &self,
        rows: &mut [C],
        bodies: &[RigidBody],
        x: &mut [Twist],
        length: f64,
    ) -> bool {
        let steps = || {
            self.active.iter().zip(&self.step).map(|(&index, &change)| (index, self.bounds[index], change))
        };
        let limit = |row: &C, bounds, change: f64| room(row, bounds, change) / change.abs();
        let taken =
            steps().map(|(index, bounds, change)| limit(&rows[index], bounds, change)).fold(length, f64::min);
        for (index, bounds, change) in steps() {
            let row = &mut rows[index];
            row.apply(taken * change, bodies, x);
            row.set_multiplier(if limit(row, bounds, change) <= taken {
                bounds[usize::from(change > 0.0)]
            } else {
                (row.row().multiplier + taken * change).clamp(bounds[0], bounds[1])
            });
        }
        taken < length
    }
}
