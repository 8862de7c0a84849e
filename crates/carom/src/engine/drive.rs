//! The paths of the sides that are driven, and how any side is changed or stopped.

use glam::DVec2;

use super::edit::Edit;
use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::flight::{Cause, Event};
use crate::geometry::path::Path;
use crate::geometry::roots::descent_time;
use crate::geometry::time::Time;
use crate::model::balls::MotionMode;
use crate::model::body::{Body, BodyId, Side};
use crate::model::fixtures::FixtureLaw;
use crate::model::sides::{ActingSide, Drive, Room, Shake};
use crate::model::tolerance::LEANING_GAP;
use crate::solve::{Solver, SolverError};

/// Stops kept for a caller that never asks for its warnings.
const KEPT_STOPS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct SideStop {
    pub time: f64,
    pub side: Side,
    pub cause: StopCause,
}

#[derive(Clone, Copy, Debug)]
pub enum StopCause {
    NoRoom,
    /// The balls have room, but friction or their joints keep them from taking it.
    Wedged,
    OppositeSide,
}

impl Engine {
    pub fn acting_side(&self, side: Side) -> Option<ActingSide> {
        self.balls().sides.all.iter().find(|acting| acting.side == side).copied()
    }

    pub(super) fn side_at(&self, handle: usize) -> ActingSide {
        *self.balls().side(handle).expect("the handle is a side's")
    }

    /// Gives a side that acts a new law. Without a `drive`, it goes on as it moves.
    pub(super) fn set_side_law(&mut self, handle: usize, law: FixtureLaw, drive: Option<Drive>) {
        let (acting, now) = (self.side_at(handle), self.now);
        let side = acting.side;
        let (position, mut velocity) =
            (self.balls().path(handle).at(now).0, self.balls().velocity(handle, now).linear);
        let work = self.work_of_force(&acting, position);
        self.account.virials.side_work.add_at(side as usize, work);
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
        *self.flight.side_mut(handle) = ActingSide {
            force_origin: position[side.axis()],
            shake: shake.filter(|_| law.mass().is_none()),
            is_stopped: acting.is_stopped && drive.is_none() && law.mass().is_none(),
            is_in_step: false,
            ..acting
        };
        self.rules.set_law(Body::Side(side), law);
        self.flight.refresh_sides(&self.rules);
        if law.mass().is_some() {
            self.flight.halt(handle, now, position, velocity);
        } else {
            self.drive(handle, position, velocity);
        }
    }

    /// Halts a piston, and whatever touches a side or leans on it. Returns all of that.
    pub(super) fn halt_along(&mut self, handle: usize, solver: &mut Solver) -> Result<Vec<usize>, Failure> {
        let mut touching = Vec::new();
        self.flight.touching(handle, self.now, &mut touching);
        let leaning = self.leaning_on(handle);
        let mut encounter = self.disturb(solver);
        let balls = touching.into_iter().filter_map(BodyId::ball).chain(leaning);
        balls.chain([handle]).try_for_each(|ball| encounter.halt(ball))?;
        Ok(encounter.halted)
    }

    /// A ball of each cluster that was solved for the way that a side moves.
    fn leaning_on(&mut self, handle: usize) -> Vec<usize> {
        let (ActingSide { side, body, .. }, path) = (self.side_at(handle), self.balls().path(handle));
        // A heap can only be asleep on a side that stands still, and its gaps are wider.
        let mut balls = if path.is_still() {
            self.clusters.iter().map(|cluster| cluster.set.balls[0]).collect()
        } else {
            let margin = LEANING_GAP * body.radius + 4.0 * self.rules.scale.stray();
            self.flight.balls_along(side, path.at(self.now).0, margin, self.now)
        };
        balls.retain(|&ball| {
            self.clusters
                .of(ball)
                .is_some_and(|cluster| cluster.set.bodies.iter().rev().any(|other| other.id == body.id))
        });
        balls
    }

    /// Starts a driven side's next path. It ends at once, so that the room ahead is looked at.
    fn drive(&mut self, handle: usize, position: DVec2, velocity: DVec2) {
        let (acting, now) = (self.side_at(handle), self.now);
        let acceleration =
            acting.side.direction() * acting.shake.map_or(0.0, |shake| shake.acceleration()) + 0.0;
        self.flight.constrain(
            handle,
            &Path::endless(now, position, velocity, acceleration),
            MotionMode::Side,
        );
        self.schedule(handle);
    }

    /// Ends a driven side's path at its next knot, or where its room must be looked at again.
    pub(super) fn schedule(&mut self, handle: usize) {
        let (acting, path, now) = (self.side_at(handle), self.balls().path(handle), self.now);
        let (position, velocity) = path.at(now);
        let wait = match acting.room.depths {
            _ if !self.is_advancing(&acting) => f64::INFINITY,
            Some([_, f64::INFINITY]) => f64::INFINITY,
            Some([_, next]) if next > acting.inward(position) => descent_time(
                next - acting.inward(position),
                -acting.inward(velocity),
                -acting.inward(path.acceleration),
            ),
            _ => 0.0,
        };
        self.flight.set_end(
            handle,
            now.after(wait).min(acting.shake.map_or(Time::NEVER, |shake| shake.knot_time)),
            now,
        );
    }

    /// Whether a side is driven into the box on its present path. A shake turns only at knots.
    pub(super) fn is_advancing(&self, acting: &ActingSide) -> bool {
        let path = self.balls().path(acting.handle);
        let rate = if path.velocity == DVec2::ZERO { path.acceleration } else { path.velocity };
        !acting.is_piston() && acting.inward(rate) > 0.0
    }

    /// Does what an event means for a side. Returns whether that is all of it, and no ball is to be gathered.
    pub(super) fn handle_for_sides(&mut self, event: Event, solver: &mut Solver) -> Result<bool, Failure> {
        let sides = event.pair().map(|handle| self.balls().side(handle).copied());
        let Some(acting) = sides[0].or(sides[1]) else { return Ok(false) };
        match (event.cause(), event.balls().find(|&ball| self.balls().is_ball(ball))) {
            (Cause::PathEnds, _) if acting.is_piston() => return Ok(false),
            (Cause::PathEnds, _) => self.renew_path(acting, solver)?,
            (_, None) => {
                for acting in sides.into_iter().flatten() {
                    if acting.is_piston() || self.is_advancing(&acting) {
                        self.stop_side(acting.handle, StopCause::OppositeSide, solver)?;
                    }
                }
                event.balls().for_each(|handle| self.flight.predict(handle, self.now));
            }
            (_, Some(ball)) if self.balls().is_held(ball) => {
                let body = self.balls().joints.welds.body_of(ball);
                Edit::apply(self, |edit| edit.release(&body))?
            }
            _ => {
                self.count_towards_room(acting.handle, 1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn renew_path(
        &mut self,
        ActingSide { handle, side, shake, is_in_step, .. }: ActingSide,
        solver: &mut Solver,
    ) -> Result<(), Failure> {
        let Some(shake) = shake.filter(|shake| shake.knot_time <= self.now).map(Shake::next_piece) else {
            if !self.find_room(handle, solver) {
                return self.stop_side(handle, StopCause::NoRoom, solver);
            }
            self.schedule(handle);
            return Ok(());
        };
        let leaning = self.leaning_on(handle);
        let mut encounter = Encounter::new(self, solver);
        leaning.into_iter().try_for_each(|ball| encounter.halt(ball))?;
        if is_in_step {
            self.crowd.cut(self.now);
        }
        let (position, speed) = (self.balls().path(handle).at(self.now).0, shake.velocity_at(shake.knot - 1));
        let acting = self.flight.side_mut(handle);
        acting.shake = Some(shake);
        if speed == 0.0 {
            // The balls will have moved by the time that it is this deep again.
            acting.room.depths = None;
        }
        self.drive(handle, position, side.direction() * speed + 0.0);
        Ok(())
    }

    fn stop_side(&mut self, handle: usize, cause: StopCause, solver: &mut Solver) -> Result<(), Failure> {
        if self.side_at(handle).is_stopped {
            return Ok(());
        }
        self.halt_along(handle, solver)?;
        let acting = self.flight.side_mut(handle);
        (acting.is_stopped, acting.shake, acting.room) = (true, None, Room::default());
        if self.stops.len() < KEPT_STOPS {
            self.stops.push(SideStop { time: self.now.seconds(), side: acting.side, cause });
        }
        self.flight.refresh_sides(&self.rules);
        self.drive(handle, self.balls().path(handle).at(self.now).0, DVec2::ZERO);
        // It may have used up the room that another side was counting on.
        self.doubt_room();
        Ok(())
    }

    pub(super) fn stop_wedged_sides(
        &mut self,
        handles: Vec<usize>,
        solver: &mut Solver,
    ) -> Result<(), Failure> {
        // Wedged balls would keep whatever forces they start from.
        self.crowd.contacts.clear();
        handles.into_iter().try_for_each(|handle| self.stop_side(handle, StopCause::Wedged, solver))
    }

    /// Where a solve has failed for balls that a side is driven against, nothing can give way, so the side stops.
    /// Returns whether any has.
    pub(super) fn stop_sides_behind(
        &mut self,
        failure: &Failure,
        solver: &mut Solver,
    ) -> Result<bool, Failure> {
        let (balls, now) = (self.balls(), self.now);
        let mut pressing: Vec<usize> = Vec::new();
        for &ball in failure.balls.iter().filter(|&&ball| balls.is_ball(ball)) {
            let (centre, radius) = (balls.path(ball).at(now).0, balls.radius(ball));
            let near =
                balls.sides_near(centre, radius, radius, now).filter(|(side, _)| self.is_advancing(side));
            pressing.extend(near.map(|(side, _)| side.handle));
        }
        if pressing.is_empty() || failure.error == SolverError::TooFast {
            return Ok(false);
        }
        self.stop_wedged_sides(pressing, solver)?;
        // The event that failed has left the calendar.
        failure.balls.iter().for_each(|&ball| self.flight.predict(ball, now));
        Ok(true)
    }
}
