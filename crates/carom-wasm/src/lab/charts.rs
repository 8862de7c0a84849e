//! The charts under Measure, on the page and as files.

use carom_draw::Theme;
use carom_lab::{Chart, ForcePulse, Graph, Quantity, Record};
use glam::DVec2;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Lab, present};
use crate::{Player, json};

/// The size of an exported chart.
const EXPORT_SIZE: DVec2 = DVec2::new(720.0, 440.0);

/// What a chart is of. The page sends it as JSON.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Subject {
    Graph {
        quantity: String,
        against: String,
        window: Option<f64>,
    },
    Momenta,
    Speeds,
    Impacts,
    /// The contact time is in milliseconds, as it was typed.
    Force {
        time: String,
    },
    Gas,
    Notebook {
        page: Option<usize>,
    },
}

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    #[wasm_bindgen(js_name = drawChart)]
    pub fn draw_chart(
        &mut self,
        player: &mut Player,
        subject: &str,
        width: f64,
        height: f64,
    ) -> Result<String, JsError> {
        let chart = self.chart(&self.record, player, subject, DVec2::new(width, height))?;
        self.description = chart.description;
        Ok(present(player, chart.picture))
    }

    /// The chart last drawn, in words.
    pub fn description(&self) -> String {
        self.description.clone()
    }

    /// The name and the title of each curve that a graph can have across, as JSON.
    pub fn abscissas(&self, player: &Player) -> String {
        json(&self.record.abscissas(player.playback.world(), self.visibility(), &self.words))
    }

    /// Whether a lesson lets this quantity have a graph.
    #[wasm_bindgen(js_name = showsGraph)]
    pub fn shows_graph(&self, quantity: &str) -> bool {
        Quantity::named(quantity).is_some_and(|quantity| self.visibility().shows_graph(quantity))
    }

    /// Throws unless `typed` is a contact time.
    #[wasm_bindgen(js_name = checkContactTime)]
    pub fn check_contact_time(&self, player: &Player, typed: &str) -> Result<(), JsError> {
        self.force(player, typed).map(drop)
    }

    /// A chart's numbers. They end at the present, or if `is_whole`, at the latest time that the run has reached.
    pub fn csv(&self, player: &Player, subject: &str, is_whole: bool) -> Result<String, JsError> {
        let record = if is_whole { &self.record } else { &self.record.until(&player.playback) };
        let (world, words) = (self.draft().world(), &self.words);
        Ok(match self.subject(subject)? {
            Subject::Graph { quantity, against, .. } => {
                record.csv(self.graph(&quantity, &against)?, world, words)
            }
            Subject::Force { time } => self.force(player, &time)?.csv(words),
            Subject::Gas => record.gas_csv(&player.playback, words),
            Subject::Notebook { page } => self.page(page).csv(words),
            _ => record.table().csv(world, words),
        })
    }

    #[wasm_bindgen(js_name = chartSvg)]
    pub fn chart_svg(&self, player: &Player, subject: &str) -> Result<String, JsError> {
        let chart = self.chart(&self.record.until(&player.playback), player, subject, EXPORT_SIZE)?;
        Ok(chart.picture.to_svg(Theme::Light, &chart.description))
    }
}

impl Lab {
    /// Refuses what could show a lesson's hidden value.
    fn subject(&self, subject: &str) -> Result<Subject, JsError> {
        let subject = serde_json::from_str(subject)?;
        let checks_itself = matches!(subject, Subject::Graph { .. } | Subject::Notebook { .. });
        if checks_itself || self.visibility().shows_dynamics() { Ok(subject) } else { Err(self.hidden()) }
    }

    fn graph<'a>(&'a self, quantity: &str, against: &'a str) -> Result<Graph<'a>, JsError> {
        let mut graph = Graph::from(Quantity::named(quantity).unwrap_or(Quantity::Position(0)));
        (graph.against, graph.tracks) = (against, self.bench.editor.additions().data.as_deref());
        if self.visibility().shows_both_axes(&graph) { Ok(graph) } else { Err(self.hidden()) }
    }

    fn hidden(&self) -> JsError {
        JsError::new(self.words.get("lesson.hidden"))
    }

    fn force(&self, player: &Player, time: &str) -> Result<ForcePulse, JsError> {
        self.worded(ForcePulse::new(&player.playback, time, &self.words))
    }

    fn chart(&self, record: &Record, player: &Player, subject: &str, size: DVec2) -> Result<Chart, JsError> {
        let (playback, words) = (&player.playback, &self.words);
        Ok(match self.subject(subject)? {
            Subject::Graph { quantity, against, window } => {
                let mut graph = self.graph(&quantity, &against)?;
                graph.window = window;
                record.chart(graph, playback, size, words)
            }
            Subject::Speeds => Chart::speeds(playback.world(), size, words)?,
            Subject::Force { time } => self.force(player, &time)?.chart(size, words),
            Subject::Gas => record.pressure_against_area(playback, size, words),
            Subject::Notebook { page } => {
                let page = self.page(page);
                let plot = page.text(words).plot;
                page.chart(&plot.axes, plot.fits, size, words)
            }
            Subject::Momenta | Subject::Impacts => Chart::momenta(playback.world(), size, words),
        })
    }
}
