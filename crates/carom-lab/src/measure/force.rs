//! Force against time in an impact. The engine's impacts take no time, so the shape is a model: half a sine wave,
//! F = (π J / 2 T) sin(π t / T), as a spring would give. Its area is the true impulse J, whatever the time T.

use std::f64::consts::{FRAC_PI_2, PI};

use carom::{Body, ImpactContact};
use carom_draw::Problem;
use carom_draw::kit::{body_name, cleaned, shortened};
use carom_draw::numbers::{heading, read_number, round_step};
use carom_draw::{Ink, Pen, Playback, Words};
use glam::DVec2;

use super::csv_writer::CsvWriter;
use super::plot::{Chart, ChartBuilder};

/// The contact times that may be typed, in milliseconds.
const CONTACT_TIMES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;
const POINTS: u32 = 200;

/// The largest impulse of the latest impact, spread over a contact time.
#[derive(Clone, Debug)]
pub struct ForcePulse {
    /// The contact time, in seconds.
    duration: f64,
    /// The size of the impulse, and a title that names the two bodies and the time. `None` if there is no impact.
    impulse_and_title: Option<(f64, String)>,
}

impl ForcePulse {
    /// Creates the pulse of the latest impact in `playback`. `typed` is the contact time in milliseconds.
    pub fn new(playback: &Playback, typed: &str, words: &Words) -> Result<Self, Problem> {
        let time = Some(read_number(typed, "ms", words)?).filter(|time| CONTACT_TIMES.contains(time));
        let size = |contact: &ImpactContact| DVec2::new(contact.impulse, contact.tangential_impulse).length();
        let impulse_and_title = playback.latest_impact().and_then(|impact| {
            let contact = impact.contacts.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
            let [a, b] = [Body::Ball(contact.ball), contact.other]
                .map(|body| shortened(&body_name(playback.world(), body, words)));
            let time = words.rounded(impact.time, 4);
            Some((size(contact), words.say("force.title", &[("a", &a), ("b", &b), ("time", &time)])))
        });
        Ok(Self { duration: time.ok_or(Problem::new("contact_time"))? / 1000.0, impulse_and_title })
    }

    fn curve(&self, impulse: f64) -> impl Iterator<Item = DVec2> {
        let peak = FRAC_PI_2 * impulse / self.duration;
        let shares = (0..=POINTS).map(|point| f64::from(point) / f64::from(POINTS));
        shares.map(move |share| DVec2::new(share * self.duration, peak * cleaned(libm::sin(PI * share), 1.0)))
    }

    /// Draws the force against time, with the area under the curve and the mean force.
    pub fn chart(&self, size: DVec2, words: &Words) -> Chart {
        let Some((impulse, title)) = &self.impulse_and_title else {
            return ChartBuilder::new(size, words.get("force.axis"), &[]).empty(words.get("force.no_impact"));
        };
        let (mean, entry) =
            (impulse / self.duration, |key, value| words.say(key, &[("value", &words.rounded(value, 4))]));
        let pens = [
            Pen::line(Ink::Impulse, 8.0).faded(0.25),
            Pen::line(Ink::Force, 2.25),
            Pen::line(Ink::Muted, 1.5).dashed(),
        ];
        let legend = [
            (pens[0], entry("force.area", *impulse)),
            (pens[1], entry("force.peak", FRAC_PI_2 * mean)),
            (pens[2], entry("force.mean", mean)),
        ];
        // The axes end at round numbers, so that a longer contact looks longer and lower.
        let milliseconds = 1000.0 * self.duration;
        let high = DVec2::new(round_step(1.05 * milliseconds), round_step(FRAC_PI_2 * mean));
        let mut axes =
            ChartBuilder::new(size, title, &legend).axes([DVec2::ZERO, high], words.get("force.time"), words);
        let points: Vec<DVec2> = self.curve(*impulse).map(|point| point.with_x(1000.0 * point.x)).collect();
        for pair in points.windows(2) {
            axes.triangle([DVec2::ZERO, pair[0], pair[1]], Pen::fill(Ink::Impulse).faded(0.2));
        }
        axes.layer();
        axes.line([0.0, milliseconds].map(|time| DVec2::new(time, mean)), pens[2]);
        axes.curve(points, pens[1]);
        axes.finish()
    }

    /// The curve's points as CSV.
    pub fn csv(&self, words: &Words) -> String {
        let mut csv =
            CsvWriter::new([words.get("graph.time"), &heading(words.get("force.model"), "N")], words);
        for point in self.impulse_and_title.iter().flat_map(|(impulse, _)| self.curve(*impulse)) {
            csv.row(point.to_array());
        }
        csv.finish()
    }
}
