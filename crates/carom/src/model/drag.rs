//! The resistance of still air or water to a ball that moves through it.

use glam::DVec2;

/// A force against the velocity, of `linear` × v + `quadratic` × v² newtons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    pub linear: f64,
    pub quadratic: f64,
}

impl Drag {
    pub fn is_zero(self) -> bool {
        self == Self::default()
    }

    #[inline(always)]
    pub fn force(self, velocity: DVec2) -> DVec2 {
        let speed = if self.quadratic == 0.0 { 0.0 } else { velocity.length() };
        velocity * -(self.linear + self.quadratic * speed)
    }

    /// The rate, per second, at which the velocity of a ball relaxes. Other forces give the ball the acceleration `pull`.
    pub fn rate(self, mass: f64, speed: f64, pull: f64) -> f64 {
        ((self.linear + 2.0 * self.quadratic * speed) / mass).max((self.quadratic * pull / mass).sqrt())
    }
}

/// The linear and the quadratic coefficient that a ball states itself. It takes the scene's for any that it does not.
pub type OwnDrag = [Option<f64>; 2];

/// Each ball's own drag, by handle. The list ends at the last ball that has had any, so it is usually empty.
#[derive(Clone, Debug, Default)]
pub struct OwnDrags(Vec<OwnDrag>);

impl OwnDrags {
    /// Whether no ball has ever had a drag of its own.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn stated_by(&self, ball: usize) -> OwnDrag {
        self.0.get(ball).copied().unwrap_or_default()
    }

    /// The drag on `ball` in a scene whose own drag is `scenes`.
    #[inline]
    pub fn on(&self, ball: usize, scenes: Drag) -> Drag {
        let [linear, quadratic] = self.stated_by(ball);
        Drag { linear: linear.unwrap_or(scenes.linear), quadratic: quadratic.unwrap_or(scenes.quadratic) }
    }

    pub fn set(&mut self, ball: usize, own: OwnDrag) {
        if ball >= self.0.len() {
            if own == [None; 2] {
                return;
            }
            self.0.resize(ball + 1, [None; 2]);
        }
        self.0[ball] = own;
    }
}
