//! Validates a scene's strings and rods, and converts them to the model's joints.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::joints::End;
use super::keys::{Kind, Part};
use super::names::Names;
use super::ranges::{FARTHEST, MOST_JOINTS};
use crate::error::Error;
use crate::geometry::Space;
use crate::model::{Balls, Burst, DistanceJoint, JointEnd, JointId};
use crate::solve::SolverError;

/// The fraction by which a joint's initial span may miss its length, as typed decimals do. The engine corrects it.
pub const LENGTH_MISMATCH: f64 = 1e-3;
/// The shortest string or rod, in radii of its smaller ball. It must be much longer than the tolerances on gaps.
const SHORTEST_JOINT: f64 = 1e-3;
/// How many strings and rods a message names.
const LISTED: usize = 6;

/// The keys of a string or a rod, in one form for both.
pub struct Joint<'a> {
    part: Part,
    id: JointId,
    pub ball: &'a str,
    pub to: &'a End,
    pub length: Option<f64>,
    restitution: f64,
}

impl Scene {
    /// The strings and then the rods.
    pub(super) fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        Kind::String.parts(self).chain(Kind::Rod.parts(self)).map(|part| self.joint(part))
    }

    /// Returns the keys of `part`, which must be a string or a rod.
    pub(super) fn joint(&self, part: Part) -> Joint<'_> {
        if part.kind == Kind::String {
            let super::StringJoint { ball, to, length, restitution } = &self.strings[part.index];
            let id = JointId::String(part.index as u32);
            Joint { part, id, ball, to, length: *length, restitution: *restitution }
        } else {
            let super::RodJoint { ball, to, length } = &self.rods[part.index];
            // A rod cannot snap taut, so give it restitution 1. Less would make its contact set count as dissipative.
            Joint { part, id: JointId::Rod(part.index as u32), ball, to, length: *length, restitution: 1.0 }
        }
    }

    /// The balls by name, if the scene has a joint or a burst that needs them.
    fn names_if_needed(&self) -> Option<Names<'_>> {
        let is_needed = self.joints().next().is_some() || !self.bursts.is_empty();
        is_needed.then(|| Names::of(self))
    }

    /// Runs the checks on joints and bursts that do not need the balls' positions.
    pub(super) fn check_joints(&self) -> Result<(), Error> {
        let Some(names) = self.names_if_needed() else { return Ok(()) };
        for (count, joint) in self.joints().enumerate() {
            self.about(joint.part, |entry| {
                if count == MOST_JOINTS {
                    return Err(
                        entry.error(format!("is past the limit of {MOST_JOINTS} strings and rods"), "ball")
                    );
                }
                match joint.ends(&names, entry)? {
                    (_, JointEnd::Anchor(point)) => self.check_within_period("to", point.into(), entry),
                    (_, JointEnd::Ball(_)) => Ok(()),
                }
            })?;
        }
        for part in Kind::Burst.parts(self) {
            self.about(part, |entry| self.bursts[part.index].indices(&names, entry))?;
        }
        Ok(())
    }

    /// Adds the scene's strings and rods to the placed `balls`, and returns the scene's bursts.
    pub(crate) fn join(&self, balls: &mut Balls) -> Result<Vec<Burst>, Error> {
        let Some(names) = self.names_if_needed() else { return Ok(Vec::new()) };
        for joint in self.joints() {
            self.about(joint.part, |entry| joint.add_to(&names, balls, self.space(), entry))?;
        }
        self.bursts_of(balls, &names)
    }

    /// Blames the joints for `balls`, called `subject`, that cannot be placed. `None` if no joint holds any of them.
    pub(crate) fn misfit(&self, cause: SolverError, balls: &[usize], subject: &str) -> Option<Error> {
        if !matches!(cause, SolverError::Inseparable) {
            return None;
        }
        let (names, balls) = (Names::of(self), std::collections::BTreeSet::from_iter(balls));
        let is_among = |name: &str| names.find(name).is_ok_and(|ball| balls.contains(&ball));
        let holds_one =
            |joint: &Joint| is_among(joint.ball) || matches!(joint.to, End::Ball(far) if is_among(far));
        let joints: Vec<Joint> = self.joints().filter(holds_one).collect();
        // Prefer to blame a joint with an explicit length, since a default length always matches the start.
        let blamed = joints.iter().rfind(|joint| joint.length.is_some()).or(joints.last())?.part;
        let mut listed: Vec<String> =
            joints.iter().take(LISTED).map(|joint| joint.part.to_string()).collect();
        let last =
            if joints.len() > LISTED { format!("{} more", joints.len() - LISTED) } else { listed.pop()? };
        let joints = match &listed[..] {
            [] => format!("{last} cannot"),
            _ => format!("{} and {last} cannot all", listed.join(", ")),
        };
        let message = format!(
            "{joints} be met: there is no place for {subject} at which each length holds and nothing overlaps; \
             correct a length, or make room"
        );
        Some(Error::bad_input(message).at(blamed.place().key("length")))
    }
}

impl Joint<'_> {
    /// Adds the joint to the model, if it fits `balls` as they start.
    fn add_to(&self, names: &Names, balls: &mut Balls, space: Space, entry: &Entry) -> Result<(), Error> {
        let (ball, far_end) = self.ends(names, entry)?;
        let (far, far_radius) = match far_end {
            JointEnd::Ball(far) => (balls.path(far).position, Some(balls.radius(far))),
            JointEnd::Anchor(point) => (point, None),
        };
        let (distance, radius) = (space.offset(balls.path(ball).position, far).length(), balls.radius(ball));
        let length = self.length_at(distance, far_radius.map_or(0.0, |far| radius + far), entry)?;
        let smallest = far_radius.unwrap_or(radius).min(radius);
        let rule = if 2.0 * length >= space.shortest_period() {
            let half = space.shortest_period() / 2.0;
            format!("in this periodic box it must be under {half:?}, half the shorter side")
        } else if length < SHORTEST_JOINT * smallest {
            format!("it must be at least {SHORTEST_JOINT} of its ball's radius")
        } else if length > FARTHEST * smallest {
            format!("it can be at most {FARTHEST:e} times its ball's radius")
        } else {
            balls
                .joints
                .insert(self.id, DistanceJoint { ball, far_end, length, restitution: self.restitution });
            if self.id.is_rod() && distance != length && rounds_to(distance, length) {
                balls.joints.unrounded_lengths.insert(self.id, distance);
            }
            return Ok(());
        };
        Err(self.refuse_length(distance, &rule, entry))
    }

    /// Checks and returns the joint's length. Its ends start `distance` apart, and cannot come nearer than `closest`.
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
}

/// Whether `value` equals `typed` when it is rounded to the same number of decimals.
fn rounds_to(value: f64, typed: f64) -> bool {
    let typed = typed.to_string();
    format!("{value:.*}", typed.split_once('.').map_or(0, |(_, decimals)| decimals.len())) == typed
}
