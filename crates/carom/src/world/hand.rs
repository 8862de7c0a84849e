//! The hand: grabbing a ball, moving it and letting go.

use glam::DVec2;

use super::World;
use super::drag::{self, Barrier};
use crate::BallState;
use crate::engine::surroundings::{has_room, joints_allow};
use crate::error::Error;
use crate::geometry::shape::Shape;
use crate::model::state::exported;

impl World {
    /// Takes `ball` in the hand where it is, with all that is welded to it, and restarts the impact counts.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        let handle = self.handle(ball)?;
        if !self.is_grabbable(ball) {
            return Err(Error::bad_input(format!("{} cannot be grabbed", self.roster.list(&[ball]))));
        }
        self.edit(|edit| edit.grab(handle))
    }

    /// Moves a held ball to `position`, or as near as the box and the view allow. Returns false, and
    /// moves nothing, if it would overlap anything there, or a string or a rod would not allow it. What is welded
    /// to it moves along.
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
        self.edit(|edit| edit.move_balls(&moves)).map(|()| true)
    }

    /// Drags a held ball towards `to`, as far as it can go, and returns where it got to. It slides along what
    /// it meets, and never gets through a ball, a side or an obstacle, nor leaves the view. It carries
    /// what is welded to it, keeps to its strings and rods, and pulls along the balls at their other ends.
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
        if self.state().balls().joints.has_any(handle) {
            target.map_or(Ok(()), |target| self.edit(|edit| edit.carry(handle, target)))?;
            return Ok(exported(self.state().rules.space.wrap(self.state().balls().path(handle).position)));
        }
        let balls = self.balls();
        let start = DVec2::from(balls[ball].position);
        let end =
            target.map_or(start, |target| drag::destination(start, target, self.barriers(&balls, ball)));
        self.edit(|edit| edit.move_balls(&[(handle, end)]))?;
        Ok((end + 0.0).into())
    }

    /// Lets go of every held ball, with zero velocity.
    pub fn release(&mut self) -> Result<(), Error> {
        let balls = self.state().balls();
        let held: Vec<usize> = balls.handles().filter(|&ball| balls.is_held(ball)).collect();
        self.edit(|edit| edit.release(&held))
    }

    /// The place nearest to `wanted` where a held ball is wholly inside the box and the view, if it fits there.
    fn hand_target(&self, ball: usize, wanted: [f64; 2]) -> Result<Option<DVec2>, Error> {
        let handle = self.handle(ball)?;
        if !self.state().balls().is_held(handle) {
            return Err(Error::bad_input(format!(
                "{} is not held; grab it first",
                self.roster.list(&[ball])
            )));
        }
        if !DVec2::from(wanted).is_finite() {
            return Err(Error::bad_input("the hand's position must be finite"));
        }
        let [low, high] = self.hand_bounds(self.state().balls().radius(handle));
        Ok(low.cmple(high).all().then(|| DVec2::from(wanted).max(low).min(high)))
    }

    /// The least and greatest centre of a ball of `radius` that is inside the box and the view.
    fn hand_bounds(&self, radius: f64) -> [DVec2; 2] {
        let ([view_low, view_high], [box_low, box_high]) =
            (self.view().map(DVec2::from), self.box_now().corners());
        [view_low.max(box_low) + radius, view_high.min(box_high) - radius]
    }

    /// Everything that is in the way of `dragged`, one of `balls`.
    fn barriers(&self, balls: &[BallState], dragged: usize) -> impl Iterator<Item = Barrier> {
        let (scene, start, radius) =
            (self.settings(), DVec2::from(balls[dragged].position), balls[dragged].radius);
        let [low, high] = self.hand_bounds(radius);
        let bounds = [(low, DVec2::X), (low, DVec2::Y), (high, DVec2::NEG_X), (high, DVec2::NEG_Y)];
        let solid = scene.obstacles().filter(|&body| scene.is_solid(body));
        let shapes: Vec<Shape> = solid.flat_map(|body| scene.shapes_of(body)).collect();
        let images = self.state().rules.space.images(start).flat_map(move |shift| {
            let others = balls.iter().enumerate().filter(move |&(ball, _)| ball != dragged);
            let others = others.map(move |(_, other)| Barrier::Disc {
                centre: DVec2::from(other.position) + shift,
                radius: other.radius + radius,
            });
            let obstacles: Vec<Barrier> =
                shapes.iter().flat_map(|shape| Barrier::around(shape, shift, start, radius)).collect();
            others.chain(obstacles)
        });
        bounds.into_iter().map(|(point, normal)| Barrier::HalfPlane { point, normal }).chain(images)
    }
}
