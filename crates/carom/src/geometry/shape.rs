//! The geometry of one fixed surface.

use glam::DVec2;

use super::arc::CircularArc;
use super::roots::descent_time;

/// A ball within this share of an arc's radius from its centre is taken to be at the centre.
const EXACT_FIT: f64 = 1e-12;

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

/// A rail is a face for each of its segments, and a corner for each of its points. Only one of those that
/// meet at a joint faces a ball at a time, so a joint never acts as a bump. An arc has corners at its ends too.
#[derive(Clone, Debug)]
pub enum Shape {
    Side(Wall),
    Face(Face),
    Arc(CircularArc),
    /// `arms` are the directions in which its faces leave it.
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
    /// The unit vector towards its other end.
    pub along: DVec2,
    pub length: f64,
}

/// Where a ball is in relation to another body.
#[derive(Clone, Copy, Debug)]
pub struct ContactGeometry {
    /// From the ball towards the surface. Not finite if the centre lies on the surface itself.
    pub normal: DVec2,
    pub gap: f64,
    /// One over the radius of the path that keeps this gap: zero if that is straight, negative in a ring.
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

    /// How far `point` lies past the nearer end, along the face. Negative beside it.
    pub fn overhang(&self, point: DVec2) -> f64 {
        let place = self.along.dot(point - self.from);
        (-place).max(place - self.length)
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
    /// To a disc that lies `offset` away, with `reach` the sum of the radii.
    #[inline(always)]
    pub fn to_disc(offset: DVec2, reach: f64) -> Self {
        let distance = offset.length();
        Self { normal: offset / distance, gap: distance - reach, curvature: 1.0 / distance }
    }

    /// The same for a ring, from the side on which the ball is.
    #[inline(always)]
    fn to_ring(offset: DVec2, radius: f64, ball_radius: f64) -> Self {
        if offset.length() > radius {
            return Self::to_disc(offset, radius + ball_radius);
        }
        let outside = Self::to_disc(offset, radius - ball_radius);
        Self { normal: -outside.normal, gap: -outside.gap, curvature: -outside.curvature }
    }

    /// To a line along this unit vector, with the ball's centre `height` to its left.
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
    /// A face counts here as its whole line, and an arc as its whole ring; see [`Shape::faces`].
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

    /// For a ball that has the gap `first` and then goes straight from `from` to `to`: the last gap of a line that stays
    /// under its true gap inside a ring or an arc. `None` if it is not in the hollow of one on the way.
    pub fn last_gap_inside(&self, [from, to]: [DVec2; 2], ball_radius: f64, first: f64) -> Option<f64> {
        let (centre, radius) = self.circle()?;
        let starts_inside = centre.distance(from) < radius;
        let Self::Arc(arc) = self else {
            return starts_inside.then(|| radius - ball_radius - centre.distance(to));
        };
        // The gap is concave along the way, so it is least where the ball enters the arc's sector, leaves it or stops.
        let starts_in_hollow = starts_inside && arc.overhang(from) <= 0.0;
        let gap_at = |point: DVec2| {
            let distance = centre.distance(point);
            ((distance < radius || starts_in_hollow) && arc.overhang(point) <= 1e-9 * radius)
                .then_some(radius - ball_radius - distance)
        };
        let past_end = |(end, arm): (DVec2, DVec2)| {
            let share = Some(arm.dot(centre - from) / arm.dot(to - from))
                .filter(|share| (0.0..1.0).contains(share))?;
            let gap = gap_at(from.lerp(to, share))?;
            if arm.dot(to - from) < 0.0 {
                // Where it leaves, the tangent at that end stands for whatever comes next.
                Some(radius - ball_radius - (end - centre).dot(to - centre) / radius)
            } else {
                (share > 1e-6).then(|| first + (gap - first) / share)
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

    /// For a face or an arc: each end, with the unit vector along which it leaves that end.
    pub fn ends(&self) -> Option<[(DVec2, DVec2); 2]> {
        match self {
            Self::Face(face) => Some([(face.from, face.along), (face.to, -face.along)]),
            Self::Arc(arc) => Some(arc.ends()),
            _ => None,
        }
    }

    /// Whether a ball at `position` would touch this part of a rail, and not the next. The two overlap
    /// within `band`, so that rounding leaves no place to neither.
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

    /// How long a ball that slides on it takes to be well past its end.
    pub fn time_to_leave(&self, position: DVec2, velocity: DVec2, acceleration: DVec2, band: f64) -> f64 {
        let time_to_pass = |point: DVec2, direction: DVec2, beyond: f64| {
            let room = beyond - direction.dot(position - point);
            descent_time(room.max(0.5 * band), -direction.dot(velocity), -direction.dot(acceleration))
        };
        match self {
            Self::Face(face) => {
                let [from, to] = face.ends();
                time_to_pass(from, -face.along, 2.0 * band).min(time_to_pass(to, face.along, 2.0 * band))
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

    /// The corners of the rectangle around it.
    pub fn bounds(&self) -> [DVec2; 2] {
        match *self {
            Self::Side(_) => [DVec2::NEG_INFINITY, DVec2::INFINITY],
            Self::Face(face) => {
                let [from, to] = face.ends();
                [from.min(to), from.max(to)]
            }
            Self::Arc(arc) => arc.bounds(),
            Self::Corner { centre, .. } => [centre; 2],
            Self::Peg { centre, radius } | Self::Ring { centre, radius } => {
                [centre - radius, centre + radius]
            }
        }
    }

    /// The size of the coordinates behind a gap to it.
    pub fn magnitude(&self) -> f64 {
        if let Self::Side(wall) = self {
            return wall.offset.abs();
        }
        if let Self::Arc(CircularArc { centre, radius, .. }) = *self {
            return Self::Ring { centre, radius }.magnitude();
        }
        let [low, high] = self.bounds();
        low.abs().max(high.abs()).max_element()
    }
}
