//! The two directions into which a free-body diagram is resolved: along and across a slope, or else x and y.

use carom::ForceKind;
use carom::scene::keys::degrees;
use glam::DVec2;

use super::is_support;
use crate::diagram::{Diagram, DrawnForce};
use crate::words::{Words, cleaned};

pub struct Axes {
    /// On a slope, the first points down it and the second away from it.
    pub directions: [DVec2; 2],
    /// The slope's angle from the horizontal, in degrees. It is over 90 where the surface overhangs.
    pub slope: Option<f64>,
}

impl Axes {
    /// The axes of the side or obstacle that presses hardest on the ball, unless that is level or upright.
    pub fn of(diagram: &Diagram, gravity: DVec2) -> Self {
        let supports = diagram.forces.iter().filter(|force| is_support(force));
        let strongest = supports.map(|force| force.vector).max_by(|a, b| a.length().total_cmp(&b.length()));
        let (across, down) = (strongest.unwrap_or_default().normalize_or_zero(), gravity.normalize_or_zero());
        let (cosine, sine) = (-across.dot(down), across.perp().dot(down));
        if cleaned(cosine, 1.0) == 0.0 || cleaned(sine, 1.0) == 0.0 {
            return Self { directions: DVec2::AXES, slope: None };
        }
        let slope = Some(degrees(DVec2::new(cosine, sine.abs())));
        Self { directions: [across.perp() * sine.signum(), across], slope }
    }

    pub fn names<'a>(&self, words: &'a Words) -> [&'a str; 2] {
        if self.slope.is_some() {
            ["axis.along", "axis.across"].map(|key| words.get(key))
        } else {
            ["x", "y"]
        }
    }

    /// The lines that give the components `parts` of `force`. One that lies along neither axis is worked out.
    pub fn lines(&self, name: &str, force: &DrawnForce, parts: DVec2, words: &Words) -> Vec<String> {
        let [first, second] = self.names(words);
        let slope = self.slope.filter(|_| force.kind == ForceKind::Weight);
        let values = [
            ("name", name),
            ("first", first),
            ("second", second),
            ("x", &words.number(parts.x)),
            ("y", &words.number(parts.y)),
            ("size", &words.operand(force.vector.length())),
            ("angle", &words.operand(slope.unwrap_or_else(|| degrees(parts)))),
        ];
        let keys: &[&str] = match slope {
            Some(_) => &["line.parts.downhill", "line.parts.into_slope"],
            None if parts.x == 0.0 || parts.y == 0.0 => &["line.parts"],
            None => &["line.parts.cosine", "line.parts.sine"],
        };
        keys.iter().map(|key| words.say(key, &values)).collect()
    }
}
