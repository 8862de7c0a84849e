//! What a contact set does, exactly: in an impact, under support, and over an interval.

pub mod cluster;
pub mod clusters;
pub mod impact_law;
mod interval;
pub mod overlap;
pub mod relaxation;
pub mod statics;
pub mod support;
pub mod thermal;
