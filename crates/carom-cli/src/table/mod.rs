//! Rows of numbers and text, streamed to CSV or Parquet.

mod parquet;

use std::io::{self, Write};
use std::path::Path;

use carom::table::{Cell, Column};

use self::parquet::Parquet;
use crate::failure::Failure;
use crate::output::{OutputFile, format_of, unwritten};

pub const FORMATS: [&str; 2] = ["csv", "parquet"];

pub struct Table {
    path: Box<Path>,
    writer: Writer,
}

enum Writer {
    Csv(Box<csv::Writer<OutputFile>>),
    Parquet(Box<Parquet>),
}

impl Table {
    /// `option` is the flag that named the file.
    pub fn create(option: &str, path: &Path, columns: &[Column]) -> Result<Self, Failure> {
        let is_csv = format_of(option, path, &FORMATS)? == "csv";
        let file = OutputFile::create(path)?;
        let writer = if is_csv {
            let mut csv = csv::Writer::from_writer(file);
            write_csv(&mut csv, columns.iter().map(|column| Cell::Text(column.name().into())))
                .map_err(|error| unwritten(path, &error))?;
            Writer::Csv(Box::new(csv))
        } else {
            Writer::Parquet(Box::new(Parquet::new(file, columns).map_err(|error| unwritten(path, &error))?))
        };
        Ok(Self { path: path.into(), writer })
    }

    /// `row` has a cell of each column's kind, or an empty one. NaN counts as empty.
    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> Result<(), Failure> {
        match &mut self.writer {
            Writer::Csv(csv) => write_csv(csv, row).map_err(|error| unwritten(&self.path, &error)),
            Writer::Parquet(parquet) => parquet.push(row).map_err(|error| unwritten(&self.path, &error)),
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        let file = match self.writer {
            Writer::Csv(csv) => csv.into_inner().map_err(|error| error.into_error()),
            Writer::Parquet(parquet) => parquet.finish().map_err(io::Error::other),
        };
        file.map_err(|error| unwritten(&self.path, &error))?.finish()
    }
}

fn write_csv<'a>(
    csv: &mut csv::Writer<impl Write>,
    row: impl IntoIterator<Item = Cell<'a>>,
) -> csv::Result<()> {
    for cell in row {
        match cell {
            Cell::Empty => csv.write_field(""),
            Cell::Number(number) if number.is_nan() => csv.write_field(""),
            Cell::Number(number) => csv.write_field(ryu::Buffer::new().format(number)),
            Cell::Count(count) => csv.write_field(count.to_string()),
            // A spreadsheet would run this as a formula, unless an apostrophe comes first.
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                csv.write_field(format!("'{text}"))
            }
            Cell::Text(text) => csv.write_field(&*text),
            Cell::Flag(flag) => csv.write_field(flag.to_string()),
        }?;
    }
    csv.write_record(None::<&[u8]>)
}
