//! A *frame* is a group of surfaces that keep their places among each other: all the fixed ones, or those of one mover.

use glam::DVec2;

use super::mover::{Mover, Pose};
use super::surfaces::Surfaces;
use crate::geometry::{ContactGeometry, Time};
use crate::model::tolerance::GapLimits;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub surfaces: &'a Surfaces,
    pub mover: Option<(&'a Mover, Pose)>,
}

impl Surfaces {
    pub fn fixed_frame(&self) -> Frame<'_> {
        Frame { surfaces: self, mover: None }
    }

    pub fn moving_frames(&self, now: Time) -> impl Iterator<Item = Frame<'_>> {
        self.movers().iter().map(move |mover| Frame { surfaces: self, mover: Some((mover, mover.pose(now))) })
    }

    pub fn frame_of(&self, surface: usize, now: Time) -> Frame<'_> {
        Frame { surfaces: self, mover: self.mover_of(surface).map(|mover| (mover, mover.pose(now))) }
    }
}

impl Frame<'_> {
    /// Calls `visit` with each solid surface of any layer that may lie within `reach` of `position`, and with the point of
    /// the frame that stands for `position` near it.
    pub fn near(&self, position: DVec2, reach: f64, visit: &mut dyn FnMut(usize, DVec2)) {
        let Some((mover, pose)) = self.mover else { return self.surfaces.near(position, reach, visit) };
        let reach = reach + self.surfaces.scale.limits(pose.magnitude + mover.home.length() + reach).touch;
        for arm in self.arms(pose, position).filter(|arm| arm.length() <= mover.reach + reach) {
            let point = pose.point_in_frame(arm);
            mover.near(point, reach, &mut |index| {
                if self.surfaces[index].is_solid {
                    visit(index, point);
                }
            });
        }
    }

    /// The vectors from a mover's pivot to the nearby periodic copies of `position`.
    fn arms(&self, pose: Pose, position: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let nearest = self.surfaces.space.offset(pose.pivot, position);
        self.surfaces.space.shifts().map(move |shift| nearest - shift)
    }

    /// The point of the frame that stands for the periodic copy of `position` that is nearest to a surface.
    pub fn point_near(&self, index: usize, position: DVec2) -> DVec2 {
        let Some((_, pose)) = self.mover else { return self.surfaces.image_near(index, position) };
        let distance = |point: &DVec2| self.surfaces[index].remoteness(*point);
        let points = self.arms(pose, position).map(|arm| pose.point_in_frame(arm));
        points.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(position)
    }

    pub fn vector_in_frame(&self, vector: DVec2) -> DVec2 {
        self.mover.map_or(vector, |(_, pose)| pose.vector_in_frame(vector))
    }

    #[inline]
    pub fn contact_in_world(&self, contact: ContactGeometry) -> ContactGeometry {
        self.mover.map_or(contact, |(_, pose)| pose.contact_in_world(contact))
    }

    /// The normal and the gap from a ball to a surface. See [`Surfaces::contact`].
    pub fn contact(&self, index: usize, position: DVec2, radius: f64) -> ContactGeometry {
        let (point, touch) = (self.point_near(index, position), self.limits(index, radius).touch);
        self.contact_in_world(self.surfaces[index].contact(point, radius, touch))
    }

    #[inline]
    pub fn limits(&self, index: usize, radius: f64) -> GapLimits {
        let more = self.mover.map_or(0.0, |(_, pose)| pose.magnitude);
        self.surfaces[index].limits(self.surfaces.scale, radius + more)
    }
}
