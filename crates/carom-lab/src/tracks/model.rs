//! A scene's run as a model of measured data, and its least squares by Levenberg–Marquardt.
//!
//! No one knows exactly how a filmed ball started, nor where the film's origin lies in the scene. So those are
//! unknowns too.

use carom::{Goal, Scene, Stop, World};
use carom_draw::kit::{Owner, Parameter};
use glam::DVec2;

use super::series::Series;
use crate::measure::LineFit;

const ROUNDS: usize = 40;
/// A track's start is guessed from this many points, or from this share of its duration if that has more.
const OPENING: usize = 4;
const OPENING_SHARE: f64 = 0.02;
/// A ball keeps the scene's start along an axis on which its data span less than this share of the widest span.
const STILL: f64 = 0.05;
/// The most events between two points, and in all the runs of a fit.
const EVENTS_APART: u64 = 2000;
const MOST_SLICES: usize = 500;
/// A derivative is taken over this share of its unknown's size.
const NUDGE: f64 = 1e-6;

/// The unknowns are the origin's x and y, and then the values of `parameters`, of which the first is the restitution.
pub struct Model {
    scene: Scene,
    pub parameters: Vec<Parameter>,
    /// The size of each unknown.
    pub sizes: Vec<f64>,
    /// Each measured coordinate in the order of time: its time, ball, axis and value.
    pub data: Vec<(f64, usize, usize, f64)>,
    /// How often a run has needed more than [`EVENTS_APART`].
    slices: std::cell::Cell<usize>,
}

pub const RESTITUTION: usize = 2;

impl Model {
    /// The model, and its unknowns as the first points suggest them if the two origins are one.
    pub fn new(scene: &Scene, all: &[Series]) -> (Self, Vec<f64>) {
        let widest = all.iter().map(Series::span).fold(0.0, f64::max);
        let duration = all.iter().flat_map(|series| &series.points).map(|point| point[0]).fold(0.0, f64::max);
        let (mut scene, mut data) = (scene.clone(), Vec::new());
        let mut parameters: Vec<Parameter> = Parameter::named("restitution", &scene).into_iter().collect();
        let (mut guess, mut sizes) = (vec![0.0; 3], vec![widest, widest, 1.0]);
        for series @ &Series { ball, axis, ref points } in all {
            scene.balls[ball].held = false;
            data.extend(points.iter().map(|&[time, value]| (time, ball, axis, value)));
            // The opening ends before the first bounce, and at a high frame rate takes in more points.
            let count = points.partition_point(|point| point[0] < OPENING_SHARE * duration).max(OPENING);
            let opening = &points[..points.len().min(count)];
            // A ball that lies still at first is not falling.
            let falls = opening.iter().any(|point| point[1] != opening[0][1]) && !is_on_floor(&scene, ball);
            let fall = if falls { 0.5 * scene.gravity[axis] } else { 0.0 };
            let opening: Vec<DVec2> =
                opening.iter().map(|&[time, value]| DVec2::new(time, value - fall * time * time)).collect();
            if let Some(line) = LineFit::through(&opening).filter(|_| series.span() > STILL * widest) {
                let names = [["position.x", "velocity.x"], ["position.y", "velocity.y"]][axis];
                parameters.extend(names.map(|name| Parameter { owner: Owner::Ball(ball), name, unit: "" }));
                guess.extend([line.intercept, line.slope]);
                sizes.extend([widest, widest / duration]);
            }
        }
        data.sort_by(|a, b| a.0.total_cmp(&b.0));
        (Self { scene, parameters, sizes, data, slices: 0.into() }, guess)
    }

    /// Whether its runs have been too much work, so that some were given up.
    pub fn is_exhausted(&self) -> bool {
        self.slices.get() >= MOST_SLICES
    }

    /// `None` where the scene does not start as it is written, or its run is too much work.
    pub fn residuals(&self, unknowns: &[f64]) -> Option<Vec<f64>> {
        let mut scene = self.scene.clone();
        self.parameters
            .iter()
            .zip(&unknowns[2..])
            .for_each(|(parameter, &value)| parameter.set(&mut scene, value));
        let mut world = World::new(&scene).ok()?;
        world.take_warnings().is_empty().then_some(())?;
        world.release().ok()?;
        let residual = |&(time, ball, axis, value): &(f64, usize, usize, f64)| {
            while world.advance(Goal::time(time).or_events(EVENTS_APART)).ok()? == Stop::Events {
                (self.slices.replace(self.slices.get() + 1) < MOST_SLICES).then_some(())?;
            }
            Some(world.iter_balls().nth(ball)?.position[axis] + unknowns[axis] - value)
        };
        self.data.iter().map(residual).collect()
    }

    /// By each unknown in units of its size. One that cannot be moved either way has zeros.
    pub fn derivatives(&self, unknowns: &[f64], residuals: &[f64]) -> Vec<Vec<f64>> {
        let by = |index: usize, nudge: f64| {
            let mut nudged = unknowns.to_vec();
            nudged[index] += nudge * self.sizes[index];
            Some(
                self.residuals(&nudged)?
                    .iter()
                    .zip(residuals)
                    .map(|(new, old)| (new - old) / nudge)
                    .collect(),
            )
        };
        (0..unknowns.len())
            .map(|index| by(index, NUDGE).or_else(|| by(index, -NUDGE)).unwrap_or(vec![0.0; residuals.len()]))
            .collect()
    }

    /// The unknowns and their residuals at the least sum of squares near `start`.
    pub fn descend(&self, start: (Vec<f64>, Vec<f64>)) -> (Vec<f64>, Vec<f64>) {
        let ((mut unknowns, mut residuals), mut damping) = (start, 1e-3);
        for _ in 0..ROUNDS {
            let derivatives = self.derivatives(&unknowns, &residuals);
            let slope: Vec<f64> = derivatives.iter().map(|each| dot(each, &residuals)).collect();
            let better = (0..10).find_map(|_| {
                let step = solve(&derivatives, damping, &slope);
                let mut next: Vec<f64> =
                    (0..step.len()).map(|at| unknowns[at] - step[at] * self.sizes[at]).collect();
                next[RESTITUTION] = next[RESTITUTION].clamp(0.0, 1.0);
                let new = self.residuals(&next).filter(|new| dot(new, new) < dot(&residuals, &residuals));
                damping = if new.is_some() { (damping / 10.0).max(1e-8) } else { damping * 10.0 };
                Some((next, new?))
            });
            let Some((next, new)) = better else { break };
            let is_settled = dot(&new, &new) > (1.0 - 1e-8) * dot(&residuals, &residuals);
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
        for (_, row) in
            rows.iter_mut().enumerate().filter(|&(other, _)| other != index && pivot[index].is_finite())
        {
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
