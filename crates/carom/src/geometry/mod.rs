//! Time, paths, shapes and periodic space, and the searches among them. Nothing here knows of mass.

pub mod arc;
pub mod band;
pub mod overlaps;
pub mod path;
pub mod region;
pub mod roots;
pub mod shape;
pub mod space;
pub mod time;
pub mod tree;
pub mod turn;
