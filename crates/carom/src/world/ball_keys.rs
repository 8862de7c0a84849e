//! Reads and sets the keys of balls and fills that can change in a run. The engine stores their values per ball.

use std::collections::BTreeMap;

use super::World;
use crate::error::Error;
use crate::scene::keys::Key;
use crate::scene::{Assignment, Ball, Scene, Value, refusal};

impl World {
    /// Returns checked copies, by handle, of the balls that `set` names, with `set` applied. The world is not changed.
    pub(super) fn changed_balls(&self, set: &[Assignment]) -> Result<BTreeMap<usize, Ball>, Error> {
        let (mut changed, open_space) = (BTreeMap::new(), Scene::default());
        for &Assignment { text, key, value } in set {
            for index in self.roster.balls_of(key.part).map_err(|cause| refusal(text, &cause))? {
                let handle = self.handle(index)?;
                let ball = changed.entry(handle).or_insert_with(|| self.keys_of_ball(handle));
                key.of_a_ball().set_value_in(ball, value).map_err(|cause| refusal(text, &cause))?;
                open_space.check_newcomer(ball, index, 0).map_err(|error| refusal(text, error.message()))?;
            }
        }
        Ok(changed)
    }

    /// Passes the changed balls' new values to the engine.
    pub(super) fn pass_on_balls(&mut self, changed: &BTreeMap<usize, Ball>) -> Result<(), Error> {
        let values =
            |(&handle, ball): (&usize, &Ball)| (handle, ball.force.into(), [ball.drag, ball.quadratic_drag]);
        let forces: Vec<_> = changed.iter().map(values).collect();
        if forces.is_empty() { Ok(()) } else { self.edit(|edit| edit.set_forces(&forces)) }
    }

    /// Returns the current value of a ball's key. For a fill's key, it reads the fill's first remaining ball.
    pub(super) fn value_of_ball(&self, key: Key) -> Option<Value> {
        let handle = self.handle(self.roster.balls_of(key.part).ok()?.start).ok()?;
        Some(key.of_a_ball().value_in(&self.keys_of_ball(handle)))
    }

    /// Builds a `Ball` with the current values of the keys that can change, and of the keys needed to check them.
    pub(super) fn keys_of_ball(&self, handle: usize) -> Ball {
        let balls = self.state().balls();
        let force = balls.applied.on(handle).map_or([0.0; 2], |applied| applied.force.into());
        let [drag, quadratic_drag] = balls.drags.stated_by(handle);
        Ball {
            mass: balls.mass(handle),
            force,
            drag,
            quadratic_drag,
            ..Ball::new([0.0; 2], balls.radius(handle))
        }
    }
}
