//! What a window is planned to be, and how it turns out.

use super::tiling::Tiling;
use crate::geometry::Time;

#[derive(Clone, Debug)]
pub struct Window {
    pub tiling: Tiling,
    pub end: Time,
    /// The halo's width at the window's end, which still covers the seam's band. Late errors have less time to spread.
    pub last_halo: f64,
    /// The diameter of the largest ball, with room for the touching gap.
    pub diameter: f64,
    /// The hits on each ball, and the events in all, that the window is expected to have.
    pub hits: f64,
    pub events: u64,
}

/// The result of a window. The world changes only if the verdict is `Taken`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The seams agree. `hits` is the mean number of hits on a ball in the busiest core.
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
