//! Bodies, contacts, the laws between them, and the tolerances. Both solvers work on this one model.

pub mod balls;
pub mod body;
pub mod impact;
pub mod memory;
pub mod pace;
mod rails;
pub mod random;
pub mod rotor;
pub mod rules;
pub mod state;
pub mod surfaces;
pub mod tolerance;
pub mod virial;
