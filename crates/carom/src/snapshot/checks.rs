//! The checksum only detects accidents, so a snapshot's numbers are checked too. Each function that restores a part
//! returns `None` if no run could have reached that part.

use glam::DVec2;

use super::format::SavedTime;
use crate::geometry::Time;

/// The largest magnitude allowed in a snapshot, in SI units. It is far beyond what any valid scene can reach.
pub const LARGEST: f64 = 1e120;
/// The latest time allowed in a snapshot, in seconds. It is beyond the end of any run.
const LATEST: f64 = 1e16;

pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub fn is_size(number: f64) -> bool {
    (1.0 / LARGEST..=LARGEST).contains(&number)
}

pub fn bounded<const N: usize>(numbers: [f64; N]) -> Option<[f64; N]> {
    numbers.iter().all(|number| number.abs() <= LARGEST).then_some(numbers)
}

pub fn vector(numbers: [f64; 2]) -> Option<DVec2> {
    bounded(numbers).map(DVec2::from)
}

/// Checks a time that the run has already reached.
pub fn time(saved: SavedTime) -> Option<Time> {
    end_time(saved).filter(|time| time.seconds() <= LATEST)
}

/// Checks the planned end of a step, which may be later than any time that a run reaches.
pub fn end_time(saved @ [seconds, rest]: SavedTime) -> Option<Time> {
    require((0.0..=LARGEST).contains(&seconds) && rest.abs() <= seconds * f64::EPSILON)?;
    Some(Time::from_parts(saved))
}
