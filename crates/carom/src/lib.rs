#![doc = include_str!("../README.md")]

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
