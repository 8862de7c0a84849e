#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub restitution: f64,
    /// Coulomb's coefficient.
    pub friction: f64,
    /// The most torque that resists rolling, over the normal force and the radius.
    pub rolling_resistance: f64,
}

impl Material {
    pub const fn smooth(restitution: f64) -> Self {
        Self { restitution, friction: 0.0, rolling_resistance: 0.0 }
    }

    /// Whether a contact of it acts on spins.
    pub fn is_rough(self) -> bool {
        self.friction > 0.0 || self.rolling_resistance > 0.0
    }

    /// The material of a contact between bodies of these two.
    #[inline(always)]
    pub fn mixed_with(self, other: Self) -> Self {
        Self {
            restitution: self.restitution.min(other.restitution),
            friction: self.friction.min(other.friction),
            rolling_resistance: self.rolling_resistance.min(other.rolling_resistance),
        }
    }
}
