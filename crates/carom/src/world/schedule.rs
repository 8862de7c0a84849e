//! What is still to happen to a world's settings: the scene's changes, and the doors that wait to close.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::World;
use crate::engine::goal::{Goal, Stop};
use crate::error::Error;
use crate::model::body::Body;
use crate::scene::Value;
use crate::scene::keys::Key;
use crate::threads::Threads;

/// A door that is blocked is looked at again after no more than these seconds, or this share of its wait so far.
const FIRST_WAIT: f64 = 1.0 / 480.0;
const SHARE_OF_WAIT: f64 = 1.0 / 64.0;
/// What a change counts for in a [`Goal::or_events`], beside one event for each ball.
const EVENTS_OF_A_CHANGE: u64 = 16;

#[derive(Clone, Debug)]
pub struct Schedule {
    /// The indices of the scene's changes, in the order in which they happen.
    pub order: Arc<[usize]>,
    /// How many of those have been made.
    pub made: usize,
    pub closing: Vec<ClosingDoor>,
}

#[derive(Clone, Copy, Debug)]
pub struct ClosingDoor {
    pub door: Body,
    pub since: f64,
    pub next_look: f64,
}

impl Schedule {
    pub fn has_changes_left(&self) -> bool {
        self.made < self.order.len()
    }
}

impl World {
    /// Runs the engine from one change to the next. An impact at the time of a change comes before it.
    pub(super) fn follow_schedule(
        &mut self,
        mut goal: Goal,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Stop, Error> {
        let threads = Threads::new(self.threads);
        loop {
            let change = self.schedule.order.get(self.schedule.made).copied();
            let change_time = change.map_or(f64::INFINITY, |index| self.scene().changes[index].time);
            let due =
                self.schedule.closing.iter().map(|closing| closing.next_look).fold(change_time, f64::min);
            let part = Goal { time: goal.time.min(due), rest: goal.rest && change.is_none(), ..goal };
            let (stop, events) =
                self.unless_failed(|engine| engine.advance_in_tiles(part, &threads, keep_going))?;
            if stop != Stop::Time || due > goal.time {
                return Ok(stop);
            }
            match change.filter(|_| change_time == due) {
                Some(index) => self.make_change(index)?,
                None => self.look_at_doors()?,
            }
            goal.events = goal.events.saturating_sub(events + EVENTS_OF_A_CHANGE + self.ball_count() as u64);
            if goal.events == 0 {
                return Ok(Stop::Events);
            }
            if !keep_going() {
                return Ok(Stop::Interrupted);
            }
        }
    }

    /// The scene's changes were checked in their order, but a program may have set a key since that one contradicts.
    fn make_change(&mut self, index: usize) -> Result<(), Error> {
        let roster = self.roster.clone();

        self.schedule.made += 1;
        match self.set_all(&roster.scene.changes[index].set) {
            Err(error) if self.failure.is_none() => {
                self.warn(format!(
                    "change {index} was left out at t = {} s: {}",
                    self.time(),
                    error.message()
                ));
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Opens again each door that the settings have just closed on a ball, and lets it wait. `old` has the keys that
    /// were set, with the values that they had.
    pub(super) fn delay_doors(&mut self, old: &[(Key, Value)]) {
        let doors = old.iter().rev().filter(|(key, _)| key.name() == "solid");
        let doors = doors.filter_map(|&(key, was)| Some((key.part.body()?, was == Value::Flag(true))));
        for (door, was_solid) in doors.collect::<BTreeMap<Body, bool>>() {
            self.schedule.closing.retain(|closing| closing.door != door);
            if !was_solid
                && self.settings.is_solid(door)
                && let Some(next_look) = self.next_look_at(door, self.time())
            {
                self.make_solid(door, false);
                self.schedule.closing.push(ClosingDoor { door, since: self.time(), next_look });
            }
        }
    }

    fn look_at_doors(&mut self) -> Result<(), Error> {
        self.prepare_to_edit()?;
        let (mut closed, now) = (BTreeSet::new(), self.time());
        for closing @ ClosingDoor { door, since, next_look } in std::mem::take(&mut self.schedule.closing) {
            match if next_look <= now { self.next_look_at(door, since) } else { Some(next_look) } {
                Some(next_look) => self.schedule.closing.push(ClosingDoor { next_look, ..closing }),
                None => {
                    self.make_solid(door, true);
                    closed.insert(door);
                }
            }
        }
        self.renew_fixtures(closed)
    }

    fn make_solid(&mut self, door: Body, is_solid: bool) {
        Arc::make_mut(&mut self.settings).set_solid(door, is_solid);
    }

    /// `None` if no ball is in `door`. Otherwise when the last of them will have left, if they go on as they do.
    fn next_look_at(&self, door: Body, since: f64) -> Option<f64> {
        let (wait, now) = (self.engine.time_to_clear(door)?, self.time());
        let longest = FIRST_WAIT.max(SHARE_OF_WAIT * (now - since));
        Some((now + wait.min(longest)).max(now.next_up()))
    }
}
