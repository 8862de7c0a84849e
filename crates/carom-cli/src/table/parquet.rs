use std::sync::Arc;

use carom::table::{Cell, Column};
use parquet::basic::{Compression, LogicalType, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use crate::output::OutputFile;

/// The rows that are held in memory before they are written.
const ROWS_PER_GROUP: usize = 1 << 16;

pub struct Parquet {
    file: SerializedFileWriter<OutputFile>,
    /// What is not yet written: each column's values, and for each row 1 if it has one, or else 0.
    columns: Vec<(Values, Vec<i16>)>,
    rows: usize,
}

enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Texts(Vec<ByteArray>),
    Flags(Vec<bool>),
}

impl Parquet {
    pub fn new(file: OutputFile, columns: &[Column]) -> Result<Self, ParquetError> {
        let describe = |column: &Column| {
            let (physical, logical, values) = match column {
                Column::Number(_) => (Physical::DOUBLE, None, Values::Numbers(Vec::new())),
                Column::Count(_) => (Physical::INT64, None, Values::Counts(Vec::new())),
                Column::Text(_) => {
                    (Physical::BYTE_ARRAY, Some(LogicalType::String), Values::Texts(Vec::new()))
                }
                Column::Flag(_) => (Physical::BOOLEAN, None, Values::Flags(Vec::new())),
            };
            let field = Type::primitive_type_builder(column.name(), physical).with_logical_type(logical);
            Ok((Arc::new(field.build()?), (values, Vec::new())))
        };
        let (fields, columns) = columns.iter().map(describe).collect::<Result<_, ParquetError>>()?;
        let schema = Type::group_type_builder("carom").with_fields(fields).build()?;
        // A small dictionary suits the columns that repeat, and is soon given up on the others.
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_dictionary_page_size_limit(1 << 14);
        let file = SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties.build()))?;
        Ok(Self { file, columns, rows: 0 })
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> Result<(), ParquetError> {
        for ((values, presence), cell) in self.columns.iter_mut().zip(row) {
            let is_empty = cell == Cell::Empty || matches!(cell, Cell::Number(number) if number.is_nan());
            presence.push((!is_empty).into());
            match (values, cell) {
                _ if is_empty => {}
                (Values::Numbers(values), Cell::Number(number)) => values.push(number),
                (Values::Counts(values), Cell::Count(count)) => values.push(count as i64),
                (Values::Texts(values), Cell::Text(text)) => values.push((*text).into()),
                (Values::Flags(values), Cell::Flag(flag)) => values.push(flag),
                _ => unreachable!("a cell is of its column's kind"),
            }
        }
        self.rows += 1;
        if self.rows == ROWS_PER_GROUP { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.file.next_row_group()?;
        for (values, presence) in &mut self.columns {
            let column = group.next_column()?.expect("the schema has every column");
            match values {
                Values::Numbers(values) => drain::<DoubleType>(values, presence, column),
                Values::Counts(values) => drain::<Int64Type>(values, presence, column),
                Values::Texts(values) => drain::<ByteArrayType>(values, presence, column),
                Values::Flags(values) => drain::<BoolType>(values, presence, column),
            }?;
        }
        self.rows = 0;
        group.close().map(drop)
    }

    pub fn finish(mut self) -> Result<OutputFile, ParquetError> {
        if self.rows > 0 {
            self.write_group()?;
        }
        self.file.into_inner()
    }
}

fn drain<T: DataType>(
    values: &mut Vec<T::T>,
    presence: &mut Vec<i16>,
    mut column: SerializedColumnWriter,
) -> Result<(), ParquetError> {
    column.typed::<T>().write_batch(values, Some(presence), None)?;
    values.clear();
    presence.clear();
    column.close()
}
