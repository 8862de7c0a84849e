//! The strings, rods and bursts of a draft, by the indices of their balls.

use carom::Body;
use carom::scene::keys::{Kind, Part};
use glam::DVec2;
use serde_json::Value;

use super::{Draft, point};

/// What the far end of a string or a rod is fastened to.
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
        self.parts_of([Kind::String, Kind::Rod]).filter_map(|part| self.joint(part))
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

    /// The vector from the far end of `joint` to its ball.
    pub(crate) fn span(&self, joint: Joint) -> DVec2 {
        self.offset(self.end_point(joint.to), self.ball_centre(joint.ball))
    }

    /// The shortest way between two points, which may cross the sides of a periodic box.
    pub(crate) fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        let ([low, high], offset) = (self.box_corners(), to - from);
        let wrapped = offset - (offset / (high - low)).round() * (high - low);
        DVec2::select(self.world.scene().sides.wraps().into(), wrapped, offset)
    }
}
