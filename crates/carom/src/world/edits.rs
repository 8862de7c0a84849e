//! Edits that a user or a program can make to the balls of a running world. Each edit is checked here, and then made by
//! the engine as one transaction.

use std::sync::Arc;

use glam::DVec2;

use super::roster::Origin;
use super::{World, drag};
use crate::engine::{has_room, joints_allow};
use crate::error::Error;
use crate::model::tolerance::{FASTEST, LENGTH_MISMATCH, Scale};
use crate::model::{Balls, BodyMaterial, exported};
use crate::scene::{Ball, Scene, UNNAMED};
use crate::{Body, Joint, JointKind, snapshot};

/// Handles of removed balls are dropped once they outnumber the balls by this many.
const SPARE_HANDLES: usize = 64;

impl World {
    /// Adds `impulse`, in N s, to the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: [f64; 2]) -> Result<(), Error> {
        self.push_and_turn(ball, impulse, 0.0)
    }

    /// Like [`World::push`], and adds `moment` to the ball's angular momentum about its centre.
    pub(super) fn push_and_turn(&mut self, ball: usize, impulse: [f64; 2], moment: f64) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        if self.state().balls().is_held(handle) {
            return Err(self.refusal(ball, "is held; release it first"));
        }
        if !impulse.iter().all(|part| part.abs() / self.state().balls().mass(handle) <= FASTEST) {
            return Err(Error::bad_input("an impulse must be finite, and add at most 1e20 m/s"));
        }
        self.edit(|edit| edit.push(handle, impulse.into(), moment))
    }

    /// Gives each ball a new velocity, as a thermostat or a time reversal does. A held ball's velocity must be zero.
    ///
    /// ```
    /// let mut world = carom::World::from_text("ball = [{ position = [0, 0], velocity = [1, 0], radius = 1 }]")?;
    /// world.advance_to(2.0)?;
    /// world.set_velocities(&[[-2.0, 0.0]])?;
    /// world.advance_to(3.0)?;
    /// assert_eq!((world.balls()[0].position, world.work()), ([0.0, 0.0], 1.5));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_velocities(&mut self, velocities: &[[f64; 2]]) -> Result<(), Error> {
        self.require_one_each(velocities, "velocities")?;
        for (index, (velocity, handle)) in velocities.iter().zip(self.state().balls().handles()).enumerate() {
            let rule = if self.state().balls().is_held(handle) && *velocity != [0.0; 2] {
                "it is held, so release it first"
            } else if !velocity.iter().all(|part| part.abs() <= FASTEST) {
                "it must be finite, and at most 1e20 m/s"
            } else {
                continue;
            };
            return Err(self.refusal(index, &format!("cannot have the velocity {velocity:?}; {rule}")));
        }
        self.edit(|edit| edit.set_velocities(velocities))
    }

    /// Moves each ball to a new position, keeps its velocity, and resets its count of periodic boundary crossings. A
    /// ball whose position is unchanged is left alone. Overlaps are removed with a warning, as at the start. If they
    /// cannot be removed, or a string, a rod or a weld would not keep its length, this returns an error and nothing changes.
    pub fn set_positions(&mut self, positions: &[[f64; 2]]) -> Result<(), Error> {
        self.require_one_each(positions, "positions")?;
        self.prepare_to_edit()?;
        let is_moved: Vec<bool> =
            self.iter_balls().zip(positions).map(|(ball, &to)| ball.position != to).collect();
        let (balls, bounds, mut moves) = (self.state().balls(), self.bounds_now(), Vec::new());
        for (index, handle) in balls.handles().enumerate().filter(|&(index, _)| is_moved[index]) {
            let position = self.state().rules.space.wrap(positions[index].into());
            bounds.check_newcomer(&Ball::new(position.into(), balls.radius(handle)), index, 0)?;
            moves.push((handle, position));
        }
        if moves.is_empty() {
            return Ok(());
        }
        self.require_joints_kept(positions, &is_moved)?;
        // The edit is made on a copy, so that a failure changes nothing.
        let mut engine = self.engine.clone();
        let overlapping = engine.edit(|edit| edit.set_positions(&moves)).map_err(|failure| {
            Error::bad_input(format!("{}: {}", self.list(&failure.balls), failure.error.describe()))
        })?;
        self.engine = engine;
        if !overlapping.is_empty() {
            self.warn(format!("{}: an overlap was removed by moving apart", self.list(&overlapping)));
        }
        Ok(())
    }

    /// Creates an error whose message is the name of the ball with this index, followed by `rest`.
    pub(super) fn refusal(&self, ball: usize, rest: &str) -> Error {
        Error::bad_input(format!("{} {rest}", self.roster.list(&[ball])))
    }

    /// Returns a scene that has only the box, with its sides at their current positions.
    fn bounds_now(&self) -> Scene {
        Scene { sides: self.box_now(), ..Scene::default() }
    }

    fn require_joints_kept(&self, positions: &[[f64; 2]], is_moved: &[bool]) -> Result<(), Error> {
        for Joint { kind, id, ball, other, ends, length, .. } in self.joints() {
            let pulleys = match id {
                Some(Body::Spring(_)) => continue,
                Some(Body::String(index)) => &self.scene().strings[index].over[..],
                _ => &[],
            };
            let far_end = if let Body::Ball(other) = other { positions[other] } else { ends[1] };
            let way = [&[positions[ball]], pulleys, &[far_end]].concat();
            let leg =
                |ends: &[[f64; 2]]| self.state().rules.space.offset(ends[0].into(), ends[1].into()).length();
            let distance: f64 = way.windows(2).map(leg).sum();
            let error = if kind == JointKind::String { distance - length } else { (distance - length).abs() };
            let has_moved_end = is_moved[ball] || matches!(other, Body::Ball(other) if is_moved[other]);
            if has_moved_end && error > LENGTH_MISMATCH * length {
                let other = self.name(other);
                let over = if pulleys.is_empty() { "" } else { " over the pulleys" };
                let cause = format!(
                    "would be {distance} m from {other:?}{over}, to which it is joined at {length} m"
                );
                return Err(self.refusal(ball, &cause));
            }
        }
        Ok(())
    }

    pub(super) fn require_one_each<T>(&self, values: &[T], what: &str) -> Result<(), Error> {
        let (given, count) = (values.len(), self.ball_count());
        let message = || format!("there are {given} {what} for {count} balls; give one for each");
        if given == count { Ok(()) } else { Err(Error::bad_input(message())) }
    }

    /// Adds a ball, which must overlap nothing, and returns its index. This takes about as long as a few impacts.
    ///
    /// ```
    /// let mut world = carom::World::from_text("gravity = [0, -10]")?;
    /// let ball = world.add_ball(&carom::scene::Ball::new([0.0, 5.0], 0.1))?;
    /// world.advance_to(1.0)?;
    /// assert_eq!(world.ball_at([0.0, 0.0]), Some(ball));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_ball(&mut self, ball: &Ball) -> Result<usize, Error> {
        self.prepare_to_edit()?;
        self.bounds_now().check_newcomer(ball, self.roster.next_label(), self.ball_count())?;
        if let Some(name) = ball.name.as_deref().filter(|name| self.roster.label_of(name).is_some()) {
            return Err(Error::bad_input(format!("a ball is already named {name:?}; choose another name")));
        }
        let species = self.settings.paired_names().number_of(ball.species.as_deref().unwrap_or(UNNAMED));
        if !has_room(self.state(), ball.position.into(), ball.radius, species, &[]) {
            let message =
                format!("a ball at {:?} would overlap something; choose a free place", ball.position);
            return Err(Error::bad_input(message));
        }
        if self.state().balls().is_deforming() {
            self.check_deformation([ball].into_iter(), false)
                .map_err(|error| Error::bad_input(format!("the new ball {}", error.message())))?;
        }
        self.admit(ball, Origin::Added(Box::new(ball.clone())))?;
        Ok(self.ball_count() - 1)
    }

    /// Adds a ball that has been checked.
    pub(super) fn admit(&mut self, ball: &Ball, origin: Origin) -> Result<(), Error> {
        Arc::make_mut(&mut self.roster).add(origin);
        let (settings, now) = (self.settings.clone(), self.state().now);
        let species = self.species(self.ball_count()).map(|species| self.species_names()[species].as_str());
        let species = species.and_then(|name| settings.paired_names().number_of(name));
        let smallest = self.state().rules.smallest_radius.min(ball.radius);
        let rules = (Scale::of(smallest) != self.state().rules.scale).then(|| self.rules(smallest, &[]));
        let add = |balls: &mut Balls| {
            let handle = balls.len();
            settings.add_to(balls, ball, now);
            balls.set_material(handle, BodyMaterial { species, ..balls.material(handle) });
        };
        self.edit(|edit| edit.add(add, rules))
    }

    /// Removes a ball and its joints. The indices of later balls go down by one, but their names stay the same. This
    /// takes about as long as a few impacts.
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        self.edit(|edit| edit.remove(handle))?;
        self.forget_ball(ball);
        Ok(())
    }

    /// Strikes a ball that the engine has removed off the roster.
    pub(super) fn forget_ball(&mut self, ball: usize) {
        Arc::make_mut(&mut self.roster).remove(ball);
        if self.state().balls().len() > 2 * self.ball_count() + SPARE_HANDLES {
            self.renumber_handles();
        }
    }

    /// Drops the handles of removed balls by saving and restoring the engine, which changes no result.
    fn renumber_handles(&mut self) {
        self.collect_notices();
        let (saved, materials) = (snapshot::save(&self.engine), self.roster.materials(&self.settings));
        if let Some(engine) = snapshot::restore(&saved, self.state().rules.clone(), &materials) {
            self.engine = engine;
            self.schedule.book_with(&mut self.engine);
        }
    }

    /// Holds `ball` still where it is, together with any balls welded to it, and resets the impact counts.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        if !self.is_grabbable(ball) {
            return Err(self.refusal(ball, "cannot be grabbed"));
        }
        self.edit(|edit| edit.grab(handle))
    }

    /// Moves a held ball to `position`, or as near as the box and the view allow. Balls welded to it move along.
    /// Returns false, and moves nothing, if a moved ball would overlap anything, or a string or a rod prevents the
    /// move.
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        let (target, handle) = (self.hand_target(ball, position)?, self.handle(ball)?);
        let (state, balls) = (self.state(), self.state().balls());
        let (Some(target), body) = (target, balls.joints.welds.body_of(handle)) else { return Ok(false) };
        let position = |ball: usize| balls.path(ball).position;
        let moves: Vec<_> =
            body.iter().map(|&ball| (ball, target + (position(ball) - position(handle)))).collect();
        let fits = moves.iter().all(|&(ball, position)| {
            has_room(state, position, balls.radius(ball), balls.material(ball).species, &body)
        });
        if !fits || !joints_allow(state, &body, target - position(handle)) {
            return Ok(false);
        }
        self.edit(|edit| edit.move_balls(&moves))?;
        Ok(true)
    }

    /// Drags a held ball as far as possible towards `to`, and returns its new position. The ball slides along what it
    /// meets. It never passes through a ball, a side or an obstacle, and never leaves the view. Balls welded to it move
    /// along. Its strings and rods limit its motion, and pull the balls at their other ends.
    ///
    /// ```
    /// let scene = "view = [[0, 0], [4, 3]]
    ///     ball = [{ position = [1, 1], radius = 0.25, held = true }]
    ///     rail = [{ points = [[2, 0], [2, 3]] }]";
    /// let [x, y] = carom::World::from_text(scene)?.drag_held(0, [3.0, 2.0])?;
    /// assert!((x - 1.75).abs() < 1e-12 && (y - 2.0).abs() < 1e-12);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn drag_held(&mut self, ball: usize, to: [f64; 2]) -> Result<[f64; 2], Error> {
        let (target, handle) = (self.hand_target(ball, to)?, self.handle(ball)?);
        if self.state().balls().joints.is_tied(handle) {
            if let Some(target) = target {
                self.edit(|edit| edit.carry(handle, target))?;
            }
            return Ok(exported(self.state().rules.space.wrap(self.state().balls().path(handle).position)));
        }
        let balls = self.balls();
        let (start, bounds) = (DVec2::from(balls[ball].position), self.hand_bounds(balls[ball].radius));
        let solid = self.settings.obstacles().filter(|&body| self.settings.is_solid(body));
        let pulleys = self.settings.pulleys(&self.scene().strings).flat_map(|pulley| pulley.shapes);
        let shapes: Vec<_> = solid.flat_map(|body| self.shapes_now(body)).chain(pulleys).collect();
        let barriers = drag::barriers(&shapes, &self.state().rules.space, bounds, &balls, ball);
        let end = target.map_or(start, |target| drag::destination(start, target, barriers));
        self.edit(|edit| edit.move_balls(&[(handle, end)]))?;
        Ok((end + 0.0).into())
    }

    /// The index of the first ball that is held, if any.
    pub fn first_held(&self) -> Option<usize> {
        let balls = self.state().balls();
        if balls.is_any_held() { balls.handles().position(|ball| balls.is_held(ball)) } else { None }
    }

    /// Lets go of every held ball, with zero velocity.
    pub fn release(&mut self) -> Result<(), Error> {
        let balls = self.state().balls();
        let held: Vec<usize> = balls.handles().filter(|&ball| balls.is_held(ball)).collect();
        self.edit(|edit| edit.release(&held))
    }

    /// Clamps `wanted` so that a held ball is wholly inside the box and the view. Gives `None` if the ball cannot fit.
    fn hand_target(&self, ball: usize, wanted: [f64; 2]) -> Result<Option<DVec2>, Error> {
        let handle = self.handle(ball)?;
        if !self.state().balls().is_held(handle) {
            return Err(self.refusal(ball, "is not held; grab it first"));
        }
        if !DVec2::from(wanted).is_finite() {
            return Err(Error::bad_input("the hand's position must be finite"));
        }
        let [low, high] = self.hand_bounds(self.state().balls().radius(handle));
        Ok(low.cmple(high).all().then(|| DVec2::from(wanted).max(low).min(high)))
    }

    /// Returns the lowest and highest centre at which a ball of `radius` is inside the box and the view.
    fn hand_bounds(&self, radius: f64) -> [DVec2; 2] {
        let [view_low, view_high] = self.view().map(DVec2::from);
        let [box_low, box_high] = self.box_now().corners();
        [view_low.max(box_low) + radius, view_high.min(box_high) - radius]
    }
}
