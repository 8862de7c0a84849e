//! From a checked scene's keys to the engine's model.

use std::sync::Arc;

use glam::DVec2;

use super::{Ball, Scene};
use crate::geometry::path::Path;
use crate::geometry::shape::Face;
use crate::geometry::shape::Shape;
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::Body;
use crate::model::rotation::Rotation;
use crate::model::rules::Rules;
use crate::model::surface::Surface;
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::{LEAST_ACCELERATION, Scale};

impl Scene {
    pub(super) fn felt_gravity(&self) -> DVec2 {
        self.gravity.map(|pull| if pull.abs() < LEAST_ACCELERATION { pull * 0.0 } else { pull }).into()
    }

    pub(crate) fn rules(&self, smallest_radius: f64) -> Rules {
        let scale = Scale::of(smallest_radius);
        Rules {
            gravity: self.felt_gravity(),
            rest_speed: self.rest_speed,
            law: self.impact_law,
            floor_resistance: self.floor_resistance,
            table_resistance: self.table_resistance,
            crowd_overlap: self.crowd_overlap,
            surfaces: Arc::new(self.surfaces(scale)),
            floor: self.sides.floor,
            space: self.space(),
            smallest_radius,
            scale,
        }
    }

    fn space(&self) -> Space {
        Space::new(self.sides.corners(), self.sides.wrap_mask())
    }

    pub(super) fn surfaces(&self, scale: Scale) -> Surfaces {
        let surface = |body, shape, restitution: Option<f64>, friction: Option<f64>| {
            Surface::new(
                body,
                shape,
                restitution.unwrap_or(self.restitution),
                friction.unwrap_or(self.friction),
            )
        };
        let sides = (self.sides.coordinates().filter(|_| !self.sides.periodic)).map(|(side, coordinate)| {
            surface(Body::Side(side), Shape::Side(side.wall(coordinate)), None, None)
        });
        let faces = self.rails.iter().enumerate().flat_map(|(index, rail)| {
            rail.points.windows(2).filter(|ends| ends[0] != ends[1]).map(move |ends| {
                let shape = Shape::Face(Face::between(ends[0].into(), ends[1].into()));
                surface(Body::Rail(index), shape, rail.restitution, rail.friction)
            })
        });
        let pegs = self.pegs.iter().enumerate().map(|(index, peg)| {
            let shape = Shape::Peg { centre: peg.position.into(), radius: peg.radius };
            surface(Body::Peg(index), shape, peg.restitution, peg.friction)
        });
        let rings = self.rings.iter().enumerate().map(|(index, ring)| {
            let shape = Shape::Ring { centre: ring.position.into(), radius: ring.radius };
            surface(Body::Ring(index), shape, ring.restitution, ring.friction)
        });
        Surfaces::new(sides.chain(faces).collect(), pegs.chain(rings), self.space(), scale)
    }

    pub(crate) fn add_to(&self, balls: &mut Balls, ball: &Ball, now: Time) {
        let restitution = ball.restitution.unwrap_or(self.restitution);
        let position = ball.position.into();
        let handle = balls.push([ball.radius, ball.mass, restitution], now, position, ball.velocity.into());
        let (friction, inertia) = (ball.friction.unwrap_or(self.friction), ball.inertia);
        balls.set_rotation(
            handle,
            Rotation { friction, inertia, spin: ball.spin, start: now, ..Rotation::SMOOTH },
        );
        if ball.sticky.unwrap_or(self.sticky) {
            balls.joints.make_sticky(handle);
        }
        if ball.held {
            let still = Path::endless(now, position, DVec2::ZERO, DVec2::ZERO);
            balls.constrain(handle, &still, MotionMode::Held);
        }
    }
}
