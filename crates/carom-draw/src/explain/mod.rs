//! An impact worked through, with the numbers that the engine really used.

mod cast;
mod friction;
mod sheet;
mod simultaneous;
mod single;
mod sketch;
mod totals;

use carom::{Impact, World};
use glam::DVec2;
use serde::Serialize;

use self::cast::Cast;
pub use self::cast::name as body_name;
use self::sketch::Sketch;
use self::totals::Bars;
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

/// One picture of an [`Explanation`], with its words. All of them are plain text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// A few words.
    pub heading: String,
    /// What happens, and why.
    pub caption: String,
    /// The working, a formula or a fact on each line.
    pub lines: Vec<String>,
    #[serde(skip)]
    figure: Figure,
}

#[derive(Clone, Debug)]
enum Figure {
    /// Seen through the one camera of the series, so that lengths can be compared from step to step.
    Close(Sketch),
    /// Seen through a camera of its own.
    Wide(Sketch),
    Bars(Bars),
}

impl Step {
    /// Takes the heading and the caption from the catalogue's `key` and `key.caption`.
    fn new(words: &Words, key: &str, values: &[(&str, &str)], lines: Vec<String>, figure: Figure) -> Self {
        let caption = words.say(&format!("{key}.caption"), values);
        Self { heading: words.say(key, values), caption, lines, figure }
    }

    fn remarking(mut self, remark: Option<String>) -> Self {
        self.caption.extend(remark.iter().flat_map(|remark| [" ", remark]));
        self
    }
}

impl Explanation {
    /// `world` stands just after `impact`.
    pub fn of(world: &World, impact: &Impact, words: &Words) -> Self {
        let cast = Cast::new(world, impact, words);
        let time = words.number(impact.time);
        let (title, mut steps) = if let [contact] = &cast.contacts[..] {
            let values = [("a", &*contact.names[0]), ("b", &contact.names[1]), ("time", &time)];
            (words.say("title.single", &values), single::steps(&cast))
        } else {
            let values = [("count", &*cast.contacts.len().to_string()), ("time", &time)];
            (words.say("title.simultaneous", &values), simultaneous::steps(&cast))
        };
        steps.push(totals::step(&cast));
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
        sheet::lay_out(self)
    }
}
