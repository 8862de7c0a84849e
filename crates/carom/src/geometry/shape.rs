//! The geometry of one fixed surface.

use glam::DVec2;

use super::arc::CircularArc;
use super::roots::descent_time;

/// A ball counts as at an arc's centre if it is within this fraction of the arc's radius from there.
const EXACT_FIT: f64 = 1e-12;

/// A point may lie outside an arc's sector by this fraction of the radius and count as inside, to allow for rounding.
const SECTOR_ROUNDING: f64 = 1e-9;
/// An entry into an arc within this first fraction of a move is ignored: dividing by less would magnify rounding.
const LEAST_SHARE_OF_WAY: f64 = 1e-6;

/// The half-plane beyond `normal · p = offset`.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub normal: DVec2,
    pub offset: f64,
}

impl Wall {
    pub fn gap(&self, centre: DVec2, radius: f64) -> f64 {
        self.offset - self.normal.dot(centre) - radius
    }
}

/// The shape of one surface. A rail has a face for each segment and a corner for each point, and an arc has corners at
/// its ends. Where two shapes join, only one faces a ball at a time, so a junction never acts as a bump.
#[derive(Clone, Debug)]
pub enum Shape {
    Side(Wall),
    Face(Face),
    Arc(CircularArc),
    /// An end or a junction. `arms` are the directions in which the faces and arcs leave it.
    Corner {
        centre: DVec2,
        arms: Vec<DVec2>,
    },
    Peg {
        centre: DVec2,
        radius: f64,
    },
    Ring {
        centre: DVec2,
        radius: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub from: DVec2,
    pub to: DVec2,
    /// The unit vector that points along the face, towards `to`.
    pub along: DVec2,
    pub length: f64,
}

/// Where a ball is in relation to another body.
#[derive(Clone, Copy, Debug)]
pub struct ContactGeometry {
    /// The unit vector from the ball towards the surface. It is not finite if the ball's centre lies on the surface.
    pub normal: DVec2,
    pub gap: f64,
    /// The curvature (1 / radius) of a path that keeps this gap. It is zero for a line, and negative inside a ring.
    pub curvature: f64,
}

impl Face {
    pub fn between(from: DVec2, to: DVec2) -> Self {
        let length = from.distance(to);
        Self { from, to, along: (to - from) / length, length }
    }

    pub fn ends(&self) -> [DVec2; 2] {
        [self.from, self.to]
    }

    /// Returns how far `point` lies past the nearer end, along the face. It is negative between the ends.
    pub fn overhang(&self, point: DVec2) -> f64 {
        let distance = self.along.dot(point - self.from);
        (-distance).max(distance - self.length)
    }

    /// The distance of `point` from the face's line, positive on its left.
    pub fn height(&self, point: DVec2) -> f64 {
        self.along.perp_dot(point - self.from)
    }

    pub fn nearest(&self, point: DVec2) -> DVec2 {
        self.from + self.along * self.along.dot(point - self.from).clamp(0.0, self.length)
    }
}

impl ContactGeometry {
    /// The contact with a disc that lies `offset` away. `reach` is the sum of the two radii.
    #[inline(always)]
    pub fn to_disc(offset: DVec2, reach: f64) -> Self {
        let distance = offset.length();
        Self { normal: offset / distance, gap: distance - reach, curvature: 1.0 / distance }
    }

    /// The contact with a ring, from whichever side the ball is on.
    #[inline(always)]
    fn to_ring(offset: DVec2, radius: f64, ball_radius: f64) -> Self {
        if offset.length() > radius {
            return Self::to_disc(offset, radius + ball_radius);
        }
        let outside = Self::to_disc(offset, radius - ball_radius);
        Self { normal: -outside.normal, gap: -outside.gap, curvature: -outside.curvature }
    }

    /// The contact with a line that runs `along` a unit vector. The ball's centre is `height` to the left of the line.
    #[inline(always)]
    pub fn to_line(along: DVec2, height: f64, ball_radius: f64) -> Self {
        Self {
            normal: along.perp() * (-height / height.abs()),
            gap: height.abs() - ball_radius,
            curvature: 0.0,
        }
    }
}

impl Shape {
    /// Returns a ball's contact with the shape. A face counts as its whole line, and an arc as its whole ring. Use
    /// [`Shape::faces`] to check whether the ball is over the actual face or arc.
    #[inline(always)]
    pub fn contact(&self, position: DVec2, ball_radius: f64) -> ContactGeometry {
        match *self {
            Self::Side(wall) => {
                ContactGeometry { normal: wall.normal, gap: wall.gap(position, ball_radius), curvature: 0.0 }
            }
            Self::Face(face) => ContactGeometry::to_line(face.along, face.height(position), ball_radius),
            Self::Corner { centre, .. } => ContactGeometry::to_disc(centre - position, ball_radius),
            Self::Peg { centre, radius } => ContactGeometry::to_disc(centre - position, radius + ball_radius),
            // A ball that fits an arc exactly touches all of it at once.
            Self::Arc(arc)
                if arc.centre.distance_squared(position)
                    <= (EXACT_FIT * arc.radius) * (EXACT_FIT * arc.radius) =>
            {
                ContactGeometry { normal: arc.middle(), gap: arc.radius - ball_radius, curvature: 0.0 }
            }
            Self::Ring { centre, radius } | Self::Arc(CircularArc { centre, radius, .. }) => {
                ContactGeometry::to_ring(centre - position, radius, ball_radius)
            }
        }
    }

    /// Bounds the gap of a ball that moves straight from `from` to `to` inside a ring or an arc. The lower bound is
    /// linear: it starts at `first` and ends at the returned value. Returns `None` if the ball is never inside.
    pub fn last_gap_inside(&self, [from, to]: [DVec2; 2], ball_radius: f64, first: f64) -> Option<f64> {
        let (centre, radius) = self.circle()?;
        let starts_inside = centre.distance(from) < radius;
        let Self::Arc(arc) = self else {
            return starts_inside.then(|| radius - ball_radius - centre.distance(to));
        };
        // The gap is concave along the move, so it is least where the ball enters the arc's sector, leaves it or stops.
        let starts_in_hollow = starts_inside && arc.overhang(from) <= 0.0;
        let gap_at = |point: DVec2| {
            let distance = centre.distance(point);
            ((distance < radius || starts_in_hollow) && arc.overhang(point) <= SECTOR_ROUNDING * radius)
                .then_some(radius - ball_radius - distance)
        };
        let past_end = |(end, arm): (DVec2, DVec2)| {
            let share = Some(arm.dot(centre - from) / arm.dot(to - from))
                .filter(|share| (0.0..1.0).contains(share))?;
            let gap = gap_at(from.lerp(to, share))?;
            if arm.dot(to - from) < 0.0 {
                // Where the ball leaves the arc, use the tangent at that end in place of the next surface.
                Some(radius - ball_radius - (end - centre).dot(to - centre) / radius)
            } else {
                (share > LEAST_SHARE_OF_WAY).then(|| first + (gap - first) / share)
            }
        };
        arc.ends().into_iter().filter_map(past_end).chain(gap_at(to)).reduce(f64::min)
    }

    /// The centre and the radius of a ring or an arc.
    pub fn circle(&self) -> Option<(DVec2, f64)> {
        match *self {
            Self::Ring { centre, radius } | Self::Arc(CircularArc { centre, radius, .. }) => {
                Some((centre, radius))
            }
            _ => None,
        }
    }

    /// The centre of a shape that is a point or lies on a circle.
    pub fn centre(&self) -> Option<DVec2> {
        match *self {
            Self::Corner { centre, .. } | Self::Peg { centre, .. } => Some(centre),
            _ => self.circle().map(|(centre, _)| centre),
        }
    }

    /// An obstacle's shape, with each `point` and each `vector` put elsewhere by a rigid motion.
    pub fn moved(&self, point: impl Fn(DVec2) -> DVec2, vector: impl Fn(DVec2) -> DVec2) -> Self {
        match *self {
            Self::Face(Face { from, to, .. }) => Self::Face(Face::between(point(from), point(to))),
            Self::Arc(arc) => Self::Arc(arc.moved(point, vector)),
            Self::Peg { centre, radius } => Self::Peg { centre: point(centre), radius },
            Self::Ring { centre, radius } => Self::Ring { centre: point(centre), radius },
            Self::Side(_) | Self::Corner { .. } => self.clone(),
        }
    }

    /// A bound on the distance from `point` to any point of the shape.
    pub fn farthest(&self, point: DVec2) -> f64 {
        match *self {
            Self::Side(_) => f64::INFINITY,
            Self::Face(Face { from, to, .. }) => point.distance(from).max(point.distance(to)),
            Self::Corner { centre, .. } => point.distance(centre),
            Self::Peg { centre, radius }
            | Self::Ring { centre, radius }
            | Self::Arc(CircularArc { centre, radius, .. }) => point.distance(centre) + radius,
        }
    }

    /// Returns each end point of a face or an arc, with the unit tangent there that points into the shape.
    pub fn ends(&self) -> Option<[(DVec2, DVec2); 2]> {
        match self {
            Self::Face(face) => Some([(face.from, face.along), (face.to, -face.along)]),
            Self::Arc(arc) => Some(arc.ends()),
            _ => None,
        }
    }

    /// Whether a ball at `position` would touch this piece of a rail, and not the next piece. Within `band` of their
    /// border both pieces count, so that rounding cannot make both reject a position.
    pub fn faces(&self, position: DVec2, band: f64) -> bool {
        match self {
            Self::Face(face) => face.overhang(position) <= band,
            Self::Arc(arc) => arc.overhang(position) <= band,
            Self::Corner { centre, arms } => arms.iter().all(|arm| arm.dot(position - *centre) < -0.5 * band),
            _ => true,
        }
    }

    /// The point of the surface that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        match *self {
            Self::Side(wall) => point + wall.normal * wall.gap(point, 0.0),
            Self::Face(face) => face.nearest(point),
            Self::Arc(arc) => arc.nearest(point),
            Self::Corner { centre, .. } => centre,
            Self::Peg { centre, radius } | Self::Ring { centre, radius } => {
                centre + (point - centre).normalize_or(DVec2::X) * radius
            }
        }
    }

    /// Returns the seconds until a ball that slides on the shape is past its end, by a margin set by `band`.
    pub fn time_to_leave(&self, position: DVec2, velocity: DVec2, acceleration: DVec2, band: f64) -> f64 {
        let time_to_pass = |point: DVec2, direction: DVec2, beyond: f64| {
            let room = beyond - direction.dot(position - point);
            descent_time(room.max(0.5 * band), -direction.dot(velocity), -direction.dot(acceleration))
        };
        match self {
            &Self::Face(Face { from, to, along, .. }) => {
                time_to_pass(from, -along, 2.0 * band).min(time_to_pass(to, along, 2.0 * band))
            }
            Self::Arc(arc) => {
                // On an arc of over half a turn, a ball can be beyond the line through an end that it is far from.
                let ends =
                    arc.ends().into_iter().filter(|&(end, arm)| -arm.dot(position - end) <= 2.0 * band);
                ends.map(|(end, arm)| time_to_pass(end, -arm, 2.0 * band)).fold(f64::INFINITY, f64::min)
            }
            Self::Corner { centre, arms } => {
                arms.iter().map(|&arm| time_to_pass(*centre, arm, band)).fold(f64::INFINITY, f64::min)
            }
            _ => f64::INFINITY,
        }
    }

    /// The lowest and the highest corner of the rectangle around the shape.
    pub fn bounds(&self) -> [DVec2; 2] {
        match *self {
            Self::Side(_) => [DVec2::NEG_INFINITY, DVec2::INFINITY],
            Self::Face(Face { from, to, .. }) => [from.min(to), from.max(to)],
            Self::Arc(arc) => arc.bounds(),
            Self::Corner { centre, .. } => [centre; 2],
            Self::Peg { centre, radius } | Self::Ring { centre, radius } => {
                [centre - radius, centre + radius]
            }
        }
    }

    /// The size of the coordinates from which a gap to the shape is computed. It sets the size of the rounding error.
    pub fn magnitude(&self) -> f64 {
        if let Self::Side(wall) = self {
            return wall.offset.abs();
        }
        let [low, high] = self
            .circle()
            .map_or_else(|| self.bounds(), |(centre, radius)| [centre - radius, centre + radius]);
        low.abs().max(high.abs()).max_element()
    }
}
