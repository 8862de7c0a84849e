use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::balls::Balls;
use super::bodies::Bodies;
use super::body::{Body, BodyId, Side};

use super::detectors::Detector;
use super::fixture_store::{FixtureLaw, Fixtures};
use super::forces::Forces;
use super::material::{Material, Materials};
use super::rigid_body::RigidBody;
use super::state::BallState;
use super::tolerance::{LONGEST_STRIDE, STEPS_IN_A_BATH_TURN, STEPS_IN_A_FALL, Scale};
use super::twist::Twist;
use crate::geometry::{Space, Time};
use std::sync::Arc;

/// How an impact spreads through balls that touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ImpactLaw {
    /// The blow travels from contact to contact, as in a Newton's cradle.
    Wave,
    /// The whole set compresses and rebounds together.
    Shared,
}

/// The parameters of a running world. They stay constant unless an edit or a scheduled change replaces them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub forces: Forces,
    pub rest_speed: f64,
    pub law: ImpactLaw,
    pub materials: Materials,
    pub bath_temperature: f64,
    /// The mean number of times per second that the heat bath redraws each ball's velocity. Zero without a bath.
    pub bath_rate: f64,
    pub seed: u64,
    pub crowd_overlap: f64,
    pub fixtures: Fixtures,
    pub detectors: Arc<[Detector]>,
    /// The space at the engine's clock. Only shear changes it.
    pub space: Space,
    /// The smallest radius of any ball that the world has had. It sets the `scale`.
    pub smallest_radius: f64,
    pub scale: Scale,
}

impl Rules {
    #[inline(always)]
    pub fn body(&self, other: BodyId) -> Body {
        match other {
            BodyId::Ball(ball) => Body::Ball(ball),
            BodyId::Surface(surface) => self.fixtures.surfaces[surface].name,
            BodyId::Joint(joint) => joint.body(),
        }
    }

    /// Whether `body` is a floor that resists the balls that it carries.
    pub fn resists(&self, body: BodyId) -> bool {
        self.forces.floor_resistance > 0.0 && self.body(body) == Body::Side(Side::Floor)
    }

    #[inline(always)]
    pub fn bodies<'a>(&'a self, balls: &'a Balls, now: Time) -> Bodies<'a> {
        Bodies { fixtures: &self.fixtures, balls, now }
    }

    /// The law of the fixture that `body` is part of. Returns the law of a fixed fixture for a ball or a joint.
    pub fn law_of(&self, body: BodyId) -> FixtureLaw {
        if let BodyId::Surface(surface) = body { self.fixtures.owner(surface).law } else { FixtureLaw::FIXED }
    }

    /// The side that `body` is part of, if that side can do work or give heat. Otherwise returns `None`.
    pub fn acting_side(&self, body: BodyId) -> Option<Side> {
        match self.body(body) {
            Body::Side(side) if !self.law_of(body).is_fixed() => Some(side),
            _ => None,
        }
    }

    /// Changes the law of a fixture that is not fixed.
    pub fn set_law(&mut self, name: Body, law: FixtureLaw) {
        self.fixtures.set_law(name, law);
        let pulls = self.fixtures.acting().filter_map(|it| Some(it.law.force().abs() / it.law.mass()?));
        self.forces.piston_pull = pulls.fold(0.0, f64::max);
    }

    /// Sets the law of each fixture that has a path to `law_of` its name. A fixed law becomes `PLAIN_DRIVEN`.
    pub fn with_laws(mut self, law_of: impl Fn(Body) -> FixtureLaw) -> Self {
        for name in self.fixtures.acting().map(|fixture| fixture.name).collect::<Vec<_>>() {
            let law = law_of(name);
            self.set_law(name, if law.is_fixed() { FixtureLaw::PLAIN_DRIVEN } else { law });
        }
        self
    }

    /// Whether a contact of this material never dissipates energy.
    pub fn is_lossless(&self, material: Material) -> bool {
        material.restitution == 1.0
            && !material.is_rough()
            && self.rest_speed == 0.0
            && !self.forces.has_resistance()
    }

    /// The acceleration that a piston gets from gravity and from its constant force. Zero for any other side.
    pub fn piston_acceleration(&self, side: Side, law: FixtureLaw) -> DVec2 {
        law.mass().map_or(DVec2::ZERO, |mass| {
            side.direction() * (self.forces.gravity[side.axis()] + law.force() / mass)
        })
    }

    /// A piston's kinetic plus potential energy. Heights are measured from the floor's initial position.
    pub fn piston_energy(&self, side: Side, mass: f64, position: f64, velocity: f64) -> f64 {
        let lowest = [0.0, self.forces.floor.unwrap_or(0.0)][side.axis()];
        mass * (0.5 * velocity * velocity - self.forces.gravity[side.axis()] * (position - lowest))
    }

    /// The number of steps per second for a crowd of balls of this `radius`, whose fastest ball has this `speed`.
    pub fn step_rate(&self, pull: f64, radius: f64, speed: f64) -> f64 {
        (STEPS_IN_A_FALL * (pull / radius).sqrt())
            .max(speed / (LONGEST_STRIDE * radius))
            .max(STEPS_IN_A_BATH_TURN * self.bath_rate)
    }

    #[inline(always)]
    pub fn energy(&self, ball: &BallState) -> f64 {
        let kinetic = 0.5 * DVec2::from(ball.velocity).length_squared();
        ball.mass * (kinetic + self.forces.potential(ball.position.into(), ball.first_radius))
            + ball.spin_energy()
    }

    /// The size of the terms in a body's energy, which sets the size of its rounding error.
    pub fn energy_magnitude(&self, body: &RigidBody, velocity: Twist) -> f64 {
        let pull = self.forces.pull(if body.is_ball() { body.field.length() } else { 0.0 });
        0.5 * body.dot(velocity, velocity) + body.mass * pull * (body.position.length() + body.radius)
    }
}
