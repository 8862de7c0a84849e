use glam::DVec2;

use crate::body::Wall;
use crate::scene::{ImpactLaw, Scene};
use crate::space::Space;
use crate::tolerance::Scale;

/// The constants of a running world.
#[derive(Clone, Debug)]
pub struct Rules {
    pub gravity: DVec2,
    /// That of the box, and of every ball without its own.
    pub restitution: f64,
    pub rest_speed: f64,
    pub law: ImpactLaw,
    pub floor_resistance: f64,
    pub walls: Vec<Wall>,
    pub floor: Option<f64>,
    pub space: Space,
    pub scale: Scale,
}

impl Rules {
    pub fn new(scene: &Scene, radii: impl Iterator<Item = f64>) -> Self {
        Self {
            gravity: scene.gravity.into(),
            restitution: scene.restitution,
            rest_speed: scene.rest_speed,
            law: scene.impact_law,
            floor_resistance: scene.floor_resistance,
            walls: scene.sides.walls().filter(|_| !scene.sides.periodic).collect(),
            floor: scene.sides.floor,
            space: Space::of(&scene.sides),
            scale: Scale::of(radii.reduce(f64::min).unwrap_or(1.0)),
        }
    }

    /// Kinetic plus potential energy of one kilogram, measured from where the ball would touch the floor.
    pub fn energy_per_mass(&self, position: DVec2, velocity: DVec2, radius: f64) -> f64 {
        let lowest = self.floor.map_or(0.0, |floor| floor + radius);
        0.5 * velocity.length_squared() - self.gravity.dot(position - DVec2::new(0.0, lowest))
    }
}
