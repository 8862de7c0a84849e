//! Things that the engine has done on its own, and that a user should know of. The world turns each into a warning.

use crate::model::{Body, Side};

#[derive(Clone, Debug)]
pub enum Notice {
    /// The balls with these indices had no room to rebound.
    Jam(Vec<usize>),
    /// The burst with this index in the scene could not move its balls apart.
    FailedBurst(usize),
    SideStopped(Side, StopCause),
    /// This obstacle would have crushed the balls.
    MoverStopped(Body),
    GrowthStopped(GrowthEnd),
    ShearStopped,
    /// Intervals and steps have lost this many joules, or added them if it is negative.
    EnergyError(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum StopCause {
    NoRoom,
    /// The balls have room, but friction or their joints keep them from moving into it.
    Wedged,
    OppositeSide,
}

#[derive(Clone, Copy, Debug)]
pub enum GrowthEnd {
    Jam,
    /// A ball is as large as its periodic box allows.
    TooLarge,
    TooSmall,
}
