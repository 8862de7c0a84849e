//! A straight line by ordinary least squares.

use glam::DVec2;

/// y = intercept + slope × x.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineFit {
    /// How fast y grows with x.
    pub slope: f64,
    /// The y at which x is zero.
    pub intercept: f64,
    /// The standard errors of the slope and the intercept, from the scatter about the line. They need three points.
    pub errors: Option<[f64; 2]>,
}

impl LineFit {
    /// Fits a line to `points`. Returns `None` unless they have two different x and the fit is finite.
    pub fn through(points: &[DVec2]) -> Option<Self> {
        points.iter().find(|point| point.x != points[0].x)?;
        let count = points.len() as f64;
        let mean = points.iter().sum::<DVec2>() / count;
        let [xx, xy] =
            points.iter().map(|&point| (point.x - mean.x) * (point - mean)).sum::<DVec2>().to_array();
        let (slope, residual) = (xy / xx, |point: &DVec2| point.y - mean.y - xy / xx * (point.x - mean.x));
        let variance =
            points.iter().map(|point| residual(point) * residual(point)).sum::<f64>() / (count - 2.0);
        let errors = [1.0 / xx, 1.0 / count + mean.x * mean.x / xx].map(|share| (variance * share).sqrt());
        let fit = Self { slope, intercept: mean.y - slope * mean.x, errors: (count > 2.0).then_some(errors) };
        (fit.intercept.is_finite() && fit.errors.iter().flatten().all(|error| error.is_finite()))
            .then_some(fit)
    }
}
