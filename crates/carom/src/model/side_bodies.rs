//! How the rules make bodies of the sides that act.

use glam::DVec2;

use super::balls::{Balls, MotionMode};
use super::body::{Body, BodyId, Side};
use super::fixtures::Fixture;
use super::material::BodyMaterial;
use super::rigid_body::RigidBody;
use super::rules::Rules;
use super::sides::{ActingSide, Room};
use super::twist::Twist;
use crate::geometry::path::Path;
use crate::geometry::time::Time;

impl Balls {
    /// Appends each side that acts by these `rules` and has no handle yet. It stands still at its `place`.
    pub fn add_sides(&mut self, rules: &Rules, place: &dyn Fn(Side) -> f64, now: Time) {
        for side in Side::ALL {
            if !rules.fixtures.law(Body::Side(side)).is_fixed()
                && self.sides.all.iter().all(|acting| acting.side != side)
            {
                self.add_side(side, place(side), rules, now);
            }
        }
    }

    fn add_side(&mut self, side: Side, origin: f64, rules: &Rules, now: Time) {
        let radius = Some(rules.smallest_radius).filter(|radius| radius.is_finite()).unwrap_or(1.0);
        let path = Path::endless(now, side.direction() * origin, DVec2::ZERO, DVec2::ZERO);
        self.close_growth(now);
        let handle = self.push([radius, 1.0], now, path.position, path.velocity);
        self.constrain(handle, &path, MotionMode::Side);
        self.make_side(handle, side, origin);
    }

    /// Takes `handle` from the balls, and gives it to a side. It then needs [`Balls::refresh_sides`].
    pub fn make_side(&mut self, handle: usize, side: Side, origin: f64) -> &mut ActingSide {
        self.indices.remove(handle);
        self.sides.all.push(ActingSide {
            side,
            handle,
            fixture: 0,
            origin,
            force_origin: origin,
            shake: None,
            room: Room::default(),
            is_stopped: false,
            is_in_step: false,
            body: RigidBody::fixed(BodyId::Ball(handle), DVec2::ZERO, BodyMaterial::NONE),
            rim: 0.0,
            acceleration: DVec2::ZERO,
        });
        self.sides.all.last_mut().expect("it has just been added")
    }

    /// Works out again what follows from the rules, which have a surface and a law for each side here.
    pub fn refresh_sides(&mut self, rules: &Rules) {
        for entry in 0..self.sides.all.len() {
            let ActingSide { side, handle, is_stopped, .. } = self.sides.all[entry];
            let surface = rules.fixtures.pieces_of(Body::Side(side))[0];
            let Fixture { material, law, .. } = *rules.fixtures.owner(surface);
            let (mass, radius) = (if is_stopped { None } else { law.mass() }, self.radius(handle));
            let acting = &mut self.sides.all[entry];
            acting.fixture = rules.fixtures.surfaces[surface].fixture;
            acting.body = RigidBody {
                radius,
                mass: mass.unwrap_or(0.0),
                field: rules.piston_acceleration(side, law),
                inverse_mass: Twist::linear(side.direction() * mass.map_or(0.0, f64::recip)),
                ..RigidBody::fixed(BodyId::Surface(surface), DVec2::ZERO, material)
            };
            // A contact's tangent is its normal turned left, and a rim's speed counts against that.
            acting.rim = -law.slide * side.normal().perp().element_sum();
            acting.acceleration = if is_stopped { DVec2::ZERO } else { rules.piston_acceleration(side, law) };
        }
    }

    /// The sides that act and are no further than `margin` from touching a ball, each with its gap.
    pub fn sides_near(
        &self,
        centre: DVec2,
        radius: f64,
        margin: f64,
        now: Time,
    ) -> impl Iterator<Item = (&ActingSide, f64)> {
        let gaps = self
            .sides
            .all
            .iter()
            .map(move |side| (side, side.gap(self.path(side.handle).at(now).0, centre, radius)));
        gaps.filter(move |&(_, gap)| gap <= margin)
    }
}
