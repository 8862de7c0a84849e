//! The shapes of a scene's parts.

use glam::DVec2;
use serde_json::Value;

use crate::draft::{Draft, point, points};
use crate::part::{Kind, Part};

/// The room that a part takes.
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
    Line(Vec<DVec2>),
    Region([DVec2; 2]),
    /// A string or a rod, from its far end to its ball. Nothing touches it.
    Joint([DVec2; 2]),
    /// A burst's centre of mass.
    Mark(DVec2),
    /// The rows of a table have no outline of their own.
    None,
}

impl Outline {
    /// A ball's is where the run starts it, which an overlap may have moved from where the text has it.
    pub fn of(part: Part, draft: &Draft) -> Self {
        if let Some(joint) = draft.joint(part) {
            let far_end = draft.end_point(joint.to);
            return Self::Joint([far_end, far_end + draft.span(joint)]);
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

    /// `entry` has the part's values, in the shape of a scene file.
    pub fn of_entry(kind: Kind, entry: &Value) -> Self {
        let (centre, radius) = (point(&entry["position"]), entry["radius"].as_f64().unwrap_or(0.0));
        match kind {
            Kind::Ball | Kind::Peg => Self::Disc { centre, radius },
            Kind::Ring => Self::Ring { centre, radius },
            Kind::Rail => Self::Line(points(&entry["points"])),
            Kind::Fill => points(&entry["region"]).try_into().map_or(Self::None, Self::Region),
            Kind::String | Kind::Rod | Kind::Burst => Self::None,
        }
    }

    /// The points that place it.
    pub fn points(self) -> Vec<DVec2> {
        match self {
            Self::Disc { centre, .. } | Self::Ring { centre, .. } | Self::Mark(centre) => vec![centre],
            Self::Line(points) => points,
            Self::Region(points) | Self::Joint(points) => points.into(),
            Self::None => Vec::new(),
        }
    }

    /// The point of its edge that is nearest to `point`, if it is something that a ball can touch.
    pub fn nearest(&self, point: DVec2) -> Option<DVec2> {
        match *self {
            Self::Disc { centre, radius } | Self::Ring { centre, radius } => {
                Some(centre + (point - centre).normalize_or(DVec2::X) * radius)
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
            Self::Line(points) => nearest_on(points, point).distance(point),
            Self::Region([low, high]) => point.max(*low).min(*high).distance(point),
            Self::Joint(ends) => nearest_on(ends, point).distance(point),
            Self::Mark(centre) => centre.distance(point),
            Self::None => f64::INFINITY,
        }
    }
}

/// That of its listed balls, if it has any.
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

/// The same point, as the index of its straight piece and the share of the way along that.
pub fn nearest_piece(points: &[DVec2], point: DVec2) -> Option<(usize, f64)> {
    let feet = points.windows(2).enumerate().map(|(index, ends)| {
        let step = ends[1] - ends[0];
        let share =
            ((point - ends[0]).dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (index, share, point.distance(ends[0] + step * share))
    });
    feet.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(index, share, _)| (index, share))
}
