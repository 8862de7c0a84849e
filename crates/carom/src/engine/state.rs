//! The state that the engine's parts work on, and the ways in which a ball gets a new path.

use std::mem::discriminant;

use glam::DVec2;

use super::agenda::Agenda;
use super::event_cost;
use super::notice::Notice;
use crate::contact::{Cluster, Clusters};
use crate::crowd::{Crowd, idle_steps_on_joining};
use crate::flight::Flight;
use crate::geometry::{Path, Time};
use crate::model::tolerance::{QUIET_TIME, fall_time};
use crate::model::{
    Account, ActingSide, Balls, Bodies, BodyId, ContactSet, JointId, MotionMode, Rules, Side, SteppedState,
};

/// The most notices that are kept of each kind that can recur without end. A caller may never collect them.
const MOST_OF_A_KIND: usize = 8;

/// The bodies on their paths at one moment. Outside the engine it can only be read, or be built from a snapshot.
#[derive(Clone, Debug)]
pub struct State {
    pub rules: Rules,
    pub now: Time,
    pub clusters: Clusters,
    pub crowd: Crowd,
    pub account: Account,
    /// A set whose solve was interrupted. Its balls are halted, and it comes before any other event.
    pub unfinished: Option<ContactSet>,
    /// The intervals and crowd steps that balls have taken since the energy was last checked.
    pub unchecked_steps: u64,
    /// The number of paths that changes of the whole world have predicted again. It measures the cost of edits.
    pub rebuilt_paths: u64,
    pub(super) flight: Flight,
    pub(super) agenda: Agenda,
    /// The notices that the caller has not taken yet, each with its time in seconds.
    pub(super) notices: Vec<(f64, Notice)>,
    /// Working memory of an encounter: maps each ball's handle to its index in the set being gathered.
    pub(super) gathered: Vec<Option<u32>>,
    /// Working memory for the record of an isolated impact. It is empty between impacts.
    pub(super) recorded: ContactSet,
}

impl State {
    /// Creates the state at `now`, from balls that already have their paths.
    pub fn new(rules: Rules, balls: Balls, now: Time) -> Self {
        let mut state = Self::with_flight(Flight::new(balls, &rules, now), rules, now);
        state.set_clock(now);
        state
    }

    /// Moves the clock, and with it the radii of growing balls and the slide of a sheared box.
    #[inline(always)]
    pub(super) fn set_clock(&mut self, now: Time) {
        self.now = now;
        let balls = self.flight.balls_mut();
        if let Some(growth) = &mut balls.growth {
            growth.present = growth.law.factor_at(now);
        }
        if let Some(shear) = &balls.shear {
            self.rules.space = shear.space_at(now);
        }
    }

    /// Whether the world has anything that a tile cannot follow by itself: a mover, a measured obstacle, a detector, shear or growth.
    pub fn has_machines(&self) -> bool {
        self.balls().is_deforming()
            || !self.rules.fixtures.measured.is_empty()
            || !self.rules.detectors.is_empty()
    }

    pub(super) fn with_flight(flight: Flight, rules: Rules, now: Time) -> Self {
        Self {
            rules,
            now,
            clusters: Clusters::default(),
            crowd: Crowd::default(),
            account: Account::default(),
            unfinished: None,
            unchecked_steps: 0,
            rebuilt_paths: 0,
            flight,
            agenda: Agenda::default(),
            notices: Vec::new(),
            gathered: Vec::new(),
            recorded: ContactSet::default(),
        }
    }

    pub fn balls(&self) -> &Balls {
        self.flight.balls()
    }

    pub fn bodies(&self) -> Bodies<'_> {
        self.rules.bodies(self.balls(), self.now)
    }

    /// The current position of a ball or a side on its path.
    pub fn position(&self, handle: usize) -> DVec2 {
        self.balls().path(handle).at(self.now).0
    }

    pub fn acting_side(&self, side: Side) -> Option<ActingSide> {
        self.balls().sides.all.iter().find(|acting| acting.side == side).copied()
    }

    pub(super) fn side(&self, handle: usize) -> ActingSide {
        *self.balls().side(handle).expect("the handle is a side's")
    }

    pub(super) fn note(&mut self, notice: Notice) {
        let alike = self.notices.iter().filter(|(_, other)| discriminant(other) == discriminant(&notice));
        if matches!(notice, Notice::FailedBurst(_)) || alike.count() < MOST_OF_A_KIND {
            self.notices.push((self.now.seconds(), notice));
        }
    }

    /// Whether a ball that touches nothing can be in free flight.
    pub(super) fn may_fly(&self, ball: usize) -> bool {
        let (balls, is_spinning) = (self.balls(), self.balls().rotation(ball).spin != 0.0);
        !balls.joints.has_any(ball)
            && !balls.feels_varying_force(ball, &self.rules.forces)
            && self.rules.forces.may_fly(&balls.body(ball, self.now), true, is_spinning)
    }

    /// The bodies that touch or overlap a ball or a side now.
    pub(super) fn touching(&mut self, handle: usize) -> Vec<BodyId> {
        let mut touching = Vec::new();
        self.flight.touching(handle, self.now, &mut touching);
        touching
    }

    /// Whether `other` is a ball that is welded to `ball`, and is not meeting it across a periodic boundary.
    pub(super) fn is_same_body(&self, ball: usize, other: BodyId) -> bool {
        let welds = &self.balls().joints.welds;
        other.ball().is_some_and(|other| {
            let periods = || self.rules.space.count_periods(self.position(other) - self.position(ball));
            welds.share_body(ball, other) && welds.move_as_one(ball, other, periods())
        })
    }

    /// Returns a set of these balls in their current state, without contacts.
    pub(super) fn set_of(&self, balls: &[usize]) -> ContactSet {
        let mut set = ContactSet::default();
        for &ball in balls {
            set.add_ball(self.balls(), ball, self.now);
        }
        set
    }

    /// The sorted `balls` and all that is tied to them, with their welds and rods. Held balls are left out.
    pub(super) fn joined_set(&self, balls: &[usize]) -> ContactSet {
        let is_movable = |ball: usize| !self.balls().is_held(ball);
        let mut joined = self.balls().joints.tied_together(balls, is_movable);
        joined.retain(|&ball| is_movable(ball));
        let mut set = self.set_of(&joined);
        set.form_compounds(self.balls(), &self.rules);
        set.add_joints(self.balls(), &self.rules, self.now, |_| true, JointId::is_rod);
        set
    }

    pub(super) fn predict(&mut self, balls: &[usize]) {
        balls.iter().for_each(|&ball| self.flight.predict(ball, self.now));
    }

    /// Lets `change` alter the balls, and then builds the grid and every prediction anew.
    pub(super) fn rebuild_flight(&mut self, change: impl FnOnce(&mut Balls, &Rules)) {
        let mut balls = self.flight.take_balls();
        change(&mut balls, &self.rules);
        self.rebuilt_paths += balls.count() as u64;
        self.flight = Flight::new(balls, &self.rules, self.now);
        self.set_clock(self.now);
    }

    /// Puts each member of the crowd that has left a sheared box back in it.
    pub(super) fn put_members_back(&mut self) {
        if self.balls().shear.is_some() {
            self.crowd.members.iter().for_each(|&ball| self.flight.put_member_back(ball, self.now));
        }
    }

    /// Builds the grid anew if a ball has just got the world's first varying force, or is its first sticky ball.
    pub(super) fn allow_for_padding(&mut self) {
        if self.balls().may_be_padded(&self.rules.forces) && !self.flight.has_padding() {
            self.rebuild_flight(|_, _| {});
        }
    }

    /// Halts the balls of `set`, with the positions and velocities that `set` holds.
    pub(super) fn halt_all(&mut self, set: &ContactSet) {
        for ((&ball, body), velocity) in set.balls.iter().zip(&set.bodies).zip(&set.velocities) {
            self.flight.halt(ball, self.now, body.position, velocity.linear);
            self.flight.balls_mut().turn(ball, self.now, velocity.rim, 0.0);
        }
    }

    /// Puts the balls of `cluster` on its paths. They then need new predictions.
    pub(super) fn start_cluster(&mut self, cluster: Cluster) {
        let (set, cost) = (&cluster.set, event_cost::of_cluster(&cluster, &self.rules));
        for (member, (ball, path, mode)) in cluster.paths(self.balls(), &self.rules).enumerate() {
            self.flight.add_event_cost(ball, cost);
            self.flight.constrain(ball, &path, mode);
            self.flight.balls_mut().turn(
                ball,
                self.now,
                set.velocities[member].rim,
                set.accelerations[member].rim,
            );
        }
        if cluster.kind.is_curved() {
            self.unchecked_steps += set.len() as u64;
        }
        self.clusters.insert(cluster, self.flight.balls());
    }

    /// Makes the balls of `set` members of the crowd, in the state that `set` holds. Their quiet time is at least
    /// `quiet_falls` × √(R/g). A member keeps its quiet time, so that a door elsewhere does not loosen its heap.
    pub(super) fn hand_to_crowd(&mut self, set: &ContactSet, quiet_falls: f64) {
        let (now, pull) = (self.now, set.pull(&self.rules));
        for ((&ball, body), twist) in set.balls.iter().zip(&set.bodies).zip(&set.velocities) {
            let (position, velocity) = (body.position, twist.linear);
            let fall = fall_time(pull, body.radius);
            let (quiet_so_far, idle_steps) = match self.balls().mode(ball) {
                Some(MotionMode::Stepped(state)) => (state.quiet_time.min(QUIET_TIME * fall), 0.0),
                _ if event_cost::is_high(self.balls(), ball) => (0.0, 0.0),
                _ => (0.0, idle_steps_on_joining(ball, self.balls(), &self.rules)),
            };
            // The ball counts as out of balance until a step shows otherwise.
            let acceleration = DVec2::NEG_Y * pull;
            let quiet_time = quiet_so_far.max(quiet_falls * fall);
            let state = SteppedState { velocity, acceleration, idle_steps, quiet_time };
            let path = Path { start: now, end: now, position, velocity, acceleration: DVec2::ZERO };
            self.flight.constrain(ball, &path, MotionMode::Stepped(state));
            self.flight.balls_mut().turn(ball, now, twist.rim, 0.0);
            self.flight.balls_mut().set_event_cost(ball, 0.0);
        }
        self.crowd.admit(set, pull, now);
    }

    /// Gives members of the crowd the velocities of `set`. No neighbour has pushed them, so they keep their idle steps
    /// and may leave the crowd as soon as they would have.
    pub(super) fn set_crowd_velocities(&mut self, mut set: ContactSet) {
        let idle_steps = |&ball: &usize| match self.balls().mode(ball) {
            Some(MotionMode::Stepped(state)) => {
                state.idle_steps + self.crowd.steps_in(self.now.since(self.balls().path(ball).start))
            }
            _ => 0.0,
        };
        let idle_steps: Vec<f64> = set.balls.iter().map(idle_steps).collect();
        set.contacts.clear();
        self.hand_to_crowd(&set, 0.0);
        for (&ball, idle_steps) in set.balls.iter().zip(idle_steps) {
            if let Some(&MotionMode::Stepped(state)) = self.balls().mode(ball) {
                let mode = MotionMode::Stepped(SteppedState { idle_steps, ..state });
                self.flight.constrain(ball, &self.balls().path(ball), mode);
            }
        }
    }
}
