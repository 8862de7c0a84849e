//! The engine's report that a ball has come, gone or crossed a gate.

use serde::Serialize;

/// One ball at a source, a gate or a sink.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Passage {
    /// When it happened.
    pub time: f64,
    /// What happened.
    pub kind: PassageKind,
    /// The name of the source, the gate or the sink, such as `gate 0`.
    pub at: String,
    /// The ball's id, which it keeps for as long as it lives.
    pub id: usize,
    /// The ball's name, or its id if it has none.
    pub name: String,
    /// The ball's species.
    pub species: String,
    /// The ball's centre.
    pub position: [f64; 2],
    /// The ball's velocity.
    pub velocity: [f64; 2],
}

impl Passage {
    /// Whether this happened at `place`: one part such as `gate 1`, or any `source`, `sink` or `gate`.
    pub fn is_at(&self, place: &str) -> bool {
        is_called(&self.at, place)
    }
}

/// Whether `place` is this `name` or its first word. It may be written as in a key, such as `gate.1`.
pub fn is_called(name: &str, place: &str) -> bool {
    let place = place.trim().to_lowercase().replace('.', " ");
    name == place || name.split(' ').next() == Some(&place)
}

/// What a [`Passage`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PassageKind {
    /// A source has given the ball.
    Source,
    /// The ball has crossed a gate from its left to its right, as one looks along it.
    Forward,
    /// The ball has crossed a gate the other way.
    Backward,
    /// A sink has taken the ball.
    Sink,
}

impl PassageKind {
    /// The word for this kind in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Forward => "forward",
            Self::Backward => "backward",
            Self::Sink => "sink",
        }
    }
}
