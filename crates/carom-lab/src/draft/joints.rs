//! The strings, rods, springs and bursts of a draft, by the indices of their balls.

use carom::Body;
use carom::scene::keys::{Kind, Part};
use glam::DVec2;
use serde_json::Value;

use super::{Draft, point, points};

/// What the far end of a joint is fastened to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Anchor(DVec2),
    Ball(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub part: Part,
    pub ball: usize,
    pub to: End,
    /// The length that the text gives. Without one, the joint is as long as the distance at the start.
    pub length: Option<f64>,
}

impl Joint {
    /// The joint's other end, if `ball` is one of its ends.
    pub fn opposite(self, ball: usize) -> Option<End> {
        if self.to == End::Ball(ball) {
            return Some(End::Ball(self.ball));
        }
        (self.ball == ball).then_some(self.to)
    }
}

impl Draft {
    pub(crate) fn joints(&self) -> impl Iterator<Item = Joint> {
        self.parts_of(Kind::JOINTS).filter_map(|part| self.joint(part))
    }

    pub(crate) fn joint(&self, part: Part) -> Option<Joint> {
        self.joint_of(part, self.entry(part))
    }

    pub(super) fn joint_of(&self, part: Part, entry: &Value) -> Option<Joint> {
        let (ball, to) = (self.ball_called(&entry["ball"])?, &entry["to"]);
        let to = if to.is_array() { End::Anchor(point(to)) } else { End::Ball(self.ball_called(to)?) };
        Some(Joint { part, ball, to, length: entry["length"].as_f64() })
    }

    pub(crate) fn burst_balls(&self, burst: Part) -> Vec<usize> {
        let names = self.entry(burst)["balls"].as_array().into_iter().flatten();
        names.filter_map(|name| self.ball_called(name)).collect()
    }

    /// The index of the ball that a joint or a burst refers to as `name`, which may be a name or a number.
    pub(crate) fn ball_called(&self, name: &Value) -> Option<usize> {
        let (name, count) = (name.as_str()?, self.centres.len());
        let numbered = || name.parse().ok().filter(|&ball| ball < count);
        let in_fill = || (0..count).find(|&ball| self.world.name(Body::Ball(ball)) == name);
        self.listed_names.get(name).copied().or_else(numbered).or_else(in_fill)
    }

    /// The reverse of [`Draft::ball_called`].
    pub(crate) fn reference(&self, ball: usize) -> Value {
        self.entry(Part::ball(ball))["name"].as_str().map_or_else(|| ball.to_string(), str::to_owned).into()
    }

    pub(crate) fn end_point(&self, end: End) -> DVec2 {
        match end {
            End::Anchor(point) => point,
            End::Ball(ball) => self.ball_centre(ball),
        }
    }

    /// The pulleys of a string, from its ball to its far end. Any other part has none.
    pub(crate) fn pulleys(&self, part: Part) -> Vec<DVec2> {
        points(&self.entry(part)["over"])
    }

    /// The point that the ball of `joint` swings round: its first pulley, or else its far end.
    pub(crate) fn pivot(&self, joint: Joint) -> DVec2 {
        self.pulleys(joint.part).first().copied().unwrap_or(self.end_point(joint.to))
    }

    /// The vector from the [pivot](Draft::pivot) of `joint` to its ball.
    pub(crate) fn span(&self, joint: Joint) -> DVec2 {
        self.offset(self.pivot(joint), self.ball_centre(joint.ball))
    }

    /// The distance between the ends of `joint`, over its pulleys.
    pub(crate) fn way(&self, joint: Joint) -> f64 {
        self.way_over([self.ball_centre(joint.ball), self.end_point(joint.to)], &self.pulleys(joint.part))
    }

    pub(super) fn way_over(&self, [from, to]: [DVec2; 2], pulleys: &[DVec2]) -> f64 {
        let corners = [&[from], pulleys, &[to]].concat();
        corners.windows(2).map(|leg| self.offset(leg[0], leg[1]).length()).sum()
    }

    /// The shortest way between two points, which may cross the sides of a periodic box.
    pub(crate) fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        let ([low, high], offset) = (self.box_corners(), to - from);
        let wrapped = offset - (offset / (high - low)).round() * (high - low);
        DVec2::select(self.world.scene().sides.wraps().into(), wrapped, offset)
    }
}
