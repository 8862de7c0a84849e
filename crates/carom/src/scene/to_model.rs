//! From a checked scene's keys to the engine's model.

use std::sync::Arc;

use glam::DVec2;

use super::obstacles::Finish;
use super::{ActingSide, Ball, Scene};
use crate::geometry::arc::CircularArc;
use crate::geometry::path::Path;
use crate::geometry::shape::{Face, Shape};
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, MotionMode};
use crate::model::body::{Body, Side};
use crate::model::material::Material;
use crate::model::rotation::Rotation;
use crate::model::rules::Rules;
use crate::model::sides::{Drive, SideLaw};
use crate::model::surface::Surface;
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::{LEAST_ACCELERATION, Scale};

impl Scene {
    pub(super) fn felt_gravity(&self) -> DVec2 {
        self.gravity.map(|pull| if pull.abs() < LEAST_ACCELERATION { pull * 0.0 } else { pull }).into()
    }

    /// A side that `has_acted` keeps its handle, and so goes on as one that acts.
    pub(crate) fn rules(&self, smallest_radius: f64, has_acted: &dyn Fn(Side) -> bool) -> Rules {
        let (scale, bath) = (Scale::of(smallest_radius), self.bath.unwrap_or_default());
        let acts = |side: Side| has_acted(side) || self.keys_of_side(side).acts();
        let mut rules = Rules {
            gravity: self.felt_gravity(),
            rest_speed: self.rest_speed,
            law: self.impact_law,
            floor_resistance: self.floor_resistance,
            table_resistance: self.table_resistance,
            spin_resistance: self.spin_resistance,
            sides: [None; 4],
            piston_pull: 0.0,
            bath_temperature: bath.temperature,
            bath_rate: bath.rate,
            seed: self.seed,
            crowd_overlap: self.crowd_overlap,
            surfaces: Arc::new(self.surfaces(scale, &acts)),
            floor: self.sides.floor,
            space: self.space(),
            smallest_radius,
            scale,
        };
        for (side, _) in self.sides.solid_sides().filter(|&(side, _)| acts(side)) {
            rules.set_side(side, self.keys_of_side(side).law());
        }
        rules
    }

    pub(crate) fn keys_of_side(&self, side: Side) -> ActingSide {
        self.side.get(side).unwrap_or_default()
    }

    fn space(&self) -> Space {
        Space::new(self.sides.corners(), self.sides.wrap_mask())
    }

    /// That of a body with this restitution, friction and rolling resistance of its own.
    pub(crate) fn material(&self, [restitution, friction, rolling_resistance]: [Option<f64>; 3]) -> Material {
        Material {
            restitution: restitution.unwrap_or(self.restitution),
            friction: friction.unwrap_or(self.friction),
            rolling_resistance: rolling_resistance.unwrap_or(self.rolling_resistance),
        }
    }

    pub(super) fn surfaces(&self, scale: Scale, acts: &dyn Fn(Side) -> bool) -> Surfaces {
        let sides = self.sides.solid_sides().map(|(side, coordinate)| {
            let ActingSide { restitution, friction, rolling_resistance, .. } = self.keys_of_side(side);
            let shape = Shape::Side(side.wall(if acts(side) { 0.0 } else { coordinate }));
            let material = self.material([restitution, friction, rolling_resistance]);
            let mut surface = Surface::new(Body::Side(side), shape, material);
            surface.is_acting = acts(side);
            surface
        });
        let solid = self.obstacles().filter(|&body| self.finish_of(body).solid);
        self.surfaces_with(sides.collect(), &solid.collect::<Vec<_>>(), scale)
    }

    /// Those of one obstacle alone, solid or not.
    pub(crate) fn surfaces_of(&self, obstacle: Body, scale: Scale) -> Surfaces {
        self.surfaces_with(Vec::new(), &[obstacle], scale)
    }

    fn surfaces_with(&self, mut all: Vec<Surface>, obstacles: &[Body], scale: Scale) -> Surfaces {
        let mut round = Vec::new();
        for &body in obstacles {
            let Finish { restitution, friction, rolling_resistance, .. } = self.finish_of(body);
            let material = self.material([restitution, friction, rolling_resistance]);
            for shape in self.shapes_of(body) {
                let list = if shape.ends().is_some() { &mut all } else { &mut round };
                list.push(Surface::new(body, shape, material));
            }
        }
        Surfaces::new(all, round.into_iter(), self.space(), scale)
    }

    /// Without the corners of a rail or an arc.
    pub(crate) fn shapes_of(&self, obstacle: Body) -> Vec<Shape> {
        vec![match obstacle {
            Body::Rail(rail) => {
                let segments = self.rails[rail].points.windows(2).filter(|ends| ends[0] != ends[1]);
                return segments
                    .map(|ends| Shape::Face(Face::between(ends[0].into(), ends[1].into())))
                    .collect();
            }
            Body::Arc(arc) => {
                let (arc, centre) = (&self.arcs[arc], self.arcs[arc].position.into());
                match arc.span() {
                    360.0.. => Shape::Ring { centre, radius: arc.radius },
                    span => Shape::Arc(CircularArc::new(centre, arc.radius, arc.degrees[0], span)),
                }
            }
            Body::Peg(peg) => {
                Shape::Peg { centre: self.pegs[peg].position.into(), radius: self.pegs[peg].radius }
            }
            Body::Ring(ring) => {
                Shape::Ring { centre: self.rings[ring].position.into(), radius: self.rings[ring].radius }
            }
            other => unreachable!("{other:?} is no obstacle"),
        }]
    }

    pub(crate) fn add_to(&self, balls: &mut Balls, ball: &Ball, now: Time) {
        let Material { restitution, friction, rolling_resistance } =
            self.material([ball.restitution, ball.friction, ball.rolling_resistance]);
        let (position, inertia, spin) = (ball.position.into(), ball.inertia, ball.spin);
        let handle = balls.push([ball.radius, ball.mass, restitution], now, position, ball.velocity.into());
        balls.set_rotation(
            handle,
            Rotation { friction, rolling_resistance, inertia, spin, start: now, ..Rotation::SMOOTH },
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

impl ActingSide {
    /// Whether it is more than a fixed wall with a material of its own.
    pub(crate) fn acts(&self) -> bool {
        self.velocity != 0.0 || self.amplitude != 0.0 || self.law() != SideLaw::default()
    }

    pub(crate) fn law(&self) -> SideLaw {
        let Self { slide, mass, force, temperature, .. } = *self;
        SideLaw { slide, mass, force, temperature }
    }

    pub(crate) fn drive(&self) -> Drive {
        let Self { velocity, amplitude, frequency, .. } = *self;
        if amplitude == 0.0 { Drive::Steady { velocity } } else { Drive::Shaken { amplitude, frequency } }
    }
}
