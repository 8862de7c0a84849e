//! A run that can be played, stepped and rewound, a little work at a time.
//!
//! Nothing is ever run backwards. Going back restores an earlier world and replays it with the hand's
//! actions, which gives the same bits at any restitution.

mod checkpoints;
mod state;
mod trails;

use std::cmp::Ordering;

use carom::{Error, Impact, Stop, World};

use self::checkpoints::Checkpoints;
use self::state::{Action, RunState};

/// The work of one [`Playback::step`], in events: about a millisecond.
const EVENTS_PER_STEP: u64 = 1000;
/// How far ahead the next impact is looked for, in seconds.
const HORIZON: f64 = 600.0;

/// How a [`Playback::step`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// There is more to do.
    Working,
    /// The time asked for has come.
    Arrived,
    /// It stands exactly on [`Playback::latest_impact`].
    AtImpact,
    /// There is no such impact, and it stands where it stood.
    NoImpact,
}

#[derive(Clone, Debug, Default)]
struct Aim {
    time: f64,
    /// Stop sooner, at the impact that brings [`RunState::hits`] to this or more.
    hits: Option<u64>,
    /// Where to return if `time` comes first.
    origin: Option<Box<RunState>>,
    /// Whether the impacts on the way are only being passed again or skipped.
    is_silent: bool,
    /// A crowd's impacts are counted but cannot be stopped at, so a look back may miss `hits`. It then aims
    /// for this time and these hits: the latest impact passed, or else where its replay began.
    fallback: Option<(f64, u64)>,
}

/// A world with its past. Give it an aim, then call [`Playback::step`] while it is `Working`.
#[derive(Clone, Debug)]
pub struct Playback {
    now: RunState,
    /// What the hand did, and when. After going back, the later ones are still to come.
    actions: Vec<(f64, Action)>,
    checkpoints: Checkpoints,
    aim: Option<Aim>,
    is_watched: bool,
    news: Vec<Impact>,
}

impl Playback {
    /// Starts where `world` is.
    pub fn new(world: World) -> Self {
        let now = RunState::new(world);
        let checkpoints = Checkpoints::new(now.clone());
        Self { now, actions: Vec::new(), checkpoints, aim: None, is_watched: false, news: Vec::new() }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.now.world
    }

    /// The world as it started.
    pub fn start(&self) -> &World {
        &self.checkpoints.first().world
    }

    /// Goes back to the start, and forgets what the hand did.
    pub fn reset(&mut self) {
        *self = Self { is_watched: self.is_watched, ..Self::new(self.start().clone()) };
    }

    /// Goes back to the start, with what the hand did still to be replayed.
    pub fn rewind(&mut self) {
        (self.now, self.aim) = (self.checkpoints.first().clone(), None);
    }

    /// Whether to keep every impact for [`Playback::take_impacts`]. That slows a large gas.
    pub fn watch_impacts(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    /// The impacts played through since the last call, if they are watched.
    pub fn take_impacts(&mut self) -> Vec<Impact> {
        std::mem::take(&mut self.news)
    }

    /// The latest impact. Among many balls it is known only if impacts are watched or stopped at.
    pub fn latest_impact(&self) -> Option<&Impact> {
        self.now.latest_impact.as_ref()
    }

    /// Whether the hand's earlier actions are still to be replayed.
    pub fn is_replaying(&self) -> bool {
        self.now.actions_done < self.actions.len()
    }

    /// Whether nothing will happen until the hand acts.
    pub fn is_idle(&self) -> bool {
        self.world().is_at_rest() && !self.is_replaying()
    }

    /// Whether [`Playback::previous_impact`] has one to go to.
    pub fn has_previous_impact(&self) -> bool {
        self.now.earlier_hits() > self.checkpoints.first().hits()
    }

    /// Aims for a later `time`, or for an impact before it if `stop_at_impact`.
    pub fn play_to(&mut self, time: f64, stop_at_impact: bool) {
        self.aim = Some(Aim { time, hits: stop_at_impact.then_some(0), ..Aim::default() });
    }

    /// Aims for any `time`, earlier or later.
    pub fn seek(&mut self, time: f64) {
        if time < self.world().time() {
            self.now = self.checkpoints.latest(|state| state.world.time() <= time).clone();
        }
        self.aim = Some(Aim { time, is_silent: true, ..Aim::default() });
    }

    /// Aims for the next impact.
    pub fn next_impact(&mut self) {
        let (time, origin) = (self.world().time() + HORIZON, Some(Box::new(self.now.clone())));
        self.aim = Some(Aim { time, hits: Some(0), origin, ..Aim::default() });
    }

    /// Aims for the last impact before this state.
    pub fn previous_impact(&mut self) {
        self.look_back((self.world().time(), self.now.earlier_hits()), Box::new(self.now.clone()));
    }

    /// Aims for the last impact that leaves at most `hits`, which had been reached at `time`.
    fn look_back(&mut self, (time, hits): (f64, u64), origin: Box<RunState>) {
        let mut aim = Aim { origin: Some(origin), is_silent: true, ..Aim::default() };
        if hits > self.checkpoints.first().hits() {
            self.now = self.checkpoints.latest(|state| state.hits() < hits).clone();
            (aim.time, aim.hits) = (time.next_up(), Some(hits));
            aim.fallback = Some((self.world().time(), self.now.hits()));
        }
        self.aim = Some(aim);
    }

    /// All impact counts since the start, which no grab restarts. It tells impacts apart.
    pub fn hits(&self) -> u64 {
        self.now.hits()
    }

    /// Aims for the impact, earlier or later, that brought [`Playback::hits`] to `hits` at `time`.
    pub fn seek_impact(&mut self, hits: u64, time: f64) {
        let origin = Some(Box::new(self.now.clone()));
        self.now = self.checkpoints.latest(|state| state.hits() < hits).clone();
        self.aim =
            Some(Aim { time: time.next_up(), hits: Some(hits), origin, is_silent: true, fallback: None });
    }

    /// Works towards the aim for about a millisecond.
    pub fn step(&mut self) -> Result<Progress, Error> {
        self.step_until(f64::INFINITY)
    }

    /// A [`Playback::step`] that does not pass `limit`, a later time, for a caller who samples the run.
    pub fn step_until(&mut self, limit: f64) -> Result<Progress, Error> {
        let Some(mut aim) = self.aim.take() else { return Ok(Progress::Arrived) };
        let end = aim.time.max(self.world().time());
        let action = self.actions.get(self.now.actions_done).copied();
        let until = self.now.next_sample(end, aim.hits.is_some()).min(action.map_or(end, |action| action.0));
        let until = until.min(limit);
        let is_reported = self.is_watched && !aim.is_silent;
        let stop = self.now.advance(until, EVENTS_PER_STEP, self.is_watched || aim.hits.is_some())?;
        self.checkpoints.offer(&self.now);
        match (stop, action) {
            (Stop::Impact(impact), _) => {
                self.news.extend(is_reported.then_some(*impact));
                let (time, hits) = (self.world().time(), self.now.hits());
                match (aim.hits.map(|wanted| hits.cmp(&wanted)), &mut aim.fallback) {
                    (Some(Ordering::Less), Some(fallback)) => *fallback = (time, hits),
                    (Some(Ordering::Greater), Some(_)) => return Ok(self.give_up(aim)),
                    (Some(Ordering::Equal | Ordering::Greater), _) => return Ok(Progress::AtImpact),
                    _ => {}
                }
            }
            (Stop::Time, Some((time, action))) if time <= until => drop(self.now.apply(action)?),
            (Stop::Time, _) if until == end || (aim.origin.is_some() && self.is_idle()) => {
                return Ok(self.give_up(aim));
            }
            _ => {}
        }
        self.aim = Some(aim);
        Ok(Progress::Working)
    }

    /// Ends an aim that has met no impact to stop at.
    fn give_up(&mut self, aim: Aim) -> Progress {
        let Some(origin) = aim.origin else { return Progress::Arrived };
        if let Some(fallback) = aim.fallback {
            self.look_back(fallback, origin);
            return Progress::Working;
        }
        self.now = *origin;
        Progress::NoImpact
    }

    /// [`World::grab`]. Like every action of the hand, it replaces any that were still to be replayed.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        self.act(Action::Grab(ball)).map(drop)
    }

    /// [`World::move_held`].
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        self.act(Action::Move(ball, position))
    }

    /// [`World::release`].
    pub fn release(&mut self) -> Result<(), Error> {
        self.act(Action::Release).map(drop)
    }

    fn act(&mut self, action: Action) -> Result<bool, Error> {
        self.actions.truncate(self.now.actions_done);
        self.checkpoints.forget_after(&self.now);
        // A replay can come back only to a time that one float spells, with its events all done.
        let time = self.now.next_plain_time();
        self.play_to(time, false);
        while self.step()? == Progress::Working {}
        let is_done = self.now.apply(action)?;
        self.actions.push((time, action));
        Ok(is_done)
    }

    /// The balls of the first pair impact since the last grab, with their horizontal velocities after it.
    pub(crate) fn first_pair(&self) -> Option<[(usize, f64); 2]> {
        self.now.first_pair
    }

    pub(crate) fn trails(&self) -> impl Iterator<Item = impl Iterator<Item = [f64; 2]>> {
        self.now.trails.of(self.world())
    }
}
