//! Gives driven sides their paths, and changes or stops any side that acts.

use glam::DVec2;

use super::failure::{Failure, Outcome};
use super::halting::{disturb, halt_each};
use super::notice::{Notice, StopCause};
use super::state::State;
use super::{readout, room};
use crate::flight::{Cause, Event};
use crate::geometry::Path;
use crate::model::tolerance::LEANING_GAP;
use crate::model::{ActingSide, Body, BodyId, Dissipated, Drive, FixtureLaw, MotionMode, Room, Shake};
use crate::solve::{Solver, SolverError};

/// What remains to be done for an event after [`handle_event`] has dealt with its sides.
pub enum SideEvent {
    Done,
    /// The event's balls must be gathered and solved.
    NeedsSet,
    /// A side, a mover or growth has reached this held ball, which must be released.
    HitsHeld(usize),
}

pub fn handle_event(state: &mut State, event: Event, solver: &mut Solver) -> Outcome<SideEvent> {
    let sides = event.pair().map(|handle| state.balls().side(handle).copied());
    let is_drivers_own = event.cause() == Cause::PathEnds && sides[0].is_some_and(|side| !side.is_piston());
    if !is_drivers_own && stop_sides_without_room(state, solver)? {
        event.balls().for_each(|handle| state.predict(&[handle]));
        return Ok(SideEvent::Done);
    }
    let Some(acting) = sides[0].or(sides[1]) else {
        // Only a mover or growth can make two bodies meet that no contact moves.
        let is_forced =
            matches!(event.cause(), Cause::Meets(_)) && event.balls().all(|ball| state.balls().is_held(ball));
        return Ok(if is_forced && state.has_machines() {
            SideEvent::HitsHeld(event.ball())
        } else {
            SideEvent::NeedsSet
        });
    };
    match (event.cause(), event.balls().find(|&ball| state.balls().is_ball(ball))) {
        (Cause::PathEnds, _) if acting.is_piston() => return Ok(SideEvent::NeedsSet),
        (Cause::PathEnds, _) => Driver::new(state, acting.handle).renew_path(solver)?,
        (_, None) => {
            for acting in sides.into_iter().flatten() {
                if acting.is_piston() || room::is_advancing(state, &acting) {
                    Driver::new(state, acting.handle).stop(StopCause::OppositeSide, solver)?;
                }
            }
            event.balls().for_each(|handle| state.predict(&[handle]));
        }
        (_, Some(ball)) if state.balls().is_held(ball) => return Ok(SideEvent::HitsHeld(ball)),
        _ => {
            room::count_impacts(state, acting.handle, 1);
            return Ok(SideEvent::NeedsSet);
        }
    }
    Ok(SideEvent::Done)
}

/// Makes the room checks that are due, ahead of any other event of this moment: an impact on balls that have no room
/// would have no answer. Returns whether any side was stopped.
fn stop_sides_without_room(state: &mut State, solver: &mut Solver) -> Outcome<bool> {
    let mut has_stopped = false;
    for index in 0..state.balls().sides.all.len() {
        let acting = state.balls().sides.all[index];
        let is_due = acting.room.depths.is_none() && room::is_advancing(state, &acting);
        if is_due && !room::check(state, acting.handle, solver) {
            Driver::new(state, acting.handle).stop(StopCause::NoRoom, solver)?;
            has_stopped = true;
        }
    }
    Ok(has_stopped)
}

/// Stops the sides with these handles, because the balls ahead of them are wedged.
pub fn stop_wedged(state: &mut State, handles: Vec<usize>, solver: &mut Solver) -> Outcome {
    // Clear the stored forces: wedged balls would keep whatever forces they start from.
    state.crowd.contacts.clear();
    handles.into_iter().try_for_each(|handle| Driver::new(state, handle).stop(StopCause::Wedged, solver))
}

/// Stops the sides that are driven against the balls of a failed solve. Returns whether any side was stopped.
pub fn stop_sides_behind(state: &mut State, failure: &Failure, solver: &mut Solver) -> Outcome<bool> {
    let (balls, mut pressing) = (state.balls(), Vec::new());
    for &ball in failure.balls.iter().filter(|&&ball| balls.is_ball(ball)) {
        let near = balls.sides_near(state.position(ball), balls.radius(ball), balls.radius(ball), state.now);
        pressing.extend(near.filter(|side| room::is_advancing(state, side)).map(|side| side.handle));
    }
    if pressing.is_empty() || failure.error == SolverError::TooFast {
        return Ok(false);
    }
    stop_wedged(state, pressing, solver)?;
    // Predict again, since the event that failed is no longer in the calendar.
    state.predict(&failure.balls);
    Ok(true)
}

/// Controls the motion of one side that acts.
pub struct Driver<'a> {
    state: &'a mut State,
    handle: usize,
}

impl<'a> Driver<'a> {
    pub fn new(state: &'a mut State, handle: usize) -> Self {
        Self { state, handle }
    }

    /// Halts the balls that touch or lean on the side, and the side too if it is a piston. Returns the halted handles.
    pub fn halt_neighbours(&mut self, solver: &mut Solver) -> Outcome<Vec<usize>> {
        let touching = self.state.touching(self.handle).into_iter().filter_map(BodyId::ball);
        let balls: Vec<usize> = touching.chain(self.leaning_balls()).chain([self.handle]).collect();
        disturb(self.state, &balls, solver)
    }

    /// Gives the side a new law. Its neighbours must be halted first. Without a `drive`, the side keeps its motion.
    pub fn set_law(&mut self, law: FixtureLaw, drive: Option<Drive>) {
        let (state, handle) = (&mut *self.state, self.handle);
        let (acting @ ActingSide { side, .. }, now) = (state.side(handle), state.now);
        let (position, mut velocity) = (state.position(handle), state.balls().velocity(handle, now).linear);
        let work = readout::work_of_piston_force(state, &acting, position);
        state.account.virials.side_work.add_at(side as usize, work);
        let shake = match (drive, acting.shake) {
            (None, shake) => shake,
            (Some(Drive::Shaken { amplitude, frequency }), Some(shake)) => {
                Some(Shake { wanted: [amplitude, frequency], ..shake })
            }
            (Some(Drive::Shaken { amplitude, frequency }), None) => {
                velocity = DVec2::ZERO;
                Some(Shake::starting(amplitude, frequency, now))
            }
            (Some(Drive::Steady { velocity: speed }), _) => {
                velocity = side.direction() * speed + 0.0;
                None
            }
        };
        let is_piston = law.mass().is_some();
        *state.flight.side_mut(handle) = ActingSide {
            force_origin: position[side.axis()],
            shake: if is_piston { None } else { shake },
            is_stopped: acting.is_stopped && drive.is_none() && !is_piston,
            is_in_step: false,
            ..acting
        };
        state.rules.set_law(Body::Side(side), law);
        state.flight.balls_mut().refresh_sides(&state.rules);
        if is_piston {
            state.flight.halt(handle, now, position, velocity);
        } else {
            self.start_path(velocity);
        }
    }

    /// Returns at least one ball of each cluster that leans on the side. Their paths depend on the side's motion.
    fn leaning_balls(&mut self) -> Vec<usize> {
        let ActingSide { side, body, .. } = self.state.side(self.handle);
        let State { flight, clusters, rules, now, .. } = self.state;
        let path = flight.balls().path(self.handle);
        // If the side is still, check every cluster: a heap may sleep on it, with gaps wider than the margin below.
        let mut balls = if path.is_still() {
            clusters.iter().map(|cluster| cluster.set.balls[0]).collect()
        } else {
            let margin = LEANING_GAP * body.radius + 4.0 * rules.scale.stray();
            flight.balls_along(side, path.at(*now).0, margin, *now)
        };
        balls.retain(|&ball| {
            clusters
                .of(ball)
                .is_some_and(|cluster| cluster.set.bodies.iter().rev().any(|other| other.id == body.id))
        });
        balls
    }

    /// Starts the next path of a driven side, from where it is.
    fn start_path(&mut self, velocity: DVec2) {
        let (state, handle) = (&mut *self.state, self.handle);
        let ActingSide { side, shake, .. } = state.side(handle);
        let acceleration = side.direction() * shake.map_or(0.0, |shake| shake.acceleration()) + 0.0;
        let path = Path::endless(state.now, state.position(handle), velocity, acceleration);
        state.flight.constrain(handle, &path, MotionMode::Side);
        room::schedule_check(state, handle);
    }

    /// Continues a driven side whose path has ended, either between two pieces of its shake or for a room check.
    fn renew_path(&mut self, solver: &mut Solver) -> Outcome {
        let (ActingSide { handle, side, shake, is_in_step, .. }, now) =
            (self.state.side(self.handle), self.state.now);
        let Some(shake) = shake.filter(|shake| shake.knot_time <= now).map(Shake::next_piece) else {
            let has_room = room::check(self.state, handle, solver);
            return if has_room { Ok(()) } else { self.stop(StopCause::NoRoom, solver) };
        };
        let leaning = self.leaning_balls();
        halt_each(self.state, &leaning, solver)?;
        if is_in_step {
            self.state.crowd.cut(now);
        }
        let (acting, speed) = (self.state.flight.side_mut(handle), shake.velocity_at(shake.knot - 1));
        acting.shake = Some(shake);
        if speed == 0.0 {
            // The side reverses here. Forget the room that was checked: the balls will have moved before it returns.
            acting.room.depths = None;
        }
        self.start_path(side.direction() * speed + 0.0);
        Ok(())
    }

    fn stop(&mut self, cause: StopCause, solver: &mut Solver) -> Outcome {
        if self.state.side(self.handle).is_stopped {
            return Ok(());
        }
        self.halt_neighbours(solver)?;
        let acting = self.state.side(self.handle);
        if acting.is_piston() {
            let impacts = 0.5
                * acting.body.mass
                * self.state.balls().velocity(self.handle, self.state.now).linear.length_squared();
            self.state.account.dissipated.add(Dissipated { impacts, ..Dissipated::default() }.parts());
        }
        self.state.note(Notice::SideStopped(self.state.side(self.handle).side, cause));
        let acting = self.state.flight.side_mut(self.handle);
        (acting.is_stopped, acting.shake, acting.room) = (true, None, Room::default());
        self.state.flight.balls_mut().refresh_sides(&self.state.rules);
        self.start_path(DVec2::ZERO);
        // This side may have used up the room that another was counting on.
        room::recheck_all(self.state);
        Ok(())
    }
}
