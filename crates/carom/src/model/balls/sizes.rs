//! The balls' radii, which may [grow](crate::model::growth).

use super::Balls;
use crate::geometry::Time;
use crate::model::growth::{Growth, GrowthLaw};
use crate::model::tolerance::PADDING;

/// A radius, or a sum of radii, and how fast it grows.
#[derive(Clone, Copy, Debug, derive_more::Add)]
pub struct Size {
    pub radius: f64,
    pub rate: f64,
}

impl Size {
    pub fn steady(radius: f64) -> Self {
        Self { radius, rate: 0.0 }
    }

    /// The radius `span` seconds later.
    #[inline(always)]
    pub fn after(self, span: f64) -> f64 {
        if self.rate == 0.0 { self.radius } else { self.radius + self.rate * span }
    }
}

impl Balls {
    /// A ball's radius at the engine's clock.
    #[inline(always)]
    pub fn radius(&self, ball: usize) -> f64 {
        self.growth.as_ref().map_or_else(|| self.outer_radius(ball), |it| it.first_radii[ball] * it.present)
    }

    #[inline(always)]
    pub fn radius_at(&self, ball: usize, time: Time) -> f64 {
        let grown = |growth: &Growth| growth.first_radii[ball] * growth.law.factor_at(time);
        self.growth.as_deref().map_or_else(|| self.outer_radius(ball), grown)
    }

    /// A ball's radius before any growth.
    pub fn first_radius(&self, ball: usize) -> f64 {
        self.growth.as_ref().map_or_else(|| self.outer_radius(ball), |growth| growth.first_radii[ball])
    }

    /// The largest radius that a ball has in the present stage of growth. The grid goes by it.
    #[inline(always)]
    pub fn outer_radius(&self, ball: usize) -> f64 {
        self.motions[ball].signed_radius.abs()
    }

    /// The radius within which a ball's true outline stays, around the point on its path.
    #[inline]
    pub fn padded_radius(&self, ball: usize) -> f64 {
        self.padded(ball, self.radius(ball))
    }

    #[inline(always)]
    pub fn padded(&self, ball: usize, length: f64) -> f64 {
        if self.is_padded(ball) { (1.0 + PADDING) * length } else { length }
    }

    /// [`Balls::padded_radius`] at `time`, with its rate of growth.
    #[inline(always)]
    pub fn size_at(&self, ball: usize, time: Time) -> Size {
        let rate =
            self.growth.as_ref().map_or(0.0, |it| self.padded(ball, it.first_radii[ball] * it.law.rate));
        Size { radius: self.padded(ball, self.radius_at(ball, time)), rate }
    }

    #[inline(always)]
    pub fn is_growing(&self) -> bool {
        self.growth.as_ref().is_some_and(|growth| growth.law.rate != 0.0)
    }

    /// The rate at which every radius grows at `time`, over that radius.
    pub fn relative_growth(&self, time: Time) -> f64 {
        self.growth.as_ref().map_or(0.0, |growth| growth.law.rate / growth.law.factor_at(time))
    }

    /// The factor by which the radii have grown by `time`.
    #[inline(always)]
    pub fn growth_factor(&self, time: Time) -> f64 {
        self.growth.as_ref().map_or(1.0, |growth| growth.law.factor_at(time))
    }

    /// A ball's moment of inertia over m R², where R is its radius at `time`.
    #[inline(always)]
    pub fn inertia_at(&self, ball: usize, time: Time) -> f64 {
        let (first, shrunk) = (self.rotation(ball).inertia, |factor: f64| 1.0 / (factor * factor));
        self.growth.as_ref().map_or(first, |growth| first * shrunk(growth.law.factor_at(time)))
    }

    /// Makes the balls grow by `law` from `now` on. The grid must then be built anew.
    pub fn set_growth(&mut self, law: GrowthLaw, widest_radius: f64, now: Time) {
        let first_radii = (0..self.len()).map(|ball| self.first_radius(ball)).collect();
        self.growth = Some(Box::new(Growth { law, first_radii, present: 1.0, widest: 1.0, stage_end: now }));
        self.begin_stage(widest_radius, now);
    }

    /// When the largest ball reaches `widest_radius`, or shrinking reaches its limit.
    pub fn end_of_growth(&self, widest_radius: f64) -> Time {
        let largest = self.handles().map(|ball| self.first_radius(ball)).fold(0.0, f64::max);
        self.growth.as_ref().map_or(Time::NEVER, |growth| growth.law.end(widest_radius / largest))
    }

    /// Begins the next stage of growth. The grid must then be built anew.
    pub fn begin_stage(&mut self, widest_radius: f64, now: Time) {
        let end = self.end_of_growth(widest_radius);
        let Some(growth) = &mut self.growth else { return };
        growth.begin_stage(now, end);
        for (motion, first) in self.motions.iter_mut().zip(&growth.first_radii) {
            motion.signed_radius = (first * growth.widest).copysign(motion.signed_radius);
        }
    }
}
