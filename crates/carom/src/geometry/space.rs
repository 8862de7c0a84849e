use glam::{BVec2, DVec2};

/// The infinite plane, or a box that is periodic along one axis or both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    pub low: DVec2,
    /// The box's width and height, and their inverses. Both are zero along an axis that does not wrap, so the formulas
    /// below change nothing there.
    pub period: DVec2,
    pub frequency: DVec2,
    /// Under shear, how far along x the copy of the box above it has slid.
    slide: f64,
    is_periodic: bool,
}

impl Space {
    pub fn new([low, high]: [DVec2; 2], wraps: BVec2) -> Self {
        let [low, period, frequency] =
            [low, high - low, (high - low).recip()].map(|x| DVec2::select(wraps, x, DVec2::ZERO));
        Self { low, period, frequency, slide: 0.0, is_periodic: wraps.any() }
    }

    pub fn with_slide(self, slide: f64) -> Self {
        Self { slide, ..self }
    }

    /// The same box, for a caller that knows it has not slid. The compiler can then leave out the code for shear.
    #[inline(always)]
    pub fn unslid(&self) -> Self {
        debug_assert_eq!(self.slide, 0.0);
        self.with_slide(0.0)
    }

    /// The same box without its wrapping along y.
    pub fn along_x(&self) -> Self {
        let [low, period, frequency] = [self.low, self.period, self.frequency].map(|it| it.with_y(0.0));
        Self { low, period, frequency, slide: 0.0, is_periodic: period.x != 0.0 }
    }

    /// The vector from the box to its copy above, if that has slid.
    pub fn slid_row(&self) -> Option<DVec2> {
        (self.slide != 0.0).then_some(DVec2::new(self.slide, self.period.y))
    }

    /// The vector from the box to the copy that lies these `counts` of periods away.
    #[inline(always)]
    pub fn shift_by(&self, counts: DVec2) -> DVec2 {
        if self.slide == 0.0 {
            counts * self.period
        } else {
            counts * self.period + DVec2::X * (counts.y * self.slide)
        }
    }

    pub fn is_periodic(&self) -> bool {
        self.is_periodic
    }

    /// The slide that is at most half a width, and the whole widths that this space's own slide has beyond that.
    pub fn least_slide(&self) -> (f64, f64) {
        if self.slide == 0.0 {
            return (0.0, 0.0);
        }
        let least = libm::remainder(self.slide, self.period.x);
        (least, libm::round((self.slide - least) * self.frequency.x))
    }

    pub fn wraps(&self) -> BVec2 {
        self.period.cmpne(DVec2::ZERO)
    }

    /// Returns the shortest period, or infinity if no axis is periodic.
    pub fn shortest_period(&self) -> f64 {
        DVec2::select(self.wraps(), self.period, DVec2::INFINITY).min_element()
    }

    /// Rounds `offset` to whole periods. Subtracting the result from `offset` gives the shortest equivalent offset.
    #[inline(always)]
    pub fn periods_in(&self, offset: DVec2) -> DVec2 {
        self.shift_by(self.count_periods(offset))
    }

    /// The number of whole periods in `offset`, along each axis.
    #[inline(always)]
    pub fn count_periods(&self, offset: DVec2) -> DVec2 {
        let counts = nearest_whole(offset * self.frequency);
        if self.slide == 0.0 {
            return counts;
        }
        nearest_whole((offset - DVec2::X * (counts.y * self.slide)) * self.frequency)
    }

    /// Returns the vector from `from` to the nearest periodic copy of `to`.
    #[inline(always)]
    pub fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        (to - from) - self.periods_in(to - from)
    }

    /// Returns the vectors to subtract from `position` to get its periodic copies in the box and the adjacent boxes.
    pub fn images(&self, position: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let (whole, period) = (nearest_whole((position - self.low) * self.frequency - 0.5), self.period);
        // Number the 3 × 3 boxes row by row. The cases are the middle box, middle row, middle column, and all nine.
        let shifts = match <[bool; 2]>::from(self.wraps()) {
            [false, false] => (4..5).step_by(1),
            [true, false] => (3..6).step_by(1),
            [false, true] => (1..8).step_by(3),
            [true, true] => (0..9).step_by(1),
        };
        shifts.map(move |shift| (whole + DVec2::new((shift % 3 - 1).into(), (shift / 3 - 1).into())) * period)
    }

    /// The vectors from the box to itself and to the adjacent boxes.
    pub fn shifts(&self) -> impl Iterator<Item = DVec2> + use<> {
        self.images(self.low + 0.5 * self.period)
    }

    /// Wraps `position` into the box along each periodic axis.
    #[inline(always)]
    pub fn wrap(&self, position: DVec2) -> DVec2 {
        position - self.shift_by(self.image_of(position))
    }

    /// Returns the number of whole periods by which `position` lies outside the box, along each axis.
    #[inline(always)]
    pub fn image_of(&self, position: DVec2) -> DVec2 {
        self.count_periods(position - (self.low + 0.5 * self.period))
    }
}

/// Rounds to the nearest integers by adding 1.5 × 2⁵². `round` would be a library call on many processors.
fn nearest_whole(vector: DVec2) -> DVec2 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (vector + SHIFT) - SHIFT
}
