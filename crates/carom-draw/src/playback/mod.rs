//! A run that can be played, stepped and rewound, a little work at a time.
//!
//! Nothing is ever run backwards. Going back restores an earlier world and replays it with the hand's
//! actions, which gives the same bits at any restitution.

mod ghosts;
mod hand;
mod history;
mod outlook;
mod replay;
mod revision;
mod search;
mod state;
mod steering;
mod task;
mod trails;

use carom::summary::ImpactSummary;
use carom::{Error, Impact, World};

use self::ghosts::{Ghosts, Path, Route};
use self::history::History;
use self::outlook::Outlook;
pub(crate) use self::replay::Action;
use self::replay::Position;
pub use self::replay::Replay;
pub(crate) use self::revision::Course;
use self::revision::Revision;
use self::search::Search;
pub use self::state::Rank;
use self::state::RunState;
pub use self::task::Progress;
use self::task::{Target, Task};
use crate::aim::Aim;

/// A world with its history. Set a target, as with `seek`, then call [`Playback::step`] while it returns `Working`.
#[derive(Clone, Debug)]
pub struct Playback {
    now: RunState,
    history: History,
    task: Option<Task>,
    is_watched: bool,
    untaken_impacts: Vec<Impact>,
    /// The summaries of the first untaken impacts. They are made at once if a sink could take a ball in the meantime.
    summaries: Vec<ImpactSummary>,
    /// If the last action was a drag, its ball and the state before it.
    before_drag: Option<(usize, Box<RunState>)>,
    route: Route,
    ghosts: Ghosts,
    revision: Option<Revision>,
    course: Course,
    /// The shot that is being aimed. It is no part of the run until it is thrown.
    #[doc(hidden)]
    pub aim: Option<Aim>,
}

/// The present state of the run.
impl Playback {
    /// Creates a run that starts from `world`.
    pub fn new(world: World) -> Self {
        let now = RunState::new(world);
        let history = History::new(now.clone(), Vec::new());
        Self {
            route: Route::starting_at(&now, false),
            ghosts: Ghosts::default(),
            now,
            history,
            task: None,
            is_watched: false,
            untaken_impacts: Vec::new(),
            summaries: Vec::new(),
            before_drag: None,
            revision: None,
            course: Course::default(),
            aim: None,
        }
    }

    /// A copy of the run that stands at `world`, a later state of it, without trails. It is only for reading.
    pub(crate) fn showing(&self, world: World) -> Self {
        Self { now: RunState::new(world), ..self.clone() }
    }

    /// Keeps the run `earlier` and its own ghosts as ghosts, if its scene has the same sliders.
    pub(crate) fn inherit_ghosts(&mut self, earlier: &Self) {
        if earlier.start().scene().sliders == self.start().scene().sliders {
            self.ghosts = earlier.ghosts.clone();
            self.ghosts.add(earlier.start(), &earlier.route);
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.now.world
    }

    /// The world as it started.
    pub fn start(&self) -> &World {
        &self.history.start().world
    }

    /// Sets whether to keep every impact for [`Playback::take_impacts`]. That slows a large gas.
    pub fn watch_impacts(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    /// The impacts played through since the last call, if they are watched.
    pub fn take_impacts(&mut self) -> Vec<Impact> {
        self.summaries.clear();
        std::mem::take(&mut self.untaken_impacts)
    }

    /// Like [`Playback::take_impacts`], with the names of the bodies in place of their indices.
    pub fn take_summaries(&mut self) -> Vec<ImpactSummary> {
        self.summarize();
        self.untaken_impacts.clear();
        std::mem::take(&mut self.summaries)
    }

    fn summarize(&mut self) {
        let new = &self.untaken_impacts[self.summaries.len()..];
        self.summaries.extend(new.iter().map(|impact| ImpactSummary::of(&self.now.world, impact)));
    }

    /// The latest impact. Among many balls it is known only if impacts are watched or stopped at. It is forgotten when
    /// a sink takes a ball.
    pub fn latest_impact(&self) -> Option<&Impact> {
        self.now.latest_impact.as_ref()
    }

    /// The number of impacts and bursts since the start, which identifies an impact. A grab does not reset it.
    pub fn hits(&self) -> u64 {
        self.now.hits()
    }

    /// Whether the hand's earlier actions are still to be replayed.
    pub fn is_replaying(&self) -> bool {
        self.now.actions_done < self.history.actions.len()
    }

    /// Whether nothing will happen until the hand acts.
    pub fn is_idle(&self) -> bool {
        self.world().is_at_rest() && !self.is_replaying() && self.now.arrival().is_none()
    }

    /// Whether there is an earlier impact for [`Playback::previous_impact`] to go to.
    pub fn has_previous_impact(&self) -> bool {
        self.now.earlier_hits() > self.history.start().hits()
    }

    /// Whether the impacts around the present are those of a crowd, which cannot be stopped at or explained.
    pub fn is_in_crowd(&self) -> bool {
        let world = self.world();
        world.stepped() > 0.0
            && (self.latest_impact().is_none() || world.iter_balls().any(|ball| ball.is_stepped))
    }

    /// Whether the run has stopped exactly at [`Playback::latest_impact`].
    #[doc(hidden)]
    pub fn stands_on_impact(&self) -> bool {
        self.task.is_none() && self.now.is_on_impact()
    }

    #[doc(hidden)]
    pub fn rank(&self) -> Rank {
        self.now.rank()
    }

    /// The time that the run is advancing to, or the present time if it has no target time.
    #[doc(hidden)]
    pub fn target_time(&self) -> f64 {
        if let Some(Task::Go(target)) = self.task { target.time } else { self.world().time() }
    }

    /// The world just after the hand's last action, or the starting world if every action is a release. Returns `None`
    /// if replaying to that point takes too long.
    #[doc(hidden)]
    pub fn after_hand(&self) -> Option<World> {
        self.history.after_hand(&self.now)
    }

    /// The world of the latest checkpoint at or before `time`. `None` if the hand holds anything then, or acts later.
    #[doc(hidden)]
    pub fn checkpoint_before(&self, time: f64) -> Option<&World> {
        let state = self.history.latest_checkpoint(|state| state.next_exact_time() <= time);
        let is_left_alone = state.actions_done == self.history.actions.len() && state.steering.is_none();
        (is_left_alone && state.world.first_held().is_none()).then_some(&state.world)
    }

    pub(crate) fn ghosts(&self) -> &Ghosts {
        &self.ghosts
    }

    /// The whole paths, up to now, of the balls that leave ghosts.
    pub(crate) fn paths_so_far(&self) -> Vec<(usize, Path)> {
        self.route.until(&self.now)
    }

    /// What to expect of the run from its start, if the hand does not act.
    pub(crate) fn first_outlook(&self) -> &Outlook {
        self.history.start().outlook.get_or_init(|| Outlook::of(self.start()))
    }

    /// What to expect of the run from the hand's last action on.
    pub(crate) fn outlook(&self) -> &Outlook {
        match self.now.actions_done {
            0 => self.first_outlook(),
            _ => self.now.outlook.get_or_init(|| Outlook::of(self.world())),
        }
    }

    pub(crate) fn state(&self) -> &RunState {
        &self.now
    }

    /// What the hand has done so far, and if `with_future` also what is still to be replayed.
    pub(crate) fn actions(&self, with_future: bool) -> &[(f64, Action)] {
        let all = &self.history.actions;
        if with_future { all } else { &all[..self.now.actions_done] }
    }

    /// The position at which the hand finally leaves `ball`. It is `None` if there is none, or it is too far ahead.
    pub(crate) fn place_from_hand(&self, ball: usize) -> Option<[f64; 2]> {
        self.history.final_position(ball, &self.now)
    }
}

/// Moving through the run.
impl Playback {
    /// Goes back to the start, and forgets what the hand did.
    pub fn reset(&mut self) {
        self.load(Replay::default());
    }

    /// Goes back to the start, with what the hand did still to be replayed.
    pub fn rewind(&mut self) {
        (self.now, self.task, self.aim) = (self.history.start().clone(), None, None);
    }

    /// Sets a later `time` as the target. The run stops sooner at rest, or at an impact if `stop_at_impact`.
    pub fn play_to(&mut self, time: f64, stop_at_impact: bool) {
        let (hits, stops_at_rest) = (stop_at_impact.then_some(0), !self.is_idle());
        self.task = Some(Task::Go(Target { time, hits, stops_at_rest, reports_impacts: true }));
    }

    /// Sets any `time` as the target, earlier or later.
    pub fn seek(&mut self, time: f64) {
        // An event's time may round to `time` and still lie after it.
        if time < self.now.next_exact_time() {
            self.now = self.history.latest_checkpoint(|state| state.next_exact_time() <= time).clone();
        }
        self.task = Some(Task::Go(Target { time, ..Target::default() }));
    }

    /// Sets the next impact as the target.
    pub fn next_impact(&mut self) {
        self.task = Some(Task::Search(Box::new(Search::forwards(&self.now))));
    }

    /// Sets the last impact before this moment as the target.
    pub fn previous_impact(&mut self) {
        let search = Search::backwards((self.now.earlier_hits(), self.world().time()), &self.history);
        self.task = Some(Task::Search(Box::new(search)));
    }

    /// Sets as the target the impact, earlier or later, that brought [`Playback::hits`] to `hits` at `time`.
    pub fn seek_impact(&mut self, hits: u64, time: f64) {
        self.task = Some(Task::to_impact(&mut self.now, &self.history, (hits, time), false));
    }

    /// Advances towards the target, for about a millisecond of computing.
    pub fn step(&mut self) -> Result<Progress, Error> {
        self.step_until(f64::INFINITY)
    }

    /// A [`Playback::step`] that does not pass `limit`, a later time, for a caller who samples the run.
    pub fn step_until(&mut self, limit: f64) -> Result<Progress, Error> {
        let Some(mut task) = self.task.take() else { return Ok(Progress::Arrived) };
        let watched = self.is_watched.then_some(&mut self.untaken_impacts);
        // A long jump leaves out the points of the trails, but the route needs them.
        let due = self.now.trails.due();
        let limit =
            if self.route.is_open(&self.now) && due > self.now.world.time() { limit.min(due) } else { limit };
        let progress = task.step(&mut self.now, &mut self.history, limit, watched)?;
        if !self.world().scene().sinks.is_empty() {
            self.summarize();
        }
        if self.route.is_outdated(&self.now) {
            self.restart_route();
        }
        self.route.follow(&self.now);
        self.task = (progress == Progress::Working).then_some(task);
        Ok(progress)
    }

    fn restart_route(&mut self) {
        let is_by_hand = self.actions(false).iter().any(|(_, action)| *action != Action::Release);
        self.route = Route::starting_at(&self.now, is_by_hand);
    }

    /// Returns the hand's actions and the run's present position, from which [`Playback::load`] restores the run.
    #[doc(hidden)]
    pub fn replay(&self) -> Replay {
        let time = self.world().time();
        let at = if self.rank() == self.history.start().rank() {
            Position::Start
        } else if self.now.is_on_impact() {
            Position::Impact { hits: self.hits(), time }
        } else if self.now.next_exact_time() > time && self.is_idle() {
            Position::Rest(time)
        } else {
            Position::Time(time)
        };
        Replay { hand: self.history.actions.to_vec(), at }
    }

    /// Restarts with the hand's actions from `replay`, and sets its saved position as the target.
    #[doc(hidden)]
    pub fn load(&mut self, replay: Replay) {
        self.history = History::new(self.history.start().clone(), replay.hand);
        (self.untaken_impacts, self.summaries, self.before_drag, self.course) = Default::default();
        if self.route.is_by_hand {
            self.route = Route::starting_at(self.history.start(), false);
        }
        self.replay_to(replay.at);
    }

    /// Goes back to the start, and sets the run's present position as the target.
    #[doc(hidden)]
    pub fn run_again(&mut self) {
        self.replay_to(self.replay().at);
    }

    fn replay_to(&mut self, position: Position) {
        self.rewind();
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
}
