//! The things that a scene lists.

use carom::{Body, Side};
use carom_draw::Words;
use carom_draw::kit::SIDES;

/// One of a scene's lists, or its sides.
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
    /// `[[string]]`.
    String,
    /// `[[rod]]`.
    Rod,
    /// `[[burst]]`.
    Burst,
    /// `[[arc]]`.
    Arc,
    /// A side of the box: the left, the right, the floor and the ceiling, in that order.
    Side,
}

impl Kind {
    pub(crate) const LISTS: [Self; 9] = [
        Self::Ball,
        Self::Peg,
        Self::Rail,
        Self::Ring,
        Self::Arc,
        Self::Fill,
        Self::String,
        Self::Rod,
        Self::Burst,
    ];

    /// The kind with this key in a scene file.
    pub fn named(key: &str) -> Option<Self> {
        Self::LISTS.into_iter().chain([Self::Side]).find(|kind| kind.key() == key)
    }

    /// Its key in a scene file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Peg => "peg",
            Self::Rail => "rail",
            Self::Ring => "ring",
            Self::Fill => "fill",
            Self::String => "string",
            Self::Rod => "rod",
            Self::Burst => "burst",
            Self::Arc => "arc",
            Self::Side => "side",
        }
    }

    /// Whether it is balls, an obstacle or a side, and so can be touched.
    pub(crate) fn is_solid(self) -> bool {
        !matches!(self, Self::String | Self::Rod | Self::Burst)
    }

    /// Such as "Ramp 0".
    pub(crate) fn named_part(self, name: &str, words: &Words) -> String {
        if self == Self::Side {
            return words.get(&format!("control.{name}")).to_owned();
        }
        words.say(&format!("part.{}", self.key()), &[("name", name)])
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

impl Part {
    pub(crate) fn ball(index: usize) -> Self {
        Self { kind: Kind::Ball, index }
    }

    /// The reverse of [`Part::id`].
    pub fn with_id(id: &str) -> Option<Self> {
        let (kind, index) = id.split_once('/')?;
        Some(Self { kind: Kind::named(kind)?, index: index.parse().ok()? })
    }

    /// Such as `ball/0`.
    pub fn id(self) -> String {
        format!("{}/{}", self.kind.key(), self.index)
    }

    /// The part that a JSON pointer such as `/ball/0/mass` leads into, and the rest of the pointer.
    pub(crate) fn at(path: &str) -> Option<(Self, &str)> {
        let mut steps = path.splitn(4, '/').skip(1);
        let (kind, which) = (Kind::named(steps.next()?)?, steps.next()?);
        let side = SIDES.iter().position(|side| side.name() == which);
        let index = if kind == Kind::Side { side? } else { which.parse().ok()? };
        Some((Self { kind, index }, steps.next().unwrap_or_default()))
    }

    /// What the list under Build calls `body`, if it is a string, a rod or a burst.
    pub(crate) fn name_of(body: Body, words: &Words) -> Option<String> {
        let (kind, index) = match body {
            Body::String(index) => (Kind::String, index),
            Body::Rod(index) => (Kind::Rod, index),
            Body::Burst(index) => (Kind::Burst, index),
            _ => return None,
        };
        Some(kind.named_part(&index.to_string(), words))
    }

    /// The JSON pointer to one of its keys.
    pub(crate) fn path(self, key: &str) -> String {
        match self.side() {
            Some(side) => format!("/side/{}/{key}", side.name()),
            None => format!("/{}/{key}", self.id()),
        }
    }

    pub(crate) fn side(self) -> Option<Side> {
        SIDES.get(self.index).copied().filter(|_| self.kind == Kind::Side)
    }
}
