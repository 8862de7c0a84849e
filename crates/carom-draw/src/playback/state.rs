//! The state of a run at one moment: the world, and the trails, counts and warnings gathered so far.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use carom::{Body, Error, Goal, Impact, Side, Stop, World};

use super::outlook::Outlook;
use super::replay::Action;
use super::steering::Steering;
use super::trails::Trails;
use crate::ball_style::FEW;
use crate::burst::{Burst, is_burst};
use crate::ids::{ball_with_id, id_of, index_of};

/// The work of one step, in events: about a millisecond.
const EVENTS_PER_STEP: u64 = 1000;
const KEPT_WARNINGS: usize = 3;

/// The sort key for the states of a run: the time, the number of actions done, and the number of hits.
pub type Rank = (f64, usize, u64);

/// How far a step may go.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: f64,
    pub stops_at_impact: bool,
    pub stops_at_rest: bool,
}

/// Why a step ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The step has done its share of work, or one of the hand's actions.
    Working,
    /// The run has stopped exactly at [`RunState::latest_impact`].
    Impact,
    /// The time limit is reached, and every event up to it has happened.
    Time,
    /// Nothing moves, and the hand has no more to do.
    Rest,
}

#[derive(Clone, Debug)]
pub struct RunState {
    pub world: World,
    pub actions_done: usize,
    pub latest_impact: Option<Impact>,
    /// The ids of the balls of the first pair impact since the last grab, with their horizontal velocities after it.
    pub first_pair: Option<[(usize, f64); 2]>,
    pub trails: Trails,
    /// What to expect until the hand's next action. It is found when a picture first needs it.
    pub outlook: Arc<OnceLock<Outlook>>,
    pub steering: Option<Steering>,
    pub has_used_controls: bool,
    /// The id of each ball that the hand has had, and where the hand left it.
    pub hand_positions: BTreeMap<usize, [f64; 2]>,
    /// The engine's latest warnings, the newest last.
    pub warnings: Vec<String>,
    /// The world's impact counts restart at each grab. This is their sum before the last one.
    hits_before_grab: u64,
    /// All bursts of the run, in order of time. The first `bursts_done` of them have gone off.
    bursts: Arc<[Burst]>,
    bursts_done: usize,
    /// If the run has stopped at an impact, the count of hits before that impact.
    hits_before_impact: Option<u64>,
    /// Whether one `f64` holds the clock exactly. The time of an event has more bits.
    is_time_exact: bool,
    /// Whether every event up to and including the present time has happened.
    is_up_to_date: bool,
}

impl RunState {
    pub fn new(mut world: World) -> Self {
        // The warnings about the start are reported by whoever made the world, so they are dropped here.
        world.take_warnings();
        Self {
            bursts: Burst::to_come(&world).into(),
            bursts_done: 0,
            trails: Trails::starting_at(&world),
            outlook: Arc::default(),
            world,
            actions_done: 0,
            latest_impact: None,
            first_pair: None,
            steering: None,
            has_used_controls: false,
            hand_positions: BTreeMap::new(),
            warnings: Vec::new(),
            hits_before_grab: 0,
            hits_before_impact: None,
            is_time_exact: true,
            is_up_to_date: false,
        }
    }

    /// The number of impacts and bursts since the start. A grab does not reset it.
    pub fn hits(&self) -> u64 {
        self.hits_before_grab + self.world.impact_counts().total() + self.bursts_done as u64
    }

    pub fn bursts_to_come(&self) -> &[Burst] {
        &self.bursts[self.bursts_done..]
    }

    /// Updates `bursts_done`. Earlier bursts are counted by their times, and those at the present time from `stop`.
    fn count_bursts(&mut self, stop: &Stop) {
        let now = self.world.time();
        let done = self.bursts_done.max(self.bursts.partition_point(|burst| burst.time < now));
        let due = self.bursts.partition_point(|burst| burst.time <= now);
        self.bursts_done = match stop {
            Stop::Time | Stop::Rest => due,
            Stop::Impact(impact) if is_burst(impact) => due.min(done + 1),
            _ => done,
        };
    }

    /// The count of hits, excluding those of the impact at which the run has stopped.
    pub fn earlier_hits(&self) -> u64 {
        self.hits_before_impact.unwrap_or(self.hits())
    }

    pub fn is_on_impact(&self) -> bool {
        self.hits_before_impact.is_some()
    }

    pub fn rank(&self) -> Rank {
        (self.world.time(), self.actions_done, self.hits())
    }

    /// The first time from now on that one `f64` holds exactly. A replay can stop only at such a time.
    pub fn next_exact_time(&self) -> f64 {
        if self.is_time_exact { self.world.time() } else { self.world.time().next_up() }
    }

    /// Does the next of the hand's `actions` if it is due, and otherwise about a millisecond of the run.
    pub fn step(&mut self, actions: &[(f64, Action)], limits: Limits) -> Result<Outcome, Error> {
        let (now, next) = (self.world.time(), actions.get(self.actions_done));
        let arrival = self.arrival();
        let steering_due = self.steering.and_then(|steering| steering.due()).unwrap_or(f64::INFINITY);
        if self.is_up_to_date && steering_due <= now {
            self.is_up_to_date = false;
            if let Some(mut steering) = self.steering.take() {
                self.steering = steering.go_on(&mut self.world)?.then_some(steering);
            }
            return Ok(Outcome::Working);
        }
        if let Some((_, action)) = next.filter(|next| self.is_up_to_date && next.0 <= now) {
            return self.apply(action).map(|_| Outcome::Working);
        }
        let action_time = next.map_or(f64::INFINITY, |next| next.0).min(steering_due);
        let stops_at_rest = limits.stops_at_rest && next.is_none() && arrival.is_none();
        let time = limits.time.min(action_time).max(now);
        Ok(match self.advance(Limits { time, stops_at_rest, ..limits })? {
            Outcome::Time if action_time <= time => Outcome::Working,
            outcome => outcome,
        })
    }

    /// The time at which the held side will reach its target, if it is moving.
    pub fn arrival(&self) -> Option<f64> {
        self.steering?.arrival
    }

    fn stop_side(&mut self) -> Result<(), Error> {
        if let Some(mut steering) = self.steering.take() {
            self.steering = steering.stop(&mut self.world)?.then_some(steering);
        }
        Ok(())
    }

    fn steer(&mut self, side: Side, target: f64) -> Result<(), Error> {
        if let Some(other) = self.steering.as_mut().filter(|steering| steering.side != side) {
            other.is_held = false;
            self.stop_side()?;
        }
        if let Some(mut steering) = self.steering.or_else(|| Steering::take(&self.world, side)) {
            steering.aim(&mut self.world, target)?;
            self.steering = Some(steering);
        }
        Ok(())
    }

    fn free_side(&mut self) -> Result<(), Error> {
        self.steering.iter_mut().for_each(|steering| steering.is_held = false);
        if self.arrival().is_none() { self.stop_side() } else { Ok(()) }
    }

    /// The number of balls that sinks have taken.
    fn taken(&self) -> u64 {
        self.world.sinks().iter().map(|sink| sink.count).sum()
    }

    fn advance(&mut self, limits: Limits) -> Result<Outcome, Error> {
        let (start, hits, is_few) = (self.world.time(), self.hits(), self.world.ball_count() <= FEW);
        let goal = |time: f64| {
            let goal = Goal::time(time).or_events(EVENTS_PER_STEP);
            let goal = if limits.stops_at_impact || is_few { goal.or_impact() } else { goal };
            if limits.stops_at_rest { goal.or_rest() } else { goal }
        };
        let (mut until, taken) = (limits.time, self.taken());
        let mut stop = self.world.advance(goal(until))?;
        if stop == Stop::Events {
            // The run may be paused and shared here, so continue to a time that one `f64` holds exactly.
            until = until.min(self.world.time().next_up());
            stop = self.world.advance(goal(until))?;
        }
        self.count_bursts(&stop);
        self.warnings.extend(self.world.take_warnings().iter().map(ToString::to_string));
        self.warnings.drain(..self.warnings.len().saturating_sub(KEPT_WARNINGS));
        let has_moved = self.world.time() > start || self.hits() > hits;
        self.is_up_to_date = stop == Stop::Time;
        self.is_time_exact = match stop {
            Stop::Time => self.is_time_exact || until > start,
            _ => self.is_time_exact && !has_moved,
        };
        self.hits_before_impact = None;
        // An impact names its balls by index, and those change when a sink takes a ball.
        if self.hits() > hits || self.taken() > taken {
            self.latest_impact = None;
        }
        // An impact puts a corner into a trail.
        let has_corner = is_few && self.hits() > hits;
        if has_corner || self.world.time() >= self.trails.due() {
            self.trails.sample(&self.world);
        }
        Ok(match stop {
            Stop::Impact(impact) => {
                self.hits_before_impact = Some(hits);
                self.first_pair = self.first_pair.or_else(|| {
                    Some(pair_in(&impact)?.map(|(ball, speed)| (id_of(&self.world, ball), speed)))
                });
                self.latest_impact = Some(*impact);
                Outcome::Impact
            }
            Stop::Time if until == limits.time => Outcome::Time,
            Stop::Rest => Outcome::Rest,
            _ => Outcome::Working,
        })
    }

    /// Lets go, and gives the ball with this index a velocity. Balls that were held with it, as one body, get it too.
    fn throw(&mut self, ball: usize, velocity: [f64; 2]) -> Result<(), Error> {
        let before = self.world.balls();
        let was_held = before.get(ball).is_some_and(|thrown| thrown.is_held);
        self.world.release()?;
        let mut velocities: Vec<_> = self.world.iter_balls().map(|ball| ball.velocity).collect();
        for (index, state) in before.iter().enumerate() {
            if index == ball || was_held && state.is_held {
                velocities[index] = velocity;
            }
        }
        self.world.set_velocities(&velocities)
    }

    /// Does an action of the hand. Returns false if the world refuses a move.
    pub fn apply(&mut self, action: &Action) -> Result<bool, Error> {
        let (counted, mut is_done) = (self.hits_before_grab + self.world.impact_counts().total(), true);
        let index = action.ball().and_then(|id| index_of(&self.world, id));
        // Without sinks, the world refuses a ball that is not there. With them, it may just have been taken.
        let (ball, is_gone) = (index.or(action.ball()).unwrap_or(0), index.is_none() && self.taken() > 0);
        match *action {
            Action::Grab(_) | Action::Move(..) | Action::Drag(..) | Action::Throw(..) if is_gone => {
                is_done = false
            }
            Action::Grab(_) => {
                self.world.grab(ball)?;
                (self.hits_before_grab, self.first_pair, self.latest_impact) = (counted, None, None);
            }
            Action::Move(_, position) => is_done = self.world.move_held(ball, position)?,
            Action::Drag(_, target) => drop(self.world.drag_held(ball, target)?),
            Action::Release => self.world.release()?,
            Action::Throw(_, velocity) => self.throw(ball, velocity)?,
            Action::Set(ref key, value) => self.world.set(key, value)?,
            Action::Steer(side, target) => self.steer(side, target)?,
            Action::Free => self.free_side()?,
        }
        if let Some(id) = action.ball() {
            self.hand_positions.extend(ball_with_id(&self.world, id).map(|state| (id, state.position)));
        }
        self.actions_done += 1;
        self.outlook = Arc::default();
        (self.is_time_exact, self.is_up_to_date) = (true, false);
        if matches!(action, Action::Set(..) | Action::Steer(..) | Action::Free) {
            self.has_used_controls = true;
        } else {
            self.trails = Trails::starting_at(&self.world);
        }
        Ok(is_done)
    }
}

fn pair_in(impact: &Impact) -> Option<[(usize, f64); 2]> {
    let pair = impact.contacts.iter().find_map(|contact| match contact.other {
        Body::Ball(other) if contact.is_approaching && contact.joint.is_none() => Some([contact.ball, other]),
        _ => None,
    })?;
    // A held ball is not among the impact's balls.
    let after = |ball| impact.balls.iter().find(|each| each.ball == ball).map_or(0.0, |each| each.after[0]);
    Some(pair.map(|ball| (ball, after(ball))))
}
