//! The two solvers.

pub mod active_set;
pub mod gauss_seidel;
mod skyline;
