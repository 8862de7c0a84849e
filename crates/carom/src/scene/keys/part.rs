//! One table of a scene, and the ways in which it is named.

use std::fmt;

use super::field::Keyed;
use super::spec::KeySpec;
use super::table::Kind;
use crate::error::place::Place;
use crate::model::{Body, Side};
use crate::scene::Scene;

impl Kind {
    /// The kinds of obstacle, in the order in which the engine numbers their surfaces.
    pub const OBSTACLES: [Self; 4] = [Self::Rail, Self::Arc, Self::Peg, Self::Ring];

    /// The kinds that join a ball to another ball or to a fixed point.
    pub const JOINTS: [Self; 3] = [Self::String, Self::Rod, Self::Spring];

    /// The kind whose tables have this name in a scene file, such as "ball" for `[[ball]]`.
    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.key() == key)
    }

    /// Returns this kind's row with that `name` in the table of keys.
    pub fn spec(self, name: &str) -> Option<&'static KeySpec> {
        self.specs().iter().find(|spec| spec.name == name)
    }

    /// Whether a scene has a numbered list of this kind, as of balls. Sides have names, and the other kinds occur once.
    pub fn is_list(self) -> bool {
        !matches!(self, Self::Scene | Self::Box | Self::Side | Self::Bath)
    }

    /// Whether this kind is a ball or a fill.
    pub fn has_balls(self) -> bool {
        matches!(self, Self::Ball | Self::Fill)
    }

    /// Whether balls can touch its parts.
    pub fn is_solid(self) -> bool {
        self.has_balls() || self == Self::Side || Self::OBSTACLES.contains(&self)
    }

    /// The length of the list in `scene`. The sides count as four and the bath as one, even if they are missing.
    pub fn count(self, scene: &Scene) -> usize {
        self.entries(scene).count()
    }

    /// The parts of this kind that `scene` has.
    pub fn parts(self, scene: &Scene) -> impl DoubleEndedIterator<Item = Part> {
        (0..self.count(scene)).map(move |index| self.at(index)).filter(|part| part.is_in(scene))
    }

    /// The part of this kind with that index.
    pub const fn at(self, index: usize) -> Part {
        Part { kind: self, index }
    }
}

/// One table of a scene: an entry of a list, a side, the box, the bath, or the scene's own keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// The kind of table.
    pub kind: Kind,
    /// The index in its kind's list. The sides are in the order left, right, floor, ceiling. A single table has 0.
    pub index: usize,
}

impl Part {
    /// The listed ball with this index.
    pub const fn ball(index: usize) -> Self {
        Kind::Ball.at(index)
    }

    /// Returns which side this part is, or `None` if it is not a side.
    pub fn side(self) -> Option<Side> {
        if self.kind == Kind::Side { Side::ALL.get(self.index).copied() } else { None }
    }

    /// Returns the body that this part becomes in a running world, or `None` if it is not a single body.
    pub fn body(self) -> Option<Body> {
        Some(match self.kind {
            Kind::Ball => Body::Ball(self.index),
            Kind::Side => Body::Side(self.side()?),
            Kind::Peg => Body::Peg(self.index),
            Kind::Rail => Body::Rail(self.index),
            Kind::Ring => Body::Ring(self.index),
            Kind::Arc => Body::Arc(self.index),
            Kind::String => Body::String(self.index),
            Kind::Rod => Body::Rod(self.index),
            Kind::Spring => Body::Spring(self.index),
            Kind::Attractor => Body::Attractor(self.index),
            Kind::Burst => Body::Burst(self.index),
            Kind::Source => Body::Source(self.index),
            Kind::Sink => Body::Sink(self.index),
            Kind::Gate => Body::Gate(self.index),
            Kind::Scene | Kind::Box | Kind::Bath | Kind::Fill | Kind::Pair | Kind::Change => return None,
        })
    }

    /// Whether `scene` has this part. A side counts if the box has it, even without a `[side.…]` table.
    pub fn is_in(self, scene: &Scene) -> bool {
        match self.kind {
            Kind::Bath => scene.bath.is_some(),
            Kind::Side => scene.sides.coordinates().any(|(side, _)| Some(side) == self.side()),
            kind => self.index < kind.count(scene),
        }
    }

    /// The part's name in `scene`. Only balls have names.
    pub fn name(self, scene: &Scene) -> Option<&str> {
        if self.kind == Kind::Ball { scene.balls.get(self.index)?.name.as_deref() } else { None }
    }

    /// The prefix of the part's keys, such as `A.`, `fill.0.` or `side.left.`.
    pub fn prefix(self, scene: &Scene) -> String {
        match self.name(scene) {
            Some(name) => format!("{name}."),
            None => self.path("")[1..].replace('/', "."),
        }
    }

    /// The JSON pointer to one of its keys, such as `/ball/0/mass`.
    pub fn path(self, key: &str) -> String {
        self.place().pointer() + "/" + key
    }

    /// Splits a JSON pointer into the list entry or side that it points into, and the rest of the pointer.
    pub fn at(path: &str) -> Option<(Self, &str)> {
        let mut steps = path.splitn(4, '/').skip(1);
        let (kind, which) = (Kind::named(steps.next()?)?, steps.next()?);
        let index = match kind {
            Kind::Side => Side::ALL.iter().position(|side| side.name() == which)?,
            _ if kind.is_list() => which.parse().ok()?,
            _ => return None,
        };
        Some((kind.at(index), steps.next().unwrap_or_default()))
    }

    /// An identifier for the part, such as `ball/0` or `side/2`. The lab stores these.
    pub fn id(self) -> String {
        format!("{}/{}", self.kind.key(), self.index)
    }

    /// The reverse of [`Part::id`].
    pub fn with_id(id: &str) -> Option<Self> {
        let (kind, index) = id.split_once('/')?;
        Some(Kind::named(kind)?.at(index.parse().ok()?))
    }

    pub(crate) fn place(self) -> Place {
        match (self.kind, self.side()) {
            (Kind::Scene, _) => Place::default(),
            (_, Some(side)) => Place::default().key("side").key(side.name()),
            (kind, _) if kind.is_list() => Place::entry(kind.key(), self.index),
            (kind, _) => Place::default().key(kind.key()),
        }
    }

    pub(crate) fn entry(self, scene: &Scene) -> &dyn Keyed {
        self.kind.entries(scene).entry(self.index)
    }

    pub(crate) fn entry_mut(self, scene: &mut Scene) -> &mut dyn Keyed {
        self.kind.entries_mut(scene).entry_mut(self.index)
    }
}

impl From<Body> for Part {
    fn from(body: Body) -> Self {
        match body {
            Body::Ball(index) => Kind::Ball.at(index),
            Body::Side(side) => Kind::Side.at(side as usize),
            Body::Peg(index) => Kind::Peg.at(index),
            Body::Rail(index) => Kind::Rail.at(index),
            Body::Ring(index) => Kind::Ring.at(index),
            Body::Arc(index) => Kind::Arc.at(index),
            Body::String(index) | Body::Pulley(index) => Kind::String.at(index),
            Body::Spring(index) => Kind::Spring.at(index),
            Body::Attractor(index) => Kind::Attractor.at(index),
            Body::Rod(index) => Kind::Rod.at(index),
            Body::Burst(index) => Kind::Burst.at(index),
            Body::Source(index) => Kind::Source.at(index),
            Body::Sink(index) => Kind::Sink.at(index),
            Body::Gate(index) => Kind::Gate.at(index),
        }
    }
}

/// How an error names the part, such as "rail 2", "side.left" or "the box".
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.side()) {
            (Kind::Scene, _) => f.write_str("the scene"),
            (_, Some(side)) => write!(f, "side.{}", side.name()),
            (kind, _) if kind.is_list() => write!(f, "{} {}", kind.key(), self.index),
            (kind, _) => write!(f, "the {}", kind.key()),
        }
    }
}
