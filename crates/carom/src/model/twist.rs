use derive_more::{Add, AddAssign, Mul, Sub};
use glam::DVec2;

/// A body's velocity, acceleration or shift, with a part for its centre and a part for its turning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, AddAssign, Sub, Mul)]
pub struct Twist {
    pub linear: DVec2,
    /// The rotation as seen at the rim: the angular velocity, acceleration or shift, times the radius.
    pub rim: f64,
}

impl Twist {
    pub const ZERO: Self = Self::linear(DVec2::ZERO);

    pub const fn linear(linear: DVec2) -> Self {
        Self { linear, rim: 0.0 }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.linear.dot(other.linear) + self.rim * other.rim
    }

    /// The product of each part with the same part of `other`.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self { linear: self.linear * other.linear, rim: self.rim * other.rim }
    }

    /// The speed of the centre or of the rim, whichever is greater.
    pub fn size(self) -> f64 {
        self.linear.length().max(self.rim.abs())
    }

    /// Returns a copy in which each component within `rounding` of zero is exactly zero.
    pub fn without_rounding(self, rounding: f64) -> Self {
        let [x, y, rim] =
            [self.linear.x, self.linear.y, self.rim].map(|x| if x.abs() <= rounding { 0.0 } else { x });
        Self { linear: DVec2::new(x, y), rim }
    }
}
