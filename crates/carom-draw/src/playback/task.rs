//! The target of a run, and the steps that advance the run to it.

use carom::{Error, Impact};

use super::history::History;
use super::search::{Search, Verdict};
use super::state::{Limits, Outcome, RunState};

/// How a [`Playback::step`](super::Playback::step) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// There is more to do.
    Working,
    /// The time asked for has come, or a run that is being played has come to rest.
    Arrived,
    /// The run stands exactly on its latest impact.
    AtImpact,
    /// There is no such impact, and the run has not moved.
    NoImpact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    pub time: f64,
    /// Stop sooner, at the impact that brings the run's hits to this number or more.
    pub hits: Option<u64>,
    pub stops_at_rest: bool,
    /// Whether to report the impacts on the way. It is true when playing, and false when seeking.
    pub reports_impacts: bool,
}

#[derive(Clone, Debug)]
pub enum Task {
    Go(Target),
    Search(Box<Search>),
}

impl Task {
    /// Creates the task of reaching the impact with `hits` at `time`. If that is past, `now` is reset to a checkpoint.
    pub fn to_impact(
        now: &mut RunState,
        history: &History,
        (hits, time): (u64, f64),
        reports_impacts: bool,
    ) -> Self {
        if hits <= now.hits() {
            *now = history.latest_checkpoint(|state| state.hits() < hits).clone();
        }
        Self::Go(Target { time: time.next_up(), hits: Some(hits), stops_at_rest: false, reports_impacts })
    }

    /// Works for about a millisecond, and not past the time `limit`. If impacts are `watched`, it adds any to that list.
    pub fn step(
        &mut self,
        now: &mut RunState,
        history: &mut History,
        limit: f64,
        watched: Option<&mut Vec<Impact>>,
    ) -> Result<Progress, Error> {
        let target = match self {
            Self::Go(target) => *target,
            Self::Search(search) => {
                match search.step(history)? {
                    Verdict::Working => {}
                    Verdict::Found(impact) => {
                        *self = Self::to_impact(now, history, impact, search.backwards.is_none())
                    }
                    Verdict::Nothing => return Ok(Progress::NoImpact),
                }
                return Ok(Progress::Working);
            }
        };
        let (start, end) = (now.world.time(), target.time.max(now.world.time()));
        let trail_due = now.trails.next_sample(end, target.hits.is_some() || target.stops_at_rest);
        let limits = Limits {
            time: trail_due.max(start.next_up()).min(end).min(limit),
            stops_at_impact: watched.is_some() || target.hits.is_some(),
            stops_at_rest: target.stops_at_rest,
        };
        let outcome = now.step(&history.actions, limits)?;
        history.offer_checkpoint(now);
        if let (Outcome::Impact, Some(impacts), true) = (outcome, watched, target.reports_impacts) {
            impacts.extend(now.latest_impact.clone());
        }
        Ok(match outcome {
            Outcome::Impact if target.hits.is_some_and(|hits| now.hits() >= hits) => Progress::AtImpact,
            Outcome::Time if limits.time == end => Progress::Arrived,
            Outcome::Rest => Progress::Arrived,
            _ => Progress::Working,
        })
    }
}
