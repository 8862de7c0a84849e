//! One point of a run: the world, and what the page remembers of the way there.

use carom::{Body, Error, Goal, Impact, Stop, World};

use super::trails::Trails;
use crate::ball_style::FEW;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Grab(usize),
    Move(usize, [f64; 2]),
    Release,
}

#[derive(Clone, Debug)]
pub struct RunState {
    pub world: World,
    pub actions_done: usize,
    pub latest_impact: Option<Impact>,
    pub first_pair: Option<[(usize, f64); 2]>,
    pub trails: Trails,
    /// The counts that grabs have restarted.
    dropped_hits: u64,
    /// If it stands on an impact, the hits before that.
    hits_before_impact: Option<u64>,
    /// Whether the clock is at a time asked for. That of an event has more bits than one float.
    is_time_plain: bool,
}

impl RunState {
    pub fn new(world: World) -> Self {
        let mut trails = Trails::default();
        trails.sample(&world);
        Self {
            world,
            actions_done: 0,
            latest_impact: None,
            first_pair: None,
            trails,
            dropped_hits: 0,
            hits_before_impact: None,
            is_time_plain: true,
        }
    }

    /// All impact counts since the start. It grows at every impact, so it tells impacts apart.
    pub fn hits(&self) -> u64 {
        self.dropped_hits + self.world.impact_counts().total()
    }

    /// The hits without those of the impact that it stands on.
    pub fn earlier_hits(&self) -> u64 {
        self.hits_before_impact.unwrap_or(self.hits())
    }

    /// What orders moments along a run.
    pub fn rank(&self) -> (f64, usize, u64) {
        (self.world.time(), self.actions_done, self.hits())
    }

    pub fn next_plain_time(&self) -> f64 {
        if self.is_time_plain { self.world.time() } else { self.world.time().next_up() }
    }

    /// When the trails next need a point on the way to `end`, which may come sooner if `is_open_ended`.
    pub fn next_sample(&self, end: f64, is_open_ended: bool) -> f64 {
        self.trails.next_sample(end, is_open_ended).max(self.world.time().next_up()).min(end)
    }

    pub fn advance(&mut self, until: f64, events: u64, wants_impacts: bool) -> Result<Stop, Error> {
        let (time, hits, is_few) = (self.world.time(), self.hits(), self.world.ball_count() <= FEW);
        let goal = Goal::time(until).or_events(events);
        let stop = self.world.advance(if wants_impacts || is_few { goal.or_impact() } else { goal })?;
        self.is_time_plain = stop == Stop::Time && (self.is_time_plain || until > time);
        self.hits_before_impact = None;
        if let Stop::Impact(impact) = &stop {
            self.hits_before_impact = Some(hits);
            self.first_pair = self.first_pair.or_else(|| pair_in(impact));
            self.latest_impact = Some(Impact::clone(impact));
        } else if self.hits() > hits {
            self.latest_impact = None;
        }
        let is_corner = is_few && self.hits() > hits;
        if is_corner || self.trails.is_due(self.world.time()) {
            self.trails.sample(&self.world);
        }
        Ok(stop)
    }

    /// Returns false if the hand refuses a move.
    pub fn apply(&mut self, action: Action) -> Result<bool, Error> {
        let (hits, mut is_done) = (self.hits(), true);
        match action {
            Action::Grab(ball) => {
                self.world.grab(ball)?;
                (self.dropped_hits, self.first_pair, self.latest_impact) = (hits, None, None);
            }
            Action::Move(ball, position) => is_done = self.world.move_held(ball, position)?,
            Action::Release => self.world.release()?,
        }
        self.actions_done += 1;
        self.trails.restart(&self.world);
        Ok(is_done)
    }
}

fn pair_in(impact: &Impact) -> Option<[(usize, f64); 2]> {
    let pair = impact.contacts.iter().find_map(|contact| match contact.other {
        Body::Ball(other) if contact.is_approaching => Some([contact.ball, other]),
        _ => None,
    })?;
    // A held ball is not among the impact's balls.
    let after = |ball| impact.balls.iter().find(|each| each.ball == ball).map_or(0.0, |each| each.after[0]);
    Some(pair.map(|ball| (ball, after(ball))))
}
