//! A quantity at a moment of a run: what a scene's results show, and a lesson's questions ask for.

mod moment;
mod observable;
mod results;

use carom::scene::{Comparison, When};
use carom::{Scene, World};
use carom_draw::Words;
use carom_draw::kit::{cleaned, with_unit};
use glam::DVec2;

pub use self::moment::Moment;
pub use self::observable::Observable;
pub use self::results::{Outcome, Results};
use crate::problem::Problem;

const DIGITS: usize = 4;

/// The value of a [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Number(f64),
    Vector(DVec2),
}

impl Amount {
    /// A number lies along x.
    pub fn vector(self) -> DVec2 {
        match self {
            Self::Number(number) => DVec2::new(number, 0.0),
            Self::Vector(vector) => vector,
        }
    }

    pub fn say(self, unit: &str, words: &Words) -> String {
        match self {
            Self::Number(number) => with_unit(&words.rounded(number, DIGITS), unit),
            Self::Vector(vector) => with_unit(&words.pair(vector, DIGITS), unit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub of: Observable,
    /// Without one, it is taken wherever the run stands.
    pub when: Option<Moment>,
    pub comparison: Option<Comparison>,
}

impl Reading {
    /// From the keys `of`, `when` and `as`.
    pub fn new(
        of: &str,
        when: Option<&When>,
        comparison: Option<Comparison>,
        scene: &Scene,
    ) -> Result<Self, Problem> {
        let of = Observable::named(of, scene).ok_or(Problem::about("no_quantity", of))?;
        if of.is_vector() && comparison == Some(Comparison::Percent) {
            return Err(Problem::new("percent_of_vector"));
        }
        Ok(Self { of, when: when.map(|when| Moment::named(when, scene)).transpose()?, comparison })
    }

    pub fn unit(self) -> &'static str {
        if self.comparison == Some(Comparison::Percent) { "%" } else { self.of.unit() }
    }

    /// Such as "Speed of A after impact 1".
    pub fn label(self, scene: &Scene, words: &Words) -> String {
        let mut what = self.of.label(scene, words);
        if let Some(when) = self.when.filter(|_| !matches!(self.of, Observable::Given(_))) {
            what = format!("{what} {}", when.label(scene, words));
        }
        match self.comparison {
            None => what,
            Some(Comparison::Percent) => words.say("reading.percent", &[("what", &what)]),
            Some(_) => words.say("reading.change", &[("what", &what)]),
        }
    }

    /// Its value in `world`, which has run on from `start`.
    fn value(self, world: &World, start: &World) -> Option<Amount> {
        let (value, scale) = (self.of.value(world)?, self.of.scale(world).max(self.of.scale(start)));
        let vector = match self.comparison {
            None => value.vector(),
            Some(Comparison::Percent) => {
                let share =
                    cleaned(value.vector().x, scale) / cleaned(self.of.value(start)?.vector().x, scale);
                return share.is_finite().then_some(Amount::Number(100.0 * share));
            }
            Some(_) => value.vector() - self.of.value(start)?.vector(),
        };
        let vector = vector.map(|part| cleaned(part, scale));
        Some(if self.of.is_vector() { Amount::Vector(vector) } else { Amount::Number(vector.x) })
    }
}

/// Runs a world ahead, unseen, to the moments that are asked for.
#[derive(Clone, Debug)]
pub struct Preview {
    start: World,
    /// The most work on the way to one moment.
    events: u64,
    found: Vec<Found>,
}

/// Where the search for a moment ended.
#[derive(Clone, Debug)]
struct Found {
    moment: Moment,
    world: Option<World>,
    is_too_far: bool,
}

impl Preview {
    /// Beyond this many, the moment that was found first is forgotten.
    const KEPT_MOMENTS: usize = 48;

    /// Any ball in the hand is let go.
    pub fn new(mut start: World, events: u64) -> Self {
        let events = if start.release().is_ok() { events } else { 0 };
        Self { start, events, found: Vec::new() }
    }

    /// Whether `moment` was looked for, and was too much work to reach.
    pub fn is_too_far(&self, moment: Moment) -> bool {
        self.found.iter().any(|found| found.moment == moment && found.is_too_far)
    }

    /// `None` if its moment never comes, is too far away, or has no such quantity. Without a moment, it is read at
    /// the start.
    pub fn read(&mut self, reading: Reading) -> Option<Amount> {
        let moment = reading.when.unwrap_or(Moment::Start);
        if !self.found.iter().any(|found| found.moment == moment) {
            let mut events = self.events;
            let world = moment.find(&self.start, &mut events);
            self.found.drain(..self.found.len().saturating_sub(Self::KEPT_MOMENTS));
            self.found.push(Found { moment, world, is_too_far: events == 0 });
        }
        reading.value(self.found.iter().find(|found| found.moment == moment)?.world.as_ref()?, &self.start)
    }
}
