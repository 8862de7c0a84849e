//! Colliding balls in 2D, computed exactly.
//!
//! A [`Scene`] describes the balls and their surroundings, and a [`World`] runs it. Between events every ball follows a
//! closed-form path, and each impact is found at its true time. Results are bit-identical on every platform, however
//! the run is split into calls.
//!
//! ```
//! let scene = carom::Scene::built_in("two-balls").expect("it ships with Carom");
//! let mut world = carom::World::new(&scene)?;
//! world.release()?;
//! let first = world.next_impact(10.0)?.expect("A lands on B");
//! assert!((first.time - 0.578724).abs() < 1e-6);
//! world.advance_to(10.0)?;
//! assert!(world.is_at_rest());
//! # Ok::<(), carom::Error>(())
//! ```

#[doc(hidden)]
pub mod bindings;
mod contact;
mod crowd;
mod engine;
mod error;
mod flight;
mod geometry;
#[doc(hidden)]
pub mod gsd;
mod measure;
mod model;
pub mod scene;
pub mod sheet;
mod snapshot;
mod solve;
mod threads;
mod world;

pub use engine::goal::{Goal, Stop};
pub use error::{Error, ErrorKind, Warning};
pub use measure::{statistics, summary, table};
pub use model::body::{Body, Side};
pub use model::dissipation::Dissipated;
pub use model::free_body::{Force, ForceKind, FreeBody};
pub use model::impact::{
    Impact, ImpactBall, ImpactContact, ImpactCounts, ImpactKind, ImpactSide, Stage, StageKind,
};
pub use model::passage::{Passage, PassageKind};
pub use model::state::{
    BallState, Energies, GateState, Integrals, Joint, JointKind, ObstacleState, SideState, SinkState,
    SourceState, Support,
};
pub use scene::Scene;
pub use world::{World, limits};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
