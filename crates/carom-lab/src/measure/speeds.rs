//! How the speeds are spread, beside Maxwell's distribution.

use carom::World;
use carom::statistics::SpeedHistogram;
use carom_draw::numbers::round_step;
use carom_draw::{Ink, Pen, Words};
use glam::DVec2;

use super::plot::{Chart, ChartBuilder};

/// The length of the speed axis, in root-mean-square speeds. About one ball in 800 of a Maxwell gas is faster.
const REACH: f64 = 2.6;
const MOST_BINS: f64 = 26.0;
const CURVE_POINTS: u32 = 60;

impl Chart {
    /// The number of balls at each speed now, and what Maxwell's distribution gives at the same temperature.
    /// Under shear, speeds are relative to the flow.
    pub fn speeds(world: &World, size: DVec2, words: &Words) -> Result<Self, carom::Error> {
        let speeds: Vec<f64> =
            world.iter_balls().map(|ball| DVec2::from(ball.peculiar_velocity()).length()).collect();
        let count = speeds.len() as f64;
        let typical = (speeds.iter().map(|speed| speed * speed).sum::<f64>() / count).sqrt();
        let reach = if typical > 0.0 { REACH * typical } else { 1.0 };
        let width = round_step(reach / MOST_BINS);
        let mut bins = vec![0.0; (reach / width).ceil() as usize];
        let end = bins.len() as f64 * width;
        for speed in &speeds {
            let last = bins.len() - 1;
            // Rounding must not split balls of one round speed between two bins.
            bins[((speed / width + 1e-9) as usize).min(last)] += 1.0;
        }

        let mut histogram = SpeedHistogram::new(world, 1)?;
        histogram.add(world);
        let mut sliver = histogram.bins()[0];
        let mut expected = |speed: f64| {
            (sliver.from, sliver.to) = (speed, speed + 1e-3 * width);
            DVec2::new(speed, histogram.maxwell(&sliver) * width * count)
        };
        let points =
            (0..=CURVE_POINTS).map(|index| expected(end * f64::from(index) / f64::from(CURVE_POINTS)));
        let curve: Vec<DVec2> = if typical > 0.0 { points.collect() } else { Vec::new() };

        let (bar_pen, curve_pen) = (Pen::line(Ink::Component, 8.0).faded(0.5), Pen::line(Ink::Axis, 2.25));
        let counted = words.say("speeds.counted", &[("count", &speeds.len().to_string())]);
        let legend = [(bar_pen, counted), (curve_pen, words.get("speeds.maxwell").to_owned())];
        let title = words.say("speeds.title", &[("width", &words.number(width))]);
        // The axis leaves room for three standard deviations of the bars' scatter, so that it seldom changes.
        let peak = curve.iter().map(|point| point.y).fold(0.0, f64::max);
        let range =
            [DVec2::ZERO, DVec2::new(end, bins.iter().copied().fold(peak + 3.0 * peak.sqrt(), f64::max))];
        let mut axes = ChartBuilder::new(size, &title, &legend).axes(range, words.get("graph.speed"), words);
        for (index, &balls) in bins.iter().enumerate().filter(|(_, balls)| **balls > 0.0) {
            let edges = [0.06, 0.94].map(|share| (index as f64 + share) * width);
            axes.bar(edges, balls, Pen::fill(Ink::Component).faded(0.5));
        }
        axes.curve(curve, curve_pen);
        Ok(axes.finish())
    }
}
