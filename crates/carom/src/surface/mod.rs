//! Everything fixed that a ball can touch: the box's sides, pegs, rails and rings.

mod rails;
mod shape;
mod tree;

use glam::DVec2;

pub use self::shape::{Face, Shape, Stance};
pub use self::tree::Tree;
use crate::body::{Body, Side};
use crate::order::sort_by_key;
use crate::scene::Scene;
use crate::space::Space;
use crate::tolerance::{GapLimits, SAME_NORMAL, Scale};

#[derive(Clone, Debug)]
pub struct Surface {
    /// What the scene calls it. A rail has many surfaces.
    pub body: Body,
    pub shape: Shape,
    pub restitution: f64,
    pub friction: f64,
    magnitude: f64,
    /// The surfaces that a ball cannot reach while it slides round this corner, or inside this ring.
    hidden: Vec<usize>,
}

/// A surface is known by its index. The sides come first.
#[derive(Clone, Debug)]
pub struct Surfaces {
    all: Vec<Surface>,
    sides: usize,
    obstacles: Tree,
    space: Space,
    scale: Scale,
}

impl Surface {
    fn new(scene: &Scene, body: Body, shape: Shape, [restitution, friction]: [Option<f64>; 2]) -> Self {
        let (restitution, friction) =
            (restitution.unwrap_or(scene.restitution), friction.unwrap_or(scene.friction));
        Self { body, magnitude: shape.magnitude(), shape, restitution, friction, hidden: Vec::new() }
    }

    #[inline(always)]
    pub fn limits(&self, scale: Scale, radius: f64) -> GapLimits {
        scale.limits(self.magnitude + radius)
    }

    pub fn is_floor(&self) -> bool {
        self.body == Body::Side(Side::Floor)
    }

    /// What a ball in contact with it, at this curvature, need not watch for.
    pub fn hides(&self, curvature: f64) -> &[usize] {
        if matches!(self.shape, Shape::Ring { .. }) && curvature > 0.0 { &[] } else { &self.hidden }
    }

    fn is_straight_or_corner(&self) -> bool {
        matches!(self.body, Body::Side(_) | Body::Rail(_))
    }
}

impl std::ops::Index<usize> for Surfaces {
    type Output = Surface;

    fn index(&self, index: usize) -> &Surface {
        &self.all[index]
    }
}

impl Surfaces {
    pub fn new(scene: &Scene, scale: Scale) -> Self {
        let walls: Vec<_> = scene.sides.walls().filter(|_| !scene.sides.periodic).collect();
        let mut all: Vec<Surface> = walls
            .iter()
            .map(|&w| Surface::new(scene, Body::Side(w.side), Shape::Side(w), [None; 2]))
            .collect();
        rails::add(scene, &walls, scale, &mut all);
        for (index, peg) in scene.pegs.iter().enumerate() {
            let shape = Shape::Peg { centre: peg.position.into(), radius: peg.radius };
            all.push(Surface::new(scene, Body::Peg(index), shape, [peg.restitution, peg.friction]));
        }
        for (index, ring) in scene.rings.iter().enumerate() {
            let (centre, radius) = (ring.position.into(), ring.radius);
            let shape = Shape::Ring { centre, radius };
            let mut ring = Surface::new(scene, Body::Ring(index), shape, [ring.restitution, ring.friction]);
            let slack = ring.limits(scale, 0.0).slack();
            ring.hidden =
                (0..walls.len()).filter(|&side| walls[side].gap(centre, radius) >= -slack).collect();
            all.push(ring);
        }
        let obstacles = Tree::new(walls.len()..all.len(), &|index| all[index].shape.bounds());
        Self { all, sides: walls.len(), obstacles, space: Space::of(&scene.sides), scale }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn sides(&self) -> &[Surface] {
        &self.all[..self.sides]
    }

    pub fn obstacles(&self) -> &Tree {
        &self.obstacles
    }

    /// Points of a surface that are closer than this are one.
    pub fn rounding(&self, index: usize) -> f64 {
        self.all[index].limits(self.scale, 0.0).touch
    }

    /// Calls `visit` with each surface that may lie within `reach` of `position`, and with the image of
    /// `position` that is near it.
    pub fn near(&self, position: DVec2, reach: f64, visit: &mut dyn FnMut(usize, DVec2)) {
        for (index, side) in self.sides().iter().enumerate() {
            if side.shape.stance(position, reach).gap <= side.limits(self.scale, reach).touch {
                visit(index, position);
            }
        }
        if !self.obstacles.is_empty() {
            let reach = reach + self.scale.limits(position.abs().max_element() + reach).touch;
            for periods in self.space.images(position) {
                self.obstacles.near(position - periods, reach, &mut |index| visit(index, position - periods));
            }
        }
    }

    /// The image of `position` that is nearest to a surface.
    #[inline(always)]
    pub fn image_near(&self, index: usize, position: DVec2) -> DVec2 {
        if self.space.is_periodic() { self.periodic_image_near(index, position) } else { position }
    }

    fn periodic_image_near(&self, index: usize, position: DVec2) -> DVec2 {
        let distance = |image: &DVec2| self.all[index].shape.nearest(*image).distance_squared(*image);
        let images = self.space.images(position).map(|periods| position - periods);
        images.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(position)
    }

    /// The surfaces that touch or overlap a ball, in order. Where several touch it at one point, as at a
    /// joint, only one is listed.
    pub fn touching(&self, position: DVec2, radius: f64) -> Vec<usize> {
        let mut found = Vec::new();
        self.near(position, radius, &mut |index, image| {
            let (shape, limits) = (&self.all[index].shape, self.all[index].limits(self.scale, radius));
            let stance = shape.stance(image, radius);
            if stance.gap <= limits.touch && shape.faces(image, limits.touch) {
                found.push((index, stance, limits));
            }
        });
        sort_by_key(&mut found, |&(index, ..)| index);
        found.dedup_by_key(|&mut (index, ..)| index);
        let mut kept: Vec<(usize, Stance, GapLimits)> = Vec::new();
        for &(index, stance, limits) in &found {
            if found
                .iter()
                .any(|(other, stance, _)| self.all[*other].hides(stance.curvature).contains(&index))
            {
                continue;
            }
            let is_twin = |(other, others, _): &&mut (usize, Stance, GapLimits)| {
                self.all[index].is_straight_or_corner()
                    && self.all[*other].is_straight_or_corner()
                    && stance.normal.distance(others.normal) <= SAME_NORMAL
            };
            match kept.iter_mut().find(is_twin) {
                Some(twin) if stance.gap < twin.1.gap - limits.slack() => *twin = (index, stance, limits),
                Some(_) => {}
                None => kept.push((index, stance, limits)),
            }
        }
        kept.into_iter().map(|(index, ..)| index).collect()
    }

    /// Whether a ball here would overlap a surface.
    pub fn overlaps(&self, position: DVec2, radius: f64) -> bool {
        self.touching(position, radius).into_iter().any(|index| {
            let gap = self.all[index].shape.stance(self.image_near(index, position), radius).gap;
            gap < -self.all[index].limits(self.scale, radius).removal_depth()
        })
    }
}
