//! Looks up any body at one moment, whether it is a ball, a side or an obstacle, and whether or not it moves.

use glam::DVec2;

use super::balls::Balls;
use super::body::{BodyId, JointId};
use super::fixture_store::Fixtures;
use super::joints::JointEnd;
use super::material::BodyMaterial;
use super::placed_surfaces::PlacedSurfaces;
use super::rigid_body::RigidBody;

use super::twist::Twist;

use crate::geometry::Time;

#[derive(Clone, Copy)]
pub struct Bodies<'a> {
    pub fixtures: &'a Fixtures,
    pub balls: &'a Balls,
    pub now: Time,
}

impl<'a> Bodies<'a> {
    /// A body with its position, material and inverse mass. For a joint, this is the body at its far end.
    #[inline(always)]
    pub fn get(&self, id: BodyId) -> RigidBody {
        match id {
            BodyId::Ball(ball) => self.balls.body(ball, self.now),
            BodyId::Surface(surface) => match self.handle_of(surface) {
                Some(handle) => RigidBody { id, ..self.balls.fixture_body(handle, self.now) },
                None => RigidBody::fixed(id, self.origin_of(surface), self.fixtures.owner(surface).material),
            },
            BodyId::Joint(joint) => self.far_end(joint),
        }
    }

    /// The position that stands for a surface without a handle: the pivot of a mover, and otherwise zero.
    #[inline(always)]
    fn origin_of(&self, surface: usize) -> DVec2 {
        self.fixtures
            .surfaces
            .mover_of(surface)
            .map_or(DVec2::ZERO, |mover| mover.travel.at(self.now).pivot.into())
    }

    #[cold]
    fn far_end(&self, joint: JointId) -> RigidBody {
        match self.balls.joints[joint].far_end {
            JointEnd::Ball(ball) => self.balls.body(ball, self.now),
            JointEnd::Anchor(point) => RigidBody::fixed(BodyId::Joint(joint), point, BodyMaterial::NONE),
        }
    }

    /// The handle of the fixture that a surface belongs to, or `None` if that fixture is fixed.
    #[inline(always)]
    fn handle_of(&self, surface: usize) -> Option<usize> {
        self.balls.handle_of_fixture(self.fixtures.surfaces[surface].fixture)
    }

    /// The handle of a ball or of a piston. Returns `None` for any other body, since no contact can move it.
    pub fn movable_handle(&self, id: BodyId) -> Option<usize> {
        let BodyId::Surface(surface) = id else { return id.ball() };
        self.handle_of(surface).filter(|&handle| self.balls.body(handle, self.now).is_movable())
    }

    /// A surface's velocity and acceleration, including its belt's. `None` if `id` is fixed or is not a surface.
    #[inline]
    pub fn surface_motion(&self, id: BodyId) -> Option<(Twist, Twist)> {
        let BodyId::Surface(surface) = id else { return None };
        let handle = self.handle_of(surface)?;
        Some((self.balls.velocity(handle, self.now), self.balls.acceleration(handle)))
    }

    /// The surfaces of the sides and obstacles at their current positions, ready to be searched.
    pub fn surfaces(&self) -> PlacedSurfaces<'a> {
        PlacedSurfaces { surfaces: &self.fixtures.surfaces, balls: self.balls, now: self.now }
    }
}
