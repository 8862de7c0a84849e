//! What a program can change in a running world: momentum, positions, and which balls there are.

use std::sync::Arc;

use super::World;
use crate::engine::surroundings::has_room;
use crate::error::{Error, Warning};
use crate::model::balls::Balls;
use crate::model::material::BodyMaterial;
use crate::model::tolerance::{FASTEST, LENGTH_MISMATCH, Scale};
use crate::scene::{Ball, Scene, UNNAMED};
use crate::{Body, Joint, JointKind, snapshot};

/// Handles of removed balls are dropped once they outnumber the balls by this many.
const SPARE_HANDLES: usize = 64;

impl World {
    /// Adds `impulse`, in N s, to the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: [f64; 2]) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        if self.state().balls().is_held(handle) {
            return Err(Error::bad_input(format!("{} is held; release it first", self.roster.list(&[ball]))));
        }
        if !impulse.iter().all(|part| part.abs() / self.state().balls().mass(handle) <= FASTEST) {
            return Err(Error::bad_input("an impulse must be finite, and add at most 1e20 m/s"));
        }
        self.edit(|edit| edit.push(handle, impulse.into()))
    }

    /// Gives each ball a new velocity, as a thermostat or a reversal of time does. A held ball's must be zero.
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
            let rule = match self.state().balls().is_held(handle) {
                true if *velocity != [0.0; 2] => "it is held, so release it first",
                _ if !velocity.iter().all(|part| part.abs() <= FASTEST) => {
                    "it must be finite, and at most 1e20 m/s"
                }
                _ => continue,
            };
            return Err(Error::bad_input(format!(
                "{} cannot have the velocity {velocity:?}; {rule}",
                self.roster.list(&[index])
            )));
        }
        self.edit(|edit| edit.set_velocities(velocities))
    }

    /// Puts each ball at a new place, with the velocity that it has, and restarts its image count. A ball that is given
    /// the position it has is left as it is. As at the start, an overlap is removed with a warning. If that cannot be
    /// done, or a joint would not keep its length, nothing changes.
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
        let mut engine = self.engine.clone();
        let overlapping = engine.edit(|edit| edit.set_positions(&moves)).map_err(|failure| {
            Error::bad_input(format!("{}: {}", self.list(&failure.balls), failure.error.describe()))
        })?;
        self.engine = engine;
        if !overlapping.is_empty() {
            self.warnings.push(Warning(format!(
                "{}: an overlap was removed by moving apart",
                self.list(&overlapping)
            )));
        }
        Ok(())
    }

    /// A scene that has only the box, where it is now.
    fn bounds_now(&self) -> Scene {
        Scene { sides: self.box_now(), ..Scene::default() }
    }

    fn require_joints_kept(&self, positions: &[[f64; 2]], is_moved: &[bool]) -> Result<(), Error> {
        for Joint { kind, ball, other, ends, length, .. } in self.joints() {
            let far_end = if let Body::Ball(other) = other { positions[other] } else { ends[1] };
            let distance = self.state().rules.space.offset(positions[ball].into(), far_end.into()).length();
            let error = if kind == JointKind::String { distance - length } else { (distance - length).abs() };
            let has_moved_end = is_moved[ball] || matches!(other, Body::Ball(other) if is_moved[other]);
            if has_moved_end && error > LENGTH_MISMATCH * length {
                let (ball, other) = (self.roster.list(&[ball]), self.name(other));
                return Err(Error::bad_input(format!(
                    "{ball} would be {distance} m from {other:?}, to which it is joined at {length} m"
                )));
            }
        }
        Ok(())
    }

    fn require_one_each(&self, values: &[[f64; 2]], what: &str) -> Result<(), Error> {
        let (given, count) = (values.len(), self.ball_count());
        let message = || format!("there are {given} {what} for {count} balls; give one for each");
        if given == count { Ok(()) } else { Err(Error::bad_input(message())) }
    }

    /// Adds a ball where it overlaps nothing, and returns its index. It costs as much as a few impacts.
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
            let place = ball.position;
            return Err(Error::bad_input(format!(
                "a ball at {place:?} would overlap something; choose a free place"
            )));
        }
        Arc::make_mut(&mut self.roster).add(ball.clone());
        let (settings, now, smallest) =
            (self.settings.clone(), self.state().now, self.state().rules.smallest_radius.min(ball.radius));
        let rules = (Scale::of(smallest) != self.state().rules.scale)
            .then(|| settings.rules(smallest, &|side| self.state().acting_side(side).is_some()));
        let add = |balls: &mut Balls| {
            let handle = balls.len();
            settings.add_to(balls, ball, now);
            balls.set_material(handle, BodyMaterial { species, ..balls.material(handle) });
        };
        self.edit(|edit| edit.add(add, rules))?;
        Ok(self.ball_count() - 1)
    }

    /// Takes a ball away, with its joints. The indices of later balls move down by one; their names stay. It costs as much as a
    /// few impacts.
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        self.edit(|edit| edit.remove(handle))?;
        Arc::make_mut(&mut self.roster).remove(ball);
        if self.state().balls().len() > 2 * self.ball_count() + SPARE_HANDLES {
            self.renumber_handles();
        }
        Ok(())
    }

    /// Drops the handles of removed balls. A snapshot numbers the balls afresh, and changes no bit.
    fn renumber_handles(&mut self) {
        self.collect_notices();
        let (saved, materials) = (snapshot::save(&self.engine), self.roster.materials(&self.settings));
        if let Some(engine) = snapshot::restore(&saved, self.state().rules.clone(), &materials) {
            self.engine = engine;
            self.schedule.book_with(&mut self.engine);
        }
    }
}
