//! A run that can be played, stepped and rewound, a little work at a time.
//!
//! Nothing is ever run backwards. Going back restores an earlier world and replays it with the hand's
//! actions, which gives the same bits at any restitution.

mod checkpoints;
mod replay;
mod search;
mod state;
mod steering;
mod trails;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use carom::scene::Value;
use carom::{Error, Impact, Side, World};

use self::checkpoints::Checkpoints;
use self::replay::Position;
pub use self::replay::Replay;
use self::search::{Search, Verdict};
pub(crate) use self::state::Action;
pub use self::state::Rank;
use self::state::{Limits, Outcome, RunState};
use crate::ball_style::FEW;
use crate::burst::Burst;

/// A look ahead for where the hand leaves a ball takes at most this many steps, beside two for each action.
const STEPS_AHEAD: usize = 1000;

/// How a [`Playback::step`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// There is more to do.
    Working,
    /// The time asked for has come, or a run that is being played has come to rest.
    Arrived,
    /// It stands exactly on [`Playback::latest_impact`].
    AtImpact,
    /// There is no such impact, and it stands where it stood.
    NoImpact,
}

/// Where the run is to go.
#[derive(Clone, Copy, Debug, Default)]
struct Target {
    time: f64,
    /// Stop sooner, at the impact that brings [`Playback::hits`] to this or more.
    hits: Option<u64>,
    stops_at_rest: bool,
    /// Whether the impacts on the way are being played, and not only skipped or passed again.
    reports_impacts: bool,
}

#[derive(Clone, Debug)]
enum Task {
    Go(Target),
    Search(Box<Search>),
}

/// A world with its past. Tell it where to go, then call [`Playback::step`] while it is `Working`.
#[derive(Clone, Debug)]
pub struct Playback {
    now: RunState,
    /// What the hand did, and when. After going back, the later ones are still to come.
    actions: Vec<(f64, Action)>,
    checkpoints: Checkpoints,
    task: Option<Task>,
    is_watched: bool,
    untaken_impacts: Vec<Impact>,
    /// If the last action was a drag, its ball and the state before it.
    before_drag: Option<(usize, Box<RunState>)>,
    /// Where the hand leaves each ball in the end, once that has been looked for ahead of the run.
    places_ahead: OnceLock<BTreeMap<usize, [f64; 2]>>,
}

impl Playback {
    /// Starts where `world` is.
    pub fn new(world: World) -> Self {
        let now = RunState::new(world);
        Self {
            checkpoints: Checkpoints::new(now.clone()),
            now,
            actions: Vec::new(),
            task: None,
            is_watched: false,
            untaken_impacts: Vec::new(),
            before_drag: None,
            places_ahead: OnceLock::new(),
        }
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
        (self.now, self.task) = (self.checkpoints.first().clone(), None);
    }

    /// Whether to keep every impact for [`Playback::take_impacts`]. That slows a large gas.
    pub fn watch_impacts(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    /// The impacts played through since the last call, if they are watched.
    pub fn take_impacts(&mut self) -> Vec<Impact> {
        std::mem::take(&mut self.untaken_impacts)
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
        self.world().is_at_rest() && !self.is_replaying() && self.now.arrival().is_none()
    }

    /// Whether [`Playback::previous_impact`] has one to go to.
    pub fn has_previous_impact(&self) -> bool {
        self.now.earlier_hits() > self.checkpoints.first().hits()
    }

    /// Whether the impacts around the present are those of a crowd, which cannot be stopped at or explained.
    pub fn is_in_crowd(&self) -> bool {
        let world = self.world();
        world.stepped() > 0.0
            && (self.latest_impact().is_none() || world.iter_balls().any(|ball| ball.is_stepped))
    }

    /// Aims for a later `time`. It stops sooner when all comes to rest, or at an impact if `stop_at_impact`.
    pub fn play_to(&mut self, time: f64, stop_at_impact: bool) {
        let (hits, stops_at_rest) = (stop_at_impact.then_some(0), !self.is_idle());
        self.task = Some(Task::Go(Target { time, hits, stops_at_rest, reports_impacts: true }));
    }

    /// Aims for any `time`, earlier or later.
    pub fn seek(&mut self, time: f64) {
        // An event's time may round to `time` and still lie after it.
        if time < self.now.next_exact_time() {
            self.now = self.checkpoints.latest(|state| state.next_exact_time() <= time).clone();
        }
        self.task = Some(Task::Go(Target { time, ..Target::default() }));
    }

    /// Aims for the next impact.
    pub fn next_impact(&mut self) {
        self.task = Some(Task::Search(Box::new(Search::forwards(&self.now))));
    }

    /// Aims for the last impact before this moment.
    pub fn previous_impact(&mut self) {
        let search = Search::backwards((self.now.earlier_hits(), self.world().time()), &self.checkpoints);
        self.task = Some(Task::Search(Box::new(search)));
    }

    /// All impact counts since the start, which no grab restarts, and the bursts. It tells impacts apart.
    pub fn hits(&self) -> u64 {
        self.now.hits()
    }

    /// Aims for the impact, earlier or later, that brought [`Playback::hits`] to `hits` at `time`.
    pub fn seek_impact(&mut self, hits: u64, time: f64) {
        self.go_to_impact(hits, time, false);
    }

    fn go_to_impact(&mut self, hits: u64, time: f64, reports_impacts: bool) {
        if hits <= self.hits() {
            self.now = self.checkpoints.latest(|state| state.hits() < hits).clone();
        }
        let target = Target { time: time.next_up(), hits: Some(hits), stops_at_rest: false, reports_impacts };
        self.task = Some(Task::Go(target));
    }

    /// Works towards the aim for about a millisecond.
    pub fn step(&mut self) -> Result<Progress, Error> {
        self.step_until(f64::INFINITY)
    }

    /// A [`Playback::step`] that does not pass `limit`, a later time, for a caller who samples the run.
    pub fn step_until(&mut self, limit: f64) -> Result<Progress, Error> {
        match self.task.take() {
            None => Ok(Progress::Arrived),
            Some(Task::Go(target)) => self.step_towards(target, limit),
            Some(Task::Search(mut search)) => {
                match search.step(&self.actions, &self.checkpoints)? {
                    Verdict::Working => self.task = Some(Task::Search(search)),
                    Verdict::Found((hits, time)) => self.go_to_impact(hits, time, !search.is_backwards()),
                    Verdict::Nothing => return Ok(Progress::NoImpact),
                }
                Ok(Progress::Working)
            }
        }
    }

    fn step_towards(&mut self, target: Target, limit: f64) -> Result<Progress, Error> {
        let (now, end) = (self.world().time(), target.time.max(self.world().time()));
        let trail_due = self.now.trails.next_sample(end, target.hits.is_some() || target.stops_at_rest);
        let limits = Limits {
            time: trail_due.max(now.next_up()).min(end).min(limit),
            stops_at_impact: self.is_watched || target.hits.is_some(),
            stops_at_rest: target.stops_at_rest,
        };
        let outcome = self.now.step(&self.actions, limits)?;
        self.checkpoints.offer(&self.now);
        if outcome == Outcome::Impact && self.is_watched && target.reports_impacts {
            self.untaken_impacts.extend(self.now.latest_impact.clone());
        }
        Ok(match outcome {
            Outcome::Impact if target.hits.is_some_and(|hits| self.hits() >= hits) => Progress::AtImpact,
            Outcome::Time if limits.time == end => Progress::Arrived,
            Outcome::Rest => Progress::Arrived,
            _ => {
                self.task = Some(Task::Go(target));
                Progress::Working
            }
        })
    }

    /// [`World::grab`]. Like every action of the hand, it replaces any that were still to be replayed.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        self.act(Action::Grab(ball)).map(drop)
    }

    /// The ball in the hand. Of a welded body, which is held whole, it is the one that was grabbed.
    pub fn held_ball(&self) -> Option<usize> {
        let balls = self.world().balls();
        let grabbed = self.actions[..self.now.actions_done].iter().rev().find_map(|entry| match entry.1 {
            Action::Grab(ball) => Some(ball),
            _ => None,
        });
        grabbed.filter(|&ball| balls[ball].is_held).or_else(|| balls.iter().position(|ball| ball.is_held))
    }

    /// [`World::move_held`].
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        self.act(Action::Move(ball, position))
    }

    /// [`World::drag_held`].
    pub fn drag_held(&mut self, ball: usize, to: [f64; 2]) -> Result<[f64; 2], Error> {
        self.get_ready_to_act()?;
        let before = self.before_drag.take().filter(|(dragged, before)| {
            let (time, actions_done, hits) = before.rank();
            *dragged == ball && (time, actions_done + 1, hits) == self.now.rank()
        });
        // Copying many balls for each move of the pointer would be slow.
        let copy = (self.world().ball_count() <= FEW).then(|| Box::new(self.now.clone()));
        self.act(Action::Drag(ball, to))?;
        let end = self.world().balls()[ball].position;
        self.before_drag = copy.map(|copy| (ball, copy));
        // While the clock stands still, a drag's hundreds of steps become one move, which keeps links short.
        if let Some((_, before)) = before {
            let (mut merged, action) = (RunState::clone(&before), Action::Move(ball, end));
            // Where a chain's other balls lie depends on the way that the hand took.
            let places = |world: &World| world.iter_balls().map(|ball| ball.position).collect::<Vec<_>>();
            if merged.apply(&action)? && places(&merged.world) == places(self.world()) {
                self.actions.truncate(before.actions_done);
                self.actions.push((before.world.time(), action));
                self.checkpoints.forget_after(&before);
                (self.now, self.before_drag) = (merged, Some((ball, before)));
            }
        }
        Ok(end)
    }

    /// [`World::release`].
    pub fn release(&mut self) -> Result<(), Error> {
        self.act(Action::Release).map(drop)
    }

    /// [`World::set`], as an action of the hand.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.act(Action::Set(key.to_owned(), value.into())).map(drop)
    }

    /// Takes hold of `side`, drives it to `target` on its axis, and keeps it there. A piston is without its mass and
    /// its force until [`Playback::free_side`].
    pub fn steer_side(&mut self, side: Side, target: f64) -> Result<(), Error> {
        self.act(Action::Steer(side, target)).map(drop)
    }

    /// Lets go of the side in the hand, once it has got to where it was sent.
    pub fn free_side(&mut self) -> Result<(), Error> {
        self.held_side().map_or(Ok(()), |_| self.act(Action::Free).map(drop))
    }

    /// The side in the hand.
    pub fn held_side(&self) -> Option<Side> {
        self.now.steering.filter(|steering| steering.is_held).map(|steering| steering.side)
    }

    /// Whether the hand takes `ball` at any time of the run.
    pub(crate) fn is_ever_in_hand(&self, ball: usize) -> bool {
        self.actions.iter().any(|(_, action)| action.ball() == Some(ball))
    }

    /// Where the hand leaves `ball`, unless that is still too far ahead to find.
    pub(crate) fn place_from_hand(&self, ball: usize) -> Option<[f64; 2]> {
        let is_to_come =
            self.actions[self.now.actions_done..].iter().any(|(_, next)| next.ball() == Some(ball));
        let places = if is_to_come {
            self.places_ahead.get_or_init(|| self.find_places_ahead())
        } else {
            &self.now.placed
        };
        places.get(&ball).copied()
    }

    /// A drag may be stopped short of its target, so only a replay tells where it ends.
    fn find_places_ahead(&self) -> BTreeMap<usize, [f64; 2]> {
        let Some(last) = self.actions.iter().rposition(|(_, action)| action.ball().is_some()) else {
            return BTreeMap::new();
        };
        let limits = Limits { time: self.actions[last].0, stops_at_impact: false, stops_at_rest: false };
        let mut state = self.checkpoints.latest(|_| true).clone();
        for _ in 0..STEPS_AHEAD + 2 * self.actions.len() {
            if state.actions_done > last {
                return state.placed;
            }
            if state.step(&self.actions, limits).is_err() {
                break;
            }
        }
        BTreeMap::new()
    }

    /// What the hand has done so far, and if `with_future` also what is still to be replayed.
    pub(crate) fn actions(&self, with_future: bool) -> &[(f64, Action)] {
        if with_future { &self.actions } else { &self.actions[..self.now.actions_done] }
    }

    /// The engine's latest warnings about the run so far.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.now.warnings
    }

    /// Whether it has arrived on [`Playback::latest_impact`].
    #[doc(hidden)]
    pub fn stands_on_impact(&self) -> bool {
        self.task.is_none() && self.now.is_on_impact()
    }

    pub(crate) fn has_used_controls(&self) -> bool {
        self.now.has_used_controls
    }

    fn act(&mut self, action: Action) -> Result<bool, Error> {
        self.get_ready_to_act()?;
        let is_done = self.now.apply(&action)?;
        self.actions.push((self.world().time(), action));
        self.before_drag = None;
        Ok(is_done)
    }

    fn get_ready_to_act(&mut self) -> Result<(), Error> {
        self.drop_future();
        while self.step()? == Progress::Working {}
        Ok(())
    }

    /// Forgets the actions that were still to be replayed, and aims for where the hand can act: the next
    /// exact time, with its events all done. Only there can a replay do the same.
    #[doc(hidden)]
    pub fn drop_future(&mut self) {
        self.actions.truncate(self.now.actions_done);
        self.places_ahead = OnceLock::new();
        self.checkpoints.forget_after(&self.now);
        let time = self.now.next_exact_time();
        self.task = Some(Task::Go(Target { time, reports_impacts: true, ..Target::default() }));
    }

    /// What the hand did, and where the run stands.
    #[doc(hidden)]
    pub fn replay(&self) -> Replay {
        let time = self.world().time();
        let at = if self.rank() == self.checkpoints.first().rank() {
            Position::Start
        } else if self.now.is_on_impact() {
            Position::Impact { hits: self.hits(), time }
        } else if self.now.next_exact_time() > time && self.is_idle() {
            Position::Rest(time)
        } else {
            Position::Time(time)
        };
        Replay { hand: self.actions.clone(), at }
    }

    /// Starts again with the hand's actions of `replay`, and aims for where that stood.
    #[doc(hidden)]
    pub fn load(&mut self, replay: Replay) {
        self.reset();
        self.actions = replay.hand;
        self.return_to(replay.at);
    }

    /// Goes back to the start, and aims for where the run stands now.
    #[doc(hidden)]
    pub fn run_again(&mut self) {
        let at = self.replay().at;
        self.rewind();
        self.return_to(at);
    }

    fn return_to(&mut self, position: Position) {
        match position {
            Position::Start => {}
            Position::Time(time) => self.seek(time),
            Position::Rest(time) => {
                let target = Target { time: time.next_up(), stops_at_rest: true, ..Target::default() };
                self.task = Some(Task::Go(target));
            }
            Position::Impact { hits, time } => self.seek_impact(hits, time),
        }
    }

    #[doc(hidden)]
    pub fn rank(&self) -> Rank {
        self.now.rank()
    }

    /// The world just after the hand's last action, or as it starts if the hand has only let go. `None` if that
    /// is more than `steps` away.
    #[doc(hidden)]
    pub fn after_hand(&self, steps: usize) -> Option<World> {
        let count = self
            .actions
            .iter()
            .rposition(|(_, action)| *action != Action::Release)
            .map_or(0, |last| last + 1);
        let Some((time, _)) = self.actions[..count].last() else { return Some(self.start().clone()) };
        // A ball may be held still for a while before it is let go.
        let (count, time) = self.actions.get(count).map_or((count, *time), |release| (count + 1, release.0));
        let is_early_enough = |state: &RunState| state.actions_done <= count && state.world.time() <= time;
        let mut state =
            if is_early_enough(&self.now) { &self.now } else { self.checkpoints.latest(is_early_enough) }
                .clone();
        for _ in 0..steps {
            if state.actions_done == count {
                return Some(state.world);
            }
            state.step(&self.actions, Limits { time, stops_at_impact: false, stops_at_rest: false }).ok()?;
        }
        None
    }

    /// The latest world that is kept from no later than `time`, if the hand does nothing more after it.
    #[doc(hidden)]
    pub fn checkpoint_before(&self, time: f64) -> Option<&World> {
        let state = self.checkpoints.latest(|state| state.next_exact_time() <= time);
        let is_left_alone = state.actions_done == self.actions.len() && state.steering.is_none();
        (is_left_alone && state.world.iter_balls().all(|ball| !ball.is_held)).then_some(&state.world)
    }

    /// The latest time that it may be on its way to.
    #[doc(hidden)]
    pub fn target_time(&self) -> f64 {
        if let Some(Task::Go(target)) = self.task { target.time } else { self.world().time() }
    }

    /// The balls of the first pair impact since the last grab, with their horizontal velocities after it.
    pub(crate) fn first_pair(&self) -> Option<[(usize, f64); 2]> {
        self.now.first_pair
    }

    pub(crate) fn bursts_to_come(&self) -> &[Burst] {
        self.now.bursts_to_come()
    }

    pub(crate) fn trails(&self) -> impl Iterator<Item = impl Iterator<Item = [f64; 2]>> {
        self.now.trails.of(self.world())
    }
}
