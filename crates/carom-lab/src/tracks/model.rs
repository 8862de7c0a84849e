//! A scene's run as a model of measured data, and its least squares by Levenberg–Marquardt.
//!
//! No one knows exactly how a filmed ball started, nor where the film's origin lies in the scene. So those are
//! unknowns too.

use carom::scene::keys::{Key, Part};
use carom::{Goal, Scene, Stop, World};
use glam::DVec2;

use super::series::Series;
use crate::measure::LineFit;

/// The most times that one step is tried, each time with more damping.
const MOST_DAMPINGS: usize = 10;
/// The most steps of one descent.
const MOST_STEPS: usize = 40;
/// The fewest points from which a track's start is guessed.
const OPENING: usize = 4;
/// The guess uses the points in this first share of the duration instead, if those are more.
const OPENING_SHARE: f64 = 0.02;
/// A ball's start is not fitted along an axis on which its data span less than this share of the widest span.
const STILL: f64 = 0.05;
/// A run advances by at most this many events at a time.
const SLICE_EVENTS: u64 = 2000;
/// A fit is given up when its runs have needed this many extra slices in all, so that the page stays responsive.
const MOST_SLICES: usize = 500;
/// A descent ends when a step lowers the sum of squares by less than this share.
const SETTLED: f64 = 1e-8;
/// The step of a finite difference, as a share of its unknown's typical size.
const NUDGE: f64 = 1e-6;

/// The model to fit. Its unknowns are the origin's x and y, and then `parameters`, starting with the restitution.
pub struct Model {
    scene: Scene,
    pub parameters: Vec<Key>,
    /// The typical size of each unknown.
    pub sizes: Vec<f64>,
    /// Each measured coordinate in the order of time: its time, ball, axis and value.
    pub data: Vec<(f64, usize, usize, f64)>,
    /// How often a run has needed another slice between two points.
    slices: std::cell::Cell<usize>,
}

/// The index of the restitution among the unknowns.
pub const RESTITUTION: usize = 2;

impl Model {
    /// Creates the model, and guesses its unknowns from the first points as if the data had the scene's origin.
    pub fn new(scene: &Scene, all: &[Series]) -> (Self, Vec<f64>) {
        let widest = all.iter().map(Series::span).fold(0.0, f64::max);
        let duration = all.iter().flat_map(|series| &series.points).map(|point| point[0]).fold(0.0, f64::max);
        let (mut scene, mut data) = (scene.clone(), Vec::new());
        let mut parameters: Vec<Key> = Key::numeric("restitution", &scene).into_iter().collect();
        let (mut guess, mut sizes) = (vec![0.0; 3], vec![widest, widest, 1.0]);
        for series @ &Series { ball, axis, ref points } in all {
            scene.balls[ball].held = false;
            data.extend(points.iter().map(|&[time, value]| (time, ball, axis, value)));
            // The opening points should all be before the first bounce. A high frame rate gives more of them.
            let count = points.partition_point(|point| point[0] < OPENING_SHARE * duration).max(OPENING);
            let opening = &points[..points.len().min(count)];
            // A ball that lies still at first is not falling.
            let falls = opening.iter().any(|point| point[1] != opening[0][1]) && !is_on_floor(&scene, ball);
            let fall = if falls { 0.5 * scene.gravity[axis] } else { 0.0 };
            let opening: Vec<DVec2> =
                opening.iter().map(|&[time, value]| DVec2::new(time, value - fall * time * time)).collect();
            if series.span() > STILL * widest
                && let Some(line) = LineFit::through(&opening)
            {
                let names = [["position.x", "velocity.x"], ["position.y", "velocity.y"]][axis];
                parameters.extend(names.iter().flat_map(|name| Key::within(Part::ball(ball), name, &scene)));
                guess.extend([line.intercept, line.slope]);
                sizes.extend([widest, widest / duration]);
            }
        }
        data.sort_by(|a, b| a.0.total_cmp(&b.0));
        (Self { scene, parameters, sizes, data, slices: 0.into() }, guess)
    }

    /// Whether the runs have taken too many events, so that some were given up.
    pub fn is_exhausted(&self) -> bool {
        self.slices.get() >= MOST_SLICES
    }

    /// By how much the run misses each measurement. `None` if the scene has to be adjusted to start, or runs too long.
    pub fn residuals(&self, unknowns: &[f64]) -> Option<Vec<f64>> {
        let mut scene = self.scene.clone();
        for (parameter, &value) in self.parameters.iter().zip(&unknowns[2..]) {
            parameter.set_number(&mut scene, value);
        }
        let mut world = World::new(&scene).ok()?;
        if !world.take_warnings().is_empty() || world.release().is_err() {
            return None;
        }
        let residual = |&(time, ball, axis, value): &(f64, usize, usize, f64)| {
            while world.advance(Goal::time(time).or_events(SLICE_EVENTS)).ok()? == Stop::Events {
                if self.slices.replace(self.slices.get() + 1) >= MOST_SLICES {
                    return None;
                }
            }
            Some(world.iter_balls().nth(ball)?.position[axis] + unknowns[axis] - value)
        };
        self.data.iter().map(residual).collect()
    }

    pub fn residuals_of(&self, series: &Series, residuals: &[f64]) -> Vec<f64> {
        let is_own =
            |&(_, ball, axis, _): &(f64, usize, usize, f64)| (ball, axis) == (series.ball, series.axis);
        self.data.iter().zip(residuals).filter(|(datum, _)| is_own(datum)).map(|(_, &own)| own).collect()
    }

    /// The residuals' derivatives by each unknown, in units of its size. They are zero if both nudged runs fail.
    pub fn derivatives(&self, unknowns: &[f64], residuals: &[f64]) -> Vec<Vec<f64>> {
        let by = |index: usize, nudge: f64| {
            let mut nudged = unknowns.to_vec();
            nudged[index] += nudge * self.sizes[index];
            let moved = self.residuals(&nudged)?;
            Some(moved.iter().zip(residuals).map(|(new, old)| (new - old) / nudge).collect())
        };
        (0..unknowns.len())
            .map(|index| by(index, NUDGE).or_else(|| by(index, -NUDGE)).unwrap_or(vec![0.0; residuals.len()]))
            .collect()
    }

    /// The unknowns and their residuals at the least sum of squares near `start`.
    pub fn descend(&self, start: (Vec<f64>, Vec<f64>)) -> (Vec<f64>, Vec<f64>) {
        let ((mut unknowns, mut residuals), mut damping) = (start, 1e-3);
        for _ in 0..MOST_STEPS {
            let derivatives = self.derivatives(&unknowns, &residuals);
            let slope: Vec<f64> = derivatives.iter().map(|each| dot(each, &residuals)).collect();
            let better = (0..MOST_DAMPINGS).find_map(|_| {
                let step = solve(&derivatives, damping, &slope);
                let mut next: Vec<f64> =
                    (0..step.len()).map(|at| unknowns[at] - step[at] * self.sizes[at]).collect();
                next[RESTITUTION] = next[RESTITUTION].clamp(0.0, 1.0);
                let new = self.residuals(&next).filter(|new| dot(new, new) < dot(&residuals, &residuals));
                damping = if new.is_some() { (damping / 10.0).max(1e-8) } else { damping * 10.0 };
                Some((next, new?))
            });
            let Some((next, new)) = better else { break };
            let is_settled = dot(&new, &new) > (1.0 - SETTLED) * dot(&residuals, &residuals);
            (unknowns, residuals) = (next, new);
            if is_settled {
                break;
            }
        }
        (unknowns, residuals)
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Solves (JᵀJ + `damping` × its diagonal) x = `right` by Gauss–Jordan. An unknown without effect gets zero.
pub fn solve(derivatives: &[Vec<f64>], damping: f64, right: &[f64]) -> Vec<f64> {
    let row = |(index, own): (usize, &Vec<f64>)| {
        let mut row: Vec<f64> =
            derivatives.iter().map(|other| dot(own, other)).chain([right[index]]).collect();
        row[index] = if row[index] > 0.0 { row[index] * (1.0 + damping) } else { f64::INFINITY };
        row
    };
    let mut rows: Vec<Vec<f64>> = derivatives.iter().enumerate().map(row).collect();
    for index in 0..rows.len() {
        let pivot = rows[index].clone();
        if !pivot[index].is_finite() {
            continue;
        }
        for (_, row) in rows.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            let factor = row[index] / pivot[index];
            row.iter_mut().zip(&pivot).for_each(|(own, pivot)| *own -= factor * pivot);
        }
    }
    rows.iter().enumerate().map(|(index, row)| row[right.len()] / row[index]).collect()
}

fn is_on_floor(scene: &Scene, ball: usize) -> bool {
    let ball = &scene.balls[ball];
    scene.sides.floor.is_some_and(|floor| ball.position[1] - floor < 1.001 * ball.radius)
}
