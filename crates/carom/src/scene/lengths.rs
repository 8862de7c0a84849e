//! Moves the balls that must follow when a slider, a lesson or a sweep gives a joint another length, or a joint or a
//! rail another angle.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::definition::Scene;
use super::joint_rules::LENGTH_MISMATCH;
use super::joints::End;
use super::keys::{Kind, Part, degrees, direction};
use super::names::Names;

impl Scene {
    /// Returns the vector to a joint's ball from its first pulley, or else from its far end, and the length of the rest of
    /// its way. `None` if an end is not a listed ball or a point.
    fn span_of(&self, joint: Part) -> Option<(DVec2, f64)> {
        let (joint, names, space) = (self.joint(joint), Names::of(self), self.space());
        let centre = |name: &str| Some(self.balls.get(names.find(name).ok()?)?.position);
        let far = match joint.to {
            End::Point(point) => *point,
            End::Ball(name) => centre(name)?,
        };
        let mut points = joint.over.iter().chain([&far]).map(|&point| DVec2::from(point));
        let first = points.next()?;
        let (rest, _) =
            points.fold((0.0, first), |(sum, from), to| (sum + space.offset(from, to).length(), to));
        Some((space.offset(first, centre(joint.ball)?.into()), rest))
    }

    /// The distance between a joint's ends, over its pulleys. `None` if an end is not a listed ball or a point.
    pub(super) fn way_of(&self, joint: Part) -> Option<f64> {
        self.span_of(joint).map(|(span, rest)| span.length() + rest)
    }

    /// Moves the joint's ball along the joint until the ends are `length` apart. Balls that hang from it move too. The
    /// ball of a slack string stays put, as long as the new length still reaches it.
    pub(super) fn move_to_length(&mut self, part: Part, length: f64) {
        let Some((span, rest)) = self.span_of(part) else { return };
        let (distance, old) = (span.length() + rest, self.joint(part).length);
        let is_slack =
            part.kind == Kind::String && old.is_some_and(|old| old * (1.0 - LENGTH_MISMATCH) > distance);
        if span == DVec2::ZERO || length <= rest || is_slack && length >= distance {
            return;
        }
        self.shift_balls_of(part, span * ((length - rest) / span.length()) - span);
    }

    fn shift_balls_of(&mut self, joint: Part, shift: DVec2) {
        for ball in self.balls_hanging_from(joint) {
            let position = &mut self.balls[ball].position;
            *position = (DVec2::from(*position) + shift).into();
        }
    }

    /// The angle of a rail's first piece from the level, or of a joint from hanging straight down, in degrees clockwise.
    pub(super) fn tilt_of(&self, part: Part) -> Option<f64> {
        let line = if part.kind == Kind::Rail {
            let [first, second] = self.rails[part.index].points.first_chunk()?.map(DVec2::from);
            if first.x <= second.x { second - first } else { first - second }
        } else {
            self.span_of(part)?.0.perp()
        };
        Some(0.0 - degrees(line))
    }

    /// Gives a rail or a joint this [`angle`](Scene::tilt_of). A joint's ball swings round, with all that hangs from it.
    pub(super) fn tilt(&mut self, part: Part, angle: f64) {
        if part.kind == Kind::Rail {
            self.tilt_rail(part, angle);
        } else if let Some((span, _)) = self.span_of(part) {
            self.shift_balls_of(part, direction(-90.0 - angle) * span.length() - span);
        }
    }

    /// The listed ball of a string or a rod, the balls whose `to` is that ball, and so on down the chain.
    #[doc(hidden)]
    pub fn balls_hanging_from(&self, joint: Part) -> BTreeSet<usize> {
        let names = Names::of(self);
        let listed = |name: &str| names.find(name).ok().filter(|&ball| ball < self.balls.len());
        let far_ball = |end: &End| if let End::Ball(name) = end { listed(name) } else { None };
        let mut below: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for other in self.joints() {
            if let Some(upper) = far_ball(other.to).filter(|_| other.over.is_empty()) {
                below.entry(upper).or_default().extend(listed(other.ball));
            }
        }
        let joint = self.joint(joint);
        let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(listed(joint.ball)));
        while let Some(ball) = open.pop() {
            if Some(ball) != far_ball(joint.to) && found.insert(ball) {
                open.extend(below.remove(&ball).unwrap_or_default());
            }
        }
        found
    }
}
