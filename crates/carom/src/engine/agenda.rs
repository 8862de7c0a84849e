//! The queue of tasks that are due at times chosen in advance, unlike the events that are predicted from paths.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::geometry::Time;
use crate::model::Body;

/// A scheduled action. At one instant, tasks run after the impacts and the crowd step, in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// A stage of growth ends.
    NextStage,
    /// The copy of a sheared box has slid by a whole width.
    NextLap,
    /// The next burst goes off.
    Burst,
    /// The bath gives the ball with this handle a fresh velocity.
    BathTurn(usize),
    Scene(SceneTask),
}

/// A task that needs the scene. The engine pauses for it, and the world carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SceneTask {
    /// The scene's `[[change]]` with this index is made.
    Change(usize),
    /// A door that waits to close checks whether the balls have left it.
    DoorCheck(Body),
    /// The source with this index gives its next ball, if there is room.
    Source(usize),
}

impl Task {
    /// Whether a world with this task ahead does not count as being at rest.
    fn prevents_rest(self) -> bool {
        !matches!(self, Self::BathTurn(_) | Self::Scene(SceneTask::DoorCheck(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry(Time, Task);

impl Eq for Entry {}

impl Ord for Entry {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal).then_with(|| self.1.cmp(&other.1))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The pending tasks, in order of time. The code that carries out a recurring task books its next occurrence.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    entries: BTreeSet<Entry>,
    tasks_that_prevent_rest: usize,
}

impl Agenda {
    pub fn book(&mut self, time: Time, task: Task) {
        if time < Time::NEVER && self.entries.insert(Entry(time, task)) {
            self.tasks_that_prevent_rest += usize::from(task.prevents_rest());
        }
    }

    pub fn cancel(&mut self, time: Time, task: Task) {
        if self.entries.remove(&Entry(time, task)) {
            self.tasks_that_prevent_rest -= usize::from(task.prevents_rest());
        }
    }

    pub fn take_next(&mut self) -> Option<Task> {
        let Entry(_, task) = self.entries.pop_first()?;
        self.tasks_that_prevent_rest -= usize::from(task.prevents_rest());
        Some(task)
    }

    pub fn next_time(&self) -> Time {
        self.entries.first().map_or(Time::NEVER, |entry| entry.0)
    }

    pub fn prevents_rest(&self) -> bool {
        self.tasks_that_prevent_rest > 0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Time, Task)> {
        self.entries.iter().map(|&Entry(time, task)| (time, task))
    }
}
