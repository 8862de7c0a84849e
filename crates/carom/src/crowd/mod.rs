//! Dense, dissipative heaps, which move in steps and not from impact to impact.
//!
//! The world has one crowd, whose members need not touch. Each step gives them paths, on which balls in
//! exact flight can meet them. That, or the hand, ends the step early.

mod ballast;
mod direct;
mod field;
pub mod heat;
mod islands;
mod leave;
mod rebound;
mod solve;
mod step;
mod surfaces;

use serde::{Deserialize, Serialize};

pub use self::field::{Field, Role};
pub use self::leave::{Departures, QUIET_TIME};
pub use self::solve::Outcome;
pub use self::step::Step;
use crate::contact::set::ContactSet;
use crate::geometry::time::Time;
use crate::model::body::Other;
use crate::model::impact::ImpactCounts;

/// A contact that carried force in the last step. It is the first guess for the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
    pub ball: usize,
    pub other: Other,
    pub force: f64,
    pub traction: f64,
}

/// What a step adds to the world's totals, once it has been taken.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Takings {
    pub balls: u64,
    pub impacts: ImpactCounts,
    /// Σ J L, and the kinetic energy lost, for the virial.
    pub moment: f64,
    pub lost: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crowd {
    /// May have balls twice, and some that the hand has taken.
    pub members: Vec<usize>,
    pub links: Vec<Link>,
    pub start: Time,
    /// When the next step is due, unless there are no members.
    pub end: Time,
    /// The length for which this step was solved, in seconds.
    pub length: f64,
    pub takings: Takings,
    /// Whether something outside has changed what the links were solved for.
    pub is_disturbed: bool,
    /// The ball-seconds of the steps before this one.
    pub ball_seconds: f64,
}

impl Default for Crowd {
    fn default() -> Self {
        let (members, links, takings) = Default::default();
        let (start, end) = (Time::ZERO, Time::ZERO);
        Self { members, links, start, end, length: 1.0, takings, is_disturbed: false, ball_seconds: 0.0 }
    }
}

impl Crowd {
    pub fn next_step(&self) -> Time {
        if self.members.is_empty() && self.takings.balls == 0 { Time::NEVER } else { self.end }
    }

    /// Ends the step now. Every state along a step is free of overlap and has gained no energy.
    pub fn cut(&mut self, now: Time) {
        self.end = now;
    }

    pub fn ball_seconds_at(&self, now: Time) -> f64 {
        self.ball_seconds + self.takings.balls as f64 * now.since(self.start)
    }

    /// Notes the balls of `set` as members, and its forces as first guesses.
    pub fn admit(&mut self, set: &ContactSet, now: Time) {
        self.cut(now);
        self.members.extend(&set.balls);
        let loaded = set.contacts.iter().filter(|contact| contact.force > 0.0);
        self.links.extend(loaded.map(|c| Link {
            ball: set.balls[c.a],
            other: c.other,
            force: c.force,
            traction: c.traction,
        }));
    }

    /// Drops the forces on a ball that has been moved or taken away.
    pub fn unlink(&mut self, ball: usize) {
        self.links.retain(|link| link.ball != ball && link.other != Other::Ball(ball));
    }

    pub fn renumber(&mut self, removed: usize, renumber: &dyn Fn(usize) -> usize) {
        self.unlink(removed);
        self.members.retain(|&ball| ball != removed);
        self.members.iter_mut().for_each(|ball| *ball = renumber(*ball));
        for link in &mut self.links {
            (link.ball, link.other) = (renumber(link.ball), link.other.renumbered(renumber));
        }
    }
}
