//! An impact, or the forces on a ball, worked through, with the numbers that the engine really used.

mod bars;
mod bodies;
mod burst;
mod contact;
mod forces;
mod gather;
mod lever;
mod panel;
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

use self::participants::Participants;
use self::single::SingleContact;
use self::step::Figure;
pub use self::step::Step;
use crate::diagram::Diagram;
use crate::picture::Picture;
use crate::words::Words;

/// A series of pictures with captions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// Who hit whom or whose forces these are, and when.
    pub title: String,
    /// The steps, of which there is at least one.
    pub steps: Vec<Step>,
}

impl Explanation {
    /// Explains `impact`. `world` must be in the state just after that impact.
    pub fn of(world: &World, impact: &Impact, words: &Words) -> Self {
        let participants = gather::participants(world, impact, words);
        let (title, mut steps) = (title(&participants), steps(world, &participants));
        let are_joints_idle = !participants.idle_joints.is_empty() && !participants.has_active_joint();
        steps[0].remark_if(are_joints_idle, words.get("remark.idle_joints"));
        participants.remark_on_machines(&mut steps[0]);
        steps.push(totals::step(&participants));
        Self { title, steps }
    }

    /// Explains the present forces on the ball with the id `ball`. With `None`, it takes one or two balls in turn, or the first of more.
    /// Returns `None` if the world has no ball.
    pub fn of_forces(world: &World, ball: Option<usize>, words: &Words) -> Option<Self> {
        let diagrams = Diagram::of_choice(world, ball);
        let (title, steps) = (!diagrams.is_empty()).then(|| forces::explain(world, &diagrams, words))?;
        Some(Self { title, steps })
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

fn title(participants: &Participants) -> String {
    let Participants { words, impact, balls, new_welds, contacts, .. } = participants;
    let (key, [a, b]) = match (&new_welds[..], &contacts[..]) {
        _ if participants.is_burst() => ("title.burst", [""; 2]),
        ([weld], _) => ("title.weld", weld.map(|ball| &*balls[ball].name)),
        ([_, _, ..], _) => ("title.welds", [""; 2]),
        (_, [contact]) if contact.joint.is_some() => {
            ("title.jerk", [&*contact.names[0], contact.joint_name()])
        }
        (_, [contact]) => ("title.single", [&*contact.names[0], &contact.names[1]]),
        _ => ("title.simultaneous", [""; 2]),
    };
    let count = if new_welds.is_empty() { contacts.len() } else { new_welds.len() }.to_string();
    let time = words.number(impact.time);
    words.say(key, &[("a", a), ("b", b), ("joint", b), ("count", &count), ("time", &time)])
}

/// Returns the steps that suit this kind of impact, without the final step of totals.
fn steps(world: &World, participants: &Participants) -> Vec<Step> {
    if participants.is_burst() {
        let energy = match participants.impact.contacts.first().map(|contact| contact.other) {
            Some(Body::Burst(index)) => world.scene().bursts[index].energy,
            // All the burst's balls are held.
            _ => f64::INFINITY,
        };
        return burst::steps(participants, energy);
    }
    if !participants.new_welds.is_empty() {
        return weld::steps(participants);
    }
    let [contact] = &participants.contacts[..] else { return simultaneous::steps(participants) };
    match contact.side.and_then(|side| side.temperature) {
        Some(temperature) => side::thermal_steps(participants, temperature),
        _ if contact.joint.is_some() || !participants.is_plain_pair() => lever::steps(participants),
        _ if contact.driven_velocity() != DVec2::ZERO => side::steps_in_frame(world, participants),
        _ => SingleContact::new(participants).steps(),
    }
}
