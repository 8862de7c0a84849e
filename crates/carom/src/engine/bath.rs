//! The bath, and the thermal sides of a crowd: when a ball gets a fresh velocity outside any impact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::contact::thermal::{bathe, leave};
use crate::crowd::state::WarmContact;
use crate::flight::{Cause, Event};
use crate::geometry::time::Time;
use crate::model::balls::{MotionMode, SteppedState};
use crate::model::body::BodyId;
use crate::model::contact_set::ContactSet;
use crate::model::random::Random;
use crate::model::tolerance::is_quiet;
use crate::solve::Solver;

#[derive(Clone, Debug, Default)]
pub struct Bath {
    /// Each ball's next turn. Those of removed balls stay until they are due.
    turns: BinaryHeap<Reverse<Event>>,
    /// The balls of the crowd whose turn has come within its step. They take it before the next.
    pub waiting: Vec<usize>,
}

impl Bath {
    #[inline(always)]
    pub fn next_time(&self) -> Time {
        self.turns.peek().map_or(Time::NEVER, |turn| turn.0.time)
    }

    pub fn add(&mut self, ball: usize, time: Time) {
        self.turns.extend((time < Time::NEVER).then(|| Reverse(Event::new(time, ball, Cause::PathEnds))));
    }

    /// In the order of the balls.
    pub fn turns(&self) -> Vec<(usize, Time)> {
        let mut turns: Vec<(usize, Time)> =
            self.turns.iter().map(|turn| (turn.0.ball(), turn.0.time)).collect();
        turns.sort_by_cached_key(|&(ball, _)| ball);
        turns
    }
}

impl Engine {
    /// The wait has no memory, so drawing every one anew changes no chance.
    pub(super) fn restart_bath(&mut self) {
        self.bath.turns.clear();
        if self.rules.bath_rate > 0.0 {
            self.balls().handles().collect::<Vec<_>>().into_iter().for_each(|ball| self.draw_turn(ball));
        }
    }

    pub(super) fn draw_turn(&mut self, ball: usize) {
        let (Self { rules, now, .. }, path) = (&*self, self.balls().path(ball));
        if rules.bath_rate > 0.0 {
            let (position, velocity) = path.at(*now);
            let wait = Random::for_ball(rules.seed, *now, position, velocity).exponential() / rules.bath_rate;
            self.bath.add(ball, now.after(wait));
        }
    }

    #[inline(always)]
    pub(super) fn is_bath_warm(&self) -> bool {
        self.rules.bath_rate > 0.0 && self.rules.bath_temperature > 0.0 && self.balls().count() > 0
    }

    #[inline(never)]
    pub(super) fn bathe_next(&mut self, solver: &mut Solver) -> Result<(), Failure> {
        let ball = self.bath.turns.pop().map(|turn| turn.0.ball());
        let Some(ball) = ball.filter(|&ball| self.balls().mode(ball) != Some(&MotionMode::Removed)) else {
            return Ok(());
        };
        self.draw_turn(ball);
        self.bathe(ball, false, solver)
    }

    fn bathe(&mut self, ball: usize, is_between_steps: bool, solver: &mut Solver) -> Result<(), Failure> {
        let (balls, now) = (self.balls(), self.now);
        let is_frozen = self.rules.bath_temperature == 0.0 && balls.path(ball).is_still();
        if is_frozen || matches!(balls.mode(ball), Some(MotionMode::Held | MotionMode::Removed)) {
            return Ok(());
        }
        let is_free = balls.is_free(ball);
        let mut set = ContactSet::default();
        if is_free {
            set.add_ball(balls, ball, now);
        } else {
            let mut exact = balls.joints.connected(&[ball], |other| !balls.is_held(other));
            exact.retain(|&other| !balls.is_stepped(other));
            let mut encounter = Encounter::new(self, solver);
            exact.into_iter().try_for_each(|other| encounter.halt(other))?;
            set = self.joined_set(&[ball]);
        }
        let is_stepped = set.balls.iter().any(|&other| self.balls().is_stepped(other));
        if is_stepped && !is_between_steps {
            self.bath.waiting.push(ball);
            return Ok(());
        }
        let place = set.balls.partition_point(|&other| other < ball);
        let heat = solver.uninterrupted(|solver| bathe(&mut set, place, &self.rules, now, solver));
        self.account.bath_heat += heat.map_err(|error| Failure::of(error, &set))?;
        if is_stepped {
            self.restep(set);
        } else if is_free && self.may_fly(ball) {
            self.flight.launch(ball, now, set.bodies[0].position, set.velocities[0].linear);
            self.flight.predict(ball, now);
        } else {
            self.halt_all(&set);
        }
        Ok(())
    }

    /// Between two steps, gives fresh velocities to the members that the bath has picked, and to those that the last
    /// step has brought up against a thermal side.
    pub(super) fn heat_crowd(&mut self, solver: &mut Solver) -> Result<(), Failure> {
        let mut waiting = std::mem::take(&mut self.bath.waiting);
        waiting.sort_unstable();
        waiting.dedup();
        waiting.into_iter().try_for_each(|ball| self.bathe(ball, true, solver))?;
        if self.rules.fixtures.acting().all(|fixture| fixture.law.temperature.is_none()) {
            return Ok(());
        }
        // The contact goes with the fresh velocity, so no ball gets two for one arrival.
        let mut contacts = std::mem::take(&mut self.crowd.contacts);
        let arrived: Vec<WarmContact> =
            contacts.extract_if(.., |contact| self.is_on_thermal_side(contact)).collect();
        self.crowd.contacts = contacts;
        arrived.into_iter().try_for_each(|contact| self.leave_in_crowd(contact, solver))
    }

    /// A ball that is nearly still stays on a side that is too cold to stir it, so that its heap can rest.
    fn is_on_thermal_side(&self, &WarmContact { ball, other, .. }: &WarmContact) -> bool {
        let (Self { rules, now, .. }, balls) = (self, self.balls());
        let (Some(temperature), BodyId::Surface(surface)) = (rules.law_of(other).temperature, other) else {
            return false;
        };
        let (centre, radius) = (balls.path(ball).at(*now).0, balls.radius(ball));
        let square = balls.velocity(ball, *now).linear.length_squared().max(temperature / balls.mass(ball));
        balls.is_stepped(ball)
            && self.bodies().movable_handle(other).is_none_or(|piston| balls.is_stepped(piston))
            && balls
                .joints
                .connected(&[ball], |_| true)
                .iter()
                .all(|&mate| balls.is_stepped(mate) || balls.is_held(mate))
            && self.bodies().surfaces().contact(surface, centre, radius).gap
                <= 2.0 * rules.crowd_overlap * radius
            && !is_quiet(rules.forces.pull(balls.field(ball).length()), square, radius)
    }

    fn leave_in_crowd(
        &mut self,
        WarmContact { ball, other, .. }: WarmContact,
        solver: &mut Solver,
    ) -> Result<(), Failure> {
        let (Self { rules, now, .. }, mut set) = (&*self, self.joined_set(&[ball]));
        let (place, index) = (set.balls.partition_point(|&mate| mate < ball), set.contacts.len());
        let b = set.link((place, None, other), self.balls(), rules, *now).map(|contact| contact.b);
        let Some((b, side)) = b.zip(rules.acting_side(other)) else { return Ok(()) };
        let temperature = rules.law_of(other).temperature.unwrap_or_default();
        let heat = solver.uninterrupted(|solver| leave(&mut set, index, temperature, rules, *now, solver));
        self.account.side_heat.add_at(side as usize, heat.map_err(|error| Failure::of(error, &set))?);
        self.account.virials.add_with(|virials| {
            virials.add_set(&set, &self.rules, |contact| contact.impulse);
            virials.add_work(set.work_of_impulses(&self.rules));
        });
        if let Some(piston) = self.bodies().movable_handle(other) {
            let mut alone = ContactSet::default();
            alone.add_ball(self.balls(), piston, self.now);
            alone.velocities[0] = set.velocities[b];
            self.restep(alone);
        }
        self.restep(set);
        Ok(())
    }

    /// Gives members of the crowd the velocities of `set`. That is no push from a neighbour, so they may leave as soon
    /// as they would have.
    fn restep(&mut self, mut set: ContactSet) {
        let idle = |&ball: &usize| match self.balls().mode(ball) {
            Some(MotionMode::Stepped(state)) => {
                state.idle_steps + self.crowd.steps_in(self.now.since(self.balls().path(ball).start))
            }
            _ => 0.0,
        };
        let idle_steps: Vec<f64> = set.balls.iter().map(idle).collect();
        set.contacts.clear();
        self.hand_over(&set, 0.0);
        for (&ball, idle_steps) in set.balls.iter().zip(idle_steps) {
            if let Some(&MotionMode::Stepped(state)) = self.balls().mode(ball) {
                self.flight.constrain(
                    ball,
                    &self.balls().path(ball),
                    MotionMode::Stepped(SteppedState { idle_steps, ..state }),
                );
            }
        }
    }
}
