//! Runs a copy of a world ahead, unseen, to the moments that readings ask for.

use carom::{Goal, Stop, World};

use super::moment::Moment;
use super::search::{Search, horizon};
use super::{Amount, Reading};
use crate::quantity::{SLICE, TalliedRun, Tally, swings};

/// A tally's budget of events, as a multiple of a moment's. It is larger since it may span a heat engine's cycles.
const TALLY_WORK: u64 = 5;
/// The budget of events is this many times as large where springs or attractors keep balls in short intervals. That is
/// not so for an impact or the rest, which such a run may well never come to.
const SWING_WORK: u64 = 5;
/// The events of a search's first glance ahead. That is quick enough for every frame of a drag.
const GLANCE: u64 = 1000;
/// A search that has to start again gets this many times its last budget.
const BUDGET_GROWTH: u64 = 6;
/// The most searches that are remembered, beside the latest.
const REMEMBERED: usize = 48;

/// Why a reading has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    /// The reading's moment never comes.
    Never,
    /// The budget of events ran out before the reading's moment.
    TooFar,
    /// The search for the moment has stopped for now, and goes on with the next slice.
    Pending,
    /// The reading is an efficiency, but the box and the temperatures have not returned to their starting values.
    NoCycle,
    /// The quantity is undefined at that moment, like the direction of a ball at rest.
    NoValue,
}

/// A moment, and for a tally the ball that it follows, if any.
type TallyKey = (Moment, Option<usize>);

/// Simulates ahead from one starting world, and caches the moments and the tallies that it finds.
#[derive(Clone, Debug)]
pub struct Preview {
    start: World,
    /// The most events that are simulated to reach one moment.
    events: u64,
    /// How many more slices of work may be done. `None` if each search is to be finished at once.
    slices: Option<u32>,
    worlds: Cache<Moment, Result<World, Missing>>,
    tallies: Cache<TallyKey, Result<Tally, Missing>>,
    /// The worlds that are on their way to a time or to rest, each with the events that it has used.
    scouts: Cache<Moment, (World, u64)>,
    tallied_runs: Cache<TallyKey, TalliedRun>,
    /// For the searches that cannot be resumed, the largest budget that was too small.
    tried: Cache<TallyKey, u64>,
}

impl Preview {
    /// Creates a preview from `start`, and releases any held ball. `events` is the budget for each moment.
    pub fn new(mut start: World, events: u64) -> Self {
        let events = if start.release().is_ok() { events } else { 0 };
        let (worlds, tallies, scouts, tallied_runs, tried) = Default::default();
        Self { start, events, slices: None, worlds, tallies, scouts, tallied_runs, tried }
    }

    /// Makes each search stop after a first glance, and go on only when it is granted a slice.
    pub fn in_slices(self) -> Self {
        Self { slices: Some(0), ..self }
    }

    /// Lets the next search that is pending do one more slice.
    pub fn grant_slice(&mut self) {
        self.slices = self.slices.map(|_| 1);
    }

    /// Returns the value of `reading`. A reading without a moment is taken at the start.
    pub fn read(&mut self, reading: Reading) -> Result<Amount, Missing> {
        let moment = reading.when.unwrap_or(Moment::Start);
        if !reading.of.is_tallied() {
            self.find_world(moment)?;
            return reading.value(self.worlds.found(&moment)?, &self.start, None).ok_or(Missing::NoValue);
        }
        let key = (moment, reading.of.ball());
        if !self.tallies.has(&key) {
            let tally = settled(self.search_tally(key))?;
            self.tallies.put(key, tally);
        }
        let tally = self.tallies.found(&key)?;
        let lacks_cycle = reading.of.is("efficiency") && !tally.heat.is_cycle();
        let missing = if lacks_cycle { Missing::NoCycle } else { Missing::NoValue };
        reading.value(&self.start, &self.start, Some(tally)).ok_or(missing)
    }

    /// The time at which `moment` comes, in seconds.
    pub fn time_of(&mut self, moment: Moment) -> Result<f64, Missing> {
        if let Moment::Time(time) = moment {
            return Ok(time);
        }
        self.find_world(moment)?;
        self.worlds.found(&moment).map(World::time)
    }

    /// Lets the search for `time` go on from `world`, a later state of the same run, if it has not come that far itself.
    pub fn find_from(&mut self, world: &World, time: f64) {
        let moment = Moment::Time(time);
        let is_behind = self.scouts.get(&moment).is_none_or(|(scout, _)| scout.time() < world.time());
        if is_behind && !self.worlds.has(&moment) {
            self.scouts.put(moment, (world.clone(), 0));
        }
    }

    /// Puts the outcome of the search for `moment` in the cache, unless that search is still pending.
    fn find_world(&mut self, moment: Moment) -> Result<(), Missing> {
        if !self.worlds.has(&moment) {
            let world = settled(match moment {
                Moment::Time(time) => self.scout(moment, Goal::time(time)),
                Moment::Rest => self.scout(moment, Goal::time(horizon(&self.start)).or_rest()),
                _ => self.try_harder((moment, None), |start, events| moment.find(start, events)),
            })?;
            self.worlds.put(moment, world);
        }
        Ok(())
    }

    fn search_tally(&mut self, key @ (moment, ball): TallyKey) -> Result<Tally, Missing> {
        if let Moment::Cycle(ball) = moment {
            return self.try_harder(key, |start, events| {
                Some(Search::new(start, events).first_cycle(start.clone(), ball)?.1)
            });
        }
        // An impact's true time may lie just after its rounded one.
        let end = self
            .time_of(moment)
            .map(|time| if let Moment::After(_) = moment { time.next_up() } else { time })?;
        let earlier = self.tallied_runs.take(&key);
        let mut events = if earlier.is_some() { self.take_slice() } else { Some(GLANCE) };
        let mut run = earlier.unwrap_or_else(|| TalliedRun::new(&self.start, ball.as_slice(), end));
        while let Some(slice) = events {
            if run.spent >= TALLY_WORK * self.budget(moment) {
                return Err(Missing::TooFar);
            }
            if run.go_on(slice).map_err(|_| Missing::Never)? {
                return Ok(run.tally);
            }
            events = self.take_slice();
        }
        self.tallied_runs.put(key, run);
        Err(Missing::Pending)
    }

    /// Runs on towards `goal`, which is a time or the rest, from where the last call stopped.
    fn scout(&mut self, moment: Moment, goal: Goal) -> Result<World, Missing> {
        let (mut world, mut spent) = self.scouts.take(&moment).unwrap_or_else(|| (self.start.clone(), 0));
        while let Some(events) = if spent == 0 { Some(GLANCE) } else { self.take_slice() } {
            if spent >= self.budget(moment) {
                return Err(Missing::TooFar);
            }
            match world.advance(goal.or_events(events)).map_err(|_| Missing::Never)? {
                Stop::Events => spent += events,
                Stop::Time if moment == Moment::Rest => return Err(Missing::Never),
                _ => return Ok(world),
            }
        }
        self.scouts.put(moment, (world, spent));
        Err(Missing::Pending)
    }

    /// Runs a `search` that cannot be resumed, and that sets its budget to zero if that runs out. In slices it is tried
    /// again and again, each time with a larger budget.
    fn try_harder<Found>(
        &mut self,
        key: TallyKey,
        search: impl Fn(&World, &mut u64) -> Option<Found>,
    ) -> Result<Found, Missing> {
        let most = self.budget(key.0);
        let budget = match self.tried.get(&key).copied() {
            _ if self.slices.is_none() => most,
            None => most.min(GLANCE * self.effort(key.0)),
            Some(tried) => {
                self.take_slice().map(|_| most.min(BUDGET_GROWTH * tried)).ok_or(Missing::Pending)?
            }
        };
        let mut left = budget;
        match search(&self.start, &mut left) {
            Some(found) => Ok(found),
            None if left > 0 => Err(Missing::Never),
            None if budget == most => Err(Missing::TooFar),
            None => {
                self.tried.put(key, budget);
                Err(Missing::Pending)
            }
        }
    }

    /// The events of one more slice, if one may be done.
    fn take_slice(&mut self) -> Option<u64> {
        if let Some(slices) = &mut self.slices {
            *slices = slices.checked_sub(1)?;
        }
        Some(SLICE)
    }

    fn budget(&self, moment: Moment) -> u64 {
        self.events * self.effort(moment)
    }

    fn effort(&self, moment: Moment) -> u64 {
        let is_likely =
            matches!(moment, Moment::Time(_) | Moment::Turn(_) | Moment::Distance(..) | Moment::Cycle(_));
        if is_likely && swings(self.start.scene()) { SWING_WORK } else { 1 }
    }
}

/// Passes on a search that is pending as an error, and any other outcome as one to keep.
fn settled<Found>(outcome: Result<Found, Missing>) -> Result<Result<Found, Missing>, Missing> {
    if let Err(Missing::Pending) = outcome { Err(Missing::Pending) } else { Ok(outcome) }
}

/// The values for the latest few keys.
#[derive(Clone, Debug)]
struct Cache<Key, Value>(Vec<(Key, Value)>);

impl<Key, Value> Default for Cache<Key, Value> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Key: PartialEq, Value> Cache<Key, Value> {
    fn get(&self, key: &Key) -> Option<&Value> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value)
    }

    fn has(&self, key: &Key) -> bool {
        self.get(key).is_some()
    }

    fn take(&mut self, key: &Key) -> Option<Value> {
        let index = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(index).1)
    }

    fn put(&mut self, key: Key, value: Value) {
        self.take(&key);
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
        self.0.push((key, value));
    }
}

impl<Key: PartialEq, Found> Cache<Key, Result<Found, Missing>> {
    /// What the search for `key` has found.
    fn found(&self, key: &Key) -> Result<&Found, Missing> {
        self.get(key).ok_or(Missing::Pending)?.as_ref().map_err(|missing| *missing)
    }
}
