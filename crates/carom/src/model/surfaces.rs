//! The box's sides, and the pegs, rails, rings and arcs. The searches here leave out the sides that act, which may move.

use glam::DVec2;

use super::material::PairedSpecies;
use super::rails::add_corners;
use super::surface::Surface;
use crate::geometry::arc::CircularArc;
use crate::geometry::shape::{ContactGeometry, Shape, Wall};
use crate::geometry::space::Space;
use crate::geometry::tree::Tree;
use crate::model::tolerance::{GapLimits, SAME_NORMAL, Scale, TIGHT_ARC};

/// A surface is known by its index. The sides come first.
///
/// The obstacles come in *layers*, and a ball meets only one of those. The first has every solid obstacle. A species
/// that passes through some has a layer with a copy of the rest, since corners depend on which obstacles are there.
#[derive(Clone, Debug)]
pub struct Surfaces {
    all: Vec<Surface>,
    sides: usize,
    obstacles: Tree,
    /// By paired species.
    layers: Vec<u32>,
    space: Space,
    scale: Scale,
}

impl std::ops::Index<usize> for Surfaces {
    type Output = Surface;

    fn index(&self, index: usize) -> &Surface {
        &self.all[index]
    }
}

impl Surfaces {
    /// `layers` has the obstacles of each layer without their corners, and `layers_of_species` picks among those.
    pub fn new(
        mut all: Vec<Surface>,
        layers: Vec<Vec<Surface>>,
        layers_of_species: Vec<u32>,
        space: Space,
        scale: Scale,
    ) -> Self {
        let wall = |surface: &Surface| if let Shape::Side(wall) = surface.shape { Some(wall) } else { None };
        let sides = all.len();
        let (fixed, walls): (Vec<usize>, Vec<Wall>) = (0..sides)
            .filter(|&side| !all[side].is_acting)
            .filter_map(|side| Some((side, wall(&all[side])?)))
            .unzip();
        for (layer, obstacles) in (0..).zip(layers) {
            let first = all.len();
            let (with_ends, round): (Vec<_>, Vec<_>) =
                obstacles.into_iter().partition(|obstacle| obstacle.shape.ends().is_some());
            all.extend(with_ends);
            add_corners(&walls, first, scale, &mut all);
            all.extend(round);
            all[first..].iter_mut().for_each(|surface| surface.layer = Some(layer));
        }
        for surface in &mut all {
            if let Shape::Ring { centre, radius } | Shape::Arc(CircularArc { centre, radius, .. }) =
                surface.shape
            {
                let slack = surface.limits(scale, 0.0).slack();
                let around = fixed.iter().zip(&walls).filter(|(_, wall)| wall.gap(centre, radius) >= -slack);
                surface.hidden.extend(around.map(|(&side, _)| side));
            }
        }
        let obstacles = Tree::of_shapes(sides..all.len(), |index| &all[index].shape);
        Self { all, sides, obstacles, layers: layers_of_species, space, scale }
    }

    /// A copy whose [`Surfaces::near`] gives every obstacle whose rectangle is near, in an order that the
    /// rectangles alone decide.
    pub fn searched_by_rectangles(&self) -> Self {
        let obstacles = Tree::new(self.sides..self.all.len(), &|index| self.all[index].shape.bounds());
        Self { all: self.all.clone(), obstacles, layers: self.layers.clone(), ..*self }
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

    /// Whether a ball of this species can meet the surface with this index.
    #[inline(always)]
    pub fn is_solid_for(&self, index: usize, species: Option<PairedSpecies>) -> bool {
        let balls_layer = species.map_or(0, |species| self.layers[species as usize]);
        self.all[index].layer.is_none_or(|layer| layer == balls_layer)
    }

    /// Calls `visit` with each surface of any layer that may lie within `reach` of `position`, and with the image of
    /// `position` that is near it.
    pub fn near(&self, position: DVec2, reach: f64, visit: &mut dyn FnMut(usize, DVec2)) {
        for (index, side) in self.sides().iter().enumerate() {
            if !side.is_acting
                && side.shape.contact(position, reach).gap <= side.limits(self.scale, reach).touch
            {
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

    /// How a ball lies to a surface. Once it is well past the end of a face or an arc, that end is what counts.
    #[inline(always)]
    pub fn contact(&self, index: usize, position: DVec2, radius: f64) -> ContactGeometry {
        let (surface, image) = (&self.all[index], self.image_near(index, position));
        match surface.shape {
            Shape::Face(face) if face.overhang(image) > 4.0 * surface.limits(self.scale, radius).touch => {
                ContactGeometry::to_disc(face.nearest(image) - image, radius)
            }
            Shape::Arc(arc) if arc.overhang(image) > 4.0 * surface.limits(self.scale, radius).touch => {
                ContactGeometry::to_disc(arc.nearest(image) - image, radius)
            }
            ref shape => shape.contact(image, radius),
        }
    }

    /// Calls `visit` with each surface within `margin` of a ball, as a half-plane. A ball that stays in all of
    /// them touches no convex surface anywhere on its way.
    pub fn half_planes(
        &self,
        position: DVec2,
        radius: f64,
        species: Option<PairedSpecies>,
        margin: f64,
        visit: &mut dyn FnMut(usize, ContactGeometry),
    ) {
        let (mut flats, mut passed): (Vec<ContactGeometry>, Vec<(usize, DVec2)>) = Default::default();
        let mut tight = Vec::new();
        self.near(position, radius + margin, &mut |index, image| {
            if !self.is_solid_for(index, species) {
                return;
            }
            let shape = &self.all[index].shape;
            if let Shape::Arc(arc) = shape
                && arc.radius < TIGHT_ARC * radius
                && arc.centre.distance(image) < arc.radius
            {
                tight.push((index, image));
            }
            match shape {
                // A corner is the end of its faces, unless an arc ends there too.
                Shape::Corner { arms, .. } if arms.len() == self.all[index].hidden.len() => {}
                Shape::Corner { .. } if !shape.faces(image, 0.0) => {}
                _ if !shape.faces(image, 0.0) => passed.push((index, image)),
                _ => {
                    let plane = shape.contact(image, radius);
                    if plane.gap < margin {
                        flats.extend((plane.curvature == 0.0 && !self.obstacles.is_empty()).then_some(plane));
                        visit(index, plane);
                    }
                }
            }
        });
        // A ball that all but fills an arc passes from one end to the other in a step.
        for (index, image) in tight {
            let Surface { shape, smooth_ends, .. } = &self.all[index];
            for ((end, _), _) in
                shape.ends().into_iter().flatten().zip(smooth_ends).filter(|(_, is_smooth)| !**is_smooth)
            {
                Some(ContactGeometry::to_disc(end - image, radius))
                    .filter(|plane| plane.gap < margin)
                    .into_iter()
                    .for_each(|plane| visit(index, plane));
            }
        }
        for (index, image) in passed {
            self.past_end(index, image, radius, &flats)
                .filter(|plane| plane.0 < margin)
                .into_iter()
                .for_each(|plane| visit(index, plane.1));
        }
    }

    /// For a ball that is past the end of a face or an arc, and beside these `flats`: the gap to that end, and the
    /// half-plane that stands for the surface, if it needs one.
    fn past_end(
        &self,
        index: usize,
        position: DVec2,
        radius: f64,
        flats: &[ContactGeometry],
    ) -> Option<(f64, ContactGeometry)> {
        let Surface { shape, smooth_ends, .. } = &self.all[index];
        let (ends, end, rounding) =
            (shape.ends()?, shape.nearest(position), self.all[index].limits(self.scale, 0.0).touch);
        let (to_end, to_whole) =
            (ContactGeometry::to_disc(end - position, radius), shape.contact(position, radius));
        let nearer = usize::from(ends[1].0.distance_squared(position) < ends[0].0.distance_squared(position));
        if smooth_ends[nearer] {
            // Its tangent, which is moved out of the way where the piece before it bulges.
            let tangent =
                ContactGeometry::to_line(ends[nearer].1, ends[nearer].1.perp_dot(position - end), radius);
            let gap = if tangent.gap >= 0.0 { tangent.gap } else { to_end.gap };
            return Some((to_end.gap, ContactGeometry { gap, ..tangent }))
                .filter(|_| tangent.normal.is_finite());
        }
        let is_behind = |flat: &ContactGeometry, point: DVec2| {
            flat.normal.dot(point - position) - (flat.gap + radius) >= -rounding
        };
        // Where it rises from a flat surface, the ball will meet its line. Its end would be a bump.
        let is_joined = flats.iter().any(|flat| is_behind(flat, end)) && to_whole.gap >= 0.0;
        let is_hidden = matches!(shape, Shape::Face(_))
            && flats.iter().any(|flat| ends.iter().all(|&(end, _)| is_behind(flat, end)));
        (!is_hidden).then_some((to_end.gap, if is_joined { to_whole } else { to_end }))
    }

    /// The surfaces that touch or overlap a ball, in order. Where several touch it at one point, as at a
    /// joint, only one is listed.
    pub fn touching(&self, position: DVec2, radius: f64, species: Option<PairedSpecies>) -> Vec<usize> {
        let mut found = Vec::new();
        self.near(position, radius, &mut |index, image| {
            let (shape, limits) = (&self.all[index].shape, self.all[index].limits(self.scale, radius));
            let geometry = shape.contact(image, radius);
            if geometry.gap <= limits.touch
                && shape.faces(image, limits.touch)
                && self.is_solid_for(index, species)
            {
                found.push((index, geometry, limits));
            }
        });
        found.sort_by_cached_key(|&(index, ..)| index);
        found.dedup_by_key(|&mut (index, ..)| index);
        let mut kept: Vec<(usize, ContactGeometry, GapLimits)> = Vec::new();
        for &(index, geometry, limits) in &found {
            if found
                .iter()
                .any(|(other, geometry, _)| self.all[*other].hides(geometry.curvature).contains(&index))
            {
                continue;
            }
            let is_twin = |(other, others, _): &&mut (usize, ContactGeometry, GapLimits)| {
                self.all[index].is_straight_or_corner()
                    && self.all[*other].is_straight_or_corner()
                    && geometry.normal.distance(others.normal) <= SAME_NORMAL
            };
            match kept.iter_mut().find(is_twin) {
                Some(twin) if geometry.gap < twin.1.gap - limits.slack() => *twin = (index, geometry, limits),
                Some(_) => {}
                None => kept.push((index, geometry, limits)),
            }
        }
        kept.into_iter().map(|(index, ..)| index).collect()
    }

    /// Whether a ball here would overlap a surface.
    pub fn overlaps(&self, position: DVec2, radius: f64, species: Option<PairedSpecies>) -> bool {
        self.touching(position, radius, species).into_iter().any(|index| {
            let gap = self.contact(index, position, radius).gap;
            gap < -self.all[index].limits(self.scale, radius).removal_depth()
        })
    }
}
