//! One side or obstacle that a ball can touch.

use super::body::Body;
use super::material::{BodyMaterial, StatedValues};
use super::tolerance::{GapLimits, Scale};
use crate::geometry::shape::Shape;

#[derive(Clone, Debug)]
pub struct Surface {
    /// What the scene calls it. A rail has many surfaces.
    pub body: Body,
    pub shape: Shape,
    pub material: BodyMaterial,
    /// The [layer](super::surfaces::Surfaces) of an obstacle's surface. A side is in all.
    pub(super) layer: Option<u32>,
    /// Whether it is a side that acts. Its shape then goes through the origin, and its body's position places it.
    pub is_acting: bool,
    /// Whether each end of a face or an arc is at a joint with an arc in it and no kink.
    pub(super) smooth_ends: [bool; 2],
    pub(super) magnitude: f64,
    /// The surfaces that a ball cannot reach while it slides round this corner, or inside this ring or arc.
    pub(super) hidden: Vec<usize>,
}

impl Surface {
    pub fn new(body: Body, shape: Shape, values: StatedValues) -> Self {
        Self {
            body,
            magnitude: shape.magnitude(),
            shape,
            material: BodyMaterial { values, species: None },
            layer: None,
            is_acting: false,
            smooth_ends: [false; 2],
            hidden: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn limits(&self, scale: Scale, radius: f64) -> GapLimits {
        scale.limits(self.magnitude + radius)
    }

    /// What a ball in contact with it, at this curvature, need not watch for.
    pub fn hides(&self, curvature: f64) -> &[usize] {
        if matches!(self.shape, Shape::Ring { .. } | Shape::Arc(_)) && curvature > 0.0 {
            &[]
        } else {
            &self.hidden
        }
    }

    pub(super) fn is_straight_or_corner(&self) -> bool {
        matches!(self.body, Body::Side(_) | Body::Rail(_))
    }
}
