//! An impact worked through, with the numbers that the engine really used.

mod bars;
mod friction;
mod participants;
mod sheet;
mod simultaneous;
mod single;
mod sketch;
mod step;
mod totals;

use carom::{Impact, World};
use glam::DVec2;
use serde::Serialize;

use self::participants::Participants;
pub use self::participants::name as body_name;
use self::step::Figure;
pub use self::step::Step;
use crate::picture::Picture;
use crate::words::Words;

/// A series of pictures with captions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Who hit whom, and when.
    pub title: String,
    /// At least one.
    pub steps: Vec<Step>,
}

impl Explanation {
    /// `world` stands just after `impact`.
    pub fn of(world: &World, impact: &Impact, words: &Words) -> Self {
        let participants = Participants::new(world, impact, words);
        let time = words.number(impact.time);
        let (title, mut steps) = if let [contact] = &participants.contacts[..] {
            let values = [("a", &*contact.names[0]), ("b", &contact.names[1]), ("time", &time)];
            (words.say("title.single", &values), single::steps(&participants))
        } else {
            let values = [("count", &*participants.contacts.len().to_string()), ("time", &time)];
            (words.say("title.simultaneous", &values), simultaneous::steps(&participants))
        };
        steps.push(totals::step(&participants));
        Self { title, steps }
    }

    /// The picture of the step with this index.
    pub fn picture(&self, step: usize, size: [f64; 2]) -> Picture {
        let size = DVec2::from(size);
        let series = self.steps.iter().filter_map(|step| match &step.figure {
            Figure::Close(sketch) => Some(sketch),
            _ => None,
        });
        match &self.steps[step].figure {
            Figure::Close(sketch) => sketch.picture(sketch::camera(series, size), size),
            Figure::Wide(sketch) => sketch.picture(sketch::camera([sketch], size), size),
            Figure::Bars(bars) => bars.picture(size),
        }
    }

    /// The whole series with its words, as one picture.
    pub fn sheet(&self) -> Picture {
        sheet::lay_out(&self.title, &self.steps, |step, size| self.picture(step, size))
    }
}
