use crate::model::Impact;
use crate::model::passage::Passage;

/// Says when [`World::advance`](crate::World::advance) should return: at a time, or sooner if one of the added
/// conditions is met. The choice of goals never changes what happens in the world.
///
/// ```
/// let goal = carom::Goal::time(10.0).or_rest().or_events(100_000);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub(crate) time: f64,
    pub(crate) rest: bool,
    pub(crate) impact: bool,
    pub(crate) passage: bool,
    pub(crate) events: u64,
}

impl Goal {
    /// Run until the world's clock shows `seconds`.
    pub fn time(seconds: f64) -> Self {
        Self { time: seconds, rest: false, impact: false, passage: false, events: u64::MAX }
    }

    /// Also stop once nothing moves.
    pub fn or_rest(self) -> Self {
        Self { rest: true, ..self }
    }

    /// Also stop just after an impact.
    pub fn or_impact(self) -> Self {
        Self { impact: true, ..self }
    }

    /// Also stop just after a ball has come from a source, crossed a gate or gone into a sink.
    pub fn or_passage(self) -> Self {
        Self { passage: true, ..self }
    }

    /// Also stop after about this much work, counted in events of one ball each, so that the caller can
    /// show progress or draw a frame. A million take under a second.
    pub fn or_events(self, events: u64) -> Self {
        Self { events, ..self }
    }
}

/// Why [`World::advance`](crate::World::advance) returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stop {
    /// The goal's time has come.
    Time,
    /// Nothing moves.
    Rest,
    /// This impact has just happened.
    Impact(Box<Impact>),
    /// This passage has just happened.
    Passage(Box<Passage>),
    /// The allowed work is done, and the clock stands at the last event.
    Events,
    /// The caller of [`World::advance_while`](crate::World::advance_while) has asked to stop.
    Interrupted,
}
