use glam::DVec2;

/// The map from metres, with y up, to pixels, with y down. Both axes have one scale.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Pixels in a metre.
    pub scale: f64,
    target: DVec2,
    middle: DVec2,
}

impl Camera {
    /// Fits `subject`, in metres, into the middle of `frame`, in pixels. Each is given by its least and greatest
    /// corner.
    pub fn fitting([low, high]: [DVec2; 2], frame: [DVec2; 2]) -> Self {
        let scale = ((frame[1] - frame[0]) / (high - low)).min_element();
        Self { scale, target: low.midpoint(high), middle: frame[0].midpoint(frame[1]) }
    }

    pub fn pixel(&self, point: impl Into<DVec2>) -> DVec2 {
        self.middle + flipped(point.into() - self.target) * self.scale
    }

    pub fn point(&self, pixel: DVec2) -> DVec2 {
        self.target + flipped(pixel - self.middle) / self.scale
    }
}

/// Negates y, which converts a direction from the world to the picture, or back.
pub fn flipped(vector: impl Into<DVec2>) -> DVec2 {
    vector.into() * DVec2::new(1.0, -1.0)
}
