//! An impact worked through, with the numbers that the engine really used.

mod bars;
mod bodies;
mod burst;
mod end;
mod friction;
mod gather;
mod lever;
mod motion;
mod participants;
mod sheet;
mod side;
mod simultaneous;
mod single;
mod sketch;
mod step;
mod totals;
mod weld;

use carom::{Body, Impact, World};
use glam::DVec2;
use serde::Serialize;

pub use self::participants::name as body_name;
use self::step::Figure;
pub use self::step::Step;
use crate::picture::Picture;
use crate::words::Words;

/// A series of pictures with captions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
        let participants = gather::participants(world, impact, words);
        let time = words.number(impact.time);
        let title =
            |key: &str, values: &[(&str, &str)]| words.say(key, &[values, &[("time", &time)]].concat());
        let (title, mut steps) = match (&participants.new_welds[..], &participants.contacts[..]) {
            _ if participants.is_burst() => {
                let energy = match impact.contacts.first().map(|contact| contact.other) {
                    Some(Body::Burst(index)) => world.scene().bursts[index].energy,
                    // All its balls are held.
                    _ => f64::INFINITY,
                };
                (title("title.burst", &[]), burst::steps(&participants, energy))
            }
            ([weld], _) => {
                let [a, b] = weld.map(|ball| &*participants.balls[ball].name);
                (title("title.weld", &[("a", a), ("b", b)]), weld::steps(&participants))
            }
            (welds @ [_, ..], _) => {
                (title("title.welds", &[("count", &welds.len().to_string())]), weld::steps(&participants))
            }
            (_, [contact]) => match &contact.joint {
                Some(joint) => (
                    title("title.jerk", &[("joint", &joint.name), ("a", &contact.names[0])]),
                    lever::steps(&participants),
                ),
                None => (
                    title("title.single", &[("a", &contact.names[0]), ("b", &contact.names[1])]),
                    match contact.side {
                        Some(side) if side.temperature.is_some() => side::thermal_steps(&participants, side),
                        _ if !participants.is_plain_pair() => lever::steps(&participants),
                        Some(side) if side.mass.is_none() => side::steps_in_frame(world, &participants, side),
                        _ => single::steps(&participants),
                    },
                ),
            },
            (_, contacts) => (
                title("title.simultaneous", &[("count", &contacts.len().to_string())]),
                simultaneous::steps(&participants),
            ),
        };
        let is_idle = !participants.idle_joints.is_empty()
            && participants.contacts.iter().all(|contact| contact.joint.is_none());
        steps[0].add_remark(is_idle.then(|| words.get("remark.idle_joints").to_owned()));
        steps.extend((!participants.new_welds.is_empty()).then(|| weld::swing(&participants)).flatten());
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
