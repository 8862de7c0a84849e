//! Dense, dissipative heaps, moved in steps and not from impact to impact: non-smooth contact dynamics.
//!
//! The world has one crowd, whose members need not touch. Each step gives them paths, on which balls in
//! exact flight can meet them. That, or the hand, ends the step early.

mod added_mass;
mod arcs;
mod context;
pub mod departures;
mod gather;
mod islands;
mod joints;
mod losses;
mod overlap;
pub mod plan;
mod rebound;
mod sides;
pub mod state;
pub mod step;
mod trial;
mod velocities;
