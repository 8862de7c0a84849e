use glam::DVec2;

/// The plane, or a periodic box that tiles it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    pub low: DVec2,
    /// The box's width and height. Zero in the plane, like `frequency`, where the formulas then do nothing.
    pub period: DVec2,
    pub frequency: DVec2,
}

impl Space {
    pub fn periodic([low, high]: [DVec2; 2]) -> Self {
        Self { low, period: high - low, frequency: (high - low).recip() }
    }

    pub fn is_periodic(&self) -> bool {
        self.period.x != 0.0
    }

    /// The whole periods in `offset`. Without them it leads to the nearest image.
    pub fn periods_in(&self, offset: DVec2) -> DVec2 {
        self.count_periods(offset) * self.period
    }

    /// How many they are, along each axis.
    pub fn count_periods(&self, offset: DVec2) -> DVec2 {
        nearest_whole(offset * self.frequency)
    }

    /// The way from `from` to the nearest image of `to`.
    pub fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        (to - from) - self.periods_in(to - from)
    }

    /// The periods that lead back from `position` to its images in and around the box.
    pub fn images(&self, position: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let (whole, period) = (nearest_whole((position - self.low) * self.frequency - 0.5), self.period);
        let shifts = if self.is_periodic() { 0..9 } else { 4..5 };
        shifts.map(move |shift| (whole + DVec2::new((shift % 3 - 1).into(), (shift / 3 - 1).into())) * period)
    }

    /// The image of `position` that lies in the box.
    #[inline(always)]
    pub fn wrap(&self, position: DVec2) -> DVec2 {
        position - self.image_of(position) * self.period
    }

    /// The whole periods by which `position` lies outside the box.
    #[inline(always)]
    pub fn image_of(&self, position: DVec2) -> DVec2 {
        nearest_whole((position - (self.low + 0.5 * self.period)) * self.frequency)
    }
}

/// Adding 1.5 × 2⁵² rounds off the fraction. `round` would be a library call on many processors.
fn nearest_whole(vector: DVec2) -> DVec2 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (vector + SHIFT) - SHIFT
}
