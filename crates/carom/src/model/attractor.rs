//! A fixed point that pulls every ball by the inverse square law.
//!
//! A ball is a uniform sphere. While it covers the point, only the part of it nearer its centre than the point is
//! pulled on balance (Newton's shell theorem). So the pull falls to zero at the centre, and the ball passes through.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attractor {
    /// Its index in the scene.
    pub index: usize,
    pub position: DVec2,
    /// G M, in m³/s².
    pub strength: f64,
}

impl Attractor {
    /// The potential energy per kilogram of a ball of this `radius` at `position`. It is zero far away.
    pub fn potential(&self, position: DVec2, radius: f64) -> f64 {
        let distance = position.distance(self.position);
        if distance >= radius {
            return -self.strength / distance;
        }
        let share = distance / radius;
        -self.strength / radius * (1.5 - 0.5 * share * share)
    }

    /// The constant acceleration that does the attractor's work on a ball that moves between two points, which are
    /// given from the attractor. If they are the same, it is the acceleration at that point.
    #[inline(always)]
    pub fn mean_acceleration(&self, [from, to]: [DVec2; 2], radius: f64) -> DVec2 {
        let distances = [from.length(), to.length()];
        let (near, far) = (distances[0].min(distances[1]), distances[0].max(distances[1]));
        // The potential's rise, divided by the rise of the squared distance.
        let outside = |near: f64| self.strength / (near * far * (near + far));
        let inside = || 0.5 * self.strength / (radius * radius * radius);
        let slope = if near >= radius {
            outside(near)
        } else if far <= radius {
            inside()
        } else {
            let share_inside = (radius - near) * (radius + near) / ((far - near) * (far + near));
            share_inside * inside() + (1.0 - share_inside) * outside(radius)
        };
        (from + to) * -slope
    }

    /// The angular frequency of a circular orbit through `position`, and how fast a ball at `speed` can pass by there,
    /// both in rad/s.
    pub fn rates(&self, position: DVec2, speed: f64, radius: f64) -> [f64; 2] {
        let distance = position.distance(self.position).max(radius);
        let orbital_speed = (self.strength / distance).sqrt();
        [orbital_speed / distance, orbital_speed.max(speed) / distance]
    }
}
