//! Bodies, contacts, the laws between them, and the tolerances. Both solvers work on this one model.

pub mod account;
pub mod applied;
pub mod balls;
pub mod bars;
pub mod bead;
pub mod bodies;
pub mod body;
pub mod burst;
pub mod compounds;
pub mod contact;
pub mod contact_set;
pub mod dissipation;
pub mod fixture_store;
pub mod forces;
pub mod impact;
pub mod indices;
pub mod joints;
pub mod law;
pub mod material;
pub mod memory;
pub mod order_free_sum;

pub mod placed_surfaces;
pub mod ramp;
pub mod random;
pub mod rigid_body;
pub mod rotation;
pub mod row;
pub mod rules;
mod side_bodies;
pub mod sides;
pub mod state;

pub mod tolerance;
pub mod twist;
pub mod welds;
