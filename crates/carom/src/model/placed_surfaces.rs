//! Searches among the surfaces of all fixtures, at their positions at one moment.

use glam::DVec2;

use super::balls::Balls;
use super::body::Body;
use super::fixture_store::frame::Frame;
use super::fixture_store::half_planes::{Probe, half_planes_in};
use super::fixture_store::surfaces::Surfaces;
use super::tolerance::{GapLimits, SAME_NORMAL};
use crate::geometry::{ContactGeometry, Time};

#[derive(Clone, Copy)]
pub struct PlacedSurfaces<'a> {
    pub surfaces: &'a Surfaces,
    pub balls: &'a Balls,
    pub now: Time,
}

impl PlacedSurfaces<'_> {
    /// The normal and the gap from a ball to a surface, wherever that is now.
    pub fn contact(&self, surface: usize, centre: DVec2, radius: f64) -> ContactGeometry {
        self.surfaces.frame_of(surface, self.now).contact(surface, centre - self.origin_of(surface), radius)
    }

    /// The current origin of the frame in which a surface's shape is defined. It is zero except for a side that acts.
    fn origin_of(&self, surface: usize) -> DVec2 {
        self.balls
            .handle_of_fixture(self.surfaces[surface].fixture)
            .map_or(DVec2::ZERO, |handle| self.balls.path(handle).at(self.now).0)
    }

    fn limits(&self, surface: usize, radius: f64) -> GapLimits {
        self.surfaces
            .frame_of(surface, self.now)
            .limits(surface, radius + self.origin_of(surface).abs().element_sum())
    }

    /// The surfaces of the sides that act. There are few of them, so a search checks every one.
    fn moving_surfaces(&self) -> impl Iterator<Item = usize> {
        self.balls.sides.all.iter().flat_map(|side| self.surfaces.pieces_of(side.fixture)).copied()
    }

    fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        [self.surfaces.fixed_frame()].into_iter().chain(self.surfaces.moving_frames(self.now))
    }

    fn moving_surfaces_near(&self, centre: DVec2, reach: f64) -> impl Iterator<Item = usize> {
        self.moving_surfaces()
            .filter(move |&index| self.contact(index, centre, reach).gap <= self.limits(index, reach).touch)
    }

    /// Calls `visit` with each solid surface of any layer that may lie within `reach` of `centre`.
    pub fn near(&self, centre: DVec2, reach: f64, visit: &mut dyn FnMut(usize)) {
        self.frames().for_each(|frame| frame.near(centre, reach, &mut |index, _| visit(index)));
        self.moving_surfaces_near(centre, reach).for_each(visit);
    }

    /// Calls `visit` with each surface within `margin` of a ball, as a half-plane that the ball must stay in.
    pub fn half_planes(&self, ball: Probe, margin: f64, visit: &mut dyn FnMut(usize, ContactGeometry)) {
        self.frames().for_each(|frame| half_planes_in(&frame, ball, margin, visit));
        for index in self.moving_surfaces() {
            let plane = self.contact(index, ball.0, ball.1);
            if plane.gap <= margin {
                visit(index, plane);
            }
        }
    }

    /// The surfaces that touch or overlap a ball, with the fixed ones first. Where several of one frame touch it at one
    /// point, as at a junction, only one is listed.
    pub fn touching(&self, ball @ (centre, radius, _): Probe) -> Vec<usize> {
        let mut touching = Self::touching_in(&self.surfaces.fixed_frame(), ball);
        self.surfaces
            .moving_frames(self.now)
            .for_each(|frame| touching.extend(Self::touching_in(&frame, ball)));
        touching.extend(self.moving_surfaces_near(centre, radius));
        touching
    }

    fn touching_in(frame: &Frame, (centre, radius, species): Probe) -> Vec<usize> {
        let (surfaces, mut found) = (frame.surfaces, Vec::new());
        frame.near(centre, radius, &mut |index, image| {
            let (shape, limits) = (&surfaces[index].shape, frame.limits(index, radius));
            let contact = shape.contact(image, radius);
            if contact.gap <= limits.touch
                && shape.faces(image, limits.touch)
                && surfaces.is_in_layer_of(index, species)
            {
                found.push((index, contact, limits));
            }
        });
        found.sort_by_cached_key(|&(index, ..)| index);
        found.dedup_by_key(|&mut (index, ..)| index);
        let is_straight = |index: usize| matches!(surfaces[index].name, Body::Side(_) | Body::Rail(_));
        let mut kept: Vec<(usize, ContactGeometry)> = Vec::new();
        for &(index, contact, limits) in &found {
            if found.iter().any(|&(other, its, _)| surfaces[other].hides(its.curvature).contains(&index)) {
                continue;
            }
            let same_point = kept.iter_mut().find(|(other, its)| {
                is_straight(index)
                    && is_straight(*other)
                    && contact.normal.distance(its.normal) <= SAME_NORMAL
            });
            match same_point {
                Some(other) if contact.gap < other.1.gap - limits.slack() => *other = (index, contact),
                Some(_) => {}
                None => kept.push((index, contact)),
            }
        }
        kept.into_iter().map(|(index, _)| index).collect()
    }

    /// Whether a ball would overlap a surface by more than rounding.
    pub fn overlaps(&self, ball @ (centre, radius, _): Probe) -> bool {
        let is_deep =
            |index| self.contact(index, centre, radius).gap < -self.limits(index, radius).removal_depth();
        self.touching(ball).into_iter().any(is_deep)
    }
}
