//! Carries the crowd from one step to the next.

use glam::DVec2;

use super::{Engine, Setback};
use crate::contact::cluster::Cluster;
use crate::crowd::{Departures, Field, Outcome, Role, Step};
use crate::model::balls::Hold;

/// The rows that the crowd's solver visits in the time of one event.
const ROWS_AN_EVENT: u64 = 100;

impl Engine {
    #[inline(never)]
    pub(super) fn step_crowd(&mut self) -> Result<(), Setback> {
        let has_moved = self.now > self.crowd.start;
        let mut may_dismiss = has_moved;
        self.close_step();
        while let Some(mut field) = Field::around(&self.crowd, self.flight.balls(), &self.rules, self.now) {
            let mut joiners = field.passers_in_the_way();
            if joiners.is_empty() {
                if std::mem::take(&mut may_dismiss) {
                    let departures =
                        field.dismiss(self.flight.balls(), &self.rules, !self.crowd.is_disturbed);
                    self.see_off(&mut field, departures);
                }
                if !field.grains.iter().any(|grain| grain.is_member()) {
                    break;
                }
                let failed = |fault| {
                    let is_stepped = |ball: &usize| self.balls().is_stepped(*ball);
                    Setback { fault, balls: (0..self.balls().len()).filter(is_stepped).collect() }
                };
                match field.solve(&self.rules).map_err(failed)? {
                    Outcome::Wake(pushed) => joiners = pushed,
                    Outcome::Step(step) => {
                        self.begin_step(&step);
                        return Ok(());
                    }
                }
            }
            let mut encounter = self.encounter().0;
            joiners.into_iter().try_for_each(|ball| encounter.draw_into_crowd(ball))?;
        }
        self.crowd.members.clear();
        self.crowd.links.clear();
        Ok(())
    }

    /// Adds what has been taken of the step to the totals. One that was cut short finds its impacts again.
    fn close_step(&mut self) {
        let (crowd, now) = (&mut self.crowd, self.now);
        crowd.ball_seconds = crowd.ball_seconds_at(now);
        let (takings, share) = (std::mem::take(&mut crowd.takings), now.since(crowd.start) / crowd.length);
        if now >= crowd.start.after(crowd.length) {
            self.tally.impacts.add(takings.impacts);
        }
        if self.rules.space.is_periodic() {
            self.tally.virial.add(now, share * takings.moment, share * takings.lost);
        }
        crowd.start = now;
    }

    fn see_off(&mut self, field: &mut Field, Departures { heaps, idle }: Departures) {
        let now = self.now;
        for &slot in idle.iter().chain(heaps.iter().flatten()) {
            let grain = &field.grains[slot];
            self.flight.halt(grain.ball, now, grain.position, grain.state.velocity);
            self.flight.turn(grain.ball, now, grain.rim, 0.0);
        }
        for mut set in field.contact_sets(&heaps, self.flight.balls(), &self.rules, now) {
            set.accelerations.fill(DVec2::ZERO);
            let heap = Cluster { set, start: now, length: f64::INFINITY, is_turning: false, is_heap: true };
            (0..heap.set.len()).for_each(|place| {
                self.flight.restrain(heap.set.balls[place], &heap.path(place), Hold::Asleep)
            });
            self.clusters.insert(heap);
        }
        heaps.iter().flatten().for_each(|&slot| self.flight.forecast(field.grains[slot].ball, now));
        // Those in mid-air fly on at once, and so can be guests of this step.
        let mut touching = Vec::new();
        for slot in idle.into_iter().filter(|_| self.rules.table_resistance == 0.0) {
            let grain = &mut field.grains[slot];
            self.flight.touching(grain.ball, now, &mut touching);
            if touching.is_empty() {
                self.flight.launch(grain.ball, now, grain.position, grain.state.velocity);
                self.flight.forecast(grain.ball, now);
                (grain.role, grain.state.idle) = (Role::Guest, 0.0);
            }
        }
    }

    fn begin_step(&mut self, step: &Step) {
        let (crowd, now) = (&mut self.crowd, self.now);
        crowd.members.clear();
        self.flight.set_pace(step.pace(&self.rules));
        for (ball, path, state, [rim, rim_acceleration]) in step.members(now, &self.rules) {
            self.flight.restrain(ball, &path, Hold::Crowd(state));
            self.flight.turn(ball, now, rim, rim_acceleration);
            crowd.members.push(ball);
            crowd.end = path.end;
        }
        crowd.members.iter().for_each(|&ball| self.flight.forecast(ball, now));
        crowd.links.clear();
        crowd.links.extend(step.links());
        (crowd.length, crowd.takings, crowd.is_disturbed) = (step.field.length, step.takings, false);
        self.tally.events += step.field.grains.len() as u64 + step.work / ROWS_AN_EVENT;
    }
}
