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

    /// Gives every ball, by its index, a new velocity. Those in the crowd stay in it.
    pub fn set_velocities(&mut self, velocities: &[[f64; 2]]) -> Result<(), Failure> {
        let (all, before) = self.halt_constrained()?;
        let (mut stepped, mut halted, mut touching, now) =
            (ContactSet::default(), Vec::new(), Vec::new(), self.now);
        for (&ball, &velocity) in all.iter().zip(velocities) {
            let position = self.balls().path(ball).at(now).0;
            if self.balls().is_stepped(ball) {
                let place = stepped.add_ball(self.balls(), ball, now);
                stepped.velocities[place].linear = velocity.into();
            } else if !self.balls().is_held(ball) {
                self.flight.touching(ball, now, &mut touching);
                if touching.is_empty() && self.rules.table_resistance == 0.0 {
                    self.flight.launch(ball, now, position, velocity.into());
                } else {
                    self.flight.halt(ball, now, position, velocity.into());
                    halted.push(ball);
                }
            }
        }
        self.hand_over(&stepped, 0.0);
        self.flight = Flight::new(self.flight.take_balls(), &self.rules, now);
        self.account.work += self.energy_of_all(&all) - before;
        self.settle_quietly(halted);
        Ok(())
    }

    /// Gives every ball, by its index, a new position. Returns those that overlapped there, and were moved apart.
    pub fn set_positions(&mut self, positions: &[[f64; 2]]) -> Result<Vec<usize>, Failure> {
        let ((all, before), now) = (self.halt_constrained()?, self.now);
        for (&ball, &position) in all.iter().zip(positions) {
            let velocity = self.balls().velocity(ball, now);
            if self.balls().is_held(ball) {
                self.flight.fix(ball, now, position.into(), MotionMode::Held);
            } else {
                self.flight.turn(ball, now, velocity.rim, 0.0);
                self.flight.launch(ball, now, position.into(), velocity.linear);
            }
        }
        let mut balls = self.flight.take_balls();
        balls.images.clear();
        self.crowd.contacts.clear();
        self.flight = Flight::new(balls, &self.rules, now);
        let overlapping = self.part_overlaps()?;
        self.account.work += self.energy_of_all(&all) - before;
        Ok(overlapping)
    }

    /// Ends every cluster. Returns all the balls, and their energy.
    fn halt_constrained(&mut self) -> Result<(Vec<usize>, f64), Failure> {
        let all: Vec<usize> = self.balls().handles().collect();
        let constrained: Vec<usize> =
            all.iter().copied().filter(|&ball| !self.balls().is_free(ball)).collect();
        let mut solver = Solver::default();
        let mut encounter = self.disturb(&mut solver);
        constrained.into_iter().try_for_each(|ball| encounter.halt(ball))?;
        let energy = self.energy_of_all(&all);
        Ok((all, energy))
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

    fn energy_of_all(&self, balls: &[usize]) -> f64 {
        balls.iter().map(|&ball| self.energy_of(ball)).sum()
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
