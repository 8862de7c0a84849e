//! Validates a scene's joints, and converts its strings and rods to the model's.

use glam::DVec2;

use super::definition::Scene;
use super::entry::Entry;
use super::joints::{End, RodJoint, SpringJoint, StringJoint};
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

/// The keys that strings, rods and springs have in common.
pub struct Joint<'a> {
    part: Part,
    pub ball: &'a str,
    pub to: &'a End,
    pub over: &'a [[f64; 2]],
    pub length: Option<f64>,
}

impl Scene {
    /// The strings, the rods and then the springs.
    pub(super) fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        Kind::JOINTS.into_iter().flat_map(|kind| kind.parts(self)).map(|part| self.joint(part))
    }

    /// The strings and the rods, which keep their balls within a distance.
    fn distance_joints(&self) -> impl Iterator<Item = Joint<'_>> {
        self.joints().filter(|joint| joint.part.kind != Kind::Spring)
    }

    /// Returns the keys of `part`, which must be a string, a rod or a spring.
    pub(super) fn joint(&self, part: Part) -> Joint<'_> {
        match part.kind {
            Kind::String => {
                let StringJoint { ball, to, over, length, .. } = &self.strings[part.index];
                Joint { part, ball, to, over, length: *length }
            }
            Kind::Rod => {
                let RodJoint { ball, to, length } = &self.rods[part.index];
                Joint { part, ball, to, over: &[], length: *length }
            }
            _ => {
                let SpringJoint { ball, to, length, .. } = &self.springs[part.index];
                Joint { part, ball, to, over: &[], length: *length }
            }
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
                    return Err(entry.error(
                        format!("is past the limit of {MOST_JOINTS} strings, rods and springs"),
                        "ball",
                    ));
                }
                joint.over.iter().try_for_each(|&point| self.check_within_period("over", point, entry))?;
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

    /// Adds the scene's joints to the placed `balls`, and returns the scene's bursts.
    pub(crate) fn join(&self, balls: &mut Balls) -> Result<Vec<Burst>, Error> {
        let Some(names) = self.names_if_needed() else { return Ok(Vec::new()) };
        for joint in self.distance_joints() {
            self.about(joint.part, |entry| joint.add_to(self, &names, balls, entry))?;
        }
        self.add_springs(balls, &names)?;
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
        let joints: Vec<Joint> = self.distance_joints().filter(holds_one).collect();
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
    /// Adds a string or a rod of `scene` to the model, if it fits `balls` as they start.
    fn add_to(&self, scene: &Scene, names: &Names, balls: &mut Balls, entry: &Entry) -> Result<(), Error> {
        let ((ball, mut far_end), space, index) = (self.ends(names, entry)?, scene.space(), self.part.index);
        // A rod cannot snap taut, so give it restitution 1. Less would make its contact set count as dissipative.
        let (id, restitution, fixed_length) = match scene.strings.get(index).filter(|_| !self.is_rod()) {
            Some(string) => (JointId::String(index as u32), string.restitution, string.fixed_length(&space)),
            None => (JointId::Rod(index as u32), 1.0, 0.0),
        };
        let pulleys =
            self.over.first().zip(self.over.last()).map(|(&first, &last)| [first, last].map(DVec2::from));
        let leg = |ball: usize, to: DVec2| space.offset(balls.path(ball).position, to).length();
        let radius = balls.radius(ball);
        // The distance that the ends are apart without the fixed length, and the least that it can be.
        let (distance, closest) = match (far_end, pulleys) {
            (JointEnd::Anchor(point), None) => (leg(ball, point), 0.0),
            (JointEnd::Ball(far), None) => (leg(ball, balls.path(far).position), radius + balls.radius(far)),
            (JointEnd::Anchor(_), Some([first, _])) => {
                far_end = JointEnd::Anchor(first);
                (leg(ball, first), radius)
            }
            (JointEnd::Ball(far), Some([first, last])) => {
                (leg(ball, first) + leg(far, last), radius + balls.radius(far))
            }
        };
        self.check_pulleys([ball].into_iter().chain(far_end.ball()), balls, &space, entry)?;
        let length = self.length_at([distance, closest, fixed_length], entry)?;
        let smallest = far_end.ball().map_or(radius, |far| balls.radius(far).min(radius));
        let rule = if 2.0 * length >= space.shortest_period() {
            let half = space.shortest_period() / 2.0;
            format!("in this periodic box it must be under {half:?}, half the shorter side")
        } else if length < SHORTEST_JOINT * smallest {
            format!("it must be at least {SHORTEST_JOINT} of its ball's radius")
        } else if length > FARTHEST * smallest {
            format!("it can be at most {FARTHEST:e} times its ball's radius")
        } else {
            let pulleys = pulleys.filter(|_| far_end.ball().is_some());
            balls.joints.insert(id, DistanceJoint { ball, far_end, pulleys, length, restitution });
            if self.is_rod() && distance != length && rounds_to(distance, length) {
                balls.joints.unrounded_lengths.insert(id, distance);
            }
            return Ok(());
        };
        Err(self.refuse_length(distance + fixed_length, &rule, entry))
    }

    fn is_rod(&self) -> bool {
        self.part.kind == Kind::Rod
    }

    /// Checks that none of the string's pulleys lies inside one of its `own` balls.
    fn check_pulleys(
        &self,
        own: impl Iterator<Item = usize>,
        balls: &Balls,
        space: &Space,
        entry: &Entry,
    ) -> Result<(), Error> {
        for ball in own {
            let (centre, least) = (balls.path(ball).position, (1.0 - LENGTH_MISMATCH) * balls.radius(ball));
            if let Some(point) =
                self.over.iter().find(|&&point| space.offset(centre, point.into()).length() < least)
            {
                return Err(entry
                    .error(format!("has a pulley at {point:?}, inside its ball; move one of them"), "over"));
            }
        }
        Ok(())
    }

    /// Checks the joint's length, and returns it without the `fixed` part between pulleys. Without that part, its ends
    /// start `distance` apart, and cannot come nearer than `closest`.
    fn length_at(&self, [distance, closest, fixed]: [f64; 3], entry: &Entry) -> Result<f64, Error> {
        // Balls that were meant to touch may overlap a little, and a sum of radii is rounded.
        let shortfall = if self.length.is_some() { 4.0 * f64::EPSILON } else { LENGTH_MISMATCH };
        let (length, way) = (self.length.map_or(distance, |length| length - fixed), distance + fixed);
        let stretch = if self.is_rod() { (distance - length).abs() } else { distance - length };
        let is_too_short = stretch > LENGTH_MISMATCH * (length + fixed);
        let rule = if is_too_short && !self.over.is_empty() {
            format!(
                "its way over its pulleys is {way:?} at the start, so move a ball, or correct or remove the length"
            )
        } else if length < closest * (1.0 - shortfall) && self.over.is_empty() {
            format!("its balls would overlap, since their radii add up to {closest:?}")
        } else if is_too_short {
            format!("its ends start {distance:?} apart, so move a ball, or correct or remove the length")
        } else {
            return Ok(length.max(closest));
        };
        Err(self.refuse_length(way, &rule, entry))
    }

    fn refuse_length(&self, distance: f64, rule: &str, entry: &Entry) -> Error {
        let fact = match self.length {
            Some(length) => format!("has length {length:?}"),
            None => format!("has no `length`, and its ends start {distance:?} apart"),
        };
        entry.error(format!("{fact}; {rule}"), "length")
    }

    pub(super) fn ends(&self, names: &Names, entry: &Entry) -> Result<(usize, JointEnd), Error> {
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
