//! What the lab measures of a run, and the charts that show it.

mod csv_writer;
mod graph;
mod momentum;
mod plot;
mod record;
mod sample;
mod speeds;
mod table;
mod timeline;

use carom_draw::Picture;

pub use self::graph::Quantity;
pub use self::record::Record;
pub use self::table::{Table, TablePage};
pub use self::timeline::read_time;

/// A picture of measurements.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chart {
    /// What is drawn.
    pub picture: Picture,
    /// What it shows, for someone who cannot see it.
    pub description: String,
}
