//! The restitution with which a scene's run comes nearest to measured data, by Levenberg–Marquardt least squares.
//!
//! No one knows exactly how a filmed ball started, nor where the film's origin lies in the scene. So those are
//! fitted too, and the restitution's standard error allows for them.

use carom::{Goal, Scene, Stop, World};
use carom_draw::Words;
use carom_draw::kit::{FEW, Owner, Parameter};
use glam::DVec2;

use super::{Point, Tracks};
use crate::build::Editor;
use crate::draft::Change;
use crate::measure::LineFit;
use crate::numbers::{to_digits, with_uncertainty};
use crate::part::Part;
use crate::problem::Problem;

/// The restitutions tried for a start, and the rounds that follow.
const SCAN: u32 = 20;
const ROUNDS: usize = 40;
/// The first points of a track, from which its start is guessed.
const OPENING: usize = 4;
/// A ball keeps the scene's start along an axis on which its data span less than this share of the widest span.
const STILL: f64 = 0.05;
/// The most events between two points, and in all the runs of a fit.
const EVENTS_APART: u64 = 2000;
const MOST_SLICES: usize = 500;
/// A derivative is taken over this share of its unknown's size.
const NUDGE: f64 = 1e-6;

/// What a fit has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RestitutionFit {
    /// The scene's restitution.
    pub restitution: f64,
    /// Its standard error.
    pub error: f64,
    /// The root of the mean square by which a measured coordinate misses the run, in metres.
    pub miss: f64,
    values: Vec<(Parameter, f64)>,
    origin: [f64; 2],
}

impl RestitutionFit {
    /// The result in a sentence.
    pub fn say(&self, words: &Words) -> String {
        let value = with_uncertainty(self.restitution, self.error, words);
        words.say("data.fitted", &[("value", &value), ("miss", &words.rounded(self.miss, 2))])
    }
}

/// The unknowns are the origin's x and y, and then the values of `parameters`, of which the first is the restitution.
struct Model {
    scene: Scene,
    parameters: Vec<Parameter>,
    /// The size of each unknown.
    sizes: Vec<f64>,
    /// Each measured coordinate in the order of time: its time, ball, axis and value.
    data: Vec<(f64, usize, usize, f64)>,
    /// How often a run has needed more than [`EVENTS_APART`].
    slices: std::cell::Cell<usize>,
}

const RESTITUTION: usize = 2;

impl Model {
    /// `None` where the scene does not start as it is written, or its run is too much work.
    fn residuals(&self, unknowns: &[f64]) -> Option<Vec<f64>> {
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
    fn derivatives(&self, unknowns: &[f64], residuals: &[f64]) -> Vec<Vec<f64>> {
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
    fn descend(&self, start: (Vec<f64>, Vec<f64>)) -> (Vec<f64>, Vec<f64>) {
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

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Solves (JᵀJ + `damping` × its diagonal) x = `right` by Gauss–Jordan. An unknown without effect gets zero.
fn solve(derivatives: &[Vec<f64>], damping: f64, right: &[f64]) -> Vec<f64> {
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

/// The least and the greatest value along `axis`, if it was measured.
fn extremes(points: &[Point], axis: usize) -> Option<[f64; 2]> {
    let values = || points.iter().filter_map(|point| point.1[axis]);
    Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
}

impl Tracks {
    /// For the scene that starts as `world`.
    pub fn fit(&self, world: &World) -> Result<RestitutionFit, Problem> {
        let tracks: Vec<(usize, &[Point])> = self.of_balls(world).collect();
        if tracks.is_empty() || world.ball_count() > FEW {
            return Err(Problem::about("fit_balls", FEW));
        }
        let (model, guess) = model(world, &tracks);
        if model.data.len() < guess.len() + 3 {
            return Err(Problem::new("few_points"));
        }
        let squares = |(_, residuals): &(Vec<f64>, Vec<f64>)| dot(residuals, residuals);
        let from_origin = |origin: [f64; 2]| {
            let start = |step: u32| {
                let mut unknowns = guess.clone();
                (unknowns[0], unknowns[1], unknowns[RESTITUTION]) =
                    (origin[0], origin[1], f64::from(step) / f64::from(SCAN));
                for (parameter, value) in model.parameters.iter().zip(&mut unknowns[2..]) {
                    *value -= ["position.x", "position.y"]
                        .iter()
                        .position(|name| *name == parameter.name)
                        .map_or(0.0, |axis| origin[axis]);
                }
                model.residuals(&unknowns).map(|residuals| (unknowns, residuals))
            };
            (0..=SCAN)
                .filter_map(start)
                .min_by(|a, b| squares(a).total_cmp(&squares(b)))
                .map(|start| model.descend(start))
        };
        let fits = origins(world, tracks[0]).into_iter().filter_map(from_origin);
        // A later origin must be clearly better, so that data in the scene's own coordinates stay there.
        let best =
            fits.reduce(|best, other| if squares(&other) < 0.99 * squares(&best) { other } else { best });
        let (unknowns, residuals) =
            best.filter(|_| model.slices.get() < MOST_SLICES).ok_or(Problem::new("fit_failed"))?;

        let derivatives = model.derivatives(&unknowns, &residuals);
        let acting = derivatives.iter().filter(|each| dot(each, each) > 0.0).count();
        let variance = dot(&residuals, &residuals) / (residuals.len() - acting) as f64;
        let unit: Vec<f64> = (0..unknowns.len()).map(|index| f64::from(index == RESTITUTION)).collect();
        let error = (variance * solve(&derivatives, 1e-10, &unit)[RESTITUTION]).sqrt();
        // Rounding alone moves a run by far less.
        let has_effect =
            dot(&derivatives[RESTITUTION], &derivatives[RESTITUTION]).sqrt() > 1e-6 * model.sizes[0];
        if !(has_effect && error < 0.5) {
            return Err(Problem::new("fit_no_bounce"));
        }
        Ok(RestitutionFit {
            restitution: unknowns[RESTITUTION],
            error,
            miss: (dot(&residuals, &residuals) / residuals.len() as f64).sqrt(),
            values: model.parameters.iter().copied().zip(unknowns[2..].iter().copied()).collect(),
            origin: [unknowns[0], unknowns[1]],
        })
    }

    /// Gives the scene the fitted restitution and start, as one step to undo, and lays the data over it.
    pub fn apply(&mut self, fit: &RestitutionFit, editor: &mut Editor) -> Result<(), Problem> {
        let draft = editor.draft();
        let is_held = |&(ball, _): &(usize, &[Point])| draft.world().scene().balls[ball].held;
        let freed = self
            .of_balls(draft.world())
            .filter(is_held)
            .map(|(ball, _)| Change::Set(Part::ball(ball).path("held"), serde_json::Value::Null));
        let values: Vec<_> =
            fit.values.iter().map(|&(parameter, value)| (parameter, to_digits(value, 6))).collect();
        // Each change of one component writes the whole vector, and so must carry the other.
        let mut scene = draft.world().scene().clone();
        values.iter().for_each(|&(parameter, value)| parameter.set(&mut scene, value));
        let whole = |&(parameter, value): &(Parameter, f64)| match parameter.owner {
            Owner::Ball(ball) if parameter.name.starts_with("position") => {
                Change::Set(Part::ball(ball).path("position"), scene.balls[ball].position.into())
            }
            Owner::Ball(ball) => {
                Change::Set(Part::ball(ball).path("velocity"), scene.balls[ball].velocity.into())
            }
            _ => Change::Set(parameter.pointer(), value.into()),
        };
        let changes: Vec<Change> = freed.chain(values.iter().map(whole)).collect();
        editor.apply(&changes, None)?;
        self.origin = fit.origin;
        Ok(())
    }
}

/// The model, and its unknowns as the first points suggest them if the two origins are one.
fn model(world: &World, tracks: &[(usize, &[Point])]) -> (Model, Vec<f64>) {
    let span = |points: &[Point], axis: usize| extremes(points, axis).map_or(0.0, |[low, high]| high - low);
    let widest =
        tracks.iter().flat_map(|(_, points)| [0, 1].map(|axis| span(points, axis))).fold(0.0, f64::max);
    let (mut scene, mut data) = (world.scene().clone(), Vec::new());
    let mut parameters: Vec<Parameter> = Parameter::named("restitution", &scene).into_iter().collect();
    let (mut guess, mut sizes) = (vec![0.0; 3], vec![widest, widest, 1.0]);
    for &(ball, points) in tracks {
        scene.balls[ball].held = false;
        for axis in 0..2 {
            let measured = || points.iter().filter_map(|&(time, place)| Some((time, place[axis]?)));
            data.extend(measured().map(|(time, value)| (time, ball, axis, value)));
            // A ball that lies still at first is not falling.
            let falls = span(&points[..points.len().min(OPENING)], axis) > 0.0 && !is_on_floor(&scene, ball);
            let fall = if falls { 0.5 * scene.gravity[axis] } else { 0.0 };
            let opening: Vec<DVec2> = measured()
                .take(OPENING)
                .map(|(time, value)| DVec2::new(time, value - fall * time * time))
                .collect();
            if let Some(line) = LineFit::through(&opening).filter(|_| span(points, axis) > STILL * widest) {
                let names = [["position.x", "velocity.x"], ["position.y", "velocity.y"]][axis];
                parameters.extend(names.map(|name| Parameter { owner: Owner::Ball(ball), name, unit: "" }));
                guess.extend([line.intercept, line.slope]);
                sizes.extend([widest, widest / points[points.len() - 1].0]);
            }
        }
    }
    data.sort_by(|a, b| a.0.total_cmp(&b.0));
    (Model { scene, parameters, sizes, data, slices: 0.into() }, guess)
}

fn is_on_floor(scene: &Scene, ball: usize) -> bool {
    let ball = &scene.balls[ball];
    scene.sides.floor.is_some_and(|floor| ball.position[1] - floor < 1.001 * ball.radius)
}

/// Where the scene's origin may lie in the data: at theirs, so that the ball starts where the scene has it, or so that
/// its lowest point is on the floor.
fn origins(world: &World, (ball, points): (usize, &[Point])) -> Vec<[f64; 2]> {
    let (scene, start) = (world.scene(), &world.scene().balls[ball]);
    let aligned = [0, 1].map(|axis| points[0].1[axis].map_or(0.0, |value| value - start.position[axis]));
    let on_floor = extremes(points, 1)
        .zip(scene.sides.floor)
        .map(|([lowest, _], floor)| [aligned[0], lowest - floor - start.radius]);
    [[0.0; 2], aligned].into_iter().chain(on_floor).collect()
}
