//! From balls as a scene or a program places them to an engine that is ready to run.

use glam::DVec2;

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::contact::relaxation::relax;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::{Body, Side};
use crate::model::burst::Burst;
use crate::model::contact::Contact;
use crate::model::fixtures::FixtureLaw;
use crate::model::rules::Rules;
use crate::model::sides::Drive;
use crate::model::tolerance::MOST_PASSES;
use crate::solve::{Solver, SolverError};

/// The work that the exact solver gets to remove overlaps: about half a second, and some more for each ball. Its cost
/// grows faster than the square of a set's size, so a larger task goes to the relaxation.
const EXACT_WORK: u64 = 100_000_000;
const EXACT_WORK_A_BALL: u64 = 2_000;
/// What it costs to look at one ball's neighbours again.
const WORK_OF_A_SEARCH: usize = 100;

impl Engine {
    /// Returns the engine, and the balls that overlapped something. `side` gives the place of one that acts, and how it
    /// starts to move.
    pub fn start(
        rules: Rules,
        mut balls: Balls,
        mut bursts: Vec<Burst>,
        side: &dyn Fn(Side) -> (f64, Drive),
    ) -> Result<(Self, Vec<usize>), Failure> {
        // The sides stand still while the overlaps are removed, so that each starts from its place.
        let laws = Side::ALL.map(|which| (which, rules.fixtures.law(Body::Side(which))));
        balls.add_sides(&rules, &|which| side(which).0, Time::ZERO);
        let mut engine = Self::new(rules.with_laws(|_| FixtureLaw::PLAIN_DRIVEN), balls, Time::ZERO);
        bursts.sort_unstable_by(|a, b| b.time.total_cmp(&a.time).then(b.index.cmp(&a.index)));
        engine.bursts = bursts;
        let overlapping = engine.part_overlaps()?;
        for (which, law) in laws.into_iter().filter(|(_, law)| !law.is_fixed()) {
            engine.edit(|edit| edit.change_side(which, law, Some(side(which).1)))?;
        }
        engine.account.work = 0.0 - engine.work_of_applied_forces();
        engine.restart_bath();
        Ok((engine, overlapping))
    }

    /// Moves apart the balls that overlap something, and returns them. A heap keeps the overlaps that a crowd allows.
    /// It stays where it is, unless the others find no room otherwise.
    pub(super) fn part_overlaps(&mut self) -> Result<Vec<usize>, Failure> {
        let mut solver = Solver::default();
        let mut overlapping = self.halt_touching(&mut solver)?;
        if !overlapping.is_empty() && self.hand_over_heaps(&overlapping, &mut solver)? {
            overlapping = self.halt_touching(&mut solver)?;
        }
        while let Err(failure) = self.part_exactly_or_relax(&overlapping, &mut solver) {
            if !self.take_heaps_back(&[&overlapping[..], &failure.balls].concat(), &mut solver)? {
                return Err(failure);
            }
            overlapping = self.halt_touching(&mut solver)?;
        }
        self.settle_quietly(self.balls().handles().filter(|&ball| self.balls().is_halted(ball)).collect());
        Ok(overlapping)
    }

    /// The exact solver keeps the direction of each contact, so it finds no room where balls would have to move around
    /// each other. The relaxation takes over then, and where the exact solver is too slow.
    fn part_exactly_or_relax(&mut self, overlapping: &[usize], solver: &mut Solver) -> Result<(), Failure> {
        if overlapping.is_empty() {
            return self.part_exactly(&[], solver);
        }
        let (balls, now) = (self.balls(), self.now);
        let given: Vec<DVec2> = (0..balls.len()).map(|ball| balls.path(ball).at(now).0).collect();
        // The relaxation leaves small gaps, across which sticky balls would not be welded.
        let are_any_sticky = overlapping.iter().any(|&ball| balls.joints.is_sticky(ball));
        let budget = (!are_any_sticky).then_some(EXACT_WORK + EXACT_WORK_A_BALL * balls.len() as u64);
        let has_joints_or_pistons = balls.handles().any(|ball| balls.joints.has_any(ball))
            || balls.sides.all.iter().any(|side| side.is_piston());

        let Err(failure) = solver.within(budget, |solver| self.part_exactly(overlapping, solver)) else {
            return Ok(());
        };
        self.halt_at(&given, solver)?;
        match relax(self.balls(), &self.rules, now) {
            Ok(centres) => self.halt_at(&centres, solver)?,
            Err(_) if failure.error != SolverError::OverBudget => return Err(failure),
            // The relaxation moves no piston and no joined ball, so the exact solver may yet find room.
            Err(_) if has_joints_or_pistons => {}
            Err(balls) => return Err(Failure { error: SolverError::Inseparable, balls }),
        }
        let remaining = self.halt_touching(solver)?;
        self.part_exactly(&remaining, solver)
    }

    /// Moves the `overlapping` balls, and those that are off their joints, by the least distance.
    fn part_exactly(&mut self, overlapping: &[usize], solver: &mut Solver) -> Result<(), Failure> {
        let mut remaining = [overlapping, &self.off_their_joints()].concat();
        // Parting one set can push a ball into another, or leave it behind with an overlap of its own.
        for _ in 0..MOST_PASSES {
            if remaining.is_empty() {
                return Ok(());
            }
            if let Err(error) = solver.effort.spend(WORK_OF_A_SEARCH * self.balls().len()) {
                return Err(Failure { error, balls: remaining });
            }
            let mut parted = vec![false; self.balls().len()];
            for &ball in &remaining {
                if !parted[ball] && !self.balls().is_held(ball) {
                    let mut encounter = Encounter::new(self, solver);
                    encounter.is_placing = true;
                    let set = encounter.gather(ball)?;
                    // The exact solver moves no ball that touches the crowd.
                    if encounter.meets_crowd {
                        return Err(Failure::of(SolverError::Inseparable, &set));
                    }
                    set.balls.iter().for_each(|&ball| parted[ball] = true);
                }
            }
            remaining = [self.halt_touching(solver)?, self.off_their_joints()].concat();
        }
        Err(Failure { error: SolverError::Inseparable, balls: remaining })
    }

    /// Halts each ball or piston that is not at its place in `centres`, at that place.
    fn halt_at(&mut self, centres: &[DVec2], solver: &mut Solver) -> Result<(), Failure> {
        for ball in self.balls().handles_with_sides().collect::<Vec<_>>() {
            if self.balls().path(ball).at(self.now).0 != centres[ball] && !self.is_in_crowd(ball) {
                Encounter::new(self, solver).halt(ball)?;
                self.flight.halt(ball, self.now, centres[ball], self.balls().path(ball).at(self.now).1);
            }
        }
        Ok(())
    }

    /// Whether the ball may just have been put where it is. Any other is on a path that was solved for its contacts.
    fn may_be_placed(&self, ball: usize) -> bool {
        self.balls().is_free(ball) || self.balls().is_halted(ball) || self.balls().is_held(ball)
    }

    /// Halts every such ball that touches something, has a joint or lies on a table. Returns the balls that must be parted.
    fn halt_touching(&mut self, solver: &mut Solver) -> Result<Vec<usize>, Failure> {
        let (mut touching, mut overlapping) = (Vec::new(), Vec::new());
        for index in 0..self.balls().count() {
            let ball = self.balls().indices.handle_of(index);
            if !self.may_be_placed(ball) {
                continue;
            }
            self.flight.touching(ball, self.now, &mut touching);
            touching.retain(|&other| !self.is_same_body(ball, other));
            for &id in &touching {
                let (body, other) = (self.balls().body(ball, self.now), self.bodies().get(id));
                match Contact::between([0, 1], &body, &other, &self.rules) {
                    None => return Err(Failure::between(SolverError::Coincident, ball, id)),
                    Some(contact) if !self.must_be_parted(&contact, [&body, &other]) => {}
                    Some(_) if body.is_movable() || other.is_movable() => {
                        overlapping.push(ball);
                        overlapping.extend(id.ball());
                    }
                    Some(_) => return Err(Failure::between(SolverError::Inseparable, ball, id)),
                }
            }
            if !touching.is_empty() || !self.may_fly(ball) {
                Encounter::new(self, solver).halt(ball)?;
            }
        }
        overlapping.sort_unstable();
        overlapping.dedup();
        Ok(overlapping)
    }

    /// The movable balls whose string is too short, or whose rod does not fit.
    fn off_their_joints(&self) -> Vec<usize> {
        let balls = self.balls();
        let is_new = |ball: usize| self.may_be_placed(ball) || balls.is_stepped(ball);
        let tied: Vec<usize> =
            balls.handles().filter(|&ball| !balls.joints.on(ball).is_empty() && is_new(ball)).collect();
        let mut set = self.joined_set(&tied);
        set.add_joints(balls, &self.rules, self.now, |_| true, |id| !id.is_rod());
        let is_off =
            |joint: &&Contact| self.must_be_parted(joint, [&set.bodies[joint.a], &set.bodies[joint.b]]);
        set.contacts.iter().filter(is_off).map(|joint| set.balls[joint.a]).collect()
    }

    /// Gives new paths to those of these halted balls that take part in no impact, so that forces can be read
    /// at once. Impacts, and anything that fails, are left for `advance`.
    pub(super) fn settle_quietly(&mut self, mut halted: Vec<usize>) {
        halted.sort_unstable();
        let (mut solver, mut is_seen) = (Solver::default(), vec![false; halted.len()]);
        for (entry, &ball) in halted.iter().enumerate() {
            if !is_seen[entry] && self.balls().is_halted(ball) {
                let mut encounter = Encounter::new(self, &mut solver);
                let Ok(set) = encounter.gather(ball) else { return };
                set.balls
                    .iter()
                    .flat_map(|ball| halted.binary_search(ball))
                    .for_each(|entry| is_seen[entry] = true);
                if !encounter.engine.has_impact(&set) && encounter.resolve(set, false).is_err() {
                    return;
                }
            }
        }
    }
}
