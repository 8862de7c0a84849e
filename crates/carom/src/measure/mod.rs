//! What is computed from a world: summaries, tables and statistics.

mod averages;
mod blocks;
mod hexatic;
mod histogram;
mod instant;
mod pair_correlation;
mod profile;
mod recording;
mod sampling;
mod speeds;
pub mod statistics;
pub mod summary;
pub mod table;
mod thermo;
mod time_correlation;
