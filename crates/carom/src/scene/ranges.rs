//! The limits on a scene as a whole. Those on single values are in the table of keys.

/// The most balls in a scene.
pub const MOST_BALLS: usize = 20_000_000;
/// The most pegs, rings, arcs, pulleys and points of rails, together.
pub const MOST_OBSTACLES: usize = 1_000_000;
/// The most strings, rods and springs, together.
pub const MOST_JOINTS: usize = 100_000;
/// The most characters in the name of a ball or a species.
pub const LONGEST_NAME: usize = 100;
/// The largest length, speed or acceleration, in SI units. Contact times multiply four, which must not overflow f64.
pub const LARGEST: f64 = 1e20;
/// The farthest that a ball may start from the origin, in its own radii. There f64 still resolves a
/// millionth of the radius.
pub const FARTHEST: f64 = 1e10;
/// The most obstacles that move or are measured. Every ball looks at each one that moves.
pub const MOST_MOVERS: usize = 1000;
/// The most sources, the most sinks, and the most points of gates.
pub const MOST_DETECTORS: usize = 1000;
pub use crate::model::tolerance::WIDEST_IN_PERIOD;
