//! Rotations by small angles, as complex numbers, without the cancellation of cos θ − 1.

use glam::DVec2;

/// e^iθ − 1, which is how far the tip of a unit vector along x moves when it turns by `angle`.
pub fn chord(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(0.5 * angle);
    DVec2::new(-sine, cosine) * (2.0 * sine)
}

/// Returns ((e^iθ − 1)/iθ − 1)/θ. For a unit vector that turns from the x axis through θ, this is its mean minus its
/// start, divided by θ. The series is exact to rounding up to half a radian.
pub fn mean_lead(angle: f64) -> DVec2 {
    (2..16).rev().fold(DVec2::ZERO, |rest, order| (DVec2::X + rest * angle).perp() / f64::from(order))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_with_sines_and_cosines() {
        for angle in [-0.5, 0.3, 0.5] {
            let (sine, cosine) = libm::sincos(angle);
            assert!(chord(angle).distance(DVec2::new(cosine - 1.0, sine)) < 1e-15);
            assert!(
                mean_lead(angle).distance(DVec2::new(sine - angle, 1.0 - cosine) / (angle * angle)) < 1e-14
            );
        }
    }
}
