//! Applies each change from outside as a transaction: a drag, a push, a new ball, a new value of a key.
//!
//! Each operation first halts the balls whose paths depend on what it changes, and books the energy that it puts in as
//! work. When the transaction ends, driven sides check their room again and the halted balls get new paths.

mod inertia;

use glam::DVec2;

use super::deformation;
use super::drive::Driver;
use super::failure::{Failure, Outcome};
use super::halting::{disturb, halt_around, halt_each, halt_joined, settle};
use super::readout::{piston_energy, unforced_energy, unforced_energy_of};
use super::state::State;
use super::{bath, carry, room, separation};
use crate::contact::rod_rows;
use crate::model::{
    Balls, Body, BodyId, BodyMaterial, ContactSet, Drive, FixtureLaw, ImpactCounts, MotionMode, OwnDrag,
    Rules, Side, Spring, SpringLaw, StatedValues, Twist,
};
use crate::solve::Solver;

/// An open transaction. Balls are identified by their handles, and every list of handles must be sorted.
pub struct Edit<'a> {
    state: &'a mut State,
    /// The balls that need new paths when the edit ends.
    halted: Vec<usize>,
    /// Whether something may have been put in the way of a driven side.
    may_block_sides: bool,
}

impl<'a> Edit<'a> {
    /// Lets `change` edit the `state`, and then makes the state ready to run on.
    pub(super) fn apply<T>(state: &'a mut State, change: impl FnOnce(&mut Edit) -> Outcome<T>) -> Outcome<T> {
        let mut edit = Self { state, halted: Vec::new(), may_block_sides: false };
        let outcome = change(&mut edit)?;
        if edit.may_block_sides {
            room::recheck_all(edit.state);
        }
        settle(edit.state, edit.halted);
        Ok(outcome)
    }

    /// Holds `ball` and all that is welded to it in place, and resets the impact counts.
    pub fn grab(&mut self, ball: usize) -> Outcome {
        let body = self.state.balls().joints.welds.body_of(ball);
        self.state.account.impacts = ImpactCounts::default();
        self.change_balls(&body, |State { flight, now, .. }| {
            for &ball in &body {
                let here = flight.wrap(ball, flight.balls().path(ball).at(*now).0);
                flight.fix(ball, *now, here, MotionMode::Held);
            }
        })
    }

    /// Moves each ball to a position at which it overlaps nothing. Balls that are not held keep their velocities.
    pub fn move_balls(&mut self, moves: &[(usize, DVec2)]) -> Outcome {
        let moved: Vec<usize> = moves.iter().map(|&(ball, _)| ball).collect();
        self.change_balls(&moved, |State { flight, now, .. }| {
            for &(ball, position) in moves {
                if flight.balls().is_held(ball) {
                    flight.fix(ball, *now, position, MotionMode::Held);
                } else {
                    flight.halt(ball, *now, position, flight.balls().velocity(ball, *now).linear);
                }
            }
        })
    }

    /// Drags a held ball that has joints towards `target`.
    pub fn carry(&mut self, ball: usize, target: DVec2) -> Outcome {
        self.halt_joined(&self.state.balls().joints.welds.body_of(ball))?;
        self.halt_padded()?;
        self.move_balls(&carry::moves(self.state, ball, target))
    }

    /// Lets go of these held balls, with no velocity.
    pub fn release(&mut self, held: &[usize]) -> Outcome {
        if !held.is_empty() {
            self.halt_joined(held)?;
        }
        let State { flight, now, .. } = self.state;
        for &ball in held {
            flight.halt(ball, *now, flight.balls().path(ball).position, DVec2::ZERO);
        }
        self.halted.extend(held);
        Ok(())
    }

    /// Changes the momentum of a ball that is not held, and its angular momentum about its centre by `moment`.
    pub fn push(&mut self, ball: usize, impulse: DVec2, moment: f64) -> Outcome {
        self.halt_joined(&[ball])?;
        let mut set = self.state.joined_set(&[ball]);
        let mut change = vec![Twist::ZERO; set.bodies.len()];
        let place = set.balls.partition_point(|&other| other < ball);
        let body = &set.bodies[place];
        change[place] =
            Twist { linear: impulse / body.mass, rim: moment / body.radius * body.inverse_mass.rim };
        fit_to_joints(&set, &mut change, &mut Solver::default())?;
        set.velocities.iter_mut().zip(change).for_each(|(velocity, change)| *velocity += change);
        self.with_work_on(&set.balls, |state| state.halt_all(&set));
        Ok(())
    }

    /// Gives each of these balls a new applied force, and a new drag of its own.
    pub fn set_forces(&mut self, forces: &[(usize, DVec2, OwnDrag)]) -> Outcome {
        let balls: Vec<usize> = forces.iter().map(|&(ball, ..)| ball).collect();
        self.change_balls(&balls, |state| {
            for &(ball, force, drag) in forces {
                state.flight.set_force(ball, force, state.now);
                state.flight.balls_mut().drags.set(ball, drag);
            }
            state.allow_for_padding();
        })
    }

    /// Gives the spring with this `index` in the scene a new law. The change of its energy is work.
    pub fn set_spring(&mut self, index: usize, law: SpringLaw) -> Outcome {
        let spring = self.state.balls().joints.springs.get(index);
        let mut ends: Vec<usize> = spring.into_iter().flat_map(Spring::balls).collect();
        ends.sort_unstable();
        self.change_balls(&ends, |state| state.flight.balls_mut().joints.springs.set_law(index, law))
    }

    /// Gives every ball a new velocity, in the order of the indices. Members of the crowd stay in it.
    pub fn set_velocities(&mut self, velocities: &[[f64; 2]]) -> Outcome {
        self.change_world(|state| {
            let (mut stepped, now) = (ContactSet::default(), state.now);
            for (ball, &velocity) in state.balls().handles().zip(velocities).collect::<Vec<_>>() {
                let position = state.position(ball);
                if state.balls().is_stepped(ball) {
                    let member = stepped.add_ball(state.balls(), ball, now);
                    stepped.velocities[member].linear = velocity.into();
                } else if state.balls().is_held(ball) {
                    continue;
                } else if is_clear_to_fly(state, ball) {
                    state.flight.launch(ball, now, position, velocity.into());
                } else {
                    state.flight.halt(ball, now, position, velocity.into());
                }
            }
            state.hand_to_crowd(&stepped, 0.0);
            state.rebuild_flight(|_, _| {});
        })
    }

    /// Gives these balls new positions, at which they may overlap. Returns the balls that had to be moved apart.
    pub fn set_positions(&mut self, moves: &[(usize, DVec2)]) -> Outcome<Vec<usize>> {
        let moved: Vec<usize> = moves.iter().map(|&(ball, _)| ball).collect();
        // Nothing leans on a ball in free flight.
        let mut constrained = moved.clone();
        constrained.retain(|&ball| !self.state.balls().is_free(ball));
        self.halt_joined(&constrained)?;
        self.halt_padded()?;
        self.state.put_members_back();
        let (before, now) = (unforced_energy(self.state), self.state.now);
        let State { flight, rules, crowd, .. } = self.state;
        let mut leaving = Vec::new();
        for &(ball, position) in moves {
            // A ball that moves by less than the crowd's overlap limit keeps its stored forces, which hold its heap up.
            let shift = rules.space.offset(flight.balls().path(ball).at(now).0, position);
            if shift.length() > rules.crowd_overlap * flight.balls().radius(ball) {
                leaving.push(ball);
            }
            let velocity = flight.balls().velocity(ball, now);
            if flight.balls().is_held(ball) {
                flight.fix(ball, now, position, MotionMode::Held);
            } else {
                flight.balls_mut().turn(ball, now, velocity.rim, 0.0);
                flight.launch(ball, now, position, velocity.linear);
            }
        }
        crowd.forget_contacts_of(&leaving);
        self.state.rebuild_flight(|balls, rules| {
            let is_moved = |ball: &usize| moved.binary_search(ball).is_ok();
            balls.images.retain(|ball, _| !is_moved(ball));
            let welds: Vec<_> = balls.joints.welds.pairs().filter(|pair| pair.iter().any(is_moved)).collect();
            balls.set_welds(&welds, true, &rules.space, now);
        });
        let overlapping = separation::remove_overlaps(self.state)?;
        self.state.account.work += unforced_energy(self.state) - before;
        self.may_block_sides = true;
        Ok(overlapping)
    }

    /// Adds the ball that `append` puts in the list. New `rules` are given if so small a ball changes the scale.
    pub fn add(&mut self, append: impl FnOnce(&mut Balls), rules: Option<Rules>) -> Outcome {
        let state = &mut *self.state;
        if let Some(mut rules) = rules {
            rules.fixtures.keep_history_of(&state.rules.fixtures);
            state.rules = rules;
            state.rebuild_flight(|_, _| {});
        }
        let ball = state.flight.add(append, state.now);
        state.allow_for_padding();
        state.rules.smallest_radius = state.rules.smallest_radius.min(state.balls().radius(ball));
        state.account.work += unforced_energy_of(state, &[ball]);
        state.account.ball_seconds_offset -= state.now.seconds();
        bath::draw_turn(state, ball);
        let widest = deformation::widest_radius(&state.rules.space);
        if state.balls().is_growing() && state.balls().outer_radius(ball) > widest {
            deformation::begin_stage(state);
        }
        self.may_block_sides = true;
        // A ball that touches nothing leaves the crowd's step alone: its meetings with members are events.
        if !state.touching(ball).is_empty() || state.balls().is_held(ball) {
            self.halted.extend(halt_around(self.state, &[ball])?);
        } else if !state.may_fly(ball) {
            self.halted.extend(halt_each(self.state, &[ball], &mut Solver::default())?);
        }
        Ok(())
    }

    /// Takes `ball` out of the world, with its joints.
    pub fn remove(&mut self, ball: usize) -> Outcome {
        let balls = self.state.balls();
        let is_airborne = balls.is_stepped(ball)
            && balls.path(ball).acceleration != DVec2::ZERO
            && !balls.joints.has_any(ball)
            && !balls.feels_varying_force(ball, &self.state.rules.forces);
        // Nothing leans on a ball in flight, so the crowd's step goes on.
        if !balls.is_free(ball) && !is_airborne {
            self.halt_joined(&[ball])?;
        }
        self.state.account.work -= unforced_energy_of(self.state, &[ball]);
        let State { flight, crowd, account, now, .. } = self.state;
        let joints = &flight.balls().joints;
        let welds: Vec<[usize; 2]> = joints.welds.neighbours(ball).iter().map(|&mate| [ball, mate]).collect();
        joints.on(ball).to_vec().into_iter().for_each(|joint| flight.balls_mut().joints.remove(joint));
        flight.balls_mut().joints.springs.remove_all_on(ball);
        flight.set_welds(&welds, false, *now);
        account.ball_seconds_offset += now.seconds();
        crowd.forget_contacts_of(&[ball]);
        crowd.members.retain(|&member| member != ball);
        flight.remove(ball, *now);
        Ok(())
    }

    /// Counts `ball` in the sink with this index, and removes it.
    pub fn swallow(&mut self, ball: usize, sink: usize) -> Outcome {
        let balls = self.state.flight.balls_mut();
        let mass = balls.mass(ball);
        let tally = balls.tallies.sinks.entry(sink).or_default();
        *tally = (tally.0 + 1, tally.1 + mass);
        self.remove(ball)
    }

    /// Gives a mover a new velocity and spin.
    pub fn drive(&mut self, name: Body, velocity: DVec2, spin: f64) -> Outcome {
        self.halt_leaning_on(name)?;
        let State { flight, rules, now, .. } = self.state;
        flight.drive(name, velocity, spin, rules, *now);
        self.may_block_sides = true;
        Ok(())
    }

    /// Sets the rates of growth and of shear.
    pub fn set_deformation(&mut self, growth: f64, shear: f64) -> Outcome {
        self.change_world(|state| {
            restart_paths(state);
            deformation::set_rates(state, growth, shear);
        })?;
        self.may_block_sides = true;
        Ok(())
    }

    /// Gives the bath a new temperature, and a new rate at which it picks each ball.
    pub fn set_bath(&mut self, temperature: f64, rate: f64) {
        self.state.rules.bath_temperature = temperature;
        if std::mem::replace(&mut self.state.rules.bath_rate, rate) != rate {
            bath::restart(self.state);
        }
    }

    /// Gives a side that acts a new law. Without a `drive`, the side goes on moving as it does.
    pub fn change_side(&mut self, side: Side, law: FixtureLaw, drive: Option<Drive>) -> Outcome {
        let handle = self.state.acting_side(side).expect("the side acts").handle;
        self.halted.extend(Driver::new(self.state, handle).halt_neighbours(&mut Solver::default())?);
        self.halted.push(handle);
        let before = piston_energy(self.state);
        Driver::new(self.state, handle).set_law(law, drive);
        self.state.account.work += piston_energy(self.state) - before;
        self.may_block_sides = true;
        Ok(())
    }

    /// Gives a side or an obstacle a new material, and opens or closes it. The cost depends only on the balls near it.
    /// No ball may overlap a door that closes.
    pub fn set_fixture(&mut self, name: Body, values: StatedValues, is_solid: bool) -> Outcome {
        self.halt_leaning_on(name)?;
        let State { flight, rules, crowd, now, .. } = self.state;
        flight.set_fixture(name, values, is_solid, rules, *now);
        let is_gone =
            |other| matches!(other, BodyId::Surface(index) if !rules.fixtures.surfaces[index].is_solid);
        crowd.contacts.retain(|contact| !is_gone(contact.other));
        self.may_block_sides = true;
        Ok(())
    }

    /// Replaces the rules, except for the laws of the sides and the bath. `position_of` gives the starting position of
    /// a side that acts for the first time. `material_of` maps a ball's index to its material.
    pub fn change_rules(
        &mut self,
        rules: Rules,
        position_of: &dyn Fn(Side) -> f64,
        material_of: &dyn Fn(usize) -> BodyMaterial,
    ) -> Outcome {
        let now = self.state.now;
        self.change_world(|state| {
            restart_paths(state);
            // Drop the stored contacts with obstacles, whose surfaces may have other indices now.
            let (old, contacts) = (&state.rules, &mut state.crowd.contacts);
            contacts.retain(|contact| !old.body(contact.other).is_obstacle());

            let last_pull = state.rules.forces.pull(0.0);
            let Rules { bath_temperature, bath_rate, .. } = state.rules;
            state.rules =
                Rules { bath_temperature, bath_rate, ..rules.with_laws(|name| old.fixtures.law(name)) };
            if state.rules.forces.pull(0.0) < last_pull {
                // Scale the stored forces down. The next step starts from them, and the old ones would kick the balls.
                let share = state.rules.forces.pull(0.0) / last_pull;
                contacts.iter_mut().for_each(|contact| contact.force = contact.force * share);
            }
            state.rebuild_flight(|balls, rules| {
                balls.set_gravity(rules.forces.gravity);
                balls.set_materials(material_of);
                balls.add_sides(rules, position_of, now);
            });
        })?;
        for ball in self.state.balls().handles().collect::<Vec<_>>() {
            if self.state.balls().is_free(ball) && !is_clear_to_fly(self.state, ball) {
                let (position, velocity) = self.state.balls().path(ball).at(now);
                self.state.flight.halt(ball, now, position, velocity);
                self.halted.push(ball);
            }
        }
        self.may_block_sides = true;
        Ok(())
    }

    /// Lets `change` give new velocities to these balls and those joined to them. `change` must book the work it does.
    pub(super) fn kick<T>(
        &mut self,
        balls: &[usize],
        change: impl FnOnce(&mut State) -> Outcome<T>,
    ) -> Outcome<T> {
        self.halt_joined(balls)?;
        change(self.state)
    }

    /// Lets `change` alter a few balls, at a cost that depends only on their neighbours. Whatever leaned on the balls
    /// before, or touches them afterwards, gets a new path.
    fn change_balls(&mut self, balls: &[usize], change: impl FnOnce(&mut State)) -> Outcome {
        self.halt_joined(balls)?;
        self.with_work_on(balls, change);
        for &ball in balls {
            if self.state.balls().is_held(ball) {
                self.state.predict(&[ball]);
            }
        }
        self.may_block_sides = true;
        self.halted.extend(halt_around(self.state, balls)?);
        Ok(())
    }

    /// Ends every cluster, and then lets `change` alter anything. The cost grows with the size of the whole world.
    fn change_world(&mut self, change: impl FnOnce(&mut State)) -> Outcome {
        let balls = self.state.balls();
        let constrained: Vec<usize> =
            balls.handles_with_sides().filter(|&ball| !balls.is_free(ball)).collect();
        disturb(self.state, &constrained, &mut Solver::default())?;
        self.state.put_members_back();
        let before = unforced_energy(self.state);
        change(self.state);
        self.state.account.work += unforced_energy(self.state) - before;
        let balls = self.state.balls();
        self.halted = balls.handles_with_sides().filter(|&ball| balls.is_halted(ball)).collect();
        Ok(())
    }

    /// Books as work the energy that `change` gives these balls.
    fn with_work_on(&mut self, balls: &[usize], change: impl FnOnce(&mut State)) {
        let before = unforced_energy_of(self.state, balls);
        change(self.state);
        self.state.account.work += unforced_energy_of(self.state, balls) - before;
        self.state.crowd.forget_contacts_of(balls);
    }

    fn halt_leaning_on(&mut self, fixture: Body) -> Outcome {
        let State { flight, rules, now, .. } = &*self.state;
        let leaning = flight.balls_leaning_on(fixture, rules, *now);
        self.halted.extend(disturb(self.state, &leaning, &mut Solver::default())?);
        Ok(())
    }

    /// Halts every padded ball, whose path is too rough to tell where there is room.
    fn halt_padded(&mut self) -> Outcome {
        let balls = self.state.balls();
        if self.state.flight.has_padding() {
            let padded: Vec<usize> = balls.handles().filter(|&ball| balls.is_padded(ball)).collect();
            self.halted.extend(halt_each(self.state, &padded, &mut Solver::default())?);
        }
        Ok(())
    }

    fn halt_joined(&mut self, balls: &[usize]) -> Outcome {
        self.halted.extend(halt_joined(self.state, balls)?);
        Ok(())
    }
}

/// Replaces `change`, a change of the velocities of `set`, by the nearest change that the welds and rods allow.
pub(super) fn fit_to_joints(set: &ContactSet, change: &mut [Twist], solver: &mut Solver) -> Outcome {
    let outcome = solver.solve_rigid(&mut rod_rows(set), (&set.bodies, &set.compounds), change, 0.0);
    outcome.map_err(|error| Failure::of(error, set))
}

fn is_clear_to_fly(state: &mut State, ball: usize) -> bool {
    state.touching(ball).is_empty() && state.may_fly(ball)
}

/// Gives every free ball, and every member of the crowd, a path that starts now.
fn restart_paths(state: &mut State) {
    let now = state.now;
    let mut stepped = ContactSet::default();
    for ball in state.balls().handles_with_sides().collect::<Vec<_>>() {
        if state.balls().is_stepped(ball) {
            stepped.add_ball(state.balls(), ball, now);
        } else if state.balls().is_free(ball) {
            let (position, velocity) = state.balls().path(ball).at(now);
            state.flight.launch(ball, now, position, velocity);
        }
    }
    state.hand_to_crowd(&stepped, 0.0);
}
