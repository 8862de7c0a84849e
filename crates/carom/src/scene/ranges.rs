//! The limits on a scene's values, which the checks enforce and the JSON Schema states.

use std::ops::RangeInclusive;

/// The most balls in a scene.
pub const MOST_BALLS: usize = 20_000_000;
/// The most pegs, rings, arcs and points of rails, together.
pub const MOST_OBSTACLES: usize = 1_000_000;
/// The most strings and rods, together.
pub const MOST_JOINTS: usize = 100_000;
/// The most pairs.
pub const MOST_PAIRS: usize = 10_000;
/// The most bursts.
pub const MOST_BURSTS: usize = 100_000;

/// The most changes.
pub const MOST_CHANGES: usize = 100_000;
/// The most characters in the name of a ball or a species.
pub const LONGEST_NAME: usize = 100;
/// The largest length, speed or acceleration. Contact times multiply four of these, and must stay inside f64.
pub const LARGEST: f64 = 1e20;
/// The farthest that a ball may start from the origin, in its own radii. There f64 still resolves a
/// millionth of it.
pub const FARTHEST: f64 = 1e10;
/// The largest radius in a periodic box, over its shorter side. A ball must never touch two images of another.
pub const WIDEST_IN_PERIOD: f64 = 0.24;
/// The share of a joint's length by which the start may miss it, as typed decimals do. The engine makes it good.
pub const LENGTH_MISMATCH: f64 = 1e-3;
/// The shortest string or rod, in its ball's radii. The tolerances on gaps must stay a small part of it.
pub const SHORTEST_JOINT: f64 = 1e-3;

pub const RADIUS: RangeInclusive<f64> = 1.0 / LARGEST..=LARGEST;
pub const LENGTH: RangeInclusive<f64> = RADIUS;
pub const TIME: RangeInclusive<f64> = 0.0..=1e15;
pub const ENERGY: RangeInclusive<f64> = 0.0..=1e40;
pub const MASS: RangeInclusive<f64> = 1.0 / 1e40..=1e40;
pub const RESTITUTION: RangeInclusive<f64> = 0.0..=1.0;
pub const FRICTION: RangeInclusive<f64> = 0.0..=100.0;
pub const FREQUENCY: RangeInclusive<f64> = 0.0..=1e12;
pub const DEGREES: RangeInclusive<f64> = -720.0..=720.0;
pub const INERTIA: RangeInclusive<f64> = 1e-3..=1e3;
pub const CROWD_OVERLAP: RangeInclusive<f64> = 1e-6..=0.1;
