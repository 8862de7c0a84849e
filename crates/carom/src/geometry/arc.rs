//! Part of a circle.

use glam::DVec2;

use super::region::enclosing;

/// An arc that goes anticlockwise from its first end to its second.
#[derive(Clone, Copy, Debug)]
pub struct CircularArc {
    pub centre: DVec2,
    pub radius: f64,
    /// The unit vectors from the centre to the ends.
    spokes: [DVec2; 2],
    /// Whether the arc spans more than half a turn.
    pub is_wide: bool,
}

impl CircularArc {
    /// Creates an arc that starts at the angle `from` and turns through `span`. Both are in degrees.
    pub fn new(centre: DVec2, radius: f64, from: f64, span: f64) -> Self {
        Self { centre, radius, spokes: [from, from + span].map(direction), is_wide: span > 180.0 }
    }

    /// The arc with its centre and its directions put elsewhere by a rigid motion.
    pub fn moved(&self, point: impl Fn(DVec2) -> DVec2, vector: impl Fn(DVec2) -> DVec2) -> Self {
        Self { centre: point(self.centre), spokes: self.spokes.map(vector), ..*self }
    }

    /// Returns each end point, with the unit tangent there that points into the arc.
    pub fn ends(&self) -> [(DVec2, DVec2); 2] {
        let [first, second] = self.spokes;
        [
            (self.centre + first * self.radius, first.perp()),
            (self.centre + second * self.radius, -second.perp()),
        ]
    }

    /// The unit vector from the centre to the middle of the arc.
    pub fn middle(&self) -> DVec2 {
        -(self.spokes[1] - self.spokes[0]).perp().normalize_or(-self.spokes[0].perp())
    }

    /// Returns how far `point` lies past the nearer end: positive outside the arc's sector, and negative inside.
    pub fn overhang(&self, point: DVec2) -> f64 {
        let [first, second] = self.ends().map(|(_, arm)| -arm.dot(point - self.centre));
        if self.is_wide { first.min(second) } else { first.max(second) }
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        match (point - self.centre).try_normalize() {
            Some(outward) if self.overhang(point) <= 0.0 => self.centre + outward * self.radius,
            _ => self.ends()[usize::from((self.spokes[1] - self.spokes[0]).dot(point - self.centre) > 0.0)].0,
        }
    }

    /// The lowest and the highest corner of the rectangle around the arc.
    pub fn bounds(&self) -> [DVec2; 2] {
        let extremes =
            [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|axis| self.centre + axis * self.radius);
        let on_arc = extremes.into_iter().filter(|&point| self.overhang(point) <= 0.0);
        enclosing(on_arc.chain(self.ends().map(|end| end.0)).map(|point| [point; 2]))
    }
}

/// Returns the unit vector at this angle. It is exact at multiples of 90°, where arcs join axis-aligned rails.
fn direction(degrees: f64) -> DVec2 {
    let quarters = libm::round(degrees / 90.0);
    let (sine, cosine) = libm::sincos((degrees - 90.0 * quarters).to_radians());
    (0..(quarters as i64).rem_euclid(4)).fold(DVec2::new(cosine, sine), |vector, _| vector.perp())
}
