//! Tracks the pending changes to a world's settings: the scene's changes, the doors that wait to close, and the
//! sources. The next change, each door's next check and each source's next ball are on the engine's agenda.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{Engine, SceneTask, time_to_clear};
use crate::model::Body;
use crate::scene::{Scene, Tap};

/// The longest time between checks of a blocked door, in seconds, until `SHARE_OF_WAIT` allows more.
const FIRST_WAIT: f64 = 1.0 / 480.0;
/// The time between checks may grow to this fraction of the door's wait so far, so that a long wait needs few.
const SHARE_OF_WAIT: f64 = 1.0 / 64.0;

/// A door that waits to close, the time since which it has waited, and the time of its next check.
pub type WaitingDoor = (Body, f64, f64);

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The time and the index of each of the scene's changes, in the order in which they happen.
    changes: Arc<[(f64, usize)]>,
    pub changes_made: usize,
    doors: BTreeMap<Body, WaitingDoor>,
    pub taps: Vec<Tap>,
}

impl Schedule {
    /// Creates the schedule of `scene` after `changes_made` changes, and adds its tasks to a new `engine`'s agenda.
    pub fn new(
        scene: &Scene,
        changes_made: usize,
        doors: &[WaitingDoor],
        taps: Vec<Tap>,
        engine: &mut Engine,
    ) -> Self {
        let changes =
            scene.change_order().into_iter().map(|index| (scene.changes[index].time, index)).collect();
        let schedule =
            Self { changes, changes_made, doors: doors.iter().map(|&door| (door.0, door)).collect(), taps };
        schedule.book_with(engine);
        schedule
    }

    /// Adds the schedule's tasks to the agenda of an engine that has none of them yet.
    pub fn book_with(&self, engine: &mut Engine) {
        self.book_next_change(engine);
        (0..self.taps.len()).for_each(|index| self.book_source(index, engine));
        self.waiting_doors().for_each(|(door, _, check)| engine.book(check, SceneTask::DoorCheck(door)));
    }

    pub fn book_source(&self, index: usize, engine: &mut Engine) {
        self.taps[index].next.into_iter().for_each(|time| engine.book(time, SceneTask::Source(index)));
    }

    /// Marks the change that is due as made, and adds the next one to the agenda.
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

    /// Returns true if no ball overlaps the open `door`. Otherwise marks the door as waiting, and schedules another
    /// check for no later than when the balls should have left it.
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
