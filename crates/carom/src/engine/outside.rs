//! What is done to a world from outside: the hand, a push, new states, and balls that come and go.
//!
//! The energy that each of these puts in goes to the account as work.

use glam::DVec2;

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::flight::Flight;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::BodyId;
use crate::model::contact_set::ContactSet;
use crate::model::rules::Rules;
use crate::solve::Solver;

impl Engine {
    /// Puts `ball` in the hand at `position`. Whatever leaned on it, or touches it there, starts anew.
    pub fn hold(&mut self, ball: usize, position: Option<DVec2>) -> Result<(), Failure> {
        let mut halted = self.halt_around(&[ball])?;
        self.with_work(ball, |Self { flight, now, .. }| {
            let here = flight.wrap(ball, flight.balls().path(ball).at(*now).0);
            flight.fix(ball, *now, position.unwrap_or(here), MotionMode::Held);
            flight.predict(ball, *now);
        });
        halted.extend(self.halt_around(&[ball])?);
        self.settle_quietly(halted);
        Ok(())
    }

    /// Lets every held ball go, with no velocity.
    pub fn release(&mut self) -> Result<(), Failure> {
        let mut held: Vec<usize> =
            self.balls().handles().filter(|&ball| self.balls().is_held(ball)).collect();
        if !held.is_empty() {
            let leaning = self.halt_around(&held)?;
            held.iter().for_each(|&ball| {
                self.flight.halt(ball, self.now, self.balls().path(ball).position, DVec2::ZERO)
            });
            held.extend(leaning);
            self.settle_quietly(held);
        }
        Ok(())
    }

    /// Changes the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: DVec2) -> Result<(), Failure> {
        let mut halted = self.halt_around(&[ball])?;
        let mut set = ContactSet::default();
        set.add_ball(self.balls(), ball, self.now);
        set.velocities[0].linear += impulse / self.balls().mass(ball);
        self.with_work(ball, |engine| engine.halt_all(&set));
        halted.push(ball);
        self.settle_quietly(halted);
        Ok(())
    }

    /// Gives every ball, by its index, a new position or velocity. Returns the balls that then overlapped
    /// something, and were moved apart.
    pub fn set_states(
        &mut self,
        positions: Option<&[[f64; 2]]>,
        velocities: Option<&[[f64; 2]]>,
    ) -> Result<Vec<usize>, Failure> {
        let (all, now): (Vec<usize>, _) = (self.balls().handles().collect(), self.now);
        let mut solver = Solver::default();
        let mut encounter = self.disturb(&mut solver);
        for &ball in &all {
            if !encounter.engine.balls().is_free(ball) {
                encounter.halt(ball)?;
            }
        }
        let (mut stepped, mut touching) = (ContactSet::default(), Vec::new());
        for (index, &ball) in all.iter().enumerate() {
            self.account.work -= self.energy_of(ball);
            let (here, velocity) = (self.balls().path(ball).at(now).0, self.balls().velocity(ball, now));
            let position = positions.map_or(here, |positions| positions[index].into());
            let linear = velocities.map_or(velocity.linear, |velocities| velocities[index].into());
            if self.balls().is_held(ball) {
                self.flight.fix(ball, now, position, MotionMode::Held);
            } else if self.balls().is_stepped(ball) && positions.is_none() {
                let place = stepped.add_ball(self.balls(), ball, now);
                stepped.velocities[place].linear = linear;
            } else {
                self.flight.turn(ball, now, velocity.rim, 0.0);
                self.flight.launch(ball, now, position, linear);
            }
        }
        self.hand_over(&stepped, 0.0);
        let mut balls = self.flight.take_balls();
        if positions.is_some() {
            balls.images.clear();
            self.crowd.contacts.clear();
        }
        self.flight = Flight::new(balls, &self.rules, now);
        let overlapping = if positions.is_some() { self.part_overlaps()? } else { Vec::new() };
        if positions.is_none() {
            let is_constrained = |ball: &usize| {
                self.flight.touching(*ball, now, &mut touching);
                self.flight.balls().is_free(*ball)
                    && (!touching.is_empty() || self.rules.table_resistance > 0.0)
            };
            let constrained: Vec<usize> = all.iter().copied().filter(is_constrained).collect();
            let mut encounter = Encounter::new(self, &mut solver);
            constrained.iter().try_for_each(|&ball| encounter.halt(ball))?;
            self.settle_quietly(constrained);
        }
        self.account.work += all.iter().map(|&ball| self.energy_of(ball)).sum::<f64>();
        Ok(overlapping)
    }

    /// Takes in the ball that `add` appends. `rules` are the new ones, if it changes them.
    pub fn add(&mut self, add: impl FnOnce(&mut Balls), rules: Option<Rules>) -> Result<(), Failure> {
        if let Some(rules) = rules {
            (self.flight, self.rules) = (Flight::new(self.flight.take_balls(), &rules, self.now), rules);
        }
        let ball = self.flight.add(add, self.now);
        self.account.work += self.energy_of(ball);
        self.account.visitor_seconds -= self.now.seconds();
        self.halt_around(&[ball]).map(|halted| self.settle_quietly(halted))
    }

    pub fn remove(&mut self, ball: usize) -> Result<(), Failure> {
        let halted = self.halt_around(&[ball])?;
        self.account.work -= self.energy_of(ball);
        self.account.visitor_seconds += self.now.seconds();
        self.crowd.forget_contacts_of(ball);
        self.crowd.members.retain(|&member| member != ball);
        self.flight.remove(ball, self.now);
        self.settle_quietly(halted);
        Ok(())
    }

    /// Whether a ball of this radius would overlap nothing at `position`, but for the `ignored` ball.
    pub fn has_room(&self, position: DVec2, radius: f64, ignored: Option<usize>) -> bool {
        let rounding = self.rules.scale.limits_between(position, position).slack();
        let is_clear = |(other, distance)| {
            Some(other) == ignored || distance >= radius + self.balls().radius(other) - rounding
        };
        !self.rules.surfaces.overlaps(position, radius)
            && self.flight.near(position, radius, self.now).all(is_clear)
    }

    fn energy_of(&self, ball: usize) -> f64 {
        self.rules.energy(&self.ball_state(ball, None))
    }

    fn with_work(&mut self, ball: usize, change: impl FnOnce(&mut Self)) {
        let before = self.energy_of(ball);
        change(self);
        self.account.work += self.energy_of(ball) - before;
        self.crowd.forget_contacts_of(ball);
    }

    /// The crowd's step was solved around what was fixed or at rest when it began, and an unfinished set was
    /// gathered from it.
    fn disturb<'a, 'b>(&'a mut self, solver: &'a mut Solver<'b>) -> Encounter<'a, 'b> {
        self.crowd.cut(self.now);
        (self.crowd.is_disturbed, self.unfinished) = (true, None);
        Encounter::new(self, solver)
    }

    /// Halts these balls, which are in order, and all that touches them or leans on them. Returns all of those.
    fn halt_around(&mut self, balls: &[usize]) -> Result<Vec<usize>, Failure> {
        let (mut around, mut touching) = (Vec::new(), Vec::new());
        // Inside an interval, the paths of a cluster need not touch the held ball that it leans on.
        for set in
            self.clusters.iter().take_while(|_| self.balls().is_held(balls[0])).map(|cluster| &cluster.set)
        {
            let leans = set.bodies[set.len()..]
                .iter()
                .filter_map(|body| body.id.ball())
                .any(|held| balls.binary_search(&held).is_ok());
            around.extend(leans.then_some(set.balls[0]));
        }
        for &ball in balls {
            self.flight.touching(ball, self.now, &mut touching);
            around.extend(touching.iter().copied().filter_map(BodyId::ball).chain([ball]));
        }
        let mut solver = Solver::default();
        let mut encounter = self.disturb(&mut solver);
        around.iter().try_for_each(|&ball| encounter.halt(ball))?;
        around.append(&mut encounter.halted);
        Ok(around)
    }
}
