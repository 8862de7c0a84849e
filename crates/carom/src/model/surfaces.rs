//! Everything fixed that a ball can touch: the box's sides, pegs, rails and rings.

use glam::DVec2;

use super::rails::add_corners;
use crate::geometry::shape::{ContactGeometry, Shape, Wall};
use crate::geometry::space::Space;
use crate::geometry::tree::Tree;
use crate::model::body::{Body, Side};
use crate::model::tolerance::{GapLimits, SAME_NORMAL, Scale};

#[derive(Clone, Debug)]
pub struct Surface {
    /// What the scene calls it. A rail has many surfaces.
    pub body: Body,
    pub shape: Shape,
    pub restitution: f64,
    pub friction: f64,
    pub(super) magnitude: f64,
    /// The surfaces that a ball cannot reach while it slides round this corner, or inside this ring.
    pub(super) hidden: Vec<usize>,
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
    pub fn new(body: Body, shape: Shape, restitution: f64, friction: f64) -> Self {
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
    /// `all` has the sides and then the faces of the rails, whose corners this adds. `round` has the rest.
    pub fn new(
        mut all: Vec<Surface>,
        round: impl Iterator<Item = Surface>,
        space: Space,
        scale: Scale,
    ) -> Self {
        let wall = |surface: &Surface| if let Shape::Side(wall) = surface.shape { Some(wall) } else { None };
        let walls: Vec<Wall> = all.iter().map_while(wall).collect();
        add_corners(&walls, scale, &mut all);
        for mut surface in round {
            if let Shape::Ring { centre, radius } = surface.shape {
                let slack = surface.limits(scale, 0.0).slack();
                surface.hidden =
                    (0..walls.len()).filter(|&side| walls[side].gap(centre, radius) >= -slack).collect();
            }
            all.push(surface);
        }
        let obstacles = Tree::new(walls.len()..all.len(), &|index| all[index].shape.bounds());
        Self { all, sides: walls.len(), obstacles, space, scale }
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
            if side.shape.contact(position, reach).gap <= side.limits(self.scale, reach).touch {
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
            let stance = shape.contact(image, radius);
            if stance.gap <= limits.touch && shape.faces(image, limits.touch) {
                found.push((index, stance, limits));
            }
        });
        found.sort_by_key(|&(index, ..)| index);
        found.dedup_by_key(|&mut (index, ..)| index);
        let mut kept: Vec<(usize, ContactGeometry, GapLimits)> = Vec::new();
        for &(index, stance, limits) in &found {
            if found
                .iter()
                .any(|(other, stance, _)| self.all[*other].hides(stance.curvature).contains(&index))
            {
                continue;
            }
            let is_twin = |(other, others, _): &&mut (usize, ContactGeometry, GapLimits)| {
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
            let gap = self.all[index].shape.contact(self.image_near(index, position), radius).gap;
            gap < -self.all[index].limits(self.scale, radius).removal_depth()
        })
    }
}
