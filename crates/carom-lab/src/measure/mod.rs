//! What the lab measures of a run, and the charts that show it.

mod csv_writer;
mod curves;
mod force;
mod gas;
mod graph;
mod line_fit;
mod momentum;
mod plot;
mod record;
mod sample;
mod samples;
mod speeds;
mod table;
mod timeline;

pub(crate) use self::csv_writer::{Cell, CsvWriter};
pub use self::force::ForcePulse;
pub use self::graph::Graph;
pub use self::line_fit::LineFit;
pub use self::plot::Chart;
pub(crate) use self::plot::{ChartBuilder, padded};
pub use self::record::Record;
pub use self::table::{Table, TablePage};
