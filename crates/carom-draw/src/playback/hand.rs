//! What the user does to a run: taking, moving and throwing balls, and working the live controls.

use carom::scene::Value;
use carom::{Error, Side, World};

use super::Playback;
use super::replay::Action;
use super::state::RunState;
use super::task::{Progress, Target, Task};
use crate::ball_style::FEW;
use crate::ids::ball_with_id;

/// The actions of the hand, that is, of the user. Each one discards any actions that were still to be replayed.
/// A ball goes by its [id](World::id).
impl Playback {
    /// Takes `ball` in the hand, as [`World::grab`] does.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        self.act(Action::Grab(ball)).map(drop)
    }

    /// The id of the held ball. If a whole welded body is held, this is the ball that was grabbed.
    pub fn held_ball(&self) -> Option<usize> {
        let world = self.world();
        let first = world.first_held()?;
        let grabbed = self.actions(false).iter().rev().find_map(|entry| match entry.1 {
            Action::Grab(ball) => Some(ball),
            _ => None,
        });
        let is_held = |&id: &usize| ball_with_id(world, id).is_some_and(|ball| ball.is_held);
        grabbed.filter(is_held).or_else(|| world.id(first))
    }

    /// Puts the held ball somewhere else, as [`World::move_held`] does.
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        self.act(Action::Move(ball, position))
    }

    /// Drags the held ball as far as it can go, as [`World::drag_held`] does.
    pub fn drag_held(&mut self, ball: usize, to: [f64; 2]) -> Result<[f64; 2], Error> {
        self.get_ready_to_act()?;
        let before = self.before_drag.take().filter(|(dragged, before)| {
            let (time, actions_done, hits) = before.rank();
            *dragged == ball && (time, actions_done + 1, hits) == self.now.rank()
        });
        // Copying many balls for each move of the pointer would be slow.
        let copy = (self.world().ball_count() <= FEW).then(|| (ball, Box::new(self.now.clone())));
        self.act(Action::Drag(ball, to))?;
        let end = ball_with_id(self.world(), ball).map_or(to, |ball| ball.position);
        self.before_drag = copy;
        // While the clock stands still, a drag's hundreds of steps become one move, which keeps links short.
        if let Some((_, before)) = before {
            let (mut merged, action) = (RunState::clone(&before), Action::Move(ball, end));
            // A single move may give another result, since the other balls of a chain follow the path that the hand took.
            let positions = |world: &World| world.iter_balls().map(|ball| ball.position).collect::<Vec<_>>();
            if merged.apply(&action)? && positions(&merged.world) == positions(self.world()) {
                self.history.forget_after(&before);
                self.history.actions.push((before.world.time(), action));
                (self.now, self.before_drag) = (merged, Some((ball, before)));
            }
        }
        Ok(end)
    }

    /// Lets go of the held ball, as [`World::release`] does.
    pub fn release(&mut self) -> Result<(), Error> {
        self.act(Action::Release).map(drop)
    }

    /// Lets go of any held ball, and gives `ball` this velocity.
    pub fn throw(&mut self, ball: usize, velocity: [f64; 2]) -> Result<(), Error> {
        self.act(Action::Throw(ball, velocity)).map(drop)
    }

    /// Whether the hand has taken a ball and not let go of it. A ball that only starts held does not count.
    pub fn is_dragging(&self) -> bool {
        matches!(self.actions(true).last(), Some((_, Action::Grab(_) | Action::Move(..) | Action::Drag(..))))
    }

    /// Changes one of the scene's keys, as [`World::set`] does.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.act(Action::Set(key.to_owned(), value.into())).map(drop)
    }

    /// Holds `side`, drives it to `target` on its axis, and keeps it there. A piston's mass and force are suspended
    /// until [`Playback::free_side`].
    pub fn steer_side(&mut self, side: Side, target: f64) -> Result<(), Error> {
        self.act(Action::Steer(side, target)).map(drop)
    }

    /// Releases the held side, as soon as it has reached its target.
    pub fn free_side(&mut self) -> Result<(), Error> {
        self.held_side().map_or(Ok(()), |_| self.act(Action::Free).map(drop))
    }

    /// The side that is being held, if any.
    pub fn held_side(&self) -> Option<Side> {
        self.now.steering.filter(|steering| steering.is_held).map(|steering| steering.side)
    }

    /// Discards the actions still to be replayed, and sets as the target the next time that an `f64` holds exactly. The
    /// hand acts only at such a time, after all its events, because a replay can return to no other.
    #[doc(hidden)]
    pub fn drop_future(&mut self) {
        self.history.forget_after(&self.now);
        let time = self.now.next_exact_time();
        self.task = Some(Task::Go(Target { time, reports_impacts: true, ..Target::default() }));
    }

    fn get_ready_to_act(&mut self) -> Result<(), Error> {
        self.drop_future();
        while self.step()? == Progress::Working {}
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<bool, Error> {
        self.get_ready_to_act()?;
        let is_done = self.now.apply(&action)?;
        self.history.actions.push((self.now.world.time(), action));
        (self.before_drag, self.course, self.aim) = Default::default();
        self.restart_route();
        Ok(is_done)
    }
}
