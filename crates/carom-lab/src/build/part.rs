//! The things that a scene lists.

use carom_draw::Words;
use carom_draw::kit::shortened;
use glam::DVec2;

use crate::draft::Draft;

/// One of a scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// `[[ball]]`.
    Ball,
    /// `[[peg]]`.
    Peg,
    /// `[[rail]]`.
    Rail,
    /// `[[ring]]`.
    Ring,
    /// `[[fill]]`.
    Fill,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Ball, Self::Peg, Self::Rail, Self::Ring, Self::Fill];

    /// The kind with this key in a scene file.
    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.key() == key)
    }

    /// Its key in a scene file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Peg => "peg",
            Self::Rail => "rail",
            Self::Ring => "ring",
            Self::Fill => "fill",
        }
    }

    pub(crate) fn count_in(self, draft: &Draft) -> usize {
        draft.get(&format!("/{}", self.key())).as_array().map_or(0, Vec::len)
    }
}

/// An entry of one of a scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its list.
    pub kind: Kind,
    /// Its place there, from 0.
    pub index: usize,
}

/// The room that a part takes.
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
    /// The rows of a table have no outline of their own.
    None,
}

impl Part {
    /// The reverse of [`Part::id`].
    pub fn with_id(id: &str) -> Option<Self> {
        let (kind, index) = id.split_once('/')?;
        Some(Self { kind: Kind::named(kind)?, index: index.parse().ok()? })
    }

    /// Such as `ball/0`.
    pub fn id(self) -> String {
        format!("{}/{}", self.kind.key(), self.index)
    }

    pub(crate) fn all(draft: &Draft) -> impl Iterator<Item = Self> {
        Kind::ALL
            .into_iter()
            .flat_map(|kind| (0..kind.count_in(draft)).map(move |index| Self { kind, index }))
    }

    pub(crate) fn is_in(self, draft: &Draft) -> bool {
        self.index < self.kind.count_in(draft)
    }

    /// The JSON pointer to one of its keys.
    pub(crate) fn path(self, key: &str) -> String {
        format!("/{}/{key}", self.id())
    }

    /// A ball without a name has the number that the view shows. The others count from 1.
    pub(crate) fn name(self, draft: &Draft, words: &Words) -> String {
        let number = self.index + usize::from(self.kind != Kind::Ball);
        let name = draft.get(&self.path("name")).as_str().map_or_else(|| number.to_string(), shortened);
        words.say(&format!("part.{}", self.kind.key()), &[("name", &name)])
    }

    pub(crate) fn outline(self, draft: &Draft) -> Outline {
        let (centre, radius) = (draft.point(&self.path("position")), draft.number(&self.path("radius")));
        match self.kind {
            Kind::Ball | Kind::Peg => Outline::Disc { centre, radius },
            Kind::Ring => Outline::Ring { centre, radius },
            Kind::Rail => Outline::Line(draft.points(&self.path("points"))),
            Kind::Fill if draft.get(&self.path("count")).is_null() => Outline::None,
            Kind::Fill => Outline::Region(
                draft.points(&self.path("region")).try_into().unwrap_or_else(|_| draft.box_corners()),
            ),
        }
    }
}

impl Outline {
    /// How far `point` is from the part, which is negative inside a disc.
    pub fn distance(&self, point: DVec2) -> f64 {
        match self {
            Self::Disc { centre, radius } => centre.distance(point) - radius,
            Self::Ring { centre, radius } => (centre.distance(point) - radius).abs(),
            Self::Line(points) => nearest_on(points, point).distance(point),
            Self::Region([low, high]) => point.max(*low).min(*high).distance(point),
            Self::None => f64::INFINITY,
        }
    }
}

/// The point of the line through `points` that is nearest to `point`.
pub fn nearest_on(points: &[DVec2], point: DVec2) -> DVec2 {
    let feet = points.windows(2).map(|ends| {
        let step = ends[1] - ends[0];
        let share = (point - ends[0]).dot(step) / step.length_squared().max(f64::MIN_POSITIVE);
        ends[0] + step * share.clamp(0.0, 1.0)
    });
    feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(DVec2::INFINITY)
}
