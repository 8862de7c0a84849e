//! A calendar queue (Brown, 1988): predicted events, handed out in order.
//!
//! Only the near future is sorted. Most events go into buckets of equal duration, and one bucket at a time is sorted.
//! Events beyond the last bucket wait in a list until all are distributed again. So filing an event is a push onto a
//! list, and the next few events are known ahead for prefetching. An event is never searched for: it is *void* once its
//! ball has a new path, and is dropped when it comes up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bucket::Bucket;
use super::event::Event;
use crate::geometry::Time;

/// The buckets together span this many times the median wait for an event.
const REACH: f64 = 8.0;
/// The limit on the number of buckets. With more, the ends of their lists would not stay in the processor's cache.
const MOST_BUCKETS: usize = 512;
/// With at most this many events, one bucket is enough: new events go straight to `latecomers`.
const FEW_EVENTS: usize = 64;
/// The number of events that are sampled to choose the buckets' duration.
const SAMPLE: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Calendar {
    /// The events that remain from the most recently sorted bucket, latest first.
    run: Vec<Event>,
    /// Events that were filed after the bucket for their time had been sorted.
    latecomers: BinaryHeap<Reverse<Event>>,
    /// Buckets of equal duration. The last holds all later events, until the next redistribution.
    buckets: Vec<Bucket>,
    next_bucket: usize,
    origin: f64,
    buckets_per_second: f64,
    /// How many more latecomers are allowed before the buckets count as too long, and events are redistributed.
    latecomers_left: isize,
    /// The number of events stored. When it exceeds `room`, the void ones are dropped.
    filed: usize,
    room: usize,
    /// Working space for sorting a bucket.
    unsorted: Vec<Event>,
    keys: Vec<u64>,
}

impl Calendar {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default()], ..Self::default() }
    }

    #[inline(always)]
    pub fn file(&mut self, event: Event) {
        if event.time.seconds() == f64::INFINITY {
            return;
        }
        self.filed += 1;
        let bucket = self.bucket_of(event.time);
        if bucket < self.next_bucket {
            self.latecomers_left -= 1;
            self.latecomers.push(Reverse(event));
        } else {
            self.buckets[bucket].push(event);
        }
    }

    /// Removes and returns the earliest event, if it is due by `until`. Events that are void may be skipped.
    #[inline(always)]
    pub fn take(&mut self, until: Time, is_void: impl Fn(&Event) -> bool) -> Option<Event> {
        if self.latecomers_left < 0 || self.filed > self.room {
            self.redistribute(&is_void);
        }
        loop {
            match (self.run.last(), self.latecomers.peek()) {
                (Some(first), late) if late.is_none_or(|Reverse(late)| first < late) => {
                    self.filed -= usize::from(first.time <= until);
                    return self.run.pop_if(|event| event.time <= until);
                }
                (_, Some(&Reverse(late))) => {
                    self.filed -= usize::from(late.time <= until);
                    return if late.time <= until { self.latecomers.pop().and(Some(late)) } else { None };
                }
                _ if self.next_bucket + 1 < self.buckets.len() => self.sort_next_bucket(&is_void),
                _ if self.buckets[self.next_bucket].is_empty() => return None,
                _ => self.redistribute(&is_void),
            }
        }
    }

    /// Whether an event at this time would surely be the next to be taken.
    #[inline(always)]
    pub fn is_next(&self, time: Time) -> bool {
        let is_later = |event: &Event| event.time.seconds() > time.seconds();
        self.run.last().map_or_else(|| self.bucket_of(time) < self.next_bucket, is_later)
            && self.latecomers.peek().is_none_or(|Reverse(late)| is_later(late))
    }

    /// Returns the event that will probably be taken after `skipped` others.
    pub fn upcoming(&self, skipped: usize) -> Option<&Event> {
        self.run.get(self.run.len().wrapping_sub(skipped + 1))
    }

    fn bucket_of(&self, time: Time) -> usize {
        (((time.seconds() - self.origin) * self.buckets_per_second) as u32 as usize)
            .min(self.buckets.len() - 1)
    }

    /// Sorts the next bucket into `run`. Each event's time and index are packed into an integer, to avoid branches.
    #[inline(never)]
    fn sort_next_bucket(&mut self, is_void: impl Fn(&Event) -> bool) {
        let (bucket, start) =
            (self.buckets[self.next_bucket].in_one_list(&mut self.unsorted), self.next_bucket as f64);
        self.keys.resize(bucket.len(), 0);
        let mut kept = 0;
        for (index, event) in bucket.iter().enumerate() {
            let share = (event.time.seconds() - self.origin) * self.buckets_per_second - start;
            self.keys[kept] = u64::from((share * f64::from(u32::MAX)) as u32) << 32 | index as u64;
            kept += usize::from(!is_void(event));
        }
        self.keys.truncate(kept);
        self.filed -= bucket.len() - kept;
        self.keys.sort_unstable();
        self.run.extend(self.keys.iter().rev().map(|&key| bucket[key as u32 as usize]));
        if !self.run.is_sorted_by(|a, b| a >= b) {
            let mut rest = &mut self.run[..];
            for ties in self.keys.chunk_by(|a, b| a >> 32 == b >> 32).rev() {
                let tied = rest.split_off_mut(..ties.len()).unwrap_or_default();
                tied.sort_unstable_by_key(|&event| Reverse(event));
            }
        }
        bucket.clear();
        self.next_bucket += 1;
    }

    /// Distributes all events over new buckets, which start at the earliest event.
    #[cold]
    fn redistribute(&mut self, is_void: impl Fn(&Event) -> bool) {
        let mut all = Bucket::default();
        self.buckets.iter_mut().for_each(|bucket| bucket.move_to(&mut all));
        self.run
            .drain(..)
            .chain(self.latecomers.drain().map(|Reverse(event)| event))
            .for_each(|event| all.push(event));
        let mut blocks = all.into_blocks();
        let is_crowded = self.filed > self.room;
        if is_crowded {
            blocks.iter_mut().for_each(|block| block.retain(|event| !is_void(event)));
            self.filed = blocks.iter().map(Vec::len).sum();
        }
        let room = 2 * self.filed + FEW_EVENTS;
        (self.room, self.latecomers_left, self.next_bucket) =
            (if is_crowded { room } else { self.room }, room as isize, 0);
        let count = if self.filed > FEW_EVENTS { (self.filed / 4).min(MOST_BUCKETS) } else { 1 };
        self.buckets.resize_with(count + 1, Bucket::default);

        let times = || blocks.iter().flatten().map(|event| event.time.seconds());
        (self.origin, self.buckets_per_second) = (times().reduce(f64::min).unwrap_or(0.0), 0.0);
        if count > 1 {
            let mut sample: Vec<f64> = times().step_by(self.filed / SAMPLE + 1).collect();
            let middle = sample.len() / 2;
            let wait = *sample.select_nth_unstable_by(middle, f64::total_cmp).1 - self.origin;
            self.buckets_per_second = (count as f64 / (REACH * wait)).min(f64::MAX);
        }
        // Each block is freed once it is distributed, so that the events are never all in memory twice.
        for event in blocks.into_iter().flatten() {
            let bucket = self.bucket_of(event.time);
            self.buckets[bucket].push(event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flight::Cause;
    use crate::model::random::Random;

    #[test]
    fn hands_out_what_a_full_search_finds_while_the_pace_changes() {
        for balls in [1, 5, 300, 1500] {
            let mut random = Random::new(7);
            let mut calendar = Calendar::new();
            let mut events: Vec<Event> =
                (0..balls).map(|ball| Event::new(Time::NEVER, ball, Cause::PathEnds)).collect();
            let (mut now, mut due) = (Time::ZERO, 0);
            for step in 0..20_000 {
                let pace = [1.0, 1e-9, 0.0, 1e4][step / 2000 % 4];
                for ball in [due, random.between(0.0, balls as f64) as usize] {
                    let is_never = random.between(0.0, 1.0) < 0.1;
                    let wait = if is_never { f64::INFINITY } else { random.between(0.0, pace) };
                    let version = events[ball].version + 1;
                    events[ball] = Event::new(now.after(wait), ball, Cause::PathEnds);
                    events[ball].version = version;
                    calendar.file(events[ball]);
                }
                let is_void = |event: &Event| event.version != events[event.ball()].version;
                let found = std::iter::from_fn(|| calendar.take(Time::NEVER, is_void)).find(|e| !is_void(e));
                assert_eq!(found, events.iter().min().copied().filter(|event| event.time != Time::NEVER));
                if let Some(event) = found {
                    (now, due) = (event.time, event.ball());
                }
            }
        }
    }
}
