//! Slabs and annuli, which bound long slanted rails and large rings far more tightly than rectangles do.

use glam::DVec2;

use super::arc::CircularArc;
use super::roots::descent_time;
use super::shape::Shape;

/// A band is widened by this fraction of the size of its coordinates, which is far more than their rounding error.
const SLACK: f64 = 1e-12;

/// A coordinate that is constant along a rail or a ring, and changes by at most 1 for each metre moved.
#[derive(Clone, Copy, Debug)]
pub enum Coordinate {
    /// The distance along a unit vector.
    Linear(DVec2),
    /// The distance from a centre.
    Radial(DVec2),
}

/// A slab or an annulus: the set of points whose `coordinate` lies in `range`.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    coordinate: Coordinate,
    range: [f64; 2],
}

impl Coordinate {
    pub fn across(shape: &Shape) -> Option<Self> {
        match *shape {
            Shape::Face(face) => Some(Self::Linear(face.along.perp())),
            _ => shape.circle().map(|(centre, _)| Self::Radial(centre)),
        }
    }

    fn at(self, point: DVec2) -> f64 {
        match self {
            Self::Linear(normal) => normal.dot(point),
            Self::Radial(centre) => centre.distance(point),
        }
    }

    /// The least and the greatest value of the coordinate on `shape`.
    pub fn range_on(self, shape: &Shape) -> [f64; 2] {
        match (shape, self) {
            (Shape::Side(_), _) => [f64::NEG_INFINITY, f64::INFINITY],
            (Shape::Face(face), _) => {
                let [from, to] = face.ends().map(|end| self.at(end));
                let between =
                    if let Self::Radial(centre) = self { self.at(face.nearest(centre)) } else { from };
                [from.min(to).min(between), from.max(to)]
            }
            (&Shape::Arc(CircularArc { centre, radius, .. }), _) => {
                self.range_on(&Shape::Ring { centre, radius })
            }
            (&Shape::Corner { centre, .. }, _) => [self.at(centre); 2],
            (&Shape::Ring { centre, radius }, Self::Radial(_)) => {
                [(self.at(centre) - radius).abs(), self.at(centre) + radius]
            }
            (&(Shape::Peg { centre, radius } | Shape::Ring { centre, radius }), _) => {
                [self.at(centre) - radius, self.at(centre) + radius]
            }
        }
    }
}

impl Band {
    /// Creates a band, widened to allow for rounding. `magnitude` is the size of its shapes' coordinates.
    pub fn new(coordinate: Coordinate, [low, high]: [f64; 2], magnitude: f64) -> Self {
        Self { coordinate, range: [low - SLACK * magnitude, high + SLACK * magnitude] }
    }

    /// Returns how far `point` is outside the band, and whether its coordinate must rise (1) or fall (−1) to enter.
    fn gap(&self, point: DVec2) -> (f64, f64) {
        let (value, [low, high]) = (self.coordinate.at(point), self.range);
        if value < low { (low - value, 1.0) } else { (value - high, -1.0) }
    }

    pub fn is_within(&self, reach: f64, point: DVec2) -> bool {
        self.gap(point).0 <= reach
    }

    /// Returns a lower bound on the time until a point on a parabola comes within `reach` of the band. The bound is
    /// exact for a slab. For an annulus, it assumes that the point heads straight there.
    pub fn time_to_enter(&self, reach: f64, position: DVec2, velocity: DVec2, acceleration: DVec2) -> f64 {
        let (gap, inward) = self.gap(position);
        let gap = gap - reach;
        if gap <= 0.0 {
            return 0.0;
        }
        let [speed, gain] = [velocity, acceleration].map(|vector| match self.coordinate {
            Coordinate::Linear(normal) => inward * normal.dot(vector),
            Coordinate::Radial(_) => vector.length(),
        });
        descent_time(gap, -speed, -gain)
    }
}
