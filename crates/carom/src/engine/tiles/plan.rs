//! What a window is planned to be, and how it turns out.

use super::tiling::Tiling;
use crate::geometry::time::Time;

#[derive(Clone, Debug)]
pub struct Window {
    pub tiling: Tiling,
    pub end: Time,
    /// The width to which the halo narrows by then, since ever less of it can still reach the core. It covers the band.
    pub last_halo: f64,
    /// That of the largest ball, with room for the touching gap.
    pub diameter: f64,
    /// The hits on each ball, and the events in all, that it is expected to have.
    pub hits: f64,
    pub events: u64,
}

/// The world changes only with a window that is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// With the hits on each ball in the busiest core.
    Taken {
        hits: f64,
    },
    /// A halo was too narrow.
    SeamsDiffer,
    /// A tile had far more events than were planned, or a ball went half-way round a periodic box.
    TooLong,
    /// Something happened that concerns more than a few neighbours: a large set, a support, a crowd, rest or a failure.
    NotLocal,
    Interrupted,
}
