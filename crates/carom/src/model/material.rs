#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub restitution: f64,
    /// Coulomb's coefficient.
    pub friction: f64,
}

impl Material {
    /// The material of a contact between bodies of these two.
    #[inline(always)]
    pub fn mixed_with(self, other: Self) -> Self {
        Self {
            restitution: self.restitution.min(other.restitution),
            friction: self.friction.min(other.friction),
        }
    }
}
