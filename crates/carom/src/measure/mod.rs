//! What is computed from a world: summaries, tables and statistics.

pub mod statistics;
pub mod summary;
pub mod table;
