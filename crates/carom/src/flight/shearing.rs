//! Puts the balls that leave a [sheared](crate::model::Shear) box back in it, and finds neighbours across its edges.

use glam::DVec2;

use super::Flight;
use crate::geometry::{Path, Space, Time};
use crate::model::{MotionMode, SteppedState};

impl Flight {
    /// The space as it is at `now`. Unlike the predictor's, it wraps across the edges of a sheared box.
    pub(super) fn space_at(&self, now: Time) -> Space {
        self.balls.shear.map_or(self.predictor.space, |shear| shear.space_at(now))
    }

    /// The position and the velocity at which a free ball goes on, if it is leaving the box.
    #[cold]
    pub(super) fn put_back(
        &mut self,
        ball: usize,
        now: Time,
        position: DVec2,
        velocity: DVec2,
    ) -> (DVec2, DVec2) {
        let path = Path::endless(now, position, velocity, DVec2::ZERO);
        let Some(copy) = self.copy_in_box(ball, &path, velocity, velocity.y, now) else {
            return (position, velocity);
        };
        self.relocate(ball, copy.position);
        (copy.position, copy.velocity)
    }

    /// Replaces the path of a member of the crowd that has left the box by that of its copy in the box.
    pub fn put_member_back(&mut self, ball: usize, now: Time) {
        let (Some(&MotionMode::Stepped(state)), path) = (self.balls.mode(ball), self.balls.path(ball)) else {
            return;
        };
        let velocity = self.balls.velocity(ball, now).linear;
        let Some(copy) = self.copy_in_box(ball, &path, velocity, 0.0, now) else { return };
        let state = SteppedState { velocity: state.velocity + (copy.velocity - path.velocity), ..state };
        self.balls.constrain(ball, &copy, MotionMode::Stepped(state));
        self.relocate(ball, copy.at(now).0);
        self.predict(ball, now);
    }

    /// If a ball on `path` is beyond an edge, or at one with a `speed` outwards, books its crossing and returns its new path.
    fn copy_in_box(
        &mut self,
        ball: usize,
        path: &Path,
        velocity: DVec2,
        speed: f64,
        now: Time,
    ) -> Option<Path> {
        let (position, mass) = (path.at(now).0, self.balls.mass(ball));
        let shear = self.balls.shear.as_mut()?;
        let row = shear.row_of(position.y, speed, self.predictor.scale.limits(position.y.abs()).touch);
        if row == 0.0 {
            return None;
        }
        let change = -row * shear.speed();
        shear.law.work += mass * change * (velocity.x + 0.5 * change);
        let copy = shear.copy_of(path, -row);
        *self.balls.images.entry(ball).or_default() += DVec2::Y * row;
        Some(copy)
    }

    /// Adds the balls beyond the ceiling and the floor that a ball of this `radius` at `position` could touch.
    #[cold]
    pub(super) fn add_neighbours_across(
        &self,
        position: DVec2,
        radius: f64,
        now: Time,
        found: &mut Vec<u32>,
    ) {
        let Some(shear) = self.balls.shear else { return };
        let ([floor, ceiling], reach) = (shear.edges(), 2.0 * radius + self.predictor.depth_across());
        for (row, is_near) in [(1.0, position.y + reach >= ceiling), (-1.0, position.y - reach <= floor)] {
            if is_near {
                self.grid.add_within([position - shear.shift_at(now) * row; 2], radius, found);
            }
        }
    }
}
