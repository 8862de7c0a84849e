//! Rows of numbers and text, streamed to CSV or Parquet.

mod csv;
mod parquet;

use std::io::{self, Write};
use std::path::Path;

use carom::table::{Cell, Column};

use self::csv::Csv;
use self::parquet::Parquet;
use crate::failure::Failure;
use crate::output::{extension, unwritten};

pub const FORMATS: [&str; 2] = ["csv", "parquet"];

pub struct Table<W: Write> {
    name: Box<Path>,
    writer: Writer<W>,
}

enum Writer<W: Write> {
    Csv(Box<Csv<W>>),
    Parquet(Box<Parquet<W>>),
}

impl<W: Write> Table<W> {
    /// Starts a table in `out`. The file's `name` ends in one of the `FORMATS`.
    pub fn new(name: &Path, out: W, columns: &[Column]) -> Result<Self, Failure> {
        Self::after(name, out, columns, 0, &[])
    }

    /// Continues a table that has `length` bytes followed by `footer`. What is written to `out` replaces the footer.
    pub fn after(
        name: &Path,
        out: W,
        columns: &[Column],
        length: u64,
        footer: &[u8],
    ) -> Result<Self, Failure> {
        let writer = if extension(name) == "csv" {
            Writer::Csv(Box::new(Csv::new(out)))
        } else {
            let parquet = Parquet::new(out, columns, length, footer);
            Writer::Parquet(Box::new(parquet.map_err(|error| unwritten(name, &error))?))
        };
        let mut table = Self { name: name.into(), writer };
        if length == 0 && matches!(table.writer, Writer::Csv(_)) {
            table.push(columns.iter().map(|column| Cell::Text(column.name().into())))?;
        }
        Ok(table)
    }

    /// Adds a row. Each cell must be empty or match its column's type. NaN counts as empty.
    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> Result<(), Failure> {
        match &mut self.writer {
            Writer::Csv(csv) => csv.push(row).map_err(|error| unwritten(&self.name, &error)),
            Writer::Parquet(parquet) => parquet.push(row).map_err(|error| unwritten(&self.name, &error)),
        }
    }

    /// Writes the remaining rows. Returns the output and the footer that was written, which is empty for CSV.
    pub fn finish(self) -> Result<(W, Vec<u8>), Failure> {
        let finished = match self.writer {
            Writer::Csv(csv) => csv.finish().map(|out| (out, Vec::new())),
            Writer::Parquet(parquet) => parquet.finish().map_err(io::Error::other),
        };
        finished.map_err(|error| unwritten(&self.name, &error))
    }
}
