//! What is computed from a world: summaries, tables and statistics.

mod averages;
mod blocks;
mod hexatic;
mod hexatic_correlation;
mod histogram;
mod instant;
mod packing;
mod pair_correlation;
mod profile;
mod recording;
mod sampling;
mod speeds;
pub mod statistics;
mod stress;
mod structure_factor;
pub mod summary;
pub mod table;
mod thermo;
mod time_correlation;
