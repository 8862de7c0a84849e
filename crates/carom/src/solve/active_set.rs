//! The one solver: the nearest vector, weighted by mass, with n·(xB − xA) ≥ target in each row.
//!
//! Impacts, support, overlap removal and floor resistance are all this problem. It is solved for the
//! rows' multipliers by an active-set method in the manner of Lawson and Hanson: solve the rows in use
//! exactly, stop at the first multiplier that meets a bound, and take in the rows still violated. Each
//! pass starts from the true residual, so it also refines away the rounding of the one before, which
//! is what carries large mass ratios and redundant contacts.

use glam::DVec2;

use super::skyline::Skyline;
use crate::contact::Fault;
use crate::model::tolerance::{REGULARISATION, RESIDUAL_ACCEPTED, RESIDUAL_GOAL, VIOLATION};

/// The most entries the factor may have: 160 MB.
const LARGEST_FACTOR: usize = 20_000_000;
/// Passes that bring no progress before the problem counts as having no solution.
const MOST_STALLS: usize = 24;

/// One condition between ball `a` and either ball `b` or something fixed.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub a: usize,
    pub b: Option<usize>,
    /// From `a` towards `b`.
    pub normal: DVec2,
    pub target: f64,
    /// The bounds of `multiplier`. At the upper one, the condition gives way.
    pub range: [f64; 2],
    /// A first guess going in, and the force, impulse or shift coming out.
    pub multiplier: f64,
    /// For friction, how far after each ball its rim comes in the vector.
    pub rims: Option<usize>,
}

impl Row {
    pub fn relative(&self, x: &[DVec2]) -> DVec2 {
        self.b.map_or(DVec2::ZERO, |b| x[b]) - x[self.a]
    }

    /// Pushes the two bodies apart by `amount`.
    pub fn apply(&self, amount: f64, inverse_masses: &[f64], x: &mut [DVec2]) {
        x[self.a] -= self.normal * (amount * inverse_masses[self.a]);
        if let Some(b) = self.b {
            x[b] += self.normal * (amount * inverse_masses[b]);
        }
        if let Some(rims) = self.rims {
            x[rims + self.a].x -= amount * inverse_masses[rims + self.a];
            self.b.iter().for_each(|b| x[rims + b].x -= amount * inverse_masses[rims + b]);
        }
    }

    /// The sum of `value` over its movable balls, whose places are counted from `first`.
    fn sum(&self, first: usize, value: impl Fn(usize) -> f64) -> f64 {
        value(first + self.a) + self.b.map_or(0.0, |b| value(first + b))
    }

    fn shortfall(&self, x: &[DVec2]) -> f64 {
        self.target - self.normal.dot(self.relative(x))
            + self.rims.map_or(0.0, |rims| self.sum(rims, |rim| x[rim].x))
    }

    fn inverse_mass(&self, w: &[f64]) -> f64 {
        self.sum(0, |ball| w[ball]) + self.rims.map_or(0.0, |rims| self.sum(rims, |rim| w[rim]))
    }

    /// Each movable ball and rim, with the direction in which the multiplier pushes it.
    fn pushes(&self) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let rim = |ball: Option<usize>| Some((self.rims? + ball?, DVec2::NEG_X));
        [Some((self.a, -self.normal)), self.b.map(|b| (b, self.normal)), rim(Some(self.a)), rim(self.b)]
            .into_iter()
            .flatten()
    }

    fn size(&self, x: &[DVec2]) -> f64 {
        let balls = x[self.a].abs().max(self.b.map_or(DVec2::ZERO, |b| x[b].abs())).max_element();
        balls + self.rims.map_or(0.0, |rims| self.sum(rims, |rim| x[rim].x.abs()))
    }

    /// How far the multiplier can move in the direction of `change`.
    fn room(&self, change: f64) -> f64 {
        if change > 0.0 { self.range[1] - self.multiplier } else { self.multiplier - self.range[0] }
    }

    fn is_inside_range(&self) -> bool {
        self.range[0] < self.multiplier && self.multiplier < self.range[1]
    }
}

/// The solver's working memory, kept so that small problems allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    factor: Skyline,
    /// The rows that `factor` belongs to.
    factored: Vec<usize>,
    /// The rows whose multipliers the next step changes.
    active: Vec<usize>,
    step: Vec<f64>,
    matrix_row: Vec<f64>,
    /// For each ball, the active rows on it and their push. Empty between factorisations.
    rows_on_ball: Vec<Vec<(usize, DVec2)>>,
}

impl Solver {
    /// Moves `x` to the nearest vector that satisfies `rows`, to rounding or to `tolerance` if that is
    /// wider.
    pub fn solve(
        &mut self,
        rows: &mut [Row],
        w: &[f64],
        x: &mut [DVec2],
        tolerance: f64,
    ) -> Result<(), Fault> {
        if let [row] = rows {
            row.multiplier = (row.shortfall(x) / row.inverse_mass(w)).clamp(row.range[0], row.range[1]);
            row.apply(row.multiplier, w, x);
            return Ok(());
        }
        let scale = rows.iter().map(|row| row.size(x).max(row.target.abs())).fold(0.0, f64::max);
        for row in rows.iter_mut() {
            row.multiplier = row.multiplier.clamp(row.range[0], row.range[1]);
            row.apply(row.multiplier, w, x);
        }
        self.factored.clear();
        let (mut least_error, mut stalls, mut was_blocked) = (f64::INFINITY, 0, false);
        for _ in 0..100 + 20 * rows.len() {
            let (mut error, mut is_acceptable) = (0.0f64, true);
            self.active.clear();
            for (index, row) in rows.iter().enumerate() {
                let (shortfall, size) = (row.shortfall(x), scale.max(row.size(x)));
                let share = if row.is_inside_range() { RESIDUAL_GOAL } else { VIOLATION };
                let is_violated = shortfall.abs() > tolerance.max(share * size) && row.room(shortfall) > 0.0;
                if row.is_inside_range() || (is_violated && !was_blocked) {
                    self.active.push(index);
                }
                if is_violated {
                    let cancellation = 16.0 * f64::EPSILON * row.multiplier.abs() * row.inverse_mass(w);
                    let [narrow, wide] = RESIDUAL_ACCEPTED.map(|share| share * size);
                    is_acceptable &= shortfall.abs() <= (narrow + cancellation).min(wide);
                    error = error.max(shortfall.abs());
                }
                if !shortfall.is_finite() {
                    return Err(Fault::Unsolved);
                }
            }
            if error == 0.0 {
                return Ok(());
            }
            let is_stalled = error > 0.5 * least_error && self.active == self.factored;
            if is_stalled && is_acceptable {
                return Ok(());
            }
            stalls += usize::from(is_stalled);
            if stalls > MOST_STALLS + rows.len() {
                break;
            }
            least_error = if self.active == self.factored { least_error.min(error) } else { error };
            self.find_step(rows, w, x)?;
            // Nearly dependent rows lie under the regularisation, where plain steps only creep.
            let length = if is_stalled && stalls % 2 == 1 { self.best_length(rows, w, x) } else { 1.0 };
            was_blocked = self.take_step(rows, w, x, length);
        }
        Err(Fault::Unsolved)
    }

    /// Solves the active rows, less any that would leave their range at once.
    fn find_step(&mut self, rows: &[Row], w: &[f64], x: &[DVec2]) -> Result<(), Fault> {
        loop {
            if self.active != self.factored {
                self.factorise(rows, w)?;
            }
            self.step.clear();
            self.step.extend(self.active.iter().map(|&index| rows[index].shortfall(x)));
            self.factor.solve(&mut self.step);
            let mut changes = self.step.iter();
            self.active.retain(|&index| changes.next().is_some_and(|&change| rows[index].room(change) > 0.0));
            if self.active.len() == self.step.len() {
                return Ok(());
            }
        }
    }

    fn factorise(&mut self, rows: &[Row], w: &[f64]) -> Result<(), Fault> {
        if self.rows_on_ball.len() < w.len() {
            self.rows_on_ball.resize(w.len(), Vec::new());
        }
        self.factor.clear();
        self.factored.clone_from(&self.active);
        for (place, row) in self.active.iter().map(|&index| &rows[index]).enumerate() {
            if self.factor.entries() > LARGEST_FACTOR {
                break;
            }
            row.pushes().for_each(|(ball, push)| self.rows_on_ball[ball].push((place, push)));
            let first = row.pushes().map(|(ball, _)| self.rows_on_ball[ball][0].0).fold(place, usize::min);
            self.matrix_row.clear();
            self.matrix_row.resize(place - first + 1, 0.0);
            for (ball, push) in row.pushes() {
                for &(other, other_push) in &self.rows_on_ball[ball] {
                    self.matrix_row[other - first] += w[ball] * push.dot(other_push);
                }
            }
            let padding = REGULARISATION * row.inverse_mass(w);
            self.matrix_row[place - first] += padding;
            self.factor.push_row(&self.matrix_row, padding);
        }
        for &index in &self.active {
            rows[index].pushes().for_each(|(ball, _)| self.rows_on_ball[ball].clear());
        }
        if self.factor.entries() > LARGEST_FACTOR { Err(Fault::TooManyContacts) } else { Ok(()) }
    }

    /// The multiple of the step that gains the most.
    fn best_length(&self, rows: &[Row], w: &[f64], x: &[DVec2]) -> f64 {
        let mut shift = vec![DVec2::ZERO; x.len()];
        let mut gain = 0.0;
        for (&index, &change) in self.active.iter().zip(&self.step) {
            rows[index].apply(change, w, &mut shift);
            gain += change * rows[index].shortfall(x);
        }
        let cost: f64 = shift.iter().zip(w).map(|(shift, w)| shift.length_squared() / w).sum();
        (gain / cost).clamp(1.0, 1.0 / REGULARISATION)
    }

    /// Takes `length` times the step, or less if a multiplier meets a bound. Returns whether one did.
    fn take_step(&self, rows: &mut [Row], w: &[f64], x: &mut [DVec2], length: f64) -> bool {
        let steps = || self.active.iter().copied().zip(self.step.iter().copied());
        let limit = |row: &Row, change: f64| row.room(change) / change.abs();
        let taken = steps().map(|(index, change)| limit(&rows[index], change)).fold(length, f64::min);
        for (index, change) in steps() {
            let row = &mut rows[index];
            row.apply(taken * change, w, x);
            row.multiplier = if limit(row, change) <= taken {
                row.range[usize::from(change > 0.0)]
            } else {
                (row.multiplier + taken * change).clamp(row.range[0], row.range[1])
            };
        }
        taken < length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    fn pushing(a: usize, b: Option<usize>, normal: DVec2, target: f64) -> Row {
        Row { a, b, normal, target, range: [0.0, f64::INFINITY], multiplier: 0.0, rims: None }
    }

    /// The problem is convex, so these conditions (Karush, Kuhn and Tucker's) prove the solution.
    #[test]
    fn random_redundant_problems_meet_the_optimality_conditions() {
        let mut random = Random::new(3);
        let mut solver = Solver::default();
        for _ in 0..3000 {
            let balls = random.between(2.0, 12.0) as usize;
            let w: Vec<f64> = (0..balls).map(|_| libm::pow(10.0, random.between(-3.0, 3.0))).collect();
            let free: Vec<DVec2> = (0..balls).map(|_| DVec2::new(random.normal(), random.normal())).collect();
            let mut rows = Vec::new();
            for _ in 0..random.between(2.0, 3.0 * balls as f64) as usize {
                let [a, b] = [balls, balls + 2].map(|end| random.between(0.0, end as f64) as usize);
                let normal = DVec2::new(random.normal(), random.normal()).normalize();
                let mut row = pushing(a, (b < balls && b != a).then_some(b), normal, 0.0);
                if random.between(0.0, 1.0) < 0.2 {
                    row.range = [-0.5, 0.5];
                }
                rows.extend(std::iter::repeat_n(row, if random.between(0.0, 1.0) < 0.1 { 2 } else { 1 }));
            }
            let mut x = free.clone();
            solver.solve(&mut rows, &w, &mut x, 0.0).unwrap();

            let mut rebuilt = free.clone();
            for row in &rows {
                row.apply(row.multiplier, &w, &mut rebuilt);
                let shortfall = row.shortfall(&x);
                assert!((row.range[0]..=row.range[1]).contains(&row.multiplier));
                assert!(
                    shortfall.abs() < 1e-9 || row.room(shortfall) == 0.0,
                    "{row:?} is short by {shortfall}"
                );
            }
            assert!(rebuilt.iter().zip(&x).all(|(a, b)| a.distance(*b) < 1e-6));
        }
    }

    #[test]
    fn a_stack_carries_its_weight_at_any_mass_ratio() {
        for heavy in [1.0, 1e6, 1e12, 1e18] {
            let mut rows = [pushing(0, None, DVec2::NEG_Y, 0.0), pushing(0, Some(1), DVec2::Y, 0.0)];
            let mut x = [DVec2::new(0.0, -10.0); 2];
            Solver::default().solve(&mut rows, &[1.0, 1.0 / heavy], &mut x, 0.0).unwrap();
            assert!(x.iter().all(|a| a.length() < 1e-8), "{x:?} at {heavy}");
            assert!((rows[0].multiplier / (10.0 * (heavy + 1.0)) - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn contradictory_rows_are_reported() {
        let mut rows = [pushing(0, None, DVec2::X, 0.1), pushing(0, None, DVec2::NEG_X, 0.1)];
        let solved = Solver::default().solve(&mut rows, &[1.0], &mut [DVec2::ZERO], 0.0);
        assert_eq!(solved, Err(Fault::Unsolved));
    }
}
