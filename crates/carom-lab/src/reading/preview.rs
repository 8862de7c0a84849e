//! Runs a copy of a world ahead, unseen, to the moments that readings ask for.

use carom::World;

use super::moment::Moment;
use super::search::Search;
use super::{Amount, Reading};
use crate::quantity::{Tally, swings};

/// A tally's budget of events, as a multiple of a moment's. It is larger since it may span a heat engine's cycles.
const TALLY_WORK: u64 = 5;
/// The budget of events is this many times as large where springs or attractors keep balls in short intervals. That is
/// not so for an impact or the rest, which such a run may well never come to.
const SWING_WORK: u64 = 5;
/// The most searches that are remembered, beside the latest.
const REMEMBERED: usize = 48;

/// Why a reading has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    /// The reading's moment never comes.
    Never,
    /// The budget of events ran out before the reading's moment.
    TooFar,
    /// The reading is an efficiency, but the box and the temperatures have not returned to their starting values.
    NoCycle,
    /// The quantity is undefined at that moment, like the direction of a ball at rest.
    NoValue,
}

/// Simulates ahead from one starting world, and caches the moments and the tallies that it finds.
#[derive(Clone, Debug)]
pub struct Preview {
    start: World,
    /// The most events that are simulated to reach one moment.
    events: u64,
    worlds: Searches<Moment, World>,
    /// The cached tallies, keyed by the moment at which each ends and the ball that it follows.
    tallies: Searches<(Moment, Option<usize>), Tally>,
}

impl Preview {
    /// Creates a preview from `start`, and releases any held ball. `events` is the budget for each moment.
    pub fn new(mut start: World, events: u64) -> Self {
        let events = if start.release().is_ok() { events } else { 0 };
        Self { start, events, worlds: Searches(Vec::new()), tallies: Searches(Vec::new()) }
    }

    /// Returns the value of `reading`. A reading without a moment is taken at the start.
    pub fn read(&mut self, reading: Reading) -> Result<Amount, Missing> {
        let moment = reading.when.unwrap_or(Moment::Start);
        let budget = self.budget(moment);
        if !reading.of.is_tallied() {
            let world = self.worlds.get(moment, budget, |events| moment.find(&self.start, events))?;
            return reading.value(world, &self.start, None).ok_or(Missing::NoValue);
        }
        if let Moment::Cycle(ball) = moment {
            let run = |events: &mut u64| {
                Some(Search::new(&self.start, events).first_cycle(self.start.clone(), ball)?.1)
            };
            let tally = self.tallies.get((moment, Some(ball)), budget, run)?;
            return reading.value(&self.start, &self.start, Some(tally)).ok_or(Missing::NoValue);
        }
        let (mut end, ball) = (self.time_of(moment)?, reading.of.ball());
        if let Moment::After(_) = moment {
            // The impact's true time may lie just after its rounded one.
            end = end.next_up();
        }
        let run = |events: &mut u64| Tally::run(&self.start, ball.as_slice(), end, events);
        let tally = self.tallies.get((moment, ball), TALLY_WORK * budget, run)?;
        let lacks_cycle = reading.of.is("efficiency") && !tally.heat.is_cycle();
        let missing = if lacks_cycle { Missing::NoCycle } else { Missing::NoValue };
        reading.value(&self.start, &self.start, Some(tally)).ok_or(missing)
    }

    /// The time at which `moment` comes, in seconds.
    pub fn time_of(&mut self, moment: Moment) -> Result<f64, Missing> {
        if let Moment::Time(time) = moment {
            return Ok(time);
        }
        self.worlds
            .get(moment, self.budget(moment), |events| moment.find(&self.start, events))
            .map(World::time)
    }

    fn budget(&self, moment: Moment) -> u64 {
        let is_likely =
            matches!(moment, Moment::Time(_) | Moment::Turn(_) | Moment::Distance(..) | Moment::Cycle(_));
        self.events * if is_likely && swings(self.start.scene()) { SWING_WORK } else { 1 }
    }

    /// Caches the world at `time`. To save work the search starts from `world`, a later state of the same run.
    pub fn find_from(&mut self, world: &World, time: f64) {
        let moment = Moment::Time(time);
        _ = self.worlds.get(moment, self.budget(moment), |events| moment.find(world, events));
    }
}

/// A cache of the latest searches' outcomes, keyed by what each looked for.
#[derive(Clone, Debug)]
struct Searches<Key, Found>(Vec<(Key, Result<Found, Missing>)>);

impl<Key: PartialEq, Found> Searches<Key, Found> {
    /// The cached outcome for `key`, or else that of `search`, which must set `events` to zero if they run out.
    fn get(
        &mut self,
        key: Key,
        mut events: u64,
        search: impl FnOnce(&mut u64) -> Option<Found>,
    ) -> Result<&Found, Missing> {
        let index = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let found = search(&mut events).ok_or(if events == 0 { Missing::TooFar } else { Missing::Never });
            self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
            self.0.push((key, found));
            self.0.len() - 1
        });
        self.0[index].1.as_ref().map_err(|missing| *missing)
    }
}
