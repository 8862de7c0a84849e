//! The verbs that change a running world: the hand's, and those of a game.

use std::sync::Arc;

use glam::DVec2;

use super::World;
use crate::engine::Engine;
use crate::error::Error;
use crate::impact::ImpactCounts;
use crate::scene::{self, Ball};
use crate::state::BallState;

/// The highest speed that a push may add, in m/s: the highest that a scene may give.
const HARDEST_PUSH: f64 = 1e20;

impl World {
    /// Takes `ball` in the hand where it is, and restarts the impact counts.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        self.require_ball(ball)?;
        if !self.is_grabbable(ball) {
            return Err(Error::bad_input(format!("{} cannot be grabbed", self.roster.list(&[ball]))));
        }
        self.change(|engine| engine.hold(ball, None))?;
        self.engine.tally.impacts = ImpactCounts::default();
        Ok(())
    }

    /// Moves a held ball to `position`, or as near as the box and the view allow. Returns false, and
    /// moves nothing, if it would overlap anything there.
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        self.require_ball(ball)?;
        if !self.engine.balls().is_held(ball) {
            return Err(Error::bad_input(format!(
                "{} is not held; grab it first",
                self.roster.list(&[ball])
            )));
        }
        if !DVec2::from(position).is_finite() {
            return Err(Error::bad_input("the hand's position must be finite"));
        }
        let radius = self.engine.balls().radius(ball);
        let ([view_low, view_high], [box_low, box_high]) =
            (self.view().map(DVec2::from), self.scene().sides.corners());
        let (low, high) = (view_low.max(box_low) + radius, view_high.min(box_high) - radius);
        let target = DVec2::from(position).max(low).min(high);
        if low.cmpgt(high).any() || !self.has_room(target, radius, Some(ball)) {
            return Ok(false);
        }
        self.change(|engine| engine.hold(ball, Some(target))).map(|()| true)
    }

    /// Lets go of every held ball, with zero velocity.
    pub fn release(&mut self) -> Result<(), Error> {
        self.change(Engine::release)
    }

    /// Adds `impulse`, in N s, to the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: [f64; 2]) -> Result<(), Error> {
        self.require_ball(ball)?;
        if self.engine.balls().is_held(ball) {
            return Err(Error::bad_input(format!("{} is held; release it first", self.roster.list(&[ball]))));
        }
        let mass = self.engine.balls().material(ball).mass;
        if !impulse.iter().all(|part| part.abs() / mass <= HARDEST_PUSH) {
            return Err(Error::bad_input("an impulse must be finite, and add at most 1e20 m/s"));
        }
        self.change(|engine| engine.push(ball, impulse.into()))
    }

    /// Adds a ball where it overlaps nothing, and returns its index. It takes time in proportion to the
    /// number of balls.
    ///
    /// ```
    /// let mut world = carom::World::from_text("gravity = [0, -10]")?;
    /// let ball = world.add_ball(&carom::scene::Ball::new([0.0, 5.0], 0.1))?;
    /// world.advance_to(1.0)?;
    /// assert_eq!(world.ball_at([0.0, 0.0]), Some(ball));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_ball(&mut self, ball: &Ball) -> Result<usize, Error> {
        self.change(|_| Ok(()))?;
        self.scene().check_newcomer(ball, self.roster.next_label(), self.ball_count())?;
        if let Some(name) = ball.name.as_deref().filter(|name| self.roster.has_name(name)) {
            return Err(Error::bad_input(format!("a ball is already named {name:?}; choose another name")));
        }
        if !self.has_room(ball.position.into(), ball.radius, None) {
            let place = ball.position;
            return Err(Error::bad_input(format!(
                "a ball at {place:?} would overlap something; choose a free place"
            )));
        }
        Arc::make_mut(&mut self.roster).add(ball.clone());
        let (roster, now) = (self.roster.clone(), self.engine.now());
        self.change(|engine| {
            engine.add(&roster.scene, |balls| scene::add_ball(&roster.scene, ball, now, balls))
        })?;
        Ok(self.ball_count() - 1)
    }

    /// Takes a ball away. The indices of later balls move down by one; their names stay. It takes time in
    /// proportion to the number of balls.
    pub fn remove_ball(&mut self, ball: usize) -> Result<(), Error> {
        self.require_ball(ball)?;
        let roster = self.roster.clone();
        self.change(|engine| engine.remove(&roster.scene, ball))?;
        drop(roster);
        Arc::make_mut(&mut self.roster).remove(ball);
        Ok(())
    }

    /// The ball that covers `point` now, if there is one.
    pub fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        let space = self.engine.rules().space;
        self.iter_balls()
            .position(|ball| space.offset(point.into(), ball.position.into()).length() <= ball.radius)
    }

    fn require_ball(&self, ball: usize) -> Result<(), Error> {
        let count = self.ball_count();
        if ball < count {
            Ok(())
        } else {
            Err(Error::bad_input(format!("there is no ball {ball}; the world has {count}")))
        }
    }

    /// Whether a ball of this radius would overlap nothing at `position`, but for the `ignored` ball.
    fn has_room(&self, position: DVec2, radius: f64, ignored: Option<usize>) -> bool {
        let rules = self.engine.rules();
        let rounding = rules.scale.limits_between(position, position).slack();
        let is_clear = |(index, other): (usize, BallState)| {
            let distance = rules.space.offset(position, other.position.into()).length();
            Some(index) == ignored || distance >= radius + other.radius - rounding
        };
        !rules.surfaces.overlaps(position, radius) && self.iter_balls().enumerate().all(is_clear)
    }
}
