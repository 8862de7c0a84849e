use std::ops::{Add, AddAssign, Mul, Sub};

use glam::DVec2;

/// A body's velocity, acceleration or shift: that of its centre, and that of its rim around the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Twist {
    pub linear: DVec2,
    /// Spin times radius.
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

    /// The speed of the centre or of the rim, whichever is greater.
    pub fn size(self) -> f64 {
        self.linear.length().max(self.rim.abs())
    }

    /// With each component that is within `rounding` of zero made zero.
    pub fn without_rounding(self, rounding: f64) -> Self {
        let [x, y, rim] =
            [self.linear.x, self.linear.y, self.rim].map(|x| if x.abs() <= rounding { 0.0 } else { x });
        Self { linear: DVec2::new(x, y), rim }
    }
}

impl Add for Twist {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, rim: self.rim + other.rim }
    }
}

impl AddAssign for Twist {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Twist {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Twist {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, rim: self.rim * factor }
    }
}
