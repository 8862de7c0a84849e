//! The strip behind the slider that scrubs a run.

use carom_draw::Problem;
use carom_draw::kit::{PictureBuilder, small_unit};
use carom_draw::numbers::{read_number, read_quantity, round_step};
use carom_draw::{Ink, Label, Pen, Picture, Words};
use glam::DVec2;

use super::plot::marks;
use super::record::Record;

/// The least time that the timeline spans, in seconds on the screen.
const SHORTEST: f64 = 5.0;
/// The room at each end, in pixels, which is half the width of the slider's thumb.
const INSET: f64 = 10.0;
/// The distance from the top to the track, in pixels.
const TRACK: f64 = 16.0;

impl Record {
    /// The unit in which a time is shown and typed, and its size in seconds. For molecules that is the picosecond.
    pub fn time_unit(&self) -> (String, f64) {
        let (size, prefix) = small_unit(self.pace).unwrap_or((1.0, ""));
        (format!("{prefix}s"), size)
    }

    /// A time to go to, in seconds, as someone `typed` it. A number alone is in the [`Record::time_unit`].
    pub fn read_time(&self, typed: &str, words: &Words) -> Result<f64, Problem> {
        let (unit, size) = self.time_unit();
        let time = match read_number(typed, &unit, words) {
            Ok(number) => number * size,
            Err(problem) => read_quantity(typed, "s", words).map_err(|_| problem)?,
        };
        if time >= 0.0 { Ok(time) } else { Err(Problem::new("not_negative")) }
    }

    /// The time at the timeline's right end, when the run stands at `now`.
    pub fn span(&self, now: f64) -> f64 {
        // The factor just under 1 keeps the timeline from growing under the pointer when it is dragged to the very end.
        round_step((self.end_of_motion().max(now) * (1.0 - 1e-9)).max(SHORTEST * self.pace))
    }

    /// Draws the timeline up to the time `span`, with the part that has been played and a mark at each impact.
    pub fn timeline_over(&self, span: f64, now: f64, size: DVec2, words: &Words) -> Picture {
        let (mut builder, width) = (PictureBuilder::new(size), (size.x - 2.0 * INSET).max(1.0));
        let at = |time: f64| DVec2::new(INSET + width * time / span, TRACK);
        builder.line(at(0.0), at(span), Pen::line(Ink::Muted, 4.0).faded(0.22));
        builder.line(at(0.0), at(self.end().min(span)), Pen::line(Ink::Muted, 4.0).faded(0.3));
        builder.layer();
        let struck = self.samples().zip(self.samples().skip(1)).filter(|(a, b)| b.hits() > a.hits());
        let mut places: Vec<DVec2> = struck.map(|(_, sample)| at(sample.time())).collect();
        places.dedup_by(|next, kept| next.x - kept.x < 2.5);
        for place in places {
            builder.line(place - DVec2::Y * 11.0, place - DVec2::Y * 5.0, Pen::line(Ink::Impulse, 1.5));
        }
        builder.line(at(0.0), at(now), Pen::line(Ink::Component, 4.0));
        let step = round_step(span * 56.0 / width);
        for time in marks(0.0, span, step) {
            let text = match small_unit(self.pace).or(small_unit(step)) {
                Some((size, prefix)) => format!("{} {prefix}s", words.number(time / size)),
                None => words.say("timeline.mark", &[("time", &words.number(time))]),
            };
            let label = Label::new(text, 11.0, Ink::Muted);
            let half = label.extent() / 2.0;
            builder.label(label.centred_on((at(time) + DVec2::Y * 19.0).max(half).min(size - half)));
        }
        builder.finish()
    }
}
