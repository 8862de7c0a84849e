//! Gives each side that acts a handle among the balls, and a body that follows from its fixture.

use glam::DVec2;

use super::balls::Balls;
use super::body::{Body, BodyId, Side};
use super::fixture_store::Fixture;
use super::rigid_body::RigidBody;
use super::rules::Rules;
use super::sides::ActingSide;
use super::twist::Twist;
use crate::geometry::{Path, Time};

impl Balls {
    /// Gives a handle to each side that acts under `rules` and has none yet. It starts at rest at `origin_of(side)`.
    pub fn add_sides(&mut self, rules: &Rules, origin_of: &dyn Fn(Side) -> f64, now: Time) {
        let unit_of_length = if rules.smallest_radius.is_finite() { rules.smallest_radius } else { 1.0 };
        for side in Side::ALL {
            if !rules.fixtures.law(Body::Side(side)).is_fixed() && self.sides.get(side).is_none() {
                let path = Path::still(now, side.direction() * origin_of(side));
                self.close_growth(now);
                let handle = self.push([unit_of_length, 1.0], now, path.position, path.velocity);
                self.make_side(ActingSide::new(side, handle, origin_of(side)), &path);
            }
        }
    }

    /// Rebuilds the body of each side that acts from its fixture. A piston that has stopped becomes immovable.
    pub fn refresh_sides(&mut self, rules: &Rules) {
        for entry in 0..self.sides.all.len() {
            let radius = self.first_radius(self.sides.all[entry].handle);
            let acting @ &mut ActingSide { side, .. } = &mut self.sides.all[entry];
            let surface = rules.fixtures.pieces_of(Body::Side(side))[0];
            let Fixture { material, law, .. } = *rules.fixtures.owner(surface);
            let mass = if acting.is_stopped { None } else { law.mass() };
            acting.fixture = rules.fixtures.surfaces[surface].fixture;
            acting.body = RigidBody {
                radius,
                mass: mass.unwrap_or(0.0),
                field: rules.piston_acceleration(side, law),
                inverse_mass: Twist::linear(side.direction() * mass.map_or(0.0, f64::recip)),
                ..RigidBody::fixed(BodyId::Surface(surface), DVec2::ZERO, material)
            };
            // A contact's tangent is its normal turned anticlockwise, and a rim speed is positive against the tangent.
            acting.rim = -law.slide * side.normal().perp().element_sum();
        }
    }

    /// The sides that act and that are within `margin` of a ball with this `centre` and `radius`.
    pub fn sides_near(
        &self,
        centre: DVec2,
        radius: f64,
        margin: f64,
        now: Time,
    ) -> impl Iterator<Item = &ActingSide> {
        let gap = move |side: &ActingSide| side.gap(self.path(side.handle).at(now).0, centre, radius);
        self.sides.all.iter().filter(move |side| gap(side) <= margin)
    }
}
