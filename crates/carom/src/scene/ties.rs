//! Strings and rods alike, and the rules that they must keep.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::joints::End;
use super::names::Names;
use super::ranges::{FARTHEST, LENGTH, LENGTH_MISMATCH, MOST_JOINTS, SHORTEST_JOINT};
use crate::error::Error;
use crate::error::place::Place;
use crate::geometry::space::Space;
use crate::model::balls::Balls;
use crate::model::body::JointId;
use crate::model::joints::{DistanceJoint, JointEnd};
use crate::solve::SolverError;

/// How many strings and rods a message names.
const LISTED: usize = 6;

/// What a rod keeps whose `length` is the distance at the start, rounded.
#[derive(Clone, Copy, PartialEq)]
pub enum RoundedLength {
    AsTyped,
    Exact,
}

/// A string or a rod, as the scene has it.
pub struct Tie<'a> {
    pub id: JointId,
    ball: &'a str,
    to: &'a End,
    length: Option<f64>,
    restitution: f64,
}

impl Scene {
    /// The strings and then the rods.
    pub(super) fn ties(&self) -> impl Iterator<Item = Tie<'_>> {
        let strings = (0..).zip(&self.strings).map(|(index, string)| Tie {
            id: JointId::String(index),
            ball: &string.ball,
            to: &string.to,
            length: string.length,
            restitution: string.restitution,
        });
        // A rod is never jerked by itself, so it makes no set dissipative.
        let rods = (0..).zip(&self.rods).map(|(index, rod)| Tie {
            id: JointId::Rod(index),
            ball: &rod.ball,
            to: &rod.to,
            length: rod.length,
            restitution: 1.0,
        });
        strings.chain(rods)
    }

    /// All that can be checked before the balls are placed.
    pub(super) fn check_ties(&self, names: &Names) -> Result<(), Error> {
        if let Some(tie) = self.ties().nth(MOST_JOINTS) {
            let excess = format!("is past the limit of {MOST_JOINTS} strings and rods");
            return tie.with_entry(|entry| Err(entry.error(excess, "ball")));
        }
        self.ties().try_for_each(|tie| tie.with_entry(|entry| tie.check(self, names, entry)))
    }

    /// The error for a start at which these balls could not be fitted, if any of them is tied. `subject` names them.
    pub(crate) fn misfit(&self, cause: SolverError, balls: &[usize], subject: &str) -> Option<Error> {
        if !matches!(cause, SolverError::Inseparable) {
            return None;
        }
        let (names, mut balls) = (Names::of(self), balls.to_vec());
        balls.sort_unstable();
        let is_among = |ball: usize| balls.binary_search(&ball).is_ok();
        let holds_one = |tie: &Tie| {
            let ends = tie.with_entry(|entry| tie.ends(&names, entry));
            ends.is_ok_and(|(ball, far)| {
                is_among(ball) || matches!(far, JointEnd::Ball(far) if is_among(far))
            })
        };
        let ties: Vec<Tie> = self.ties().filter(holds_one).collect();
        // Only a length that was written can be at odds with the others.
        let (key, index) = ties.iter().rfind(|tie| tie.length.is_some()).or(ties.last())?.entry();
        let mut listed: Vec<String> = ties.iter().take(LISTED).map(Tie::subject).collect();
        let last =
            if ties.len() > LISTED { format!("{} more", ties.len() - LISTED) } else { listed.pop()? };
        let joints = match &listed[..] {
            [] => format!("{last} cannot"),
            _ => format!("{} and {last} cannot all", listed.join(", ")),
        };
        let message = format!(
            "{joints} be met: there is no place for {subject} at which each length holds and nothing overlaps; \
             correct a length, or make room"
        );
        Some(Error::bad_input(message).at(Place::entry(key, index).key("length")))
    }
}

impl Tie<'_> {
    /// The model's joint, if it fits `balls` as they start.
    pub fn join(
        &self,
        names: &Names,
        balls: &Balls,
        space: Space,
        rounded: RoundedLength,
    ) -> Result<DistanceJoint, Error> {
        self.with_entry(|entry| {
            let (ball, far_end) = self.ends(names, entry)?;
            let (far, far_radius) = match far_end {
                JointEnd::Ball(far) => (balls.path(far).position, Some(balls.radius(far))),
                JointEnd::Anchor(point) => (point, None),
            };
            let (distance, radius) =
                (space.offset(balls.path(ball).position, far).length(), balls.radius(ball));
            let length = self.length_at(distance, far_radius.map_or(0.0, |far| radius + far), entry)?;
            let is_exact = rounded == RoundedLength::Exact && self.id.is_rod() && rounds_to(distance, length);
            let length = if is_exact { distance } else { length };
            let smallest = far_radius.unwrap_or(radius).min(radius);
            let rule = if 2.0 * length >= space.shortest_period() {
                let half = space.shortest_period() / 2.0;
                format!("in this periodic box it must be under {half:?}, half the shorter side")
            } else if length < SHORTEST_JOINT * smallest {
                format!("it must be at least {SHORTEST_JOINT} of its ball's radius")
            } else if length > FARTHEST * smallest {
                format!("it can be at most {FARTHEST:e} times its ball's radius")
            } else {
                return Ok(DistanceJoint { ball, far_end, length, restitution: self.restitution });
            };
            Err(self.refuse_length(distance, &rule, entry))
        })
    }

    /// The length to keep, for ends that start `distance` apart and cannot come nearer than `closest`.
    fn length_at(&self, distance: f64, closest: f64, entry: &Entry) -> Result<f64, Error> {
        // Balls that were meant to touch may overlap a little, and a sum of radii is rounded.
        let shortfall = if self.length.is_some() { 4.0 * f64::EPSILON } else { LENGTH_MISMATCH };
        let length = self.length.unwrap_or(distance);
        let stretch = if self.id.is_rod() { (distance - length).abs() } else { distance - length };
        let rule = if length < closest * (1.0 - shortfall) {
            format!("its balls would overlap, since their radii add up to {closest:?}")
        } else if stretch > LENGTH_MISMATCH * length {
            format!("its ends start {distance:?} apart, so move a ball, or correct or remove the length")
        } else {
            return Ok(length.max(closest));
        };
        Err(self.refuse_length(distance, &rule, entry))
    }

    fn refuse_length(&self, distance: f64, rule: &str, entry: &Entry) -> Error {
        let fact = match self.length {
            Some(length) => format!("has length {length:?}"),
            None => format!("has no `length`, and its ends start {distance:?} apart"),
        };
        entry.error(format!("{fact}; {rule}"), "length")
    }

    fn check(&self, scene: &Scene, names: &Names, entry: &Entry) -> Result<(), Error> {
        if let (_, JointEnd::Anchor(point)) = self.ends(names, entry)? {
            entry.vector("to", point.into())?;
            let fits = scene.sides.is_within_period(point);
            entry.require(fits, "to", &point.to_array(), "that is outside the periodic box")?;
        }
        if let Some(length) = self.length {
            entry.require(length > 0.0, "length", &length, "a length must be a positive number")?;
            entry.require(LENGTH.contains(&length), "length", &length, "it must be from 1e-20 to 1e20")?;
        }
        entry.restitution(Some(self.restitution))
    }

    fn ends(&self, names: &Names, entry: &Entry) -> Result<(usize, JointEnd), Error> {
        let ball = entry.ball("ball", self.ball, names)?;
        let far_end = match self.to {
            End::Point(point) => JointEnd::Anchor(DVec2::from(*point)),
            End::Ball(name) => JointEnd::Ball(entry.ball("to", name, names)?),
        };
        if far_end == JointEnd::Ball(ball) {
            let fault = format!("ties ball {:?} to itself; give `to` another ball, or a point", self.ball);
            return Err(entry.error(fault, "to"));
        }
        Ok((ball, far_end))
    }

    /// The key of its list, and its place there.
    fn entry(&self) -> (&'static str, usize) {
        match self.id {
            JointId::String(index) => ("string", index as usize),
            JointId::Rod(index) => ("rod", index as usize),
        }
    }

    fn subject(&self) -> String {
        let (key, index) = self.entry();
        format!("{key} {index}")
    }

    fn with_entry<T>(&self, action: impl FnOnce(&Entry) -> T) -> T {
        let (key, index) = self.entry();
        action(&Entry { subject: &|| self.subject(), place: &Place::entry(key, index) })
    }
}

/// Whether `typed` is `value` to as many decimals as it has.
fn rounds_to(value: f64, typed: f64) -> bool {
    let typed = typed.to_string();
    format!("{value:.*}", typed.split_once('.').map_or(0, |(_, decimals)| decimals.len())) == typed
}
