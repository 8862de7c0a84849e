//! One event for each ball, handed out in order.
//!
//! Only the near future is kept sorted. The soonest share of the events is dealt into buckets of equal
//! length, and one bucket at a time goes into a small heap. Later events just wait in their ball's
//! slot until the buckets run out. Filing an event then costs the same at any number of balls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::event::{Cause, Event};
use crate::time::Time;

/// The buckets take the soonest one in this many events.
const NEAR_SHARE: usize = 4;
const EVENTS_PER_BUCKET: usize = 8;
/// How many events are looked at to choose the buckets' length.
const SAMPLE: usize = 128;

/// A reference to a slot, void once the slot has been written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    ball: u32,
    stamp: u32,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    event: Event,
    stamp: u32,
}

#[derive(Clone, Debug)]
pub struct Calendar {
    slots: Vec<Slot>,
    /// Every event from a bucket before `next_bucket`.
    soon: BinaryHeap<Reverse<(Event, Ticket)>>,
    buckets: Vec<Vec<Ticket>>,
    next_bucket: usize,
    origin: f64,
    buckets_per_second: f64,
    /// Tickets issued since the buckets were dealt.
    issued: usize,
}

impl Calendar {
    pub fn new(balls: usize) -> Self {
        let idle = |ball| Slot { event: Event::new(Time::NEVER, ball, Cause::PathEnds), stamp: 0 };
        let buckets = balls / (NEAR_SHARE * EVENTS_PER_BUCKET) + 1;
        Self {
            slots: (0..balls).map(idle).collect(),
            soon: BinaryHeap::new(),
            buckets: vec![Vec::new(); buckets],
            next_bucket: buckets,
            origin: f64::NEG_INFINITY,
            buckets_per_second: 1.0,
            issued: 0,
        }
    }

    /// Replaces the event of `event`'s ball.
    pub fn set(&mut self, event: Event) {
        let slot = &mut self.slots[event.ball()];
        *slot = Slot { event, stamp: slot.stamp.wrapping_add(1) };
        self.file(event.ball());
    }

    /// The earliest event. It stays until its ball is given another.
    pub fn first(&mut self) -> Option<Event> {
        // Far more tickets than planned: the pace has changed, and the buckets are too long for it.
        if self.issued > 2 * self.slots.len() + SAMPLE {
            self.deal();
        }
        loop {
            while let Some(&Reverse((event, ticket))) = self.soon.peek() {
                if self.slots[ticket.ball as usize].stamp == ticket.stamp {
                    return Some(event);
                }
                self.soon.pop();
            }
            if self.next_bucket == self.buckets.len() && !self.deal() {
                return None;
            }
            for ticket in self.buckets[self.next_bucket].drain(..) {
                let slot = &self.slots[ticket.ball as usize];
                if slot.stamp == ticket.stamp {
                    self.soon.push(Reverse((slot.event, ticket)));
                }
            }
            self.next_bucket += 1;
        }
    }

    fn file(&mut self, ball: usize) {
        let Slot { event, stamp } = self.slots[ball];
        let place = (event.time.seconds() - self.origin) * self.buckets_per_second;
        // False for an event that never comes, even in buckets of endless length, where this is NaN.
        if place < self.buckets.len() as f64 {
            let ticket = Ticket { ball: ball as u32, stamp };
            self.issued += 1;
            if (place as usize) < self.next_bucket {
                self.soon.push(Reverse((event, ticket)));
            } else {
                self.buckets[place as usize].push(ticket);
            }
        }
    }

    /// Starts the buckets afresh at the earliest event. Returns whether there is one.
    fn deal(&mut self) -> bool {
        let seconds = |slot: &Slot| slot.event.time.seconds();
        let earliest = self.slots.iter().map(seconds).fold(f64::INFINITY, f64::min);
        let stride = self.slots.len() / SAMPLE + 1;
        let mut sample: Vec<f64> = self.slots.iter().step_by(stride).map(seconds).collect();
        // With few balls a heap alone is faster: one bucket holds all the future.
        let mut horizon = f64::INFINITY;
        if self.buckets.len() > 1 {
            let rank = sample.len() / NEAR_SHARE;
            horizon = *sample.select_nth_unstable_by(rank, f64::total_cmp).1;
        }
        self.origin = if earliest.is_finite() { earliest } else { 0.0 };
        self.buckets_per_second = (self.buckets.len() as f64 / (horizon - self.origin)).min(f64::MAX);
        self.soon.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        self.next_bucket = 0;
        for ball in 0..self.slots.len() {
            self.file(ball);
        }
        self.issued = 0;
        earliest.is_finite()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn hands_out_what_a_full_search_finds_while_the_pace_changes() {
        for balls in [1, 5, 300] {
            let mut random = Random::new(7);
            let mut calendar = Calendar::new(balls);
            let mut events: Vec<Event> =
                (0..balls).map(|ball| Event::new(Time::NEVER, ball, Cause::PathEnds)).collect();
            let (mut now, mut due) = (Time::ZERO, 0);
            for step in 0..20_000 {
                let pace = [1.0, 1e-9, 0.0, 1e4][step / 2000 % 4];
                for ball in [due, random.between(0.0, balls as f64) as usize] {
                    let wait = if random.between(0.0, 1.0) < 0.1 {
                        f64::INFINITY
                    } else {
                        random.between(0.0, pace)
                    };
                    events[ball] = Event::new(now.after(wait), ball, Cause::PathEnds);
                    calendar.set(events[ball]);
                }
                let expected = events.iter().min().copied().filter(|event| event.time != Time::NEVER);
                assert_eq!(calendar.first(), expected);
                if let Some(event) = expected {
                    (now, due) = (event.time, event.ball());
                }
            }
        }
    }
}
