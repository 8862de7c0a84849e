//! What is done to a world from outside: the hand, a push, new states, and balls that come and go.
//!
//! The energy that each of these puts in goes to the account as work.

use glam::DVec2;

use super::disturbance::allow_joints;
use super::{Engine, Failure};
use crate::flight::Flight;
use crate::model::balls::{Balls, MotionMode};
use crate::model::contact_set::ContactSet;
use crate::model::material::PairedSpecies;
use crate::model::rules::Rules;
use crate::model::twist::Twist;
use crate::solve::Solver;

impl Engine {
    /// Puts `ball` in the hand, with all that is welded to it.
    pub fn grab(&mut self, ball: usize) -> Result<(), Failure> {
        let body = self.balls().joints.welds.body_of(ball);
        self.rearrange(&body, |Self { flight, now, .. }| {
            for &ball in &body {
                let here = flight.wrap(ball, flight.balls().path(ball).at(*now).0);
                flight.fix(ball, *now, here, MotionMode::Held);
            }
        })
    }

    /// Puts each ball at a new place. Those that are not held keep their velocities.
    pub fn place(&mut self, moves: &[(usize, DVec2)]) -> Result<(), Failure> {
        let moved: Vec<usize> = moves.iter().map(|&(ball, _)| ball).collect();
        self.rearrange(&moved, |Self { flight, now, .. }| {
            for &(ball, position) in moves {
                if flight.balls().is_held(ball) {
                    flight.fix(ball, *now, position, MotionMode::Held);
                } else {
                    flight.halt(ball, *now, position, flight.balls().velocity(ball, *now).linear);
                }
            }
        })
    }

    /// Lets `change` move or hold these balls, which are in order. Whatever leaned on them, or touches them
    /// afterwards, starts anew.
    fn rearrange(&mut self, balls: &[usize], change: impl FnOnce(&mut Self)) -> Result<(), Failure> {
        let mut halted = self.halt_joined(balls)?;
        self.with_work(balls, change);
        for &ball in balls {
            if self.balls().is_held(ball) {
                self.flight.predict(ball, self.now);
            }
        }
        halted.extend(self.halt_around(balls)?);
        self.doubt_room();
        self.settle_quietly(halted);
        Ok(())
    }

    /// Lets every held ball go, with no velocity.
    pub fn release(&mut self) -> Result<(), Failure> {
        self.let_go(self.balls().handles().filter(|&ball| self.balls().is_held(ball)).collect())
    }

    /// The same for these, which are in order.
    pub(super) fn let_go(&mut self, mut held: Vec<usize>) -> Result<(), Failure> {
        if !held.is_empty() {
            let leaning = self.halt_joined(&held)?;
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
        let halted = self.halt_joined(&[ball])?;
        let mut set = self.joined_set(&[ball]);
        let mut change = vec![Twist::ZERO; set.bodies.len()];
        change[set.balls.partition_point(|&other| other < ball)].linear = impulse / self.balls().mass(ball);
        allow_joints(&set, &mut change, &mut Solver::default())?;
        set.velocities.iter_mut().zip(change).for_each(|(velocity, change)| *velocity += change);
        self.with_work(&set.balls, |engine| engine.halt_all(&set));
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
                if touching.is_empty() && self.may_fly(ball) {
                    self.flight.launch(ball, now, position, velocity.into());
                } else {
                    self.flight.halt(ball, now, position, velocity.into());
                    halted.push(ball);
                }
            }
        }
        self.hand_over(&stepped, 0.0);
        self.flight = Flight::new(self.flight.take_balls(), &self.rules, now);
        self.account.work += self.unforced_energy(&all) - before;
        self.settle_quietly(halted);
        Ok(())
    }

    /// Gives each of these balls, which are in order, a new position. Returns the balls that overlapped there, and were
    /// moved apart.
    pub fn set_positions(&mut self, moves: &[(usize, DVec2)]) -> Result<Vec<usize>, Failure> {
        let moved: Vec<usize> = moves.iter().map(|&(ball, _)| ball).collect();
        // Nothing leans on a ball in free flight.
        let constrained: Vec<usize> =
            moved.iter().copied().filter(|&ball| !self.balls().is_free(ball)).collect();
        self.halt_joined(&constrained)?;
        let (all, now): (Vec<usize>, _) = (self.balls().handles().collect(), self.now);
        let before = self.unforced_energy(&all);
        // A ball that moves by less than the crowd's overlaps keeps its forces, which hold its heap up.
        let leaves_its_contacts = |&&(ball, position): &&(usize, DVec2)| {
            let way = self.rules.space.offset(self.balls().path(ball).at(now).0, position);
            way.length() > self.rules.crowd_overlap * self.balls().radius(ball)
        };
        let leaving: Vec<usize> = moves.iter().filter(leaves_its_contacts).map(|&(ball, _)| ball).collect();
        self.crowd.forget_contacts_of(&leaving);
        for &(ball, position) in moves {
            let velocity = self.balls().velocity(ball, now);
            if self.balls().is_held(ball) {
                self.flight.fix(ball, now, position, MotionMode::Held);
            } else {
                self.flight.turn(ball, now, velocity.rim, 0.0);
                self.flight.launch(ball, now, position, velocity.linear);
            }
        }
        let mut balls = self.flight.take_balls();
        let is_moved = |ball: &usize| moved.binary_search(ball).is_ok();
        balls.images.retain(|ball, _| !is_moved(ball));
        let welds: Vec<[usize; 2]> =
            balls.joints.welds.pairs().filter(|pair| pair.iter().any(is_moved)).collect();
        balls.set_welds(&welds, true, &self.rules.space, now);
        self.flight = Flight::new(balls, &self.rules, now);
        let overlapping = self.part_overlaps()?;
        self.account.work += self.unforced_energy(&all) - before;
        self.doubt_room();
        Ok(overlapping)
    }

    /// Ends every cluster, and halts the pistons. Returns all the balls, and their [`Engine::unforced_energy`].
    pub(super) fn halt_constrained(&mut self) -> Result<(Vec<usize>, f64), Failure> {
        let all: Vec<usize> = self.balls().handles().collect();
        let constrained: Vec<usize> =
            self.balls().handles_with_sides().filter(|&ball| !self.balls().is_free(ball)).collect();
        let mut solver = Solver::default();
        let mut encounter = self.disturb(&mut solver);
        constrained.into_iter().try_for_each(|ball| encounter.halt(ball))?;
        let energy = self.unforced_energy(&all);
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
        self.draw_turn(ball);
        self.doubt_room();
        self.halt_around(&[ball]).map(|halted| self.settle_quietly(halted))
    }

    pub fn remove(&mut self, ball: usize) -> Result<(), Failure> {
        let halted = self.halt_joined(&[ball])?;
        self.account.work -= self.energy_of(ball);
        let joints = &self.balls().joints;
        let welds: Vec<[usize; 2]> = joints.welds.neighbours(ball).iter().map(|&mate| [ball, mate]).collect();
        joints.on(ball).to_vec().into_iter().for_each(|joint| self.flight.remove_joint(joint));
        self.flight.set_welds(&welds, false, self.now);
        self.bursts.iter_mut().for_each(|burst| burst.balls.retain(|&other| other != ball));
        self.account.visitor_seconds += self.now.seconds();
        self.crowd.forget_contacts_of(&[ball]);
        self.crowd.members.retain(|&member| member != ball);
        self.flight.remove(ball, self.now);
        self.settle_quietly(halted);
        Ok(())
    }

    /// Whether a ball of this radius and species would overlap nothing at `position`, but for the `ignored` balls, which are in order.
    pub fn has_room(
        &self,
        position: DVec2,
        radius: f64,
        species: Option<PairedSpecies>,
        ignored: &[usize],
    ) -> bool {
        let rounding = self.rules.scale.limits_between(position, position).slack();
        let is_clear = |(other, distance)| {
            ignored.binary_search(&other).is_ok()
                || distance >= radius + self.balls().radius(other) - rounding
        };
        !self.rules.surfaces.overlaps(position, radius, species)
            && self.balls().sides_near(position, radius, -rounding, self.now).next().is_none()
            && self.flight.near(position, radius, self.now).all(is_clear)
    }

    fn energy_of(&self, ball: usize) -> f64 {
        self.rules.energy(&self.ball_state(ball, None))
    }

    pub(super) fn energy_of_all(&self, balls: &[usize]) -> f64 {
        balls.iter().map(|&ball| self.energy_of(ball)).sum()
    }

    fn with_work(&mut self, balls: &[usize], change: impl FnOnce(&mut Self)) {
        let before = self.energy_of_all(balls);
        change(self);
        self.account.work += self.energy_of_all(balls) - before;
        self.crowd.forget_contacts_of(balls);
    }

    /// Whether a ball that touches nothing can be in free flight.
    pub(super) fn may_fly(&self, ball: usize) -> bool {
        let is_spin_slowed = self.rules.spin_resistance > 0.0 && self.balls().rotation(ball).spin != 0.0;
        self.rules.table_resistance == 0.0 && !is_spin_slowed && !self.balls().joints.has_any(ball)
    }
}
