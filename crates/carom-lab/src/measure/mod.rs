//! What the lab measures of a run, and the charts that show it.

mod csv_writer;
mod graph;
mod momentum;
mod plot;
mod record;
mod sample;
mod samples;
mod speeds;
mod table;
mod timeline;

pub use self::graph::Quantity;
pub use self::plot::Chart;
pub use self::record::Record;
pub use self::table::{Table, TablePage};
pub use self::timeline::read_time;
