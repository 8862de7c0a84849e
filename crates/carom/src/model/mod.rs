//! Bodies, contacts, the laws between them, and the tolerances. Both solvers work on this one model.

pub mod account;
pub mod balls;
pub mod body;
pub mod burst;
pub mod compounds;
pub mod contact;
pub mod contact_set;
pub mod impact;
pub mod indices;
pub mod joints;
pub mod law;
pub mod material;
pub mod memory;
mod rails;
pub mod ramp;
pub mod random;
pub mod rigid_body;
pub mod rotation;
pub mod row;
pub mod rules;
pub mod state;
pub mod surface;
pub mod surfaces;
pub mod tolerance;
pub mod twist;
pub mod welds;
