//! One column of a notebook's page against another, with a straight line.

use carom_draw::kit::cleaned;
use carom_draw::numbers::with_uncertainty;
use carom_draw::{Ink, Pen, Words};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Page;
use crate::measure::{Chart, ChartBuilder, LineFit, padded};

/// What a page plots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Plot {
    /// The horizontal axis, and then the vertical one.
    pub axes: [Axis; 2],
    /// Whether a line is fitted.
    pub fits: bool,
}

/// What lies along one axis.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Axis {
    /// The column's key.
    pub column: String,
    /// `square`, `root` or `inverse`, which can make a curve straight. Anything else leaves the values as they are.
    pub transform: String,
}

impl Axis {
    fn apply(&self, value: f64) -> f64 {
        match &*self.transform {
            "square" => value * value,
            "root" => value.sqrt(),
            "inverse" => value.recip(),
            _ => value,
        }
    }

    fn title(&self, heading: &str) -> String {
        match &*self.transform {
            "square" => format!("[{heading}]²"),
            "root" => format!("√[{heading}]"),
            "inverse" => format!("1 / [{heading}]"),
            _ => heading.to_owned(),
        }
    }
}

impl Page {
    fn column(&self, axis: &Axis) -> Option<usize> {
        self.columns.iter().position(|column| column.key == axis.column)
    }

    /// The point of each row that has a finite value along both axes.
    fn points(&self, [x, y]: &[Axis; 2]) -> Vec<DVec2> {
        let Some((xs, ys)) = self.column(x).zip(self.column(y)) else { return Vec::new() };
        let point = |(a, b): (Option<f64>, Option<f64>)| Some(DVec2::new(x.apply(a?), y.apply(b?)));
        self.values(xs).zip(self.values(ys)).filter_map(point).filter(|point| point.is_finite()).collect()
    }

    /// The line through the page's trials, with x first in `axes`.
    pub fn fit(&self, axes: &[Axis; 2]) -> Option<LineFit> {
        LineFit::through(&self.points(axes))
    }

    /// The trials as points, and if `fits`, their line with its standard errors.
    pub fn chart(&self, axes: &[Axis; 2], fits: bool, size: DVec2, words: &Words) -> Chart {
        let (points, fit) = (self.points(axes), if fits { self.fit(axes) } else { None });
        let heading = |axis| self.column(axis).map_or(String::new(), |at| self.heading(at));
        let [x_title, y_title] = axes.each_ref().map(|axis| axis.title(&heading(axis)));
        let (pen, reach) =
            (Pen::line(Ink::Axis, 2.0), points.iter().fold(DVec2::ZERO, |most, point| most.max(point.abs())));
        let entry = |key: &str, value: f64, error: Option<f64>, scale: f64| {
            let text = match error {
                Some(error) => with_uncertainty(cleaned(value, scale), cleaned(error, scale), words),
                None => words.number(cleaned(value, scale)),
            };
            (pen, words.say(key, &[("value", &text)]))
        };
        let mut legend: Vec<(Pen, String)> = Vec::new();
        if let Some(LineFit { slope, intercept, errors }) = fit {
            legend.push(entry("notebook.slope", slope, errors.map(|errors| errors[0]), reach.y / reach.x));
            legend.push(entry("notebook.intercept", intercept, errors.map(|errors| errors[1]), reach.y));
        }
        if points.len() < self.rows.len() {
            let count = (self.rows.len() - points.len()).to_string();
            let text = words.say("notebook.left_out", &[("count", &count)]);
            legend.push((Pen::line(Ink::Muted, 1.0).dashed(), text));
        }
        let chart = ChartBuilder::new(size, &y_title, &legend);
        if points.is_empty() {
            return chart.empty(words.get("notebook.no_points"));
        }
        let range = padded(points.iter().copied());
        let mut grid = chart.axes(range, &x_title, words);
        if let Some(fit) = fit {
            grid.line(range.map(|corner| DVec2::new(corner.x, fit.intercept + fit.slope * corner.x)), pen);
        }
        grid.layer();
        points.iter().for_each(|&point| grid.dot(point, 4.0, Ink::Component));
        grid.finish()
    }
}
