//! What is still to happen to a world's settings: the scene's changes, and the doors that wait to close. The next change
//! and each door's next check are on the engine's agenda.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{Engine, SceneTask, time_to_clear};
use crate::model::Body;
use crate::scene::Scene;

/// A blocked door is checked again after no more than these seconds, or this share of its wait so far if that is more.
const FIRST_WAIT: f64 = 1.0 / 480.0;
const SHARE_OF_WAIT: f64 = 1.0 / 64.0;

/// A door that waits to close, the time since which it has waited, and the time of its next check.
pub type WaitingDoor = (Body, f64, f64);

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The time and the index of each of the scene's changes, in the order in which they happen.
    changes: Arc<[(f64, usize)]>,
    pub changes_made: usize,
    doors: BTreeMap<Body, WaitingDoor>,
}

impl Schedule {
    /// Takes up the schedule of `scene` at the given point, and books its tasks with a new `engine`.
    pub fn new(scene: &Scene, changes_made: usize, doors: &[WaitingDoor], engine: &mut Engine) -> Self {
        let changes =
            scene.change_order().into_iter().map(|index| (scene.changes[index].time, index)).collect();
        let schedule =
            Self { changes, changes_made, doors: doors.iter().map(|&door| (door.0, door)).collect() };
        schedule.book_with(engine);
        schedule
    }

    /// Books the schedule's tasks with an engine that has none of them.
    pub fn book_with(&self, engine: &mut Engine) {
        self.book_next_change(engine);
        self.waiting_doors().for_each(|(door, _, check)| engine.book(check, SceneTask::DoorCheck(door)));
    }

    /// Counts the change that is due as made, and books the next.
    pub fn pass_change(&mut self, engine: &mut Engine) {
        self.changes_made += 1;
        self.book_next_change(engine);
    }

    fn book_next_change(&self, engine: &mut Engine) {
        if let Some(&(time, index)) = self.changes.get(self.changes_made) {
            engine.book(time, SceneTask::Change(index));
        }
    }

    pub fn waiting_doors(&self) -> impl Iterator<Item = WaitingDoor> {
        self.doors.values().copied()
    }

    pub fn is_waiting(&self, door: Body) -> bool {
        self.doors.contains_key(&door)
    }

    pub fn stop_waiting(&mut self, door: Body, engine: &mut Engine) {
        if let Some((_, _, check)) = self.doors.remove(&door) {
            engine.cancel(check, SceneTask::DoorCheck(door));
        }
    }

    /// Whether no ball overlaps the open `door`. If one does, the door waits, and is checked again when the balls should
    /// have left it.
    pub fn may_close(&mut self, door: Body, engine: &mut Engine) -> bool {
        let now = engine.state().now.seconds();
        let since = self.doors.remove(&door).map_or(now, |(_, since, _)| since);
        let Some(wait) = time_to_clear(engine.state(), door) else { return true };
        let check = (now + wait.min(FIRST_WAIT.max(SHARE_OF_WAIT * (now - since)))).max(now.next_up());
        self.doors.insert(door, (door, since, check));
        engine.book(check, SceneTask::DoorCheck(door));
        false
    }
}
