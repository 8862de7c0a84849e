//! Rows of numbers and text, streamed to CSV or Parquet.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::failure::Failure;
use crate::output::{OutputFile, format_of, unwritten};

pub const FORMATS: [&str; 2] = ["csv", "parquet"];
/// The rows that Parquet holds in memory before it writes them.
const ROWS_PER_GROUP: usize = 1 << 16;

/// A column's name and what it holds.
#[derive(Clone, Copy)]
pub enum Column {
    Number(&'static str),
    Count(&'static str),
    Text(&'static str),
    Flag(&'static str),
}

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    /// NaN stands for no value.
    Number(f64),
    Count(u64),
    Text(&'a str),
    Flag(bool),
}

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
            csv.write_record(columns.iter().map(name)).map_err(|error| unwritten(path, &error))?;
            Writer::Csv(Box::new(csv))
        } else {
            Writer::Parquet(Box::new(Parquet::new(file, columns).map_err(|error| unwritten(path, &error))?))
        };
        Ok(Self { path: path.into(), writer })
    }

    /// `row` has a cell of each column's kind.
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

fn name(column: &Column) -> &'static str {
    let (Column::Number(name) | Column::Count(name) | Column::Text(name) | Column::Flag(name)) = column;
    name
}

fn write_csv<'a>(
    csv: &mut csv::Writer<impl Write>,
    row: impl IntoIterator<Item = Cell<'a>>,
) -> csv::Result<()> {
    for cell in row {
        match cell {
            Cell::Number(number) if number.is_nan() => csv.write_field(""),
            Cell::Number(number) => csv.write_field(ryu::Buffer::new().format(number)),
            Cell::Count(count) => csv.write_field(count.to_string()),
            // A spreadsheet would run this as a formula, unless an apostrophe comes first.
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                csv.write_field(format!("'{text}"))
            }
            Cell::Text(text) => csv.write_field(text),
            Cell::Flag(flag) => csv.write_field(flag.to_string()),
        }?;
    }
    csv.write_record(None::<&[u8]>)
}

struct Parquet {
    file: SerializedFileWriter<OutputFile>,
    columns: Vec<Values>,
    rows: usize,
}

/// A column's values that are not yet written.
enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Texts(Vec<ByteArray>),
    Flags(Vec<bool>),
}

impl Parquet {
    fn new(file: OutputFile, columns: &[Column]) -> Result<Self, ParquetError> {
        let describe = |column: &Column| match column {
            Column::Number(name) => (format!("required double {name};"), Values::Numbers(Vec::new())),
            Column::Count(name) => (format!("required int64 {name};"), Values::Counts(Vec::new())),
            Column::Text(name) => (format!("required binary {name} (STRING);"), Values::Texts(Vec::new())),
            Column::Flag(name) => (format!("required boolean {name};"), Values::Flags(Vec::new())),
        };
        let (fields, columns): (String, _) = columns.iter().map(describe).unzip();
        let schema = parse_message_type(&format!("message carom {{ {fields} }}"))?;
        // A small dictionary suits the columns that repeat, and is soon given up on the others.
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_dictionary_page_size_limit(1 << 14);
        let file = SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties.build()))?;
        Ok(Self { file, columns, rows: 0 })
    }

    fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> Result<(), ParquetError> {
        for column_and_cell in self.columns.iter_mut().zip(row) {
            match column_and_cell {
                (Values::Numbers(values), Cell::Number(number)) => values.push(number),
                (Values::Counts(values), Cell::Count(count)) => values.push(count as i64),
                (Values::Texts(values), Cell::Text(text)) => values.push(text.into()),
                (Values::Flags(values), Cell::Flag(flag)) => values.push(flag),
                _ => unreachable!("a cell is of its column's kind"),
            }
        }
        self.rows += 1;
        if self.rows == ROWS_PER_GROUP { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        use std::mem::take;
        let mut group = self.file.next_row_group()?;
        for values in &mut self.columns {
            let mut column = group.next_column()?.expect("the schema has every column");
            match values {
                Values::Numbers(values) => {
                    column.typed::<DoubleType>().write_batch(&take(values), None, None)
                }
                Values::Counts(values) => column.typed::<Int64Type>().write_batch(&take(values), None, None),
                Values::Texts(values) => {
                    column.typed::<ByteArrayType>().write_batch(&take(values), None, None)
                }
                Values::Flags(values) => column.typed::<BoolType>().write_batch(&take(values), None, None),
            }?;
            column.close()?;
        }
        self.rows = 0;
        group.close().map(drop)
    }

    fn finish(mut self) -> Result<OutputFile, ParquetError> {
        if self.rows > 0 {
            self.write_group()?;
        }
        self.file.into_inner()
    }
}
