//! The measured coordinates that a fit uses, and how much they scatter.

use carom::Scene;

use super::columns::Point;

/// A change of less than this many times the scatter is noise, not motion.
const NOISE: f64 = 5.0;
/// A change of less than this share of the widest span is not motion either.
const LEAST_MOTION: f64 = 0.005;
/// However much the data scatter, a change of this share of the span is motion.
const SURE_MOTION: f64 = 0.1;
/// A ball bounces if its height spans this many times the least change that counts as motion.
const LEAST_BOUNCE: f64 = 4.0;
/// The fewest windows of four points from which a scatter is estimated.
const FEWEST_WINDOWS: usize = 5;
/// A quarter of normally distributed errors are smaller than this many standard deviations.
const LOWER_QUARTILE: f64 = 0.3186;

/// One coordinate of one ball.
#[derive(Clone, Debug)]
pub struct Series {
    pub ball: usize,
    pub axis: usize,
    /// Each time and value.
    pub points: Vec<[f64; 2]>,
}

impl Series {
    /// The coordinate along `axis` in a ball's track. It has no points if the track lacks that coordinate.
    pub fn new(ball: usize, axis: usize, track: &[Point]) -> Self {
        let points = track.iter().filter_map(|&(time, position)| Some([time, position[axis]?]));
        Self { ball, axis, points: points.collect() }
    }

    pub fn extremes(&self) -> [f64; 2] {
        let widened = |[low, high]: [f64; 2], point: &[f64; 2]| [low.min(point[1]), high.max(point[1])];
        self.points.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widened)
    }

    pub fn span(&self) -> f64 {
        self.extremes()[1] - self.extremes()[0]
    }

    /// The standard deviation of one measurement, found without any model of the motion. The third divided difference
    /// of four points on a parabola is zero, so between impacts it holds only their errors. Differences across an
    /// impact are large, and the lower quartile ignores them.
    pub fn scatter(&self) -> f64 {
        let error = |window: &[[f64; 2]]| {
            let weight = |at: usize| {
                let others = (0..4).filter(|&other| other != at);
                1.0 / others.map(|other| window[at][0] - window[other][0]).product::<f64>()
            };
            let difference: f64 = (0..4).map(|at| weight(at) * window[at][1]).sum();
            difference.abs() / (0..4).map(|at| weight(at) * weight(at)).sum::<f64>().sqrt()
        };
        let mut errors: Vec<f64> = self.points.windows(4).map(error).collect();
        errors.sort_by(f64::total_cmp);
        if errors.len() < FEWEST_WINDOWS { 0.0 } else { errors[errors.len() / 4] / LOWER_QUARTILE }
    }
}

/// Returns the part of the data that a fit uses, and its start time. The returned times count from that start.
///
/// A film starts before the ball is let go and ends after its last bounce, and neither part says anything about the
/// restitution. Nor does the way that a ball drifts or rolls along a level floor.
pub fn usable(tracks: &[(usize, &[Point])], scene: &Scene) -> (Vec<Series>, f64) {
    let both_axes = |&(ball, track): &(usize, &[Point])| [0, 1].map(|axis| Series::new(ball, axis, track));
    let mut all: Vec<Series> =
        tracks.iter().flat_map(both_axes).filter(|series| !series.points.is_empty()).collect();
    let widest = all.iter().map(Series::span).fold(0.0, f64::max);
    let least_motion =
        |series: &Series| (NOISE * series.scatter()).max(LEAST_MOTION * widest).min(SURE_MOTION * widest);

    let first_move = |series: &Series| {
        let least = least_motion(series);
        let index = series.points.iter().position(|point| (point[1] - series.points[0][1]).abs() > least)?;
        // A ball that has moved by its second point was moving all along.
        Some(series.points[if index == 1 { 0 } else { index }][0])
    };
    let start = all.iter().filter_map(first_move).reduce(f64::min).unwrap_or(0.0);

    let mut ends = [f64::INFINITY; 2];
    let is_level = scene.gravity[0] == 0.0 && scene.gravity[1] < 0.0 && scene.obstacles().next().is_none();
    if is_level
        && tracks.len() == 1
        && let Some(height) = all.iter().find(|series| series.axis == 1)
        && height.span() > LEAST_BOUNCE * least_motion(height)
    {
        ends = [first_landing(height, least_motion(height)), last_bounce(height, least_motion(height))];
    }
    for series in &mut all {
        series.points.retain(|point| (start..=ends[series.axis]).contains(&point[0]));
        series.points.iter_mut().for_each(|point| point[0] -= start);
    }
    all.retain(|series| !series.points.is_empty());
    (all, start)
}

/// The time of the last point that is surely before the first bounce.
fn first_landing(height: &Series, least_motion: f64) -> f64 {
    let (mut highest, mut lowest) = (f64::NEG_INFINITY, 0);
    for (index, &[_, value]) in height.points.iter().enumerate() {
        let has_fallen = height.points[lowest][1] < highest - least_motion;
        if has_fallen && value > height.points[lowest][1] + least_motion {
            return height.points[lowest.saturating_sub(1)][0];
        }
        if value > highest || value < height.points[lowest][1] {
            lowest = index;
        }
        highest = highest.max(value);
    }
    f64::INFINITY
}

/// The time of the last point that is clearly off the floor.
fn last_bounce(height: &Series, least_motion: f64) -> f64 {
    let floor = height.extremes()[0];
    let last = height.points.iter().rfind(|point| point[1] > floor + 2.0 * least_motion);
    last.map_or(f64::INFINITY, |point| point[0])
}
