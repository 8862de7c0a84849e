//! The charts under Measure, as pictures and as tables.

use carom_draw::Problem;
use carom_draw::Theme;
use carom_draw::kit::Player;
use glam::DVec2;
use serde::Deserialize;

use super::whole::Lab;
use crate::measure::{Chart, ForcePulse, Graph, Record};

/// The size of an exported chart, in pixels.
const EXPORT_SIZE: DVec2 = DVec2::new(720.0, 440.0);

/// What a chart shows. The page sends it as JSON.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Subject {
    /// A quantity against time, or `against` another curve, over the last `window` seconds or the whole run.
    Graph { quantity: String, against: String, window: Option<f64> },
    /// The balls' momenta, as arrows.
    Momenta,
    /// A histogram of the speeds.
    Speeds,
    /// The table of impacts.
    Impacts,
    /// The force during the latest impact, for a contact `time` in milliseconds, as it was typed.
    Force { time: String },
    /// Pressure against area.
    Gas,
    /// The plot of a page of trials.
    Notebook { page: Option<usize> },
}

impl Subject {
    /// The chart at this `size`, for the page.
    pub fn chart(&self, lab: &Lab, size: DVec2) -> Result<Chart, Problem> {
        self.chart_of(&lab.recorder.record, lab, size)
    }

    /// The chart of the run up to the present, as an SVG file.
    pub fn svg(&self, lab: &Lab) -> Result<String, Problem> {
        let chart = self.chart_of(&lab.recorder.record.until(&lab.player.playback), lab, EXPORT_SIZE)?;
        Ok(chart.picture.to_svg(Theme::Light, &chart.description))
    }

    /// The chart's data as CSV, up to the present, or if `is_whole` up to the latest time that the run has reached.
    pub fn csv(&self, lab: &Lab, is_whole: bool) -> Result<String, Problem> {
        let (Player { playback, words, .. }, world) = (&lab.player, lab.bench.draft().world());
        let record = &lab.recorder.record;
        let record = if is_whole { record } else { &record.until(playback) };
        Ok(match self.unless_hidden(lab)? {
            Self::Graph { quantity, against, .. } => record.csv(graph(lab, quantity, against)?, world, words),
            Self::Force { time } => ForcePulse::new(playback, time, words)?.csv(words),
            Self::Gas => record.gas_csv(playback, words),
            Self::Notebook { page } => {
                lab.trials.notebook.page(*page).translated(&lab.gallery, words).csv(words)
            }
            Self::Momenta | Self::Speeds | Self::Impacts => record.table().csv(world, words),
        })
    }

    fn chart_of(&self, record: &Record, lab: &Lab, size: DVec2) -> Result<Chart, Problem> {
        let Player { playback, words, .. } = &lab.player;
        Ok(match self.unless_hidden(lab)? {
            Self::Graph { quantity, against, window } => {
                let graph = Graph { window: *window, ..graph(lab, quantity, against)? };
                record.chart(graph, playback, size, words)
            }
            Self::Speeds => Chart::speeds(playback.world(), size, words)?,
            Self::Force { time } => ForcePulse::new(playback, time, words)?.chart(size, words),
            Self::Gas => record.pressure_against_area(playback, size, words),
            Self::Notebook { page } => {
                let page = lab.trials.notebook.page(*page).translated(&lab.gallery, words);
                let plot = page.text(words).plot;
                page.chart(&plot.axes, plot.fits, size, words)
            }
            Self::Momenta | Self::Impacts => Chart::momenta(playback.world(), size, words),
        })
    }

    /// Refuses a chart that could show a lesson's hidden value. Graphs and the notebook decide for each quantity.
    fn unless_hidden(&self, lab: &Lab) -> Result<&Self, Problem> {
        let checks_itself = matches!(self, Self::Graph { .. } | Self::Notebook { .. });
        let is_shown = checks_itself || lab.bench.course.visibility().shows_dynamics;
        if is_shown { Ok(self) } else { Err(Problem::new("hidden")) }
    }
}

fn graph<'a>(lab: &'a Lab, quantity: &'a str, against: &'a str) -> Result<Graph<'a>, Problem> {
    let graph = Graph { against, tracks: lab.bench.editor.additions().data.as_deref(), ..quantity.into() };
    let Player { playback, words, .. } = &lab.player;
    let is_shown =
        lab.recorder.record.may_show(graph, playback.world(), lab.bench.course.visibility(), words);
    if is_shown { Ok(graph) } else { Err(Problem::new("hidden")) }
}
