//! Moves dense, dissipative heaps in time steps and not from impact to impact: non-smooth contact dynamics.
//!
//! The world has one crowd, whose members need not touch. Each step gives the members paths. The step ends early if a
//! ball in exact flight hits a member, or if the user moves a ball.

mod added_mass;
mod arcs;
mod context;
mod departures;
mod gap;
mod gather;
mod islands;
mod joints;
mod losses;
mod machines;
mod overlap;
pub mod plan;
mod rebound;
mod sides;
mod state;
mod step;
mod trial;
mod varying;
mod velocities;

pub use self::departures::Departures;
pub use self::plan::{Plan, plan};
pub use self::state::{Crowd, Settling, StepStatistics, WarmContact, idle_steps_on_joining};
pub use self::step::Step;
