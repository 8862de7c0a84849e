//! Stores a run's samples, in memory that grows only with the logarithm of the run's length.
//!
//! Which samples are kept permanently depends on the run alone, and none of those is ever dropped. So the samples up to
//! a given time are the same however the run got there, and whatever it did later.

use std::collections::VecDeque;

use carom_draw::kit::Rank;
use carom_draw::quantity::Tally;

use super::sample::Sample;

/// The rate of regular samples, called ticks, for each second on the screen. Samples are also taken at impacts, and when the hand acts.
const TICKS_PER_SECOND: f64 = 60.0;
/// The first this many samples are all kept: over four minutes, or 8,000 impacts.
const COMPLETE: usize = 16_384;
/// After those, this many ticks are kept each time that the run doubles its length.
const TICKS_PER_DOUBLING: u64 = 1024;
/// The number of most recently played samples that are also kept, without gaps.
const RECENT: usize = 8192;

#[derive(Clone, Debug)]
pub struct Samples {
    /// The permanent samples, in the order of the run. The list is never empty.
    kept: Vec<Sample>,
    recent: VecDeque<Sample>,
    /// `recent` has every sample after the first of these ranks, up to the second.
    recent_span: [Rank; 2],
    /// The farthest point that the run has reached.
    reached: Rank,
    /// The ticks in a simulated second.
    rate: f64,
}

/// What is to be sampled in one step of the run.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    from: Rank,
    /// The step must not pass the time of this tick.
    pub tick_time: f64,
    is_tick_kept: bool,
    is_complete: bool,
    is_recent: bool,
}

impl Samples {
    pub fn new(first: Sample, pace: f64) -> Self {
        let rate = TICKS_PER_SECOND / pace;
        Self {
            rate,
            recent: VecDeque::new(),
            recent_span: [first.rank; 2],
            reached: first.rank,
            kept: vec![first],
        }
    }

    pub fn reached(&self) -> Rank {
        self.reached
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        let [before, after] =
            self.recent_span.map(|rank| self.kept.partition_point(|each| each.rank <= rank));
        self.kept[..before].iter().chain(&self.recent).chain(&self.kept[after..])
    }

    /// Plans a step that starts at the rank `from`, on the way to the time `target`.
    pub fn plan(&self, from: Rank, target: f64) -> Plan {
        let is_complete = self.kept.get(COMPLETE - 1).is_none_or(|last| from < last.rank);
        let time_of = |tick: u64| tick as f64 / self.rate;
        let nearest = (from.0 * self.rate).round() as u64;
        let next = nearest + u64::from(time_of(nearest) <= from.0);
        let next_kept = next.next_multiple_of(((1 << next.ilog2()) / TICKS_PER_DOUBLING).max(1));
        // On a long jump, only the last part is sampled at every tick.
        let first_recent = (target * self.rate - RECENT as f64) as u64;
        let is_recent = !is_complete && next > first_recent;
        let tick = if is_complete { next } else { next_kept.min(first_recent.max(next)) };
        let tick_time = time_of(tick).max(from.0.next_up());
        Plan { from, tick_time, is_tick_kept: tick == next_kept, is_complete, is_recent }
    }

    /// The sums up to the latest sample that is not after `rank`. There are none once samples have been left out.
    pub fn tally_at(&self, rank: Rank) -> Option<&Tally> {
        let count = self.kept.partition_point(|sample| sample.rank <= rank);
        if count < COMPLETE { self.kept[..count].last()?.tally.as_deref() } else { None }
    }

    /// Whether [`Samples::add`] may keep a sample at the end of this step.
    pub fn wants(&self, plan: Plan, to: Rank) -> bool {
        let is_known = self.continues_recent(plan) && to <= self.recent_span[1];
        self.keeps(plan, to) || plan.is_recent && !is_known
    }

    fn keeps(&self, plan: Plan, to: Rank) -> bool {
        to > self.reached && (plan.is_complete || plan.is_tick_kept && to.0 == plan.tick_time)
    }

    fn continues_recent(&self, plan: Plan) -> bool {
        self.recent_span[0] <= plan.from && plan.from <= self.recent_span[1]
    }

    /// Notes a step that has ended at the rank `to`, with any `samples` that were taken there.
    pub fn add(&mut self, plan: Plan, to: Rank, samples: Vec<Sample>) {
        if plan.is_recent && !self.continues_recent(plan) {
            (self.recent, self.recent_span) = (VecDeque::new(), [plan.from; 2]);
        }
        if plan.is_recent && to > self.recent_span[1] {
            self.recent.extend(samples.iter().cloned());
            self.recent_span[1] = to;
            // Drop the samples before and after an impact together: they have the same rank.
            while self.recent.len() > RECENT
                || self.recent.front().is_some_and(|oldest| oldest.rank <= self.recent_span[0])
            {
                self.recent_span[0] = self.recent.pop_front().map_or(to, |oldest| oldest.rank);
            }
        }
        if self.keeps(plan, to) {
            self.kept.extend(samples);
        }
        if to > self.reached {
            self.reached = to;
        }
    }

    /// Forgets what comes after `rank`, and the samples at `rank` too unless `keeps_present`.
    pub fn cut(&mut self, rank: Rank, keeps_present: bool) {
        let stays = |sample: &Sample| sample.rank < rank || keeps_present && sample.rank == rank;
        self.kept.truncate(self.kept.partition_point(stays));
        self.recent.truncate(self.recent.partition_point(stays));
        self.recent_span = self.recent_span.map(|end| if end < rank { end } else { rank });
        self.reached = rank;
    }

    /// Adds the sample of an action of the hand, after a [`Samples::cut`] there.
    pub fn push(&mut self, sample: Sample) {
        if self.kept.len() < COMPLETE {
            self.kept.push(sample);
        } else if self.recent_span[0] < sample.rank {
            self.recent_span[1] = sample.rank;
            self.recent.push_back(sample);
        }
    }
}
