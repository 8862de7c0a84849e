//! Takes the next event from the calendar. Most calendar entries are not real events, and only need a new prediction.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::neighbour_list::BATCH;
use super::{Cause, EXPECTED_NEIGHBOURS, Event, Flight, REFIT_COST};
use crate::geometry::{Time, advance};
use crate::model::{BodyId, Motion, prefetch};

/// Up to this many balls fit in the processor's larger caches, so it is enough to prefetch for the next event.
const CACHED_BALLS: usize = 16_000;

/// The outcome of taking one entry from the calendar.
pub enum Due {
    /// No entry is due by the time that was asked for.
    Nothing,
    /// The entry only called for a new prediction. The clock may go on to this time.
    Bookkeeping(Time),
    Event(Event),
}

impl Flight {
    /// Takes the calendar's next entry, if it is due by `until`. After an event, each of its balls needs a
    /// new prediction.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, now: Time, until: Time) -> Due {
        if let Some(now) = self.outdated {
            self.predict_all(now);
        }
        let event = loop {
            if self.balls.len() > CACHED_BALLS {
                self.prefetch();
            } else if let Some(event) = self.calendar.upcoming(1) {
                for ball in event.pair() {
                    self.prefetch_ball(ball);
                    prefetch(self.grid.list_of(ball));
                }
            }
            let is_void = |event: &Event| self.balls.version(event.ball()) != event.version;
            match self.calendar.take(until, is_void) {
                None => return Due::Nothing,
                Some(event) if !is_void(&event) => break event,
                Some(_) => {}
            }
        };
        if let Some(bounds) = event.bounds() {
            return self.follow_estimate(event, bounds, [now, until]);
        }
        let (ball, now) = (event.ball(), event.time.max(now));
        match event.cause() {
            _ if self.wasted > self.refit_threshold.saturating_mul(self.balls.len()) => {
                self.refit(now);
                return Due::Bookkeeping(now);
            }
            Cause::LeavesCell if !self.balls.is_ball(ball) => {
                self.predict_side(ball, now, true);
                return Due::Bookkeeping(now);
            }
            Cause::LeavesCell => {
                if 2 * self.balls.moving() + self.predictor.sleepers.balls.len() < self.balls.count() {
                    // Most of the grid's balls stand still, so moving them to the sleeping tree might avoid this cell
                    // crossing. Count it as waste: it costs about as much as adding one ball to a new grid.
                    self.wasted += EXPECTED_NEIGHBOURS + REFIT_COST;
                }
                self.grid.relocate(simd, ball, self.balls.outer_radius(ball), self.balls.path(ball).at(now).0)
            }
            Cause::Meets(BodyId::Ball(other)) if self.balls.version(other) != event.other_version => {
                if !self.balls.is_ball(ball) {
                    self.predict_side(ball, now, false);
                    return Due::Bookkeeping(now);
                }
            }
            Cause::Meets(BodyId::Surface(surface)) if self.is_outdated_by_door(&event, surface) => {
                self.balls.discard_predictions(ball)
            }
            _ => return Due::Event(event.canonical()),
        }
        self.predict_with(simd, [ball; 2], now);
        Due::Bookkeeping(now)
    }

    /// Computes the exact time of an estimated meeting, unless the other ball's path has changed since.
    #[inline(always)]
    fn follow_estimate(
        &mut self,
        estimate: Event,
        [first, second]: [Time; 2],
        [now, until]: [Time; 2],
    ) -> Due {
        let pair @ [ball, other] = estimate.pair();
        if self.balls.version(other) != estimate.other_version {
            // Put off the new prediction until `second`, before which nothing else can happen. By then the ball has
            // often been hit, and has a new prediction anyway.
            self.calendar.file(Event::new(second, ball, Cause::LeavesCell).for_present_paths(&self.balls));
            return Due::Bookkeeping(now);
        }
        let time = self.predictor.meeting(&self.balls, pair, first.max(now)).0;
        if time >= second {
            let prediction = self.predictor.predict_exactly((&self.balls, &self.grid), [ball; 2], now);
            self.file(&prediction);
        } else if time <= until && self.calendar.is_next(time) {
            return Due::Event(estimate.made_exact(time).canonical());
        } else {
            self.calendar.file(estimate.made_exact(time));
        }
        Due::Bookkeeping(now)
    }

    /// Prefetches what is stored for `ball` itself.
    #[inline(always)]
    pub fn prefetch_ball(&self, ball: usize) {
        prefetch(self.balls.motions().as_ptr().wrapping_add(ball));
        self.grid.prefetch_cell(ball);
        self.balls.prefetch_mass(ball);
    }

    /// Prefetches what the coming events will read, in three stages that each need the one before: their balls, those
    /// balls' lists, and the neighbours in the lists. It treats all events alike, which spares branches.
    #[inline(always)]
    fn prefetch(&self) {
        let Self { balls, grid, calendar, .. } = self;
        let ahead = |event: &Event| {
            let Motion { position, velocity, start, .. } = balls.motions()[event.ball()];
            let position =
                advance(position, velocity, balls.gravity, event.time.seconds() - start.seconds()).0;
            (event.pair(), event.cause() == Cause::LeavesCell, position)
        };
        if let Some(event) = calendar.upcoming(9) {
            for ball in event.pair() {
                self.prefetch_ball(ball);
            }
        }
        if let Some(event) = calendar.upcoming(6) {
            let ([ball, other], crosses, position) = ahead(event);
            grid.prefetch_lists(ball, crosses, position);
            prefetch(grid.list_of(other));
        }
        if let Some(event) = calendar.upcoming(3) {
            let ([ball, other], crosses, position) = ahead(event);
            let list = grid.list_ahead(ball, crosses, position);
            for list in [list, select_unpredictable(crosses, list, grid.list_of(other))] {
                for &neighbour in &list.entries[..BATCH] {
                    prefetch(balls.motions().as_ptr().wrapping_add(neighbour as usize));
                }
            }
        }
    }
}
