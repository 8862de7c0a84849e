//! Fits a scene's restitution to measured data, and checks that the best run is near enough to the data.

use carom::scene::keys::{Element, Key, Kind, Part};
use carom::{Body, Scene, World};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{FEW, shortened};
use carom_draw::numbers::{to_digits, with_uncertainty};
use glam::DVec2;

use super::columns::{Point, negate};
use super::model::{Model, RESTITUTION, dot, solve};
use super::series::{self, Series};
use crate::draft::{Change, Draft};

/// The restitution is first scanned from 0 to 1 in this many steps, since many bounces make many local minima.
const SCAN: u32 = 50;
/// The descent starts from this many of the scan's best values.
const STARTS: usize = 2;
/// A fit fails if its RMS error in any coordinate is more than this many times the data's scatter.
const MOST_SCATTERS: f64 = 3.0;
/// An error below this share of the data's span always passes, since a real film has errors of scale and perspective.
const PASSING_SHARE: f64 = 0.01;
/// An error above this share of the span always fails. Data with few points between bounces overstate their scatter.
const FAILING_SHARE: f64 = 0.08;
/// A later candidate replaces the best fit only if its sum of squares is below this share of the best one's.
const CLEARLY_BETTER: f64 = 0.99;
/// The restitution must move the run by this share of the data's span, which is far more than rounding does.
const LEAST_EFFECT: f64 = 1e-6;
/// A restitution with a larger standard error could be anything from 0 to 1.
const LARGEST_ERROR: f64 = 0.5;
/// A ball was dropped if the top of its first flight is within this share of the data's span from its first point.
const DROP_SHARE: f64 = 0.01;

/// What a fit has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RestitutionFit {
    /// The scene's restitution.
    pub restitution: f64,
    /// The standard error of the restitution.
    pub error: f64,
    /// The root-mean-square difference between the measured coordinates and the run, in metres.
    pub miss: f64,
    values: Vec<(Key, f64)>,
    pub(super) origin: [f64; 2],
    pub(super) delay: f64,
}

impl RestitutionFit {
    /// The result in a sentence.
    pub fn say(&self, words: &Words) -> String {
        let value = with_uncertainty(self.restitution, self.error, words);
        words.say("data.fitted", &[("value", &value), ("miss", &words.rounded(self.miss, 2))])
    }

    /// Moves the fit's start back to where the ball was released. A fit starts later, once the fall is visible in the
    /// data. Returns `None` unless a lone ball fell freely from the first of its `points`.
    fn begun_at_release(&self, points: &[Point], scene: &Scene) -> Option<Self> {
        let is_alone = scene.balls.len() == 1 && scene.fills.is_empty();
        let mut others = Kind::JOINTS.into_iter().chain([Kind::Attractor, Kind::Change]);
        let is_zero =
            |name| Key::within(Part::ball(0), name, scene).is_ok_and(|key| key.number(scene) == Some(0.0));
        let is_free = others.all(|kind| kind.count(scene) == 0)
            && is_alone
            && ["force.x", "force.y", "drag", "quadratic_drag"].into_iter().all(is_zero);
        let has_fall = self.values.iter().any(|(parameter, _)| parameter.tail(scene) == "velocity.y");
        if !(is_free && has_fall && scene.gravity[0] == 0.0 && scene.gravity[1] < 0.0) {
            return None;
        }
        let mut scene = scene.clone();
        self.values.iter().for_each(|&(parameter, value)| parameter.set_number(&mut scene, value));
        let ball = &mut scene.balls[0];
        let [vx, vy] = ball.velocity;
        let since_top = vy / scene.gravity[1];
        ball.position = [ball.position[0] - vx * since_top, ball.position[1] - 0.5 * vy * since_top];
        (ball.velocity, ball.held) = ([vx, 0.0], false);

        let heights = Series::new(0, 1, points);
        let miss = ball.position[1] + self.origin[1] - heights.points.first()?[1];
        let has_room = World::new(&scene).is_ok_and(|mut world| world.take_warnings().is_empty());
        if miss.abs() > DROP_SHARE * heights.span() || !has_room {
            return None;
        }
        let mut moved = Self { delay: self.delay - since_top, ..self.clone() };
        for (parameter, value) in &mut moved.values {
            *value = parameter.number(&scene)?;
        }
        Some(moved)
    }

    /// The edits that give `draft` the fitted values, and clear `held` on the tracked `balls`.
    pub(super) fn changes(&self, draft: &Draft, balls: impl Iterator<Item = usize>) -> Vec<Change> {
        let held = balls.filter(|&ball| draft.world().scene().balls[ball].held);
        let freed = held.map(|ball| Change::Set(Part::ball(ball).path("held"), serde_json::Value::Null));
        let values: Vec<_> =
            self.values.iter().map(|&(key, value)| (key, to_digits(value, 6).into())).collect();
        freed.chain(draft.assignments(&values)).collect()
    }
}

/// Fits the run that starts as `world` to the track of each ball. If the best run does not describe the data, the
/// problem names the cause where one is found. `is_y_reversed` says whether the table's y was taken to point down.
pub fn fit(
    tracks: &[(usize, &[Point])],
    world: &World,
    is_y_reversed: bool,
) -> Result<RestitutionFit, Problem> {
    if tracks.is_empty() || world.ball_count() > FEW {
        return Err(Problem::about("fit_balls", FEW));
    }
    match fit_scene(tracks, world.scene()) {
        Ok(found) => Ok(found.begun_at_release(tracks[0].1, world.scene()).unwrap_or(found)),
        Err(problem) => Err(cause_of_misfit(tracks, world, is_y_reversed).unwrap_or(problem)),
    }
}

/// Finds why a fit failed. It tries a y axis that points the other way, one mistyped point, and other balls in the way.
fn cause_of_misfit(tracks: &[(usize, &[Point])], world: &World, is_y_reversed: bool) -> Option<Problem> {
    let (balls, points): (Vec<usize>, Vec<Vec<Point>>) =
        tracks.iter().map(|&(ball, points)| (ball, points.to_vec())).unzip();
    let fits = |points: &[Vec<Point>]| {
        let tracks: Vec<_> = balls.iter().copied().zip(points.iter().map(Vec::as_slice)).collect();
        fit_scene(&tracks, world.scene()).is_ok()
    };
    let mut mirrored = points.clone();
    negate(&mut mirrored, 1);
    if fits(&mirrored) {
        return Some(Problem::new(if is_y_reversed { "fit_y_up" } else { "fit_y_down" }));
    }
    if let Some((track, index)) = farthest_outlier(&points) {
        let mut without = points;
        without[track].remove(index);
        if fits(&without) {
            return Some(Problem::about("fit_wild_point", index + 1));
        }
    }
    let other = (0..world.ball_count()).find(|ball| !balls.contains(ball))?;
    let mut alone = world.scene().clone();
    alone.balls = balls.iter().map(|&ball| alone.balls[ball].clone()).collect();
    alone.fills.clear();
    fit_scene(&tracks.iter().map(|&(_, points)| points).enumerate().collect::<Vec<_>>(), &alone).ok()?;
    Some(Problem::about("fit_in_the_way", shortened(&world.name(Body::Ball(other)))))
}

/// The track and the index of the point that lies farthest from the nearer of its neighbours in time.
fn farthest_outlier(tracks: &[Vec<Point>]) -> Option<(usize, usize)> {
    let position = |point: &Point| DVec2::from(point.1.map(|value| value.unwrap_or(0.0)));
    let (mut outlier, mut widest_gap) = (None, 0.0);
    for (track, points) in tracks.iter().enumerate() {
        for (index, point) in points.iter().enumerate() {
            let neighbours = points[..index].last().into_iter().chain(points.get(index + 1));
            let gap = neighbours.map(|other| position(other).distance(position(point))).reduce(f64::min);
            if let Some(gap) = gap.filter(|&gap| gap > widest_gap) {
                (outlier, widest_gap) = (Some((track, index)), gap);
            }
        }
    }
    outlier
}

fn fit_scene(tracks: &[(usize, &[Point])], scene: &Scene) -> Result<RestitutionFit, Problem> {
    let (all, delay) = series::usable(tracks, scene);
    let (model, guess) = Model::new(scene, &all);
    if model.data.len() < guess.len() + 3 {
        return Err(Problem::new("few_points"));
    }
    let (unknowns, residuals) =
        least_squares(&model, &guess, origins(scene, &all)).ok_or(Problem::new("fit_failed"))?;
    let misses: Vec<Vec<f64>> = all.iter().map(|series| model.residuals_of(series, &residuals)).collect();
    require_agreement(&all, &misses)?;

    let derivatives = model.derivatives(&unknowns, &residuals);
    let acting = derivatives.iter().filter(|each| dot(each, each) > 0.0).count();
    let variance = dot(&residuals, &residuals) / (residuals.len() - acting) as f64 * redundancy(&misses);
    let unit: Vec<f64> = (0..unknowns.len()).map(|index| f64::from(index == RESTITUTION)).collect();
    let error = (variance * solve(&derivatives, 1e-10, &unit)[RESTITUTION]).sqrt();
    let effect = dot(&derivatives[RESTITUTION], &derivatives[RESTITUTION]).sqrt();
    if !(effect > LEAST_EFFECT * model.sizes[0] && error < LARGEST_ERROR) {
        return Err(Problem::new("fit_no_bounce"));
    }
    Ok(RestitutionFit {
        restitution: unknowns[RESTITUTION],
        error,
        miss: root_mean_square(&residuals),
        values: model.parameters.iter().copied().zip(unknowns[2..].iter().copied()).collect(),
        origin: [unknowns[0], unknowns[1]],
        delay,
    })
}

/// The best unknowns, from any of these `origins` and any restitution, with their residuals.
fn least_squares(model: &Model, guess: &[f64], origins: Vec<[f64; 2]>) -> Option<(Vec<f64>, Vec<f64>)> {
    let squares = |(_, residuals): &(Vec<f64>, Vec<f64>)| dot(residuals, residuals);
    let mut best: Option<(Vec<f64>, Vec<f64>)> = None;
    for origin in origins {
        let mut unknowns = guess.to_vec();
        unknowns[..2].copy_from_slice(&origin);
        for (parameter, value) in model.parameters.iter().zip(&mut unknowns[2..]) {
            if let ("position", Element::Nth(axis)) = (parameter.name(), parameter.element) {
                *value -= origin[axis];
            }
        }
        let mut starts = Vec::new();
        for step in 0..=SCAN {
            unknowns[RESTITUTION] = f64::from(step) / f64::from(SCAN);
            starts.extend(model.residuals(&unknowns).map(|residuals| (unknowns.clone(), residuals)));
        }
        starts.sort_by(|a, b| squares(a).total_cmp(&squares(b)));
        for found in starts.into_iter().take(STARTS).map(|start| model.descend(start)) {
            // A later origin must be clearly better, so that data in the scene's own coordinates stay there.
            if best.as_ref().is_none_or(|best| squares(&found) < CLEARLY_BETTER * squares(best)) {
                best = Some(found);
            }
        }
    }
    if model.is_exhausted() { None } else { best }
}

fn root_mean_square(values: &[f64]) -> f64 {
    (dot(values, values) / values.len() as f64).sqrt()
}

/// Refuses a run that misses any coordinate by far more than the data scatter.
fn require_agreement(all: &[Series], misses: &[Vec<f64>]) -> Result<(), Problem> {
    let span = all.iter().map(Series::span).fold(0.0, f64::max);
    let scatter = all.iter().map(Series::scatter).fold(0.0, f64::max);
    let worst = misses.iter().map(|misses| root_mean_square(misses)).fold(0.0, f64::max);
    if worst <= (MOST_SCATTERS * scatter).clamp(PASSING_SHARE * span, FAILING_SHARE * span) {
        return Ok(());
    }
    Err(Problem::about("fit_misses", (100.0 * worst / span).round()))
}

/// How many residuals count as one independent measurement. If successive ones have a correlation ρ, as when the scale
/// is a little off, that number is (1 + ρ) / (1 − ρ).
fn redundancy(misses: &[Vec<f64>]) -> f64 {
    let lagged: f64 = misses.iter().map(|misses| dot(misses, &misses[1..])).sum();
    let correlation = (lagged / misses.iter().map(|misses| dot(misses, misses)).sum::<f64>()).max(0.0);
    (1.0 + correlation) / (1.0 - correlation)
}

/// Candidates for the scene's origin in the data's coordinates: the data's own origin, the one that makes the first
/// ball start as in the scene, and the one that puts that ball's lowest point on the floor.
fn origins(scene: &Scene, all: &[Series]) -> Vec<[f64; 2]> {
    let start = &scene.balls[all[0].ball];
    let along = |axis: usize| all.iter().find(|series| (series.ball, series.axis) == (all[0].ball, axis));
    let aligned =
        [0, 1].map(|axis| along(axis).map_or(0.0, |series| series.points[0][1] - start.position[axis]));
    let on_floor = || Some([aligned[0], along(1)?.extremes()[0] - scene.sides.floor? - start.radius]);
    [[0.0; 2], aligned].into_iter().chain(on_floor()).collect()
}
