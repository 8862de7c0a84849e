//! The rigid bodies of an impact: single balls, and balls that are welded together.

use glam::DVec2;

use crate::ink::Ink;
use crate::period::Period;
use crate::text_metrics::shortened;
use crate::welded::connected_groups;
use crate::words::{Words, cleaned, cleaned_vector};

/// The index, in a pair of values, of the value just before the impact.
pub const BEFORE: usize = 0;
/// The index of the value just after the impact.
pub const AFTER: usize = 1;
/// A body of up to this many balls is named by listing all of them.
const NAMED: usize = 3;

/// A movable ball. Its position is measured from the impact's first ball.
pub struct MovableBall {
    pub name: String,
    pub ink: Ink,
    pub mass: f64,
    pub radius: f64,
    /// The ball's moment of inertia over m R². It is zero for a block.
    pub inertia: f64,
    pub position: DVec2,
    pub before: DVec2,
    pub after: DVec2,
    /// The ball's spin before and after the impact, in rad/s.
    pub spins: [f64; 2],
}

impl MovableBall {
    pub fn is_block(&self) -> bool {
        self.inertia == 0.0
    }

    pub fn motion(&self, moment: usize) -> Motion {
        Motion { velocity: [self.before, self.after][moment], spin: self.spins[moment] }
    }

    /// The ball's moment of inertia about its centre, in kg m².
    pub fn own_inertia(&self) -> f64 {
        self.inertia * self.mass * self.radius * self.radius
    }
}

/// The velocity of a centre of mass, and the rate of turning about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub velocity: DVec2,
    pub spin: f64,
}

#[derive(Clone)]
pub struct RigidBody {
    pub name: String,
    /// The indices of the body's balls among those of the impact, in order.
    pub balls: Vec<usize>,
    pub mass: f64,
    pub centre: DVec2,
    /// The body's moment of inertia about its centre of mass, in kg m².
    pub inertia: f64,
    /// The radius of the circle about the centre of mass that holds the body.
    pub reach: f64,
    /// Whether the body cannot turn: it has a block, or it wraps around a periodic box and is welded to itself.
    pub is_locked: bool,
    pub has_block: bool,
}

impl RigidBody {
    /// The bodies that `welds` make of `balls`, in the order of their first balls.
    pub fn all(balls: &[MovableBall], welds: &[[usize; 2]], period: Period, words: &Words) -> Vec<Self> {
        let mut is_wound = vec![false; balls.len()];
        for &[a, b] in welds {
            is_wound[a] |= period.shift(balls[b].position, balls[a].position) != DVec2::ZERO;
        }
        let body = |members: Vec<usize>| Self {
            is_locked: members.iter().any(|&ball| is_wound[ball] || balls[ball].is_block()),
            ..Self::of(members, balls, words)
        };
        connected_groups(balls.len(), welds).map(body).collect()
    }

    /// Creates one body from the `balls` whose indices are in `members`.
    pub fn of(members: Vec<usize>, balls: &[MovableBall], words: &Words) -> Self {
        let each = || members.iter().map(|&ball| &balls[ball]);
        let (first, mass) = (&balls[members[0]], each().map(|ball| ball.mass).sum::<f64>());
        let centre = first.position
            + each().map(|ball| (ball.position - first.position) * ball.mass).sum::<DVec2>() / mass;
        let inertia =
            each().map(|ball| ball.own_inertia() + ball.mass * ball.position.distance_squared(centre)).sum();
        let reach = each().map(|ball| ball.position.distance(centre) + ball.radius).fold(0.0, f64::max);
        let name = match members.len() {
            1 => first.name.clone(),
            2..=NAMED => each().map(|ball| shortened(&ball.name)).collect::<Vec<_>>().join("+"),
            count => {
                words.say("name.body", &[("name", &shortened(&first.name)), ("count", &count.to_string())])
            }
        };
        let has_block = each().any(MovableBall::is_block);
        Self { name, balls: members, mass, centre, inertia, reach, is_locked: false, has_block }
    }

    pub fn is_welded(&self) -> bool {
        self.balls.len() > 1
    }

    /// The body's motion, given the motion of each of the impact's `balls`. Welded balls all turn at their body's rate.
    pub fn motion(&self, balls: &[MovableBall], motion_of: impl Fn(usize) -> Motion) -> Motion {
        let first = motion_of(self.balls[0]);
        if !self.is_welded() {
            return first;
        }
        let shares =
            || self.balls.iter().map(|&ball| motion_of(ball).velocity * (balls[ball].mass / self.mass));
        Motion { velocity: cleaned_vector(shares().sum(), shares().map(DVec2::length).sum()), ..first }
    }

    /// The lever arm b = r × n of a push along `normal` through `point`. A ball's own contacts push through its centre.
    pub fn lever_arm(&self, point: DVec2, normal: DVec2) -> f64 {
        if self.is_welded() { cleaned((point - self.centre).perp_dot(normal), self.reach) } else { 0.0 }
    }

    /// The inverse of the body's moment of inertia, or zero if it cannot turn.
    pub fn inverse_inertia(&self) -> f64 {
        if self.is_locked { 0.0 } else { 1.0 / self.inertia }
    }

    pub fn energy(&self, Motion { velocity, spin }: Motion) -> f64 {
        0.5 * (self.mass * velocity.length_squared() + self.inertia * spin * spin)
    }

    /// The line of text that states the body's `motion`. Before the impact it also gives the mass, and for a welded
    /// body that can turn, the moment of inertia.
    pub fn line(&self, motion: Motion, moment: usize, words: &Words) -> String {
        let values = [
            ("name", &*self.name),
            ("mass", &words.number(self.mass)),
            ("inertia", &words.number(self.inertia)),
            ("velocity", &words.vector(motion.velocity)),
        ];
        let key = match moment {
            AFTER => "line.velocity",
            _ if self.is_welded() && !self.is_locked => "line.body_state",
            _ => "line.state",
        };
        let (line, spin) = (words.say(key, &values), words.number(motion.spin));
        if motion.spin == 0.0 { line } else { words.say("line.spin", &[("line", &line), ("spin", &spin)]) }
    }
}
