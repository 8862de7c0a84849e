//! Writes Parquet files that can be appended to after they were finished.
//!
//! A file is a magic number, row groups, and a footer that says where they lie. The library writes only whole
//! files, so each group is encoded as a file in memory, and then moved to its place in the real one.

use std::io::Write;
use std::sync::Arc;

use carom::table::{Cell, Column};
use parquet::basic::{Compression, LogicalType, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::FOOTER_SIZE;
use parquet::file::metadata::{
    ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter, RowGroupMetaData,
};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

const MAGIC: &[u8] = b"PAR1";
/// The number of rows that are buffered in memory and then written as one row group.
const ROWS_PER_GROUP: usize = 1 << 16;

pub struct Parquet<W> {
    out: W,
    schema: Arc<Type>,
    /// The number of bytes in the file so far, without a footer.
    length: u64,
    groups: Vec<RowGroupMetaData>,
    /// The buffered rows, by column: the values that are present, and a flag per row that is 1 if it has a value.
    columns: Vec<(Values, Vec<i16>)>,
    rows: usize,
}

enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Texts(Vec<ByteArray>),
    Flags(Vec<bool>),
}

impl<W: Write> Parquet<W> {
    /// Creates a writer that continues after `length` bytes of a file that ended in `footer`. A new file has neither.
    pub fn new(mut out: W, columns: &[Column], length: u64, footer: &[u8]) -> Result<Self, ParquetError> {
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
        let schema = Arc::new(Type::group_type_builder("carom").with_fields(fields).build()?);
        let (length, groups) = match footer.split_last_chunk::<FOOTER_SIZE>() {
            Some((metadata, _)) => {
                (length, ParquetMetaDataReader::decode_metadata(metadata)?.row_groups().into())
            }
            None => (out.write_all(MAGIC).map(|()| MAGIC.len() as u64)?, Vec::new()),
        };
        Ok(Self { out, schema, length, groups, columns, rows: 0 })
    }

    fn file_in_memory(&self) -> Result<SerializedFileWriter<Vec<u8>>, ParquetError> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            // A small dictionary compresses columns with repeated values, and is soon abandoned for the other columns.
            .set_dictionary_page_size_limit(1 << 14)
            // Write no page index: it would lie outside the row group, which is all that is copied.
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        SerializedFileWriter::new(Vec::new(), self.schema.clone(), Arc::new(properties.build()))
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
        let mut file = self.file_in_memory()?;
        let mut group = file.next_row_group()?;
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
        let group = group.close()?;
        file.flush()?;
        let bytes = &file.inner()[MAGIC.len()..];
        self.out.write_all(bytes)?;
        self.groups.push(moved(&group, self.length as i64, self.groups.len() as i32)?);
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Writes the remaining rows and the footer. Returns the output and the footer.
    pub fn finish(mut self) -> Result<(W, Vec<u8>), ParquetError> {
        if self.rows > 0 {
            self.write_group()?;
        }
        let (empty, mut footer) = (self.file_in_memory()?.close()?, Vec::new());
        let metadata = ParquetMetaData::new(empty.file_metadata().clone(), self.groups);
        ParquetMetaDataWriter::new(&mut footer, &metadata).finish()?;
        declare_usual_order(&mut footer, self.columns.len());
        self.out.write_all(&footer)?;
        Ok((self.out, footer))
    }
}

/// Patches `footer` so that every column declares its type's default sort order. The library always declares IEEE 754's
/// total order for doubles, and readers that do not know it refuse the file, as polars 1.31 to 1.42 do. The two orders
/// differ only for NaN, which is never written, and for the sign of zero, which readers must allow for.
fn declare_usual_order(footer: &mut [u8], columns: usize) {
    // In Thrift's compact protocol, an order is the header of a union's field, and two bytes that end it.
    const TYPE_ORDER: [u8; 3] = [0x1c, 0, 0];
    const TOTAL_ORDER: [u8; 3] = [0x2c, 0, 0];
    // The list of orders is the last field of the metadata. Only the metadata's stop byte follows it.
    let end = footer.len() - FOOTER_SIZE - 1;
    for order in footer[..end].rchunks_exact_mut(TYPE_ORDER.len()).take(columns) {
        assert!(order == TYPE_ORDER || order == TOTAL_ORDER, "the metadata ends with the columns' orders");
        order.copy_from_slice(&TYPE_ORDER);
    }
}

/// Returns the metadata of `group`, encoded alone in memory, as row group `ordinal` at byte `start` of the real file.
fn moved(group: &RowGroupMetaData, start: i64, ordinal: i32) -> Result<RowGroupMetaData, ParquetError> {
    let shift = start - MAGIC.len() as i64;
    let columns = group.columns().iter().map(|column| {
        let builder = column.clone().into_builder().set_data_page_offset(column.data_page_offset() + shift);
        builder
            .set_dictionary_page_offset(column.dictionary_page_offset().map(|offset| offset + shift))
            .build()
    });
    let builder = group.clone().into_builder().set_file_offset(start).set_ordinal(ordinal);
    builder.set_column_metadata(columns.collect::<Result<_, _>>()?).build()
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
