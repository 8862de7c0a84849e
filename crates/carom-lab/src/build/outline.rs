//! The shapes of a scene's parts.

use carom::scene::Arc;
use carom::scene::keys::{self, Kind, Part, direction};
use glam::DVec2;
use serde_json::Value;

use crate::draft::{Draft, point, points};

/// The shape that a part occupies.
#[derive(Clone, Debug)]
pub enum Outline {
    Disc {
        centre: DVec2,
        radius: f64,
    },
    Ring {
        centre: DVec2,
        radius: f64,
    },
    /// Part of a ring. `degrees` holds its start angle and its anticlockwise span.
    Arc {
        centre: DVec2,
        radius: f64,
        degrees: [f64; 2],
    },
    Line(Vec<DVec2>),
    Region([DVec2; 2]),
    /// A joint, from its far end over any pulleys to its ball. Nothing touches it.
    Joint(Vec<DVec2>),
    /// An attractor, a source without a region, or a burst's centre of mass.
    Mark(DVec2),
    /// The part has no outline, as with a fill that is read from a table.
    None,
}

impl Outline {
    /// The outline of `part`. A ball's is at its position after overlap removal, which may differ from the text's.
    pub fn of(part: Part, draft: &Draft) -> Self {
        if let Some(joint) = draft.joint(part) {
            let mut points = vec![draft.end_point(joint.to)];
            points.extend(draft.pulleys(part).into_iter().rev());
            points.push(draft.pivot(joint) + draft.span(joint));
            return Self::Joint(points);
        }
        if let Some(side) = part.side() {
            let ([low, high], [near, far]) = (draft.box_corners(), draft.world().view().map(DVec2::from));
            // A side that has no neighbour goes on well past the view.
            let mut ends = [(low, near - 10.0 * (far - near)), (high, far + 10.0 * (far - near))]
                .map(|(corner, beyond)| DVec2::select(corner.is_finite_mask(), corner, beyond));
            ends.iter_mut().for_each(|end| end[side.axis()] = [low, high][part.index % 2][side.axis()]);
            return Self::Line(ends.into());
        }
        let entry = draft.entry(part);
        match Self::of_entry(part.kind, entry) {
            Self::Disc { radius, .. } if part.kind == Kind::Ball => {
                Self::Disc { centre: draft.ball_centre(part.index), radius }
            }
            Self::None if part.kind == Kind::Fill && !entry["count"].is_null() => {
                Self::Region(draft.box_corners())
            }
            Self::None if part.kind == Kind::Burst => {
                centre_of_burst(draft, part).map_or(Self::None, Self::Mark)
            }
            outline => outline,
        }
    }

    /// The outline of a part whose values are `entry`, in the shape of a scene file.
    pub fn of_entry(kind: Kind, entry: &Value) -> Self {
        let (centre, radius) = (point(&entry["position"]), entry["radius"].as_f64().unwrap_or(0.0));
        match kind {
            Kind::Ball | Kind::Peg => Self::Disc { centre, radius },
            Kind::Ring => Self::Ring { centre, radius },
            Kind::Arc => {
                let [from, to] = point(&entry["degrees"]).into();
                Self::Arc { centre, radius, degrees: [from, Arc::new([0.0; 2], radius, [from, to]).span()] }
            }
            Kind::Rail | Kind::Gate => Self::Line(points(&entry["points"])),
            Kind::Sink if entry["region"].is_null() => Self::Disc { centre, radius },
            Kind::Attractor | Kind::Source if entry["region"].is_null() => Self::Mark(centre),
            Kind::Fill | Kind::Source | Kind::Sink => {
                points(&entry["region"]).try_into().map_or(Self::None, Self::Region)
            }
            _ => Self::None,
        }
    }

    /// The points that define the outline's position: its centre, its ends or its corners.
    pub fn points(self) -> Vec<DVec2> {
        match self {
            Self::Disc { centre, .. }
            | Self::Ring { centre, .. }
            | Self::Arc { centre, .. }
            | Self::Mark(centre) => vec![centre],
            Self::Line(points) | Self::Joint(points) => points,
            Self::Region(points) => points.into(),
            Self::None => Vec::new(),
        }
    }

    /// The point of its edge that is nearest to `point`, if it is something that a ball can touch.
    pub fn nearest(&self, point: DVec2) -> Option<DVec2> {
        match *self {
            Self::Disc { centre, radius } | Self::Ring { centre, radius } => {
                Some(centre + (point - centre).normalize_or(DVec2::X) * radius)
            }
            Self::Arc { centre, radius, degrees: [from, span] } => {
                // Measure the angle from the arc's middle. Its sign then says which end is nearer.
                let turn =
                    (keys::degrees(point - centre) - from - span / 2.0 + 180.0).rem_euclid(360.0) - 180.0;
                let end = direction(from + span / 2.0 + (span / 2.0).copysign(turn));
                Some(
                    centre
                        + radius
                            * if turn.abs() < span / 2.0 { (point - centre).normalize_or(end) } else { end },
                )
            }
            Self::Line(ref points) => Some(nearest_on(points, point)),
            Self::Region(_) | Self::Joint(_) | Self::Mark(_) | Self::None => None,
        }
    }

    /// How far `point` is from the part, which is negative inside a disc.
    pub fn distance(&self, point: DVec2) -> f64 {
        match self {
            Self::Disc { centre, radius } => centre.distance(point) - radius,
            Self::Ring { centre, radius } => (centre.distance(point) - radius).abs(),
            Self::Arc { .. } | Self::Line(_) => {
                self.nearest(point).map_or(f64::INFINITY, |near| near.distance(point))
            }
            Self::Region([low, high]) => point.max(*low).min(*high).distance(point),
            Self::Joint(ends) => nearest_on(ends, point).distance(point),
            Self::Mark(centre) => centre.distance(point),
            Self::None => f64::INFINITY,
        }
    }
}

/// The centre of mass of a burst's listed balls, if it has any.
fn centre_of_burst(draft: &Draft, burst: Part) -> Option<DVec2> {
    let balls = draft.burst_balls(burst);
    let first = draft.ball_centre(*balls.first()?);
    let (mass, moment) = balls.into_iter().fold((0.0, DVec2::ZERO), |(sum, moment), ball| {
        let mass = draft.world().scene().balls.get(ball).map_or(0.0, |ball| ball.mass);
        (sum + mass, moment + mass * draft.offset(first, draft.ball_centre(ball)))
    });
    (mass > 0.0).then(|| first + moment / mass)
}

/// The point of the line through `points` that is nearest to `point`.
pub fn nearest_on(points: &[DVec2], point: DVec2) -> DVec2 {
    nearest_piece(points, point)
        .map_or(DVec2::INFINITY, |(index, share)| points[index].lerp(points[index + 1], share))
}

/// Finds the point of a polyline nearest to `point`. Returns its segment's index and the fraction along that segment.
pub fn nearest_piece(points: &[DVec2], point: DVec2) -> Option<(usize, f64)> {
    let feet = points.windows(2).enumerate().map(|(index, ends)| {
        let step = ends[1] - ends[0];
        let share =
            ((point - ends[0]).dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (index, share, point.distance(ends[0] + step * share))
    });
    feet.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(index, share, _)| (index, share))
}
