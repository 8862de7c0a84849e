//! Bodies, contacts, the laws between them, and the tolerances. Both solvers work on this one model.

mod account;
mod applied;
mod balls;
mod bars;
mod bead;
mod bodies;
pub mod body;
pub mod burst;
mod compounds;
mod contact;
mod contact_set;
pub mod dissipation;
mod fixture_store;
pub mod forces;
pub mod impact;
mod indices;
mod joints;
mod law;
pub mod material;
mod memory;
mod order_free_sum;

mod placed_surfaces;
mod ramp;
pub mod random;
mod rigid_body;
mod rotation;
pub mod row;
pub mod rules;
mod side_bodies;
mod sides;
pub mod state;

pub mod tolerance;
mod twist;
mod welds;

pub use self::account::{Account, VirialSums, Virials};
pub use self::applied::AppliedForce;
pub use self::balls::{Balls, FreeStates, Motion, MotionMode, SteppedState};
pub use self::bodies::Bodies;
pub use self::body::{Body, BodyId, JointId, Side};
pub use self::burst::Burst;
pub use self::compounds::{Compound, Compounds};
pub use self::contact::{Contact, Load};
pub use self::contact_set::{ContactSet, Link};
pub use self::dissipation::Dissipated;
pub use self::fixture_store::half_planes::fixed_half_planes;
pub use self::fixture_store::surface::Surface;
pub use self::fixture_store::surfaces::Surfaces;
pub use self::fixture_store::{Fixture, FixtureLaw, Fixtures, Mobility};
pub use self::forces::Forces;
pub use self::impact::{
    Impact, ImpactBall, ImpactContact, ImpactCounts, ImpactKind, ImpactSide, Stage, StageKind,
};
pub use self::indices::Indices;
pub use self::joints::{DistanceJoint, JointEnd};
pub use self::law::impulse;
pub use self::material::{BodyMaterial, Material, Materials, PairedSpecies, Partner, StatedValues};
pub use self::memory::{prefetch, table};
pub use self::order_free_sum::OrderFreeSum;
pub use self::placed_surfaces::PlacedSurfaces;
pub use self::ramp::VelocityRamp;
pub use self::random::Random;
pub use self::rigid_body::RigidBody;
pub use self::rotation::{Rotation, SOLID_SPHERE};
pub use self::row::{Part, Row, WideRow};
pub use self::rules::{ImpactLaw, Rules};
pub use self::sides::{ActingSide, Drive, Room, Shake};
pub use self::state::{BallState, Integrals, Joint, JointKind, SideState, Support, exported};
pub use self::twist::Twist;
