//! Restitution, friction and rolling resistance: the values set on each body, and how a contact combines them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::body::Body;

/// The values that act at a contact.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub restitution: f64,
    /// Coulomb's coefficient of friction, μ.
    pub friction: f64,
    /// The largest torque that resists rolling, divided by the normal force and by the radius.
    pub rolling_resistance: f64,
}

impl Material {
    pub const fn smooth(restitution: f64) -> Self {
        Self { restitution, friction: 0.0, rolling_resistance: 0.0 }
    }

    /// Whether a contact of this material can change a spin.
    pub fn is_rough(self) -> bool {
        self.friction > 0.0 || self.rolling_resistance > 0.0
    }
}

/// The restitution, friction and rolling resistance that the scene sets on a body or a `[[pair]]`. An unset value is
/// stored as infinity, so that taking the smaller of two values picks one that is set, if either is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedValues([f64; 3]);

impl StatedValues {
    pub const NONE: Self = Self([f64::INFINITY; 3]);

    pub fn new(values: [Option<f64>; 3]) -> Self {
        Self(values.map(|value| value.unwrap_or(f64::INFINITY)))
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self(std::array::from_fn(|key| if self.0[key] < other.0[key] { self.0[key] } else { other.0[key] }))
    }

    /// Takes each value that is not stated from `fallback`.
    #[inline(always)]
    fn or(self, fallback: Self) -> Self {
        Self(std::array::from_fn(
            |key| if self.0[key] < f64::INFINITY { self.0[key] } else { fallback.0[key] },
        ))
    }
}

/// The index of a species among the species that appear in any `[[pair]]`.
pub type PairedSpecies = u32;

/// The material of one body, from which the values of its contacts follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyMaterial {
    pub values: StatedValues,
    pub species: Option<PairedSpecies>,
}

impl BodyMaterial {
    pub const NONE: Self = Self { values: StatedValues::NONE, species: None };
}

/// The second member of a `[[pair]]`, whose first member is a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Partner {
    Species(PairedSpecies),
    /// A side or an obstacle.
    Fixture(Body),
}

/// The material values that belong to no single body: the scene's defaults and its `[[pair]]` tables.
#[derive(Clone, Debug)]
pub struct Materials {
    /// The scene's default values. All three are set.
    pub scene: StatedValues,
    /// The values of each `[[pair]]`. A pair of two species is listed in both orders.
    pub pairs: Arc<BTreeMap<(PairedSpecies, Partner), StatedValues>>,
}

impl Materials {
    /// Returns a contact's material. Each value is its `[[pair]]`'s, or else the smaller one set on its bodies, or else
    /// the scene's. `body` returns the other body, and is called only if the ball's species is in a pair.
    #[inline(always)]
    pub fn of_contact(
        &self,
        ball: BodyMaterial,
        other: BodyMaterial,
        body: impl FnOnce() -> Body,
    ) -> Material {
        let mut values = ball.values.smaller(other.values).or(self.scene);
        if let Some(species) = ball.species {
            values = self.of_pair(species, other.species, body()).or(values);
        }
        let [restitution, friction, rolling_resistance] = values.0;
        Material { restitution, friction, rolling_resistance }
    }

    #[inline(never)]
    fn of_pair(&self, species: PairedSpecies, others: Option<PairedSpecies>, other: Body) -> StatedValues {
        let partner = others.map_or(Partner::Fixture(other), Partner::Species);
        self.pairs.get(&(species, partner)).copied().unwrap_or(StatedValues::NONE)
    }
}

/// The distinct materials of a world's balls, so that each ball stores only a number. Number 0 sets no values.
#[derive(Clone, Debug)]
pub struct Palette {
    materials: Vec<BodyMaterial>,
    numbers: BTreeMap<([u64; 3], Option<PairedSpecies>), u32>,
}

impl Default for Palette {
    fn default() -> Self {
        Self { materials: vec![BodyMaterial::NONE], numbers: BTreeMap::new() }
    }
}

impl Palette {
    /// Returns the number of `material`, and adds the material to the palette if it is new.
    pub fn number_of(&mut self, material: BodyMaterial) -> u32 {
        if material == BodyMaterial::NONE {
            return 0;
        }
        *self.numbers.entry((material.values.0.map(f64::to_bits), material.species)).or_insert_with(|| {
            self.materials.push(material);
            self.materials.len() as u32 - 1
        })
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> BodyMaterial {
        self.materials[number as usize]
    }
}
