//! Solves a contact set exactly: its impacts, its supporting forces, and its motion over an interval.

mod cluster;
mod clusters;
mod impact_law;
mod integration;
mod interval;
mod overlap;
mod relaxation;
mod rest;
mod spinning;
mod statics;
mod support;
mod thermal;

pub use self::cluster::{Cluster, ClusterKind};
pub use self::clusters::Clusters;
pub use self::impact_law::{collide, join, project, rod_rows};
pub use self::overlap::{Allowance, close_gaps, separate};
pub use self::relaxation::relax;
pub use self::spinning::Spin;
pub use self::statics::find_resting_forces;
pub use self::support::{settle, solve_forces};
pub use self::thermal::{bathe, heats, leave, leave_thermal_sides};
