//! A quantity at a moment of a run: what a scene's results show, and a lesson's questions ask for.

mod moment;
mod observable;
mod results;
mod tally;
mod watched;

use carom::scene::{Comparison, When};
use carom::{Scene, World};
use carom_draw::Words;
use carom_draw::kit::{cleaned, with_unit};
use glam::DVec2;

pub use self::moment::Moment;
pub use self::observable::Observable;
pub use self::results::{Outcome, Results};
use self::tally::HeatAccount;
pub use self::watched::Watched;
use crate::problem::Problem;

const DIGITS: usize = 4;
/// An engine's account runs over whole cycles, and so may take this many times the work of a moment.
const ACCOUNT_WORK: u64 = 5;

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
        if of.is_tallied() && (when.is_none() || comparison.is_some()) {
            return Err(Problem::new("tallied"));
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
            let moment = match (self.of, when) {
                (Observable::Ball(ball, _), Moment::Top(other)) if ball == other => {
                    words.get("when.own_top").to_owned()
                }
                (Observable::Ball(ball, _), Moment::Bottom(other)) if ball == other => {
                    words.get("when.own_bottom").to_owned()
                }
                _ => when.label(scene, words),
            };
            what = format!("{what} {moment}");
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
    accounts: Vec<Accounted>,
}

/// Where the search for a moment ended.
#[derive(Clone, Debug)]
struct Found {
    moment: Moment,
    world: Option<World>,
    is_too_far: bool,
    /// How far each listed ball has gone by then, once that has been asked for.
    distances: Option<Vec<f64>>,
}

impl Found {
    fn search(moment: Moment, from: &World, mut events: u64) -> Self {
        let world = moment.find(from, &mut events);
        Self { moment, world, is_too_far: events == 0, distances: None }
    }
}

/// A heat engine's account up to a moment.
#[derive(Clone, Debug)]
struct Accounted {
    moment: Moment,
    account: Option<HeatAccount>,
    is_too_far: bool,
}

impl Preview {
    /// Beyond this many, the moment that was found first is forgotten.
    const KEPT_MOMENTS: usize = 48;

    /// Any ball in the hand is let go.
    pub fn new(mut start: World, events: u64) -> Self {
        let events = if start.release().is_ok() { events } else { 0 };
        Self { start, events, found: Vec::new(), accounts: Vec::new() }
    }

    /// Whether `moment` was looked for, and was too much work to reach.
    pub fn is_too_far(&self, moment: Moment) -> bool {
        self.found.iter().any(|found| found.moment == moment && found.is_too_far)
            || self.accounts.iter().any(|each| each.moment == moment && each.is_too_far)
    }

    /// `None` if its moment never comes, is too far away, or has no such quantity. Without a moment, it is read at
    /// the start.
    pub fn read(&mut self, reading: Reading) -> Option<Amount> {
        let moment = reading.when.unwrap_or(Moment::Start);
        let number = match (reading.of, reading.of.name()) {
            (Observable::Ball(ball, _), "distance") => self.distance(ball, moment),
            (_, "heat_in") => Some(self.account(moment)?.heat_in),
            (_, "work_out") => Some(self.account(moment)?.work_out),
            (_, "efficiency") => self.account(moment)?.efficiency(),
            (_, "carnot") => self.account(moment)?.carnot(),
            _ => {
                let index = self.find(moment);
                return reading.value(self.found[index].world.as_ref()?, &self.start);
            }
        };
        number.map(Amount::Number)
    }

    /// Whether the run has been followed as far as `moment`.
    pub fn has_reached(&self, moment: Moment) -> bool {
        self.found.iter().any(|found| found.moment == moment && found.world.is_some())
            || self.accounts.iter().any(|each| each.moment == moment && each.account.is_some())
    }

    /// Whether `reading` is an efficiency that was looked for, and whose run does not end as it began.
    pub fn lacks_cycle(&self, reading: Reading) -> bool {
        let found = self.accounts.iter().find(|each| Some(each.moment) == reading.when);
        let account = found.and_then(|each| each.account);
        reading.of.name() == "efficiency" && account.is_some_and(|account| !account.is_cycle)
    }

    /// When `moment` comes, if it does.
    pub fn time_of(&mut self, moment: Moment) -> Option<f64> {
        if let Moment::Time(time) = moment {
            return Some(time);
        }
        let index = self.find(moment);
        self.found[index].world.as_ref().map(World::time)
    }

    /// Finds the moment at `time` from `world`, a later state of the same run, which saves the way there.
    pub fn find_from(&mut self, world: &World, time: f64) {
        if !self.found.iter().any(|found| found.moment == Moment::Time(time)) {
            self.add(Found::search(Moment::Time(time), world, self.events));
        }
    }

    /// The place of `moment` in `self.found`.
    fn find(&mut self, moment: Moment) -> usize {
        let known = self.found.iter().position(|found| found.moment == moment);
        known.unwrap_or_else(|| self.add(Found::search(moment, &self.start, self.events)))
    }

    fn add(&mut self, found: Found) -> usize {
        self.found.drain(..self.found.len().saturating_sub(Self::KEPT_MOMENTS));
        self.found.push(found);
        self.found.len() - 1
    }

    fn distance(&mut self, ball: usize, moment: Moment) -> Option<f64> {
        let index = self.find(moment);
        let found = &mut self.found[index];
        if found.distances.is_none() {
            found.distances = tally::distances(&self.start, found.world.as_ref()?.time());
        }
        found.distances.as_ref()?.get(ball).copied()
    }

    fn account(&mut self, moment: Moment) -> Option<HeatAccount> {
        if let Some(known) = self.accounts.iter().find(|each| each.moment == moment) {
            return known.account;
        }
        let (end, mut events) = (self.time_of(moment)?, ACCOUNT_WORK * self.events);
        let account = HeatAccount::of(&self.start, end, &mut events);
        self.accounts.drain(..self.accounts.len().saturating_sub(Self::KEPT_MOMENTS));
        self.accounts.push(Accounted { moment, account, is_too_far: events == 0 });
        account
    }
}
